//! Reads a code however it is written (`RGBY`, `r g b y`, `red, green, blue, yellow` or `1234`),
//! and writes it in initials, in digits or in the colors of a palette.

use std::fmt;
use std::sync::Arc;

use super::code::{Code, Color, Repeats, Rules};
use super::palette::{self, Palette};
use crate::text::{closest, counted, joined, listed, quoted};

/// How codes are shown and read. Digits can always be typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum CodeStyle {
    Initials,
    Digits,
    /// The palette's names stand in for the usual ones, and its pegs bear this many letters.
    Named(Arc<Palette>, usize),
}

impl CodeStyle {
    pub(super) fn named(palette: &Palette) -> Self {
        Self::Named(Arc::new(palette.clone()), palette.label_length())
    }

    /// What is written on a peg.
    pub(super) fn sign(&self, color: Color) -> String {
        match self {
            Self::Initials => color.initial().into(),
            Self::Digits => color.digit().into(),
            Self::Named(_, length) => palette::label(&self.name(color), *length),
        }
    }

    /// What a color is called in a sentence.
    pub(super) fn name(&self, color: Color) -> String {
        let name = match self {
            Self::Initials => Some(color.name()),
            Self::Digits => None,
            Self::Named(palette, _) => palette.name(color),
        };
        name.map_or_else(|| color.digit().into(), String::from)
    }

    /// A code as one word, which can be typed back.
    pub(super) fn show(&self, code: Code) -> String {
        let pegs = code.pegs().iter();
        match self {
            Self::Initials => code.to_string(),
            Self::Named(_, 2..) => joined(pegs.map(|&color| self.name(color)), "-"),
            _ => pegs.map(|&color| self.sign(color)).collect(),
        }
    }

    pub(super) fn example(&self, rules: Rules) -> String {
        let between = if let Self::Named(_, 2..) = self { " " } else { "" };
        joined(rules.example().map(|color| self.sign(color)), between)
    }

    /// The signs in play, as in "R, G and B" or "1 to 6".
    pub(super) fn choices(&self, rules: Rules) -> String {
        match (self, rules.colors()) {
            (Self::Digits, 10) => "0 to 9".into(),
            (Self::Digits, colors) => format!("1 to {colors}"),
            _ => listed(rules.palette().map(|color| self.sign(color)), "and"),
        }
    }

    /// What a peg has.
    pub(super) fn noun(&self) -> &'static str {
        if *self == Self::Digits { "digit" } else { "color" }
    }

    /// Reads a code of this board, or refuses it in this style.
    pub(super) fn read(&self, rules: Rules, text: &str) -> Result<Code, InvalidCode> {
        let pegs = match self {
            Self::Named(palette, _) => named_pegs(text, palette, rules),
            _ => usual_pegs(text),
        };
        let code = pegs.and_then(|pegs| code_of(&pegs, rules));
        code.map_err(|kind| InvalidCode { rules, style: self.clone(), kind })
    }
}

/// Why some text is not a code of the board. Its message also says what would be right.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InvalidCode {
    rules: Rules,
    style: CodeStyle,
    kind: InvalidCodeKind,
}

/// The first thing that is wrong with an [`InvalidCode`].
#[derive(Debug, Clone, PartialEq, Eq)]
enum InvalidCodeKind {
    /// This word is neither a color's name nor a run of initials and digits.
    Unknown(String),
    /// The board does not have this color.
    NotInPlay(Color),
    /// The text has this many pegs, and the board another number.
    Length(usize),
    /// This color appears twice, on a board without repeats.
    Repeated(Color),
    /// This word starts the names of several colors of a palette.
    Unclear(String),
}

impl Rules {
    /// Reads a code of this board from names, initials or digits, in any letter case.
    ///
    /// ```
    /// use parlor::games::mastermind::Rules;
    ///
    /// let code = Rules::STANDARD.parse("red, green, blue, yellow")?;
    /// assert_eq!(code, Rules::STANDARD.parse("1234")?);
    /// assert_eq!(code.score(&Rules::STANDARD.parse("RRGG")?).to_string(), "1 exact, 1 misplaced");
    /// # Ok::<(), parlor::games::mastermind::InvalidCode>(())
    /// ```
    pub fn parse(self, text: &str) -> Result<Code, InvalidCode> {
        CodeStyle::Initials.read(self, text)
    }

    /// A code to show as an example: the colors in order, as far as they go.
    pub(super) fn example(self) -> impl Iterator<Item = Color> {
        self.palette().cycle().take(self.pegs().into())
    }
}

fn code_of(pegs: &[Color], rules: Rules) -> Result<Code, InvalidCodeKind> {
    if let Some(&color) = pegs.iter().find(|color| color.index() >= rules.colors()) {
        return Err(InvalidCodeKind::NotInPlay(color));
    }
    let code = Code::new(pegs).filter(|_| pegs.len() == usize::from(rules.pegs()));
    let code = code.ok_or(InvalidCodeKind::Length(pegs.len()))?;
    match code.repeated_color() {
        Some(color) if rules.repeats() == Repeats::Forbidden => {
            Err(InvalidCodeKind::Repeated(color))
        }
        _ => Ok(code),
    }
}

/// Each word is one color's name, or a run of initials and digits. No name is also such a run.
fn usual_pegs(text: &str) -> Result<Vec<Color>, InvalidCodeKind> {
    let mut pegs = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || c == ',') {
        let named = Color::all().find(|color| word.eq_ignore_ascii_case(color.name()));
        let with_initial =
            |sign: char| Color::all().find(|color| color.initial() == sign.to_ascii_uppercase());
        let colors = named.map(|color| vec![color]).or_else(|| run(word, with_initial));
        pegs.extend(colors.ok_or_else(|| InvalidCodeKind::Unknown(word.into()))?);
    }
    Ok(pegs)
}

/// Each word starts one name of `palette`, or else is a run of clear initials and digits.
fn named_pegs(text: &str, palette: &Palette, rules: Rules) -> Result<Vec<Color>, InvalidCodeKind> {
    let with_initial = |sign: char| match palette.fitting(&sign.to_string())[..] {
        [color] => Some(color),
        _ => None,
    };
    // A word that is a whole code is that, even if it also starts a name.
    if let Some(pegs) =
        run(text.trim(), with_initial).filter(|pegs| pegs.len() == usize::from(rules.pegs()))
    {
        return Ok(pegs);
    }
    let mut pegs = Vec::new();
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '-'));
    for word in words.filter(|word| !word.is_empty()) {
        match palette.fitting(word)[..] {
            [color] => pegs.push(color),
            [] => pegs.extend(run(word, with_initial).ok_or_else(|| flaw_in_run(word, palette))?),
            _ => return Err(InvalidCodeKind::Unclear(word.into())),
        }
    }
    Ok(pegs)
}

/// Why `word` is no run: it has an initial that several names share, or is something else entirely.
fn flaw_in_run(word: &str, palette: &Palette) -> InvalidCodeKind {
    let initials = || word.chars().filter(|sign| !sign.is_ascii_digit()).map(String::from);
    let is_all_initials = initials().all(|initial| !palette.fitting(&initial).is_empty());
    match initials().find(|initial| palette.fitting(initial).len() > 1) {
        Some(initial) if is_all_initials => InvalidCodeKind::Unclear(initial),
        _ => InvalidCodeKind::Unknown(word.into()),
    }
}

/// The colors of `word`, if each of its characters is a digit or an initial.
fn run(word: &str, with_initial: impl Fn(char) -> Option<Color>) -> Option<Vec<Color>> {
    let with_digit = |sign| Color::all().find(|color| color.digit() == sign);
    word.chars().map(|sign| with_digit(sign).or_else(|| with_initial(sign))).collect()
}

impl fmt::Display for InvalidCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, style) = (self.rules, &self.style);
        let (pegs, noun) = (rules.pegs(), style.noun());
        let advice =
            format!("Pick {pegs} of {}, as in {}.", style.choices(rules), style.example(rules));
        let name = |color: &Color| style.name(*color);
        let names: Vec<_> = rules.palette().map(|color| style.name(color)).collect();
        match &self.kind {
            InvalidCodeKind::Unknown(word) => match closest(word, names.iter().map(String::as_str))
            {
                Some(name) if *style != CodeStyle::Digits => {
                    write!(f, "{} is not a color; did you mean {name}?", quoted(word))
                }
                _ => write!(f, "{} is not made of {noun}s. {advice}", quoted(word)),
            },
            InvalidCodeKind::Unclear(word) => {
                let fitting = match style {
                    CodeStyle::Named(palette, _) => palette.fitting(word),
                    _ => Vec::new(),
                };
                let names = listed(fitting.iter().map(name), "or");
                write!(f, "{} could be {names}. {advice}", quoted(word))
            }
            InvalidCodeKind::NotInPlay(color) => {
                write!(f, "This game has no {}. {advice}", name(color))
            }
            InvalidCodeKind::Length(length) => {
                write!(f, "That is {}. {advice}", counted(*length as u64, "peg"))
            }
            InvalidCodeKind::Repeated(color) => write!(
                f,
                "That uses {} more than once, and this game has no repeats. Pick {pegs} different {noun}s.",
                name(color)
            ),
        }
    }
}

impl std::error::Error for InvalidCode {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_gives_the_same_code() {
        for text in ["RGBY", "r g b y", "red, green, blue, yellow", "1234", "1,2,3,4", "RG blue 4"]
        {
            assert_eq!(Rules::STANDARD.parse(text).unwrap().to_string(), "RGBY", "{text}");
        }
        let largest = Rules::new(6, 10, Repeats::Allowed).unwrap();
        assert_eq!(largest.parse("567890").unwrap().to_string(), "OPCWMT");
    }

    #[test]
    fn a_palette_is_read_by_any_clear_prefix() {
        let style = CodeStyle::named(&"black,brown,blue,pink,white,red".parse().unwrap());
        let read = |text| style.read(Rules::STANDARD, text).map_err(|flaw| flaw.to_string());
        for text in
            ["black blue pink red", "BLA,blu,pi,R", "black-blue-pink-red", "1346", "bla 3 pr"]
        {
            assert_eq!(style.show(read(text).unwrap()), "black-blue-pink-red", "{text}");
        }
        assert!(read("bl p w r").unwrap_err().starts_with("'bl' could be black or blue."));
        assert!(read("bpwr").unwrap_err().contains("could be black, brown or blue."));
        assert!(read("green p w r").unwrap_err().contains("is not made of colors"));
    }

    #[test]
    fn every_code_of_a_palette_can_be_typed_as_it_is_shown() {
        for list in ["red,emerald,dun", "tan,t,tangerine", "weiß,écru,ıtır"] {
            let style = CodeStyle::named(&list.parse().unwrap());
            let rules = Rules::new(3, 3, Repeats::Allowed).unwrap();
            assert!(
                rules.codes().all(|code| style.read(rules, &style.show(code)) == Ok(code)),
                "{list}"
            );
        }
    }

    #[test]
    fn each_flaw_is_told_apart() {
        let rules = Rules::new(4, 6, Repeats::Forbidden).unwrap();
        let flaw = |text| rules.parse(text).unwrap_err().kind;
        assert_eq!(flaw("quit"), InvalidCodeKind::Unknown("quit".into()));
        assert_eq!(flaw("RGBC"), InvalidCodeKind::NotInPlay(Color::new(6).unwrap()));
        assert_eq!(flaw("RGB"), InvalidCodeKind::Length(3));
        assert_eq!(flaw("RGBYOPRGBY"), InvalidCodeKind::Length(10));
        assert_eq!(flaw("RGBG"), InvalidCodeKind::Repeated(Color::new(1).unwrap()));
    }
}
