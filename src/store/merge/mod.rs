//! Adds the records of another store to this one, in one transaction.
//!
//! Players are the same if they share a uid, and games and matches if they share their random key.
//! Of the states that one game has reached, each is kept unless another went on from it. Those rules
//! give one result in any order. The totals are then counted afresh.

mod combine;
mod games;
mod matches;
#[cfg(test)]
mod model;
mod penalties;
mod players;
mod profile;
#[cfg(test)]
mod properties;
mod salvage;
mod source;
mod state;

use std::path::Path;

use rusqlite::Connection;

use super::backup::Holdings;
use super::cancel::cancelable;
use super::error::{Fault, StoreError};
use super::handle::Store;
use super::matches::recount_rivalries;
use super::players::Player;
use super::recount;
use crate::monitor::Monitor;
use source::Source;

/// Room for the indexes, which a merge writes all over. Negative sizes are in KiB.
const CACHE_SIZE: i64 = -16 * 1024;

/// What to do if two different players would have one name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum IfNamesakes {
    #[default]
    Refuse,
    Combine,
}

/// What to do if the other store is damaged.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum IfDamaged {
    #[default]
    Refuse,
    Salvage,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct MergeOptions {
    pub(crate) if_namesakes: IfNamesakes,
    pub(crate) if_damaged: IfDamaged,
}

/// What a merge did to this store, and what it did not.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Merged {
    pub(crate) changes: Changes,
    /// How many players of the other store were left out, having been forgotten here.
    pub(crate) forgotten_here: u32,
    /// The names of those whom the other store has combined with a player forgotten here.
    pub(crate) combined_with_forgotten: Vec<String>,
    /// The names of those who stay, though the other store has forgotten them.
    pub(crate) forgotten_there: Vec<String>,
    /// What a salvage had to leave.
    pub(crate) unreadable: Holdings,
}

/// How a merge has changed this store.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Changes {
    pub(crate) added: Holdings,
    /// Players whose name had changed in the other store: the old name and the new.
    pub(crate) renamed: Vec<(String, String)>,
    /// Players who have become part of another: who they were, and who they are now.
    pub(crate) combined: Vec<(Player, Player)>,
    /// Pairs of namesakes who were taken for one player.
    pub(crate) namesakes: u32,
    /// Players who have taken answers from the other store.
    pub(crate) amended: u32,
    /// Preferences that were set or cleared later in the other store.
    pub(crate) preferences: u32,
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
        options: MergeOptions,
        monitor: &dyn Monitor,
    ) -> Result<Merged, StoreError> {
        let path = self.rehearsed_backup(file).unwrap_or(file);
        let mut source = Source::open(file, path, options.if_damaged, monitor)
            .map_err(|fault| StoreError::new("merge", None, Fault::in_source(file, fault)))?;
        self.catch_up();
        self.database.write(|db| {
            let usual: i64 = db.pragma_query_value(None, "cache_size", |row| row.get(0))?;
            db.pragma_update(None, "cache_size", CACHE_SIZE)?;
            let merged = cancelable(db.get_interrupt_handle(), monitor, || {
                add(db, &mut source, options.if_namesakes, monitor)
            });
            db.pragma_update(None, "cache_size", usual)?;
            merged
        })
    }
}

fn add(
    db: &Connection,
    source: &mut Source,
    if_namesakes: IfNamesakes,
    monitor: &dyn Monitor,
) -> Result<Merged, Fault> {
    let mut merged = Merged { unreadable: source.unreadable, ..Merged::default() };
    let players = players::add(db, source, if_namesakes, &mut merged)?;
    let changes = &mut merged.changes;
    let matches = matches::add(db, source, &players, changes)?;
    let mut stale = games::add(db, source, &players, &matches, changes, monitor)?;

    stale.extend(changes.combined.iter().map(|(_, now)| Some(now.id)));
    for player in stale {
        recount::player(db, player, None)?;
    }
    if !matches.is_empty() || !changes.combined.is_empty() {
        recount_rivalries(db)?;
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
