//! Rule 2: files that declare their format. Whatever a file is, it leaves here as a table.

mod excel_limits;
mod header;
mod json;
mod kvtml;
mod ods;
mod sheet;
mod workbook;
mod xml;

use super::report::{FileProblem, Report};
use super::request::Request;
use super::rules::{Separator, read_lines};
use super::table::Table;
use super::text::{Decoded, Source, trim};
use header::Header;
use sheet::Workbook;

/// Documents that are text to a computer, by how they begin.
const DOCUMENTS: [(&str, &str); 2] = [("{\\rtf", "rich text (RTF)"), ("%PDF-", "a PDF")];

/// The rows of all that a file holds.
pub(crate) fn read_table(
    source: Source,
    request: &Request,
    report: &mut Report,
) -> Result<Table, FileProblem> {
    let workbook = match source {
        Source::Text(decoded) => return read_text(decoded, request, report),
        Source::Archive(bytes) => workbook::read_archive(&bytes, request)?,
        Source::Compound(bytes) => workbook::read_compound(&bytes, request)?,
    };
    read_sheet(workbook, request, report)
}

fn read_text(
    decoded: Decoded,
    request: &Request,
    report: &mut Report,
) -> Result<Table, FileProblem> {
    let text = decoded.text.trim_start_matches('\u{FEFF}');
    if trim(text).is_empty() {
        return Err(FileProblem::Empty);
    } else if let Some((_, kind)) = DOCUMENTS.iter().find(|(start, _)| text.starts_with(start)) {
        return Err(FileProblem::new(format!("this is {kind}; save it as plain text (UTF-8)")));
    } else if let Some((line, what)) = decoded.warning {
        report.warn(line, what);
    }
    let mut table = json::read_json(text, request, report)
        .or_else(|| kvtml::read_xml(text, request.purpose, request.monitor))
        .unwrap_or_else(|| header::read_headed(text, request, report))?;
    table.format = format!("{}, {}", decoded.encoding, table.format);
    Ok(table)
}

/// A sheet is read as lines split at tabs, so that its titles and headings follow the same rules.
fn read_sheet(
    workbook: Workbook,
    request: &Request,
    report: &mut Report,
) -> Result<Table, FileProblem> {
    let format = workbook.format;
    let text = workbook.into_first_sheet(report)?;
    let mut table = read_lines(&text, Some(Separator::TAB), request, report)?;
    table.language = Header::read(&text).language;
    table.format = format!("{format} sheet");
    Ok(table)
}
