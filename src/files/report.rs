//! What the reader tells the user: errors about a file, warnings about a line, and notes.

use std::collections::TryReserveError;
use std::{fmt, io};

use thiserror::Error;

use crate::monitor::Canceled;
use crate::text::{counted, quoted};

/// The most bytes in a file, also once converted or unpacked. With [`MAX_CELLS`], it bounds the
/// memory that one file can claim.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;

/// The most cells in a file. A line without a separator is one cell.
pub(crate) const MAX_CELLS: usize = 16_000_000;

/// The most characters in a word or key: room for a proverb, but not for a paragraph.
pub(crate) const MAX_ENTRY_CHARS: usize = 200;

/// The most bytes in a translation. It bounds how much a text can grow when translated.
pub(crate) const MAX_TRANSLATION_BYTES: usize = 4096;

/// Warnings listed for one file. More would scroll the first ones off the screen.
const MAX_WARNINGS: usize = 20;

/// A file that cannot be used. Its message names the file and the cause.
///
/// ```
/// # use parlor::pirate::Translator;
/// let error = Translator::from_file("nowhere.txt".as_ref()).unwrap_err();
/// assert_eq!(error.to_string(), "nowhere.txt: no such file");
/// ```
#[derive(Debug, Error)]
pub struct FileError {
    name: String,
    problem: FileProblem,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem {
            FileProblem::Content { line: Some(line), .. } => write!(f, "{}:{line}: ", self.name)?,
            _ => write!(f, "{}: ", self.name)?,
        }
        write!(f, "{}", self.problem)
    }
}

/// What is wrong with a file, apart from its name.
#[derive(Debug, Error)]
pub(crate) enum FileProblem {
    #[error("no such file")]
    Missing,
    #[error("this is a directory, not a file")]
    Directory,
    #[error("the file is empty")]
    Empty,
    #[error(
        "this is a binary file; save it as plain text (UTF-8), .xlsx or .ods, or if it is UTF-16, \
         add --encoding utf-16le or utf-16be"
    )]
    Binary,
    #[error("the file is too large: the limit is {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// Holds the limit.
    #[error("the file is too large: the limit is {} million cells", .0 / 1_000_000)]
    TooManyCells(usize),
    #[error("the file is too large for the memory available")]
    OutOfMemory,
    #[error("cannot read the file: {0}")]
    Unreadable(io::Error),
    /// What the file holds is damaged, ambiguous or not a list.
    #[error("{why}")]
    Content { why: String, line: Option<usize> },
}

impl FileProblem {
    pub(crate) fn new(why: impl fmt::Display) -> Self {
        Self::Content { why: why.to_string(), line: None }
    }

    pub(crate) fn at_line(line: usize, why: impl fmt::Display) -> Self {
        Self::Content { why: why.to_string(), line: Some(line) }
    }

    pub(crate) fn in_file(self, name: impl fmt::Display) -> FileError {
        FileError { name: name.to_string(), problem: self }
    }
}

impl From<io::Error> for FileProblem {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error),
        }
    }
}

impl From<Canceled> for FileProblem {
    fn from(canceled: Canceled) -> Self {
        Self::Unreadable(io::Error::other(canceled))
    }
}

impl From<TryReserveError> for FileProblem {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// A line that was skipped, or that looks out of place. Its message reads `file:line: what`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    name: String,
    line: usize,
    what: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.name, self.line, self.what)
    }
}

/// Why an entry cannot be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
pub(crate) enum SkipReason {
    #[error("a word needs at least one letter")]
    NoLetter,
    #[error("a word cannot hold control characters")]
    ControlCharacter,
    #[error("a word or phrase can have at most {MAX_ENTRY_CHARS} characters")]
    TooLong,
    #[error("a translation can have at most {MAX_TRANSLATION_BYTES} bytes")]
    TranslationTooLong,
    #[error("no separator between a word and its translation")]
    NoSeparator,
    #[error("no word before the separator")]
    NoKey,
    #[error("no translation after the separator")]
    NoTranslation,
    #[error("a duplicate with another translation; the first one wins")]
    Conflict,
    /// Unlike the others, this one ends the reading.
    #[error("not enough memory")]
    OutOfMemory,
}

impl From<TryReserveError> for SkipReason {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Counts lines of one kind, so that one message can stand for them all.
#[derive(Default)]
pub(crate) struct Tally {
    count: u64,
    /// The number and the quoted text of the earliest.
    first: Option<(usize, String)>,
}

impl Tally {
    pub(crate) fn add(&mut self, line: usize, text: &str) {
        self.count += 1;
        if self.first.as_ref().is_none_or(|(first, _)| line < *first) {
            self.first = Some((line, quoted(text)));
        }
    }

    /// The first line, and words such as `2 lines, the first being 'Class 3B'`.
    fn summary(&self) -> Option<(usize, String)> {
        let (line, text) = self.first.as_ref()?;
        let link = if self.count == 1 { "" } else { " the first being" };
        Some((*line, format!("{},{link} {text}", counted(self.count, "line"))))
    }
}

/// How a file was read.
#[derive(Debug, Clone)]
pub(crate) struct Reading {
    /// Its encoding, format, titles and columns.
    pub(crate) description: String,
    /// The code of the language that it declares.
    pub(crate) language: Option<String>,
    /// A sentence about the lines that were notes, if any were.
    pub(crate) notes: Option<String>,
    pub(crate) warnings: Vec<Warning>,
}

/// Collects the warnings and the notes of one file.
pub(crate) struct Report<'a> {
    name: &'a str,
    warnings: Vec<Warning>,
    /// The warnings past the cap.
    unlisted: Tally,
    /// Lines around the entries, such as a title or a description.
    pub(crate) notes: Tally,
}

impl<'a> Report<'a> {
    pub(crate) fn new(name: &'a str) -> Self {
        Self { name, warnings: Vec::new(), unlisted: Tally::default(), notes: Tally::default() }
    }

    pub(crate) fn warn(&mut self, line: usize, what: impl fmt::Display) {
        if self.warnings.len() >= MAX_WARNINGS {
            return self.unlisted.add(line, "");
        }
        let warning = self.warning(line, what.to_string());
        // A series may hold many entries with the same fault on one line.
        if self.warnings.last() != Some(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Warns of a skipped entry, unless the reason dooms the whole file.
    pub(crate) fn skip(&mut self, line: usize, reason: SkipReason) -> Result<(), FileProblem> {
        if reason == SkipReason::OutOfMemory {
            return Err(FileProblem::OutOfMemory);
        }
        self.warn(line, format_args!("skipped: {reason}"));
        Ok(())
    }

    /// Gives one warning for all of `lines`, however many other warnings there are.
    pub(crate) fn warn_once(&mut self, lines: &Tally, what: &str, advice: &str) {
        if let Some((line, lines)) = lines.summary() {
            self.warnings.push(self.warning(line, format!("{what} on {lines}; {advice}")));
        }
    }

    pub(crate) fn finish(mut self, description: String, language: Option<String>) -> Reading {
        if let Tally { count, first: Some((line, _)) } = self.unlisted {
            self.warnings
                .push(self.warning(line, format!("{count} more from here on, not listed")));
        }
        let sentence = |(line, lines)| format!("Skipped as notes: {lines} on line {line}.");
        let notes = self.notes.summary().map(sentence);
        Reading { description, language, notes, warnings: self.warnings }
    }

    fn warning(&self, line: usize, what: String) -> Warning {
        Warning { name: self.name.to_owned(), line, what }
    }
}
