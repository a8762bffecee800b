//! Hangman's options, and how they name a ranking.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use serde::{Deserialize, Serialize, Serializer};

use super::alphabet::Alphabet;
use super::display::Picture;
use super::lexicon::lexicon;
use crate::files::ReadOptions;
use crate::level::Level;
use crate::text::number::within;
use crate::text::{BadArguments, folded, joined};

const STANDARD_MISSES: u8 = 5;
const STARTER_MISSES: u8 = 10;

#[derive(Debug, Clone, clap::Args, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// Play in this category, such as animals, or in all
    #[arg(long, value_name = "NAME", value_parser = CategoryName, hide_possible_values = true)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) category: Option<String>,
    /// How hard a word
    #[arg(long, ignore_case = true)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) level: Option<Level>,
    /// Show the clue from the start
    #[arg(long)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) clues: bool,
    /// Work through the list: new words, then those you missed
    #[arg(long)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) practice: bool,
    /// End the game at this many wrong guesses [default: 5, or 10 for starter]
    #[arg(long, value_name = "N", value_parser = within(1, u8::MAX))]
    misses: Option<u8>,
    /// What shows the misses
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, default_value_t)]
    #[serde(default)]
    pub(crate) picture: Picture,
    /// Keep this language's own letters apart, such as ñ in es
    #[arg(long, value_name = "CODE")]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) language: Option<Alphabet>,
    /// Play with this word list; it may have clues, categories and levels
    #[arg(long, value_name = "FILE")]
    #[serde(serialize_with = "from_any_directory")]
    pub(crate) words: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub(crate) reading: ReadOptions,
}

impl Settings {
    fn is_starter(&self) -> bool {
        self.level == Some(Level::Starter)
    }

    /// How many wrong guesses end the game.
    pub(super) fn misses(&self) -> u8 {
        self.misses.unwrap_or(self.usual_misses())
    }

    fn usual_misses(&self) -> u8 {
        if self.is_starter() { STARTER_MISSES } else { STANDARD_MISSES }
    }

    pub(super) fn shows_clue(&self) -> bool {
        self.clues || self.is_starter()
    }

    /// Whether only some of the list is to be drawn from.
    pub(crate) fn is_selective(&self) -> bool {
        self.category.is_some() || self.level.is_some()
    }

    /// Refuses what cannot go with a secret that a player chooses.
    pub(crate) fn check_chosen(&self) -> Result<(), BadArguments> {
        let option = match self {
            Self { practice: true, .. } => "--practice",
            Self { level: Some(_), .. } => "--level",
            _ => return Ok(()),
        };
        Err(BadArguments(format!("{option} draws its own words, so no one can choose them")))
    }

    /// The options, spelled one way only, given the alphabet and the file that they came to.
    pub(super) fn variant(&self, alphabet: Alphabet, file: Option<&str>) -> String {
        let category = self.category.as_deref().map(folded);
        // The same list lies in another folder on each computer.
        let file_name = file.and_then(|file| Path::new(file).file_name());
        let options = [
            category.map(|name| {
                if name.contains(' ') {
                    format!("--category \"{name}\"")
                } else {
                    format!("--category {name}")
                }
            }),
            self.level.map(|level| format!("--level {level}")),
            (self.clues && !self.is_starter()).then(|| "--clues".into()),
            self.practice.then(|| "--practice".into()),
            (self.misses() != self.usual_misses()).then(|| format!("--misses {}", self.misses())),
            alphabet.language().map(|code| format!("--language {code}")),
            file_name.map(|name| format!("--words {}", name.display())),
            file.and(self.reading.separator.as_ref()).map(|text| format!("--separator {text:?}")),
            file.and(self.reading.columns.as_ref()).map(|columns| format!("--columns {columns}")),
        ];
        joined(options.into_iter().flatten(), " ")
    }
}

/// Takes any name, since a list may have any category, and suggests the built-in ones.
#[derive(Clone)]
struct CategoryName;

impl TypedValueParser for CategoryName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names: BTreeSet<_> = lexicon().iter().filter_map(|entry| entry.category).collect();
        Some(Box::new(names.into_iter().map(|name| PossibleValue::new(folded(name)))))
    }
}

fn from_any_directory<S: Serializer>(file: &Option<PathBuf>, to: S) -> Result<S::Ok, S::Error> {
    let absolute = |file: &PathBuf| path::absolute(file).unwrap_or_else(|_| file.clone());
    file.as_ref().map(|file| absolute(file).display().to_string()).serialize(to)
}
