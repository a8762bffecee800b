//! Recognizes what only looks like words: URLs, email addresses, handles, paths and file names.

use super::lexer::{CharClass, peek, starts_word, word_len};
use super::masks::{LANES, leading_address_bytes};
use crate::pirate::sizes::REACH;

/// Linked words searched for the sign of an address. More would recognize longer names, and slow
/// down long chains of hyphenated words.
const MAX_LINKS: usize = 12;

/// Endings that tell a host or file name from two words with a missing space.
const ENDINGS: [&str; 24] = [
    "com", "org", "net", "edu", "gov", "io", "dev", "co", "uk", "de", "txt", "md", "pdf", "doc",
    "docx", "csv", "json", "html", "png", "jpg", "zip", "exe", "rs", "py",
];

/// Whether the word that takes the first `len` bytes of `text` is the beginning of an address.
#[inline]
pub(crate) fn word_starts_address(text: &[u8], mut len: usize) -> bool {
    let mut is_in_folder = false;
    for _ in 0..MAX_LINKS {
        let after = match &text[len..] {
            [b':', b'/', b'/', ..] => return true,
            [b':', b'\\', ..] => return len == 1,
            [b'@', after @ ..] => return starts_word(after),
            [b'.' | b'-' | b'+' | b'%' | b'/', after @ ..] if starts_word(after) => after,
            _ => return false,
        };
        let (next, rest) = after.split_at(word_len(after));
        // `and/or` is prose, and `src/main.c` is not.
        is_in_folder |= text[len] == b'/';
        let is_file = is_in_folder && next.first().is_some_and(u8::is_ascii_lowercase);
        if text[len] == b'.' && (is_file || is_dotted_name(&text[..len], next, rest)) {
            return true;
        }
        len += 1 + next.len();
    }
    false
}

/// Whether the first mark of `text`, which follows `previous`, begins a handle, a path or a
/// variable such as `$HOME`.
pub(crate) fn mark_starts_address(previous: Option<u8>, text: &[u8]) -> bool {
    let may_precede_path = |byte: u8| byte.is_ascii_whitespace() || b"~.\"'`(=<".contains(&byte);
    match text {
        [b'@', after @ ..] => starts_word(after),
        [b'$', b'A'..=b'Z', b'A'..=b'Z' | b'_', ..] => true,
        [b'/', after @ ..] => starts_word(after) && previous.is_none_or(may_precede_path),
        _ => false,
    }
}

/// The length of what remains of an address. A result of [`REACH`] or more means that it may go on.
pub(crate) fn address_len(text: &[u8]) -> usize {
    let mut len = 0;
    while len < REACH {
        let plain = leading_address_bytes(&text[len..]);
        len = (len + plain).min(REACH);
        if plain == LANES || len == REACH {
            continue;
        }
        match peek(&text[len..]) {
            (CharClass::Space | CharClass::Break, _) | (CharClass::Mark, 2..) => break,
            _ if matches!(text[len], b'<' | b'>' | b'"') => break,
            (_, width) => len += width,
        }
    }
    len
}

fn is_dotted_name(before_dot: &[u8], after_dot: &[u8], rest: &[u8]) -> bool {
    before_dot.eq_ignore_ascii_case(b"www")
        || rest.starts_with(b"/")
        || ENDINGS.iter().any(|ending| ending.as_bytes().eq_ignore_ascii_case(after_dot))
}
