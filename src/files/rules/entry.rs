//! Rule 8: what an entry loses, and the order of the parts of a name.

use super::lines::BULLETS;
use crate::files::text::trim;

/// What may stand around a whole word, besides bold marks.
const WRAPPERS: [(char, char); 9] = [
    ('*', '*'),
    ('_', '_'),
    ('`', '`'),
    ('\'', '\''),
    ('"', '"'),
    ('“', '”'),
    ('‘', '’'),
    ('«', '»'),
    ('[', ']'),
];

/// What may follow a name, and stays at its end.
const NAME_SUFFIXES: [&str; 5] = ["Jr", "Sr", "II", "III", "IV"];

/// The word in `cell` without emphasis or trailing marks, and the `(note)` that followed it.
#[inline]
pub(crate) fn word_and_note(cell: &str) -> (&str, Option<&str>) {
    if cell.starts_with(char::is_alphanumeric) && cell.ends_with(char::is_alphanumeric) {
        return (cell, None);
    }
    let is_mark = |c: char| BULLETS.contains(&c) || matches!(c, ',' | ';') || c.is_whitespace();
    let cell = cell.trim_matches(is_mark);
    let (word, note) = match cell.strip_suffix(')').and_then(|it| it.split_once(" (")) {
        Some((word, note)) if !note.contains(") ") => (trim(word), Some(note)),
        _ => (cell, None),
    };
    let mut word = without_emphasis(word);
    for (open, close) in WRAPPERS {
        let inside = word.strip_prefix(open).and_then(|it| it.strip_suffix(close));
        word = inside.filter(|it| open == '\'' || !it.contains(close)).unwrap_or(word);
    }
    // A series that was cut out of a program may have lost its first and last quotes.
    if word.matches('"').count() == 1 {
        word = word.trim_matches('"');
    }
    (word.trim_end_matches(['*', '_', ' ']), note)
}

/// `cell` without bold marks or backticks. The colon of `**otter:** it swims` leaves each cell
/// only an opening mark.
#[inline]
pub(crate) fn without_emphasis(cell: &str) -> &str {
    let bold = cell.strip_prefix("**").map(|rest| rest.strip_suffix("**").unwrap_or(rest));
    let code = || cell.strip_prefix('`')?.strip_suffix('`');
    let inside = bold.or_else(code).map(trim);
    inside.filter(|it| !it.is_empty() && !it.contains(['*', '`'])).unwrap_or(cell)
}

/// `Ann Reed` for `Reed, Ann`, or `None` if `name` is not written that way.
pub(crate) fn first_name_first(name: &str) -> Option<String> {
    let is_suffix = |part: &&str| NAME_SUFFIXES.contains(&part.trim_end_matches('.'));
    let parts = name.splitn(4, ',').map(trim).filter(|part| !part.is_empty());
    let (suffixes, parts): (Vec<_>, Vec<_>) = parts.partition(is_suffix);
    let [surname, given] = parts[..] else { return None };
    Some([&[given, surname], &suffixes[..]].concat().join(" "))
}
