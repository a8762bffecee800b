//! Writes what is typed to a script that replays the same games.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::prompt::Subject;
use crate::data_dir;
use crate::locked_files::{is_same_file, is_standard_input};

/// Ends the first line of a recording, and so tells it from a script that someone wrote.
const SIGNATURE: &str = " # recorded by Parlor";

/// More than the first line of a recording can have.
const FIRST_LINE_BYTES: u64 = 64;

pub(crate) struct Recorder {
    file: File,
    /// A line cannot be taken back from a pipe or a terminal.
    can_retract: bool,
    length: u64,
    /// Where the last line starts, and what kind of prompt it was typed at.
    last_line: Option<(u64, Subject)>,
    /// Whether a replay would still be inside a command that was canceled.
    needs_quit: bool,
}

impl Recorder {
    /// Starts the script with the run's seed. It replaces only an empty file or an earlier
    /// recording, and never one of the run's `inputs`.
    ///
    /// Only its owner may read it, as it holds secrets and form answers.
    pub(crate) fn create(path: &Path, seed: u64, inputs: &[PathBuf]) -> Result<Self> {
        let create = || {
            ensure!(!is_standard_input(path), "it is the script being read");
            let is_input = inputs.iter().any(|input| is_same_file(path, input));
            ensure!(!is_input, "Parlor reads that file, so choose another name");
            let mut recorder = Self::open(path)?;
            recorder.write_line(&format!("seed {seed}{SIGNATURE}"), Subject::Command)?;
            recorder.last_line = None;
            Ok(recorder)
        };
        create().with_context(|| format!("cannot record to {}", path.display()))
    }

    fn open(path: &Path) -> Result<Self> {
        let file = data_dir::private_options().create(true).open(path)?;
        let old = file.metadata()?;
        if old.is_file() {
            ensure!(
                old.len() == 0 || is_recording(path)?,
                "a file that is not a recording is there, so choose another name"
            );
            make_private(&file).context("it cannot be made private")?;
            file.set_len(0)?;
        }
        Ok(Self { file, can_retract: old.is_file(), length: 0, last_line: None, needs_quit: false })
    }

    /// Unbuffered, so that a killed run leaves a whole script.
    pub(super) fn write_line(&mut self, line: &str, subject: Subject) -> io::Result<()> {
        if std::mem::take(&mut self.needs_quit) && subject == Subject::Command {
            self.write_line("quit", subject)?;
        }
        self.file.write_all(format!("{line}\n").as_bytes())?;
        self.last_line = Some((self.length, subject));
        self.length += line.len() as u64 + 1;
        Ok(())
    }

    /// Takes back the last line, unless it has gone down a pipe.
    pub(super) fn retract(&mut self) -> io::Result<()> {
        if let Some((start, subject)) = self.last_line.take()
            && self.can_retract
        {
            self.file.set_len(start)?;
            self.length = self.file.seek(SeekFrom::Start(start))?;
            self.needs_quit = subject != Subject::Command;
        }
        Ok(())
    }
}

fn is_recording(path: &Path) -> io::Result<bool> {
    let mut head = Vec::new();
    File::open(path)?.take(FIRST_LINE_BYTES).read_to_end(&mut head)?;
    let head = String::from_utf8_lossy(&head);
    let first_line = head.lines().next().unwrap_or_default();
    Ok(first_line.starts_with("seed ") && first_line.ends_with(SIGNATURE))
}

#[cfg(unix)]
fn make_private(file: &File) -> io::Result<()> {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    let is_shared = file.metadata()?.permissions().mode() & 0o077 != 0;
    if is_shared { file.set_permissions(Permissions::from_mode(0o600)) } else { Ok(()) }
}

#[cfg(not(unix))]
fn make_private(_: &File) -> io::Result<()> {
    Ok(())
}
