//! The groups into which a guess splits the codes, and what a better split has to teach.

use std::collections::BTreeMap;

use super::code::Code;
use crate::games::coach::Luck;
use crate::text::{counted, grouped};

/// How a guess divides the codes that still fit into groups, one for each reply.
pub(super) struct Split {
    /// The size of each group in which the game goes on.
    open: Vec<u128>,
    /// Whether the guess is one of the codes.
    pub(super) can_win: bool,
    /// The information in its reply.
    pub(super) bits: f64,
}

impl Split {
    pub(super) fn of(candidates: &[Code], guess: Code) -> Self {
        let mut sizes = BTreeMap::<_, u128>::new();
        candidates.iter().for_each(|code| *sizes.entry(code.score(&guess)).or_default() += 1);
        let shares = sizes.values().map(|&size| size as f64 / candidates.len() as f64);
        let bits = shares.map(|share| -share * share.log2()).sum();
        let can_win = sizes.remove(&guess.score(&guess)).is_some();
        Self { open: sizes.into_values().collect(), can_win, bits }
    }

    pub(super) fn groups(&self) -> u32 {
        self.open.len() as u32 + u32::from(self.can_win)
    }

    fn largest(&self) -> u128 {
        self.open.iter().copied().fold(1, u128::max)
    }

    /// How kindly a reply fell that `left` this many codes, or none if it won.
    pub(super) fn luck(&self, left: u128) -> Option<Luck> {
        Luck::of_split(&self.open, self.can_win, left)
    }

    /// As in "11 groups of at most 6".
    pub(super) fn description(&self) -> String {
        format!("{} of at most {}", counted(self.groups(), "group"), grouped(self.largest()))
    }

    /// Sets the groups of a `coached` guess that cannot win beside these. If it `is_better` in a way
    /// that their figures do not show, this says how.
    pub(super) fn beside(&self, coached: &Self, is_better: bool) -> String {
        let yours = if self.can_win { "Yours could win, and makes" } else { "Yours makes" };
        let is_plain = coached.groups() > self.groups() || coached.largest() < self.largest();
        let edge = match (is_better && !is_plain, coached.bits > self.bits) {
            (false, _) => "",
            (true, true) => " The coach's groups are more even overall.",
            (true, false) => " The coach's groups are easier for the next guess to split.",
        };
        format!(
            "The coach's guess cannot win, but it splits the codes into {}. {yours} {}.{edge}",
            coached.description(),
            self.description(),
        )
    }

    /// What the `coached` guess does better than this one, as advice that holds in any position.
    /// None of these says to play only codes that fit, since the coach does not.
    pub(super) fn lesson_from(&self, coached: &Self) -> &'static str {
        if coached.groups() > self.groups() + u32::from(coached.can_win && !self.can_win) {
            "Pick a guess that can get many different replies, even if it cannot win. Each reply then leaves only a few codes."
        } else if coached.can_win && !self.can_win {
            "When two guesses split the codes about as well, pick the one that fits every row, since it may win at once."
        } else if coached.largest() < self.largest() || coached.bits > self.bits {
            "Pick a guess that splits the codes evenly, so that no reply leaves a large group."
        } else {
            "Look a guess ahead: it pays to leave groups that your next guess can tell apart."
        }
    }
}
