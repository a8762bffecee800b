//! Cuts text into pieces: words, single marks of punctuation, and the gaps between them.
//!
//! The text is bytes, since it may not be UTF-8. Most functions look at the start of a slice.

use unicode_normalization::char::is_combining_mark;

use super::masks::leading_letters;
use super::spelling::fold_simple_letter;
use crate::pirate::sizes::REACH;

/// The part that a character plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CharClass {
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
#[inline(always)]
pub(crate) fn peek(text: &[u8]) -> (CharClass, usize) {
    match text.first() {
        None => (CharClass::Break, 0),
        Some(&byte) if byte.is_ascii() => (BYTE_CLASSES[usize::from(byte)], 1),
        Some(&byte) => peek_beyond_ascii(byte, text),
    }
}

#[inline]
pub(crate) fn starts_word(text: &[u8]) -> bool {
    peek(text).0 == CharClass::Letter
}

/// Whether the last character of `text` is part of a word.
pub(crate) fn ends_word(text: &[u8]) -> bool {
    let width = last_char(text).map_or(0, |(_, width)| width);
    matches!(peek(&text[text.len() - width..]).0, CharClass::Letter | CharClass::Accent)
}

/// The first character and its length. A byte that is not UTF-8 is taken for Latin-1.
#[inline(always)]
pub(crate) fn first_char(text: &[u8]) -> Option<(char, usize)> {
    let &byte = text.first()?;
    let whole = || decode_char(text.get(..byte.leading_ones() as usize)?);
    Some(if byte.is_ascii() { None } else { whole() }.unwrap_or((byte.into(), 1)))
}

/// Like [`first_char`], for the last one.
#[inline(always)]
pub(crate) fn last_char(text: &[u8]) -> Option<(char, usize)> {
    let &byte = text.last()?;
    let whole = || {
        let lead =
            text.iter().rev().take(char::MAX_LEN_UTF8).position(|&byte| byte & 0xC0 != 0x80)?;
        decode_char(&text[text.len() - 1 - lead..])
    };
    Some(if byte.is_ascii() { None } else { whole() }.unwrap_or((byte.into(), 1)))
}

#[cold]
fn decode_char(bytes: &[u8]) -> Option<(char, usize)> {
    Some((str::from_utf8(bytes).ok()?.parse().ok()?, bytes.len()))
}

/// The length of what remains of a word. A result of [`REACH`] or more means that it may go on.
#[inline]
pub(crate) fn word_len(text: &[u8]) -> usize {
    let mut len = leading_letters(text);
    while len < REACH {
        match peek(&text[len..]) {
            (CharClass::Letter | CharClass::Accent, width) => len += width,
            (CharClass::Joiner, width) if starts_word(&text[len + width..]) => len += width,
            _ => break,
        }
    }
    len
}

/// The length of the word or other character that comes first.
#[inline]
pub(crate) fn piece_len(text: &[u8]) -> usize {
    match peek(text) {
        (CharClass::Letter, _) => word_len(text),
        (_, width) => width,
    }
}

/// The length of the spacing that comes first, if any.
#[inline]
pub(crate) fn gap_len(text: &[u8]) -> usize {
    let mut len = 0;
    while let (CharClass::Space, width) = peek(&text[len..]) {
        len += width;
    }
    len
}

/// The length of `word` without its final `'s`, if it has one.
#[inline]
pub(crate) fn possessor_len(word: &[u8]) -> Option<usize> {
    match word {
        [stem @ .., b'\'', b's' | b'S'] => Some(stem.len()),
        [stem @ .., 0x92, b's' | b'S'] if stem.is_ascii() => Some(stem.len()),
        [stem @ .., b's' | b'S'] => stem.strip_suffix("’".as_bytes()).map(<[u8]>::len),
        _ => None,
    }
}

#[inline(never)]
fn peek_beyond_ascii(lead: u8, text: &[u8]) -> (CharClass, usize) {
    let width = lead.leading_ones() as usize;
    match *text {
        [0xC2..=0xDF, last @ 0x80..=0xBF, ..] => {
            let code = u32::from(lead & 0x1F) << 6 | u32::from(last & 0x3F);
            (char::from_u32(code).map_or(CharClass::Mark, classify), width)
        }
        _ if text.starts_with("’".as_bytes()) => (CharClass::Joiner, width),
        // The other curly quotes and the dashes, common enough in English to be spared decoding.
        [0xE2, 0x80, 0x90..=0xA9, ..] => (CharClass::Mark, width),
        // U+FFFC, which stands for code in the prose of a document, is spared too.
        [0xEF, 0xBF, 0xBC, ..] => (CharClass::Mark, width),
        _ => match text.get(..width).and_then(|bytes| str::from_utf8(bytes).ok()?.chars().next()) {
            Some(c) => (classify(c), width),
            None => (BYTE_CLASSES[usize::from(lead)], 1),
        },
    }
}

#[inline]
fn classify(c: char) -> CharClass {
    match c {
        // Cached letters and the common Chinese characters are spared the slow tables below.
        _ if fold_simple_letter(c).is_some() => CharClass::Letter,
        '\u{4E00}'..='\u{9FFF}' => CharClass::Letter,
        '\u{AD}' | '\u{200C}' | '\u{200D}' | '\u{2060}' => CharClass::Joiner,
        _ if c.is_whitespace() => CharClass::Space,
        _ if is_combining_mark(c) => CharClass::Accent,
        _ if c.is_alphanumeric() => CharClass::Letter,
        _ => CharClass::Mark,
    }
}

/// The class of each byte that stands alone. One that is not UTF-8 is most likely Windows-1252,
/// where it may be part of a word.
const BYTE_CLASSES: [CharClass; 256] = {
    let mut classes = [CharClass::Mark; 256];
    let mut byte = 0;
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => CharClass::Letter,
            0xC0..=0xD6 | 0xD8..=0xF6 | 0xF8..=0xFD => CharClass::Letter,
            b'\'' | 0x92 => CharClass::Joiner,
            b' ' | b'\t' => CharClass::Space,
            b'\n' | b'\r' => CharClass::Break,
            _ => CharClass::Mark,
        };
        byte += 1;
    }
    classes
};
