//! The lines to share about a daily game. They show neither its secret nor any move or reply.

use anyhow::Result;

use super::deal;
use super::hosts::Hosted;
use super::round::Round;
use crate::app::session::Session;
use crate::games::Game;
use crate::store::{Origin, Outcome, SavedGame};
use crate::text::{counted, joined};

/// Squares to a line, so that it fits a phone.
const SQUARES_PER_LINE: usize = 16;
const MOST_SQUARES: usize = 4 * SQUARES_PER_LINE;

/// The indented lines, if `round` is a daily game.
pub(super) fn lines<G: Game>(round: &Round<G>) -> Option<String> {
    let saved = &round.saved;
    // A list's name is nobody else's business.
    let options = saved.variant.split(" --words ").next().unwrap_or_default();
    let mut lines = vec![format!("Parlor {} {options}, {}", G::NAME, saved.day?), result(saved)];
    let latest = &round.hits[round.hits.len().saturating_sub(MOST_SQUARES)..];
    for hits in latest.chunks(SQUARES_PER_LINE) {
        lines.push(hits.iter().map(|&is_hit| if is_hit { '🟩' } else { '⬜' }).collect());
    }
    Some(format!("  {}", lines.join("\n  ")))
}

/// The same for a game from the store, which is replayed for its hits.
pub(super) fn lines_again<G: Hosted>(
    session: &mut Session,
    saved: SavedGame,
) -> Result<Option<String>> {
    let game: G = deal::as_saved(session, &saved)?;
    Ok(lines(&Round::replayed(game, saved, None)?))
}

fn result(saved: &SavedGame) -> String {
    let ending = if saved.outcome == Outcome::Won { "Solved in" } else { "Not solved after" };
    let facts = [
        Some(format!("{ending} {}", counted(saved.guesses(), "guess"))),
        saved.misses.map(|misses| counted(misses, "miss")),
        (saved.hints > 0).then(|| counted(saved.hints, "hint")),
        (saved.origin == Origin::Replay).then(|| "not the first try".into()),
        (saved.origin == Origin::Late).then(|| "played later".into()),
    ];
    joined(facts.into_iter().flatten(), ", ")
}
