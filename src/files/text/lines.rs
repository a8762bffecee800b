//! Picks out the lines that hold entries, and joins those that a quoted field spans.

use memchr::{memchr_iter, memchr2};

use super::tidy::{LineCounter, is_blank, trim};
use crate::monitor::Monitor;

/// Lines sampled at the head of a file. Only there is it known which line follows which.
pub(crate) const SAMPLED_HEAD: usize = 100;

/// Runs of lines sampled from the rest, evenly spread, since a file may be sorted.
const SAMPLED_RUNS: usize = 8;
const LINES_IN_RUN: usize = 25;

/// Lines between two looks at the monitor.
const BETWEEN_CHECKS: usize = 1024;

/// A Markdown heading of more words is a remark, and names no category.
const WORDS_IN_SECTION: usize = 4;

/// The separators of files that quote their fields.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// How far a quoted field is searched for its end.
const MAX_QUOTED_BYTES: usize = 16 << 10;

/// How much of a line is sampled. A whole list may be on one line.
const SAMPLED_BYTES: usize = 2048;

/// A line without its comment, or several lines that a quoted field holds together.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Where it begins. In a sample, this holds for the head only.
    pub(crate) number: usize,
    pub(crate) text: &'a str,
    pub(crate) above: Above,
    /// The name in a Markdown heading such as `## Animals`, among the comments above it.
    pub(crate) section: Option<&'a str>,
}

/// What comes first between the line before and this one. The first has a blank above it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
// A whole word, since a `Line` with padding is slow to pass on.
#[repr(usize)]
pub(crate) enum Above {
    Nothing,
    Blank,
    /// A line such as `-----`.
    Rule,
}

/// Where `#` begins a comment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comments {
    /// At the start of a line, and after an entry.
    Anywhere,
    /// In an export, where `#` may be data: at the head of the file, or opening a line as `# `.
    Sparing,
}

/// The lines of a text that are not blank, comments or rules. They end early if the monitor cancels.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    /// The length of the text from a quote or `#` on, with no other in `rest` before it.
    from_mark: usize,
    line: usize,
    comments: Comments,
    has_begun: bool,
    monitor: &'a dyn Monitor,
    taken: usize,
}

impl<'a> Lines<'a> {
    /// The lines of `text`, whose first line has the number `line`.
    pub(crate) fn new(
        text: &'a str,
        line: usize,
        comments: Comments,
        monitor: &'a dyn Monitor,
    ) -> Self {
        Self {
            rest: text,
            from_mark: usize::MAX,
            line,
            comments,
            has_begun: false,
            monitor,
            taken: 0,
        }
    }

    /// The first lines, and some runs of them from all over the rest.
    pub(crate) fn sample(mut self) -> Vec<Line<'a>> {
        let mut sample: Vec<_> = self.by_ref().take(SAMPLED_HEAD).collect();
        let stride = self.rest.len() / SAMPLED_RUNS;
        for runs_left in (1..=SAMPLED_RUNS).rev() {
            let ahead = self.rest.len().saturating_sub(stride * runs_left + SAMPLED_RUNS);
            if ahead > 0 {
                let rest = &self.rest[self.rest.floor_char_boundary(ahead)..];
                self.rest = &rest[line_len(rest)..];
            }
            sample.extend(self.by_ref().take(LINES_IN_RUN));
        }
        for Line { text, .. } in &mut sample {
            *text = &text[..text.floor_char_boundary(SAMPLED_BYTES)];
        }
        sample
    }

    /// The comments that open as `#1` and `#tbt` do, and so may be entries, with their numbers.
    pub(crate) fn hashtags(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let (text, mut counter) = (self.rest, LineCounter::new(self.rest.as_bytes()));
        memchr_iter(b'#', text.as_bytes())
            .filter(move |&at| at == 0 || text[..at].ends_with(['\n', '\r']))
            .filter(move |&at| self.comments == Comments::Anywhere && is_hashtag(&text[at..]))
            .map(move |at| {
                (self.line + counter.line_at(at) - 1, &text[at..at + line_len(&text[at..])])
            })
    }

    /// Moves past the first `len` bytes and the line end after them.
    fn take_bytes(&mut self, len: usize) -> &'a str {
        let (text, end) = self.rest.split_at(len);
        self.rest = end.strip_prefix("\r\n").or(end.get(1..)).unwrap_or_default();
        self.line += 1;
        text
    }

    /// The next line without its comment, or as an error if it is all comment.
    fn take_text(&mut self) -> Result<&'a str, &'a str> {
        let len = line_len(self.rest);
        // Most lists have few marks, so one search serves many lines.
        if self.from_mark > self.rest.len() {
            let mark = memchr2(b'"', b'#', self.rest.as_bytes());
            self.from_mark = mark.map_or(0, |at| self.rest.len() - at);
        }
        if self.from_mark <= self.rest.len() - len {
            return Ok(self.take_bytes(len));
        } else if self.is_comment(&self.rest[..len]) {
            return Err(self.take_bytes(len));
        }
        let text = self.take_bytes(spanned_len(self.rest));
        self.line += LineCounter::new(text.as_bytes()).line_at(text.len()) - 1;
        Ok(if self.comments == Comments::Anywhere { without_comment(text) } else { text })
    }

    fn is_comment(&self, line: &str) -> bool {
        // `#` is also the title of a column of row numbers.
        let titles = line.strip_prefix('#').and_then(|rest| rest.strip_prefix(SEPARATORS));
        match (self.comments, titles) {
            (Comments::Sparing, Some(_)) => false,
            (Comments::Sparing, _) => line.starts_with(if self.has_begun { "# " } else { "#" }),
            (Comments::Anywhere, Some(_)) if !self.has_begun => !self.is_numbered_below(),
            // A spreadsheet quotes a comment that has a comma.
            (Comments::Anywhere, _) => {
                trim(line).trim_start_matches('"').starts_with('#') && !has_quoted_hashtag(line)
            }
        }
    }

    /// Whether the line after the next opens with a digit.
    fn is_numbered_below(&self) -> bool {
        self.rest[line_len(self.rest)..].trim_start().starts_with(|c: char| c.is_ascii_digit())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let mut above = if self.has_begun { Above::Nothing } else { Above::Blank };
        let mut section = None;
        while !self.rest.is_empty() {
            let number = self.line;
            self.taken += 1;
            if self.taken.is_multiple_of(BETWEEN_CHECKS) && self.monitor.is_canceled() {
                self.rest = "";
                break;
            }
            let text = match self.take_text() {
                Ok(text) => text,
                Err(comment) => {
                    section = section_name(comment).or(section);
                    continue;
                }
            };
            match filler(text) {
                Some(filler) if above == Above::Nothing => above = filler,
                Some(_) => {}
                None => {
                    self.has_begun = true;
                    return Some(Line { number, text, above, section });
                }
            }
        }
        None
    }
}

/// What `line` is, if it holds no entry. A spreadsheet saves an empty row as bare separators.
fn filler(line: &str) -> Option<Above> {
    if line.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return is_form_line(line).then_some(Above::Blank);
    }
    let is_padding = |c| is_blank(c) || matches!(c, ',' | ';' | '|' | '"');
    let is_stroke = |c| matches!(c, '-' | '=' | '_' | '*' | '~' | '─' | '═');
    if line.chars().all(is_padding) || trim(line).starts_with("//") {
        Some(Above::Blank)
    } else {
        let is_drawn =
            line.chars().all(|c| is_stroke(c) || is_padding(c) || matches!(c, ':' | '+'));
        (is_drawn && line.matches(is_stroke).count() >= 3).then_some(Above::Rule)
    }
}

/// Whether `line` is the `Name: ____  Date: ____` of a worksheet.
fn is_form_line(line: &str) -> bool {
    let is_label = |text: &str| {
        let label = trim(text).trim_end_matches(':');
        ["name", "date", "class"].iter().any(|known| known.eq_ignore_ascii_case(label))
    };
    line.starts_with(['N', 'D', 'C'])
        && line
            .split_once('_')
            .is_some_and(|(label, rest)| rest.starts_with('_') && is_label(label))
}

/// The name in `comment`, if it is a Markdown heading. With one `#`, it is likelier a remark.
fn section_name(comment: &str) -> Option<&str> {
    let name = comment.strip_prefix("##")?.trim_start_matches('#').strip_prefix(' ')?;
    let name = trim(name.trim_end_matches(['#', ':', ' ']));
    (name.starts_with(char::is_alphanumeric)
        && name.split_whitespace().nth(WORDS_IN_SECTION).is_none())
    .then_some(name)
}

fn is_hashtag(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
}

/// Whether `line` is like `"#1",the best`, where the quotes keep the first cell from being a comment.
fn has_quoted_hashtag(line: &str) -> bool {
    let cell = trim(line).strip_prefix('"').filter(|cell| is_hashtag(cell));
    cell.and_then(|cell| Some(&cell[quoted_len(cell)?..]))
        .is_some_and(|rest| rest.contains(char::is_alphanumeric))
}

/// A comment after an entry is set off by spaces, unlike the `#` of `C#` or `our #1`.
fn without_comment(line: &str) -> &str {
    let is_unquoted = |&at: &usize| line[..at].matches('"').count().is_multiple_of(2);
    line.find(" # ").filter(is_unquoted).map_or(line, |at| &line[..at])
}

fn line_len(text: &str) -> usize {
    memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

/// The length of the first line of `text`, and of any more that its quoted fields span.
fn spanned_len(text: &str) -> usize {
    let (mut at, mut end) = (0, line_len(text));
    while let Some(found) = text[at..end].find('"') {
        let quote = at + found;
        at = quote + 1;
        let before = text[..quote].trim_end_matches(' ').chars().next_back();
        if before.is_some_and(|c| !SEPARATORS.contains(&c)) {
            continue;
        }
        let reach = &text[at..text.floor_char_boundary(at + MAX_QUOTED_BYTES)];
        let Some(len) = quoted_len(reach) else { break };
        let after = at + len + 1;
        if after > end {
            if !spans_lines(before, &reach[..len], &text[after..]) {
                break;
            }
            end = after + line_len(&text[after..]);
        }
        at = after;
    }
    end
}

/// The length of a quoted field whose opening quote has been passed. Within it, `""` is a quote.
pub(crate) fn quoted_len(inside: &str) -> Option<usize> {
    let mut len = inside.find('"')?;
    while inside[len..].starts_with("\"\"") {
        len += 2 + inside[len + 2..].find('"')?;
    }
    Some(len)
}

/// Whether two quotes on different lines enclose one field, rather than being strays.
fn spans_lines(separator: Option<char>, inside: &str, after: &str) -> bool {
    let next = after.trim_start_matches(' ').chars().next().filter(|c| !matches!(c, '\n' | '\r'));
    match separator {
        None => next.is_some_and(|c| SEPARATORS.contains(&c)),
        Some(separator) => {
            let mut lines = inside.split(['\n', '\r']).skip(1).filter(|line| !line.is_empty());
            let are_rows = matches!(separator, '|' | '\t')
                && lines.clone().next().is_some()
                && lines.all(|line| line.contains(separator));
            next.is_none_or(|c| c == separator) && !are_rows
        }
    }
}
