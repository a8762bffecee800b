//! The steps that every reader takes, from all that a file holds to its table.

use crate::files::evidence::keywords::are_titles;
use crate::files::evidence::phrase::word_count;
use crate::files::formats::{Directives, read_hunspell, read_json, read_sheet, read_xml};
use crate::files::layouts::read_lines;
use crate::files::report::{FileProblem, WarningDetail, Warnings, first_and_count};
use crate::files::request::Request;
use crate::files::role::{Purpose, Role};
use crate::files::table::{Cleanup, Table, has_html};
use crate::files::text::{
    Comments, Decoded, Lines, Source, is_blank, without_cloze_marks, without_fences,
};
use crate::monitor::check;

/// Documents that are text to a computer, by how they begin.
const DOCUMENTS: [(&str, &str); 2] = [("{\\rtf", "rich text (RTF)"), ("%PDF-", "a PDF")];

/// The table in `source`, with warnings of what had to be guessed.
pub(super) fn read_table(
    source: Source,
    request: &Request,
    warnings: &mut Warnings,
) -> Result<Table, FileProblem> {
    let Decoded { text, encoding, warning } = match source {
        Source::Archive(bytes) => return read_sheet(&bytes, request.monitor, warnings),
        Source::Text(decoded) => decoded,
    };
    if text.chars().all(is_blank) {
        return Err(FileProblem::Empty);
    } else if let Some((_, kind)) = DOCUMENTS.iter().find(|(start, _)| text.starts_with(start)) {
        return Err(FileProblem::Unsupported(kind));
    } else if let Some((line, detail)) = warning {
        warnings.add(line, detail);
    }
    let text = without_fences(text, request.monitor, warnings)?;
    let text = without_cloze_marks(text, request.monitor)?;
    let text = text.trim_start_matches('\u{FEFF}');

    // With a clue among the columns, `"otter": ["swims", "dives"]` is no category.
    let has_clue = request.roles.as_ref().is_some_and(|roles| roles.contains(&Role::Clue));
    let json_purpose = if has_clue { Purpose::Pairs } else { request.purpose };
    let mut table = read_json(text, json_purpose, request.monitor)
        .or_else(|| read_xml(text, request.purpose, request.monitor))
        .unwrap_or_else(|| read_plain_text(text, request, warnings))?;
    table.format = format!("{encoding}, {}", table.format);
    Ok(table)
}

/// What the head of the file declares wins over any guess.
fn read_plain_text(
    text: &str,
    request: &Request,
    warnings: &mut Warnings,
) -> Result<Table, FileProblem> {
    let &Request { purpose, monitor, .. } = request;
    let directives = Directives::read(text);
    let is_export = directives.is_anki || purpose == Purpose::Names;
    let comments = if is_export { Comments::Sparing } else { Comments::Anywhere };
    let (start, lines_above) = directives.end;
    let lines = Lines::new(&text[start..], lines_above + 1, comments, monitor);
    let may_be_hunspell = purpose == Purpose::Words && request.roles.is_none();
    let mut table = (directives.read_rows(&lines, monitor))
        .or_else(|| may_be_hunspell.then(|| read_hunspell(&lines, monitor)).flatten())
        .unwrap_or_else(|| read_lines(&lines, request, warnings))?;
    // The lines may have ended early.
    check(monitor)?;
    table.language = directives.language;
    if let Some(separator) = &table.separator {
        warn_of_rows_in_comments(&lines, separator, warnings);
    }

    let are_cards = purpose == Purpose::Words && table.separator.is_some();
    let looks_like_html = || table.sample().iter().any(|row| row.filled().any(has_html));
    let is_html = directives.is_html.unwrap_or_else(|| are_cards && looks_like_html());
    let cleanup = Cleanup::of(&table, is_html, directives.is_anki);
    match cleanup.filter(|_| purpose != Purpose::Names) {
        Some(cleanup) => cleanup.apply(table, monitor),
        None => Ok(table),
    }
}

/// `#1,the best` is a comment, but may well have been meant as a row.
fn warn_of_rows_in_comments(lines: &Lines, separator: &str, warnings: &mut Warnings) {
    let is_row = |&(_, text): &(usize, &str)| {
        // In Parlor's own format, that is how a word is put aside.
        let is_put_aside = separator == "|" && text[1..].starts_with(char::is_alphabetic);
        let key = text.split_once(separator).map(|(key, _)| key);
        key.is_some_and(|key| word_count(key) == 1)
            && !is_put_aside
            && !are_titles(text.split(separator))
    };
    if let Some(((line, text), count)) = first_and_count(lines.hashtags().filter(is_row)) {
        let key = text.split(separator).next().unwrap_or(text).to_owned();
        warnings.add(line, WarningDetail::RowsInComments { count, key });
    }
}
