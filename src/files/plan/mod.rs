//! Decides how the rows of a table are read: which are titles, and what each column holds.
//!
//! It is one step for lists, vocabularies and rosters, and the user's options take its place.

mod first_column;
mod odd_rows;
mod roles;
mod titles;

use roles::RoleFinder;
use titles::Top;

use super::evidence::column::{Column, Share, usual};
use super::report::{FileProblem, SkipReason, WarningDetail, Warnings};
use super::request::Request;
use super::role::{Purpose, Role, has_several_lists, names};
use super::table::{MAX_COLUMNS, Origin, Row, Table, columns};
use crate::text::counted;

/// How the rows of one table are read.
pub(crate) struct Plan<'a> {
    pub(crate) table: &'a Table,
    /// The titles of the columns, if there are any.
    pub(crate) titles: Vec<&'a str>,
    /// A roster's columns are fields, so it has none.
    pub(crate) roles: Vec<Role>,
    /// The number of columns. Cells past it were cut at punctuation, or are other translations.
    pub(crate) width: usize,
    /// Rows from all over the table, below its titles.
    pub(crate) sample: Vec<Row<'a>>,
    /// The number of rows above the first entry.
    skipped: usize,
    /// The line of the row that was taken for titles.
    title_line: Option<usize>,
}

impl<'a> Plan<'a> {
    /// The plan for `table`, with warnings of what it skips or had to guess.
    pub(crate) fn new(
        table: &'a Table,
        request: &Request,
        warnings: &mut Warnings,
    ) -> Result<Self, FileProblem> {
        let mut sample = table.sample();
        let top = Top::find(table, &sample, request);
        let title_row = top.has_titles.then(|| sample[top.preamble].clone());
        let titles: Vec<_> = match &title_row {
            Some(row) => row.cells().take(MAX_COLUMNS).collect(),
            None => table.titles.iter().map(String::as_str).collect(),
        };
        for row in &sample[..top.preamble] {
            warnings.skipped(row.line, SkipReason::Title)?;
        }
        let skipped = top.preamble + usize::from(top.has_titles);
        sample.drain(..skipped);

        let mut columns = columns(&sample);
        let widest = columns.len().max(titles.len());
        let width =
            width(table, request.purpose, &sample, &columns, title_row.is_some()).max(titles.len());
        columns.resize_with(widest, || Column::new([]));
        let finder = RoleFinder::new(&sample, &columns[..width.min(widest)], &titles, table.origin);
        let (roles, ambiguity) = match (request.purpose, &request.roles) {
            (Purpose::Names, _) => (Vec::new(), None),
            (purpose, Some(named)) => (checked(named, purpose, widest)?, None),
            (Purpose::Pairs, None) => finder.pairs(),
            (Purpose::Words, None) => finder.words(title_row.is_some()),
        };
        let title_line = title_row.map(|row| row.line);
        let line = title_line.or(sample.first().map(|row| row.line)).unwrap_or(1);
        let are_categories = has_several_lists(&roles);
        if let Some(ambiguity) = ambiguity {
            warnings.add(line, WarningDetail::Guess(ambiguity));
        } else if top.has_titles && !top.is_sure && !are_categories {
            warnings.skipped(line, SkipReason::Title)?;
        }
        let width = width.max(roles.len());
        let plan = Self { table, titles, roles, width, sample, skipped, title_line };
        plan.warn_of_odd_rows(request, line, warnings);
        Ok(plan)
    }

    /// The rows below the titles, without the titles again, as where two files were joined.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        let may_repeat = self.title_line.is_some() && self.titles.len() > 1;
        let is_titles = |row: &Row| row.cells().eq(self.titles.iter().copied());
        (self.skipped..self.table.len())
            .map(|index| self.table.row(index))
            .filter(move |row| !(may_repeat && is_titles(row)))
    }

    /// The first column that has `role`.
    pub(crate) fn place(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&other| other == role)
    }

    /// The cell in `column` with those after it, if it is the last and was cut at its own commas.
    #[inline]
    pub(crate) fn rejoined(&self, row: &Row, column: usize) -> Option<String> {
        (row.len() > self.width).then(|| self.with_surplus(row, column))?
    }

    #[cold]
    fn with_surplus(&self, row: &Row, column: usize) -> Option<String> {
        let is_last =
            self.table.origin == Origin::Punctuated && column > 0 && column + 1 == self.width;
        let separator =
            self.table.separator.as_deref().filter(|_| is_last && row.is_wider_than(self.width))?;
        let mut cells = row.cells().skip(column);
        let first = cells.next()?.to_owned();
        Some(cells.fold(first, |all, cell| all + separator + cell))
    }

    /// The format, titles and columns, as `words` shows them.
    pub(crate) fn description(&self, purpose: Purpose) -> String {
        let has_headings = purpose == Purpose::Words
            && !self.roles.contains(&Role::Category)
            && self.sample.iter().any(|row| !row.heading.category.is_empty());
        let used =
            self.roles.iter().rposition(|&role| role != Role::Ignored).map_or(0, |at| at + 1);
        let parts = [
            Some(self.table.format.clone()),
            has_headings.then(|| " with categories".into()),
            self.table.language.as_ref().map(|code| format!(", language {code}")),
            self.title_line.map(|line| format!("; titles on line {line}")),
            Some(format!("; columns {}", names(&self.roles[..used], purpose))),
        ];
        parts.into_iter().flatten().collect()
    }
}

/// The number of columns, as far as the rows below the titles show it.
fn width(
    table: &Table,
    purpose: Purpose,
    body: &[Row],
    columns: &[Column],
    has_titles: bool,
) -> usize {
    let used =
        |row: &Row| (0..columns.len()).rfind(|&at| !row.cell(at).is_empty()).map_or(0, |at| at + 1);
    let is_wide = body.len() > 1 && Share::of(body, |row| used(row) > 2).is_most();
    match (purpose, table.origin) {
        (Purpose::Pairs, _) if has_titles || !is_wide => 2,
        (Purpose::Words, Origin::Punctuated) if has_titles => 2,
        (Purpose::Words, Origin::Punctuated) => {
            let graded = columns.iter().rposition(Column::is_levels).map_or(0, |at| at + 1);
            usual(body.iter().map(used)).max(graded).max(2)
        }
        _ => columns.len(),
    }
}

/// The roles that the user `named`, if they suit a table with `width` columns.
fn checked(named: &[Role], purpose: Purpose, width: usize) -> Result<Vec<Role>, FileProblem> {
    let (wanted, alike) = match purpose {
        Purpose::Pairs => (Role::Translation, Role::Clue),
        _ => (Role::Clue, Role::Translation),
    };
    let fitted =
        |&role: &Role| if role == alike && !named.contains(&wanted) { wanted } else { role };
    let roles: Vec<_> = named.iter().map(fitted).collect();
    if purpose == Purpose::Pairs && (has_several_lists(&roles) || !roles.contains(&wanted)) {
        Err(FileProblem::columns(
            "a vocabulary needs one key and one translation among its --columns",
        ))
    } else if width > 0 && !roles.iter().take(width).any(|&role| role == Role::Word) {
        let found = counted(width as u64, "column");
        Err(FileProblem::columns(format!(
            "--columns names {}, but the file has {found}",
            roles.len()
        )))
    } else {
        Ok(roles)
    }
}
