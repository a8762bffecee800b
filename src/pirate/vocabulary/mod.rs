//! Keeps the entries: in a trie to look them up, and in a list to overlay or reverse them.

pub(super) mod listing;
pub(super) mod translations;
pub(super) mod trie;

use std::collections::TryReserveError;

/// A vocabulary did not fit in the memory available.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the vocabulary is too large for the memory available")]
pub(crate) struct VocabularyTooLarge;

impl From<TryReserveError> for VocabularyTooLarge {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}
