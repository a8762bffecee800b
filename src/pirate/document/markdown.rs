//! Picks the prose out of Markdown and MDX.

use std::borrow::Cow;
use std::mem;
use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::Markup;
use super::html::{HtmlReader, is_inline as is_inline_element, is_verbatim};
use super::links::Links;
use super::prose::Prose;
use crate::pirate::pass::TextEnd;
use crate::pirate::scan::masks::byte_set;

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

/// Reads `source`, or as much of it as is sure to read the same with the rest of the document after
/// it, and returns how many bytes that is. The document has these `links`.
pub(super) fn read(
    source: &[u8],
    ending: TextEnd,
    markup: Markup,
    links: &Links,
    html: &mut HtmlReader,
    prose: &mut Prose,
) -> usize {
    let view = &*parser_view(source, markup);
    let defined_elsewhere =
        |link: BrokenLink| links.define(&link.reference).then(|| ("".into(), "".into()));
    let parser = Parser::new_with_broken_link_callback(view, EXTENSIONS, Some(defined_elsewhere));
    let mut events = parser.into_offset_iter();
    let (html_block, open) = (Vec::new(), Vec::new());
    let mut reader = MarkdownReader { source, view, prose, html, html_block, open };

    let mut len = 0;
    if ending == TextEnd::Complete {
        events.by_ref().for_each(|(event, span)| reader.read(&event, span));
        len = source.len();
    } else {
        // A block is read only once the next has begun, as the last one may be cut short.
        let mut cuts = Cuts::default();
        let mut block = Vec::<(Event, Range<usize>)>::new();
        for (event, span) in events.by_ref() {
            if let Some(cut) = cuts.before(&event, &span, source) {
                for (event, span) in &block {
                    reader.read(event, span.clone());
                }
                block.clear();
                len = cut;
            }
            block.push((event, span));
        }
    }
    for (label, definition) in events.reference_definitions().iter() {
        if definition.span.start < len {
            prose.note_label(label);
            prose.note_target(definition.dest.as_bytes());
        }
    }
    len
}

/// Finds the blocks and list items that read the same without what comes before them.
#[derive(Default)]
struct Cuts {
    /// How many elements are open, apart from lists.
    depth: usize,
    /// Where the last outermost element ends.
    end: usize,
}

impl Cuts {
    /// The start of the line, if `event` begins such a block. It must be given every event.
    fn before(&mut self, event: &Event, span: &Range<usize>, source: &[u8]) -> Option<usize> {
        let is_outermost = self.depth == 0;
        match event {
            Event::Start(Tag::List(_)) | Event::End(TagEnd::List(_)) => {}
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            _ => {}
        }
        if !is_outermost {
            return None;
        }
        let previous_end = mem::replace(&mut self.end, span.end);
        let gap = source[..span.start].trim_ascii_end().len()..span.start;
        let mut line_ends = memchr::memrchr_iter(b'\n', &source[gap.clone()]);
        let line_start = gap.start + line_ends.next()? + 1;
        // A definition makes no event, and the line after it may be a part of it.
        let is_apart = gap.start <= previous_end || line_ends.next().is_some();
        (is_apart && !matches!(event, Event::End(_))).then_some(line_start)
    }
}

/// How many bytes of `text` may each make a node of their own.
pub(super) fn count_marks(text: &[u8]) -> usize {
    const MARKS: [bool; 256] = byte_set(b"!$&*<[\\]^_`{|}~");
    text.iter().map(|&byte| usize::from(MARKS[usize::from(byte)])).sum()
}

/// How many table columns or levels of nesting `line` opens. The parser may make that many nodes for
/// each later line.
pub(super) fn breadth(line: &[u8]) -> usize {
    let is_lead = |byte: &&u8| matches!(byte, b'\t' | b' ' | b')'..=b':' | b'>' | b'|');
    let lead = &line[..line.iter().take_while(is_lead).count()];
    let opens = |pair: &&[u8]| matches!(pair, [b'|' | b'>', _] | [b')'..=b'.', b' ' | b'\t']);
    lead.windows(2).filter(opens).count() + lead.len() / 64
}

/// `source` patched for the parser, with every offset unchanged. A byte that is not UTF-8 becomes a
/// letter. In MDX a tag holds Markdown, so one that would begin a block of HTML is hidden.
fn parser_view(source: &[u8], markup: Markup) -> Cow<'_, str> {
    let patched =
        |chunk: std::str::Utf8Chunk| chunk.valid().to_owned() + &"x".repeat(chunk.invalid().len());
    let text = str::from_utf8(source)
        .map_or_else(|_| source.utf8_chunks().map(patched).collect(), Cow::Borrowed);
    let opens_block = |line: &str| {
        let tag = line.trim_start().strip_prefix('<')?.trim_start_matches('/');
        let name = tag.split(|c: char| !c.is_alphanumeric()).next()?;
        Some(!tag.starts_with('!') && !is_verbatim(name) && !is_inline_element(name))
    };
    let hidden = |line: &str| line.replacen('<', "?", (opens_block(line) == Some(true)).into());
    if markup == Markup::Mdx { text.split_inclusive('\n').map(hidden).collect() } else { text }
}

/// What becomes of the text in an element.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TextRole {
    Prose,
    Frozen,
    Image,
}

struct MarkdownReader<'a> {
    source: &'a [u8],
    view: &'a str,
    prose: &'a mut Prose,
    html: &'a mut HtmlReader,
    /// The lines so far of a block of HTML.
    html_block: Vec<Range<usize>>,
    /// The elements that are open.
    open: Vec<TextRole>,
}

impl MarkdownReader<'_> {
    fn read(&mut self, event: &Event, span: Range<usize>) {
        match event {
            Event::Text(_) | Event::End(_) | Event::InlineHtml(_) => {}
            Event::Start(tag) => self.prose.note_markup(span.clone(), tag.to_end()),
            // Parsed apart from its footnote it is text, which must be frozen as embedded code.
            Event::FootnoteReference(_) => self.prose.note_tag(span.clone(), "footnote"),
            _ => self.prose.note_markup(span.clone(), mem::discriminant(event)),
        }
        match event {
            Event::Start(tag) => self.start(tag, span.start),
            Event::End(tag) => self.end(*tag),
            Event::Text(text) => self.text(text.as_bytes(), span),
            Event::Html(_) => self.html_block.push(span),
            Event::InlineHtml(tag) => self.html.read_inline(tag.as_bytes(), span, self.prose),
            Event::Code(code) | Event::InlineMath(code) | Event::DisplayMath(code) => {
                self.prose.add_object(code.as_bytes());
            }
            Event::SoftBreak => self.prose.join_line(),
            Event::HardBreak | Event::Rule => self.prose.end_line(),
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn start(&mut self, tag: &Tag, origin: usize) {
        self.separate(tag.to_end());
        let mut role = TextRole::Prose;
        match tag {
            Tag::Heading { id, .. } => self.prose.begin_heading(id.is_none().then_some(origin)),
            Tag::Link { dest_url, link_type, .. } => {
                use LinkType::{Inline, Reference, ReferenceUnknown};
                self.prose.note_target(dest_url.as_bytes());
                // In the other kinds, the text is also the label or the target.
                if !matches!(link_type, Inline | Reference | ReferenceUnknown) {
                    role = TextRole::Frozen;
                }
            }
            Tag::CodeBlock(_) => role = TextRole::Frozen,
            Tag::Image { .. } => role = TextRole::Image,
            _ => {}
        }
        if role != TextRole::Prose {
            self.prose.add_object(b"");
        }
        self.open.push(self.open.last().map_or(role, |&outer| role.max(outer)));
    }

    fn end(&mut self, tag: TagEnd) {
        self.open.pop();
        match tag {
            TagEnd::Heading(_) => self.prose.end_heading(),
            TagEnd::HtmlBlock => self.read_html_block(),
            _ => {}
        }
        self.separate(tag);
    }

    /// Ends the sentence at either edge of a block.
    fn separate(&mut self, tag: TagEnd) {
        use TagEnd::{Emphasis, Image, Link, Strikethrough, Strong};
        if !matches!(tag, Emphasis | Strong | Strikethrough | Link | Image) {
            self.prose.end_line();
            self.html.end_paragraph();
        }
    }

    fn text(&mut self, text: &[u8], span: Range<usize>) {
        match self.open.last() {
            Some(TextRole::Image) => self.prose.add_image_text(text),
            Some(TextRole::Frozen) => self.prose.add_wording(text),
            _ if self.html.is_verbatim() => self.prose.add_wording(text),
            // An entity.
            _ if self.view.as_bytes()[span.clone()] != *text => self.prose.add_frozen(text),
            _ => self.prose.add_text(&self.source[span.clone()], span.start),
        }
    }

    /// Reads the lines of a block as one, with blanks for the `>` of any quotation around them.
    fn read_html_block(&mut self) {
        let Some(origin) = self.html_block.first().map(|line| line.start) else { return };
        let mut html = Vec::new();
        for line in self.html_block.drain(..) {
            html.resize(line.start - origin, b' ');
            html.extend_from_slice(&self.source[line]);
        }
        self.html.read(&html, origin, self.prose);
    }
}
