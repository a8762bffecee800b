//! The dialogue that every coached game shares: its opening, and hints, `reset`, `undo` and the like.

use anyhow::Result;

use super::game_loop::{Dialogue, Entrance, Turn};
use super::hosts::{Hosted, Moment};
use super::round::Round;
use super::turn::{self, Company, Line, Request};
use super::{deal, verdict};
use crate::app::session::{Session, StrayCheck};
use crate::console::{Progress, Prompt};
use crate::games::Aid;
use crate::games::coach::Hint;
use crate::monitor::Monitor;
use crate::store::{Origin, Outcome, TakenHint};
use crate::text::{counted, style};

impl<G: Hosted> Dialogue for G {
    type Request = Request;

    fn open(session: &mut Session, round: &Round<G>, entrance: Entrance) -> Result<()> {
        if let Some(day) = round.saved.day {
            let ranking = match round.saved.origin {
                Origin::Replay => {
                    "You have had your try, with these options or others, so this one is not ranked."
                }
                Origin::Late => "That day is past, so this game is not ranked.",
                _ => "Only your first try is ranked.",
            };
            session.console.say(format!("The daily {} for {day}. {ranking}", G::SECRET))?;
        }
        remark_on_typed_secret(session, round)?;
        Ok(session.console.say(match entrance {
            Entrance::New => round.game.opening(round.player_name()),
            Entrance::Resumed => format!(
                "Resuming {} after {}. Type help for the rules.\n{}",
                G::NAME,
                counted(round.saved.guesses(), "guess"),
                round.game.board()
            ),
        })?)
    }

    fn prompt(round: &Round<G>) -> Prompt {
        turn::prompt(&round.game, company(round))
    }

    fn read(round: &Round<G>, line: &str, stray: StrayCheck) -> Result<Turn<G>, String> {
        match Line::parse(&round.game, line, company(round), stray)? {
            Line::Move(play) => Ok(Turn::Move(play)),
            Line::GiveUp => Ok(Turn::GiveUp),
            Line::Request(Request::Undo) if !round.can_be_undone() => {
                Err("A move stands. Only a typed secret can be undone, before the first guess."
                    .into())
            }
            Line::Request(request) => Ok(Turn::Request(request)),
        }
    }

    fn grant(session: &mut Session, round: &mut Round<G>, request: Request) -> Result<()> {
        match request {
            Request::Aid(Aid::Counted(text)) => {
                help_out(session, round, &text, None)?;
                round.aids.push(text);
                Ok(())
            }
            Request::Aid(Aid::Free(text)) => Ok(session.console.say(text)?),
            Request::Board => Ok(session.console.say(round.game.board())?),
            Request::Hint => hint(session, round),
            Request::Reset => reset(session, round),
            Request::Register => credit(session, round),
            Request::Undo => undo(session, round),
        }
    }

    fn close(session: &mut Session, round: &Round<G>) -> Result<()> {
        let closing = verdict::closing(session, round);
        Ok(session.console.say(closing)?)
    }
}

fn company<G: Hosted>(round: &Round<G>) -> Company {
    if round.saved.turn.is_some() { Company::InMatch } else { Company::Alone }
}

fn remark_on_typed_secret<G: Hosted>(session: &mut Session, round: &Round<G>) -> Result<()> {
    if round.can_be_undone() {
        for remark in G::remarks(session, &round.saved, Moment::SecretTyped(&round.game)) {
            session.console.say(remark)?;
        }
    }
    Ok(())
}

fn hint<G: Hosted>(session: &mut Session, round: &mut Round<G>) -> Result<()> {
    let found = next_hint(round, &session.console.watch(Progress::Hidden)?);
    let Some((hint, play)) = session.console.recover(found)? else { return Ok(()) };
    let headline = style::accent(&format!("Hint: {}", hint.play));
    help_out(session, round, &format!("{headline}\n{}", hint.reason), Some(play))
}

/// The hint to show, and the move that it names or leads to, as moves are stored.
fn next_hint<G: Hosted>(round: &Round<G>, monitor: &dyn Monitor) -> Result<(Hint<String>, String)> {
    let Hint { play, reason } = round.game.hint(monitor)?;
    let play = play.to_string();
    let taken: Vec<_> = round.saved.hint_log.iter().map(|hint| hint.after as usize).collect();
    let step = round.game.explain(&taken, monitor)?;
    Ok((step.unwrap_or_else(|| Hint { play: round.game.shown(&play), reason }), play))
}

/// Counts a hint and notes the move that it `gave`, and only then gives it.
fn help_out<G: Hosted>(
    session: &mut Session,
    round: &mut Round<G>,
    help: &str,
    gave: Option<String>,
) -> Result<()> {
    round.saved.hints = round.saved.hints.saturating_add(1);
    round.saved.hint_log.push(TakenHint { after: round.saved.moves.len() as u32, gave });
    round.save(session)?;
    Ok(session.console.say(help)?)
}

/// Deals first, so that a word list gone missing costs nothing of the game in hand.
fn reset<G: Hosted>(session: &mut Session, round: &mut Round<G>) -> Result<()> {
    let dealt = deal::following(session, &round.settings, round.saved.origin);
    let next = match session.console.recover(dealt)? {
        Some(Some(next)) => next,
        Some(None) => return come_back(session, round),
        None => return Ok(()),
    };
    round.end(Outcome::Reset, session.clock);
    round.save(session)?;
    round.put_down(session);
    let old = std::mem::replace(round, next);
    round.save(session)?;
    let news = match round.saved.origin {
        Origin::Hidden => format!("The new {} is set.", G::SECRET),
        _ => format!("I have picked a new {}.", G::SECRET),
    };
    let remarks = G::remarks(session, &old.saved, Moment::Ended(&old.game));
    let between =
        if remarks.is_empty() { " ".into() } else { format!("\n{}\n", remarks.join("\n")) };
    session.console.say(format!("{}{between}{news}", verdict::reveal(&old.game)))?;
    Ok(session.console.say(round.game.board())?)
}

/// Asks for the secret again. The game that had the first one never was.
fn undo<G: Hosted>(session: &mut Session, round: &mut Round<G>) -> Result<()> {
    let dealt = deal::hidden(session, &round.settings, None);
    let Some(Some(next)) = session.console.recover(dealt)? else {
        return come_back(session, round);
    };
    round.replace(session, next)?;
    remark_on_typed_secret(session, round)?;
    Ok(session.console.say(round.game.board())?)
}

/// Fills in the form and hands the game to the new player.
fn credit<G: Hosted>(session: &mut Session, round: &mut Round<G>) -> Result<()> {
    if let Some(player) = (session.hooks.sign_up)(session)? {
        round.hand_to(player.id, player.name, None);
        round.save(session)?;
        session.console.say("This game counts as yours.")?;
    }
    come_back(session, round)
}

fn come_back<G: Hosted>(session: &mut Session, round: &Round<G>) -> Result<()> {
    Ok(session.console.say(format!("Back to {}.\n{}", G::NAME, round.game.board()))?)
}
