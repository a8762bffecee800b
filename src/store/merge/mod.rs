//! Adds the records of another store to this one, in one transaction.
//!
//! Players are the same if their names are. A game or a match is the same if it was born the same,
//! and of the states that one game has reached, each is kept unless another went on from it. Those
//! rules give one result in any order. The totals are then counted afresh.

mod games;
mod matches;
mod players;
#[cfg(test)]
mod properties;
mod source;
mod state;

use std::path::Path;

use rusqlite::Connection;

use super::backup::Holdings;
use super::cancel::cancelable;
use super::error::{Fault, StoreError};
use super::handle::Store;
use super::recount;
use crate::monitor::Monitor;
use source::Source;

/// Room for the indexes, which a merge writes all over. Negative sizes are in KiB.
const CACHE_SIZE: i64 = -16 * 1024;

/// What a merge has done.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Merged {
    pub(crate) added: Holdings,
    /// Players whose name had changed in the other store: the old name and the new.
    pub(crate) renamed: Vec<(String, String)>,
    /// Players who have taken answers from the other store.
    pub(crate) amended: u32,
    /// Games that had gone on in the other store.
    pub(crate) advanced: u32,
    /// Games that had gone on in both, and so are now here twice.
    pub(crate) forked: u32,
    /// Ranked games that have turned out to be replays.
    pub(crate) replays: u32,
}

impl Store {
    /// Merges the store or backup at `file`, or in that directory, and leaves it as it was.
    pub(crate) fn merge(
        &mut self,
        file: &Path,
        monitor: &dyn Monitor,
    ) -> Result<Merged, StoreError> {
        let mut source =
            Source::open(file, self.rehearsed_backup(file).unwrap_or(file), monitor)
                .map_err(|fault| StoreError::new("merge", None, Fault::in_source(file, fault)))?;
        self.catch_up();
        self.database.write(|db| {
            let usual: i64 = db.pragma_query_value(None, "cache_size", |row| row.get(0))?;
            db.pragma_update(None, "cache_size", CACHE_SIZE)?;
            let merged =
                cancelable(db.get_interrupt_handle(), monitor, || add(db, &mut source, monitor));
            db.pragma_update(None, "cache_size", usual)?;
            merged
        })
    }
}

fn add(db: &Connection, source: &mut Source, monitor: &dyn Monitor) -> Result<Merged, Fault> {
    let mut merged = Merged::default();
    let players = players::add(db, source, &mut merged)?;
    let matches = matches::add(db, source, &players, &mut merged)?;
    for player in games::add(db, source, &players, &matches, &mut merged, monitor)? {
        recount::player(db, player, None)?;
    }
    if !matches.is_empty() {
        recount::rivalries(db)?;
    }
    source.confirm_unchanged()?;
    Ok(merged)
}

/// The id for a new row of `table`: the one that it had in the other store, if that has never been
/// used here. So a store that is restored keeps its ids.
fn free_id(db: &Connection, table: &str, theirs: i64) -> Result<Option<i64>, Fault> {
    let mut used =
        db.prepare_cached("SELECT 1 FROM sqlite_sequence WHERE name = ? AND seq >= ?")?;
    let is_free = (1..=i32::MAX.into()).contains(&theirs) && !used.exists((table, theirs))?;
    Ok(is_free.then_some(theirs))
}
