//! One word of a sitting. The first answer decides it, and it ends once the word is spelled right.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::answer::{difference, is_right};
use super::sitting::{Card, Sitting};
use crate::files::ReadOptions;
use crate::games::game::{Game, Measure, Status};
use crate::games::hangman::{Alphabet, blanked};
use crate::text::number::within;
use crate::text::{printable, quoted, style};

const USUAL_COUNT: u8 = 10;
const MOST_WORDS: u8 = 100;
/// How much longer than its word an answer may be, and still be a try at it.
const MOST_EXTRA_LETTERS: usize = 40;

#[derive(Debug, Clone, clap::Args, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// Spell the words of this list [default: your words that are due]
    #[arg(long, value_name = "FILE")]
    pub(crate) words: Vec<PathBuf>,
    /// More lists, as in --words week*.txt
    #[arg(value_name = "FILE")]
    pub(crate) more_words: Vec<PathBuf>,
    /// Ask for this many words
    #[arg(long, value_name = "N", default_value_t = USUAL_COUNT, value_parser = within(1, MOST_WORDS))]
    pub(crate) count: u8,
    /// Look, cover and write, even where there is a clue
    #[arg(long)]
    look: bool,
    /// The language of the lists, such as tr
    #[arg(long, value_name = "CODE")]
    pub(crate) language: Option<Alphabet>,
    #[command(flatten)]
    #[serde(flatten)]
    pub(crate) reading: ReadOptions,
}

pub(crate) struct Spell {
    pub(crate) sitting: Sitting,
    /// The clue with its word blanked. With none, the player looks at the word.
    clue: Option<String>,
    misses: u32,
    is_spelled: bool,
}

impl Spell {
    pub(crate) fn new(sitting: Sitting, settings: &Settings) -> Self {
        let Card { word, clue, .. } = &sitting.card;
        let clue = clue.as_ref().map(|clue| blanked(clue, word, Alphabet::Standard));
        let clue = clue.filter(|clue| !settings.look && clue.contains(char::is_alphanumeric));
        Self { sitting, clue, misses: 0, is_spelled: false }
    }

    pub(crate) fn spelling(&self) -> &str {
        &self.sitting.card.spelling
    }

    pub(crate) fn is_answer(&self, line: &str) -> bool {
        is_right(line, self.spelling())
    }

    /// The word, if the player is to look at it before they write it.
    pub(crate) fn word_to_look_at(&self) -> Option<&str> {
        (self.clue.is_none() && self.misses == 0).then(|| self.spelling())
    }
}

impl Game for Spell {
    const NAME: &'static str = "spell";
    const ABOUT: &'static str = "Learn to spell words";
    const SECRET: &'static str = "word";
    const MEASURE: Measure = Measure::Misses;

    type Settings = Settings;
    type Move = String;
    type Refusal = String;

    fn variant(&self) -> String {
        if self.clue.is_none() { "--look".into() } else { String::new() }
    }

    fn secret(&self) -> String {
        self.sitting.card.word.clone()
    }

    fn context(&self) -> Option<String> {
        serde_json::to_string(&self.sitting).ok()
    }

    fn status(&self) -> Status {
        match (self.is_spelled, self.misses) {
            (false, _) => Status::Playing,
            (true, 0) => Status::Won,
            (true, _) => Status::Lost,
        }
    }

    fn misses(&self) -> Option<u32> {
        Some(self.misses)
    }

    fn parse(&self, line: &str) -> Result<String, String> {
        if !line.contains(char::is_alphabetic) {
            Err(format!("{} has no letters. Type the whole word.", quoted(line)))
        } else if line.chars().count() > self.spelling().chars().count() + MOST_EXTRA_LETTERS {
            Err("That is far too long. Type just the word.".into())
        } else {
            Ok(line.into())
        }
    }

    fn play(&mut self, answer: String) -> String {
        self.is_spelled = self.is_answer(&answer);
        if self.is_spelled {
            return style::good("Correct!").to_string();
        }
        self.misses += 1;
        let difference = difference(&answer, self.spelling());
        format!("{}\n{difference}\nType it once more.", style::bad("Not quite."))
    }

    fn rules(&self) -> String {
        "Type the whole word. Accents, apostrophes and hyphens count, and capitals do not.".into()
    }

    fn board(&self) -> String {
        let place = style::strong(&self.sitting.place());
        let first_letter = self.spelling().chars().find(|c| c.is_alphanumeric());
        match self.clue.as_ref().zip(first_letter) {
            _ if self.misses > 0 => {
                format!("{place} Type {} once more.", printable(self.spelling()))
            }
            Some((clue, letter)) => {
                format!("{place}\nClue: {}\nIt starts with {letter}.", printable(clue))
            }
            None => format!("{place} Look at it well, and then type it."),
        }
    }
}
