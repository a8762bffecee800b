//! Opens the store's file without harming one that is damaged, foreign or too new.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, OpenFlags};

use super::{FILE_NAME, Fault, Location, State, schema};
use crate::data_dir;

/// How long to wait for other processes, whose transactions last well under a millisecond.
const PATIENCE: Duration = Duration::from_secs(10);
/// A store up to this size is checked in full before the first write. A larger one would make
/// start-up grow with history, so its damage shows when a damaged page is first read.
const FULL_CHECK_BYTES: u64 = 1 << 20;

/// Opens the store if there is one, upgrading it if it is old.
pub(super) fn existing(file: &Path) -> Result<State, Fault> {
    match file.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(State::Closed),
        found => found?,
    };
    let (mut connection, version) = match inspect(file) {
        // Even reading needs files beside the store, which a read-only or full disk cannot give.
        Err(Fault::ReadOnly | Fault::Full | Fault::Other(_)) if !has_log(file) => frozen(file)?,
        opened => opened?,
    };
    if version == schema::EMPTY {
        return Ok(State::Closed);
    }
    schema::upgrade(&mut connection)?;
    Ok(State::Reading(connection))
}

pub(super) fn for_writing(location: &Location) -> Result<Connection, Fault> {
    let mut connection = match location {
        Location::Unknown => return Err(Fault::Homeless),
        Location::Memory => Connection::open_in_memory()?,
        Location::Directory(dir) => {
            let file = data_dir::create_private_file(dir, FILE_NAME)?;
            let (connection, _) = inspect(&file)?;
            if file.metadata()?.len() <= FULL_CHECK_BYTES {
                let verdict: String =
                    connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
                if verdict != "ok" {
                    return Err(Fault::Damaged);
                }
            }
            use_write_ahead_log(&connection)?;
            connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            connection
        }
    };
    // NORMAL survives any crash of the process without waiting for the disk on each move.
    connection.execute_batch(
        "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON",
    )?;
    schema::upgrade(&mut connection)?;
    Ok(connection)
}

/// Closes a damaged store without copying the log into it.
pub(super) fn abandon(connection: Connection) {
    let _ = connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
}

/// Opens the file and reads its version, changing nothing.
fn inspect(file: &Path) -> Result<(Connection, i64), Fault> {
    let had_log = has_log(file);
    // An absolute path cannot be mistaken for a `file:` URI.
    let connection =
        Connection::open_with_flags(std::path::absolute(file)?, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_log)?;
    connection.busy_timeout(PATIENCE)?;
    let version = schema::identify(&connection)?;
    Ok((connection, version))
}

/// Opens the file as one that nobody can change.
fn frozen(file: &Path) -> Result<(Connection, i64), Fault> {
    let path = std::path::absolute(file)?;
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?;
    let version = schema::identify(&connection)?;
    Ok((connection, version))
}

/// Whether changes are waiting in the write-ahead log.
fn has_log(file: &Path) -> bool {
    let mut log = file.as_os_str().to_owned();
    log.push("-wal");
    PathBuf::from(log).metadata().is_ok_and(|log| log.len() > 0)
}

/// SQLite does not wait its turn for this switch when first opens race, so it is retried here.
fn use_write_ahead_log(connection: &Connection) -> Result<(), Fault> {
    let began = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL").map_err(Fault::from) {
            Err(Fault::Busy) if began.elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(2))
            }
            result => return result,
        }
    }
}
