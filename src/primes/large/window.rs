//! Sieves a run of large numbers by small primes, and tests the ones that are left.
//!
//! Costs are rough nanoseconds on one core. They decide how deep to sieve and how to share the work.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering};

use dashu_int::UBig;

use crate::monitor::{self, Canceled};
use crate::parallel::budget;
use crate::parallel::threads::ThreadPool;
use crate::primes::iterator::primes_between;
use crate::primes::modular::Integer;
use crate::primes::options::Options;
use crate::primes::primality::baillie_psw;
use crate::primes::search::target::Target;

/// About this share of the numbers has no factor below ten million. Other depths leave much the same.
pub(super) const SURVIVING: f64 = 0.035;

/// How far the sieving primes may go.
const DEPTHS: RangeInclusive<f64> = 1e3..=1e8;

/// One job of sieving takes the primes among this many numbers.
const SIEVING_JOB: u64 = 1 << 18;

/// One job of testing takes about this long. Less work than that is not worth a thread.
const JOB_COST: f64 = 1e6;

/// Room for a job's sieving primes.
const BYTES_PER_THREAD: usize = 1 << 20;

/// What it costs to show that a number as long as `n` is composite: a squaring for each bit.
pub(super) fn test_cost(n: &UBig) -> f64 {
    let bits = f64::from(n.bits());
    bits * (55.0 + (bits / 64.0).powi(2))
}

/// What it costs to find a sieving prime, and its first multiple from `n` on.
fn sieving_cost(n: &UBig) -> f64 {
    30.0 + f64::from(n.bits()) / 22.0
}

/// The order in which a window's numbers are tested.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Upward,
    Downward,
}

/// The `width` numbers from `start` on, as places where a find may start. They are far above any
/// sieving prime.
pub(super) struct Window<'a> {
    pub(super) target: Target,
    pub(super) start: &'a UBig,
    pub(super) width: u32,
}

impl Window<'_> {
    /// Tells `hear` the offset of each number that was tested, and whether a find starts there.
    /// Stops if `hear` breaks, and returns what it broke with.
    pub(super) fn search<T>(
        &self,
        order: Order,
        options: &Options,
        hear: &mut dyn FnMut(u32, bool) -> ControlFlow<T>,
    ) -> Result<Option<T>, Canceled> {
        let mut offsets = self.survivors(options)?;
        if order == Order::Downward {
            offsets.reverse();
        }
        let jobs = offsets.chunks((JOB_COST / test_cost(self.start)).ceil() as usize);
        let threads = budget::threads(options.threads, jobs.len(), 0, 0);
        let test = |job: &[u32]| {
            monitor::check(options.monitor)?;
            Ok(Vec::from_iter(job.iter().map(|&offset| (offset, self.is_find(offset)))))
        };
        ThreadPool::scope(threads, |workers| {
            for verdicts in workers.map(jobs, 4 * threads, &test) {
                for (offset, is_find) in verdicts? {
                    if let ControlFlow::Break(outcome) = hear(offset, is_find) {
                        return Ok(Some(outcome));
                    }
                }
            }
            Ok(None)
        })
    }

    fn is_find(&self, offset: u32) -> bool {
        members(self.target, &(self.start + offset)).all(|n| baillie_psw::passes_large(&n))
    }

    /// The offsets of the finds, among others whose members have no small factor.
    fn survivors(&self, options: &Options) -> Result<Vec<u32>, Canceled> {
        let is_composite = self.sieve(options)?;
        let survives = |offset: u64| !is_composite[offset as usize].load(Ordering::Relaxed);
        let patterns = patterns(self.target);
        let fits = |offset: u64, steps: &[u64]| steps.iter().all(|step| survives(offset + step));
        let could_be_find = |&offset: &u32| {
            survives(offset.into()) && patterns.iter().any(|steps| fits(offset.into(), steps))
        };
        Ok((0..self.width).filter(could_be_find).collect())
    }

    /// Marks the multiples of small primes, as far as a find's last member may lie.
    fn sieve(&self, options: &Options) -> Result<Vec<AtomicBool>, Canceled> {
        let numbers = u64::from(self.width) + self.target.diameter();
        let is_composite: Vec<_> = (0..numbers).map(|_| AtomicBool::new(false)).collect();
        let depth = self.depth();
        let cross_off = |least: u64| {
            monitor::check(options.monitor)?;
            let primes: Vec<_> =
                primes_between(least, depth.min(least + SIEVING_JOB - 1)).collect();
            // One long division serves two primes.
            for pair in primes.chunks(2) {
                let remainder = self.start % pair.iter().product::<u64>();
                for &prime in pair {
                    let first = (prime - remainder % prime) % prime;
                    for multiple in (first..numbers).step_by(prime as usize) {
                        is_composite[multiple as usize].store(true, Ordering::Relaxed);
                    }
                }
            }
            Ok(())
        };
        let jobs = (0..=depth).step_by(SIEVING_JOB as usize);
        let threads = budget::threads(options.threads, jobs.clone().count(), 0, BYTES_PER_THREAD);
        ThreadPool::scope(threads, |workers| {
            workers.map(jobs, 4 * threads, &cross_off).collect::<Result<(), _>>()
        })?;
        Ok(is_composite)
    }

    /// The largest prime worth sieving by. A prime `p` saves `1 / p` of the tests for each member.
    fn depth(&self) -> u64 {
        let members = match self.target {
            Target::Primes => 1.0,
            Target::Tuplets(tuplet) => tuplet.size() as f64,
        };
        let tests = f64::from(self.width) * members * SURVIVING.powf(members);
        let depth = members * tests * test_cost(self.start) / sieving_cost(self.start);
        depth.clamp(*DEPTHS.start(), *DEPTHS.end()) as u64
    }
}

/// The members of the find that starts at `first`. Only one pattern avoids the multiples of 3.
pub(super) fn members(target: Target, first: &UBig) -> impl Iterator<Item = UBig> {
    let remainder = first % 3u64;
    let fits = |steps: &&[u64]| steps.iter().all(|step| !(remainder + step).is_multiple_of(3));
    patterns(target).into_iter().find(fits).into_iter().flatten().map(move |step| first + step)
}

/// The shapes that a find may have. Each says how far every member lies past the first.
fn patterns(target: Target) -> Vec<&'static [u64]> {
    match target {
        Target::Primes => vec![&[0]],
        Target::Tuplets(tuplet) => tuplet.patterns().collect(),
    }
}
