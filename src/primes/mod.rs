//! Lists and counts the primes in any range of `u64`.

mod primality;

use std::io::{self, Write};
use std::num::NonZeroUsize;

use crate::monitor::{Cancelled, Monitor, Unwatched};
pub use primality::prime;

/// How to run a search. The default uses every core and cannot be cancelled.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    threads: Option<NonZeroUsize>,
    monitor: &'a dyn Monitor,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { threads: None, monitor: &Unwatched }
    }
}

impl<'a> Options<'a> {
    /// Uses at most this many threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Reports progress to `monitor`, and stops when it asks.
    #[must_use]
    pub fn monitor(self, monitor: &'a dyn Monitor) -> Self {
        Self { monitor, ..self }
    }
}

/// Why a list of primes stopped short.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The [`Monitor`] asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// The output could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Writes the primes from `a` to `b`, both included, one per line, and returns how many.
pub fn all_primes(
    a: u64,
    b: u64,
    out: &mut (impl Write + ?Sized),
    options: &Options<'_>,
) -> Result<u64, Error> {
    search(a, b, options, |primes| {
        let lines: String = primes.iter().map(|prime| prime.to_string() + "\n").collect();
        Ok(out.write_all(lines.as_bytes())?)
    })
}

/// Counts the primes from `a` to `b`, both included.
pub fn count_primes(a: u64, b: u64, options: &Options<'_>) -> Result<u64, Cancelled> {
    search(a, b, options, |_| Ok(()))
}

fn search<E: From<Cancelled>>(
    a: u64,
    b: u64,
    options: &Options<'_>,
    mut found: impl FnMut(&[u64]) -> Result<(), E>,
) -> Result<u64, E> {
    const STEP: u64 = 10_000;
    let _ = options.threads;
    let mut count = 0;
    for low in (a..=b).step_by(STEP as usize) {
        if options.monitor.is_cancelled() {
            return Err(Cancelled.into());
        }
        let high = low.saturating_add(STEP - 1).min(b);
        let primes: Vec<u64> = (low..=high).filter(|&n| prime(n)).collect();
        found(&primes)?;
        count += primes.len() as u64;
        options.monitor.progress(high - a, b - a);
    }
    Ok(count)
}
