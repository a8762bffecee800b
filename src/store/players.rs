//! Registered players, their answers, and who is signed in.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use super::error::{Fault, StoreError};
use super::handle::Store;
use super::matches;
use super::record::{PlayerId, time};
use crate::text::folded;

/// One answer on the form, in the shape it has in JSON.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Answer {
    Text(String),
    Number(i64),
    YesNo(bool),
    Several(Vec<String>),
}

impl Answer {
    pub(super) fn texts(&self) -> &[String] {
        match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
            Self::Number(_) | Self::YesNo(_) => &[],
        }
    }
}

/// How many times each field has been changed, by which a merge tells the later answer.
pub(super) type Edits = BTreeMap<String, u32>;
pub(super) const NAME_FIELD: &str = "name";

/// Answers by export field. A skipped question has none.
pub(crate) type Answers = BTreeMap<String, Answer>;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) answers: Answers,
    pub(crate) registered_at: Timestamp,
}

/// The result of saving a form.
pub(crate) enum Registration {
    Saved(Player),
    NameTaken,
    /// The player whose answers these were has been erased since the form was opened.
    Erased,
}

const SELECT: &str = "SELECT id, name, answers, registered_at FROM players";

impl Store {
    /// Everyone, in the order they registered.
    pub(crate) fn players(&mut self) -> Result<Vec<Player>, StoreError> {
        self.database.read(|db| {
            db.prepare(&format!("{SELECT} ORDER BY registered_at, id"))?
                .query_and_then([], player)?
                .collect()
        })
    }

    pub(crate) fn player_named(&mut self, name: &str) -> Result<Option<Player>, StoreError> {
        self.database.read(|db| named(db, name))
    }

    pub(crate) fn player(&mut self, id: PlayerId) -> Result<Option<Player>, StoreError> {
        self.database.read(|db| one(db, "id = ?", [id]))
    }

    /// Whoever signed in last.
    pub(crate) fn remembered_player(&mut self) -> Result<Option<Player>, StoreError> {
        self.database.read(|db| one(db, "id IN signed_in", []))
    }

    pub(crate) fn remember_player(&mut self, id: Option<PlayerId>) -> Result<(), StoreError> {
        self.database.write(|db| sign_in(db, id))
    }

    /// Saves a newcomer's form and signs them in.
    pub(crate) fn register(
        &mut self,
        name: &str,
        answers: &Answers,
        now: Timestamp,
    ) -> Result<Registration, StoreError> {
        self.database.write(|db| {
            let Some(player) = add(db, name, answers, now)? else {
                return Ok(Registration::NameTaken);
            };
            sign_in(db, Some(player.id))?;
            Ok(Registration::Saved(player))
        })
    }

    /// Adds all of a roster or none of it, and gives the names that were taken and so skipped.
    pub(crate) fn enroll(
        &mut self,
        roster: &[(String, Answers)],
        now: Timestamp,
    ) -> Result<Vec<String>, StoreError> {
        self.database.write(|db| {
            let mut skipped = Vec::new();
            for (name, answers) in roster {
                if add(db, name, answers, now)?.is_none() {
                    skipped.push(name.clone());
                }
            }
            Ok(skipped)
        })
    }

    /// Saves an edited form. `opened` is the player as they were when the form was opened.
    pub(crate) fn amend(
        &mut self,
        opened: &Player,
        name: &str,
        answers: &Answers,
    ) -> Result<Registration, StoreError> {
        self.database.write(|db| {
            let Some(current) = one(db, "id = ?", [opened.id])? else {
                return Ok(Registration::Erased);
            };
            let (name, answers) = merged(opened, current.clone(), name, answers);
            if named(db, &name)?.is_some_and(|holder| holder.id != opened.id) {
                return Ok(Registration::NameTaken);
            }
            db.execute(
                "UPDATE players SET name = ?, folded_name = ?, answers = ? WHERE id = ?",
                params![name, folded(&name), serde_json::to_string(&answers)?, opened.id],
            )?;
            let amended = Player { name, answers, ..*opened };
            count_edits(db, &current, &amended)?;
            Ok(Registration::Saved(amended))
        })
    }

    /// Erases a player and all that is theirs. Call [`Store::purge`] next.
    pub(crate) fn erase_player(&mut self, id: PlayerId) -> Result<(), StoreError> {
        self.database.write(|db| erase(db, id))?;
        self.backlog.retain(|game| game.player != Some(id));
        Ok(())
    }

    pub(crate) fn is_purge_due(&mut self) -> Result<bool, StoreError> {
        self.database.is_purge_due()
    }

    /// Removes what erased players have left in the store's files, if anything.
    pub(crate) fn purge(&mut self) -> Result<(), StoreError> {
        self.database.purge()
    }
}

/// Adds a player, unless the name is taken.
fn add(
    db: &Connection,
    name: &str,
    answers: &Answers,
    now: Timestamp,
) -> Result<Option<Player>, Fault> {
    if named(db, name)?.is_some() {
        return Ok(None);
    }
    let id = db
        .prepare_cached(
            "INSERT INTO players (name, folded_name, answers, registered_at, uid)
             VALUES (?, ?, ?, ?, random())",
        )?
        .insert(params![name, folded(name), serde_json::to_string(answers)?, now.to_string()])?;
    db.prepare_cached(
        "INSERT INTO uids (uid, player_id) SELECT uid, id FROM players WHERE id = ?",
    )?
    .execute([id])?;
    Ok(Some(Player {
        id: PlayerId(id),
        name: name.into(),
        answers: answers.clone(),
        registered_at: now,
    }))
}

/// Deletes a player, their games, their scores and their part in every match. Only their uids stay.
fn erase(db: &Connection, player: PlayerId) -> Result<(), Fault> {
    let contests = matches::played_by(db, player)?;
    db.execute("DELETE FROM players WHERE id = ?", [player])?;
    for contest in contests {
        matches::close_ranks(db, contest)?;
    }
    // The need to purge is itself stored, so that any run can finish the job.
    db.execute("INSERT INTO purges_due DEFAULT VALUES", [])?;
    Ok(())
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

fn count_edits(db: &Connection, old: &Player, new: &Player) -> Result<(), Fault> {
    let stored: String =
        db.query_row("SELECT edits FROM players WHERE id = ?", [old.id], |row| row.get(0))?;
    let mut edits: Edits = serde_json::from_str(&stored)?;
    let fields: BTreeSet<_> =
        old.answers.keys().chain(new.answers.keys()).map(String::as_str).collect();
    let changed =
        fields.into_iter().filter(|&field| old.answers.get(field) != new.answers.get(field));
    for field in changed.chain((old.name != new.name).then_some(NAME_FIELD)) {
        let times = edits.entry(field.into()).or_default();
        *times = times.saturating_add(1);
    }
    db.execute(
        "UPDATE players SET edits = ? WHERE id = ?",
        params![serde_json::to_string(&edits)?, old.id],
    )?;
    Ok(())
}

fn sign_in(db: &Connection, id: Option<PlayerId>) -> Result<(), Fault> {
    db.execute("DELETE FROM signed_in", [])?;
    db.execute("INSERT INTO signed_in (player_id) SELECT id FROM players WHERE id = ?", [id])?;
    Ok(())
}

pub(super) fn named(db: &Connection, name: &str) -> Result<Option<Player>, Fault> {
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

pub(super) fn player(row: &Row) -> Result<Player, Fault> {
    Ok(Player {
        id: row.get("id")?,
        name: row.get("name")?,
        answers: serde_json::from_str(&row.get::<_, String>("answers")?)?,
        registered_at: time(row.get("registered_at")?)?,
    })
}
