//! The banner: the main commands, and what is waiting for a returning player.

use anyhow::Result;
use clap::Command;

use crate::app::cli::help;
use crate::app::commands::play::{self, today::Today};
use crate::app::session::{Session, Tip};
use crate::console::Stop;
use crate::text::style;

pub(super) fn banner(session: &mut Session, grammar: &Command) -> Result<(), Stop> {
    let welcome = match session.player() {
        Ok(Some(player)) => format!("Welcome back to Parlor, {}!", player.name),
        _ => "Welcome to Parlor!".to_owned(),
    };
    session.console.say(format!(
        "{}\n{}\nType one of these, or {} for more.",
        style::strong(&welcome),
        help::featured_commands(grammar),
        style::accent("help"),
    ))?;
    let said = say_what_waits(session);
    session.console.recover(said).map(drop)
}

fn say_what_waits(session: &mut Session) -> Result<()> {
    if let Some(what) = play::waiting(session)? {
        let resume = style::accent("resume");
        session
            .console
            .say(format!("You have an unfinished {what}. Type {resume} to go on with it."))?;
    }
    let news = if session.player_id()?.is_some() && session.is_new_tip(Tip::Daily) {
        Today::of(session)?.summary(session)
    } else {
        let [easy, starter] = ["hangman easy animals", "hangman starter"].map(style::accent);
        format!("New here? Try {easy}, or {starter} for the youngest.")
    };
    Ok(session.console.say(news)?)
}
