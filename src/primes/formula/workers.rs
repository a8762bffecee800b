//! Shares a term's jobs among threads, and keeps the monitor informed.

use std::ops::Range;

use super::tuning::JobBytes;
use crate::monitor::{self, Canceled, Monitor};
use crate::parallel::threads::ThreadPool;
use crate::primes::wheel;
use crate::primes::wheel::interval::Interval;

/// Progress is reported in this many parts.
const PARTS: u64 = 10_000;

/// Jobs under way for each thread. Jobs differ in length and results are small, so there are
/// enough that no thread runs out while the caller is busy with a long one.
const JOBS_PER_THREAD: usize = 8;

/// A job is at most a sixteenth as wide as the number at which it starts. Leaves crowd
/// together at small quotients, so jobs must start narrow to be shared fairly.
const GROWTH: u64 = 16;

/// The threads that work on one stage of a count.
#[derive(Clone)]
pub(super) struct Workers<'a> {
    pub(super) monitor: &'a dyn Monitor,
    threads: usize,
    /// The parts of the progress that this stage covers.
    parts: Range<u64>,
}

impl<'a> Workers<'a> {
    pub(super) fn new(threads: usize, monitor: &'a dyn Monitor) -> Self {
        Self { monitor, threads, parts: 0..PARTS }
    }

    /// Divides this stage into two, the first of which takes about `percent` of the time.
    pub(super) fn split(&self, percent: u64) -> (Self, Self) {
        let Range { start, end } = self.parts;
        let middle = start + (end - start) * percent / 100;
        (Self { parts: start..middle, ..*self }, Self { parts: middle..end, ..*self })
    }

    /// Does `work` on each job, and hands the results to `take` in order.
    pub(super) fn run<J: Copy + Send, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(J) -> Result<T, Canceled> + Sync,
        mut take: impl FnMut(T),
    ) -> Result<(), Canceled> {
        let Range { start, end } = self.parts;
        let work = |job| monitor::check(self.monitor).and_then(|()| work(job));
        ThreadPool::scope(self.threads.min(jobs.len()), |pool| {
            let results = pool.map(jobs.iter().copied(), self.threads * JOBS_PER_THREAD, &work);
            for (done, result) in (1..).zip(results) {
                take(result?);
                self.monitor.progress(start + (end - start) * done / jobs.len() as u64, PARTS);
            }
            Ok(())
        })
    }
}

/// Cuts the numbers from `first` to `last` into jobs that start narrow and widen.
pub(super) fn growing_jobs(first: u64, last: u64, bytes: JobBytes) -> Vec<Interval> {
    let JobBytes { fewest, most } = bytes;
    let head = |rest: Interval| {
        let bytes = (rest.first() / wheel::SIZE / GROWTH).min(most as u64) as usize;
        rest.head((bytes / fewest).max(1) * fewest)
    };
    Interval::new(first, last).into_iter().flat_map(|interval| interval.cut(head)).collect()
}
