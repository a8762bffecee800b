//! What Up recalls: commands, which are kept in a file, and moves, which are not.
//!
//! A line is remembered only once it has been understood, since a mistyped one may hold a secret.
//! Until the next line is typed it is still on the screen, so Up offers it for correction.
//!
//! The file is a convenience. One that cannot be read or written never gets in the user's way.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use rustyline::history::{FileHistory, History};

use super::prompt::Subject;
use crate::{data_dir, locked_files};

const FILE_NAME: &str = "history.txt";

/// The line with which rustyline begins the file.
const HEADER: &[u8] = b"#V2\n";

pub(super) struct Histories {
    data_dir: Option<PathBuf>,
    /// Read from the file at the first shell prompt.
    commands: Option<FileHistory>,
    moves: FileHistory,
    /// The line that was typed last, whether or not it was understood.
    last_typed: Option<(Subject, String)>,
}

impl Histories {
    pub(super) fn new(data_dir: Option<&Path>) -> Self {
        Self {
            data_dir: data_dir.filter(|dir| is_ours(&dir.join(FILE_NAME))).map(Path::to_owned),
            commands: None,
            moves: FileHistory::new(),
            last_typed: None,
        }
    }

    /// What Up offers at a prompt for `subject`.
    pub(super) fn recalled(&mut self, subject: Subject) -> FileHistory {
        let last_typed = self.last_typed.clone().filter(|(typed_at, _)| *typed_at == subject);
        let mut recalled = FileHistory::new();
        if let Some(history) = self.of(subject) {
            for line in history.iter().chain(last_typed.iter().map(|(_, line)| line)) {
                let _ = recalled.add(line);
            }
        }
        recalled
    }

    pub(super) fn note_typed(&mut self, subject: Subject, line: &str) {
        self.last_typed = Some((subject, line.trim().to_owned()));
    }

    pub(super) fn remember(&mut self, subject: Subject, line: &str) {
        if let Some(history) = self.of(subject) {
            let _ = history.add(line.trim());
        }
        if let (Subject::Command, Some(commands), Some(dir)) =
            (subject, &mut self.commands, &self.data_dir)
            && let Ok(file) = data_dir::create_private_file(dir, FILE_NAME)
            && is_ours(&file)
            && commands.append(&file).is_err()
            && mend(&file).is_ok()
        {
            let _ = commands.append(&file);
        }
    }

    pub(super) fn clear(&mut self) {
        self.commands = None;
        self.moves = FileHistory::new();
        self.last_typed = None;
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

/// Whether Parlor may write to `path`. A data directory can be any folder, and so may hold a
/// `history.txt` of the user's own.
fn is_ours(path: &Path) -> bool {
    let has_header = || {
        let mut head = [0; HEADER.len()];
        File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok() && head == HEADER
    };
    match path.metadata() {
        _ if locked_files::check(path).is_err() => false,
        Ok(file) => file.is_file() && (file.len() == 0 || has_header()),
        Err(error) => error.kind() == io::ErrorKind::NotFound,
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
    if !is_ours(&path) {
        return Ok(());
    }
    match File::options().write(true).open(path) {
        Ok(file) => file.lock().and_then(|()| file.set_len(0)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}
