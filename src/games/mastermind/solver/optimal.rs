//! The exact search: depth-first branch and bound for the least total of guesses.
//!
//! The total of a guess is one for each candidate plus the least total of each part it leaves, and
//! the least total of a position is that of its best guess. Every question comes with a limit, and
//! the search stops as soon as it can prove that the answer is not below it.
//! With limited tries, a total also counts the games that are lost; see `totals.rs`.
//! `docs/mastermind-search.md` tells the whole story.

use std::sync::Mutex;

use super::criterion::{Criterion, Rating};
use super::effort::{Abandoned, BarShare, Effort};
use super::guess_table::GuessTable;
use super::memo::{Bound, Memo};
use super::packed::Packed;
use super::position::{Partition, Position, confusions};
use super::rating::rating_steps;
use super::survey::{Rated, Survey};
use super::symmetry::Symmetry;
use super::totals::{Branching, LOSS, Tries};
use crate::parallel::threads::{Threads, lock};

/// Above every real total.
const NO_LIMIT: u32 = 1 << 30;

/// Threads share out a position's guesses if it has this many candidates. Fewer keeps the cores
/// busier, but starts threads for less work.
const MIN_SHARED_SIZE: u32 = 100;
/// With fewer guesses than this to try, the threads go down to the parts instead, where the work
/// divides more evenly.
const MIN_SHARED_GUESSES: usize = 12;
/// A part this large has work for all the threads. Smaller ones are searched side by side.
const LARGE_PART: usize = 300;

/// What trying a guess costs for each candidate, in the steps of [`rating_steps`].
const TRY_STEPS: u64 = 50;
/// What listing a guess and testing it for symmetry costs, in the same steps.
const LIST_STEPS: u64 = 50;

/// What a position inherits from the one before it.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) table: &'a GuessTable,
    pub(super) branching: Branching,
    pub(super) tries: Tries,
    pub(super) threads: Threads,
    pub(super) bar: BarShare,
}

/// What to do about guesses with the same total.
#[derive(Clone, Copy)]
enum Ties {
    /// Only the total matters, so the first guess to reach it stands.
    Ignore,
    /// Prefer a guess that can win, then the lowest. The order of trying then makes no difference.
    Break,
}

/// The best guess so far in one position, shared by the threads that try to beat it.
struct Leader {
    best: Mutex<Rated>,
    ties: Ties,
}

impl Leader {
    /// Starts with a stand-in that only a total below `limit` beats.
    fn new(limit: u32, ties: Ties) -> Self {
        Self {
            best: Mutex::new(Rated { rating: Rating::new(limit, true), guess: Packed::BLANK }),
            ties,
        }
    }

    /// The total that `rival` must stay below to take the lead.
    fn limit_for(&self, rival: Rated) -> u32 {
        let best = *lock(&self.best);
        let total = best.rating.value();
        match self.ties {
            Ties::Break if rival.with_value(total) < best => total + 1,
            _ => total,
        }
    }

    /// A total that no rival may reach and take the lead.
    fn limit(&self) -> u32 {
        self.limit_for(Rated { rating: Rating::new(0, true), guess: Packed::BLANK })
    }

    fn offer(&self, rival: Rated) {
        let mut best = lock(&self.best);
        *best = rival.min(*best);
    }
}

/// One exact search. What it proves about one position speeds up the next.
pub(super) struct Search<'a> {
    effort: &'a Effort<'a>,
    memo: Memo,
}

impl<'a> Search<'a> {
    pub(super) fn new(effort: &'a Effort<'a>) -> Self {
        Self { effort, memo: Memo::new() }
    }

    /// The best guess, rated by its total. There must be two tries or more.
    pub(super) fn best_guess(&self, position: &Position, scope: Scope) -> Result<Rated, Abandoned> {
        let best_below = |limit| {
            let leader = Leader::new(limit, Ties::Break);
            self.try_guesses(position, scope, &leader).map(|_| *lock(&leader.best))
        };
        if let Bound::Exactly(total) = self.glance(&position.candidates, scope) {
            return best_below(total + 1);
        }
        if scope.tries.can_bind(position.size()) {
            // Showing that a guess loses some game is far quicker than finding how few it can.
            let flawless = best_below(LOSS)?;
            if flawless.rating.value() < LOSS {
                return Ok(flawless);
            }
        }
        best_below(NO_LIMIT)
    }

    /// The total of `guess` followed by perfect play.
    pub(super) fn total_after(
        &self,
        position: &Position,
        guess: Packed,
        scope: Scope,
    ) -> Result<u32, Abandoned> {
        self.bound_guess(position, guess, scope, NO_LIMIT).map(Bound::value)
    }

    /// The least total of `position`, or else a lower bound of `limit` or more.
    fn bound_position(
        &self,
        position: &Position,
        scope: Scope,
        limit: u32,
    ) -> Result<Bound, Abandoned> {
        let limit = scope.tries.next_possible(limit, position.size());
        let leader = Leader::new(limit, Ties::Ignore);
        let floor = self.try_guesses(position, scope, &leader)?;
        let bound = match leader.limit() {
            total if total < limit => Bound::Exactly(total),
            _ => Bound::AtLeast(limit.max(floor)),
        };
        self.memo.record(&position.candidates, scope.tries, bound);
        Ok(bound)
    }

    /// Offers `leader` every guess that could beat it. Returns the lowest floor of any guess.
    fn try_guesses(
        &self,
        position: &Position,
        scope: Scope,
        leader: &Leader,
    ) -> Result<u32, Abandoned> {
        let narrowed = scope.table.narrowed(position);
        self.effort.spend(narrowed.as_ref().map_or(0, GuessTable::layout_steps))?;
        let table = narrowed.as_ref().unwrap_or(scope.table);
        self.effort.spend(rating_steps(position, table.guesses().len() as u64))?;
        let criterion = Criterion::Floor(scope.branching, scope.tries.less_one());
        let survey = Survey::new(position, table, criterion);
        let scope = Scope { table, branching: survey.branching(), ..scope };

        // The favorite goes first and alone: its total usually rules out most of the others.
        let favorite = survey.favorite();
        let floor = favorite.rating.value();
        let (first_bar, rest_bar) = divide_bar(scope.bar, position);
        self.try_guess(position, favorite, Scope { bar: first_bar, ..scope }, leader)?;
        if floor >= leader.limit() {
            return Ok(floor);
        }

        let mut rivals = survey.below(leader.limit());
        self.effort.spend(rivals.len() as u64 * LIST_STEPS)?;
        let symmetry = Symmetry::of(position);
        rivals.retain(|&rival| rival != favorite && symmetry.is_lowest(rival.guess));
        rivals.sort_unstable();

        let is_shared = position.size() >= MIN_SHARED_SIZE && rivals.len() >= MIN_SHARED_GUESSES;
        let (here, below) = scope.threads.across_or_within(is_shared);
        here.try_map(&rivals, |index, &rival| {
            let bar = rest_bar.slice(index as u64..index as u64 + 1, rivals.len() as u64);
            self.try_guess(position, rival, Scope { threads: below, bar, ..scope }, leader)
        })?;
        Ok(floor)
    }

    fn try_guess(
        &self,
        position: &Position,
        rival: Rated,
        scope: Scope,
        leader: &Leader,
    ) -> Result<(), Abandoned> {
        let limit = leader.limit_for(rival);
        if rival.rating.value() < limit
            && let Bound::Exactly(total) = self.bound_guess(position, rival.guess, scope, limit)?
        {
            leader.offer(rival.with_value(total));
        }
        self.effort.finish(scope.bar);
        Ok(())
    }

    /// The total of `guess`, or else a lower bound of `limit` or more.
    fn bound_guess(
        &self,
        position: &Position,
        guess: Packed,
        scope: Scope,
        limit: u32,
    ) -> Result<Bound, Abandoned> {
        self.effort.spend(u64::from(position.size()) * TRY_STEPS)?;
        let partition = Partition::new(&position.candidates, guess);
        let scope = Scope { tries: scope.tries.less_one(), ..scope };
        let floor = |part: &[Packed]| scope.branching.floor(part.len() as u32, scope.tries);

        // `total` is always a lower bound. It rises as the bound of each part does.
        let mut total = position.size() + partition.open_parts().map(floor).sum::<u32>();
        let mut unsolved = Vec::new();
        for part in partition.open_parts() {
            if total >= limit {
                return Ok(Bound::AtLeast(total));
            }
            let bound = self.glance(part, scope);
            total += bound.value() - floor(part);
            if !bound.is_exact() {
                unsolved.push((part, bound));
            }
        }

        // Proving a little about every part is far cheaper than solving one, so each is asked for
        // only its share of the gap to the limit. A part that falls short is thereby solved, and
        // the next round asks more of the others.
        unsolved.sort_by_key(|(part, _)| part.len());
        while !unsolved.is_empty() && total < limit {
            let all: u64 = unsolved.iter().map(|(part, _)| weight(part)).sum();
            // The total so far, and the weight of the parts that are done with this round.
            let tally = Mutex::new((total, 0));
            let raise = |&(part, bound): &(_, Bound), threads| {
                let (total, done) = *lock(&tally);
                if total >= limit {
                    return Ok((part, bound));
                }
                let target = bound.value() + share(limit - total, weight(part), all - done);
                let bar = scope.bar.slice(done..done + weight(part), all);
                let after = position.after(guess, part);
                let raised =
                    self.bound_position(&after, Scope { threads, bar, ..scope }, target)?;
                let mut tally = lock(&tally);
                *tally = (tally.0 + raised.value() - bound.value(), tally.1 + weight(part));
                Ok::<_, Abandoned>((part, raised))
            };
            let size = |(part, _): &(&[Packed], Bound)| part.len();
            unsolved = scope.threads.try_map_uneven(&unsolved, size, LARGE_PART, raise)?;
            unsolved.retain(|(_, bound)| !bound.is_exact());
            total = lock(&tally).0;
        }
        Ok(if unsolved.is_empty() { Bound::Exactly(total) } else { Bound::AtLeast(total) })
    }

    /// What can be said about `set` without rating any guess from outside it.
    fn glance(&self, set: &[Packed], Scope { branching, tries, .. }: Scope) -> Bound {
        let size = set.len() as u32;
        let floor = branching.floor(size, tries);
        if size <= 2 || tries <= Tries(1) {
            return Bound::Exactly(floor);
        }
        if let Some(known) = self.memo.get(set, tries) {
            return known.tighter(Bound::AtLeast(floor));
        }
        if floor >= 2 * size {
            return Bound::AtLeast(floor);
        }
        match small_total(set) {
            // The pair that is confused would take a third guess.
            Bound::Exactly(total) if total == 2 * size && tries == Tries(2) => {
                Bound::AtLeast(total)
            }
            bound => bound,
        }
    }
}

/// The least total of `set` if a candidate tells it apart perfectly, or nearly so.
///
/// A guess that cannot win totals at least `2 * size`, so only a candidate that tells all the
/// others apart does better, and one that confuses a single pair does as well.
pub(super) fn small_total(set: &[Packed]) -> Bound {
    let size = set.len() as u32;
    let mut bound = Bound::AtLeast(2 * size);
    for &guess in set {
        match confusions(set, guess, 2) {
            0 => return Bound::Exactly(2 * size - 1),
            1 => bound = Bound::Exactly(2 * size),
            _ => {}
        }
    }
    bound
}

/// How much of the work, and of the gap between floor and truth, a part is likely to hold.
fn weight(part: &[Packed]) -> u64 {
    (part.len() as u64).pow(2)
}

/// The fraction `weight / all` of `gap`, rounded up so that every round makes headway.
fn share(gap: u32, weight: u64, all: u64) -> u32 {
    (u128::from(gap) * u128::from(weight)).div_ceil(all.into()) as u32
}

/// Divides a position's stretch of the progress bar between its first guess and the rest.
fn divide_bar(bar: BarShare, position: &Position) -> (BarShare, BarShare) {
    if bar.is_empty() {
        return (bar, bar);
    }
    let guesses = Symmetry::of(position).distinct_guesses().len() as u64;
    (bar.slice(0..1, guesses), bar.slice(1..guesses, guesses))
}
