//! Splits a line into fields, with quotes as a spreadsheet saves them.
//!
//! A CSV parser takes one byte as its separator, and lets a stray quote swallow the lines after it.
//! Here a quote that does not enclose a whole field is ordinary text.

use std::borrow::Cow;
use std::fmt;
use std::iter::successors;
use std::ops::Range;

use super::keywords::is_part_of_speech;
use crate::files::text::{is_blank, quoted_len, trim};
use crate::text::quoted;

/// What stands between two fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator<'a> {
    Text(&'a str),
    /// This text with no space after it, as a spreadsheet saves a comma and prose does not.
    Tight(&'a str),
    /// A dash of any length, unlike the hyphen of `ice-cream`.
    Dash,
    /// Two or more spaces.
    Gap,
    Space,
    /// The space after the word in `OTTER a river animal`, `abate v. to lessen` or `otter 水獭`.
    AfterHeadword,
    /// The space before the numbers that end a line.
    BeforeNumber,
    /// The `2.` or `2)` before each entry of a line.
    Numeral,
    /// Nothing does: the line is one field.
    None,
}

impl Separator<'_> {
    pub(crate) const BAR: Self = Self::Text("|");
    pub(crate) const TAB: Self = Self::Text("\t");
    pub(crate) const SEMICOLON: Self = Self::Text(";");
    pub(crate) const COMMA: Self = Self::Text(",");
    pub(crate) const JAPANESE_COMMA: Self = Self::Text("、");
    pub(crate) const COLON: Self = Self::Text(":");
    pub(crate) const EQUALS: Self = Self::Text("=");

    /// Whether prose never has it.
    pub(crate) fn is_unmistakable(self) -> bool {
        matches!(self, Self::BAR | Self::TAB)
    }

    /// Whether both spreadsheets and prose use it.
    pub(crate) fn is_punctuation(self) -> bool {
        matches!(self, Self::COMMA | Self::SEMICOLON)
    }

    /// Whether it first stands in `line` as a spreadsheet saves it: with no space after it, or
    /// after a quote. The comma of `20,000` does not count.
    pub(crate) fn is_tight_in(self, line: &str) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        self.find(line).is_some_and(|found| {
            let (before, after) = (&line[..found.start], &line[found.end..]);
            let is_in_number = before.ends_with(is_digit) && after.starts_with(is_digit);
            !is_in_number && !after.starts_with(char::is_whitespace) || before.starts_with('"')
        })
    }

    /// Where it first stands in `text`.
    pub(crate) fn find(self, text: &str) -> Option<Range<usize>> {
        match self {
            Self::Text(mark) => match mark.as_bytes() {
                &[byte] => memchr::memchr(byte, text.as_bytes()),
                _ => text.find(mark),
            }
            .map(|start| start..start + mark.len()),
            Self::Tight(mark) => {
                let after = |start: usize| {
                    let found = Self::Text(mark).find(&text[start..])?;
                    Some(start + found.start..start + found.end)
                };
                successors(after(0), |found| after(found.end))
                    .find(|found| !text[found.end..].starts_with(is_blank))
            }
            Self::Dash => runs(text, |c| matches!(c, '-' | '–' | '—')).find(|run| {
                let is_spaced =
                    text[..run.start].ends_with(is_blank) || text[run.end..].starts_with(is_blank);
                run.start > 0 && (is_spaced || !matches!(&text[run.clone()], "-" | "–"))
            }),
            Self::Gap => {
                runs(text, is_blank).find(|run| text[run.clone()].chars().nth(1).is_some())
            }
            Self::Space => runs(text, is_blank).next(),
            Self::AfterHeadword => (Self::Space.find(text))
                .filter(|space| is_defined(&text[..space.start], &text[space.end..])),
            Self::BeforeNumber => {
                let is_figure = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | '%');
                let words = text.trim_end_matches(|c| is_figure(c) || is_blank(c)).len();
                let space = Self::Space.find(&text[words..])?;
                let is_number = text[words + space.end..].starts_with(|c: char| c.is_ascii_digit());
                is_number.then(|| words + space.start..words + space.end)
            }
            Self::Numeral => runs(text, |c| c.is_ascii_digit()).find_map(|digits| {
                let after = text[digits.end..].strip_prefix(['.', ')'])?;
                let is_apart = (digits.start == 0 || text[..digits.start].ends_with(is_blank))
                    && after.starts_with(|c: char| is_blank(c) || c.is_alphabetic());
                is_apart.then_some(digits.start..digits.end + 1)
            }),
            Self::None => None,
        }
    }

    /// How it would be typed between two words.
    pub(crate) fn example(self) -> String {
        match self {
            Self::Text(mark) | Self::Tight(mark) => mark.into(),
            Self::Dash => " - ".into(),
            Self::Gap => "   ".into(),
            _ => " ".into(),
        }
    }
}

impl fmt::Display for Separator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TAB => f.write_str("tabs"),
            Self::COMMA => f.write_str("commas"),
            Self::SEMICOLON => f.write_str("semicolons"),
            Self::Text(mark) | Self::Tight(mark) => f.write_str(&quoted(mark)),
            Self::Dash => f.write_str("dashes"),
            Self::Gap => f.write_str("wide spaces"),
            Self::Space => f.write_str("spaces"),
            Self::AfterHeadword => f.write_str("the first space"),
            Self::BeforeNumber => f.write_str("the last number"),
            Self::Numeral => f.write_str("their numbers"),
            Self::None => f.write_str("line ends"),
        }
    }
}

/// Whether `rest` is set off from `word` by its letter case, its part of speech or its script.
fn is_defined(word: &str, rest: &str) -> bool {
    let is_in_other_script = rest.starts_with(|c: char| c >= 'Ͱ' && c.is_alphabetic());
    word.len() > 2 && word.chars().all(char::is_uppercase) && rest.contains(char::is_lowercase)
        || rest
            .split_once('.')
            .is_some_and(|(part, clue)| is_part_of_speech(part) && !clue.is_empty())
        || word.is_ascii() && is_in_other_script
}

/// Each longest stretch of `text` whose characters all pass `test`.
pub(crate) fn runs(text: &str, test: fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(test)?;
        end = text.len() - text[start..].trim_start_matches(test).len();
        Some(start..end)
    })
}

/// `text` as one field: trimmed, and without any quotes that enclose all of it.
pub(crate) fn unquoted(text: &str) -> Cow<'_, str> {
    match trim(text) {
        quoted if quoted.starts_with('"') => {
            Fields::new(quoted, Separator::None).next().unwrap_or_default()
        }
        bare => bare.into(),
    }
}

/// The fields of one line, unquoted and trimmed.
#[derive(Clone)]
pub(crate) struct Fields<'a> {
    rest: Option<&'a str>,
    /// It may be changed between two fields.
    pub(crate) separator: Separator<'a>,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(line: &'a str, separator: Separator<'a>) -> Self {
        // Leading tabs are empty fields only where tabs divide them.
        Self { rest: Some(if separator == Separator::TAB { line } else { trim(line) }), separator }
    }

    /// The fields that have something in them.
    pub(crate) fn filled(self) -> impl Iterator<Item = Cow<'a, str>> + Clone {
        self.filter(|field| !field.is_empty())
    }

    /// The first field, and then all the rest as one.
    pub(crate) fn halved(mut self) -> impl Iterator<Item = Cow<'a, str>> {
        let first = self.next();
        self.separator = Separator::None;
        first.into_iter().chain(self)
    }

    /// If `text` starts with a quoted field, its inside and what follows its separator.
    fn split_quoted(&self, text: &'a str) -> Option<(&'a str, Option<&'a str>)> {
        if text.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return None;
        }
        let is_padding = |c: char| is_blank(c) && (c != '\t' || self.separator != Separator::TAB);
        let body = text.trim_start_matches(is_padding).strip_prefix('"')?;
        let (inside, closing) = body.split_at(quoted_len(body)?);
        if closing[1..].chars().all(is_padding) {
            return Some((inside, None));
        }
        let found = self.separator.find(closing)?;
        let is_whole = closing.get(1..found.start)?.chars().all(is_padding);
        is_whole.then(|| (inside, Some(&closing[found.end..])))
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.rest?;
        if let Some((inside, rest)) = self.split_quoted(text) {
            self.rest = rest;
            let inside = trim(inside);
            return Some(match inside.contains('"') {
                true => inside.replace("\"\"", "\"").into(),
                false => inside.into(),
            });
        }
        let found = self.separator.find(text);
        self.rest = found.as_ref().map(|found| &text[found.end..]);
        Some(trim(found.map_or(text, |found| &text[..found.start])).into())
    }
}
