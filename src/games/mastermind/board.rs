//! Draws the board and the key to it. Every peg bears its initial, so color is never needed.

use colored::{Color::AnsiColor, ColoredString, Colorize};

use super::{Clue, Color, Repeats, Rules};
use crate::text::{counted, joined};

/// The most rows shown after a guess.
const LATEST_ROWS: usize = 50;
/// Colors to a line of the key, which then fits 40 columns.
const KEY_COLUMNS: usize = 3;

pub(super) const SCORING: &str =
    "Exact is a right color in the right place.\nMisplaced is a right color in another place.";

/// Ink and paper come from the fixed part of the 256-color table, which no theme changes.
fn peg(color: Color) -> ColoredString {
    const BLACK: u8 = 16;
    const WHITE: u8 = 231;
    const INK_AND_PAPER: [(u8, u8); 10] = [
        (WHITE, 160),
        (WHITE, 28),
        (WHITE, 26),
        (BLACK, 226),
        (BLACK, 208),
        (WHITE, 91),
        (BLACK, 51),
        (BLACK, 251),
        (BLACK, 207),
        (WHITE, 30),
    ];
    let (ink, paper) = INK_AND_PAPER[usize::from(color.index())];
    format!(" {} ", color.initial()).color(AnsiColor(ink)).on_color(AnsiColor(paper)).bold()
}

pub(super) fn pegs(colors: &[Color]) -> String {
    joined(colors.iter().copied().map(peg), "")
}

pub(super) fn all_rows(clues: &[Clue]) -> String {
    if clues.is_empty() { "No guesses yet.".into() } else { rows(clues, 0) }
}

pub(super) fn latest_rows(clues: &[Clue]) -> String {
    match clues.len().saturating_sub(LATEST_ROWS) {
        0 => rows(clues, 0),
        skipped => format!(
            "{}\nThese are the latest {LATEST_ROWS} guesses. Type board to see all {}.",
            rows(clues, skipped),
            clues.len()
        ),
    }
}

fn rows(clues: &[Clue], skipped: usize) -> String {
    let width = clues.len().to_string().len().max(2);
    let row = |(index, clue): (usize, &Clue)| {
        format!("{:>width$} {}  {}", index + 1, pegs(clue.guess.pegs()), clue.feedback)
    };
    joined(clues.iter().enumerate().skip(skipped).map(row), "\n")
}

/// As in "4 pegs, where colors may repeat".
pub(super) fn description(rules: Rules) -> String {
    let repeats = match rules.repeats() {
        Repeats::Allowed => "where colors may repeat",
        Repeats::Forbidden => "all of different colors",
    };
    format!("{}, {repeats}", counted(rules.pegs(), "peg"))
}

pub(super) fn legend(rules: Rules) -> String {
    let entries: Vec<_> =
        rules.palette().map(|color| format!("{} {:<7}", peg(color), color.name())).collect();
    joined(entries.chunks(KEY_COLUMNS).map(|line| format!("  {}", line.join(" ").trim_end())), "\n")
}

pub(super) fn ways_to_type(rules: Rules) -> String {
    let example = rules.example();
    format!(
        "Type a guess as {}, {} or {}.",
        joined(example.iter().map(|color| color.initial()), ""),
        joined(example.iter().map(|color| color.digit()), ""),
        joined(example.iter().map(|color| color.name()), " "),
    )
}
