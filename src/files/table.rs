//! Any file as plain data: rows of cells, with their line numbers and headings.

use std::ops::Range;

use super::known_titles::{is_title_for_words, level_named};
use super::report::{FileProblem, MAX_CELLS, MAX_FILE_BYTES};
use super::strings::Strings;
use super::text::trim;
use crate::level::Level;

/// The columns that rules look at. No list has more, and each costs a pass over the sample.
pub(crate) const MAX_COLUMNS: usize = 256;

/// About how many lines or rows of a long file stand for it.
const SAMPLE_SIZE: usize = 1000;

/// Some of `items`, evenly spread since a file may be sorted. The step is odd since lines may
/// come in twos.
pub(crate) fn sample<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let step = (items.len() / SAMPLE_SIZE) | 1;
    items.step_by(step).collect()
}

/// Whether more than half of `items` pass `test`.
pub(crate) fn most<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<isize>() > 0
}

/// The largest count that most of `counts` reach.
pub(crate) fn usual(counts: impl IntoIterator<Item = usize>) -> usize {
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable();
    counts.get(counts.len().saturating_sub(1) / 2).copied().unwrap_or(0)
}

/// What set the cells of a table apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// JSON or XML.
    Markup,
    /// A spreadsheet, or the header of a text file.
    Declared,
    /// Tabs.
    Tabs,
    /// Bars, as in Parlor's own `hello|ahoy`.
    Bars,
    /// A colon or an equals sign, as after a label.
    Labels,
    /// Any other separator.
    Punctuation,
    /// Nothing: each cell is a line, or an item of a series.
    Lines,
}

impl Origin {
    /// Whether it is a separator that rule 4 found, or that the user named.
    pub(crate) fn is_separator(self) -> bool {
        matches!(self, Self::Tabs | Self::Bars | Self::Labels | Self::Punctuation)
    }
}

/// The rows of a file.
pub(crate) struct Table {
    /// The name of its format or layout, as `words` shows it.
    pub(crate) format: String,
    pub(crate) origin: Origin,
    /// The titles that its format gives, which may be none. With `None`, a row may hold them.
    pub(crate) titles: Option<Vec<String>>,
    /// The code of the language that it declares.
    pub(crate) language: Option<String>,
    cells: Strings,
    rows: Vec<RowStart>,
    sections: Vec<Section>,
    /// One for each section.
    categories: Strings,
}

struct RowStart {
    line: u32,
    first_cell: u32,
}

/// The rows under one heading.
struct Section {
    first_row: u32,
    level: Option<Level>,
}

/// What the heading above a row says of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Heading<'a> {
    /// Empty if there is none.
    pub(crate) category: &'a str,
    pub(crate) level: Option<Level>,
}

impl<'a> Heading<'a> {
    /// What the heading `name` says. It may be a level, or end in one as `Animals (easy)` does.
    pub(crate) fn named(name: &'a str) -> Self {
        if let Some((category, level)) = name.rsplit_once([':', '(', '-', '–'])
            && let Some(level) = level_named(level)
        {
            return Self { category: trim(category), level: Some(level) };
        }
        let category = if is_title_for_words(name) { "" } else { name };
        Self { category, level: level_named(name) }
    }
}

/// The cells of a row, trimmed and without their quotes. At least one is filled.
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

    /// The cells that have something in them, in the columns that rules look at.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.cells().take(MAX_COLUMNS).filter(|cell| !cell.is_empty())
    }

    /// The number of cells up to the last filled one.
    pub(crate) fn width(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }
}

impl Table {
    pub(crate) fn new(format: impl Into<String>, origin: Origin) -> Self {
        Self {
            format: format.into(),
            origin,
            titles: None,
            language: None,
            cells: Strings::default(),
            rows: Vec::new(),
            sections: Vec::new(),
            categories: Strings::default(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn has_headings(&self) -> bool {
        !self.sections.is_empty()
    }

    #[inline]
    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        let RowStart { line, first_cell } = self.rows[index];
        let end = self.rows.get(index + 1).map_or(self.cells.len(), |it| it.first_cell as usize);
        let begun = self.sections.partition_point(|section| section.first_row as usize <= index);
        let heading = self.last_heading_of(begun);
        Row { line: line as usize, heading, all_cells: &self.cells, own: first_cell as usize..end }
    }

    /// The heading of the last of the first `count` sections.
    #[inline]
    fn last_heading_of(&self, count: usize) -> Heading<'_> {
        let Some(last) = count.checked_sub(1) else { return Heading::default() };
        Heading { category: self.categories.at(last), level: self.sections[last].level }
    }

    /// Puts the rows that follow under `heading`.
    pub(crate) fn set_heading(&mut self, heading: Heading) -> Result<(), FileProblem> {
        if heading != self.last_heading_of(self.sections.len()) {
            self.sections.try_reserve(1)?;
            self.categories.push(heading.category)?;
            self.sections.push(Section { first_row: self.len() as u32, level: heading.level });
        }
        self.check_size()
    }

    /// Adds a row, unless it is blank.
    #[inline]
    pub(crate) fn add_row(
        &mut self,
        line: usize,
        cells: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<(), FileProblem> {
        let (first_cell, bytes_before) = (self.cells.len(), self.cells.bytes());
        for cell in cells {
            self.cells.push(trim(cell.as_ref()))?;
            self.check_size()?;
        }
        if self.cells.bytes() == bytes_before {
            self.cells.truncate(first_cell);
        } else {
            self.rows.try_reserve(1)?;
            self.rows.push(RowStart { line: line as u32, first_cell: first_cell as u32 });
        }
        Ok(())
    }

    #[inline]
    fn check_size(&self) -> Result<(), FileProblem> {
        if self.cells.bytes() + self.categories.bytes() > MAX_FILE_BYTES {
            Err(FileProblem::TooLarge)
        } else if self.cells.len() > MAX_CELLS {
            Err(FileProblem::TooManyCells(MAX_CELLS))
        } else {
            Ok(())
        }
    }
}
