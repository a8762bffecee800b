//! Finds where the multiples of large primes fall in an interval.
//!
//! A large prime has few multiples there, and a loop over them would end at a point that the
//! processor cannot predict. So a whole batch of primes moves in rounds: each round yields one
//! multiple of every prime still inside the interval, and drops the others. No loop here branches or
//! looks anything up, so each becomes vector instructions.

use super::compact::{BATCH, compact};
use crate::parallel::cpu::Cpu;
use crate::primes::wheel;
use crate::primes::wheel::interval::Interval;

/// Intervals are at most this wide, so that a step past the end still fits in a `u32`.
pub(super) const MAX_WIDTH: u32 = 1 << 30;

/// The gaps from each of the wheel's residues to the next, one hex digit each, lowest first.
const GAPS: u32 = 0x2642_4246;

/// Primes that every sieve uses. Between them they divide two in five of any larger prime's multiples.
/// One more would not leave room for their product in a `u32`.
const COMMON_FACTORS: [u32; 7] = [7, 11, 13, 17, 19, 23, 29];

/// Stands in for the bit of a multiple that is left out.
const NO_BIT: u32 = u32::MAX;

/// For each prime of a batch that still has a multiple in the interval, the next such multiple.
pub(super) struct Rounds {
    interval: Interval,
    cpu: Cpu,
    /// How many places of each column are in use.
    live: usize,
    /// The multiples, counted from the interval's base.
    offsets: [u32; BATCH],
    primes: [u32; BATCH],
    /// [`GAPS`], rotated so that the lowest digit leads to the next multiplier.
    gaps: [u32; BATCH],
    bits: [u32; BATCH],
}

impl Rounds {
    pub(super) fn new(interval: Interval, cpu: Cpu) -> Self {
        debug_assert!(interval.last() - interval.base() < MAX_WIDTH.into());
        let column = [0; BATCH];
        Self { interval, cpu, live: 0, offsets: column, primes: column, gaps: column, bits: column }
    }

    /// Starts over with at most [`BATCH`] `primes`, all above the interval's [`precision_limit`].
    #[inline(always)]
    pub(super) fn start(&mut self, primes: &[u32]) {
        let base = self.interval.base();
        self.live = primes.len();
        for (index, &prime) in primes.iter().enumerate().take(BATCH) {
            let (offset, gaps) = first_multiple(prime, base);
            self.offsets[index] = offset.min(MAX_WIDTH.into()) as u32;
            // A prime this large leaves any interval in one step, since no gap is less than 2.
            self.primes[index] = prime.min(MAX_WIDTH / 2);
            self.gaps[index] = gaps;
        }
    }

    /// The bit of one more multiple of each prime that has one left, unless none has.
    #[inline(always)]
    pub(super) fn next_round(&mut self) -> Option<&[u32]> {
        self.advance(wheel::bit_index);
        (self.live > 0).then_some(&self.bits[..self.live])
    }

    /// [`Rounds::next_round`], less the multiples that one of the [`COMMON_FACTORS`] crosses off anyway.
    /// Finding those is quicker than crossing them off outside the cache.
    #[inline(always)]
    pub(super) fn next_thinned_round(&mut self) -> Option<&[u32]> {
        let product: u32 = COMMON_FACTORS.iter().product();
        let remainder = (self.interval.base() % u64::from(product)) as u32;
        self.advance(
            #[inline(always)]
            |offset| {
                let mut has_common_factor = false;
                for factor in COMMON_FACTORS {
                    has_common_factor |= (remainder + offset).is_multiple_of(factor);
                }
                if has_common_factor { NO_BIT } else { wheel::bit_index(offset) }
            },
        );
        let kept = compact([&mut self.bits], self.live, NO_BIT - 1, self.cpu);
        (self.live > 0).then_some(&self.bits[..kept])
    }

    /// Drops the primes that have left the interval. For each of the others, notes the `bit_at` its
    /// multiple's offset, and moves on to its next multiple.
    #[inline(always)]
    fn advance(&mut self, bit_at: impl Fn(u32) -> u32) {
        let last_offset = (self.interval.last() - self.interval.base()) as u32;
        let columns = [&mut self.offsets, &mut self.primes, &mut self.gaps];
        self.live = compact(columns, self.live, last_offset, self.cpu);
        for (index, bit) in self.bits[..self.live].iter_mut().enumerate() {
            *bit = bit_at(self.offsets[index]);
            self.offsets[index] += self.primes[index] * (self.gaps[index] & 0xF);
            self.gaps[index] = self.gaps[index].rotate_right(4);
        }
    }
}

/// Primes up to this go so often into `interval`'s numbers that a float would misplace them.
pub(super) fn precision_limit(interval: Interval) -> u32 {
    (interval.base() >> 48) as u32
}

/// How far past `base` the first multiple of `prime` that is coprime to 30 lies, and the gaps
/// between the multipliers from there on.
///
/// Each eighth of the wheel holds one multiplier, at least 1/4 from its edges. Floating-point
/// division finds the eighth that `base / prime` is in, to well within that margin. Then the
/// multiplier wanted is that eighth's or the next one's, and exact arithmetic says which.
#[inline(always)]
fn first_multiple(prime: u32, base: u64) -> (u64, u32) {
    /// Adding this rounds a float to a whole number and leaves that in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let eighths = base as f64 * (8.0 / wheel::SIZE as f64) / f64::from(prime);
    let eighth = (eighths - 0.5 + ROUNDER).to_bits() - ROUNDER.to_bits();
    let spoke = (eighth % 8) as u32;
    let residue = u64::from_le_bytes(wheel::RESIDUES) >> (8 * spoke) & 0xFF;
    let multiplier = eighth / 8 * wheel::SIZE + residue;
    let offset = multiplier.wrapping_mul(prime.into()).wrapping_sub(base);
    let gaps = GAPS.rotate_right(4 * spoke);
    if offset.cast_signed() < 0 {
        (offset.wrapping_add(u64::from(prime) * u64::from(gaps & 0xF)), gaps.rotate_right(4))
    } else {
        (offset, gaps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parallel::cpu::kernel;
    use crate::primes::primality::prime;

    /// The bits of the multiples of `prime` in `interval`, by exact division.
    fn bits_by_division(prime: u32, interval: Interval) -> impl Iterator<Item = u32> {
        let prime = u64::from(prime);
        (interval.base().div_ceil(prime)..=interval.last() / prime)
            .filter(|multiplier| wheel::PRIMES.iter().all(|p| multiplier % p != 0))
            .map(move |multiplier| wheel::bit_index((multiplier * prime - interval.base()) as u32))
    }

    fn has_common_factor(bit: u32, interval: Interval) -> bool {
        let residue = u64::from(wheel::RESIDUES[bit as usize % 8]);
        let number = interval.base() + u64::from(bit / 8) * wheel::SIZE + residue;
        COMMON_FACTORS.iter().any(|&factor| number.is_multiple_of(factor.into()))
    }

    #[test]
    fn finds_exactly_the_multiples_at_the_limits_of_precision() {
        let widest = u64::from(MAX_WIDTH) - wheel::SIZE;
        for (first, width) in [
            (0, 1 << 16),
            (1 << 53, 1 << 18),
            (10u64.pow(19) + 1, widest),
            (u64::MAX - widest, widest),
        ] {
            let interval = Interval::new(first, first + width).unwrap();
            let least = (precision_limit(interval) + 1).max(7);
            let near = [least, 1 << 23, 1 << 29, 1 << 31, u32::MAX - 2000];
            let primes: Vec<_> =
                near.into_iter().flat_map(|n| n..n + 2000).filter(|&n| prime(n.into())).collect();
            let mut expected: Vec<_> =
                primes.iter().flat_map(|&p| bits_by_division(p, interval)).collect();
            expected.sort_unstable();
            for cpu in Cpu::supported() {
                let mut rounds = Rounds::new(interval, cpu);
                let (mut found, mut thinned) = (Vec::new(), Vec::new());
                kernel!(cpu, {
                    rounds.start(&primes);
                    while let Some(bits) = rounds.next_round() {
                        found.extend_from_slice(bits);
                    }
                    rounds.start(&primes);
                    while let Some(bits) = rounds.next_thinned_round() {
                        thinned.extend_from_slice(bits);
                    }
                });
                found.sort_unstable();
                assert!(found == expected, "{cpu:?} differs in {interval:?}");
                thinned.sort_unstable();
                found.retain(|&bit| !has_common_factor(bit, interval));
                assert!(thinned == found, "{cpu:?} thins wrongly in {interval:?}");
            }
        }
    }
}
