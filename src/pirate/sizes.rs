//! The size of every buffer and window.
//!
//! Unit tests and fuzzing run with tiny ones, so that their short inputs cross every boundary.

const fn size(real: usize, tiny: usize) -> usize {
    if cfg!(any(test, fuzzing)) { tiny } else { real }
}

/// The bytes asked of a read that threads share. More means less waiting, and costs memory.
pub(super) const READ_BYTES: usize = size(1 << 20, 197);

/// One thread does better with reads that fit its cache.
pub(super) const LONE_READ_BYTES: usize = size(128 << 10, 33);
pub(super) const FIRST_READ_BYTES: usize = size(4 << 10, 7);

/// The text that a thread takes at a time. Less lets all of them end together.
pub(super) const SHARE_BYTES: usize = size(32 << 10, 20);

/// The most bytes that one step of translation takes in. More would allow wider gaps inside a
/// phrase, but hold back more of a line that has no end yet.
pub(super) const REACH: usize = size(2048, 128);

/// The bytes ahead that a step may look at: its reach, and room to see what follows that.
pub(super) const LOOKAHEAD: usize = 2 * REACH;

/// Text whose words are looked up together. More overlaps more cache misses, until the batch itself
/// outgrows the cache.
pub(super) const BATCH_BYTES: usize = size(1024, 60);

/// About how many nodes a section of a document has. Fewer fit the cache better, but each cut means
/// that one block is parsed again.
pub(super) const SECTION_WEIGHT: usize = size(1 << 13, 8);

/// Output that makes a pass pause to have it written. More saves system calls and costs memory.
pub(super) const OUTPUT_BYTES: usize = size(1 << 20, 20);
