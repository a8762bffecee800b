//! The primes up to `y`, as a list and as tables of π.

use super::tally::BitTally;
use super::weight::Weight;
use crate::parallel::cpu::{Cpu, kernel};
use crate::primes::sieve::Sieve;
use crate::primes::wheel;
use crate::primes::wheel::bitmap::{Bitmap, Buffers};
use crate::primes::wheel::interval::Interval;

/// The primes up to some limit.
pub(super) struct PrimeTable {
    pub(super) list: Vec<u32>,
    /// Lacks the wheel's own primes.
    tally: BitTally,
}

impl PrimeTable {
    pub(super) fn up_to(limit: u64, sieve: &Sieve, cpu: Cpu) -> Self {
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
