//! `hangman --solve`: Parlor finds the player's word.

use anyhow::{Context, Result};

use super::alphabet::Alphabet;
use super::board::{BLANK, Board};
use super::coach::{Odds, english_odds, list_odds};
use super::display::{Misses, Picture, in_rows};
use super::game::Attempt;
use super::letter::{Letter, cells};
use super::packed_words::PackedWords;
use super::settings::Settings;
use super::word_source::WordSource;
use crate::games::breaker::{Breaker, Finding, my_guess};
use crate::monitor::{Canceled, Monitor};
use crate::text::{BadArguments, counted, folded, joined, printable, quoted};

const MOST_LETTERS: usize = 60;
/// The chance at which a whole word is worth the risk of a miss.
const SURE_ENOUGH: f64 = 0.9;

pub(crate) struct WordBreaker {
    /// The words to choose from, or `None` for all of English.
    list: Option<PackedWords>,
    alphabet: Alphabet,
    allowed: u8,
    picture: Picture,
    screen_width: Option<usize>,
    /// How things stood after each answer. The first answer is the length of the word.
    positions: Vec<Position>,
    question: Option<Attempt>,
}

#[derive(Clone)]
pub(crate) struct Position {
    board: Board,
    misses: u8,
}

impl WordBreaker {
    pub(crate) fn new(
        settings: &Settings,
        source: &WordSource,
        screen_width: Option<usize>,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let list = match source {
            WordSource::Standard => None,
            _ => Some(PackedWords::gather(source.select(settings, monitor)?, monitor)?),
        };
        let alphabet = source.alphabet();
        if let Some(other) = settings.language.filter(|&language| language != alphabet) {
            let advice = format!("I know only English; give me a list in {other} with --words");
            return Err(BadArguments(advice).into());
        }
        let (allowed, positions) = (settings.misses(), Vec::new());
        Ok(Self {
            list,
            alphabet,
            allowed,
            picture: settings.picture,
            screen_width,
            positions,
            question: None,
        })
    }

    /// The odds by the list while any of its words fits, and otherwise by English, if the word
    /// could be English.
    fn odds(&self, board: &Board, monitor: &dyn Monitor) -> Result<Option<Odds>, Canceled> {
        let by_list =
            self.list.as_ref().map(|words| list_odds(words.iter(), board, monitor)).transpose()?;
        let may_be_english = self.alphabet == Alphabet::Standard
            && board.tried.iter().all(|letter| letter.as_char().is_ascii());
        let odds = by_list.filter(|odds| odds.fitting > 0);
        Ok(odds
            .or_else(|| may_be_english.then(|| english_odds(board)))
            .filter(|odds| odds.best().is_some()))
    }

    fn drawn(&self, position: &Position) -> String {
        let misses = Misses { made: position.misses, allowed: self.allowed };
        self.picture.draw(&in_rows(&position.board.display, self.screen_width), misses)
    }

    /// Reads `6`, `3 5` or `___-___` as blanks.
    fn parse_shape(&self, line: &str) -> Result<Position, String> {
        let blanks = |length: usize| BLANK.repeat(length.min(MOST_LETTERS + 1));
        let display = match numbers(line.trim_end_matches("letters").trim_end()) {
            Some(lengths) => joined(lengths.into_iter().map(blanks), " "),
            None if line.contains(char::is_alphanumeric) => String::new(),
            None => joined(line.split_whitespace(), " "),
        };
        if !(1..=MOST_LETTERS).contains(&display.matches(BLANK).count()) {
            return Err(format!(
                "Type how many letters it has, up to {MOST_LETTERS}: 6 for BANANA, or 3 5 for ICE CREAM."
            ));
        }
        Ok(Position { board: Board::hiding(&display, self.alphabet), misses: 0 })
    }
}

impl Breaker for WordBreaker {
    type Answer = Position;

    fn rules(&self) -> String {
        format!(
            "Think of a word or a phrase. You win if I make {}.\n\
             Answer each letter with its places, as in 2 4 6 or _a_a_a, or with no.",
            counted(self.allowed, "wrong guess")
        )
    }

    fn vocabulary(&self) -> Vec<&'static str> {
        vec!["yes", "no", "board"]
    }

    fn ask(&mut self, monitor: &dyn Monitor) -> Result<String> {
        let Some(Position { board, .. }) = self.positions.last() else {
            return Ok("How many letters does it have? For a phrase, count each word: 3 5.".into());
        };
        let odds = self.odds(board, monitor)?.context("no word that I know fits")?;
        let (letter, _) = odds.best().context("every letter has been tried")?;
        let (question, words) = match odds.likeliest {
            Some((word, chance)) if chance >= SURE_ENOUGH && board.fits(&word) => {
                let words = format!("{}\nIs that it? Type yes or no.", my_guess(printable(&word)));
                (Attempt::Word(word), words)
            }
            _ => (Attempt::Letter(letter), my_guess(letter)),
        };
        self.question = Some(question);
        Ok(words)
    }

    fn aside(&self, line: &str) -> Option<String> {
        self.positions.last().filter(|_| line == "board").map(|position| self.drawn(position))
    }

    fn parse(&self, line: &str) -> Result<Position, String> {
        let Some((position, question)) = self.positions.last().zip(self.question.as_ref()) else {
            return self.parse_shape(line);
        };
        let Position { mut board, misses } = position.clone();
        let answer = folded(line);
        let is_no = matches!(answer.as_str(), "no" | "n" | "none" | "miss" | "0");
        match question {
            Attempt::Word(word) if is_no => board.wrong_words.push(word.clone()),
            Attempt::Word(word) if matches!(answer.as_str(), "yes" | "y" | "correct") => {
                board.display.clone_from(word);
            }
            Attempt::Word(word) => {
                return Err(format!("Is it {}? Type yes or no.", printable(word)));
            }
            Attempt::Letter(letter) => {
                if !is_no {
                    board.display = self.revealed(&board, *letter, line)?;
                }
                board.tried.push(*letter);
            }
        }
        let misses = misses + u8::from(board.display == position.board.display);
        Ok(Position { board, misses })
    }

    fn learn(&mut self, position: Position, monitor: &dyn Monitor) -> Result<Finding> {
        let (board, picture) = (&position.board, self.drawn(&position));
        let surrender = |why: &str| Finding::Over { last_words: format!("{picture}\n{why}") };
        let finding = if !board.display.contains(BLANK) {
            Finding::found(printable(&board.display), self.positions.len())
        } else if position.misses >= self.allowed {
            surrender("Game over. You win: your word has beaten me.")
        } else if self.odds(board, monitor)?.is_none() {
            surrender("Game over. You win: no word that I know fits.")
        } else {
            Finding::StillLooking { remark: Some(picture) }
        };
        self.positions.push(position);
        Ok(finding)
    }

    fn unlearn(&mut self) {
        self.positions.pop();
    }
}

impl WordBreaker {
    /// The display with `letter` where `line` says that it is. Only letters count as places.
    fn revealed(&self, board: &Board, letter: Letter, line: &str) -> Result<String, String> {
        let is_place =
            |cell: &str| cell == BLANK || cell.starts_with(|c| self.alphabet.is_letter(c));
        let mut display: Vec<String> = cells(&board.display).map(String::from).collect();
        let mut places: Vec<&mut String> =
            display.iter_mut().filter(|cell| is_place(cell)).collect();
        let length = places.len();

        let typed: Vec<&str> = cells(line).filter(|cell| is_place(cell)).collect();
        let is_display = typed.len() == length
            && typed.iter().zip(&places).all(|(typed, shown)| {
                *typed == BLANK
                    || letter.is_in(typed)
                    || board.is_same_word(typed, shown) && *shown != BLANK
            });
        let hits = match numbers(line) {
            Some(numbers) => numbers,
            None if is_display => {
                (1..=length).filter(|place| letter.is_in(typed[place - 1])).collect()
            }
            None => {
                return Err(format!(
                    "{} does not say where {letter} is. Type its places, from 1 to {length}, or no.",
                    quoted(line)
                ));
            }
        };
        for place in hits {
            let Some(cell) = places.get_mut(place - 1) else {
                return Err(format!(
                    "There is no place {place}: you said {}.",
                    counted(length as u64, "letter")
                ));
            };
            if *cell != BLANK && !letter.is_in(cell) {
                return Err(format!(
                    "Place {place} already has {cell}. Count again, or type undo."
                ));
            }
            **cell = letter.to_string();
        }
        Ok(display.concat())
    }
}

/// The numbers from 1 up that `line` lists, if it is nothing else.
fn numbers(line: &str) -> Option<Vec<usize>> {
    let parts = line.split([' ', '\t', ',']).filter(|part| !part.is_empty());
    let numbers: Option<Vec<usize>> =
        parts.map(|part| part.parse().ok().filter(|&number| number > 0)).collect();
    numbers.filter(|numbers| !numbers.is_empty())
}
