//! Shows a word beside the prompt until the first key, for look, cover, write.
//!
//! The word is one of the line editor's hints, so the editor both draws it and wipes it away.

use std::cell::Cell;

use rustyline::hint::Hint;
use rustyline::{Cmd, ConditionalEventHandler, Event, EventContext, EventHandler, RepeatCount};

pub(super) struct Glimpse {
    text: Option<String>,
    is_covered: Cell<bool>,
}

impl Glimpse {
    pub(super) fn new(text: Option<String>) -> Self {
        Self { text, is_covered: Cell::new(false) }
    }

    /// What to show beside `line`. Erasing what was typed does not bring the word back.
    pub(super) fn beside(&self, line: &str) -> Option<Shown> {
        self.is_covered.set(self.is_covered.get() || !line.is_empty());
        self.text.clone().filter(|_| !self.is_covered.get()).map(Shown)
    }
}

/// A hint that the right arrow does not copy into the line.
pub(super) struct Shown(String);

impl Hint for Shown {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

/// For Ctrl-C, which would leave the word on the screen. An empty line wipes it, and asks again.
pub(super) fn wiping_handler() -> EventHandler {
    EventHandler::Conditional(Box::new(Wipe))
}

struct Wipe;

impl ConditionalEventHandler for Wipe {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        context.has_hint().then_some(Cmd::AcceptLine)
    }
}
