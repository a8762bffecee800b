//! The sieve of Eratosthenes, one cache-sized segment at a time.
//!
//! How best to cross off a prime's multiples depends on how many fall in a segment:
//!
//! | Primes | Multiples in a segment | Tool |
//! | --- | --- | --- |
//! | tiny | several in every cache line | [`patterns`] |
//! | small | hundreds or more | a [`comb`], one L1-sized block at a time |
//! | medium | eight or more | a [`comb`], over the whole segment |
//! | large | a few | [`rounds`] |
//! | huge | usually none | [`rounds`] and [`buckets`], over a window of many segments |
//!
//! A segment inherits nothing from the one before it, so any thread can sieve any segment.
//!
//! Quadruplets and longer tuplets are so rare that they have a sieve of their own, in [`rows`].

pub(super) mod buckets;
mod comb;
mod compact;
mod patterns;
mod rounds;
pub(super) mod rows;
mod segment;
pub(super) mod sizes;

use super::wheel::interval::Interval;
pub(super) use segment::Sieve;

/// How many primes a `u16` can hold.
const SMALL_PRIME_COUNT: usize = 6542;

/// Those primes, found while compiling by the sieve of Eratosthenes in its plainest form.
pub(super) static SMALL_PRIMES: [u16; SMALL_PRIME_COUNT] = {
    let mut is_composite = [false; 1 << u16::BITS];
    let mut primes = [0; SMALL_PRIME_COUNT];
    let mut found = 0;
    let mut n = 2;
    while n < is_composite.len() {
        if !is_composite[n] {
            primes[found] = n as u16;
            found += 1;
            let mut multiple = n * n;
            while multiple < is_composite.len() {
                is_composite[multiple] = true;
                multiple += n;
            }
        }
        n += 1;
    }
    assert!(found == SMALL_PRIME_COUNT);
    primes
};

/// The primes in `interval` that a `u16` can hold.
pub(super) fn small_primes_in(interval: Interval) -> &'static [u16] {
    let start = SMALL_PRIMES.partition_point(|&prime| u64::from(prime) < interval.first());
    let end = SMALL_PRIMES.partition_point(|&prime| u64::from(prime) <= interval.last());
    &SMALL_PRIMES[start..end]
}
