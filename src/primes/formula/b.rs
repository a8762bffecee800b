//! B: the products of two primes above `y`, which a sieve that stops at `y` leaves behind.
//!
//! For each prime `p` from `y` to `√x`, the other factor is a prime from `p` to `x / p`. So B is the
//! sum of `π(x / p) - π(p - 1)`. Gourdon puts the second half in Σ, but a sum needs each `p` for it.

use super::quotients::Lookups;
use super::sweep::Sweep;
use super::tables::Tables;
use super::tally::BitTally;
use super::weight::{Pairs, Weight};
use super::workers::Workers;
use crate::monitor::Canceled;
use crate::parallel::cpu::kernel;
use crate::primes::wheel::bitmap::{Bitmap, Buffers};
use crate::primes::wheel::interval::Interval;

/// B. The `sweep` must not have reached `√x` yet.
pub(super) fn sum<W: Weight>(
    tables: &Tables,
    sweep: &mut Sweep<W>,
    workers: &Workers,
) -> Result<W, Canceled> {
    let Tables { x, tuning, sieve, primes, .. } = tables;
    let buffers = Buffers::default();
    let in_interval = |interval: Interval, primes: &BitTally<W>| {
        let after = tuning.y.max(x / (interval.last() + 1));
        let last = x.isqrt().min(x / interval.first());
        let Some(divisors) = Interval::new(after + 1, last) else {
            return Ok(Default::default());
        };
        let divisors = sieve.sift(Bitmap::new(divisors, &buffers));
        Ok(kernel!(tuning.cpu, look_up(*x, &divisors, primes)))
    };
    let mut sum = W::default();
    let mut all = Pairs::default();
    sweep.advance(x / (tuning.y + 1), workers, in_interval, |(within, divisors), before| {
        sum += Lookups { sum: within, coefficients: divisors.singles }.raised_by(before);
        all.include(divisors);
    })?;
    // A prime below `p` is either at most `y`, or another of the divisors.
    Ok(sum - all.singles * W::of_all(&primes.list) - all.products)
}

/// Sums the `primes` up to `x / p` for each `p` left in `divisors`, and weighs those `p`.
#[inline(always)]
fn look_up<W: Weight>(x: u64, divisors: &Bitmap, primes: &BitTally<W>) -> (W, Pairs<W>) {
    let mut sum = W::default();
    let mut pairs = Pairs::default();
    let mut batches = divisors.survivors(divisors.interval()).batches(0);
    while let Some(batch) = batches.next_batch() {
        // These divisors can be too large for `sum_at_quotients`, and they are few.
        for &divisor in &*batch {
            sum += W::of(divisor) * primes.up_to(x / u64::from(divisor));
        }
        pairs.include(Pairs::among(batch));
    }
    (sum, pairs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::formula::slow;
    use crate::primes::formula::weight::{Count, Sum};

    fn assert_agrees<W: Weight>(tables: &Tables) {
        let (x, tuning) = (tables.x, tables.tuning);
        let primes = slow::primes_up_to(x.isqrt()).iter().filter(|&&p| p > tuning.y);
        let products = |&p: &u64| W::of(p) * (slow::pi::<W>(x / p) - slow::pi(p - 1));
        let expected: W = primes.map(products).sum();
        let found = sum(tables, &mut Sweep::new(tables), &slow::workers());
        assert_eq!(found, Ok(expected), "{x}, {tuning:?}");
    }

    #[test]
    fn agrees_with_its_definition() {
        for tables in slow::cases() {
            assert_agrees::<Count>(&tables);
            assert_agrees::<Sum>(&tables);
        }
    }
}
