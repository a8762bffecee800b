//! Plans and runs a search for quadruplets, quintuplets or sextuplets, with the sieve in [`rows`].
//!
//! The primes up to 2^18 leave so few candidates that testing those is quicker than sieving on. So
//! the time hardly depends on how large the numbers are.

use super::RangeSearch;
use super::target::Target;
use super::tuplets::Tuplet;
use crate::monitor::Canceled;
use crate::parallel::budget;
use crate::parallel::threads::ThreadPool;
use crate::primes::plan::MAX_THREADS;
use crate::primes::sieve::rows::{self, RowSieve, SPACING};
use crate::primes::wheel::interval::Interval;

/// Shorter tuplets leave too many candidates to test.
const FEWEST_MEMBERS: usize = 4;

/// Below this the usual sieve has few primes to set up, so rows need a wider range to win.
const LOW_NUMBERS: u64 = 1 << 38;
const TIMES_WIDER_IF_LOW: u64 = 256;

/// Roughly how many numbers one core searches in a nanosecond.
const NUMBERS_PER_NANOSECOND: u64 = 20;

/// Sieving up to the square root spares every test, which is worth this many times the usual depth.
const DEPTH_TO_FINISH: u64 = 3;

/// More than a thread holds: a row, a remainder for each prime, and the candidates of a few jobs.
const BYTES_PER_THREAD: usize = 1 << 20;

/// A search by rows.
pub(super) struct RowSearch<'a> {
    search: &'a RangeSearch<'a>,
    tuplet: Tuplet,
    threads: usize,
    /// How many numbers one job covers.
    job_width: u64,
}

impl<'a> RowSearch<'a> {
    /// The plan for `search`, if rows suit it.
    pub(super) fn new(search: &'a RangeSearch) -> Option<Self> {
        let RangeSearch { target: Target::Tuplets(tuplet), range, options, sizes, .. } = *search
        else {
            return None;
        };
        let times_wider = if range.last() < LOW_NUMBERS { TIMES_WIDER_IF_LOW } else { 1 };
        let is_wide = range.width() >= times_wider * sizes.least_width_for_rows;
        if tuplet.size() < FEWEST_MEMBERS || !is_wide {
            return None;
        }
        let useful = range.width() / NUMBERS_PER_NANOSECOND / sizes.cost_per_thread;
        let useful = useful.min(MAX_THREADS as u64) as usize;
        let threads = budget::threads(options.threads, useful, BYTES_PER_THREAD, BYTES_PER_THREAD);
        // The same number of jobs for each thread, so that all finish together.
        let widest = 8 * sizes.block as u64 * u64::from(SPACING);
        let jobs = range.width().div_ceil(widest).next_multiple_of(threads as u64);
        Some(Self { search, tuplet, threads, job_width: range.width().div_ceil(jobs) })
    }

    /// Hands the finds to `deliver` in order, as offsets from a number.
    pub(super) fn run<E: From<Canceled>>(
        &self,
        mut deliver: impl FnMut(u128, &[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let RangeSearch { range, cpu, sizes, .. } = *self.search;
        let depth = self.root(range).min(DEPTH_TO_FINISH * self.usual_depth()) as u32;
        let sieve = |steps| RowSieve::new(steps, depth, range.width(), cpu, sizes);
        let sieves: Vec<_> = self.tuplet.patterns().map(sieve).collect();
        let jobs = range.cut(|rest| rest.take(self.job_width));
        let work = |job| Ok((job, self.finds(job, &sieves)?));
        ThreadPool::scope(self.threads, |workers| {
            for result in workers.map(jobs, 2 * self.threads - 1, &work) {
                let (job, offsets): (Interval, Vec<_>) = result?;
                deliver(self.search.number(job.first()), &offsets)?;
                self.search.report(job.last());
            }
            Ok(())
        })
    }

    /// The tuplets that start in `job`, as offsets from its first number.
    fn finds(&self, job: Interval, sieves: &[RowSieve]) -> Result<Vec<u32>, Canceled> {
        let RangeSearch { target, options, sizes, .. } = *self.search;
        let first = self.search.number(job.first());
        let root = self.root(job);
        let is_exact = root <= DEPTH_TO_FINISH * self.usual_depth();
        let depth = if is_exact { root } else { self.usual_depth() };
        let mut candidates = Vec::new();
        for sieve in sieves {
            sieve.sift(
                first,
                job.width() as u32,
                depth as u32,
                &mut candidates,
                options.monitor,
            )?;
        }
        candidates.sort_unstable();
        let found = if is_exact { &candidates } else { target.confirm(first, &mut candidates) };

        // A sieving prime crosses off any tuplet that it belongs to, so the first few are tested.
        let largest_prime = depth.max(sizes.max_tiny_in_rows.into()).max(rows::LAST_SKIPPED.into());
        let tested = job.up_to(largest_prime).map_or(0, |start| start.width() as u32);
        let early = (0..tested).filter(|&offset| target.is_at(first + u128::from(offset)));
        Ok(early.chain(found.iter().copied().filter(|&offset| offset >= tested)).collect())
    }

    /// A prime past the length of a row costs more than the tests that it saves.
    fn usual_depth(&self) -> u64 {
        self.job_width / u64::from(SPACING)
    }

    /// The square root of the last member of any tuplet that starts in `interval`.
    fn root(&self, interval: Interval) -> u64 {
        let last = self.search.number(interval.last()) + u128::from(self.tuplet.diameter());
        last.isqrt() as u64
    }
}
