//! Translates the prose of a marked-up document, and leaves its markup byte for byte.
//!
//! A parser picks out the prose as a reader would see it. That is translated like any text, and
//! each change is put back where its words came from. The result is then parsed again: a change
//! that disturbed the markup, as a new apostrophe beside a `*` may, is given up.
//!
//! All this is done a section at a time, which bounds both memory and the wait after Ctrl-C. A
//! survey first notes what each section needs to know of the others, so that threads can share them.

mod charset;
mod embedded;
mod html;
mod links;
mod markdown;
mod prose;
mod sections;
mod splice;

use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;

use super::pass::{Pass, Style, TextEnd};
use super::stream::StreamError;
use super::translator::Translator;
use crate::files::Utf8Reader;
use crate::monitor::{Monitor, check};
use crate::parallel::threads::{ThreadPool, Threads};
use charset::Charset;
use embedded::EmbeddedCode;
use html::HtmlReader;
use links::Links;
use prose::Prose;
use splice::{Repertoire, Splice};

/// The most bytes in a marked-up document, which must be held whole.
const MAX_DOCUMENT_BYTES: usize = 16 << 20;

/// The most memory that the threads may use together. One thread alone may need more.
const SHARED_MEMORY: usize = 128 << 20;

/// What kind of document a text is, which decides what in it is prose.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Markup {
    /// Plain text, which is all prose
    #[default]
    #[value(alias = "txt", alias = "plain")]
    Text,
    /// Markdown, with tables, footnotes and HTML
    #[value(alias = "md")]
    Markdown,
    /// A web page, or part of one
    Html,
    /// Markdown with JavaScript: imports, components and expressions
    Mdx,
}

impl Markup {
    /// The markup that the extension of `path` stands for, and otherwise [`Self::Text`].
    pub(crate) fn of_file(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("md" | "markdown" | "mdown" | "mkd" | "rmd" | "qmd") => Self::Markdown,
            Some("mdx") => Self::Mdx,
            Some("html" | "htm" | "xhtml") => Self::Html,
            _ => Self::Text,
        }
    }
}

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
    let style = Style::of(translator);
    let links = Links::default();
    let mut document = Document { translator, body, markup, monitor, links, style, repertoire };
    let sections = document.survey().map_err(StreamError::Read)?;

    let mut write = |text| output.write_all(&charset.encode(text)).map_err(StreamError::Write);
    write(preamble.to_vec())?;
    if translator.flair.is_some() {
        // Each cry depends on those before it, and on whether they disturbed the markup.
        let mut style = document.style;
        for section in &sections {
            write(document.translate(section, &mut style).map_err(StreamError::Read)?)?;
        }
    } else {
        let memory_each = sections.iter().map(|section| section.memory).max().unwrap_or(1);
        let memory = SHARED_MEMORY.min(memory_each.saturating_mul(sections.len()));
        let threads = Threads::within(None, memory, memory_each).count();
        let translate = |section| document.translate(section, &mut document.style.clone());
        ThreadPool::scope(threads, |pool| {
            pool.map(sections.iter(), 4 * threads, &translate)
                .try_for_each(|translation| write(translation.map_err(StreamError::Read)?))
        })?;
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

struct Document<'a> {
    translator: &'a Translator,
    body: &'a [u8],
    markup: Markup,
    monitor: &'a dyn Monitor,
    links: Links,
    style: Style,
    repertoire: Repertoire,
}

/// A stretch of a document, with what the earlier ones hand on to it.
struct Section {
    span: Range<usize>,
    /// The most bytes that its translation takes while it is under way.
    memory: usize,
    /// Knows the elements that are open at its start.
    html: HtmlReader,
    /// The stretches of it that are embedded code.
    code: Vec<Range<usize>>,
}

impl Document<'_> {
    /// Finds the sections, and learns the links and the apostrophes of the whole.
    fn survey(&mut self) -> io::Result<Vec<Section>> {
        let mut html = HtmlReader::new(self.markup);
        let mut embedded = EmbeddedCode::new(self.body, self.markup);
        let mut sections = Vec::new();
        let mut start = 0;
        while start < self.body.len() {
            let html_before = html.clone();
            let mut prose = Prose::for_survey();
            let extent =
                sections::read_first(&self.body[start..], self.markup, |window, ending| {
                    self.read(window, ending, &mut html, &mut prose)
                })?;
            let span = start..start + extent.len;
            self.style.apostrophes.observe(prose.text());
            let findings = prose.into_findings();
            let code = embedded.find(start, &findings.exposed);
            self.links.extend(findings.links);
            start = span.end;
            sections.push(Section { span, memory: extent.memory, html: html_before, code });
        }
        Ok(sections)
    }

    /// The new source of a `section`. The `style` moves on to its end.
    fn translate(&self, section: &Section, style: &mut Style) -> io::Result<Vec<u8>> {
        let parse = |source: &[u8]| {
            let mut prose = Prose::for_translation(source.len());
            self.read(source, TextEnd::Complete, &mut section.html.clone(), &mut prose)?;
            prose.freeze_anchors(&self.links);
            Ok(prose)
        };
        let source = &self.body[section.span.clone()];
        let mut prose = parse(source)?;
        prose.freeze(section.code.iter().cloned());
        // This ends, since the margin grows until it covers the source and nothing can change.
        let mut margin = 1;
        loop {
            check(self.monitor).map_err(io::Error::other)?;
            let editable = prose.editable();
            let mut pass = Pass::revising(self.translator, *style, &editable);
            let (revised, changes) = pass.revise(prose.text(), self.monitor)?;
            let mut splice = Splice::new(source, self.repertoire);
            for change in changes {
                check(self.monitor).map_err(io::Error::other)?;
                let old = prose.origin_of(change.old);
                splice.replace(old.clone(), &revised[change.new], prose.markup_at(old.start));
            }
            let (output, disturbed) = splice.finish(prose.landmarks(), parse)?;
            if disturbed.is_empty() {
                *style = pass.style;
                return Ok(output);
            }
            prose.freeze(disturbed.iter().map(|at| at.saturating_sub(margin)..at + margin + 1));
            margin *= 4;
        }
    }

    /// Adds `source` to `prose`, and returns its length. If its `ending` is open, its last block
    /// is left out.
    fn read(
        &self,
        source: &[u8],
        ending: TextEnd,
        html: &mut HtmlReader,
        prose: &mut Prose,
    ) -> io::Result<usize> {
        check(self.monitor).map_err(io::Error::other)?;
        if self.markup != Markup::Html {
            return Ok(markdown::read(source, ending, self.markup, &self.links, html, prose));
        }
        let len = if ending == TextEnd::Open { html::last_block(source) } else { source.len() };
        html.read(&source[..len], 0, prose);
        Ok(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Unwatched;

    /// Sections are tiny in a unit test, so the filler moves a cut past each line in turn.
    #[test]
    fn labels_and_anchors_hold_wherever_sections_are_cut() {
        let translator = Translator::from_text("test", "my|me").unwrap();
        let kept = "# My x\n\nx[^my] [my]\n\n[^my]: x\n\n[my]: #my-x\n\n";
        for count in 0..40 {
            let filler = "x\n\n".repeat(count / 2) + ["", "x\n# x\n"][count % 2];
            let document = format!("{filler}{kept}my");
            let (input, mut output) = (Utf8Reader::new(document.as_bytes()), Vec::new());
            translate(&translator, Markup::Markdown, input, &mut output, &Unwatched).unwrap();
            assert_eq!(String::from_utf8(output).unwrap(), format!("{filler}{kept}me"));
        }
    }
}
