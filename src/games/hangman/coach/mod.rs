//! The coach for hangman. It plays the letter that is least likely to miss.
//!
//! `by_list` and `by_english` work out the [`Odds`], and `advice` puts them into words.

mod advice;
mod by_english;
mod by_list;
mod spelling;

pub(super) use advice::Coach;
pub(super) use by_english::odds as english_odds;
pub(super) use by_list::odds as list_odds;

use crate::games::hangman::letter::Letter;

/// How likely each letter is to hit.
#[derive(Debug, Clone)]
pub(crate) struct Odds {
    /// Letters not yet tried, each with its chance of a hit, best first.
    pub(crate) chances: Vec<(Letter, f64)>,
    /// How many known words fit. It is 0 for a phrase that is judged word by word.
    pub(crate) fitting: u64,
    /// The likeliest of those words, and the chance that it is the secret.
    pub(crate) likeliest: Option<(String, f64)>,
    /// The chance that the secret, or the strangest word in it, is no known word.
    pub(crate) unknown: f64,
}

impl Odds {
    /// Whether some word fits nothing known, so that only the look of English spelling is left.
    pub(crate) fn is_by_spelling(&self) -> bool {
        self.unknown == 1.0
    }

    pub(crate) fn best(&self) -> Option<(Letter, f64)> {
        self.chances.first().copied()
    }

    pub(crate) fn chance(&self, wanted: Letter) -> f64 {
        self.chances
            .iter()
            .find(|&&(letter, _)| letter == wanted)
            .map_or(0.0, |&(_, chance)| chance)
    }

    /// The added chance of a miss that comes with playing at `chance` instead of the best.
    pub(crate) fn cost(&self, chance: f64) -> f64 {
        self.best().map_or(0.0, |(_, best)| best - chance)
    }
}
