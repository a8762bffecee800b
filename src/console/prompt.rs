//! A prompt: its name, its help, and what Tab offers there.

use std::rc::Rc;

use crate::files::BadLine;

/// The outcome of reading one line.
pub(super) enum Response {
    Line(String),
    Unreadable(BadLine),
    /// Ctrl-C threw the line away.
    Canceled,
}

/// What kind of line a prompt asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    /// Shell commands, which Up recalls in later runs too.
    Command,
    /// Moves and other replies, which Up recalls until the run ends.
    Move,
    /// A word to write from memory, which Up must not recall.
    Spelling,
    /// Text to be taken exactly as typed.
    Prose,
    /// Form answers, which are never recalled.
    Personal,
    /// A secret for someone else to guess, which is neither shown nor recalled.
    Secret,
}

impl Subject {
    /// What a line says once its comment is gone, or `None` if this prompt passes over it.
    pub(super) fn gist(self, typed: &str) -> Option<&str> {
        let line = typed.trim();
        match self {
            Self::Prose | Self::Personal => Some(line),
            // To skip a secret such as `#1 fan` would make the first guess the secret.
            Self::Command | Self::Move | Self::Spelling if line.starts_with('#') => None,
            Self::Command | Self::Move | Self::Spelling | Self::Secret => {
                Some(without_comment(line)).filter(|gist| !gist.is_empty())
            }
        }
    }
}

/// Cuts `line` at the first `#` that stands alone.
fn without_comment(line: &str) -> &str {
    let is_gap = |neighbor: Option<char>| neighbor.is_none_or(char::is_whitespace);
    let mut splits = line.match_indices('#').map(|(at, _)| (&line[..at], &line[at + 1..]));
    splits
        .find(|(before, after)| is_gap(before.chars().next_back()) && is_gap(after.chars().next()))
        .map_or(line, |(before, _)| before.trim_end())
}

/// What Tab can make of the text before the cursor: any offer may replace it from byte `start` on.
#[derive(Debug, PartialEq)]
pub(crate) struct Completion {
    pub(crate) start: usize,
    pub(crate) offers: Vec<Offer>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Offer {
    /// How it appears in the list of choices.
    pub(crate) label: String,
    pub(crate) replacement: String,
}

impl Offer {
    /// A whole word, which the next may follow at once.
    pub(crate) fn word(word: String) -> Self {
        Self { replacement: format!("{word} "), label: word }
    }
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
        let fitting = choices.filter(|word: &String| word.to_lowercase().starts_with(&stem));
        Self { start, offers: fitting.map(Offer::word).collect() }
    }
}

pub(crate) type Completer = Rc<dyn Fn(&str) -> Completion>;

pub(crate) struct Prompt {
    name: &'static str,
    pub(super) subject: Subject,
    pub(super) help: String,
    pub(super) completer: Completer,
    /// A line that is an answer here even if it is `help`, `quit` or `exit`.
    pub(super) answer: Option<String>,
    /// Text that the editor shows until the first key.
    pub(super) glimpse: Option<String>,
}

impl Prompt {
    pub(crate) fn new(name: &'static str, subject: Subject, help: impl Into<String>) -> Self {
        let completer = Rc::new(|typed: &str| Completion::among(typed, 0, ["help", "quit"]));
        Self { name, subject, help: help.into(), completer, answer: None, glimpse: None }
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

    /// Takes `answer` as an answer, even if it is a word that works at every prompt.
    pub(crate) fn taking(self, answer: &str) -> Self {
        Self { answer: Some(answer.into()), ..self }
    }

    /// Shows `text` until the first key, where the console can [cover](super::Console::can_cover) it.
    pub(crate) fn with_glimpse(self, text: Option<String>) -> Self {
        Self { glimpse: text, ..self }
    }

    pub(super) fn label(&self) -> String {
        format!("{}> ", self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_skipped_but_never_a_secret_or_an_answer() {
        assert_eq!(Subject::Move.gist(" 50  # halfway # there"), Some("50"));
        assert_eq!(Subject::Move.gist("C# is #1"), Some("C# is #1"));
        assert_eq!(Subject::Move.gist("#note"), None);
        assert_eq!(Subject::Secret.gist("# Bob's word"), None);
        assert_eq!(Subject::Secret.gist(" "), None);
        assert_eq!(Subject::Secret.gist("#1 fan # Bob's"), Some("#1 fan"));
        assert_eq!(Subject::Personal.gist("# 1"), Some("# 1"));
    }
}
