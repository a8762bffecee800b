//! Works out which step of a puzzle comes next, from the rows and the hints that went before.

use super::deduction::{Reasoner, Step};
use super::facts::{Claims, Facts};
use super::inference::Row;
use super::phrases::Wording;
use crate::games::coach::Hint;
use crate::games::mastermind::code::{Clue, Rules};
use crate::games::mastermind::notation::CodeStyle;
use crate::games::mastermind::{board, solver};
use crate::monitor::{self, Canceled, Monitor};

/// A step looks at this many of the player's own rows at most: the latest different ones.
const OWN_ROWS: usize = 12;

/// All that one hint teaches.
pub(super) struct Lesson {
    pub(super) before: Facts,
    pub(super) step: Step,
    /// The pegs that the step leaves only one color.
    last_colors: Claims,
    pub(super) after: Facts,
}

/// The next step of reasoning on a board with these `clues`, unless the hints have given every peg.
/// The first `given` clues are the puzzle's own. For each earlier hint, `taken` says how many
/// guesses the player had made by then.
pub(in crate::games::mastermind) fn next_hint(
    rules: Rules,
    clues: &[Clue],
    given: usize,
    taken: &[usize],
    style: &CodeStyle,
    monitor: &dyn Monitor,
) -> Result<Option<Hint<String>>, Canceled> {
    let Some(lesson) = next_lesson(rules, clues, given, taken, monitor)? else {
        return Ok(None);
    };
    let Lesson { before, step, last_colors, after } = lesson;
    let mut cited: Vec<_> = step.rows().iter().map(|row| row.index).collect();
    cited.sort_unstable();
    cited.dedup();

    let (wording, noun) = (Wording::new(rules, style), style.noun());
    let key = format!("A row's right {noun}s are its exact and its misplaced pegs together.");
    let mut lines = vec![
        board::some_rows(clues, cited.into_iter(), style),
        if taken.is_empty() { key } else { String::new() },
        wording.reasoning(&step, before),
        wording.last_colors(last_colors),
        wording.notes(after),
    ];
    lines.retain(|line| !line.is_empty());
    Ok(Some(Hint { play: wording.finding(&step), reason: lines.join("\n") }))
}

/// Goes through the earlier hints again, to find what the next one teaches.
pub(super) fn next_lesson(
    rules: Rules,
    clues: &[Clue],
    given: usize,
    taken: &[usize],
    monitor: &dyn Monitor,
) -> Result<Option<Lesson>, Canceled> {
    let [solution] = solver::candidates(rules, &clues[..given])[..] else { return Ok(None) };
    let mut rows: Vec<_> = (0..given).map(|index| Row { index, clue: clues[index] }).collect();
    let (mut known, mut rows_read) = (Facts::of_board(rules), given);
    let mut next = None;
    for board_length in
        taken.iter().map(|guesses| given.saturating_add(*guesses)).chain([clues.len()])
    {
        for (index, &clue) in clues.iter().enumerate().take(board_length).skip(rows_read) {
            if !clues[..index].contains(&clue) {
                monitor::check(monitor)?;
                // What a guess shows all by itself, its player knows without a hint.
                let fitting = solver::candidates(rules, &[clue]);
                known = known.learning(Facts::common_to(fitting.into_iter()));
                rows.push(Row { index, clue });
            }
        }
        rows_read = rows_read.max(board_length);
        rows.drain(given..rows.len().saturating_sub(OWN_ROWS).max(given));

        let reasoner = Reasoner::new(rules, &rows, monitor);
        let Some(step) = reasoner.next_step(known, solution)? else { return Ok(None) };
        let before = known;
        known = known.learning(step.found());
        let mut last_colors = Claims::NONE;
        while let Some(found) = reasoner.last_color(known) {
            known = known.learning(found);
            last_colors = last_colors | found.yes;
        }
        next = Some(Lesson { before, step, last_colors, after: known });
    }
    Ok(next)
}
