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
        // The second player must not find the secret one key away, even after a mistyped `--secret`.
        // Nor may a forgotten name come back.
        let lowered = line.trim().to_lowercase();
        if lowered.is_empty() || lowered.contains("-sec") || lowered.starts_with("forget") {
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

    pub(super) fn clear(&mut self) {
        (self.commands, self.moves) = (None, FileHistory::new());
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

/// Empties the history file in `data_dir`, if there is one.
pub(super) fn empty_file(data_dir: &Path) -> io::Result<()> {
    match std::fs::File::options().write(true).open(data_dir.join(FILE_NAME)) {
        Ok(file) => file.lock().and_then(|()| file.set_len(0)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}
