//! Reads a vocabulary: a key and its translation from each row.

use std::borrow::Cow;
use std::path::Path;

use super::pipeline::read_table;
use crate::files::evidence::fields::Separator;
use crate::files::evidence::phrase::word_count;
use crate::files::options::ReadOptions;
use crate::files::plan::Plan;
use crate::files::report::{
    Ambiguity, FileError, FileProblem, SkipReason, Warning, WarningDetail, Warnings,
    first_and_count,
};
use crate::files::request::Request;
use crate::files::role::{Purpose, Role};
use crate::files::table::Row;
use crate::files::text::{Source, is_too_long, tidy};
use crate::monitor::{Monitor, Unwatched, check};

/// The most bytes in a translation. It bounds how much a text can grow when translated.
const MAX_TRANSLATION_BYTES: usize = 4096;

/// How a vocabulary was read.
pub(crate) struct Reading {
    /// Its encoding, format and columns.
    pub(crate) reading: String,
    /// The code of the language that it declares.
    pub(crate) language: Option<String>,
    pub(crate) warnings: Vec<Warning>,
}

/// Hands each key and translation in `text` to `accept`.
pub(crate) fn read_pairs(
    name: &str,
    text: &str,
    accept: impl FnMut(&str, &str) -> Result<(), SkipReason>,
) -> Result<Reading, FileError> {
    let report = Source::of_text(text)
        .and_then(|it| read(name, it, &ReadOptions::default(), &Unwatched, accept));
    report.map_err(|problem| problem.in_file(name))
}

/// Like [`read_pairs`], for the file at `path`. It stops when `monitor` cancels.
pub(crate) fn load_pairs(
    path: &Path,
    options: &ReadOptions,
    monitor: &dyn Monitor,
    accept: impl FnMut(&str, &str) -> Result<(), SkipReason>,
) -> Result<Reading, FileError> {
    let name = path.display().to_string();
    let source = Source::load(path, options.encoding, monitor);
    source
        .and_then(|it| read(&name, it, options, monitor, accept))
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
    let mut warnings = Warnings::new(name);
    let table = read_table(source, &request, &mut warnings)?;
    let plan = Plan::new(&table, &request, &mut warnings)?;
    let places = plan.place(Role::Word).zip(plan.place(Role::Translation));
    let (key_column, translation_column) = places.ok_or(FileProblem::NoPairs)?;
    let separator = table.separator.as_deref();
    let mends_tabs = separator == Some("\t") && plan.width == 2;
    if mends_tabs {
        warn_of_spaces_for_tabs(&plan, key_column, &mut warnings);
    }
    // In Parlor's own format, the punctuation in a key is meant.
    let (mut has_pairs, mut checks_keys) = (false, separator != Some("|"));
    let is_plain = table.is_plain();
    for row in plan.rows() {
        check(monitor)?;
        let mended = mends_tabs.then(|| halved_at_space(&row)).flatten();
        let cell = |column: usize| mended.map_or(row.cell(column), |cells| cells[column]);
        let rejoined = plan.rejoined(&row, translation_column);
        let (key, translation) =
            (cell(key_column), rejoined.as_deref().unwrap_or(cell(translation_column)));
        let tidy =
            |text| if is_plain && rejoined.is_none() { Cow::Borrowed(text) } else { tidy(text) };
        if let Some(separator) = separator.filter(|_| row.len() == 1 && mended.is_none()) {
            warnings.add(row.line, WarningDetail::NoSeparator(separator.into()));
            continue;
        } else if let Err(reason) =
            check_pair(key, translation).and_then(|()| accept(&tidy(key), &tidy(translation)))
        {
            warnings.skipped(row.line, reason)?;
            continue;
        }
        has_pairs = true;
        if checks_keys && is_annotated(key, translation) {
            checks_keys = false;
            warnings.add(row.line, WarningDetail::Guess(Ambiguity::of_annotated_key(key)));
        }
        if rejoined.is_none() && plan.width == 2 && row.is_wider_than(2) {
            warnings.add(row.line, WarningDetail::ExtraFields);
        }
    }
    let reading = plan.description(Purpose::Pairs);
    has_pairs
        .then(|| Reading {
            reading,
            language: table.language.clone(),
            warnings: warnings.into_list(),
        })
        .ok_or(FileProblem::NoPairs)
}

/// The halves of a row of one cell, whose tab was typed or pasted as spaces.
fn halved_at_space<'a>(row: &Row<'a>) -> Option<[&'a str; 2]> {
    let text = (row.len() == 1).then(|| row.cell(0))?;
    let space = Separator::Gap.find(text).or_else(|| Separator::Space.find(text))?;
    Some([&text[..space.start], &text[space.end..]])
}

fn warn_of_spaces_for_tabs(plan: &Plan, key_column: usize, warnings: &mut Warnings) {
    let mended = plan.rows().filter_map(|row| Some((row.line, halved_at_space(&row)?)));
    if let Some(((line, halves), count)) = first_and_count(mended) {
        let key = halves[key_column].to_owned();
        warnings.add(line, WarningDetail::SpaceForTab { count, key });
    }
}

/// Whether `key` is like `hello, hi`, `hello / hi` or `friend (n.)`, which no text would hold.
/// A mark that the `translation` repeats is the punctuation of a phrase.
fn is_annotated(key: &str, translation: &str) -> bool {
    let is_word = |item: &str| word_count(item) == 1;
    let is_listed_at =
        |mark| key.contains(mark) && !translation.contains(mark) && key.split(mark).all(is_word);
    key.ends_with(')') && key.contains(" (") || [", ", " / "].into_iter().any(is_listed_at)
}

fn check_pair(key: &str, translation: &str) -> Result<(), SkipReason> {
    if key.is_empty() {
        Err(SkipReason::NoKey)
    } else if translation.is_empty() {
        Err(SkipReason::NoTranslation)
    } else if is_too_long(key) {
        Err(SkipReason::TooLong)
    } else if translation.len() > MAX_TRANSLATION_BYTES {
        Err(SkipReason::TranslationTooLong(MAX_TRANSLATION_BYTES))
    } else {
        Ok(())
    }
}
