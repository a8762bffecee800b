//! Reads saved games: one, a page of the history, or what they say about each secret.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use super::error::{Fault, StoreError};
use super::handle::Store;
use super::record::{Bookmark, GameId, GameKey, MatchTurn, PlayerId, SavedGame, TakenHint, time};
use crate::games::Day;

/// How a row must begin for [`load`], which reads by position: names would take a third of an export.
pub(super) const GAME_COLUMNS: &str = "games.id, player_id, hints, guesses, match_id, round, \
    game, settings, variant, secret, context, origin, deal, day, family, misses, outcome, \
    started_at, ended_at, hint_log, was_replayed";

/// Narrows a listing by player, game and time.
#[derive(Debug, Clone, Copy)]
pub(crate) struct GameFilter<'a> {
    pub(crate) player: Option<PlayerId>,
    pub(crate) game: Option<&'a str>,
    /// Leaves out games begun before this.
    pub(crate) since: Option<Timestamp>,
}

impl GameFilter<'_> {
    /// Stored times compare as text, and any is later than none.
    fn since(&self) -> String {
        self.since.map(|time| time.to_string()).unwrap_or_default()
    }
}

/// A game's place in the history, from which to read on.
#[derive(Clone)]
pub(crate) struct Place(GameKey, GameId);

pub(crate) struct HistoryEntry {
    pub(crate) id: GameId,
    pub(crate) place: Place,
    pub(crate) player: Option<String>,
    pub(crate) game: SavedGame,
}

/// How all the finished games with one secret went.
pub(crate) struct SecretTally {
    pub(crate) secret: String,
    pub(crate) played: u32,
    pub(crate) won: u32,
    /// Per game, where the game has such a thing.
    pub(crate) average_misses: Option<f64>,
}

impl Store {
    pub(crate) fn game(&mut self, id: GameId) -> Result<Option<SavedGame>, StoreError> {
        self.database.read(|db| first_game(db, "id = ?", [id]))
    }

    /// At most `limit` games, newest first, from among those older than `before`.
    pub(crate) fn history(
        &mut self,
        filter: GameFilter,
        before: Option<&Place>,
        limit: u32,
    ) -> Result<Vec<HistoryEntry>, StoreError> {
        self.catch_up();
        self.database.read(|db| {
            let mut statement = db.prepare_cached(&format!(
                "SELECT {GAME_COLUMNS}, serial, mark, name
                 FROM games LEFT JOIN players ON players.id = player_id
                 WHERE (started_at, serial, mark, games.id) < (?1, ?2, ?3, ?4) AND started_at >= ?5
                     AND (?6 IS NULL OR player_id = ?6) AND game = ifnull(?7, game)
                 ORDER BY started_at DESC, serial DESC, mark DESC, games.id DESC LIMIT ?8"
            ))?;
            let end =
                Place(GameKey { started_at: char::MAX.into(), serial: 0, mark: 0 }, GameId(0));
            let Place(GameKey { started_at, serial, mark }, id) = before.unwrap_or(&end);
            let entry = |row: &Row| {
                let id = row.get("id")?;
                Ok(HistoryEntry {
                    id,
                    place: Place(GameKey::of(row)?, id),
                    player: row.get("name")?,
                    game: load(db, row)?,
                })
            };
            statement
                .query_and_then(
                    params![
                        started_at,
                        serial,
                        mark,
                        id,
                        filter.since(),
                        filter.player,
                        filter.game,
                        limit
                    ],
                    entry,
                )?
                .collect()
        })
    }

    /// Whether anyone has finished a daily game of `day`.
    pub(crate) fn has_finished_daily(
        &mut self,
        filter: GameFilter,
        day: Day,
    ) -> Result<bool, StoreError> {
        self.database.read(|db| {
            let mut statement = db.prepare(
                "SELECT 1 FROM games WHERE day = ?3 AND outcome != 'playing'
                     AND (?1 IS NULL OR player_id = ?1) AND game = ifnull(?2, game)",
            )?;
            Ok(statement.exists(params![filter.player, filter.game, day])?)
        })
    }

    /// The secrets of finished games that had a move, those missed most often first. The daily
    /// game of `today` is left out, since others have yet to play it.
    pub(crate) fn secret_tallies(
        &mut self,
        filter: GameFilter,
        today: Day,
        limit: u32,
    ) -> Result<Vec<SecretTally>, StoreError> {
        self.catch_up();
        self.database.read(|db| {
            let mut statement = db.prepare(
                "SELECT secret, count(*) AS played, sum(outcome = 'won') AS won, avg(misses) FROM games
                 WHERE (?1 IS NULL OR player_id = ?1) AND game = ifnull(?2, game)
                     AND origin != 'retried'
                     AND outcome != 'playing' AND guesses > 0 AND (day IS NULL OR day < ?4)
                     AND +started_at >= ?5
                 GROUP BY secret ORDER BY played - won DESC, avg(misses) DESC, secret LIMIT ?3",
            )?;
            let tally = |row: &Row| {
                Ok(SecretTally { secret: row.get(0)?, played: row.get(1)?, won: row.get(2)?, average_misses: row.get(3)? })
            };
            statement.query_and_then(params![filter.player, filter.game, limit, today, filter.since()], tally)?.collect()
        })
    }
}

/// The first game that `condition` selects.
pub(super) fn first_game(
    db: &Connection,
    condition: &str,
    values: impl Params,
) -> Result<Option<SavedGame>, Fault> {
    let sql = format!("SELECT {GAME_COLUMNS} FROM games WHERE {condition} LIMIT 1");
    db.query_row(&sql, values, |row| Ok(load(db, row))).optional()?.transpose()
}

/// Every game that `condition` selects.
pub(super) fn all_games(
    db: &Connection,
    condition: &str,
    values: impl Params,
) -> Result<Vec<SavedGame>, Fault> {
    let mut statement =
        db.prepare_cached(&format!("SELECT {GAME_COLUMNS} FROM games WHERE {condition}"))?;
    statement.query_and_then(values, |row| load(db, row))?.collect()
}

pub(super) fn load(db: &Connection, row: &Row) -> Result<SavedGame, Fault> {
    let (id, player, hints) = (row.get(0)?, row.get(1)?, row.get(2)?);
    let guesses = row.get(3)?;
    let mut moves =
        db.prepare_cached("SELECT move FROM moves WHERE game_id = ? ORDER BY number")?;
    let turn = Option::zip(row.get(4)?, row.get(5)?);
    let hint_log = TakenHint::log_from(row.get(19)?)?;
    let logged_hints = hint_log.len();
    Ok(SavedGame {
        player,
        game: row.get(6)?,
        settings: row.get(7)?,
        variant: row.get(8)?,
        secret: row.get(9)?,
        context: row.get(10)?,
        origin: row.get(11)?,
        deal: row.get(12)?,
        day: row.get(13)?,
        family: row.get(14)?,
        turn: turn.map(|(id, round)| MatchTurn { id, round }),
        moves: moves.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?,
        misses: row.get(15)?,
        hints,
        hint_log,
        was_replayed: row.get(20)?,
        outcome: row.get(16)?,
        started_at: time(row.get(17)?)?,
        ended_at: row.get::<_, Option<_>>(18)?.map(time).transpose()?,
        bookmark: Some(Bookmark { id, player, guesses, hints, logged_hints, is_fresh: true }),
    })
}
