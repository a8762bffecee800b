//! Keeps a translation from being read as markup.

/// Which characters beyond ASCII a page can be given as they are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repertoire {
    /// None, as the page may not be read as UTF-8.
    Ascii,
    /// The page has no raw `’` of its own, so it keeps to `&rsquo;`.
    AllButApostrophes,
    All,
}

/// Appends `text` so that it shows as it is on a page.
pub(super) fn append_html(output: &mut Vec<u8>, text: &[u8], repertoire: Repertoire) {
    for c in String::from_utf8_lossy(text).chars() {
        match c {
            '&' => output.extend(b"&amp;"),
            '<' => output.extend(b"&lt;"),
            '>' => output.extend(b"&gt;"),
            '’' if repertoire != Repertoire::All => output.extend(b"&rsquo;"),
            '\u{80}'.. if repertoire == Repertoire::Ascii => {
                output.extend(format!("&#{};", u32::from(c)).bytes());
            }
            _ => output.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}

/// Appends `text` so that it shows as it is in Markdown. `next` is the byte that will follow it.
pub(super) fn append_markdown(output: &mut Vec<u8>, text: &[u8], next: Option<u8>) {
    for (at, &byte) in text.iter().enumerate() {
        if may_start_markdown(&text[..at], byte, text.get(at + 1).copied().or(next)) {
            output.push(b'\\');
        }
        output.push(byte);
    }
}

/// Whether `byte` may be Markdown, after the `earlier` part of its translation.
fn may_start_markdown(earlier: &[u8], byte: u8, next: Option<u8>) -> bool {
    match byte {
        b'\\' | b'`' | b'*' | b'_' | b'~' | b'[' | b']' | b'<' | b'>' => true,
        b'|' | b'#' | b'$' | b'{' | b'}' => true,
        b'&' => next != Some(b' '),
        b'!' => next == Some(b'['),
        // The translation may come to stand at the start of a line, or after a `]`.
        b'-' | b'+' | b'=' | b':' | b'(' => earlier.is_empty(),
        b'.' | b')' => !earlier.is_empty() && earlier.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

/// Whether what follows `before` could become part of an escape, a tag or an entity.
pub(super) fn is_exposed(before: &[u8]) -> bool {
    const LONGEST_ENTITY: usize = 32;
    let mut recent = before.iter().rev().take(LONGEST_ENTITY);
    let before_name = recent.find(|&&byte| !byte.is_ascii_alphanumeric() && byte != b'#');
    before_name == Some(&b'&') || matches!(before.last(), Some(b'\\' | b'<'))
}
