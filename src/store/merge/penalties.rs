//! Applies the replay rule to games that could not see each other when they were played.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::Connection;

use super::state::State;
use crate::store::error::Fault;
use crate::store::record::{GameId, Origin, Outcome, PlayerId};
use crate::store::replays;

/// The players whose totals are out of date. `None` stands for the guests.
pub(super) type Stale = BTreeSet<Option<PlayerId>>;

/// What a game pays for sharing its deal with another. The greater takes the place of the lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Penalty {
    Hint,
    Replay,
}

/// The penalty that each game has yet to pay, with its player.
#[derive(Default)]
pub(super) struct Penalties(BTreeMap<GameId, (Penalty, Option<PlayerId>)>);

impl Penalties {
    /// Notes `penalty` for `state`, unless it has paid as much already.
    pub(super) fn add(&mut self, state: &State, penalty: Option<Penalty>) {
        if let Some(penalty) = penalty.filter(|_| penalty > state.penalty()) {
            let (worst, _) = self.0.entry(state.id).or_insert((penalty, state.game.player));
            *worst = penalty.max(*worst);
        }
    }

    /// Drops the penalty of a game that is being replaced.
    pub(super) fn remove(&mut self, id: GameId) {
        self.0.remove(&id);
    }

    /// Compares each two games that had the same deal and that `are_new_to_each_other`.
    pub(super) fn find(
        &mut self,
        db: &Connection,
        are_new_to_each_other: impl Fn(GameId, GameId) -> bool,
    ) -> Result<(), Fault> {
        replays::each_pair(db, |this, other| {
            if are_new_to_each_other(this, other) { self.compare(db, this, other) } else { Ok(()) }
        })
    }

    /// Compares the daily games of players who have been combined, each of whom had a try.
    pub(super) fn find_across_uids(&mut self, db: &Connection) -> Result<(), Fault> {
        replays::each_pair_across_uids(db, |this, other| self.compare(db, this, other))
    }

    fn compare(&mut self, db: &Connection, this: GameId, other: GameId) -> Result<(), Fault> {
        let this = State::with_id(db, this)?;
        self.add(&this, this.penalty_beside(&State::with_id(db, other)?));
        Ok(())
    }

    /// How many games will become replays.
    pub(super) fn replays(&self) -> u32 {
        self.0.values().filter(|(penalty, _)| *penalty == Penalty::Replay).count() as u32
    }

    pub(super) fn impose(self, db: &Connection) -> Result<Stale, Fault> {
        let mut stale = Stale::new();
        for (id, (penalty, player)) in self.0 {
            let change = match penalty {
                Penalty::Hint => "hints = hints + 1, was_replayed = TRUE",
                Penalty::Replay => {
                    "origin = 'replay', hints = hints - was_replayed, was_replayed = FALSE"
                }
            };
            db.prepare_cached(&format!("UPDATE games SET {change} WHERE id = ?"))?.execute([id])?;
            stale.insert(player);
        }
        Ok(stale)
    }
}

impl State {
    /// What the replay rule has cost it so far.
    pub(super) fn penalty(&self) -> Option<Penalty> {
        match self.game.origin {
            Origin::Replay => Some(Penalty::Replay),
            _ => self.game.was_replayed.then_some(Penalty::Hint),
        }
    }

    /// What the replay rule costs this ranked game, given that `other` had the same deal.
    fn penalty_beside(&self, other: &Self) -> Option<Penalty> {
        let is_unaided_win = self.game.outcome == Outcome::Won && self.game.hints == 0;
        if other.key == self.key {
            // One game went on in two stores, and the first to end has shown the secret.
            (other.game.ended_at.is_some() && other.claim() < self.claim())
                .then_some(Penalty::Replay)
        } else if other.key < self.key {
            Some(Penalty::Replay)
        } else {
            (is_unaided_win && Some(other.game.started_at) < self.game.ended_at)
                .then_some(Penalty::Hint)
        }
    }
}
