//! Puts a step of reasoning into words.

use super::deduction::{Case, Ending, Step};
use super::facts::{Cause, Claim, Claims, Facts};
use super::inference::{Clash, ClashKind, Count, Inference, Overlap, Reason, Row, Subject};
use crate::games::mastermind::code::{Color, Rules};
use crate::games::mastermind::notation::CodeStyle;
use crate::text::{counted, joined, listed};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
const NUMBERS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];

pub(super) struct Wording<'a> {
    style: &'a CodeStyle,
    rules: Rules,
    /// What the board itself forbids, which is never worth saying.
    forbidden: Claims,
}

impl<'a> Wording<'a> {
    pub(super) fn new(rules: Rules, style: &'a CodeStyle) -> Self {
        Self { style, rules, forbidden: Facts::of_board(rules).no }
    }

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

    /// All that is `known`, as the notes that a player would keep.
    pub(super) fn notes(&self, known: Facts) -> String {
        let choices = |peg| {
            let left = (Claims::choices(peg) - known.no).iter();
            format!("[{}]", joined(left.map(|claim| self.style.sign(claim.color())), " "))
        };
        let pegs = joined((0..self.rules.pegs().into()).map(choices), " ");
        let mut lines = vec![format!("Each peg may still be: {pegs}")];

        let start = Facts::of_board(self.rules);
        let absent = self.rules.palette().filter(|&color| known.most(color) == 0);
        let absent = listed(absent.map(|color| self.style.name(color)), "or");
        let mut amounts = Vec::from_iter((!absent.is_empty()).then(|| format!("no {absent}")));
        for color in self.rules.palette() {
            let (fewest, most) = (known.fewest(color), known.most(color));
            amounts.push(match (fewest, most) {
                (_, 0) => continue,
                (0, _) if most == start.most(color) => continue,
                (0, _) => format!("at most {}", self.times(color, most)),
                _ if fewest == most => self.times(color, most),
                _ if most == start.most(color) => format!("at least {}", self.times(color, fewest)),
                _ if most == fewest + 1 => {
                    format!("{} or {}", NUMBERS[fewest], self.times(color, most))
                }
                _ => format!("{} to {}", NUMBERS[fewest], self.times(color, most)),
            });
        }
        if !amounts.is_empty() {
            lines.insert(0, format!("So far: {}.", amounts.join("; ")));
        }
        lines.join("\n")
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
                let name = self.names(inference.found.yes);
                vec![format!("{given}, which leaves only {name} for peg {}", peg + 1)]
            }
            Reason::AllFound(count) | Reason::AllNeeded(count) if given.is_empty() => {
                vec![format!("{}, so {found}", self.count(&count))]
            }
            Reason::AllFound(count) => {
                let it = if count.total == 1 { "it" } else { "them" };
                vec![self.count(&count), given, format!("that accounts for {it}, so {found}")]
            }
            Reason::AllNeeded(count @ Count { subject: Subject::Exact(_), .. }) => {
                let others = self.ruling_out(inference.given.no, known);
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
            Reason::SharedFills(overlap) => {
                let Overlap { needing, limiting } = overlap;
                let needed = limiting.total - inference.given.yes.len();
                let it = if limiting.total == 1 { "it" } else { "them" };
                vec![
                    self.count(&needing),
                    self.given(Facts::no(inference.given.no), known),
                    format!("so at least {needed} of {} must be right", self.shared(&overlap)),
                    format!("both rows have those, and {}", self.count(&limiting)),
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
                    format!("both rows have those, and {}", self.count(&needing)),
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
                    Subject::Exact(_) => self.ruling_out(clash.given.no, known),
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

    /// What two rows share, as in "red and blue" or "pegs 1 and 3".
    fn shared(&self, overlap: &Overlap) -> String {
        match overlap.needing.subject {
            Subject::Exact(_) => pegs(overlap.shared()),
            _ => self.copies(overlap.shared()),
        }
    }

    /// Goes through the `wrong` pegs of a row, with why each cannot be exact.
    fn ruling_out(&self, wrong: Claims, known: Facts) -> String {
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

    /// As in "the code has two reds, there is no blue, and peg 2 is not green".
    fn facts(&self, facts: Facts) -> String {
        let Facts { yes, no } = facts.without(self.forbidden);
        let mut clauses = Vec::new();
        if !yes.about_colors().is_empty() {
            clauses.push(format!("the code has {}", self.copies(yes)));
        }
        let absent = no.without_later_copies().iter().filter_map(|claim| match claim {
            Claim::Has(color, 1) => Some((false, self.style.name(color))),
            Claim::Has(color, copy) => Some((true, self.nth(color, copy))),
            Claim::At(..) => None,
        });
        let mut absent: Vec<_> = absent.collect();
        if !absent.is_empty() {
            // "No second red or blue" would be read as "no second blue".
            absent.sort_by_key(|&(is_later_copy, _)| is_later_copy);
            clauses.push(format!("there is no {}", listed(absent.iter().map(|it| &it.1), "or")));
        }
        for peg in 0..usize::from(self.rules.pegs()) {
            for (claims, verb) in [(yes, "is"), (no, "is not")] {
                let claims = claims & Claims::choices(peg);
                if !claims.is_empty() {
                    clauses.push(format!("peg {} {verb} {}", peg + 1, self.names(claims)));
                }
            }
        }
        match clauses.pop() {
            Some(last) if !clauses.is_empty() => format!("{}, and {last}", clauses.join(", ")),
            last => last.unwrap_or_default(),
        }
    }

    /// The colors that `claims` say the code has, as in "two reds and a second blue".
    fn copies(&self, claims: Claims) -> String {
        let mut phrases = Vec::new();
        for color in self.rules.palette() {
            let name = match self.style {
                CodeStyle::Digits if color.digit() == '8' => "an 8".into(),
                CodeStyle::Digits => format!("a {}", color.digit()),
                _ => self.style.name(color),
            };
            let copies = claims & Claims::copies(color);
            match copies.len() {
                0 => {}
                times if copies != Claims::copies_up_to(color, times) => {
                    let has = |&copy: &usize| copies.includes(Claim::Has(color, copy));
                    let later = (1..=ORDINALS.len()).filter(has);
                    phrases.extend(later.map(|copy| format!("a {}", self.nth(color, copy))));
                }
                1 => phrases.push(name),
                times => phrases.push(self.times(color, times)),
            }
        }
        listed(phrases, "and")
    }

    /// As in "one red" or "two reds".
    fn times(&self, color: Color, times: usize) -> String {
        let plural = if times == 1 { "" } else { "s" };
        format!("{} {}{plural}", NUMBERS[times], self.style.name(color))
    }

    /// As in "second red".
    fn nth(&self, color: Color, copy: usize) -> String {
        format!("{} {}", ORDINALS[copy - 1], self.style.name(color))
    }

    /// The colors of `claims`, as in "red or blue".
    fn names(&self, claims: Claims) -> String {
        listed(claims.iter().map(|claim| self.style.name(claim.color())), "or")
    }
}

fn number(row: Row) -> usize {
    row.index + 1
}

/// The pegs that `claims` are about, as in "pegs 1 and 3".
fn pegs(claims: Claims) -> String {
    let number = |claim| if let Claim::At(peg, _) = claim { Some(peg + 1) } else { None };
    let noun = if claims.len() == 1 { "peg" } else { "pegs" };
    format!("{noun} {}", listed(claims.iter().filter_map(number), "and"))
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
