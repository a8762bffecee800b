//! π written out in full for a short interval, where leaves are so dense that each should cost no
//! more than a division and a load.

use super::prime_table::PrimeTable;
use super::quotients::{self, ROUNDER};
use super::tuning::MAX_WINDOW_BYTES;
use super::weight::Weight;
use crate::primes::wheel::interval::Interval;

/// The values of π in an interval, counted from its start.
pub(super) struct PiWindow {
    /// An even number, at or before the interval.
    base: u64,
    /// How many of the interval's primes are among the first so many odd numbers past `base`.
    counts: Vec<u16>,
    /// The sum of the interval's first so many primes.
    running_sums: Vec<u64>,
}

impl PiWindow {
    /// The window on `interval`, which starts past 5 and ends within `primes`.
    pub(super) fn new(interval: Interval, primes: &PrimeTable) -> Self {
        debug_assert!(interval.bytes() <= MAX_WINDOW_BYTES as u64);
        let base = interval.base();
        let primes = primes.between(interval.first() - 1, interval.last());
        let entry = |n: u64| (n - base).div_ceil(2) as usize;
        let mut counts = vec![0; entry(interval.last()) + 1];
        let mut running_sums = vec![0; primes.len() + 1];
        let mut sum = 0;
        for (&prime, running_sum) in primes.iter().zip(&mut running_sums[1..]) {
            counts[entry(prime.into())] = 1;
            sum += u64::from(prime);
            *running_sum = sum;
        }
        let mut found = 0;
        for count in &mut counts {
            found += *count;
            *count = found;
        }
        Self { base, counts, running_sums }
    }

    /// The sum, over `divisors`, of the weight of `d` times that of the window's primes up to
    /// `n / d`. Every quotient is in the window, and `n` is below 2^52.
    ///
    /// The odd numbers up to `n / d` are `(n + ½) / 2d`, rounded to the nearest whole number. That
    /// fraction is at least `1 / 4d` from a tie, which is more than a float's division can be off.
    #[inline(always)]
    pub(super) fn sum_at_quotients<W: Weight>(&self, n: u64, divisors: &[u32]) -> W {
        debug_assert!(n < 1 << 52);
        let (half, rounder) = ((n as f64 + 0.5) / 2.0, ROUNDER - (self.base / 2) as f64);
        let (counts, running_sums) = (&self.counts[..], &self.running_sums[..]);
        let entry = |divisor: u32| (half / f64::from(divisor.cast_signed()) + rounder).to_bits();
        let look_up = |entry| W::weigh_first(counts[usize::from(entry as u16)], running_sums);
        quotients::sum(divisors, entry, look_up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parallel::cpu::{Cpu, kernel};
    use crate::primes::formula::tuning::MAX_Y;
    use crate::primes::formula::weight::Count;
    use crate::random::Dice;

    /// With the identity for its table, a window shows which entry each quotient is sent to.
    #[test]
    fn the_largest_quotients_beside_whole_numbers_find_their_entries() {
        let base = MAX_Y - 2 * u64::from(u16::MAX);
        let window = PiWindow { base, counts: (0..=u16::MAX).collect(), running_sums: Vec::new() };
        let mut dice = Dice::seeded(7);
        for _ in 0..10_000 {
            let divisor = MAX_Y - dice.up_to(MAX_Y / 2);
            let multiple = (MAX_Y - dice.up_to(MAX_Y - base - 1)) * divisor;
            // Enough to go through both the vector loop and its remainder.
            let divisors = [divisor as u32; 19];
            for (n, cpu) in [multiple - 1, multiple]
                .into_iter()
                .flat_map(|n| Cpu::supported().map(move |cpu| (n, cpu)))
            {
                let expected = Count::new(19 * (n / divisor - base).div_ceil(2));
                let found: Count = kernel!(cpu, window.sum_at_quotients(n, &divisors));
                assert_eq!(found, expected, "{n}");
            }
        }
    }
}
