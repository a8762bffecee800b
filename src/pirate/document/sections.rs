//! Cuts a document into its front matter, and sections that can be parsed one at a time.
//!
//! A parser's time and memory go by the markup that it meets, so text is measured by its *weight*:
//! about the number of nodes that it could make.

use std::io;

use super::Markup;
use super::markdown;
use crate::parallel::budget::has_room_for;
use crate::pirate::pass::TextEnd;
use crate::pirate::sizes::SECTION_WEIGHT;

/// The heaviest block that is parsed. The parser cannot be stopped, so more would delay Ctrl-C.
const MAX_WEIGHT: usize = 1 << 19;

/// The bytes of plain prose that weigh as much as one mark.
const BYTES_PER_WEIGHT: usize = 64;

/// The most memory that a section takes for each byte, as `my my my` does, and for each mark.
const MEMORY_PER_BYTE: usize = 40;
const MEMORY_PER_MARK: usize = 400;

/// How large a section is.
pub(super) struct Extent {
    pub(super) len: usize,
    /// The most bytes that its translation takes while it is under way.
    pub(super) memory: usize,
}

/// Has the first section of `text` parsed by `read`, which gets longer and longer windows until
/// one holds a whole block. It returns the length of the whole blocks that it has read.
pub(super) fn read_first(
    text: &[u8],
    markup: Markup,
    mut read: impl FnMut(&[u8], TextEnd) -> io::Result<usize>,
) -> io::Result<Extent> {
    let refuse = |kind, why| Err(io::Error::new(kind, format!("{why}; plain text has no limit")));
    let mut weight = SECTION_WEIGHT;
    while weight <= MAX_WEIGHT {
        let window = &text[..len_within(weight, text, markup)];
        let memory = MEMORY_PER_BYTE * window.len() + MEMORY_PER_MARK * weight;
        if !has_room_for(memory) {
            return refuse(io::ErrorKind::OutOfMemory, "there is not enough memory for its markup");
        }
        let ending = if window.len() == text.len() { TextEnd::Complete } else { TextEnd::Open };
        match read(window, ending)? {
            0 => weight *= 2,
            // A few bytes can make a huge table of empty cells, and many such would take too long.
            _ if weight > MAX_WEIGHT / 32 && weight > 16 * window.len() => break,
            len => return Ok(Extent { len, memory }),
        }
    }
    refuse(io::ErrorKind::FileTooLarge, "one paragraph, table or other block has too much markup")
}

/// The length of the lines, or in HTML the tags, that together weigh no more than `most`.
fn len_within(most: usize, text: &[u8], markup: Markup) -> usize {
    let [end, other_end] = if markup == Markup::Html { *b">>" } else { *b"\n\r" };
    let (mut len, mut weight, mut breadth) = (0, 0, 0);
    while len < text.len() {
        let rest = &text[len..];
        let piece = memchr::memchr2(end, other_end, rest).map_or(rest, |at| &rest[..=at]);
        let marks = if markup == Markup::Html {
            let tag = &piece[memchr::memchr(b'<', piece).unwrap_or(piece.len())..];
            let attributes = tag.iter().filter(|byte| byte.is_ascii_whitespace()).count();
            memchr::memchr2_iter(b'<', b'&', piece).count() + attributes / 4
        } else {
            breadth = markdown::breadth(piece).max(breadth);
            markdown::count_marks(piece).max(breadth)
        };
        weight += marks.max(1) + piece.len() / BYTES_PER_WEIGHT;
        if weight > most {
            break;
        }
        len += piece.len();
    }
    len
}

/// The length of the byte order mark and the front matter, where there are any.
pub(super) fn preamble_len(document: &[u8]) -> usize {
    let text = document.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(document);
    document.len() - text.len() + front_matter_len(text).unwrap_or(0)
}

fn front_matter_len(text: &[u8]) -> Option<usize> {
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let opening = lines.next()?;
    let closings: &[&[u8]] = match opening.trim_ascii_end() {
        b"---" => &[b"---", b"..."],
        b"+++" => &[b"+++"],
        _ => return None,
    };
    let mut len = opening.len();
    for line in lines {
        // With a blank line after it, the opening is a rule across the page.
        if len == opening.len() && opening[0] == b'-' && line.trim_ascii().is_empty() {
            return None;
        }
        len += line.len();
        if closings.contains(&line.trim_ascii_end()) {
            return Some(len);
        }
    }
    None
}
