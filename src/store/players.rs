//! Registered players, their answers, and who is signed in.

use std::collections::BTreeMap;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use super::{Fault, Store, StoreError};
use crate::text::folded;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct PlayerId(pub(super) i64);

/// One answer on the form, in the shape it has in JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Answer {
    Text(String),
    Number(i64),
    YesNo(bool),
    Several(Vec<String>),
}

/// Answers by export field. A skipped question has none.
pub(crate) type Answers = BTreeMap<String, Answer>;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) answers: Answers,
    pub(crate) registered_at: Timestamp,
}

/// What became of a form that was handed in.
pub(crate) enum Registration {
    Saved(Player),
    NameTaken,
}

const SELECT: &str = "SELECT id, name, answers, registered_at FROM players";

impl Store {
    /// Everyone, in the order they registered.
    pub(crate) fn players(&mut self) -> Result<Vec<Player>, StoreError> {
        self.read(|db| {
            db.prepare(&format!("{SELECT} ORDER BY id"))?.query_and_then([], player)?.collect()
        })
    }

    pub(crate) fn player_named(&mut self, name: &str) -> Result<Option<Player>, StoreError> {
        self.read(|db| named(db, name))
    }

    pub(crate) fn player(&mut self, id: PlayerId) -> Result<Option<Player>, StoreError> {
        self.read(|db| one(db, "id = ?", [id.0]))
    }

    /// Whoever signed in last.
    pub(crate) fn remembered_player(&mut self) -> Result<Option<Player>, StoreError> {
        self.read(|db| one(db, "id IN signed_in", []))
    }

    pub(crate) fn remember_player(&mut self, id: Option<PlayerId>) -> Result<(), StoreError> {
        self.write(|db| sign_in(db, id))
    }

    /// Saves a form and signs its player in. With `editing`, it changes that player's answers.
    pub(crate) fn register(
        &mut self,
        editing: Option<&Player>,
        name: &str,
        answers: &Answers,
        now: Timestamp,
    ) -> Result<Registration, StoreError> {
        self.write(|db| {
            let id = editing.map(|player| player.id);
            let current = id.map(|id| one(db, "id = ?", [id.0])).transpose()?.flatten();
            let (name, answers) = match editing.zip(current) {
                Some((opened, current)) => merged(opened, current, name, answers),
                None => (name.to_owned(), answers.clone()),
            };
            if named(db, &name)?.is_some_and(|holder| Some(holder.id) != id) {
                return Ok(Registration::NameTaken);
            }
            let saved = db
                .prepare(
                    "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5)
                     ON CONFLICT (id) DO UPDATE SET name = ?2, folded_name = ?3, answers = ?4
                     RETURNING id, name, answers, registered_at",
                )?
                .query_and_then(
                    params![
                        id.map(|id| id.0),
                        name,
                        folded(&name),
                        serde_json::to_string(&answers)?,
                        now.to_string()
                    ],
                    player,
                )?
                .next()
                .unwrap_or(Err(Fault::Damaged))?;
            sign_in(db, Some(saved.id))?;
            Ok(Registration::Saved(saved))
        })
    }

    /// Erases a player, their games and their scores.
    pub(crate) fn erase_player(&mut self, id: PlayerId) -> Result<(), StoreError> {
        self.write(|db| Ok(db.execute("DELETE FROM players WHERE id = ?", [id.0]).map(drop)?))
    }

    /// Rewrites the file and empties its log, so that no copy of erased rows is left in either.
    pub(crate) fn purge(&mut self) -> Result<(), StoreError> {
        self.attempt("purge", |store| {
            let db = store.writer()?;
            // In memory, or the rewrite would leave a copy of the store among temporary files.
            db.execute_batch("PRAGMA temp_store = MEMORY; VACUUM")?;
            let blocked: bool =
                db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
            if blocked { Err(Fault::Busy) } else { Ok(()) }
        })
    }
}

/// Applies to `current` only what was changed since the form was `opened`, so that changes made
/// meanwhile in another process stand.
fn merged(
    opened: &Player,
    mut current: Player,
    name: &str,
    answers: &Answers,
) -> (String, Answers) {
    current
        .answers
        .retain(|field, _| answers.contains_key(field) || !opened.answers.contains_key(field));
    let changed =
        answers.iter().filter(|&(field, answer)| opened.answers.get(field) != Some(answer));
    current.answers.extend(changed.map(|(field, answer)| (field.clone(), answer.clone())));
    (if name == opened.name { current.name } else { name.into() }, current.answers)
}

fn sign_in(db: &Connection, id: Option<PlayerId>) -> Result<(), Fault> {
    db.execute("DELETE FROM signed_in", [])?;
    db.execute("INSERT INTO signed_in SELECT id FROM players WHERE id = ?", [id.map(|id| id.0)])?;
    Ok(())
}

fn named(db: &Connection, name: &str) -> Result<Option<Player>, Fault> {
    one(db, "folded_name = ?", [folded(name)])
}

fn one(
    db: &Connection,
    condition: &'static str,
    values: impl rusqlite::Params,
) -> Result<Option<Player>, Fault> {
    let mut statement = db.prepare_cached(&format!("{SELECT} WHERE {condition}"))?;
    statement.query_row(values, |row| Ok(player(row))).optional()?.transpose()
}

fn player(row: &Row) -> Result<Player, Fault> {
    Ok(Player {
        id: PlayerId(row.get("id")?),
        name: row.get("name")?,
        answers: serde_json::from_str(&row.get::<_, String>("answers")?)?,
        registered_at: super::games::time(row.get("registered_at")?)?,
    })
}
