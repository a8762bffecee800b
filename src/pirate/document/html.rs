//! Picks the prose out of HTML, be it a whole page or a piece within Markdown.

use std::collections::VecDeque;
use std::ops::Range;

use super::Markup;
use super::prose::Prose;
use crate::text::html::{HtmlTag, TagKind, for_each_tag, plain_text};

/// The most open elements that are remembered, as each end tag may search them all.
const MAX_DEPTH: usize = 128;

/// The start of the last tag that ends a sentence, or failing that of the last tag.
pub(super) fn last_block(html: &[u8]) -> usize {
    let (mut block, mut any) = (0, 0);
    for_each_tag(html, |tag| {
        if tag.kind == TagKind::Start || tag.kind == TagKind::SelfClosing {
            any = tag.span.start;
            block = if is_inline(&tag.name) { block } else { any };
        }
    });
    if block > 0 { block } else { any }
}

#[derive(Clone)]
struct OpenElement {
    name: String,
    /// Whether its content must stay.
    is_verbatim: bool,
}

#[derive(Clone)]
pub(super) struct HtmlReader {
    /// The markup of the whole document.
    markup: Markup,
    open: VecDeque<OpenElement>,
    /// How many elements were open before the first tag in this paragraph of Markdown.
    depth_of_paragraph: Option<usize>,
}

impl HtmlReader {
    pub(super) fn new(markup: Markup) -> Self {
        Self { markup, open: VecDeque::new(), depth_of_paragraph: None }
    }

    pub(super) fn is_verbatim(&self) -> bool {
        self.open.back().is_some_and(|element| element.is_verbatim)
    }

    /// Reads `html`, which stands at `origin` in the source.
    pub(super) fn read(&mut self, html: &[u8], origin: usize, prose: &mut Prose) {
        prose.note_html(origin..origin + html.len());
        let mut at = 0;
        for_each_tag(html, |tag| {
            self.read_text(html.get(at..tag.span.start).unwrap_or_default(), origin + at, prose);
            at = at.max(tag.span.end);
            prose.note_tag(origin + tag.span.start..origin + at, (tag.kind, &tag.name));
            self.obey(tag, origin + at, prose);
        });
        self.read_text(html.get(at..).unwrap_or_default(), origin + at, prose);
    }

    /// Reads a lone tag in a paragraph of Markdown.
    pub(super) fn read_inline(&mut self, html: &[u8], span: Range<usize>, prose: &mut Prose) {
        self.depth_of_paragraph.get_or_insert(self.open.len());
        prose.note_tag(span.clone(), "inline");
        for_each_tag(html, |tag| self.obey(tag, span.start, prose));
    }

    /// A `<code>` that a paragraph never closes should not cost the rest of the document.
    pub(super) fn end_paragraph(&mut self) {
        self.open.truncate(self.depth_of_paragraph.take().unwrap_or(MAX_DEPTH));
    }

    fn obey(&mut self, tag: HtmlTag, origin: usize, prose: &mut Prose) {
        let name = tag.name.as_str();
        prose.note_target(&tag.href);
        match tag.kind {
            TagKind::Other => return,
            TagKind::End => {
                let depth = self.open.iter().rposition(|element| element.name == name);
                self.open.truncate(depth.unwrap_or(MAX_DEPTH));
            }
            TagKind::Start | TagKind::SelfClosing => self.close_implied_by(name),
        }
        let (opens, was_verbatim) =
            (tag.kind == TagKind::Start && !is_void(name), self.is_verbatim());
        let stays = opens && (tag.opts_out || is_verbatim(name));
        if !was_verbatim {
            if !is_inline(name) {
                prose.end_line();
            }
            if stays || name == "img" {
                prose.add_object(b"");
            } else if is_heading(name) && opens {
                // Only a site that shows Markdown makes an anchor from the words.
                prose.begin_heading((self.markup != Markup::Html).then_some(origin));
            } else if is_heading(name) {
                prose.end_heading();
            }
        }
        if opens {
            if self.open.len() == MAX_DEPTH {
                self.open.pop_front();
            }
            self.open.push_back(OpenElement { name: tag.name, is_verbatim: was_verbatim || stays });
        }
    }

    /// Closes the elements whose end tags may be left out before `name`, as a `<li>` before the next.
    fn close_implied_by(&mut self, name: &str) {
        while !is_inline(name)
            && let Some(depth) = self.open.iter().rposition(|element| !is_inline(&element.name))
            && implies_end(name, &self.open[depth].name)
        {
            self.open.truncate(depth);
        }
    }

    fn read_text(&self, mut text: &[u8], mut origin: usize, prose: &mut Prose) {
        if self.is_verbatim() {
            return prose.add_wording(text);
        }
        while !text.is_empty() {
            let len = match text {
                [b'&', b'#' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', ..] => {
                    let entity = &text[..entity_len(text)];
                    prose.add_frozen(&plain_text(entity));
                    entity.len()
                }
                // What is left of a broken tag.
                [b'<', b'/' | b'!' | b'?' | b'A'..=b'Z' | b'a'..=b'z', ..] => {
                    prose.add_object(b"");
                    memchr::memchr(b'>', text).map_or(text.len(), |end| end + 1)
                }
                _ => {
                    let len =
                        memchr::memchr2(b'&', b'<', &text[1..]).map_or(text.len(), |at| at + 1);
                    prose.add_lines(&text[..len], origin);
                    len
                }
            };
            (text, origin) = (&text[len..], origin + len);
        }
    }
}

/// The length of the entity that `text` begins with, or of what looks like one.
fn entity_len(text: &[u8]) -> usize {
    let len = 2 + text[2..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    len + usize::from(text.get(len) == Some(&b';'))
}

/// Whether the element holds code, data or a picture.
#[rustfmt::skip]
pub(super) fn is_verbatim(name: &str) -> bool {
    matches!(name, "code" | "iframe" | "kbd" | "listing" | "math" | "noembed" | "noframes"
        | "noscript" | "plaintext" | "pre" | "samp" | "script" | "style" | "svg" | "textarea"
        | "tt" | "var" | "xmp")
}

/// Whether a sentence runs through the element. Any other one ends it.
#[rustfmt::skip]
pub(super) fn is_inline(name: &str) -> bool {
    matches!(name, "a" | "abbr" | "b" | "bdi" | "bdo" | "big" | "cite" | "code" | "data" | "del"
        | "dfn" | "em" | "font" | "i" | "img" | "ins" | "kbd" | "mark" | "math" | "nobr" | "q" | "s"
        | "samp" | "small" | "span" | "strike" | "strong" | "time" | "tt" | "u" | "var" | "wbr")
}

/// Whether the element has no end tag.
#[rustfmt::skip]
fn is_void(name: &str) -> bool {
    matches!(name, "area" | "base" | "br" | "col" | "embed" | "hr" | "img" | "input" | "link"
        | "meta" | "source" | "track" | "wbr")
}

fn is_heading(name: &str) -> bool {
    matches!(name.as_bytes(), b"title" | [b'h', b'1'..=b'6'])
}

/// Whether the start tag `next` also ends the element `open`.
#[rustfmt::skip]
fn implies_end(next: &str, open: &str) -> bool {
    let is_row = matches!(next, "tr" | "thead" | "tbody" | "tfoot");
    match open {
        "li" => next == "li",
        "dt" | "dd" => matches!(next, "dt" | "dd"),
        "rt" | "rp" => matches!(next, "rt" | "rp"),
        "option" | "optgroup" => next == open || next == "optgroup",
        "head" => next == "body",
        "thead" | "tbody" => is_row && next != "tr",
        "tr" | "caption" | "colgroup" => is_row,
        "td" | "th" => is_row || matches!(next, "td" | "th"),
        "p" => is_row || is_heading(next) || matches!(next, "address" | "article" | "aside"
            | "blockquote" | "dd" | "details" | "div" | "dl" | "dt" | "fieldset" | "figcaption"
            | "figure" | "footer" | "form" | "header" | "hgroup" | "hr" | "li" | "main" | "menu"
            | "nav" | "ol" | "p" | "pre" | "section" | "table" | "td" | "th" | "ul"),
        _ => false,
    }
}
