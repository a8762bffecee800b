//! The rating of every guess in one position, which tells a search what is worth trying.

use super::bits::LANES;
use super::block::GuessBlock;
use super::criterion::{Criterion, Rating};
use super::guess_table::GuessTable;
use super::packed::Packed;
use super::position::Position;
use super::rating::{RUN, Rater, Ratings};
use super::totals::Branching;

/// A guess and how it does. Sorts best first: by rating, then the lowest code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rated {
    pub(super) rating: Rating,
    pub(super) guess: Packed,
}

impl Rated {
    /// Sorts after every real guess.
    pub(super) const WORST: Self = Self { rating: Rating::WORST, guess: Packed::BLANK };

    /// The same guess, rated at `value`.
    pub(super) fn with_value(self, value: u32) -> Self {
        Self { rating: Rating::new(value, self.rating.can_win()), ..self }
    }
}

/// Every guess of a table, rated by one criterion.
pub(super) struct Survey<'a> {
    guesses: &'a [Packed],
    blocks: Vec<Ratings>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(position: &Position, table: &'a GuessTable, criterion: Criterion) -> Self {
        Self::of_blocks(&Rater::new(position, criterion), table.blocks(), table.guesses())
    }

    /// Covers only some `blocks` of a table, which hold these `guesses`.
    pub(super) fn of_blocks(rater: &Rater, blocks: &[GuessBlock], guesses: &'a [Packed]) -> Self {
        Self { guesses, blocks: rater.rate(blocks) }
    }

    /// The branching of this position. Fewer candidates give no more replies, so it also holds
    /// for every position that follows.
    pub(super) fn branching(&self) -> Branching {
        Branching::new(
            self.blocks.iter().map(|block| block.most_open_parts).fold(0, u8::max).into(),
        )
    }

    /// The best guess.
    pub(super) fn favorite(&self) -> Rated {
        let best = (0..self.runs()).min_by_key(|&run| self.best_of(run));
        best.and_then(|run| self.members(run).min()).unwrap_or(Rated::WORST)
    }

    /// The guesses whose value is below `limit`, in the table's order.
    pub(super) fn below(&self, limit: u32) -> Vec<Rated> {
        let mut found = Vec::new();
        for run in (0..self.runs()).filter(|&run| self.best_of(run).value() < limit) {
            found.extend(self.members(run).filter(|rated| rated.rating.value() < limit));
        }
        found
    }

    /// The `count` best guesses, in no particular order.
    pub(super) fn best(&self, count: usize) -> Vec<Rated> {
        let mut limit = u32::MAX;
        if count < self.runs() {
            // The best of that many runs are enough already, so nothing worse can be among them.
            let mut bests: Vec<_> = (0..self.runs()).map(|run| self.best_of(run)).collect();
            limit = bests.select_nth_unstable(count).1.value() + 1;
        }
        let mut best = self.below(limit);
        if count < best.len() {
            best.select_nth_unstable(count);
            best.truncate(count);
        }
        best
    }

    fn runs(&self) -> usize {
        self.guesses.len().div_ceil(RUN)
    }

    fn best_of(&self, run: usize) -> Rating {
        self.blocks[run * RUN / LANES].bests[run % (LANES / RUN)]
    }

    fn members(&self, run: usize) -> impl Iterator<Item = Rated> {
        let first = run * RUN;
        let ratings = &self.blocks[first / LANES].lanes[first % LANES..][..RUN];
        ratings.iter().zip(&self.guesses[first..]).map(|(&rating, &guess)| Rated { rating, guess })
    }
}
