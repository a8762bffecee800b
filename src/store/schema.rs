//! The store's format and the steps that bring any released format up to date.

use rusqlite::{Connection, Row, TransactionBehavior, params};

use super::error::Fault;
use super::fingerprint::fingerprint;
use super::recount;
use crate::games::format_1_misses;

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

fn apply(connection: &mut Connection, steps: &[Step]) -> Result<(), Fault> {
    let mut result = Ok(());
    if stored_version(connection)? < steps.len() as i64 {
        // With keys on, rebuilding a table would cascade and delete the rows that refer to it.
        // The switch does nothing inside a transaction.
        connection.pragma_update(None, "foreign_keys", false)?;
        result = take_missing(connection, steps);
    }
    connection.pragma_update(None, "foreign_keys", true)?;
    result
}

/// Takes the missing steps in one transaction, so that a failure leaves the old format whole.
fn take_missing(connection: &mut Connection, steps: &[Step]) -> Result<(), Fault> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have taken the steps while this one waited for the lock.
    let taken = stored_version(&transaction)?;
    if taken >= steps.len() as i64 {
        return Ok(());
    }
    check(&transaction)?;
    let census = Census::take(&transaction)?;
    for (version, step) in (1..).zip(steps).filter(|&(version, _)| version > taken) {
        step(&transaction)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    census.confirm(&transaction)?;
    // The running totals follow from the games, so a step need not change them.
    if taken > EMPTY {
        recount::everyone(&transaction)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(transaction.commit()?)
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
        let mut db = Connection::open_in_memory().unwrap();
        apply(&mut db, &STEPS[..1]).unwrap();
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
