//! Finds the code that other tools embed in a document, and that its parser takes for text:
//! templates, server scripts, admonitions, and the JavaScript in MDX.

use std::ops::Range;

use foldhash::HashMap;
use memchr::memmem;

use super::Markup;
use crate::pirate::scan::masks::byte_set;

/// The tags of Liquid, Hexo and Hugo that hold code up to their end tags.
const CODE_TAGS: [&str; 9] =
    ["highlight", "code", "codeblock", "javascript", "style", "schema", "mermaid", "math", "katex"];

/// The bytes with which code can begin. In MDX, so can `import` and `export`.
const OPENERS: [bool; 256] = byte_set(b"{<[]!?:`~");
const MDX_OPENERS: [bool; 256] = byte_set(b"{<[]!?:`~ie");

pub(super) struct EmbeddedCode<'a> {
    source: &'a [u8],
    markup: Markup,
    /// Where the last code ended, which may be in a later section.
    end: usize,
    /// The place that each search last found, so that no text is searched twice.
    found: HashMap<String, Option<usize>>,
    /// Whether some JavaScript ran to the end of the document, as any more of it might.
    is_unbalanced: bool,
}

impl<'a> EmbeddedCode<'a> {
    pub(super) fn new(source: &'a [u8], markup: Markup) -> Self {
        Self { source, markup, end: 0, found: HashMap::default(), is_unbalanced: false }
    }

    /// The code in the section at `origin`. It can begin only in the `exposed` stretches of that.
    pub(super) fn find(&mut self, origin: usize, exposed: &[Range<usize>]) -> Vec<Range<usize>> {
        let mut code = Vec::from_iter(self.end.checked_sub(origin).map(|end| 0..end));
        let section = &self.source[origin..];
        let openers = if self.markup == Markup::Mdx { &MDX_OPENERS } else { &OPENERS };
        for stretch in exposed {
            let bytes = stretch.clone().zip(&section[stretch.clone()]);
            for (at, _) in bytes.filter(|&(_, &byte)| openers[usize::from(byte)]) {
                if origin + at >= self.end
                    && let Some(end) = self.end_of_code_at(origin + at)
                {
                    self.end = end;
                    code.push(at..end - origin);
                }
            }
        }
        code
    }

    fn end_of_code_at(&mut self, at: usize) -> Option<usize> {
        let (before, text) = self.source.split_at(at);
        let is_mdx = self.markup == Markup::Mdx && !before.ends_with(b"\\");
        let starts_line = || {
            let previous = before.iter().rfind(|byte| !matches!(byte, b' ' | b'\t' | b'>'));
            self.markup != Markup::Html && matches!(previous, None | Some(b'\n'))
        };
        let up_to = |ends: &[u8]| at + text.iter().take_while(|byte| !ends.contains(byte)).count();
        match text {
            [b'{', b'%', ..] => self.end_of_template(at, "%}", "end"),
            [b'{', ..] if is_mdx => self.end_of_script(at, |read, _| read.ends_with(b"}")),
            [b'<', b'A'..=b'Z' | b'a'..=b'z' | b'/' | b'>', ..] if is_mdx => {
                self.end_of_script(at, |read, _| read.ends_with(b">"))
            }
            [b'i', b'm', b'p', b'o', b'r', b't', b' ' | b'{', ..]
            | [b'e', b'x', b'p', b'o', b'r', b't', b' ' | b'{', ..]
                if is_mdx && starts_line() =>
            {
                self.end_of_script(at, |read, next| {
                    let is_blank_line = read.ends_with(b"\n\n") || read.ends_with(b"\n\r\n");
                    next.is_none_or(|next| is_blank_line && !next.is_ascii_whitespace())
                })
            }
            // The last block of a PHP file need not be closed.
            [b'<', b'?', b'p', b'h', b'p', ..] => self.after("?>", at).or(Some(self.source.len())),
            [b'<', b'?', ..] => self.after("?>", at),
            [b'<', b'%', ..] => self.after("%>", at),
            [b'{', b'{', ..] => self.end_of_template(at, "}}", "/"),
            [b'{', b'#' | b'.' | b':', ..] => self.after_in_paragraph("}", at),
            // A wiki's link, a footnote, a callout, or a label that is defined in some other file.
            [b'[', b'[', ..] => self.after_in_paragraph("]]", at),
            [b'[', b'^' | b'!', ..] | [b']', b'[', ..] => self.after_in_paragraph("]", at + 1),
            // An admonition's kind stays, and its title is prose.
            [b'!', b'!', b'!', ..] | [b'?', b'?', b'?', ..] if starts_line() => {
                Some(up_to(b"\"\n"))
            }
            [b':', b':', b':', ..] if starts_line() => {
                let kind = text.iter().position(|byte| !b": \t".contains(byte))?;
                Some(at + kind + text[kind..].iter().take_while(|&&byte| is_in_name(byte)).count())
            }
            // A fence that is indented within an admonition or a component.
            [b'`', b'`', b'`', ..] if starts_line() => self.after("```", at + 3),
            [b'~', b'~', b'~', ..] if starts_line() => self.after("~~~", at + 3),
            _ => None,
        }
    }

    /// The end of a template's tag, or of its end tag if code lies between the two.
    fn end_of_template(&mut self, at: usize, closing: &str, end_mark: &str) -> Option<usize> {
        let end = self.after_in_paragraph(closing, at)?;
        let name = self.source[at..end].split(|byte| !byte.is_ascii_alphabetic() && *byte != b'/');
        let name = name.into_iter().find(|word| !word.is_empty()).unwrap_or_default();
        let tag = CODE_TAGS.iter().find(|tag| tag.as_bytes() == name);
        tag.and_then(|tag| self.after(&format!("{end_mark}{tag}"), end)).or(Some(end))
    }

    /// The first place outside of braces and strings where `is_end` holds for what has been read
    /// and the next byte.
    fn end_of_script(
        &mut self,
        at: usize,
        is_end: fn(&[u8], Option<&u8>) -> bool,
    ) -> Option<usize> {
        let (source, mut end, mut depth) = (self.source, at, 0_usize);
        while let Some(&byte) = source.get(end).filter(|_| !self.is_unbalanced) {
            end += 1;
            match byte {
                b'{' => depth += 1,
                b'}' => depth = depth.saturating_sub(1),
                // A quote that follows a letter, or that its line never closes, is prose.
                b'"' | b'\'' | b'`' if byte == b'`' || !is_in_name(source[end - 2]) => {
                    let stop = if byte == b'`' { byte } else { b'\n' };
                    let close = memchr::memchr2_iter(byte, stop, &source[end..])
                        .find(|len| source[end + len - 1] != b'\\');
                    end += close.filter(|len| source[end + len] == byte).map_or(0, |len| len + 1);
                }
                _ => {}
            }
            if depth == 0 && is_end(&source[at..end], source.get(end)) {
                return Some(end);
            }
        }
        self.is_unbalanced = true;
        self.after("\n\n", at)
    }

    fn after_in_paragraph(&mut self, closing: &str, from: usize) -> Option<usize> {
        let end = self.after(closing, from)?;
        let mut gaps = ["\n\n", "\n\r\n"].into_iter().filter_map(|gap| self.after(gap, from));
        gaps.all(|gap| gap > end).then_some(end)
    }

    /// The end of the first `text` at or after `from`.
    fn after(&mut self, text: &str, from: usize) -> Option<usize> {
        let known = self.found.get(text).filter(|found| found.is_none_or(|at| at >= from));
        let found = known.copied().unwrap_or_else(|| {
            let found = memmem::find(&self.source[from..], text.as_bytes()).map(|at| from + at);
            self.found.insert(text.into(), found);
            found
        });
        Some(found? + text.len())
    }
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-'
}
