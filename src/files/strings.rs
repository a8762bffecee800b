//! Many short strings in little memory.

use std::collections::TryReserveError;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::hash_table::{Entry, HashTable};

use crate::files::report::{FileProblem, SkipReason};

/// Strings laid end to end, which costs four bytes each and no allocation of their own.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Strings {
    text: String,
    /// The limit on a file's size keeps these far below `u32::MAX`.
    ends: Vec<u32>,
}

impl Strings {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.text[start as usize..self.ends[index] as usize]
    }

    /// Adds `string`, and returns its index.
    #[inline]
    pub(crate) fn push(&mut self, string: &str) -> Result<u32, TryReserveError> {
        self.text.try_reserve(string.len())?;
        self.ends.try_reserve(1)?;
        self.text.push_str(string);
        self.ends.push(self.text.len() as u32);
        Ok(self.len() as u32 - 1)
    }

    /// Like [`Self::push`], unless `string` is the last one already.
    pub(crate) fn push_if_changed(&mut self, string: &str) -> Result<u32, TryReserveError> {
        match self.len().checked_sub(1) {
            Some(last) if self.at(last) == string => Ok(last as u32),
            _ => self.push(string),
        }
    }

    /// The index of the first of each different string, in order.
    ///
    /// A large table is not in the cache. In a loop that does nothing else, the waits for it
    /// overlap, which makes this much quicker than [`DistinctStrings`].
    pub(crate) fn first_of_each(&self) -> Result<Vec<u32>, FileProblem> {
        let hasher = RandomState::default();
        let hash = |&index: &u32| hasher.hash_one(self.at(index as usize));
        let (mut seen, mut firsts) = (HashTable::new(), Vec::new());
        seen.try_reserve(self.len(), hash).map_err(|_| FileProblem::OutOfMemory)?;
        firsts.try_reserve_exact(self.len())?;
        for index in 0..self.len() as u32 {
            let is_same = |&other: &u32| self.at(other as usize) == self.at(index as usize);
            if let Entry::Vacant(slot) = seen.entry(hash(&index), is_same, hash) {
                slot.insert(index);
                firsts.push(index);
            }
        }
        Ok(firsts)
    }

    /// Keeps the first `len` strings.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.ends.truncate(len);
        self.text.truncate(self.ends.last().map_or(0, |&end| end as usize));
    }
}

/// Gathers strings, keeping the first of each.
#[derive(Debug, Clone, Default)]
pub(crate) struct DistinctStrings {
    pub(crate) strings: Strings,
    indexes: HashTable<u32>,
    hasher: RandomState,
}

impl DistinctStrings {
    /// The index of `string`, which is added if it is new.
    #[inline]
    pub(crate) fn insert(&mut self, string: &str) -> Result<usize, SkipReason> {
        let Self { strings, indexes, hasher } = self;
        let is_same = |&index: &u32| strings.at(index as usize) == string;
        let rehash = |&index: &u32| hasher.hash_one(strings.at(index as usize));
        indexes.try_reserve(1, rehash).map_err(|_| SkipReason::OutOfMemory)?;
        let index = match indexes.entry(hasher.hash_one(string), is_same, rehash) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => *slot.insert(strings.push(string)?).get(),
        };
        Ok(index as usize)
    }
}
