//! Saved games. A game is its settings, its secret and its accepted moves; the rest is replayed.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Fault, PlayerId, Store, StoreError, Tally, tallies};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Playing,
    Won,
    Lost,
    GaveUp,
    Reset,
}

impl Outcome {
    /// Its name in the store and in exports.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::GaveUp => "gave-up",
            Self::Reset => "reset",
        }
    }

    fn parse(name: String) -> Result<Self, Fault> {
        let all = [Self::Playing, Self::Won, Self::Lost, Self::GaveUp, Self::Reset];
        all.into_iter().find(|outcome| outcome.name() == name).ok_or(Fault::Damaged)
    }
}

/// Where a game's secret came from. Only drawn secrets are ranked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Drawn,
    Chosen,
}

impl Origin {
    fn name(self) -> &'static str {
        match self {
            Self::Drawn => "drawn",
            Self::Chosen => "chosen",
        }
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
    pub(crate) origin: Origin,
    pub(crate) moves: Vec<String>,
    pub(crate) hints: u32,
    pub(crate) outcome: Outcome,
    pub(crate) started_at: Timestamp,
    pub(crate) ended_at: Option<Timestamp>,
    pub(crate) bookmark: Option<Bookmark>,
}

/// How much of a game the store held when this process last read or wrote it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bookmark {
    id: i64,
    player: Option<PlayerId>,
    guesses: u32,
    hints: u32,
    /// Whether this process has yet to mark the game as its player's latest.
    is_fresh: bool,
}

/// What became of a request to save.
#[derive(Debug, PartialEq)]
pub(crate) enum Saved {
    /// Stored, with no effect on the scores.
    Stored,
    /// Stored and added to the scores, which before this game stood at the tally given.
    Counted(Tally),
    /// Refused: another process has moved in this game, ended it or erased it.
    Overtaken,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Which<'a> {
    Any,
    Finished,
    /// Of the named game, or of any.
    Unfinished(Option<&'a str>),
}

/// One line of the history. It has no secret, so none can leak.
pub(crate) struct GameSummary {
    pub(crate) game: String,
    pub(crate) player: Option<String>,
    pub(crate) outcome: Outcome,
    pub(crate) guesses: u32,
    pub(crate) hints: u32,
    pub(crate) started_at: Timestamp,
    pub(crate) ended_at: Option<Timestamp>,
}

const NEXT_RECENCY: &str = "(SELECT ifnull(max(recency), 0) + 1 FROM games WHERE player_id IS ?1)";

impl Store {
    /// Stores whatever the store lacks of `game`, so one success makes up for earlier failures.
    pub(crate) fn save_game(&mut self, game: &mut SavedGame) -> Result<Saved, StoreError> {
        let stored = self.write(|db| {
            let bookmark = match game.bookmark {
                Some(bookmark) => bookmark,
                None => insert(db, game)?,
            };
            let Some(hints) = advance(db, game, bookmark)? else { return Ok(None) };
            let saved = tallies::count(db, game, hints)?.map_or(Saved::Stored, Saved::Counted);
            let guesses = game.moves.len() as u32;
            Ok(Some((
                saved,
                Bookmark { player: game.player, guesses, hints, is_fresh: false, ..bookmark },
            )))
        })?;
        let Some((saved, bookmark)) = stored else { return Ok(Saved::Overtaken) };
        game.hints = bookmark.hints;
        game.bookmark = Some(bookmark);
        Ok(saved)
    }

    /// The game that `player` started or resumed last.
    pub(crate) fn latest_game(
        &mut self,
        player: Option<PlayerId>,
        which: Which,
    ) -> Result<Option<SavedGame>, StoreError> {
        let (condition, game) = match which {
            Which::Any => ("TRUE", None),
            Which::Finished => ("outcome != 'playing'", None),
            Which::Unfinished(game) => ("outcome = 'playing'", game),
        };
        self.read(|db| {
            let sql = format!(
                "SELECT * FROM games WHERE player_id IS ?1 AND {condition} AND game = ifnull(?2, game)
                 ORDER BY recency DESC LIMIT 1"
            );
            let values = params![player.map(|id| id.0), game];
            db.query_row(&sql, values, |row| Ok(load(db, row))).optional()?.transpose()
        })
    }

    /// Games of one player or of all, newest first.
    pub(crate) fn history(
        &mut self,
        only: Option<PlayerId>,
        limit: Option<u32>,
    ) -> Result<Vec<GameSummary>, StoreError> {
        self.read(|db| {
            let mut statement = db.prepare(
                "SELECT game, name, outcome, guesses, hints, started_at, ended_at
                 FROM games LEFT JOIN players ON players.id = player_id
                 WHERE ?1 IS NULL OR player_id = ?1 ORDER BY games.id DESC LIMIT ifnull(?2, -1)",
            )?;
            let summary = |row: &Row| {
                Ok(GameSummary {
                    game: row.get(0)?,
                    player: row.get(1)?,
                    outcome: Outcome::parse(row.get(2)?)?,
                    guesses: row.get(3)?,
                    hints: row.get(4)?,
                    started_at: time(row.get(5)?)?,
                    ended_at: row.get::<_, Option<_>>(6)?.map(time).transpose()?,
                })
            };
            statement.query_and_then(params![only.map(|id| id.0), limit], summary)?.collect()
        })
    }
}

/// Adds `game` as it stood before its first move.
fn insert(db: &Connection, game: &SavedGame) -> Result<Bookmark, Fault> {
    let sql = format!(
        "INSERT INTO games VALUES (NULL, ?1, {NEXT_RECENCY}, ?2, ?3, ?4, ?5, ?6, 'playing', 0, 0, ?7, NULL)"
    );
    let id = db.prepare_cached(&sql)?.insert(params![
        game.player.map(|id| id.0),
        game.game,
        game.settings,
        game.variant,
        game.secret,
        game.origin.name(),
        game.started_at.to_string(),
    ])?;
    Ok(Bookmark { id, player: game.player, guesses: 0, hints: 0, is_fresh: false })
}

/// Brings the stored game from `bookmark` up to `game`, and gives the hints taken in all processes.
/// Gives `None`, changing nothing, if the stored game is no longer where the bookmark says.
fn advance(db: &Connection, game: &SavedGame, bookmark: Bookmark) -> Result<Option<u32>, Fault> {
    let hints = db
        .prepare_cached("SELECT hints FROM games WHERE id = ? AND player_id IS ? AND guesses = ? AND outcome = 'playing'")?
        .query_row(params![bookmark.id, bookmark.player.map(|id| id.0), bookmark.guesses], |row| row.get::<_, u32>(0))
        .optional()?;
    let Some(hints) = hints else { return Ok(None) };
    let hints = hints.saturating_add(game.hints - bookmark.hints);

    // Indexed columns are set only when they change, which keeps a move down to two pages.
    db.prepare_cached("UPDATE games SET guesses = ?, hints = ? WHERE id = ?")?.execute(params![
        game.moves.len() as u32,
        hints,
        bookmark.id
    ])?;
    if bookmark.is_fresh || bookmark.player != game.player {
        db.prepare_cached(&format!(
            "UPDATE games SET player_id = ?1, recency = {NEXT_RECENCY} WHERE id = ?2"
        ))?
        .execute(params![game.player.map(|id| id.0), bookmark.id])?;
    }
    if let Some(ended_at) = game.ended_at {
        db.prepare_cached("UPDATE games SET outcome = ?, ended_at = ? WHERE id = ?")?
            .execute(params![game.outcome.name(), ended_at.to_string(), bookmark.id])?;
    }
    let mut add_move = db.prepare_cached("INSERT INTO moves VALUES (?, ?, ?)")?;
    for (number, text) in
        (bookmark.guesses + 1..).zip(game.moves.iter().skip(bookmark.guesses as usize))
    {
        add_move.execute(params![bookmark.id, number, text])?;
    }
    Ok(Some(hints))
}

fn load(db: &Connection, row: &Row) -> Result<SavedGame, Fault> {
    let id = row.get("id")?;
    let player = row.get::<_, Option<_>>("player_id")?.map(PlayerId);
    let hints = row.get("hints")?;
    let is_drawn = row.get::<_, String>("origin")? == Origin::Drawn.name();
    let mut moves = db.prepare("SELECT move FROM moves WHERE game_id = ? ORDER BY number")?;
    Ok(SavedGame {
        player,
        game: row.get("game")?,
        settings: row.get("settings")?,
        variant: row.get("variant")?,
        secret: row.get("secret")?,
        origin: if is_drawn { Origin::Drawn } else { Origin::Chosen },
        moves: moves.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?,
        hints,
        outcome: Outcome::parse(row.get("outcome")?)?,
        started_at: time(row.get("started_at")?)?,
        ended_at: row.get::<_, Option<_>>("ended_at")?.map(time).transpose()?,
        bookmark: Some(Bookmark {
            id,
            player,
            guesses: row.get("guesses")?,
            hints,
            is_fresh: true,
        }),
    })
}

pub(super) fn time(text: String) -> Result<Timestamp, Fault> {
    text.parse().map_err(|_| Fault::Damaged)
}
