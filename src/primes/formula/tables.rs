//! What every term of the formula looks things up in: the primes and composites up to `y`.

use super::composites::Composites;
use super::prime_table::PrimeTable;
use super::tuning::Tuning;
use super::workers::Workers;
use crate::monitor::Canceled;
use crate::parallel::cpu::Cpu;
use crate::primes::sieve::Sieve;
use crate::primes::wheel;
use crate::primes::wheel::interval::Interval;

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
