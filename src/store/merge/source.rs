//! The other store: checked, seen in the latest format, and never written.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use crate::locked_files;
use crate::monitor::{self, Monitor};
use crate::store::cancel::cancelable;
use crate::store::error::Fault;
use crate::store::open::{FILE_NAME, ReadOnlyView};
use crate::store::schema;

/// Pages to copy between looks at Ctrl-C.
const PAGES_PER_STEP: i32 = 1024;

pub(super) struct Source {
    /// As the user named it.
    name: PathBuf,
    original: ReadOnlyView,
    /// Stands in for an original of an older format.
    upgraded: Option<Connection>,
}

impl Source {
    /// Opens the file or data directory at `path`, which errors will call `name`.
    pub(super) fn open(name: &Path, path: &Path, monitor: &dyn Monitor) -> Result<Self, Fault> {
        let file = if path.is_dir() { path.join(FILE_NAME) } else { path.into() };
        locked_files::check(&file)?;
        if !file.metadata()?.is_file() {
            return Err(Fault::NoFile);
        }
        // Its log lies beside the file itself, and not beside a link to it.
        let original = ReadOnlyView::of(&file.canonicalize()?)?;
        let upgraded = original.read(|db| {
            let version = schema::identify(db)?;
            // This holds one snapshot for as long as the connection lasts.
            db.execute_batch("BEGIN")?;
            cancelable(db.get_interrupt_handle(), monitor, || schema::check(db))?;
            match version {
                schema::EMPTY => Err(Fault::Damaged),
                schema::LATEST => Ok(None),
                _ => upgraded_copy(db, monitor).map(Some),
            }
        })?;
        Ok(Self { name: name.into(), original, upgraded })
    }

    /// Runs `query`, and lays any failure at the door of this file rather than the store's.
    pub(super) fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let result = match &self.upgraded {
            Some(copy) => query(copy),
            None => self.original.read(query),
        };
        result.map_err(|fault| Fault::in_source(&self.name, fault))
    }

    /// Fails if what was read may have been half old and half new.
    pub(super) fn confirm_unchanged(&self) -> Result<(), Fault> {
        self.read(|_| if self.original.may_be_torn() { Err(Fault::Busy) } else { Ok(()) })
    }
}

fn upgraded_copy(old: &Connection, monitor: &dyn Monitor) -> Result<Connection, Fault> {
    // With no name, SQLite keeps it in a private file that has no name either.
    let mut copy = Connection::open("")?;
    let backup = Backup::new(old, &mut copy)?;
    loop {
        match backup.step(PAGES_PER_STEP)? {
            StepResult::Done => break,
            StepResult::More => monitor::check(monitor)?,
            _ => return Err(Fault::Busy),
        }
    }
    drop(backup);
    cancelable(copy.get_interrupt_handle(), monitor, || schema::upgrade(&mut copy))?;
    Ok(copy)
}
