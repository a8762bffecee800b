//! `history`: the games played, newest first.

use anyhow::Result;
use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::{Value, json};

use crate::app::clock::Clock;
use crate::app::commands::export::{Export, Listing, TABLE_ROWS};
use crate::app::commands::play::GameName;
use crate::app::commands::register::GUEST;
use crate::app::session::Session;
use crate::store::{GameFilter, HistoryEntry, Outcome, Spoilers};
use crate::text::printable;
use crate::text::table::Table;

/// Games read at a time for an export. Between pages the store is not held, however slow the reader.
const PAGE_ROWS: u32 = 1000;
const FIELDS: [&str; 14] = [
    "game",
    "player",
    "outcome",
    "guesses",
    "hints",
    "started_at",
    "ended_at",
    "id",
    "settings",
    "secret",
    "misses",
    "moves",
    "origin",
    "match",
];

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// List only this game
    #[arg(value_parser = GameName)]
    game: Option<String>,
    #[command(flatten)]
    since: Since,
    #[command(flatten)]
    listing: Listing,
}

// The option --since, which `scores` takes too.
#[derive(clap::Args)]
pub(super) struct Since {
    /// Count only games begun on this date or later, as in 2026-09-01
    #[arg(long, value_name = "DATE", value_parser = date)]
    since: Option<Date>,
}

impl Since {
    /// The moment at which the date begins.
    pub(super) fn time(&self, clock: Clock) -> Result<Option<Timestamp>> {
        let start = |date: Date| clock.zone().to_timestamp(date.at(0, 0, 0, 0));
        Ok(self.since.map(start).transpose()?)
    }
}

fn date(text: &str) -> Result<Date, &'static str> {
    // A year of two digits would be read as one in antiquity, and so leave nothing out.
    let date = Date::strptime("%Y-%m-%d", text).ok().filter(|date| date.year() >= 1000);
    date.ok_or("it must be a year, a month and a day, as in 2026-09-01")
}

pub(crate) fn run(
    session: &mut Session,
    arguments: &Arguments,
    player: Option<&str>,
) -> Result<()> {
    let player = player.map(|name| session.find_player(name)).transpose()?.map(|player| player.id);
    let since = arguments.since.time(session.clock)?;
    let filter = GameFilter { player, game: arguments.game.as_deref(), since };
    match arguments.listing.export() {
        Some(export) => {
            stream(session, export, filter, arguments.listing.limit.unwrap_or(u32::MAX))
        }
        None => show(session, filter, arguments.listing.limit),
    }
}

fn stream(session: &mut Session, export: Export, filter: GameFilter, limit: u32) -> Result<()> {
    let spoilers = session.spoilers()?;
    let Session { store, console, .. } = session;
    let mut page = store.history(filter, None, PAGE_ROWS.min(limit))?.into_iter();
    let mut failure = None;
    let mut last = None;
    let entries = std::iter::from_fn(|| {
        if page.len() == 0 {
            let next = store.history(filter, Some(last.as_ref()?), PAGE_ROWS);
            page = next.map_err(|error| failure = Some(error)).ok()?.into_iter();
        }
        page.next().inspect(|entry| last = Some(entry.place.clone()))
    });
    let rows = entries.take(limit as usize).map(|entry| exported(entry, &spoilers));
    export.write(console, &FIELDS, rows)?;
    failure.map_or(Ok(()), |error| Err(error.into()))
}

fn exported(entry: HistoryEntry, spoilers: &Spoilers) -> [Value; FIELDS.len()] {
    let HistoryEntry { id, player, game, .. } = entry;
    let shows_moves = !spoilers.hides_in_lists(&game);
    let shows_secret = shows_moves && game.outcome != Outcome::Playing;
    [
        json!(game.game),
        json!(player),
        json!(game.outcome.name()),
        json!(game.guesses()),
        json!(game.hints),
        json!(game.started_at.to_string()),
        json!(game.ended_at.map(|time| time.to_string())),
        json!(id.0),
        json!(game.variant),
        json!(shows_secret.then_some(game.secret)),
        json!(game.misses),
        json!(shows_moves.then_some(game.moves)),
        json!(game.origin.name()),
        json!(game.turn.map(|turn| turn.id.0)),
    ]
}

fn show(session: &mut Session, filter: GameFilter, limit: Option<u32>) -> Result<()> {
    let shown = limit.unwrap_or(TABLE_ROWS);
    let games = session.store.history(filter, None, shown.saturating_add(1))?;
    if games.is_empty() {
        let when = if filter.since.is_some() { "since that date" } else { "to list yet" };
        return Ok(session.console.say(format!("There are no games {when}."))?);
    }
    let spoilers = session.spoilers()?;
    let row = |HistoryEntry { id, player, game, .. }: &HistoryEntry| {
        let took = game.ended_at.map(|end| end.duration_since(game.started_at).as_secs().max(0));
        [
            id.0.to_string(),
            session.clock.show(game.started_at),
            game.game.clone(),
            player.as_deref().unwrap_or(GUEST).into(),
            game.outcome.name().into(),
            game.guesses().to_string(),
            game.hints.to_string(),
            took.map_or("-".into(), rough_duration),
            match game.outcome {
                _ if spoilers.hides_in_lists(game) => "(daily)".into(),
                Outcome::Playing => "-".into(),
                _ => printable(&game.secret).into(),
            },
        ]
    };
    let titles =
        ["Id", "Started", "Game", "Player", "Outcome", "Guesses", "Hints", "Took", "Secret"];
    let table = Table::new(&titles, games.iter().take(shown as usize).map(row))
        .with_text_in(&["Started", "Game", "Player", "Outcome", "Secret"])
        .sparing(&["Took", "Hints", "Started", "Guesses", "Secret"]);
    session.console.say(table.draw(session.console.screen_width()))?;
    if limit.is_none() && games.len() > shown as usize {
        session
            .console
            .say(format!("These are the latest {shown} games. Add --limit N to see more."))?;
    }
    Ok(())
}

fn rough_duration(seconds: i64) -> String {
    match seconds {
        ..120 => format!("{seconds}s"),
        120..7200 => format!("{}m", seconds / 60),
        7200..172_800 => format!("{}h", seconds / 3600),
        _ => format!("{}d", seconds / 86_400),
    }
}
