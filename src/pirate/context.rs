//! The text around a match, as far as the rules of case and articles may look.

use std::borrow::Cow;

use memchr::{memchr2, memrchr2};

/// Bytes of context on each side: enough for an article and the word before it. More would see
/// past longer gaps, and slow down the matches that need context.
pub(super) const CONTEXT_BYTES: usize = 48;

/// What may stand between the start of a sentence and its first word.
pub(super) const OPENING_MARKS: [char; 9] = ['(', '[', '{', '"', '\'', '“', '‘', '«', '*'];

/// A match in its line.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) before: &'a [u8],
    pub(super) matched: &'a [u8],
    pub(super) after: &'a [u8],
}

impl<'a> Context<'a> {
    pub(super) fn text_before(&self) -> Cow<'a, str> {
        let near = &self.before[self.before.len().saturating_sub(CONTEXT_BYTES)..];
        decode(&near[memrchr2(b'\n', b'\r', near).map_or(0, |end| end + 1)..])
    }

    pub(super) fn text_matched(&self) -> &'a str {
        // Only UTF-8 can match a key.
        str::from_utf8(self.matched).unwrap_or_default()
    }

    pub(super) fn text_after(&self) -> Cow<'a, str> {
        let near = &self.after[..self.after.len().min(CONTEXT_BYTES)];
        decode(&near[..memchr2(b'\n', b'\r', near).unwrap_or(near.len())])
    }
}

/// Whether a word that follows `before` on its line begins a sentence or a quotation.
pub(super) fn starts_sentence(before: &str) -> bool {
    let through_last_word = before.trim_end_matches(|c: char| !c.is_alphanumeric());
    let between = &before[through_last_word.len()..];
    through_last_word.is_empty()
        || between.contains(['.', '!', '?', ':', '…'])
        || between.ends_with(['"', '\'', '“', '‘', '«'])
}

/// The runs of letters in `text`.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Strict decoding is several times faster, and nearly always enough.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}
