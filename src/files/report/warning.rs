//! What can be wrong with one line, or in doubt about a file, and how we say so.

use std::collections::TryReserveError;
use std::fmt;

use thiserror::Error;

use super::error::FileProblem;
use crate::text::{counted, quoted};

/// The most characters in a word or key: room for a proverb, but not for a paragraph.
pub(crate) const MAX_ENTRY_CHARS: usize = 200;

/// Warnings listed for one file. More would tell more, but scroll the first ones off the screen.
const MAX_WARNINGS: usize = 20;

/// A line that was skipped or only partly used, or a guess. Its message reads `file:line: what`.
///
/// ```
/// # use parlor::files::{WarningKind, WordList};
/// let list = WordList::from_text("fruit", "fig\n1234")?;
/// let warning = &list.warnings()[0];
/// assert_eq!(warning.kind(), WarningKind::Unusable);
/// assert_eq!((warning.source_name(), warning.line()), ("fruit", 2));
/// # Ok::<(), parlor::files::FileError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    name: String,
    line: usize,
    detail: WarningDetail,
}

/// What a [`Warning`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// An entry was skipped for having no letter, or a control character.
    Unusable,
    /// An entry was skipped for its length.
    TooLong,
    /// A line was skipped as a title, a total or other text around the list.
    Title,
    /// A line was skipped for lacking its key, separator or translation.
    Incomplete,
    /// A line was skipped because its key already has another translation.
    Conflict,
    /// Only the first of several translations, or sheets, is used.
    PartlyUsed,
    /// The file could be read in two ways. The message says how to get the other.
    Guess,
    /// It stands for all the warnings past the first 20.
    Unlisted,
}

impl Warning {
    /// What the warning is about.
    pub fn kind(&self) -> WarningKind {
        match self.detail {
            WarningDetail::Skipped(SkipReason::NoLetter | SkipReason::ControlCharacter) => {
                WarningKind::Unusable
            }
            WarningDetail::Skipped(
                SkipReason::TooLong | SkipReason::TranslationTooLong(_) | SkipReason::OutOfMemory,
            ) => WarningKind::TooLong,
            WarningDetail::Skipped(SkipReason::Title | SkipReason::Total)
            | WarningDetail::OutsideFence(_) => WarningKind::Title,
            WarningDetail::Skipped(SkipReason::NoKey | SkipReason::NoTranslation)
            | WarningDetail::NoSeparator(_) => WarningKind::Incomplete,
            WarningDetail::Skipped(SkipReason::Conflict) => WarningKind::Conflict,
            WarningDetail::ExtraFields | WarningDetail::OtherSheets(_) => WarningKind::PartlyUsed,
            WarningDetail::Guess(_)
            | WarningDetail::Damaged
            | WarningDetail::NoClue { .. }
            | WarningDetail::Remarks { .. }
            | WarningDetail::RowsInComments { .. }
            | WarningDetail::SpaceForTab { .. } => WarningKind::Guess,
            WarningDetail::Unlisted(_) => WarningKind::Unlisted,
        }
    }

    /// The path of the file, or the name that was given to the text.
    pub fn source_name(&self) -> &str {
        &self.name
    }

    /// The line, or the row of a sheet, counting from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// What a warning says of its line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum WarningDetail {
    Skipped(SkipReason),
    /// Holds the separator as it would be typed.
    NoSeparator(String),
    ExtraFields,
    /// Holds the quoted name of the sheet that is read.
    OtherSheets(String),
    Guess(Ambiguity),
    /// Some bytes of the line are no letter at all.
    Damaged,
    /// Stands for this many lines around a code fence.
    OutsideFence(usize),
    /// Stands for the `count` entries that lack a clue, the first of which is `first`.
    NoClue {
        count: usize,
        first: String,
        guess: Option<Ambiguity>,
    },
    /// Stands for the `count` entries that read as prose among words, the first of which is `first`.
    Remarks {
        count: usize,
        first: String,
    },
    /// Stands for the `count` comments that look like rows, the first of which has this `key`.
    RowsInComments {
        count: usize,
        key: String,
    },
    /// Stands for the `count` pairs that lack their tab, the first of which has this `key`.
    SpaceForTab {
        count: usize,
        key: String,
    },
    /// Stands for this many warnings past the cap.
    Unlisted(usize),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = |count: &usize| counted(*count as u64, "line");
        write!(f, "{}:{}: ", self.name, self.line)?;
        match &self.detail {
            WarningDetail::Skipped(reason) => write!(f, "skipped: {reason}"),
            WarningDetail::NoSeparator(mark) => {
                let mark = mark.replace('\t', "\\t");
                write!(f, "skipped: no separator; expected `word{mark}translation`")
            }
            WarningDetail::ExtraFields => write!(f, "only the first translation is used"),
            WarningDetail::OtherSheets(name) => {
                write!(f, "only the sheet {name} is read; to read another, move it to the front")
            }
            WarningDetail::Guess(Ambiguity(message)) => f.write_str(message),
            WarningDetail::Damaged => write!(f, "the text is damaged here, so a letter is lost"),
            WarningDetail::OutsideFence(count) => {
                write!(f, "skipped: {} outside the code fence", lines(count))
            }
            WarningDetail::NoClue { count, first, guess } => {
                write!(f, "no clue on {}, such as {}; ", lines(count), quoted(first))?;
                f.write_str(
                    guess
                        .as_ref()
                        .map_or("to keep a title from being drawn, put # before it", |it| &it.0),
                )
            }
            WarningDetail::Remarks { count, first } => write!(
                f,
                "prose stands among the words on {}, such as {}; to keep a remark from being \
                 drawn, put # before it",
                lines(count),
                quoted(first)
            ),
            WarningDetail::RowsInComments { count, key } => write!(
                f,
                "skipped: # makes a comment of {}, such as {}; to use one, put its first cell in \
                 double quotes",
                lines(count),
                quoted(key)
            ),
            WarningDetail::SpaceForTab { count, key } => write!(
                f,
                "a space stands for the tab on {}, so the key is what comes before it, such as {}",
                lines(count),
                quoted(key)
            ),
            WarningDetail::Unlisted(count) => write!(f, "{count} more from here on, not listed"),
        }
    }
}

/// One of two likely readings, and the way to the other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Ambiguity(String);

impl Ambiguity {
    pub(crate) fn new(taken: impl fmt::Display, other: &str, option: &str) -> Self {
        Self(format!("{taken}; {other}, add {option}"))
    }

    /// One that `--columns` settles, with these `names` for the `other` reading.
    pub(crate) fn of_columns(taken: impl fmt::Display, other: &str, names: &str) -> Self {
        Self::new(taken, other, &format!("--columns {names}"))
    }

    /// This is the first `key` that seems to hold several keys, or a note.
    pub(crate) fn of_annotated_key(key: &str) -> Self {
        Self(format!(
            "a key such as {} matches only when all of it is in the text; give each word a line \
             of its own, with no note",
            quoted(key)
        ))
    }

    /// A vocabulary with no separator was read in `format`, which gave this first pair.
    pub(crate) fn of_first_pair(format: impl fmt::Display, key: &str, translation: &str) -> Self {
        let (key, translation) = (quoted(key), quoted(translation));
        Self(format!(
            "read as {format}, so {key} becomes {translation}; if that is wrong, write \
             `word|translation` on each line"
        ))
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
    #[error("a translation can have at most {0} bytes")]
    TranslationTooLong(usize),
    #[error("this looks like a title, not an entry")]
    Title,
    #[error("this looks like a total, not a name")]
    Total,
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

/// The first of some `lines` and the number of them all, for one warning that stands for them.
pub(crate) fn first_and_count<T>(mut lines: impl Iterator<Item = T>) -> Option<(T, usize)> {
    lines.next().map(|first| (first, 1 + lines.count()))
}

/// Collects the warnings of one file, up to a cap.
pub(crate) struct Warnings<'a> {
    name: &'a str,
    list: Vec<Warning>,
}

impl<'a> Warnings<'a> {
    pub(crate) fn new(name: &'a str) -> Self {
        Self { name, list: Vec::new() }
    }

    /// Notes a skipped entry, unless the reason dooms the whole file.
    pub(crate) fn skipped(&mut self, line: usize, reason: SkipReason) -> Result<(), FileProblem> {
        if reason == SkipReason::OutOfMemory {
            return Err(FileProblem::OutOfMemory);
        }
        self.add(line, WarningDetail::Skipped(reason));
        Ok(())
    }

    pub(crate) fn add(&mut self, line: usize, detail: WarningDetail) {
        if let Some(Warning { detail: WarningDetail::Unlisted(count), .. }) = self.list.last_mut() {
            *count += 1;
            return;
        }
        // A line may hold many entries with the same fault.
        if self.list.last().is_some_and(|last| (last.line, &last.detail) == (line, &detail)) {
            return;
        }
        let detail =
            if self.list.len() < MAX_WARNINGS { detail } else { WarningDetail::Unlisted(1) };
        self.list.push(Warning { name: self.name.to_owned(), line, detail });
    }

    pub(crate) fn into_list(self) -> Vec<Warning> {
        self.list
    }
}
