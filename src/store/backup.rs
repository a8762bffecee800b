//! Backups: of the whole store, or of its players' names alone.

use std::path::{self, Path};

use rusqlite::types::Value;
use rusqlite::{Connection, Row, params_from_iter};

use super::cancel::cancelable;
use super::draft::{Draft, IfTaken, check_place};
use super::error::{Fault, StoreError};
use super::handle::Store;
use super::{open, schema};
use crate::monitor::Monitor;

/// What goes into a backup.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contents {
    Everything,
    /// Who the players are, without their answers, preferences or games.
    NamesOnly,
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
        contents: Contents,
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
                let names = (contents == Contents::NamesOnly).then(|| names_in(db)).transpose()?;
                // The store is sound, so any trouble from here on is the target's.
                Ok(Some(draft.fill_from(names.as_ref().unwrap_or(db))))
            })
        })?;
        copied.unwrap_or(Err(Fault::NoRecords)).map_err(failure)?;
        let written = open::ReadOnlyView::of(draft.path()).map_err(failure)?;
        let holdings = written.read(Holdings::of).map_err(failure)?;
        // Windows cannot rename a file that is open.
        drop(written);
        match &mut self.rehearsal {
            Some(rehearsal) => drop(rehearsal.backups.insert(draft.target.clone(), draft)),
            None => draft.publish(if_taken).map_err(failure)?,
        }
        Ok(holdings)
    }

    /// The temporary file that a rehearsal has written in place of the backup `target`.
    pub(super) fn rehearsed_backup(&self, target: &Path) -> Option<&Path> {
        let draft = self.rehearsal.as_ref()?.backups.get(&path::absolute(target).ok()?)?;
        Some(draft.path())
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

/// A store in memory with the names and uids that `db` has, and nothing else.
fn names_in(db: &Connection) -> Result<Connection, Fault> {
    let names = open::in_memory()?;
    let snapshot = db.unchecked_transaction()?;
    // An answer that had been edited and was missing would count as removed, so those counts go too.
    let players = "SELECT id, uid, name, folded_name, registered_at, '{}',
        json_object('name', ifnull(edits ->> 'name', 0)) FROM players";
    for (columns, query) in [
        ("players (id, uid, name, folded_name, registered_at, answers, edits)", players),
        ("uids (uid, player_id)", "SELECT uid, player_id FROM uids"),
    ] {
        let mut query = snapshot.prepare(query)?;
        let places = vec!["?"; query.column_count()].join(", ");
        let mut insert = names.prepare(&format!("INSERT INTO {columns} VALUES ({places})"))?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            insert.execute(params_from_iter(values_of(row)?))?;
        }
    }
    Ok(names)
}

/// Every column of `row`, to be inserted elsewhere.
pub(super) fn values_of(row: &Row) -> rusqlite::Result<Vec<Value>> {
    (0..row.as_ref().column_count()).map(|column| row.get(column)).collect()
}
