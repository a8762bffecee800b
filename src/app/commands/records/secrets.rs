//! `scores GAME --by word`: which secrets were missed most.

use anyhow::Result;
use serde_json::json;

use super::title::capitalized;
use crate::app::commands::export::{Listing, TABLE_ROWS, rounded};
use crate::app::commands::play::{GameKind, game_names};
use crate::app::session::Session;
use crate::store::{GameFilter, SecretTally};
use crate::text::table::Table;
use crate::text::{BadArguments, grouped, printable};

pub(super) fn run(session: &mut Session, filter: GameFilter, listing: &Listing) -> Result<()> {
    let example = game_names().next().unwrap_or_default();
    let game = filter
        .game
        .ok_or_else(|| BadArguments(format!("name the game, as in scores {example} --by word")))?;
    let secret = GameKind::named(game)?.secret;
    let today = session.clock.today();
    if let Some(export) = listing.export() {
        let row = |SecretTally { secret, played, won, average_misses }| {
            [
                json!(secret),
                json!(played),
                json!(won),
                json!(played - won),
                json!(average_misses.map(rounded)),
            ]
        };
        let tallies =
            session.store.secret_tallies(filter, today, listing.limit.unwrap_or(u32::MAX))?;
        let fields = [secret, "played", "won", "missed", "average_misses"];
        return Ok(export.write(&mut session.console, &fields, tallies.into_iter().map(row))?);
    }

    let shown = listing.limit.unwrap_or(TABLE_ROWS);
    let tallies = session.store.secret_tallies(filter, today, shown.saturating_add(1))?;
    let held_back = session.store.has_finished_daily(filter, today)?.then(|| {
        format!("Today's daily {secret} will be listed tomorrow, since others have yet to play it.")
    });
    if tallies.is_empty() {
        let none =
            format!("There is no {secret} to list. Finish a game of {game} with a guess in it.");
        return Ok(session.console.say(held_back.unwrap_or(none))?);
    }
    let row = |tally: &SecretTally| {
        [
            printable(&tally.secret).into(),
            grouped(tally.played),
            grouped(tally.won),
            grouped(tally.played - tally.won),
            tally.average_misses.map_or("-".into(), |misses| format!("{misses:.2}")),
        ]
    };
    let titles = [&capitalized(secret), "Played", "Won", "Missed", "Misses a game"];
    let table = Table::new(&titles, tallies.iter().take(shown as usize).map(row));
    session.console.say(table.sparing(&["Misses a game"]).draw(session.console.screen_width()))?;
    if listing.limit.is_none() && tallies.len() > shown as usize {
        session
            .console
            .say(format!("These are the {shown} missed most. Add --limit N to see more."))?;
    }
    Ok(held_back.map_or(Ok(()), |note| session.console.say(note))?)
}
