//! Draws the picture and the blanks.

use serde::{Deserialize, Serialize};
use textwrap::core::display_width;

use super::letter::cells;
use crate::text::{joined, printable, style};

const LABEL: &str = "Word: ";
/// The finished picture.
const PICTURE: [&str; 6] = ["  +---+", "  |   |", "  O   |", " /|\\  |", " / \\  |", "======="];
/// The step at which each character of the picture appears. The figure is steps 4 to 9.
const STEP_OF: [&str; 6] = ["  22221", "  3   1", "  4   1", " 657  0", " 8 9  0", "       "];
const STEPS: usize = 10;
const FIGURE_STEPS: usize = 6;

/// As many balloons as fit a narrow screen.
const MOST_BALLOONS: usize = 10;
const WHOLE: [&str; 3] = [" _ ", "(_)", " | "];
const POPPED: [&str; 3] = ["   ", " * ", " | "];

/// Wrong guesses so far, and how many end the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Misses {
    /// Wrong guesses made.
    pub made: u8,
    /// The number at which the gallows is complete.
    pub allowed: u8,
}

/// Draws the gallows, the display string and the count of misses.
///
/// ```
/// use parlor::games::hangman::{Misses, display_guess};
///
/// let picture = display_guess("_A_A_A", Misses { made: 3, allowed: 5 });
/// assert!(picture.contains("Word: _ A _ A _ A"));
/// assert!(picture.contains("Wrong guesses: 3 of 5"));
/// ```
pub fn display_guess(display: &str, misses: Misses) -> String {
    Picture::Gallows.draw(display, misses)
}

/// What shows the misses.
#[derive(Debug, Clone, Copy, Default, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Picture {
    #[default]
    Gallows,
    Balloons,
}

impl Picture {
    /// Draws the picture, the display string and the count of misses.
    pub(super) fn draw(self, display: &str, misses: Misses) -> String {
        let mut lines = match self {
            Self::Gallows => gallows(misses),
            Self::Balloons => balloons(misses.made.into(), misses.allowed.max(1).into()),
        };
        let mut label = LABEL.to_owned();
        for row in display.split('\n') {
            lines.push(style::strong(&format!("{label}{}", spaced(row))).to_string());
            label = " ".repeat(LABEL.len());
        }
        lines.push(format!("Wrong guesses: {} of {}", misses.made, misses.allowed));
        lines.join("\n")
    }
}

/// A space between the cells lets the blanks be counted.
fn spaced(row: &str) -> String {
    printable(&joined(cells(row), " ")).into()
}

/// `display` with a line break in place of each space after which the next word would not fit.
pub(super) fn in_rows(display: &str, screen_width: Option<usize>) -> String {
    let fits = |row: &str| {
        screen_width.is_none_or(|width| LABEL.len() + display_width(&spaced(row)) <= width)
    };
    let mut rows: Vec<String> = Vec::new();
    for word in display.split(' ') {
        match rows.last_mut() {
            Some(row) if fits(&format!("{row} {word}")) => row.extend([" ", word]),
            _ => rows.push(word.into()),
        }
    }
    rows.join("\n")
}

/// With more misses to show than the figure has parts, the first ones build the gallows itself.
fn gallows(misses: Misses) -> Vec<String> {
    let (made, allowed) = (usize::from(misses.made), usize::from(misses.allowed.max(1)));
    let steps_to_draw = allowed.clamp(FIGURE_STEPS, STEPS);
    let share = (made * steps_to_draw / allowed).max(made.min(1));
    let steps_done = STEPS - steps_to_draw + share;

    let mut rows = Vec::new();
    for (picture, steps) in PICTURE.iter().zip(STEP_OF) {
        let mut row = String::new();
        for (mark, step) in picture.chars().zip(steps.chars()) {
            let is_drawn = step.to_digit(10).is_none_or(|step| (step as usize) < steps_done);
            row.push(if is_drawn { mark } else { ' ' });
        }
        rows.push(row.trim_end().to_owned());
    }
    rows
}

/// A row of balloons, one of which pops at each miss.
///
/// With more misses `allowed` than there are balloons, each stands for several.
fn balloons(made: usize, allowed: usize) -> Vec<String> {
    let count = allowed.min(MOST_BALLOONS);
    let popped = (made * count / allowed).max(made.min(1));
    let colors = [style::bad, style::accent, style::good];
    let part = |row: usize, balloon: usize| match balloon + popped < count {
        true => colors[balloon % colors.len()](WHOLE[row]).to_string(),
        false => POPPED[row].to_owned(),
    };
    let row = |row| joined((0..count).map(|balloon| part(row, balloon)), " ").trim_end().to_owned();
    (0..WHOLE.len()).map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_miss_pops_one_and_only_the_last_leaves_none() {
        for allowed in 1..=255 {
            let whole = |made| balloons(made, allowed)[1].matches("(_)").count();
            assert_eq!(whole(0), allowed.min(MOST_BALLOONS));
            assert_eq!((0..=allowed).position(|made| whole(made) == 0), Some(allowed));
            assert!(
                allowed > MOST_BALLOONS || (0..=allowed).all(|made| whole(made) == allowed - made)
            );
        }
    }

    #[test]
    fn every_miss_up_to_ten_changes_the_picture_and_the_last_completes_it() {
        for allowed in 1..=u8::MAX {
            let pictures: Vec<_> =
                (0..=allowed).map(|made| gallows(Misses { made, allowed })).collect();
            let complete = pictures.iter().position(|picture| picture == &PICTURE);
            assert_eq!(complete, Some(allowed.into()));
            assert_ne!(pictures[0], pictures[1]);
            assert!(allowed > 10 || pictures.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }

    #[test]
    fn a_phrase_breaks_between_words() {
        let phrase = "THE EARLY BIRD GETS THE WORM";
        assert_eq!(in_rows(phrase, Some(40)), "THE EARLY BIRD\nGETS THE WORM");
        assert_eq!(in_rows(phrase, Some(61)), phrase);
        assert_eq!(in_rows(phrase, None), phrase);
        assert_eq!(in_rows("山山山 川川川", Some(20)), "山山山\n川川川");
    }
}
