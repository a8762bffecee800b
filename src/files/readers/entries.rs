//! The entries of a word list: how they are spelled, and how they are kept.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::files::entry::Entry;
use crate::files::report::{FileProblem, MAX_ENTRY_CHARS, SkipReason};
use crate::files::table::{DistinctStrings, Strings};
use crate::files::text::{is_too_long, tidy};
use crate::level::Level;
use crate::text::is_control;

/// A longer clue is cut short: no board has room for it.
const MAX_CLUE_BYTES: usize = 2000;

/// No tidying would make a word of this much, and tidying it would take long.
const MAX_UNTIDY_BYTES: usize = 64 << 10;

/// Entries that wait, so that their words can be looked up together.
const BATCH: usize = 128;

/// Distinct words, and what their list says about them.
#[derive(Debug, Clone)]
pub(crate) struct Entries {
    pub(crate) words: Strings,
    spellings: Strings,
    clues: Strings,
    categories: Strings,
    /// One for each word, up to the last that has any. A plain list has none.
    details: Vec<Details>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Details {
    clue: Option<u32>,
    category: Option<u32>,
    level: Option<Level>,
}

impl Entries {
    pub(crate) fn at(&self, index: usize) -> Entry<'_> {
        let Details { clue, category, level } =
            self.details.get(index).copied().unwrap_or_default();
        Entry {
            word: self.words.at(index),
            spelling: self.spellings.at(index),
            clue: clue.map(|clue| self.clues.at(clue as usize)),
            category: category.map(|category| self.categories.at(category as usize)),
            level,
        }
    }
}

/// Gathers entries, keeping the first of each word.
pub(crate) struct Gatherer<'a> {
    language: Option<&'a str>,
    words: DistinctStrings,
    spellings: Strings,
    waiting_spellings: Strings,
    clues: Strings,
    categories: DistinctStrings,
    details: Vec<Details>,
    waiting_words: Strings,
    waiting_details: Vec<Details>,
    /// Working space.
    word: String,
}

impl<'a> Gatherer<'a> {
    /// Makes room for about `count` entries, whose capitals are those of `language`.
    pub(crate) fn new(count: usize, language: Option<&'a str>) -> Self {
        Self {
            language,
            words: DistinctStrings::with_capacity(count),
            spellings: Strings::default(),
            waiting_spellings: Strings::default(),
            clues: Strings::default(),
            categories: DistinctStrings::with_capacity(0),
            details: Vec::new(),
            waiting_words: Strings::default(),
            waiting_details: Vec::new(),
            word: String::new(),
        }
    }

    /// Adds `entry`, which is as its file spells it.
    pub(crate) fn add(&mut self, entry: Entry) -> Result<(), SkipReason> {
        let word = normalized(entry.word, self.language, &mut self.word)?;
        let clue = entry.clue.and_then(|clue| note(clue, MAX_CLUE_BYTES));
        let category = entry.category.and_then(|category| note(category, MAX_ENTRY_CHARS));
        let details = Details {
            clue: clue.map(|clue| self.clues.push_if_changed(&clue)).transpose()?,
            category: category.map(|category| self.categories.insert(&category)).transpose()?,
            level: entry.level,
        };
        self.waiting_words.push(word)?;
        self.waiting_spellings.push(&tidy(entry.word))?;
        self.waiting_details.push(details);
        if self.waiting_words.len() >= BATCH {
            self.keep_new_words()?;
        }
        Ok(())
    }

    /// Keeps those of the waiting entries whose words are new.
    fn keep_new_words(&mut self) -> Result<(), SkipReason> {
        self.waiting_words.make_ascii_uppercase();
        let mut count = self.words.strings.len();
        for (at, index) in self.words.insert_all(&self.waiting_words).enumerate() {
            let details = self.waiting_details[at];
            let is_new = index? as usize == count;
            if is_new {
                self.spellings.push(self.waiting_spellings.at(at))?;
            }
            if is_new && details != Details::default() {
                self.details.try_reserve(count + 1 - self.details.len())?;
                self.details.resize(count, Details::default());
                self.details.push(details);
            }
            count += usize::from(is_new);
        }
        self.waiting_words.truncate(0);
        self.waiting_spellings.truncate(0);
        self.waiting_details.clear();
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Entries, FileProblem> {
        self.keep_new_words().map_err(|_| FileProblem::OutOfMemory)?;
        let Self { words, spellings, clues, categories, details, .. } = self;
        let (words, categories) = (words.strings, categories.strings);
        let has_words = words.len() > 0;
        has_words
            .then_some(Entries { words, spellings, clues, categories, details })
            .ok_or(FileProblem::NoWords)
    }
}

/// `text` on one line, within `limit` bytes and safe to show, unless nothing is left of it.
#[inline]
fn note(text: &str, limit: usize) -> Option<Cow<'_, str>> {
    let mut note = match tidy(&text[..text.floor_char_boundary(limit)]) {
        Cow::Borrowed(plain) if text.len() <= limit => return Some(plain.into()),
        note => note.into_owned(),
    };
    if note.contains(is_control) {
        note = tidy(&note.replace(is_control, " ")).into_owned();
    }
    if text.len() > limit {
        note.push('…');
    }
    (!note.is_empty()).then_some(note.into())
}

/// `text` as a list in `language` would hold it, or the reason that it would be skipped.
pub(crate) fn normalize_word_in(text: &str, language: Option<&str>) -> Result<String, SkipReason> {
    normalized(text, language, &mut String::new()).map(str::to_ascii_uppercase)
}

/// `text` tidied and in capitals, but for ASCII letters, which are quicker to do many words at once.
fn normalized<'a>(
    text: &'a str,
    language: Option<&str>,
    word: &'a mut String,
) -> Result<&'a str, SkipReason> {
    if text.len() > MAX_UNTIDY_BYTES {
        return Err(SkipReason::TooLong);
    }
    let mut text = tidy(text);
    if is_too_long(&text) {
        return Err(SkipReason::TooLong);
    } else if matches!(text, Cow::Owned(_)) && text.chars().any(char::is_control) {
        return Err(SkipReason::ControlCharacter);
    } else if !text.chars().any(|c| c.is_alphabetic() && (c.is_ascii() || !is_combining_mark(c))) {
        return Err(SkipReason::NoLetter);
    } else if matches!(language, Some("tr" | "az")) {
        text = text.replace('i', "İ").into();
    }
    // Only plain ASCII comes through tidying without a copy.
    if let Cow::Borrowed(plain) = text {
        return Ok(plain);
    }
    word.clear();
    word.extend(text.chars().map(capital));
    if !is_nfc(word) {
        *word = word.nfc().collect();
    }
    Ok(word)
}

/// The capital of `letter`, unless that takes several letters, as SS for ß does.
fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    capitals.next().filter(|_| capitals.len() == 0).unwrap_or(letter)
}
