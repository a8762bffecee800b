//! A player's daily games, and which records would spoil one that they can still win.

use rusqlite::params;

use super::error::StoreError;
use super::handle::Store;
use super::history::{all_games, first_game};
use super::record::{Outcome, PlayerId, SavedGame};
use crate::games::Day;

/// Tells which games one player must not be shown yet.
pub(crate) struct Spoilers {
    viewer: Option<PlayerId>,
    today: Day,
    /// The viewer's tries of today, and their unfinished ones of any day.
    tries: Vec<SavedGame>,
}

impl Spoilers {
    /// Whether the secret or the moves of `game` would give away a ranked daily game.
    pub(crate) fn includes(&self, game: &SavedGame) -> bool {
        let Some(day) = game.day.filter(|_| game.player != self.viewer) else { return false };
        match self.tries.iter().find(|own| own.day == game.day && own.is_related_to(game)) {
            Some(own) => own.outcome == Outcome::Playing,
            None => day >= self.today,
        }
    }

    /// Whether a table or an export must leave out the secret and the moves of `game`. Others may
    /// see those, so they hide even the viewer's own games of today.
    pub(crate) fn hides_in_lists(&self, game: &SavedGame) -> bool {
        game.day >= Some(self.today) || self.includes(game)
    }
}

impl Store {
    pub(crate) fn spoilers(
        &mut self,
        viewer: Option<PlayerId>,
        today: Day,
    ) -> Result<Spoilers, StoreError> {
        let condition = "origin = 'daily' AND id IN (
            SELECT id FROM games INDEXED BY games_by_day WHERE day >= ?2 AND player_id IS ?1
            UNION SELECT id FROM games INDEXED BY unfinished_games
                WHERE player_id IS ?1 AND outcome = 'playing')";
        self.catch_up();
        let tries = self.database.read(|db| all_games(db, condition, params![viewer, today]))?;
        Ok(Spoilers { viewer, today, tries })
    }

    /// The tries of `player` at the games of `day`, oldest first.
    pub(crate) fn daily_tries(
        &mut self,
        player: Option<PlayerId>,
        day: Day,
    ) -> Result<Vec<SavedGame>, StoreError> {
        let condition = "id IN (SELECT id FROM games INDEXED BY games_by_day
            WHERE day = ? AND player_id IS ?) ORDER BY id";
        self.catch_up();
        self.database.read(|db| all_games(db, condition, params![day, player]))
    }

    /// The try that `player` has begun at a day's game, if it is unfinished and no replay.
    pub(crate) fn daily_in_play(
        &mut self,
        player: Option<PlayerId>,
        like: &SavedGame,
    ) -> Result<Option<SavedGame>, StoreError> {
        let condition = "id IN (SELECT id FROM games INDEXED BY games_by_day
            WHERE day = ? AND player_id IS ? AND game = ? AND variant = ?
                AND origin != 'replay' AND outcome = 'playing')";
        let values = params![like.day, player, like.game, like.variant];
        self.catch_up();
        self.database.read(|db| first_game(db, condition, values))
    }
}
