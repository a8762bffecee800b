//! Writes what is typed to a script that replays the same games.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::data_dir;

pub(crate) struct Recorder(File);

impl Recorder {
    /// Starts the script with the run's seed. Only its owner may read it, as it holds form answers.
    pub(crate) fn create(path: &Path, seed: u64) -> Result<Self> {
        let context = || format!("cannot record to {}", path.display());
        ensure!(!is_standard_input(path), "{}: it is the script being read", context());
        let file = data_dir::private_options().create(true).truncate(true).open(path);
        let mut recorder = Self(file.with_context(context)?);
        recorder.write_line(&format!("seed {seed}")).with_context(context)?;
        Ok(recorder)
    }

    /// Unbuffered, so that a killed run leaves a whole script.
    pub(crate) fn write_line(&mut self, line: &str) -> io::Result<()> {
        self.0.write_all(format!("{line}\n").as_bytes())
    }
}

#[cfg(unix)]
fn is_standard_input(path: &Path) -> bool {
    match (rustix::fs::stat(path), rustix::fs::fstat(io::stdin())) {
        (Ok(file), Ok(input)) => {
            path.is_file() && (file.st_dev, file.st_ino) == (input.st_dev, input.st_ino)
        }
        _ => false,
    }
}

#[cfg(not(unix))]
fn is_standard_input(_: &Path) -> bool {
    false
}
