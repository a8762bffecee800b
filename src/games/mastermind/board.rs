//! Draws the board and the key to it. Every peg bears its sign, so color is never needed.

use colored::ColoredString;

use super::code::{Clue, Color, Repeats, Rules};
use super::notation::CodeStyle;
use super::palette::painted;
use crate::text::layout::{Align, padded};
use crate::text::{counted, joined};

/// The most rows shown after a guess.
const LATEST_ROWS: usize = 50;
/// Colors to a line of the key, which then fits 40 columns.
const KEY_COLUMNS: usize = 3;

pub(super) fn scoring(style: &CodeStyle) -> &'static str {
    match style {
        CodeStyle::Initials | CodeStyle::Named(..) => {
            "Exact is a right color in the right place.\nMisplaced is a right color in another place."
        }
        CodeStyle::Digits => {
            "Exact (a bull) is a right digit in the right place.\nMisplaced (a cow) is a right digit in another place."
        }
    }
}

fn peg(color: Color, style: &CodeStyle) -> ColoredString {
    let (name, width) = match style {
        CodeStyle::Named(_, length) => (style.name(color), *length),
        _ => (color.name().into(), 1),
    };
    painted(&format!(" {} ", padded(&style.sign(color), width, Align::Left)), &name)
}

pub(super) fn all_rows(clues: &[Clue], style: &CodeStyle) -> String {
    if clues.is_empty() {
        "No guesses yet.".into()
    } else {
        some_rows(clues, 0..clues.len(), style)
    }
}

pub(super) fn latest_rows(clues: &[Clue], style: &CodeStyle) -> String {
    match clues.len().saturating_sub(LATEST_ROWS) {
        0 => some_rows(clues, 0..clues.len(), style),
        skipped => format!(
            "{}\nThese are the latest {LATEST_ROWS} guesses. Type board to see all {}.",
            some_rows(clues, skipped..clues.len(), style),
            clues.len()
        ),
    }
}

/// The rows at these `indexes`, each with its number.
pub(super) fn some_rows(
    clues: &[Clue],
    indexes: impl Iterator<Item = usize>,
    style: &CodeStyle,
) -> String {
    let width = clues.len().to_string().len().max(2);
    let row = |index: usize| {
        let clue = clues[index];
        let pegs = joined(clue.guess.pegs().iter().map(|&color| peg(color, style)), "");
        format!("{:>width$} {pegs}  {}", index + 1, clue.feedback)
    };
    joined(indexes.map(row), "\n")
}

/// As in "4 pegs, where colors may repeat".
pub(super) fn description(rules: Rules, style: &CodeStyle) -> String {
    let (pegs, noun) = (counted(rules.pegs(), "peg"), style.noun());
    match rules.repeats() {
        Repeats::Allowed => format!("{pegs}, where {noun}s may repeat"),
        Repeats::Forbidden => format!("{pegs}, all of different {noun}s"),
    }
}

pub(super) fn legend(rules: Rules, style: &CodeStyle) -> String {
    if *style == CodeStyle::Digits {
        return format!("The digits are {}.", style.choices(rules));
    }
    let entry = |color| format!("{} {:<7}", peg(color, style), style.name(color));
    let entries: Vec<_> = rules.palette().map(entry).collect();
    joined(entries.chunks(KEY_COLUMNS).map(|line| format!("  {}", line.join(" ").trim_end())), "\n")
}

pub(super) fn ways_to_type(rules: Rules, style: &CodeStyle) -> String {
    let digits = CodeStyle::Digits.example(rules);
    match style {
        CodeStyle::Initials | CodeStyle::Named(..) => {
            let names = joined(rules.example().map(|color| style.name(color)), " ");
            format!("Type a guess as {}, {digits} or {names}.", style.example(rules))
        }
        CodeStyle::Digits => format!("Type a guess as {digits}."),
    }
}
