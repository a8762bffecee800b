//! A file of transcripts: which of its lines they are, and how it is read and rewritten.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files::{self, Utf8Reader};
use crate::monitor::Monitor;
use crate::pirate::Markup;

/// The most that a file may hold, and that a replay may print.
pub(super) const MAX_BYTES: usize = 4 << 20;

/// A line such as `guess> 50`.
#[derive(Debug, PartialEq)]
pub(super) struct PromptedLine<'a> {
    pub(super) prompt: &'a str,
    pub(super) typed: &'a str,
}

impl<'a> PromptedLine<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let (prompt, rest) = line.split_once('>')?;
        // Editors drop the space after a prompt at which nothing was typed.
        let typed = if rest.is_empty() { rest } else { rest.strip_prefix(' ')? };
        let is_name = !prompt.is_empty() && prompt.bytes().all(|byte| byte.is_ascii_lowercase());
        is_name.then_some(Self { prompt, typed })
    }

    fn is_command(&self) -> bool {
        self.prompt == "parlor" && self.typed.trim_start().starts_with(|first| first != '#')
    }
}

/// The lines of a file that show one run of the shell.
#[derive(Debug, PartialEq)]
pub(super) struct Transcript {
    pub(super) lines: Range<usize>,
    /// What opens each line, as in a code block inside a Markdown list.
    indent: String,
    /// The marks around it, if it is a block of a Markdown page.
    fence: Option<String>,
}

impl Transcript {
    /// Whether `line` would end the block, and so cannot be written in it.
    pub(super) fn is_closed_by(&self, line: &str) -> bool {
        self.fence.as_ref().is_some_and(|fence| line.trim_start().starts_with(fence))
    }

    pub(super) fn indented(&self, line: &str) -> String {
        if line.is_empty() { String::new() } else { format!("{}{line}", self.indent) }
    }
}

pub(super) struct TranscriptFile {
    /// As the user gave it.
    pub(super) path: PathBuf,
    pub(super) lines: Vec<String>,
    pub(super) transcripts: Vec<Transcript>,
    line_end: &'static str,
}

impl TranscriptFile {
    pub(super) fn read(path: &Path, monitor: &dyn Monitor) -> Result<Self> {
        let mut bytes = Vec::new();
        Utf8Reader::new(files::open_watched(path, monitor)?)
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let (name, megabytes) = (path.display(), MAX_BYTES >> 20);
        ensure!(bytes.len() <= MAX_BYTES, "{name} is over {megabytes} MiB, so split it up");
        let text = String::from_utf8(bytes)
            .ok()
            .with_context(|| format!("{name} is not UTF-8 text, so save it as that"))?;

        let lines: Vec<_> = text.trim_start_matches('\u{feff}').lines().map(String::from).collect();
        let transcripts = if Markup::of_file(path) == Markup::Markdown {
            fenced_transcripts(&lines)
        } else {
            vec![Transcript { lines: 0..lines.len(), indent: String::new(), fence: None }]
        };
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        Ok(Self { path: path.into(), lines, transcripts, line_end })
    }

    /// The lines of one transcript, without their indent or any blank lines at the end.
    pub(super) fn lines_of(&self, transcript: &Transcript) -> Vec<String> {
        let lines = &self.lines[transcript.lines.clone()];
        let end = lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
        let unindented =
            |line: &String| line.strip_prefix(&transcript.indent).unwrap_or(line).into();
        lines[..end].iter().map(unindented).collect()
    }

    pub(super) fn has_commands(&self) -> bool {
        let mut lines = self.transcripts.iter().flat_map(|transcript| self.lines_of(transcript));
        lines.any(|line| PromptedLine::parse(&line).is_some_and(|line| line.is_command()))
    }

    /// Replaces the file in one step, so that a full disk or a kill leaves the old one whole.
    pub(super) fn rewrite(&self, lines: &[String]) -> Result<()> {
        let path = self.path.canonicalize()?;
        let old = path.metadata()?;
        ensure!(old.is_file(), "it is not an ordinary file");
        ensure!(!old.permissions().readonly(), "it is read-only");

        let draft_path = path.with_added_extension(format!("{}.new", std::process::id()));
        let mut draft = File::create_new(&draft_path)?;
        let replace = || -> io::Result<()> {
            draft.set_permissions(old.permissions())?;
            draft.write_all((lines.join(self.line_end) + self.line_end).as_bytes())?;
            drop(draft);
            fs::rename(&draft_path, &path)
        };
        Ok(replace().inspect_err(|_| drop(fs::remove_file(&draft_path)))?)
    }
}

/// The fenced code blocks of a Markdown page that open with the shell's prompt.
fn fenced_transcripts(lines: &[String]) -> Vec<Transcript> {
    let mut transcripts = Vec::new();
    let mut numbered = lines.iter().enumerate();
    while let Some((at, line)) = numbered.next() {
        let text = line.trim_start();
        let Some(mark) = ['`', '~'].into_iter().find(|&mark| text.starts_with(mark)) else {
            continue;
        };
        let (fence, info) = text.split_at(text.find(|c| c != mark).unwrap_or(text.len()));
        if fence.len() < 3 || info.contains('`') {
            continue;
        }
        let closing = numbered.find(|(_, line)| line.trim_start().starts_with(fence));
        let block = at + 1..closing.map_or(lines.len(), |(end, _)| end);
        if lines[block.clone()].first().is_some_and(|line| line.trim().starts_with("parlor> ")) {
            let indent = line[..line.len() - text.len()].to_owned();
            transcripts.push(Transcript { lines: block, indent, fence: Some(fence.into()) });
        }
    }
    transcripts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_is_a_word_then_a_bracket_then_a_space_or_the_end() {
        let line = |prompt, typed| Some(PromptedLine { prompt, typed });
        assert_eq!(PromptedLine::parse("pirate>  a > b"), line("pirate", " a > b"));
        assert_eq!(PromptedLine::parse("parlor>"), line("parlor", ""));
        for output in ["> quoted", "a>b", "Type at secret> now", "<b> bold"] {
            assert_eq!(PromptedLine::parse(output), None);
        }
    }

    #[test]
    fn only_blocks_that_open_with_the_prompt_are_transcripts() {
        let page =
            "parlor> prose\n```sh\n$ ls\n```\n  ~~~~\n  parlor> a\n  ~~~\n  ~~~~\n```\nparlor> b";
        let found = fenced_transcripts(&Vec::from_iter(page.lines().map(String::from)));
        let transcript = |lines, indent: &str, fence: &str| Transcript {
            lines,
            indent: indent.into(),
            fence: Some(fence.into()),
        };
        assert_eq!(found, [transcript(5..7, "  ", "~~~~"), transcript(9..10, "", "```")]);
    }
}
