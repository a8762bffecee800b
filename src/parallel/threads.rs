//! Runs jobs on several threads and hands back their results in order. A *helper* is any thread but
//! the caller's.
//!
//! [`Threads::try_map`] shares out a list of jobs and waits for them all. If the system refuses a
//! thread, here or in a pool, the others do its share.
//!
//! [`ThreadPool::map`] is a lazy iterator that keeps a fixed number of jobs ahead of its reader, which
//! is what bounds memory when the reader is slow. The calling thread works too: rather than wait
//! for a result, it runs a job that no one has started. So a pool without helpers still finishes.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use super::budget;

/// Locks `mutex` even if a holder panicked: the thread scope passes that panic on.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many threads a piece of work may use, the calling one included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Threads(usize);

impl Threads {
    /// Only the calling thread.
    pub(crate) const ONE: Self = Self(1);
    /// No list of jobs keeps more than this many busy.
    const MOST: usize = 256;

    /// As many as were `asked` for, or else one for each core, but no more than fit in `bytes` at
    /// `bytes_each`, or than the system has memory for.
    pub(crate) fn within(asked: Option<NonZeroUsize>, bytes: usize, bytes_each: usize) -> Self {
        let useful = (bytes / bytes_each.max(1)).min(Self::MOST);
        Self(budget::threads(asked, useful, 0, bytes_each))
    }

    pub(crate) fn count(self) -> usize {
        self.0
    }

    /// The threads for a list of jobs, and those for each job: one or the other gets them all.
    pub(crate) fn across_or_within(self, across: bool) -> (Self, Self) {
        if across { (self, Self::ONE) } else { (Self::ONE, self) }
    }

    /// Applies `work` to each job and its index, starting them in order. After a failure no
    /// further job starts.
    pub(crate) fn try_map<J: Sync, T: Send, E: Send>(
        self,
        jobs: &[J],
        work: impl Fn(usize, &J) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let helpers = self.0.min(jobs.len()).saturating_sub(1);
        if helpers == 0 {
            return jobs.iter().enumerate().map(|(index, job)| work(index, job)).collect();
        }
        let next = AtomicUsize::new(0);
        let results = Mutex::new(Vec::from_iter(jobs.iter().map(|_| None)));
        run_together(helpers, &|| {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(job) = jobs.get(index)
            {
                let result = work(index, job);
                if result.is_err() {
                    next.store(jobs.len(), Ordering::Relaxed);
                }
                lock(&results)[index] = Some(result);
            }
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect()
    }

    /// [`Self::try_map`] for jobs of very different sizes, which can use threads themselves.
    ///
    /// The jobs below `large` get one thread each, and start largest first so as to end together.
    /// Then the others take turns with all the threads. One thread does the jobs in order.
    pub(crate) fn try_map_uneven<J: Sync, T: Send, E: Send>(
        self,
        jobs: &[J],
        size: impl Fn(&J) -> usize,
        large: usize,
        work: impl Fn(&J, Self) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        if self == Self::ONE {
            return jobs.iter().map(|job| work(job, self)).collect();
        }
        let sizes: Vec<_> = jobs.iter().map(size).collect();
        let small = largest_first_below(large, &sizes);
        let mut results = Vec::from_iter(jobs.iter().map(|_| None));
        let done = self.try_map(&small, |_, &index| work(&jobs[index], Self::ONE))?;
        small.into_iter().zip(done).for_each(|(index, result)| results[index] = Some(result));
        let finish = |(job, result): (_, Option<T>)| result.map_or_else(|| work(job, self), Ok);
        jobs.iter().zip(results).map(finish).collect()
    }
}

/// The indexes of the `sizes` that are below `large`.
fn largest_first_below(large: usize, sizes: &[usize]) -> Vec<usize> {
    let mut indexes: Vec<_> = (0..sizes.len()).filter(|&index| sizes[index] < large).collect();
    indexes.sort_by_key(|&index| Reverse(sizes[index]));
    indexes
}

/// Runs `work` on this thread and on each of some `helpers`, and waits for them all.
fn run_together(helpers: usize, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        spawn(scope, helpers, work);
        work();
    });
}

/// Starts `work` on as many as `helpers` threads, and returns how many the system granted.
fn spawn<'a>(scope: &'a Scope<'a, '_>, helpers: usize, work: &'a (dyn Fn() + Sync)) -> usize {
    (0..helpers).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).count()
}

type Work<'env> = Box<dyn FnOnce() + Send + 'env>;

/// Work that belongs to whichever thread claims it first.
#[derive(Clone)]
struct Job<'env>(Arc<Mutex<Option<Work<'env>>>>);

impl<'env> Job<'env> {
    fn claim(&self) -> Option<Work<'env>> {
        lock(&self.0).take()
    }
}

/// Helper threads, whose jobs may borrow anything that lives for `'env`.
pub(crate) struct ThreadPool<'env> {
    /// `None` when there are no helpers to read it.
    queue: Option<Sender<Job<'env>>>,
}

impl<'env> ThreadPool<'env> {
    /// Runs `body` with a pool of `threads`, counting this one, or as many as the system grants.
    pub(crate) fn scope<T>(threads: usize, body: impl FnOnce(&Self) -> T) -> T {
        let (queue, jobs) = mpsc::channel::<Job<'env>>();
        let jobs = Mutex::new(jobs);
        let next_job = || lock(&jobs).recv().ok();
        let help = || std::iter::from_fn(next_job).filter_map(|job| job.claim()).for_each(|w| w());
        thread::scope(|scope| {
            let helpers = spawn(scope, threads.saturating_sub(1), &help);
            // Dropping the pool closes the queue, which ends the helper threads.
            body(&Self { queue: (helpers > 0).then_some(queue) })
        })
    }

    /// Applies `work` to each input, with at most `lookahead` results pending or unread.
    pub(crate) fn map<I: Send + 'env, T: Send + 'env>(
        &self,
        inputs: impl Iterator<Item = I>,
        lookahead: usize,
        work: &'env (impl Fn(I) -> T + Sync),
    ) -> impl Iterator<Item = T> {
        let tickets = inputs.map(move |input| self.submit(move || work(input)));
        InOrder { tickets: tickets.fuse(), pending: VecDeque::new(), lookahead: lookahead.max(1) }
    }

    fn submit<T: Send + 'env>(&self, work: impl FnOnce() -> T + Send + 'env) -> Ticket<'env, T> {
        let (running, ended) = mpsc::channel::<()>();
        let result = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&result);
        let job = Job(Arc::new(Mutex::new(Some(Box::new(move || {
            *lock(&slot) = Some(work());
            drop(running);
        })))));
        if let Some(queue) = &self.queue {
            // A job that reaches no helper is run by the holder of its ticket.
            let _ = queue.send(job.clone());
        }
        Ticket { job, ended, result }
    }
}

/// The right to a job's result. Dropping it withdraws the job, unless that has started.
struct Ticket<'env, T> {
    job: Job<'env>,
    /// Nothing is sent: it is disconnected when the job ends, even by a panic.
    ended: Receiver<()>,
    result: Arc<Mutex<Option<T>>>,
}

impl<T> Drop for Ticket<'_, T> {
    fn drop(&mut self) {
        self.job.claim();
    }
}

/// The results of some jobs, in the order in which the jobs were given.
struct InOrder<'env, I, T> {
    tickets: I,
    pending: VecDeque<Ticket<'env, T>>,
    lookahead: usize,
}

impl<'env, I: Iterator<Item = Ticket<'env, T>>, T> Iterator for InOrder<'env, I, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let room = self.lookahead - self.pending.len();
        self.pending.extend(self.tickets.by_ref().take(room));
        let oldest = self.pending.pop_front()?;
        // Until the oldest job ends, this thread runs the jobs that no other has started.
        for ticket in std::iter::once(&oldest).chain(&self.pending) {
            if oldest.ended.try_recv() == Err(TryRecvError::Disconnected) {
                break;
            }
            if let Some(work) = ticket.job.claim() {
                work();
            }
        }
        let _ = oldest.ended.recv();
        lock(&oldest.result).take()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_jobs_keeps_its_order_and_stops_at_a_failure() {
        let jobs: Vec<usize> = (0..5000).collect();
        for threads in [1, 2, 7].map(Threads) {
            let sums = threads.try_map(&jobs, |index, job| Ok::<_, ()>(index + job)).unwrap();
            assert!(sums.into_iter().eq((0..10_000).step_by(2)));

            let started = AtomicUsize::new(0);
            let fail = |_, _: &_| Err::<(), _>(started.fetch_add(1, Ordering::Relaxed));
            assert!(threads.try_map(&jobs, fail).is_err());
            assert!(started.into_inner() <= threads.0);
        }
    }

    #[test]
    fn only_the_large_of_uneven_jobs_get_every_thread() {
        let report = |&job: &usize, threads: Threads| Ok::<_, ()>((job, threads.count()));
        let done = Threads(3).try_map_uneven(&[4, 90, 7, 10, 1], |&job| job, 10, report);
        assert_eq!(done.unwrap(), [(4, 1), (90, 3), (7, 1), (10, 3), (1, 1)]);
    }

    #[test]
    fn chained_stages_keep_their_order() {
        let (double, increment) = (|n: u32| 2 * n, |n: u32| n + 1);
        for threads in [1, 2, 7] {
            let odds: Vec<_> = ThreadPool::scope(threads, |pool| {
                pool.map(pool.map(0..5000, 3, &double), 9, &increment).collect()
            });
            assert!(odds.into_iter().eq((1..10_000).step_by(2)));
        }
    }

    #[test]
    fn work_never_outruns_the_reader_by_more_than_the_lookahead() {
        let started = AtomicUsize::new(0);
        let work = |_: u64| started.fetch_add(1, Ordering::Relaxed);
        let read = ThreadPool::scope(4, |pool| pool.map(0.., 5, &work).take(100).count());
        assert!((read..read + 5).contains(&started.into_inner()));
    }
}
