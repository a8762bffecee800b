//! One try at a word, in hangman or in spelling, and the tries of this run's guests.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::record::{Origin, Outcome, SavedGame};
use crate::games::Day;

/// A game that shows whether its player knows its word.
#[derive(Debug, Clone)]
pub(crate) struct WordTry {
    pub(crate) ended_at: Timestamp,
    /// Its order among the tries that ended in the same second.
    pub(crate) order: (Timestamp, i64),
    pub(crate) is_unaided_win: bool,
    /// Of a daily game.
    pub(crate) day: Option<Day>,
    /// In spelling, what was typed first, unless the player gave up.
    pub(crate) typed: Option<String>,
    /// In spelling, the game's context.
    pub(crate) context: Option<String>,
}

impl WordTry {
    /// The try that a game is, if it is finished and the player had not seen the word.
    pub(super) fn of(game: &SavedGame, serial: i64) -> Option<Self> {
        if matches!(game.origin, Origin::Chosen | Origin::Hidden | Origin::Retried) {
            return None;
        }
        let is_spelling = game.origin == Origin::Asked;
        Some(Self {
            ended_at: game.ended_at?,
            order: (game.started_at, serial),
            is_unaided_win: game.outcome == Outcome::Won && game.hints == 0,
            day: game.day,
            typed: game.moves.first().filter(|_| is_spelling).cloned(),
            context: game.context.as_ref().filter(|_| is_spelling).cloned(),
        })
    }
}

/// The tries of guests in this run. The store's own would mix in those of every earlier guest.
#[derive(Default)]
pub(super) struct GuestWords {
    /// For each game and then each word, the tries in the order of play.
    pub(super) tries: BTreeMap<String, BTreeMap<String, Vec<WordTry>>>,
    count: i64,
}

impl GuestWords {
    pub(super) fn note(&mut self, game: &SavedGame) {
        // Only the games of words count misses.
        if game.player.is_some() || game.misses.is_none() {
            return;
        }
        if let Some(word_try) = WordTry::of(game, self.count) {
            self.count += 1;
            let words = self.tries.entry(game.game.clone()).or_default();
            words.entry(game.secret.clone()).or_default().push(word_try);
        }
    }
}
