//! Works out which parts of a word list's lines are entries.
//!
//! A comma may separate words (`fig, plum, pear`), end the word of a row (`fig,a fruit`), or belong
//! to a phrase (`Ready, set, go!`). The file as a whole says which, or else the line does.

use std::borrow::Cow;

use super::fields::{Fields, is_column_title, is_word_title};
use super::text::{entry_lines, sample_lines, trim};

/// The separators, starting with the least likely to be part of a phrase.
const SEPARATORS: [char; 4] = ['|', '\t', ';', ','];

/// No line holds this, so it leaves the whole line as one field.
const NO_SEPARATOR: char = '\n';

/// Lines searched for column titles. More would allow a longer preamble, but a false find would
/// cost more words.
const MAX_HEADER_LINES: usize = 5;

/// What separators do in one file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// There is one line, or most lines are words in a row.
    Series,
    /// The lines are rows of a spreadsheet, with the entries in one column.
    Table {
        separator: char,
        column: usize,
        /// The number of the line with the column titles, if there is one.
        header: Option<usize>,
    },
    /// Each line is judged alone.
    Mixed,
}

impl Layout {
    pub(super) fn detect(text: &str) -> Self {
        let sample = sample_lines(text);
        if sample.len() == 1 {
            return Self::Series;
        }
        if let Some(table) = entry_lines(text).take(MAX_HEADER_LINES).find_map(Self::under_header) {
            return table;
        }
        let lines: Vec<Divided> = sample.iter().filter_map(|line| Divided::new(line)).collect();
        let [first, _, ..] = lines[..] else { return Self::Mixed };
        let is_like_first = |line: &&Divided| line.shape() == first.shape() && line.is_tight();
        let rows = lines.iter().filter(is_like_first).count();
        if 2 * rows > sample.len() {
            Self::Table { separator: first.separator, column: 0, header: None }
        } else if 2 * lines.iter().filter(|line| line.is_series()).count() >= sample.len() {
            Self::Series
        } else {
            Self::Mixed
        }
    }

    /// The table that begins here, if this line holds column titles such as `word|definition`.
    fn under_header((number, line): (usize, &str)) -> Option<Self> {
        let Divided { line, separator } = Divided::new(line)?;
        let fields = Fields::new(line, separator);
        let column = fields.clone().position(|field| is_word_title(&field))?;
        let has_other_title = fields.filter(|field| is_column_title(field)).nth(1).is_some();
        has_other_title.then_some(Self::Table { separator, column, header: Some(number) })
    }

    /// Whether the line with this number is the column titles or comes before them.
    pub(super) fn is_title(self, number: usize) -> bool {
        matches!(self, Self::Table { header: Some(header), .. } if number <= header)
    }

    /// The entries on `line`.
    pub(super) fn entries(self, line: &str) -> impl Iterator<Item = Cow<'_, str>> {
        // With no column, every field is an entry.
        let (separator, column) = match (self, Divided::new(line)) {
            (Self::Table { separator, column, .. }, _) => (separator, Some(column)),
            (_, Some(line)) if line.is_row() => (line.separator, Some(0)),
            (_, Some(line)) if line.is_series() => (line.separator, None),
            (Self::Series, Some(line)) if !line.is_sentence() => (line.separator, None),
            (_, Some(line)) if line.is_tight() => (line.separator, Some(0)),
            _ => (NO_SEPARATOR, Some(0)),
        };
        let fields = Fields::new(trim(line), separator).enumerate();
        fields.filter_map(move |(index, field)| {
            column.map_or(!field.is_empty(), |column| index == column).then_some(field)
        })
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

    fn shape(&self) -> (char, usize) {
        (self.separator, Fields::new(self.line, self.separator).count())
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
