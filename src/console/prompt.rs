//! A prompt: its name, its help, and what Tab offers there.

use std::rc::Rc;

/// What kind of line a prompt asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    /// Shell commands, which Up recalls in later runs too.
    Command,
    /// Moves and other replies, which Up recalls until the run ends.
    Move,
    /// Text to be taken exactly as typed.
    Prose,
    /// Form answers, which are never recalled.
    Personal,
}

impl Subject {
    /// Whether `line` is a blank or a comment that this prompt passes over.
    pub(super) fn skips(self, line: &str) -> bool {
        matches!(self, Self::Command | Self::Move) && (line.is_empty() || line.starts_with('#'))
    }
}

/// What Tab can make of the text before the cursor.
#[derive(Debug, PartialEq)]
pub(crate) enum Completion {
    /// Any of these may replace the text from byte `start` on.
    Words { start: usize, words: Vec<String> },
    /// A path, which is to end with this quote if it began with one.
    Path { quote: Option<char> },
}

impl Completion {
    /// Those of `choices` that begin with `typed[start..]`, in any letter case.
    pub(crate) fn among(
        typed: &str,
        start: usize,
        choices: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        let stem = typed[start..].to_lowercase();
        let choices = choices.into_iter().map(Into::into);
        Self::Words {
            start,
            words: choices.filter(|word| word.to_lowercase().starts_with(&stem)).collect(),
        }
    }
}

pub(crate) type Completer = Rc<dyn Fn(&str) -> Completion>;

pub(crate) struct Prompt {
    name: &'static str,
    pub(super) subject: Subject,
    pub(super) help: String,
    pub(super) completer: Completer,
}

impl Prompt {
    pub(crate) fn new(name: &'static str, subject: Subject, help: impl Into<String>) -> Self {
        let completer = Rc::new(|typed: &str| Completion::among(typed, 0, ["help", "quit"]));
        Self { name, subject, help: help.into(), completer }
    }

    /// Lets Tab complete each word to one of `words`.
    pub(crate) fn offering(self, words: impl IntoIterator<Item = &'static str>) -> Self {
        let words: Vec<_> = words.into_iter().chain(["help", "quit"]).collect();
        self.completed_by(Rc::new(move |typed| {
            let start = typed.rfind([' ', ',']).map_or(0, |gap| gap + 1);
            Completion::among(typed, start, words.iter().copied())
        }))
    }

    pub(crate) fn completed_by(self, completer: Completer) -> Self {
        Self { completer, ..self }
    }

    pub(super) fn label(&self) -> String {
        format!("{}> ", self.name)
    }
}
