//! Reads a roster: a column of names, or several fields under their titles.

use std::path::Path;

use crate::files::formats::read_table;
use crate::files::known_titles::{NamePart, name_part, names_total};
use crate::files::options::{Columns, ReadOptions};
use crate::files::report::{FileError, FileProblem, Reading, Report};
use crate::files::request::{Purpose, Request};
use crate::files::rules::{Body, Plan, first_name_first, unknown_columns, without_emphasis};
use crate::files::table::{Origin, Row, most};
use crate::files::text::{Source, tidy};
use crate::monitor::Monitor;
use crate::text::formulas::rearmed;
use crate::text::{counted, folded, listed, quoted};

/// The most rows in a roster: a large school, and a bound on memory.
const MAX_ROWS: usize = 100_000;

/// The name comes first among the fields.
const NAME: usize = 0;

/// A title that only Parlor's own export has. Its names are already as their players want them.
const EXPORT_TITLE: &str = "registered_at";

/// The rows of a roster, with every answer as it was typed.
#[derive(Debug, Clone)]
pub(crate) struct Roster {
    /// The place of each field that it has, among those known. The first is the name.
    pub(crate) fields: Vec<usize>,
    /// The titles of the columns that are no field.
    pub(crate) other_titles: Vec<String>,
    pub(crate) rows: Vec<RosterRow>,
    pub(crate) reading: Reading,
}

/// One person on a roster.
#[derive(Debug, Clone)]
pub(crate) struct RosterRow {
    pub(crate) line: usize,
    /// One for each field. A missing one is empty.
    pub(crate) cells: Vec<String>,
}

impl Roster {
    /// Reads the roster at `path`, and stops when `monitor` cancels. Each of `fields` lists the
    /// titles that one field may have, and the first is the name.
    pub(crate) fn load(
        path: &Path,
        options: &ReadOptions,
        monitor: &dyn Monitor,
        fields: &[&[&str]],
    ) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let read = |source| Self::read(&name, source, options, monitor, fields);
        Source::load(path, options.encoding, monitor).and_then(read).map_err(|it| it.in_file(&name))
    }

    pub(super) fn read(
        name: &str,
        source: Source,
        options: &ReadOptions,
        monitor: &dyn Monitor,
        fields: &[&[&str]],
    ) -> Result<Self, FileProblem> {
        let request = Request::new(Purpose::Names, options, monitor)?;
        let mut report = Report::new(name);
        let table = read_table(source, &request, &mut report)?;
        let body = Body::of(&table, &request, &mut report);
        if body.sample.is_empty() {
            return Err(Plan::no_entries(Purpose::Names));
        } else if body.rows().nth(MAX_ROWS).is_some() {
            let limit = counted(MAX_ROWS as u64, "row");
            return Err(FileProblem::new(format!("a roster can have at most {limit}")));
        }
        let form = match &options.columns {
            Some(named) => Form::named(named.names(), fields)?,
            None if body.titles.is_empty() => Form::untitled(&body, &mut report),
            None => Form::under(&body.titles, fields),
        };
        let form = form.ok_or_else(|| unknown_columns(&body, Purpose::Names))?;

        let mut rows = Vec::new();
        for row in body.rows() {
            request.check_at(rows.len())?;
            let opening = row.filled().next().unwrap_or_default();
            if table.origin != Origin::Markup && names_total(opening) {
                report.notes.add(row.line, opening);
            } else {
                rows.push(RosterRow { line: row.line, cells: form.cells(&row, table.origin)? });
            }
        }
        if form.last_name.is_none() && !body.titles.contains(&EXPORT_TITLE) {
            put_first_names_first(&mut rows, &mut report);
        }
        if rows.is_empty() {
            return Err(Plan::no_entries(Purpose::Names));
        }
        Ok(Self {
            fields: form.fields.iter().map(|&(_, field)| field).collect(),
            other_titles: form.other_titles,
            rows,
            reading: report.finish(table.format.clone(), None),
        })
    }

    /// Fits the `--columns` of [`ReadOptions`] to a roster, whose columns are fields.
    pub(crate) fn columns_option(option: clap::Arg) -> clap::Arg {
        let any_names =
            |text: &str| Ok::<_, std::convert::Infallible>(Columns::from(text.to_owned()));
        option
            .help("What the file's columns hold, such as name,age or last,first; - skips one")
            .value_parser(any_names)
    }
}

/// Where most names are like `Reed, Ann`, turns them around and makes notes of the other rows.
fn put_first_names_first(rows: &mut Vec<RosterRow>, report: &mut Report) {
    if !most(rows.iter(), |row| first_name_first(&row.cells[NAME]).is_some()) {
        return;
    }
    rows.retain_mut(|row| match first_name_first(&row.cells[NAME]) {
        Some(name) => {
            row.cells[NAME] = name;
            true
        }
        None => {
            report.notes.add(row.line, &row.cells[NAME]);
            false
        }
    });
}

/// Which columns of a roster hold which fields.
#[derive(Default)]
struct Form {
    /// Each column that is read, and its field. The name comes first.
    fields: Vec<(usize, usize)>,
    /// The column that is added to the name.
    last_name: Option<usize>,
    other_titles: Vec<String>,
    /// The most cells that a row may have, where its own titles say so.
    width: Option<usize>,
}

impl Form {
    /// The form that `titles` give, unless none of them is for the names.
    fn under(titles: &[impl AsRef<str>], fields: &[&[&str]]) -> Option<Self> {
        let titles: Vec<_> = titles.iter().map(AsRef::as_ref).collect();
        let place = |known: &&str| titles.iter().position(|it| spelled(it) == spelled(known));
        let part = |part| titles.iter().position(|title| name_part(title) == Some(part));
        let whole = fields.get(NAME)?.iter().find_map(place).or(part(NamePart::Whole));
        let (name, last_name) = match (part(NamePart::First), part(NamePart::Last), whole) {
            (Some(first), Some(last), _) => (first, Some(last)),
            (Some(_), None, Some(whole)) if titles[whole].contains(' ') => (whole, None),
            // Beside a first name, a plain `Name` or `Nom` is the last.
            (Some(first), None, whole) => (first, whole),
            (None, last, whole) => (whole?, last),
        };
        let mut form = Self { fields: vec![(name, NAME)], last_name, ..Self::default() };
        for (field, known) in fields.iter().enumerate().skip(NAME + 1) {
            form.fields.extend(known.iter().find_map(place).map(|column| (column, field)));
        }
        for (at, &title) in titles.iter().enumerate() {
            let is_read =
                Some(at) == last_name || form.fields.iter().any(|&(column, _)| column == at);
            if !is_read && !matches!(title, "" | "-" | EXPORT_TITLE) {
                form.other_titles.push(title.into());
            }
        }
        Some(Self { width: Some(titles.len()), ..form })
    }

    /// The form that the user has `named` with `--columns`.
    fn named(named: &[String], fields: &[&[&str]]) -> Result<Option<Self>, FileProblem> {
        let Some(form) = Self::under(named, fields) else { return Ok(None) };
        match form.other_titles.first() {
            None => Ok(Some(Self { width: None, ..form })),
            Some(title) => Err(FileProblem::new(format!(
                "{} is not a field, or is named twice; use {}, with - for a column to skip",
                quoted(title),
                listed(fields.iter().filter_map(|titles| titles.first()), "or")
            ))),
        }
    }

    /// Without titles only the names are read, and only if just one column could be them.
    fn untitled(body: &Body, report: &mut Report) -> Option<Self> {
        let text_columns: Vec<_> = (0..body.width()).filter(|&at| body.is_text(at)).collect();
        let [name] = text_columns[..] else { return None };
        if body.width() > name + 1 {
            let example = format!("{}name,age", "-,".repeat(name));
            let what = format!(
                "with no titles, only the names are read; to read more, add --columns {example}"
            );
            report.warn(body.sample[0].line, what);
        }
        Some(Self { fields: vec![(name, NAME)], ..Self::default() })
    }

    /// One cell for each field.
    fn cells(&self, row: &Row, origin: Origin) -> Result<Vec<String>, FileProblem> {
        if self.width.is_some_and(|width| row.width() > width) {
            let why = "this row has more cells than there are titles; put quotes around a cell that has a comma";
            return Err(FileProblem::at_line(row.line, why));
        }
        let text = |column| {
            let cell = tidy(without_emphasis(row.cell(column)));
            // An export puts an apostrophe before a formula, except in JSON.
            if origin == Origin::Markup { cell.into_owned() } else { rearmed(&cell) }
        };
        let mut cells: Vec<_> = self.fields.iter().map(|&(column, _)| text(column)).collect();
        if let Some(last_name) = self.last_name {
            cells[NAME] = format!("{} {}", cells[NAME], text(last_name)).trim().to_owned();
        }
        Ok(cells)
    }
}

/// The form in which titles are compared, so that `Favourite colour?` is `favorite_color`.
fn spelled(title: &str) -> String {
    folded(&title.replace(['_', '-'], " ").replace([':', '*', '?'], "")).replace("our", "or")
}
