//! Splits a line into fields, with quotes as a spreadsheet saves them.
//!
//! A CSV parser would be too strict for files that people type: here a quote that does not
//! enclose a whole field is ordinary text, and can never swallow the lines after it.

use std::borrow::Cow;

use super::text::{is_blank, trim};

/// The fields of one line, unquoted and trimmed.
#[derive(Clone)]
pub(super) struct Fields<'a> {
    rest: Option<&'a str>,
    separator: char,
}

impl<'a> Fields<'a> {
    pub(super) fn new(line: &'a str, separator: char) -> Self {
        Self { rest: Some(line), separator }
    }

    /// All that has not been split off yet, as typed.
    pub(super) fn rest(&self) -> &'a str {
        trim(self.rest.unwrap_or_default())
    }

    /// The fields that have something in them.
    pub(super) fn filled(self) -> impl Iterator<Item = Cow<'a, str>> + Clone {
        self.filter(|field| !field.is_empty())
    }

    /// If `text` starts with a quoted field, its inside and what follows its separator.
    fn split_quoted(&self, text: &'a str) -> Option<(&'a str, Option<&'a str>)> {
        let is_padding = |c: char| is_blank(c) && c != self.separator;
        let body = text.trim_start_matches(is_padding).strip_prefix('"')?;
        let mut end = body.find('"')?;
        while body[end..].starts_with("\"\"") {
            end += 2 + body[end + 2..].find('"')?;
        }
        match body[end + 1..].trim_start_matches(is_padding) {
            "" => Some((&body[..end], None)),
            after => Some((&body[..end], Some(after.strip_prefix(self.separator)?))),
        }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.rest?;
        if let Some((inside, rest)) = self.split_quoted(text) {
            self.rest = rest;
            return Some(Cow::Owned(trim(inside).replace("\"\"", "\"")));
        }
        let (field, rest) = text.split_once(self.separator).unzip();
        self.rest = rest;
        Some(Cow::Borrowed(trim(field.unwrap_or(text))))
    }
}

/// What people write at the head of a column of words.
const WORD_TITLES: [&str; 5] = ["word", "words", "phrase", "phrases", "term"];

/// What they write at the head of the other columns.
const OTHER_TITLES: [&str; 18] = [
    "category",
    "clue",
    "definition",
    "difficulty",
    "english",
    "from",
    "hint",
    "key",
    "meaning",
    "original",
    "pirate",
    "replacement",
    "source",
    "target",
    "to",
    "translation",
    "translations",
    "value",
];

pub(super) fn is_word_title(field: &str) -> bool {
    WORD_TITLES.iter().any(|title| title.eq_ignore_ascii_case(field))
}

pub(super) fn is_column_title(field: &str) -> bool {
    is_word_title(field) || OTHER_TITLES.iter().any(|title| title.eq_ignore_ascii_case(field))
}
