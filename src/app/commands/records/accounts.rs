//! `login`, `logout` and `forget`.

use anyhow::{Context, Result, ensure};
use clap::ValueHint;

use crate::app::names::unquoted;
use crate::app::session::{Seat, Session};
use crate::console::{Prompt, Subject};
use crate::store::Player;
use crate::text::{folded, quoted};

const TRACES: &str = "the player is erased, but traces remain until a later run can remove them";

#[derive(clap::Args)]
pub(crate) struct Name {
    /// The player's name
    #[arg(required = true, value_hint = ValueHint::Username)]
    name: Vec<String>,
}

#[derive(clap::Args)]
pub(crate) struct Forget {
    #[command(flatten)]
    name: Name,
    /// Do not ask for confirmation
    #[arg(long)]
    yes: bool,
}

impl Name {
    fn find(&self, session: &mut Session) -> Result<Player> {
        session.find_player(&self.name.join(" "))
    }
}

pub(crate) fn login(session: &mut Session, name: &Name) -> Result<()> {
    let player = name.find(session)?;
    let greeting = format!("Welcome back, {}!", player.name);
    switch(session, Some(player), &greeting)
}

pub(crate) fn logout(session: &mut Session) -> Result<()> {
    match session.player()? {
        Some(player) => {
            switch(session, None, &format!("Goodbye, {}. You are now a guest.", player.name))
        }
        None => Ok(session.console.say("No one is signed in. You are a guest.")?),
    }
}

fn switch(session: &mut Session, player: Option<Player>, message: &str) -> Result<()> {
    session.hide_answers()?;
    let remembered = session.sign_in(player);
    session.console.say(message)?;
    remembered
}

pub(crate) fn forget(session: &mut Session, arguments: &Forget) -> Result<()> {
    let player = match arguments.name.find(session) {
        // Asking again completes an erasure that was cut short, though the name is gone by then.
        Err(_) if session.store.is_purge_due()? => {
            session.store.purge().context(TRACES)?;
            return Ok(session
                .console
                .say("No one has that name now, and the last erasure is complete.")?);
        }
        found => found?,
    };
    // Unasked, the start of a name could erase the wrong player, as when a script runs twice.
    let typed = arguments.name.name.join(" ");
    let is_whole = [&typed, unquoted(&typed)].map(folded).contains(&folded(&player.name));
    ensure!(
        is_whole || !arguments.yes,
        "--yes needs the whole name; did you mean {}?",
        player.name
    );
    if !arguments.yes && !is_confirmed(session, &player)? {
        return Ok(session.console.say("Nothing was erased.")?);
    }

    // Any line might hold a name or an answer that the player has since changed, so all of them go.
    // They go first, since nothing would remind a later run of them.
    let cleared = session.console.clear_history(session.store.directory());
    session.store.erase_player(player.id)?;
    if matches!(&session.seat, Seat::Player(seated) if seated.id == player.id) {
        session.seat = Seat::Guest;
    }
    session.finished = None;
    session.store.purge().context(TRACES)?;
    cleared.context("the player is erased, but the line history may still name them")?;
    Ok(session.console.say(format!("{} and their games are erased.", player.name))?)
}

fn is_confirmed(session: &mut Session, player: &Player) -> Result<bool> {
    let question = format!(
        "Erase {}, all their games and their place in any match for good? Type yes or no.",
        player.name
    );
    session.console.say(&question)?;
    let prompt = Prompt::new("forget", Subject::Move, question).offering(["yes", "no"]);
    let answer = session.console.ask(&prompt, |line| match line.to_lowercase().as_str() {
        "yes" | "y" => Ok(true),
        "no" | "n" => Ok(false),
        _ => Err(format!("{} is not an answer. Type yes or no.", quoted(line))),
    })?;
    Ok(answer == Some(true))
}
