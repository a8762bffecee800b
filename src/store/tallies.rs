//! The scores: a running tally for each player, game and variant.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use super::{Fault, Origin, Outcome, SavedGame, Store, StoreError};

/// One player's results in one variant of one game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) played: u64,
    pub(crate) won: u64,
    pub(crate) hints: u64,
    /// Ranked wins since the last game that was not won.
    pub(crate) streak: u64,
    /// How many wins without a hint took each number of guesses.
    pub(crate) ranked_wins: BTreeMap<u64, u64>,
}

impl Tally {
    pub(crate) fn best(&self) -> Option<u64> {
        self.ranked_wins.keys().next().copied()
    }

    pub(crate) fn average(&self) -> Option<f64> {
        let wins =
            || self.ranked_wins.iter().map(|(&guesses, &wins)| (guesses as f64, wins as f64));
        let guesses: f64 = wins().map(|(guesses, wins)| guesses * wins).sum();
        self.best().map(|_| guesses / wins().map(|(_, wins)| wins).sum::<f64>())
    }

    /// This tally with one more game.
    pub(crate) fn with(mut self, outcome: Outcome, guesses: u64, hints: u32) -> Self {
        self.played += 1;
        self.hints += u64::from(hints);
        if outcome != Outcome::Won {
            self.streak = 0;
            return self;
        }
        self.won += 1;
        if hints == 0 {
            self.streak += 1;
            *self.ranked_wins.entry(guesses).or_default() += 1;
        }
        self
    }
}

/// A line of the scoreboard. Guests share one, with no name.
pub(crate) struct Standing {
    pub(crate) player: Option<String>,
    pub(crate) game: String,
    pub(crate) variant: String,
    pub(crate) tally: Tally,
}

impl Store {
    /// Every tally of the named game, or of all games.
    pub(crate) fn standings(&mut self, game: Option<&str>) -> Result<Vec<Standing>, StoreError> {
        self.read(|db| {
            let mut statement = db.prepare(
                "SELECT name, game, variant, tally FROM tallies LEFT JOIN players ON id = player_id
                 WHERE game = ifnull(?, game) ORDER BY folded_name",
            )?;
            let standing = |row: &Row| {
                let tally = serde_json::from_str(&row.get::<_, String>(3)?)?;
                Ok(Standing { player: row.get(0)?, game: row.get(1)?, variant: row.get(2)?, tally })
            };
            statement.query_and_then([game], standing)?.collect()
        })
    }
}

/// Adds `game` to its tally if it has just ended and counts, and gives the tally as it was.
pub(super) fn count(db: &Connection, game: &SavedGame, hints: u32) -> Result<Option<Tally>, Fault> {
    if game.outcome == Outcome::Playing || game.origin == Origin::Chosen || game.moves.is_empty() {
        return Ok(None);
    }
    let player = game.player.map(|id| id.0);
    let stored: Option<String> = db
        .prepare_cached("SELECT tally FROM tallies WHERE ifnull(player_id, 0) = ifnull(?, 0) AND game = ? AND variant = ?")?
        .query_row(params![player, game.game, game.variant], |row| row.get(0))
        .optional()?;
    let before: Tally =
        stored.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default();
    let after = before.clone().with(game.outcome, game.moves.len() as u64, hints);
    db.prepare_cached("INSERT OR REPLACE INTO tallies VALUES (?, ?, ?, ?)")?.execute(params![
        player,
        game.game,
        game.variant,
        serde_json::to_string(&after)?
    ])?;
    Ok(Some(before))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hinted_win_is_counted_but_not_ranked() {
        let tally = Tally::default()
            .with(Outcome::Won, 7, 0)
            .with(Outcome::GaveUp, 1, 1)
            .with(Outcome::Won, 4, 0)
            .with(Outcome::Won, 1, 2)
            .with(Outcome::Won, 4, 0);
        assert_eq!((tally.played, tally.won, tally.hints, tally.streak), (5, 4, 3, 2));
        assert_eq!((tally.best(), tally.average()), (Some(4), Some(5.0)));
        assert_eq!(Tally::default().average(), None);
    }
}
