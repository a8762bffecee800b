//! `scores`: its options, and which report they ask for.

use anyhow::{Result, bail};

use super::history::Since;
use super::{boards, head_to_head, overall, secrets};
use crate::app::commands::export::Listing;
use crate::app::commands::play::GameName;
use crate::app::session::Session;
use crate::store::GameFilter;
use crate::text::BadArguments;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// Show this game's rankings, with a chart of each player's wins
    #[arg(value_parser = GameName)]
    game: Option<String>,
    /// What to give a row to [default: overall, but player for a game or an export]
    #[arg(long, value_enum, value_name = "WHAT", ignore_case = true)]
    by: Option<Rows>,
    #[command(flatten)]
    since: Since,
    #[command(flatten)]
    listing: Listing,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Rows {
    /// Each player, over all their games
    Overall,
    /// Each player in each ranking
    Player,
    /// Each word or other secret of a game, those missed most first
    #[value(aliases = ["secret", "number", "code"])]
    Word,
    /// Each pair of players who have met in a match
    Match,
}

pub(crate) fn run(
    session: &mut Session,
    arguments: &Arguments,
    player: Option<&str>,
) -> Result<()> {
    let Arguments { game, by, since, listing } = arguments;
    let player = player.map(|name| session.find_player(name)).transpose()?.map(|player| player.id);
    let filter = GameFilter { player, game: game.as_deref(), since: since.time(session.clock)? };
    if filter.since.is_some() && !matches!(by, Some(Rows::Word)) {
        bail!(BadArguments(
            "--since goes with --by word, since the other scores are running totals".into()
        ));
    }
    let is_plain = game.is_none() && listing.export().is_none();
    match by.unwrap_or(if is_plain { Rows::Overall } else { Rows::Player }) {
        Rows::Overall => overall::run(session, filter, listing),
        Rows::Player => boards::run(session, filter, listing),
        Rows::Word => secrets::run(session, filter, listing),
        Rows::Match => head_to_head::run(session, filter, listing),
    }
}
