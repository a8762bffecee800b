//! Saves games move by move, finds the one that a player left last, and hands a guest's to a player.

use rusqlite::{Connection, OptionalExtension, params};

use super::contest::Match;
use super::error::{Fault, StoreError};
use super::handle::Store;
use super::history::first_game;
use super::record::{
    Bookmark, GameId, NEXT_RECENCY, Origin, Outcome, PlayerId, SavedGame, TakenHint,
};
use super::scores::Record;
use super::tally::Board;
use super::{matches, recount, replays, scores};

/// The result of saving a game.
#[derive(Debug, PartialEq)]
pub(crate) enum Saved {
    /// Stored, with no effect on the scores.
    Stored,
    /// Stored and added to the scores.
    Counted(Record),
    /// Refused: another process has moved in this game, ended it or erased it.
    Overtaken,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Which<'a> {
    Any,
    /// Of the named game, or of any.
    Finished(Option<&'a str>),
}

/// Something to resume.
pub(crate) enum Unfinished {
    Game(Box<SavedGame>),
    Match(Match),
}

impl Store {
    /// Stores whatever the store lacks of `game`, so one success makes up for earlier failures.
    ///
    /// A game that turns out to have been dealt before becomes an [`Origin::Replay`].
    pub(crate) fn save_game(&mut self, game: &mut SavedGame) -> Result<Saved, StoreError> {
        // Streaks and matches need their games in order.
        let saved = self.save_backlog().and_then(|()| self.save(game));
        if !matches!(saved, Ok(Saved::Overtaken)) {
            self.guest_words.note(game);
        }
        saved
    }

    /// Takes a game that could not be saved, to try again at each later chance and at exit.
    pub(crate) fn keep_trying(&mut self, game: SavedGame) {
        self.backlog.push(game);
    }

    /// Tries again to save the games that were refused, and tells whether all are saved now.
    pub(crate) fn catch_up(&mut self) -> bool {
        self.save_backlog().is_ok()
    }

    fn save_backlog(&mut self) -> Result<(), StoreError> {
        while !self.backlog.is_empty() {
            let mut game = self.backlog.remove(0);
            if let Err(error) = self.save(&mut game) {
                self.backlog.insert(0, game);
                return Err(error);
            }
        }
        Ok(())
    }

    fn save(&mut self, game: &mut SavedGame) -> Result<Saved, StoreError> {
        let stored = self.database.write(|db| match game.bookmark {
            Some(bookmark) => advance(db, game, bookmark),
            None if !can_begin(db, game)? => Ok(None),
            None => advance(db, game, insert(db, game)?),
        })?;
        let Some(stored) = stored else { return Ok(Saved::Overtaken) };
        game.origin = stored.origin;
        game.hints = stored.bookmark.hints;
        game.hint_log = stored.hint_log;
        game.was_replayed = stored.was_replayed;
        game.bookmark = Some(stored.bookmark);
        Ok(stored.saved)
    }

    /// The game that `player` started or resumed last.
    pub(crate) fn latest_game(
        &mut self,
        player: Option<PlayerId>,
        which: Which,
    ) -> Result<Option<SavedGame>, StoreError> {
        let (condition, game) = match which {
            Which::Any => ("TRUE", None),
            Which::Finished(game) => ("outcome != 'playing'", game),
        };
        self.catch_up();
        self.database.read(|db| latest(db, player, condition, game))
    }

    /// The unfinished game or match that `player` started or resumed last, of one game or of any.
    pub(crate) fn unfinished(
        &mut self,
        player: Option<PlayerId>,
        game: Option<&str>,
    ) -> Result<Option<Unfinished>, StoreError> {
        self.database.read(|db| {
            let alone = latest(db, player, "outcome = 'playing' AND match_id IS NULL", game)?;
            let id = alone.as_ref().and_then(|game| game.bookmark).map(|bookmark| bookmark.id);
            let recency = db
                .query_row("SELECT recency FROM games WHERE id = ?", [id], |row| row.get(0))
                .optional()?;
            Ok(match matches::left_since(db, player, game, recency.unwrap_or(0))? {
                Some(contest) => Some(Unfinished::Match(contest)),
                None => alone.map(|game| Unfinished::Game(game.into())),
            })
        })
    }

    /// Takes back the latest unfinished game of this run that the store lacks, if `is_wanted`.
    pub(crate) fn take_unsaved(
        &mut self,
        is_wanted: impl Fn(&SavedGame) -> bool,
    ) -> Option<SavedGame> {
        self.catch_up();
        let at = self
            .backlog
            .iter()
            .rposition(|game| game.outcome == Outcome::Playing && is_wanted(game))?;
        Some(self.backlog.remove(at))
    }

    /// Gives a guest's finished game to `player`, scores and all, and returns it as it now is. A
    /// daily game becomes a replay if they have had their try. `None` if it is a guest's no longer.
    pub(crate) fn claim(
        &mut self,
        game: &SavedGame,
        player: PlayerId,
    ) -> Result<Option<SavedGame>, StoreError> {
        let Some(id) = game.bookmark.map(|bookmark| bookmark.id) else { return Ok(None) };
        self.database.write(|db| {
            let condition = "id = ? AND player_id IS NULL AND outcome != 'playing'";
            let Some(mut game) = first_game(db, condition, [id])? else { return Ok(None) };
            game.player = Some(player);
            if game.origin == Origin::Daily && replays::was_dealt_before(db, &game)? {
                game.origin = Origin::Replay;
            }
            db.execute(
                &format!("UPDATE games SET player_id = ?1, recency = {NEXT_RECENCY}, origin = ?2 WHERE id = ?3"),
                params![player, game.origin, id],
            )?;
            for whose in [None, Some(player)] {
                recount::player(db, whose, Some(Board { game: &game.game, variant: &game.variant }))?;
            }
            first_game(db, "id = ?", [id])
        })
    }

    /// Removes a game that has had no move or hint, and tells whether that was still so.
    pub(crate) fn withdraw(&mut self, game: &SavedGame) -> Result<bool, StoreError> {
        let Some(bookmark) = game.bookmark else { return Ok(true) };
        let sql = "DELETE FROM games WHERE id = ? AND outcome = 'playing' AND guesses + hints = 0";
        self.database.write(|db| Ok(db.execute(sql, [bookmark.id])? > 0))
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.catch_up();
    }
}

fn latest(
    db: &Connection,
    player: Option<PlayerId>,
    condition: &str,
    game: Option<&str>,
) -> Result<Option<SavedGame>, Fault> {
    let condition = format!(
        "player_id IS ?1 AND {condition} AND game = ifnull(?2, game) ORDER BY recency DESC"
    );
    first_game(db, &condition, params![player, game])
}

/// Whether its player still exists, and in a match still has this turn to take.
fn can_begin(db: &Connection, game: &SavedGame) -> Result<bool, Fault> {
    Ok(match (game.player, game.turn) {
        (None, _) => true,
        (Some(player), None) => {
            db.prepare_cached("SELECT 1 FROM players WHERE id = ?")?.exists([player])?
        }
        (Some(player), Some(turn)) => matches::is_open(db, turn, player)?,
    })
}

/// Adds `game` as it stood before its first move.
fn insert(db: &Connection, game: &SavedGame) -> Result<Bookmark, Fault> {
    let origin = if replays::was_dealt_before(db, game)? { Origin::Replay } else { game.origin };
    // Its recency is at least the time, so that it compares with games from other stores.
    let sql = format!(
        "INSERT INTO games (player_id, recency, game, settings, variant, secret, context, origin,
             deal, day, match_id, round, started_at, family, outcome, guesses, hints,
             serial, mark)
         VALUES (?1, max({NEXT_RECENCY}, ?14), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13,
             'playing', 0, 0,
             (SELECT 1 + ifnull(max(serial), 0) FROM games WHERE started_at = ?12), random())"
    );
    let id = db.prepare_cached(&sql)?.insert(params![
        game.player,
        game.game,
        game.settings,
        game.variant,
        game.secret,
        game.context,
        origin,
        game.deal,
        game.day,
        game.turn.map(|turn| turn.id),
        game.turn.map(|turn| turn.round),
        game.started_at.to_string(),
        game.family,
        game.started_at.as_second(),
    ])?;
    Ok(Bookmark {
        id: GameId(id),
        player: game.player,
        guesses: 0,
        hints: 0,
        logged_hints: 0,
        is_fresh: false,
    })
}

/// Adds the `moves` of the game `id`, but for the first ones that are `stored` already.
pub(super) fn add_moves(
    db: &Connection,
    id: GameId,
    moves: &[String],
    stored: u32,
) -> Result<(), Fault> {
    let mut add =
        db.prepare_cached("INSERT INTO moves (game_id, number, move) VALUES (?, ?, ?)")?;
    for (number, text) in (1u32..).zip(moves).skip(stored as usize) {
        add.execute(params![id, number, text])?;
    }
    Ok(())
}

/// What the store has after a save. Other processes and merges may have added to the game.
struct Advanced {
    saved: Saved,
    origin: Origin,
    hint_log: Vec<TakenHint>,
    was_replayed: bool,
    bookmark: Bookmark,
}

/// Brings the stored game from `bookmark` up to `game`, and its scores and match with it.
/// Gives `None`, changing nothing, if the stored game is no longer where the bookmark says.
fn advance(
    db: &Connection,
    game: &SavedGame,
    bookmark: Bookmark,
) -> Result<Option<Advanced>, Fault> {
    let Bookmark { id, .. } = bookmark;
    let mut unmoved = db.prepare_cached(
        "SELECT hints, hint_log, origin FROM games
         WHERE id = ? AND player_id IS ? AND guesses = ? AND outcome = 'playing'",
    )?;
    let stored: Option<(u32, _, Origin)> = unmoved
        .query_row(params![id, bookmark.player, bookmark.guesses], |row| row.try_into())
        .optional()?;
    // The store has the last word on the origin, since a merge may have found a replay.
    let Some((hints, hint_log, origin)) = stored else { return Ok(None) };
    // Hints taken in other processes count too.
    let hints = hints.saturating_add(game.hints - bookmark.hints);
    let mut hint_log = TakenHint::log_from(hint_log)?;
    hint_log.extend(game.hint_log.iter().skip(bookmark.logged_hints).cloned());
    let guesses = game.moves.len() as u32;

    // Indexed columns are set only when they change, which keeps a move down to two pages.
    if bookmark.is_fresh || bookmark.player != game.player {
        let sql =
            format!("UPDATE games SET player_id = ?1, recency = {NEXT_RECENCY} WHERE id = ?2");
        db.prepare_cached(&sql)?.execute(params![game.player, id])?;
    }
    // A replay of the deal while this game waited may have shown the secret.
    let was_replayed =
        game.outcome == Outcome::Won && hints == 0 && replays::was_dealt_since(db, id, origin)?;
    let hints = hints + u32::from(was_replayed);
    db.prepare_cached(
        "UPDATE games SET guesses = ?, misses = ?, hints = ?, hint_log = ?, was_replayed = ?
         WHERE id = ?",
    )?
    .execute(params![
        guesses,
        game.misses,
        hints,
        TakenHint::column_of(&hint_log)?,
        was_replayed,
        id
    ])?;
    add_moves(db, id, &game.moves, bookmark.guesses)?;
    if let Some(ended_at) = game.ended_at {
        db.prepare_cached("UPDATE games SET outcome = ?, ended_at = ? WHERE id = ?")?
            .execute(params![game.outcome, ended_at.to_string(), id])?;
        if let Some(turn) = game.turn {
            matches::conclude_if_over(db, turn.id)?;
        }
    }
    let counts = origin.is_ranked() && guesses > 0;
    let record = if counts { scores::count(db, game, bookmark, hints)? } else { None };
    let saved = record.map_or(Saved::Stored, |it| Saved::Counted(Record { was_replayed, ..it }));
    let logged_hints = hint_log.len();
    let bookmark =
        Bookmark { id, player: game.player, guesses, hints, logged_hints, is_fresh: false };
    Ok(Some(Advanced { saved, origin, hint_log, was_replayed, bookmark }))
}
