//! The odds as a speaker of English sees them, with familiar words counting for more.

use super::Odds;
use super::spelling::{self, Forecast};
use crate::games::hangman::board::{BLANK, Board};
use crate::games::hangman::english::{self, LETTERS, LetterSet, USUAL_ORDER};
use crate::games::hangman::letter::{Letter, cells};
use crate::parallel::bits::set_bits;

/// The total weight of all words that the dictionary lacks. Its own weigh about two million.
const UNKNOWN_WEIGHT: f64 = 500_000.0;
/// With this many known words to go by, spelling would change little and only slow the hint.
const ENOUGH_WORDS: u64 = 200;
/// What follows the apostrophe of a contraction, with rough weights.
const CONTRACTIONS: [(&str, u32); 7] =
    [("S", 8), ("T", 4), ("D", 1), ("M", 1), ("RE", 1), ("VE", 1), ("LL", 1)];

/// For each of the letters A to Z, the chance that it is there.
type Chances = [f64; LETTERS];

/// One word of the display.
#[derive(Default)]
struct Pattern {
    /// For each place, the letters that it could hold.
    places: Vec<LetterSet>,
    follows_apostrophe: bool,
}

/// The known words that fit a pattern.
#[derive(Default)]
struct Matches {
    count: u64,
    weight: u32,
    weight_with: [u32; LETTERS],
    heaviest: Option<(u32, String)>,
}

/// The odds on `board`. The words of a phrase are taken to be unrelated, so a letter misses if
/// it misses in each.
pub(crate) fn odds(board: &Board) -> Odds {
    let untried = board.untried_in(USUAL_ORDER);
    let untried_set = set_of(untried.iter().copied());
    let patterns = patterns(board, untried_set);
    let is_one_word = patterns.len() == 1;
    let mut odds = Odds { chances: Vec::new(), fitting: 0, likeliest: None, unknown: 0.0 };
    let mut missing: Chances = [1.0; LETTERS];
    for pattern in &patterns {
        let matches = pattern.matches(if is_one_word { &board.wrong_words } else { &[] });
        let has_blank = pattern.places.iter().any(|place| place & untried_set != 0);
        let Forecast { chances: by_spelling, fit } = match matches.count {
            1.. if pattern.is_contraction() => Forecast::default(),
            ..ENOUGH_WORDS if has_blank => spelling::forecast(&pattern.places),
            _ => Forecast::default(),
        };
        let (known, made_up) = (f64::from(matches.weight), UNKNOWN_WEIGHT * fit);
        let unknown = if matches.count == 0 { 1.0 } else { made_up / (made_up + known) };
        let share = |weight| (1.0 - unknown) * f64::from(weight) / known.max(1.0);
        for (letter, missing) in missing.iter_mut().enumerate() {
            *missing *= 1.0 - share(matches.weight_with[letter]) - unknown * by_spelling[letter];
        }
        if has_blank {
            odds.unknown = odds.unknown.max(unknown);
        }
        if is_one_word {
            odds.fitting = matches.count;
            odds.likeliest = matches.heaviest.map(|(weight, word)| (word, share(weight)));
        }
    }
    let chance = |letter| Some((letter, 1.0 - missing[index(letter)?]));
    odds.chances = untried.into_iter().filter_map(chance).collect();
    odds.chances.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    odds
}

fn patterns(board: &Board, untried: LetterSet) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    let mut word = Pattern::default();
    for cell in cells(&board.display).chain([" "]) {
        let shown: Vec<_> = Letter::all_in(cell, board.alphabet).collect();
        if cell == BLANK {
            word.places.push(untried);
        } else if !shown.is_empty() {
            word.places.extend(shown.into_iter().map(|letter| set_of([letter])));
        } else if !word.places.is_empty() {
            patterns.push(std::mem::take(&mut word));
            word.follows_apostrophe = matches!(cell, "'" | "’" | "ʼ");
        } else {
            word.follows_apostrophe = false;
        }
    }
    patterns
}

impl Pattern {
    fn is_contraction(&self) -> bool {
        self.follows_apostrophe && self.places.len() <= 2
    }

    fn matches(&self, ruled_out: &[String]) -> Matches {
        let mut matches = Matches::default();
        let mut consider = |word: &[u8], weight: u32| {
            let bit = |byte: &u8| 1 << (byte - b'A');
            if word.len() == self.places.len()
                && word.iter().zip(&self.places).all(|(byte, place)| place & bit(byte) != 0)
                && !ruled_out.iter().any(|wrong| wrong.as_bytes() == word)
            {
                matches.count += 1;
                matches.weight += weight;
                let letters = word.iter().fold(0, |set, byte| set | bit(byte));
                for letter in set_bits(letters.into()) {
                    matches.weight_with[letter] += weight;
                }
                if matches.heaviest.as_ref().is_none_or(|(most, _)| weight > *most) {
                    matches.heaviest = Some((weight, String::from_utf8_lossy(word).into()));
                }
            }
        };
        if self.is_contraction() {
            CONTRACTIONS.iter().for_each(|(ending, weight)| consider(ending.as_bytes(), *weight));
        } else {
            let length = self.places.len();
            english::for_each_word(length, |word, commonness| consider(word, commonness.weight()));
        }
        matches
    }
}

fn index(letter: Letter) -> Option<usize> {
    ('A'..='Z').position(|capital| capital == letter.as_char())
}

fn set_of(letters: impl IntoIterator<Item = Letter>) -> LetterSet {
    letters.into_iter().filter_map(index).fold(0, |set, index| set | 1 << index)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(secret: &str, tried: &str) -> (char, bool) {
        let odds = odds(&Board::after(secret, tried));
        (odds.best().unwrap().0.as_char(), odds.is_by_spelling())
    }

    #[test]
    fn a_familiar_word_outweighs_rare_ones() {
        let odds = odds(&Board::after("PIZZA", "pia"));
        assert!(odds.fitting > 3);
        assert_eq!(odds.likeliest.unwrap().0, "PIZZA");
        assert_eq!(best("PIZZA", "pia"), ('Z', false));
    }

    #[test]
    fn a_phrase_is_judged_word_by_word() {
        assert_eq!(best("THE QUEEN", "theun"), ('Q', false));
        assert_eq!(best("WE'LL", "we"), ('L', false));
    }

    #[test]
    fn a_word_that_english_lacks_is_judged_by_its_spelling() {
        assert_eq!(best("ZORQUING", "zorqing"), ('U', true));
    }
}
