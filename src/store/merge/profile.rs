//! A player's name and answers in one store, and how two versions of them become one.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rusqlite::{Connection, Params, Row, params};

use crate::store::error::Fault;
use crate::store::players::{self, Edits, NAME_FIELD, Player};
use crate::store::record::{PlayerId, Uid};
use crate::text::is_control;

/// A row of the `players` table.
#[derive(Clone, PartialEq)]
pub(super) struct Profile {
    pub(super) player: Player,
    /// The uid under which they play in this store.
    pub(super) uid: Uid,
    edits: Edits,
}

impl Profile {
    /// Everyone in the store, oldest row first.
    pub(super) fn all(db: &Connection) -> Result<Vec<Self>, Fault> {
        Self::selected(db, "TRUE ORDER BY id", [])
    }

    pub(super) fn with_id(db: &Connection, id: PlayerId) -> Result<Option<Self>, Fault> {
        Ok(Self::selected(db, "id = ?", [id])?.pop())
    }

    /// The player who has `uid`, which must not be a forgotten one.
    pub(super) fn with_uid(db: &Connection, uid: Uid) -> Result<Self, Fault> {
        let condition = "id = (SELECT player_id FROM uids WHERE uid = ?)";
        Self::selected(db, condition, [uid])?.pop().ok_or(Fault::Damaged)
    }

    fn selected(db: &Connection, condition: &str, values: impl Params) -> Result<Vec<Self>, Fault> {
        let profile = |row: &Row| {
            let edits = serde_json::from_str(&row.get::<_, String>("edits")?)?;
            Ok(Self { player: players::player(row)?, uid: row.get("uid")?, edits })
        };
        let mut statement =
            db.prepare_cached(&format!("SELECT * FROM players WHERE {condition}"))?;
        statement.query_and_then(values, profile)?.collect()
    }

    /// The form lets no control character in, so names and answers are printed as they are.
    pub(super) fn is_sound(&self) -> bool {
        let Player { name, answers, .. } = &self.player;
        let texts = answers.values().flat_map(|answer| answer.texts());
        !texts.chain([name]).any(|text| text.contains(is_control))
    }

    fn edits_of(&self, field: &str) -> u32 {
        self.edits.get(field).copied().unwrap_or(0)
    }

    /// Takes each field from `other` if it was changed more often there. Ties go by the contents
    /// alone, so that it does not matter which profile is whose.
    pub(super) fn join(&mut self, other: &Self) {
        let claim_to_name = |it: &Self| (it.edits_of(NAME_FIELD), Reverse(it.player.name.clone()));
        if claim_to_name(other) > claim_to_name(self) {
            self.player.name.clone_from(&other.player.name);
        }
        self.player.registered_at = self.player.registered_at.min(other.player.registered_at);

        let fields: BTreeSet<_> = other.player.answers.keys().chain(other.edits.keys()).collect();
        for field in fields {
            let (edits, answer) = (other.edits_of(field), other.player.answers.get(field));
            if (edits, answer) > (self.edits_of(field), self.player.answers.get(field)) {
                self.edits.insert(field.clone(), edits);
                match answer {
                    Some(answer) => self.player.answers.insert(field.clone(), answer.clone()),
                    None => self.player.answers.remove(field),
                };
            }
        }
        self.edits.retain(|_, &mut edits| edits > 0);
    }

    /// Counts enough edits for its name and answers to win over `other`'s, in this store or any.
    pub(super) fn outrank(&mut self, other: &Self) {
        let answers = self.player.answers.iter();
        let differing =
            answers.filter(|&(field, own)| other.player.answers.get(field) != Some(own));
        for field in differing.map(|(field, _)| field.as_str()).chain([NAME_FIELD]) {
            let edits = self.edits.entry(field.into()).or_default();
            *edits = other.edits_of(field).saturating_add(1).max(*edits);
        }
    }

    /// Stores it as a new player, whose name is not yet reserved, and gives the row's id.
    pub(super) fn insert(&self, db: &Connection) -> Result<PlayerId, Fault> {
        let mut statement = db.prepare_cached(&format!(
            "INSERT INTO players (uid, folded_name, name, answers, registered_at)
             SELECT uid, {NO_NAME}, '', '', '' FROM (SELECT ? AS uid)"
        ))?;
        let id = PlayerId(statement.insert([self.uid])?);
        self.save_as(db, id)?;
        Ok(id)
    }

    /// Stores it over the player `id`. It leaves `folded_name` alone, since a name that changes
    /// hands may not be free yet.
    pub(super) fn save_as(&self, db: &Connection, id: PlayerId) -> Result<(), Fault> {
        let Player { name, answers, registered_at, .. } = &self.player;
        let answers = serde_json::to_string(answers)?;
        let edits = serde_json::to_string(&self.edits)?;
        db.prepare_cached(
            "UPDATE players SET name = ?, answers = ?, registered_at = ?, edits = ? WHERE id = ?",
        )?
        .execute(params![name, answers, registered_at.to_string(), edits, id])?;
        Ok(())
    }
}

/// SQL for a `folded_name` that reserves no name. It is unique, and no name folds to a leading space.
pub(super) const NO_NAME: &str = "' ' || uid";
