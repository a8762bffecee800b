//! `join`: adds or signs in a player by name, and gives them the game just played as a guest.

use anyhow::{Context, Result, bail};
use clap::ValueHint;

use super::questions::{Kind, shown};
use crate::app::commands::play;
use crate::app::names::{Fit, any_of, as_argument, best_fits, one_slip_from, unquoted};
use crate::app::session::{Session, Tip};
use crate::store::{Answers, Player, Registration, SavedGame, Which};
use crate::text::{BadArguments, quoted, style};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Newcomer {
    /// Your name
    #[arg(required = true, value_hint = ValueHint::Username)]
    name: Vec<String>,
}

pub(crate) fn join(session: &mut Session, newcomer: &Newcomer) -> Result<()> {
    session.hide_answers()?;
    let typed = newcomer.name.join(" ");
    let game = guest_game(session)?;
    let player = match &best_fits(&mut session.store, &typed, Fit::Whole)?[..] {
        [] if typed.eq_ignore_ascii_case("help") => {
            bail!("to be on the scoreboard, type join and your name, as in join Ann")
        }
        [] => add(session, &typed)?,
        [player] => {
            session.console.say(format!("Welcome back, {}!", player.name))?;
            player.clone()
        }
        several => {
            bail!("{} could be {}; type the name with its accents", quoted(&typed), any_of(several))
        }
    };
    session.sign_in(Some(player.clone()))?;
    game.map_or(Ok(()), |game| play::claim(session, game, &player))
}

/// The game that a guest has just finished in this run. One from another run may be anyone's.
fn guest_game(session: &mut Session) -> Result<Option<SavedGame>> {
    let is_guest = session.player_id()?.is_none();
    let Some(game) = session.finished.clone().filter(|game| is_guest && game.player.is_none())
    else {
        return Ok(None);
    };
    if game.bookmark.is_some() {
        return Ok(Some(game));
    }
    // The disk refused it at the time, but it may have been saved since.
    let latest = session.store.latest_game(None, Which::Finished(None))?;
    Ok(latest.filter(|latest| latest.started_at == game.started_at))
}

fn add(session: &mut Session, typed: &str) -> Result<Player> {
    let name = shown(&Kind::Name.parse(unquoted(typed).trim()).map_err(BadArguments)?);
    let namesakes = best_fits(&mut session.store, &name, Fit::FirstName)?;
    let near = one_slip_from(&mut session.store, &name)?;
    let player = match session.store.register(&name, &Answers::new(), session.clock.now())? {
        Registration::Saved(player) => player,
        Registration::NameTaken | Registration::Erased => {
            session.store.player_named(&name)?.context("that name was just taken; try again")?
        }
    };
    let welcome =
        style::good(&format!("Welcome, {}! Your games now count on the scoreboard.", player.name));
    session.console.say(welcome)?;
    if !near.is_empty() {
        let keep = if let [only] = &near[..] { as_argument(&only.name) } else { "NAME".into() };
        let command = format!("combine {keep} {}", as_argument(&player.name));
        let way = session.way_to(&command).unwrap_or(command);
        session
            .console
            .say(format!("This is a new player. If you meant {}, type {way}", any_of(&near)))?;
    } else if !namesakes.is_empty() {
        session.console.say(format!(
            "This is a new player. If you are {}, type login and that whole name.",
            any_of(&namesakes)
        ))?;
    }
    if let Some(edit) = session.way_to("register --edit")
        && session.is_new_tip(Tip::Form)
    {
        session.console.say(format!("Whenever you like, {edit} fills in the form."))?;
    }
    Ok(player)
}
