//! The cells of a spreadsheet as lines of text with tabs between them, whatever its format.

use std::iter::repeat_n;

use crate::files::report::{FileProblem, MAX_FILE_BYTES, Report};
use crate::files::text::trim;
use crate::text::quoted;

/// The significant digits of a fraction. Programs round the later ones in different ways.
const DIGITS: usize = 10;

/// The first two visible sheets that have something on them. The second is only mentioned.
pub(super) struct Workbook {
    pub(super) format: &'static str,
    sheets: Vec<Sheet>,
}

impl Workbook {
    pub(super) fn new(format: &'static str) -> Self {
        Self { format, sheets: Vec::new() }
    }

    pub(super) fn add(&mut self, sheet: Sheet) {
        if !sheet.text.is_empty() {
            self.sheets.push(sheet);
        }
    }

    /// Whether no further sheet need be read.
    pub(super) fn is_complete(&self) -> bool {
        self.sheets.len() > 1
    }

    /// The text of the first sheet, in which each line has the number of its row.
    pub(super) fn into_first_sheet(self, report: &mut Report) -> Result<String, FileProblem> {
        let has_others = self.is_complete();
        let Sheet { name, text, .. } = self.sheets.into_iter().next().ok_or(FileProblem::Empty)?;
        if has_others {
            let advice = "to read another, move it to the front";
            report.warn(1, format!("only the sheet {} is read; {advice}", quoted(&name)));
        }
        Ok(text)
    }
}

/// One sheet, which is filled in reading order.
pub(super) struct Sheet {
    name: String,
    text: String,
    /// The row and the column of the last cell, counting from 0.
    last: (usize, usize),
}

impl Sheet {
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), text: String::new(), last: (0, 0) }
    }

    pub(super) fn set(&mut self, row: usize, column: usize, cell: &str) -> Result<(), FileProblem> {
        let cell = trim(cell);
        if cell.is_empty() {
            return Ok(());
        } else if (row, column) <= self.last && !self.text.is_empty() {
            return Err(damaged("its cells are out of order"));
        }
        let breaks = row - self.last.0;
        let tabs = if breaks > 0 { column } else { column - self.last.1 };
        let growth = breaks.saturating_add(tabs).saturating_add(cell.len());
        if growth > MAX_FILE_BYTES.saturating_sub(self.text.len()) {
            return Err(FileProblem::TooLarge);
        }
        self.text.try_reserve(growth)?;
        self.text.extend(repeat_n('\n', breaks).chain(repeat_n('\t', tabs)));
        // Quotes keep a cell whole, and keep `#tbt` from being a comment.
        let is_hashtag = cell.starts_with('#') && !cell.trim_start_matches('#').starts_with(' ');
        if is_hashtag || cell.contains(['"', '\t', '\n', '\r']) {
            let one_line = cell.replace(['\t', '\n', '\r'], " ");
            self.text.extend(["\"", &one_line.replace('"', "\"\""), "\""]);
        } else {
            self.text.push_str(cell);
        }
        self.last = (row, column);
        Ok(())
    }
}

pub(super) fn damaged(why: impl ToString) -> FileProblem {
    FileProblem::new(format!("this spreadsheet is damaged: {}", why.to_string()))
}

/// The value of a number, whatever format its cell has.
pub(super) fn number(value: f64) -> String {
    let rounded = || format!("{value:.*e}", DIGITS - 1).parse().unwrap_or(value);
    if value.fract() == 0.0 { value } else { rounded() }.to_string()
}

/// A time of day or a duration, as `09:30` or `09:30:05`.
pub(super) fn clock(seconds: u64) -> String {
    let time = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
    if seconds.is_multiple_of(60) { time } else { format!("{time}:{:02}", seconds % 60) }
}

/// A `day` such as `2026-03-05`, with the time unless that is midnight.
pub(super) fn date(day: &str, seconds: u64) -> String {
    if seconds == 0 { day.to_owned() } else { format!("{day} {}", clock(seconds)) }
}
