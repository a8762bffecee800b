//! What the user is told: an error for a whole file, or a warning for a line or a guess.

mod error;
mod warning;

pub use error::{FileError, FileErrorKind};
pub use warning::{Warning, WarningKind};

pub(crate) use error::{FileProblem, MAX_CELLS, MAX_FILE_BYTES};
pub(crate) use warning::{
    Ambiguity, MAX_ENTRY_CHARS, SkipReason, WarningDetail, Warnings, first_and_count,
};
