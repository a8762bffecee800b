//! What Up recalls: commands, which are kept in a file, and moves, which are not.
//!
//! The file is a convenience. One that cannot be read or written never gets in the user's way.

use std::io;
use std::path::{Path, PathBuf};

use rustyline::history::{FileHistory, History};

use super::Subject;
use crate::data_dir;

const FILE_NAME: &str = "history.txt";

pub(super) struct Histories {
    data_dir: Option<PathBuf>,
    /// Read from the file at the first shell prompt.
    commands: Option<FileHistory>,
    moves: FileHistory,
}

impl Histories {
    pub(super) fn new(data_dir: Option<&Path>) -> Self {
        Self { data_dir: data_dir.map(Path::to_owned), commands: None, moves: FileHistory::new() }
    }

    /// Exchanges the history that suits `subject` with the editor's. A second call undoes it.
    pub(super) fn swap(&mut self, subject: Subject, editors: &mut FileHistory) {
        if let Some(history) = self.of(subject) {
            std::mem::swap(history, editors);
        }
    }

    pub(super) fn remember(&mut self, subject: Subject, line: &str) {
        // The second player must not find the secret one key away, nor a forgotten name come back.
        let lowered = line.trim().to_lowercase();
        if lowered.is_empty() || lowered.contains("--secret") || lowered.starts_with("forget") {
            return;
        }
        if let Some(history) = self.of(subject) {
            let _ = history.add(line);
        }
        if let (Subject::Command, Some(commands), Some(dir)) =
            (subject, &mut self.commands, &self.data_dir)
            && let Ok(file) = data_dir::create_private_file(dir, FILE_NAME)
        {
            let _ = commands.append(&file);
        }
    }

    pub(super) fn forget(&mut self, is_private: &dyn Fn(&str) -> bool) {
        self.commands = None;
        let mut kept = FileHistory::new();
        for line in self.moves.iter().filter(|line| !is_private(line)) {
            let _ = kept.add(line);
        }
        self.moves = kept;
    }

    fn of(&mut self, subject: Subject) -> Option<&mut FileHistory> {
        match subject {
            Subject::Command => Some(self.commands.get_or_insert_with(|| {
                let mut commands = FileHistory::new();
                if let Some(dir) = &self.data_dir {
                    let _ = commands.load(&dir.join(FILE_NAME));
                }
                commands
            })),
            Subject::Move | Subject::Prose => Some(&mut self.moves),
            Subject::Personal => None,
        }
    }
}

/// Removes from the history file in `data_dir` the lines that `is_private` picks.
pub(crate) fn erase_from_history(
    data_dir: &Path,
    is_private: &dyn Fn(&str) -> bool,
) -> io::Result<()> {
    use io::{Read, Seek, Write};

    let mut file =
        match std::fs::File::options().read(true).write(true).open(data_dir.join(FILE_NAME)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            file => file?,
        };
    file.lock()?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let kept: String = text.split_inclusive('\n').filter(|line| !is_private(line)).collect();
    file.rewind()?;
    file.write_all(kept.as_bytes())?;
    file.set_len(kept.len() as u64)
}
