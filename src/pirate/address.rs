//! Recognizes what only looks like words: URLs, email addresses, handles, paths and file names.

use super::lexer::{Class, REACH, peek, starts_word};

/// Bytes searched for the sign of an address. It is twice the longest name before an `@`; more
/// would slow down long chains of hyphenated words.
const SEARCH_BYTES: usize = 128;

/// Endings that tell a host or file name from two words with a missing space.
const ENDINGS: [&str; 24] = [
    "com", "org", "net", "edu", "gov", "io", "dev", "co", "uk", "de", "txt", "md", "pdf", "doc",
    "docx", "csv", "json", "html", "png", "jpg", "zip", "exe", "rs", "py",
];

/// Whether the first word of `text` is the beginning of an address.
pub(super) fn word_starts_address(text: &[u8]) -> bool {
    let mut at = 0;
    while at < SEARCH_BYTES {
        match (peek(&text[at..]), &text[at..]) {
            ((Class::Letter | Class::Accent, width), _) => at += width,
            (_, [b':', b'/', b'/', ..]) => return true,
            (_, [b':', b'\\', ..]) => return at == 1,
            (_, [_, after @ ..]) if !starts_word(after) => return false,
            (_, [b'@', ..]) => return true,
            (_, [b'.', after @ ..]) if is_dotted_name(&text[..at], after) => return true,
            (_, [b'.' | b'-' | b'+' | b'%' | b'\'', ..]) => at += 1,
            _ => return false,
        }
    }
    false
}

/// Whether the first mark of `text`, which follows `previous`, begins a handle or a path.
pub(super) fn mark_starts_address(previous: Option<u8>, text: &[u8]) -> bool {
    let may_precede_path = |byte: u8| byte.is_ascii_whitespace() || b"~.\"'`(=<".contains(&byte);
    match text {
        [b'@', after @ ..] => starts_word(after),
        [b'/', after @ ..] => starts_word(after) && previous.is_none_or(may_precede_path),
        _ => false,
    }
}

/// The length of what remains of an address. A result of [`REACH`] or more means that it may go on.
pub(super) fn address_len(text: &[u8]) -> usize {
    let mut len = 0;
    while len < REACH {
        match peek(&text[len..]) {
            (Class::Space | Class::Break, _) | (Class::Mark, 2..) => break,
            _ if matches!(text[len], b'<' | b'>' | b'"') => break,
            (_, width) => len += width,
        }
    }
    len
}

fn is_dotted_name(before_dot: &[u8], after_dot: &[u8]) -> bool {
    let len = after_dot.iter().take(SEARCH_BYTES).take_while(|b| b.is_ascii_alphanumeric()).count();
    let (ending, rest) = after_dot.split_at(len);
    before_dot.eq_ignore_ascii_case(b"www")
        || rest.starts_with(b"/")
        || ENDINGS.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(ending))
}
