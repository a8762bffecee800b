//! Sets up a saved game of hangman again, even if its list has changed or gone.

use anyhow::Result;

use super::draws::practice;
use super::lists::{read_again, usual_file};
use crate::app::session::Session;
use crate::console::Progress;
use crate::games::hangman::{Alphabet, Practice, Puzzle, Settings, WordSource};
use crate::monitor::{Canceled, Monitor};
use crate::text::printable;

/// A saved `puzzle` with its list's words, where the coach needs them, and its practice.
pub(super) fn restored(
    session: &mut Session,
    settings: &Settings,
    mut puzzle: Puzzle,
) -> Result<(Puzzle, Option<Practice>)> {
    let source = match &puzzle.file {
        None => Some(WordSource::built_in(settings)),
        Some(file) if puzzle.needs_list() || settings.practice => {
            read_again(session, settings, file.as_ref(), puzzle.alphabet)?
        }
        Some(_) => None,
    };
    let watch = session.console.watch(Progress::Hidden)?;
    if puzzle.needs_list() {
        let dealt_anew = listed_puzzle(source.as_ref(), &puzzle.word, &watch)?;
        if !puzzle.regain_list(dealt_anew) {
            let change = if source.is_some() { "has changed" } else { "cannot be read" };
            warn_list_is_lost(session, puzzle.file.as_deref().unwrap_or_default(), change)?;
        }
    }
    if puzzle.has_other_tables() {
        session.console.warn(
            "Parlor's dictionary or alphabets have changed since this game, so the coach may judge it differently",
        )?;
    }
    let words = source.as_ref().filter(|_| settings.practice);
    let words = words.and_then(|source| source.select(settings, &watch).ok());
    // The game can do without its report on the practice.
    Ok((puzzle, words.and_then(|words| practice(session, &words, &watch).ok())))
}

fn listed_puzzle(
    source: Option<&WordSource>,
    word: &str,
    monitor: &dyn Monitor,
) -> Result<Option<Puzzle>, Canceled> {
    source.map_or(Ok(None), |source| source.listed_puzzle(word, monitor))
}

/// A game from store format 1, which kept only the name of its list.
pub(super) fn restored_from_format_1(
    session: &mut Session,
    settings: &Settings,
    word: &str,
) -> Result<Puzzle> {
    if let Some(file) = usual_file(session, settings) {
        let name = file.display().to_string();
        let source = read_again(session, settings, &file, Alphabet::Format1)?;
        let watch = session.console.watch(Progress::Hidden)?;
        if let Some(puzzle) = listed_puzzle(source.as_ref(), word, &watch)? {
            session.console.warn(format!(
                "this game was saved without its words, so the coach goes by {} as it is now",
                printable(&name)
            ))?;
            return Ok(puzzle);
        } else if settings.words.is_some() {
            let change = if source.is_some() { "does not have its word" } else { "cannot be read" };
            warn_list_is_lost(session, &name, change)?;
        }
    }
    Ok(Puzzle::bare(word.into(), Alphabet::Format1))
}

fn warn_list_is_lost(session: &mut Session, file: &str, change: &str) -> Result<()> {
    Ok(session.console.warn(format!(
        "this game's list, {}, {change}, so the coach does without it and may judge moves differently",
        printable(file)
    ))?)
}
