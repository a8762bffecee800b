//! Remembers what the search has proved about sets of candidates, since many lines of play meet.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;

use super::packed::Packed;

/// Separately locked tables. More of them means less waiting and less lost when one fills up.
const SHARDS: usize = 64;
/// The memory that one table may take. More saves repeating work on the hardest boards.
const SHARD_BYTES: usize = (128 << 20) / SHARDS;
/// What an entry takes besides its codes, counting the allocator's header and spare table slots.
const ENTRY_BYTES: usize = 80;

/// What is known about the least total of guesses for a set of candidates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    AtLeast(u32),
    Exactly(u32),
}

impl Bound {
    pub fn value(self) -> u32 {
        match self {
            Self::AtLeast(total) | Self::Exactly(total) => total,
        }
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exactly(_))
    }

    /// Whichever of two bounds on the same total says more.
    pub fn tighter(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |bound| (bound.is_exact(), bound.value()))
    }
}

#[derive(Default)]
struct Shard {
    /// Keyed by the whole set rather than a digest, so that no collision can spoil a proof.
    bounds: HashMap<Box<[Packed]>, Bound, FixedState>,
    bytes: usize,
}

impl Shard {
    /// Frees half the table. Exact totals of large sets took the most work, so they go last.
    fn make_room(&mut self) {
        let mut entries: Vec<_> = self.bounds.drain().collect();
        entries.sort_unstable_by_key(|(set, bound)| Reverse((bound.is_exact(), set.len())));
        self.bytes = 0;
        for (set, bound) in entries {
            if self.bytes + entry_bytes(&set) <= SHARD_BYTES / 2 {
                self.bytes += entry_bytes(&set);
                self.bounds.insert(set, bound);
            }
        }
    }
}

fn entry_bytes(set: &[Packed]) -> usize {
    ENTRY_BYTES + size_of_val(set)
}

/// A table of bounds that threads share. It forgets rather than outgrow its memory.
pub struct Memo(Vec<Mutex<Shard>>);

impl Memo {
    pub fn new() -> Self {
        Self((0..SHARDS).map(|_| Mutex::default()).collect())
    }

    pub fn get(&self, set: &[Packed]) -> Option<Bound> {
        self.shard(set).bounds.get(set).copied()
    }

    pub fn record(&self, set: &[Packed], bound: Bound) {
        let mut shard = self.shard(set);
        if let Some(known) = shard.bounds.get_mut(set) {
            *known = known.tighter(bound);
            return;
        }
        if shard.bytes > SHARD_BYTES {
            shard.make_room();
        }
        shard.bytes += entry_bytes(set);
        shard.bounds.insert(set.into(), bound);
    }

    fn shard(&self, set: &[Packed]) -> MutexGuard<'_, Shard> {
        let mix = set.iter().take(4).fold(0, |mix, code| mix ^ code.scrambled());
        let shard = &self.0[(mix >> 32) as usize % SHARDS];
        shard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_tightest_bound_is_kept() {
        let (memo, set) = (Memo::new(), [Packed::BLANK]);
        assert_eq!(memo.get(&set), None);
        for (recorded, kept) in [
            (Bound::AtLeast(7), Bound::AtLeast(7)),
            (Bound::AtLeast(5), Bound::AtLeast(7)),
            (Bound::Exactly(7), Bound::Exactly(7)),
            (Bound::AtLeast(7), Bound::Exactly(7)),
        ] {
            memo.record(&set, recorded);
            assert_eq!(memo.get(&set), Some(kept));
        }
    }

    #[test]
    fn a_full_table_forgets_lower_bounds_first() {
        // Sets that begin alike share a table.
        let (memo, large) = (Memo::new(), vec![Packed::BLANK; SHARD_BYTES / 8 / 3]);
        let bounds = [Bound::AtLeast(1), Bound::Exactly(2), Bound::AtLeast(3), Bound::AtLeast(4)];
        for (skipped, bound) in bounds.into_iter().enumerate() {
            memo.record(&large[skipped..], bound);
        }
        let kept = [0, 1, 2, 3].map(|skipped| memo.get(&large[skipped..]));
        assert_eq!(kept, [None, Some(bounds[1]), None, Some(bounds[3])]);
    }
}
