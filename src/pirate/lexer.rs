//! Cuts text into pieces: words, single marks of punctuation, and the gaps between them.
//!
//! The text is bytes, since it may not be UTF-8. Each function looks at the start of its slice.

use unicode_normalization::char::is_combining_mark;

/// The most bytes that one step of translation takes in. More would allow wider gaps inside a
/// phrase, but hold back more of a line that has no end yet.
pub(super) const REACH: usize = 2048;

/// The part that a character plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// A letter, digit or underscore, in any script.
    Letter,
    /// A combining mark, which belongs to the character before it.
    Accent,
    /// An apostrophe, soft hyphen or zero-width joiner: part of a word if a letter follows.
    Joiner,
    /// Spacing within a line.
    Space,
    /// The end of a line or of the text. Nothing looks across it.
    Break,
    /// Anything else.
    Mark,
}

/// The class and length in bytes of the first character.
#[inline]
pub(super) fn peek(text: &[u8]) -> (Class, usize) {
    match text.first() {
        None => (Class::Break, 0),
        Some(&byte) if is_ascii_letter(byte) => (Class::Letter, 1),
        Some(b' ' | b'\t') => (Class::Space, 1),
        Some(b'\n' | b'\r') => (Class::Break, 1),
        Some(b'\'') => (Class::Joiner, 1),
        Some(..0x80) => (Class::Mark, 1),
        Some(&byte) => match first_char(text) {
            Some(c) => (classify(c), c.len_utf8()),
            None => (classify_stray(byte), 1),
        },
    }
}

/// Whether `byte` is an ASCII character of [`Class::Letter`].
#[inline]
pub(super) fn is_ascii_letter(byte: u8) -> bool {
    // `|` rather than `||`, so that a loop over bytes compiles to vector instructions.
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_')
}

pub(super) fn starts_word(text: &[u8]) -> bool {
    peek(text).0 == Class::Letter
}

/// The length of what remains of a word. A result of [`REACH`] or more means that it may go on.
pub(super) fn word_len(text: &[u8]) -> usize {
    let mut len = 0;
    while len < REACH {
        match peek(&text[len..]) {
            (Class::Letter | Class::Accent, width) => len += width,
            (Class::Joiner, width) if starts_word(&text[len + width..]) => len += width,
            _ => break,
        }
    }
    len
}

/// The length of the word or other character that comes first.
pub(super) fn piece_len(text: &[u8]) -> usize {
    match peek(text) {
        (Class::Letter, _) => word_len(text),
        (_, width) => width,
    }
}

/// The length of the spacing that comes first, if any.
#[inline]
pub(super) fn gap_len(text: &[u8]) -> usize {
    let mut len = 0;
    while let (Class::Space, width) = peek(&text[len..]) {
        len += width;
    }
    len
}

/// `word` without its final `'s`, if it has one.
pub(super) fn possessor(word: &[u8]) -> Option<&[u8]> {
    let stem = word.strip_suffix(b"s").or(word.strip_suffix(b"S"))?;
    [b"'", "’".as_bytes(), b"\x92"].into_iter().find_map(|mark| stem.strip_suffix(mark))
}

fn first_char(text: &[u8]) -> Option<char> {
    let width = text.first()?.leading_ones() as usize;
    str::from_utf8(text.get(..width)?).ok()?.chars().next()
}

fn classify(c: char) -> Class {
    match c {
        '’' | '\u{AD}' | '\u{200C}' | '\u{200D}' | '\u{2060}' => Class::Joiner,
        // Quotes and dashes are common enough to be spared the table lookups below.
        '\u{2010}'..='\u{2027}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Class::Mark,
        _ if c.is_whitespace() => Class::Space,
        _ if is_combining_mark(c) => Class::Accent,
        _ if c.is_alphanumeric() => Class::Letter,
        _ => Class::Mark,
    }
}

/// A byte that is not UTF-8 is most likely Windows-1252, where it may be part of a word.
fn classify_stray(byte: u8) -> Class {
    match byte {
        0x92 => Class::Joiner,
        0xC0..=0xD6 | 0xD8..=0xF6 | 0xF8..=0xFD => Class::Letter,
        _ => Class::Mark,
    }
}
