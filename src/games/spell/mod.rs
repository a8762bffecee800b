//! Spelling: write whole words from memory. Each word is a game, and several make a sitting.

mod answer;
mod game;
mod schedule;
mod sitting;

pub(crate) use game::{Settings, Spell};
pub(crate) use schedule::Due;
pub(crate) use sitting::{Card, Sitting};
