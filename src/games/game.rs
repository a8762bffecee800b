//! The traits that a game implements, so that one loop can play any of them.

use std::fmt::Display;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::coach::{Hint, Note};
use crate::monitor::Monitor;

/// One round of a game, from the deal to the last move. A plain game needs none of the defaults.
pub(crate) trait Game: Sized + 'static {
    /// Its command, its prompt and its name in the store.
    const NAME: &'static str;
    /// One line for the list of commands.
    const ABOUT: &'static str;
    /// What its secret is, as in "The word was".
    const SECRET: &'static str;
    const MEASURE: Measure = Measure::Guesses;
    /// What else can be typed at its prompt, each with its meaning, for help and Tab.
    const EXTRAS: &'static [(&'static str, &'static str)] = &[];

    /// Its options. They are stored with each game, so a new field needs `#[serde(default)]`.
    type Settings: clap::Args + Serialize + DeserializeOwned + Clone;
    /// An accepted move. Its text is what is stored, so [`Game::parse`] must take it back.
    type Move: Display;
    /// Why a line is no move, and what would be right, in one line.
    type Refusal: Display;

    /// The options that make this round unlike the standard one, spelled one way only. Rounds are
    /// ranked together when this is the same.
    fn variant(&self) -> String;
    /// The secret, spelled one way only, as text from which the round can be dealt again.
    fn secret(&self) -> String;
    /// What else must be saved at the deal for the round to keep its meaning.
    fn context(&self) -> Option<String> {
        None
    }
    /// Rounds of one family make their secrets from a roll of the dice so plainly that, after the
    /// same roll, one gives the others away: 137 of 101 to 200 is 37 of 1 to 100.
    fn family(&self) -> Option<&'static str> {
        Some(Self::NAME)
    }
    fn status(&self) -> Status;
    /// How many moves were wrong, in a game of [`Measure::Misses`].
    fn misses(&self) -> Option<u32> {
        None
    }

    fn parse(&self, line: &str) -> Result<Self::Move, Self::Refusal>;
    /// Makes a move that [`Game::parse`] has just given, and tells what came of it.
    fn play(&mut self, play: Self::Move) -> String;
    /// Answers a line, given in lower case, that asks for help of the game's own kind.
    fn aid(&self, _line: &str) -> Option<Aid> {
        None
    }

    /// What to type and what the replies mean.
    fn rules(&self) -> String;
    fn board(&self) -> String;
    /// The first screen, for a signed-in player or a guest.
    fn opening(&self, _player: Option<&str>) -> String {
        self.board()
    }
    /// A move or a secret as the player wants to see it, given the text that is stored.
    fn shown(&self, stored: &str) -> String {
        stored.into()
    }
    /// Words of the game's own that Tab completes.
    fn vocabulary(&self) -> Vec<&'static str> {
        Vec::new()
    }
}

/// A game with a coach, who gives hints and reviews moves.
pub(crate) trait Coached: Game {
    /// The next step of reasoning toward the hinted move, in a round where a hint should teach
    /// rather than name it. For each earlier hint, `taken` says how many moves had been made.
    fn explain(&self, _taken: &[usize], _monitor: &dyn Monitor) -> Result<Option<Hint<String>>> {
        Ok(None)
    }
    fn hint(&self, monitor: &dyn Monitor) -> Result<Hint<Self::Move>>;
    /// The coach's opinion of making `play` now.
    fn annotate(&self, play: &Self::Move, monitor: &dyn Monitor) -> Result<Note>;
    /// Whether the notes on a round like this one can take seconds.
    fn is_slow_to_review(&self) -> bool {
        false
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Playing,
    Won,
    Lost,
}

/// What a good player has few of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Guesses,
    Misses,
}

impl Measure {
    /// What one of them is called.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Guesses => "guess",
            Self::Misses => "miss",
        }
    }
}

/// Why a chosen secret will not do. It may quote the secret, so a hidden one's is never shown.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadSecret(pub(crate) String);

/// Help that a game gives beside its hints.
pub(crate) enum Aid {
    /// It tells the player something, so it counts as a hint.
    Counted(String),
    Free(String),
}
