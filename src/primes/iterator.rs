//! The primes of a range as numbers, found a batch at a time as they are asked for.

use std::iter::FusedIterator;
use std::num::NonZeroUsize;
use std::slice;

use super::options::Options;
use super::search::RangeSearch;
use super::search::target::Target;
use super::sieve::small_primes_in;
use super::wheel::interval::Interval;

/// The bitmap bytes of the first batch, which is small so that the first primes come at once.
const FIRST_BATCH: usize = 1 << 5;

/// A reader who has used up the table of small primes is likely to want as many again, and more.
const BATCH_AFTER_TABLE: usize = 1 << 13;

/// Batches grow to this many bytes at least. Their primes still fit in the cache.
const USUAL_BATCH: usize = 1 << 17;

/// Each batch finds its sieving primes afresh, so where those are many, more bytes buy time. These
/// hold about 9 MB of primes at most.
const LONGEST_BATCH: usize = 1 << 20;

/// The primes from `a` to `b`, both included, in increasing order. There are none if `a > b`.
///
/// They are found on the calling thread as they are asked for, so the range may be endless.
///
/// ```
/// use parlor::primes::primes_between;
///
/// assert_eq!(primes_between(1, 2_000_000).sum::<u64>(), 142_913_828_922);
/// assert_eq!(primes_between(100, u64::MAX).take(3).collect::<Vec<_>>(), [101, 103, 107]);
/// ```
pub fn primes_between(a: u64, b: u64) -> Primes {
    let range = Interval::new(a, b);
    Primes {
        small: range.map_or(&[][..], small_primes_in).iter(),
        found: Vec::new(),
        taken: 0,
        rest: Interval::new(a.max(u64::from(u16::MAX) + 1), b),
        batch_bytes: if a < u64::from(u16::MAX / 2) { BATCH_AFTER_TABLE } else { FIRST_BATCH },
    }
}

/// The iterator that [`primes_between`] returns.
#[derive(Debug, Clone)]
#[must_use = "iterators are lazy"]
pub struct Primes {
    /// The first primes come from a table.
    small: slice::Iter<'static, u16>,
    /// The primes of the last batch, of which so many have been `taken`.
    found: Vec<u64>,
    taken: usize,
    /// What is left to search.
    rest: Option<Interval>,
    batch_bytes: usize,
}

impl Primes {
    /// Searches the next part of the range, unless there is none.
    fn refill(&mut self) -> Option<()> {
        let rest = self.rest?;
        let batch = rest.head(self.batch_bytes);
        self.rest = rest.after(batch);
        let longest = (8 * batch.last().isqrt()).clamp(USUAL_BATCH as u64, LONGEST_BATCH as u64);
        self.batch_bytes = (4 * self.batch_bytes).min(longest as usize);
        let alone = Options::default().threads(NonZeroUsize::MIN);
        let search = RangeSearch::new(Target::Primes, batch.first(), batch.last(), &alone)?;
        self.found.clear();
        self.taken = 0;
        // Nothing can cancel the search.
        search.collect_into(&mut self.found).ok()
    }
}

impl Iterator for Primes {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        if let Some(&prime) = self.small.next() {
            return Some(prime.into());
        }
        loop {
            if let Some(&prime) = self.found.get(self.taken) {
                self.taken += 1;
                return Some(prime);
            }
            self.refill()?;
        }
    }
}

impl FusedIterator for Primes {}
