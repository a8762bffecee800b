//! `backup` and `merge`: records that travel.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::app::session::Session;
use crate::console::Progress;
use crate::monitor::{Canceled, Monitor};
use crate::store::{Holdings, IfTaken, Merged, Store, StoreError};
use crate::text::{counted, joined, listed, printable};

#[derive(clap::Args)]
pub(crate) struct Backup {
    /// The file to write
    file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub(crate) struct Merge {
    /// A backup, or the store or data directory of another Parlor; it is left as it is
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn backup(session: &mut Session, Backup { file, force }: &Backup) -> Result<()> {
    let if_taken = if *force { IfTaken::Replace } else { IfTaken::Refuse };
    let copied = watched(session, |store, monitor| store.back_up(file, if_taken, monitor))?;
    Ok(session.console.say(format!("Backed up {} to {}.", amounts(copied), shown(file)))?)
}

pub(super) fn merge(session: &mut Session, Merge { files }: &Merge) -> Result<()> {
    for file in files {
        let merged = watched(session, |store, monitor| store.merge(file, monitor))?;
        session.console.say(report(file, &merged))?;
    }
    Ok(())
}

/// Runs long work on the store, which any signal then stops in good order.
fn watched<T>(
    session: &mut Session,
    work: impl FnOnce(&mut Store, &dyn Monitor) -> Result<T, StoreError>,
) -> Result<T> {
    session.console.signals().end_in_order();
    let watch = session.console.watch(Progress::Shown)?;
    work(&mut session.store, &watch)
        .map_err(|error| if error.is_canceled() { Canceled.into() } else { error.into() })
}

fn report(file: &Path, merged: &Merged) -> String {
    let Merged { added, renamed, amended, advanced, forked, replays } = merged;
    if *merged == Merged::default() {
        return format!("Added nothing: all of {} is here already.", shown(file));
    }
    let notes = [
        (amended, "Took newer answers for", "player", "."),
        (advanced, "Updated", "game", " that went on there."),
        (forked, "Kept both versions of", "game", " that went on in both places."),
        (replays, "Found", "replay", " of a deal from the other store, which is not ranked."),
    ];
    let notes = notes.into_iter().filter(|(count, ..)| **count > 0);
    let lines = [format!("Added {} from {}.", amounts(*added), shown(file))]
        .into_iter()
        .chain(renamed.iter().map(|(old, new)| format!("{old} is now called {new}.")))
        .chain(
            notes
                .map(|(&count, verb, noun, rest)| format!("{verb} {}{rest}", counted(count, noun))),
        );
    joined(lines, "\n")
}

fn amounts(Holdings { players, games, matches }: Holdings) -> String {
    listed([counted(players, "player"), counted(games, "game"), counted(matches, "match")], "and")
}

fn shown(file: &Path) -> String {
    printable(&file.display().to_string()).into()
}
