//! What every term of the formula looks things up in: the primes and composites up to `y`.

use super::composites::Composites;
use super::tally::BitTally;
use super::tuning::Tuning;
use super::weight::Weight;
use super::workers::Workers;
use crate::monitor::Canceled;
use crate::parallel::cpu::{Cpu, kernel};
use crate::primes::bitmap::{Bitmap, Buffers};
use crate::primes::interval::Interval;
use crate::primes::sieve::Sieve;
use crate::primes::wheel;

/// The tables for one use of the formula.
pub(super) struct Tables {
    pub(super) x: u64,
    pub(super) tuning: Tuning,
    /// Finds the primes anywhere up to `x / y`.
    pub(super) sieve: Sieve,
    /// The primes up to `y`.
    pub(super) primes: PrimeTable,
    pub(super) composites: [Composites; 2],
}

impl Tables {
    /// The most bytes that tables up to `y` take. For each number, that is 0.89 for the composites,
    /// 0.24 for the primes, 0.22 for four tallies and 0.08 for the easy leaves' branches.
    pub(super) fn bytes(y: u64) -> usize {
        (y + y * 7 / 16) as usize
    }

    pub(super) fn new(x: u64, tuning: Tuning, workers: &Workers) -> Result<Self, Canceled> {
        let Tuning { y, cpu, .. } = tuning;
        let sieve = sieve_up_to(x / y, cpu);
        let primes = PrimeTable::up_to(y, &sieve, cpu);
        let composites = Composites::both(&primes, &tuning, workers)?;
        Ok(Self { x, tuning, sieve, primes, composites })
    }
}

/// A sieve that finds the primes anywhere up to `limit`.
pub(super) fn sieve_up_to(limit: u64, cpu: Cpu) -> Sieve {
    let mut sieve = Sieve::new(cpu);
    if let Some(interval) = Interval::new(wheel::FIRST_PRIME, limit) {
        sieve.prepare(limit.isqrt() as u32, interval);
    }
    sieve
}

/// The primes up to some limit.
pub(super) struct PrimeTable {
    pub(super) list: Vec<u32>,
    /// Lacks the wheel's own primes.
    tally: BitTally,
}

impl PrimeTable {
    fn up_to(limit: u64, sieve: &Sieve, cpu: Cpu) -> Self {
        let mut list = wheel::PRIMES.map(|prime| prime as u32).to_vec();
        let Some(interval) = Interval::new(wheel::FIRST_PRIME, limit) else {
            return Self { list, tally: BitTally::empty(1) };
        };
        let buffers = Buffers::default();
        let mut bitmap = sieve.sift(Bitmap::new(interval, &buffers));
        kernel!(cpu, {
            let tally: BitTally = BitTally::of_survivors(&mut bitmap);
            list.reserve_exact(tally.rank(limit));
            let mut batches = bitmap.survivors(interval).batches(0);
            while let Some(batch) = batches.next_batch() {
                list.extend_from_slice(batch);
            }
            Self { list, tally }
        })
    }

    /// π(n), for `n` from 5 to the limit.
    #[inline(always)]
    pub(super) fn pi(&self, n: u64) -> usize {
        debug_assert!(n >= 5);
        wheel::PRIMES.len() + self.tally.rank(n)
    }

    /// The primes past `after` and up to `last`.
    #[inline(always)]
    pub(super) fn between(&self, after: u64, last: u64) -> &[u32] {
        if after < last { &self.list[self.pi(after)..self.pi(last)] } else { &[] }
    }

    /// A table of what the primes up to each number weigh.
    pub(super) fn weights<W: Weight>(&self, cpu: Cpu) -> PrimeWeights<W> {
        PrimeWeights(kernel!(cpu, self.tally.reweighed()))
    }
}

/// The weighted π, as far as a [`PrimeTable`] goes.
pub(super) struct PrimeWeights<W: Weight>(BitTally<W>);

impl<W: Weight> PrimeWeights<W> {
    /// The weight of the primes up to `n`, which is at least 5.
    #[inline(always)]
    pub(super) fn up_to(&self, n: u64) -> W {
        wheel::PRIMES.into_iter().map(W::of).sum::<W>() + self.0.up_to(n)
    }
}
