//! The built-in words with their clues, and the word of each day.
//!
//! A line of `lexicon.txt` is `WORD|clue|Category|familiarity`, where `starter` in place of a
//! familiarity marks a word for the youngest. The tests require a clue of at most 80 characters that
//! does not contain the word, five easy, medium and hard words in each category, and a line for each
//! word of `daily.txt`.

use std::sync::LazyLock;

use super::difficulty::{Familiarity, level};
use crate::files::Entry;
use crate::games::day::Day;
use crate::level::Level;

const LEXICON: &str = include_str!("../../../lexicon.txt");
/// Two years of daily words. It stands apart from the lexicon, so that the lexicon can be edited:
/// every release must give the same word on the same day, so this file never changes.
const DAILY_WORDS: &str = include_str!("daily.txt");

/// Every built-in word, each with its clue, category and level.
pub(crate) fn lexicon() -> &'static [Entry<'static>] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| rows().filter_map(parse).collect());
    &ENTRIES
}

/// What the lexicon says about `word`.
pub(super) fn look_up(word: &str) -> Option<Entry<'static>> {
    rows()
        .find(|row| row.strip_prefix(word).is_some_and(|rest| rest.starts_with('|')))
        .and_then(parse)
}

/// The built-in words that say how familiar they are.
pub(super) fn familiarities() -> impl Iterator<Item = (&'static str, Familiarity)> {
    rows().filter_map(|row| Some((row.split_once('|')?.0, familiarity(row)?)))
}

pub(crate) fn daily_word(day: Day) -> &'static str {
    let words: Vec<_> = DAILY_WORDS.lines().collect();
    words[day.0.rem_euclid(words.len() as i32) as usize]
}

/// The lines under the comments and the column titles.
fn rows() -> impl Iterator<Item = &'static str> {
    LEXICON.lines().filter(|line| !line.starts_with('#')).skip(1)
}

fn parse(row: &str) -> Option<Entry<'_>> {
    let mut fields = row.split('|');
    let (word, clue, category) = (fields.next()?, fields.next(), fields.next());
    let is_starter = fields.next()? == Level::Starter.name();
    let level = Some(if is_starter { Level::Starter } else { level(word, familiarity(row)?) });
    Some(Entry { word, spelling: word, clue, category, level })
}

fn familiarity(row: &str) -> Option<Familiarity> {
    match row.rsplit_once('|')?.1 {
        "everyday" => Some(Familiarity::Everyday),
        "known" => Some(Familiarity::Known),
        "rare" => Some(Familiarity::Rare),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;
    use crate::files::normalize_word_in;
    use crate::games::hangman::puzzle::fingerprint;
    use crate::games::hangman::words::STANDARD_WORDS;

    #[test]
    fn every_line_is_a_distinct_word_and_every_category_has_every_level() {
        let words: HashSet<_> = lexicon().iter().map(|entry| entry.word).collect();
        assert_eq!(words.len(), rows().count());
        assert!(words.len() >= 1000);
        assert!(
            words.iter().all(|word| normalize_word_in(word, None).is_ok_and(|same| same == *word))
        );

        let mut sizes = HashMap::<_, u32>::new();
        for entry in lexicon().iter().filter(|entry| entry.level != Some(Level::Starter)) {
            *sizes.entry((entry.category.unwrap(), entry.level)).or_default() += 1;
        }
        let categories: HashSet<_> = sizes.keys().map(|(category, _)| category).collect();
        assert!(categories.len() >= 15);
        assert_eq!(sizes.len(), categories.len() * 3);
        assert!(sizes.values().all(|&size| size >= 5), "{sizes:?}");
    }

    #[test]
    fn starter_words_are_short_and_have_short_clues_and_no_category_of_their_own() {
        let (starters, others): (Vec<&Entry>, Vec<_>) =
            lexicon().iter().partition(|entry| entry.level == Some(Level::Starter));
        assert!(starters.len() >= 250);
        for &Entry { word, clue, category, .. } in starters {
            assert!((3..=5).contains(&word.len()) && clue.unwrap().len() <= 50, "{word}");
            assert!(others.iter().any(|other| other.category == category), "{word}");
        }
    }

    #[test]
    fn a_clue_is_one_short_line_of_its_own_that_keeps_the_secret() {
        let mut clues = HashSet::new();
        for &Entry { word, clue, .. } in lexicon() {
            let clue = clue.unwrap().to_uppercase();
            assert!(clue.len() <= 80 && clue.ends_with(['.', '"']), "{word}");
            let long_parts = word.split([' ', '-']).filter(|part| part.len() > 3);
            for part in long_parts.chain([word]) {
                assert!(!clue.contains(part.strip_suffix('S').unwrap_or(part)), "{word}");
            }
            assert!(clues.insert(clue), "{word}");
        }
    }

    #[test]
    fn the_standard_and_daily_words_have_clues() {
        for word in STANDARD_WORDS.lines().chain(DAILY_WORDS.lines()) {
            assert!(look_up(word).is_some(), "{word}");
        }
    }

    #[test]
    fn the_daily_words_never_change() {
        let on = |year, month, day| daily_word(Day::of(jiff::civil::date(year, month, day)));
        assert_eq!(
            [on(1969, 12, 31), on(2027, 1, 1), on(2030, 1, 2)],
            ["BOOMERANG", "STAPLER", "THUNDER"]
        );
        assert_eq!(fingerprint(DAILY_WORDS.lines()), 0x4c30_abbb);
        assert_eq!(DAILY_WORDS.lines().collect::<HashSet<_>>().len(), 730);
    }
}
