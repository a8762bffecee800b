//! Shares a list of jobs among threads.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// How many threads a piece of work may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Workers(usize);

impl Workers {
    /// Only the calling thread.
    pub const ONE: Self = Self(1);

    /// One for each core.
    pub fn available() -> Self {
        Self(thread::available_parallelism().map_or(1, NonZero::get))
    }

    #[cfg(test)]
    pub fn exactly(threads: usize) -> Self {
        Self(threads)
    }

    /// No more than `most`, though never none.
    pub fn at_most(self, most: usize) -> Self {
        Self(self.0.min(most).max(1))
    }

    /// Does every numbered job, starting them in order. The results come in no particular order.
    /// After a failure no further job starts.
    pub fn map<T: Send, E: Send>(
        self,
        jobs: Range<usize>,
        work: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let helpers = self.at_most(jobs.len()).0 - 1;
        if helpers == 0 {
            return jobs.map(work).collect();
        }
        let next = AtomicUsize::new(jobs.start);
        let drain = || {
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|job| jobs.contains(job))
                .map(|job| work(job).inspect_err(|_| next.store(jobs.end, Ordering::Relaxed)))
                .collect::<Result<Vec<T>, E>>()
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, drain).ok();
            let helpers: Vec<_> = (0..helpers).filter_map(spawn).collect();
            let mut results = drain()?;
            for helper in helpers {
                results.extend(helper.join().unwrap_or_else(|bug| std::panic::resume_unwind(bug))?);
            }
            Ok(results)
        })
    }
}
