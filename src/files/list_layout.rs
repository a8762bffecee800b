//! Works out which parts of a word list's lines are entries.
//!
//! A comma may separate words (`fig, plum, pear`), end the word of a row (`fig,a fruit`), or belong
//! to a phrase (`Ready, set, go!`). The file as a whole says which, or else the line does.

use std::borrow::Cow;

use super::fields::{Fields, is_column_title};
use super::text::{sample_lines, trim};

/// The separators, starting with the least likely to be part of a phrase.
const SEPARATORS: [char; 4] = ['|', '\t', ';', ','];

/// What commas and semicolons mostly do in one file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// There is one line, so they separate words.
    OneLine,
    /// Most lines are words in a row.
    Wrapped,
    /// Most lines are rows of a spreadsheet.
    Table,
    Mixed,
}

impl Layout {
    pub(super) fn detect(text: &str) -> Self {
        let sample = sample_lines(text);
        let lines: Vec<Divided> = sample.iter().filter_map(|line| Divided::new(line)).collect();
        let count = |test: fn(&Divided) -> bool| lines.iter().filter(|line| test(line)).count();
        let is_ragged = lines.windows(2).any(|pair| pair[0].width() != pair[1].width());
        if sample.len() == 1 {
            Self::OneLine
        } else if !is_ragged && 2 * count(|line| line.is_tight()) > sample.len() {
            Self::Table
        } else if lines.len() > 1 && 2 * count(|line| line.is_series()) >= sample.len() {
            Self::Wrapped
        } else {
            Self::Mixed
        }
    }

    /// Whether `line` holds column titles, as in `word|definition`.
    pub(super) fn is_header(self, line: &str) -> bool {
        let titles = |line: Divided| line.fields().take(2).filter(|f| is_column_title(f)).count();
        self != Self::OneLine && Divided::new(line).map(titles) == Some(2)
    }

    /// The entries on `line`.
    pub(super) fn entries(self, line: &str) -> impl Iterator<Item = Cow<'_, str>> {
        let (separator, count) = match Divided::new(line) {
            Some(line) if line.is_row() || self == Self::Table => (line.separator, 1),
            Some(line) if line.is_series() => (line.separator, usize::MAX),
            Some(line) if self != Self::Mixed && !line.is_sentence() => {
                (line.separator, usize::MAX)
            }
            Some(line) if line.is_tight() => (line.separator, 1),
            _ => ('\n', 1),
        };
        Fields::new(trim(line), separator).take(count).filter(move |f| count == 1 || !f.is_empty())
    }
}

/// A line with a separator outside quotes.
#[derive(Clone, Copy)]
struct Divided<'a> {
    line: &'a str,
    separator: char,
}

impl<'a> Divided<'a> {
    fn new(line: &'a str) -> Option<Self> {
        let line = trim(line);
        if !line.contains(SEPARATORS) {
            return None;
        }
        let divides = |&separator: &char| Fields::new(line, separator).nth(1).is_some();
        SEPARATORS.into_iter().find(divides).map(|separator| Self { line, separator })
    }

    fn fields(&self) -> impl Iterator<Item = Cow<'a, str>> + Clone {
        Fields::new(self.line, self.separator).filled()
    }

    fn width(&self) -> usize {
        Fields::new(self.line, self.separator).count()
    }

    /// Whether its separator is one that prose never has.
    fn is_row(&self) -> bool {
        matches!(self.separator, '|' | '\t')
    }

    fn is_sentence(&self) -> bool {
        self.line.ends_with(['.', '?', '!'])
    }

    /// Whether it reads as words in a row: mostly single words, and more than two or left open.
    fn is_series(&self) -> bool {
        let count = self.fields().count();
        let phrases = self.fields().filter(|field| field.contains(char::is_whitespace)).count();
        let is_enough = count >= 3 && 2 * phrases < count && !self.is_sentence();
        is_enough || self.line.ends_with(self.separator)
    }

    /// Whether it looks saved by a spreadsheet, with no space after the first separator. The comma
    /// of `20,000` does not count.
    fn is_tight(&self) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        self.line.split_once(self.separator).is_some_and(|(before, after)| {
            let is_in_number = before.ends_with(is_digit) && after.starts_with(is_digit);
            !is_in_number && !after.starts_with(char::is_whitespace)
        })
    }
}
