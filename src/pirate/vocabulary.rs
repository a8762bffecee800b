//! Holds the entries as a trie of words, and finds the longest one that a text begins with.
//!
//! All edges of the trie live in one hash table, keyed by their parent and their spelling, so each
//! word of text costs one lookup however large the vocabulary is.

use std::num::NonZeroU32;
use std::ops::Range;

use foldhash::HashMap;

use super::address::word_starts_address;
use super::article::Sound;
use super::lexer::{Class, REACH, gap_len, peek, piece_len, possessor, starts_word};
use super::skim::Openers;
use super::spelling::{CHUNK_BYTES, Chunk, chunks, fold, fold_short_word};
use crate::files::Flaw;

#[derive(Debug, Clone, Default)]
pub(super) struct Vocabulary {
    edges: HashMap<Edge, Node>,
    branch_count: u32,
    /// All translations, end to end.
    translations: String,
    pub(super) openers: Openers,
}

/// What to do with a key.
#[derive(Debug, Clone, Copy)]
pub(super) enum Action {
    Replace(Translation),
    /// The key translates to itself, which shields it from shorter entries.
    Keep,
}

/// A place in [`Vocabulary::translations`]. The limits on files keep both numbers in range.
#[derive(Debug, Clone, Copy)]
pub(super) struct Translation {
    start: u32,
    len: u16,
    pub(super) sound: Option<Sound>,
}

impl Translation {
    fn span(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.len)
    }
}

/// A key found at the start of a text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Match {
    pub(super) action: Action,
    /// The bytes of text that the key covers.
    pub(super) len: usize,
    /// The bytes of a possessive `'s` that follows.
    pub(super) suffix_len: usize,
}

#[derive(Debug, Clone, Copy, Default)]
struct Node {
    /// Set if a key ends here.
    action: Option<Action>,
    /// Set if a key goes on from here.
    branch: Option<Branch>,
}

/// Names a node that has children.
#[derive(Debug, Clone, Copy)]
struct Branch(NonZeroU32);

const ROOT: Branch = Branch(NonZeroU32::MIN);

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
struct Edge(u128);

impl Edge {
    fn new(parent: Branch, joint: Joint, chunk: Chunk) -> Self {
        let place = parent.0.get() << 1 | joint as u32;
        Self(u128::from(place) << (8 * CHUNK_BYTES) | chunk.0)
    }
}

impl Vocabulary {
    /// Adds an entry whose `key` is trimmed and not empty. `scratch` is working space.
    pub(super) fn insert(
        &mut self,
        key: &str,
        translation: &str,
        scratch: &mut String,
    ) -> Result<(), Flaw> {
        let last = self.add_path(key.as_bytes(), scratch)?;
        let is_shield = key.chars().flat_map(char::to_lowercase).eq(translation.chars());
        let node = self.edges.entry(last).or_default();
        match node.action {
            Some(Action::Keep) if is_shield => return Ok(()),
            Some(Action::Replace(first)) if self.translations[first.span()] == *translation => {
                return Ok(());
            }
            Some(_) => return Err(Flaw::Conflict),
            None if is_shield => node.action = Some(Action::Keep),
            None => {
                let (start, len) = (self.translations.len() as u32, translation.len() as u16);
                self.translations.try_reserve(translation.len())?;
                self.translations.push_str(translation);
                let sound = Sound::of(translation);
                node.action = Some(Action::Replace(Translation { start, len, sound }));
            }
        }
        self.openers.add(key.as_bytes(), scratch);
        Ok(())
    }

    /// Adds the branches that lead to `key`, and returns its last edge.
    fn add_path(&mut self, mut key: &[u8], scratch: &mut String) -> Result<Edge, Flaw> {
        let mut last = None;
        while !key.is_empty() {
            let gap = gap_len(key);
            let (piece, rest) = key[gap..].split_at(piece_len(&key[gap..]));
            let mut joint = Joint::across(gap);
            for chunk in chunks(fold(piece, scratch).unwrap_or_default()) {
                self.edges.try_reserve(2)?;
                let parent = last.map_or(ROOT, |edge| self.branch_at(edge));
                last = Some(Edge::new(parent, joint, chunk));
                joint = Joint::Touching;
            }
            key = rest;
        }
        last.ok_or(Flaw::NoKey)
    }

    fn branch_at(&mut self, edge: Edge) -> Branch {
        *self.edges.entry(edge).or_default().branch.get_or_insert_with(|| {
            self.branch_count += 1;
            Branch(ROOT.0.saturating_add(self.branch_count))
        })
    }

    pub(super) fn text_of(&self, translation: Translation) -> &str {
        &self.translations[translation.span()]
    }

    /// The longest key that `text` begins with, unless it would end inside an address.
    #[inline]
    pub(super) fn longest_match(&self, text: &[u8], scratch: &mut String) -> Option<Match> {
        let mut longest = None;
        let (mut parent, mut joint, mut start) = (ROOT, Joint::Touching, 0);
        loop {
            let rest = &text[start..];
            let (node, len) = match fold_short_word(rest) {
                Some((chunk, len)) => (self.child(parent, joint, chunk), len),
                None => {
                    let piece = &rest[..piece_len(rest)];
                    (self.descend(parent, joint, piece, scratch), piece.len())
                }
            };
            let end = start + len;
            if end >= REACH {
                return longest;
            }
            let found = match node.and_then(|node| node.action) {
                Some(action) => Some(Match { action, len: end, suffix_len: 0 }),
                None => possessor(&rest[..len]).and_then(|stem| {
                    let action = self.descend(parent, joint, stem, scratch)?.action?;
                    Some(Match { action, len: start + stem.len(), suffix_len: len - stem.len() })
                }),
            };
            let is_address =
                || text.get(end) != Some(&b' ') && starts_word(rest) && word_starts_address(rest);
            if found.is_some() && !is_address() {
                longest = found;
            }

            let Some(branch) = node.and_then(|node| node.branch) else { return longest };
            let gap = gap_len(&text[end..]);
            (parent, joint, start) = (branch, Joint::across(gap), end + gap);
            if peek(&text[start..]).0 == Class::Break {
                return longest;
            }
        }
    }

    /// The node that a whole piece leads to.
    fn descend(
        &self,
        parent: Branch,
        joint: Joint,
        piece: &[u8],
        scratch: &mut String,
    ) -> Option<&Node> {
        let mut chunks = chunks(fold(piece, scratch)?);
        let first = self.child(parent, joint, chunks.next()?)?;
        chunks.try_fold(first, |node, chunk| self.child(node.branch?, Joint::Touching, chunk))
    }

    #[inline]
    fn child(&self, parent: Branch, joint: Joint, chunk: Chunk) -> Option<&Node> {
        self.edges.get(&Edge::new(parent, joint, chunk))
    }
}
