//! Reads word lists, vocabularies and rosters, by the nine rules in `docs/files.md`.
//!
//! ```text
//! bytes ─▶ text ─▶ formats ─▶ rules 3 to 5 ─▶ table ─▶ rules 6 to 9 ─▶ readers
//!                     └─── JSON and KVTML ──────┘
//! ```
//!
//! A file that cannot be used, or that the rules do not settle, is a [`FileError`]. A line that
//! cannot be used is a [`Warning`], and costs that line only.

mod formats;
mod known_titles;
mod options;
mod readers;
mod report;
mod request;
mod rules;
mod strings;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use readers::WordList;
pub use report::{FileError, Warning};

pub(crate) use options::{EncodingName, ReadOptions};
pub(crate) use readers::{Entry, Roster, RosterRow, load_pairs, normalize_word_in, read_pairs};
#[cfg(any(test, fuzzing))]
pub(crate) use readers::{Readings, decoded, readings};
pub(crate) use report::{Reading, SkipReason};
pub(crate) use strings::{DistinctStrings, Strings};
pub(crate) use text::{BadLine, LineReader, MAX_LINE_BYTES, Utf8Reader, open_watched};
