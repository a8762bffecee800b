//! The entries of a word list: how they are put in capitals, and how they are kept.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::files::report::{FileProblem, MAX_ENTRY_CHARS, SkipReason};
use crate::files::strings::{DistinctStrings, Strings};
use crate::files::text::{is_too_long, tidy};
use crate::level::Level;
use crate::text::is_control;

/// A longer clue is cut short: no board has room for it.
const MAX_CLUE_BYTES: usize = 2000;

/// No tidying would make a word of this much, and tidying it would take long.
const MAX_UNTIDY_BYTES: usize = 64 << 10;

/// A word or phrase, and what its list says about it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Entry<'a> {
    /// The word or phrase, in capitals.
    pub(crate) word: &'a str,
    /// The word or phrase in the letter case that its list gives it.
    pub(crate) spelling: &'a str,
    /// Its clue or definition, on one line.
    pub(crate) clue: Option<&'a str>,
    /// Its category, as the list spells it.
    pub(crate) category: Option<&'a str>,
    /// How hard the list says it is.
    pub(crate) level: Option<Level>,
}

/// Words and what their list says about them, duplicates included.
#[derive(Debug, Clone, Default)]
pub(super) struct Entries {
    words: Strings,
    /// One for each word, which is empty if the list has it in capitals.
    spellings: Strings,
    clues: Strings,
    categories: DistinctStrings,
    /// One for each word, up to the last that has any. A plain list has none.
    details: Vec<Details>,
    /// Working space for a word in capitals.
    capitals: String,
}

/// The clue and the category are indexes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Details {
    clue: Option<u32>,
    category: Option<u32>,
    level: Option<Level>,
}

impl Entries {
    #[inline]
    pub(super) fn word(&self, index: usize) -> &str {
        self.words.at(index)
    }

    #[inline]
    pub(super) fn at(&self, index: usize) -> Entry<'_> {
        let details = self.details.get(index).copied().unwrap_or_default();
        let (word, spelling) = (self.words.at(index), self.spellings.at(index));
        Entry {
            word,
            spelling: if spelling.is_empty() { word } else { spelling },
            clue: details.clue.map(|clue| self.clues.at(clue as usize)),
            category: details
                .category
                .map(|category| self.categories.strings.at(category as usize)),
            level: details.level,
        }
    }

    /// The index of the first entry for each word.
    pub(super) fn first_of_each(&self) -> Result<Vec<u32>, FileProblem> {
        self.words.first_of_each()
    }

    /// Adds `entry`, whose word is still as its file has it. Its capitals are those of `language`.
    #[inline]
    pub(super) fn add(&mut self, entry: Entry, language: Option<&str>) -> Result<(), SkipReason> {
        let spelling = checked_spelling(entry.word)?;
        put_in_capitals(&spelling, language, &mut self.capitals);
        let index = self.words.push(&self.capitals)? as usize;
        self.spellings.push(if spelling == self.capitals { "" } else { &spelling })?;

        let mut details = Details { level: entry.level, ..Details::default() };
        if let Some(clue) = entry.clue.and_then(|clue| one_line(clue, MAX_CLUE_BYTES)) {
            details.clue = Some(self.clues.push_if_changed(&clue)?);
        }
        if let Some(category) = entry.category.and_then(|it| one_line(it, MAX_ENTRY_CHARS)) {
            details.category = Some(self.categories.insert(&category)? as u32);
        }
        if details != Details::default() {
            self.details.try_reserve(index + 1 - self.details.len())?;
            self.details.resize(index, Details::default());
            self.details.push(details);
        }
        Ok(())
    }
}

/// `text` on one line, within `limit` bytes and safe to show, unless nothing is left of it.
fn one_line(text: &str, limit: usize) -> Option<Cow<'_, str>> {
    let mut line = tidy(&text[..text.floor_char_boundary(limit)]);
    if matches!(line, Cow::Owned(_)) && line.contains(is_control) {
        line = tidy(&line.replace(is_control, " ")).into_owned().into();
    }
    if text.len() > limit {
        line.to_mut().push('…');
    }
    (!line.is_empty()).then_some(line)
}

/// `text` as a list in `language` would hold it, or the reason that it would be skipped.
pub(crate) fn normalize_word_in(text: &str, language: Option<&str>) -> Result<String, SkipReason> {
    let mut word = String::new();
    put_in_capitals(&checked_spelling(text)?, language, &mut word);
    Ok(word)
}

/// `text` tidied, if it can be a word.
#[inline]
fn checked_spelling(text: &str) -> Result<Cow<'_, str>, SkipReason> {
    if text.len() > MAX_UNTIDY_BYTES {
        return Err(SkipReason::TooLong);
    }
    let spelling = tidy(text);
    let is_letter = |c: char| c.is_alphabetic() && (c.is_ascii() || !is_combining_mark(c));
    // Only printable ASCII comes through tidying without a copy.
    let may_have_controls = matches!(spelling, Cow::Owned(_));
    if is_too_long(&spelling) {
        Err(SkipReason::TooLong)
    } else if may_have_controls && spelling.contains(char::is_control) {
        Err(SkipReason::ControlCharacter)
    } else if !spelling.contains(is_letter) {
        Err(SkipReason::NoLetter)
    } else {
        Ok(spelling)
    }
}

/// Makes `word` the capitals of `spelling`. In Turkish and Azerbaijani, the capital of i is İ.
#[inline]
fn put_in_capitals(spelling: &str, language: Option<&str>, word: &mut String) {
    let has_dotted_capital = matches!(language, Some("tr" | "az"));
    word.clear();
    if spelling.is_ascii() && !has_dotted_capital {
        word.push_str(spelling);
        word.make_ascii_uppercase();
        return;
    }
    word.extend(
        spelling.chars().map(|c| if c == 'i' && has_dotted_capital { 'İ' } else { capital(c) }),
    );
    if !is_nfc(word) {
        *word = word.nfc().collect();
    }
}

/// The capital of `letter`, unless that takes several letters, as SS for ß does.
fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    capitals.next().filter(|_| capitals.len() == 0).unwrap_or(letter)
}
