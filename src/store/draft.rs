//! A backup's file while it is written, so that it appears whole, private and synced, or not at all.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tempfile::{NamedTempFile, TempDir};

use super::error::Fault;
use super::{open, wal};
use crate::{data_dir, locked_files};

/// What to do if the backup's name is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfTaken {
    Refuse,
    Replace,
}

/// Fails unless a backup may be written to `target`.
pub(super) fn check_place(target: &Path, if_taken: IfTaken) -> Result<(), Fault> {
    locked_files::check(target)?;
    if target.exists() && !target.is_file() {
        Err(Fault::NoFile)
    } else if wal::files(target).iter().any(|file| file.exists()) {
        // SQLite would later apply that log to the backup.
        Err(Fault::InUse)
    } else if if_taken == IfTaken::Refuse && target.symlink_metadata().is_ok() {
        Err(Fault::Taken)
    } else {
        Ok(())
    }
}

/// The backup while it is being written. Dropping it leaves nothing behind.
pub(super) struct Draft {
    file: NamedTempFile,
    /// Holds the file, and the journal that SQLite leaves beside it when a write fails.
    folder: TempDir,
    pub(super) target: PathBuf,
}

impl Draft {
    pub(super) fn in_folder(parent: &Path, target: PathBuf) -> io::Result<Self> {
        let folder =
            tempfile::Builder::new().prefix(".parlor-").suffix(".part").tempdir_in(parent)?;
        Ok(Self { file: NamedTempFile::new_in(&folder)?, folder, target })
    }

    /// `VACUUM` writes only the live rows, so nothing of a forgotten player gets into the copy.
    pub(super) fn fill_from(&self, db: &Connection) -> Result<(), Fault> {
        db.execute("VACUUM INTO ?", [open::uri(self.file.path())?])?;
        Ok(self.file.as_file().sync_all()?)
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    /// Renames the file to its target.
    pub(super) fn publish(self, if_taken: IfTaken) -> Result<(), Fault> {
        let Self { file, folder, target } = self;
        // This spares a file that has appeared meanwhile. Not every file system can do it.
        if let Err(refusal) = file.into_temp_path().persist_noclobber(&target) {
            check_place(&target, if_taken)?;
            refusal.path.persist(&target).map_err(io::Error::from)?;
        }
        drop(folder);
        target.parent().into_iter().for_each(data_dir::sync_folder);
        Ok(())
    }
}
