//! The text of a review: its title, an entry for each move, and the summing up.

use std::collections::BTreeMap;

use super::{ReviewedMove, has_unplaced_hints};
use crate::app::commands::play::verdict::reveal;
use crate::games::Game;
use crate::games::coach::{Note, Verdict};
use crate::store::{Outcome, SavedGame};
use crate::text::{counted, grouped, joined, printable, style};

pub(super) fn title<G: Game>(game: &G, saved: &SavedGame) -> String {
    let ending = match saved.outcome {
        Outcome::Won => "won in",
        Outcome::Lost => "lost after",
        Outcome::GaveUp => "given up after",
        Outcome::Reset => "reset after",
        Outcome::Playing => "left after",
    };
    let guesses = counted(saved.guesses(), "guess");
    let title = format!("Review of {}, {ending} {guesses}. {}", G::NAME, reveal(game));
    style::strong(&title).to_string()
}

pub(super) fn entry(ReviewedMove { number, play, note }: &ReviewedMove) -> String {
    let label = format!("[{}]", note.verdict.name());
    let label = match note.verdict {
        Verdict::Best | Verdict::Good => style::good(&label),
        Verdict::Mistake | Verdict::Wasted => style::bad(&label),
        _ => style::strong(&label),
    };
    let progress = note.possibilities.map(|(before, after)| {
        format!("Possibilities: {} -> {}.", grouped(before), grouped(after))
    });
    let coach =
        note.best.as_ref().filter(|_| note.verdict.is_rated()).map(|best| match note.verdict {
            _ if best == play => "The coach's move too.".to_owned(),
            Verdict::Best => format!("As good as the coach's {best}."),
            _ => format!("The coach plays {best}."),
        });
    let opinion = joined([progress, coach].into_iter().flatten(), " ");
    let lines = [&opinion].into_iter().chain(&note.case_for_best).chain(&note.remarks);
    let lines = lines.filter(|line| !line.is_empty());
    let lines: String = lines.map(|line| format!("\n    {}", printable(line))).collect();
    let (play, result) = (printable(play), printable(&note.result));
    format!("{number:>2}. {}: {result} {label}{lines}", style::strong(&play))
}

/// How many moves got each verdict, and what to learn from them.
pub(super) fn summary(notes: &[Note], saved: &SavedGame) -> String {
    if notes.is_empty() {
        return "There are no moves to review.".into();
    }
    let mut tally = BTreeMap::<_, u32>::new();
    for Note { verdict, .. } in notes {
        *tally.entry((!verdict.is_rated(), verdict)).or_default() += 1;
    }
    let tally = tally.iter().map(|((_, verdict), moves)| format!("{moves} {}", verdict.name()));
    let mut summary = format!("Moves: {}.\n{}", joined(tally, ", "), advice(notes, saved));
    if has_unplaced_hints(saved) {
        summary += "\nThis game was saved without a note of where its hints were taken, so it gets no grade.";
    }
    summary
}

fn advice(notes: &[Note], saved: &SavedGame) -> String {
    let has = |verdict| notes.iter().any(|note| note.verdict == verdict);
    let was_helped = has(Verdict::Hinted) || has_unplaced_hints(saved);
    let worst = notes.iter().map(|note| note.verdict).max().unwrap_or(Verdict::Unrated);
    let advice = match (worst, saved.outcome) {
        _ if !worst.is_rated() && has(Verdict::Unrated) => {
            "The coach had nothing to judge them by."
        }
        _ if !worst.is_rated() && has(Verdict::Hinted) => {
            "No move was all your own. Next time, make your pick first, and see what the review says."
        }
        _ if !worst.is_rated() => "There was no choice to make.",
        (Verdict::Best, Outcome::Won) if was_helped => {
            "Your own moves were as good as the coach's."
        }
        (Verdict::Best, Outcome::Won) if !has(Verdict::Unrated) => {
            "The coach could not have done better."
        }
        (Verdict::Best | Verdict::Good, Outcome::Won) => "That is close to the best there is.",
        (Verdict::Best | Verdict::Good, Outcome::Lost) => {
            "The moves were sound, but the tries ran out."
        }
        (Verdict::Best | Verdict::Good, _) => {
            "The moves were sound as far as they went. Next time, play on, or ask for a hint."
        }
        (_, outcome) => return lesson(notes, worst, outcome),
    };
    advice.into()
}

/// The lesson of the first move that got the `worst` verdict.
fn lesson(notes: &[Note], worst: Verdict, outcome: Outcome) -> String {
    let praise = if outcome == Outcome::Won { "Well won! " } else { "" };
    let first = (1..).zip(notes).find(|(_, note)| note.verdict == worst);
    let lesson = first.map(|(number, note)| format!("Lesson from move {number}: {}", note.lesson));
    format!("{praise}{}", lesson.unwrap_or_default())
}
