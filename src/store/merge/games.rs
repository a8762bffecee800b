//! Adds the games that this store lacks, brings those that it has up to date, and finds the replays.

use std::sync::mpsc;
use std::thread;

use foldhash::HashMap;
use rusqlite::{Connection, params};

use super::matches::MatchIds;
use super::penalties::{Penalties, Stale};
use super::players::PlayerIds;
use super::source::Source;
use super::state::{State, claim_turn};
use super::{Changes, free_id};
use crate::monitor::{self, Monitor};
use crate::store::backup::Holdings;
use crate::store::error::Fault;
use crate::store::record::{GameId, GameKey, MatchTurn, TakenHint};

/// Games read at a time, so that memory does not grow with the other store.
const PAGE_ROWS: u32 = 500;

/// Which of the two stores had a game as it now stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Side {
    Ours,
    Theirs,
    Both,
}

struct Merger<'a> {
    db: &'a Connection,
    changes: &'a mut Changes,
    /// A game that is not listed is ours alone.
    sides: HashMap<GameId, Side>,
    penalties: Penalties,
    stale: Stale,
}

/// Gives the players whose totals are now out of date.
pub(super) fn add(
    db: &Connection,
    source: &mut Source,
    players: &PlayerIds,
    matches: &MatchIds,
    changes: &mut Changes,
    monitor: &dyn Monitor,
) -> Result<Stale, Fault> {
    let mut merger = Merger {
        db,
        changes,
        sides: HashMap::default(),
        penalties: Penalties::default(),
        stale: Stale::new(),
    };
    let total = source.read(Holdings::of)?.games;
    let mut done = 0;
    each_page(source, |page| {
        done += page.len() as u64;
        for theirs in page.into_iter().filter_map(|state| with_our_ids(state, players, matches)) {
            merger.take(&theirs)?;
        }
        monitor.progress(done, total.into());
        Ok(monitor::check(monitor)?)
    })?;
    merger.finish()
}

/// A game of the other store, with its player and match as this one numbers them. `None` if its
/// player was forgotten here.
fn with_our_ids(mut state: State, players: &PlayerIds, matches: &MatchIds) -> Option<State> {
    state.game.player = match state.uid {
        Some(uid) => Some(players.of_uid(uid)?),
        None => None,
    };
    state.game.turn =
        state.game.turn.and_then(|turn| Some(MatchTurn { id: *matches.get(&turn.id)?, ..turn }));
    Some(state)
}

/// Calls `visit` with the games of `source`, a page at a time, while another thread reads ahead.
fn each_page(
    source: &mut Source,
    mut visit: impl FnMut(Vec<State>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    thread::scope(|scope| {
        let (sender, pages) = mpsc::sync_channel(1);
        thread::Builder::new().spawn_scoped(scope, move || {
            let mut next = Some(GameId(i64::MIN));
            while let Some(last) = next {
                let page = source.read(|db| page_after(db, last));
                next = page.as_ref().ok().and_then(|page| Some(page.last()?.id));
                if sender.send(page).is_err() {
                    break;
                }
            }
        })?;
        pages.into_iter().try_for_each(|page| visit(page?))
    })
}

fn page_after(db: &Connection, last: GameId) -> Result<Vec<State>, Fault> {
    let page = State::all(db, "id > ? ORDER BY id LIMIT ?", params![last, PAGE_ROWS])?;
    if page.iter().all(|state| state.game.is_sound()) { Ok(page) } else { Err(Fault::Damaged) }
}

impl Merger<'_> {
    fn take(&mut self, theirs: &State) -> Result<(), Fault> {
        let GameKey { started_at, serial, mark } = &theirs.key;
        let condition = "(started_at, serial, mark) = (?, ?, ?)";
        let kin = State::all(self.db, condition, params![started_at, serial, mark])?;
        let id = match kin.iter().find(|ours| theirs.leads_to(ours)) {
            Some(later) if !later.leads_to(theirs) => later.id,
            Some(ours) if ours.game.player == theirs.game.player => self.share(ours, theirs)?,
            // Two players have claimed one guest's game. The lesser uid gets it, in every store.
            Some(ours) if ours.uid < theirs.uid => ours.id,
            Some(_) | None => self.adopt(theirs, &kin)?,
        };
        let earlier_turn = || kin.iter().find(|ours| ours.id == id)?.game.turn;
        theirs.game.turn.or_else(earlier_turn).map_or(Ok(()), |turn| claim_turn(self.db, id, turn))
    }

    /// Both stores have the game as it stands, though only one may know that it was dealt twice.
    fn share(&mut self, ours: &State, theirs: &State) -> Result<GameId, Fault> {
        self.sides.insert(ours.id, Side::Both);
        if theirs.recency > ours.recency {
            self.db.execute(
                "UPDATE games SET recency = ? WHERE id = ?",
                params![theirs.recency, ours.id],
            )?;
        }
        // The fuller log stays. A tie goes by the contents, so that order does not matter.
        let (our_log, their_log) = (&ours.game.hint_log, &theirs.game.hint_log);
        if (their_log.len(), their_log) > (our_log.len(), our_log) {
            self.db.execute(
                "UPDATE games SET hint_log = ? WHERE id = ?",
                params![TakenHint::column_of(their_log)?, ours.id],
            )?;
        }
        self.penalties.add(ours, theirs.penalty());
        Ok(ours.id)
    }

    /// Adds a state that this store lacks, in place of any of its `kin` that led to it.
    fn adopt(&mut self, theirs: &State, kin: &[State]) -> Result<GameId, Fault> {
        let earlier: Vec<_> = kin.iter().filter(|ours| ours.leads_to(theirs)).collect();
        for ours in &earlier {
            self.db.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([ours.id])?;
            self.sides.remove(&ours.id);
            self.penalties.remove(ours.id);
            self.stale.insert(ours.game.player);
        }
        let id = match earlier.first() {
            Some(ours) => {
                self.changes.advanced += 1;
                Some(ours.id.0)
            }
            None => {
                self.changes.added.games += 1;
                self.changes.forked +=
                    u32::from(kin.iter().any(|ours| self.side(ours.id) == Side::Ours));
                free_id(self.db, "games", theirs.id.0)?
            }
        };
        let id = theirs.insert(self.db, id)?;
        self.sides.insert(id, Side::Theirs);
        self.stale.insert(theirs.game.player);
        Ok(id)
    }

    fn side(&self, id: GameId) -> Side {
        self.sides.get(&id).copied().unwrap_or(Side::Ours)
    }

    /// Applies the replay rule to games that meet for the first time. Those that have been in one
    /// store, under one uid, keep the verdict that they had there.
    fn finish(mut self) -> Result<Stale, Fault> {
        let mut penalties = std::mem::take(&mut self.penalties);
        let has_ours = Holdings::of(self.db)?.games as usize > self.sides.len();
        if has_ours && self.sides.values().any(|&side| side == Side::Theirs) {
            penalties.find(self.db, |this, other| {
                matches!(
                    (self.side(this), self.side(other)),
                    (Side::Ours, Side::Theirs) | (Side::Theirs, Side::Ours)
                )
            })?;
        }
        penalties.find_across_uids(self.db)?;
        self.changes.replays = penalties.replays();
        self.stale.extend(penalties.impose(self.db)?);
        Ok(self.stale)
    }
}
