//! What counts as a letter, in any script.

use std::fmt;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::quoted;

/// A letter without case or accents: `é`, `e` and `E` are one and the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(char);

impl Letter {
    /// The letter that `c` is a form of, if it is one.
    pub(super) fn of(c: char) -> Option<Self> {
        if c.is_ascii() {
            return c.is_ascii_alphabetic().then_some(Self(c.to_ascii_uppercase()));
        }
        if !c.is_alphabetic() || is_combining_mark(c) {
            return None;
        }
        // A Hangul syllable decomposes too, but into letters rather than accents, so it stays whole.
        let base = only(c.nfd().filter(|&part| !is_combining_mark(part))).unwrap_or(c);
        let small = only(base.to_lowercase()).unwrap_or(base);
        Some(Self(match only(small.to_uppercase()).unwrap_or(small) {
            // Unicode does not count a stroke as an accent, but players do.
            'Đ' => 'D',
            'Ħ' => 'H',
            'Ł' => 'L',
            'Ø' => 'O',
            capital => capital,
        }))
    }

    /// The letter that a cell of a word shows, if it shows one.
    pub(super) fn in_cell(cell: &str) -> Option<Self> {
        cell.chars().next().and_then(Self::of)
    }

    /// The letter itself, as a capital where its script has them.
    pub fn as_char(self) -> char {
        self.0
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn only(mut chars: impl Iterator<Item = char>) -> Option<char> {
    chars.next().filter(|_| chars.next().is_none())
}

/// The places of a word: each character together with the marks that sit on it.
pub(super) fn cells(word: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = word;
    std::iter::from_fn(move || {
        let mut starts = rest
            .char_indices()
            .filter(|&(at, c)| at > 0 && (c.is_ascii() || !is_combining_mark(c)));
        let (cell, tail) = rest.split_at(starts.next().map_or(rest.len(), |(at, _)| at));
        rest = tail;
        Some(cell).filter(|cell| !cell.is_empty())
    })
}

/// Why a line is not a hangman guess.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidLetter {
    /// The line is blank.
    #[error("That line is empty. Type one letter.")]
    Empty,
    /// The line, given here, has several characters.
    #[error("{} is more than one character. Type one letter.", quoted(.0))]
    TooLong(String),
    /// The line, given here, is a digit or some other sign.
    #[error("{} is not a letter. Type one letter.", quoted(.0))]
    NotALetter(String),
}

/// Checks that `input` is exactly one letter, and gives that letter or the reason that it is not.
///
/// ```
/// use parlor::games::hangman::{InvalidLetter, is_valid_input};
///
/// assert_eq!(is_valid_input(" é ")?.as_char(), 'E');
/// assert_eq!(is_valid_input("7"), Err(InvalidLetter::NotALetter("7".into())));
/// # Ok::<(), InvalidLetter>(())
/// ```
pub fn is_valid_input(input: &str) -> Result<Letter, InvalidLetter> {
    let typed = input.trim();
    let composed: String = typed.nfc().collect();
    let mut cells = cells(&composed);
    match (cells.next(), cells.next()) {
        (None, _) => Err(InvalidLetter::Empty),
        (Some(cell), None) => {
            Letter::in_cell(cell).ok_or_else(|| InvalidLetter::NotALetter(typed.into()))
        }
        _ => Err(InvalidLetter::TooLong(typed.into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_letter_are_one_letter() {
        for forms in [
            "E e é É e\u{301} ệ",
            "Σ σ ς",
            "ß ẞ",
            "O ø Ő",
            "I ı İ",
            "И й",
            "한 \u{1112}\u{1161}\u{11ab}",
        ] {
            let expected = forms.chars().next().unwrap();
            for form in forms.split(' ') {
                assert_eq!(is_valid_input(form).map(Letter::as_char), Ok(expected), "{form}");
            }
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_reason() {
        assert_eq!(is_valid_input(" "), Err(InvalidLetter::Empty));
        assert_eq!(is_valid_input("ab"), Err(InvalidLetter::TooLong("ab".into())));
        for sign in ["_", "3", "🙂", "\u{301}"] {
            assert_eq!(is_valid_input(sign), Err(InvalidLetter::NotALetter(sign.into())));
        }
    }

    /// Otherwise some word could not be won, or some saved move not replayed.
    #[test]
    fn every_letter_can_be_typed_as_it_is_shown() {
        for letter in (char::MIN..=char::MAX).filter_map(Letter::of) {
            assert_eq!(is_valid_input(&letter.to_string()), Ok(letter));
        }
    }
}
