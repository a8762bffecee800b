//! The games: their rules, their boards and their coaches.
//!
//! A game takes a line and gives a reply, or a refusal that changes nothing. It never reads input
//! or files, prints or saves: one loop, in `play`, does that for all of them.

pub(crate) mod breaker;
pub(crate) mod coach;
#[cfg(test)]
pub(crate) mod cups;
mod day;
mod dealing;
mod game;
pub mod guess;
pub mod hangman;
pub mod mastermind;
pub(crate) mod spell;

pub(crate) use day::Day;
pub(crate) use dealing::{Dealt, Freshness, Rivals};
pub(crate) use game::{Aid, BadSecret, Coached, Game, Measure, Status};

/// How many stored `moves` missed, in a game that has misses. Store format 1 did not keep the count.
pub(crate) fn format_1_misses(game: &str, secret: &str, moves: &[String]) -> Option<u32> {
    (game == hangman::Hangman::NAME).then(|| hangman::format_1_misses(secret, moves))
}
