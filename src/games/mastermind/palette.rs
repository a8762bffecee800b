//! Colors by name: those that a player gives a real board's pegs, and how each name is painted.

use std::fmt;
use std::str::FromStr;

use colored::{Color::AnsiColor, ColoredString, Colorize};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::code::{Color, Rules};
use crate::text::quoted;

const LONGEST_NAME: usize = 12;

/// Two to ten different names in lower case, for the colors in their fixed order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Palette(Vec<String>);

impl Palette {
    pub(super) fn len(&self) -> u8 {
        self.0.len() as u8
    }

    pub(super) fn name(&self, color: Color) -> Option<&str> {
        self.0.get(usize::from(color.index())).map(String::as_str)
    }

    /// The color that `word` names in full, or else all whose names start with it.
    pub(super) fn fitting(&self, word: &str) -> Vec<Color> {
        let word: String = word.to_uppercase().nfc().collect();
        let names = || Color::all().zip(self.0.iter().map(|name| name.to_uppercase()));
        match names().find(|(_, name)| *name == word) {
            Some((color, _)) => vec![color],
            None => names().filter(|(_, name)| name.starts_with(&word)).map(|it| it.0).collect(),
        }
    }

    /// The fewest first letters that tell all the names apart.
    pub(super) fn label_length(&self) -> usize {
        let is_clear = |length: &usize| {
            let mut named = Color::all().zip(&self.0);
            named.all(|(color, name)| self.fitting(&label(name, *length)) == [color])
        };
        (1..LONGEST_NAME).find(is_clear).unwrap_or(LONGEST_NAME)
    }
}

/// The first `length` letters of `name`, in capitals.
pub(super) fn label(name: &str, length: usize) -> String {
    name.to_uppercase().chars().take(length).collect()
}

impl FromStr for Palette {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut names = Vec::<String>::new();
        let separator = if list.contains(',') { ',' } else { ' ' };
        for typed in list.split(separator).map(str::trim).filter(|name| !name.is_empty()) {
            let name: String = typed.to_lowercase().nfc().collect();
            if !name.chars().all(char::is_alphabetic) || name.chars().count() > LONGEST_NAME {
                return Err(format!(
                    "{} is not one word of up to {LONGEST_NAME} letters; put commas between the names, as in black,pink,lightblue",
                    quoted(typed)
                ));
            } else if names.iter().any(|other| other.to_uppercase() == name.to_uppercase()) {
                return Err(format!("{name} is named twice"));
            }
            names.push(name);
        }
        match u8::try_from(names.len()) {
            Ok(count) if Rules::COLORS.contains(&count) => Ok(Self(names)),
            _ => Err("name 2 to 10 colors, as in black,pink,red".into()),
        }
    }
}

impl fmt::Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(","))
    }
}

impl From<Palette> for String {
    fn from(palette: Palette) -> Self {
        palette.to_string()
    }
}

impl TryFrom<String> for Palette {
    type Error = String;

    fn try_from(list: String) -> Result<Self, String> {
        list.parse()
    }
}

const BLACK: u8 = 16;
const WHITE: u8 = 231;
/// The text and background colors for a name that Parlor does not know.
const NEUTRAL: (u8, u8) = (WHITE, 238);

/// Each name's text and background colors. They come from the fixed part of the terminal's
/// 256-color table, which no theme changes.
const PAINTS: [(&str, u8, u8); 28] = [
    ("red", WHITE, 160),
    ("green", WHITE, 28),
    ("blue", WHITE, 26),
    ("yellow", BLACK, 226),
    ("orange", BLACK, 208),
    ("purple", WHITE, 91),
    ("cyan", BLACK, 51),
    ("white", BLACK, 251),
    ("magenta", BLACK, 207),
    ("teal", WHITE, 30),
    ("black", WHITE, BLACK),
    ("brown", WHITE, 94),
    ("pink", BLACK, 218),
    ("gray", WHITE, 243),
    ("grey", WHITE, 243),
    ("silver", BLACK, 248),
    ("gold", BLACK, 178),
    ("beige", BLACK, 223),
    ("tan", BLACK, 180),
    ("maroon", WHITE, 88),
    ("violet", WHITE, 129),
    ("indigo", WHITE, 54),
    ("navy", WHITE, 18),
    ("lightblue", BLACK, 117),
    ("turquoise", BLACK, 44),
    ("lime", BLACK, 118),
    ("lightgreen", BLACK, 120),
    ("olive", WHITE, 100),
];

/// The names that have a paint of their own.
pub(super) fn known_names() -> impl Iterator<Item = &'static str> {
    PAINTS.into_iter().map(|(name, ..)| name)
}

/// `text` on the color that `name` is or ends with, as `darkred` does.
pub(super) fn painted(text: &str, name: &str) -> ColoredString {
    let fitting = PAINTS.into_iter().filter(|(known, ..)| name.ends_with(known));
    let paint = fitting.max_by_key(|(known, ..)| known.len());
    let (ink, paper) = paint.map_or(NEUTRAL, |(_, ink, paper)| (ink, paper));
    text.color(AnsiColor(ink)).on_color(AnsiColor(paper)).bold()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_as_short_as_is_clear() {
        for (list, length) in [("Red,Pink", 1), ("black,brown,blue", 3), ("blue,bluegreen", 5)] {
            assert_eq!(list.parse::<Palette>().unwrap().label_length(), length, "{list}");
        }
    }

    #[test]
    fn a_palette_is_two_to_ten_different_words() {
        for list in ["", "red", "red,RED", "red,light blue", "red,2", "a,b,c,d,e,f,g,h,i,j,k"] {
            assert!(list.parse::<Palette>().is_err(), "{list}");
        }
    }
}
