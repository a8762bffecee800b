//! Tells a store's format, checks that it is sound, and upgrades it whole or not at all.

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, TransactionBehavior};

use super::cancel::cancelable;
use super::error::Fault;
use super::migrations::{STEPS, Step};
use super::recount;
use crate::monitor::{self, Monitor};

/// The version of a file that holds nothing yet.
pub(super) const EMPTY: i64 = 0;
pub(super) const LATEST: i64 = STEPS.len() as i64;
/// "PRLR", which marks the file as Parlor's.
const APPLICATION_ID: i64 = 0x5052_4c52;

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
