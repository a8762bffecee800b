//! Puts facts about a code into words, such as "there is no blue or second red".

use super::facts::{Claim, Claims, Facts};
use crate::games::mastermind::code::{Color, Rules};
use crate::games::mastermind::notation::CodeStyle;
use crate::text::{joined, listed};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
const NUMBERS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];

/// Speaks of a board's codes in the looks that the player chose.
pub(super) struct Wording<'a> {
    pub(super) style: &'a CodeStyle,
    rules: Rules,
    /// What the board itself forbids, which is never worth saying.
    pub(super) forbidden: Claims,
}

impl<'a> Wording<'a> {
    pub(super) fn new(rules: Rules, style: &'a CodeStyle) -> Self {
        Self { style, rules, forbidden: Facts::of_board(rules).no }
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

    /// As in "the code has two reds, there is no blue, and peg 2 is not green".
    pub(super) fn facts(&self, facts: Facts) -> String {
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
    pub(super) fn copies(&self, claims: Claims) -> String {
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
    pub(super) fn times(&self, color: Color, times: usize) -> String {
        let plural = if times == 1 { "" } else { "s" };
        format!("{} {}{plural}", NUMBERS[times], self.style.name(color))
    }

    /// As in "second red".
    fn nth(&self, color: Color, copy: usize) -> String {
        format!("{} {}", ORDINALS[copy - 1], self.style.name(color))
    }

    /// The colors of `claims`, as in "red or blue".
    pub(super) fn names(&self, claims: Claims) -> String {
        listed(claims.iter().map(|claim| self.style.name(claim.color())), "or")
    }
}

/// The pegs that `claims` are about, as in "pegs 1 and 3".
pub(super) fn pegs(claims: Claims) -> String {
    let number = |claim| if let Claim::At(peg, _) = claim { Some(peg + 1) } else { None };
    let noun = if claims.len() == 1 { "peg" } else { "pegs" };
    format!("{noun} {}", listed(claims.iter().filter_map(number), "and"))
}
