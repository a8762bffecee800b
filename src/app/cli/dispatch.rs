//! Runs a parsed command.

use anyhow::Result;

use super::advice;
use super::grammar::{Command, Shared};
use crate::app::commands::{check, factor, licenses, pirate, play, primes, register, words};
use crate::app::session::{Hooks, Session};

pub(crate) const HOOKS: Hooks =
    Hooks { stray_command: advice::on_stray_command, sign_up: register::new_player };

pub(crate) fn run(
    session: &mut Session,
    command: Command,
    shared: &Shared,
    shell: check::Shell,
) -> Result<()> {
    match command {
        Command::Game(game) => game.run(session),
        Command::Pirate(arguments) => pirate::run(session, arguments),
        Command::Primes(arguments) => primes::run(session, &arguments),
        Command::Factor(arguments) => factor::run(session, &arguments),
        Command::Words(arguments) => words::run(session, &arguments),
        Command::Register(arguments) => register::run(session, &arguments),
        Command::Join(newcomer) => register::join(session, &newcomer),
        Command::Daily { game: Some(game) } => game.run(session),
        Command::Daily { game: None } => play::today::show(session),
        Command::Prefer { game: Some(game) } => game.run(session),
        Command::Prefer { game: None } => play::preferences::list(session),
        Command::Clear => Ok(session.clear_screen()?),
        Command::Match { game } => game.run(session),
        Command::Again => play::again(session),
        Command::Resume { game } => play::resume(session, game.as_deref()),
        Command::Review(arguments) => play::review(session, &arguments),
        Command::Records(command) => command.run(session, shared.player.as_deref()),
        Command::Check(arguments) => check::run(session, &arguments, shared.seed, shell),
        Command::Licenses => licenses::run(&mut session.console),
    }
}

impl Command {
    /// Whether `--player` bears on the command. If not, the store is not asked about the name.
    pub(crate) fn heeds_player(&self) -> bool {
        match self {
            Self::Pirate(_)
            | Self::Primes(_)
            | Self::Factor(_)
            | Self::Words(_)
            | Self::Check(_)
            | Self::Clear
            | Self::Licenses => false,
            Self::Records(command) => command.heeds_player(),
            _ => true,
        }
    }
}
