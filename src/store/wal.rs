//! SQLite's write-ahead log: waiting for its lock, limiting its size, and checkpointing it into the
//! main file.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;

use super::error::Fault;

/// How long to wait for other processes, whose transactions last well under a millisecond.
const PATIENCE: Duration = Duration::from_secs(10);
/// Short and constant. With SQLite's growing pauses, a fast script starves whoever waits.
const PAUSE: Duration = Duration::from_millis(1);
/// Each time the log reaches this, Parlor waits for the disk. It is SQLite's own limit.
const MOST_BYTES: u64 = 4 << 20;
/// The log takes at most one in this many of the disk's free bytes.
const SHARE_OF_FREE_SPACE: u64 = 4;

/// The log itself, and the index to it that processes share.
pub(super) fn files(store: &Path) -> [PathBuf; 2] {
    ["-wal", "-shm"].map(|suffix| {
        let mut name = store.as_os_str().to_owned();
        name.push(suffix);
        name.into()
    })
}

/// Whether changes are waiting in the log.
pub(super) fn has_changes(store: &Path) -> bool {
    files(store)[0].metadata().is_ok_and(|log| log.len() > 0)
}

pub(super) fn wait_for_rivals(connection: &mut Connection) -> Result<(), Fault> {
    Ok(connection.busy_handler(Some(|tries: i32| {
        sleep(PAUSE);
        PAUSE * tries.unsigned_abs() < PATIENCE
    }))?)
}

/// Retries `step` while the store is busy. SQLite skips its busy handler for some statements.
pub(super) fn patiently(mut step: impl FnMut() -> Result<(), Fault>) -> Result<(), Fault> {
    let began = Instant::now();
    loop {
        match step() {
            Err(Fault::Busy) if began.elapsed() < PATIENCE => sleep(PAUSE),
            result => return result,
        }
    }
}

/// Moves all of the log into the file, and cuts the log to nothing.
pub(super) fn empty(connection: &Connection) -> Result<(), Fault> {
    let is_blocked =
        connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if is_blocked { Err(Fault::Busy) } else { Ok(()) }
}

/// Empties the log if no one is in the way, and tells whether it did.
pub(super) fn try_to_empty(connection: &mut Connection) -> bool {
    let is_empty = connection.busy_timeout(Duration::ZERO).is_ok() && empty(connection).is_ok();
    wait_for_rivals(connection).is_ok() && is_empty
}

/// Keeps the log from filling a small disk, where there would then be no room to empty it.
pub(super) fn fit_to_disk(connection: &Connection, dir: &Path) -> Result<(), Fault> {
    let room = free_bytes(dir).unwrap_or(u64::MAX) / SHARE_OF_FREE_SPACE;
    let page_bytes: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
    let pages = (room.min(MOST_BYTES) as u32 / page_bytes.max(1)).max(1);
    Ok(connection.pragma_update(None, "wal_autocheckpoint", pages)?)
}

#[cfg(unix)]
pub(super) fn free_bytes(dir: &Path) -> Option<u64> {
    rustix::fs::statvfs(dir).ok().map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
pub(super) fn free_bytes(_: &Path) -> Option<u64> {
    None
}

/// Syncs the log into the file and closes. The last process to close also removes the log.
pub(super) fn settle(connection: Connection, store: &Path) {
    // Two that closed at the same moment would each leave the log to the other.
    let turn = store.parent().and_then(|dir| File::open(dir).ok());
    let _ = patiently(|| match turn.as_ref().map(File::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => Err(Fault::Busy),
        _ => Ok(()),
    });
    // On failure the log stays, and with it every change.
    if has_changes(store) {
        let _ = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
    }
    let _ = connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false);
    drop(connection);
}

/// Keeps `connection` from copying the log into a file that may be damaged when it closes.
pub(super) fn leave_as_it_is(connection: &Connection, store: &Path) {
    let _ = connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_changes(store));
}

/// SQLite makes these files with the store's permissions, and they may outlast a spell of being
/// read-only. Call this once the store is known to be writable.
pub(super) fn make_writable(store: &Path) {
    let Ok(permissions) = store.metadata().map(|store| store.permissions()) else { return };
    for file in files(store) {
        if file.metadata().is_ok_and(|file| file.permissions().readonly()) {
            // If this fails, so will the save, which says so.
            let _ = std::fs::set_permissions(file, permissions.clone());
        }
    }
}
