//! What can go wrong with the store, in words for the player.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use crate::monitor::Canceled;
use crate::text::listed;

/// A failure to use the store, naming its file.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {place}: {fault}")]
pub(crate) struct StoreError {
    action: &'static str,
    place: String,
    fault: Fault,
    is_in_source: bool,
}

impl StoreError {
    pub(super) fn new(action: &'static str, file: Option<PathBuf>, fault: Fault) -> Self {
        let is_in_source = matches!(fault, Fault::InSource(..));
        let (action, file, fault) = match fault {
            Fault::InSource(source, fault) => ("merge", Some(source), *fault),
            fault => (action, file, fault),
        };
        let place = file.map_or_else(|| "the records".into(), |file| file.display().to_string());
        Self { action, place, fault, is_in_source }
    }

    /// Whether it concerns only one file that was to be merged, so that others may still work.
    pub(crate) fn is_in_source(&self) -> bool {
        self.is_in_source
    }

    /// The names over which a merge was refused, if that is what went wrong.
    #[cfg(test)]
    pub(super) fn namesakes(&self) -> &[String] {
        if let Fault::Namesakes(names) = &self.fault { names } else { &[] }
    }

    pub(crate) fn is_canceled(&self) -> bool {
        matches!(self.fault, Fault::Canceled(_))
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(
        "it is damaged or not a Parlor store, and is left untouched; move its folder away to start \
         afresh, and then merge --salvage FOLDER takes back what still reads"
    )]
    Damaged,
    #[error(
        "it is from a newer release (format {0}), and is left untouched; upgrade Parlor to use it"
    )]
    Newer(i64),
    #[error("upgrading it would lose records, so it is left untouched")]
    Lossy,
    #[error("it is read-only")]
    ReadOnly,
    #[error("the disk is full")]
    Full,
    #[error("another program is holding it")]
    Busy,
    #[error("there is no home directory; choose a place with --data-dir")]
    NoDataDir,
    #[error("there are no records yet")]
    NoRecords,
    #[error("it already exists; add --force to replace it")]
    Taken,
    #[error("it is not an ordinary file")]
    NoFile,
    #[error("the log of a store that is in use has that name; choose another")]
    InUse,
    #[error(
        "it is damaged or not a Parlor store, so nothing of it is merged; from a damaged store, \
         merge --salvage takes what still reads"
    )]
    Unfit,
    #[error("it is not a Parlor store, or is too damaged to salvage")]
    BeyondSalvage,
    #[error(
        "two different players would be called {}, so nothing of it is merged. If they are the same \
         people, use merge --by-name. If not, first rename the one here, with register --edit --player NAME",
        listed(.0, "and")
    )]
    Namesakes(Vec<String>),
    /// The fault lies with the file that is being merged, and not with the store.
    #[error("{1}")]
    InSource(PathBuf, Box<Self>),
    #[error(transparent)]
    Canceled(#[from] Canceled),
    #[error("{0}")]
    Io(io::Error),
    #[error("{0}")]
    Other(rusqlite::Error),
}

impl Fault {
    pub(super) fn in_source(file: &Path, fault: Self) -> Self {
        let fault = if let Self::Damaged = fault { Self::Unfit } else { fault };
        Self::InSource(file.into(), fault.into())
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{
            FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnName,
            InvalidColumnType, Utf8Error,
        };

        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            _ => match error {
                FromSqlConversionFailure(..)
                | IntegralValueOutOfRange(..)
                | InvalidColumnType(..)
                | InvalidColumnName(..)
                | Utf8Error(..) => Self::Damaged,
                other => Self::Other(other),
            },
        }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(_: serde_json::Error) -> Self {
        Self::Damaged
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
