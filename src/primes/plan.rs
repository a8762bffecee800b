//! Cuts a range into stretches and picks the cheapest method for each.
//!
//! Costs are rough nanoseconds on one core. Only their ratios matter, and only near the point
//! where two methods cost the same, so an error of two costs at most that much.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use super::sieve::{MAX_DEPTH, buckets};
use super::span::Span;

/// Each thread holds about a megabyte, so this is what bounds memory on a large machine.
const MAX_THREADS: usize = 16;

/// The least work that repays starting a thread.
const COST_PER_THREAD: u64 = 250_000;

/// Work that keeps a person waiting is preceded by a few primes that come at once.
const NOTICEABLE_COST: u64 = 100_000_000;

/// The size of that opening. It is enough to fill a pipe, so that a reader who wants only the
/// first lines is seen to leave before the long work starts.
const OPENING_BYTES: usize = 1 << 14;

/// How a stretch's primes are told from its composites.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Sieve with every prime up to the square root.
    Sieve,
    /// Sieve with a few primes, and test each number that is left.
    Test,
}

/// A part of the range that is searched by one method.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stretch {
    pub span: Span,
    pub method: Method,
}

impl Stretch {
    fn cheapest(span: Span) -> Self {
        let [sieve, test] = [Method::Sieve, Method::Test].map(|method| Self { span, method });
        if test.cost() < sieve.cost() { test } else { sieve }
    }

    fn cost(self) -> u64 {
        let width = self.span.width();
        match self.method {
            // The sieving primes are paid for however narrow the stretch is.
            Method::Sieve => width / 4 + self.span.last().isqrt() / 5,
            // Larger numbers take longer to test, but primes thin out at the same rate.
            Method::Test => width.saturating_mul(9),
        }
    }

    /// How far the primes that sieve each segment go.
    pub fn depth(self) -> u32 {
        let worthwhile = match self.method {
            Method::Sieve => u64::MAX,
            // Past this, a prime costs more to find than the tests it saves.
            Method::Test => self.span.width() / 2,
        };
        self.span.last().isqrt().min(worthwhile).min(MAX_DEPTH.into()) as u32
    }

    /// Where the sieving primes past [`Stretch::depth`] lie, if any are needed.
    pub fn huge_primes(self) -> Option<Span> {
        let beyond = Span::new(u64::from(self.depth()) + 1, self.span.last().isqrt());
        beyond.filter(|_| self.method == Method::Sieve)
    }

    /// How many threads to use: as many as there is work for, up to `limit` or else one a core.
    pub fn threads(self, limit: Option<NonZeroUsize>) -> usize {
        match (self.cost() / COST_PER_THREAD).min(MAX_THREADS as u64) as usize {
            // Even counting the cores takes longer than a tiny range does.
            0 | 1 => 1,
            useful => {
                limit.or_else(|| available_parallelism().ok()).map_or(1, usize::from).min(useful)
            }
        }
    }
}

/// The stretches that make up `span`, in order.
pub fn stretches(span: Span) -> impl Iterator<Item = Stretch> {
    let first = Stretch::cheapest(longest_stretch(span));
    let starts_slowly = first.huge_primes().is_some() && first.cost() > NOTICEABLE_COST;
    let opening = starts_slowly.then(|| span.head(OPENING_BYTES));
    let rest = opening.map_or(Some(span), |opening| span.after(opening));
    let rest = rest.into_iter().flat_map(|rest| rest.cut(longest_stretch)).map(Stretch::cheapest);
    opening.map(|span| Stretch { span, method: Method::Test }).into_iter().chain(rest)
}

/// Stored primes can sieve a stretch of any length. Beyond their reach it is one window.
fn longest_stretch(rest: Span) -> Span {
    rest.up_to(u64::from(MAX_DEPTH).pow(2)).unwrap_or_else(|| rest.head(buckets::WINDOW_BYTES))
}

/// The start of `span` that is quicker to count by formula than to sieve, if there is one.
pub fn formula_part(span: Span) -> Option<Span> {
    let part = span.up_to(super::legendre::MAX)?;
    let cost = formula_cost(part.first() - 1) + formula_cost(part.last());
    // The formula has one thread, and the sieve usually has several.
    (4 * cost < Stretch::cheapest(part).cost()).then_some(part)
}

/// The cost of counting the primes up to `x` by formula.
pub fn formula_cost(x: u64) -> u64 {
    x.isqrt() * x.isqrt().isqrt() / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(first: u64, last: u64) -> Span {
        Span::new(first, last).unwrap()
    }

    fn methods(first: u64, width: u64) -> Vec<Method> {
        stretches(span(first, first + (width - 1))).map(|stretch| stretch.method).collect()
    }

    #[test]
    fn narrow_ranges_are_tested_and_wide_ones_sieved() {
        assert_eq!(methods(7, 1_000_000_000), [Method::Sieve]);
        assert_eq!(methods(u64::MAX - 1_000_000, 1_000_001), [Method::Test]);
        assert_eq!(methods(10u64.pow(18), 1_000_000_000), [Method::Test, Method::Sieve]);
    }

    #[test]
    fn stretches_cover_the_range_exactly() {
        let reach = u64::from(MAX_DEPTH).pow(2);
        for (first, last) in [(7, reach + 5), (reach, reach << 1), (u64::MAX - (1 << 33), u64::MAX)]
        {
            let spans: Vec<_> = stretches(span(first, last)).map(|stretch| stretch.span).collect();
            assert!(spans.windows(2).all(|pair| pair[0].last() + 1 == pair[1].first()));
            assert_eq!((spans[0].first(), spans[spans.len() - 1].last()), (first, last));
        }
    }

    #[test]
    fn threads_are_bounded_by_the_work_and_by_memory() {
        let threads = |last| Stretch::cheapest(span(7, last)).threads(Some(NonZeroUsize::MAX));
        assert_eq!(threads(100_000), 1);
        assert_eq!(threads(1 << 40), MAX_THREADS);
    }
}
