//! Rule 4: what stands between the cells of a line, and how a line is split at it.

use std::borrow::Cow;
use std::fmt;
use std::iter;
use std::ops::Range;

use memchr::{memchr, memchr2, memrchr2};

use crate::files::text::trim;
use crate::text::quoted;

/// How far a parenthesis may be from the punctuation that it shields.
const PARENTHESIS_REACH: usize = 200;

/// How much of a line is searched to tell whether it has a separator. One line may be a whole file.
const JUDGED_BYTES: usize = 8 << 10;

/// What stands between two cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator<'a> {
    /// Just this text.
    Mark(&'a str),
    /// This text, and any repeats of its last character.
    Run(&'a str),
    /// A dash with a space after it, or a long dash.
    Dash,
    /// The space before a number that ends the line.
    FinalNumber,
}

impl<'a> Separator<'a> {
    pub(crate) const TAB: Self = Self::Mark("\t");
    pub(crate) const BAR: Self = Self::Mark("|");
    pub(crate) const COLON: Self = Self::Mark(":");
    pub(crate) const COMMA: Self = Self::Mark(",");
    pub(crate) const SPACE: Self = Self::Run(" ");

    /// The separators that a file need not name, in the order in which they are tried.
    pub(super) const USUAL: [Self; 20] = [
        Self::TAB,
        Self::BAR,
        Self::Mark(";"),
        Self::Mark("-->"),
        Self::Mark("<->"),
        Self::Mark("->"),
        Self::Mark("=>"),
        Self::Mark("→"),
        Self::Run("--"),
        Self::Run("=="),
        Self::Run("::"),
        Self::Run("//"),
        Self::Dash,
        Self::Mark("="),
        Self::COLON,
        Self::Mark("："),
        Self::COMMA,
        Self::Mark("，"),
        Self::Mark("、"),
        Self::FinalNumber,
    ];

    /// The separator that the user, or the header of a file, calls `name`.
    pub(crate) fn named(name: &'a str) -> Self {
        match &*name.to_lowercase() {
            "tab" | "\\t" | "" => Self::TAB,
            "pipe" => Self::BAR,
            "semicolon" => Self::Mark(";"),
            "colon" => Self::COLON,
            "comma" => Self::COMMA,
            "space" => Self::SPACE,
            _ if name.bytes().all(|byte| byte == b' ') => Self::Run(name),
            _ => Self::Mark(name),
        }
    }

    /// How it is typed after `--separator`.
    pub(super) fn typed(self) -> String {
        match self {
            Self::TAB | Self::Run("\t") => "tab".into(),
            Self::Mark(mark) | Self::Run(mark) => format!("\"{mark}\""),
            Self::Dash => "\"- \"".into(),
            Self::FinalNumber => "\" \"".into(),
        }
    }

    /// Whether it may also be punctuation within a cell. A tab or a bar never is.
    pub(super) fn is_punctuation(self) -> bool {
        !matches!(self, Self::TAB | Self::BAR | Self::Run("\t"))
    }

    /// Whether `line` has it outside any quotes.
    pub(super) fn is_in(self, line: &str) -> bool {
        let mut rest = line[..line.floor_char_boundary(JUDGED_BYTES)].trim_start();
        while let Some(found) = self.find(rest) {
            let opens = |&at: &usize| !rest[..at].ends_with(char::is_alphanumeric);
            let quote = memchr(b'"', &rest.as_bytes()[..found.start]).filter(opens);
            match quote.and_then(|at| Some(at + quoted_len(&rest[at..])?)) {
                Some(end) => rest = &rest[end..],
                None => return true,
            }
        }
        false
    }

    /// Its first place in `text`, leaving aside where it is part of a time, a web address or a
    /// remark in parentheses.
    pub(super) fn find(self, text: &str) -> Option<Range<usize>> {
        let mut from = 0;
        loop {
            let found = self.find_from(text, from)?;
            let (before, after) = (&text[..found.start], &text[found.end..]);
            let is_digit = |c: char| c.is_ascii_digit();
            let is_shielded = match self {
                Self::COLON if before.ends_with(is_digit) && after.starts_with(is_digit) => true,
                Self::COLON if after.starts_with("//") => true,
                Self::Run("//") if before.ends_with(':') => true,
                _ => self.is_punctuation() && are_in_parentheses(before, after),
            };
            if !is_shielded {
                return Some(found);
            }
            from = found.end;
        }
    }

    fn find_from(self, text: &str, from: usize) -> Option<Range<usize>> {
        let rest = &text[from..];
        let (start, len) = match self {
            Self::Mark(mark) => (find_mark(rest, mark)?, mark.len()),
            Self::Run(mark) => {
                let start = find_mark(rest, mark)?;
                let after = rest[start + mark.len()..].trim_start_matches(mark.chars().last()?);
                (start, rest.len() - after.len() - start)
            }
            Self::Dash => {
                let divides = |&(at, dash): &(usize, &str)| {
                    let is_spaced = rest[at + dash.len()..].starts_with(char::is_whitespace);
                    from + at > 0 && (is_spaced || dash == "—")
                };
                let (start, dash) = rest.match_indices(['-', '–', '—']).find(divides)?;
                (start, dash.len())
            }
            Self::FinalNumber => {
                let (words, number) = rest.trim_end().rsplit_once(' ')?;
                let is_number = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
                (is_number && number != "." && !words.trim().is_empty())
                    .then_some((words.len(), 1))?
            }
        };
        Some(from + start..from + start + len)
    }

    /// The cells of `line`, without their quotes. The last of `limit` takes the rest of the line.
    pub(crate) fn split(self, line: &str, limit: usize) -> impl Iterator<Item = Cow<'_, str>> {
        let mut line = if self.is_punctuation() { trim(line) } else { line };
        if self == Self::BAR {
            // A Markdown table has a bar at each end of a row.
            line = trim(line).strip_prefix('|').and_then(|it| it.strip_suffix('|')).unwrap_or(line);
        }
        let (mut rest, mut count) = (Some(line), 0);
        iter::from_fn(move || {
            count += 1;
            let (cell, after) = self.first_cell(rest?, count >= limit);
            rest = after;
            Some(cell)
        })
    }

    /// The first cell of `text`, and what follows its separator if it has one.
    fn first_cell(self, text: &str, is_last: bool) -> (Cow<'_, str>, Option<&str>) {
        let opening = text.trim_start_matches([' ', '\u{A0}']);
        if let Some(len) = quoted_len(opening) {
            let (cell, after) = opening.split_at(len);
            match self.find(after) {
                Some(found) if trim(&after[..found.start]).is_empty() => {
                    return (unquoted(cell), Some(&after[found.end..]));
                }
                // A line that was copied from a program may end in a comma.
                _ if matches!(trim(after), "" | ",") => return (unquoted(cell), None),
                _ => {}
            }
        }
        match self.find(text) {
            Some(found) if !is_last => (text[..found.start].into(), Some(&text[found.end..])),
            Some(_) if matches!(self, Self::Mark("," | ";")) => {
                (text.trim_end_matches([',', ';', ' ']).into(), None)
            }
            _ => (text.into(), None),
        }
    }
}

impl fmt::Display for Separator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Mark("\t") | Self::Run("\t") => f.write_str("tabs"),
            Self::Mark(",") => f.write_str("commas"),
            Self::Mark(";") => f.write_str("semicolons"),
            Self::Mark(":") => f.write_str("colons"),
            Self::Run(" ") => f.write_str("spaces"),
            Self::Dash => f.write_str("dashes"),
            Self::FinalNumber => f.write_str("a final number"),
            Self::Mark(mark) | Self::Run(mark) => f.write_str(&quoted(mark)),
        }
    }
}

/// Like `str::find`, which for a short line spends longer preparing than searching.
fn find_mark(text: &str, mark: &str) -> Option<usize> {
    let (text, mark) = (text.as_bytes(), mark.as_bytes());
    memchr::memchr_iter(*mark.first()?, text).find(|&at| text[at..].starts_with(mark))
}

/// Whether a parenthesis opens in `before` and closes in `after`.
fn are_in_parentheses(before: &str, after: &str) -> bool {
    let before = &before.as_bytes()[before.len().saturating_sub(PARENTHESIS_REACH)..];
    let after = &after.as_bytes()[..after.len().min(PARENTHESIS_REACH)];
    memrchr2(b'(', b')', before).is_some_and(|at| before[at] == b'(')
        && memchr2(b'(', b')', after).is_some_and(|at| after[at] == b')')
}

/// The length of the quoted stretch that `text` opens with, in which `""` stands for a quote.
pub(super) fn quoted_len(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_pair) => rest = after_pair,
            None => return Some(text.len() - rest.len()),
        }
    }
}

/// `cell` without its quotes, if it is one quoted stretch.
#[inline]
pub(super) fn unquoted(cell: &str) -> Cow<'_, str> {
    if quoted_len(cell) != Some(cell.len()) {
        return cell.into();
    }
    let inside = &cell[1..cell.len() - 1];
    if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() }
}
