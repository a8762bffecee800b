//! The store's format and the steps that bring any released format up to date.

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, Row, TransactionBehavior, params};

use super::cancel::cancelable;
use super::error::Fault;
use super::fingerprint::fingerprint;
use super::recount;
use crate::games::format_1_misses;
use crate::monitor::{self, Monitor};
use crate::text::{folded, without_invisibles};

type Step = fn(&Connection) -> Result<(), Fault>;

/// Step `n` takes a store from format `n` to format `n + 1`. A released step never changes: a new
/// format is a new step at the end, with a fixture of its own in `tests/fixtures`.
const STEPS: &[Step] = &[to_format_1, to_format_2, to_format_3, to_format_4];

/// The version of a file that holds nothing yet.
pub(super) const EMPTY: i64 = 0;
pub(super) const LATEST: i64 = STEPS.len() as i64;
/// "PRLR", which marks the file as Parlor's.
const APPLICATION_ID: i64 = 0x5052_4c52;

fn to_format_1(db: &Connection) -> Result<(), Fault> {
    Ok(db.execute_batch(include_str!("format-1.sql"))?)
}

/// Also counts the misses in games that have them, which format 1 did not keep.
fn to_format_2(db: &Connection) -> Result<(), Fault> {
    db.execute_batch(include_str!("format-2.sql"))?;
    let mut games = db.prepare("SELECT id, game, secret FROM games")?;
    let mut moves = db.prepare("SELECT move FROM moves WHERE game_id = ? ORDER BY number")?;
    let mut misses = Vec::new();
    for game in games.query_map([], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))? {
        let (id, game, secret): (i64, String, String) = game?;
        let moves: Vec<String> =
            moves.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?;
        misses.extend(format_1_misses(&game, &secret, &moves).map(|misses| (misses, id)));
    }
    let mut update = db.prepare("UPDATE games SET misses = ? WHERE id = ?")?;
    for (misses, id) in misses {
        update.execute(params![misses, id])?;
    }
    Ok(db.execute_batch(
        "UPDATE tallies SET tally = json_set(tally, '$.ranked_misses', wins.misses)
         FROM (SELECT player_id, game, variant, sum(misses) AS misses FROM games
               WHERE misses IS NOT NULL AND origin = 'drawn' AND outcome = 'won' AND hints = 0
               GROUP BY player_id, game, variant) AS wins
         WHERE tallies.game = wins.game AND json_valid(tally)
             AND tallies.player_id IS wins.player_id AND tallies.variant = wins.variant",
    )?)
}

/// Also gives old games and matches their marks. Two copies of one store must come to the same
/// ones, so they are worked out from what cannot have changed.
fn to_format_3(db: &Connection) -> Result<(), Fault> {
    db.execute_batch(include_str!("format-3.sql"))?;
    let set_marks = |facts: &str, update: &str| {
        let mut facts = db.prepare(facts)?;
        let mark =
            |row: &Row| Ok((row.get(0)?, fingerprint(&row.get::<_, String>(1)?).cast_signed()));
        let marks: Vec<(i64, i64)> = facts.query_map([], mark)?.collect::<Result<_, _>>()?;
        let mut update = db.prepare(update)?;
        marks.into_iter().try_for_each(|values| update.execute(values).map(drop))
    };
    set_marks(
        "SELECT games.id, json_array(folded_name, game, secret, deal, day)
         FROM games LEFT JOIN players ON players.id = player_id",
        "UPDATE games SET serial = id, mark = ?2 WHERE id = ?1",
    )?;
    Ok(set_marks(
        "SELECT id, json_array(id, game, settings, rounds, ifnull(
             (SELECT concat_ws(' ', started_at, serial, mark) FROM games WHERE match_id = matches.id ORDER BY id),
             (SELECT group_concat(folded_name, ' ' ORDER BY number)
              FROM seats JOIN players ON id = player_id WHERE match_id = matches.id)))
         FROM matches",
        "UPDATE matches SET mark = ?2 WHERE id = ?1",
    )?)
}

fn to_format_4(db: &Connection) -> Result<(), Fault> {
    db.execute_batch(include_str!("format-4.sql"))?;
    derive_uids(db)?;
    refold_names(db)?;
    rank_lists_by_file_name(db)
}

/// Earlier formats ranked a word list by its whole path, on any system.
fn rank_lists_by_file_name(db: &Connection) -> Result<(), Fault> {
    let mut games = db.prepare("SELECT id, variant FROM games WHERE variant LIKE '%--words %'")?;
    let games: Vec<(i64, String)> =
        games.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    let mut update = db.prepare("UPDATE games SET variant = ? WHERE id = ?")?;
    for (id, variant) in games {
        if let Some((options, path)) = variant.split_once("--words ") {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            update.execute(params![format!("{options}--words {name}"), id])?;
        }
    }
    Ok(())
}

/// Two copies of one store must come to the same uids, so they are hashed from facts and not drawn.
///
/// The time of registration is not enough, since a whole roster shares it, so the name goes in too.
/// One copy may have renamed the player, so they get a second uid from their first game. A game that
/// was claimed from a guest will not do, as another copy may have given it to someone else. Such a
/// game has a small `recency`, where format 3 gave any other at least its time.
fn derive_uids(db: &Connection) -> Result<(), Fault> {
    let mut statement = db.prepare(
        "SELECT id,
             json_array(registered_at, folded_name, iif(json_valid(edits), edits ->> 'name', NULL)),
             (SELECT json_array(registered_at, started_at, serial, mark) FROM games
              WHERE player_id = players.id AND recency >= unixepoch(started_at) ORDER BY id LIMIT 1)
         FROM players",
    )?;
    let players: Vec<(i64, String, Option<String>)> =
        statement.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;

    let mut set_uid = db.prepare("UPDATE players SET uid = ? WHERE id = ?")?;
    let mut add_uid = db.prepare("INSERT OR IGNORE INTO uids (uid, player_id) VALUES (?, ?)")?;
    let uid_from = |facts: &str| fingerprint(facts).cast_signed();
    for (id, name_facts, game_facts) in players {
        set_uid.execute([uid_from(&name_facts), id])?;
        for facts in [name_facts].into_iter().chain(game_facts) {
            add_uid.execute([uid_from(&facts), id])?;
        }
    }
    Ok(())
}

/// Invisible characters no longer tell names apart. A player whom only they set off from another is
/// numbered, as in `Ann (2)`, so that each can still be named.
fn refold_names(db: &Connection) -> Result<(), Fault> {
    let mut statement = db.prepare("SELECT id, name, folded_name FROM players ORDER BY id")?;
    let players: Vec<(i64, String, String)> =
        statement.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;

    let mut taken = db.prepare("SELECT 1 FROM players WHERE folded_name = ?")?;
    for (id, old_name, _) in players.into_iter().filter(|(_, name, old)| folded(name) != *old) {
        let visible = without_invisibles(&old_name);
        let mut name = visible.clone();
        let mut number = 1;
        while taken.exists([folded(&name)])? {
            number += 1;
            name = format!("{visible} ({number})");
        }
        db.execute(
            "UPDATE players SET name = ?, folded_name = ? WHERE id = ?",
            params![name, folded(&name), id],
        )?;
    }
    Ok(())
}

/// The format version, once it is clear that the file is Parlor's or empty.
pub(super) fn identify(connection: &Connection) -> Result<i64, Fault> {
    let snapshot = connection.unchecked_transaction()?;
    let id: i64 = snapshot.query_row("PRAGMA application_id", [], |row| row.get(0))?;
    let tables: i64 =
        snapshot.query_row("SELECT count(*) FROM sqlite_schema", [], |row| row.get(0))?;
    match (id, tables, version(&snapshot)?) {
        (0, 0, EMPTY) => Ok(EMPTY),
        (APPLICATION_ID, _, version @ 1..) => Ok(version),
        _ => Err(Fault::Damaged),
    }
}

/// The format version, unless it is beyond this release.
pub(super) fn version(connection: &Connection) -> Result<i64, Fault> {
    let version = stored_version(connection)?;
    if version > LATEST { Err(Fault::Newer(version)) } else { Ok(version) }
}

fn stored_version(connection: &Connection) -> Result<i64, Fault> {
    Ok(connection.prepare_cached("PRAGMA user_version")?.query_row([], |row| row.get(0))?)
}

/// Reads every page, to see that the file is sound.
pub(super) fn check(connection: &Connection) -> Result<(), Fault> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Fault::Damaged) }
}

/// Brings the store to the latest format, and leaves its foreign keys enforced.
pub(super) fn upgrade(connection: &mut Connection) -> Result<(), Fault> {
    apply(connection, STEPS)
}

/// Brings a temporary copy of a store to the latest format. Since the original stays, this spares
/// the checks of [`upgrade`]. It leaves the running totals out of date.
pub(super) fn upgrade_copy(copy: &mut Connection) -> Result<(), Fault> {
    copy.execute_batch("PRAGMA journal_mode = OFF")?;
    without_foreign_keys(copy, |copy| {
        let transaction = copy.transaction()?;
        take_steps(&transaction, STEPS)?;
        Ok(transaction.commit()?)
    })
}

/// Copies `old` into the empty database `copy`, and gives it an [`upgrade_copy`].
pub(super) fn upgraded_copy(
    old: &Connection,
    mut copy: Connection,
    monitor: &dyn Monitor,
) -> Result<Connection, Fault> {
    /// Pages to copy between looks at Ctrl-C.
    const PAGES_PER_STEP: i32 = 1024;
    let backup = Backup::new(old, &mut copy)?;
    loop {
        match backup.step(PAGES_PER_STEP)? {
            StepResult::Done => break,
            StepResult::More => monitor::check(monitor)?,
            _ => return Err(Fault::Busy),
        }
    }
    drop(backup);
    cancelable(copy.get_interrupt_handle(), monitor, || upgrade_copy(&mut copy))?;
    Ok(copy)
}

/// Makes an empty database a store of the format `version`.
pub(super) fn create(db: &Connection, version: i64) -> Result<(), Fault> {
    take_steps(db, STEPS.get(..version as usize).ok_or(Fault::Newer(version))?)
}

/// Takes the missing steps in one transaction, so that a failure leaves the old format whole.
fn apply(connection: &mut Connection, steps: &[Step]) -> Result<(), Fault> {
    let is_current = |db: &Connection| stored_version(db).map(|it| it >= steps.len() as i64);
    if is_current(connection)? {
        return Ok(connection.pragma_update(None, "foreign_keys", true)?);
    }
    without_foreign_keys(connection, |connection| {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another process may have taken the steps while this one waited for the lock.
        if is_current(&transaction)? {
            return Ok(());
        }
        let has_records = stored_version(&transaction)? > EMPTY;
        check(&transaction)?;
        let census = Census::take(&transaction)?;
        take_steps(&transaction, steps)?;
        census.confirm(&transaction)?;
        // The running totals follow from the games, so a step need not change them.
        if has_records {
            recount::everyone(&transaction)?;
        }
        Ok(transaction.commit()?)
    })
}

/// Takes those of `steps` that `db` has not had.
fn take_steps(db: &Connection, steps: &[Step]) -> Result<(), Fault> {
    let taken = stored_version(db)?;
    for (version, step) in (1..).zip(steps).filter(|&(version, _)| version > taken) {
        step(db)?;
        db.pragma_update(None, "user_version", version)?;
    }
    Ok(db.pragma_update(None, "application_id", APPLICATION_ID)?)
}

/// With foreign keys on, rebuilding a table would delete the rows that refer to it. The switch does
/// nothing inside a transaction, so `work` must begin its own.
fn without_foreign_keys(
    connection: &mut Connection,
    work: impl FnOnce(&mut Connection) -> Result<(), Fault>,
) -> Result<(), Fault> {
    connection.pragma_update(None, "foreign_keys", false)?;
    let result = work(connection);
    connection.pragma_update(None, "foreign_keys", true)?;
    result
}

/// What no upgrade may change.
struct Census {
    rows_by_table: Vec<(String, i64)>,
    /// Rows whose parent is missing, as an edit with another tool can leave them.
    orphans: i64,
}

impl Census {
    fn take(db: &Connection) -> Result<Self, Fault> {
        let mut tables = db.prepare(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
        )?;
        let mut rows_by_table = Vec::new();
        for table in tables.query_map([], |row| row.get::<_, String>(0))? {
            let table = format!("\"{}\"", table?.replace('"', "\"\""));
            let rows = count(db, &table)?;
            rows_by_table.push((table, rows));
        }
        Ok(Self { rows_by_table, orphans: count(db, "pragma_foreign_key_check")? })
    }

    fn confirm(&self, db: &Connection) -> Result<(), Fault> {
        let after = Self::take(db)?;
        let is_whole = self.rows_by_table.iter().all(|table| after.rows_by_table.contains(table));
        if is_whole && after.orphans == self.orphans { Ok(()) } else { Err(Fault::Lossy) }
    }
}

fn count(db: &Connection, table: &str) -> Result<i64, Fault> {
    Ok(db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn store_with_a_game() -> Connection {
        let db = Connection::open_in_memory().unwrap();
        create(&db, 1).unwrap();
        db.execute_batch(
            "INSERT INTO players VALUES (1, 'Ada', 'ada', '{}', '');
             INSERT INTO games VALUES (1, 1, 1, 'hangman', '{}', '', 'ÉA', 'drawn', 'won', 3, 0, '', '');
             INSERT INTO moves VALUES (1, 1, 'E'), (1, 2, 'Z'), (1, 3, 'A');
             INSERT INTO tallies VALUES (1, 'hangman', '', '{}')",
        )
        .unwrap();
        db
    }

    fn with_step(db: &mut Connection, step: Step) -> Result<(), Fault> {
        apply(db, &[STEPS, &[step]].concat())
    }

    #[test]
    fn format_2_counts_the_misses_of_old_games() {
        let mut db = store_with_a_game();
        upgrade(&mut db).unwrap();
        let sql = "SELECT misses, tally ->> '$.wins_by_misses.1' FROM games, tallies";
        assert_eq!(db.query_row(sql, [], |row| Ok((row.get(0)?, row.get(1)?))), Ok((1, 1)));
    }

    #[test]
    fn rebuilding_a_table_keeps_the_rows_that_refer_to_it() {
        let mut db = store_with_a_game();
        with_step(&mut db, |db| {
            Ok(db.execute_batch(
                "CREATE TABLE rebuilt (id INTEGER PRIMARY KEY, name TEXT);
                 INSERT INTO rebuilt (id, name) SELECT id, name FROM players;
                 DROP TABLE players;
                 ALTER TABLE rebuilt RENAME TO players",
            )?)
        })
        .unwrap();
        assert_eq!((count(&db, "games").unwrap(), count(&db, "moves").unwrap()), (1, 3));
        assert!(matches!(version(&db), Err(Fault::Newer(found)) if found == LATEST + 1));

        db.execute("DELETE FROM players", []).unwrap();
        assert_eq!(count(&db, "moves").unwrap(), 0, "the keys are enforced again");
    }

    #[test]
    fn a_step_that_fails_or_loses_anything_changes_nothing() {
        let steps: [Step; 3] = [
            |db| Ok(db.execute_batch("NOT SQL")?),
            |db| Ok(db.execute_batch("DELETE FROM moves WHERE number = 2")?),
            |db| Ok(db.execute_batch("UPDATE players SET id = 2")?),
        ];
        for step in steps {
            let mut db = store_with_a_game();
            assert!(with_step(&mut db, step).is_err());
            assert_eq!((version(&db).unwrap(), count(&db, "moves").unwrap()), (1, 3));
        }
    }
}
