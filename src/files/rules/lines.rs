//! Rule 3: which lines are entries, which are headings, and which are notes or nothing at all.

use memchr::memchr3;

use super::has_words;
use super::separator::{Separator, quoted_len};
use crate::files::known_titles::names_section;
use crate::files::report::{FileProblem, MAX_CELLS, Report};
use crate::files::request::{Purpose, Request};
use crate::files::table::{Heading, most, sample};
use crate::files::text::{LineCounter, trim};

/// Bullets that need no space after them. The last two are Word's.
pub(super) const BULLETS: [char; 16] =
    ['•', '◦', '▪', '‣', '·', '●', '○', '■', '□', '☐', '✓', '✔', '➢', '►', '\u{F0B7}', '\u{F0A7}'];

/// A line that has something on it. A quoted cell may carry it over several lines of its file.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Untrimmed, since a leading tab may stand for an empty cell.
    pub(super) text: &'a str,
    number: u32,
    pub(super) kind: Kind,
    has_gap_below: bool,
    is_fenced: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Entry,
    /// A Markdown heading.
    Heading,
    /// A heading such as `Animals:`, unless it has the file's separator.
    Label,
}

impl<'a> Line<'a> {
    pub(super) fn number(&self) -> usize {
        self.number as usize
    }

    /// What the line says as a heading, or `None` if it is a row.
    #[inline]
    pub(super) fn heading(&self, separator: Option<Separator>) -> Option<Heading<'a>> {
        if self.kind == Kind::Entry {
            return None;
        }
        let text = without_empty_cells(self.text).trim_matches(['#', '*', '=', '-', ':', ' ']);
        if self.kind == Kind::Label && separator.is_some_and(|it| it.is_in(text)) {
            return None;
        }
        let name = in_brackets(text).or_else(|| after_category_label(text)).unwrap_or(text);
        Some(Heading::named(trim(name)))
    }

    fn is_entry(&self) -> bool {
        self.kind == Kind::Entry
    }
}

/// The entries among a sample of `lines`. The rules that speak of most lines go by these.
pub(super) fn sampled_entries<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    sample(lines.iter()).into_iter().filter(|line| line.is_entry()).map(|line| line.text).collect()
}

/// The lines of `text`, less the empty ones, comments, rules, code fences and worksheet blanks.
pub(super) fn scan<'a>(text: &'a str, request: &Request) -> Result<Vec<Line<'a>>, FileProblem> {
    let mut lines: Vec<Line> = Vec::new();
    let mut is_fenced = false;
    for (step, (number, text)) in numbered_lines(text).enumerate() {
        request.check_at(step)?;
        let content = without_empty_cells(text);
        if content.is_empty() {
            lines.last_mut().into_iter().for_each(|above| above.has_gap_below = true);
        } else if content.starts_with("```") {
            is_fenced = !is_fenced;
        } else if content.chars().all(|c| "-=_*~+|:—–\" \t".contains(c)) {
            underline(&mut lines, number, content);
        } else if !is_comment(content, request.purpose, lines.is_empty()) && !is_form_blank(content)
        {
            if lines.len() == MAX_CELLS {
                return Err(FileProblem::TooManyCells(MAX_CELLS));
            }
            lines.try_reserve(1)?;
            let (number, kind) = (number as u32, kind_of(content));
            lines.push(Line { text, number, kind, has_gap_below: false, is_fenced });
        }
    }
    Ok(lines)
}

/// Each line with its number, whether it ends in LF, CRLF or CR.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut rest, mut next_number) = (text, 1);
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (len, inner_breaks) = measure_line(rest);
        let (line, after) = rest.split_at(len);
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or("");
        let number = next_number;
        next_number += 1 + inner_breaks;
        Some((number, line))
    })
}

/// The length of the first line of `text`, and the number of line breaks within its quoted cells.
#[inline]
fn measure_line(text: &str) -> (usize, usize) {
    const CELL_EDGES: [char; 4] = [',', ';', '\t', '|'];
    let (mut end, mut inner_breaks) = (0, 0);
    while let Some(found) = memchr3(b'\n', b'\r', b'"', &text.as_bytes()[end..]) {
        end += found;
        if text.as_bytes()[end] != b'"' {
            return (end, inner_breaks);
        }
        // A stray quote swallows nothing: both quotes must stand at the edges of a cell.
        let before = text[..end].trim_end_matches(' ');
        let opens_cell =
            before.is_empty() || before.ends_with(CELL_EDGES) && !text.starts_with('#');
        let closes_cell = |len: &usize| {
            let next = text[end + len..].trim_start_matches(' ').chars().next();
            next.is_none_or(|c| CELL_EDGES.contains(&c) || c == '\n' || c == '\r')
        };
        let quoted = if opens_cell { quoted_len(&text[end..]).filter(closes_cell) } else { None };
        let len = quoted.unwrap_or(1);
        inner_breaks += LineCounter::new(&text.as_bytes()[end..]).line_at(len) - 1;
        end += len;
    }
    (text.len(), inner_breaks)
}

/// `line`, trimmed, without the commas or semicolons with which a spreadsheet pads a short row.
#[inline]
fn without_empty_cells(line: &str) -> &str {
    let mut line = trim(line);
    while let Some(shorter) = line.strip_suffix([',', ';']) {
        line = trim(shorter.strip_suffix(",\"\"").unwrap_or(shorter));
    }
    line
}

#[inline]
fn is_comment(line: &str, purpose: Purpose, is_above_rows: bool) -> bool {
    if purpose == Purpose::Names && !is_above_rows {
        // An exported name may start with anything.
        return line.starts_with("# ");
    }
    // `#1` is a key, `#,word` is titles, and `## Animals` is a heading.
    let is_data =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || ",;\t|".contains(c));
    line.starts_with("//")
        || line.strip_prefix('#').is_some_and(|rest| !is_data(rest) && !is_markdown_heading(line))
}

fn is_markdown_heading(line: &str) -> bool {
    line.starts_with("##") && line.trim_start_matches('#').starts_with(' ')
}

/// Whether `line` is like a worksheet's `Name: ____`.
#[inline]
fn is_form_blank(line: &str) -> bool {
    let is_label = |label: &str| {
        let label = label.trim_end_matches([':', ' ']);
        ["name", "date", "class", "score"].iter().any(|known| known.eq_ignore_ascii_case(label))
    };
    line.ends_with('_') && line.split_once("__").is_some_and(|(label, _)| is_label(label))
}

#[inline]
fn kind_of(line: &str) -> Kind {
    // Most lines are one word, and one look at their bytes is quicker than the tests below.
    if line.bytes().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) {
        return Kind::Entry;
    }
    let is_between = |mark| line.starts_with(mark) && line.ends_with(mark);
    if is_markdown_heading(line) {
        Kind::Heading
    } else if line.trim_end_matches('*').ends_with(':')
        || in_brackets(line).is_some()
        || is_between("==")
        || is_between("--")
        || names_section(line.trim_matches('*'))
        || after_category_label(line).is_some()
    {
        Kind::Label
    } else {
        Kind::Entry
    }
}

fn in_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']').filter(|inside| !inside.contains(']'))
}

/// The `Pets` of `Category: Pets`.
fn after_category_label(text: &str) -> Option<&str> {
    let (label, name) = text.split_once(':')?;
    ["category", "topic", "theme"].iter().any(|it| it.eq_ignore_ascii_case(label)).then_some(name)
}

/// Makes a heading of the line above `rule`, if it opens a paragraph and the rule underlines it.
fn underline(lines: &mut [Line], number: usize, rule: &str) {
    let [above @ .., last] = lines else { return };
    let is_underlined = last.number() + 1 == number
        && rule.bytes().all(|byte| byte == b'=' || byte == b'-')
        && rule.len() >= 3;
    if is_underlined && last.is_entry() && above.last().is_none_or(|line| line.has_gap_below) {
        last.kind = Kind::Label;
    }
}

/// Where most entries are indented, makes a heading of each plain line that stands out from the
/// next.
pub(super) fn mark_outdented_headings(lines: &mut [Line]) {
    let indent = |text: &str| -> usize {
        let blanks = text.chars().take_while(|&c| c == ' ' || c == '\t');
        blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum()
    };
    if !most(sampled_entries(lines), |text| indent(text) >= 2) {
        return;
    }
    for at in 1..lines.len() {
        let text = lines[at - 1].text;
        if lines[at - 1].is_entry()
            && indent(text) == 0
            && indent(lines[at].text) >= 2
            && !Separator::USUAL.iter().any(|separator| separator.is_in(trim(text)))
        {
            lines[at - 1].text = without_marker(text).unwrap_or(text);
            lines[at - 1].kind = Kind::Label;
        }
    }
}

/// Where most entries stand in a code fence, makes notes of the others.
pub(super) fn keep_fenced(lines: &mut Vec<Line>, report: &mut Report) {
    let entries = sample(lines.iter()).into_iter().filter(|line| line.is_entry());
    if most(entries, |line| line.is_fenced) {
        keep(lines, report, |line| line.is_fenced || line.kind == Kind::Heading);
    }
}

/// Where most entries have a bullet or a number, takes it off, and makes notes of the others.
///
/// Under titles, those are rows all the same, and a number before a tab is a column.
pub(super) fn take_off_markers(lines: &mut Vec<Line>, has_titles: bool, report: &mut Report) {
    // Only numbers that count from 1 can do without a mark, since `101 Dalmatians` is an entry.
    let mut numbers = lines.iter().take(20).filter_map(|line| split_bare_number(line.text));
    let is_counted = matches!((numbers.next(), numbers.next()), (Some(("1", _)), Some(("2", _))));
    let unmarked = |text| {
        let bare = || split_bare_number(text).filter(|_| is_counted).map(|(_, rest)| rest);
        let rest = without_marker(text).or_else(bare)?;
        let is_column = has_titles && text[..text.len() - rest.len()].contains('\t');
        (!is_column).then_some(rest)
    };
    if !most(sampled_entries(lines), |text| unmarked(text).is_some()) {
        return;
    }
    keep(lines, report, |line| match unmarked(line.text) {
        Some(rest) => {
            line.text = rest;
            true
        }
        None => has_titles || !line.is_entry(),
    });
}

/// `line` without the bullet, check box, number or letter that it opens with, if it has one.
pub(super) fn without_marker(line: &str) -> Option<&str> {
    let line = trim(line);
    let is_spaced = |rest: &&str| rest.starts_with(char::is_whitespace);
    let after_bullet = line.strip_prefix(BULLETS);
    let after_dash = || line.strip_prefix(['-', '*', '+', '–', '—']).filter(is_spaced);
    let after_letter = || {
        let rest = line.strip_prefix(|c: char| c.is_ascii_lowercase())?;
        rest.strip_prefix([')', '.']).filter(is_spaced)
    };
    let after_number = || {
        let number = line.strip_prefix('(').unwrap_or(line);
        let rest = number.strip_prefix(|c: char| c.is_ascii_digit())?;
        let rest =
            rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')'])?;
        (!rest.starts_with(|c: char| c.is_ascii_digit() || c == ',' || c == ';')).then_some(rest)
    };
    let rest = trim(after_bullet.or_else(after_dash).or_else(after_letter).or_else(after_number)?);
    let after_box = ["[ ]", "[x]", "[X]"].iter().find_map(|check_box| rest.strip_prefix(check_box));
    Some(after_box.map_or(rest, trim))
}

/// The two halves of a line such as `12 otter`.
pub(super) fn split_bare_number(line: &str) -> Option<(&str, &str)> {
    let (number, rest) = trim(line).split_once(' ')?;
    let is_number = number.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && trim(rest).starts_with(char::is_alphabetic)).then(|| (number, trim(rest)))
}

/// Makes a note of a first line that has several words, shares no separator with the next line,
/// and alone has an empty line below it.
pub(super) fn take_off_title(lines: &mut Vec<Line>, report: &mut Report) {
    let [title, rest @ ..] = &lines[..] else { return };
    let Some(next) = rest.iter().find(|line| line.is_entry()) else { return };
    if !(title.is_entry() && title.has_gap_below && has_words(title.text, 2)) {
        return;
    }
    let text = without_empty_cells(title.text);
    let is_row = Separator::USUAL.iter().any(|it| it.is_in(text) && it.is_in(next.text));
    // Two lines with an empty one between them may just be double-spaced.
    let heads_several = rest.len() > 1 || Separator::COMMA.is_in(next.text);
    let has_gap =
        |[above, below]: &[Line; 2]| above.has_gap_below && above.is_entry() && below.is_entry();
    if !is_row && heads_several && !rest.array_windows().any(has_gap) {
        report.notes.add(title.number(), text);
        lines.remove(0);
    }
}

/// Keeps the lines that pass `test`, and counts the others as notes.
fn keep<'a>(
    lines: &mut Vec<Line<'a>>,
    report: &mut Report,
    mut test: impl FnMut(&mut Line<'a>) -> bool,
) {
    lines.retain_mut(|line| {
        let is_kept = test(line);
        if !is_kept {
            report.notes.add(line.number(), trim(line.text));
        }
        is_kept
    });
}
