//! Tidies text as people type and paste it.

use std::borrow::Cow;

use memchr::memchr2_iter;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::files::report::MAX_ENTRY_CHARS;

/// Whether `entry` has too many characters for a word or a key.
pub(crate) fn is_too_long(entry: &str) -> bool {
    entry.len() > MAX_ENTRY_CHARS && entry.chars().count() > MAX_ENTRY_CHARS
}

/// `text` without the blanks around it.
#[inline]
pub(crate) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(is_blank),
    }
}

/// `text` with composed accents, one plain space between words, and nothing invisible.
#[inline]
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    if is_plain(text) { Cow::Borrowed(text) } else { Cow::Owned(tidied(text)) }
}

/// Whether `text` is ASCII words with single spaces between them.
pub(crate) fn is_plain(text: &str) -> bool {
    /// Eight bytes and the one after them, which are judged as one vector.
    const WINDOW: usize = 9;
    let bytes = text.as_bytes();
    if !matches!(bytes, [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~']) {
        return false;
    }
    let Some(last) = bytes.last_chunk::<WINDOW>() else { return has_plain_pairs(bytes) };
    let (mut rest, mut is_plain) = (bytes, has_plain_pairs(last));
    while let Some(window) = rest.first_chunk::<WINDOW>() {
        is_plain &= has_plain_pairs(window);
        rest = &rest[WINDOW - 1..];
    }
    is_plain
}

/// Whether each of `bytes` but the last is visible ASCII, or a space before that. It has no branch.
#[inline(always)]
fn has_plain_pairs(bytes: &[u8]) -> bool {
    let fits = |&[byte, next]: &[u8; 2]| {
        byte.is_ascii_graphic() | (byte == b' ') & next.is_ascii_graphic()
    };
    bytes.array_windows().fold(true, |all, pair| all & fits(pair))
}

fn tidied(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    for c in trim(text).chars().filter(|&c| !is_invisible(c)) {
        if !c.is_whitespace() {
            tidied.push(c);
        } else if !tidied.ends_with(' ') {
            tidied.push(' ');
        }
    }
    if is_nfc(&tidied) { tidied } else { tidied.nfc().collect() }
}

/// Whether `c` is spacing or invisible.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// What editors and web pages leave behind: the DOS end-of-file mark, soft hyphens, zero-width
/// spaces, direction marks, word joiners and byte order marks.
fn is_invisible(c: char) -> bool {
    matches!(c, '\x1A' | '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// Finds the line of each of a series of rising offsets, in one pass over the text.
pub(crate) struct LineCounter<'a> {
    bytes: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0, line: 1 }
    }

    pub(crate) fn line_at(&mut self, offset: usize) -> usize {
        let (start, end) = (self.offset, offset.clamp(self.offset, self.bytes.len()));
        let breaks = memchr2_iter(b'\n', b'\r', &self.bytes[start..end]);
        self.line += breaks.filter(|at| !self.bytes[start + at..].starts_with(b"\r\n")).count();
        self.offset = end;
        self.line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_untidy_is_found_at_any_place_in_a_text_of_any_length() {
        for (before, after) in (0..20).flat_map(|before| (0..20).map(move |after| (before, after)))
        {
            for middle in ["", " ", "  ", "\t", "\u{AD}", "e\u{301}"] {
                let text = "a".repeat(before) + middle + &"z".repeat(after);
                assert_eq!(tidy(&text), tidied(&text), "{text:?}");
            }
        }
    }
}
