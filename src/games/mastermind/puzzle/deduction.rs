//! Solves a puzzle as a person would: one step at a time, each by the simplest reasoning that helps.
//!
//! A step is one [`Inference`] if any applies. If none does, the step supposes something, and
//! follows it until a row breaks. Only if that fails too does it split into cases.

use super::facts::{Claim, Claims, Facts, every_claim};
use super::inference::{Clash, Count, Inference, Reason, Row, Subject};
use crate::games::mastermind::code::{Code, Rules};
use crate::monitor::{self, Canceled, Monitor};

#[derive(Debug, Clone)]
pub(super) enum Step {
    Direct(Inference),
    /// What the case supposes is false.
    Refuted(Case),
}

impl Step {
    /// The new facts that it shows.
    pub(super) fn found(&self) -> Facts {
        match self {
            Self::Direct(inference) => inference.found,
            Self::Refuted(case) => case.supposed.opposite(),
        }
    }

    /// The rows that it looks at, some perhaps twice.
    pub(super) fn rows(&self) -> Vec<Row> {
        match self {
            Self::Direct(inference) => inference.reason.rows(),
            Self::Refuted(case) => case.rows(),
        }
    }
}

/// A supposition, and how it goes wrong.
#[derive(Debug, Clone)]
pub(super) struct Case {
    pub(super) supposed: Facts,
    pub(super) chain: Vec<Inference>,
    pub(super) ending: Ending,
}

#[derive(Debug, Clone)]
pub(super) enum Ending {
    Clash(Clash),
    /// The count is not yet made up, and each way to add to it goes wrong.
    Cases {
        count: Count,
        given: Facts,
        cases: Vec<Case>,
    },
}

impl Case {
    fn rows(&self) -> Vec<Row> {
        let mut rows: Vec<_> = self.chain.iter().flat_map(|link| link.reason.rows()).collect();
        match &self.ending {
            Ending::Clash(clash) => rows.extend(clash.rows()),
            Ending::Cases { count, cases, .. } => {
                rows.extend(count.subject.rows());
                rows.extend(cases.iter().flat_map(Self::rows));
            }
        }
        rows
    }

    /// How much there is to read: two for each inference or case, and one for a second row in it.
    fn length(&self) -> usize {
        let chain = self.chain.iter().map(|link| 1 + link.reason.rows().len().max(1));
        let ending = match &self.ending {
            Ending::Clash(_) => 0,
            Ending::Cases { cases, .. } => cases.iter().map(Self::length).sum(),
        };
        2 + chain.sum::<usize>() + ending
    }

    /// Whether each part rests only on the `known` facts and on the parts before it.
    fn holds(&self, known: Facts) -> bool {
        let mut known = known.learning(self.supposed);
        for link in &self.chain {
            if !known.includes(link.given) {
                return false;
            }
            known = known.learning(link.found);
        }
        match &self.ending {
            Ending::Clash(clash) => known.includes(clash.given),
            Ending::Cases { given, cases, .. } => {
                known.includes(*given) && cases.iter().all(|case| case.holds(known))
            }
        }
    }

    /// The same case, without the inferences and findings that it does not need.
    fn trimmed(mut self, known: Facts) -> Self {
        for place in (0..self.chain.len()).rev() {
            let link = self.chain.remove(place);
            if self.holds(known) {
                continue;
            }
            self.chain.insert(place, link);
            // Later copies go first, so that "no red" is kept and "no second red" is not.
            let findings: Vec<_> = link.found.settled().iter().collect();
            for claim in findings.into_iter().rev() {
                let found = self.chain[place].found;
                self.chain[place].found = found.without(claim.into());
                if !self.holds(known) {
                    self.chain[place].found = found;
                }
            }
        }
        self
    }
}

/// Reasons from the rows of a board that only one code fits.
pub(super) struct Reasoner<'a> {
    rules: Rules,
    counts: Vec<Count>,
    reasons: Vec<Reason>,
    monitor: &'a dyn Monitor,
}

impl<'a> Reasoner<'a> {
    pub(super) fn new(rules: Rules, rows: &[Row], monitor: &'a dyn Monitor) -> Self {
        let counts = Count::all(rules, rows);
        Self { rules, reasons: Reason::all(rules, &counts), counts, monitor }
    }

    /// The simplest step from the `known` facts toward `solution`, unless they give all its pegs.
    pub(super) fn next_step(&self, known: Facts, solution: Code) -> Result<Option<Step>, Canceled> {
        if known.yes.includes(Claims::pegs_of(solution)) {
            return Ok(None);
        }
        if let Some(inference) = self.reasons.iter().find_map(|reason| reason.apply(known)) {
            return Ok(Some(Step::Direct(inference)));
        }
        // Only a false supposition can go wrong, so no time is spent on the true ones.
        let truth = Claims::colors_of(solution) | Claims::pegs_of(solution);
        let falsely =
            |claim| if truth.includes(claim) { Facts::no(claim) } else { Facts::yes(claim) };
        let open = (every_claim() - known.settled()).without_later_copies();

        // Each split makes a claim true, and a code has two true claims for each peg.
        for depth in 0..=2 * self.rules.pegs() {
            let mut refuted = Vec::new();
            for supposed in open.iter().map(falsely) {
                refuted.extend(self.refute(supposed, known, depth)?);
            }
            let cost = |case: &Case| case.length() * slightness(case.supposed, known);
            if let Some(case) = refuted.into_iter().min_by_key(cost) {
                return Ok(Some(Step::Refuted(case)));
            }
        }
        Ok(None)
    }

    /// A peg that the `known` facts leave only one color, which is too little for a step of its own.
    pub(super) fn last_color(&self, known: Facts) -> Option<Facts> {
        let pegs = self.counts.iter().filter(|count| matches!(count.subject, Subject::Peg(_)));
        pegs.filter_map(|&count| Reason::AllNeeded(count).apply(known)).map(|it| it.found).next()
    }

    /// Shows that `supposed` is false, with cases nested at most `depth` deep.
    fn refute(&self, supposed: Facts, known: Facts, depth: u8) -> Result<Option<Case>, Canceled> {
        monitor::check(self.monitor)?;
        let (chain, reached, clash) = self.follow(known.learning(supposed));
        let ending = match clash {
            Some(clash) => Some(Ending::Clash(clash)),
            None if depth > 0 => self.split(reached, depth - 1)?,
            None => None,
        };
        Ok(ending.map(|ending| Case { supposed, chain, ending }.trimmed(known)))
    }

    /// Draws inferences until there is a clash or nothing more to learn. Those that are open at
    /// once come before any that rest on them, which keeps the way to a clash short.
    fn follow(&self, mut known: Facts) -> (Vec<Inference>, Facts, Option<Clash>) {
        let (mut chain, mut ready) = (Vec::new(), Vec::<&Reason>::new());
        loop {
            let clash = Clash::find(self.rules, &self.counts, known);
            if ready.is_empty() && clash.is_none() {
                ready.extend(self.reasons.iter().rev().filter(|it| it.apply(known).is_some()));
            }
            let Some(reason) = ready.pop().filter(|_| clash.is_none()) else {
                return (chain, known, clash);
            };
            if let Some(inference) = reason.apply(known) {
                known = known.learning(inference.found);
                chain.push(inference);
            }
        }
    }

    /// Refutes the `known` facts by cases, in the count that leaves the least to do.
    fn split(&self, known: Facts, depth: u8) -> Result<Option<Ending>, Canceled> {
        let mut lengths = Vec::new();
        for claim in (every_claim() - known.settled()).without_later_copies().iter() {
            let case = self.refute(Facts::yes(claim), known, 0)?;
            lengths.push((claim, case.map(|case| case.length())));
        }
        let ways = |count: &Count| (count.claims - known.settled()).without_later_copies();
        let work = |count: &&Count| {
            let length = |way: Claim| lengths.iter().find(|(claim, _)| *claim == way)?.1;
            let stubborn = ways(count).iter().filter(|&way| length(way).is_none()).count();
            (stubborn, ways(count).iter().filter_map(length).sum::<usize>())
        };
        let unmet =
            self.counts.iter().filter(|count| (count.claims & known.yes).len() < count.total);
        let Some(&count) = unmet.min_by_key(work) else { return Ok(None) };

        let mut cases = Vec::new();
        for way in ways(&count).iter() {
            let Some(case) = self.refute(Facts::yes(way), known, depth)? else { return Ok(None) };
            cases.push(case);
        }
        Ok(Some(Ending::Cases { count, given: Facts::no(count.claims & known.no), cases }))
    }
}

/// How little it helps to refute `supposed`. Colors are worth more than places, and ruling out one
/// of a peg's many colors is worth least.
fn slightness(supposed: Facts, known: Facts) -> usize {
    match supposed.settled().iter().next() {
        Some(Claim::At(peg, _)) => {
            let has_many = (Claims::choices(peg) - known.no).len() > 2;
            if has_many && supposed.no.is_empty() { 3 } else { 2 }
        }
        _ => 1,
    }
}
