//! The other store: checked, seen in the latest format, and never written.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::IfDamaged;
use super::salvage::salvaged_copy;
use crate::locked_files;
use crate::monitor::Monitor;
use crate::store::backup::Holdings;
use crate::store::cancel::cancelable;
use crate::store::error::Fault;
use crate::store::open::{self, FILE_NAME, ReadOnlyView};
use crate::store::schema;

pub(super) struct Source {
    /// As the user named it.
    name: PathBuf,
    original: ReadOnlyView,
    /// Stands in for an original that is damaged or of an older format.
    copy: Option<Connection>,
    /// What a salvage had to leave out of the copy.
    pub(super) unreadable: Holdings,
}

impl Source {
    /// Opens the file or data directory at `path`, which errors will call `name`.
    pub(super) fn open(
        name: &Path,
        path: &Path,
        if_damaged: IfDamaged,
        monitor: &dyn Monitor,
    ) -> Result<Self, Fault> {
        let file = if path.is_dir() { path.join(FILE_NAME) } else { path.into() };
        locked_files::check(&file)?;
        if !file.metadata()?.is_file() {
            return Err(Fault::NoFile);
        }
        // Its log lies beside the file itself, and not beside a link to it.
        let original = ReadOnlyView::of(&file.canonicalize()?)?;
        let (copy, unreadable) = original.read(|db| match if_damaged {
            IfDamaged::Refuse => Ok((check_and_upgrade(db, monitor)?, Holdings::default())),
            IfDamaged::Salvage => salvaged_copy(db, monitor).map(|(copy, left)| (Some(copy), left)),
        })?;
        Ok(Self { name: name.into(), original, copy, unreadable })
    }

    /// Runs `query`. Any error names this file rather than the store.
    pub(super) fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let result = match &self.copy {
            Some(copy) => query(copy),
            None => self.original.read(query),
        };
        result.map_err(|fault| self.blame(fault))
    }

    /// `fault`, as one that concerns this file rather than the store.
    pub(super) fn blame(&self, fault: Fault) -> Fault {
        Fault::in_source(&self.name, fault)
    }

    /// Fails if what was read may have been half old and half new.
    pub(super) fn confirm_unchanged(&self) -> Result<(), Fault> {
        self.read(|_| if self.original.may_be_torn() { Err(Fault::Busy) } else { Ok(()) })
    }
}

/// Makes sure that `db` is a sound store. If its format is old, gives an upgraded copy.
fn check_and_upgrade(db: &Connection, monitor: &dyn Monitor) -> Result<Option<Connection>, Fault> {
    let version = schema::identify(db)?;
    // This holds one snapshot for as long as the connection lasts.
    db.execute_batch("BEGIN")?;
    cancelable(db.get_interrupt_handle(), monitor, || schema::check(db))?;
    match version {
        schema::EMPTY => Err(Fault::Damaged),
        schema::LATEST => Ok(None),
        _ => schema::upgraded_copy(db, open::temporary()?, monitor).map(Some),
    }
}
