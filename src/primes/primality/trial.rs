//! Trial division by many primes at once, without dividing.
//!
//! Multiplying by the inverse of an odd `p`, modulo 2^32, takes each multiple of `p` to its
//! quotient. No two numbers go to the same place, so all others land above the largest quotient.
//!
//! A longer number is first cut into three parts. Weighting each part by its place value modulo `p`
//! gives a sum that fits in 32 bits and leaves the same remainder.

use crate::primes::modular::word::word_inverse;
use crate::primes::sieve::SMALL_PRIMES;

/// The first odd primes. The quadratic sieve can use about half of them, and wants up to 496.
pub(crate) static ODD_PRIMES: &[u16] = SMALL_PRIMES.split_at(1).1.split_at(ODD_PRIME_COUNT).0;
const ODD_PRIME_COUNT: usize = 1152;

/// The [`word_inverse`] of each. Multiplying a multiple of the prime by it gives the quotient.
pub(crate) static INVERSES: [u128; ODD_PRIME_COUNT] = {
    let (mut inverses, mut index) = ([0; _], 0);
    while index < ODD_PRIME_COUNT {
        inverses[index] = word_inverse(ODD_PRIMES[index] as u128);
        index += 1;
    }
    inverses
};

/// [`GROUPS`] holds every odd prime below this.
pub(crate) const LIMIT: u64 = 8160;

/// Primes tried at once, without a branch between them.
const LANES: usize = 16;

/// Where a number is cut. With weights below 2^13, the parts add up to less than 2^32.
const MIDDLE_PLACE: u32 = 30;
const HIGH_PLACE: u32 = 47;

/// Some odd primes, and what it takes to try them many to an instruction.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Divisors {
    pub(crate) primes: [u32; LANES],
    inverses: [u32; LANES],
    largest_quotients: [u32; LANES],
    middle_weights: [u32; LANES],
    high_weights: [u32; LANES],
    /// Modulo 2^64.
    long_inverses: [u64; LANES],
}

impl Divisors {
    /// Whether these primes and all later ones are above the square root of `n`.
    #[inline(always)]
    pub(crate) fn are_past_root(&self, n: u64) -> bool {
        u64::from(self.primes[0]).pow(2) > n
    }

    /// Whether any of the primes divides `n`. This takes far fewer instructions than seeing which.
    #[inline(always)]
    pub(crate) fn any_divides(&self, n: u64) -> bool {
        let mut any = false;
        if let Ok(n) = u32::try_from(n) {
            for lane in 0..LANES {
                any |= self.divides(lane, n);
            }
        } else {
            for lane in 0..LANES {
                any |= self.divides(lane, self.shortened(lane, n));
            }
        }
        any
    }

    /// A bit for each of the primes that divides `n`.
    #[inline(always)]
    pub(crate) fn dividing(&self, n: u64) -> u32 {
        // Bit 0 is left out, or the compiler would treat its lane apart from the others.
        let mut bits = 0;
        if let Ok(n) = u32::try_from(n) {
            for lane in 0..LANES {
                bits |= if self.divides(lane, n) { 2 << lane } else { 0 };
            }
        } else {
            for lane in 0..LANES {
                bits |= if self.divides(lane, self.shortened(lane, n)) { 2 << lane } else { 0 };
            }
        }
        bits / 2
    }

    /// `n` over one of the primes, and whether that division is exact. If not, the number is junk.
    #[inline(always)]
    pub(crate) fn quotient(&self, lane: usize, n: u64) -> (u64, bool) {
        let quotient = n.wrapping_mul(self.long_inverses[lane]);
        (quotient, quotient.checked_mul(self.primes[lane].into()).is_some())
    }

    #[inline(always)]
    fn divides(&self, lane: usize, n: u32) -> bool {
        n.wrapping_mul(self.inverses[lane]) <= self.largest_quotients[lane]
    }

    /// A number that leaves the same remainder as `n` does.
    #[inline(always)]
    fn shortened(&self, lane: usize, n: u64) -> u32 {
        let low = (n % (1 << MIDDLE_PLACE)) as u32;
        let middle = ((n % (1 << HIGH_PLACE)) >> MIDDLE_PLACE) as u32;
        let high = (n >> HIGH_PLACE) as u32;
        low + middle * self.middle_weights[lane] + high * self.high_weights[lane]
    }
}

/// The odd primes below [`LIMIT`], in order, and the few more that fill the last group.
pub(crate) static GROUPS: [Divisors; 64] = {
    let zeros = [0; LANES];
    let mut groups: [_; 64] = [Divisors {
        primes: zeros,
        inverses: zeros,
        largest_quotients: zeros,
        middle_weights: zeros,
        high_weights: zeros,
        long_inverses: [0; LANES],
    }; _];
    let (mut index, mut prime) = (0, 1);
    while index < groups.len() * LANES {
        prime = ODD_PRIMES[index] as u64;
        let (group, lane) = (&mut groups[index / LANES], index % LANES);
        group.primes[lane] = prime as u32;
        group.inverses[lane] = INVERSES[index] as u32;
        group.largest_quotients[lane] = u32::MAX / prime as u32;
        group.middle_weights[lane] = ((1 << MIDDLE_PLACE) % prime) as u32;
        group.high_weights[lane] = ((1 << HIGH_PLACE) % prime) as u32;
        group.long_inverses[lane] = INVERSES[index] as u64;
        index += 1;
    }
    assert!(LIMIT <= prime && prime < 1 << 13);
    groups
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parallel::cpu::{Cpu, kernel};

    #[test]
    fn every_lane_agrees_with_division_on_every_processor() {
        let starts = [1, u64::from(u32::MAX) - 4100, u64::MAX - 8200];
        for n in starts.into_iter().flat_map(|start| start..=start + 8200) {
            for group in [&GROUPS[0], &GROUPS[31], &GROUPS[63]] {
                let divides = |&lane: &usize| n.is_multiple_of(group.primes[lane].into());
                let bits: u32 = (0..LANES).filter(divides).map(|lane| 1 << lane).sum();
                for cpu in Cpu::supported() {
                    let found = kernel!(cpu, (group.any_divides(n), group.dividing(n)));
                    assert_eq!(found, (bits != 0, bits), "{n}");
                }
            }
        }
    }
}
