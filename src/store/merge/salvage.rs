//! Rescues a damaged store, by copying each row that still reads into a sound one.
//!
//! SQLite stops a scan at a damaged page, but can still look up a key beyond it. So each table is
//! read in the order of its keys, and after a failure the reading starts again at the next key.

use rusqlite::types::FromSql;
use rusqlite::{Connection, Params, params_from_iter};

use super::profile::Profile;
use super::state::State;
use crate::monitor::{self, Monitor};
use crate::store::backup::{Holdings, values_of};
use crate::store::cancel::cancelable;
use crate::store::error::Fault;
use crate::store::preferences::LatestChange;
use crate::store::record::{GameId, PlayerId};
use crate::store::{open, schema};

/// Each table, its first column, and the table whose ids that column holds. The running totals are
/// not here, since a merge counts them afresh.
const TABLES: [(&str, &str, &str); 6] = [
    ("players", "id", "players"),
    ("preferences", "player_id", "players"),
    ("matches", "id", "matches"),
    ("seats", "match_id", "matches"),
    ("games", "id", "games"),
    ("moves", "game_id", "games"),
];

/// Bounds the search past a damaged page, if the file no longer says how far its ids go.
const MOST_IDS: i64 = 10_000_000;

/// A sound store of the latest format with all that reads in `damaged`, and how much did not.
pub(super) fn salvaged_copy(
    damaged: &Connection,
    monitor: &dyn Monitor,
) -> Result<(Connection, Holdings), Fault> {
    // With this, SQLite reads what it can of a file that was cut short or has a damaged schema.
    damaged.pragma_update(None, "writable_schema", true)?;
    let version = match schema::identify(damaged) {
        Ok(schema::EMPTY) | Err(Fault::Damaged) => Err(Fault::BeyondSalvage),
        version => version,
    }?;
    // This holds one snapshot for as long as the connection lasts.
    damaged.execute_batch("BEGIN")?;

    let mut copy = open::temporary()?;
    schema::create(&copy, version)?;
    cancelable(copy.get_interrupt_handle(), monitor, || {
        copy.execute_batch("PRAGMA foreign_keys = OFF; BEGIN")?;
        let rescue = Rescue { damaged, copy: &copy, monitor };
        rescue.copy_tables()?;
        let players_read = count(&copy, "players").unwrap_or(0);
        rescue.stand_in_for_lost_players()?;
        copy.execute_batch("COMMIT")?;

        schema::upgrade_copy(&mut copy)?;
        let unsound_players = drop_unsound_rows(&copy)?;
        let kept = Holdings::of(&copy)?;
        let lost = |table, kept| rows_there_were(damaged, table).saturating_sub(kept);
        Ok(Holdings {
            players: lost("players", players_read.saturating_sub(unsound_players)),
            games: lost("games", kept.games),
            matches: lost("matches", kept.matches),
        })
    })
    .map(|unreadable| (copy, unreadable))
}

struct Rescue<'a> {
    damaged: &'a Connection,
    copy: &'a Connection,
    monitor: &'a dyn Monitor,
}

/// How far a scan came.
enum Scan {
    Finished,
    /// It met damage, after the row with this first column if it read any.
    Stopped(Option<i64>),
}

impl Rescue<'_> {
    fn copy_tables(&self) -> Result<(), Fault> {
        for (table, key, parent) in TABLES {
            if !has_table(self.copy, table) {
                continue;
            }
            if !has_table(self.damaged, table) {
                return Err(Fault::BeyondSalvage);
            }
            let last_id = last_id(self.damaged, parent).unwrap_or(MOST_IDS);
            let mut next = 0;
            let rest = format!("WHERE {key} >= ? ORDER BY {key}");
            while let Scan::Stopped(last_read) = self.copy_rows(table, &rest, [next])?
                && next < last_id
            {
                next = last_read.unwrap_or(next).max(next).saturating_add(1);
                monitor::check(self.monitor)?;
            }
        }
        // Uids are too far apart to step through, so they are read from both ends.
        if has_table(self.copy, "uids") {
            self.copy_rows("uids", "ORDER BY uid", [])?;
            self.copy_rows("uids", "ORDER BY uid DESC", [])?;
        }
        Ok(())
    }

    /// Copies the rows of `table` that `clauses` select, up to the first damage.
    fn copy_rows(&self, table: &str, clauses: &str, values: impl Params) -> Result<Scan, Fault> {
        let Ok(mut query) =
            self.damaged.prepare_cached(&format!("SELECT * FROM {table} {clauses}"))
        else {
            return Ok(Scan::Stopped(None));
        };
        let places = vec!["?"; query.column_count()].join(", ");
        let mut insert = self
            .copy
            .prepare_cached(&format!("INSERT OR IGNORE INTO {table} VALUES ({places})"))?;
        let mut rows = query.query(values)?;
        let mut last_read = None;
        loop {
            let row = match rows.next() {
                Ok(Some(row)) => row,
                Ok(None) => return Ok(Scan::Finished),
                Err(_) => return Ok(Scan::Stopped(last_read)),
            };
            last_read = row.get(0).ok().or(last_read);
            let Ok(values) = values_of(row) else { continue };
            match insert.execute(params_from_iter(values)) {
                // A value of the wrong type spoils only its row.
                Err(error) if is_constraint_failure(&error) => {}
                inserted => drop(inserted?),
            }
        }
    }

    /// Games may read though their player does not. Such a player gets a row with no answers, and
    /// with the name in lowercase if the index of names still has it.
    fn stand_in_for_lost_players(&self) -> Result<(), Fault> {
        let lost: Vec<i64> = column(
            self.copy,
            "SELECT DISTINCT player_id FROM games WHERE player_id NOT IN (SELECT id FROM players)
             AND player_id IS NOT NULL",
        )?;
        for id in lost {
            let sql = "SELECT folded_name FROM players INDEXED BY sqlite_autoindex_players_1
                       WHERE +id = ?";
            let name = self.damaged.query_row(sql, [id], |row| row.get(0));
            let name: String = name.unwrap_or_else(|_| format!("player {id}"));
            self.copy.execute(
                "INSERT OR IGNORE INTO players (id, name, folded_name, answers, registered_at)
                 SELECT ?1, ?2, ?2, '{}', min(started_at) FROM games WHERE player_id = ?1",
                (id, name),
            )?;
            if has_table(self.copy, "uids") {
                self.copy.execute(
                    "UPDATE players SET uid = ifnull((SELECT min(uid) FROM uids WHERE player_id = ?1), random())
                     WHERE id = ?1",
                    [id],
                )?;
            }
        }
        Ok(())
    }
}

/// Removes what reads as rows but makes no sense, such as a game that lacks some of its moves, and
/// gives how many players were among it.
fn drop_unsound_rows(copy: &Connection) -> Result<u32, Fault> {
    copy.execute_batch(
        "BEGIN;
         DELETE FROM uids WHERE player_id NOT IN (SELECT id FROM players) AND player_id IS NOT NULL;
         INSERT OR IGNORE INTO uids (uid, player_id) SELECT uid, id FROM players;
         INSERT OR IGNORE INTO uids (uid, player_id)
             SELECT played_as, players.id FROM games JOIN players ON players.id = player_id
             WHERE played_as IS NOT NULL",
    )?;
    let mut unsound_players = 0;
    for id in column::<PlayerId>(copy, "SELECT id FROM players")? {
        if !Profile::with_id(copy, id).is_ok_and(|found| found.is_some_and(|it| it.is_sound())) {
            // Its uids go first, or they would stay as those of a forgotten player.
            copy.execute("DELETE FROM uids WHERE player_id = ?", [id])?;
            copy.execute("DELETE FROM players WHERE id = ?", [id])?;
            unsound_players += 1;
        } else if LatestChange::all(copy, id).is_err() {
            copy.execute("DELETE FROM preferences WHERE player_id = ?", [id])?;
        }
    }
    for id in column::<GameId>(copy, "SELECT id FROM games")? {
        if !State::with_id(copy, id).is_ok_and(|state| state.game.is_sound()) {
            copy.execute("DELETE FROM games WHERE id = ?", [id])?;
        }
    }
    copy.execute_batch("COMMIT")?;
    Ok(unsound_players)
}

/// How many rows `table` had. Its indexes tell, and so at worst does the last id that it gave out.
fn rows_there_were(damaged: &Connection, table: &str) -> u32 {
    let at_most = || last_id(damaged, table).and_then(|id| id.try_into().ok());
    count(damaged, table).or_else(at_most).unwrap_or(0)
}

fn count(db: &Connection, table: &str) -> Option<u32> {
    db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).ok()
}

fn last_id(db: &Connection, table: &str) -> Option<i64> {
    let sql = "SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = ?";
    db.query_row(sql, [table], |row| row.get(0)).ok().filter(|&id| id <= MOST_IDS)
}

fn has_table(db: &Connection, table: &str) -> bool {
    db.prepare(&format!("SELECT 1 FROM {table}")).is_ok()
}

fn column<T: FromSql>(db: &Connection, query: &str) -> Result<Vec<T>, Fault> {
    Ok(db.prepare(query)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

fn is_constraint_failure(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(rusqlite::ErrorCode::ConstraintViolation)
}
