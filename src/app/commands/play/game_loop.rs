//! The one loop that plays a round: of a game alone, of a match, or of spelling.

use anyhow::Result;

use super::round::Round;
use crate::app::session::{Session, StrayCheck};
use crate::console::Prompt;
use crate::games::Game;
use crate::store::Outcome;

/// What is said around a game's moves, and what else can be typed at its prompt.
pub(super) trait Dialogue: Game {
    /// Something to ask for that is no move, such as a hint.
    type Request;

    fn open(session: &mut Session, round: &Round<Self>, entrance: Entrance) -> Result<()>;
    fn prompt(round: &Round<Self>) -> Prompt;
    /// What a line means, or why it is refused.
    fn read(round: &Round<Self>, line: &str, stray: StrayCheck) -> Result<Turn<Self>, String>;
    fn grant(session: &mut Session, round: &mut Round<Self>, request: Self::Request) -> Result<()>;
    /// The last words, once the round is over and saved.
    fn close(session: &mut Session, round: &Round<Self>) -> Result<()>;
}

pub(super) enum Turn<G: Dialogue> {
    Move(G::Move),
    GiveUp,
    Request(G::Request),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Entrance {
    New,
    Resumed,
}

/// Plays until the round is over or the player leaves it.
pub(super) fn play<G: Dialogue>(
    session: &mut Session,
    round: &mut Round<G>,
    entrance: Entrance,
) -> Result<()> {
    let result = take_turns(session, round, entrance);
    round.put_down(session);
    result
}

fn take_turns<G: Dialogue>(
    session: &mut Session,
    round: &mut Round<G>,
    entrance: Entrance,
) -> Result<()> {
    round.save(session)?;
    G::open(session, round, entrance)?;
    let stray = session.hooks.stray_command;
    while !round.is_over() {
        match session.console.ask(&G::prompt(round), |line| G::read(round, line, stray))? {
            None if round.is_unsaved() => return round.save(session),
            None => break,
            Some(Turn::Move(play)) => {
                let reply = round.play(play, session.clock);
                conclude(session, round, &reply)?;
            }
            Some(Turn::GiveUp) => {
                round.end(Outcome::GaveUp, session.clock);
                conclude(session, round, "")?;
            }
            Some(Turn::Request(request)) => G::grant(session, round, request)?,
        }
    }
    Ok(())
}

/// Stores a move and only then replies, so that no reply is ever seen for a move that was lost.
fn conclude<G: Dialogue>(session: &mut Session, round: &mut Round<G>, reply: &str) -> Result<()> {
    round.save(session)?;
    if !reply.is_empty() {
        session.console.say(reply)?;
    }
    if round.is_over() {
        G::close(session, round)?;
    }
    Ok(())
}

/// What to say to a player who has left `round` unfinished.
pub(super) fn farewell<G: Game>(session: &Session, round: &Round<G>) -> String {
    match session.way_to("resume") {
        Some(_) if round.is_unsaved() => {
            "You have left the game, which is not saved. Parlor will keep trying until it ends."
                .into()
        }
        Some(resume) if session.store.is_lasting() => {
            format!("Game saved. Type {resume} to go on with it.")
        }
        Some(resume) => format!("Game kept until Parlor ends. Type {resume} to go on with it."),
        None => "You have left the game, which is not saved.".into(),
    }
}
