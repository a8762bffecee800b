//! Keeps a web page in the encoding that it declares, so that a browser shows it correctly.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use crate::files::{EncodingName, Utf8Reader};
use crate::text::html::{TagKind, for_each_tag};

/// How far into a page its declaration is looked for. The standard asks for it in the first 1,024.
const HEAD_BYTES: usize = 64 << 10;

const UTF8_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// How the translation of a document is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Charset {
    Utf8,
    /// Nothing tells a browser, so the bytes stay as they are.
    Unknown,
    /// The page declares this encoding. It is translated as UTF-8, and converted back.
    Declared(&'static Encoding),
}

impl Charset {
    /// Makes `page` ready to translate. If it `was_decoded`, its declaration is put right.
    pub(super) fn prepare(page: &mut Vec<u8>, was_decoded: bool) -> io::Result<Self> {
        let head = Head::of(page);
        if was_decoded {
            head.declare_utf8(page);
            return Ok(Self::Utf8);
        }
        // A byte order mark overrules any declaration, and browsers take `utf-16` here for UTF-8.
        let declared = head.labels.first().map(|(_, encoding)| encoding.output_encoding());
        match declared.filter(|_| !page.starts_with(UTF8_MARK)) {
            Some(encoding) if encoding != UTF_8 => {
                let mut text = Vec::new();
                let mut decoder = Utf8Reader::in_encoding(&page[..], Some(EncodingName(encoding)));
                decoder.read_to_end(&mut text).map_err(|error| {
                    let advice = "though the page says so; name its encoding with --encoding";
                    io::Error::new(error.kind(), format!("{error}, {advice}"))
                })?;
                *page = text;
                Ok(Self::Declared(encoding))
            }
            _ if str::from_utf8(page).is_err() => Ok(Self::Unknown),
            None if page.is_ascii() => Ok(Self::Unknown),
            _ => Ok(Self::Utf8),
        }
    }

    /// The bytes to write for a part of the translated page.
    pub(super) fn encode(self, text: Vec<u8>) -> Vec<u8> {
        match self {
            Self::Declared(encoding) => encoding.encode(&String::from_utf8_lossy(&text)).0.into(),
            Self::Utf8 | Self::Unknown => text,
        }
    }
}

/// What the beginning of a page says of its encoding.
#[derive(Default)]
struct Head {
    /// Each place that names an encoding, in order.
    labels: Vec<(Range<usize>, &'static Encoding)>,
    has_meta: bool,
    /// Where a `<meta>` can be added: after any doctype, `<html>` and `<head>`.
    meta_place: usize,
}

impl Head {
    fn of(page: &[u8]) -> Self {
        let mut head = Self::default();
        let mut is_opening = true;
        for_each_tag(&page[..page.len().min(HEAD_BYTES)], |tag| {
            let source = page[tag.span.clone()].to_ascii_lowercase();
            let is_xml = is_opening && source.starts_with(b"<?xml");
            let frames_page = matches!(&*tag.name, "html" | "head") && tag.kind == TagKind::Start
                || source.starts_with(b"<!doctype")
                || is_xml;
            is_opening &= frames_page || tag.kind == TagKind::Other;
            if is_opening && frames_page {
                head.meta_place = tag.span.end;
            }
            // A `<meta name="description">` may merely speak of a charset.
            let is_meta = tag.name == "meta" && value_of("name", &source).is_none();
            let key = if is_xml { "encoding" } else { "charset" };
            if (is_meta || is_xml)
                && let Some(label) = value_of(key, &source)
                && let Some(encoding) = Encoding::for_label_no_replacement(&source[label.clone()])
            {
                let place = tag.span.start + label.start..tag.span.start + label.end;
                head.labels.push((place, encoding));
                head.has_meta |= is_meta;
            }
        });
        head
    }

    fn declare_utf8(self, page: &mut Vec<u8>) {
        let needs_meta = !self.has_meta && !page.is_ascii() && !page.starts_with(UTF8_MARK);
        if needs_meta {
            // This comes after any `<?xml`, so that the place of its label still holds.
            page.splice(self.meta_place..self.meta_place, *b"<meta charset=\"utf-8\"/>");
        }
        for (label, _) in self.labels.into_iter().rev().filter(|(_, named)| *named != UTF_8) {
            page.splice(label, *b"utf-8");
        }
    }
}

/// The place in `tag` of the word after `key=`, be it an attribute or within one.
fn value_of(key: &str, tag: &[u8]) -> Option<Range<usize>> {
    memchr::memmem::find_iter(tag, key).find_map(|at| {
        let value = tag[at + key.len()..].trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
        let value = value.strip_prefix(b"\"").or(value.strip_prefix(b"'")).unwrap_or(value);
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_:.".contains(byte);
        let start = tag.len() - value.len();
        Some(start..start + value.iter().take_while(is_in_word).count())
    })
}
