//! Skims past the words that certainly stay as they are, 64 bytes at a time.
//!
//! Most words are in no vocabulary, and a branch on each would often be mispredicted. So a block
//! of text becomes bit masks, one bit a byte, and its words are tested without branching.
//! Skimming may stop where nothing is to be done, but never passes a piece that matters.

use std::num::NonZeroU64;

use super::lexer::{gap_len, piece_len, starts_word};
use super::masks::{Masks, leading_letters};
use super::spelling::{INVISIBLE, fold, padded};
use crate::parallel::cpu::{Cpu, kernel};
use crate::pirate::sizes::BATCH_BYTES;

/// The most bytes that are classified at once.
pub(crate) const BLOCK_BYTES: usize = u64::BITS as usize;

/// More than a batch can have.
pub(crate) const MAX_STOPS: usize = (BATCH_BYTES / 2 + BLOCK_BYTES).next_power_of_two();

/// The table of [`KeyFilter`] has 2 to this power slots. More mean fewer false alarms, but more
/// cache misses and a slower start.
const SLOT_BITS: u32 = 15;

/// A word may be a key by itself.
const IS_KEY: u32 = 1;
/// It may begin a longer key, or it is more than ASCII letters.
const NEEDS_LEXER: u32 = 2;
/// It may begin a phrase, which the next word will tell.
const BEGINS_PAIR: u32 = NEEDS_LEXER << 1;
/// Two words may begin a phrase.
const IS_PAIR: u32 = NEEDS_LEXER << 2;

/// A hash table of how keys begin. Like a Bloom filter, it can rule a word out but never confirm it.
#[derive(Debug, Clone)]
pub(crate) struct KeyFilter {
    /// The flags of all that hashes to each slot.
    slots: Box<[u8; 1 << SLOT_BITS]>,
    /// Whether any key begins with punctuation.
    pub(crate) has_marks: bool,
}

impl Default for KeyFilter {
    fn default() -> Self {
        Self { slots: Box::new([0; _]), has_marks: false }
    }
}

/// A word that needs a closer look, with any marks that cling to it. From the lowest byte up: its
/// flags, its length, and its offset.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stop(u32);

impl Stop {
    /// Its distance from the start of the text that was skimmed, and its length.
    #[inline]
    pub(crate) fn place(self) -> (usize, usize) {
        (self.0 as usize >> 16, usize::from((self.0 >> 8) as u8))
    }

    /// Whether it is only ASCII letters, and begins no longer key.
    #[inline]
    pub(crate) fn is_plain(self) -> bool {
        self.0 & NEEDS_LEXER == 0
    }
}

/// What a pass must stop for, apart from keys.
#[derive(Clone, Copy)]
pub(crate) struct Interests {
    /// Every mark of punctuation.
    pub(crate) marks: bool,
    /// The marks that can end a sentence.
    pub(crate) terminators: bool,
    /// The words that end in `ing`.
    pub(crate) ing: bool,
}

impl KeyFilter {
    /// Notes how `key` begins. `scratch` is working space.
    pub(crate) fn add(&mut self, key: &str, scratch: &mut String) {
        self.has_marks |= !starts_word(key.as_bytes());
        let mut rest = key.trim_start_matches(INVISIBLE).as_bytes();
        let mut take_word = |text: &mut &[u8]| {
            let (word, after) = text.split_at(piece_len(text));
            *text = &after[gap_len(after)..];
            let word = fold(word, scratch);
            word_hash(padded(word), word.len().min(8))
        };
        let first = take_word(&mut rest);
        self.slots[slot(first)] |= match rest {
            [] => IS_KEY,
            _ if starts_word(rest) => {
                self.slots[slot(pair_hash(first, take_word(&mut rest)))] |= IS_PAIR as u8;
                BEGINS_PAIR
            }
            _ => NEEDS_LEXER,
        } as u8;
    }

    /// Whether a key may begin with the word in the first `len` bytes of `text`.
    #[inline]
    pub(crate) fn may_begin_key(&self, text: &[u8], len: usize) -> bool {
        // Any other word may have several spellings, or end in a possessive.
        let is_plain = leading_letters(text) == len;
        !is_plain || self.slots[slot(word_hash(padded(text), len))] != 0
    }

    /// Skims the first `limit` bytes of `text`, or a little more. Gives their number, and the stops.
    pub(crate) fn skim<'a>(
        &self,
        text: &[u8],
        limit: usize,
        interests: Interests,
        stops: &'a mut [Stop; MAX_STOPS],
    ) -> (usize, &'a [Stop]) {
        let flags_of = |hash| u32::from(self.slots[slot(hash)]);
        kernel!(Cpu::best(), {
            // Each word is judged when the next one is known.
            let (mut at, mut count, mut previous, mut previous_hash) = (0, 0, 0, 0);
            let mut judge = |mut stop: u32, next: u32| {
                stop |= (stop >> 1) & next & NEEDS_LEXER;
                stops[count % MAX_STOPS] = Stop(stop);
                count += usize::from(stop & (IS_KEY | NEEDS_LEXER) != 0);
            };
            while at < limit {
                // The extra bytes let a word near the end be read as eight bytes too.
                let spare;
                let bytes: &[u8; BLOCK_BYTES + 8] = match text[at..].first_chunk() {
                    Some(bytes) => bytes,
                    None => {
                        spare = padded(&text[at..]);
                        &spare
                    }
                };
                let Block { len, mut firsts, mut lasts, notes } =
                    Block::of(bytes, text.len() - at, interests);
                while let Some(bits) = NonZeroU64::new(firsts) {
                    let (first, last) = (bits.trailing_zeros(), lasts.trailing_zeros());
                    (firsts, lasts) = (firsts & (firsts - 1), lasts & lasts.wrapping_sub(1));
                    let len = (last + 1 - first) % u64::BITS;
                    let hash = word_hash(padded(&bytes[first as usize..]), len as usize);
                    let noted = notes.wrapping_shr(last) as u32 & (IS_KEY | NEEDS_LEXER);
                    judge(previous, noted | flags_of(pair_hash(previous_hash, hash)) >> 2);
                    previous = ((at as u32 + first) << 8 | len) << 8 | flags_of(hash) | noted;
                    previous_hash = hash;
                }
                at += len;
            }
            judge(previous, NEEDS_LEXER);
            (at, &stops[..count])
        })
    }
}

/// Up to 63 bytes of text, ending between words unless one word fills it.
struct Block {
    len: usize,
    /// The first and the last byte of each word.
    firsts: u64,
    lasts: u64,
    /// The flags that a word's spelling gives it, shifted up to its last byte.
    notes: u64,
}

impl Block {
    #[inline(always)]
    fn of(bytes: &[u8; BLOCK_BYTES + 8], most: usize, interests: Interests) -> Self {
        let masks = Masks::of(bytes);
        let odd = match interests {
            Interests { marks: true, .. } => masks.marks(),
            Interests { terminators: true, .. } => masks.doubtful() | masks.terminators,
            _ => masks.doubtful(),
        };
        let filled = masks.letters | odd;
        // The last byte is only looked at: it tells what follows a mark.
        let whole = (!filled << 1).checked_ilog2().map(|len| len as usize);
        let len = most.min(whole.unwrap_or(BLOCK_BYTES - 1));
        let inside = filled & ((1 << len) - 1);
        let lasts = inside & !(inside >> 1);
        // Adding carries any odd bit of a word to the place after it.
        let odd_ends = if whole == Some(len) { filled.wrapping_add(odd) } else { u64::MAX };
        let notes = odd_ends & (lasts << 1) | if interests.ing { masks.ing & lasts } else { 0 };
        Self { len, firsts: inside & !(inside << 1), lasts, notes }
    }
}

/// Hashes an ASCII word by its first eight bytes, ignoring case.
#[inline(always)]
fn word_hash(head: [u8; 8], len: usize) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    const PREFIXES: [u64; BLOCK_BYTES] = {
        let (mut masks, mut len) = ([u64::MAX; _], 0);
        while len < 8 {
            masks[len] = (1 << (8 * len)) - 1;
            len += 1;
        }
        masks
    };
    let lowered = u64::from_le_bytes(head) | u64::from_le_bytes([0x20; 8]);
    (lowered & PREFIXES[len]).wrapping_mul(GOLDEN_RATIO)
}

#[inline(always)]
fn pair_hash(first: u64, second: u64) -> u64 {
    first.wrapping_mul(2).wrapping_add(second)
}

#[inline(always)]
fn slot(hash: u64) -> usize {
    (hash >> (u64::BITS - SLOT_BITS)) as usize
}
