//! Hangman: find the word a letter at a time, before the gallows is complete.
//!
//! ```text
//! letters   alphabet, format_1, letter      which characters are one letter
//! words     words, lexicon                  the built-in lists
//! levels    difficulty, levels              how hard a word is
//! dealing   word_source, draw, puzzle       from a list and the options to one word, and what is saved
//! rules     board, game, settings           what the player knows, the moves, the options
//! drawing   display                         the picture and the blanks
//! coaching  english, coach, breaker         hints, reviews and `--solve`
//! ```

mod alphabet;
mod board;
mod breaker;
mod coach;
mod difficulty;
mod display;
mod draw;
mod english;
mod format_1;
mod game;
mod letter;
mod levels;
mod lexicon;
mod packed_words;
mod puzzle;
mod settings;
mod word_source;
mod words;

pub use board::process_guess;
pub use display::{Misses, display_guess};
pub use letter::{InvalidLetter, Letter, is_valid_input};
pub use words::{Draw, get_secret};

pub(crate) use alphabet::Alphabet;
pub(crate) use breaker::WordBreaker;
pub(crate) use draw::{Practice, in_turn};
pub(crate) use format_1::format_1_misses;
pub(crate) use game::Hangman;
pub(crate) use lexicon::{daily_word, lexicon};
pub(crate) use puzzle::{Puzzle, blanked};
pub(crate) use settings::Settings;
pub(crate) use word_source::{OwnList, WordSource};
