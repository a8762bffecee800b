//! Plays any game: the one loop that prompts, hints, resets, saves and scores, and all that is
//! built on it, such as matches, the daily game and reviews.

mod alone;
mod catalog;
#[cfg(test)]
mod cups;
pub(crate) mod daily;
mod deal;
mod game_loop;
mod guess;
mod hangman;
mod host;
#[cfg(test)]
mod laws;
mod mastermind;
mod match_loop;
mod match_options;
mod news;
mod past;
pub(crate) mod plain_words;
mod requests;
mod review;
mod round;
mod share;
mod solve;
mod standings;
mod turn;
mod verdict;

pub(crate) use catalog::{GameCommand, GameKind, GameName, MatchCommand, game_names, is_keyword};
pub(crate) use hangman::true_name;
pub(crate) use past::{ReviewTarget, again, claim, resume, review, waiting};
