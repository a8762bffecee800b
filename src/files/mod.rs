//! Reads files as people save them: any common encoding, format and layout.
//!
//! ```text
//! bytes ─▶ text ─┬─▶ formats: JSON, KVTML, Anki, Hunspell, a sheet ─┬─▶ table ─▶ plan ─▶ readers
//!                └─▶ layouts: each on a sample, then the best score ┘
//! ```
//!
//! Data moves one way, and no step looks back at the one before. The table is rows of cells. The
//! plan says which rows are titles and what each column holds. The readers follow it, to make a
//! word list, a vocabulary or a roster. Every guess rests on what `evidence` sees in a sample.
//!
//! A file that cannot be used is a [`FileError`]. A line that cannot be used is a [`Warning`], and
//! costs that line only. So is a guess that could well be wrong, which [`ReadOptions`] overrule.

#[cfg(test)]
mod boundaries;
mod entry;
mod evidence;
mod formats;
mod layouts;
mod options;
mod plan;
mod readers;
mod report;
mod request;
mod role;
mod table;
mod text;

pub use entry::Entry;
pub use options::{Columns, EncodingName, InvalidOption, ReadOptions};
pub use readers::WordList;
pub use report::{FileError, FileErrorKind, Warning, WarningKind};

#[cfg(any(test, fuzzing))]
pub(crate) use readers::in_memory::{Readings, decoded, readings};
pub(crate) use readers::{Reading, Roster, RosterRow, load_pairs, normalize_word_in, read_pairs};
pub(crate) use report::SkipReason;
pub(crate) use text::{BadLine, LineReader, MAX_LINE_BYTES, Utf8Reader, open_watched};
