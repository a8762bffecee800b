//! How far a game has come in one store, and how two stores' versions of it compare.

use rusqlite::{Connection, Params, Row, params};

use crate::store::error::Fault;
use crate::store::games::add_moves;
use crate::store::history::{self, GAME_COLUMNS};
use crate::store::record::{
    GameId, GameKey, MatchId, MatchTurn, Outcome, SavedGame, TakenHint, Uid,
};

/// All that a store knows of one game.
pub(super) struct State {
    pub(super) id: GameId,
    pub(super) key: GameKey,
    pub(super) game: SavedGame,
    pub(super) recency: i64,
    /// The uid under which it was played, unless a guest played it.
    pub(super) uid: Option<Uid>,
}

impl State {
    /// The games that `condition` selects.
    pub(super) fn all(
        db: &Connection,
        condition: &str,
        values: impl Params,
    ) -> Result<Vec<Self>, Fault> {
        let state = |row: &Row| {
            // Five columns follow the game's own. Reading them by name would slow a merge down.
            let first = row.as_ref().column_count() - 5;
            Ok(Self {
                id: row.get(0)?,
                game: history::load(db, row)?,
                key: GameKey {
                    started_at: row.get(first)?,
                    serial: row.get(first + 1)?,
                    mark: row.get(first + 2)?,
                },
                recency: row.get(first + 3)?,
                uid: row.get(first + 4)?,
            })
        };
        let mut statement = db.prepare_cached(&format!(
            "SELECT {GAME_COLUMNS}, started_at, serial, mark, recency,
                 (SELECT ifnull(played_as, uid) FROM players WHERE players.id = player_id)
             FROM games WHERE {condition}"
        ))?;
        statement.query_and_then(values, state)?.collect()
    }

    pub(super) fn with_id(db: &Connection, id: GameId) -> Result<Self, Fault> {
        Self::all(db, "id = ?", [id])?.pop().ok_or(Fault::Damaged)
    }

    /// Whether play could have come to `later` from here, or has not moved at all.
    pub(super) fn leads_to(&self, later: &Self) -> bool {
        let (now, then) = (&self.game, &later.game);
        let has_same_end =
            (&now.moves, now.outcome, now.ended_at) == (&then.moves, then.outcome, then.ended_at);
        let can_go_on = now.outcome == Outcome::Playing && then.moves.starts_with(&now.moves);
        // A guest's game may be given to a player, but never the other way.
        (now.player.is_none() || then.player.is_some())
            && self.hints_taken() <= later.hints_taken()
            && (has_same_end || can_go_on)
    }

    fn hints_taken(&self) -> u32 {
        self.game.hints.saturating_sub(self.game.was_replayed.into())
    }

    /// Of two games that lay claim to one turn, or two states of one game, the lesser has the better
    /// claim: it ended first.
    pub(super) fn claim(&self) -> impl Ord + '_ {
        let Self { game, key, .. } = self;
        (
            game.ended_at.is_none(),
            game.ended_at,
            key,
            &game.moves,
            game.outcome.name(),
            self.hints_taken(),
        )
    }

    /// Stores it whole, but outside any match, and gives its id.
    pub(super) fn insert(&self, db: &Connection, id: Option<i64>) -> Result<GameId, Fault> {
        let Self { key, game, .. } = self;
        let mut statement = db.prepare_cached(
            "INSERT INTO games (id, started_at, serial, mark, recency, was_replayed, player_id, game,
                 settings, variant, secret, context, origin, deal, day, family, guesses,
                 misses, hints, hint_log, outcome, ended_at, played_as)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
                 nullif(?, (SELECT uid FROM players WHERE id = ?)))",
        )?;
        let id = statement.insert(params![
            id,
            key.started_at,
            key.serial,
            key.mark,
            self.recency,
            game.was_replayed,
            game.player,
            game.game,
            game.settings,
            game.variant,
            game.secret,
            game.context,
            game.origin,
            game.deal,
            game.day,
            game.family,
            game.moves.len() as u32,
            game.misses,
            game.hints,
            TakenHint::column_of(&game.hint_log)?,
            game.outcome,
            game.ended_at.map(|time| time.to_string()),
            self.uid,
            game.player,
        ])?;
        add_moves(db, GameId(id), &game.moves, 0)?;
        Ok(GameId(id))
    }
}

/// Gives `turn` to the game `id`, unless another has a better claim. The one that loses it stays in
/// the history, outside the match.
pub(super) fn claim_turn(db: &Connection, id: GameId, turn: MatchTurn) -> Result<(), Fault> {
    let claimant = State::with_id(db, id)?;
    let condition = "match_id = ? AND round = ? AND player_id = ?";
    let holder =
        State::all(db, condition, params![turn.id, turn.round, claimant.game.player])?.pop();
    let mut seat = db.prepare_cached("UPDATE games SET match_id = ?, round = ? WHERE id = ?")?;
    if let Some(holder) = holder {
        if holder.claim() <= claimant.claim() {
            return Ok(());
        }
        seat.execute(params![None::<MatchId>, None::<u32>, holder.id])?;
    }
    seat.execute(params![turn.id, turn.round, id])?;
    Ok(())
}
