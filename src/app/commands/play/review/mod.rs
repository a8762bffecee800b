//! `review`: replays a finished game with the coach's note on each move.

mod earlier;
mod words;

use std::collections::HashSet;

use anyhow::Result;
use serde_json::Value;

use super::deal;
use super::hosts::Hosted;
use super::round::stored_move;
use crate::app::commands::export::{Export, rounded};
use crate::app::session::Session;
use crate::console::{Console, Progress};
use crate::games::Coached;
use crate::games::coach::{Grade, Note, Verdict};
use crate::monitor::{self, Monitor};
use crate::store::{Outcome, SavedGame};
use crate::text::style;

const FIELDS: [&str; 6] = ["number", "move", "reply", "verdict", "cost", "best"];

/// Prints the review of `saved` for a person, or as an `export`.
pub(super) fn review<G: Hosted>(
    session: &mut Session,
    saved: SavedGame,
    export: Option<Export>,
) -> Result<()> {
    let game: G = deal::as_saved(session, &saved)?;
    match export {
        Some(export) => write_rows(&mut session.console, game, &saved, export),
        None => tell(session, game, &saved),
    }
}

fn tell<G: Hosted>(session: &mut Session, game: G, saved: &SavedGame) -> Result<()> {
    let is_slow = game.is_slow_to_review();
    let console = &mut session.console;
    console.say(words::title(&game, saved))?;
    let watch = console.watch(Progress::Hidden)?;
    let mut notes = Vec::new();
    for reviewed in replay(game, saved, &watch) {
        let reviewed = reviewed?;
        console.say(words::entry(&reviewed))?;
        console.flush()?;
        notes.push(reviewed.note);
    }
    console.say(words::summary(&notes, saved))?;
    drop(watch);

    let Some(Grade { skill, luck }) = grade(&notes, saved) else { return Ok(()) };
    if let Some(comparison) = earlier::comparison::<G>(session, saved, skill, is_slow)? {
        session.console.say(comparison)?;
    }
    Ok(session.console.say(style::strong(&format!("Skill: {skill}, Luck: {luck}")))?)
}

fn write_rows<G: Coached>(
    console: &mut Console,
    game: G,
    saved: &SavedGame,
    export: Export,
) -> Result<()> {
    let moves =
        replay(game, saved, &console.watch(Progress::Hidden)?).collect::<Result<Vec<_>>>()?;
    let row = |ReviewedMove { number, play, note }| -> [Value; FIELDS.len()] {
        [
            number.into(),
            play.into(),
            note.result.into(),
            note.verdict.name().into(),
            note.cost.filter(|_| note.verdict.is_rated()).map(rounded).into(),
            note.best.into(),
        ]
    };
    Ok(export.write(console, &FIELDS, moves.into_iter().map(row))?)
}

/// A move with its note, both in the looks that the player chose.
struct ReviewedMove {
    /// From 1.
    number: usize,
    play: String,
    note: Note,
}

/// Makes the moves of `saved` in `game`, which has just been dealt, and judges each in turn.
fn replay<G: Coached>(
    mut game: G,
    saved: &SavedGame,
    monitor: &dyn Monitor,
) -> impl Iterator<Item = Result<ReviewedMove>> {
    let hinted = hinted_moves(saved);
    saved.moves.iter().enumerate().map(move |(index, text)| {
        let play = stored_move(&game, text)?;
        let mut note = game.annotate(&play, monitor)?;
        if hinted.contains(&index) {
            note.leave_unrated(Verdict::Hinted, "A hint helped with it, so it is unrated.");
        } else if has_unplaced_hints(saved) && game.hint(monitor)?.play.to_string() == *text {
            note.leave_unrated(Verdict::Unrated, "It may have come from a hint.");
        } else if saved.outcome == Outcome::Won && index + 1 == saved.moves.len() {
            praise_winning_move(&mut note);
        }
        monitor::check(monitor)?;
        note.best = note.best.map(|best| game.shown(&best));
        let reviewed = ReviewedMove { number: index + 1, play: game.shown(text), note };
        game.play(play);
        Ok(reviewed)
    })
}

/// The indexes of the moves that came from hints: each move that one named, however much later it
/// was made, and the move right after any other help, such as a clue.
fn hinted_moves(saved: &SavedGame) -> HashSet<usize> {
    let indexes = saved.hint_log.iter().filter_map(|hint| {
        let mut later = saved.moves.iter().enumerate().skip(hint.after as usize);
        later.find(|(_, play)| hint.gave.as_ref().is_none_or(|gave| gave == *play))
    });
    indexes.map(|(index, _)| index).collect()
}

/// Whether the game counts hints without saying where they were taken, as older releases did.
fn has_unplaced_hints(saved: &SavedGame) -> bool {
    saved.hints as usize > saved.hint_log.len() + usize::from(saved.was_replayed)
}

/// The move that won is never faulted. How long a shot it was shows in the luck.
fn praise_winning_move(note: &mut Note) {
    if note.verdict.is_rated() {
        note.remarks.clear();
    }
    if note.verdict > Verdict::Good {
        note.verdict = Verdict::Good;
        note.remarks.push("A bold move, and it paid off!".into());
    }
}

/// The game's grade, if it is known which of its moves were the player's own, and some are rated.
fn grade(notes: &[Note], saved: &SavedGame) -> Option<Grade> {
    Grade::of(notes).filter(|_| !has_unplaced_hints(saved))
}
