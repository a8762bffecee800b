//! What the user can say about a file, in place of a rule.

use std::fmt;
use std::str::FromStr;

use clap::Arg;
use clap::builder::NonEmptyStringValueParser;
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::text::quoted;

// Saved games hold these as JSON. A doc comment here would become the help text of every command
// that takes them.
#[derive(Debug, Clone, Default, PartialEq, Eq, clap::Args, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ReadOptions {
    /// The file's encoding, such as utf-8 or windows-1251
    #[arg(long, value_name = "NAME")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) encoding: Option<EncodingName>,
    /// What stands between the columns, such as / or tab
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) separator: Option<String>,
    /// What each column holds, such as category,word,clue; a vocabulary has key and translation; - skips one
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true, value_parser = Columns::from_str)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) columns: Option<Columns>,
    /// The first row is titles
    #[arg(long, conflicts_with = "no_header")]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) header: bool,
    /// The first row is an entry, not titles
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) no_header: bool,
    /// The language of a word list, whatever the list declares. In `tr`, the capital of i is İ.
    #[arg(skip)]
    #[serde(skip)]
    pub(crate) language: Option<String>,
}

impl ReadOptions {
    /// Whether the first row is titles, if the user has said.
    pub(crate) fn has_header(&self) -> Option<bool> {
        (self.header || self.no_header).then_some(self.header)
    }

    /// An option that was given, and that only a file with columns could heed.
    pub(crate) fn option_about_columns(&self) -> Option<&'static str> {
        let header = self.has_header().map(|has| if has { "--header" } else { "--no-header" });
        let separator = self.separator.as_ref().map(|_| "--separator");
        self.columns.as_ref().map(|_| "--columns").or(separator).or(header)
    }

    /// For `Command::mut_args`: refuses each of these options without the argument `file`.
    pub(crate) fn requiring(file: &'static str) -> impl Fn(Arg) -> Arg {
        move |option| match option.get_id().as_str() {
            "encoding" | "separator" | "columns" | "header" | "no_header" => option.requires(file),
            _ => option,
        }
    }
}

/// A value that `--encoding` or `--columns` cannot take.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub(crate) enum InvalidOption {
    /// No encoding has this name.
    #[error("no encoding is called {}; try utf-8, utf-16, windows-1252 or windows-1251", quoted(.0))]
    UnknownEncoding(String),
    /// No column can hold this.
    #[error(
        "{} is not a column; use word, clue, category and level, or key and translation, \
         with - for one to skip",
        quoted(.0)
    )]
    UnknownColumn(String),
    /// Two columns were given this name, which only one can have.
    #[error("only one column can be {}", quoted(.0))]
    RepeatedColumn(String),
    /// No column holds the words.
    #[error("one of the columns must be word, or key in a vocabulary")]
    NoWordColumn,
}

/// An encoding, parsed from any of its usual names, such as `cp1251` or `Latin-1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct EncodingName(pub(crate) &'static Encoding);

impl FromStr for EncodingName {
    type Err = InvalidOption;

    fn from_str(name: &str) -> Result<Self, InvalidOption> {
        let bare = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let number = bare.trim_start_matches(char::is_alphabetic);
        let label = match bare.as_str() {
            "utf8sig" | "utf8bom" => "utf-8".to_owned(),
            "utf16" | "utf16le" => "utf-16le".to_owned(),
            "utf16be" => "utf-16be".to_owned(),
            "macroman" => "macintosh".to_owned(),
            "koi8u" => "koi8-u".to_owned(),
            "koi8r" => "koi8-r".to_owned(),
            _ if number.starts_with("125") => format!("windows-{number}"),
            _ => bare,
        };
        let find = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
        let encoding = find(name).or_else(|| find(&label));
        encoding.map(Self).ok_or_else(|| InvalidOption::UnknownEncoding(name.to_owned()))
    }
}

impl fmt::Display for EncodingName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name().replace("windows", "Windows"))
    }
}

impl TryFrom<String> for EncodingName {
    type Error = InvalidOption;

    fn try_from(name: String) -> Result<Self, InvalidOption> {
        name.parse()
    }
}

impl From<EncodingName> for String {
    fn from(encoding: EncodingName) -> Self {
        encoding.to_string()
    }
}

/// A name for each column of a file, from the left, parsed from text such as `-,word,clue`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct Columns(Vec<String>);

impl Columns {
    pub(crate) fn names(&self) -> &[String] {
        &self.0
    }

    /// The names as the roles of a word list or a vocabulary.
    pub(crate) fn roles(&self) -> Result<Vec<Role>, InvalidOption> {
        let mut roles = Vec::new();
        for name in &self.0 {
            let role =
                Role::named(name).ok_or_else(|| InvalidOption::UnknownColumn(name.clone()))?;
            if roles.contains(&role) && !matches!(role, Role::Word | Role::Ignored) {
                return Err(InvalidOption::RepeatedColumn(name.clone()));
            }
            roles.push(role);
        }
        if roles.contains(&Role::Word) { Ok(roles) } else { Err(InvalidOption::NoWordColumn) }
    }
}

impl FromStr for Columns {
    type Err = InvalidOption;

    fn from_str(text: &str) -> Result<Self, InvalidOption> {
        let columns = Self::from(text.to_owned());
        columns.roles().map(|_| columns)
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(","))
    }
}

/// Takes any names, and leaves them to be checked when a file is read.
impl From<String> for Columns {
    fn from(text: String) -> Self {
        Self(text.split(',').map(|name| name.trim().to_lowercase()).collect())
    }
}

impl From<Columns> for String {
    fn from(columns: Columns) -> Self {
        columns.to_string()
    }
}

/// What a column of a word list or a vocabulary holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The word of a list, or the key of a vocabulary.
    Word,
    Clue,
    Category,
    Level,
    Translation,
    Ignored,
}

impl Role {
    /// The role that `--columns` calls `name`.
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "word" | "key" => Self::Word,
            "clue" => Self::Clue,
            "category" => Self::Category,
            "level" => Self::Level,
            "translation" => Self::Translation,
            "-" | "" => Self::Ignored,
            _ => return None,
        })
    }
}
