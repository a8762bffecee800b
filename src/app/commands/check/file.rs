//! Files of transcripts: how they are found in a folder, read and rewritten.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::transcript::{self, PromptedLine, Transcript};
use crate::app::session::StrayCheck;
use crate::files::{self, Utf8Reader};
use crate::locked_files;
use crate::monitor::{Monitor, check};
use crate::pirate::Markup;

/// The most that a file may hold, and that a replay may print.
pub(super) const MAX_BYTES: usize = 4 << 20;

pub(super) struct TranscriptFile {
    /// As the user gave it.
    pub(super) path: PathBuf,
    pub(super) lines: Vec<String>,
    line_end: &'static str,
    /// Knows the shell's commands, which are also the names of its prompts.
    stray_command: StrayCheck,
}

impl TranscriptFile {
    pub(super) fn read(
        path: &Path,
        stray_command: StrayCheck,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let name = path.display();
        let mut bytes = Vec::new();
        Utf8Reader::new(files::open_watched(path, monitor)?)
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() <= MAX_BYTES, "{name} is over {} MiB, so split it up", MAX_BYTES >> 20);
        let text = String::from_utf8(bytes)
            .ok()
            .with_context(|| format!("{name} is not UTF-8 text, so save it as that"))?;
        Ok(Self::of_text(path, &text, stray_command))
    }

    pub(super) fn of_text(path: &Path, text: &str, stray_command: StrayCheck) -> Self {
        Self {
            path: path.into(),
            lines: text.trim_start_matches('\u{feff}').lines().map(String::from).collect(),
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
            stray_command,
        }
    }

    pub(super) fn transcripts(&self) -> Vec<Transcript> {
        self.transcripts_in(&self.lines)
    }

    /// The transcripts that this file would have if these were its `lines`.
    pub(super) fn transcripts_in(&self, lines: &[String]) -> Vec<Transcript> {
        if is_markdown(&self.path) {
            let is_prompt = |name: &str| name == "secret" || (self.stray_command)(name).is_some();
            transcript::in_markdown(lines, is_prompt)
        } else {
            vec![Transcript::whole(lines)]
        }
    }

    pub(super) fn has_commands(&self) -> bool {
        self.transcripts().iter().flat_map(|it| &it.lines).any(|line| is_command(line))
    }

    /// `lines` with the line ends that this file has.
    pub(super) fn text_of(&self, lines: &[String]) -> String {
        lines.join(self.line_end) + self.line_end
    }

    /// Replaces the file in one step, so that a full disk or a power cut leaves the old one whole.
    pub(super) fn rewrite(&self, lines: &[String]) -> Result<()> {
        let path = self.path.canonicalize()?;
        let old = path.metadata()?;
        ensure!(old.is_file(), "it is not an ordinary file");
        ensure!(!old.permissions().readonly(), "it is read-only");
        let folder = path.parent().context("it is in no folder")?;

        let mut draft = NamedTempFile::new_in(folder)?;
        draft.write_all(self.text_of(lines).as_bytes())?;
        // A FAT stick has no permissions to set. Elsewhere a failure leaves the file private.
        let _ = draft.as_file().set_permissions(old.permissions());
        draft.as_file().sync_all()?;
        draft.persist(&path).map_err(|failure| failure.error)?;
        // Not every system can sync a folder.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// The files in `folder` and its subfolders that have commands to run, in order of their names.
///
/// Hidden files and links to folders are passed over.
pub(super) fn in_folder(
    folder: &Path,
    stray_command: StrayCheck,
    monitor: &dyn Monitor,
) -> Result<Vec<PathBuf>> {
    let cannot_read = |path: &Path| format!("cannot read {}", path.display());
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.with_context(|| cannot_read(folder))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);

    let mut found = Vec::new();
    for entry in entries {
        check(monitor)?;
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(in_folder(&path, stray_command, monitor)?);
        } else if path.is_file() && locked_files::check(&path).is_ok() {
            let text = opening_text(&path).with_context(|| cannot_read(&path))?;
            if !text.contains('\0')
                && TranscriptFile::of_text(&path, &text, stray_command).has_commands()
            {
                found.push(path);
            }
        }
    }
    Ok(found)
}

/// As much of a file as can be made out. A transcript that is too long or badly encoded must still
/// be recognized, so that it is reported and not passed over.
fn opening_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    match Utf8Reader::new(File::open(path)?).take(MAX_BYTES as u64).read_to_end(&mut bytes) {
        Err(error) if error.kind() != io::ErrorKind::InvalidData => Err(error),
        _ => Ok(String::from_utf8_lossy(&bytes).into_owned()),
    }
}

fn is_markdown(path: &Path) -> bool {
    matches!(Markup::of_file(path), Markup::Markdown | Markup::Mdx)
}

fn is_command(line: &str) -> bool {
    PromptedLine::parse(line).is_some_and(|line| {
        line.prompt == "parlor" && line.typed.trim_start().starts_with(|first| first != '#')
    })
}
