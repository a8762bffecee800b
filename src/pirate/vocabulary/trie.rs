//! Holds the entries as a trie of words, and finds the longest one that a text begins with.
//!
//! All edges of the trie live in one hash table, keyed by their parent and their spelling, so each
//! word of text costs one lookup however large the vocabulary is.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use foldhash::fast::RandomState;
use hashbrown::hash_table::{Entry, HashTable};

use super::VocabularyTooLarge;
use super::translations::{Translation, Translations};
use crate::pirate::english::sense::Sense;
use crate::pirate::scan::address::word_starts_address;
use crate::pirate::scan::lexer::{CharClass, gap_len, peek, piece_len, possessor_len, starts_word};
use crate::pirate::scan::masks::leading_letters;
use crate::pirate::scan::skim::KeyFilter;
use crate::pirate::scan::spelling::{CHUNK_BYTES, WordChunk, chunks};
use crate::pirate::sizes::REACH;

#[derive(Debug, Clone, Default)]
pub(crate) struct Vocabulary {
    nodes: HashTable<TrieNode>,
    hasher: RandomState,
    fork_count: u32,
    pub(crate) translations: Translations,
    pub(crate) filter: KeyFilter,
}

/// What to do with a key.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Treatment {
    Replace(Translation),
    /// A *shield*: the key translates to itself, which keeps shorter entries out of it.
    Keep,
}

/// What became of an entry.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Insertion {
    Added(Treatment),
    /// It repeats an earlier entry, or its key is empty.
    Needless,
    /// Its key has another translation, which stays.
    Conflict,
}

/// A key found at the start of a text.
#[derive(Debug, Clone, Copy)]
pub(crate) struct KeyMatch<'a> {
    pub(crate) treatment: &'a Treatment,
    /// The bytes of text that the key covers.
    pub(crate) len: usize,
    /// The bytes of a possessive `'s` that follows.
    pub(crate) suffix_len: usize,
}

/// Aligned so that reading one never takes two cache lines.
#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
struct TrieNode {
    /// The edge that leads here.
    edge: TrieEdge,
    /// Set if a key ends here.
    treatment: Option<Treatment>,
    /// Set if a key goes on from here.
    fork: Option<Fork>,
}

const _: () = assert!(size_of::<TrieNode>() == 32);

/// The id of a node that has children.
#[derive(Debug, Clone, Copy)]
struct Fork(NonZeroU32);

const ROOT: Fork = Fork(NonZeroU32::MIN);

/// How a chunk is joined to the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Joint {
    Touching,
    Spaced,
}

impl Joint {
    fn across(gap: usize) -> Self {
        if gap == 0 { Self::Touching } else { Self::Spaced }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct TrieEdge(u128);

impl TrieEdge {
    fn new(parent: Fork, joint: Joint, chunk: WordChunk) -> Self {
        let place = parent.0.get() << 1 | joint as u32;
        Self(u128::from(place) << (8 * CHUNK_BYTES) | chunk.0)
    }
}

impl Vocabulary {
    /// Adds an entry whose `key` is trimmed. `scratch` is working space.
    pub(crate) fn insert(
        &mut self,
        key: &str,
        translation: &str,
        sense: Option<Sense>,
        scratch: &mut String,
    ) -> Result<Insertion, VocabularyTooLarge> {
        let Some(last) = self.add_path(key.as_bytes(), scratch)? else {
            return Ok(Insertion::Needless);
        };
        let place = place_of(&mut self.nodes, &self.hasher, last)?;
        let known = if let Entry::Occupied(node) = &place { Some(node.get()) } else { None };
        let is_shield = is_lowercase_of(key, translation);
        let treatment = match known.and_then(|node| node.treatment.as_ref()) {
            Some(Treatment::Keep) if is_shield => return Ok(Insertion::Needless),
            Some(Treatment::Replace(first)) if self.translations.text(first) == translation => {
                return Ok(Insertion::Needless);
            }
            Some(_) => return Ok(Insertion::Conflict),
            None if is_shield => Treatment::Keep,
            None => Treatment::Replace(self.translations.add(key, translation, sense)?),
        };
        self.filter.add(key, scratch);
        // A new node is only written: to read it back would mean waiting for its cache line.
        let fork = known.and_then(|node| node.fork);
        place.insert(TrieNode { edge: last, treatment: Some(treatment), fork });
        Ok(Insertion::Added(treatment))
    }

    /// Adds the forks that lead to `key`, and returns its last edge.
    fn add_path(
        &mut self,
        mut key: &[u8],
        scratch: &mut String,
    ) -> Result<Option<TrieEdge>, VocabularyTooLarge> {
        let mut last = None;
        while !key.is_empty() {
            let gap = gap_len(key);
            let (piece, rest) = key[gap..].split_at(piece_len(&key[gap..]));
            let mut joint = Joint::across(gap);
            for chunk in chunks(piece, scratch) {
                let parent = last.map_or(Ok(ROOT), |edge| self.fork_at(edge))?;
                last = Some(TrieEdge::new(parent, joint, chunk));
                joint = Joint::Touching;
            }
            key = rest;
        }
        Ok(last)
    }

    fn fork_at(&mut self, edge: TrieEdge) -> Result<Fork, VocabularyTooLarge> {
        let place = place_of(&mut self.nodes, &self.hasher, edge)?;
        let node = place.or_insert(TrieNode { edge, treatment: None, fork: None }).into_mut();
        Ok(*node.fork.get_or_insert_with(|| {
            self.fork_count += 1;
            Fork(ROOT.0.saturating_add(self.fork_count))
        }))
    }

    /// The entry for a key of one short word.
    #[inline(always)]
    pub(crate) fn entry_for(&self, word: WordChunk) -> Option<&Treatment> {
        self.child(ROOT, Joint::Touching, word)?.treatment.as_ref()
    }

    /// The quick form of [`Self::longest_match`], for short ASCII words with single spaces between
    /// them. Without a key it gives the first word, and `None` means that the text is not so plain.
    #[inline(always)]
    pub(crate) fn plain_match(&self, text: &[u8]) -> Option<(Option<&Treatment>, usize)> {
        let (mut parent, mut joint, mut start, mut longest) = (ROOT, Joint::Touching, 0, None);
        loop {
            let bytes: &[u8; 16] = text[start..].first_chunk().filter(|_| start < REACH / 2)?;
            let len = Some(leading_letters(bytes)).filter(|len| (1..=CHUNK_BYTES).contains(len))?;
            let node = self.child(parent, joint, WordChunk::of_letters(bytes, len));
            let treatment = node.and_then(|node| node.treatment.as_ref());
            longest = longest.filter(|_| treatment.is_none()).or(Some((treatment, start + len)));
            match (&bytes[len..], node.and_then(|node| node.fork)) {
                ([b' ', ..], Some(fork)) => (parent, joint) = (fork, Joint::Spaced),
                ([b' ' | b'\n', ..], _) | ([b',' | b'.', b' ' | b'\n', ..], None) => {
                    return longest;
                }
                _ => return None,
            }
            start += len + 1;
        }
    }

    /// The longest key that `text` begins with, unless it would end inside an address. The first
    /// piece of `text` has `len` bytes. Only a shield may be longer than `room`.
    #[inline]
    pub(crate) fn longest_match<'a>(
        &'a self,
        text: &[u8],
        mut len: usize,
        room: usize,
        scratch: &mut String,
    ) -> Option<KeyMatch<'a>> {
        let mut longest = None;
        let (mut parent, mut joint, mut start) = (ROOT, Joint::Touching, 0);
        while start + len < REACH {
            let (rest, end) = (&text[start..], start + len);
            let node = self.descend(parent, joint, rest, len, scratch);
            let is_address = || starts_word(rest) && word_starts_address(rest, len);
            let ending = |node: Option<&'a TrieNode>, suffix_len: usize| {
                let (treatment, len) = (node?.treatment.as_ref()?, end - suffix_len);
                let fits = len <= room || matches!(treatment, Treatment::Keep);
                fits.then_some(KeyMatch { treatment, len, suffix_len })
            };
            let found = ending(node, 0).or_else(|| {
                let stem = possessor_len(&rest[..len])?;
                ending(self.descend(parent, joint, rest, stem, scratch), len - stem)
            });
            if found.is_some() && !is_address() {
                longest = found;
            }

            let Some(fork) = node.and_then(|node| node.fork) else { break };
            let gap = gap_len(&text[end..]);
            (parent, joint, start) = (fork, Joint::across(gap), end + gap);
            if peek(&text[start..]).0 == CharClass::Break {
                break;
            }
            len = piece_len(&text[start..]);
        }
        longest
    }

    /// The node that the piece in the first `len` bytes of `text` leads to.
    #[inline(always)]
    fn descend(
        &self,
        parent: Fork,
        joint: Joint,
        text: &[u8],
        len: usize,
        scratch: &mut String,
    ) -> Option<&TrieNode> {
        match WordChunk::of_ascii(text, len) {
            Some(chunk) => self.child(parent, joint, chunk),
            None => self.descend_chunks(parent, joint, chunks(&text[..len], scratch)),
        }
    }

    #[inline(never)]
    fn descend_chunks(
        &self,
        parent: Fork,
        joint: Joint,
        mut chunks: impl Iterator<Item = WordChunk>,
    ) -> Option<&TrieNode> {
        let first = self.child(parent, joint, chunks.next()?)?;
        chunks.try_fold(first, |node, chunk| self.child(node.fork?, Joint::Touching, chunk))
    }

    #[inline(always)]
    fn child(&self, parent: Fork, joint: Joint, chunk: WordChunk) -> Option<&TrieNode> {
        self.node(TrieEdge::new(parent, joint, chunk))
    }

    #[inline(always)]
    fn node(&self, edge: TrieEdge) -> Option<&TrieNode> {
        self.nodes.find(self.hasher.hash_one(edge), |node| node.edge == edge)
    }
}

fn is_lowercase_of(key: &str, text: &str) -> bool {
    if key.is_ascii() {
        key.bytes().map(|byte| byte.to_ascii_lowercase()).eq(text.bytes())
    } else {
        key.chars().flat_map(char::to_lowercase).eq(text.chars())
    }
}

/// The node at the end of `edge`, or room for it.
#[inline(always)]
fn place_of<'a>(
    nodes: &'a mut HashTable<TrieNode>,
    hasher: &RandomState,
    edge: TrieEdge,
) -> Result<Entry<'a, TrieNode>, VocabularyTooLarge> {
    let rehash = |node: &TrieNode| hasher.hash_one(node.edge);
    nodes.try_reserve(1, rehash).map_err(|_| VocabularyTooLarge)?;
    Ok(nodes.entry(hasher.hash_one(edge), |node| node.edge == edge, rehash))
}
