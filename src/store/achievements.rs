//! What a player has to show: the secrets found, and the daily streak. Neither scans the history.

use std::collections::BTreeSet;

use rusqlite::{OptionalExtension, params};

use super::error::StoreError;
use super::handle::Store;
use super::record::{PlayerId, SavedGame};
use super::tally::Tally;
use crate::games::Day;

/// The games that are ranked together.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Board<'a> {
    pub(crate) game: &'a str,
    pub(crate) variant: &'a str,
}

impl Store {
    /// Those of `secrets` that `player` has found in `game`, with or without hints. A secret that a
    /// player set does not count.
    pub(crate) fn found_among<'a>(
        &mut self,
        player: Option<PlayerId>,
        game: &str,
        secrets: &BTreeSet<&'a str>,
    ) -> Result<BTreeSet<&'a str>, StoreError> {
        self.catch_up();
        self.database.read(|db| {
            let mut first_from = db.prepare_cached(
                "SELECT secret FROM games INDEXED BY found_secrets
                 WHERE player_id IS ? AND game = ? AND secret >= ?
                     AND outcome = 'won' AND origin != 'chosen' AND origin != 'hidden'
                 ORDER BY secret LIMIT 1",
            )?;
            // Both are in order, so each skips ahead to the other and the shorter sets the cost.
            let mut found = BTreeSet::new();
            let mut next_won = String::new();
            for &secret in secrets {
                if *next_won < *secret {
                    let next =
                        first_from.query_row(params![player, game, secret], |row| row.get(0));
                    let Some(next) = next.optional()? else { break };
                    next_won = next;
                }
                if next_won == secret {
                    found.insert(secret);
                }
            }
            Ok(found)
        })
    }

    /// How many times the player of `game` has found its secret, counting no further than two.
    pub(crate) fn times_found(&mut self, game: &SavedGame) -> Result<u32, StoreError> {
        self.database.read(|db| {
            let mut wins = db.prepare_cached(
                "SELECT count(*) FROM (SELECT 1 FROM games INDEXED BY found_secrets
                     WHERE player_id IS ? AND game = ? AND secret = ?
                         AND outcome = 'won' AND origin != 'chosen' AND origin != 'hidden' LIMIT 2)",
            )?;
            Ok(wins.query_row(params![game.player, game.game, game.secret], |row| row.get(0))?)
        })
    }

    /// How many days in a row, up to `today` or the day before, `player` has won the first try at
    /// some daily game, with or without hints.
    pub(crate) fn daily_streak(
        &mut self,
        player: Option<PlayerId>,
        today: Day,
    ) -> Result<u32, StoreError> {
        self.days_in_a_row(None, player, today)
    }

    /// The streak of `player`, who has this `tally` on `board`: of days if that is a daily board.
    pub(crate) fn streak_on(
        &mut self,
        board: Board,
        player: Option<PlayerId>,
        tally: &Tally,
        today: Day,
    ) -> Result<u64, StoreError> {
        if tally.is_daily() {
            self.days_in_a_row(Some(board), player, today).map(u64::from)
        } else {
            Ok(tally.streak(today))
        }
    }

    fn days_in_a_row(
        &mut self,
        board: Option<Board>,
        player: Option<PlayerId>,
        today: Day,
    ) -> Result<u32, StoreError> {
        let (game, variant) = board.map(|board| (board.game, board.variant)).unzip();
        self.catch_up();
        self.database.read(|db| {
            let mut win = db.prepare_cached(
                "SELECT 1 FROM games INDEXED BY games_by_day
                 WHERE day = ? AND player_id IS ? AND origin = 'daily' AND outcome = 'won'
                     AND game = ifnull(?, game) AND variant = ifnull(?, variant)",
            )?;
            let mut streak = 0;
            for day in (i32::MIN..=today.0).rev().map(Day) {
                if win.exists(params![day, player, game, variant])? {
                    streak += 1;
                } else if day != today {
                    break;
                }
            }
            Ok(streak)
        })
    }
}
