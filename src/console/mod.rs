//! The dialogue with the user: all output, and the loop that asks until a line is valid.
//!
//! Nothing above this module knows whether lines come from a line editor, a plain terminal or a
//! script.

mod bar;
mod editor;
mod failure;
mod glimpse;
mod harmless;
mod hidden;
mod history;
mod input;
mod prompt;
mod recorder;
mod signals;
mod terminal;
mod watch;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

pub(crate) use failure::Stop;
pub(crate) use harmless::Harmless;
use input::Input;
use prompt::Response;
pub(crate) use prompt::{Completer, Completion, Offer, Prompt, Subject};
pub(crate) use recorder::Recorder;
pub(crate) use signals::Signals;
pub(crate) use watch::{Progress, Watch};

use crate::monitor::{Canceled, Monitor};
use crate::text;
use crate::text::layout;
use crate::text::style::{self, Palette};

/// What a failed command or an invalid line does to a script.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OnMistake {
    GoOn,
    Bail,
}

pub(crate) struct Console {
    input: Input,
    out: BufWriter<Box<dyn Write>>,
    err: Box<dyn Write>,
    out_is_terminal: bool,
    out_palette: Palette,
    err_palette: Palette,
    signals: Signals,
    on_mistake: OnMistake,
    recorder: Option<Recorder>,
    lines_read: u64,
    has_failed: bool,
}

impl Console {
    /// A console on the process's own streams. Line history is kept in `data_dir`, if there is one.
    pub(crate) fn standard(color: clap::ColorChoice, data_dir: Option<&Path>) -> Self {
        let mut console = Self::scripted(io::empty(), io::stdout(), io::stderr());
        console.out_is_terminal = io::stdout().is_terminal();
        console.out_palette = Palette::choose(color, &io::stdout());
        console.err_palette = Palette::choose(color, &io::stderr());
        console.out_palette.install();
        console.signals = Signals::of_process();
        console.input = Input::standard(data_dir, &console.signals);
        console
    }

    /// A console that reads a script and writes plain text.
    pub(crate) fn scripted(
        script: impl io::Read + 'static,
        out: impl Write + 'static,
        err: impl Write + 'static,
    ) -> Self {
        Self {
            input: Input::script(script),
            out: BufWriter::new(Box::new(out)),
            err: Box::new(err),
            out_is_terminal: false,
            out_palette: Palette::Plain,
            err_palette: Palette::Plain,
            signals: Signals::default(),
            on_mistake: OnMistake::GoOn,
            recorder: None,
            lines_read: 0,
            has_failed: false,
        }
    }

    /// A console for a script that one of this console's commands runs. Whatever would cancel that
    /// command ends the script.
    pub(crate) fn nested(
        &self,
        script: impl io::Read + 'static,
        screen: impl Write + Clone + 'static,
    ) -> Self {
        Self { signals: self.signals.nested(), ..Self::scripted(script, screen.clone(), screen) }
    }

    pub(crate) fn set_on_mistake(&mut self, on_mistake: OnMistake) {
        self.on_mistake = on_mistake;
    }

    pub(crate) fn record_to(&mut self, recorder: Recorder) {
        self.recorder = Some(recorder);
    }

    /// Adds a line that was not typed to the recording, if there is one.
    pub(crate) fn record(&mut self, command: &str) -> Result<(), Stop> {
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        recorder.write_line(command, Subject::Command).map_err(Stop::Recording)
    }

    /// Takes the last line out of the recording, as the work that it began was canceled.
    pub(crate) fn retract(&mut self) -> Result<(), Stop> {
        self.recorder.as_mut().map_or(Ok(()), Recorder::retract).map_err(Stop::Recording)
    }

    pub(crate) fn signals(&self) -> &Signals {
        &self.signals
    }

    /// Whether a person is typing and watching.
    pub(crate) fn is_interactive(&self) -> bool {
        !self.input.is_script() && self.out_is_terminal
    }

    pub(crate) fn is_script(&self) -> bool {
        self.input.is_script()
    }

    /// Whether any error has been reported.
    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub(crate) fn palette(&self) -> Palette {
        self.out_palette
    }

    /// The width of the terminal, if output goes to one.
    pub(crate) fn screen_width(&self) -> Option<usize> {
        let width = || terminal_size::terminal_size().map_or(80, |(width, _)| width.0.into());
        self.out_is_terminal.then(width)
    }

    /// Prints `text` and a line end, breaking long lines between words at a terminal.
    pub(crate) fn say(&mut self, text: impl Display) -> Result<(), Stop> {
        match self.screen_width() {
            Some(width) => writeln!(self.out, "{}", layout::wrapped(&text.to_string(), width)),
            None => writeln!(self.out, "{text}"),
        }
        .map_err(Stop::Output)
    }

    /// Whether a prompt can show a word and then cover it.
    pub(crate) fn can_cover(&self) -> bool {
        matches!(self.input, Input::Editor(_))
    }

    /// Empties the screen and the lines above it, if output goes to one.
    pub(crate) fn clear_screen(&mut self) -> Result<(), Stop> {
        /// Enough to scroll any screen away.
        const BLANK_LINES: usize = 200;
        match (self.out_is_terminal, style::terminal_is_dumb()) {
            (false, _) => Ok(()),
            (true, false) => write!(self.out, "\x1b[H\x1b[2J\x1b[3J"),
            (true, true) => write!(self.out, "{}", "\n".repeat(BLANK_LINES)),
        }
        .map_err(Stop::Output)
    }

    /// Standard output, for data that must arrive exactly as written.
    pub(crate) fn output(&mut self) -> &mut dyn Write {
        &mut self.out
    }

    pub(crate) fn flush(&mut self) -> Result<(), Stop> {
        self.out.flush().map_err(Stop::Output)
    }

    /// Begins long work, which the returned monitor cancels on Ctrl-C.
    pub(crate) fn watch(&mut self, progress: Progress) -> Result<Watch, Stop> {
        self.flush()?;
        Ok(Watch::begin(&self.signals, progress))
    }

    /// Runs `work`, such as reading a file, which Ctrl-C cancels even if it is waiting on a pipe.
    pub(crate) fn cancelable<T, E: Into<anyhow::Error>>(
        &mut self,
        work: impl FnOnce(&dyn Monitor) -> Result<T, E>,
    ) -> anyhow::Result<T> {
        let watch = self.watch(Progress::Hidden)?;
        work(&watch)
            .map_err(|error| if watch.is_canceled() { Canceled.into() } else { error.into() })
    }

    /// Asks until `parse` accepts a line, or gives `None` for `quit`.
    ///
    /// This is the only reprompt loop: it answers `help`, skips blank lines and comments, and says
    /// why a line is refused.
    pub(crate) fn ask<T, E: Display>(
        &mut self,
        prompt: &Prompt,
        mut parse: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Stop> {
        let mut answer = None;
        self.ask_until(prompt, &mut |line| {
            parse(line).map(|value| answer = Some(value)).map_err(|reason| reason.to_string())
        })?;
        Ok(answer)
    }

    /// The loop itself, which every kind of answer shares.
    fn ask_until(
        &mut self,
        prompt: &Prompt,
        accept: &mut dyn FnMut(&str) -> Result<(), String>,
    ) -> Result<(), Stop> {
        if !self.is_script() {
            self.signals.let_ctrl_c_cancel();
        }
        let _hidden = match prompt.subject {
            Subject::Secret => self.input.hide_typing().map_err(Stop::Input)?,
            _ => None,
        };
        loop {
            let typed = match self.read(prompt)? {
                Response::Line(line) => line,
                Response::Canceled => continue,
                Response::Unreadable(reason) => {
                    self.refuse(format!("That was skipped, as {reason}."))?;
                    continue;
                }
            };
            let Some(gist) = prompt.subject.gist(&typed) else { continue };
            let is_answer = prompt.answer.as_ref().is_some_and(|it| gist.eq_ignore_ascii_case(it));
            let is = |word| !is_answer && gist.eq_ignore_ascii_case(word);
            if is("quit") || is("exit") {
                return Ok(());
            } else if is("help") || is("?") && prompt.subject != Subject::Prose {
                self.say(&prompt.help)?;
                continue;
            }
            let line = match prompt.subject {
                Subject::Prose => &typed,
                // Only the grammar can tell a comment from text to translate.
                Subject::Command => typed.trim(),
                _ => gist,
            };
            match accept(line) {
                // Only the shell can tell whether a command worked, and whether it held a secret.
                Ok(()) if prompt.subject == Subject::Command => return Ok(()),
                Ok(()) => {
                    self.remember(prompt.subject, line);
                    return Ok(());
                }
                Err(reason) => self.refuse(reason)?,
            }
        }
    }

    /// Reports a failure that the dialogue can go on from, and passes on a [`Stop`].
    pub(crate) fn recover<T>(&mut self, result: anyhow::Result<T>) -> Result<Option<T>, Stop> {
        match result.map_err(anyhow::Error::downcast::<Stop>) {
            Ok(value) => return Ok(Some(value)),
            Err(Ok(stop)) => return Err(stop),
            Err(Err(error)) if error.is::<Canceled>() => {
                self.retract()?;
                self.signals.check()?;
                // The line break ends the `^C` that the terminal has echoed.
                self.say("\nCanceled.")?;
            }
            Err(Err(error)) => self.fail(error)?,
        }
        Ok(None)
    }

    /// Says what is wrong with a line.
    pub(crate) fn refuse(&mut self, reason: impl Display) -> Result<(), Stop> {
        self.say(reason)?;
        self.bail_if_asked()
    }

    /// Reports that something failed. The run goes on, but a script will end with status 1.
    pub(crate) fn fail(&mut self, error: impl Display) -> Result<(), Stop> {
        self.flush()?;
        self.report(error);
        self.bail_if_asked()
    }

    /// Prints an error line, even when standard output is broken.
    pub(crate) fn report(&mut self, error: impl Display) {
        self.has_failed = true;
        let place = match self.lines_read {
            line @ 1.. if self.is_script() => format!("line {line}: "),
            _ => String::new(),
        };
        self.complain("error:", &format!("{place}{error:#}"));
    }

    pub(crate) fn warn(&mut self, warning: impl Display) -> Result<(), Stop> {
        self.flush()?;
        self.complain("warning:", &warning.to_string());
        Ok(())
    }

    /// Lets Up recall `line` at later prompts for `subject`.
    pub(crate) fn remember(&mut self, subject: Subject, line: &str) {
        if let Input::Editor(editor) = &mut self.input {
            editor.histories.remember(subject, line);
        }
    }

    /// Forgets every line typed so far, in this run and in the history file in `data_dir`.
    pub(crate) fn clear_history(&mut self, data_dir: Option<&Path>) -> io::Result<()> {
        if let Input::Editor(editor) = &mut self.input {
            editor.histories.clear();
        }
        data_dir.map_or(Ok(()), history::empty_file)
    }

    fn complain(&mut self, label: &str, message: &str) {
        let label = match self.err_palette {
            Palette::Colored => style::bad(label).to_string(),
            Palette::Plain => label.to_owned(),
        };
        let mut line = format!("{label} {}", text::printable(message));
        if let Some(width) = self.screen_width().filter(|_| io::stderr().is_terminal()) {
            line = layout::wrapped(&line, width);
        }
        // With standard error gone too, the exit status is the only way left to tell.
        let _ = writeln!(self.err, "{line}");
    }

    fn bail_if_asked(&self) -> Result<(), Stop> {
        let bails = self.on_mistake == OnMistake::Bail && self.is_script();
        if bails { Err(Stop::Bail) } else { Ok(()) }
    }

    fn read(&mut self, prompt: &Prompt) -> Result<Response, Stop> {
        self.signals.check()?;
        self.signals.forget_ctrl_c();
        let response = self.input.read(prompt, &mut self.out);
        // A signal cuts the input short, and half a line must not be taken for a whole one.
        self.signals.check()?;
        let response = response?;
        self.lines_read += 1;
        if let (Some(recorder), Response::Line(line)) = (&mut self.recorder, &response) {
            recorder.write_line(line, prompt.subject).map_err(Stop::Recording)?;
        }
        Ok(response)
    }
}

#[cfg(any(test, fuzzing))]
impl Console {
    /// Stands in for a user who presses Ctrl-C once work has asked about it `checks` times.
    pub(crate) fn lose_patience_after(&mut self, checks: u64) {
        self.signals.patience = Some(checks);
    }
}
