//! Translates the prose of a marked-up document, and leaves its markup byte for byte.
//!
//! A parser picks out the prose as a reader would see it. That is translated like any text, and
//! each change is put back where its words came from. The result is then parsed again: a change
//! that disturbed the markup, as a new apostrophe beside a `*` may, is given up.
//!
//! All this is done a section at a time, which bounds both memory and the wait after Ctrl-C.

mod charset;
mod embedded;
mod escape;
mod html;
mod html_tags;
mod links;
mod markdown;
mod markup;
mod prose;
mod sections;
mod splice;

use std::io::{self, Read, Write};
use std::ops::Range;

pub(crate) use markup::Markup;

use super::pass::{Pass, Style};
use super::stream::StreamError;
use super::translator::Translator;
use crate::files::Utf8Reader;
use crate::monitor::{Monitor, check};
use charset::Charset;
use embedded::EmbeddedCode;
use escape::Repertoire;
use html::HtmlReader;
use links::Links;
use prose::Prose;
use splice::Splice;

/// The most bytes in a marked-up document, which must be held whole.
const MAX_DOCUMENT_BYTES: usize = 16 << 20;

pub(super) fn translate(
    translator: &Translator,
    markup: Markup,
    mut input: Utf8Reader<impl Read>,
    mut output: impl Write,
    monitor: &dyn Monitor,
) -> Result<(), StreamError> {
    let mut text = read_whole(&mut input).map_err(StreamError::Read)?;
    let charset = match markup {
        Markup::Html => {
            Charset::prepare(&mut text, input.is_decoding()).map_err(StreamError::Read)?
        }
        _ => Charset::Utf8,
    };
    let repertoire = match charset {
        Charset::Unknown | Charset::Declared(_) => Repertoire::Ascii,
        Charset::Utf8 if memchr::memmem::find(&text, "’".as_bytes()).is_some() => Repertoire::All,
        Charset::Utf8 => Repertoire::AllButApostrophes,
    };
    let (preamble, body) = text.split_at(sections::preamble_len(&text));
    let mut document = Document {
        body,
        markup,
        monitor,
        links: Links::default(),
        html: HtmlReader::new(markup),
        code: EmbeddedCode::new(body, markup),
        style: Style::of(translator),
        repertoire,
    };
    let sections = document.survey().map_err(StreamError::Read)?;
    output.write_all(&charset.encode(preamble.to_vec())).map_err(StreamError::Write)?;
    for section in sections {
        let translation = document.translate(translator, section).map_err(StreamError::Read)?;
        output.write_all(&charset.encode(translation)).map_err(StreamError::Write)?;
    }
    output.flush().map_err(StreamError::Write)
}

fn read_whole(input: impl Read) -> io::Result<Vec<u8>> {
    let mut document = Vec::new();
    input.take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut document)?;
    if document.len() > MAX_DOCUMENT_BYTES {
        let limit = MAX_DOCUMENT_BYTES >> 20;
        let message =
            format!("Markdown and HTML can have at most {limit} MiB; plain text has no limit");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(document)
}

/// A document, with all that one section hands on to the next.
struct Document<'a> {
    body: &'a [u8],
    markup: Markup,
    monitor: &'a dyn Monitor,
    links: Links,
    html: HtmlReader,
    code: EmbeddedCode<'a>,
    style: Style,
    repertoire: Repertoire,
}

impl Document<'_> {
    /// Finds the sections, and learns what any of them must know of the others.
    fn survey(&mut self) -> io::Result<Vec<Range<usize>>> {
        let (mut sections, mut start, mut html) = (Vec::new(), 0, self.html.clone());
        while start < self.body.len() {
            let end = start + sections::first_len(&self.body[start..], self.markup, self.monitor)?;
            let prose = self.parse(&self.body[start..end], &mut html)?;
            self.style.apostrophes.observe(prose.text());
            self.links.extend(prose.links);
            sections.push(start..end);
            start = end;
        }
        Ok(sections)
    }

    fn translate(&mut self, translator: &Translator, section: Range<usize>) -> io::Result<Vec<u8>> {
        let (source, html) = (&self.body[section.clone()], self.html.clone());
        let mut html_after = html.clone();
        let mut prose = self.parse(source, &mut html_after)?;
        self.html = html_after;
        prose.freeze(self.code.find(section.start, prose.exposed()));
        // The margin comes to cover all of the source, and then nothing is changed or disturbed.
        let mut margin = 1;
        loop {
            check(self.monitor).map_err(io::Error::other)?;
            let editable = prose.editable();
            let mut pass = Pass::revising(translator, self.style, &editable);
            let (revised, changes) = pass.revise(prose.text(), self.monitor)?;
            let mut splice = Splice::new(source, self.repertoire);
            for change in changes {
                check(self.monitor).map_err(io::Error::other)?;
                let old = prose.origin_of(change.old);
                splice.replace(old.clone(), &revised[change.new], prose.markup_at(old.start));
            }
            let parse = |output: &[u8]| self.parse(output, &mut html.clone());
            let (output, disturbed) = splice.finish(prose.landmarks(), parse)?;
            if disturbed.is_empty() {
                self.style = pass.style;
                return Ok(output);
            }
            prose.freeze(disturbed.iter().map(|at| at.saturating_sub(margin)..at + margin + 1));
            margin *= 4;
        }
    }

    fn parse(&self, source: &[u8], html: &mut HtmlReader) -> io::Result<Prose> {
        check(self.monitor).map_err(io::Error::other)?;
        let mut prose = Prose::default();
        match self.markup {
            Markup::Html => html.read(source, 0, &mut prose),
            _ => markdown::read(source, self.markup, &self.links, html, &mut prose),
        }
        check(self.monitor).map_err(io::Error::other)?;
        Ok(prose.finish(&self.links))
    }
}
