//! The line editor, for a capable terminal.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use rustyline::completion::Pair;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Event, KeyEvent};

use super::failure::Stop;
use super::glimpse::{self, Glimpse};
use super::hidden::HiddenLine;
use super::history::Histories;
use super::prompt::{Completer, Completion, Offer, Prompt, Response, Subject};
use crate::files::{BadLine, MAX_LINE_BYTES};
use crate::text::style;

pub(super) struct Editor {
    rustyline: rustyline::Editor<Helper, FileHistory>,
    pub(super) histories: Histories,
    /// The lines of a paste that no prompt has taken yet.
    pasted: VecDeque<String>,
}

impl Editor {
    pub(super) fn new(data_dir: Option<&Path>) -> rustyline::Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).build();
        let mut rustyline = rustyline::Editor::with_config(config)?;
        rustyline.bind_sequence(KeyEvent::ctrl('C'), glimpse::wiping_handler());
        Ok(Self { rustyline, histories: Histories::new(data_dir), pasted: VecDeque::new() })
    }

    pub(super) fn next_pasted(&mut self, prompt: &Prompt) -> Option<Response> {
        let line = self.pasted.pop_front()?;
        Some(self.accept(prompt, line))
    }

    pub(super) fn read(&mut self, prompt: &Prompt) -> Result<Response, Stop> {
        let label = prompt.label();
        let styled = style::accent(&label).to_string();
        let glimpse = Glimpse::new(prompt.glimpse.clone());
        self.rustyline.set_helper(Some(Helper { completer: prompt.completer.clone(), glimpse }));

        *self.rustyline.history_mut() = self.histories.recalled(prompt.subject);
        let typed = if prompt.subject == Subject::Secret {
            let hidden = HiddenLine::default();
            self.rustyline.bind_sequence(Event::Any, hidden.key_handler());
            let ended = self.rustyline.readline(&(label, styled));
            self.rustyline.unbind_sequence(Event::Any);
            ended.map(|_| hidden.take())
        } else {
            self.rustyline.readline(&(label, styled))
        };

        match typed {
            Ok(typed) => {
                let mut lines = typed.lines().map(String::from);
                let first = lines.next().unwrap_or_default();
                self.pasted.extend(lines);
                Ok(self.accept(prompt, first))
            }
            Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => Ok(Response::Canceled),
            Err(ReadlineError::Eof) => Err(Stop::EndOfInput),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Response::Unreadable(BadLine::NotUtf8))
            }
            Err(error) => Err(Stop::Input(io::Error::other(error))),
        }
    }

    fn accept(&mut self, prompt: &Prompt, line: String) -> Response {
        if line.len() > MAX_LINE_BYTES {
            return Response::Unreadable(BadLine::TooLong);
        }
        self.histories.note_typed(prompt.subject, &line);
        Response::Line(line)
    }
}

/// Lends rustyline what a prompt offers and shows.
struct Helper {
    completer: Completer,
    glimpse: Glimpse,
}

impl rustyline::completion::Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let Completion { start, offers } = (self.completer)(&line[..cursor]);
        let pair = |Offer { label, replacement }| Pair { display: label, replacement };
        Ok((start, offers.into_iter().map(pair).collect()))
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = glimpse::Shown;

    fn hint(&self, line: &str, _: usize, _: &Context) -> Option<Self::Hint> {
        self.glimpse.beside(line)
    }
}

impl rustyline::highlight::Highlighter for Helper {}
impl rustyline::validate::Validator for Helper {}
impl rustyline::Helper for Helper {}
