//! `progress` with no list: how many of the built-in words have been found in hangman.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde_json::json;

use crate::app::commands::export::Export;
use crate::app::session::Session;
use crate::games::Game;
use crate::games::hangman::{Hangman, lexicon};
use crate::store::{Player, StoreError};
use crate::text::layout::side_by_side;
use crate::text::table::Table;
use crate::text::{counted, grouped, style};

pub(super) fn export(session: &mut Session, players: &[Player], export: Export) -> Result<()> {
    let totals = totals(session, players)?;
    let rows = totals.iter().map(|(name, found, left)| [json!(name), json!(found), json!(left)]);
    Ok(export.write(&mut session.console, &["player", "words_found", "words_left"], rows)?)
}

/// A line for each player.
pub(super) fn of_everyone(session: &mut Session, players: &[Player]) -> Result<String> {
    let totals = totals(session, players)?;
    let rows =
        totals.iter().map(|&(name, found, left)| [name.into(), grouped(found), grouped(left)]);
    let table = Table::new(&["Player", "Found", "Left"], rows).draw(session.console.screen_width());
    Ok(format!(
        "Of the {} built-in words:\n{table}\nAdd --player NAME for the categories, or name a list of your own.",
        grouped(lexicon().len() as u64)
    ))
}

/// One player's collection, by category.
pub(super) fn of_one(session: &mut Session, player: &Player) -> Result<String> {
    let found = found_by(session, player)?;
    let mut categories: BTreeMap<&str, (u32, u32)> = BTreeMap::new();
    for entry in lexicon() {
        let (found_in_it, size) = categories.entry(entry.category.unwrap_or_default()).or_default();
        *found_in_it += u32::from(found.contains(entry.word));
        *size += 1;
    }
    let item = |(name, (found, size)): (&str, (u32, u32))| match found {
        0 => format!("{name} {found}/{size}"),
        _ => style::good(&format!("{name} {found}/{size}")).to_string(),
    };
    let items: Vec<_> = categories.into_iter().map(item).collect();
    Ok(format!(
        "{} has found {}, out of {}.\n{}",
        player.name,
        counted(found.len() as u64, "word"),
        grouped(lexicon().len() as u64),
        side_by_side(&items, session.console.screen_width())
    ))
}

/// Each player's name, with the words that they have found and those that are left.
fn totals<'a>(session: &mut Session, players: &'a [Player]) -> Result<Vec<(&'a str, u64, u64)>> {
    let total = |player: &'a Player| {
        let found = found_by(session, player)?.len();
        Ok((player.name.as_str(), found as u64, (lexicon().len() - found) as u64))
    };
    players.iter().map(total).collect()
}

fn found_by(session: &mut Session, player: &Player) -> Result<BTreeSet<&'static str>, StoreError> {
    session.store.found_among(
        Some(player.id),
        Hangman::NAME,
        lexicon().iter().map(|entry| entry.word),
    )
}
