//! Plays any game: the one loop that prompts and saves, and all that is built on it.
//!
//! | Modules | Job |
//! | --- | --- |
//! | `catalog`, `hosts` | The table of games, and how each is dealt |
//! | `choices`, `plain_words`, `preferences` | From what is typed and preferred to a game's settings |
//! | `deal`, `round`, `game_loop` | A round, from its deal to its last move |
//! | `turn`, `requests`, `verdict`, `share` | What is typed and said around the moves |
//! | `alone`, `daily`, `today`, `matches`, `spell`, `past`, `review` | The commands |

mod alone;
mod catalog;
mod choices;
mod daily;
mod deal;
mod game_loop;
mod hosts;
#[cfg(test)]
mod laws;
mod matches;
mod past;
pub(crate) mod plain_words;
pub(crate) mod preferences;
mod requests;
mod review;
mod round;
mod share;
mod spell;
pub(crate) mod today;
mod turn;
mod verdict;

pub(crate) use catalog::{
    Daily, GameCommand, GameKind, GameName, InMatch, Play, Prefer, contest_names, game_names,
    is_keyword,
};
pub(crate) use past::{ReviewArguments, again, claim, resume, review, waiting};
