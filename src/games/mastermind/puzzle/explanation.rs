//! Puts a step of reasoning into words: a sentence or two for each kind of inference and clash.

use super::deduction::{Case, Ending, Step};
use super::facts::{Cause, Claim, Claims, Facts};
use super::inference::{Clash, ClashKind, Count, Inference, Overlap, Reason, Row, Subject};
use super::phrases::{Wording, pegs};
use crate::games::mastermind::code::Color;
use crate::text::{counted, joined, listed};

impl Wording<'_> {
    /// What `step` shows, as a sentence.
    pub(super) fn finding(&self, step: &Step) -> String {
        sentences(&[self.facts(step.found())])
    }

    /// Why `step` follows from the rows and the `known` facts.
    pub(super) fn reasoning(&self, step: &Step, known: Facts) -> String {
        match step {
            Step::Direct(inference) => self.inference(inference, known),
            Step::Refuted(case) => joined(self.case(case, known), "\n"),
        }
    }

    /// Names the pegs that a step has left only one color. It is empty if there are none.
    pub(super) fn last_colors(&self, placed: Claims) -> String {
        let phrase =
            |claim: Claim| format!("{} for {}", self.style.name(claim.color()), pegs(claim.into()));
        match listed(placed.iter().map(phrase), "and").as_str() {
            "" => String::new(),
            colors => format!("That leaves only {colors}."),
        }
    }

    /// The lines that show a supposition going wrong. Those after the first are indented.
    fn case(&self, case: &Case, known: Facts) -> Vec<String> {
        let mut known = known.learning(case.supposed);
        let mut lines = Vec::new();
        for link in &case.chain {
            lines.push(self.inference(link, known));
            known = known.learning(link.found);
        }
        match &case.ending {
            Ending::Clash(clash) => lines.push(self.clash(clash, known)),
            Ending::Cases { count, cases, .. } => {
                lines.push(self.split(count, known));
                lines.extend(cases.iter().flat_map(|case| self.case(case, known)));
            }
        }
        let opening = format!("Suppose that {}.", self.facts(case.supposed));
        [opening].into_iter().chain(lines.iter().map(|line| format!("  {line}"))).collect()
    }

    fn inference(&self, inference: &Inference, known: Facts) -> String {
        let given = self.given(inference.given, known);
        let found = self.facts(inference.found);
        let clauses = match inference.reason {
            Reason::AllNeeded(Count { subject: Subject::Peg(peg), .. }) => {
                let others = self.ruling_out_colors(inference.given.no, known);
                let name = self.names(inference.found.yes);
                vec![format!("for peg {}, {others} leaves only {name}", peg + 1)]
            }
            Reason::AllFound(count) | Reason::AllNeeded(count) if given.is_empty() => {
                vec![format!("{}, so {found}", self.count(&count))]
            }
            Reason::AllFound(count) => {
                let it = if count.total == 1 { "it" } else { "them" };
                vec![self.count(&count), given, format!("that accounts for {it}, so {found}")]
            }
            Reason::AllNeeded(count @ Count { subject: Subject::Exact(_), .. }) => {
                let others = self.ruling_out_pegs(inference.given.no, known);
                vec![self.count(&count), format!("{others} leaves just enough, so {found}")]
            }
            Reason::AllNeeded(count) => {
                vec![self.count(&count), given, format!("that leaves just enough, so {found}")]
            }
            Reason::Shortfall(count, color) => {
                let others = count.claims - Claims::copies(color) - inference.given.no;
                let supply = match others.len() {
                    0 => format!("only {} is left", self.style.name(color)),
                    most => format!("{} can be only {most} of them", self.copies(others)),
                };
                vec![self.count(&count), given, format!("{supply}, so {found}")]
            }
            Reason::LastPlaces(color) => {
                vec![format!("{}, so {found}", self.room(color, inference.given))]
            }
            Reason::InPlace(row, _) => {
                vec![given, format!("nothing in row {} is misplaced, so {found}", number(row))]
            }
            Reason::OutOfPlace(row, color) => {
                let (name, at) = (self.style.name(color), pegs(inference.given.no));
                let premise =
                    format!("row {} has {name} at {at}, and nothing misplaced", number(row));
                vec![premise, format!("{given}, so {found}")]
            }
            Reason::NowhereElse(row, color) => {
                let (name, row) = (self.style.name(color), number(row));
                let noun = self.style.noun();
                let enough = if inference.given.no.is_empty() {
                    format!("row {row} has more {name}s than right {noun}s")
                } else if given.is_empty() {
                    format!("no {noun} repeats")
                } else {
                    given
                };
                let place = format!("any {name} is where that row has it");
                vec![
                    enough,
                    format!("nothing in row {row} is misplaced, so {place}"),
                    format!("so {found}"),
                ]
            }
            Reason::SharedFills(overlap) => {
                let Overlap { needing, limiting } = overlap;
                let needed = limiting.total - inference.given.yes.len();
                let it = if limiting.total == 1 { "it" } else { "them" };
                vec![
                    self.count(&needing),
                    self.given(Facts::no(inference.given.no), known),
                    format!("so at least {needed} of {} must be right", self.shared(&overlap)),
                    format!("those are in {} too", rows(&limiting)),
                    self.count(&limiting),
                    self.given(Facts::yes(inference.given.yes), known),
                    format!("that accounts for {it}, so {found}"),
                ]
            }
            Reason::SharedFallsShort(overlap) => {
                let Overlap { needing, limiting } = overlap;
                let allowed = limiting.total - inference.given.yes.len();
                vec![
                    self.count(&limiting),
                    self.given(Facts::yes(inference.given.yes), known),
                    format!("so at most {allowed} of {} can be right", self.shared(&overlap)),
                    format!("those are in {} too", rows(&needing)),
                    self.count(&needing),
                    self.given(Facts::no(inference.given.no), known),
                    format!("that leaves just enough, so {found}"),
                ]
            }
        };
        sentences(&clauses)
    }

    fn clash(&self, clash: &Clash, known: Facts) -> String {
        let given = self.given(clash.given, known);
        let clauses = match clash.kind {
            ClashKind::TooMany(count) => vec![
                format!("but {}", self.count(&count)),
                format!("{given}, which would make {}", clash.given.yes.len()),
            ],
            ClashKind::TooFew(count) => {
                let left = match (count.claims - clash.given.no).len() {
                    0 => "none".into(),
                    most => format!("only {most}"),
                };
                let but = format!("but {}", self.count(&count));
                let cause = match count.subject {
                    Subject::Exact(_) => self.ruling_out_pegs(clash.given.no, known),
                    Subject::Peg(_) => self.ruling_out_colors(clash.given.no, known),
                    _ => format!("{given}, which"),
                };
                vec![but, format!("{cause} would leave {left}")]
            }
            ClashKind::Overused(color) => {
                let (name, most) = (self.style.name(color), self.times(color, known.most(color)));
                vec![format!(
                    "but then {} are {name}, and the code has only {most}",
                    pegs(clash.given.yes)
                )]
            }
            ClashKind::NoRoom(color) => {
                vec![format!("but {}", self.room(color, clash.given))]
            }
        };
        sentences(&clauses)
    }

    /// The earlier facts that an argument cites. It is empty if there are none.
    fn given(&self, given: Facts, known: Facts) -> String {
        self.facts(known.causes(given.without(self.forbidden)))
    }

    /// Opens the cases for what else makes up `count`.
    fn split(&self, count: &Count, known: Facts) -> String {
        let ways = (count.claims - known.settled()).without_later_copies();
        if let Subject::Peg(peg) = count.subject {
            return format!("Peg {} can only be {}, and each fails.", peg + 1, self.names(ways));
        }
        let found = count.claims & known.yes;
        let which = match (found.len(), count.total) {
            (0, 1) => "it",
            (0, _) => "one of them",
            _ => "the next",
        };
        let way = |claim| match claim {
            Claim::Has(..) => self.copies(claim.into()),
            Claim::At(peg, _) => format!("peg {}", peg + 1),
        };
        let ways = listed(ways.iter().map(way), "or");
        let cases = format!("{which} can only be {ways}, and each fails");
        sentences(&[self.count(count), self.facts(Facts::yes(found)), cases])
    }

    /// What `count` says, as in "row 4 has 1 right color".
    fn count(&self, count: &Count) -> String {
        let right = |total| amount(total, &format!("right {}", self.style.noun()));
        let pegs = amount(count.total, "peg");
        match count.subject {
            Subject::RightColors(row) => format!("row {} has {}", number(row), right(count.total)),
            Subject::Exact(row) => {
                format!("row {} has {}", number(row), amount(count.total, "exact peg"))
            }
            Subject::Peg(peg) => format!("peg {} must have a {}", peg + 1, self.style.noun()),
            Subject::Code => format!("the code has {pegs}"),
            Subject::Outside(row) => format!(
                "row {} has {}, which leaves {pegs} to come from outside that row",
                number(row),
                right(row.right_colors()),
            ),
            Subject::OutsideBoth(first, second) => format!(
                "rows {} and {} share no {} and have {} between them, which leaves {pegs} to come from outside them",
                number(first),
                number(second),
                self.style.noun(),
                right(first.right_colors() + second.right_colors()),
            ),
        }
    }

    /// What two rows share, as in "red, red and blue" or "pegs 1 and 3".
    fn shared(&self, overlap: &Overlap) -> String {
        match overlap.needing.subject {
            Subject::Exact(_) => pegs(overlap.shared()),
            _ => {
                let colors = overlap.shared().iter().map(Claim::color);
                listed(colors.map(|color| self.copies(Claim::Has(color, 1).into())), "and")
            }
        }
    }

    /// Goes through the `wrong` pegs of a row, with why each cannot be exact.
    fn ruling_out_pegs(&self, wrong: Claims, known: Facts) -> String {
        let why = |claim: Claim| {
            let name = self.style.name(claim.color());
            let why = match known.cause(claim) {
                Cause::NoMore(_) => format!("there is no {name}"),
                Cause::OtherColor(other) => format!("it is {}", self.names(other)),
                Cause::UsedUp(placed) if placed.len() == 1 => {
                    format!("the only {name} is at {}", pegs(placed))
                }
                Cause::UsedUp(placed) => format!("every {name} is at {}", pegs(placed)),
                Cause::Learned => format!("it is not {name}"),
            };
            format!("{} ({why})", pegs(claim.into()))
        };
        format!("ruling out {}", listed(wrong.iter().map(why), "and"))
    }

    /// Goes through the `wrong` colors of a peg, with why it cannot have each.
    fn ruling_out_colors(&self, wrong: Claims, known: Facts) -> String {
        let why = |claim: Claim| {
            let why = match known.cause(claim) {
                Cause::NoMore(_) => "there is none".into(),
                Cause::UsedUp(placed) => format!("used up at {}", pegs(placed)),
                Cause::OtherColor(_) | Cause::Learned => "not at this peg".into(),
            };
            format!("{} ({why})", self.style.name(claim.color()))
        };
        format!("ruling out {}", listed(wrong.iter().map(why), "and"))
    }

    /// How often the code has `color` and which pegs are left to it, going by the `given` facts.
    fn room(&self, color: Color, given: Facts) -> String {
        let (name, left) = (self.style.name(color), Claims::places(color) - given.no);
        let room = match left.len() {
            0 => format!("no peg is left for {name}"),
            _ => format!("only {} can be {name}", pegs(left)),
        };
        match given.yes.len() {
            0 => room,
            _ => format!("the code has {}, and {room}", self.copies(given.yes)),
        }
    }
}

fn number(row: Row) -> usize {
    row.index + 1
}

/// The rows of `count`, as in "row 2".
fn rows(count: &Count) -> String {
    listed(count.subject.rows().into_iter().map(|row| format!("row {}", number(row))), "and")
}

/// As in "no peg" or "2 pegs".
fn amount(count: usize, noun: &str) -> String {
    if count == 0 { format!("no {noun}") } else { counted(count as u64, noun) }
}

/// Makes a sentence of each clause that is not empty.
fn sentences(clauses: &[String]) -> String {
    let sentence = |clause: &String| {
        let mut letters = clause.chars();
        let capital = letters.next()?.to_uppercase();
        Some(format!("{capital}{}.", letters.as_str()))
    };
    joined(clauses.iter().filter_map(sentence), " ")
}
