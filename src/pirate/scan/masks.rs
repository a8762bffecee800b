//! Classifies many bytes of ASCII at once, for the fast paths. The lexer is the full account.

use wide::u8x16;

/// The bytes in a vector.
pub(crate) const LANES: usize = 16;

/// For each length, the mask of that many bytes.
const PREFIXES: [u128; LANES + 1] = {
    let (mut masks, mut len) = ([u128::MAX; _], 0);
    while len < LANES {
        masks[len] = (1 << (8 * len)) - 1;
        len += 1;
    }
    masks
};

/// Up to 64 bytes of text, as one bit for each byte.
#[derive(Default)]
pub(crate) struct Masks {
    /// ASCII letters, digits and underscores.
    pub(crate) letters: u64,
    /// Spaces, tabs and line ends.
    blanks: u64,
    /// The common marks that join nothing.
    dividers: u64,
    /// What is not ASCII, and the marks that change the word before them.
    unusual: u64,
    /// The marks that can end a sentence.
    pub(crate) terminators: u64,
    /// The last letter of each `ing`, in any case.
    pub(crate) ing: u64,
}

impl Masks {
    /// Classifies the whole vectors in `bytes`.
    #[inline(always)]
    pub(crate) fn of<const N: usize>(bytes: &[u8; N]) -> Self {
        let (mut masks, mut i, mut n) = (Self::default(), 0, 0);
        for (index, &lanes) in bytes.as_chunks::<LANES>().0.iter().enumerate() {
            let bytes = u8x16::from_array(lanes);
            let is = |byte: u8| bytes.simd_eq(u8x16::splat(byte));
            let bits = |lanes: u8x16| u64::from(lanes.to_bitmask()) << (LANES * index);
            let lowered = bytes | u8x16::splat(0x20);
            let alphabetic = within(lowered, b'a', b'z');
            masks.letters |= bits(alphabetic | within(bytes, b'0', b'9') | is(b'_'));
            masks.blanks |= bits(is(b' ') | is(b'\n') | is(b'\r') | is(b'\t'));
            masks.unusual |= bits(bytes | is(b'\'') | is(b'`') | is(b'='));
            masks.dividers |= bits(is(b'"') | is(b',') | is(b';'));
            masks.terminators |= bits(is(b'.') | is(b'!') | is(b'?'));
            i |= bits(lowered.simd_eq(u8x16::splat(b'i')));
            n |= bits(lowered.simd_eq(u8x16::splat(b'n')));
            masks.ing |= bits(lowered.simd_eq(u8x16::splat(b'g')));
        }
        masks.ing &= i << 2 & n << 1;
        masks
    }

    /// All that is neither letter nor blank.
    #[inline]
    pub(crate) fn marks(&self) -> u64 {
        !(self.letters | self.blanks)
    }

    /// The bytes that could extend a word or belong to an address: any that is unusual, and any
    /// mark with neither a blank nor a divider after it.
    #[inline]
    pub(crate) fn doubtful(&self) -> u64 {
        self.unusual | (self.marks() & !self.dividers & !((self.blanks | self.dividers) >> 1))
    }
}

/// The number of ASCII letters that come first, or some lower number.
#[inline(always)]
pub(crate) fn leading_letters(text: &[u8]) -> usize {
    text.first_chunk::<LANES>().map_or(0, |lanes| Masks::of(lanes).letters.trailing_ones() as usize)
}

/// Like [`leading_letters`], for those that come last.
#[inline(always)]
pub(crate) fn trailing_letters(text: &[u8]) -> usize {
    let count = |lanes| (Masks::of::<LANES>(lanes).letters as u16).leading_ones() as usize;
    text.last_chunk().map_or(0, count)
}

/// Like [`leading_letters`], for the printable ASCII that cannot end an address.
#[inline(always)]
pub(crate) fn leading_address_bytes(text: &[u8]) -> usize {
    let Some(&lanes) = text.first_chunk() else { return 0 };
    let bytes = u8x16::from_array(lanes);
    let is = |byte: u8| bytes.simd_eq(u8x16::splat(byte));
    let goes_on = within(bytes, b'!', b'~') & !(is(b'<') | is(b'>') | is(b'"'));
    goes_on.to_bitmask().trailing_ones() as usize
}

/// Whether the first `len` of `bytes` are ASCII.
#[inline(always)]
pub(crate) fn is_ascii_prefix(bytes: &[u8; LANES], len: usize) -> bool {
    u8x16::from_array(*bytes).to_bitmask().trailing_zeros() as usize >= len
}

/// The first `len` of `bytes` in lower case, with the first in the lowest place.
#[inline(always)]
pub(crate) fn lowercase_prefix(bytes: &[u8; LANES], len: usize) -> u128 {
    let bytes = u8x16::from_array(*bytes);
    let lowered = bytes | (within(bytes, b'A', b'Z') & u8x16::splat(0x20));
    u128::from_le_bytes(lowered.to_array()) & PREFIXES[len.min(LANES)]
}

#[inline]
fn within(bytes: u8x16, low: u8, high: u8) -> u8x16 {
    let offsets = bytes - u8x16::splat(low);
    offsets.min(u8x16::splat(high - low)).simd_eq(offsets)
}

/// A table that tells whether a byte is one of the `members`.
pub(crate) const fn byte_set(members: &[u8]) -> [bool; 256] {
    let [first, rest @ ..] = members else { return [false; 256] };
    let mut set = byte_set(rest);
    set[*first as usize] = true;
    set
}
