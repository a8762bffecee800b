//! Reads a roster: a column of names, or several fields under their titles.

use std::path::Path;

use super::pipeline::read_table;
use crate::files::evidence::column::Column;
use crate::files::evidence::keywords::{NamePart, name_part, names_total};
use crate::files::options::{Columns, ReadOptions};
use crate::files::plan::Plan;
use crate::files::report::{
    Ambiguity, FileError, FileProblem, SkipReason, Warning, WarningDetail, Warnings,
};
use crate::files::request::Request;
use crate::files::role::Purpose;
use crate::files::table::{Origin, Row, columns};
use crate::files::text::Source;
use crate::monitor::{Monitor, check};
use crate::text::formulas::rearmed;
use crate::text::{counted, folded, listed, quoted};

/// The most rows in a roster: a large school, and a bound on memory.
const MAX_ROWS: usize = 100_000;

/// The name comes first among the fields.
const NAME: usize = 0;

/// The rows of a roster, with every answer as it was typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Roster {
    /// The place of each field that it has, among those known. The name is one of them.
    pub(crate) fields: Vec<usize>,
    /// The titles of the columns that are no field.
    pub(crate) other_titles: Vec<String>,
    pub(crate) rows: Vec<RosterRow>,
    /// What was guessed, and the rows that are not people.
    pub(crate) warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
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
        let (request, mut warnings) =
            (Request::new(Purpose::Names, options, monitor)?, Warnings::new(name));
        let table = read_table(source, &request, &mut warnings)?;
        let plan = Plan::new(&table, &request, &mut warnings)?;
        if plan.sample.is_empty() {
            return Err(FileProblem::NoNames);
        }
        let form = match &options.columns {
            Some(named) => Form::named(named.names(), fields)?,
            None if plan.titles.is_empty() => Form::untitled(&plan.sample, &mut warnings),
            None => Form::under(&plan.titles, fields),
        };
        if !form.fields.iter().any(|&(_, field)| field == NAME) {
            let why = "no column holds the names; say which does, as in --columns=-,name,age";
            return Err(FileProblem::columns(why));
        }
        let mut rows = Vec::new();
        for row in plan.rows() {
            check(monitor)?;
            if rows.len() == MAX_ROWS {
                let most = counted(MAX_ROWS as u64, "row");
                return Err(FileProblem::columns(format!("a roster can have at most {most}")));
            } else if table.origin != Origin::Markup && row.filled().next().is_some_and(names_total)
            {
                warnings.skipped(row.line, SkipReason::Total)?;
            } else {
                rows.push(RosterRow { line: row.line, cells: form.cells(&row, table.origin)? });
            }
        }
        if rows.is_empty() {
            return Err(FileProblem::NoNames);
        }
        let fields = form.fields.iter().map(|&(_, field)| field).collect();
        Ok(Self { fields, other_titles: form.other_titles, rows, warnings: warnings.into_list() })
    }

    /// Fits the `--columns` of [`ReadOptions`] to a roster, whose columns are fields.
    pub(crate) fn columns_option(option: clap::Arg) -> clap::Arg {
        let any_names =
            |text: &str| Ok::<_, std::convert::Infallible>(Columns::from(text.to_owned()));
        option
            .help("What the file's columns hold, such as name,age; - skips one")
            .value_parser(any_names)
    }
}

/// Which columns of a roster hold which fields.
#[derive(Default)]
struct Form {
    /// Each column that is read, and its field.
    fields: Vec<(usize, usize)>,
    /// The column that is added to the name.
    last_name: Option<usize>,
    other_titles: Vec<String>,
    /// The most cells that a row may have, where its own titles say so.
    width: Option<usize>,
}

impl Form {
    fn under(titles: &[impl AsRef<str>], fields: &[&[&str]]) -> Self {
        let spelled = |title: &str| {
            folded(&title.replace(['_', '-'], " ").replace([':', '*', '?'], ""))
                .replace("our", "or")
        };
        let titles: Vec<_> = titles.iter().map(AsRef::as_ref).collect();
        let place = |known: &&str| titles.iter().position(|title| spelled(title) == spelled(known));
        let part = |part| titles.iter().position(|title| name_part(title) == Some(part));
        let whole = fields.get(NAME).and_then(|known| known.iter().find_map(place));
        let (name, last_name) = match (part(NamePart::First), whole.or(part(NamePart::Whole))) {
            // Beside a first name, `Name` or `Nom` is the last.
            (Some(first), whole) => match (part(NamePart::Last), whole) {
                (None, Some(whole)) if titles[whole].contains(' ') => (Some(whole), None),
                (last, whole) => (Some(first), last.or(whole)),
            },
            (None, whole) => (whole, part(NamePart::Last).filter(|_| whole.is_some())),
        };
        let answers = fields.iter().enumerate().skip(NAME + 1);
        let answers =
            answers.filter_map(|(field, known)| Some((known.iter().find_map(place)?, field)));
        let mut fields: Vec<_> = name.map(|at| (at, NAME)).into_iter().chain(answers).collect();
        fields.sort_unstable();
        let is_other = |&at: &usize| {
            !matches!(titles[at], "" | "-")
                && Some(at) != last_name
                && fields.iter().all(|it| it.0 != at)
        };
        let other_titles = (0..titles.len()).filter(is_other).map(|at| titles[at].into()).collect();
        Self { fields, last_name, other_titles, width: Some(titles.len()) }
    }

    /// The form that the user has `named` with `--columns`.
    fn named(named: &[String], fields: &[&[&str]]) -> Result<Self, FileProblem> {
        let form = Self { width: None, ..Self::under(named, fields) };
        match form.other_titles.first() {
            None => Ok(form),
            Some(title) => Err(FileProblem::columns(format!(
                "{} is not a field, or is named twice; use {}, with - for a column to skip",
                quoted(title),
                listed(fields.iter().filter_map(|titles| titles.first()), "or")
            ))),
        }
    }

    /// Without titles only the names are read, from the first column that could be them.
    fn untitled(sample: &[Row], warnings: &mut Warnings) -> Self {
        let columns = columns(sample);
        let Some(name) = columns.iter().position(Column::is_text) else { return Self::default() };
        if columns[name + 1..].iter().any(|column| column.len() > 0) {
            let taken = format!("with no titles, only the names in column {} are read", name + 1);
            let example = format!("{}name,age", "-,".repeat(name));
            let guess = Ambiguity::of_columns(taken, "to name the columns", &example);
            warnings.add(sample[0].line, WarningDetail::Guess(guess));
        }
        Self { fields: vec![(name, NAME)], ..Self::default() }
    }

    /// One cell for each field.
    fn cells(&self, row: &Row, origin: Origin) -> Result<Vec<String>, FileProblem> {
        if self.width.is_some_and(|width| row.is_wider_than(width)) {
            let why = "this row has more cells than there are titles; put quotes around a cell that has a comma";
            return Err(FileProblem::Columns { why: why.into(), line: Some(row.line) });
        }
        // Only JSON and XML have no defused formulas.
        let text =
            |at| if origin == Origin::Markup { row.cell(at).into() } else { rearmed(row.cell(at)) };
        let cell = |&(at, field): &(usize, usize)| match self.last_name {
            Some(last) if field == NAME => format!("{} {}", text(at), text(last)).trim().to_owned(),
            _ => text(at),
        };
        Ok(self.fields.iter().map(cell).collect())
    }
}
