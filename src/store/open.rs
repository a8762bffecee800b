//! Opens the store's file without harming one that is damaged, foreign, too new or read-only.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags};

use super::error::Fault;
use super::{recount, schema, wal};
use crate::data_dir;
use crate::monitor::Unwatched;

pub(super) const FILE_NAME: &str = "parlor.db";
/// A store up to this size is checked in full before the first write. A larger one would make
/// start-up grow with history, so its damage shows when a damaged page is first read.
const FULL_CHECK_BYTES: u64 = 1 << 20;
/// A move writes a few whole pages to the log, and rows are small, so small pages save most of that.
const PAGE_BYTES: u32 = 1024;
/// More statements than playing a game needs, so that none is compiled twice.
const CACHED_STATEMENTS: usize = 64;

/// Opens a file through the driver of SQLite's that takes no locks.
const READ_WITHOUT_LOCKS: &str =
    if cfg!(windows) { "mode=ro&vfs=win32-none" } else { "mode=ro&vfs=unix-none" };

/// How a store can be read just now.
pub(super) enum Access {
    Absent,
    /// Through an ordinary connection, which sees what other processes save. The stamp is from
    /// before it was opened.
    Shared(Connection, Stamp),
    /// Through an upgraded copy in memory of the file as it was stamped.
    Copied(Connection, Stamp),
    /// Through a view that is good for one read.
    Once(ReadOnlyView),
}

/// Enough about the store and its log to tell that either has changed.
#[derive(PartialEq)]
pub(super) struct Stamp([Option<(u64, Option<SystemTime>)>; 2]);

impl Stamp {
    pub(super) fn of(file: &Path) -> Self {
        let [log, _] = wal::files(file);
        Self([file, &log].map(|file| {
            let facts = file.metadata().ok().filter(|facts| facts.len() > 0)?;
            Some((facts.len(), facts.modified().ok()))
        }))
    }
}

/// A view of a store that changes none of its files and adds none. It may hold no lock, and would
/// then not notice another process's changes, so it serves one read.
pub(super) struct ReadOnlyView {
    connection: Connection,
    file: PathBuf,
    stamp: Stamp,
    has_lock: bool,
}

impl ReadOnlyView {
    pub(super) fn of(file: &Path) -> Result<Self, Fault> {
        let stamp = Stamp::of(file);
        let has_log = wal::has_changes(file);
        let [_, index] = wal::files(file);
        // Any program that has the store open keeps an index of the log beside it.
        let has_lock = has_log && index.exists();
        let mode = if has_lock {
            "mode=ro&readonly_shm=1"
        } else if has_log {
            READ_WITHOUT_LOCKS
        } else {
            "immutable=1"
        };
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
            | OpenFlags::SQLITE_OPEN_URI
            | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut connection = Connection::open_with_flags(format!("{}?{mode}", uri(file)?), flags)?;
        wal::wait_for_rivals(&mut connection)?;
        wal::leave_as_it_is(&connection, file);
        if !has_lock {
            // SQLite then keeps its index of the log in memory, and makes no file for it.
            connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
        }
        Ok(Self { connection, file: file.into(), stamp, has_lock })
    }

    /// Whether the file has changed under a view that holds no lock.
    pub(super) fn may_be_torn(&self) -> bool {
        !self.has_lock && Stamp::of(&self.file).0[0] != self.stamp.0[0]
    }

    pub(super) fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        match query(&self.connection) {
            // A file that changed under the read only seems damaged.
            Err(Fault::Damaged) if Stamp::of(&self.file) != self.stamp => Err(Fault::Busy),
            result => result,
        }
    }
}

/// Names any file to SQLite, whatever bytes its path has.
pub(super) fn uri(file: &Path) -> io::Result<String> {
    let path = std::path::absolute(file)?;
    let escaped = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}"));
    Ok(format!("file:{}", escaped.collect::<String>()))
}

/// Opens the store if there is one, upgrading it if it is old.
pub(super) fn for_reading(file: &Path) -> Result<Access, Fault> {
    match file.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Access::Absent),
        found => found?,
    };
    let stamp = Stamp::of(file);
    let shared = inspect(file).and_then(|(mut connection, version)| {
        if version == schema::EMPTY {
            return Ok(Access::Absent);
        }
        schema::upgrade(&mut connection)?;
        Ok(Access::Shared(connection, stamp))
    });
    match shared {
        // Even reading needs files beside the store, which a read-only or full disk cannot give.
        Err(Fault::ReadOnly | Fault::Full | Fault::Other(_)) => without_writing(file),
        shared => shared,
    }
}

fn without_writing(file: &Path) -> Result<Access, Fault> {
    let view = ReadOnlyView::of(file)?;
    match view.read(schema::identify)? {
        schema::EMPTY => Ok(Access::Absent),
        schema::LATEST => Ok(Access::Once(view)),
        _ => {
            let memory = Connection::open_in_memory()?;
            // There may be no room for temporary files either.
            memory.execute_batch("PRAGMA temp_store = MEMORY")?;
            let copy = view.read(|old| {
                schema::check(old)?;
                schema::upgraded_copy(old, memory, &Unwatched)
            })?;
            recount::everyone(&copy)?;
            Ok(Access::Copied(copy, view.stamp))
        }
    }
}

pub(super) fn for_writing(dir: &Path) -> Result<Connection, Fault> {
    let file = data_dir::create_private_file(dir, FILE_NAME)?;
    as_writer(inspect(&file)?.0, &file)
}

/// Makes a connection to `file` ready for writing, if the store is sound.
pub(super) fn as_writer(mut connection: Connection, file: &Path) -> Result<Connection, Fault> {
    check_if_small(&connection, file)?;
    // This has no effect on a store that exists.
    connection.pragma_update(None, "page_size", PAGE_BYTES)?;
    wal::patiently(|| Ok(connection.pragma_update(None, "journal_mode", "WAL")?))?;
    schema::upgrade(&mut connection)?;
    Ok(connection)
}

pub(super) fn in_memory() -> Result<Connection, Fault> {
    let mut connection = Connection::open_in_memory()?;
    schema::upgrade(&mut connection)?;
    Ok(connection)
}

/// An empty database in a private file that has no name, and so goes when it is closed.
pub(super) fn temporary() -> Result<Connection, Fault> {
    Ok(Connection::open("")?)
}

pub(super) fn check_if_small(connection: &Connection, file: &Path) -> Result<(), Fault> {
    if file.metadata()?.len() <= FULL_CHECK_BYTES { schema::check(connection) } else { Ok(()) }
}

/// Opens a file that can be written and reads its version, changing nothing.
fn inspect(file: &Path) -> Result<(Connection, i64), Fault> {
    // An absolute path cannot be mistaken for a `file:` URI.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(std::path::absolute(file)?, flags)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    // Otherwise SQLite compiles some statements again for each new value, to try a partial index.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    // The first read would make a log that is read-only too, and could not remove it.
    if connection.is_readonly(MAIN_DB)? {
        return Err(Fault::ReadOnly);
    }
    wal::make_writable(file);
    wal::leave_as_it_is(&connection, file);
    wal::wait_for_rivals(&mut connection)?;
    let version = schema::identify(&connection)?;
    // NORMAL survives any crash of the process without waiting for the disk on each move. A writer
    // at a terminal raises it. On macOS, only a full sync gets past the drive's cache.
    connection.execute_batch(
        "PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
         PRAGMA secure_delete = ON",
    )?;
    Ok((connection, version))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_writer_syncs_in_full_and_enforces_its_keys() {
        let dir = tempfile::tempdir().unwrap();
        let connection = for_writing(dir.path()).unwrap();
        for pragma in ["fullfsync", "checkpoint_fullfsync", "secure_delete", "foreign_keys"] {
            let is_on = connection.pragma_query_value(None, pragma, |row| row.get(0));
            assert_eq!(is_on, Ok(true), "{pragma}");
        }
    }
}
