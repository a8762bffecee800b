//! The store's format and the steps that bring any released format up to date.

use rusqlite::{Connection, TransactionBehavior};

use super::Fault;

/// Step `n` takes a store from format `n` to format `n + 1`. A released step never changes: a new
/// format is a new step at the end, with a fixture of its own in `tests/fixtures`.
const STEPS: &[&str] = &[include_str!("format-1.sql")];

/// The version of a file that holds nothing yet.
pub(super) const EMPTY: i64 = 0;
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
    if version > STEPS.len() as i64 { Err(Fault::Newer(version)) } else { Ok(version) }
}

pub(super) fn upgrade(connection: &mut Connection) -> Result<(), Fault> {
    apply(connection, STEPS)
}

fn stored_version(connection: &Connection) -> Result<i64, Fault> {
    Ok(connection.prepare_cached("PRAGMA user_version")?.query_row([], |row| row.get(0))?)
}

/// Takes the missing steps in one transaction, so that a failure leaves the old format whole.
fn apply(connection: &mut Connection, steps: &[&str]) -> Result<(), Fault> {
    let latest = steps.len() as i64;
    if stored_version(connection)? >= latest {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have taken the steps while this one waited for the lock.
    let taken = stored_version(&transaction)?;
    for (version, step) in (1..=latest).zip(steps).filter(|&(version, _)| version > taken) {
        transaction.execute_batch(step)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_steps_keep_the_data_and_apply_all_or_none() {
        let mut connection = Connection::open_in_memory().unwrap();
        upgrade(&mut connection).unwrap();
        connection.execute("INSERT INTO players VALUES (1, 'Ada', 'ada', '{}', '')", []).unwrap();
        let current = STEPS.len() as i64;
        let add_column = "ALTER TABLE players ADD COLUMN motto TEXT DEFAULT 'none'";

        assert!(apply(&mut connection, &[STEPS, &[add_column, "NOT SQL"]].concat()).is_err());
        assert_eq!(version(&connection).unwrap(), current);

        apply(&mut connection, &[STEPS, &[add_column]].concat()).unwrap();
        let row = connection.query_row("SELECT name || motto FROM players", [], |row| row.get(0));
        assert_eq!(row, Ok("Adanone".to_owned()));
        assert!(matches!(version(&connection), Err(Fault::Newer(found)) if found == current + 1));
    }
}
