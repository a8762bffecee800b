//! Writes a copy of the store: whole, private and in one file, or not at all.

use std::io;
use std::path::{self, Path, PathBuf};

use rusqlite::Connection;
use tempfile::{NamedTempFile, TempDir};

use super::cancel::cancelable;
use super::error::{Fault, StoreError};
use super::handle::Store;
use super::{log, open, schema};
use crate::monitor::Monitor;
use crate::{data_dir, locked_files};

/// What to do if the backup's name is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfTaken {
    Refuse,
    Replace,
}

/// How much a store holds, or has gained.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Holdings {
    pub(crate) players: u32,
    pub(crate) games: u32,
    pub(crate) matches: u32,
}

impl Holdings {
    pub(super) fn of(db: &Connection) -> Result<Self, Fault> {
        let count =
            |table| db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0));
        Ok(Self { players: count("players")?, games: count("games")?, matches: count("matches")? })
    }
}

impl Store {
    /// Copies the store, as it stands at one moment, to `target`. Others may play on meanwhile.
    pub(crate) fn back_up(
        &mut self,
        target: &Path,
        if_taken: IfTaken,
        monitor: &dyn Monitor,
    ) -> Result<Holdings, StoreError> {
        let failure = |fault| StoreError::new("back up to", Some(target.into()), fault);
        let draft = self.draft_for(target, if_taken).map_err(failure)?;
        self.catch_up();
        let copied = self.database.connected(|db| {
            cancelable(db.get_interrupt_handle(), monitor, || {
                schema::version(db)?;
                schema::check(db)?;
                // The store is sound, so any trouble from here on is the target's.
                Ok(Some(draft.fill_from(db)))
            })
        })?;
        let holdings = copied.unwrap_or(Err(Fault::NoRecords)).map_err(failure)?;
        match &mut self.rehearsal {
            Some(rehearsal) => drop(rehearsal.backups.insert(draft.target.clone(), draft)),
            None => draft.publish(if_taken).map_err(failure)?,
        }
        Ok(holdings)
    }

    /// The temporary file that a rehearsal has written in place of the backup `target`.
    pub(super) fn rehearsed_backup(&self, target: &Path) -> Option<&Path> {
        let draft = self.rehearsal.as_ref()?.backups.get(&path::absolute(target).ok()?)?;
        Some(draft.file.path())
    }

    fn draft_for(&self, target: &Path, if_taken: IfTaken) -> Result<Draft, Fault> {
        check_place(self.rehearsed_backup(target).unwrap_or(target), if_taken)?;
        let target = path::absolute(target)?;
        let folder = target.parent().ok_or(Fault::NoFile)?.canonicalize()?;
        let folder = if self.is_rehearsal() { std::env::temp_dir() } else { folder };
        // The full error would name a temporary file, of which the user knows nothing.
        Draft::in_folder(&folder, target).map_err(|error| Fault::Io(error.kind().into()))
    }
}

fn check_place(target: &Path, if_taken: IfTaken) -> Result<(), Fault> {
    locked_files::check(target)?;
    if target.exists() && !target.is_file() {
        Err(Fault::NoFile)
    } else if log::files(target).iter().any(|file| file.exists()) {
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
    target: PathBuf,
}

impl Draft {
    fn in_folder(parent: &Path, target: PathBuf) -> io::Result<Self> {
        let folder =
            tempfile::Builder::new().prefix(".parlor-").suffix(".part").tempdir_in(parent)?;
        Ok(Self { file: NamedTempFile::new_in(&folder)?, folder, target })
    }

    /// `VACUUM` writes only the live rows, so nothing of a forgotten player gets into the copy.
    fn fill_from(&self, db: &Connection) -> Result<Holdings, Fault> {
        db.execute("VACUUM INTO ?", [open::uri(self.file.path())?])?;
        self.file.as_file().sync_all()?;
        open::ReadOnlyView::of(self.file.path())?.read(Holdings::of)
    }

    /// Renames the file to its target.
    fn publish(self, if_taken: IfTaken) -> Result<(), Fault> {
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
