//! Plays any game: the one loop that prompts, hints, resets, saves and scores, and all that is
//! built on it, such as matches, the daily game and reviews.

mod alone;
mod catalog;
mod choices;
#[cfg(test)]
mod cups;
mod daily;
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
pub(crate) mod preferences;
mod requests;
mod review;
mod round;
mod share;
mod solve;
mod spell;
mod spell_cards;
mod standings;
pub(crate) mod today;
mod turn;
mod verdict;

pub(crate) use catalog::{
    Daily, GameCommand, GameKind, GameName, InMatch, Play, Prefer, contest_names, game_names,
    is_keyword,
};
pub(crate) use past::{ReviewArguments, again, claim, resume, review, waiting};
