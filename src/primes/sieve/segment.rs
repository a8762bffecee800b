//! Sieves one segment, giving each stored prime the tool that suits its size.

use super::comb::Comb;
use super::compact::BATCH;
use super::patterns::Patterns;
use super::rounds::{self, Rounds};
use super::sizes::Sizes;
use super::small_primes_in;
use crate::parallel::cpu::{Cpu, kernel};
use crate::primes::wheel;
use crate::primes::wheel::bitmap::{Bitmap, Buffers};
use crate::primes::wheel::interval::Interval;

/// The sieving primes up to some depth, ready to be crossed off anywhere.
pub(crate) struct Sieve {
    depth: u32,
    /// From 7 to `depth`.
    primes: Vec<u32>,
    /// Of the first few `primes`, or of none.
    patterns: Patterns,
    pub(super) cpu: Cpu,
    pub(super) sizes: Sizes,
}

impl Sieve {
    /// A sieve with no primes yet.
    pub(crate) fn new(cpu: Cpu) -> Self {
        Self::sized(cpu, Sizes::DEFAULT)
    }

    pub(crate) fn sized(cpu: Cpu, sizes: Sizes) -> Self {
        Self { depth: 0, primes: Vec::new(), patterns: Patterns::default(), cpu, sizes }
    }

    /// Gets ready to sieve `interval`, or as much elsewhere, with at least the primes up to `depth`.
    pub(crate) fn prepare(&mut self, depth: u32, interval: Interval) {
        if depth > self.depth {
            (self.depth, self.primes) = (depth, primes_up_to(depth, self.cpu));
        }
        let (tiny, _) = split_above(&self.primes, self.sizes.max_tiny);
        if interval.bytes() >= self.sizes.min_patterned as u64
            && tiny.len() > self.patterns.primes()
        {
            let draw =
                |prime, bytes: &mut _| Comb::new(prime, 0).finish::<{ wheel::ALL_BITS }>(bytes);
            self.patterns = Patterns::new(tiny, draw);
        }
    }

    /// Crosses off every composite in `bitmap` that one of the sieve's primes divides.
    pub(crate) fn sift<'a>(&self, bitmap: Bitmap<'a>) -> Bitmap<'a> {
        self.sift_bits::<{ wheel::ALL_BITS }>(bitmap)
    }

    /// Like [`Sieve::sift`] for a bitmap whose numbers lie `origin` higher than its interval says,
    /// far above the sieve's primes. Only combs can start from so high a number.
    pub(crate) fn sift_from<'a>(&self, origin: u128, mut bitmap: Bitmap<'a>) -> Bitmap<'a> {
        let interval = bitmap.interval();
        let first_byte = (origin + u128::from(interval.base())) / u128::from(wheel::SIZE);
        let storage = &mut bitmap.storage()[..interval.bytes() as usize + Bitmap::SPARE];
        for &prime in &self.primes {
            let phase = (first_byte % u128::from(prime)) as u64;
            Comb::new(prime, phase).finish::<{ wheel::ALL_BITS }>(storage);
        }
        bitmap
    }

    /// Like [`Sieve::sift`] for these `BITS` of each byte. Composites may be left in the others.
    pub(crate) fn sift_bits<'a, const BITS: u8>(&self, mut bitmap: Bitmap<'a>) -> Bitmap<'a> {
        let (interval, cpu) = (bitmap.interval(), self.cpu);
        let (tiny, rest) = self.primes.split_at(self.patterns.primes());
        let (needed, _) = split_above(rest, interval.last().isqrt() as u32);
        let (small, rest) = split_above(needed, self.sizes.max_small);
        // A comb that is longer than the bitmap would waste some of its teeth.
        let max_medium = (interval.bytes() as u32).max(rounds::precision_limit(interval));
        let (medium, large) = split_above(rest, max_medium);
        let (cached, uncached) = split_above(medium, self.sizes.max_cached);

        let first_byte = interval.base() / wheel::SIZE;
        let phase = |period| (first_byte % u64::from(period)) as usize;
        kernel!(cpu, self.patterns.apply(bitmap.storage(), phase));
        let storage = &mut bitmap.storage()[..interval.bytes() as usize + Bitmap::SPARE];
        kernel!(cpu, comb_by_blocks::<BITS>(small, storage, first_byte, self.sizes.block));
        kernel!(cpu, comb_by_parts::<BITS>(cached, storage, first_byte, self.sizes.part));
        kernel!(cpu, comb_by_parts::<BITS>(uncached, storage, first_byte, usize::MAX));
        kernel!(cpu, sift_in_rounds(large, &mut bitmap, cpu));

        // Every tool takes all of a prime's multiples, even the prime itself.
        let downward = tiny.iter().chain(needed).rev().map(|&prime| u64::from(prime));
        for prime in downward.take_while(|&prime| prime >= interval.first()) {
            if prime <= interval.last() {
                bitmap.restore(prime);
            }
        }
        bitmap
    }
}

/// The `primes` up to `limit`, and the others.
pub(super) fn split_above(primes: &[u32], limit: u32) -> (&[u32], &[u32]) {
    primes.split_at(primes.partition_point(|&prime| prime <= limit))
}

/// Takes all the combs through one block before the next, so that their writes hit the L1 cache.
#[inline(always)]
fn comb_by_blocks<const BITS: u8>(
    primes: &[u32],
    storage: &mut [u8],
    first_byte: u64,
    block: usize,
) {
    let mut combs: Vec<_> = primes.iter().map(|&prime| Comb::new(prime, first_byte)).collect();
    for end in (block..storage.len() - Bitmap::SPARE).step_by(block) {
        for comb in &mut combs {
            comb.advance::<BITS>(&mut storage[..end]);
        }
    }
    for comb in combs {
        comb.finish::<BITS>(storage);
    }
}

/// The same for combs that are too many to keep, and so are made again for each `part`.
#[inline(always)]
fn comb_by_parts<const BITS: u8>(primes: &[u32], storage: &mut [u8], first_byte: u64, part: usize) {
    let len = storage.len() - Bitmap::SPARE;
    for start in (0..len).step_by(part) {
        let storage = &mut storage[start..][..part.min(len - start) + Bitmap::SPARE];
        // The start of the next part stands in for the spare bytes, and is put back.
        let end = storage.len() - Bitmap::SPARE;
        let next: [u8; Bitmap::SPARE] = std::array::from_fn(|index| storage[end + index]);
        for &prime in primes {
            Comb::new(prime, first_byte + start as u64).finish::<BITS>(storage);
        }
        storage[end..].copy_from_slice(&next);
    }
}

#[inline(always)]
fn sift_in_rounds(primes: &[u32], bitmap: &mut Bitmap, cpu: Cpu) {
    let mut rounds = Rounds::new(bitmap.interval(), cpu);
    for batch in primes.chunks(BATCH) {
        rounds.start(batch);
        while let Some(bits) = rounds.next_round() {
            bitmap.cross_off(bits);
        }
    }
}

/// The primes from 7 to `limit`, found by a sieve whose own primes reach the square root of that.
pub(super) fn primes_up_to(limit: u32, cpu: Cpu) -> Vec<u32> {
    let Some(interval) = Interval::new(wheel::FIRST_PRIME, limit.into()) else { return Vec::new() };
    if limit <= u16::MAX.into() {
        return small_primes_in(interval).iter().map(|&prime| prime.into()).collect();
    }
    let (mut sieve, buffers) = (Sieve::new(cpu), Buffers::default());
    sieve.prepare(limit.isqrt(), interval);
    let bitmap = sieve.sift(Bitmap::new(interval, &buffers));
    kernel!(cpu, {
        let survivors = bitmap.survivors(interval);
        let mut primes = Vec::with_capacity(survivors.count());
        let mut batches = survivors.batches(0);
        while let Some(batch) = batches.next_batch() {
            primes.extend_from_slice(batch);
        }
        primes
    })
}
