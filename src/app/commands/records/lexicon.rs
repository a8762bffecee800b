//! The built-in words that players collect in hangman.

use std::collections::BTreeSet;

use crate::games::Game;
use crate::games::hangman::{Hangman, lexicon};
use crate::store::{PlayerId, Store, StoreError};

pub(super) struct Lexicon(BTreeSet<&'static str>);

impl Lexicon {
    /// The words to find in the named game, or in all games.
    pub(super) fn of(game: Option<&str>) -> Self {
        let entries = if game.is_none_or(|game| game == Hangman::NAME) { lexicon() } else { &[] };
        Self(entries.iter().map(|entry| entry.word).collect())
    }

    pub(super) fn size(&self) -> u64 {
        self.0.len() as u64
    }

    pub(super) fn found_by(
        &self,
        store: &mut Store,
        player: Option<PlayerId>,
    ) -> Result<u64, StoreError> {
        Ok(store.found_among(player, Hangman::NAME, &self.0)?.len() as u64)
    }
}
