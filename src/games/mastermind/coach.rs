//! Follows a game's clues, and puts the solver's findings into words: hints, notes and lists.

use std::cell::OnceCell;
use std::num::NonZeroU32;

use anyhow::{Result, anyhow};

use super::code::{Clue, Code};
use super::settings::Setup;
use super::solver::{self, Advice, Basis, Options, Outlook, SolveError, Strategy};
use super::split::Split;
use crate::games::coach::{Hint, NO_CHOICE, Note, Verdict, cost_remark};
use crate::monitor::{Canceled, Monitor};
use crate::text::{counted, grouped, layout};

/// The codes that `list` shows without `all`.
const LISTED_CODES: usize = 100;
/// In a verdict, losing the game is as bad as this many more guesses.
const GUESSES_PER_LOSS: f64 = 4.0;

/// How much of the list of codes a line asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ListLength {
    Short,
    All,
}

impl ListLength {
    /// Reads a line, given in lower case. It is `None` unless that starts with `list`.
    pub(super) fn read(line: &str) -> Option<Result<Self, String>> {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("list", "") => Some(Ok(Self::Short)),
            ("list", "all") => Some(Ok(Self::All)),
            ("list", _) => {
                Some(Err(format!("Type list for up to {LISTED_CODES} codes, or list all.")))
            }
            _ => None,
        }
    }
}

/// Keeps the codes that fit the clues so far. A clue that rules none out adds no work later.
pub(super) struct CodeCoach {
    setup: Setup,
    candidates: Vec<Code>,
    turns: usize,
    /// The clues that ruled some code out, each with its turn.
    useful_clues: Vec<(usize, Clue)>,
    advice: OnceCell<Advice>,
}

impl CodeCoach {
    pub(super) fn new(setup: Setup, clues: &[Clue]) -> Self {
        let candidates = solver::candidates(setup.rules, &[]);
        let (useful_clues, advice) = Default::default();
        let mut coach = Self { setup, candidates, turns: 0, useful_clues, advice };
        clues.iter().for_each(|&clue| coach.learn(clue));
        coach
    }

    pub(super) fn learn(&mut self, clue: Clue) {
        let before = self.candidates.len();
        self.candidates.retain(|code| clue.allows(code));
        self.turns += 1;
        if self.candidates.len() < before {
            self.useful_clues.push((self.turns, clue));
        }
        if self.candidates.len() < before || self.tries_left().is_some() {
            self.advice.take();
        }
    }

    /// The tries left, if they could run out.
    fn tries_left(&self) -> Option<NonZeroU32> {
        let left = self.setup.tries_left(self.turns).and_then(NonZeroU32::new);
        left.filter(|left| left.get() as usize <= self.candidates.len())
    }

    /// As in "3 codes remain."
    pub(super) fn remaining(&self) -> String {
        match self.candidates.len() {
            1 => "1 code remains.".into(),
            count => format!("{} codes remain.", grouped(count as u64)),
        }
    }

    pub(super) fn list(&self, length: ListLength) -> String {
        let shown = if length == ListLength::All { usize::MAX } else { LISTED_CODES };
        let codes = self.candidates.iter().take(shown).map(|&code| self.setup.style.show(code));
        let mut list = self.remaining() + &layout::flowed(codes);
        if self.candidates.len() > shown {
            list += &format!("\nThese are the first {shown}. Type list all to see them all.");
        }
        list
    }

    /// If no code can fit `clue`, the earlier clues that contradict it, each with its turn. None of
    /// them could be left out.
    pub(super) fn conflict(&self, clue: Clue) -> Option<Vec<(usize, Clue)>> {
        if self.candidates.iter().any(|code| clue.allows(code)) {
            return None;
        }
        let fitting = solver::candidates(self.setup.rules, &[clue]);
        let mut conflict = self.useful_clues.clone();
        for index in (0..conflict.len()).rev() {
            let suspect = conflict.remove(index);
            if fitting.iter().any(|code| conflict.iter().all(|(_, clue)| clue.allows(code))) {
                conflict.insert(index, suspect);
            }
        }
        Some(conflict)
    }

    pub(super) fn advice(&self, monitor: &dyn Monitor) -> Result<Advice> {
        if let Some(&advice) = self.advice.get() {
            return Ok(advice);
        }
        let Setup { rules, strategy, .. } = self.setup;
        let options = Options::default().monitor(monitor);
        let found = solver::advise(rules, &self.clues(), self.tries_left(), strategy, &options);
        found.map(|advice| *self.advice.get_or_init(|| advice)).map_err(explain)
    }

    fn clues(&self) -> Vec<Clue> {
        self.useful_clues.iter().map(|&(_, clue)| clue).collect()
    }

    pub(super) fn hint(&self, monitor: &dyn Monitor) -> Result<Hint<Code>> {
        const TOO_LARGE: &str = "this position is too large to search in full.";
        let advice = self.advice(monitor)?;
        let left = counted(advice.candidates, "possibility");
        let (parts, largest) = (advice.parts, grouped(advice.largest_part));
        let can_win = self.candidates.contains(&advice.guess);
        let its = if can_win { "Its" } else { "It cannot be the code, but its" };
        let split =
            format!("{its} replies split the {left} into {parts} groups of at most {largest}.");
        let reason = match (advice.basis, self.setup.strategy) {
            _ if advice.candidates == 1 => {
                format!("Optimal: it is the code, as only {left} remains.")
            }
            _ if self.is_last_try() => {
                format!("Optimal: on the last try, each of the {left} is as likely as the next.")
            }
            (Basis::Exact { .. }, _) if advice.lost > 0 => {
                let won = grouped(advice.candidates - advice.lost);
                format!(
                    "Optimal: an exact search finds no guess that wins more often.\n{split}\nBest play breaks {won} of them in the tries that are left."
                )
            }
            (Basis::Exact { total }, _) => {
                let average = total as f64 / f64::from(advice.candidates);
                let promise = self.tries_left().map_or("", |_| " It never runs out of tries.");
                format!(
                    "Optimal: an exact search finds no better guess.\n{split}\nBest play wins in {average:.2} more guesses on average, counting this one.{promise}"
                )
            }
            (Basis::Rule, Strategy::Knuth) => {
                format!("Heuristic (knuth): no guess leaves a smaller largest group.\n{split}")
            }
            (Basis::Rule, Strategy::Entropy) => {
                format!("Heuristic (entropy): no guess tells more on average.\n{split}")
            }
            (Basis::Rule, _) => {
                format!("Heuristic (most-parts): no guess makes more groups.\n{split}")
            }
            (Basis::Lookahead, _) => {
                format!(
                    "Heuristic (deep): of the most promising guesses, it plays on best.\n{split}"
                )
            }
            (Basis::Estimate, Strategy::Deep) => format!("Heuristic (deep): {TOO_LARGE}\n{split}"),
            (Basis::Estimate, _) => {
                format!(
                    "Heuristic: {TOO_LARGE}\n{split}\nFor stronger hints, play with --strategy deep."
                )
            }
        };
        Ok(Hint { play: advice.guess, reason })
    }

    /// The opinion on making the guess of `clue` now.
    pub(super) fn annotate(&self, clue: Clue, monitor: &dyn Monitor) -> Result<Note> {
        let advice = self.advice(monitor)?;
        let [played, coached] =
            [clue.guess, advice.guess].map(|guess| Split::of(&self.candidates, guess));
        let Judgment { verdict, cost, remark } =
            self.judge(clue.guess, [&played, &coached], advice, monitor)?;
        // That a guess could not win is no fault where the coach's cannot either.
        let contradiction = self.contradiction(clue.guess).filter(|_| coached.can_win);
        let case_for_best = (!coached.can_win).then(|| match clue.guess == advice.guess {
            true => {
                format!("It cannot win, but it splits the codes into {}.", coached.description())
            }
            false => played.beside(&coached, cost > 0.0),
        });
        let after = self.candidates.iter().filter(|code| clue.allows(code)).count() as u128;
        let is_won = clue.feedback.exact == self.setup.rules.pegs();
        let mut note = Note {
            result: clue.feedback.to_string(),
            possibilities: Some((self.candidates.len() as u128, after)),
            best: Some(advice.guess.to_string()),
            case_for_best,
            verdict,
            cost: Some(cost),
            luck: played.luck(if is_won { 0 } else { after }),
            remarks: contradiction.into_iter().chain(remark).collect(),
            lesson: self.lesson(&played, &coached),
        };
        // In a puzzle, finding the one code is the whole task.
        if is_won && self.candidates.len() == 1 && !self.is_puzzle() {
            note.leave_unrated(Verdict::Forced, NO_CHOICE);
        }
        Ok(note)
    }

    fn is_puzzle(&self) -> bool {
        self.setup.given > 0
    }

    fn is_last_try(&self) -> bool {
        self.setup.tries_left(self.turns) == Some(1)
    }

    fn lesson(&self, played: &Split, coached: &Split) -> &'static str {
        if self.is_puzzle() {
            "Before you answer, imagine that it is the code: would every row have scored as it did?"
        } else if self.is_last_try() {
            "On the last try only a win will do, so check that your guess fits every row."
        } else if self.candidates.len() == 1 {
            "Once the rows leave only one code, there is nothing more to learn, so look for that code."
        } else {
            played.lesson_from(coached)
        }
    }

    /// Judges `guess`, given its split and that of the guess of the `advice`.
    fn judge(
        &self,
        guess: Code,
        [played, coached]: [&Split; 2],
        advice: Advice,
        monitor: &dyn Monitor,
    ) -> Result<Judgment> {
        let wasted =
            |cost, why: &str| Judgment { verdict: Verdict::Wasted, cost, remark: Some(why.into()) };
        if guess == advice.guess || self.is_last_try() && played.can_win {
            return Ok(Judgment::of_cost(0.0, None));
        } else if self.is_puzzle() {
            // A wrong answer to a puzzle is a slip in reasoning, which the contradiction names.
            return Ok(Judgment::of_cost(1.0, None));
        } else if self.is_last_try() {
            let cost = GUESSES_PER_LOSS / self.candidates.len() as f64;
            return Ok(wasted(cost, "The last try should be a code that still fits."));
        } else if played.groups() == 1 {
            return Ok(wasted(1.0, "It told you nothing new: every possibility gives that reply."));
        }
        if let Basis::Exact { total } = advice.basis {
            let (rules, options) = (self.setup.rules, Options::default().monitor(monitor));
            let outlook =
                solver::outlook_after(rules, &self.clues(), guess, self.tries_left(), &options);
            if let Some(outlook) = outlook.map_err(explain)? {
                return Ok(self.judge_exactly(outlook, Outlook { lost: advice.lost, total }));
            }
        }
        // Without exact totals, compare what the two guesses reveal, as a share of the coach's.
        let cost = (1.0 - played.bits / coached.bits).max(0.0);
        let remark = coached.can_win.then(|| {
            format!(
                "It makes {}, and the coach's guess {}.",
                played.description(),
                coached.description()
            )
        });
        Ok(Judgment { verdict: Verdict::of_cost(cost).max(Verdict::Good), cost, remark })
    }

    /// Holds the `outlook` of a guess against that of the `best` one.
    fn judge_exactly(&self, outlook: Outlook, best: Outlook) -> Judgment {
        let count = self.candidates.len() as u32;
        let cost = outlook.total.saturating_sub(best.total) as f64 / f64::from(count);
        if outlook.lost <= best.lost {
            return Judgment::of_cost(cost, cost_remark(cost));
        }
        let risk = f64::from(outlook.lost - best.lost) / f64::from(count);
        let remark = format!(
            "It risks running out of tries. After it, best play breaks {} of the {} codes in time; after the coach's, {}.",
            grouped(count - outlook.lost),
            grouped(count),
            grouped(count - best.lost),
        );
        Judgment::of_cost(cost + GUESSES_PER_LOSS * risk, Some(remark))
    }

    /// Names the first clue that rules `guess` out as the code.
    fn contradiction(&self, guess: Code) -> Option<String> {
        let (turn, clue) = self.useful_clues.iter().find(|(_, clue)| !clue.allows(&guess))?;
        Some(format!(
            "It could not win, as it contradicts {} {turn}: {} would have scored {}.",
            self.setup.row_noun(),
            self.setup.style.show(clue.guess),
            guess.score(&clue.guess),
        ))
    }
}

/// The solver's error, in the player's terms.
pub(super) fn explain(error: SolveError) -> anyhow::Error {
    match error {
        SolveError::Canceled => Canceled.into(),
        SolveError::OutOfReach => {
            anyhow!("{error}; try --strategy deep, or for a quicker answer --strategy most-parts")
        }
        SolveError::Contradiction => error.into(),
    }
}

/// The verdict on a guess, what it costs in guesses, and the reason.
struct Judgment {
    verdict: Verdict,
    cost: f64,
    remark: Option<String>,
}

impl Judgment {
    fn of_cost(cost: f64, remark: Option<String>) -> Self {
        Self { verdict: Verdict::of_cost(cost), cost, remark }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::super::code::{Feedback, Rules};
    use super::super::notation::CodeStyle;
    use super::*;

    fn clue(guess: &str, exact: u8) -> Clue {
        let guess = Rules::STANDARD.parse(guess).unwrap();
        Clue { guess, feedback: Feedback { exact, misplaced: 0 } }
    }

    fn coach(clues: &[Clue]) -> CodeCoach {
        let (rules, strategy, style) = (Rules::STANDARD, Strategy::Optimal, CodeStyle::Initials);
        CodeCoach::new(Setup { rules, tries: None, strategy, style, given: 0 }, clues)
    }

    #[test]
    fn a_conflict_names_only_the_clues_involved() {
        let clues = [clue("PPPP", 0), clue("RRRR", 2), clue("RRRR", 2), clue("GGGG", 1)];
        let coach = coach(&clues);
        assert_eq!(coach.conflict(clue("BBBB", 1)), None);
        assert_eq!(coach.conflict(clue("BBBB", 2)), Some(vec![(2, clues[1]), (4, clues[3])]));
        assert_eq!(coach.conflict(clue("BBBB", 5)), Some(Vec::new()));
    }

    /// Counts how often the solver asks whether to stop, which it does as it works.
    struct Odometer(AtomicU64);

    impl Monitor for Odometer {
        fn is_canceled(&self) -> bool {
            self.0.fetch_add(1, Ordering::Relaxed);
            false
        }
    }

    #[test]
    fn a_clue_that_tells_nothing_is_neither_kept_nor_searched_again() {
        let (idle, odometer) = (clue("RRGG", 0), Odometer(AtomicU64::new(0)));
        let mut coach = coach(&[idle, clue("BBBB", 1)]);
        coach.advice(&odometer).unwrap();
        assert!(odometer.0.swap(0, Ordering::Relaxed) > 0);
        for _ in 0..1000 {
            assert_eq!(coach.annotate(idle, &odometer).unwrap().verdict, Verdict::Wasted);
            coach.learn(idle);
        }
        assert_eq!((odometer.0.into_inner(), coach.useful_clues.len()), (0, 2));
    }
}
