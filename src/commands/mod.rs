//! Runs a parsed command. The commands that are neither games nor the form live here.

pub(crate) mod accounts;
mod export;
pub(crate) mod history;
pub(crate) mod manuals;
pub(crate) mod pirate;
pub(crate) mod players;
pub(crate) mod primes;
pub(crate) mod scores;

use anyhow::Result;

use crate::cli::{Command, Shared};
use crate::session::Session;
use crate::{play, register};

pub(crate) fn run(session: &mut Session, command: Command, shared: &Shared) -> Result<()> {
    let player = shared.player.as_deref();
    match command {
        Command::Game(game) => game.run(session),
        Command::Pirate(arguments) => pirate::run(session, arguments),
        Command::Primes(arguments) => primes::run(&mut session.console, &arguments, session.caller),
        Command::Register { edit: false } => register::new_player(session).map(drop),
        Command::Register { edit: true } => register::edit(session),
        Command::Again => play::again(session),
        Command::Resume { game } => play::resume(session, game.as_deref()),
        Command::Review => play::review(session, player),
        Command::Scores(arguments) => scores::run(session, &arguments, player),
        Command::History(arguments) => history::run(session, &arguments, player),
        Command::Players(arguments) => players::run(session, &arguments, player),
        Command::Login(name) => accounts::login(session, &name),
        Command::Logout => accounts::logout(session),
        Command::Forget(arguments) => accounts::forget(session, &arguments),
    }
}

impl Command {
    /// Whether `--player` bears on the command. If not, the store is not asked about the name.
    pub(crate) fn heeds_player(&self) -> bool {
        !matches!(self, Self::Pirate(_) | Self::Primes(_) | Self::Login(_) | Self::Logout)
    }
}
