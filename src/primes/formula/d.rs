//! D, the hard leaves: those whose φ takes a sieve.
//!
//! Just before a sieve crosses off the multiples of `p`, what it has left up to `u` is the φ that
//! a leaf of `p` wants. So one sieve up to `x / y`, read between each prime and the next, gives
//! them all. A job counts from the start of its own interval, and the rest is added in order.

use super::branch::{self, PrimeBranch};
use super::composites::Picked;
use super::phi_sieve::{Multiples, PhiSieve};
use super::quotients::Lookups;
use super::tables::Tables;
use super::tuning::TINY_PRIMES;
use super::weight::Weight;
use super::workers::{Workers, growing_jobs};
use crate::monitor::{self, Canceled, Monitor};
use crate::parallel::cpu::kernel;
use crate::primes::wheel;
use crate::primes::wheel::interval::Interval;

/// D.
pub(super) fn sum<W: Weight>(tables: &Tables, workers: &Workers) -> Result<W, Canceled> {
    let Tables { x, tuning, .. } = tables;
    let leaves = HardLeaves::new::<W>(tables);
    let jobs = growing_jobs(0, x / (tuning.y + 1), tuning.hard_bytes);
    let work = |interval| kernel!(tuning.cpu, leaves.in_interval::<W>(interval, workers.monitor));
    // For each branch, the weight of the numbers that its φ counts before the next job's interval.
    let mut before = vec![W::default(); leaves.branches.len()];
    let mut sum = W::default();
    workers.run(&jobs, work, |parts| {
        for ((part, before), (branch, _)) in parts.iter().zip(&mut before).zip(&leaves.branches) {
            sum += W::of(branch.prime) * part.leaves.raised_by(*before);
            *before += part.left;
        }
    })?;
    Ok(sum)
}

/// What one interval holds for one branch.
#[derive(Debug, Clone, Copy, Default)]
struct Part<W> {
    /// Its leaves, with φ counted from the start of the interval.
    leaves: Lookups<W>,
    /// The weight of the numbers that φ counts in the interval.
    left: W,
}

impl<W: Weight> Part<W> {
    /// Adds a leaf with this `sign` at `n / m` for each of `divisors`, in the segment of `sieve`.
    #[inline(always)]
    fn add(&mut self, sign: W, n: u64, divisors: &[u32], sieve: &mut PhiSieve<W>) {
        let sum = self.left * W::of_all(divisors) + sieve.sum_at_quotients(n, divisors);
        self.leaves.add(sign, sum, divisors);
    }
}

/// The branches that have hard leaves, and the means to sieve for them.
struct HardLeaves<'a> {
    tables: &'a Tables,
    tiny: Vec<Multiples>,
    branches: Vec<(PrimeBranch, Multiples)>,
}

impl<'a> HardLeaves<'a> {
    fn new<W: Weight>(tables: &'a Tables) -> Self {
        let multiples = Multiples::new::<W>;
        let tiny = TINY_PRIMES[wheel::PRIMES.len()..].iter().map(|&prime| multiples(prime));
        // Past the fourth root of `x`, every `m` is a prime and every quotient is below `p²`.
        let primes = branch::primes_up_to(tables.x.isqrt().isqrt(), tables);
        let branches = primes.iter().map(|&p| (PrimeBranch::new(p, tables), multiples(p)));
        Self { tables, tiny: tiny.collect(), branches: branches.collect() }
    }

    /// The branches with leaves in `interval` or past it. A quotient is below `x / p²`.
    fn reaching(&self, interval: Interval) -> &[(PrimeBranch, Multiples)] {
        let limit = (self.tables.x / interval.first().max(1)).isqrt();
        &self.branches[..self.branches.partition_point(|(branch, _)| branch.prime <= limit)]
    }

    #[inline(always)]
    fn in_interval<W: Weight>(
        &self,
        interval: Interval,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Part<W>>, Canceled> {
        let segment_bytes = self.tables.tuning.hard_bytes.fewest;
        let mut parts = vec![Part::default(); self.reaching(interval).len()];
        let mut sieve = PhiSieve::new(segment_bytes.min(interval.bytes() as usize));
        let mut picked = [0; _];
        for segment in interval.pieces(segment_bytes) {
            sieve.start(segment);
            for multiples in &self.tiny {
                sieve.cross_off(multiples);
            }
            for ((branch, multiples), part) in self.reaching(segment).iter().zip(&mut parts) {
                monitor::check(monitor)?;
                self.add_leaves(branch, segment, &mut sieve, &mut picked, part);
                part.left += sieve.total();
                sieve.cross_off(multiples);
            }
        }
        Ok(parts)
    }

    /// Adds to `part` the leaves of `branch` whose quotients are in `segment`.
    #[inline(always)]
    fn add_leaves<W: Weight>(
        &self,
        branch: &PrimeBranch,
        segment: Interval,
        sieve: &mut PhiSieve<W>,
        picked: &mut Picked,
        part: &mut Part<W>,
    ) {
        let Tables { tuning, primes, composites, .. } = self.tables;
        let after = branch.floor.max(branch.n / (segment.last() + 1));
        let last = tuning.y.min(branch.n / segment.first().max(1));
        let q = primes.between(after, last.min(branch.hard_end));
        part.add(W::new(1), branch.n, q, sieve);
        for kind in composites {
            let mut candidates = kind.candidates(after, last, branch.prime);
            while let Some(m) = candidates.pick(picked) {
                part.add(-W::sign(kind.moebius), branch.n, m, sieve);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::formula::slow;
    use crate::primes::formula::weight::{Count, Sum};

    fn assert_agrees<W: Weight>(tables: &Tables) {
        let (x, tuning) = (tables.x, tables.tuning);
        let hard = slow::special_leaves::<W>(x, tuning.y).filter(|leaf| leaf.is_hard);
        let expected: W = hard.map(|leaf| leaf.value).sum();
        assert_eq!(sum(tables, &slow::workers()), Ok(expected), "{x}, {tuning:?}");
    }

    #[test]
    fn agrees_with_its_definition() {
        for tables in slow::cases() {
            assert_agrees::<Count>(&tables);
            assert_agrees::<Sum>(&tables);
        }
    }
}
