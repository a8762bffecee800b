//! Compares a game's Skill with that of its player's earlier games of the same kind.
//!
//! Working out a Skill takes a whole review, so the store keeps each one that has been worked out.

use std::io;

use anyhow::Result;

use super::{grade, replay};
use crate::app::commands::play::deal;
use crate::app::commands::play::hosts::Hosted;
use crate::app::session::Session;
use crate::console::Progress;
use crate::monitor::Canceled;
use crate::store::SavedGame;
use crate::text::counted;

const GAMES_COMPARED: u32 = 10;
/// Where reviews are slow, only this many of the latest games are reviewed just for a comparison.
const SLOW_GAMES_REVIEWED: usize = 3;

/// Says how `skill`, which is that of `saved`, compares, if there is an earlier one to go by.
pub(super) fn comparison<G: Hosted>(
    session: &mut Session,
    saved: &SavedGame,
    skill: u8,
    is_slow: bool,
) -> Result<Option<String>> {
    // The review itself needs no store, so it does without one that cannot be used.
    let earlier = session.store.games_before(saved, GAMES_COMPARED).unwrap_or_default();
    let mut worked_out = vec![(saved, skill)];
    let mut skills = Vec::new();
    for (place, (game, kept)) in earlier.iter().enumerate() {
        if let Some(skill) = *kept {
            skills.push(skill);
        } else if is_slow && place >= SLOW_GAMES_REVIEWED {
            break;
        } else if let Some(skill) = skill_of::<G>(session, game)? {
            skills.push(skill);
            worked_out.push((game, skill));
        }
    }
    session.store.keep_skills(&worked_out).ok();

    let is_own = session.player_id().is_ok_and(|player| player == saved.player);
    Ok((!skills.is_empty()).then(|| sentence(skill, &skills, is_own)))
}

/// Reviews `saved` in silence. A game that cannot be replayed has no Skill.
fn skill_of<G: Hosted>(session: &mut Session, saved: &SavedGame) -> Result<Option<u8>> {
    // Its word list may be gone, which is no news for the review in hand.
    let silent = session.console.nested(io::empty(), io::sink());
    let console = std::mem::replace(&mut session.console, silent);
    let game = deal::as_saved::<G>(session, saved);
    session.console = console;

    let watch = session.console.watch(Progress::Hidden)?;
    let notes = game.and_then(|game| {
        replay(game, saved, &watch).map(|reviewed| Ok(reviewed?.note)).collect::<Result<Vec<_>>>()
    });
    match notes {
        Ok(notes) => Ok(grade(&notes, saved).map(|grade| grade.skill)),
        Err(error) if error.is::<Canceled>() => Err(error),
        Err(_) => Ok(None),
    }
}

fn sentence(skill: u8, earlier: &[u8], is_own: bool) -> String {
    let total: f64 = earlier.iter().copied().map(f64::from).sum();
    let average = (total / earlier.len() as f64).round() as u8;
    let whose = if is_own { "Your" } else { "This player's" };
    let before = match earlier.len() {
        1 => format!("{whose} last rated game of this kind had a Skill of {average}."),
        games => format!(
            "{whose} last {} of this kind averaged a Skill of {average}.",
            counted(games as u64, "rated game")
        ),
    };
    match skill.abs_diff(average) {
        0 => format!("{before} This one is the same."),
        gap if skill > average => format!("{before} This one is {gap} higher!"),
        gap => format!("{before} This one is {gap} lower."),
    }
}
