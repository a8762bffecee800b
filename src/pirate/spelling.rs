//! Reduces a piece of text to the one spelling under which the vocabulary knows it.
//!
//! Letter case, composed or decomposed accents and the style of apostrophe all fold away.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// The bytes in a [`Chunk`]: enough for most words, with room beside it in 128 bits for its place
/// in a phrase.
pub(super) const CHUNK_BYTES: usize = 12;

/// Up to [`CHUNK_BYTES`] of a folded spelling, as one number that is quick to hash and compare.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Chunk(pub(super) u128);

/// The chunks of a folded spelling, in order.
pub(super) fn chunks(folded: &str) -> impl Iterator<Item = Chunk> {
    folded.as_bytes().chunks(CHUNK_BYTES).map(|bytes| Chunk(u128::from_le_bytes(padded(bytes))))
}

/// Writes the folded spelling of `piece` to `folded`. What is not UTF-8 has none.
pub(super) fn fold<'a>(piece: &[u8], folded: &'a mut String) -> Option<&'a str> {
    let piece = str::from_utf8(piece).ok()?;
    let plain = piece.chars().filter(|c| !matches!(c, '\u{AD}' | '\u{2060}'));
    let plain = plain.map(|c| if matches!(c, '‘' | '’') { '\'' } else { c });
    folded.clear();
    if plain.clone().all(|c| c.is_ascii()) {
        folded.extend(plain.map(|c| c.to_ascii_lowercase()));
    } else {
        // Unicode folds the Turkish İ to an i with a second dot, which nobody types.
        let undotted = plain.nfc().map(|c| if c == 'İ' { 'i' } else { c });
        folded.extend(undotted.nfd().default_case_fold().nfc());
    }
    Some(folded)
}

/// The folded spelling and length of the first word, if it is ASCII and fits one chunk.
///
/// This is the common case of [`fold`], done on all bytes at once and without a loop.
#[inline]
pub(super) fn fold_short_word(text: &[u8]) -> Option<(Chunk, usize)> {
    let bytes = *text.first_chunk::<16>()?;
    let lowered = bytes.map(|byte| byte | 0x20);
    let others = bytes.map(|byte| u8::from(!super::lexer::is_ascii_letter(byte) | (byte == b'_')));
    let len = u128::from_le_bytes(others).trailing_zeros() as usize / 8;
    if !(1..=CHUNK_BYTES).contains(&len) || matches!(bytes[len], b'\'' | b'_' | 0x80..) {
        return None;
    }
    Some((Chunk(u128::from_le_bytes(lowered) & ((1 << (8 * len)) - 1)), len))
}

/// The first `N` of `bytes`, filled up with zeros.
#[inline]
pub(super) fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut array = [0; N];
        array[..bytes.len()].copy_from_slice(bytes);
        array
    })
}
