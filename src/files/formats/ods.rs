//! Reads the sheets of an OpenDocument spreadsheet.
//!
//! calamine cannot be held to the limits here. In this format a few bytes repeat a cell millions
//! of times, and calamine copies it up to 100 million times before it returns. It also takes a
//! text box for part of the cell that the box is attached to.

use std::ops::Range;

use foldhash::HashSet;
use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};

use super::sheet::{self, Sheet, Workbook};
use super::xml::{Piece, Tag, XmlReader};
use crate::files::report::FileProblem;
use crate::files::text::trim;
use crate::monitor::Monitor;

const FORMAT: &str = "ODS";

/// As in LibreOffice itself.
const MAX_COLUMNS: usize = 16_384;

/// The sheets in `content`, which is the archive's `content.xml`.
pub(super) fn read_ods(content: &str, monitor: &dyn Monitor) -> Result<Workbook, FileProblem> {
    let mut xml = XmlReader::new(content, FORMAT, monitor);
    let mut workbook = Workbook::new(FORMAT);
    let (mut style, mut hidden_styles) = (String::new(), HashSet::default());
    while !workbook.is_complete()
        && let Some(piece) = xml.next_piece()?
    {
        let Piece::Open(tag) = piece else { continue };
        match tag.name() {
            "style:style" => style = tag.attribute("style:name").into_owned(),
            "style:table-properties" if tag.attribute("table:display") == "false" => {
                hidden_styles.insert(std::mem::take(&mut style));
            }
            "table:table" if hidden_styles.contains(&*tag.attribute("table:style-name")) => {
                xml.skip_element()?;
            }
            "table:table" => workbook.add(read_sheet(&mut xml, &tag.attribute("table:name"))?),
            _ => {}
        }
    }
    Ok(workbook)
}

fn read_sheet(xml: &mut XmlReader, name: &str) -> Result<Sheet, FileProblem> {
    let mut sheet = Sheet::named(name);
    let (mut next_row, depth) = (0_usize, xml.depth());
    while let Some(piece) = xml.next_within(depth)? {
        match piece {
            Piece::Open(tag) if tag.name() == "table:shapes" => xml.skip_element()?,
            Piece::Open(tag) if tag.name() == "table:table-row" => {
                let rows =
                    next_row..next_row.saturating_add(repeats(&tag, "table:number-rows-repeated"));
                next_row = rows.end;
                let runs = read_row(xml)?;
                for row in rows.take_while(|_| !runs.is_empty()) {
                    for (columns, text) in &runs {
                        columns.clone().try_for_each(|column| sheet.set(row, column, text))?;
                    }
                }
            }
            _ => {}
        }
    }
    Ok(sheet)
}

/// Each text in a row, with the columns that have it.
fn read_row(xml: &mut XmlReader) -> Result<Vec<(Range<usize>, String)>, FileProblem> {
    let (mut runs, mut next_column, depth) = (Vec::new(), 0, xml.depth());
    while let Some(piece) = xml.next_within(depth)? {
        let Piece::Open(cell) = piece else { continue };
        let count = repeats(&cell, "table:number-columns-repeated").min(MAX_COLUMNS - next_column);
        let shown = read_paragraphs(xml)?;
        let text = value_of(&cell, &shown).unwrap_or(shown);
        if count > 0 && !trim(&text).is_empty() {
            runs.push((next_column..next_column + count, text));
        }
        next_column += count;
    }
    Ok(runs)
}

/// The value of a cell that is not text, as Excel's formats give it.
fn value_of(cell: &Tag, shown: &str) -> Option<String> {
    if cell.attribute("calcext:value-type") == "error" {
        return Some(String::new());
    }
    match &*cell.attribute("office:value-type") {
        "boolean" => Some(cell.attribute("office:boolean-value").to_uppercase()),
        // LibreOffice keeps a truth value from Excel as a number.
        "float" if matches!(trim(shown), "TRUE" | "FALSE") => None,
        "float" | "percentage" | "currency" => {
            cell.attribute("office:value").parse().ok().map(sheet::number)
        }
        "date" => {
            let moment: DateTime = cell.attribute("office:date-value").parse().ok()?;
            let seconds = moment.time().duration_since(Time::midnight()).as_secs();
            Some(sheet::date(&moment.date().to_string(), seconds.unsigned_abs()))
        }
        "time" => {
            let time: SignedDuration = cell.attribute("office:time-value").parse().ok()?;
            Some(sheet::clock(time.as_secs().unsigned_abs()))
        }
        _ => None,
    }
}

/// The paragraphs of a cell, without any note, text box or chart that is attached to it.
fn read_paragraphs(xml: &mut XmlReader) -> Result<String, FileProblem> {
    let (mut text, depth) = (String::new(), xml.depth());
    while let Some(piece) = xml.next_within(depth)? {
        match piece {
            Piece::Open(tag) => match tag.name() {
                "text:p" | "text:line-break" | "text:s" | "text:tab" => text.push(' '),
                name if name.starts_with("text:") => {}
                _ => xml.skip_element()?,
            },
            Piece::Text(piece) => text.push_str(&piece),
            Piece::Close => {}
        }
    }
    Ok(text)
}

fn repeats(tag: &Tag, attribute: &str) -> usize {
    tag.attribute(attribute).parse().unwrap_or(1)
}
