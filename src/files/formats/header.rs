//! Text whose first lines say how to read the rest: `# language: es`, Excel's `sep=;`, and the
//! header of an Anki export, whose cards also lose their HTML and cloze marks.

use std::borrow::Cow;

use crate::files::known_titles::language_code;
use crate::files::report::{FileProblem, Report};
use crate::files::request::Request;
use crate::files::rules::{Separator, read_lines};
use crate::files::table::{Heading, MAX_COLUMNS, Origin, Table};
use crate::files::text::trim;
use crate::text::html::plain_text;

/// The lines at the top of a file that may be its header.
const MAX_LINES: usize = 1000;

/// A longer cell keeps its markup. No word or clue has room for it.
const MAX_CARD_BYTES: usize = 1 << 20;

/// What the header of a file declares.
#[derive(Default)]
pub(super) struct Header<'a> {
    pub(super) language: Option<String>,
    separator: Option<Separator<'a>>,
    /// Whether the first line is a setting without a `#`.
    has_bare_setting: bool,
    is_anki: bool,
    is_html: bool,
    /// The Anki deck of every row.
    deck: &'a str,
    /// A title for each column, which is empty where none was given.
    titles: Vec<String>,
}

/// The rows of `text`, split as its header says or else by the rules.
pub(super) fn read_headed(
    text: &str,
    request: &Request,
    report: &mut Report,
) -> Result<Table, FileProblem> {
    let header = Header::read(text);
    let declared = header.separator.filter(|_| request.options.separator.is_none());
    // The line break after a bare setting stays, so that every line keeps its number.
    let first_line = text.split(['\n', '\r']).next().unwrap_or_default();
    let start = if header.has_bare_setting { first_line.len() } else { 0 };
    let body = without_cloze_marks(&text[start..]);
    let mut table = read_lines(&body, declared, request, report)?;
    if header.is_anki {
        table = header.read_cards(&table, request)?;
    }
    table.language = header.language;
    Ok(table)
}

impl<'a> Header<'a> {
    /// Reads the comments and empty lines that `text` opens with.
    pub(super) fn read(text: &'a str) -> Self {
        let mut header = Self::default();
        for (at, line) in text.split(['\n', '\r']).take(MAX_LINES).enumerate() {
            if at == 0 && header.heed_bare_setting(line) {
                header.has_bare_setting = true;
            } else if let Some(comment) = trim(line).strip_prefix('#') {
                header.heed(comment);
            } else if !trim(line).is_empty() {
                break;
            }
        }
        header
    }

    /// Takes note of `line` if it is `sep=;` or `language: es`, and says whether it was.
    fn heed_bare_setting(&mut self, line: &'a str) -> bool {
        self.separator = line.strip_prefix("sep=").map(Separator::named);
        // Three letters are no code here, since `language: art` is a word and its clue.
        self.language =
            line.strip_prefix("language:").and_then(language_code).filter(|it| it.len() == 2);
        self.separator.is_some() || self.language.is_some()
    }

    /// Takes note of `comment` if it is a setting, such as `separator:tab`.
    fn heed(&mut self, comment: &'a str) {
        let Some((name, value)) = comment.split_once([':', '=']) else { return };
        let value = trim(value);
        let column = value.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        match (&*name.to_lowercase(), column) {
            ("separator", _) => self.separator = Some(Separator::named(value)),
            ("html", _) => self.is_html = value.eq_ignore_ascii_case("true"),
            ("deck", _) => self.deck = value,
            ("columns", _) => {
                let titles = self.separator.unwrap_or(Separator::TAB).split(value, usize::MAX);
                titles
                    .take(MAX_COLUMNS)
                    .enumerate()
                    .for_each(|(at, title)| self.entitle(at, &title));
            }
            ("guid column" | "notetype column", Some(at)) => self.entitle(at, "id"),
            // Of the two, the deck comes first and so is the category.
            ("deck column" | "tags column", Some(at)) => self.entitle(at, "category"),
            (name, _) => {
                if matches!(trim(name), "language" | "lang" | "locale") {
                    self.language = language_code(value.trim_end_matches([',', ';']));
                }
                return;
            }
        }
        self.is_anki = true;
    }

    fn entitle(&mut self, column: usize, title: &str) {
        if column < MAX_COLUMNS {
            self.titles.resize(self.titles.len().max(column + 1), String::new());
            self.titles[column] = title.to_owned();
        }
    }

    /// The `rows` of an Anki export, without markup and under the header's titles.
    fn read_cards(&self, rows: &Table, request: &Request) -> Result<Table, FileProblem> {
        let mut cards = Table::new("Anki export", Origin::Declared);
        cards.titles = (!self.titles.is_empty()).then(|| self.titles.clone());
        cards.set_heading(Heading::named(self.deck))?;
        for at in 0..rows.len() {
            request.check_at(at)?;
            let row = rows.row(at);
            cards.add_row(row.line, row.cells().map(|cell| self.without_markup(cell)))?;
        }
        Ok(cards)
    }

    /// `cell` without HTML and without tags such as `[sound:otter.mp3]`.
    fn without_markup<'c>(&self, cell: &'c str) -> Cow<'c, str> {
        if cell.len() > MAX_CARD_BYTES || !cell.contains(['<', '&', '[']) {
            return cell.into();
        }
        let mut pieces = cell.split("[sound:");
        let mut silent = pieces.next().unwrap_or_default().to_owned();
        silent.extend(pieces.filter_map(|piece| Some(piece.split_once(']')?.1)));
        if self.is_html {
            silent = String::from_utf8_lossy(&plain_text(silent.as_bytes())).into_owned();
        }
        silent.into()
    }
}

/// `text` with each `{{c1::otter::a hint}}` as a plain `otter`. Such marks may be nested.
fn without_cloze_marks(text: &str) -> Cow<'_, str> {
    if !text.contains("{{") {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let (mut rest, mut depth, mut is_in_hint) = (text, 0, false);
    while let Some(c) = rest.chars().next() {
        if let Some(answer) = after_cloze_opening(rest) {
            (rest, depth) = (answer, depth + 1);
        } else if let Some(after) = rest.strip_prefix("}}").filter(|_| depth > 0) {
            (rest, depth, is_in_hint) = (after, depth - 1, false);
        } else {
            is_in_hint |= depth > 0 && rest.starts_with("::");
            // A mark that is never closed must not swallow the cards below it.
            if c == '\n' || c == '\r' {
                is_in_hint = false;
            }
            if !is_in_hint {
                plain.push(c);
            }
            rest = &rest[c.len_utf8()..];
        }
    }
    plain.into()
}

fn after_cloze_opening(text: &str) -> Option<&str> {
    text.strip_prefix("{{")?
        .strip_prefix(['c', 'C'])?
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix("::")
}
