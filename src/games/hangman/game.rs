//! The rules: the two kinds of move, and when a game is won or lost.

use std::fmt;

use anyhow::Result;

use super::board::Board;
use super::coach::Coach;
use super::display::{Misses, in_rows};
use super::draw::Practice;
use super::letter::{InvalidLetter, Letter};
use super::puzzle::Puzzle;
use super::settings::Settings;
use crate::files::normalize_word_in;
use crate::games::coach::{Hint, Note};
use crate::games::game::{Aid, Coached, Game, Measure, Status};
use crate::monitor::Monitor;
use crate::text::{counted, joined, printable, quoted, style};

pub(crate) struct Hangman {
    puzzle: Puzzle,
    settings: Settings,
    pub(crate) practice: Option<Practice>,
    /// The width of the terminal, if there is one.
    screen_width: Option<usize>,
    board: Board,
    misses: Misses,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Attempt {
    Letter(Letter),
    Word(String),
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => letter.fmt(f),
            Self::Word(word) => write!(f, "word {word}"),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum InvalidAttempt {
    #[error(transparent)]
    NoLetter(InvalidLetter),
    #[error("{} is more than one character. Type one letter, or to guess it all, type {}.", quoted(.0), quoted(&format!("word {}", .0)))]
    BareWord(String),
    #[error("Type word and then the whole word, as in word pizza.")]
    NoWord,
    #[error("You already tried {0}, so that one is free. Pick another letter.")]
    RepeatedLetter(Letter),
    #[error("You already tried {}, so that one is free.", quoted(.0))]
    RepeatedWord(String),
}

impl Game for Hangman {
    const NAME: &'static str = "hangman";
    const ABOUT: &'static str = "Find a word by its letters";
    const SECRET: &'static str = "word";
    const MEASURE: Measure = Measure::Misses;
    const EXTRAS: &'static [(&'static str, &'static str)] = &[
        ("word WORD", "guess the whole word; a wrong one is a miss"),
        ("clue", "see the clue (it counts as a hint)"),
    ];

    type Settings = Settings;
    type Move = Attempt;
    type Refusal = InvalidAttempt;

    fn variant(&self) -> String {
        self.settings.variant(self.puzzle.alphabet, self.puzzle.file.as_deref())
    }

    fn secret(&self) -> String {
        self.puzzle.word.clone()
    }

    fn context(&self) -> Option<String> {
        self.puzzle.context()
    }

    /// A word tells nothing of the word at the same place in another list.
    fn family(&self) -> Option<&'static str> {
        None
    }

    fn status(&self) -> Status {
        if self.board.display == self.puzzle.word {
            Status::Won
        } else if self.misses.made >= self.misses.allowed {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    fn misses(&self) -> Option<u32> {
        Some(self.misses.made.into())
    }

    fn parse(&self, line: &str) -> Result<Attempt, InvalidAttempt> {
        let line = line.trim();
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if verb.eq_ignore_ascii_case("word") {
            return self.parse_word(rest);
        }
        match Letter::read(line, self.puzzle.alphabet) {
            Ok(letter) if self.board.tried.contains(&letter) => {
                Err(InvalidAttempt::RepeatedLetter(letter))
            }
            Ok(letter) => Ok(Attempt::Letter(letter)),
            Err(InvalidLetter::TooLong(typed)) => Err(InvalidAttempt::BareWord(typed)),
            Err(refusal) => Err(InvalidAttempt::NoLetter(refusal)),
        }
    }

    fn play(&mut self, attempt: Attempt) -> String {
        let secret = &self.puzzle.word;
        let outcome = match attempt {
            Attempt::Letter(letter) => match self.board.try_letter(secret, letter) {
                0 => Err(format!("Miss. There is no {letter}.")),
                1 => Ok(format!("Hit! {letter} appears once.")),
                times => Ok(format!("Hit! {letter} appears {times} times.")),
            },
            Attempt::Word(word) if self.board.try_word(secret, &word) => Ok("That's it!".into()),
            Attempt::Word(word) => Err(format!("Miss. It is not {}.", printable(&word))),
        };
        let news = match outcome {
            Ok(hit) => style::good(&hit),
            Err(miss) => {
                self.misses.made += 1;
                style::bad(&miss)
            }
        };
        format!("{news}\n{}", self.board())
    }

    fn aid(&self, line: &str) -> Option<Aid> {
        (line == "clue").then(|| match self.puzzle.guarded_clue() {
            Some(clue) if self.settings.shows_clue() => Aid::Free(labeled("Clue", &clue)),
            Some(clue) => Aid::Counted(labeled("Clue", &clue)),
            None => Aid::Free("This word has no clue. Type hint for a letter.".into()),
        })
    }

    fn rules(&self) -> String {
        let limit = counted(self.misses.allowed, "wrong guess");
        format!("Type one letter at a time. The game ends at {limit}.")
    }

    fn board(&self) -> String {
        let Board { display, tried, wrong_words, .. } = &self.board;
        let shows_clue = self.settings.shows_clue() && self.status() == Status::Playing;
        let lines = [
            self.puzzle.category.as_ref().map(|category| labeled("Category", category)),
            self.puzzle.guarded_clue().filter(|_| shows_clue).map(|clue| labeled("Clue", &clue)),
            Some(self.settings.picture.draw(&in_rows(display, self.screen_width), self.misses)),
            (!tried.is_empty()).then(|| labeled("Tried", &joined(tried, " "))),
            (!wrong_words.is_empty()).then(|| labeled("Ruled out", &joined(wrong_words, ", "))),
        ];
        joined(lines.into_iter().flatten(), "\n")
    }

    fn opening(&self, _: Option<&str>) -> String {
        let offer = match self.puzzle.clue {
            Some(_) if !self.settings.shows_clue() => {
                "Stuck? Type clue. Got it? Type word and your answer."
            }
            _ => "Got it? Type word and your answer.",
        };
        let lines = [
            self.practice.as_ref().and_then(Practice::report),
            Some(format!("{}\n{offer}\n{}", self.rules(), self.board())),
        ];
        joined(lines.into_iter().flatten(), "\n")
    }
}

impl Coached for Hangman {
    fn hint(&self, monitor: &dyn Monitor) -> Result<Hint<Attempt>> {
        let Hint { play, reason } = Coach::of(&self.puzzle, monitor).hint(&self.board)?;
        Ok(Hint { play: Attempt::Letter(play), reason })
    }

    fn annotate(&self, attempt: &Attempt, monitor: &dyn Monitor) -> Result<Note> {
        let coach = Coach::of(&self.puzzle, monitor);
        Ok(match attempt {
            Attempt::Letter(letter) => coach.annotate_letter(&self.board, *letter)?,
            Attempt::Word(word) => coach.annotate_word(&self.board, word)?,
        })
    }

    fn is_slow_to_review(&self) -> bool {
        Coach::is_slow(&self.puzzle)
    }
}

impl Hangman {
    pub(crate) fn new(settings: &Settings, puzzle: Puzzle, screen_width: Option<usize>) -> Self {
        let board = Board::hiding(&puzzle.word, puzzle.alphabet);
        let misses = Misses { made: 0, allowed: settings.misses() };
        Self { puzzle, settings: settings.clone(), practice: None, screen_width, board, misses }
    }

    /// Whether Parlor has never heard of the word, which may then be a typo.
    pub(crate) fn has_unknown_word(&self) -> bool {
        self.puzzle.is_unknown()
    }

    /// The whole clue, unless the board has shown it all along.
    pub(crate) fn unseen_clue(&self) -> Option<String> {
        let is_news = !self.settings.shows_clue() || self.puzzle.guarded_clue() != self.puzzle.clue;
        self.puzzle.clue.as_ref().filter(|_| is_news).map(|clue| labeled("Clue", clue))
    }

    fn parse_word(&self, text: &str) -> Result<Attempt, InvalidAttempt> {
        let alphabet = self.puzzle.alphabet;
        match normalize_word_in(text, alphabet.language()) {
            Ok(word) if self.board.has_ruled_out(&word) => Err(InvalidAttempt::RepeatedWord(word)),
            Ok(word) if word.contains(|c| alphabet.is_letter(c)) => Ok(Attempt::Word(word)),
            _ => Err(InvalidAttempt::NoWord),
        }
    }
}

fn labeled(label: &str, text: &str) -> String {
    format!("{label}: {}", printable(text))
}
