//! Erases a player, and then purges the traces that deleted rows leave in the files.
//!
//! The need to purge is itself stored, so that any run can finish the job.

use rusqlite::Connection;

use super::error::Fault;
use super::record::PlayerId;
use super::{matches, wal};

/// Deletes a player, their games, their scores and their part in every match. Only their uids stay.
pub(super) fn erase(db: &Connection, player: PlayerId) -> Result<(), Fault> {
    let contests = matches::played_by(db, player)?;
    db.execute("DELETE FROM players WHERE id = ?", [player])?;
    for contest in contests {
        matches::close_ranks(db, contest)?;
    }
    db.execute("INSERT INTO purges_due DEFAULT VALUES", [])?;
    Ok(())
}

pub(super) fn is_purge_due(db: &Connection) -> Result<bool, Fault> {
    Ok(latest_erasure(db)?.is_some())
}

fn latest_erasure(db: &Connection) -> Result<Option<i64>, Fault> {
    Ok(db.query_row("SELECT max(id) FROM purges_due", [], |row| row.get(0))?)
}

/// Rewrites the file and empties its log, so that no copy of erased rows is left in either.
pub(super) fn purge(db: &Connection) -> Result<(), Fault> {
    // An erasure that comes after this moment stays due.
    let covered = latest_erasure(db)?;
    // In memory, or the rewrite would leave a copy of the store among temporary files.
    wal::patiently(|| Ok(db.execute_batch("PRAGMA temp_store = MEMORY; VACUUM")?))?;
    wal::patiently(|| wal::empty(db))?;
    Ok(db.execute("DELETE FROM purges_due WHERE id <= ?", [covered]).map(drop)?)
}
