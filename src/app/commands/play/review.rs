//! `review`: replays a finished game with the coach's note on each move.

use std::collections::BTreeMap;

use anyhow::Result;

use super::deal;
use super::host::Hosted;
use super::round::stored_move;
use super::verdict::reveal;
use crate::app::session::Session;
use crate::console::Progress;
use crate::games::coach::{Grade, Note, Verdict};
use crate::monitor;
use crate::store::{Outcome, SavedGame};
use crate::text::{counted, grouped, joined, printable, style};

pub(super) fn review<G: Hosted>(session: &mut Session, saved: SavedGame) -> Result<()> {
    let mut game: G = deal::as_saved(session, &saved)?;
    let console = &mut session.console;
    let ending = match saved.outcome {
        Outcome::Won => "won in",
        Outcome::Lost => "lost after",
        Outcome::GaveUp => "given up after",
        Outcome::Reset => "reset after",
        Outcome::Playing => "left after",
    };
    let guesses = counted(saved.guesses(), "guess");
    console.say(style::strong(&format!(
        "Review of {}, {ending} {guesses}. {}",
        G::NAME,
        reveal(&game)
    )))?;

    let mut notes = Vec::new();
    let watch = console.watch(Progress::Hidden)?;
    for (number, text) in (1..).zip(&saved.moves) {
        let play = stored_move(&game, text)?;
        let mut note = game.annotate(&play, &watch)?;
        if saved.outcome == Outcome::Won && number == saved.moves.len() {
            praise_winning_move(&mut note);
        }
        monitor::check(&watch)?;
        note.best = game.shown(&note.best);
        console.say(entry(number, &printable(&game.shown(text)), &note))?;
        console.flush()?;
        notes.push(note);
        game.play(play);
    }
    let Grade { skill, luck } = Grade::of(&notes);
    console.say(summary(&notes, saved.outcome))?;
    Ok(console.say(style::strong(&format!("Skill: {skill}, Luck: {luck}")))?)
}

/// The move that won is never faulted. How long a shot it was shows in the luck.
fn praise_winning_move(note: &mut Note) {
    note.remarks.clear();
    if note.verdict > Verdict::Good {
        note.verdict = Verdict::Good;
        note.remarks.push("A bold move, and it paid off!".into());
    }
}

fn entry(number: usize, play: &str, note: &Note) -> String {
    let label = format!("[{}]", note.verdict.name());
    let label = match note.verdict {
        Verdict::Best | Verdict::Good => style::good(&label),
        Verdict::Unrated | Verdict::Inaccuracy => style::strong(&label),
        Verdict::Mistake | Verdict::Wasted => style::bad(&label),
    };
    let progress = note.possibilities.map(|(before, after)| {
        format!("Possibilities: {} -> {}.", grouped(before), grouped(after))
    });
    let coach = match note.verdict {
        Verdict::Unrated => None,
        _ if note.best == play => Some("The coach's move too.".to_owned()),
        Verdict::Best => Some(format!("As good as the coach's {}.", note.best)),
        _ => Some(format!("The coach plays {}.", note.best)),
    };
    let opinion = joined([progress, coach].into_iter().flatten(), " ");
    let lines = [&opinion].into_iter().chain(&note.remarks).filter(|line| !line.is_empty());
    let lines: String = lines.map(|line| format!("\n    {line}")).collect();
    format!("{number:>2}. {}: {} {label}{lines}", style::strong(play), printable(&note.result))
}

fn summary(notes: &[Note], outcome: Outcome) -> String {
    let mut tally = BTreeMap::<_, u32>::new();
    notes.iter().for_each(|note| *tally.entry(note.verdict).or_default() += 1);
    let tally =
        joined(tally.iter().map(|(verdict, moves)| format!("{moves} {}", verdict.name())), ", ");
    // Reversed, because of equally bad moves the first is the one to learn from.
    let Some((index, worst)) = notes.iter().enumerate().rev().max_by_key(|(_, note)| note.verdict)
    else {
        return "There are no moves to review.".into();
    };
    let is_all_best = notes.iter().all(|note| note.verdict == Verdict::Best);
    let advice = match (worst.verdict, outcome) {
        (Verdict::Unrated, _) => "The coach had nothing to judge them by.".into(),
        (Verdict::Best, Outcome::Won) if is_all_best => {
            "The coach could not have done better.".into()
        }
        (Verdict::Best | Verdict::Good, Outcome::Won) => {
            "That is close to the best there is.".into()
        }
        (Verdict::Best | Verdict::Good, Outcome::Lost) => {
            "The moves were sound, but the tries ran out.".into()
        }
        (Verdict::Best | Verdict::Good, _) => {
            "The moves were sound as far as they went. Next time, play on, or ask for a hint."
                .into()
        }
        (_, Outcome::Won) => format!("Well won! Lesson from move {}: {}", index + 1, worst.lesson),
        _ => format!("Lesson from move {}: {}", index + 1, worst.lesson),
    };
    format!("Moves: {tally}.\n{advice}")
}
