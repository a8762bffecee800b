//! Saves matches, and keeps the head-to-head record.

use std::cmp::Ordering;

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::contest::{Contestant, Match, Performance};
use super::error::{Fault, StoreError};
use super::handle::Store;
use super::history::first_game;
use super::record::{MatchId, MatchTurn, NEXT_RECENCY, PlayerId, SavedGame};
use crate::games::Rivals;

/// How one player's matches against another have gone, in one game.
pub(crate) struct Rivalry {
    pub(crate) player: String,
    pub(crate) opponent: String,
    pub(crate) game: String,
    pub(crate) won: u32,
    pub(crate) lost: u32,
    pub(crate) tied: u32,
}

impl Store {
    /// Begins a match among `players`, in that order. Gives `None` if one has just been erased.
    pub(crate) fn begin_match(
        &mut self,
        game: &str,
        settings: &str,
        rounds: u32,
        players: &[PlayerId],
    ) -> Result<Option<Match>, StoreError> {
        self.database.write(|db| {
            let mut player = db.prepare("SELECT 1 FROM players WHERE id = ?")?;
            for id in players {
                if !player.exists([id])? {
                    return Ok(None);
                }
            }
            let id = db
                .prepare(
                    "INSERT INTO matches (game, settings, rounds, mark) VALUES (?, ?, ?, random())",
                )?
                .insert(params![game, settings, rounds])?;
            for (number, player) in (1u32..).zip(players) {
                db.execute(
                    "INSERT INTO seats (match_id, number, player_id, recency) VALUES (?, ?, ?, 0)",
                    params![id, number, player],
                )?;
            }
            mark_as_latest(db, MatchId(id), players.iter().copied())?;
            load(db, MatchId(id))
        })
    }

    /// Makes this the match that its players resume, until they start something else.
    pub(crate) fn take_up_match(&mut self, contest: &Match) -> Result<(), StoreError> {
        let players = || contest.contestants.iter().map(|one| one.id);
        self.database.write(|db| mark_as_latest(db, contest.id, players()))
    }

    /// The match as it stands now, or `None` if too few of its players are left.
    pub(crate) fn match_now(&mut self, contest: &Match) -> Result<Option<Match>, StoreError> {
        self.database.read(|db| load(db, contest.id))
    }

    /// The game that `player` has begun in `turn`, if any.
    pub(crate) fn game_in_turn(
        &mut self,
        turn: MatchTurn,
        player: PlayerId,
    ) -> Result<Option<SavedGame>, StoreError> {
        let condition = "match_id = ? AND round = ? AND player_id = ?";
        self.database.read(|db| first_game(db, condition, params![turn.id, turn.round, player]))
    }

    /// The secrets that a match has had before `turn`.
    pub(crate) fn secrets_in_match(&mut self, turn: MatchTurn) -> Result<Rivals, StoreError> {
        self.database.read(|db| {
            let mut rivals = Rivals::default();
            let mut statement = db.prepare_cached(
                "SELECT round, secret FROM games INDEXED BY one_turn_each WHERE match_id = ? ORDER BY id",
            )?;
            for row in statement.query_map([turn.id], |row| Ok((row.get::<_, u32>(0)?, row.get(1)?)))? {
                match row? {
                    (round, secret) if turn.round == round => rivals.in_this_round.push(secret),
                    (_, secret) => rivals.in_earlier_rounds.push(secret),
                }
            }
            Ok(rivals)
        })
    }

    /// Each pair's record: from the side of `player` if given, or else once, the leader first.
    pub(crate) fn rivalries(
        &mut self,
        player: Option<PlayerId>,
        game: Option<&str>,
    ) -> Result<Vec<Rivalry>, StoreError> {
        self.catch_up();
        self.database.read(|db| {
            let mut statement = db.prepare(
                "SELECT one.name, other.name, game, won, lost, tied FROM rivalries
                 JOIN players AS one ON one.id = player_id JOIN players AS other ON other.id = opponent_id
                 WHERE game = ifnull(?2, game) AND iif(?1 IS NULL,
                     (won, other.folded_name) > (lost, one.folded_name), player_id = ?1)
                 ORDER BY game, one.folded_name, other.folded_name",
            )?;
            let rivalry = |row: &Row| {
                Ok(Rivalry { player: row.get(0)?, opponent: row.get(1)?, game: row.get(2)?, won: row.get(3)?, lost: row.get(4)?, tied: row.get(5)? })
            };
            statement.query_and_then(params![player, game], rivalry)?.collect()
        })
    }
}

fn mark_as_latest(
    db: &Connection,
    id: MatchId,
    players: impl IntoIterator<Item = PlayerId>,
) -> Result<(), Fault> {
    let mut update = db.prepare(&format!(
        "UPDATE seats SET recency = {NEXT_RECENCY}
         WHERE player_id = ?1 AND match_id = ?2 AND recency IS NOT NULL"
    ))?;
    for player in players {
        update.execute(params![player, id])?;
    }
    Ok(())
}

/// The player's latest unfinished match, if that is more recent than a game of `recency`.
pub(super) fn left_since(
    db: &Connection,
    player: Option<PlayerId>,
    game: Option<&str>,
    recency: i64,
) -> Result<Option<Match>, Fault> {
    let id = db.query_row(
        "SELECT id FROM seats JOIN matches ON id = match_id
         WHERE player_id = ? AND recency > ? AND game = ifnull(?, game) ORDER BY recency DESC LIMIT 1",
        params![player, recency, game],
        |row| row.get(0),
    );
    id.optional()?.map_or(Ok(None), |id| load(db, id))
}

pub(super) fn load(db: &Connection, id: MatchId) -> Result<Option<Match>, Fault> {
    let header = db
        .prepare_cached("SELECT game, settings, rounds FROM matches WHERE id = ?")?
        .query_row([id], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)));
    let Some((game, settings, rounds)) = header.optional()? else { return Ok(None) };

    let mut seats = db.prepare_cached(
        "SELECT id, name FROM seats JOIN players ON id = player_id WHERE match_id = ? ORDER BY number",
    )?;
    let mut games = db.prepare_cached(
        "SELECT outcome, guesses, misses, hints FROM games INDEXED BY one_turn_each
         WHERE match_id = ? AND player_id = ? AND outcome != 'playing' ORDER BY round",
    )?;
    let performance = |row: &Row| {
        Ok(Performance::new(row.get(0)?, row.get::<_, u32>(1)?.into(), row.get(2)?, row.get(3)?))
    };
    let contestant = |row: &Row| {
        let player = row.get(0)?;
        let performances =
            games.query_map(params![id, player], performance)?.collect::<Result<_, _>>()?;
        Ok(Contestant { id: player, name: row.get(1)?, performances })
    };
    let contestants = seats.query_map([id], contestant)?.collect::<Result<_, _>>()?;
    Ok(Some(Match { id, game, settings, rounds, contestants }))
}

/// Whether `player` is in the unfinished match and has not begun `turn`, in this process or another.
pub(super) fn is_open(db: &Connection, turn: MatchTurn, player: PlayerId) -> Result<bool, Fault> {
    let mut statement = db.prepare_cached(
        "SELECT 1 FROM seats WHERE match_id = ?1 AND player_id = ?3 AND recency IS NOT NULL
         AND NOT EXISTS (SELECT 1 FROM games WHERE match_id = ?1 AND round = ?2 AND player_id = ?3)",
    )?;
    Ok(statement.exists(params![turn.id, turn.round, player])?)
}

/// Once every turn is played, closes the match and adds it to the head-to-head record.
pub(super) fn conclude_if_over(db: &Connection, id: MatchId) -> Result<(), Fault> {
    let Some(contest) = load(db, id)?.filter(|contest| contest.next_turn().is_none()) else {
        return Ok(());
    };
    let closed = db.execute(
        "UPDATE seats SET recency = NULL WHERE match_id = ? AND recency IS NOT NULL",
        [id],
    )?;
    if closed == 0 {
        return Ok(());
    }
    let mut count = db.prepare_cached(
        "INSERT INTO rivalries (player_id, opponent_id, game, won, lost, tied) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT DO UPDATE SET won = won + ?4, lost = lost + ?5, tied = tied + ?6",
    )?;
    for one in &contest.contestants {
        for other in contest.contestants.iter().filter(|other| other.id != one.id) {
            let result = contest.points(one).cmp(&contest.points(other));
            let [won, lost, tied] =
                [Ordering::Greater, Ordering::Less, Ordering::Equal].map(|way| way == result);
            count.execute(params![one.id, other.id, contest.game, won, lost, tied])?;
        }
    }
    Ok(())
}

pub(super) fn played_by(db: &Connection, player: PlayerId) -> Result<Vec<MatchId>, Fault> {
    let mut statement = db.prepare("SELECT match_id FROM seats WHERE player_id = ?")?;
    Ok(statement.query_map([player], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Updates a match that has lost a seat. If only one player is left, the match goes and its games stay.
pub(super) fn close_ranks(db: &Connection, id: MatchId) -> Result<(), Fault> {
    db.execute("DELETE FROM matches WHERE id = ?1 AND (SELECT count(*) FROM seats WHERE match_id = ?1) < 2", [id])?;
    conclude_if_over(db, id)
}

/// Recounts the head-to-head record, by opening every match and concluding those that are over.
pub(super) fn recount_rivalries(db: &Connection) -> Result<(), Fault> {
    db.execute_batch("DELETE FROM rivalries; UPDATE seats SET recency = 1 WHERE recency IS NULL")?;
    let mut ids = db.prepare("SELECT id FROM matches")?;
    ids.query_map([], |row| row.get(0))?.try_for_each(|id| conclude_if_over(db, id?))
}
