//! A game that one player plays alone: its start, its resumption, and the next one like it.

use std::rc::Rc;

use anyhow::Result;

use super::deal;
use super::game_loop::{Entrance, farewell, play};
use super::host::Hosted;
use super::round::Round;
use crate::app::session::Session;
use crate::store::{Origin, SavedGame};

/// Plays a round that was just dealt. There is none if the one asked for its secret quit.
pub(super) fn start<G: Hosted>(session: &mut Session, round: Option<Round<G>>) -> Result<()> {
    let Some(round) = round else {
        return Ok(session.console.say("No secret, no game.")?);
    };
    match begun_daily(session, &round.saved) {
        Some(saved) => resume::<G>(session, saved),
        None => play_alone(session, round, Entrance::New),
    }
}

pub(super) fn resume<G: Hosted>(session: &mut Session, saved: SavedGame) -> Result<()> {
    let name = session.player()?.map(|player| player.name);
    let round = deal::resumed::<G>(session, saved, name)?;
    play_alone(session, round, Entrance::Resumed)
}

/// Plays another game like one whose secret came from `origin`.
pub(super) fn again<G: Hosted>(
    session: &mut Session,
    settings: &G::Settings,
    origin: Origin,
) -> Result<()> {
    let round = deal::following::<G>(session, settings, origin)?;
    start(session, round)
}

/// The player's first try at the daily game just `dealt`, if they have left it unfinished.
fn begun_daily(session: &mut Session, dealt: &SavedGame) -> Option<SavedGame> {
    dealt.day?;
    // A store that cannot be read is reported when the new game is saved.
    let player = session.player_id().ok()?;
    session.store.daily_in_play(player, dealt).ok()?
}

fn play_alone<G: Hosted>(
    session: &mut Session,
    mut round: Round<G>,
    entrance: Entrance,
) -> Result<()> {
    let result = play(session, &mut round, entrance);
    let (settings, origin) = (round.settings.clone(), round.saved.origin);
    session.rematch = Some(Rc::new(move |session| again::<G>(session, &settings, origin)));
    result?;
    if !round.is_over() {
        session.console.say(farewell(session, &round))?;
    }
    Ok(())
}
