//! What a reader sees of a document, a block to a line, and where that came from.
//!
//! Text that is seen but must not change is called *frozen*.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use foldhash::fast::FixedState;

use super::Markup;
use super::links::Links;
use crate::pirate::english::context::OBJECT;

/// A stretch of the text that may change. It is one stretch of the source, byte for byte.
struct Run {
    text: Range<usize>,
    /// Where it starts in the source.
    origin: usize,
}

impl Run {
    fn source(&self) -> Range<usize> {
        self.origin..self.origin + self.text.len()
    }

    /// The part of it that comes from this stretch of the `source`.
    fn part(&self, source: Range<usize>) -> Self {
        let start = self.text.start + (source.start - self.origin);
        Self { text: start..start + source.len(), origin: source.start }
    }
}

/// A place in the source where some markup begins or ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Landmark {
    pub(super) at: usize,
    /// A hash of what is there.
    pub(super) kind: u64,
}

/// A heading whose words make the anchor that links lead to.
#[derive(Default)]
struct AnchoredHeading {
    origin: usize,
    text: Range<usize>,
    /// All of its words, those in code included.
    wording: Vec<u8>,
    /// The same with the text of its images, which some sites count and GitHub does not.
    wording_with_images: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Prose {
    text: Vec<u8>,
    /// In order. The text outside them is frozen.
    runs: Vec<Run>,
    /// The stretches of the source that are HTML, in order. The rest is Markdown.
    html: Vec<Range<usize>>,
    landmarks: Vec<Landmark>,
    open_heading: Option<AnchoredHeading>,
    headings: Vec<AnchoredHeading>,
    /// A survey gathers these, and has no use for landmarks or headings.
    survey: Option<Findings>,
}

/// What the survey learns from a section, apart from its text.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) links: Links,
    /// The stretches of the source that are text or tags, in order. Code may be embedded there.
    pub(super) exposed: Vec<Range<usize>>,
}

/// For the parsers, which build it.
impl Prose {
    /// For the survey, which needs the text, the links and the exposed stretches.
    pub(super) fn for_survey() -> Self {
        Self { survey: Some(Findings::default()), ..Self::default() }
    }

    /// For a translation, with room for the prose of a typical source of `len` bytes.
    pub(super) fn for_translation(len: usize) -> Self {
        const BYTES_PER_MARK: usize = 16;
        Self {
            text: Vec::with_capacity(len),
            landmarks: Vec::with_capacity(len / BYTES_PER_MARK),
            ..Self::default()
        }
    }

    /// Adds `text`, which stands at `origin` in the source. Its lines are joined, as a reader
    /// sees them, but no change can span two.
    pub(super) fn add_lines(&mut self, text: &[u8], origin: usize) {
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text) {
            self.add_text(&text[start..end], origin + start);
            self.join_line();
            start = end + 1;
        }
        self.add_text(&text[start..], origin + start);
    }

    /// Like [`Self::add_lines`], for text within one line.
    pub(super) fn add_text(&mut self, text: &[u8], origin: usize) {
        let end = origin + text.len();
        self.add_wording(text);
        self.expose(origin..end);
        let kept = if self.is_at_source_line_start() { text.trim_ascii_start() } else { text };
        self.add_run(kept, end - kept.len());
    }

    /// Adds the space that a reader sees where a line of the source ends.
    pub(super) fn join_line(&mut self) {
        if !self.is_at_source_line_start() {
            self.text.push(b' ');
        }
    }

    /// Adds text that is seen but must stay, such as what an entity stands for.
    pub(super) fn add_frozen(&mut self, text: &[u8]) {
        self.add_wording(text);
        self.text.extend_from_slice(text);
    }

    /// Adds code or a picture, whose `wording` matters only to the anchor of a heading.
    pub(super) fn add_object(&mut self, wording: &[u8]) {
        self.add_wording(wording);
        self.text.extend_from_slice(OBJECT.as_bytes());
    }

    pub(super) fn end_line(&mut self) {
        if self.text.last().is_some_and(|&last| last != b'\n') {
            self.text.push(b'\n');
        }
    }

    /// Starts a line that is marked as a heading, in the way that plain text may be. It has an
    /// `origin` in the source if its words make its anchor.
    pub(super) fn begin_heading(&mut self, origin: Option<usize>) {
        self.end_line();
        self.add_frozen(b"# ");
        let text = self.text.len()..self.text.len();
        let anchored = |origin| AnchoredHeading { origin, text, ..Default::default() };
        self.open_heading = origin.filter(|_| self.survey.is_none()).map(anchored);
    }

    pub(super) fn end_heading(&mut self) {
        if let Some(mut heading) = self.open_heading.take() {
            heading.text.end = self.text.len();
            self.headings.push(heading);
        }
    }

    pub(super) fn note_html(&mut self, stretch: Range<usize>) {
        self.html.push(stretch);
    }

    pub(super) fn note_tag(&mut self, stretch: Range<usize>, kind: impl Hash) {
        self.expose(stretch.clone());
        self.note_markup(stretch, kind);
    }

    pub(super) fn note_markup(&mut self, stretch: Range<usize>, kind: impl Hash) {
        if self.survey.is_some() {
            return;
        }
        for (at, is_end) in [(stretch.start, false), (stretch.end, true)] {
            let kind = FixedState::default().hash_one((&kind, is_end));
            self.landmarks.push(Landmark { at, kind });
        }
    }

    pub(super) fn note_target(&mut self, target: &[u8]) {
        if let Some(findings) = &mut self.survey {
            findings.links.note_target(target);
        }
    }

    pub(super) fn note_label(&mut self, label: &str) {
        if let Some(findings) = &mut self.survey {
            findings.links.note_label(label);
        }
    }

    /// Freezes the headings that `links` lead to.
    pub(super) fn freeze_anchors(&mut self, links: &Links) {
        for heading in std::mem::take(&mut self.headings) {
            let has_images = heading.wording_with_images != heading.wording;
            if links.lead_to(&heading.wording)
                || has_images && links.lead_to(&heading.wording_with_images)
            {
                let first = self.runs.partition_point(|run| run.text.end <= heading.text.start);
                let count =
                    self.runs[first..].partition_point(|run| run.text.start < heading.text.end);
                for run in &mut self.runs[first..first + count] {
                    run.text.end = run.text.start;
                }
                self.note_markup(heading.origin..heading.origin, "anchor");
            }
        }
        self.runs.retain(|run| !run.text.is_empty());
    }

    pub(super) fn add_wording(&mut self, text: &[u8]) {
        self.open_heading.iter_mut().for_each(|heading| heading.wording.extend(text));
        self.add_image_text(text);
    }

    pub(super) fn add_image_text(&mut self, text: &[u8]) {
        self.open_heading.iter_mut().for_each(|heading| heading.wording_with_images.extend(text));
    }

    fn expose(&mut self, stretch: Range<usize>) {
        if let Some(findings) = &mut self.survey {
            findings.exposed.push(stretch);
        }
    }

    fn is_at_source_line_start(&self) -> bool {
        let ends_frozen = self.runs.last().is_none_or(|run| run.text.end < self.text.len());
        ends_frozen && matches!(self.text.last(), None | Some(b'\n' | b' '))
    }

    fn add_run(&mut self, text: &[u8], origin: usize) {
        let start = self.text.len();
        self.text.extend_from_slice(text);
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some(run) if run.text.end == start && run.source().end == origin => {
                run.text.end = self.text.len();
            }
            _ => self.runs.push(Run { text: start..self.text.len(), origin }),
        }
    }
}

/// For the translation.
impl Prose {
    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(super) fn into_findings(self) -> Findings {
        self.survey.unwrap_or_default()
    }

    /// In the order in which the parser met them.
    pub(super) fn landmarks(&self) -> &[Landmark] {
        &self.landmarks
    }

    /// The stretches of the text that may change, each of which is one stretch of the source.
    pub(super) fn editable(&self) -> Vec<Range<usize>> {
        self.runs.iter().map(|run| run.text.clone()).collect()
    }

    /// The source of some editable text.
    pub(super) fn origin_of(&self, text: Range<usize>) -> Range<usize> {
        let run = &self.runs[self.runs.partition_point(|run| run.text.end <= text.start)];
        let start = run.origin + (text.start - run.text.start);
        start..start + text.len()
    }

    pub(super) fn markup_at(&self, origin: usize) -> Markup {
        let next = self.html.get(self.html.partition_point(|stretch| stretch.end <= origin));
        if next.is_some_and(|stretch| stretch.contains(&origin)) {
            Markup::Html
        } else {
            Markup::Markdown
        }
    }

    /// Freezes the text that comes from any of the sorted `stretches` of the source.
    pub(super) fn freeze(&mut self, stretches: impl IntoIterator<Item = Range<usize>>) {
        let mut stretches = stretches.into_iter().peekable();
        let mut kept = Vec::with_capacity(self.runs.len());
        for run in &self.runs {
            let Range { mut start, end } = run.source();
            while start < end {
                while stretches.next_if(|stretch| stretch.end <= start).is_some() {}
                let frozen = stretches.peek().cloned().unwrap_or(end..end);
                if start < frozen.start {
                    kept.push(run.part(start..frozen.start.min(end)));
                }
                start = frozen.end;
            }
        }
        self.runs = kept;
    }
}
