//! Puts changes into the source of a document, escaped so that they cannot be read as markup, and
//! finds those that disturbed the markup all the same.

use std::io;
use std::ops::Range;

use super::Markup;
use super::prose::{Landmark, Prose};
use crate::pirate::draft::{Draft, TextChange};

pub(super) struct Splice<'a> {
    source: &'a [u8],
    draft: Draft,
    repertoire: Repertoire,
    /// The places in the source where markup was disturbed, or could have been.
    disturbed: Vec<usize>,
}

impl<'a> Splice<'a> {
    pub(super) fn new(source: &'a [u8], repertoire: Repertoire) -> Self {
        Self { source, draft: Draft::noting_changes(), repertoire, disturbed: Vec::new() }
    }

    /// Replaces the `old` stretch of the source, which must come after all earlier ones.
    pub(super) fn replace(&mut self, old: Range<usize>, new: &[u8], markup: Markup) {
        if could_join_markup(&self.source[..old.start]) {
            self.disturbed.push(old.start);
        }
        let next = self.source.get(old.end).copied();
        self.draft.change(old, self.source, |output| match markup {
            Markup::Html => append_html(output, new, self.repertoire),
            _ => append_markdown(output, new, next),
        });
    }

    /// The new document, and the sorted places in the source where its markup no longer has the
    /// same `landmarks`.
    pub(super) fn finish(
        self,
        landmarks: &[Landmark],
        parse: impl Fn(&[u8]) -> io::Result<Prose>,
    ) -> io::Result<(Vec<u8>, Vec<usize>)> {
        let Self { source, mut draft, mut disturbed, .. } = self;
        let (output, changes) = draft.finish(source);
        if !changes.is_empty() {
            let reparsed = parse(&output)?;
            let mut changes_before = 0;
            let move_back = |new: &Landmark| {
                changes_before = count_before(&changes, new.at, changes_before);
                Landmark { at: old_place(&changes[..changes_before], new.at), ..*new }
            };
            let mut found: Vec<_> = reparsed.landmarks().iter().map(move_back).collect();
            if found != landmarks {
                let mut expected = landmarks.to_vec();
                expected.sort_unstable();
                found.sort_unstable();
                disturbed.extend(missing(&expected, &found).chain(missing(&found, &expected)));
            }
            disturbed.sort_unstable();
        }
        Ok((output, disturbed))
    }
}

/// The places of those `landmarks` that the sorted `others` lack.
fn missing(landmarks: &[Landmark], others: &[Landmark]) -> impl Iterator<Item = usize> {
    landmarks.iter().filter(|&landmark| others.binary_search(landmark).is_err()).map(|lost| lost.at)
}

/// How many of the `changes` start before `at` in the output. It is most often the `guess`.
fn count_before(changes: &[TextChange], at: usize, guess: usize) -> usize {
    let is_before = |change: &TextChange| change.new.start < at;
    let (earlier, later) = changes.split_at(guess);
    if earlier.last().is_none_or(is_before) && !later.first().is_some_and(is_before) {
        guess
    } else {
        changes.partition_point(is_before)
    }
}

/// Where the place `at` in the output was in the source, given the changes that start before it.
fn old_place(earlier: &[TextChange], at: usize) -> usize {
    earlier.last().map_or(at, |change| change.old.end + at.saturating_sub(change.new.end))
}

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
fn append_html(output: &mut Vec<u8>, text: &[u8], repertoire: Repertoire) {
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
fn append_markdown(output: &mut Vec<u8>, text: &[u8], next: Option<u8>) {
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
fn could_join_markup(before: &[u8]) -> bool {
    const LONGEST_ENTITY: usize = 32;
    let mut recent = before.iter().rev().take(LONGEST_ENTITY);
    let before_name = recent.find(|&&byte| !byte.is_ascii_alphanumeric() && byte != b'#');
    before_name == Some(&b'&') || matches!(before.last(), Some(b'\\' | b'<'))
}
