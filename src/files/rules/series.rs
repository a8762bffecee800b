//! Rule 5: lines in which every item is a word, such as `fig, plum, pear`.

use super::has_words;
use super::lines::{Kind, Line, sampled_entries};
use super::separator::Separator;
use crate::files::known_titles::names_section;
use crate::files::options::Role;
use crate::files::report::FileProblem;
use crate::files::request::{Purpose, Request};
use crate::files::table::{Heading, MAX_COLUMNS, Origin, Table, most, usual};
use crate::files::text::trim;

/// Fewer items may be a word and its clue.
const LEAST_ITEMS: usize = 3;

/// Fewer words with only spaces between them are a phrase.
const LEAST_SPACED_WORDS: usize = 5;

/// How the words of a series are laid out.
#[derive(Clone, Copy)]
pub(super) enum Series<'a> {
    Plain(Separator<'a>),
    /// As in `Fruit: fig, plum, pear`.
    Labeled,
}

impl<'a> Series<'a> {
    /// The series that `lines` are, if they are one. `separator` is what rule 4 found.
    pub(super) fn find(
        lines: &[Line],
        separator: Option<Separator<'a>>,
        request: &Request,
    ) -> Option<Self> {
        if request.purpose == Purpose::Pairs || request.options.header {
            return None;
        }
        let entries = sampled_entries(lines);
        let are_labeled = |least| {
            separator == Some(Separator::COLON) && most(&entries, |it| is_labeled_series(it, least))
        };
        match request.roles.as_deref() {
            Some([Role::Category, Role::Word]) => return are_labeled(2).then_some(Self::Labeled),
            Some(_) => return None,
            None if are_labeled(LEAST_ITEMS) => return Some(Self::Labeled),
            None => {}
        }
        let is_spaced = separator.is_none_or(|it| it == Separator::SPACE);
        let separator = separator.unwrap_or(Separator::SPACE);
        let rows: Vec<_> = entries.iter().map(|line| items(line, separator)).collect();
        let is_series = if is_spaced {
            request.purpose == Purpose::Words
                && matches!(&rows[..], [row] if row.len() >= LEAST_SPACED_WORDS)
        } else if has_one_line_to_a_heading(lines) {
            usual(rows.iter().map(Vec::len)) >= LEAST_ITEMS
        } else {
            // Uneven rows of people are a table, such as one of teams.
            request.purpose == Purpose::Words && are_uneven_words(&rows)
        };
        is_series.then_some(Self::Plain(separator))
    }

    /// A table with a row for each word.
    pub(super) fn read(self, lines: &[Line], request: &Request) -> Result<Table, FileProblem> {
        let (between_cells, between_words) = match self {
            Self::Plain(separator) => (separator, separator),
            Self::Labeled => (Separator::COLON, Separator::COMMA),
        };
        let mut table = Table::new(format!("a series split at {between_words}"), Origin::Lines);
        table.titles = Some(Vec::new());
        let has_categories = request.roles.is_some();
        for line in lines {
            if let Some(heading) = line.heading(Some(between_cells)) {
                table.set_heading(heading)?;
                continue;
            }
            let (mut label, mut words) = ("", line.text);
            if let (Self::Labeled, Some(halves)) = (self, line.text.split_once(':')) {
                (label, words) = (trim(halves.0).trim_matches('*'), halves.1);
                table.set_heading(Heading::named(label))?;
            }
            let mut words = between_words.split(words, usize::MAX).peekable();
            while let Some(word) = words.next() {
                request.check_at(table.len())?;
                let last = trim(&word).trim_end_matches('.');
                let word = match words.peek() {
                    Some(_) => &word,
                    None => last.strip_prefix("and ").unwrap_or(last),
                };
                // `--columns category,word` expects both cells.
                table.add_row(
                    line.number(),
                    has_categories.then_some(label).into_iter().chain([word]),
                )?;
            }
        }
        Ok(table)
    }
}

/// The first items of `line`, without the empty ones.
fn items(line: &str, separator: Separator) -> Vec<String> {
    let cells = separator.split(line, usize::MAX).take(MAX_COLUMNS);
    cells.map(|cell| trim(&cell).to_owned()).filter(|item| !item.is_empty()).collect()
}

fn is_single_word(item: &str) -> bool {
    !has_words(item, 2) && item.contains(char::is_alphabetic)
}

fn is_labeled_series(line: &str, least_items: usize) -> bool {
    let words = line.split_once(':').map_or(Vec::new(), |(_, rest)| items(rest, Separator::COMMA));
    let is_section = line.split_once(':').is_some_and(|(label, _)| names_section(trim(label)));
    (words.len() >= least_items || is_section) && most(&words, |it| is_single_word(it))
}

/// Whether no entry stands right below another, as in a file of one line.
fn has_one_line_to_a_heading(lines: &[Line]) -> bool {
    !lines
        .array_windows()
        .any(|[above, below]| above.kind == Kind::Entry && below.kind == Kind::Entry)
}

/// Whether `rows` are single words that were wrapped anywhere, rather than set in columns.
fn are_uneven_words(rows: &[Vec<String>]) -> bool {
    let usual_len = usual(rows.iter().map(Vec::len));
    let long_rows = rows.iter().filter(|row| row.len() >= LEAST_ITEMS).count();
    // The `Animals` of `Animals,otter,fox` may be a category.
    let has_label = |row: &Vec<String>| {
        let has_capital = |item: &String| item.starts_with(char::is_uppercase);
        matches!(&row[..], [first, second, ..] if has_capital(first) && !has_capital(second))
    };
    2 * long_rows >= rows.len()
        && !most(rows, |row| row.len() == usual_len)
        && most(rows, |row| most(row, |it| is_single_word(it)) && !has_label(row))
}
