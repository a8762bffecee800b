//! The state that a game has reached in one store, and how two states of one game compare.

use rusqlite::{Connection, Params, Row, params};

use crate::store::error::Fault;
use crate::store::games::add_moves;
use crate::store::history::{self, GAME_COLUMNS};
use crate::store::record::{Birth, GameId, Origin, Outcome, SavedGame, TakenHint};

/// All that a store knows of one game.
pub(super) struct State {
    pub(super) id: GameId,
    pub(super) birth: Birth,
    pub(super) game: SavedGame,
    pub(super) recency: i64,
}

impl State {
    /// The games that `condition` selects.
    pub(super) fn all(
        db: &Connection,
        condition: &str,
        values: impl Params,
    ) -> Result<Vec<Self>, Fault> {
        let state = |row: &Row| {
            Ok(Self {
                id: row.get("id")?,
                birth: Birth::of(row)?,
                game: history::load(db, row)?,
                recency: row.get("recency")?,
            })
        };
        let mut statement = db.prepare_cached(&format!(
            "SELECT {GAME_COLUMNS}, serial, mark, recency FROM games WHERE {condition}"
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
        let Self { game, birth, .. } = self;
        (
            game.ended_at.is_none(),
            game.ended_at,
            birth,
            &game.moves,
            game.outcome.name(),
            self.hints_taken(),
        )
    }

    /// Stores it whole, but outside any match, and gives its id.
    pub(super) fn insert(&self, db: &Connection, id: Option<i64>) -> Result<GameId, Fault> {
        let Self { birth, game, .. } = self;
        let mut statement = db.prepare_cached(
            "INSERT INTO games (id, started_at, serial, mark, recency, was_replayed, player_id, game,
                 settings, variant, secret, context, origin, deal, day, family, guesses,
                 misses, hints, hint_log, outcome, ended_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        let id = statement.insert(params![
            id,
            birth.started_at,
            birth.serial,
            birth.mark,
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
        ])?;
        add_moves(db, GameId(id), &game.moves, 0)?;
        Ok(GameId(id))
    }

    /// What the replay rule has cost it so far.
    pub(super) fn penalty(&self) -> Option<Penalty> {
        match self.game.origin {
            Origin::Replay => Some(Penalty::Replay),
            _ => self.game.was_replayed.then_some(Penalty::Hint),
        }
    }

    /// What the replay rule costs this ranked game, given that `other` had the same deal.
    pub(super) fn penalty_beside(&self, other: &Self) -> Option<Penalty> {
        let is_unaided_win = self.game.outcome == Outcome::Won && self.game.hints == 0;
        if other.birth == self.birth {
            // One game went on in two stores, and the first to end has shown the secret.
            (other.game.ended_at.is_some() && other.claim() < self.claim())
                .then_some(Penalty::Replay)
        } else if other.birth < self.birth {
            Some(Penalty::Replay)
        } else {
            (is_unaided_win && Some(other.game.started_at) < self.game.ended_at)
                .then_some(Penalty::Hint)
        }
    }
}

/// What a game pays for sharing its deal with another. The greater takes the place of the lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Penalty {
    Hint,
    Replay,
}

impl Penalty {
    pub(super) fn impose(self, db: &Connection, id: GameId) -> Result<(), Fault> {
        let change = match self {
            Self::Hint => "hints = hints + 1, was_replayed = TRUE",
            Self::Replay => "origin = 'replay', hints = hints - was_replayed, was_replayed = FALSE",
        };
        db.prepare_cached(&format!("UPDATE games SET {change} WHERE id = ?"))?.execute([id])?;
        Ok(())
    }
}
