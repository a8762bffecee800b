//! Remembers what the search has proved about sets of candidates, since many lines of play meet.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard};

use foldhash::fast::FixedState;

use super::packed::Packed;
use super::totals::Tries;
use crate::parallel::threads::lock;

/// Separately locked tables. More of them means less waiting and less lost when one fills up.
const SHARDS: usize = 64;
/// The memory that one table may take. More saves repeating work on the hardest boards.
const SHARD_BYTES: usize = (96 << 20) / SHARDS;
/// What an entry takes besides its codes, counting the table's spare slots.
const ENTRY_BYTES: usize = 2 * size_of::<(u64, Entry)>();

/// What is known about the least total of guesses for a set of candidates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    AtLeast(u32),
    Exactly(u32),
}

impl Bound {
    #[inline]
    pub(super) fn value(self) -> u32 {
        match self {
            Self::AtLeast(total) | Self::Exactly(total) => total,
        }
    }

    #[inline]
    pub(super) fn is_exact(self) -> bool {
        matches!(self, Self::Exactly(_))
    }

    /// Whichever of two bounds on the same total says more.
    pub(super) fn tighter(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |bound| (bound.is_exact(), bound.value()))
    }
}

/// A table of bounds that threads share. When it is full, it forgets lower bounds and small sets
/// first, which costs time but changes no result.
pub(super) struct Memo(Vec<Mutex<Shard>>);

impl Memo {
    pub(super) fn new() -> Self {
        Self((0..SHARDS).map(|_| Mutex::default()).collect())
    }

    pub(super) fn get(&self, set: &[Packed], tries: Tries) -> Option<Bound> {
        let (mut shard, digest) = self.locate(set, tries);
        shard.find(digest, set).copied()
    }

    pub(super) fn record(&self, set: &[Packed], tries: Tries, bound: Bound) {
        let (mut shard, digest) = self.locate(set, tries);
        if let Some(known) = shard.find(digest, set) {
            *known = known.tighter(bound);
            return;
        }
        if shard.bytes() > SHARD_BYTES {
            *shard = shard.better_half();
        }
        shard.insert(digest, set.iter().map(|code| code.pegs()), bound);
    }

    /// One set has a different digest for each number of tries that could run out.
    fn locate(&self, set: &[Packed], tries: Tries) -> (MutexGuard<'_, Shard>, u64) {
        let limit = if tries.can_bind(set.len() as u32) { tries.0 } else { 0 };
        let digest = FixedState::default().hash_one(set) ^ u64::from(limit);
        let shard = &self.0[digest as usize % SHARDS];
        (lock(shard), digest)
    }
}

#[derive(Default)]
struct Shard {
    entries: HashMap<u64, Entry, FixedState>,
    /// The entries' sets, end to end. Allocated one by one, they would fragment the heap.
    sets: Vec<u32>,
}

struct Entry {
    set: Range<usize>,
    bound: Bound,
}

impl Shard {
    /// Compares the whole set, so that two sets with one digest cannot spoil a proof.
    fn find(&mut self, digest: u64, set: &[Packed]) -> Option<&mut Bound> {
        let entry = self.entries.get_mut(&digest)?;
        let stored = self.sets[entry.set.clone()].iter().copied();
        stored.eq(set.iter().map(|code| code.pegs())).then_some(&mut entry.bound)
    }

    fn insert(&mut self, digest: u64, set: impl Iterator<Item = u32>, bound: Bound) {
        let start = self.sets.len();
        self.sets.extend(set);
        self.entries.insert(digest, Entry { set: start..self.sets.len(), bound });
    }

    fn bytes(&self) -> usize {
        self.entries.len() * ENTRY_BYTES + size_of_val(self.sets.as_slice())
    }

    /// Half a table of the entries that took the most work: exact totals, then large sets.
    fn better_half(&self) -> Self {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries
            .sort_unstable_by_key(|(_, entry)| Reverse((entry.bound.is_exact(), entry.set.len())));
        let mut kept = Self::default();
        for (&digest, entry) in entries {
            if kept.bytes() > SHARD_BYTES / 2 {
                break;
            }
            kept.insert(digest, self.sets[entry.set.clone()].iter().copied(), entry.bound);
        }
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_tightest_bound_is_kept() {
        let (memo, set) = (Memo::new(), [Packed::BLANK]);
        assert_eq!(memo.get(&set, Tries::UNLIMITED), None);
        for (recorded, kept) in [
            (Bound::AtLeast(7), Bound::AtLeast(7)),
            (Bound::AtLeast(5), Bound::AtLeast(7)),
            (Bound::Exactly(7), Bound::Exactly(7)),
            (Bound::AtLeast(7), Bound::Exactly(7)),
        ] {
            memo.record(&set, Tries::UNLIMITED, recorded);
            assert_eq!(memo.get(&set, Tries::UNLIMITED), Some(kept));
        }
    }

    #[test]
    fn sets_with_one_digest_are_told_apart() {
        let (ours, theirs) = ([Packed::from_iter([1, 2])], [Packed::from_iter([2, 1])]);
        let mut shard = Shard::default();
        shard.insert(0, ours.iter().map(|code| code.pegs()), Bound::Exactly(1));
        assert_eq!(shard.find(0, &theirs), None);
        assert_eq!(shard.find(0, &ours), Some(&mut Bound::Exactly(1)));
    }

    #[test]
    fn a_full_table_forgets_lower_bounds_first() {
        let set = vec![Packed::BLANK; SHARD_BYTES / size_of::<u32>() / 4];
        let bounds = [Bound::AtLeast(1), Bound::Exactly(2), Bound::AtLeast(3), Bound::Exactly(4)];
        let mut shard = Shard::default();
        for (digest, bound) in (0..).zip(bounds) {
            shard.insert(digest, set.iter().map(|code| code.pegs()), bound);
        }
        let mut half = shard.better_half();
        let kept = [0, 1, 2, 3].map(|digest| half.find(digest, &set).copied());
        assert_eq!(kept, [None, Some(bounds[1]), None, Some(bounds[3])]);
    }
}
