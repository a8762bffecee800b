//! The games: their rules, their boards and their coaches.
//!
//! A game takes a line and gives a reply, or a refusal that changes nothing. It never reads input,
//! prints or saves: one loop, in `play`, does that for all of them.

pub(crate) mod coach;
pub mod guess;
pub mod hangman;
#[cfg(test)]
pub(crate) mod laws;
pub mod mastermind;

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::Warning;
use crate::monitor::Monitor;
use crate::random::Dice;
use coach::{Hint, Note};

/// One round of a game, from the deal to the last move.
pub(crate) trait Game: Sized + 'static {
    /// Its command, its prompt and its name in the store.
    const NAME: &'static str;
    /// One line for the list of commands.
    const ABOUT: &'static str;
    /// What its secret is, as in "The word was".
    const SECRET: &'static str;

    /// Its options. They are stored with each game, so a new field needs `#[serde(default)]`.
    type Settings: clap::Args + Serialize + DeserializeOwned + Clone;
    /// An accepted move. Its text is what is stored, so [`Game::parse`] must take it back.
    type Move: Display;
    /// Why a line is no move, and what would be right, in one line.
    type Refusal: Display;

    fn deal(settings: &Self::Settings, secret: Secret, dealer: &mut Dealer) -> Result<Self>;

    /// The options that make this round unlike the standard one, spelled one way only. Rounds are
    /// ranked together when this is the same.
    fn variant(&self) -> String;
    /// The secret, as text that [`Game::deal`] takes back.
    fn secret(&self) -> String;
    fn status(&self) -> Status;

    fn parse(&self, line: &str) -> Result<Self::Move, Self::Refusal>;
    /// Makes a move that [`Game::parse`] has just given, and tells what came of it.
    fn play(&mut self, play: Self::Move) -> String;

    /// What to type and what the replies mean.
    fn rules(&self) -> String;
    fn board(&self) -> String;
    /// The first screen, for a signed-in player or a guest.
    fn opening(&self, _player: Option<&str>) -> String {
        self.board()
    }
    /// Words of the game's own that Tab completes.
    fn vocabulary(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn hint(&self, monitor: &dyn Monitor) -> Result<Hint<Self::Move>>;
    /// The coach's opinion of making `play` now.
    fn annotate(&self, play: &Self::Move, monitor: &dyn Monitor) -> Result<Note>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Playing,
    Won,
    Lost,
}

/// Where a round's secret is to come from.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Secret<'a> {
    Random,
    /// From `--secret`.
    Chosen(&'a str),
    /// From the store. The round must go on even if its files are gone.
    Saved(&'a str),
}

/// What a deal needs from outside the game.
#[derive(Debug, Clone)]
pub(crate) struct Dealer {
    pub(crate) dice: Dice,
    pub(crate) data_dir: Option<PathBuf>,
    /// The word dealt last, which must not come next.
    pub(crate) last_word: Option<String>,
    /// What was odd in the files read, until the host has shown it.
    pub(crate) warnings: Vec<Warning>,
}

impl Dealer {
    pub(crate) fn new(seed: u64, data_dir: Option<PathBuf>) -> Self {
        Self { dice: Dice::seeded(seed), data_dir, last_word: None, warnings: Vec::new() }
    }

    /// Starts over as a new run with this seed would.
    pub(crate) fn reseed(&mut self, seed: u64) {
        *self = Self::new(seed, self.data_dir.take());
    }
}
