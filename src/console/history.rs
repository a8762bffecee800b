//! What Up recalls: commands, which are kept in a file, and moves, which are not.
//!
//! The file is a convenience. One that cannot be read or written never gets in the user's way.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use rustyline::history::{FileHistory, History};

use super::prompt::Subject;
use crate::{data_dir, locked_files};

const FILE_NAME: &str = "history.txt";

pub(super) struct Histories {
    data_dir: Option<PathBuf>,
    /// Read from the file at the first shell prompt.
    commands: Option<FileHistory>,
    moves: FileHistory,
}

impl Histories {
    pub(super) fn new(data_dir: Option<&Path>) -> Self {
        let data_dir = data_dir.filter(|dir| locked_files::check(&dir.join(FILE_NAME)).is_ok());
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
            && commands.append(&file).is_err()
            && mend(&file).is_ok()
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
                let file = self.data_dir.as_ref().map(|dir| dir.join(FILE_NAME));
                let mended = |file: &Path| mend(file).ok().and_then(|()| load(file));
                file.and_then(|file| load(&file).or_else(|| mended(&file))).unwrap_or_default()
            })),
            Subject::Move | Subject::Prose => Some(&mut self.moves),
            Subject::Spelling | Subject::Personal | Subject::Secret => None,
        }
    }
}

fn load(path: &Path) -> Option<FileHistory> {
    let mut history = FileHistory::new();
    history.load(path).ok().map(|()| history)
}

/// Drops the lines that are not UTF-8, since one of them fails every load and save.
fn mend(path: &Path) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    file.lock()?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let sound: String = lines.filter_map(|line| str::from_utf8(line).ok()).collect();
    file.rewind()?;
    file.write_all(sound.as_bytes())?;
    file.set_len(sound.len() as u64)
}

/// Empties the history file in `data_dir`, if there is one.
pub(super) fn empty_file(data_dir: &Path) -> io::Result<()> {
    let path = data_dir.join(FILE_NAME);
    locked_files::check(&path)?;
    match File::options().write(true).open(path) {
        Ok(file) => file.lock().and_then(|()| file.set_len(0)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}
