//! Finds values of π past `y`, where a table of them would be too large.
//!
//! The sieve of Eratosthenes sweeps on from `y`, and each job looks up the values that fall in its
//! own interval. It cannot know what the primes before that weigh, so it counts from its own start.
//! The rest is added when the results are put in order.

use super::tables::Tables;
use super::tally::BitTally;
use super::weight::Weight;
use super::workers::{Workers, growing_jobs};
use crate::monitor::Canceled;
use crate::parallel::cpu::kernel;
use crate::primes::wheel::bitmap::{Bitmap, Buffers};
use crate::primes::wheel::interval::Interval;

/// How far the sieve has come.
pub(super) struct Sweep<'a, W> {
    tables: &'a Tables,
    reached: u64,
    /// π(reached).
    primes: W,
}

impl<'a, W: Weight> Sweep<'a, W> {
    pub(super) fn new(tables: &'a Tables) -> Self {
        Self { tables, reached: tables.tuning.y, primes: W::of_all(&tables.primes.list) }
    }

    /// Sieves on to `last`. For each interval on the way, `look_up` is given the primes in it. Then
    /// `take` is given the result, and the weight of the primes before the interval.
    pub(super) fn advance<T: Send>(
        &mut self,
        last: u64,
        workers: &Workers,
        look_up: impl Fn(Interval, &BitTally<W>) -> Result<T, Canceled> + Sync,
        mut take: impl FnMut(T, W),
    ) -> Result<(), Canceled> {
        let Tables { sieve, tuning, .. } = self.tables;
        let buffers = Buffers::default();
        let work = |interval| {
            let mut bitmap = sieve.sift(Bitmap::new(interval, &buffers));
            let primes = kernel!(tuning.cpu, BitTally::of_survivors(&mut bitmap));
            drop(bitmap);
            Ok((look_up(interval, &primes)?, primes.up_to(interval.last())))
        };
        let jobs = growing_jobs(self.reached + 1, last, tuning.sweep_bytes);
        workers.run(&jobs, work, |(result, primes)| {
            take(result, self.primes);
            self.primes += primes;
        })?;
        self.reached = self.reached.max(last);
        Ok(())
    }
}
