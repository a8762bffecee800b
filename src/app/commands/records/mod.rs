//! The commands that show or change what the store holds.

mod accounts;
mod boards;
mod head_to_head;
mod history;
mod overall;
mod players;
mod progress;
mod scores;
mod secrets;
mod title;
mod transfer;

use anyhow::Result;

use crate::app::session::Session;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Show the scoreboard
    Scores(scores::Arguments),
    /// List games, newest first
    History(history::Arguments),
    /// Show who has registered
    Players(players::Arguments),
    /// Show who has learned which word
    Progress(progress::Arguments),
    /// Copy the records to a file
    Backup(transfer::Backup),
    /// Add the records from a backup
    Merge(transfer::Merge),
    /// Switch to another player
    Login(accounts::Name),
    /// Play as a guest
    Logout,
    /// Make two players one
    Combine(accounts::Combine),
    /// Erase a player for good
    Forget(accounts::Forget),
}

impl Command {
    /// `player` is the name given with `--player`, to which a report is narrowed.
    pub(crate) fn run(self, session: &mut Session, player: Option<&str>) -> Result<()> {
        match self {
            Self::Scores(arguments) => scores::run(session, &arguments, player),
            Self::History(arguments) => history::run(session, &arguments, player),
            Self::Players(arguments) => players::run(session, &arguments, player),
            Self::Progress(arguments) => progress::run(session, &arguments, player),
            Self::Backup(arguments) => transfer::backup(session, &arguments),
            Self::Merge(arguments) => transfer::merge(session, &arguments),
            Self::Login(name) => accounts::login(session, &name),
            Self::Logout => accounts::logout(session),
            Self::Combine(arguments) => accounts::combine(session, &arguments),
            Self::Forget(arguments) => accounts::forget(session, &arguments),
        }
    }

    pub(crate) fn heeds_player(&self) -> bool {
        !matches!(self, Self::Backup(_) | Self::Merge(_) | Self::Login(_) | Self::Logout)
    }
}
