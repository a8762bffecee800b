//! Finds the player whom someone means by a name, or by the start of one.

use anyhow::{Result, bail};

use crate::store::{Player, Store, StoreError};
use crate::text::{closest, listed, quoted, unaccented};

/// The most players that a message lists.
const MOST_LISTED: usize = 40;

/// How well typed text fits a name. Better fits compare less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// The whole name, whatever its case and accents.
    Whole,
    /// Its first word or words.
    FirstName,
    Prefix,
}

impl Fit {
    fn of(typed: &str, name: &str) -> Option<Self> {
        match unaccented(name).strip_prefix(typed).filter(|_| !typed.is_empty())? {
            "" => Some(Self::Whole),
            rest if rest.starts_with(' ') => Some(Self::FirstName),
            _ => Some(Self::Prefix),
        }
    }
}

/// The players whose names `typed` fits best, provided that the fit is no worse than `loosest`.
pub(crate) fn best_fits(
    store: &mut Store,
    typed: &str,
    loosest: Fit,
) -> Result<Vec<Player>, StoreError> {
    for spelling in [typed, unquoted(typed)] {
        if let Some(player) = store.player_named(spelling)? {
            return Ok(vec![player]);
        }
    }
    let typed = unaccented(unquoted(typed));
    let fit = |player: &Player| Fit::of(&typed, &player.name).filter(|&fit| fit <= loosest);
    let mut players = store.players()?;
    let best = players.iter().filter_map(fit).min();
    players.retain(|player| best.is_some() && fit(player) == best);
    Ok(players)
}

/// The one player whom `typed` means. The error lists all who fit, or suggests a near name.
pub(crate) fn find_player(store: &mut Store, typed: &str) -> Result<Player> {
    let mut fits = best_fits(store, typed, Fit::Prefix)?;
    if fits.len() > 1 {
        bail!("{} could be {}; type more of the name", quoted(typed), any_of(&fits));
    } else if let Some(player) = fits.pop() {
        return Ok(player);
    }
    let players = store.players()?;
    let advice = match closest(typed, players.iter().map(|player| player.name.as_str())) {
        Some(near) => format!("did you mean {near}?"),
        None => "players lists them, and join NAME adds one".into(),
    };
    bail!("no player is called {}; {advice}", quoted(typed))
}

/// The players whose names are one slip from `name`: a letter added, dropped, changed or swapped.
pub(crate) fn one_slip_from(store: &mut Store, name: &str) -> Result<Vec<Player>, StoreError> {
    let name = unaccented(name);
    let mut players = store.players()?;
    players.retain(|player| strsim::osa_distance(&name, &unaccented(&player.name)) == 1);
    Ok(players)
}

/// `name` as it may be pasted into a command, at Parlor's prompt or at the system's. One that no
/// quotes would make harmless in both is left for the user to fill in.
pub(crate) fn as_argument(name: &str) -> String {
    if name.chars().all(char::is_alphanumeric) {
        name.into()
    } else if !name.contains(['"', '$', '`', '\\', '!', '%']) {
        format!("\"{name}\"")
    } else {
        "NAME".into()
    }
}

/// `Ann Lee or Ann Roy`.
pub(crate) fn any_of(players: &[Player]) -> String {
    let names = players.iter().take(MOST_LISTED).map(|player| player.name.clone());
    let more =
        (players.len() > MOST_LISTED).then(|| format!("{} more", players.len() - MOST_LISTED));
    listed(names.chain(more), "or")
}

/// `name` without any quotes around it.
pub(crate) fn unquoted(name: &str) -> &str {
    let inside = |&quote: &char| name.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\''].iter().find_map(inside).unwrap_or(name)
}
