//! What a caller lends any long search: threads, and a monitor to report to.

use std::fmt;
use std::num::NonZeroUsize;

use crate::monitor::{Monitor, Unwatched};

/// How to run a search. The default uses every core and is never canceled. No option changes an
/// answer.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) monitor: &'a dyn Monitor,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { threads: None, monitor: &Unwatched }
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options").field("threads", &self.threads).finish_non_exhaustive()
    }
}

impl<'a> Options<'a> {
    /// Uses at most this many threads, the caller's included. Fewer are used when there is little
    /// work, when more would break the memory bound, or when the system refuses them.
    ///
    /// ```
    /// use std::num::NonZeroUsize;
    /// use parlor::primes::{Options, count_primes};
    ///
    /// let alone = Options::default().threads(NonZeroUsize::MIN);
    /// assert_eq!(count_primes(1, 100, &alone), Ok(25));
    /// ```
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Reports progress to `monitor`, and stops soon after it asks.
    ///
    /// ```
    /// use parlor::monitor::Monitor;
    /// use parlor::primes::{Error, Options, count_primes};
    ///
    /// struct Impatient;
    ///
    /// impl Monitor for Impatient {
    ///     fn is_canceled(&self) -> bool {
    ///         true
    ///     }
    /// }
    ///
    /// let options = Options::default().monitor(&Impatient);
    /// assert_eq!(count_primes(1, u64::MAX, &options), Err(Error::Canceled));
    /// ```
    #[must_use]
    pub fn monitor(self, monitor: &'a dyn Monitor) -> Self {
        Self { monitor, ..self }
    }
}
