//! Opens an office file, and has calamine read Excel's formats.

use std::io::{self, Cursor, Read, Write};

use calamine::{
    Data, ExcelDateTime, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx,
};
use zip::ZipArchive;

use super::excel_limits::{blank_needless_records, check_archive, check_stream};
use super::ods::read_ods;
use super::sheet::{self, Sheet, Workbook, damaged};
use crate::files::report::FileProblem;
use crate::files::request::Request;
use crate::monitor::check;

/// calamine holds every sheet of an `.xls` file in memory, empty cells included.
const MAX_XLS_CELLS: usize = 2_000_000;

const SECONDS_IN_A_DAY: f64 = 86_400.0;

/// Reads the `.xlsx` or `.ods` file in `bytes`, which are a ZIP archive.
pub(super) fn read_archive(bytes: &[u8], request: &Request) -> Result<Workbook, FileProblem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| FileProblem::Binary)?;
    if archive.index_for_name("word/document.xml").is_some() {
        return Err(document("a Word document"));
    }
    check_archive(&mut archive, request.monitor)?;
    if archive.index_for_name("xl/workbook.xml").is_some() {
        return read_xlsx(bytes, request);
    }
    let mut part = |name| io::read_to_string(archive.by_name(name)?);
    match part("mimetype").unwrap_or_default() {
        kind if kind.contains(".spreadsheet") => {
            read_ods(&part("content.xml").map_err(damaged)?, request.monitor)
        }
        kind if kind.contains(".text") => Err(document("a LibreOffice Writer document")),
        _ => Err(FileProblem::Binary),
    }
}

/// Reads the `.xls` file in `bytes`, which are a compound file.
pub(super) fn read_compound(bytes: &[u8], request: &Request) -> Result<Workbook, FileProblem> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(|_| FileProblem::Binary)?;
    if file.exists("WordDocument") {
        return Err(document("a Word document"));
    } else if file.exists("EncryptedPackage") {
        return Err(FileProblem::new("this file has a password; save a copy without one"));
    }
    let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
    let mut part = file.open_stream(name).map_err(|_| FileProblem::Binary)?;
    let mut stream = Vec::new();
    part.read_to_end(&mut stream).map_err(damaged)?;
    check_stream(&stream)?;
    blank_needless_records(&mut stream)?;
    let mut safe = cfb::CompoundFile::create(Cursor::new(Vec::new()))?;
    safe.create_stream(name)?.write_all(&stream)?;
    let safe = safe.into_inner().into_inner();

    let mut options = XlsOptions::default();
    options.max_cells = MAX_XLS_CELLS;
    let mut excel =
        Xls::new_with_options(Cursor::new(&safe[..]), options).map_err(|error| match error {
            XlsError::CellLimitExceeded { .. } => FileProblem::TooManyCells(MAX_XLS_CELLS),
            error => damaged(error),
        })?;
    read_sheets("XLS", &mut excel, |excel, name, sheet| {
        let range = excel.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (step, (row, column, value)) in range.used_cells().enumerate() {
            request.check_at(step)?;
            sheet.set(top as usize + row, left as usize + column, &text_of(value))?;
        }
        Ok(())
    })
}

fn document(kind: &str) -> FileProblem {
    FileProblem::new(format!("this is {kind}; use File, Save As to save it as plain text (.txt)"))
}

/// Streams the cells, since a whole range is dense and one far-off cell would make it huge.
fn read_xlsx(bytes: &[u8], request: &Request) -> Result<Workbook, FileProblem> {
    let mut excel = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    read_sheets("XLSX", &mut excel, |excel, name, sheet| {
        check(request.monitor)?;
        let mut cells = excel.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            check(request.monitor)?;
            let (row, column) = cell.get_position();
            sheet.set(row as usize, column as usize, &text_of(&cell.get_value().clone().into()))?;
        }
        Ok(())
    })
}

/// Has `fill` read each visible sheet of `excel` by its name, until no more are needed.
fn read_sheets<'a, R: Reader<Cursor<&'a [u8]>>>(
    format: &'static str,
    excel: &mut R,
    fill: impl Fn(&mut R, &str, &mut Sheet) -> Result<(), FileProblem>,
) -> Result<Workbook, FileProblem> {
    let mut workbook = Workbook::new(format);
    for listed in excel.sheets_metadata().to_vec() {
        let is_shown =
            listed.visible == SheetVisible::Visible && listed.typ == SheetType::WorkSheet;
        if is_shown && !workbook.is_complete() {
            let mut sheet = Sheet::named(&listed.name);
            fill(excel, &listed.name, &mut sheet)?;
            workbook.add(sheet);
        }
    }
    Ok(workbook)
}

/// The text of a cell. An error such as `#N/A` has none.
fn text_of(value: &Data) -> String {
    match value {
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => text.clone(),
        Data::Int(number) => number.to_string(),
        Data::Float(number) => sheet::number(*number),
        Data::Bool(is_true) => is_true.to_string().to_uppercase(),
        Data::DateTime(moment) => date_or_time(moment),
        Data::Error(_) | Data::Empty => String::new(),
    }
}

fn date_or_time(moment: &ExcelDateTime) -> String {
    /// The last day of the year 9999.
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return sheet::number(days);
    } else if days < 1.0 || moment.is_duration() {
        return sheet::clock((days * SECONDS_IN_A_DAY).round() as u64);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    let seconds = (days.fract() * SECONDS_IN_A_DAY).round() as u64;
    sheet::date(&format!("{year:04}-{month:02}-{day:02}"), seconds % SECONDS_IN_A_DAY as u64)
}
