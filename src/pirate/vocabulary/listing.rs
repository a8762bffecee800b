//! A vocabulary that remembers its entries in order, so that others can be made from it.

use super::VocabularyTooLarge;
use super::trie::{Insertion, Treatment, Vocabulary};
use crate::pirate::english::sense::Sense;

/// A key and its translation, both trimmed and not empty.
#[derive(Clone, Copy)]
pub(crate) struct ListedPair<'a> {
    pub(crate) key: &'a str,
    pub(crate) translation: &'a str,
    pub(crate) sense: Option<Sense>,
}

impl ListedPair<'_> {
    pub(crate) fn reversed(self) -> Self {
        let Self { key, translation, sense } = self;
        Self {
            key: translation,
            translation: key,
            sense: sense.and_then(|it| it.reversed(translation)),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct EntryList {
    pub(crate) vocabulary: Vocabulary,
    /// The keys, end to end.
    keys: String,
    /// The length of each key, and what it calls for.
    entries: Vec<(u16, Treatment)>,
    /// Working space, kept to save allocations.
    scratch: String,
}

impl EntryList {
    /// Adds those of `pairs` whose keys are new.
    pub(crate) fn extend<'a>(
        &mut self,
        mut pairs: impl Iterator<Item = ListedPair<'a>>,
    ) -> Result<(), VocabularyTooLarge> {
        pairs.try_for_each(|pair| self.add(pair).map(drop))
    }

    pub(crate) fn add(&mut self, pair: ListedPair) -> Result<Insertion, VocabularyTooLarge> {
        let ListedPair { key, translation, sense } = pair;
        self.keys.try_reserve(key.len().max(translation.len()))?;
        self.entries.try_reserve(1)?;
        let insertion = self.vocabulary.insert(key, translation, sense, &mut self.scratch)?;
        if let Insertion::Added(treatment) = insertion {
            // The translation of a shield is its key in lower case, as it must be to stay one.
            let key = if matches!(treatment, Treatment::Keep) { translation } else { key };
            self.keys.push_str(key);
            // The limits on entries keep the length in range.
            self.entries.push((key.len() as u16, treatment));
        }
        Ok(insertion)
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = ListedPair<'_>> {
        let mut keys = self.keys.as_str();
        self.entries.iter().map(move |(len, treatment)| {
            let key;
            (key, keys) = keys.split_at(usize::from(*len));
            match treatment {
                Treatment::Keep => ListedPair { key, translation: key, sense: None },
                Treatment::Replace(stored) => {
                    let translation = self.vocabulary.translations.text(stored);
                    ListedPair { key, translation, sense: stored.sense }
                }
            }
        })
    }
}
