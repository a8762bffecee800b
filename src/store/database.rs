//! The connection to SQLite: opened on first use, used for one transaction at a time, and
//! checkpointed when the run ends.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::error::{Fault, StoreError};
use super::open::{self, Access, FILE_NAME, Stamp};
use super::{schema, wal};
use crate::locked_files;

/// The disk's free space is checked once in this many writes.
const WRITES_PER_SPACE_CHECK: u64 = 16;

/// Where the records live.
#[derive(Debug, Clone)]
pub(crate) enum Location {
    Directory(PathBuf),
    /// In memory until the run ends.
    Memory,
    /// The platform names no home directory and the user named no other.
    Unknown,
}

pub(super) struct Database {
    location: Location,
    state: State,
    writes: u64,
    pub(super) syncs_every_write: bool,
}

type Query<'a> = Box<dyn FnOnce(&Connection) -> Result<(), Fault> + 'a>;

enum State {
    Closed,
    Reading(Connection, Stamp),
    Writing(Connection),
    /// An upgraded copy of an old store that cannot be written, good until the file changes.
    Copied(Connection, Stamp),
    /// Found damaged, and not to be touched again.
    Damaged,
}

impl Database {
    pub(super) fn new(location: Location) -> Self {
        if let Location::Directory(dir) = &location {
            let file = dir.join(FILE_NAME);
            wal::files(&file).iter().chain([&file]).for_each(|file| locked_files::reserve(file));
        }
        Self { location, state: State::Closed, writes: 0, syncs_every_write: false }
    }

    pub(super) fn directory(&self) -> Option<&Path> {
        match &self.location {
            Location::Directory(dir) => Some(dir),
            Location::Memory | Location::Unknown => None,
        }
    }

    fn file(&self) -> Option<PathBuf> {
        self.directory().map(|dir| dir.join(FILE_NAME))
    }

    /// Runs `query` on one snapshot. A store that does not exist yet gives the empty answer.
    pub(super) fn read<T: Default>(
        &mut self,
        query: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.connected(|db| {
            run(db, "BEGIN")?;
            let answer = schema::version(db).and_then(|_| query(db));
            roll_back(db);
            answer
        })
    }

    /// A [`Database::read`] outside any transaction, for a statement that makes its own.
    pub(super) fn connected<T: Default>(
        &mut self,
        query: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        let mut answer = T::default();
        self.connect(Box::new(|db| query(db).map(|found| answer = found)))?;
        Ok(answer)
    }

    /// Opens the store if need be, and runs `query`. Not being generic, this is compiled only once.
    fn connect(&mut self, query: Query) -> Result<(), StoreError> {
        self.attempt("read", |database| {
            if let Some(file) = database.file().filter(|file| database.must_open(file)) {
                database.state = match open::for_reading(&file)? {
                    Access::Absent => State::Closed,
                    Access::Shared(connection, stamp) => State::Reading(connection, stamp),
                    Access::Copied(connection, stamp) => State::Copied(connection, stamp),
                    Access::Once(view) => return view.read(query),
                };
            }
            match &mut database.state {
                State::Closed => Ok(()),
                State::Damaged => Err(Fault::Damaged),
                State::Reading(connection, _)
                | State::Writing(connection)
                | State::Copied(connection, _) => query(connection),
            }
        })
    }

    fn must_open(&self, file: &Path) -> bool {
        match &self.state {
            State::Closed => true,
            State::Copied(_, stamp) => *stamp != Stamp::of(file),
            State::Reading(..) | State::Writing(_) | State::Damaged => false,
        }
    }

    /// Runs `change` as one transaction: all of it is stored, or none.
    pub(super) fn write<T>(
        &mut self,
        mut change: impl FnMut(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        let checks_space = self.writes.is_multiple_of(WRITES_PER_SPACE_CHECK);
        let dir = self.directory().filter(|_| checks_space).map(Path::to_owned);
        self.writes += 1;
        self.attempt("save to", |database| {
            let connection = database.writer()?;
            if let Some(dir) = dir {
                wal::fit_to_disk(connection, &dir)?;
            }
            match commit(connection, &mut change) {
                // The log itself may be what has used up the room.
                Err(Fault::Full | Fault::Other(_)) if wal::try_to_empty(connection) => {
                    commit(connection, &mut change)
                }
                result => result,
            }
        })
    }

    pub(super) fn is_purge_due(&mut self) -> Result<bool, StoreError> {
        Ok(self.read(latest_erasure)?.is_some())
    }

    /// Removes what erased rows have left in the file and its log, if any erasure is unfinished.
    pub(super) fn purge(&mut self) -> Result<(), StoreError> {
        if self.is_purge_due()? {
            self.attempt("purge", |database| rewrite(database.writer()?))?;
        }
        Ok(())
    }

    fn writer(&mut self) -> Result<&mut Connection, Fault> {
        if !matches!(self.state, State::Writing(_) | State::Damaged) {
            let connection = self.open_writer()?;
            if self.syncs_every_write {
                connection.pragma_update(None, "synchronous", "FULL")?;
            }
            self.state = State::Writing(connection);
        }
        match &mut self.state {
            State::Writing(connection) => Ok(connection),
            _ => Err(Fault::Damaged),
        }
    }

    fn open_writer(&mut self) -> Result<Connection, Fault> {
        // A reader goes on as the writer, unless its file has since been changed or removed.
        if let State::Reading(reader, stamp) = std::mem::replace(&mut self.state, State::Closed)
            && let Some(file) = self.file().filter(|file| stamp == Stamp::of(file))
        {
            return open::as_writer(reader, &file);
        }
        match &self.location {
            Location::Directory(dir) => open::for_writing(dir),
            Location::Memory => open::in_memory(),
            Location::Unknown => Err(Fault::NoDataDir),
        }
    }

    /// Names the file in any error, and gives up on a file that turns out damaged.
    fn attempt<T>(
        &mut self,
        action: &'static str,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        work(self).map_err(|fault| self.failure(action, fault))
    }

    fn failure(&mut self, action: &'static str, fault: Fault) -> StoreError {
        if matches!(fault, Fault::Damaged)
            && let State::Reading(connection, _) | State::Writing(connection) =
                std::mem::replace(&mut self.state, State::Damaged)
            && let Some(file) = self.file()
        {
            wal::leave_as_it_is(&connection, &file);
        }
        let fault = match (fault, self.directory()) {
            // SQLite reports some refusals of a full disk as mere errors of input and output.
            (Fault::Other(_), Some(dir)) if wal::free_bytes(dir) == Some(0) => Fault::Full,
            (fault, _) => fault,
        };
        StoreError::new(action, self.file(), fault)
    }
}

/// The last erasure whose traces may still be in the file.
fn latest_erasure(db: &Connection) -> Result<Option<i64>, Fault> {
    Ok(db.query_row("SELECT max(id) FROM purges_due", [], |row| row.get(0))?)
}

/// Rewrites the file and empties its log, so that no copy of erased rows is left in either.
fn rewrite(db: &Connection) -> Result<(), Fault> {
    // An erasure that comes after this moment stays due.
    let covered = latest_erasure(db)?;
    // In memory, or the rewrite would leave a copy of the store among temporary files.
    wal::patiently(|| Ok(db.execute_batch("PRAGMA temp_store = MEMORY; VACUUM")?))?;
    wal::patiently(|| wal::empty(db))?;
    Ok(db.execute("DELETE FROM purges_due WHERE id <= ?", [covered]).map(drop)?)
}

fn commit<T>(
    connection: &Connection,
    change: &mut dyn FnMut(&Connection) -> Result<T, Fault>,
) -> Result<T, Fault> {
    // Taking the lock first makes rivals wait their turn; upgrading a read would fail.
    run(connection, "BEGIN IMMEDIATE")?;
    // A newer Parlor may have upgraded the file since it was opened.
    let result = schema::version(connection)
        .and_then(|_| change(connection))
        .and_then(|value| run(connection, "COMMIT").map(|()| value));
    roll_back(connection);
    result
}

/// Ends any transaction that is still open. If that fails, an earlier failure is the one to report.
fn roll_back(connection: &Connection) {
    if !connection.is_autocommit() {
        let _ = run(connection, "ROLLBACK");
    }
}

/// Unlike rusqlite's transactions, this does not compile its statement again for every move.
fn run(connection: &Connection, statement: &str) -> Result<(), Fault> {
    connection.prepare_cached(statement)?.execute([])?;
    Ok(())
}

/// Moves the log into the main file, so that a copy of that file alone is complete.
impl Drop for Database {
    fn drop(&mut self) {
        let (Some(file), State::Reading(..) | State::Writing(_)) = (self.file(), &self.state)
        else {
            return;
        };
        // If this fails too, the erasure stays due for the next run.
        let _ = self.purge();
        match std::mem::replace(&mut self.state, State::Closed) {
            State::Writing(connection) => wal::settle(connection, &file),
            State::Reading(connection, _) => {
                let is_sound = || open::check_if_small(&connection, &file).is_ok();
                if !wal::has_changes(&file) || is_sound() {
                    wal::settle(connection, &file);
                } else {
                    wal::leave_as_it_is(&connection, &file);
                }
            }
            State::Closed | State::Copied(..) | State::Damaged => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `synchronous = FULL`, SQLite syncs the log before a commit returns.
    #[test]
    fn every_write_is_synced_on_request_whether_or_not_a_read_came_first() {
        const FULL: u8 = 2;
        let dir = tempfile::tempdir().unwrap();
        let level = |db: &Connection| Ok(db.query_row("PRAGMA synchronous", [], |row| row.get(0))?);
        for _store_is_new in [true, false] {
            let mut database = Database::new(Location::Directory(dir.path().into()));
            database.syncs_every_write = true;
            let _: u8 = database.read(level).unwrap();
            assert_eq!(database.write(level).unwrap(), FULL);
        }
    }
}
