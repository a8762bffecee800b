//! How each pair of players' matches have gone.

use anyhow::Result;
use serde_json::json;

use crate::app::commands::export::Listing;
use crate::app::session::Session;
use crate::store::{GameFilter, Rivalry};
use crate::text::table::Table;
use crate::text::{grouped, style};

pub(super) fn run(session: &mut Session, filter: GameFilter, listing: &Listing) -> Result<()> {
    let Some(export) = listing.export() else {
        let table = section(session, filter, listing)?;
        let none = "No match has been finished yet. Type help match to see how to start one.";
        return Ok(session.console.say(table.as_deref().unwrap_or(none))?);
    };
    let row = |Rivalry { player, opponent, game, won, lost, tied }| {
        [json!(player), json!(opponent), json!(game), json!(won), json!(lost), json!(tied)]
    };
    let rows = rivalries(session, filter, listing)?.into_iter().map(row);
    let fields = ["player", "opponent", "game", "won", "lost", "tied"];
    Ok(export.write(&mut session.console, &fields, rows)?)
}

/// The table, if any match has been finished.
pub(super) fn section(
    session: &mut Session,
    filter: GameFilter,
    listing: &Listing,
) -> Result<Option<String>> {
    let row = |Rivalry { player, opponent, game, won, lost, tied }| {
        [player, opponent, game, grouped(won), grouped(lost), grouped(tied)]
    };
    let rows: Vec<_> = rivalries(session, filter, listing)?.into_iter().map(row).collect();
    if rows.is_empty() {
        return Ok(None);
    }
    let table = Table::new(&["Player", "Against", "Game", "Won", "Lost", "Tied"], rows)
        .with_text_in(&["Against", "Game"])
        .sparing(&["Tied"])
        .draw(session.console.screen_width());
    Ok(Some(format!("{}\n{table}", style::accent("Matches, head to head"))))
}

fn rivalries(session: &mut Session, filter: GameFilter, listing: &Listing) -> Result<Vec<Rivalry>> {
    let mut rivalries = session.store.rivalries(filter.player, filter.game)?;
    listing.cut(&mut rivalries);
    Ok(rivalries)
}
