//! What can be wrong with a file or with one of its lines, and how we say so.

use std::collections::TryReserveError;
use std::{fmt, io};

use thiserror::Error;

/// The most bytes in a word list or vocabulary. It bounds the memory that one file can claim.
pub(super) const MAX_FILE_BYTES: usize = 64 << 20;

/// The most characters in a word or key: room for a proverb, but not for a paragraph.
pub(super) const MAX_ENTRY_CHARS: usize = 200;

/// Warnings listed for one file. More would tell more, but scroll the first ones off the screen.
const MAX_WARNINGS: usize = 20;

/// A file that cannot be used. Its message names the file and the cause.
#[derive(Debug, Error)]
#[error("{name}: {cause}")]
pub struct FileError {
    name: String,
    cause: Cause,
}

#[derive(Debug, Error)]
pub(super) enum Cause {
    #[error("no such file")]
    Missing,
    #[error("this is a directory, not a file")]
    Directory,
    #[error("the file is empty")]
    Empty,
    #[error("this is a binary file; save it as plain text (UTF-8)")]
    Binary,
    #[error("the file is too large: the limit is {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("no usable entries; expected one word or phrase a line")]
    NoWords,
    #[error("no usable entries; expected `word|translation` on each line, as in `hello|ahoy`")]
    NoPairs,
    #[error("the file is too large for the memory available")]
    OutOfMemory,
    #[error("cannot read the file: {0}")]
    Unreadable(io::Error),
}

impl Cause {
    pub(super) fn in_file(self, name: impl fmt::Display) -> FileError {
        FileError { name: name.to_string(), cause: self }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error),
        }
    }
}

impl From<TryReserveError> for Cause {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// A line that was skipped or only partly used. Its message reads `file:line: what`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    name: String,
    line: usize,
    remark: Remark,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Remark {
    Skipped(Flaw),
    ExtraFields,
    /// Stands for this many warnings past the cap.
    Unlisted(usize),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", self.name, self.line)?;
        match &self.remark {
            Remark::Skipped(flaw) => write!(f, "skipped: {flaw}"),
            Remark::ExtraFields => write!(f, "only the first translation is used"),
            Remark::Unlisted(count) => write!(f, "{count} more from here on, not listed"),
        }
    }
}

/// Why an entry cannot be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
pub(crate) enum Flaw {
    #[error("a word needs at least one letter")]
    NoLetter,
    #[error("a word cannot hold control characters")]
    ControlCharacter,
    #[error("a word or phrase can have at most {MAX_ENTRY_CHARS} characters")]
    TooLong,
    #[error("a translation can have at most {0} bytes")]
    TranslationTooLong(usize),
    #[error("this looks like a title, not an entry")]
    Title,
    #[error("no separator; expected `word{}translation`", .0.escape_default())]
    NoSeparator(char),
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

impl From<TryReserveError> for Flaw {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Collects the warnings of one file, up to a cap.
pub(super) struct Warnings<'a> {
    name: &'a str,
    list: Vec<Warning>,
}

impl<'a> Warnings<'a> {
    pub(super) fn new(name: &'a str) -> Self {
        Self { name, list: Vec::new() }
    }

    /// Notes a skipped entry, unless its flaw dooms the whole file.
    pub(super) fn skipped(&mut self, line: usize, flaw: Flaw) -> Result<(), FileError> {
        if flaw == Flaw::OutOfMemory {
            return Err(Cause::OutOfMemory.in_file(self.name));
        }
        self.add(line, Remark::Skipped(flaw));
        Ok(())
    }

    pub(super) fn extra_fields(&mut self, line: usize) {
        self.add(line, Remark::ExtraFields);
    }

    pub(super) fn into_list(self) -> Vec<Warning> {
        self.list
    }

    fn add(&mut self, line: usize, remark: Remark) {
        if let Some(Warning { remark: Remark::Unlisted(count), .. }) = self.list.last_mut() {
            *count += 1;
            return;
        }
        let remark = if self.list.len() < MAX_WARNINGS { remark } else { Remark::Unlisted(1) };
        self.list.push(Warning { name: self.name.to_owned(), line, remark });
    }
}
