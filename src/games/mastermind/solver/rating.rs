//! The inner loop of every strategy: rates a block of guesses by how they split the candidates.
//!
//! It is written once, as plain loops over the lanes of a block, which the compiler turns into
//! vector instructions. [`kernel`] compiles it again for wider registers and picks at run time.
//! Nothing here can overflow. The arithmetic is wrapping all the same, because a build that checks
//! for overflow could not use vector instructions.

use super::bits::LANES;
use super::block::{BATCH, GuessBlock, MAX_REPLIES, PartCounter, Probe};
use super::criterion::{Criterion, PER_GUESS, Rating, forecast_bends};
use super::entropy::EntropyCosts;
use super::position::Position;
use super::totals::{LOSS, Tries};
use crate::games::mastermind::code::Rules;
use crate::parallel::cpu::{Cpu, kernel};

/// The guesses that share one entry of [`Ratings::bests`].
pub(super) const RUN: usize = 32;

/// The work of rating `guesses` in `position`, in the steps that budgets are counted in: the square
/// of the pegs for each candidate against 64 guesses, and eight candidates' worth for summing up.
///
/// These counts decide which hints are exact, so they must not change with the speed of the code.
pub(super) fn rating_steps(position: &Position, guesses: u64) -> u64 {
    steps_for(position.rules, position.size().into(), guesses)
}

/// [`rating_steps`] for any number of candidates.
pub(super) fn steps_for(rules: Rules, candidates: u64, guesses: u64) -> u64 {
    guesses.div_ceil(64) * (candidates + 8) * u64::from(rules.pegs()).pow(2)
}

/// The ratings of one block.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Ratings {
    pub(super) lanes: [Rating; LANES],
    /// The best of each [`RUN`] of lanes, so that a reader can skip most of them.
    pub(super) bests: [Rating; LANES / RUN],
    /// The most replies, besides a win, that a guess of the block gets.
    pub(super) most_open_parts: u8,
}

impl Ratings {
    #[inline(always)]
    fn new<C: Count>(values: &[u32; LANES], wins: &[C; LANES], open_parts: &[C; LANES]) -> Self {
        let mut lanes = [Rating::WORST; LANES];
        for lane in 0..LANES {
            lanes[lane] = Rating::new(values[lane], wins[lane] != C::from(0));
        }
        let mut bests = [Rating::WORST; LANES / RUN];
        for (best, run) in bests.iter_mut().zip(lanes.as_chunks::<RUN>().0) {
            *best = Rating(run.iter().fold(u32::MAX, |best, rating| best.min(rating.0)));
        }
        Self { lanes, bests, most_open_parts: greatest(open_parts).into() as u8 }
    }
}

/// Rates guesses against the candidates of one position.
pub(super) struct Rater {
    cpu: Cpu,
    rules: Rules,
    criterion: Criterion,
    entropy: EntropyCosts,
    probes: Vec<Probe>,
}

impl Rater {
    pub(super) fn new(position: &Position, criterion: Criterion) -> Self {
        Self {
            cpu: Cpu::best(),
            rules: position.rules,
            criterion,
            entropy: match criterion {
                Criterion::Entropy => EntropyCosts::up_to(position.candidates.len()),
                _ => EntropyCosts::default(),
            },
            probes: position.candidates.iter().copied().map(Probe::new).collect(),
        }
    }

    pub(super) fn rate(&self, blocks: &[GuessBlock]) -> Vec<Ratings> {
        let mut counter = PartCounter::new(self.rules, self.cpu);
        let mut ratings = Vec::with_capacity(blocks.len());
        let needs_sizes = self.needs_sizes();
        kernel!(
            self.cpu,
            for block in blocks {
                ratings.push(match self.probes.len() {
                    _ if !needs_sizes => {
                        let [wins, open_parts] = counter.count_replies(block, &self.probes);
                        Ratings::new(&self.base_values(wins, open_parts), wins, open_parts)
                    }
                    ..=BATCH => self.summarize(counter.count(block, &self.probes)),
                    size if size <= u16::MAX.into() => {
                        self.rate_in_batches::<u16>(block, &mut counter)
                    }
                    _ => self.rate_in_batches::<u32>(block, &mut counter),
                });
            }
        );
        ratings
    }

    /// Whether a rating depends on the sizes of the parts, and not only on their number.
    fn needs_sizes(&self) -> bool {
        match self.criterion {
            Criterion::MostParts => false,
            Criterion::Floor(branching, tries) => {
                branching.capacities(self.probes.len() as u32, tries).count() > 1
            }
            Criterion::LargestPart | Criterion::Forecast | Criterion::Entropy => true,
        }
    }

    #[inline(always)]
    fn rate_in_batches<C: Count>(&self, block: &GuessBlock, counter: &mut PartCounter) -> Ratings {
        let mut totals = [[C::from(0); LANES]; MAX_REPLIES];
        let mut replies = 0;
        for batch in self.probes.chunks(BATCH) {
            let sizes = counter.count(block, batch);
            replies = sizes.len();
            for (totals, sizes) in totals.iter_mut().zip(sizes) {
                for lane in 0..LANES {
                    totals[lane] = totals[lane].plus(sizes[lane].into());
                }
            }
        }
        self.summarize(&totals[..replies])
    }

    /// Turns the sizes of each guess's parts into its rating.
    #[inline(always)]
    fn summarize<C: Count>(&self, sizes: &[[C; LANES]]) -> Ratings {
        let candidates = self.probes.len() as u32;
        let (wins, open) = (&sizes[0], &sizes[1..]);
        let open_parts = fold_lanes(open, |parts, size| parts.plus(size.min(C::from(1))));
        let mut values = self.base_values(wins, &open_parts);
        match self.criterion {
            Criterion::MostParts => {}
            Criterion::LargestPart => {
                values.fill(0);
                add_lanes(&mut values, &fold_lanes(sizes, C::max), 1);
            }
            Criterion::Floor(branching, tries) => {
                for (capacity, cost) in branching.capacities(candidates, tries).skip(1) {
                    let Ok(capacity) = C::try_from(capacity) else { break };
                    add_lanes(&mut values, &excess(open, capacity), cost);
                }
            }
            Criterion::Forecast => {
                let largest = greatest(&fold_lanes(open, C::max)).into();
                for (bend, rise) in forecast_bends(largest) {
                    let Ok(bend) = C::try_from(bend) else { break };
                    add_lanes(&mut values, &excess(open, bend), rise);
                }
            }
            Criterion::Entropy => {
                for (lane, value) in values.iter_mut().enumerate() {
                    *value = self.entropy.of(open.iter().map(|sizes| sizes[lane].into()));
                }
            }
        }
        Ratings::new(&values, wins, &open_parts)
    }

    /// As much of each guess's value as follows from the number of its parts.
    #[inline(always)]
    fn base_values<C: Count>(&self, wins: &[C; LANES], open_parts: &[C; LANES]) -> [u32; LANES] {
        let candidates = self.probes.len() as u32;
        // The candidates beyond the first of each part.
        let mut crowded = [0; LANES];
        for lane in 0..LANES {
            crowded[lane] = candidates.wrapping_sub(wins[lane].plus(open_parts[lane]).into());
        }
        match self.criterion {
            Criterion::Floor(_, Tries(1)) => {
                // There is no third guess, so the crowded ones are lost.
                crowded.iter_mut().for_each(|lost| *lost = lost.wrapping_mul(LOSS));
                count_three_guesses(&mut crowded, wins, candidates, 1);
            }
            Criterion::Floor(..) => count_three_guesses(&mut crowded, wins, candidates, 1),
            Criterion::Forecast => count_three_guesses(&mut crowded, wins, candidates, PER_GUESS),
            Criterion::MostParts | Criterion::LargestPart | Criterion::Entropy => {}
        }
        crowded
    }
}

/// An integer wide enough to count the candidates. The narrower it is, the more fit in a register.
trait Count: Copy + Ord + From<u8> + Into<u32> + TryFrom<u32> {
    fn plus(self, other: Self) -> Self;
    fn beyond(self, capacity: Self) -> Self;
}

macro_rules! counts {
    ($($integer:ty),+) => {$(
        impl Count for $integer {
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            fn beyond(self, capacity: Self) -> Self {
                self.saturating_sub(capacity)
            }
        }
    )+};
}
counts!(u8, u16, u32);

/// Every candidate takes this guess, all but a winner a second, and the `crowded` ones a third.
/// Replaces each count of crowded candidates with that total, counting `per_guess` for a guess.
#[inline(always)]
fn count_three_guesses<C: Count>(
    crowded: &mut [u32; LANES],
    wins: &[C; LANES],
    candidates: u32,
    per_guess: u32,
) {
    for lane in 0..LANES {
        let guesses = crowded[lane].plus(2 * candidates).wrapping_sub(wins[lane].into());
        crowded[lane] = guesses.wrapping_mul(per_guess);
    }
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
fn greatest<C: Count>(counts: &[C; LANES]) -> C {
    counts.iter().fold(C::from(0), |most, &count| most.max(count))
}

#[inline(always)]
fn add_lanes<C: Count>(totals: &mut [u32; LANES], counts: &[C; LANES], weight: u32) {
    for lane in 0..LANES {
        totals[lane] = totals[lane].plus(weight.wrapping_mul(counts[lane].into()));
    }
}

#[cfg(test)]
mod tests {
    use super::super::criterion::forecast;
    use super::super::guess_table::GuessTable;
    use super::super::packed::Packed;
    use super::super::position::Partition;
    use super::super::tests::{boards, positions};
    use super::super::totals::Branching;
    use super::*;

    fn by_definition(position: &Position, guess: Packed, criterion: Criterion) -> Rating {
        let partition = Partition::new(&position.candidates, guess);
        let sizes = partition.open_parts().map(|part| part.len() as u32);
        let value = match criterion {
            Criterion::LargestPart => sizes.fold(1, u32::max),
            Criterion::MostParts => sizes.map(|size| size - 1).sum(),
            Criterion::Floor(branching, tries) => {
                sizes.map(|size| size + branching.floor(size, tries)).sum::<u32>()
                    + u32::from(partition.can_win())
            }
            Criterion::Forecast => position.size() * PER_GUESS + sizes.map(forecast).sum::<u32>(),
            Criterion::Entropy => EntropyCosts::up_to(position.candidates.len()).of(sizes),
        };
        Rating::new(value, partition.can_win())
    }

    #[test]
    fn every_kernel_rates_as_defined() {
        let criteria = [
            Criterion::LargestPart,
            Criterion::MostParts,
            Criterion::Floor(Branching::new(3), Tries::UNLIMITED),
            Criterion::Floor(Branching::new(9), Tries(1)),
            Criterion::Floor(Branching::new(3), Tries(3)),
            Criterion::Floor(Branching::new(26), Tries::UNLIMITED),
            Criterion::Forecast,
            Criterion::Entropy,
        ];
        for position in boards(20_000).flat_map(positions) {
            let count = position.rules.code_count();
            let sample = (0..count).step_by(count.div_ceil(100) as usize);
            let table = GuessTable::new(sample.map(|i| position.rules.code_at(i).into()).collect());
            for criterion in criteria {
                let rate = |cpu| -> Vec<_> {
                    let rater = Rater { cpu, ..Rater::new(&position, criterion) };
                    rater.rate(table.blocks())
                };
                let portable = rate(Cpu::supported().next().unwrap());
                let lanes = portable.iter().flat_map(|block| block.lanes);
                for (rating, &guess) in lanes.zip(table.guesses()) {
                    assert_eq!(rating, by_definition(&position, guess, criterion));
                }
                assert!(Cpu::supported().skip(1).all(|cpu| rate(cpu) == portable));
            }
        }
    }
}
