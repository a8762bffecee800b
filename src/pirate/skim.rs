//! Skims past the words that certainly stay as they are, 64 bytes at a time.
//!
//! Most words are in no vocabulary, and a branch on each would often be mispredicted. So a block
//! of text becomes bit masks, one bit a byte, and its words are tested without branching. The
//! skimmer may stop where nothing is to be done, but never passes a piece that matters.

use std::fmt;

use super::lexer::{is_ascii_letter, piece_len, starts_word};
use super::spelling::{fold, padded};

const BLOCK_BYTES: usize = u64::BITS as usize;

/// The table of [`Openers`] has 2 to this power slots. More mean fewer false alarms, but more cache
/// misses and a slower start.
const SLOT_BITS: u32 = 14;

/// A summary of how keys begin, which can rule out a word but never confirm one.
#[derive(Clone)]
pub(super) struct Openers {
    /// By the hash of a key's first word, a bit for each initial that its second word may have.
    initials: Box<[u32; 1 << SLOT_BITS]>,
    /// Whether any key begins with punctuation.
    has_marks: bool,
}

const ANY_INITIAL: u32 = u32::MAX;

impl Openers {
    /// Notes how `key` begins. `scratch` is working space.
    pub(super) fn add(&mut self, key: &[u8], scratch: &mut String) {
        self.has_marks |= !starts_word(key);
        let (first, rest) = key.split_at(piece_len(key));
        let initials = match rest {
            [b' ', initial, ..] => initial_bit(*initial),
            _ => ANY_INITIAL,
        };
        let word = fold(first, scratch).unwrap_or_default().as_bytes();
        self.initials[slot(padded(word), word.len())] |= initials;
    }
}

impl Default for Openers {
    fn default() -> Self {
        Self { initials: Box::new([0; _]), has_marks: false }
    }
}

impl fmt::Debug for Openers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Openers").finish_non_exhaustive()
    }
}

/// Hashes an ASCII word by its length and its first bytes, ignoring case.
#[inline]
fn slot(head: [u8; 8], len: usize) -> usize {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let lowered = u64::from_le_bytes(head) | u64::from_le_bytes([0x20; 8]);
    let word = lowered << (8 * (8 - len.clamp(1, 8)));
    ((word ^ len as u64).wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOT_BITS)) as usize
}

/// The bit for an ASCII letter in either case, and all bits for any other byte.
#[inline]
fn initial_bit(byte: u8) -> u32 {
    const BITS: [u32; 256] = {
        let mut bits = [ANY_INITIAL; 256];
        let mut letter = 0;
        while letter < 26 {
            bits[b'a' as usize + letter] = 1 << letter;
            bits[b'A' as usize + letter] = 1 << letter;
            letter += 1;
        }
        bits
    };
    BITS[usize::from(byte)]
}

/// Finds the places in one text that need a closer look.
pub(super) struct Skimmer<'a> {
    openers: &'a Openers,
    text: &'a [u8],
    /// The current block covers `start..end`.
    start: usize,
    end: usize,
    /// A bit for each place in the block to stop at.
    stops: u64,
}

impl<'a> Skimmer<'a> {
    pub(super) fn new(openers: &'a Openers, text: &'a [u8]) -> Self {
        Self { openers, text, start: 0, end: 0, stops: 0 }
    }

    /// The next piece from `at` on that may matter, or else one at or soon after `horizon`.
    /// A piece must start at `at`, which must not decrease from call to call.
    #[inline]
    pub(super) fn next_stop(&mut self, mut at: usize, horizon: usize) -> usize {
        loop {
            if at < self.end {
                let ahead = self.stops >> (at - self.start);
                if ahead != 0 {
                    return at + ahead.trailing_zeros() as usize;
                }
                at = self.end;
            }
            if at >= horizon {
                return at.min(self.text.len());
            }
            self.load_block(at);
        }
    }

    fn load_block(&mut self, start: usize) {
        // The extra bytes let a word near the end be read as eight bytes too.
        let bytes: [u8; BLOCK_BYTES + 8] = padded(&self.text[start..]);
        let letters = mask(&bytes, is_ascii_letter);
        let blanks = mask(&bytes, |byte| matches!(byte, b' ' | b'\n' | b'\r' | b'\t'));
        let non_ascii = mask(&bytes, |byte| !byte.is_ascii());

        // The block ends after a whole word, and before its last byte, which is only looked at.
        let len = (u64::BITS - (!letters << 1).leading_zeros()).saturating_sub(1) as usize;
        if len == 0 {
            (self.start, self.end, self.stops) = (start, start + 1, 1);
            return;
        }
        let inside = (1 << len) - 1;

        // Whatever could extend a word or begin an address is left to the lexer.
        let marks = !(letters | blanks);
        let doubtful = non_ascii | (marks & !(blanks >> 1));
        let mut stops = if self.openers.has_marks { marks } else { doubtful };

        let mut word_starts = letters & !(letters << 1) & inside;
        let mut word_ends = !letters & (letters << 1);
        while word_starts != 0 {
            let first = word_starts.trailing_zeros() as usize;
            let end = word_ends.trailing_zeros() as usize;
            let initials = self.openers.initials[slot(padded(&bytes[first..]), end - first)];
            let may_open = initials & initial_bit(bytes[end + 1]) != 0;
            stops |= (u64::from(may_open) | (doubtful >> end & 1)) << first;
            word_starts &= word_starts - 1;
            word_ends &= word_ends - 1;
        }
        (self.start, self.end, self.stops) = (start, start + len, stops & inside);
    }
}

/// A bit for each byte of the block that passes `test`.
#[inline]
fn mask(bytes: &[u8; BLOCK_BYTES + 8], test: impl Fn(u8) -> bool) -> u64 {
    /// Multiplying by this moves the low bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags: [u8; BLOCK_BYTES] = std::array::from_fn(|index| u8::from(test(bytes[index])));
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |mask, eight| mask << 8 | gather(eight))
}
