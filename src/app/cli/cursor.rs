//! Follows a command word by word through the grammar.
//!
//! This is where Parlor is lenient: any letter case, and `play` before a game. The command line,
//! the prompt and Tab all go by it, so they cannot disagree.

use clap::{Arg, ArgAction, Command, ValueHint};

use crate::app::commands::play::{GameKind, plain_words};
use crate::text::closest;

/// How far a command has got.
pub(crate) struct GrammarCursor<'a> {
    root: &'a Command,
    /// The command named so far, and those inside it, as in `match hangman`.
    path: Vec<&'a Command>,
    awaited: Option<&'a Arg>,
    asks_for_help: bool,
    /// Whether every further word stands for itself.
    is_verbatim: bool,
}

/// What a word turned out to be. Names come spelled as the grammar has them.
#[derive(Debug, PartialEq)]
pub(crate) enum WordRole {
    Command(String),
    /// The `play` of `play hangman`.
    Filler,
    Option(String),
    Value,
    Operand,
}

/// A command's last argument, where it is not made of words.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FreeForm {
    /// All the rest of the line.
    Text,
    /// All that is not an option.
    Name,
}

impl<'a> GrammarCursor<'a> {
    pub(crate) fn start(root: &'a Command) -> Self {
        Self { root, path: Vec::new(), awaited: None, asks_for_help: false, is_verbatim: false }
    }

    pub(crate) fn step(&mut self, word: &str) -> WordRole {
        if self.is_value(word) {
            self.awaited = None;
            return WordRole::Value;
        }
        self.awaited = None;
        if self.is_verbatim {
            WordRole::Operand
        } else if self.is_option(word) {
            let (name, value) = word.split_at(word.find('=').unwrap_or(word.len()));
            let takes_value = |option: &&Arg| option.get_action().takes_values();
            self.awaited = self.option(name).filter(takes_value).filter(|_| value.is_empty());
            WordRole::Option(name.to_ascii_lowercase() + value)
        } else if self.wants_command() && !word.starts_with('-') {
            self.enter(word.to_lowercase())
        } else {
            self.is_verbatim = word == "--" || self.free_form() == Some(FreeForm::Text);
            WordRole::Operand
        }
    }

    fn enter(&mut self, name: String) -> WordRole {
        match (name.as_str(), self.command().find_subcommand(&name)) {
            ("play", _) => return WordRole::Filler,
            ("help", _) => self.asks_for_help = true,
            (_, Some(command)) => self.path.push(command),
            (_, None) => self.is_verbatim = true,
        }
        WordRole::Command(name)
    }

    pub(crate) fn command(&self) -> &'a Command {
        self.path.last().unwrap_or(&self.root)
    }

    pub(crate) fn command_names(&self) -> impl Iterator<Item = &'a str> {
        self.path.iter().map(|command| command.get_name())
    }

    pub(crate) fn wants_command(&self) -> bool {
        self.command().has_subcommands() && !self.is_verbatim
    }

    pub(crate) fn asks_for_help(&self) -> bool {
        self.asks_for_help
    }

    pub(crate) fn is_verbatim(&self) -> bool {
        self.is_verbatim
    }

    /// The option whose value may come next.
    pub(crate) fn awaited(&self) -> Option<&'a Arg> {
        self.awaited
    }

    /// Whether `word`, coming next, would be an option's value.
    pub(crate) fn is_value(&self, word: &str) -> bool {
        self.awaited.is_some_and(|option| {
            let ends_it = word == "--" || looks_like_option(word) && self.resembles_option(word);
            !(ends_it && has_optional_value(option))
        })
    }

    /// Whether `word`, coming next, would be taken for an option.
    pub(crate) fn is_option(&self, word: &str) -> bool {
        looks_like_option(word)
            && (self.free_form() != Some(FreeForm::Text) || self.resembles_option(word))
    }

    /// The option that `word` names, as `--pegs` does.
    pub(crate) fn option(&self, word: &str) -> Option<&'a Arg> {
        let name = word.strip_prefix("--")?;
        self.options()
            .find(|arg| arg.get_long().is_some_and(|long| long.eq_ignore_ascii_case(name)))
    }

    /// Whether the value or the operand in `word`, coming next, would be a path.
    pub(crate) fn is_path(&self, word: &str) -> bool {
        if self.is_value(word) {
            self.awaited.is_some_and(names_a_file)
        } else if self.is_option(word) && !self.is_verbatim {
            word.split_once('=').and_then(|(name, _)| self.option(name)).is_some_and(names_a_file)
        } else {
            self.command().get_positionals().any(names_a_file)
        }
    }

    /// Whether the operand or the value that comes next is one of any number of paths.
    pub(crate) fn takes_many_paths(&self) -> bool {
        let many = |arg: &Arg| names_a_file(arg) && matches!(arg.get_action(), ArgAction::Append);
        self.awaited.map_or_else(|| self.command().get_positionals().any(many), many)
    }

    /// Whether an operand stands for an option of the game that is named, as `easy` does.
    pub(crate) fn is_plain_word(&self, word: &str) -> bool {
        let command = self.command();
        // A match sorts out its own words, since a player may be called Easy.
        let has_names =
            command.get_positionals().any(|arg| arg.get_value_hint() == ValueHint::Username);
        let is_game = GameKind::named(command.get_name()).is_ok();
        is_game && !has_names && !self.is_verbatim && plain_words::is_one(command, word)
    }

    /// Several names, as a match takes, are words like any others.
    pub(crate) fn free_form(&self) -> Option<FreeForm> {
        let ([command], false) = (&self.path[..], self.asks_for_help) else { return None };
        match command.get_positionals().last()? {
            arg if arg.is_trailing_var_arg_set() => Some(FreeForm::Text),
            arg if arg.get_value_hint() == ValueHint::Username => Some(FreeForm::Name),
            _ => None,
        }
    }

    fn options(&self) -> impl Iterator<Item = &'a Arg> {
        let outer = self.path.iter().rev().skip(1).copied().chain([self.root]);
        let global = outer.flat_map(Command::get_arguments).filter(|arg| arg.is_global_set());
        self.command().get_arguments().chain(global)
    }

    /// Whether `word` is one of the command's options or a slip for one.
    fn resembles_option(&self, word: &str) -> bool {
        let word = word.trim_start_matches('-');
        let name = word.split_once('=').map_or(word, |(name, _)| name);
        let names = self.options().filter_map(Arg::get_long).chain(["help"]);
        name == "h" || closest(name, names).is_some()
    }
}

pub(crate) fn has_optional_value(option: &Arg) -> bool {
    option.get_num_args().is_some_and(|count| count.min_values() == 0)
}

pub(crate) fn names_a_file(arg: &Arg) -> bool {
    matches!(arg.get_value_hint(), ValueHint::AnyPath | ValueHint::FilePath | ValueHint::DirPath)
}

fn looks_like_option(word: &str) -> bool {
    let is_named = |name: &str| name.starts_with(|c: char| c.is_ascii_alphabetic());
    word == "-h" || word.strip_prefix("--").is_some_and(is_named)
}
