//! `players`: who registered, when, and their answers.

use anyhow::Result;
use clap::ValueHint;
use serde_json::json;

use crate::app::commands::export::Listing;
use crate::app::commands::register::{self, QUESTIONS};
use crate::app::session::Session;
use crate::store::Player;
use crate::text::layout;
use crate::text::style;
use crate::text::table::Table;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// Show this player's answers
    #[arg(value_hint = ValueHint::Username)]
    name: Vec<String>,
    #[command(flatten)]
    listing: Listing,
}

pub(crate) fn run(
    session: &mut Session,
    arguments: &Arguments,
    player: Option<&str>,
) -> Result<()> {
    let name = arguments.name.join(" ");
    let named = Some(name.as_str()).filter(|name| !name.is_empty()).or(player);
    let mut players = match named {
        None => session.store.players()?,
        Some(name) => vec![session.find_player(name)?],
    };
    if players.is_empty() && arguments.listing.export().is_none() {
        return Ok(session
            .console
            .say("No one has registered yet. Type register to be the first.")?);
    }
    arguments.listing.cut(&mut players);

    if let Some(export) = arguments.listing.export() {
        let fields: Vec<_> =
            QUESTIONS.iter().map(|question| question.field).chain(["registered_at"]).collect();
        let row = |player: &Player| {
            let form = register::form_of(player);
            let answers = QUESTIONS.iter().map(move |question| json!(form.get(question.field)));
            answers.chain([json!(player.registered_at.to_string())])
        };
        return Ok(export.write(&mut session.console, &fields, players.iter().map(row))?);
    }

    let text = match (named, players.first()) {
        (Some(_), Some(player)) => card(session, player),
        _ => roll(session, &players),
    };
    Ok(session.console.say(text)?)
}

/// A line for each player.
fn roll(session: &Session, players: &[Player]) -> String {
    let row = |player: &Player| {
        let registered = session.clock.show(player.registered_at);
        let date = registered.split(' ').next().unwrap_or_default();
        vec![player.name.clone(), date.into(), player.answers.len().to_string()]
    };
    let table = Table::new(&["Player", "Registered", "Answers"], players.iter().map(row))
        .draw(session.console.screen_width());
    let more = session.way_to("players NAME").map(|way| format!("\nType {way} for their answers."));
    table + &more.unwrap_or_default()
}

/// All that one player has answered.
fn card(session: &Session, player: &Player) -> String {
    let answered = QUESTIONS
        .iter()
        .filter_map(|question| Some((question.label, player.answers.get(question.field)?)));
    let entries: Vec<_> =
        answered.map(|(label, answer)| (label, register::shown(answer))).collect();
    let registered = session.clock.show(player.registered_at);
    let card = format!(
        "{}, registered {registered}\n{}",
        style::strong(&player.name),
        layout::glossary(&entries)
    );
    card.trim_end().into()
}
