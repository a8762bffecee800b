//! Every size at which the search cuts up its work or changes how it crosses off.
//!
//! None of them changes a result. They are data rather than constants so that the tests can
//! shrink them, and cross every boundary many times within a small range.

/// Lengths are in bytes of bitmap, at 30 numbers to a byte.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sizes {
    /// A range of at most this many numbers is over before a sieve could be set up.
    pub(crate) one_by_one: u64,
    /// Long tuplets are sieved in rows if the range is this wide. Less does not repay the set-up.
    pub(crate) least_width_for_rows: u64,
    /// The least work that repays starting a thread, in the planner's nanoseconds.
    pub(crate) cost_per_thread: u64,
    /// Work that costs this much keeps a person waiting, so the [`Sizes::opening`] comes first.
    pub(crate) noticeable_cost: u64,
    /// What small primes work on at a time, to stay in the L1 cache.
    pub(crate) block: usize,
    /// What one job sieves while the sieving primes are few. It stays in the L2 cache.
    pub(crate) segment: usize,
    /// What medium primes work on at a time in a longer segment, to stay in the L2 cache too.
    pub(crate) part: usize,
    /// Segments grow with the sieving primes, to spread each one's start-up over more multiples,
    /// until those under way together are this long. They should stay in the L3 cache.
    pub(crate) all_segments: usize,
    /// What the huge primes work on at a time, at most 2^25. Every window finds them again, so
    /// more memory buys time.
    pub(crate) window: usize,
    /// The start of a range that is listed at once, ahead of slow work. It is enough to fill a pipe, so that a
    /// reader who wants only the first lines is seen to leave before the long work starts.
    pub(crate) opening: usize,
    /// What one job turns into text, which is about 17 times as long. More means fewer jobs and
    /// writes, but the text should still be in the cache when it is written.
    pub(crate) listed_slice: usize,
    /// What one job tests. Testing is slow, so even a narrow range is worth sharing.
    pub(crate) tested_slice: usize,
    /// Patterns take a while to make, which a smaller bitmap than this does not repay.
    pub(crate) min_patterned: usize,
    /// The same for all the rows of long tuplets together.
    pub(crate) min_patterned_in_rows: usize,
    /// The largest prime with a pattern. A pattern costs the same for any prime, and a comb less as
    /// primes grow. Here they cost the same.
    pub(crate) max_tiny: u32,
    /// The same in the rows of long tuplets, where a prime has more to cross off in each byte.
    pub(crate) max_tiny_in_rows: u32,
    /// The largest prime that is crossed off a block at a time. Its comb must fit in a block.
    pub(crate) max_small: u32,
    /// The largest prime that is crossed off a part at a time. Past this, making a comb for each
    /// part costs more than the cache saves.
    pub(crate) max_cached: u32,
    /// Primes up to this are stored if they are needed at all. They must find all the huge primes.
    pub(crate) min_stored: u32,
    /// The largest prime that is stored and tried on every segment. Past this, too many tries
    /// find no multiple, and buckets are worth their memory.
    pub(crate) max_stored: u32,
}

impl Sizes {
    pub(crate) const DEFAULT: Self = Self {
        one_by_one: 128,
        least_width_for_rows: 1 << 17,
        cost_per_thread: 300_000,
        noticeable_cost: 100_000_000,
        block: 1 << 15,
        segment: 1 << 19,
        part: 1 << 19,
        all_segments: 1 << 23,
        window: 1 << 25,
        opening: 1 << 14,
        listed_slice: 1 << 13,
        tested_slice: 1 << 10,
        min_patterned: 1 << 16,
        min_patterned_in_rows: 1 << 14,
        max_tiny: 200,
        max_tiny_in_rows: 500,
        max_small: 1 << 14,
        max_cached: 1 << 19,
        min_stored: 1 << 20,
        max_stored: 1 << 25,
    };

    /// Sizes that are slower, for when memory is short.
    pub(crate) fn lean(self) -> Self {
        Self { all_segments: self.segment, max_stored: self.max_stored.min(1 << 23), ..self }
    }
}
