//! Puts changes into the source of a document, and finds those that disturbed its markup.

use std::io;
use std::ops::Range;

use super::escape::{self, Repertoire};
use super::markup::Markup;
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
        if escape::is_exposed(&self.source[..old.start]) {
            self.disturbed.push(old.start);
        }
        let next = self.source.get(old.end).copied();
        self.draft.change(old, self.source, |output| match markup {
            Markup::Html => escape::append_html(output, new, self.repertoire),
            _ => escape::append_markdown(output, new, next),
        });
    }

    /// The new document, and in order the places in the source where it differs from `landmarks`.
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
