//! How hard a word is: the misses that it costs, and how unfamiliar it is.

use super::alphabet::Alphabet;
use super::english::USUAL_ORDER;
use crate::level::Level;

/// A step down in familiarity is as hard as this many misses.
const MISSES_PER_STEP: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Familiarity {
    /// A child of eight knows it.
    Everyday,
    /// Most adults do.
    Known,
    Rare,
}

/// The level of a built-in word.
pub(super) fn level(word: &str, familiarity: Familiarity) -> Level {
    match difficulty(&Alphabet::Standard.spelling(word), USUAL_ORDER, familiarity) / MISSES_PER_STEP
    {
        0 => Level::Easy,
        1 => Level::Medium,
        _ => Level::Hard,
    }
}

/// How hard `spelling` is for a player who guesses in `order`, counted in misses.
pub(super) fn difficulty(spelling: &str, order: &str, familiarity: Familiarity) -> usize {
    misses(spelling, order) + MISSES_PER_STEP * familiarity as usize
}

/// How a word plays, whether or not one knows it: the misses that it costs, and its letters.
pub(super) fn shape(word: &str, alphabet: Alphabet) -> (usize, usize) {
    let spelling = alphabet.spelling(word);
    (misses(&spelling, USUAL_ORDER), spelling.chars().count())
}

/// The misses made by guessing in `order` until most of `spelling` shows, when a player sees it.
fn misses(spelling: &str, order: &str) -> usize {
    let length = spelling.chars().count();
    let (mut shown, mut misses) = (0, 0);
    for guess in order.chars() {
        if shown * 2 > length {
            break;
        }
        match spelling.chars().filter(|&letter| letter == guess).count() {
            0 => misses += 1,
            hits => shown += hits,
        }
    }
    misses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_rises_with_misses_and_with_rarity() {
        assert_eq!(misses("BANANA", USUAL_ORDER), 6);
        assert_eq!(level("TOMATO", Familiarity::Everyday), Level::Easy);
        assert_eq!(level("TOMATO", Familiarity::Known), Level::Medium);
        assert_eq!(level("TOMATO", Familiarity::Rare), Level::Hard);
        assert_eq!(level("FOX", Familiarity::Everyday), Level::Hard);
    }
}
