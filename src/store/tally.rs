//! One player's results in one variant of one game, and what each game does to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::record::{Outcome, SavedGame};
use crate::games::{Day, Measure};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) played: u64,
    pub(crate) won: u64,
    pub(crate) hints: u64,
    /// Ranked wins since the last game that was not won or, on a daily board, day that was missed.
    streak: u64,
    /// How many wins without a hint took each number of guesses.
    ranked_wins: BTreeMap<u64, u64>,
    /// How many of those wins had each number of misses, where the game has such a thing.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    wins_by_misses: BTreeMap<u64, u64>,
    /// The latest day played, on a daily board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_day: Option<Day>,
}

/// The games that are ranked together.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Board<'a> {
    pub(crate) game: &'a str,
    pub(crate) variant: &'a str,
}

/// What a tally takes from a finished game.
pub(super) struct Score {
    pub(super) outcome: Outcome,
    pub(super) guesses: u64,
    pub(super) misses: Option<u32>,
    pub(super) hints: u32,
    pub(super) day: Option<Day>,
}

impl Tally {
    /// How many games were won without a hint.
    pub(crate) fn ranked(&self) -> u64 {
        self.ranked_wins.values().fold(0, |sum, &wins| sum.saturating_add(wins))
    }

    /// How many wins without a hint took each number of guesses, or of misses.
    pub(crate) fn wins_by(&self, measure: Measure) -> &BTreeMap<u64, u64> {
        match measure {
            Measure::Guesses => &self.ranked_wins,
            Measure::Misses => &self.wins_by_misses,
        }
    }

    pub(crate) fn best(&self, measure: Measure) -> Option<u64> {
        self.wins_by(measure).keys().next().copied()
    }

    pub(crate) fn average(&self, measure: Measure) -> Option<f64> {
        let wins = self.wins_by(measure);
        let total: f64 = wins.iter().map(|(&cost, &wins)| cost as f64 * wins as f64).sum();
        (!wins.is_empty()).then(|| total / self.ranked() as f64)
    }

    pub(crate) fn is_daily(&self) -> bool {
        self.last_day.is_some()
    }

    /// The streak as of `today`. A streak of days lasts until a whole day has gone by unplayed.
    pub(crate) fn streak(&self, today: Day) -> u64 {
        if self.last_day.is_some_and(|last| last.next() < today) { 0 } else { self.streak }
    }

    /// This tally with one more finished game.
    pub(crate) fn with(mut self, game: &SavedGame) -> Self {
        let &SavedGame { outcome, misses, hints, day, .. } = game;
        self.add(Score { outcome, guesses: game.guesses(), misses, hints, day });
        self
    }

    pub(super) fn add(&mut self, game: Score) {
        let add = |total: &mut u64, more: u64| *total = total.saturating_add(more);
        let is_won = game.outcome == Outcome::Won;
        let is_ranked = is_won && game.hints == 0;
        add(&mut self.played, 1);
        add(&mut self.won, is_won.into());
        add(&mut self.hints, game.hints.into());
        if is_ranked {
            add(self.ranked_wins.entry(game.guesses).or_default(), 1);
            if let Some(misses) = game.misses {
                add(self.wins_by_misses.entry(misses.into()).or_default(), 1);
            }
        }

        if let Some(day) = game.day {
            // A game that is finished after a later day's has no say in the streak.
            if self.last_day >= Some(day) {
                return;
            }
            self.streak = self.streak(day);
            self.last_day = Some(day);
        }
        self.streak = if is_won { self.streak.saturating_add(is_ranked.into()) } else { 0 };
    }
}
