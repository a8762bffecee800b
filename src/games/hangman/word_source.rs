//! The list that a game is dealt from: which of its words the options allow, and what it says of each.

use std::collections::BTreeMap;

use anyhow::Result;

use super::alphabet::Alphabet;
use super::board::Board;
use super::difficulty;
use super::draw::least;
use super::levels;
use super::lexicon::{lexicon, look_up};
use super::packed_words::{PackedWords, until_canceled};
use super::puzzle::{Basis, Puzzle};
use super::settings::Settings;
use super::words::STANDARD_WORDS;
use crate::files::{Entry, WordList, normalize_word_in};
use crate::games::dealing::Rivals;
use crate::games::game::BadSecret;
use crate::level::Level;
use crate::monitor::{self, Canceled, Monitor};
use crate::text::{BadArguments, closest, folded, listed, printable, quoted};

/// Names every category, unless a list has one of this name.
const ALL: &str = "all";
const MOST_CATEGORIES_NAMED: usize = 60;
/// A misread list may have a category on each of its millions of lines.
const MOST_CATEGORIES_COUNTED: usize = 10_000;

pub(crate) enum WordSource {
    /// The 100 words of the plain game.
    Standard,
    Lexicon,
    Own(Box<OwnList>),
}

/// A player's list, as the host has read it.
pub(crate) struct OwnList {
    /// The same by whatever path it was named.
    pub(crate) file: String,
    pub(crate) words: WordList,
    pub(crate) alphabet: Alphabet,
}

impl WordSource {
    pub(crate) fn built_in(settings: &Settings) -> Self {
        if settings.is_selective() { Self::Lexicon } else { Self::Standard }
    }

    pub(crate) fn file(&self) -> Option<&str> {
        if let Self::Own(list) = self { Some(&list.file) } else { None }
    }

    pub(super) fn alphabet(&self) -> Alphabet {
        if let Self::Own(list) = self { list.alphabet } else { Alphabet::Standard }
    }

    /// Its entries, cut short if `monitor` cancels.
    fn entries<'a>(&'a self, monitor: &dyn Monitor) -> impl Iterator<Item = Entry<'a>> {
        // An iterator cannot shorten the lifetime of its items by itself.
        let shortened = |entry: Entry<'static>| -> Entry { entry };
        let entries: Box<dyn Iterator<Item = Entry>> = match self {
            Self::Standard => Box::new(STANDARD_WORDS.lines().filter_map(look_up).map(shortened)),
            Self::Lexicon => Box::new(lexicon().iter().copied().map(shortened)),
            Self::Own(list) => Box::new(list.words.entries()),
        };
        until_canceled(entries, monitor)
    }

    /// The words that `settings` allow: at least one.
    pub(crate) fn select(&self, settings: &Settings, monitor: &dyn Monitor) -> Result<Vec<&str>> {
        let alphabet = self.alphabet();
        let category = self.category(settings, monitor)?;
        // A list with no starter words is played whole, with the starter's clue and misses.
        let is_starter = |entry: &Entry| entry.level == Some(Level::Starter);
        let level = settings.level.filter(|&level| {
            level != Level::Starter || self.entries(monitor).any(|it| is_starter(&it))
        });
        let has_levels =
            level.is_some() && self.entries(monitor).any(|entry| entry.level.is_some());
        let skips_starters = level.is_none() && self.file().is_none();
        let lacks_clues = settings.clues && self.entries(monitor).all(|entry| entry.clue.is_none());
        let is_wanted = |entry: &Entry| {
            entry.word.contains(|c| alphabet.is_letter(c))
                && (category.is_none() || entry.category.map(folded) == category)
                && (!has_levels || entry.level == level)
                && !(skips_starters && is_starter(entry))
        };
        // Growing by doubling could take twice the memory that a long list needs.
        let room = if let Self::Own(list) = self { list.words.len() } else { 0 };
        let mut words = Vec::with_capacity(room);
        words.extend(self.entries(monitor).filter(is_wanted).map(|entry| entry.word));
        monitor::check(monitor)?;
        if let Some(level) = level.filter(|_| !has_levels) {
            words = levels::measured(words, level, alphabet, monitor)?;
        }

        if words.is_empty() {
            let level = level.map(|level| format!("{level} ")).unwrap_or_default();
            let place = category.map_or("that list".into(), |name| quoted(&name));
            return Err(
                BadArguments(format!("there are no {level}words to guess in {place}")).into()
            );
        }
        if lacks_clues {
            return Err(BadArguments("that list has no clues; leave out --clues".into()).into());
        }
        Ok(words)
    }

    /// Those of `words` that are newest to a match and most like the word that opened its round:
    /// of the same level, then as near as can be in misses, and then in length.
    pub(crate) fn fair_beside<'a>(
        &'a self,
        words: Vec<&'a str>,
        rivals: &Rivals,
        monitor: &dyn Monitor,
    ) -> Result<Vec<&'a str>, Canceled> {
        /// Lengths this close play alike.
        const LIKE_LENGTHS: usize = 3;
        // A rival who plays at another level sets no standard.
        let first = rivals.in_this_round.iter().find(|rival| words.contains(&rival.as_str()));
        let words = least(words, |word| rivals.freshness(word), monitor)?;
        let Some(first) = first else { return Ok(words) };
        let level = self.entries(monitor).find(|entry| entry.word == first).and_then(|it| it.level);
        let at_level =
            self.entries(monitor).filter(|entry| level.is_some() && entry.level == level);
        let at_level: foldhash::HashSet<_> = at_level.map(|entry| entry.word).collect();
        let (misses, length) = difficulty::shape(first, self.alphabet());
        let distance = |word: &str| {
            let shape = difficulty::shape(word, self.alphabet());
            (
                !at_level.contains(word),
                misses.abs_diff(shape.0),
                length.abs_diff(shape.1) / LIKE_LENGTHS,
            )
        };
        least(words, distance, monitor)
    }

    /// The folded name of the one category that `settings` ask for.
    fn category(&self, settings: &Settings, monitor: &dyn Monitor) -> Result<Option<String>> {
        let Some(typed) = &settings.category else { return Ok(None) };
        let wanted = folded(typed);
        let mut known = BTreeMap::new();
        for name in self.entries(monitor).filter_map(|entry| entry.category) {
            let key = folded(name);
            if key == wanted {
                return Ok(Some(wanted));
            } else if known.len() < MOST_CATEGORIES_COUNTED {
                known.insert(key, name);
            }
        }
        monitor::check(monitor)?;
        if wanted == ALL {
            return Ok(None);
        }
        Err(no_such_category(typed, &known.into_values().collect::<Vec<_>>()).into())
    }

    /// The puzzle for a word that was drawn from here.
    pub(crate) fn puzzle(&self, word: &str, monitor: &dyn Monitor) -> Result<Puzzle, Canceled> {
        let listed = self.listed_puzzle(word, monitor)?;
        Ok(listed.unwrap_or_else(|| Puzzle::bare(word.into(), self.alphabet())))
    }

    /// The puzzle for `word`, if the list has it.
    pub(crate) fn listed_puzzle(
        &self,
        word: &str,
        monitor: &dyn Monitor,
    ) -> Result<Option<Puzzle>, Canceled> {
        let entry = match self {
            Self::Standard | Self::Lexicon => look_up(word),
            Self::Own(_) => self.entries(monitor).find(|entry| entry.word == word),
        };
        let Some(entry) = entry else { return monitor::check(monitor).map(|()| None) };
        let mut puzzle = Puzzle::bare(word.into(), self.alphabet());
        puzzle.file = self.file().map(String::from);
        puzzle.category = entry.category.map(String::from);
        puzzle.clue = entry.clue.map(String::from);
        puzzle.basis = match self {
            Self::Standard | Self::Lexicon => Basis::Lexicon,
            Self::Own(list) => {
                let board = Board::hiding(word, list.alphabet);
                let category = entry.category.map(folded);
                let look_alikes = self.entries(monitor).filter(|other| {
                    board.fits(other.word) && other.category.map(folded) == category
                });
                Basis::List(PackedWords::gather(look_alikes.map(|other| other.word), monitor)?)
            }
        };
        Ok(Some(puzzle))
    }

    /// The puzzle for a secret that a player chose. One that will not do is a [`BadSecret`].
    pub(crate) fn chosen(
        &self,
        text: &str,
        settings: &Settings,
        monitor: &dyn Monitor,
    ) -> Result<Puzzle> {
        let refusal = |why| BadSecret(format!("that secret will not do: {why}"));
        let alphabet = settings.language.unwrap_or(self.alphabet());
        let word = normalize_word_in(text, alphabet.language())
            .map_err(|flaw| refusal(flaw.to_string()))?;
        if !word.contains(|c| alphabet.is_letter(c)) {
            return Err(refusal("a word needs at least one letter".into()).into());
        }

        let listed =
            self.listed_puzzle(&word, monitor)?.filter(|puzzle| puzzle.alphabet == alphabet);
        let mut puzzle = Puzzle::bare(word, alphabet);
        puzzle.file = self.file().map(String::from);
        match listed {
            Some(listed) if listed.file.is_some() => puzzle = listed,
            // Its setter did not ask for a category, and may have meant another sense of the word.
            Some(listed) => puzzle.clue = listed.clue,
            None => {}
        }
        if let Some(named) = settings.category.as_ref().filter(|name| folded(name) != ALL) {
            puzzle.category.get_or_insert_with(|| named.clone());
        }
        Ok(puzzle)
    }
}

fn no_such_category(typed: &str, known: &[&str]) -> BadArguments {
    if known.is_empty() {
        return BadArguments("that list has no categories; leave out --category".into());
    }
    let mut names: Vec<_> =
        known.iter().copied().take(MOST_CATEGORIES_NAMED).map(printable).collect();
    match known.len() {
        ..=MOST_CATEGORIES_NAMED => {}
        MOST_CATEGORIES_COUNTED => names.push("thousands more".into()),
        count => names.push(format!("{} more", count - MOST_CATEGORIES_NAMED).into()),
    }
    let levels = [Level::Starter, Level::Easy, Level::Medium, Level::Hard].map(Level::name);
    let advice = match closest(typed, known.iter().copied().chain(levels)) {
        Some(name) => format!("did you mean {}?", printable(name)),
        None => format!("choose {}", listed(names, "or")),
    };
    BadArguments(format!("there is no category {}; {advice}", quoted(typed)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::dealing::Dealt;
    use crate::games::hangman::draw::Practice;
    use crate::monitor::impatient::Impatient;
    use crate::random::Dice;

    #[test]
    fn a_deal_that_is_canceled_at_any_point_says_only_that() {
        let text = "word|clue|category\ncat|It purrs.|Pets\ndog||Pets\nelm||Trees\nnewt||Pets";
        let words = WordList::from_text("list", text).unwrap();
        let list = OwnList { file: "list".into(), words, alphabet: Alphabet::Standard };
        let source = WordSource::Own(Box::new(list));
        let settings = r#"{"words":null,"misses":5,"level":"easy","category":"pets","clues":true}"#;
        let settings: Settings = serde_json::from_str(settings).unwrap();
        let deal = |monitor: &Impatient| -> Result<Puzzle> {
            let words = source.select(&settings, monitor)?;
            let practice = Practice::new(&words, [], monitor)?;
            let word = practice.next(words, &Dealt::default(), &mut Dice::seeded(0), monitor)?;
            Ok(source.puzzle(word, monitor)?)
        };
        let finished = (0..).find_map(|checks| match deal(&Impatient(checks.into())) {
            Ok(puzzle) => Some((checks, puzzle)),
            Err(error) if error.is::<Canceled>() => None,
            Err(error) => panic!("after {checks} checks: {error}"),
        });
        let (checks, puzzle) = finished.unwrap();
        assert!(checks > 20, "every pass over the list asks, but there were {checks} checks");
        assert_eq!(puzzle.basis, deal(&Impatient(usize::MAX.into())).unwrap().basis);
    }
}
