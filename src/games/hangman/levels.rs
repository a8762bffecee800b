//! Gives levels to a list that has none, by cutting it in thirds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::alphabet::Alphabet;
use super::difficulty::{Familiarity, difficulty};
use super::english::{self, Commonness, USUAL_ORDER};
use super::lexicon;
use super::packed_words::until_canceled;
use crate::level::Level;
use crate::monitor::{self, Canceled, Monitor};

/// A list this long is a dictionary rather than someone's choice of words.
const DICTIONARY_SIZE: usize = 5000;
const SHORTEST_IN_DICTIONARY: usize = 4;

/// The third of `words` that is at `level`, easiest first, for a list that gives no levels.
///
/// A list may have millions of words, so no more than a byte is kept about each.
pub(super) fn measured<'a>(
    mut words: Vec<&'a str>,
    level: Level,
    alphabet: Alphabet,
    monitor: &dyn Monitor,
) -> Result<Vec<&'a str>, Canceled> {
    let is_dictionary = words.len() >= DICTIONARY_SIZE;
    let is_plain = |word: &&str| {
        !word.contains(|c: char| c.is_numeric() || "'’ʼ./&_".contains(c))
            && (!is_dictionary || word.chars().count() >= SHORTEST_IN_DICTIONARY)
    };
    if until_canceled(&words, monitor).any(is_plain) {
        words.retain(|word| !monitor.is_canceled() && is_plain(word));
    }
    let each_word = || until_canceled(words.iter().copied(), monitor);
    let english = alphabet.language().is_none().then(English::load).filter(|english| {
        each_word().filter_map(|word| english.familiarity(word)).count() * 2 > words.len()
    });
    let order = match english {
        Some(_) => USUAL_ORDER.into(),
        None => by_frequency(each_word().map(|word| alphabet.spelling(word))),
    };

    let rate = |word| {
        let familiarity = match english.as_ref().map(|english| english.familiarity(word)) {
            None => Familiarity::Everyday,
            // A dictionary's unknown entries are mostly names and abbreviations.
            Some(None) if is_dictionary => return None,
            Some(familiarity) => familiarity.unwrap_or(Familiarity::Rare),
        };
        u8::try_from(difficulty(&alphabet.spelling(word), &order, familiarity)).ok()
    };
    let difficulties: Vec<Option<u8>> = each_word().map(rate).collect();
    third(&words, &difficulties, level, monitor)
}

/// The `level`th third of the `words` that have a difficulty, as a stable sort would order them.
fn third<'a>(
    words: &[&'a str],
    difficulties: &[Option<u8>],
    level: Level,
    monitor: &dyn Monitor,
) -> Result<Vec<&'a str>, Canceled> {
    let rated = || {
        let pairs = until_canceled(words, monitor).zip(difficulties);
        pairs.filter_map(|(&word, &difficulty)| Some((word, usize::from(difficulty?))))
    };
    // A counting sort, which unlike the library's can be canceled and needs no second copy.
    let mut next_place = [0; 1 << u8::BITS];
    rated().for_each(|(_, difficulty)| next_place[difficulty] += 1);
    let mut count = 0;
    for place in &mut next_place {
        (*place, count) = (count, count + *place);
    }
    let cut = |thirds: usize| (count * thirds).div_ceil(3);
    let wanted = match level {
        Level::Starter | Level::Easy => cut(0)..cut(1),
        Level::Medium => cut(1)..cut(2),
        Level::Hard => cut(2)..cut(3),
    };
    let mut third = vec![""; wanted.len()];
    for (word, difficulty) in rated() {
        if wanted.contains(&next_place[difficulty]) {
            third[next_place[difficulty] - wanted.start] = word;
        }
        next_place[difficulty] += 1;
    }
    monitor::check(monitor).map(|()| third)
}

/// The commonest letters of `spellings`, commonest first.
fn by_frequency(spellings: impl Iterator<Item = String>) -> String {
    /// Enough for any alphabet, and a bound on the work for a script with thousands of signs.
    const MOST_LETTERS: usize = 64;
    let mut counts = BTreeMap::<char, usize>::new();
    for spelling in spellings {
        spelling.chars().for_each(|letter| *counts.entry(letter).or_default() += 1);
    }
    let mut letters: Vec<_> = counts.into_iter().collect();
    letters.sort_by_key(|&(_, count)| Reverse(count));
    letters.into_iter().take(MOST_LETTERS).map(|(letter, _)| letter).collect()
}

/// How familiar each English word is, by its capitals.
struct English(HashMap<Box<[u8]>, Familiarity>);

impl English {
    fn load() -> Self {
        let mut words = HashMap::default();
        for length in english::lengths() {
            english::for_each_word(length, |word, commonness| {
                let familiarity = match commonness {
                    Commonness::EVERYDAY => Familiarity::Everyday,
                    _ if commonness >= Commonness::KNOWN => Familiarity::Known,
                    _ => Familiarity::Rare,
                };
                words.insert(word.into(), familiarity);
            });
        }
        // The lexicon's labels were given with children in mind, so they overrule the rest.
        for (word, familiarity) in lexicon::familiarities() {
            let spelling = Alphabet::Standard.spelling(word);
            if let Some(plural) = words.get_mut(format!("{spelling}S").as_bytes()) {
                *plural = familiarity.min(*plural);
            }
            words.insert(spelling.as_bytes().into(), familiarity);
        }
        Self(words)
    }

    /// A phrase that is not known whole is as familiar as its rarest word.
    fn familiarity(&self, phrase: &str) -> Option<Familiarity> {
        let look_up = |word| self.0.get(Alphabet::Standard.spelling(word).as_bytes()).copied();
        let rarer = |rarest: Familiarity, word| Some(rarest.max(look_up(word)?));
        let by_words = || phrase.split([' ', '-']).try_fold(Familiarity::Everyday, rarer);
        look_up(phrase).or_else(|| phrase.contains([' ', '-']).then(by_words)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Unwatched;

    fn thirds(list: &str) -> [String; 3] {
        let words: Vec<_> = list.split(' ').collect();
        [Level::Easy, Level::Medium, Level::Hard].map(|level| {
            measured(words.clone(), level, Alphabet::Standard, &Unwatched).unwrap().join(" ")
        })
    }

    #[test]
    fn a_list_without_levels_is_cut_in_thirds() {
        assert_eq!(thirds("JINX WING'S HOUSE TEA"), ["TEA", "HOUSE", "JINX"]);
        assert_eq!(thirds("ЩУП МАМА МАК"), ["МАМА", "МАК", "ЩУП"]);
        assert_eq!(thirds("IT'S"), ["IT'S", "", ""]);
    }

    #[test]
    fn familiar_words_are_those_that_a_child_knows() {
        let english = English::load();
        for (words, expected) in [
            ("GIRAFFE,CRAYON,CRAYONS,PUPPY,MITTEN,RED WAGON", Familiarity::Everyday),
            ("PARAMETER,DATABASE,RED TARIFF", Familiarity::Known),
            ("VAR,DEF,LAS,OXEYE", Familiarity::Rare),
        ] {
            for word in words.split(',') {
                assert_eq!(english.familiarity(word), Some(expected), "{word}");
            }
        }
    }
}
