//! A + C: the values of π in the easy leaves, as a [`Fold`](branch::Fold) rearranges them.
//!
//! Gourdon calls the leaves of the larger primes A and those of the smaller C. Both are sums of
//! `π(n / q)`, and what matters here is only whether the quotient is at most `y`, where the primes
//! are known, or beyond it.

use super::branch::{self, PrimeBranch};
use super::pi_window::PiWindow;
use super::prime_table::{PrimeTable, PrimeWeights};
use super::quotients::Lookups;
use super::sweep::Sweep;
use super::tables::Tables;
use super::tally::BitTally;
use super::tuning::cube_root;
use super::weight::Weight;
use super::workers::{Workers, growing_jobs};
use crate::monitor::{self, Canceled, Monitor};
use crate::parallel::cpu::kernel;
use crate::primes::wheel;
use crate::primes::wheel::interval::Interval;

/// The share of the time that the quotients up to `y` take.
const PERCENT_UP_TO_Y: u64 = 85;

/// A + C. It takes `sweep` to just short of `√x`, which no quotient reaches.
pub(super) fn sum<W: Weight>(
    tables: &Tables,
    weights: &PrimeWeights<W>,
    sweep: &mut Sweep<W>,
    workers: &Workers,
) -> Result<W, Canceled> {
    let Tables { x, tuning, primes, .. } = tables;
    let easy = EasyLeaves::new(tables, workers.monitor);
    let (first, second) = workers.split(PERCENT_UP_TO_Y);

    // No quotient is below the cube root.
    let windows =
        growing_jobs(cube_root(*x).max(wheel::FIRST_PRIME), tuning.y, tuning.window_bytes);
    let in_window = |interval| {
        let window = PiWindow::new(interval, primes);
        let lookups = kernel!(
            tuning.cpu,
            easy.in_interval(
                interval,
                #[inline(always)]
                |n, d| window.sum_at_quotients(n, d)
            )
        )?;
        Ok(lookups.raised_by(weights.up_to(interval.first() - 1)))
    };
    let mut sum = W::default();
    first.run(&windows, in_window, |part| sum += part)?;

    let in_tally = |interval, tally: &BitTally<W>| {
        kernel!(
            tuning.cpu,
            easy.in_interval(
                interval,
                #[inline(always)]
                |n, d| tally.sum_at_quotients(n, d)
            )
        )
    };
    let add = |lookups: Lookups<W>, before| sum += lookups.raised_by(before);
    sweep.advance(x.isqrt() - 1, &second, in_tally, add)?;
    Ok(sum)
}

/// The branches that have easy leaves.
struct EasyLeaves<'a> {
    series: Vec<Series>,
    primes: &'a PrimeTable,
    monitor: &'a dyn Monitor,
}

impl<'a> EasyLeaves<'a> {
    fn new(tables: &'a Tables, monitor: &'a dyn Monitor) -> Self {
        let primes = branch::primes_up_to(cube_root(tables.x), tables);
        let mut series = Vec::with_capacity(primes.len());
        series.extend(primes.iter().filter_map(|&p| Series::new(PrimeBranch::new(p, tables))));
        Self { series, primes: &tables.primes, monitor }
    }

    /// The series that may have a quotient in `interval`. Quotients run from `√n` to `n / p`, and
    /// both fall as `p` grows.
    fn reaching(&self, interval: Interval) -> &[Series] {
        let above = self.series.partition_point(|series| series.n.isqrt() > interval.last());
        let rest = &self.series[above..];
        &rest[..rest
            .partition_point(|series| series.n / u64::from(series.prime) >= interval.first())]
    }

    /// The values whose quotients are in `interval`, where `sum_at_quotients` can add them up.
    #[inline(always)]
    fn in_interval<W: Weight>(
        &self,
        interval: Interval,
        sum_at_quotients: impl Fn(u64, &[u32]) -> W,
    ) -> Result<Lookups<W>, Canceled> {
        let mut lookups = Lookups::default();
        for series in self.reaching(interval) {
            monitor::check(self.monitor)?;
            let after = (series.n / (interval.last() + 1)).max(series.after.into());
            let last = (series.n / interval.first()).min(series.last.into());
            let once = self.primes.between(after, last.min(series.once_end.into()));
            let twice = self.primes.between(after.max(series.once_end.into()), last);
            for (times, divisors) in [(1, once), (2, twice)] {
                if !divisors.is_empty() {
                    let factor = W::new(times) * W::of(series.prime);
                    lookups.add(factor, sum_at_quotients(series.n, divisors), divisors);
                }
            }
        }
        Ok(lookups)
    }
}

/// The values of π that one branch needs: `π(n / d)` for each prime `d` past `after` and up to `last`.
struct Series {
    prime: u32,
    n: u64,
    after: u32,
    /// The primes past this are both a `q` and an `r` of the fold, so their values count twice.
    once_end: u32,
    last: u32,
}

impl Series {
    fn new(branch: PrimeBranch) -> Option<Self> {
        let fold = branch.fold();
        let (q, r) = (branch.hard_end..fold.crease, fold.full_end..fold.partial_end);
        // Unless one is empty both end at `√n`, so the longer ends with the whole of the shorter.
        let (after, once_end, last) = match (q.is_empty(), r.is_empty()) {
            (true, true) => return None,
            (true, false) => (r.start, r.end, r.end),
            (false, true) => (q.start, q.end, q.end),
            (false, false) => (q.start.min(r.start), q.start.max(r.start), q.end),
        };
        let [prime, after, once_end, last] =
            [branch.prime, after, once_end, last].map(|n| n as u32);
        Some(Self { prime, n: branch.n, after, once_end, last })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::formula::slow;
    use crate::primes::formula::weight::{Count, Sum};

    /// `π(n / q)` for the easy `q` up to `√n`, and `π(n / r)` for each `r` up to `√n` that pairs
    /// with some of the easy numbers past the crease, but not with all.
    fn by_definition<W: Weight>(branch: PrimeBranch) -> W {
        let PrimeBranch { n, hard_end, easy_end, .. } = branch;
        let crease = n.isqrt().max(hard_end);
        let values = slow::primes_up_to(n.isqrt()).iter().map(|&prime| {
            let as_q = hard_end < prime && prime <= easy_end;
            let as_r = crease < easy_end && prime * crease <= n && n < prime * easy_end;
            let times = u64::from(as_q) + u64::from(as_r);
            if times == 0 {
                W::default()
            } else {
                W::new(times) * W::of(prime) * slow::pi(n / prime)
            }
        });
        W::of(branch.prime) * values.sum()
    }

    fn assert_agrees<W: Weight>(tables: &Tables) {
        let (x, tuning) = (tables.x, tables.tuning);
        let primes = branch::primes_up_to(tuning.y, tables).iter();
        let expected: W = primes.map(|&p| by_definition(PrimeBranch::new(p, tables))).sum();
        let weights = tables.primes.weights(tuning.cpu);
        let found = sum(tables, &weights, &mut Sweep::new(tables), &slow::workers());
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
