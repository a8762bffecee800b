//! Any file as plain data: rows of cells, with their line numbers and headings.

mod cleanup;
mod strings;

use std::ops::Range;

pub(crate) use cleanup::{Cleanup, has_html};
pub(crate) use strings::{DistinctStrings, Strings};

use super::evidence::column::Column;
use super::evidence::keywords::level_named;
use super::report::{Ambiguity, FileProblem, MAX_CELLS, MAX_FILE_BYTES};
use super::text::{SAMPLED_HEAD, is_plain, trim};
use crate::level::Level;
use crate::monitor::{Monitor, check};

/// Rows sampled below the head, evenly spread, since a file may be sorted.
const SAMPLED_BELOW: usize = 200;

/// Columns that are looked at. Any later one is like the last of these.
pub(crate) const MAX_COLUMNS: usize = 256;

/// Bytes of a cell that are looked at.
const SAMPLED_BYTES: usize = 2048;

/// Cells between two looks at the monitor: a fraction of a millisecond.
const BETWEEN_CHECKS: usize = 1024;

pub(crate) struct Table {
    /// The name of its format or layout, as `words` shows it.
    pub(crate) format: String,
    pub(crate) origin: Origin,
    /// The titles of its columns, if its format keeps them apart from the rows.
    pub(crate) titles: Vec<String>,
    /// The code of the language that it declares.
    pub(crate) language: Option<String>,
    /// What stood between the cells of a line, as it would be typed.
    pub(crate) separator: Option<String>,
    /// Another layout that its lines fit nearly as well.
    pub(crate) ambiguity: Option<Ambiguity>,
    cells: Strings,
    rows: Vec<RowStart>,
    sections: Vec<Section>,
    categories: Strings,
}

/// How a table's cells were set apart, which hints at what they hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// By JSON or XML, in which a lone string is never a title or a formula.
    Markup,
    /// By a spreadsheet.
    Sheet,
    /// By a colon or dash, as after a label.
    Labeled,
    /// By tabs or wide spaces, as on a page.
    Aligned,
    /// By commas or semicolons, which the last cell may also have of its own.
    Punctuated,
    /// In any other way, in plain text.
    Text,
}

struct RowStart {
    line: u32,
    first_cell: u32,
}

/// The rows from `first_row` on, which have one heading. Its category has the same index.
struct Section {
    first_row: u32,
    level: Option<Level>,
}

/// What the headings above a row say of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Heading<'a> {
    /// Empty if there is none.
    pub(crate) category: &'a str,
    pub(crate) level: Option<Level>,
}

impl<'a> Heading<'a> {
    /// What the heading `name` says. It may end in a level, as `Animals (easy)` does.
    pub(crate) fn named(name: &'a str) -> Self {
        let graded =
            name.rsplit_once([':', '(', '-', '–', '/', ',']).and_then(|(category, level)| {
                Some(Self { category: trim(category), level: Some(level_named(level)?) })
            });
        graded.unwrap_or_else(|| Self { category: name, level: level_named(name) })
    }
}

/// The cells of a row, trimmed and without their quotes.
#[derive(Clone)]
pub(crate) struct Row<'a> {
    /// Where it begins, counting from 1.
    pub(crate) line: usize,
    pub(crate) heading: Heading<'a>,
    all_cells: &'a Strings,
    own: Range<usize>,
}

impl<'a> Row<'a> {
    /// The number of cells, empty ones included.
    pub(crate) fn len(&self) -> usize {
        self.own.len()
    }

    /// The cell in `column`, which is empty if the row is shorter.
    #[inline]
    pub(crate) fn cell(&self, column: usize) -> &'a str {
        if column < self.len() { self.all_cells.at(self.own.start + column) } else { "" }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let all_cells = self.all_cells;
        self.own.clone().map(|index| all_cells.at(index))
    }

    /// Whether it has anything after its first `width` cells.
    pub(crate) fn is_wider_than(&self, width: usize) -> bool {
        self.len() > width && self.cells().skip(width).any(|cell| !cell.is_empty())
    }

    /// The cells that have something in them, in the columns that are looked at.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.cells().take(MAX_COLUMNS).filter(|cell| !cell.is_empty())
    }
}

/// The columns of `rows`, as many as the widest has.
pub(crate) fn columns<'a>(rows: &[Row<'a>]) -> Vec<Column<'a>> {
    let width = rows.iter().map(Row::len).max().unwrap_or(0).min(MAX_COLUMNS);
    let opening = |cell: &'a str| &cell[..cell.floor_char_boundary(SAMPLED_BYTES)];
    (0..width).map(|at| Column::new(rows.iter().map(|row| opening(row.cell(at))))).collect()
}

impl Table {
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.len()).map(|index| self.row(index))
    }

    /// Whether no cell needs tidying. One pass over them all is far quicker than one over each.
    pub(crate) fn is_plain(&self) -> bool {
        is_plain(self.cells.joined())
    }

    /// The first rows, and some from all over the rest.
    pub(crate) fn sample(&self) -> Vec<Row<'_>> {
        let head = SAMPLED_HEAD.min(self.len());
        let stride = (self.len() - head).div_ceil(SAMPLED_BELOW).max(1);
        (0..head).chain((head..self.len()).step_by(stride)).map(|index| self.row(index)).collect()
    }

    #[inline(always)]
    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        let RowStart { line, first_cell } = self.rows[index];
        let end = self.rows.get(index + 1).map_or(self.cells.len(), |it| it.first_cell as usize);
        let begun = self.sections.partition_point(|section| section.first_row as usize <= index);
        let heading = begun.checked_sub(1).map(|at| self.heading(at)).unwrap_or_default();
        Row { line: line as usize, heading, all_cells: &self.cells, own: first_cell as usize..end }
    }

    fn heading(&self, section: usize) -> Heading<'_> {
        Heading { category: self.categories.at(section), level: self.sections[section].level }
    }
}

/// Fills a table within the limits, however much its file repeats itself, and stops when asked.
pub(crate) struct TableBuilder<'a> {
    pub(crate) table: Table,
    monitor: &'a dyn Monitor,
    until_check: usize,
}

impl<'a> TableBuilder<'a> {
    pub(crate) fn new(format: impl Into<String>, origin: Origin, monitor: &'a dyn Monitor) -> Self {
        let (titles, language, separator, ambiguity, cells, rows, sections, categories) =
            Default::default();
        let format = format.into();
        let table = Table {
            format,
            origin,
            titles,
            language,
            separator,
            ambiguity,
            cells,
            rows,
            sections,
            categories,
        };
        Self { table, monitor, until_check: 0 }
    }

    /// Puts the rows that follow under `heading`.
    pub(crate) fn set_heading(&mut self, heading: Heading) -> Result<(), FileProblem> {
        let table = &mut self.table;
        let last = table.sections.len().checked_sub(1);
        if heading != last.map(|last| table.heading(last)).unwrap_or_default() {
            table.sections.try_reserve(1)?;
            table.categories.push(heading.category)?;
            table.sections.push(Section { first_row: table.len() as u32, level: heading.level });
        }
        Ok(())
    }

    /// Adds a row, unless it is blank, and returns how many of its cells are filled.
    #[inline]
    pub(crate) fn add_row(
        &mut self,
        line: usize,
        cells: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<usize, FileProblem> {
        let (first_cell, mut filled) = (self.table.cells.len(), 0);
        for cell in cells {
            let cell = trim(cell.as_ref());
            filled += usize::from(!cell.is_empty());
            self.table.cells.push(cell)?;
            self.check_now_and_then()?;
        }
        if filled == 0 {
            self.table.cells.truncate(first_cell);
        } else {
            let line = u32::try_from(line).unwrap_or(u32::MAX);
            self.table.rows.try_reserve(1)?;
            self.table.rows.push(RowStart { line, first_cell: first_cell as u32 });
        }
        Ok(filled)
    }

    /// Counts a step of work, and fails if the table is over a limit or the monitor has canceled.
    #[inline]
    pub(crate) fn check_now_and_then(&mut self) -> Result<(), FileProblem> {
        let Table { cells, categories, origin, .. } = &self.table;
        if cells.bytes() + categories.bytes() > MAX_FILE_BYTES {
            return Err(FileProblem::TooLarge);
        } else if cells.len() > MAX_CELLS && matches!(origin, Origin::Markup | Origin::Sheet) {
            return Err(FileProblem::TooManyCells);
        } else if self.until_check == 0 {
            self.until_check = BETWEEN_CHECKS;
            check(self.monitor)?;
        }
        self.until_check -= 1;
        Ok(())
    }
}
