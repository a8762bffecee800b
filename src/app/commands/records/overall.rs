//! `scores`: one line for each player, over all their games.

use std::cmp::Reverse;

use anyhow::Result;
use serde_json::{Value, json};

use super::boards::NO_SCORES;
use super::head_to_head;
use crate::app::commands::export::Listing;
use crate::app::commands::register::GUEST;
use crate::app::session::Session;
use crate::files::Entry;
use crate::games::Game;
use crate::games::hangman::{self, Hangman};
use crate::store::{GameFilter, Tally};
use crate::text::table::Table;
use crate::text::{grouped, joined};

const FIELDS: [&str; 6] = ["player", "played", "won", "unaided", "words_found", "daily_streak"];
const TITLES: [&str; FIELDS.len()] = ["Player", "Played", "Won", "Unaided", "Words", "Days"];

struct Line {
    /// Guests share one line, with no name.
    player: Option<String>,
    played: u64,
    won: u64,
    unaided: u64,
    words_found: u64,
    daily_streak: u64,
}

impl Line {
    /// In the order of the fields.
    fn figures(&self) -> [u64; FIELDS.len() - 1] {
        [self.played, self.won, self.unaided, self.words_found, self.daily_streak]
    }

    fn is_blank(&self) -> bool {
        self.figures().iter().all(|&figure| figure == 0)
    }
}

pub(super) fn run(session: &mut Session, filter: GameFilter, listing: &Listing) -> Result<()> {
    let has_words = filter.game.is_none_or(|game| game == Hangman::NAME);
    let lexicon = if has_words { hangman::lexicon() } else { &[] };
    let mut lines = lines(session, filter, lexicon)?;
    let has_scores = !lines.iter().all(Line::is_blank);
    listing.cut(&mut lines);
    if let Some(export) = listing.export() {
        let row =
            |line: &Line| [json!(line.player)].into_iter().chain(line.figures().map(Value::from));
        return Ok(export.write(&mut session.console, &FIELDS, lines.iter().map(row))?);
    }

    let text = match head_to_head::section(session, filter, listing)? {
        Some(matches) => {
            let table = table(session, &lines, lexicon);
            format!("{table}\nMatches count below, not above.\n\n{matches}")
        }
        None if has_scores => table(session, &lines, lexicon),
        None => NO_SCORES.into(),
    };
    Ok(session.console.say(text)?)
}

/// Every player, those with the most wins first, and then the guests if they have played.
fn lines(session: &mut Session, filter: GameFilter, lexicon: &[Entry]) -> Result<Vec<Line>> {
    let Session { store, clock, .. } = session;
    let today = clock.today();
    let standings = store.standings(filter.game)?;
    let players = store.players()?.into_iter().map(|player| (Some(player.id), Some(player.name)));
    let everyone = players.chain([(None, None)]);

    let mut words: Vec<_> = lexicon.iter().map(|entry| entry.word).collect();
    // Each player's search would otherwise sort them afresh.
    words.sort_unstable();
    let mut lines = Vec::new();
    for (id, player) in everyone.filter(|(id, _)| filter.player.is_none() || *id == filter.player) {
        let total = |figure: fn(&Tally) -> u64| {
            let own = standings.iter().filter(|standing| standing.player_id == id);
            own.map(|standing| figure(&standing.tally)).fold(0, u64::saturating_add)
        };
        lines.push(Line {
            player,
            played: total(|tally| tally.played),
            won: total(|tally| tally.won),
            unaided: total(Tally::ranked),
            words_found: store.found_among(id, Hangman::NAME, words.iter().copied())?.len() as u64,
            daily_streak: store.daily_streak(id, today)?.into(),
        });
    }
    lines.retain(|line| line.player.is_some() || !line.is_blank());
    lines.sort_by_key(|line| {
        let merit = (line.won, line.unaided, line.words_found, line.played);
        (line.player.is_none(), Reverse(merit), line.player.clone())
    });
    Ok(lines)
}

fn table(session: &Session, lines: &[Line], lexicon: &[Entry]) -> String {
    let row = |line: &Line| {
        let name = line.player.as_deref().unwrap_or(GUEST).into();
        [name].into_iter().chain(line.figures().map(grouped)).collect::<Vec<_>>()
    };
    let parts = [
        Some(Table::new(&TITLES, lines.iter().map(row)).draw(session.console.screen_width())),
        Some("\nUnaided: wins with no hint or clue.".into()),
        (!lexicon.is_empty())
            .then(|| format!("Words: found, out of {}.", grouped(lexicon.len() as u64))),
        Some("Days: in a row with a daily game won.".into()),
        session.way_to("scores GAME").map(|way| format!("Type {way} for its rankings.")),
    ];
    joined(parts.into_iter().flatten(), "\n")
}
