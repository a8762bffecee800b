//! `check`: replays transcripts, and compares each with itself.
//!
//! A replay gives the file as it ought to read. If that is how it reads, it passes. If not, the
//! difference is the failure to show, and the new text is what `--update` saves.

mod file;
mod replay;
mod transcript;
mod typist;
mod wildcards;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use similar::TextDiff;

use crate::app::session::Session;
use crate::console::{Console, Stop};
use crate::monitor::Canceled;
use crate::text::{counted, printable, style};
use file::TranscriptFile;
use replay::Replayer;

/// After this long a diff settles for a longer answer, so that Ctrl-C is not kept waiting.
const DIFF_TIME: Duration = Duration::from_millis(100);
/// The most lines that a failure shows. `--update` shows all that it changes.
const MAX_DIFF_LINES: usize = 200;
const NO_SEED: &str =
    "With no seed, the secrets may not be the ones that were played. Begin with one, as in seed 7.";
const WHAT_TO_WRITE: &str = "a transcript has lines such as parlor> primes 1 10";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Transcripts, or folders of them: lines after a prompt are typed, and the rest is expected.
    /// A line ... matches any lines, and [..] any text in a line
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Rewrite each file with what Parlor prints now, keeping notes and the wildcards that match
    #[arg(long)]
    update: bool,
}

/// The shell's loop. It is handed down to this module, which may not import it.
pub(crate) type Shell = fn(&mut Session) -> Result<(), Stop>;

/// Checks every file, even after one has failed. Each starts from `seed`, if the user gave one.
pub(crate) fn run(
    session: &mut Session,
    arguments: &Arguments,
    seed: Option<u64>,
    shell: Shell,
) -> Result<()> {
    let replayer = Replayer { shell, seed };
    for named in &arguments.files {
        let found = files_at(session, named);
        for path in report(&mut session.console, found)?.unwrap_or_default() {
            let result = check(session, &replayer, &path, arguments.update);
            report(&mut session.console, result)?;
        }
    }
    Ok(())
}

/// Reports a failure and goes on, unless the whole check was canceled.
fn report<T>(console: &mut Console, result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Canceled>() => Err(error),
        result => Ok(console.recover(result)?),
    }
}

/// The file at `path`, or the files of transcripts in that folder.
fn files_at(session: &mut Session, path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let stray_command = session.hooks.stray_command;
    let files =
        session.console.cancelable(|monitor| file::in_folder(path, stray_command, monitor))?;
    ensure!(!files.is_empty(), "{} has nothing to run; {WHAT_TO_WRITE}", path.display());
    Ok(files)
}

fn check(session: &mut Session, replayer: &Replayer, path: &Path, update: bool) -> Result<()> {
    let name = printable(&path.to_string_lossy()).into_owned();
    let stray_command = session.hooks.stray_command;
    let file =
        session.console.cancelable(|monitor| TranscriptFile::read(path, stray_command, monitor))?;
    ensure!(file.has_commands(), "{name} has nothing to run; {WHAT_TO_WRITE}");
    let replay = replayer.replay(session, &file)?;
    let console = &mut session.console;

    match first_difference(&file.lines, &replay.lines) {
        None if replay.unreached.is_none() => console.say(format!("{name}: ok"))?,
        None => {}
        Some(_) if update => {
            // A transcript that runs `check --update` must not change the user's files either.
            if !session.store.is_rehearsal() {
                file.rewrite(&replay.lines).with_context(|| format!("cannot update {name}"))?;
            }
            show_diff(console, &name, &file.lines, &replay.lines, usize::MAX)?;
            console.say(format!("{name}: updated"))?;
        }
        Some(line) => {
            show_diff(console, &name, &file.lines, &replay.lines, MAX_DIFF_LINES)?;
            if replay.left_to_chance {
                console.say(NO_SEED)?;
            }
            bail!("{name}:{line}: the output differs; if it is right now, use check --update");
        }
    }
    match replay.unreached {
        Some(line) => bail!("{name}:{line}: this line is never typed, as Parlor has quit by then"),
        None => Ok(()),
    }
}

/// The number of the first line at which two texts differ.
fn first_difference(old: &[String], new: &[String]) -> Option<usize> {
    let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    (old != new).then_some(shared + 1)
}

fn show_diff(
    console: &mut Console,
    name: &str,
    expected: &[String],
    printed: &[String],
    most_lines: usize,
) -> Result<(), Stop> {
    let [old, new] = [expected, printed].map(|lines| lines.join("\n") + "\n");
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(&old, &new);
    let headings = (format!("{name} (expected)"), format!("{name} (printed)"));
    let diff = diff.unified_diff().header(&headings.0, &headings.1).to_string();

    let mut lines = diff.lines().map(printable);
    for line in lines.by_ref().take(most_lines) {
        let line = match line.chars().next() {
            Some('-') => style::bad(&line),
            Some('+') => style::good(&line),
            Some('@') => style::accent(&line),
            _ => line.as_ref().into(),
        };
        writeln!(console.output(), "{line}").map_err(Stop::Output)?;
    }
    match lines.count() as u64 {
        0 => Ok(()),
        more => console.say(format!("The diff goes on for {}.", counted(more, "more line"))),
    }
}

/// For fuzzing: `text` as `--update` would leave a file called `name`, unless it would refuse.
#[cfg(any(test, fuzzing))]
pub(crate) fn updated(
    session: &mut Session,
    name: &str,
    text: &str,
    shell: Shell,
) -> Option<String> {
    let file = TranscriptFile::of_text(name.as_ref(), text, session.hooks.stray_command);
    let replay = Replayer { shell, seed: None }.replay(session, &file).ok()?;
    Some(file.text_of(&replay.lines))
}
