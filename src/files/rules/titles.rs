//! Rule 6: which row holds the titles of the columns, if any does.

use crate::files::known_titles::{Meaning, is_language_code, meaning, name_part};
use crate::files::report::Report;
use crate::files::request::{Purpose, Request};
use crate::files::table::{MAX_COLUMNS, Row, Table, most, sample, usual};

/// How far down a file its titles may be.
pub(super) const TOP_ROWS: usize = 20;

/// The rows of a table that are entries, and the titles above them.
pub(crate) struct Body<'a> {
    pub(crate) table: &'a Table,
    /// Empty if there are none.
    pub(crate) titles: Vec<&'a str>,
    /// The line of the titles, if they are a row.
    pub(super) title_line: Option<usize>,
    /// The rows by which the rules judge them all.
    pub(crate) sample: Vec<Row<'a>>,
    first_row: usize,
}

impl<'a> Body<'a> {
    /// Finds the titles of `table`, and counts the rows above them as notes.
    pub(crate) fn of(table: &'a Table, request: &Request, report: &mut Report) -> Self {
        let declared = table.titles.iter().flatten().map(String::as_str).collect();
        let mut body = Self { titles: declared, ..Self::starting_at(0, table) };
        let Some(at) = body.title_row(request, report) else { return body };
        for note in (0..at).map(|above| table.row(above)) {
            report.notes.add(note.line, note.filled().next().unwrap_or_default());
        }
        let row = table.row(at);
        body = Self::starting_at(at + 1, table);
        body.titles = first_cells(&row);
        body.title_line = Some(row.line);
        body
    }

    fn starting_at(first_row: usize, table: &'a Table) -> Self {
        let sample = sample(first_row..table.len()).into_iter().map(|at| table.row(at)).collect();
        Self { table, titles: Vec::new(), title_line: None, sample, first_row }
    }

    /// The entries, less any repeat of the titles where two files were joined.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        let is_repeat =
            |row: &Row| self.titles.len() > 1 && row.cells().eq(self.titles.iter().copied());
        let rows = (self.first_row..self.table.len()).map(|at| self.table.row(at));
        rows.filter(move |row| !is_repeat(row))
    }

    /// The number of columns that have a title or a cell.
    pub(crate) fn width(&self) -> usize {
        self.sample.iter().map(Row::width).fold(self.titles.len(), usize::max).min(MAX_COLUMNS)
    }

    /// The filled cells of a column in the sample.
    pub(crate) fn column(&self, at: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.sample.iter().map(move |row| row.cell(at)).filter(|cell| !cell.is_empty())
    }

    /// Whether a column holds words, rather than mostly numbers or addresses.
    pub(crate) fn is_text(&self, at: usize) -> bool {
        let is_no_word = |cell: &str| !cell.contains(char::is_alphabetic) || is_address(cell);
        self.column(at).next().is_some() && !most(self.column(at), is_no_word)
    }

    /// The index of the first row that is as wide as most are.
    fn first_full_row(&self) -> Option<usize> {
        let width = usual(self.sample.iter().map(Row::width));
        (0..self.table.len()).find(|&at| self.table.row(at).width() >= width)
    }

    fn title_row(&self, request: &Request, report: &mut Report) -> Option<usize> {
        let first = self.first_full_row().filter(|_| self.titles.is_empty())?;
        match request.options.has_header() {
            Some(has_header) => return has_header.then_some(first),
            None if self.table.titles.is_some() => return None,
            None => {}
        }
        let cells = first_cells(&self.table.row(first));
        if are_known_titles(&cells, request.purpose) || opens_with_title(&cells, request.purpose) {
            return Some(first);
        } else if let Some(at) = self.other_title_row(first, request.purpose) {
            return Some(at);
        } else if self.is_above_numbers(first) {
            return Some(first);
        }
        // With `--columns`, a row that stands out is not refused, since all else is settled.
        let row = self.capitalized_first_row().filter(|_| request.roles.is_some())?;
        report.warn(row.line, "this row is taken for titles; if it is an entry, add --no-header");
        Some(first)
    }

    /// A row of titles that is not the `first` full one. It may lack its last titles, or have
    /// more notes than rows. In a roster it may stand below rows such as `Teacher,Mrs Smith`.
    fn other_title_row(&self, first: usize, purpose: Purpose) -> Option<usize> {
        let mut top = 0..self.table.len().min(TOP_ROWS);
        let first_wide = top.clone().find(|&at| self.table.row(at).width() > 1);
        let may_be_titles = |at| purpose == Purpose::Names || at < first || Some(at) == first_wide;
        top.find(|&at| {
            let cells = first_cells(&self.table.row(at));
            if !may_be_titles(at) {
                false
            } else if self.width() == 1 {
                opens_with_title(&cells, purpose)
            } else {
                are_known_titles(&cells, purpose) && has_two_known(&cells)
            }
        })
    }

    /// Whether a cell of this row is text, with nothing but numbers below it.
    fn is_above_numbers(&self, at: usize) -> bool {
        let row = self.table.row(at);
        let is_text =
            |cell: &str| cell.contains(char::is_alphabetic) && !cell.eq_ignore_ascii_case("n/a");
        let heads_numbers = |column: usize| {
            let below = self.sample.iter().filter(|below| below.line > row.line);
            let mut cells = below.map(|below| below.cell(column)).filter(|cell| !cell.is_empty());
            is_text(row.cell(column)) && cells.clone().count() > 1 && !cells.any(is_text)
        };
        row.filled().count() > 1 && (0..row.len().min(MAX_COLUMNS)).any(heads_numbers)
    }

    /// The first full row, if it has several cells and no other row is capitalized as it is.
    pub(super) fn capitalized_first_row(&self) -> Option<Row<'a>> {
        let first = self.table.row(self.first_full_row()?);
        let below = self.sample.iter().filter(|row| row.line > first.line && row.width() > 1);
        let stands_out = |style: fn(&str) -> bool| {
            let has_style = |row: &Row| row.filled().all(style);
            has_style(&first) && !below.clone().any(has_style)
        };
        let has_capital = |cell: &str| cell.starts_with(char::is_uppercase);
        let is_in_capitals =
            |cell: &str| cell.starts_with(char::is_uppercase) && !cell.contains(char::is_lowercase);
        let is_candidate = first.filled().count() > 1 && below.clone().count() > 1;
        (is_candidate && (stands_out(has_capital) || stands_out(is_in_capitals))).then_some(first)
    }
}

pub(super) fn first_cells<'a>(row: &Row<'a>) -> Vec<&'a str> {
    row.cells().take(row.width().min(MAX_COLUMNS)).collect()
}

fn is_address(cell: &str) -> bool {
    !cell.contains(' ') && (cell.contains("://") || cell.contains('@') && cell.contains('.'))
}

/// What `cell` means as a title. `secret word` needs its capital, since it could be a clue.
fn known(cell: &str) -> Option<Meaning> {
    let is_prose = cell.contains(' ') && !cell.starts_with(char::is_uppercase);
    meaning(cell).filter(|_| !is_prose)
}

/// `Clue 1` may be a title beside others, but `word7` alone is an entry.
fn has_digit(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
}

/// Whether `cells` are several titles by their words alone, as `clue,word` and `en,es` are.
pub(super) fn are_known_titles(cells: &[&str], purpose: Purpose) -> bool {
    let is_english = |cell: &str| cell.eq_ignore_ascii_case("en");
    match (purpose, cells) {
        (_, [] | [_]) => false,
        (Purpose::Names, _) => cells.iter().any(|cell| name_part(cell).is_some()),
        (_, [one, other, ..]) if is_language_code(one) && is_language_code(other) => {
            is_english(one) != is_english(other)
        }
        _ => has_two_known(cells),
    }
}

/// Whether two cells are known titles, and they are not just a few words in a long series.
fn has_two_known(cells: &[&str]) -> bool {
    let is_known = |cell: &&&str| known(cell).is_some() || name_part(cell).is_some();
    let count = cells.iter().filter(is_known).count();
    count > 1 && 4 * count >= cells.len() && !cells.iter().filter(is_known).all(|it| has_digit(it))
}

/// Whether the first cell with a letter is a title for words, or in a roster for names.
fn opens_with_title(cells: &[&str], purpose: Purpose) -> bool {
    let first = cells.iter().find(|cell| cell.contains(char::is_alphabetic)).unwrap_or(&"");
    match purpose {
        Purpose::Names => name_part(first).is_some(),
        _ => known(first) == Some(Meaning::Word) && !has_digit(first),
    }
}
