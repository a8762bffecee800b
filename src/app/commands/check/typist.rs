//! Types one transcript into a shell, and compares each answer with the lines that expect it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::rc::Rc;

use super::file::MAX_BYTES;
use super::transcript::{PromptedLine, is_note};
use super::wildcards::{line_matches, revised};
use crate::monitor::{Canceled, Monitor};

/// A transcript as it ought to read.
pub(super) struct Revision {
    pub(super) lines: Vec<String>,
    /// Where the input starts that came after the shell had quit. It is kept as it was.
    pub(super) unreached: Option<usize>,
}

/// The shell's input and output during a replay. Whatever was printed last when the shell asks for a
/// line is a real prompt, which tells it from output that only looks like one.
#[derive(Clone)]
pub(super) struct Typist {
    state: Rc<RefCell<TypistState>>,
    monitor: Rc<dyn Monitor>,
}

impl Typist {
    pub(super) fn new(lines: Vec<String>, monitor: Rc<dyn Monitor>) -> Self {
        let state = TypistState { lines, ..TypistState::default() };
        Self { state: Rc::new(RefCell::new(state)), monitor }
    }

    /// The number of the line that was typed last, counted from 1.
    pub(super) fn line_number(&self) -> usize {
        self.state.borrow().next.max(1)
    }

    /// Compares the last of the output, once the shell has ended.
    pub(super) fn finish(self) -> Result<Revision, Canceled> {
        let mut state = self.state.take();
        if !state.has_ended {
            let output = state.take_output();
            state.compare(output, &*self.monitor)?;
        }
        // A bare prompt types nothing, so nothing is lost with it.
        let is_bare =
            |line: &String| PromptedLine::parse(line).is_some_and(|it| it.typed.is_empty());
        let rest = match &state.lines[state.next..] {
            [prompt, notes @ ..] if is_bare(prompt) && are_notes(notes) => notes,
            rest => rest,
        };
        Ok(Revision {
            unreached: (!are_notes(rest)).then_some(state.revised.len()),
            lines: [&state.revised, rest].concat(),
        })
    }
}

fn are_notes(lines: &[String]) -> bool {
    lines.iter().all(|line| is_note(line))
}

impl Read for Typist {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut state = self.state.borrow_mut();
        if state.keys.is_empty() && !state.has_ended {
            state.answer_prompt(&*self.monitor)?;
        }
        state.keys.read(buffer)
    }
}

impl Write for Typist {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut state = self.state.borrow_mut();
        state.bytes_printed += bytes.len();
        if state.bytes_printed > MAX_BYTES {
            return Err(io::Error::other(format!("the output is over {} MiB", MAX_BYTES >> 20)));
        }
        state.screen.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// How far a [`Typist`] has got.
#[derive(Default)]
struct TypistState {
    lines: Vec<String>,
    /// The first of the `lines` that has been neither typed nor compared.
    next: usize,
    /// The lines before that, as they ought to read.
    revised: Vec<String>,
    /// What is typed and not yet read.
    keys: VecDeque<u8>,
    /// What has been printed since the last line was typed.
    screen: Vec<u8>,
    bytes_printed: usize,
    has_ended: bool,
}

impl TypistState {
    /// Compares the output that led up to the prompt on the screen, and types the next line.
    fn answer_prompt(&mut self, monitor: &dyn Monitor) -> io::Result<()> {
        let mut output = self.take_output();
        let label = output.pop().unwrap_or_default();
        self.compare(output, monitor).map_err(io::Error::other)?;

        let Some(written) = self.lines.get(self.next) else {
            // A transcript may leave out the prompt that meets the end of input.
            self.has_ended = true;
            return Ok(());
        };
        let typed = PromptedLine::parse(written).map_or("", |line| line.typed);
        let is_same_prompt = written.starts_with(&label);
        self.revised.push(if is_same_prompt {
            written.clone()
        } else {
            format!("{label} {typed}")
        });
        self.next += 1;

        let is_blank = typed.trim().is_empty();
        match self.lines[self.next..].iter().find(|line| !is_note(line)) {
            None if is_blank => self.has_ended = true,
            // A blank line would have brought the same prompt again at once.
            Some(after) if is_blank && label == "secret>" && !after.starts_with(&label) => {
                let advice = "a secret is never shown, so write it in, as in secret> 62";
                return Err(io::Error::other(advice));
            }
            _ => self.keys.extend(typed.bytes().chain([b'\n'])),
        }
        Ok(())
    }

    /// The lines on the screen, without the echo of the line that was typed.
    fn take_output(&mut self) -> Vec<String> {
        let screen = std::mem::take(&mut self.screen);
        let screen = String::from_utf8_lossy(&screen);
        let echoes = usize::from(self.next > 0);
        screen.lines().skip(echoes).map(|line| line.trim_end().to_owned()).collect()
    }

    /// Compares `output` with the lines that come before the next input.
    fn compare(&mut self, mut output: Vec<String>, monitor: &dyn Monitor) -> Result<(), Canceled> {
        let rest = &self.lines[self.next..];
        let is_prompted = |line: &String| PromptedLine::parse(line).is_some();
        let mut lookalikes = output.iter().filter(|line| is_prompted(line)).peekable();
        let is_input = |line: &String| {
            is_prompted(line) && lookalikes.next_if(|shown| line_matches(line, shown)).is_none()
        };
        let input = rest.iter().position(is_input);
        while input.is_none() && output.pop_if(|line| line.is_empty()).is_some() {}

        let expected = &rest[..input.unwrap_or(rest.len())];
        self.revised.extend(revised(expected, &output, monitor)?);
        self.next += expected.len();
        Ok(())
    }
}
