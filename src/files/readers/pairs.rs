//! Reads a vocabulary: a key and its translation from each row.

use std::path::Path;

use crate::files::formats::read_table;
use crate::files::options::{ReadOptions, Role};
use crate::files::report::{
    FileError, FileProblem, MAX_TRANSLATION_BYTES, Reading, Report, SkipReason, Tally,
};
use crate::files::request::{Purpose, Request};
use crate::files::rules::{Plan, without_emphasis};
use crate::files::table::Origin;
use crate::files::text::{Source, is_too_long, tidy};
use crate::monitor::{Monitor, Unwatched};

/// Hands each key and translation in `text`, which messages call `name`, to `accept`.
pub(crate) fn read_pairs(
    name: &str,
    text: &str,
    accept: impl FnMut(&str, &str) -> Result<(), SkipReason>,
) -> Result<Reading, FileError> {
    Source::of_text(text)
        .and_then(|source| read(name, source, &ReadOptions::default(), &Unwatched, accept))
        .map_err(|problem| problem.in_file(name))
}

/// Like [`read_pairs`], for the file at `path`. It stops when `monitor` cancels.
pub(crate) fn load_pairs(
    path: &Path,
    options: &ReadOptions,
    monitor: &dyn Monitor,
    accept: impl FnMut(&str, &str) -> Result<(), SkipReason>,
) -> Result<Reading, FileError> {
    let name = path.display().to_string();
    Source::load(path, options.encoding, monitor)
        .and_then(|source| read(&name, source, options, monitor, accept))
        .map_err(|problem| problem.in_file(&name))
}

pub(super) fn read(
    name: &str,
    source: Source,
    options: &ReadOptions,
    monitor: &dyn Monitor,
    mut accept: impl FnMut(&str, &str) -> Result<(), SkipReason>,
) -> Result<Reading, FileProblem> {
    let request = Request::new(Purpose::Pairs, options, monitor)?;
    let mut report = Report::new(name);
    let table = read_table(source, &request, &mut report)?;
    let plan = Plan::new(&table, &request, &mut report)?;
    let (Some(key), Some(translation)) = (plan.place(Role::Word), plan.place(Role::Translation))
    else {
        return Err(FileProblem::new("--columns must name one key and one translation"));
    };
    let width = plan.roles.len();
    let are_columns_named = !plan.body.titles.is_empty() || request.roles.is_some();
    let (mut annotated_keys, mut spaced_lines) = (Tally::default(), Tally::default());
    let mut has_pairs = false;
    for (step, row) in plan.body.rows().enumerate() {
        request.check_at(step)?;
        let mut cells = (row.cell(key), row.cell(translation));
        if table.origin.is_separator() && row.len() == 1 {
            let Some(halves) =
                halves_at_space(row.cell(0)).filter(|_| table.origin == Origin::Tabs && width == 2)
            else {
                report.skip(row.line, SkipReason::NoSeparator)?;
                continue;
            };
            spaced_lines.add(row.line, row.cell(0));
            cells = (halves[key], halves[translation]);
        }
        let outcome = checked_pair(cells)
            .and_then(|(key, translation)| accept(&tidy(key), &tidy(translation)));
        if let Err(reason) = outcome {
            report.skip(row.line, reason)?;
            continue;
        }
        has_pairs = true;
        // In Parlor's own format, the punctuation in a key is meant.
        if table.origin != Origin::Bars && is_annotated(cells) {
            annotated_keys.add(row.line, cells.0);
        }
        if !are_columns_named && row.len() > width && row.width() > width {
            report.warn(row.line, "only the first translation is used");
        }
    }
    report.warn_once(&spaced_lines, "a space stands for the tab", "the first cell ends there");
    if !has_pairs {
        return Err(Plan::no_entries(Purpose::Pairs));
    }
    let advice = "a key matches only as a whole, so give each word a line of its own";
    report.warn_once(&annotated_keys, "a note or a second word is in the key", advice);
    Ok(report.finish(plan.description(Purpose::Pairs), table.language.clone()))
}

/// The halves of a line whose tab was typed or pasted as spaces.
fn halves_at_space(line: &str) -> Option<[&str; 2]> {
    let (first, second) = line.split_once("  ").or_else(|| line.split_once(' '))?;
    Some([first, second.trim_start()])
}

/// A key and its translation without their marks, if they can be used.
#[inline]
fn checked_pair<'a>(cells: (&'a str, &'a str)) -> Result<(&'a str, &'a str), SkipReason> {
    let pair = (without_emphasis(cells.0), without_emphasis(cells.1));
    // Both halves of `'hello' => 'ahoy',` are quoted, whereas `'n'` alone is a word.
    let unquoted =
        |cell: &'a str| cell.trim_end_matches(',').strip_prefix('\'')?.strip_suffix('\'');
    let (key, translation) = unquoted(pair.0).zip(unquoted(pair.1)).unwrap_or(pair);
    let is_blank = |cell: &str| !cell.starts_with(char::is_alphanumeric) && tidy(cell).is_empty();
    if is_too_long(key) {
        Err(SkipReason::TooLong)
    } else if translation.len() > MAX_TRANSLATION_BYTES {
        Err(SkipReason::TranslationTooLong)
    } else if is_blank(key) {
        Err(SkipReason::NoKey)
    } else if is_blank(translation) {
        Err(SkipReason::NoTranslation)
    } else {
        Ok((key, translation))
    }
}

/// Whether `key` is like `hello, hi`, `hello / hi` or `friend (n.)`, which no text would hold.
/// A mark that the `translation` repeats is the punctuation of a phrase.
#[inline]
fn is_annotated((key, translation): (&str, &str)) -> bool {
    let is_listed_at = |mark| {
        key.contains(mark)
            && !translation.contains(mark)
            && key.split(mark).all(|it| !it.contains(' '))
    };
    key.contains(' ') && (key.ends_with(')') || is_listed_at(", ") || is_listed_at(" / "))
}
