//! Finds where the entries of a table begin: below the title of the list, and those of its columns.

use crate::files::evidence::column::{Column, Share};
use crate::files::evidence::keywords::{
    Meaning, are_roster_titles, are_titles, meaning, meaning_as_title, name_part, names_class,
    names_fact, names_group, names_list,
};
use crate::files::evidence::phrase::{
    is_capitalized, is_datum, is_in_capitals, opens_with_article, word_count,
};
use crate::files::request::Request;
use crate::files::role::Purpose;
use crate::files::table::{Origin, Row, Table, columns};
use crate::files::text::SAMPLED_HEAD;

/// Rows searched for titles. More would allow a longer preamble, but a false find would cost more.
const SEARCHED_ROWS: usize = 8;

/// The most lines in the title of a list: its name, its class and its date.
const LIST_TITLE_ROWS: usize = 3;

/// The most words in a title that is not known by its words.
const WORDS_IN_TITLE: usize = 3;

/// The rows at the top of a table that are not entries.
#[derive(Debug, Default)]
pub(super) struct Top {
    /// The number of rows above the titles of the columns, or above the entries.
    pub(super) preamble: usize,
    /// Whether the next row is the titles of the columns.
    pub(super) has_titles: bool,
    /// Whether the user or the words of those titles say so, so that no warning is needed.
    pub(super) is_sure: bool,
}

impl Top {
    pub(super) fn find(table: &Table, sample: &[Row], request: &Request) -> Self {
        // An Anki export may give titles to only some of its columns.
        let is_declared = table.titles.iter().any(|title| !title.is_empty());
        let is_markup = table.origin == Origin::Markup;
        let is_titled_by_markup = is_declared && is_markup;
        match request.has_header {
            Some(true) if !sample.is_empty() && !is_titled_by_markup => {
                return Self { preamble: 0, has_titles: true, is_sure: true };
            }
            None if !is_declared => {}
            _ => return Self::default(),
        }
        let is_list_title = |&at: &usize| match request.purpose {
            _ if is_markup || at == LIST_TITLE_ROWS => false,
            Purpose::Words => is_title_of_list(&sample[at..]),
            Purpose::Names => is_title_of_roster(&sample[at..], request.roles.is_some()),
            Purpose::Pairs => false,
        };
        let preamble = (0..sample.len()).take_while(is_list_title).count();
        let is_titles = |&at: &usize| {
            let (above, rows) = sample.split_at(at);
            match width(&rows[0]) {
                ..=1 => {
                    !is_markup
                        && at >= preamble
                        && is_lone_title(rows, at - preamble, request.purpose)
                }
                _ => are_column_titles(above, rows, request.purpose),
            }
        };
        // Lines of one cell are no pairs, so any number of them may come before the titles.
        let below_prose = (sample.iter().take(SAMPLED_HEAD).position(|row| width(row) > 1))
            .filter(|_| request.purpose == Purpose::Pairs);
        match (0..sample.len().min(SEARCHED_ROWS)).chain(below_prose).find(is_titles) {
            Some(at) => {
                let is_sure = sample[at].filled().any(is_known) || numbers_columns(&sample[at]);
                Self { preamble: at, has_titles: true, is_sure }
            }
            None => Self { preamble, ..Self::default() },
        }
    }
}

fn width(row: &Row) -> usize {
    row.filled().count()
}

fn is_known(title: &str) -> bool {
    meaning_as_title(title).is_some()
        || name_part(title).is_some()
        || names_group(title)
        || names_fact(title)
}

/// Whether the first of `rows`, which has several cells, is the titles of their columns.
fn are_column_titles(above: &[Row], rows: &[Row], purpose: Purpose) -> bool {
    let [row, body @ ..] = rows else { return false };
    // A row like the titles but above them is an entry, and then so are they. `version,2` is not
    // like them.
    let text_cells = |row: &Row| row.filled().filter(|cell| !is_datum(cell)).count();
    let is_first = above.iter().all(|other| text_cells(other) < text_cells(row));
    let has_columns = body.is_empty() || Share::of(body, |it| it.len() > 1).is_most();
    let is_first = is_first && (above.is_empty() || has_columns);
    let is_word = |cell: &str| word_count(cell) == 1 && meaning(cell) == Some(Meaning::Word);
    let is_named = match purpose {
        // A roster may open with such rows as `Teacher,Mrs Smith`.
        Purpose::Names => {
            are_roster_titles(row.filled())
                && !row.filled().any(is_datum)
                && (is_first || row.filled().filter(|cell| is_known(cell)).count() > 1)
        }
        // With nothing below it, a row is likelier the only entry.
        Purpose::Words if body.is_empty() => {
            are_titles(row.filled()) && row.filled().any(is_word) && is_first
        }
        _ => are_titles(row.filled()) && !body.is_empty() && is_first,
    };
    let opens_table = is_first && has_columns && above.iter().all(|other| width(other) <= 1);
    let is_numbered = purpose == Purpose::Words && !body.is_empty() && numbers_columns(row);
    is_named || opens_table && (is_numbered || stands_out(row, body, purpose))
}

/// Whether `row` is `1,2,3`, as above a list for each week. Two numbers may be the list's size.
fn numbers_columns(row: &Row) -> bool {
    width(row) > 2 && row.filled().zip(1..).all(|(cell, place)| cell.parse() == Ok(place))
}

/// Whether `row` differs from the `body` below it as titles do, in any language.
fn stands_out(row: &Row, body: &[Row], purpose: Purpose) -> bool {
    let columns = columns(body);
    let cells: Vec<_> = row.cells().zip(&columns).filter(|(cell, _)| !cell.is_empty()).collect();
    let all = |test: &dyn Fn(&str, &Column) -> bool| cells.iter().all(|(cell, it)| test(cell, it));
    if cells.len() < 2 || !all(&|cell, _| !opens_with_article(cell)) {
        return false;
    }
    // A roster has few ways to go wrong, so one row of numbers will do.
    let fewest = if purpose == Purpose::Names { 1 } else { 2 };
    let is_data =
        |column: &Column| column.len() >= fewest && column.share(is_datum).is_nearly_all();
    let is_above_data = cells.iter().any(|(_, column)| is_data(column))
        && all(&|cell, column| !is_datum(cell) || !column.share(is_datum).is_most());
    let are_labels = all(&|cell, _| word_count(cell) <= WORDS_IN_TITLE && !is_datum(cell));
    if is_above_data || purpose != Purpose::Words || !are_labels {
        return is_above_data;
    }
    let is_formal = |cell: &str| !cell.starts_with(char::is_lowercase);
    let is_named = |cell: &str, column: &Column| {
        names_group(cell) && !column.names_groups()
            || is_formal(cell) && (meaning(cell).is_some() || names_fact(cell))
    };
    let is_telling = |cell: &str| matches!(meaning(cell), Some(Meaning::Word | Meaning::Clue));
    all(&is_named)
        || row.filled().any(is_telling) && row.filled().all(is_formal)
        || body.len() > 1 && row.filled().all(names_fact)
        || body.len() > 1
            && all(&|cell, it| is_unlike(cell, it) || is_formal(cell) && is_named(cell, it))
}

/// Whether `row` has a well-known title, or capitals that all the pairs of the `body` lack. That is
/// too little to drop it on: `Monday|Moonday` may open a vocabulary.
pub(super) fn could_be_titles_of_pairs(row: &Row, body: &[Row]) -> bool {
    let is_telling = |cell: &str| {
        use Meaning::{Clue, Language, Translation, Word};
        word_count(cell) <= WORDS_IN_TITLE
            && matches!(meaning(cell), Some(Word | Clue | Translation | Language))
    };
    let columns = columns(body);
    let has_own_capital = |(cell, column): (&str, &Column)| {
        is_capitalized(cell) && column.share(is_capitalized).count == 0
    };
    let is_long = body.len() >= SEARCHED_ROWS;
    width(row) > 1
        && is_long
        && (row.filled().any(is_telling) || row.cells().zip(&columns).all(has_own_capital))
}

/// Whether `cell` has a form that the cells of its `column` lack.
fn is_unlike(cell: &str, column: &Column) -> bool {
    let is_alone_in = |form: fn(&str) -> bool| form(cell) && !column.share(form).is_some();
    let is_plural = is_alone_in(|cell| cell.ends_with(['s', 'S'])) && column.len() > 2;
    [is_capitalized, is_in_capitals, is_datum].into_iter().any(is_alone_in)
        || cell.starts_with(char::is_uppercase) && is_plural
}

/// Whether the first of `rows` is the title of the only column, with this many `entries_above`.
fn is_lone_title(rows: &[Row], entries_above: usize, purpose: Purpose) -> bool {
    let Some(title) = rows[0].filled().next() else { return false };
    let has_own_line = rows.get(1).is_none_or(|next| next.line > rows[0].line);
    let body = Column::new(rows[1..].iter().map(|row| row.filled().next().unwrap_or_default()));
    // `term` may as well be an entry.
    let is_plain =
        ["word", "words", "phrases", "terms"].iter().any(|it| it.eq_ignore_ascii_case(title));
    let is_word = is_plain || is_unlike(title, &body) && meaning(title) == Some(Meaning::Word);
    has_own_line
        && match purpose {
            // The name of the class may be any one line.
            Purpose::Names => entries_above <= 1 && name_part(title).is_some(),
            Purpose::Words => entries_above == 0 && is_word && rows.len() > 1,
            Purpose::Pairs => false,
        }
}

/// Whether the first of `rows` is the title of a whole word list, such as `My spelling words`.
fn is_title_of_list(rows: &[Row]) -> bool {
    let [first, body @ ..] = rows else { return false };
    let title = first.cell(0);
    if width(first) != 1 || body.len() < 2 || body[0].line == first.line {
        return false;
    }
    let wide = Share::of(body, |row| width(row) > 1);
    if wide.is_most() {
        return names_list(title) || word_count(title) > 2 && wide.is_nearly_all();
    }
    let is_above_words =
        Share::of(body, |row| row.filled().all(|it| word_count(it) == 1)).is_usual();
    let is_above_headings = first.heading.category.is_empty()
        && body.iter().all(|row| !row.heading.category.is_empty());
    let is_formal_phrase = is_capitalized(title) && word_count(title) > 1;
    is_above_words && (names_list(title) || is_above_headings && is_formal_phrase)
}

/// Whether the first of `rows` is the title of a roster, such as `Class 3B`. A mere gap below a
/// line is not enough where the user `has_named` the columns.
fn is_title_of_roster(rows: &[Row], has_named: bool) -> bool {
    let [first, body @ ..] = &rows[..rows.len().min(SEARCHED_ROWS)] else { return false };
    let Some(next) = body.first() else { return false };
    let is_telling = |row: &Row| names_list(row.cell(0)) || names_class(row.cell(0));
    let is_set_apart = next.line > first.line + 1
        && next.heading == first.heading
        && body.len() > 1
        && body.windows(2).all(|pair| pair[1].line == pair[0].line + 1);
    let is_name = first.cell(0).chars().all(char::is_alphabetic);
    width(first) == 1
        && (is_telling(first) && !Share::of(body, is_telling).is_most()
            || is_set_apart && !is_name && !has_named)
}
