//! Reads KVTML, the XML in which KHangMan and Parley keep their words, in versions 1 and 2.

use super::xml::{Piece, XmlReader};
use crate::files::known_titles::language_code;
use crate::files::report::FileProblem;
use crate::files::request::Purpose;
use crate::files::table::{Heading, Origin, Table};
use crate::files::text::trim;
use crate::monitor::Monitor;
use crate::text::quoted;

const FORMAT: &str = "KVTML";

/// The rows of `text`, or `None` if it is not XML.
pub(super) fn read_xml(
    text: &str,
    purpose: Purpose,
    monitor: &dyn Monitor,
) -> Option<Result<Table, FileProblem>> {
    let trimmed = trim(text);
    let is_declared = trimmed.starts_with("<?xml") || trimmed.starts_with("<!");
    if !trimmed.starts_with('<') {
        return None;
    }
    let mut xml = XmlReader::new(text, FORMAT, monitor);
    let root = loop {
        match xml.next_piece() {
            Ok(Some(Piece::Open(root))) => break root,
            Ok(Some(_)) => {}
            _ if is_declared => return Some(Err(FileProblem::new("this XML has no element"))),
            _ => return None,
        }
    };
    if root.name() == "kvtml" {
        let title = root.attribute("title").into_owned();
        return Some(read_entries(&mut xml, title, purpose));
    }
    // `<otter>` may be a word in brackets, and `<b>otter</b>` a flash card.
    let is_enclosed = trimmed.ends_with(&format!("</{}>", root.name()))
        && !matches!(root.name(), "b" | "i" | "u" | "div" | "span");
    let kind = quoted(root.name());
    let why = format!("this is XML of the kind {kind}; the only XML that holds a list is KVTML");
    (is_declared || is_enclosed).then(|| Err(FileProblem::new(why)))
}

/// An entry, as far as it has been read.
#[derive(Default)]
struct Card {
    line: usize,
    /// The languages that have begun. The first has the word, and the second its translation.
    sides: usize,
    word: String,
    comment: String,
    translation: String,
}

fn read_entries(
    xml: &mut XmlReader,
    mut title: String,
    purpose: Purpose,
) -> Result<Table, FileProblem> {
    let mut table = Table::new(FORMAT, Origin::Markup);
    let other = if purpose == Purpose::Pairs { "translation" } else { "clue" };
    table.titles = Some(vec!["word".into(), other.into()]);
    let (mut path, mut card) = (Vec::new(), Card::default());
    let (mut locale, mut identifiers) = (String::new(), 0);
    while let Some(piece) = xml.next_piece()? {
        match piece {
            Piece::Open(tag) => {
                path.push(Element::named(tag.name()));
                match path[..] {
                    [Element::Entries, Element::Entry] | [Element::Entry] => {
                        card = Card { line: xml.line(), ..Card::default() };
                    }
                    [.., Element::Entry, Element::Side] => {
                        card.sides += 1;
                        if locale.is_empty() && card.sides == 1 {
                            locale.push_str(&tag.attribute("l"));
                        }
                    }
                    [_, Element::Identifier] => identifiers += 1,
                    _ => {}
                }
            }
            Piece::Text(text) => match (&path[..], card.sides) {
                // Version 1 has no element for the text.
                ([Element::Entry, Element::Side] | [_, _, Element::Side, Element::Text], side) => {
                    match side {
                        1 => card.word.push_str(&text),
                        2 => card.translation.push_str(&text),
                        _ => {}
                    }
                }
                ([_, _, Element::Side, Element::Comment], 1) => card.comment.push_str(&text),
                ([_, Element::Title], _) => title.push_str(&text),
                ([_, _, Element::Locale], _) if identifiers == 1 => locale.push_str(&text),
                _ => {}
            },
            Piece::Close => {
                if matches!(path[..], [Element::Entries, Element::Entry] | [Element::Entry]) {
                    let has_clue = purpose != Purpose::Pairs && !trim(&card.comment).is_empty();
                    let other = if has_clue { &card.comment } else { &card.translation };
                    // A converted file is titled with its own name.
                    if table.len() == 0 {
                        table
                            .set_heading(Heading::named(trim(&title).trim_end_matches(".kvtml")))?;
                    }
                    table.add_row(card.line, [&card.word, other])?;
                }
                path.pop();
            }
        }
    }
    table.language = language_code(&locale);
    Ok(table)
}

#[derive(Clone, Copy)]
enum Element {
    Title,
    Identifier,
    Locale,
    Entries,
    Entry,
    /// The part of an entry that is in one language.
    Side,
    Text,
    Comment,
    Other,
}

impl Element {
    fn named(name: &str) -> Self {
        match name {
            "title" => Self::Title,
            "identifier" => Self::Identifier,
            "locale" => Self::Locale,
            "entries" => Self::Entries,
            "entry" | "e" => Self::Entry,
            "translation" | "o" | "t" => Self::Side,
            "text" => Self::Text,
            "comment" => Self::Comment,
            _ => Self::Other,
        }
    }
}
