//! Each player's own default options for each game.

use rusqlite::{Connection, Row, params};

use super::error::{Fault, StoreError};
use super::handle::Store;
use super::record::PlayerId;

/// The options with which a player likes to play one game, as they typed them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Preference {
    pub(crate) game: String,
    pub(crate) options: Vec<String>,
}

impl Store {
    /// The preferences of `player`, in the order of the games' names.
    pub(crate) fn preferences(&mut self, player: PlayerId) -> Result<Vec<Preference>, StoreError> {
        self.database.read(|db| {
            let mut statement = db.prepare_cached(
                "SELECT game, options FROM preferences
                 WHERE player_id = ? AND options != '[]' ORDER BY game",
            )?;
            let preference = |row: &Row| {
                let options: String = row.get("options")?;
                Ok(Preference { game: row.get("game")?, options: serde_json::from_str(&options)? })
            };
            statement.query_and_then([player], preference)?.collect()
        })
    }

    /// Replaces the preference of `player` for `game`. Empty `options` clear it.
    pub(crate) fn set_preference(
        &mut self,
        player: PlayerId,
        game: &str,
        options: &[String],
    ) -> Result<(), StoreError> {
        self.database.write(|db| {
            // A change is dated after the one that it replaces, even if the clock is behind.
            db.execute(
                "INSERT INTO preferences (player_id, game, options, changed_at)
                 SELECT id, ?2, ?3, CAST(unixepoch('subsec') * 1000 AS INTEGER)
                 FROM players WHERE id = ?1
                 ON CONFLICT DO UPDATE
                 SET options = ?3, changed_at = max(excluded.changed_at, changed_at + 1)",
                params![player, game, serde_json::to_string(options)?],
            )?;
            Ok(())
        })
    }
}

/// The latest change to one preference, which may have cleared it.
pub(super) struct LatestChange {
    game: String,
    options: Vec<String>,
    changed_at: i64,
}

impl LatestChange {
    /// One for each game in which `player` has ever had a preference.
    pub(super) fn all(db: &Connection, player: PlayerId) -> Result<Vec<Self>, Fault> {
        let mut statement = db.prepare_cached(
            "SELECT game, options, changed_at FROM preferences WHERE player_id = ?",
        )?;
        let change = |row: &Row| {
            let (game, options, changed_at): (_, String, _) = row.try_into()?;
            Ok(Self { game, options: serde_json::from_str(&options)?, changed_at })
        };
        statement.query_and_then([player], change)?.collect()
    }

    /// Gives it to `player`, unless they have a later one, and tells whether it did. A tie goes by
    /// the options, so that the order of merges does not matter.
    pub(super) fn offer(&self, db: &Connection, player: PlayerId) -> Result<bool, Fault> {
        let mut statement = db.prepare_cached(
            "INSERT INTO preferences (player_id, game, options, changed_at) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET (options, changed_at) = (?3, ?4)
             WHERE (?4, ?3) > (changed_at, options)",
        )?;
        let options = serde_json::to_string(&self.options)?;
        Ok(statement.execute(params![player, self.game, options, self.changed_at])? > 0)
    }
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;

    use super::*;
    use crate::store::{Answers, Location};

    #[test]
    fn a_preference_is_set_replaced_and_cleared() {
        let mut store = Store::new(Location::Memory);
        store.enroll(&[("Ann".into(), Answers::new())], Timestamp::UNIX_EPOCH).unwrap();
        let ann = store.player_named("Ann").unwrap().unwrap().id;
        for level in ["hard", "easy"] {
            let options = vec![level.to_owned()];
            store.set_preference(ann, "hangman", &options).unwrap();
            let expected = Preference { game: "hangman".into(), options };
            assert_eq!(store.preferences(ann).unwrap(), [expected]);
        }
        store.set_preference(ann, "hangman", &[]).unwrap();
        assert_eq!(store.preferences(ann).unwrap(), []);
    }
}
