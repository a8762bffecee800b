//! The standard 100 words, and the plain way to draw a secret.

use std::path::Path;

use crate::files::{FileError, ReadOptions, WordList};
use crate::games::dealing::pick;
use crate::monitor::Unwatched;
use crate::random::Dice;

/// Seeded games depend on the order of these words.
pub(super) const STANDARD_WORDS: &str = include_str!("../../../words.txt");

/// A secret word and the list that it came from.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Draw {
    /// The word, in capitals.
    pub secret: String,
    /// The list as it was read for this game.
    pub words: WordList,
}

/// Reads the word list in `file`, or else the built-in one, and picks a word.
///
/// Every word is equally likely, except that `previous` is passed over unless it is the only one.
///
/// ```
/// use parlor::games::hangman::get_secret;
/// use parlor::random::Dice;
///
/// let draw = get_secret(None, Some("BANANA"), &mut Dice::seeded(7))?;
/// assert_eq!(draw.words.len(), 100);
/// assert_ne!(draw.secret, "BANANA");
/// # Ok::<(), parlor::files::FileError>(())
/// ```
pub fn get_secret(
    file: Option<&Path>,
    previous: Option<&str>,
    dice: &mut Dice,
) -> Result<Draw, FileError> {
    let words = match file {
        Some(path) => WordList::load(path, &ReadOptions::default(), &Unwatched)?,
        None => WordList::from_text("words.txt", STANDARD_WORDS)?,
    };
    let choices: Vec<&str> = words.iter().collect();
    let secret = pick(&choices, previous, dice).to_owned();
    Ok(Draw { secret, words })
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn the_built_in_list_is_100_plain_words() {
        let words = get_secret(None, None, &mut Dice::seeded(0)).unwrap().words;
        assert!(words.iter().eq(STANDARD_WORDS.lines()));
        assert_eq!(words.len(), 100);
        assert!(words.iter().any(|word| word == "BANANA"));
        assert!(words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_uppercase())));
    }

    #[test]
    fn words_are_equally_likely_and_never_come_twice_running() {
        let mut dice = Dice::seeded(3);
        let mut times_drawn = HashMap::<_, u32>::new();
        let mut previous = String::new();
        for _ in 0..10_000 {
            let secret = get_secret(None, Some(&previous), &mut dice).unwrap().secret;
            assert_ne!(secret, previous);
            *times_drawn.entry(secret.clone()).or_default() += 1;
            previous = secret;
        }
        assert_eq!(times_drawn.len(), 100);
        assert!(times_drawn.values().all(|times| (60..140).contains(times)), "{times_drawn:?}");
    }
}
