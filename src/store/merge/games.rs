//! Adds the games that this store lacks, brings those that it has up to date, and finds the replays.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc;
use std::thread;

use foldhash::HashMap;
use rusqlite::{Connection, params};

use super::matches::MatchIds;
use super::players::PlayerIds;
use super::source::Source;
use super::state::{Penalty, State};
use super::{Merged, free_id};
use crate::monitor::{self, Monitor};
use crate::store::backup::Holdings;
use crate::store::error::Fault;
use crate::store::record::{Birth, GameId, MatchTurn, PlayerId, TakenHint};
use crate::store::replays;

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
    merged: &'a mut Merged,
    /// A game that is not listed is ours alone.
    sides: HashMap<GameId, Side>,
    /// The players, or the guests, whose totals are out of date.
    touched: BTreeSet<Option<PlayerId>>,
}

/// Gives the players, or the guests, whose totals are now out of date.
pub(super) fn add(
    db: &Connection,
    source: &mut Source,
    players: &PlayerIds,
    matches: &MatchIds,
    merged: &mut Merged,
    monitor: &dyn Monitor,
) -> Result<BTreeSet<Option<PlayerId>>, Fault> {
    let mut merger = Merger { db, merged, sides: HashMap::default(), touched: BTreeSet::new() };
    let total = source.read(Holdings::of)?.games;
    let mut done = 0;
    each_page(source, |page| {
        done += page.len() as u64;
        for mut theirs in page {
            let game = &mut theirs.game;
            game.player = game.player.and_then(|id| players.get(&id).copied());
            game.turn =
                game.turn.and_then(|turn| Some(MatchTurn { id: *matches.get(&turn.id)?, ..turn }));
            merger.take(&theirs)?;
        }
        monitor.progress(done, total.into());
        Ok(monitor::check(monitor)?)
    })?;
    merger.find_replays()?;
    Ok(merger.touched)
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
        let Birth { started_at, serial, mark } = &theirs.birth;
        let condition = "(started_at, serial, mark) = (?, ?, ?)";
        let kin = State::all(self.db, condition, params![started_at, serial, mark])?;
        let id = match kin.iter().find(|ours| theirs.leads_to(ours)) {
            Some(ours) if ours.leads_to(theirs) => self.share(ours, theirs)?,
            Some(later) => later.id,
            None => self.adopt(theirs, &kin)?,
        };
        let earlier_turn = || kin.iter().find(|ours| ours.id == id)?.game.turn;
        theirs.game.turn.or_else(earlier_turn).map_or(Ok(()), |turn| self.claim_turn(id, turn))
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
        if let Some(penalty) = theirs.penalty().filter(|&penalty| Some(penalty) > ours.penalty()) {
            self.penalize(ours.id, ours.game.player, penalty)?;
        }
        Ok(ours.id)
    }

    /// Adds a state that this store lacks, in place of any of its `kin` that led to it.
    fn adopt(&mut self, theirs: &State, kin: &[State]) -> Result<GameId, Fault> {
        let earlier: Vec<_> = kin.iter().filter(|ours| ours.leads_to(theirs)).collect();
        for ours in &earlier {
            self.db.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([ours.id])?;
            self.sides.remove(&ours.id);
            self.touched.insert(ours.game.player);
        }
        let id = match earlier.first() {
            Some(ours) => {
                self.merged.advanced += 1;
                Some(ours.id.0)
            }
            None => {
                self.merged.added.games += 1;
                self.merged.forked +=
                    u32::from(kin.iter().any(|ours| self.side(ours.id) == Side::Ours));
                free_id(self.db, "games", theirs.id.0)?
            }
        };
        let id = theirs.insert(self.db, id)?;
        self.sides.insert(id, Side::Theirs);
        self.touched.insert(theirs.game.player);
        Ok(id)
    }

    /// Gives `turn` to the game `id`, unless another has a better claim. The one that loses it stays
    /// in the history, outside the match.
    fn claim_turn(&self, id: GameId, turn: MatchTurn) -> Result<(), Fault> {
        let claimant = State::with_id(self.db, id)?;
        let condition = "match_id = ? AND round = ? AND player_id = ?";
        let holder =
            State::all(self.db, condition, params![turn.id, turn.round, claimant.game.player])?
                .pop();
        let mut seat =
            self.db.prepare_cached("UPDATE games SET match_id = ?, round = ? WHERE id = ?")?;
        match holder {
            Some(holder) if holder.claim() <= claimant.claim() => return Ok(()),
            Some(holder) => seat.execute(params![None::<i64>, None::<u32>, holder.id])?,
            None => 0,
        };
        seat.execute(params![turn.id, turn.round, id])?;
        Ok(())
    }

    fn side(&self, id: GameId) -> Side {
        self.sides.get(&id).copied().unwrap_or(Side::Ours)
    }

    /// Applies the replay rule to games that meet for the first time. Those that have been in one
    /// store keep the verdict that they had there.
    fn find_replays(&mut self) -> Result<(), Fault> {
        let has_ours = Holdings::of(self.db)?.games as usize > self.sides.len();
        if !has_ours || !self.sides.values().any(|&side| side == Side::Theirs) {
            return Ok(());
        }
        let mut owed = BTreeMap::new();
        replays::each_pair(self.db, |this, other| {
            if let (Side::Ours, Side::Theirs) | (Side::Theirs, Side::Ours) =
                (self.side(this), self.side(other))
            {
                let this = State::with_id(self.db, this)?;
                let penalty = this.penalty_beside(&State::with_id(self.db, other)?);
                let worst = owed.entry((this.id, this.game.player)).or_insert(None);
                *worst = penalty.max(*worst);
            }
            Ok(())
        })?;
        for ((id, player), penalty) in owed {
            penalty.map(|penalty| self.penalize(id, player, penalty)).transpose()?;
        }
        Ok(())
    }

    fn penalize(
        &mut self,
        id: GameId,
        player: Option<PlayerId>,
        penalty: Penalty,
    ) -> Result<(), Fault> {
        self.merged.replays += u32::from(penalty == Penalty::Replay);
        self.touched.insert(player);
        penalty.impose(self.db, id)
    }
}
