//! A game's options one by one, so that those of a match, a line and a preference can be mixed.

use std::any::TypeId;
use std::ffi::OsString;
use std::fmt;
use std::path::{self, PathBuf};

use anyhow::Result;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::games::Game;
use crate::text::{BadArguments, printable};

/// One option with its value, if it takes one, or else one operand.
#[derive(Debug, Clone)]
pub(super) struct Choice {
    /// Without its dashes. An operand has none.
    pub(super) name: Option<String>,
    pub(super) value: Option<OsString>,
    pub(super) is_file: bool,
}

impl Choice {
    /// The option `arg`, with no value yet.
    pub(super) fn of(arg: &Arg) -> Self {
        let is_file = arg.get_value_parser().type_id() == TypeId::of::<PathBuf>();
        Self { name: arg.get_long().map(String::from), value: None, is_file }
    }

    pub(super) fn is_one_of(&self, names: &[&str]) -> bool {
        self.name.as_deref().is_some_and(|name| names.contains(&name))
    }

    /// The one word that gives it.
    pub(super) fn word(&self) -> OsString {
        let value = self.value.clone().unwrap_or_default();
        match &self.name {
            None => value,
            Some(name) if self.value.is_none() => format!("--{name}").into(),
            Some(name) => OsString::from_iter([format!("--{name}=").into(), value]),
        }
    }

    /// Its word as the store keeps it, which means the same in any directory.
    pub(super) fn lasting_word(&self) -> String {
        let absolute =
            self.value.as_ref().filter(|_| self.is_file).and_then(|file| path::absolute(file).ok());
        let value = absolute.map(OsString::from).or_else(|| self.value.clone());
        Self { value, ..self.clone() }.word().to_string_lossy().into()
    }
}

/// As a player would type it.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.as_ref().map(|name| format!("--{name}"));
        let value = self.value.as_ref().map(|value| match value.to_string_lossy() {
            text if text.contains(' ') => format!("\"{text}\""),
            text => text.into(),
        });
        f.write_str(&printable(&Vec::from_iter(name.into_iter().chain(value)).join(" ")))
    }
}

/// The grammar of the game's own settings.
pub(super) fn grammar<G: Game>() -> Command {
    G::Settings::augment_args(Command::new(G::NAME).no_binary_name(true))
}

/// The game's own options that were typed in `matches`, whose command may have others too.
pub(super) fn typed<G: Game>(matches: &ArgMatches) -> Vec<Choice> {
    let mut choices = Vec::new();
    for arg in grammar::<G>().get_arguments() {
        let id = arg.get_id().as_str();
        let is_known = matches.try_contains_id(id).unwrap_or(false);
        if !is_known || matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        if arg.get_action().takes_values() {
            let values = matches.get_raw(id).into_iter().flatten();
            choices.extend(
                values.map(|value| Choice { value: Some(value.into()), ..Choice::of(arg) }),
            );
        } else {
            choices.push(Choice::of(arg));
        }
    }
    choices
}

/// The choices that `words` make.
pub(super) fn read<G: Game>(words: impl IntoIterator<Item: Into<OsString>>) -> Result<Vec<Choice>> {
    Ok(typed::<G>(&parse::<G>(words)?))
}

pub(super) fn settings<'a, G: Game>(
    choices: impl IntoIterator<Item = &'a Choice>,
) -> Result<G::Settings> {
    Ok(G::Settings::from_arg_matches(&parse::<G>(choices.into_iter().map(Choice::word))?)?)
}

fn parse<G: Game>(
    words: impl IntoIterator<Item: Into<OsString>>,
) -> Result<ArgMatches, BadArguments> {
    grammar::<G>().try_get_matches_from(words.into_iter().map(Into::into)).map_err(|_| {
        BadArguments(format!("those options do not make a game; see help {}", G::NAME))
    })
}
