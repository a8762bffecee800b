//! Players, games, matches and scores, in one SQLite file that any number of processes may share.
//!
//! This module holds all the SQL. The file is opened at its first use and created at the first
//! write; every call is one transaction.
//!
//! # The format
//!
//! The file is in WAL mode, and a new one has pages of 1 KiB. Its `application_id` is `0x50524C52`
//! and its `user_version` is the format, which the `format-N.sql` files define in turn. An older
//! store is upgraded whole or not at all, and a read-only one only in memory. SQLite's log does not
//! work over a network.
//!
//! | Table | One row for each |
//! | --- | --- |
//! | `players` | Player: name, answers as JSON, time of registration |
//! | `uids` | Lasting id, by which stores tell who is who. It is all that stays of a forgotten player. |
//! | `signed_in` | The player to sign in at the next start, if any |
//! | `preferences` | Player and game: their own default options |
//! | `games` | Game: settings as JSON, secret, outcome, counts and times |
//! | `moves` | Accepted move, as text that the game's own parser takes |
//! | `matches`, `seats` | Match, and each player in it |
//! | `tallies`, `unfinished`, `rivalries` | Running total, changed together with its game, so that `scores` reads no history |
//! | `purges_due` | Erasure whose traces may still be in the file |
//!
//! Format 1 kept no seeds, so its games make no later one a replay. Before format 4 players had no
//! uids, so the upgrade derives them. If an old release renamed a player in only one copy of a store,
//! a merge knows them only by a first game that format 3 saved. With none, they stay two players
//! until `combine` joins them.
//!
//! To change the format, append a step to `STEPS` in `migrations.rs` and add a fixture to
//! `tests/fixtures`. Released steps and fixtures never change.

mod achievements;
mod backup;
mod cancel;
mod contest;
mod dailies;
mod database;
mod draft;
mod earlier_games;
mod error;
mod games;
mod handle;
mod history;
mod matches;
mod merge;
mod migrations;
mod open;
mod players;
mod preferences;
mod record;
mod recount;
mod replays;
mod schema;
mod scores;
mod tally;
mod wal;
mod word_try;
mod words;

pub(crate) use backup::{Contents, Holdings};
pub(crate) use contest::{Contestant, Match, Performance};
pub(crate) use dailies::Spoilers;
pub(crate) use database::Location;
pub(crate) use draft::IfTaken;
pub(crate) use error::StoreError;
pub(crate) use games::{Saved, Unfinished, Which};
pub(crate) use handle::Store;
pub(crate) use history::{GameFilter, HistoryEntry, SecretTally};
pub(crate) use matches::Rivalry;
pub(crate) use merge::{Changes, IfDamaged, IfNamesakes, MergeOptions, Merged};
pub(crate) use players::{Answer, Answers, Player, Registration};
pub(crate) use record::{GameId, MatchTurn, Origin, Outcome, PlayerId, SavedGame, TakenHint};
pub(crate) use scores::{Record, Standing};
pub(crate) use tally::{Board, Tally};
pub(crate) use word_try::WordTry;
pub(crate) use words::WordHistory;
