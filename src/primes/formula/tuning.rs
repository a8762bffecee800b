//! The choices that change how long the formula takes, but never its result.

use std::ops::RangeInclusive;

use crate::parallel::cpu::Cpu;
use crate::primes::sieve::sizes::Sizes;
use crate::primes::wheel;

/// The primes that have no leaves, because one table of φ deals with them all. It takes a kilobyte.
/// With 17 it would be 17 times as long, and spare only one prime among hundreds.
pub(super) const TINY_PRIMES: [u32; 6] = [2, 3, 5, 7, 11, 13];

/// The last of them.
pub(super) const LARGEST_TINY: u64 = TINY_PRIMES[TINY_PRIMES.len() - 1] as u64;

/// The tables grow with `y`, so this is what bounds memory. It is reached a little past 10^18.
pub(super) const MAX_Y: u64 = 60_000_000;

// An easy leaf whose divisor and quotient are both at most `y` is divided exactly in a float.
const _: () = assert!(MAX_Y * (MAX_Y + 1) < 1 << 52);

// No subtotal of a sum overflows: the longest segment, full of the largest quotients, fits in 64 bits.
const _: () = assert!((u64::MAX / MAX_Y).checked_mul(8 * Sizes::DEFAULT.segment as u64).is_some());

/// The widest window of π whose entries have 16-bit indexes.
pub(super) const MAX_WINDOW_BYTES: usize = 2 * u16::MAX as usize / wheel::SIZE as usize;

/// How one count or sum is carried out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tuning {
    /// Where the formula splits the primes. It is one of [`valid_y`].
    pub(super) y: u64,
    /// What one job sieves for hard leaves, in segments of the fewest bytes.
    pub(super) hard_bytes: JobBytes,
    /// What one job of the sweep sieves.
    pub(super) sweep_bytes: JobBytes,
    /// What one job looks up easy leaves in, as far as `y`.
    pub(super) window_bytes: JobBytes,
    /// What one job lists the composites of.
    pub(super) composite_bytes: usize,
    pub(super) cpu: Cpu,
}

/// How many bytes of the wheel a job spans: a multiple of `fewest`, which outranks `most`.
#[derive(Debug, Clone, Copy)]
pub(super) struct JobBytes {
    pub(super) fewest: usize,
    pub(super) most: usize,
}

impl Tuning {
    /// The quickest way to total the primes up to `x`, unless `x` is too small for the formula.
    pub(super) fn best(x: u64) -> Option<Self> {
        let valid = valid_y(x)?;
        let y = (alpha(x) * *valid.start() as f64) as u64;
        let y = y.min(MAX_Y).clamp(*valid.start(), *valid.end());
        let bytes = (x / y / wheel::SIZE) as usize;
        Some(Self {
            y,
            // Every prime passes over a segment, so it and its counts should fit the L1 cache. Cut
            // so, the wide jobs take about as long as the narrow ones, and progress is even.
            hard_bytes: JobBytes { fewest: 1 << 14, most: bytes / 128 },
            // Less does not repay handing the job to a thread, and more leaves the L2 cache.
            sweep_bytes: JobBytes { fewest: 1 << 15, most: Sizes::DEFAULT.segment },
            // Each window costs a visit from every branch, but a wide one leaves the L1 cache.
            window_bytes: JobBytes { fewest: 1 << 8, most: MAX_WINDOW_BYTES / 2 },
            // Every job goes through the small factors again, but a longer one holds more memory.
            composite_bytes: 1 << 13,
            cpu: Cpu::best(),
        })
    }
}

/// `y` over the cube root of `x`. A larger `y` shortens both sieves, which end at `x / y`, and
/// makes more hard leaves. The quickest is about 8 at 10^10, 20 at 10^14 and 32 at 10^16, and
/// missing it by a quarter costs only a few percent. The same goes for a sum.
fn alpha(x: u64) -> f64 {
    0.8 * (x as f64).powf(0.1)
}

/// The values of `y` for which the formula holds, if there are any.
pub(super) fn valid_y(x: u64) -> Option<RangeInclusive<u64>> {
    let valid = cube_root(x).max(LARGEST_TINY)..=x.isqrt().checked_sub(1)?;
    (!valid.is_empty()).then_some(valid)
}

/// The cube root of `x`, rounded down.
pub(super) fn cube_root(x: u64) -> u64 {
    let nearest = (x as f64).cbrt().round() as u64;
    nearest - u64::from(nearest.checked_pow(3).is_none_or(|cube| cube > x))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cube_roots_round_down() {
        for root in (1..3000).chain(2_640_000..=2_642_245u64) {
            assert_eq!([cube_root(root.pow(3) - 1), cube_root(root.pow(3))], [root - 1, root]);
        }
        assert_eq!(cube_root(u64::MAX), 2_642_245);
    }
}
