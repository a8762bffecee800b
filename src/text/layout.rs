//! Lays text out in columns, by its width on the screen in any script.

use textwrap::core::display_width;

use crate::text::style;
use crate::text::{grouped, joined};

/// The narrowest screen that fixed layouts are made for.
const NARROW_SCREEN: usize = 40;
/// What goes before each item of a flowed list.
const GAP: &str = "   ";
/// How far in a column goes when it moves to a line of its own.
const HANGING_INDENT: usize = 6;
/// More bytes than one cell of the screen takes, color codes included.
const MAX_CELL_BYTES: usize = 16;
/// The longest bar of a chart; it fits a narrow screen beside its numbers.
const BAR_WIDTH: u64 = 22;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Right,
}

pub(crate) fn padded(text: &str, width: usize, align: Align) -> String {
    let gap = " ".repeat(width.saturating_sub(display_width(text)));
    match align {
        Align::Left => format!("{text}{gap}"),
        Align::Right => format!("{gap}{text}"),
    }
}

/// Indented terms, each followed by its meaning in an aligned column.
pub(crate) fn glossary(entries: &[(impl AsRef<str>, impl AsRef<str>)]) -> String {
    let width = entries.iter().map(|(term, _)| display_width(term.as_ref())).max().unwrap_or(0);
    let lines = entries.iter().map(|(term, meaning)| {
        format!("  {}  {}", padded(term.as_ref(), width, Align::Left), meaning.as_ref())
    });
    joined(lines, "\n")
}

/// Indented lines of items, each line after a line break, that fit a narrow screen unbroken.
pub(crate) fn flowed(items: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    let mut room = 0;
    for item in items {
        let width = GAP.len() + display_width(&item);
        if width > room {
            text.push('\n');
            room = NARROW_SCREEN;
        }
        text.extend([GAP, &item]);
        room = room.saturating_sub(width);
    }
    text
}

/// The width of output that goes to no screen.
pub(crate) const USUAL_SCREEN: usize = 80;

/// Items in even columns, as many to a line as fit a screen this wide, or else the usual one.
pub(crate) fn side_by_side(items: &[String], screen_width: Option<usize>) -> String {
    let room = 2 + items.iter().map(|item| display_width(item)).max().unwrap_or(0);
    let line = |items: &[String]| {
        let line: String = items.iter().map(|item| padded(item, room, Align::Left)).collect();
        line.trim_end().to_owned()
    };
    let per_line = (screen_width.unwrap_or(USUAL_SCREEN) / room).max(1);
    Vec::from_iter(items.chunks(per_line).map(line)).join("\n")
}

/// A bar for each label, as long as its number of games.
pub(crate) fn bars(games_by_label: &[(u64, u64)]) -> String {
    let most = games_by_label.iter().map(|&(_, games)| games).max().unwrap_or(0);
    let lines = games_by_label.iter().map(|&(label, games)| {
        let length = games.saturating_mul(BAR_WIDTH).div_ceil(most.max(BAR_WIDTH));
        let bar = style::accent(&"█".repeat(length as usize));
        let gap = if length == 0 { "" } else { " " };
        format!("{label:>4} {bar}{gap}{}", grouped(games))
    });
    joined(lines, "\n")
}

/// Breaks long lines between words, keeping columns together where it can.
pub(crate) fn wrapped(text: &str, width: usize) -> String {
    joined(text.split('\n').map(|line| wrapped_line(line, width)), "\n")
}

fn wrapped_line(line: &str, width: usize) -> String {
    if display_width(line) <= width {
        return line.to_owned();
    }
    let margin = line.len() - line.trim_start_matches(' ').len();
    // Two spaces or more start a column. Take the last one that starts on the screen.
    let near = &line[..line.floor_char_boundary(width * MAX_CELL_BYTES)];
    let gaps = near.rmatch_indices("  ").map(|(gap, _)| line.split_at(gap + 2));
    let mut columns = gaps.filter(|(head, tail)| head.len() > margin && !tail.starts_with(' '));
    let fill = |text: &str, first: usize, later: usize| {
        let (first, later) = (" ".repeat(first), " ".repeat(later));
        let options =
            textwrap::Options::new(width).initial_indent(&first).subsequent_indent(&later);
        textwrap::fill(
            text,
            options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false),
        )
    };
    match columns.find(|(head, _)| display_width(head.trim_end()) <= width) {
        None => fill(line, 0, margin),
        Some((head, _)) if display_width(head) <= width / 2 => fill(line, 0, display_width(head)),
        Some((head, tail)) => {
            format!("{}\n{}", head.trim_end(), fill(tail, HANGING_INDENT, HANGING_INDENT))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::style::Palette;

    #[test]
    fn bars_scale_to_fit_and_never_hide_a_game() {
        Palette::Plain.install();
        let longest = "█".repeat(BAR_WIDTH as usize);
        assert_eq!(
            bars(&[(1, 1), (2, 0), (3, 900)]),
            format!("   1 █ 1\n   2 0\n   3 {longest} 900")
        );
    }

    #[test]
    fn wrapped_lines_keep_their_column() {
        assert_eq!(
            wrapped("  hint  ask the coach now\nok", 20),
            "  hint  ask the\n        coach now\nok"
        );
        assert_eq!(
            wrapped("  A long label  Ada Lovelace", 20),
            "  A long label\n      Ada Lovelace"
        );
    }
}
