//! A saved game: its settings, its secret and its accepted moves. The rest is replayed.

use jiff::Timestamp;
use rusqlite::Row;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use serde::{Deserialize, Serialize};

use super::error::Fault;
use crate::games::Day;

/// Lets a newtype go to and from SQL as the number inside it.
macro_rules! stored_as_number {
    ($($name:ident),+) => {$(
        impl ToSql for $name {
            fn to_sql(&self, place: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(place)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                FromSql::column_result(value).map(Self)
            }
        }
    )+};
}

/// Lets an enum go to and from SQL by name. An unknown name is damage.
macro_rules! stored_by_name {
    ($name:ident: $($variant:ident $text:literal),+) => {
        impl $name {
            /// Its name in the store and in exports.
            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => $text),+ }
            }
        }

        impl ToSql for $name {
            fn to_sql(&self, place: Assign) -> rusqlite::Result<()> {
                self.name().to_sql(place)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                match value.as_str()? {
                    $($text => Ok(Self::$variant),)+
                    _ => Err(FromSqlError::InvalidType),
                }
            }
        }
    };
}

/// SQL for the recency that makes a game or a match the latest of player `?1`.
pub(super) const NEXT_RECENCY: &str = "1 + max(
    (SELECT ifnull(max(recency), 0) FROM games WHERE player_id IS ?1),
    (SELECT ifnull(max(recency), 0) FROM seats WHERE player_id = ?1))";

/// A player's row in one store.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PlayerId(pub(super) i64);

/// A player's random, lasting id, which is the same in every store and under every name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Uid(pub(super) i64);

/// The number by which `history` lists a game and `review` finds it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameId(pub(crate) i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MatchId(pub(crate) i64);

/// What tells a game from all others in any store, unlike its id. Older games compare less.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GameKey {
    pub(super) started_at: String,
    /// Its order among the games that its store began in that second.
    pub(super) serial: i64,
    pub(super) mark: i64,
}

impl GameKey {
    pub(super) fn of(row: &Row) -> Result<Self, Fault> {
        Ok(Self {
            started_at: row.get("started_at")?,
            serial: row.get("serial")?,
            mark: row.get("mark")?,
        })
    }
}

stored_as_number!(PlayerId, Uid, GameId, MatchId, Day);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Playing,
    Won,
    Lost,
    GaveUp,
    Reset,
}

stored_by_name!(Outcome: Playing "playing", Won "won", Lost "lost", GaveUp "gave-up", Reset "reset");

/// Where a game's secret came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Drawn,
    Daily,
    /// Given with `--secret`.
    Chosen,
    /// Typed at `secret> `.
    Hidden,
    /// Drawn or daily, but dealt before.
    Replay,
    /// The daily game of a day gone by.
    Late,
    /// Drawn for a turn in a match.
    Dealt,
    /// A word that `spell` asked for, the first time in its sitting.
    Asked,
    /// A word that `spell` brought back, as it was missed earlier in the sitting.
    Retried,
}

stored_by_name!(Origin:
    Drawn "drawn", Daily "daily", Chosen "chosen", Hidden "hidden", Replay "replay", Late "late",
    Dealt "dealt", Asked "asked", Retried "retried"
);

impl Origin {
    pub(crate) fn is_ranked(self) -> bool {
        matches!(self, Self::Drawn | Self::Daily)
    }
}

/// A game's place in a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct MatchTurn {
    pub(crate) id: MatchId,
    /// From 1.
    pub(crate) round: u32,
}

/// A hint, and where in its game it was taken.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TakenHint {
    /// How many moves had been made by then.
    pub(crate) after: u32,
    /// The move that it named, as moves are stored. Other help, such as a clue, names none.
    pub(crate) gave: Option<String>,
}

impl TakenHint {
    /// Reads the column `games.hint_log`.
    pub(super) fn log_from(column: Option<String>) -> serde_json::Result<Vec<Self>> {
        column.map_or(Ok(Vec::new()), |json| serde_json::from_str(&json))
    }

    /// The value of the column `games.hint_log`.
    pub(super) fn column_of(log: &[Self]) -> serde_json::Result<Option<String>> {
        (!log.is_empty()).then(|| serde_json::to_string(log)).transpose()
    }
}

/// All there is to know about one game, whether or not the store has it yet.
#[derive(Debug, Clone)]
pub(crate) struct SavedGame {
    pub(crate) player: Option<PlayerId>,
    pub(crate) game: String,
    /// The game's own settings type, as JSON.
    pub(crate) settings: String,
    /// Games are ranked together when this is the same.
    pub(crate) variant: String,
    pub(crate) secret: String,
    /// What else the game needs in order to keep its meaning.
    pub(crate) context: Option<String>,
    pub(crate) origin: Origin,
    /// Stands for the state of the dice that drew the secret.
    pub(crate) deal: Option<i64>,
    pub(crate) day: Option<Day>,
    /// Games of one family that the same dice dealt give each other's secret away.
    pub(crate) family: Option<String>,
    pub(crate) turn: Option<MatchTurn>,
    pub(crate) moves: Vec<String>,
    pub(crate) misses: Option<u32>,
    pub(crate) hints: u32,
    /// Oldest first. Hints from before format 4 are counted in `hints`, but are not here.
    pub(crate) hint_log: Vec<TakenHint>,
    /// Whether one of its `hints` stands for a replay of its deal while it was unfinished.
    pub(crate) was_replayed: bool,
    pub(crate) outcome: Outcome,
    pub(crate) started_at: Timestamp,
    pub(crate) ended_at: Option<Timestamp>,
    pub(crate) bookmark: Option<Bookmark>,
}

impl SavedGame {
    pub(crate) fn guesses(&self) -> u64 {
        self.moves.len() as u64
    }

    /// Whether it is a try at the same daily game as `other`, given that the day is the same.
    pub(crate) fn is_related_to(&self, other: &Self) -> bool {
        self.game == other.game
            && (self.secret == other.secret
                || self.variant == other.variant
                || self.family.is_some() && self.family == other.family)
    }

    /// Whether its parts agree, as they do in any game that Parlor has stored.
    pub(super) fn is_sound(&self) -> bool {
        self.bookmark.is_some_and(|stored| u64::from(stored.guesses) == self.guesses())
            && self.ended_at.is_none() == (self.outcome == Outcome::Playing)
            && !self.game.contains(char::is_control)
    }
}

/// How much of a game the store held when this process last read or wrote it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bookmark {
    pub(super) id: GameId,
    pub(super) player: Option<PlayerId>,
    pub(super) guesses: u32,
    pub(super) hints: u32,
    pub(super) logged_hints: usize,
    /// Whether this process has yet to mark the game as its player's latest.
    pub(super) is_fresh: bool,
}

pub(super) fn time(text: String) -> Result<Timestamp, Fault> {
    text.parse().map_err(|_| Fault::Damaged)
}
