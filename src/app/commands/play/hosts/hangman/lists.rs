//! Reads the word list that a game of hangman is dealt from.

use std::path::{self, Path, PathBuf};

use anyhow::Result;

use crate::app::commands::word_list;
use crate::app::session::Session;
use crate::data_dir;
use crate::files::{ReadOptions, WordList};
use crate::games::hangman::{Alphabet, OwnList, Settings, WordSource};
use crate::monitor::Canceled;

/// The list that was named, or else the one in the data directory.
pub(super) fn usual_file(session: &Session, settings: &Settings) -> Option<PathBuf> {
    settings.words.clone().or_else(|| data_dir::own_file(session.store.directory(), "words.txt"))
}

/// The words of `file`, or else the built-in ones.
pub(super) fn word_source(
    session: &mut Session,
    settings: &Settings,
    file: Option<&Path>,
) -> Result<WordSource> {
    let Some(file) = file else { return Ok(WordSource::built_in(settings)) };
    let options = read_options(settings, settings.language);
    let words = word_list::load(&mut session.console, file, &options)?;
    let alphabet = match (settings.language, words.language().map(str::parse)) {
        (Some(alphabet), _) | (None, Some(Ok(alphabet))) => alphabet,
        (None, Some(Err(why))) => {
            session.console.warn(format!("{}: {why}", file.display()))?;
            Alphabet::Standard
        }
        (None, None) => Alphabet::Standard,
    };
    Ok(WordSource::Own(Box::new(OwnList { file: real_path(file), words, alphabet })))
}

/// A saved game's list, if it is still there. A pipe is not read twice.
pub(super) fn read_again(
    session: &mut Session,
    settings: &Settings,
    file: &Path,
    alphabet: Alphabet,
) -> Result<Option<WordSource>> {
    let options = read_options(settings, Some(alphabet));
    // Its warnings were given when the game was dealt.
    let read = || session.console.cancelable(|monitor| WordList::load(file, &options, monitor));
    match file.is_file().then(read) {
        Some(Ok(words)) => {
            Ok(Some(WordSource::Own(Box::new(OwnList { file: real_path(file), words, alphabet }))))
        }
        Some(Err(error)) if error.is::<Canceled>() => Err(error),
        _ => Ok(None),
    }
}

fn read_options(settings: &Settings, alphabet: Option<Alphabet>) -> ReadOptions {
    let mut options = settings.reading.clone();
    options.language = alphabet.map(|alphabet| alphabet.language().unwrap_or("en").to_owned());
    options
}

pub(super) fn warn_if_not_english(
    session: &mut Session,
    settings: &Settings,
    source: &WordSource,
) -> Result<()> {
    if let (Some(code), None) = (settings.language.and_then(Alphabet::language), source.file()) {
        let warning = format!(
            "the built-in words are English; for --language {code}, name a list with --words"
        );
        session.console.warn(warning)?;
    }
    Ok(())
}

/// The one path of a file, whichever links and `..` led to it.
fn real_path(file: &Path) -> String {
    let path = file.canonicalize().or_else(|_| path::absolute(file));
    let name = path.as_deref().unwrap_or(file).display().to_string();
    // Windows puts this before the drive of a canonical path.
    name.strip_prefix(r"\\?\").filter(|rest| rest.contains(':')).unwrap_or(&name).into()
}
