//! `match`: players take turns to guess a secret that the next one types or Parlor deals, in any game.

mod options;
mod standings;

use std::rc::Rc;

use anyhow::{Context, Result};
use clap::ArgMatches;

use super::deal::{self, Pairing};
use super::game_loop::{Entrance, play};
use super::hosts::Hosted;
use super::{choices, preferences};
use crate::app::session::Session;
use crate::games::Freshness;
use crate::store::{Match, MatchTurn, Performance, PlayerId, SavedGame};
use crate::text::{counted, listed, style};
pub(super) use options::command;
use options::{MatchPlan, Terms};

const DISBANDED: &str = "a player has been erased, so the match is off";

pub(super) fn begin<G: Hosted>(session: &mut Session, matches: &ArgMatches) -> Result<()> {
    let plan = MatchPlan::<G>::read(session, matches)?;
    session.hide_answers()?;
    let players: Vec<_> = plan.players.iter().map(|player| player.id).collect();
    seat_players::<G>(session, &serde_json::to_string(&plan.terms)?, plan.rounds, &players)
}

fn seat_players<G: Hosted>(
    session: &mut Session,
    settings: &str,
    rounds: u32,
    players: &[PlayerId],
) -> Result<()> {
    let begun = session.store.begin_match(G::NAME, settings, rounds, players);
    let contest = begun.context("a match must be saved")?.context(DISBANDED)?;
    session.console.say(format!(
        "A match of {} for {}, over {}.\nA round goes to whoever solves theirs with the fewest {}es.\nA win without hints beats any win with them.",
        G::NAME,
        names(&contest, "and"),
        counted(rounds, "round"),
        G::MEASURE.noun(),
    ))?;
    play_match::<G>(session, contest)
}

pub(super) fn resume<G: Hosted>(session: &mut Session, contest: Match) -> Result<()> {
    // If the store refuses this it refuses the game too, and that is reported.
    let _ = session.store.take_up_match(&contest);
    session.console.say(format!(
        "Resuming the match of {} for {}.",
        G::NAME,
        names(&contest, "and")
    ))?;
    if contest.rounds_played() > 0 {
        let standings =
            standings::after_round(&contest, G::MEASURE, session.console.screen_width());
        session.console.say(standings)?;
    }
    play_match::<G>(session, contest)
}

fn play_match<G: Hosted>(session: &mut Session, mut contest: Match) -> Result<()> {
    let terms: Terms<G::Settings> =
        serde_json::from_str(&contest.settings).context("the settings of the match are damaged")?;
    let (same_settings, rounds) = (contest.settings.clone(), contest.rounds);
    let players: Vec<_> = contest.contestants.iter().map(|one| one.id).collect();
    session.rematch =
        Some(Rc::new(move |session| seat_players::<G>(session, &same_settings, rounds, &players)));

    if !terms.is_dealt {
        session.console.say("After a typo in a secret, type undo before the first guess.")?;
    }
    while let Some((turn, seat)) = contest.next_turn() {
        let Some(performance) = play_turn::<G>(session, &contest, &terms, turn, seat)? else {
            let farewell = farewell(session, &contest);
            return Ok(session.console.say(farewell)?);
        };
        contest.contestants[seat].performances.push(performance);
        // The store knows of players erased meanwhile, but not of turns that it could not save.
        if session.store.catch_up() {
            contest = session.store.match_now(&contest)?.context(DISBANDED)?;
        }
        if contest.rounds_played() >= turn.round {
            let standings =
                standings::after_round(&contest, G::MEASURE, session.console.screen_width());
            session.console.say(format!("\n{standings}"))?;
        }
    }
    session.console.say(style::good(&standings::result(&contest)))?;
    if session.is_in_shell() {
        session.console.say("Type again for a rematch, or scores for the head-to-head record.")?;
    }
    Ok(())
}

/// Plays the turn of the player in `seat`, and gives how it went unless they leave it.
fn play_turn<G: Hosted>(
    session: &mut Session,
    contest: &Match,
    terms: &Terms<G::Settings>,
    turn: MatchTurn,
    seat: usize,
) -> Result<Option<Performance>> {
    let guesser = &contest.contestants[seat];
    let setter = &contest.contestants[(seat + 1) % contest.contestants.len()];
    let title = format!("Round {} of {}: {} to guess.", turn.round, contest.rounds, guesser.name);
    session.console.say(format!("\n{}", style::strong(&title)))?;

    let unsaved = session
        .store
        .take_unsaved(|game| game.turn == Some(turn) && game.player == Some(guesser.id));
    let begun = match unsaved {
        None => session.store.game_in_turn(turn, guesser.id)?,
        unsaved => unsaved,
    };
    let performance =
        |game: &SavedGame| Performance::new(game.outcome, game.guesses(), game.misses, game.hints);
    let (mut round, entrance) = match begun {
        Some(saved) if saved.ended_at.is_some() => return Ok(Some(performance(&saved))),
        Some(saved) => {
            (deal::resumed::<G>(session, saved, Some(guesser.name.clone()))?, Entrance::Resumed)
        }
        None => {
            let rivals = session.store.secrets_in_match(turn)?;
            let pairing = Pairing { setter: &setter.name, guesser: &guesser.name };
            let deal = |session: &mut Session, settings: &G::Settings| match terms.is_dealt {
                true => deal::for_match::<G>(session, settings, &rivals).map(Some),
                false => deal::hidden(session, settings, Some(pairing)),
            };
            let mut personal = preferences::of_player::<G>(session, Some(guesser.id));
            personal.retain(|choice| choice.is_one_of(G::PERSONAL_OPTIONS));
            let dealt = match &terms.typed {
                Some(typed) => preferences::apply::<G, _>(
                    session,
                    &choices::read::<G>(typed)?,
                    personal,
                    deal,
                )?,
                None => deal(session, &terms.settings)?,
            };
            let Some(mut round) = dealt else { return Ok(None) };
            if terms.is_dealt && rivals.freshness(&round.saved.secret) == Freshness::Repeat {
                let noun = G::SECRET;
                session.console.say(format!(
                    "There are too few {noun}s to go around, so this one is a repeat."
                ))?;
            }
            round.hand_to(guesser.id, guesser.name.clone(), Some(turn));
            (round, Entrance::New)
        }
    };
    play(session, &mut round, entrance)?;
    Ok(round.is_over().then(|| performance(&round.saved)))
}

fn farewell(session: &mut Session, contest: &Match) -> String {
    let Some(resume) = session.way_to("resume") else {
        return "You have left the match, which is not saved.".into();
    };
    let state = match (session.store.catch_up(), session.store.is_lasting()) {
        (false, _) => "The match is not saved in full. Parlor will keep trying until it ends.",
        (true, true) => "Match saved.",
        (true, false) => "Match kept until Parlor ends.",
    };
    let player = session.player().unwrap_or(None);
    if player.is_some_and(|player| contest.contestants.iter().any(|one| one.id == player.id)) {
        format!("{state} Any of its players can type {resume} to go on with it.")
    } else {
        format!("{state} To go on with it, login as {}, and type {resume}.", names(contest, "or"))
    }
}

fn names(contest: &Match, conjunction: &str) -> String {
    listed(contest.contestants.iter().map(|one| &one.name), conjunction)
}
