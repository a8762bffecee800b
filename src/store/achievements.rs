//! A player's streaks, which are found without a scan of the history.

use rusqlite::params;

use super::error::StoreError;
use super::handle::Store;
use super::record::PlayerId;
use super::tally::{Board, Tally};
use crate::games::Day;

impl Store {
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
