//! Counts or sums the products of two large primes in a range, without finding them.
//!
//! A sieve that stops past the cube root leaves the primes, and these. Taking them away afterward
//! spares it the largest sieving primes, which cost the most. It is the term B, for a range.

use super::tables::sieve_up_to;
use super::tally::BitTally;
use super::tuning::cube_root;
use super::weight::Weight;
use super::workers::Workers;
use super::{BYTES_PER_THREAD, COST_PER_THREAD, MAX_BYTES, widened};
use crate::monitor::Canceled;
use crate::parallel::budget;
use crate::parallel::cpu::{Cpu, kernel};
use crate::primes::options::Options;
use crate::primes::sieve::sizes::Sizes;
use crate::primes::wheel;
use crate::primes::wheel::bitmap::{Bitmap, Buffers};
use crate::primes::wheel::interval::Interval;

/// About how many numbers one job sieves for the larger factors.
const JOB_SPAN: u64 = Sizes::DEFAULT.segment as u64 * wheel::SIZE;

/// Whether [`total`] gives all the composites that the primes up to `limit` leave in `range`, in
/// bounded memory.
pub(crate) fn can_finish(range: Interval, limit: u64) -> bool {
    let leaves_two_factors_at_most = limit >= cube_root(range.last());
    let fits_a_job = range.width() / limit.max(1) <= JOB_SPAN;
    let is_far_from_zero = range.first() / wheel::SIZE > range.last().isqrt();
    leaves_two_factors_at_most && fits_a_job && is_far_from_zero
}

/// Roughly the nanoseconds that [`total`] takes on one core: a sieve, and two divisions a prime.
pub(crate) fn cost(range: Interval, limit: u64) -> u64 {
    range.last() / limit / 5 + range.last().isqrt() / 2
}

/// The weight of the products `p q` in `range`, for primes with `limit < p ≤ q`.
pub(crate) fn total<W: Weight>(
    range: Interval,
    limit: u64,
    options: &Options<'_>,
) -> Result<W, Canceled> {
    let bytes_per_thread = widened::<W>(BYTES_PER_THREAD);
    let fitting = (MAX_BYTES / bytes_per_thread) as u64;
    let useful = (cost(range, limit) / COST_PER_THREAD).min(fitting) as usize;
    let threads = budget::threads(options.threads, useful, 0, bytes_per_thread);
    in_jobs(range, limit, JOB_SPAN, &Workers::new(threads, options.monitor))
}

fn in_jobs<W: Weight>(
    range: Interval,
    limit: u64,
    span: u64,
    workers: &Workers,
) -> Result<W, Canceled> {
    let (before, last, cpu) = (range.first() - 1, range.last(), Cpu::best());
    let Some(all_smaller) = Interval::new(limit + 1, last.isqrt()) else { return Ok(W::default()) };
    // As `p` grows by one, `q` falls by `q / p`.
    let job = |rest: Interval| rest.take(1 + span * rest.first() / (last / rest.first()));
    let jobs: Vec<_> = all_smaller.cut(job).collect();

    let sieve = sieve_up_to(last / limit, cpu);
    let buffers = Buffers::default();
    let work = |smaller: Interval| {
        let Some(larger) = Interval::new(before / smaller.last(), last / smaller.first()) else {
            return Ok(W::default());
        };
        let mut bitmap = sieve.sift(Bitmap::new(larger, &buffers));
        let larger = kernel!(cpu, BitTally::of_survivors(&mut bitmap));
        drop(bitmap);
        let smaller = sieve.sift(Bitmap::new(smaller, &buffers));
        Ok(kernel!(cpu, products(range, &smaller, &larger)))
    };
    let mut total = W::default();
    workers.run(&jobs, work, |part| total += part)?;
    Ok(total)
}

/// The weight of the products in `range` of a prime in `smaller`, and one in `larger` that is no less.
#[inline(always)]
fn products<W: Weight>(range: Interval, smaller: &Bitmap, larger: &BitTally<W>) -> W {
    let mut total = W::default();
    let mut batches = smaller.survivors(smaller.interval()).batches(0);
    while let Some(batch) = batches.next_batch() {
        for &p in &*batch {
            let p = u64::from(p);
            let too_small = ((range.first() - 1) / p).max(p - 1);
            total += W::of(p) * (larger.up_to(range.last() / p) - larger.up_to(too_small));
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::formula::slow;
    use crate::primes::formula::weight::{Count, Sum};
    use crate::random::Dice;

    fn assert_agrees<W: Weight>(range: Interval, limit: u64, span: u64) {
        let is_left = |&n: &u64| (limit + 1..n).contains(&slow::least_factor(n));
        let expected: W = (range.first()..=range.last()).filter(is_left).map(W::of).sum();
        let found = in_jobs(range, limit, span, &slow::workers());
        assert_eq!(found, Ok(expected), "{range:?} past {limit}, in jobs of {span}");
    }

    #[test]
    fn they_are_all_the_composites_that_the_sieve_leaves() {
        let mut dice = Dice::seeded(9);
        let mut tried = 0;
        while tried < 300 {
            let last = 1000 + dice.up_to(130_000);
            let range = Interval::new(last - slow::any_size(last, &mut dice), last).unwrap();
            let (limit, span) = (dice.up_to(400), slow::any_size(5000, &mut dice));
            if can_finish(range, limit) {
                assert_agrees::<Count>(range, limit, span);
                assert_agrees::<Sum>(range, limit, span);
                tried += 1;
            }
        }
    }
}
