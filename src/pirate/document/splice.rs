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
            let moved_back =
                |new: &Landmark| Landmark { at: place_before(&changes, new.at), ..*new };
            let mut found: Vec<_> = parse(&output)?.landmarks().iter().map(moved_back).collect();
            found.sort_unstable();
            if found != landmarks {
                disturbed.extend(missing(landmarks, &found).chain(missing(&found, landmarks)));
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

/// Where the place `at` was before the changes.
fn place_before(changes: &[TextChange], at: usize) -> usize {
    match changes[..changes.partition_point(|change| change.new.start < at)].last() {
        Some(change) => change.old.end + at.saturating_sub(change.new.end),
        None => at,
    }
}
