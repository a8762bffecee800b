//! Reads XML as a series of openings, texts and closings.

use std::borrow::Cow;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::files::report::FileProblem;
use crate::files::text::LineCounter;
use crate::monitor::{Monitor, check};

/// Elements within elements. Each open one takes memory.
const MAX_DEPTH: usize = 256;

pub(super) enum Piece<'a> {
    Open(Tag<'a>),
    Text(Cow<'a, str>),
    Close,
}

pub(super) struct Tag<'a>(BytesStart<'a>);

impl Tag<'_> {
    pub(super) fn name(&self) -> &str {
        self.0.name().into_inner()
    }

    /// The value of an attribute, which is empty if it is missing.
    pub(super) fn attribute(&self, name: &str) -> Cow<'_, str> {
        let mut attributes = self.0.attributes();
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        let found = attributes.find(|it| it.key.into_inner() == name);
        found.and_then(|it| it.normalized_value(XmlVersion::Implicit1_0).ok()).unwrap_or_default()
    }
}

pub(super) struct XmlReader<'a> {
    reader: Reader<&'a [u8]>,
    lines: LineCounter<'a>,
    depth: usize,
    /// What errors call the file.
    format: &'static str,
    monitor: &'a dyn Monitor,
}

impl<'a> XmlReader<'a> {
    pub(super) fn new(text: &'a str, format: &'static str, monitor: &'a dyn Monitor) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        Self { reader, lines: LineCounter::new(text.as_bytes()), depth: 0, format, monitor }
    }

    /// The line that has been reached.
    pub(super) fn line(&mut self) -> usize {
        self.lines.line_at(self.reader.buffer_position() as usize)
    }

    /// The number of elements that are open.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// The next piece, or `None` once the element that was opened at `depth` has closed.
    pub(super) fn next_within(&mut self, depth: usize) -> Result<Option<Piece<'a>>, FileProblem> {
        Ok(self.next_piece()?.filter(|_| self.depth >= depth))
    }

    /// Moves past the end of the element that has just opened.
    pub(super) fn skip_element(&mut self) -> Result<(), FileProblem> {
        let depth = self.depth;
        while self.next_within(depth)?.is_some() {}
        Ok(())
    }

    /// The next piece, or `None` at the end. Only the entities of XML itself are expanded.
    pub(super) fn next_piece(&mut self) -> Result<Option<Piece<'a>>, FileProblem> {
        loop {
            check(self.monitor)?;
            return Ok(Some(
                match self.reader.read_event().map_err(|why| self.malformed(why))? {
                    Event::Start(_) if self.depth == MAX_DEPTH => {
                        return Err(self.malformed("it is nested too deeply"));
                    }
                    Event::Start(start) => {
                        self.depth += 1;
                        Piece::Open(Tag(start))
                    }
                    Event::End(_) => {
                        self.depth = self.depth.saturating_sub(1);
                        Piece::Close
                    }
                    Event::Text(text) => Piece::Text(text.into_inner()),
                    Event::CData(text) => Piece::Text(text.into_inner()),
                    Event::GeneralRef(name) => Piece::Text(match name.resolve_char_ref() {
                        Ok(Some(c)) => c.to_string().into(),
                        _ => resolve_xml_entity(&name)
                            .map_or_else(|| format!("&{};", &*name).into(), Cow::Borrowed),
                    }),
                    Event::Eof if self.depth > 0 => return Err(self.malformed("it is cut short")),
                    Event::Eof => return Ok(None),
                    _ => continue,
                },
            ));
        }
    }

    fn malformed(&mut self, why: impl ToString) -> FileProblem {
        let why = format!("this is not valid {}: {}", self.format, why.to_string());
        FileProblem::at_line(self.line(), why)
    }
}
