//! `register`: the form, filled in at the prompt or from a roster.

mod form;
mod import;
mod join;
mod questions;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueHint;

pub(crate) use form::{form_of, new_player};
pub(crate) use join::{Newcomer, join};
pub(crate) use questions::{GUEST, QUESTIONS, shown};

use crate::app::session::Session;
use crate::files::{ReadOptions, Roster};

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("columns", Roster::columns_option))]
#[command(mut_args(ReadOptions::requiring("import")))]
pub(crate) struct Arguments {
    /// Your name, which answers the first question
    #[arg(value_hint = ValueHint::Username, conflicts_with_all = ["edit", "import"])]
    name: Vec<String>,
    /// Change the answers of the signed-in player
    #[arg(long)]
    edit: bool,
    /// Add the players in this roster: a column of names, or fields under their titles
    #[arg(long, value_name = "FILE", conflicts_with = "edit")]
    import: Option<PathBuf>,
    /// Only list the players that the roster would add
    #[arg(long, requires = "import")]
    dry_run: bool,
    #[command(flatten)]
    reading: ReadOptions,
}

pub(crate) fn run(session: &mut Session, arguments: &Arguments) -> Result<()> {
    match arguments {
        Arguments { import: Some(file), dry_run: true, reading, .. } => {
            import::preview(session, file, reading)
        }
        Arguments { import: Some(file), reading, .. } => import::run(session, file, reading),
        Arguments { edit: true, .. } => form::edit(session),
        Arguments { name, .. } if name.is_empty() => new_player(session).map(drop),
        Arguments { name, .. } => form::new_player_called(session, &name.join(" ")),
    }
}
