//! Turns text into a table by rules 3 to 5: it picks the lines and the separator, and splits them.

use super::ambiguity::leftover_in;
use super::has_words;
use super::lines::{self, Kind, Line, sampled_entries, without_marker};
use super::separator::{Separator, unquoted};
use super::series::Series;
use super::titles::{TOP_ROWS, are_known_titles};
use crate::files::options::Role;
use crate::files::report::{FileProblem, Report};
use crate::files::request::{Purpose, Request};
use crate::files::table::{MAX_COLUMNS, Origin, Table, most, usual};
use crate::files::text::trim;
use crate::text::quoted;

/// The rows of `text`. A sheet or a header may have `declared` its separator.
pub(crate) fn read_lines(
    text: &str,
    declared: Option<Separator>,
    request: &Request,
    report: &mut Report,
) -> Result<Table, FileProblem> {
    let mut lines = lines::scan(text, request)?;
    let given = declared.or(request.options.separator.as_deref().map(Separator::named));
    lines::keep_fenced(&mut lines, report);
    if given.is_none() && request.roles.is_none() {
        refuse_program(&lines)?;
    }
    let titles = find_titles(&lines, given, request);
    if titles.is_none() {
        lines::mark_outdented_headings(&mut lines);
    }
    lines::take_off_markers(&mut lines, titles.is_some(), report);
    if !request.options.no_header {
        lines::take_off_title(&mut lines, report);
    }

    let titled = titles.map(|(separator, _)| separator);
    let separator = given.or(titled).or_else(|| find_separator(&lines, request));
    if request.purpose == Purpose::Names {
        // A roster has no categories, and no line of it should go unmentioned.
        for line in lines.iter().filter(|line| line.heading(separator).is_some()) {
            report.notes.add(line.number(), trim(line.text));
        }
    }
    if declared.is_none() {
        take_off_comments(&mut lines, separator, request);
    }
    if titles.is_none()
        && let Some(series) = Series::find(&lines, separator, request)
    {
        return series.read(&lines, request);
    }
    let Some(mut separator) = separator else {
        return if are_in_twos(&lines, request) {
            read_twos(&lines, request, report)
        } else {
            read_rows(&lines, Table::new("one entry a line", Origin::Lines), None, request)
        };
    };
    let entries = sampled_entries(&lines);
    if given.or(titled).is_none() && separator == Separator::TAB && are_aligned_by_tabs(&entries) {
        separator = Separator::Run("\t");
    }
    let limit = column_limit(&entries, separator, titles.map(|(_, count)| count), request);
    let origin = match separator {
        _ if declared.is_some() => Origin::Declared,
        Separator::TAB | Separator::Run("\t") => Origin::Tabs,
        Separator::BAR => Origin::Bars,
        Separator::Mark(":" | "=") => Origin::Labels,
        _ => Origin::Punctuation,
    };
    let format = match separator {
        Separator::COMMA => "CSV".to_owned(),
        _ => format!("lines split at {separator}"),
    };
    read_rows(&lines, Table::new(format, origin), Some((separator, limit)), request)
}

/// Refuses source code such as `words = ['otter', 'maple']`, whose punctuation would be misread.
fn refuse_program(lines: &[Line]) -> Result<(), FileProblem> {
    let opens_literal = |text: &str| {
        let inside = trim(text).strip_prefix(['[', '{', '(']).map(trim);
        inside.is_some_and(|it| it.is_empty() || it.starts_with(['\'', '"', '[', '{', '(']))
    };
    let is_code = |line: &&Line| {
        let is_value = |value| opens_literal(value) || trim(value).starts_with("\"\"\"");
        opens_literal(line.text)
            || line.text.contains(".split(")
            || line.text.split_once('=').is_some_and(|(_, value)| is_value(value))
    };
    match lines.iter().take(TOP_ROWS).find(is_code) {
        Some(line) => Err(FileProblem::at_line(
            line.number(),
            "this is part of a program, not a list; save just the words, one to a line or as \
             strict JSON",
        )),
        None => Ok(()),
    }
}

/// The separator that sets off known titles near the top, and the number of those titles.
fn find_titles<'a>(
    lines: &[Line],
    given: Option<Separator<'a>>,
    request: &Request,
) -> Option<(Separator<'a>, usize)> {
    let separators = if given.is_some() { given.as_slice() } else { &Separator::USUAL };
    for (at, line) in lines.iter().enumerate().take(TOP_ROWS) {
        // Below the first line, `to,I|x` is an entry that happens to hold two known titles.
        let to_try = if at == 0 { separators.len() } else { 1 };
        let in_line = separators.iter().filter(|separator| separator.is_in(line.text));
        for &separator in in_line.take(to_try) {
            let cells: Vec<_> = separator.split(line.text, usize::MAX).take(MAX_COLUMNS).collect();
            let titles: Vec<_> = cells.iter().map(|cell| trim(cell)).collect();
            if are_known_titles(&titles, request.purpose)
                && (at == 0 || most(sampled_entries(&lines[at..]), |it| separator.is_in(it)))
            {
                return Some((separator, titles.len())).filter(|_| !request.options.no_header);
            }
        }
    }
    None
}

/// The first separator that most entries have, or else one that is called for all the same.
fn find_separator(lines: &[Line], request: &Request) -> Option<Separator<'static>> {
    let mut entries = sampled_entries(lines);
    if entries.is_empty() {
        // Every line looked like a heading, as `Week 1: fig` does.
        entries = lines.iter().take(TOP_ROWS).map(|line| trim(line.text)).collect();
    }
    let named = request.roles.as_deref();
    let wants_whole_lines = named.is_some_and(|roles| roles.len() == 1);
    let divides = |separator: Separator, line: &str| {
        let filled = separator.split(line, usize::MAX).filter(|cell| !trim(cell).is_empty());
        separator.is_in(line) && filled.take(2).count() == 2
    };
    let in_use: Vec<_> = (Separator::USUAL.into_iter())
        .filter(|separator| !(wants_whole_lines && separator.is_punctuation()))
        .filter(|&separator| entries.iter().any(|line| divides(separator, line)))
        .collect();

    let common = in_use.iter().find(|separator| most(&entries, |line| separator.is_in(line)));
    match (common.copied(), named) {
        (Some(Separator::COMMA), None)
            if request.purpose == Purpose::Names && most(&entries, |it| is_surname_first(it)) =>
        {
            None
        }
        // A number may tell two names apart, as in `Player 2`.
        (Some(Separator::FinalNumber), None) if request.purpose == Purpose::Names => None,
        (Some(separator), _) => Some(separator),
        (None, Some([Role::Word, Role::Word])) if in_use.is_empty() => Some(Separator::SPACE),
        (None, Some(_)) => in_use.first().copied(),
        (None, None) => in_use.first().copied().filter(|separator| !separator.is_punctuation()),
    }
}

/// Whether `line` is like `Reed, Ann`, rather than a name and an answer.
fn is_surname_first(line: &str) -> bool {
    line.split_once(", ").is_some_and(|(surname, given)| {
        !has_words(surname, 2) && !given.contains(|c: char| c.is_ascii_digit() || ",@".contains(c))
    })
}

/// Cuts each line at ` # `, unless that may be part of a clue or of a roster's answers.
fn take_off_comments(lines: &mut [Line], separator: Option<Separator>, request: &Request) {
    let has_clues = request.purpose == Purpose::Words && separator.is_some();
    if has_clues || request.purpose == Purpose::Names {
        return;
    }
    for line in lines.iter_mut().filter(|line| line.text.contains('#')) {
        if let Some((entry, _)) = line.text.split_once(" # ")
            && entry.matches('"').count().is_multiple_of(2)
        {
            line.text = entry;
        }
    }
}

/// Whether two columns were lined up with as many tabs as each line needed.
fn are_aligned_by_tabs(entries: &[&str]) -> bool {
    let filled = |line: &str| line.split('\t').filter(|cell| !trim(cell).is_empty()).count();
    entries.iter().any(|line| trim(line).contains("\t\t"))
        && entries.iter().all(|it| filled(it) <= 2)
}

/// The column that takes the rest of its line, counting from 1.
fn column_limit(
    entries: &[&str],
    separator: Separator,
    title_count: Option<usize>,
    request: &Request,
) -> usize {
    let named = request.roles.as_deref().unwrap_or_default();
    let is_all_words = named.ends_with(&[Role::Word, Role::Word]);
    if !separator.is_punctuation() || is_all_words || request.purpose == Purpose::Names {
        return usize::MAX;
    }
    let rows: Vec<Vec<_>> = (entries.iter().filter(|line| separator.is_in(line)))
        .map(|line| separator.split(line, usize::MAX).take(MAX_COLUMNS).collect())
        .collect();
    let is_spaced = most(&rows, |row| row.get(1).is_some_and(|cell| cell.starts_with(' ')));
    if (is_spaced || separator == Separator::SPACE)
        && matches!(named.last(), Some(Role::Clue | Role::Translation))
    {
        return named.len();
    }
    // In `hello,ahoy, matey`, the comma with a space after it is punctuation.
    let is_own_column = |cell: &str| is_spaced || !cell.starts_with(' ');
    let count = usual(rows.iter().map(|row| row.iter().filter(|it| is_own_column(it)).count()));
    title_count.unwrap_or(count).max(named.len()).max(2)
}

/// Adds each line to `table` as a heading or a row, `split` at a separator into so many cells.
fn read_rows(
    lines: &[Line],
    mut table: Table,
    split: Option<(Separator, usize)>,
    request: &Request,
) -> Result<Table, FileProblem> {
    for (step, line) in lines.iter().enumerate() {
        request.check_at(step)?;
        if let Some(heading) = line.heading(split.map(|(separator, _)| separator)) {
            table.set_heading(heading)?;
        } else if let Some((separator, limit)) = split {
            table.add_row(line.number(), separator.split(line.text, limit))?;
        } else {
            table.add_row(line.number(), [unquoted(trim(line.text))])?;
        }
    }
    Ok(table)
}

/// Whether each entry is followed by a line with its clue or translation.
fn are_in_twos(lines: &[Line], request: &Request) -> bool {
    let entries = lines.iter().filter(|line| line.kind == Kind::Entry);
    let is_phrase =
        entries.clone().map(|line| has_words(without_marker(line.text).unwrap_or(line.text), 2));
    let takes_turns = |(at, is_phrase): (usize, bool)| is_phrase == (at % 2 == 1);
    match (request.purpose, request.roles.as_deref()) {
        // Lines that mostly have spaces or marks may each be a key and its translation.
        (Purpose::Pairs, None) => {
            let may_be_pair = |line: &str| has_words(line, 2) || leftover_in(trim(line)).is_some();
            !most(entries.step_by(2), |line| may_be_pair(line.text))
        }
        (Purpose::Words, None) => {
            is_phrase.clone().enumerate().all(takes_turns) && is_phrase.count() >= 4
        }
        (Purpose::Names, _) => false,
        (_, Some(roles)) => roles.len() == 2,
    }
}

fn read_twos(lines: &[Line], request: &Request, report: &mut Report) -> Result<Table, FileProblem> {
    let mut table = Table::new("lines in twos", Origin::Lines);
    table.titles = Some(Vec::new());
    let mut waiting: Option<&Line> = None;
    for (step, line) in lines.iter().enumerate() {
        request.check_at(step)?;
        if let Some(heading) = line.heading(None) {
            table.set_heading(heading)?;
        } else if let Some(first) = waiting.take() {
            let word = without_marker(first.text).unwrap_or(first.text);
            table.add_row(first.number(), [word, line.text].map(|it| unquoted(trim(it))))?;
        } else {
            waiting = Some(line);
        }
    }
    if let Some(line) = waiting {
        let advice = match request.purpose {
            Purpose::Pairs => "write `word|translation` on each line, or add --separator",
            _ => "if each line is an entry, add --columns word",
        };
        let why = format!("the lines come in twos, but this one is left over; {advice}");
        return Err(FileProblem::at_line(line.number(), why));
    }
    if request.purpose == Purpose::Pairs && request.roles.is_none() && table.len() > 0 {
        let first = table.row(0);
        let [key, translation] = [0, 1].map(|column| quoted(first.cell(column)));
        let advice = "if that is wrong, write `word|translation` on each line";
        let what = format!("read as lines in twos, so {key} becomes {translation}; {advice}");
        report.warn(first.line, what);
    }
    Ok(table)
}
