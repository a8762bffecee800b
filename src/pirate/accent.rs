//! The pirate's accent: its strengths, and the rule that drops the g of `sailing`.

use std::ops::Range;

use super::english::context::Context;
use super::english::lists::List;

/// Anything longer is no English word.
const LONGEST_WORD: usize = 30;

/// How strongly a translator clips its words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(crate) enum Accent {
    /// Only swaps words
    None,
    /// Sailin' an' singin' o' the sea
    #[default]
    Light,
    /// Adds th', t' and cries, for Talk Like a Pirate Day
    Thick,
}

/// What becomes of the last letter of `sailing`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FinalG {
    #[default]
    Kept,
    Dropped,
    Restored,
}

impl FinalG {
    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Kept => Self::Kept,
            Self::Dropped => Self::Restored,
            Self::Restored => Self::Dropped,
        }
    }

    /// The bytes that change, counted from the start of `word`, and what they become.
    #[inline]
    pub(super) fn change(self, word: Context) -> Option<(Range<usize>, &'static str)> {
        let len = word.matched.len();
        match (self, word.matched) {
            _ if len > LONGEST_WORD => None,
            (Self::Dropped, [stem @ .., b'i', b'n', b'g'] | [stem @ .., b'I', b'N', b'G']) => {
                let drops = is_stem(stem) && (word.apostrophe_len() == 0 || word.is_possessive());
                // `mornin'` and `'s` share one apostrophe.
                drops.then(|| (len - 1..len + word.apostrophe_len(), "'"))
            }
            (Self::Restored, [stem @ .., b'i' | b'I', n @ (b'n' | b'N')]) => {
                let restores = is_stem(stem)
                    && word.apostrophe_len() > 0
                    && !word.is_possessive()
                    && !List::EndsInIn.has(word.matched);
                let g = if *n == b'N' { "G" } else { "g" };
                restores.then(|| (len..len + word.apostrophe_len(), g))
            }
            _ => None,
        }
    }
}

/// Whether `stem` is a syllable or more of English, unlike those of `thing`, `offspring` and
/// `isRunning`.
fn is_stem(stem: &[u8]) -> bool {
    let [first, rest @ ..] = stem else { return false };
    let bit = |letter: &u8| 1_u32 << (letter % 32);
    let (letters, is_small) = rest.iter().fold((bit(first), true), |(letters, is_small), next| {
        (letters | bit(next), is_small & next.is_ascii_lowercase())
    });
    letters & b"aeiouy".iter().map(bit).sum::<u32>() != 0
        && !matches!(stem, [_] | [.., b's' | b'S', b'p' | b't' | b'P' | b'T', b'r' | b'R'])
        && (is_small && first.is_ascii_alphabetic() || stem.iter().all(u8::is_ascii_uppercase))
}
