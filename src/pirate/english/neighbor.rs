//! What stands next to a match: a word, a comma, or the edge of its clause.
//!
//! This is asked of many words, so it reads bytes and decodes only what is not ASCII.

use super::context::OBJECT;
use super::lists::{List, Lists};
use crate::pirate::scan::lexer::{first_char, last_char};
use crate::pirate::scan::masks::{leading_letters, lowercase_prefix, trailing_letters};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Neighbor<'a> {
    Word(&'a [u8]),
    Comma,
    /// Any other mark, or the end of the line.
    Boundary,
}

impl<'a> Neighbor<'a> {
    /// What `before` ends with, and the text that comes before that.
    #[inline]
    pub(crate) fn last(before: &'a [u8]) -> (Self, &'a [u8]) {
        let text = trim_end(before, is_filler);
        match last_char(text) {
            Some((',', _)) => (Self::Comma, &text[..text.len() - 1]),
            Some((c, _)) if is_letter(c) => {
                let earlier = trim_end(text, is_within_word);
                (Self::Word(trim_start(&text[earlier.len()..], |c| !is_letter(c))), earlier)
            }
            _ => (Self::Boundary, text),
        }
    }

    /// What `after` starts with, and the text that comes after that.
    #[inline]
    pub(crate) fn first(after: &'a [u8]) -> (Self, &'a [u8]) {
        let text = trim_start(after, is_filler);
        match first_char(text) {
            Some((',', _)) => (Self::Comma, &text[1..]),
            Some((c, _)) if is_letter(c) => {
                let later = trim_start(text, is_within_word);
                (Self::Word(trim_end(&text[..text.len() - later.len()], |c| !is_letter(c))), later)
            }
            _ => (Self::Boundary, text),
        }
    }

    pub(crate) fn word(self) -> Option<&'a [u8]> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    /// The lists that the last neighbor is in. A plain word between spaces is read as a vector.
    #[inline]
    pub(crate) fn lists_of_last(before: &[u8]) -> Lists {
        if let Some((bytes, b" ")) = before.last_chunk::<17>().and_then(|it| it.split_first_chunk())
            && let (earlier @ [.., b' ' | b'\n'], word @ [_, ..]) =
                bytes.split_at(16 - trailing_letters(bytes))
        {
            return Lists::of_spelled(word, lowercase_prefix(bytes, 16) >> (8 * earlier.len()));
        }
        Neighbor::last(before).0.lists()
    }

    #[inline]
    pub(crate) fn lists_of_first(after: &[u8]) -> Lists {
        if let Some(bytes) = after.strip_prefix(b" ").and_then(<[u8]>::first_chunk)
            && let (word @ [_, ..], [b' ' | b'\n' | b',' | b'.', ..]) =
                bytes.split_at(leading_letters(bytes))
        {
            return Lists::of_spelled(word, lowercase_prefix(bytes, word.len()));
        }
        Neighbor::first(after).0.lists()
    }

    fn lists(self) -> Lists {
        self.word().map_or(List::Edge.alone(), Lists::of)
    }
}

#[inline(always)]
fn trim_start(mut text: &[u8], is_trimmed: impl Fn(char) -> bool) -> &[u8] {
    while let Some((_, width)) = first_char(text).filter(|&(c, _)| is_trimmed(c)) {
        text = &text[width..];
    }
    text
}

#[inline(always)]
fn trim_end(mut text: &[u8], is_trimmed: impl Fn(char) -> bool) -> &[u8] {
    while let Some((_, width)) = last_char(text).filter(|&(c, _)| is_trimmed(c)) {
        text = &text[..text.len() - width];
    }
    text
}

/// Spacing within a line, or emphasis as people type it.
#[inline(always)]
fn is_filler(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{A0}' | '*')
}

#[inline(always)]
fn is_letter(c: char) -> bool {
    c.is_ascii_lowercase() || !c.is_ascii() && OBJECT.starts_with(c) || c.is_alphanumeric()
}

#[inline(always)]
fn is_within_word(c: char) -> bool {
    is_letter(c) || matches!(c, '\'' | '’' | '-')
}
