//! `backup` and `merge`, which carry records between computers.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::accounts::follow_combined;
use crate::app::names::as_argument;
use crate::app::session::Session;
use crate::console::Progress;
use crate::monitor::{Canceled, Monitor};
use crate::store::{
    Changes, Contents, Holdings, IfDamaged, IfNamesakes, IfTaken, MergeOptions, Merged, Store,
    StoreError,
};
use crate::text::{counted, joined, listed, printable};

#[derive(clap::Args)]
pub(crate) struct Backup {
    /// The file to write
    file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Copy only who the players are, without answers or games, to hand out to other computers
    #[arg(long)]
    names_only: bool,
}

#[derive(clap::Args)]
pub(crate) struct Merge {
    /// A backup, or the store or data directory of another Parlor; it is left as it is
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take two players who have the same name for the same person
    #[arg(long)]
    by_name: bool,
    /// Take whatever still reads from a damaged store
    #[arg(long)]
    salvage: bool,
}

pub(super) fn backup(session: &mut Session, arguments: &Backup) -> Result<()> {
    let Backup { file, force, names_only } = arguments;
    let if_taken = if *force { IfTaken::Replace } else { IfTaken::Refuse };
    let contents = if *names_only { Contents::NamesOnly } else { Contents::Everything };
    let copied =
        watched(session, |store, monitor| store.back_up(file, contents, if_taken, monitor))?;
    let what = match contents {
        Contents::Everything => amounts(copied),
        Contents::NamesOnly => counted(copied.players, "name"),
    };
    Ok(session.console.say(format!("Backed up {what} to {}.", shown(file)))?)
}

pub(super) fn merge(session: &mut Session, arguments: &Merge) -> Result<()> {
    let options = MergeOptions {
        if_namesakes: if arguments.by_name { IfNamesakes::Combine } else { IfNamesakes::Refuse },
        if_damaged: if arguments.salvage { IfDamaged::Salvage } else { IfDamaged::Refuse },
    };
    for file in &arguments.files {
        match watched(session, |store, monitor| store.merge(file, options, monitor)) {
            Ok(merged) => {
                for (old, new) in &merged.changes.combined {
                    follow_combined(session, old.id, new);
                }
                let report = report(session, file, &merged);
                session.console.say(report)?;
            }
            // One bad file does not stop the rest.
            Err(error) if error.downcast_ref().is_some_and(StoreError::is_in_source) => {
                session.console.fail(error)?;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Runs long work on the store, with a progress bar. A signal cancels it cleanly.
fn watched<T>(
    session: &mut Session,
    work: impl FnOnce(&mut Store, &dyn Monitor) -> Result<T, StoreError>,
) -> Result<T> {
    session.console.signals().end_in_order();
    let watch = session.console.watch(Progress::Shown)?;
    work(&mut session.store, &watch)
        .map_err(|error| if error.is_canceled() { Canceled.into() } else { error.into() })
}

fn report(session: &Session, file: &Path, merged: &Merged) -> String {
    let Merged { changes, forgotten_here, combined_with_forgotten, forgotten_there, unreadable } =
        merged;
    let file = shown(file);
    let is_all_read = *unreadable == Holdings::default();
    let is_all_taken = is_all_read && *forgotten_here == 0 && combined_with_forgotten.is_empty();

    let mut lines = if *changes != Changes::default() {
        let added = format!("Added {} from {file}.", amounts(changes.added));
        [added].into_iter().chain(updates(changes)).collect()
    } else if is_all_taken {
        vec![format!("Added nothing: all of {file} is here already.")]
    } else {
        vec![format!("Added nothing from {file}.")]
    };
    if !is_all_read {
        let lost = with_nouns(*unreadable).into_iter().filter(|&(count, _)| count > 0);
        let lost = listed(lost.map(|(count, noun)| counted(count, noun)), "and");
        lines.push(format!("Could not read {lost}."));
    }
    if *forgotten_here > 0 {
        lines.push(format!(
            "Left out {} whom you have forgotten.",
            counted(*forgotten_here, "player")
        ));
    }
    for name in combined_with_forgotten {
        lines.push(format!(
            "{name} was combined there with a player whom you have forgotten, so only {name}'s own games were taken."
        ));
    }
    for name in forgotten_there {
        let command = format!("forget {}", as_argument(name));
        let way = session.way_to(&command).unwrap_or(command);
        lines.push(format!("{name} was forgotten there. To forget them here too, type {way}"));
    }
    joined(lines, "\n")
}

/// A line for each kind of change to what was here before.
fn updates(changes: &Changes) -> Vec<String> {
    let mut lines = Vec::new();
    for (old, new) in &changes.renamed {
        lines.push(format!("{old} is now called {new}."));
    }
    for (old, new) in &changes.combined {
        lines.push(format!("{} is now combined with {}.", old.name, new.name));
    }
    for (count, verb, noun, rest) in [
        (changes.namesakes, "Matched", "player", " by name."),
        (changes.amended, "Took newer answers for", "player", "."),
        (changes.preferences, "Took", "newer preference", "."),
        (changes.advanced, "Updated", "game", " that went on there."),
        (changes.forked, "Kept both versions of", "game", " that went on in both places."),
        (
            changes.replays,
            "Found",
            "replay",
            " of a deal from the other store, which is not ranked.",
        ),
    ] {
        if count > 0 {
            lines.push(format!("{verb} {}{rest}", counted(count, noun)));
        }
    }
    lines
}

fn amounts(holdings: Holdings) -> String {
    listed(with_nouns(holdings).map(|(count, noun)| counted(count, noun)), "and")
}

fn with_nouns(Holdings { players, games, matches }: Holdings) -> [(u32, &'static str); 3] {
    [(players, "player"), (games, "game"), (matches, "match")]
}

fn shown(file: &Path) -> String {
    printable(&file.display().to_string()).into()
}
