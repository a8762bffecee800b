//! Picks the cheapest way to answer a question about a range.
//!
//! A count or a sum first picks an [`Approach`]. A search then cuts its range into *stretches*, and
//! picks a [`Method`] and a number of threads for each.
//!
//! Costs are rough nanoseconds on one core. Only their ratios matter, and only near the point
//! where two methods cost the same, so an error of two costs at most that much.

use std::cmp;
use std::num::NonZeroUsize;

use super::formula::{self, Weight, semiprimes};
use super::sieve::sizes::Sizes;
use super::wheel::interval::Interval;
use crate::parallel::budget;

/// The bytes in which one thread can search any range, with lean sizes and without windows.
pub(super) const LEAST_MEMORY: usize = 12 << 20;

/// Each thread holds a megabyte or two, so this is what bounds memory on a large machine.
pub(super) const MAX_THREADS: usize = 16;

/// A stretch ends at most this many times as high as it starts, so one plan suits all of it.
const GROWTH: u64 = 16;

/// Segments held beyond one a thread: one that waits for a thread, and one that is being read.
pub(super) const SPARE_SEGMENTS: usize = 2;

/// How a stretch's primes are told from its composites.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// Sieve with every prime up to the square root.
    Sieve,
    /// Sieve with a few primes, and test each number that is left.
    Test,
}

impl Method {
    fn cheapest(interval: Interval) -> Self {
        if Self::Test.cost(interval) < Self::Sieve.cost(interval) {
            Self::Test
        } else {
            Self::Sieve
        }
    }

    fn cost(self, interval: Interval) -> u64 {
        match self {
            Self::Sieve => sieve_cost(interval, interval.last().isqrt()),
            // Larger numbers take longer to test, but primes thin out at the same rate.
            Self::Test => interval.width().saturating_mul(16),
        }
    }
}

/// The cost of sieving `interval` with the primes up to `limit`.
pub(super) fn sieve_cost(interval: Interval, limit: u64) -> u64 {
    let (width, limit) = (interval.width() as f64, limit as f64);
    // Larger sieving primes jump further, and so miss more caches.
    let each_number = (limit.log2() / 25.0).powi(3).max(0.5) / 2.0;
    // The sieving primes are paid for however narrow the stretch is, and in each window.
    let windows = interval.bytes().div_ceil(Sizes::DEFAULT.window as u64) as f64;
    (width * each_number + windows * limit / 3.0) as u64
}

/// A part of the range that is searched by one method.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Stretch {
    pub(super) interval: Interval,
    pub(super) method: Method,
    /// No prime above this is used: the square root, unless the sieve is to stop early.
    limit: u64,
    sizes: Sizes,
}

impl Stretch {
    fn new(interval: Interval, method: Method, sizes: Sizes) -> Self {
        Self { interval, method, limit: interval.last().isqrt(), sizes }
    }

    /// A stretch of numbers too large to sieve completely. Testing takes nearly all of its time,
    /// so lean sizes cost nothing.
    pub(super) fn tested(interval: Interval, sizes: Sizes) -> Self {
        Self::new(interval, Method::Test, sizes.lean())
    }

    /// How far the primes that sieve each segment go.
    pub(super) fn depth(self) -> u32 {
        let worthwhile = match self.method {
            // Past this, a prime has too few multiples in the stretch to be worth storing.
            Method::Sieve => (8 * self.interval.bytes()).max(self.sizes.min_stored.into()),
            // Past this, a prime costs more to find than the tests it saves.
            Method::Test => self.interval.width() / 2,
        };
        self.limit.min(worthwhile).min(self.sizes.max_stored.into()) as u32
    }

    /// Where the sieving primes past [`Stretch::depth`] lie, if any are needed.
    pub(super) fn huge_primes(self) -> Option<Interval> {
        let beyond = Interval::new(u64::from(self.depth()) + 1, self.limit);
        beyond.filter(|_| self.method == Method::Sieve)
    }

    /// How many threads there is work and memory for, up to `limit` or else one a core.
    pub(super) fn threads(self, limit: Option<NonZeroUsize>) -> usize {
        let useful = (self.cost() / self.sizes.cost_per_thread).min(MAX_THREADS as u64) as usize;
        budget::threads(limit, useful, self.memory(), 4 * self.sizes.segment)
    }

    /// The length of its segments, when so many `threads` share them.
    pub(super) fn segment_bytes(self, threads: usize) -> usize {
        let longest = self.sizes.all_segments / (threads + SPARE_SEGMENTS);
        let ideal = (self.depth() as usize).min(longest).max(self.sizes.segment) as u64;
        // The same number for each thread, so that all finish together.
        let segments = self.interval.bytes().div_ceil(ideal).next_multiple_of(threads as u64);
        let even = self.interval.bytes().div_ceil(segments) as usize;
        // Buckets find a multiple's segment by shifting.
        if self.huge_primes().is_some() { even.next_power_of_two() } else { even }
    }

    fn cost(self) -> u64 {
        match self.method {
            Method::Sieve => sieve_cost(self.interval, self.limit),
            Method::Test => Method::Test.cost(self.interval),
        }
    }

    /// The most bytes that it takes on one thread.
    fn memory(self) -> usize {
        let bitmap = |most: usize| self.interval.bytes().min(most as u64) as usize;
        // About one number in 16 is a stored prime, of four bytes.
        let stored = self.depth() as usize / 4;
        let segments = match self.huge_primes() {
            // A window's buckets are half as large as the window.
            Some(_) => 2 * bitmap(self.sizes.window),
            None => bitmap(self.sizes.all_segments),
        };
        LEAST_MEMORY + stored + segments
    }

    /// Whether a person would notice the wait for its first prime.
    fn starts_slowly(self) -> bool {
        self.method == Method::Sieve
            && self.limit > self.sizes.all_segments as u64
            && self.cost() > self.sizes.noticeable_cost
    }
}

/// The stretches that make up `range`, in order.
pub(super) fn stretches(range: Interval, sizes: Sizes) -> impl Iterator<Item = Stretch> {
    let fits =
        |&sizes: &Sizes| budget::has_room_for(Stretch::new(range, Method::Sieve, sizes).memory());
    let fitting = [sizes, sizes.lean()].into_iter().find(fits);
    let sizes = fitting.unwrap_or(sizes.lean());
    let next = move |rest| match longest_stretch(rest, sizes) {
        // Testing is slower than sieving a window, and takes next to no memory.
        window if fitting.is_none() && window.huge_primes().is_some() => {
            Stretch { method: Method::Test, ..window }
        }
        stretch => stretch,
    };
    // Before slow work, a short stretch is tested so that the first primes come at once.
    let opening = Stretch::new(range.head(sizes.opening), Method::Test, sizes);
    let first = if next(range).starts_slowly() { opening } else { next(range) };
    std::iter::successors(Some(first), move |done| range.after(done.interval).map(next))
}

/// The longest start of `range` that one method and one set of sieving primes suit.
fn longest_stretch(range: Interval, sizes: Sizes) -> Stretch {
    // Stored primes can sieve a stretch of any length. Beyond their reach it is one window.
    let reach = u64::from(sizes.max_stored).pow(2);
    let grown = range.first().saturating_mul(GROWTH).max((sizes.segment as u64).pow(2));
    let interval = range.up_to(grown.min(reach)).unwrap_or_else(|| range.head(sizes.window));
    Stretch::new(interval, Method::cheapest(interval), sizes)
}

/// The stretches that make up `range`, for a sieve that uses just the primes up to `limit`.
pub(super) fn stretches_up_to(
    limit: u64,
    range: Interval,
    sizes: Sizes,
) -> impl Iterator<Item = Stretch> {
    let needs_windows = limit > sizes.max_stored.into();
    let bytes = if needs_windows { sizes.window } else { usize::MAX };
    range.pieces(bytes).map(move |interval| Stretch {
        interval,
        method: Method::Sieve,
        limit,
        sizes,
    })
}

/// A way to count or sum the primes of a whole range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Approach {
    /// Find them all.
    Search,
    /// Sieve with just the primes up to `limit`, and take away the [`semiprimes`] that are left.
    ShortSieve { limit: u64 },
    /// Use Gourdon's formula for each end.
    Formula,
}

impl Approach {
    /// The quickest for `range`.
    pub(super) fn cheapest<W: Weight>(range: Interval) -> Self {
        let cost = |approach: &Self| approach.cost::<W>(range);
        let usual = cmp::min_by_key(Self::Search, Self::Formula, cost);
        if Method::cheapest(range) == Method::Test {
            return usual;
        }
        let root = range.last().isqrt();
        // Smaller primes than these are so cheap to sieve with that stopping before them gains nothing.
        let least_limit = u64::from(Sizes::DEFAULT.min_stored);
        let limits =
            (2..).map(|halvings| root >> halvings).take_while(|&limit| limit >= least_limit);
        let short_sieves = limits
            .filter(|&limit| semiprimes::can_finish(range, limit))
            .map(|limit| Self::ShortSieve { limit });
        // A short sieve cannot fall back on testing when memory is short.
        let has_room =
            || budget::has_room_for(Stretch::new(range, Method::Sieve, Sizes::DEFAULT).memory());
        match short_sieves.min_by_key(cost) {
            Some(short) if cost(&short) < cost(&usual) && has_room() => short,
            _ => usual,
        }
    }

    fn cost<W: Weight>(self, range: Interval) -> u64 {
        match self {
            Self::Search => Method::cheapest(range).cost(range),
            Self::ShortSieve { limit } => {
                sieve_cost(range, limit).saturating_add(semiprimes::cost(range, limit))
            }
            Self::Formula => formula::cost::<W>(range),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::formula::Count;

    fn planned(first: u64, last: u64) -> impl Iterator<Item = Stretch> {
        stretches(Interval::new(first, last).unwrap(), Sizes::DEFAULT)
    }

    fn methods(first: u64, width: u64) -> Vec<Method> {
        planned(first, first + (width - 1)).map(|stretch| stretch.method).collect()
    }

    #[test]
    fn narrow_ranges_are_tested_and_wide_ones_sieved() {
        assert_eq!(methods(7, 1_000_000_000), [Method::Sieve]);
        assert_eq!(methods(u64::MAX - 1_000_000, 1_000_001), [Method::Test]);
        assert_eq!(methods(10u64.pow(18), 1_000_000_000), [Method::Test, Method::Sieve]);
    }

    #[test]
    fn wider_ranges_are_totaled_with_less_sieving() {
        let start = 10u64.pow(18);
        let [narrow, wide, widest] = [8, 10, 13].map(|exponent| {
            Approach::cheapest::<Count>(Interval::new(start, start + 10u64.pow(exponent)).unwrap())
        });
        assert_eq!(narrow, Approach::Search);
        assert!(matches!(wide, Approach::ShortSieve { .. }), "{wide:?}");
        assert_eq!(widest, Approach::Formula);
    }

    #[test]
    fn stretches_cover_the_range_exactly() {
        let reach = u64::from(Sizes::DEFAULT.max_stored).pow(2);
        for (first, last) in
            [(7, reach + 5), (reach, reach + (1 << 40)), (u64::MAX - (1 << 33), u64::MAX)]
        {
            let parts: Vec<_> = planned(first, last).map(|stretch| stretch.interval).collect();
            assert!(parts.windows(2).all(|pair| pair[0].last() + 1 == pair[1].first()));
            assert_eq!((parts[0].first(), parts[parts.len() - 1].last()), (first, last));
        }
    }

    #[test]
    fn each_thread_gets_a_segment_and_together_they_stay_small() {
        for (first, width) in [(1 << 33, 10_000_000), (1 << 49, 1 << 40), (1 << 60, 1 << 30)] {
            let stretch = planned(first, first + width).nth(usize::from(first > 1 << 33)).unwrap();
            for threads in [1, 2, 16] {
                let bytes = stretch.segment_bytes(threads);
                assert!(stretch.interval.pieces(bytes).nth(threads - 1).is_some());
                assert!(threads * bytes <= Sizes::DEFAULT.all_segments);
            }
        }
    }

    #[test]
    fn threads_are_bounded_by_the_work_and_by_memory() {
        let threads = |last| planned(7, last).next().unwrap().threads(Some(NonZeroUsize::MAX));
        assert_eq!(threads(100_000), 1);
        assert_eq!(threads(1 << 40), MAX_THREADS);
    }
}
