//! Tidies text as people type and paste it.

use std::borrow::Cow;

use memchr::memchr2_iter;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::files::report::MAX_ENTRY_CHARS;
use crate::text::without_invisibles;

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
    if is_plain(text) {
        return Cow::Borrowed(text);
    }
    let mut tidied = String::with_capacity(text.len());
    for word in without_invisibles(trim(text)).split_whitespace() {
        if !tidied.is_empty() {
            tidied.push(' ');
        }
        tidied.push_str(word);
    }
    Cow::Owned(if is_nfc(&tidied) { tidied } else { tidied.nfc().collect() })
}

/// Whether `text` is ASCII words with single spaces between them.
#[inline]
fn is_plain(text: &str) -> bool {
    // With `&` and `|` there is no branch, so the compiler can judge many bytes at once.
    let fits = |&[byte, next]: &[u8; 2]| {
        byte.is_ascii_graphic() | ((byte == b' ') & next.is_ascii_graphic())
    };
    let bytes = text.as_bytes();
    matches!(bytes, [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'])
        && bytes.array_windows().fold(true, |all, pair| all & fits(pair))
}

/// Whether `c` is spacing, or what editors leave at either end of a line: a byte order mark, a
/// zero-width space, a direction mark or the DOS end-of-file mark.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\x1A')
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
