//! The message of rule 9: why a file is refused, how it was split, and the options to paste.

use super::titles::Body;
use crate::files::report::FileProblem;
use crate::files::request::Purpose;
use crate::files::table::Row;
use crate::text::{joined, quoted};

/// The rows, and the cells of each, that a refusal shows.
const SHOWN_ROWS: usize = 3;
const SHOWN_CELLS: usize = 6;

/// A likely reading: what it takes the file for, and the options that ask for it.
pub(super) type Choice = (&'static str, String);

/// An error that gives the `cause`, the first rows as they were split, and the `choices`.
pub(super) fn refusal(
    body: &Body,
    purpose: Purpose,
    cause: &str,
    choices: &[Choice],
) -> FileProblem {
    let rows = (0..body.table.len().min(SHOWN_ROWS)).map(|at| shown(&body.table.row(at)));
    let mut message = format!("{cause}: {}. ", joined(rows, " "));
    for (reading, options) in choices {
        message += &format!("For {reading}, add `{options}`. ");
    }
    let titles = match purpose {
        Purpose::Words => "word and clue",
        Purpose::Pairs => "key and translation",
        Purpose::Names => "name and age",
    };
    FileProblem::new(format!(
        "{message}A first row of titles, such as {titles}, settles it for good."
    ))
}

fn shown(row: &Row) -> String {
    let cells = row.cells().take(row.width().min(SHOWN_CELLS)).map(quoted);
    let more = if row.width() > SHOWN_CELLS { " | ..." } else { "" };
    format!("[{}{more}]", joined(cells, " | "))
}

/// Refuses a table whose titles, if it has any, do not say which columns to use.
pub(crate) fn unknown_columns(body: &Body, purpose: Purpose) -> FileProblem {
    let readings: &[_] = match purpose {
        Purpose::Words => &[
            ("just the first column", "word"),
            ("a word and its clue", "word,clue"),
            ("a category first", "category,word,clue"),
            ("a category second", "word,category,clue"),
            ("words in every column", "word,word"),
        ],
        Purpose::Pairs => &[
            ("the first two columns", "key,translation"),
            ("a translation in the third", "key,-,translation"),
        ],
        Purpose::Names => &[
            ("first and last names", "first,last"),
            ("last names first", "last,first"),
            ("whole names", "name"),
        ],
    };
    let may_have_titles = body.title_line.is_none() && body.capitalized_first_row().is_some();
    let header = if may_have_titles { "--header " } else { "" };
    let choice = |&(reading, names): &(&'static str, &str)| {
        Some((reading, format!("{header}--columns {}", on_text_columns(body, names)?)))
    };
    let choices: Vec<_> = readings.iter().filter_map(choice).collect();
    let cause = match purpose {
        Purpose::Names => "no title says which column holds the names",
        _ => "no titles say what these columns hold",
    };
    refusal(body, purpose, cause, &choices)
}

/// Gives `names` to the columns of text in turn, with `-` for the others, if there are enough.
fn on_text_columns(body: &Body, names: &str) -> Option<String> {
    let mut text_columns = (0..body.width()).filter(|&at| body.is_text(at));
    let mut columns = Vec::new();
    for name in names.split(',') {
        columns.resize(text_columns.next()?, "-");
        columns.push(name);
    }
    // One name alone would ask for whole lines.
    if columns.len() == 1 {
        columns.push("-");
    }
    Some(columns.join(","))
}
