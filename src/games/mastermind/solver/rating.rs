//! The inner loop of every strategy: rates a block of guesses by how they split the candidates.
//!
//! It is written once, as plain loops over the lanes of a block, which the compiler turns into
//! vector instructions. [`Kernel`] compiles it again for wider registers and picks at run time.
//! Nothing here can overflow. The arithmetic is wrapping all the same, because a build that checks
//! for overflow could not use vector instructions.

use super::floor::Branching;
use super::kernel::Kernel;
use super::packed::{MAX_PEGS, Packed, Reply};
use super::pool::{Block, LANES, Lanes};
use super::position::Position;

/// Replies counted in one pass. More saves passes; fewer keeps the counters in registers.
const REPLIES_PER_PASS: usize = 7;
/// The most replies of any board, rounded up to whole passes.
const MAX_REPLIES: usize = 28;
/// The most candidates that a one-byte counter can take.
const BATCH: usize = u8::MAX as usize;

/// Summing up a block takes about as long as this many more candidates would.
const SUMMARY_CANDIDATES: u64 = 8;

/// The work of rating `guesses` in `position`. A step is about one vector comparison, and one
/// candidate against one block takes about as many as the square of the pegs.
pub fn rating_steps(position: &Position, guesses: u64) -> u64 {
    let candidates = u64::from(position.size()) + SUMMARY_CANDIDATES;
    guesses.div_ceil(LANES as u64) * candidates * u64::from(position.rules.pegs()).pow(2)
}

/// What makes a guess good. Each is a number to minimize.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Criterion {
    /// The size of the largest part.
    LargestPart,
    /// The number of candidates minus the number of parts.
    MostParts,
    /// The total guesses, this one included, if each part needs no more than its floor.
    Floor(Branching),
}

/// How a guess does by a [`Criterion`]. Lower is better, and a guess that can win breaks ties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(u32);

impl Rating {
    pub const WORST: Self = Self(u32::MAX);

    pub fn new(value: u32, can_win: bool) -> Self {
        Self(value << 1 | u32::from(!can_win))
    }

    pub fn value(self) -> u32 {
        self.0 / 2
    }

    pub fn can_win(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

/// The ratings of one block.
#[derive(Debug, PartialEq, Eq)]
pub struct Ratings {
    pub lanes: [Rating; LANES],
    pub best: Rating,
    /// The most replies, besides a win, that a guess of the block gets.
    pub most_open_parts: u8,
}

/// A candidate, spelled out for the inner loop.
struct Probe {
    colors: [u8; MAX_PEGS],
    /// For each peg, how many pegs up to and including it have its color.
    ordinals: [i8; MAX_PEGS],
}

impl Probe {
    fn new(code: Packed) -> Self {
        let mut prefix = Packed::BLANK;
        let colors = std::array::from_fn(|peg| code.color_at(peg));
        let ordinals = std::array::from_fn(|peg| {
            prefix = prefix.with(peg, colors[peg]);
            prefix.count_of(colors[peg]) as i8
        });
        Self { colors, ordinals }
    }
}

/// Rates guesses against the candidates of one position.
pub struct Rater {
    kernel: Kernel,
    criterion: Criterion,
    pegs: u8,
    probes: Vec<Probe>,
    /// The bytes of the board's replies, the win first, padded with a byte that no reply has.
    replies: [u8; MAX_REPLIES],
    reply_count: usize,
}

impl Rater {
    pub fn new(position: &Position, criterion: Criterion) -> Self {
        let mut replies = [u8::MAX; MAX_REPLIES];
        let slots = replies.iter_mut().zip(Reply::all(position.rules));
        let reply_count = slots.map(|(slot, reply)| *slot = reply.byte()).count();
        Self {
            kernel: Kernel::widest(),
            criterion,
            pegs: position.rules.pegs(),
            probes: position.candidates.iter().copied().map(Probe::new).collect(),
            replies,
            reply_count,
        }
    }

    pub fn rate(&self, blocks: &[Block]) -> impl Iterator<Item = Ratings> {
        let mut scratch = vec![Lanes::ZERO; self.probes.len().min(BATCH)];
        blocks.iter().map(move |block| self.kernel.run(self, block, &mut scratch))
    }

    /// The whole inner loop. It and all it calls are inlined, to take on the caller's vector width.
    #[inline(always)]
    pub fn rate_block(&self, block: &Block, scratch: &mut [Lanes]) -> Ratings {
        if self.probes.len() <= BATCH {
            let sizes = self.part_sizes(block, &self.probes, scratch);
            return self.summarize(&sizes[..self.reply_count]);
        }
        let mut totals = [[0u32; LANES]; MAX_REPLIES];
        for batch in self.probes.chunks(BATCH) {
            for (totals, sizes) in totals.iter_mut().zip(&self.part_sizes(block, batch, scratch)) {
                add_lanes(totals, sizes);
            }
        }
        self.summarize(&totals[..self.reply_count])
    }

    /// For each reply and guess, how many candidates of a batch give that reply.
    #[inline(always)]
    fn part_sizes(
        &self,
        block: &Block,
        probes: &[Probe],
        scratch: &mut [Lanes],
    ) -> [[u8; LANES]; MAX_REPLIES] {
        let rows = &mut scratch[..probes.len()];
        match self.pegs {
            2 => write_replies::<2>(block, probes, rows),
            3 => write_replies::<3>(block, probes, rows),
            4 => write_replies::<4>(block, probes, rows),
            5 => write_replies::<5>(block, probes, rows),
            _ => write_replies::<6>(block, probes, rows),
        }
        let mut sizes = [[0; LANES]; MAX_REPLIES];
        let passes = sizes.as_chunks_mut().0.iter_mut().zip(self.replies.as_chunks().0);
        for (sizes, replies) in passes.take(self.reply_count.div_ceil(REPLIES_PER_PASS)) {
            *sizes = count_replies(rows, replies);
        }
        sizes
    }

    /// Turns the sizes of each guess's parts into its rating.
    #[inline(always)]
    fn summarize<C: Count>(&self, sizes: &[[C; LANES]]) -> Ratings {
        let candidates = self.probes.len() as u32;
        let (wins, open) = (&sizes[0], &sizes[1..]);
        let open_parts = fold_lanes(open, |parts, size| parts.plus(size.min(C::from(1))));

        let mut values = [0; LANES];
        match self.criterion {
            Criterion::LargestPart => add_lanes(&mut values, &fold_lanes(sizes, C::max)),
            Criterion::MostParts => add_lanes(&mut values, &excess(open, C::from(1))),
            Criterion::Floor(branching) => {
                // This guess for every candidate, the next for all it does not win, and so on.
                values.fill(candidates);
                add_lanes(&mut values, &excess(open, C::from(0)));
                for capacity in branching.capacities(candidates) {
                    let Ok(capacity) = C::try_from(capacity) else { break };
                    add_lanes(&mut values, &excess(open, capacity));
                }
            }
        }

        let mut lanes = [Rating::WORST; LANES];
        let (mut best, mut most_open_parts) = (Rating::WORST.0, C::from(0));
        for lane in 0..LANES {
            lanes[lane] = Rating::new(values[lane], wins[lane] != C::from(0));
            best = best.min(lanes[lane].0);
            most_open_parts = most_open_parts.max(open_parts[lane]);
        }
        Ratings { lanes, best: Rating(best), most_open_parts: most_open_parts.into() as u8 }
    }
}

/// An integer wide enough to count the candidates. The narrower it is, the more fit in a register.
trait Count: Copy + Ord + From<u8> + Into<u32> + TryFrom<u32> {
    fn plus(self, other: Self) -> Self;
    fn beyond(self, capacity: Self) -> Self;
}

impl Count for u8 {
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    fn beyond(self, capacity: Self) -> Self {
        self.saturating_sub(capacity)
    }
}

impl Count for u32 {
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    fn beyond(self, capacity: Self) -> Self {
        self.saturating_sub(capacity)
    }
}

/// Fills one row for each candidate with its reply to every guess of the block.
#[inline(always)]
fn write_replies<const PEGS: usize>(block: &Block, probes: &[Probe], rows: &mut [Lanes]) {
    for (probe, row) in probes.iter().zip(rows) {
        let mut replies = [0u8; LANES];
        for peg in 0..PEGS {
            let (color, ordinal) = (probe.colors[peg], probe.ordinals[peg]);
            let (colors, counts) = (&block.pegs[peg].0, &block.counts[usize::from(color)].0);
            for lane in 0..LANES {
                // The third red peg of a candidate is unmatched if the guess has under three reds.
                let is_unmatched = (counts[lane] as i8) < ordinal;
                let is_inexact = colors[lane] != color;
                let faults = (u8::from(is_inexact) * Reply::INEXACT) | u8::from(is_unmatched);
                replies[lane] = replies[lane].plus(faults);
            }
        }
        row.0 = replies;
    }
}

/// Counts, lane by lane, the rows that hold each of `replies`.
#[inline(always)]
fn count_replies(
    rows: &[Lanes],
    replies: &[u8; REPLIES_PER_PASS],
) -> [[u8; LANES]; REPLIES_PER_PASS] {
    let mut sizes = [[0u8; LANES]; REPLIES_PER_PASS];
    for row in rows {
        for lane in 0..LANES {
            for (sizes, &reply) in sizes.iter_mut().zip(replies) {
                sizes[lane] = sizes[lane].plus(u8::from(row.0[lane] == reply));
            }
        }
    }
    sizes
}

/// For each guess, the candidates left over when each of its parts has room for `capacity`.
#[inline(always)]
fn excess<C: Count>(parts: &[[C; LANES]], capacity: C) -> [C; LANES] {
    fold_lanes(parts, |sum, size| sum.plus(size.beyond(capacity)))
}

/// Folds the rows into one, lane by lane, starting from zero.
#[inline(always)]
fn fold_lanes<C: Count>(rows: &[[C; LANES]], combine: impl Fn(C, C) -> C) -> [C; LANES] {
    let mut folded = [C::from(0); LANES];
    for row in rows {
        for lane in 0..LANES {
            folded[lane] = combine(folded[lane], row[lane]);
        }
    }
    folded
}

#[inline(always)]
fn add_lanes<C: Count>(totals: &mut [u32; LANES], counts: &[C; LANES]) {
    for lane in 0..LANES {
        totals[lane] = totals[lane].plus(counts[lane].into());
    }
}

#[cfg(test)]
mod tests {
    use super::super::pool::Pool;
    use super::super::position::Split;
    use super::super::samples::{boards, positions};
    use super::*;

    fn by_definition(position: &Position, guess: Packed, criterion: Criterion) -> Rating {
        let split = Split::new(&position.candidates, guess);
        let sizes = split.open_parts().map(|part| part.len() as u32);
        let value = match criterion {
            Criterion::LargestPart => sizes.fold(1, u32::max),
            Criterion::MostParts => sizes.map(|size| size - 1).sum(),
            Criterion::Floor(branching) => {
                sizes.map(|size| size + branching.floor(size)).sum::<u32>()
                    + u32::from(split.can_win())
            }
        };
        Rating::new(value, split.can_win())
    }

    #[test]
    fn every_kernel_rates_as_defined() {
        let criteria =
            [Criterion::LargestPart, Criterion::MostParts, Criterion::Floor(Branching::new(3))];
        for position in boards(20_000).flat_map(positions) {
            let count = position.rules.code_count();
            let sample = (0..count).step_by(count.div_ceil(100) as usize);
            let pool = Pool::new(sample.map(|i| position.rules.code_at(i).into()).collect());
            for criterion in criteria {
                let rate = |kernel| -> Vec<_> {
                    let rater = Rater { kernel, ..Rater::new(&position, criterion) };
                    rater.rate(pool.blocks()).collect()
                };
                let portable = rate(Kernel::PORTABLE);
                let lanes = portable.iter().flat_map(|block| block.lanes);
                for (rating, &guess) in lanes.zip(pool.guesses()) {
                    assert_eq!(rating, by_definition(&position, guess, criterion));
                }
                assert!(Kernel::accelerated().all(|kernel| rate(kernel) == portable));
            }
        }
    }
}
