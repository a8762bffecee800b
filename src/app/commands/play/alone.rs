//! A game that one player plays alone: its command, its resumption, and the next one like it.

use std::rc::Rc;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::choices::Choice;
use super::game_loop::{Entrance, farewell, play};
use super::hosts::{Hosted, Modes, SECRET_OPTIONS};
use super::round::Round;
use super::{choices, deal, preferences};
use crate::app::session::Session;
use crate::games::Day;
use crate::store::{Origin, SavedGame};

pub(super) fn command<G: Hosted, M: Modes<G>>() -> Command {
    Command::new(G::NAME).about(G::ABOUT).defer(with_options::<G, M>)
}

fn with_options<G: Hosted, M: Modes<G>>(command: Command) -> Command {
    let [secret, daily] = SECRET_OPTIONS;
    let choose = Arg::new(secret)
        .long(secret)
        .value_name(G::SECRET.to_uppercase())
        .num_args(0..=1)
        .help(format!("Choose the {}, unranked; with no value, type it unseen", G::SECRET));
    let share = Arg::new(daily)
        .long(daily)
        .action(ArgAction::SetTrue)
        .conflicts_with(secret)
        .help(format!("Play today's {}, which is the same for everyone", G::SECRET));
    M::augment_args(G::Settings::augment_args(command).args([choose, share]))
        .about(G::ABOUT)
        .long_about(None)
}

pub(super) fn run<G: Hosted, M: Modes<G>>(
    session: &mut Session,
    matches: &ArgMatches,
) -> Result<()> {
    let settings = G::Settings::from_arg_matches(matches)?;
    if let Some(result) = M::from_arg_matches(matches)?.run(session, &settings) {
        return result;
    }
    let [secret, daily] = SECRET_OPTIONS;
    let typed = choices::typed::<G>(matches);
    if matches.get_flag(daily) {
        return play_daily::<G>(session, &typed, session.clock.today());
    }

    let mut preferred = preferences::of_session::<G>(session);
    preferred.retain(|preference| !G::gives_way(preference, &typed));
    let deal =
        |session: &mut Session, settings: &G::Settings| match matches.get_one::<String>(secret) {
            Some(text) => deal::chosen::<G>(session, settings, text).map(Some),
            None if matches.contains_id(secret) => deal::hidden(session, settings, None),
            None => deal::drawn(session, settings).map(Some),
        };
    let round = preferences::apply::<G, _>(session, &typed, preferred, deal)?;
    start(session, round)
}

/// Plays the game of `day`, with those of the player's preferences that leave its secret alone.
pub(super) fn play_daily<G: Hosted>(
    session: &mut Session,
    typed: &[Choice],
    day: Day,
) -> Result<()> {
    let mut preferred = preferences::of_session::<G>(session);
    preferred.retain(G::leaves_secret_alone);
    let deal =
        |session: &mut Session, settings: &G::Settings| deal::daily::<G>(session, settings, day);
    let round = preferences::apply::<G, _>(session, typed, preferred, deal)?;
    start(session, Some(round))
}

/// Plays a round that was just dealt. There is none if the one asked for its secret quit.
fn start<G: Hosted>(session: &mut Session, round: Option<Round<G>>) -> Result<()> {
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
    let is_todays = round.saved.origin != Origin::Late && round.saved.day.is_some();
    let result = play(session, &mut round, entrance);
    session.shows_answers |= is_todays;
    let (settings, origin) = (round.settings.clone(), round.saved.origin);
    session.rematch = Some(Rc::new(move |session| again::<G>(session, &settings, origin)));
    result?;
    if !round.is_over() {
        session.console.say(farewell(session, &round))?;
    }
    Ok(())
}
