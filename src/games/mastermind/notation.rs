//! Reads a code however it is written: `RGBY`, `r g b y`, `red, green, blue, yellow` or `1234`.

use std::fmt;

use super::{Code, Color, Repeats, Rules};
use crate::text::{closest, counted, joined, listed, quoted};

/// Why some text is not a code of the board. Its message also says what would be right.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InvalidCode {
    rules: Rules,
    flaw: Flaw,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Flaw {
    Unknown(String),
    NotInPlay(Color),
    Length(usize),
    Repeated(Color),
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
        let invalid = |flaw| InvalidCode { rules: self, flaw };
        let mut pegs = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || c == ',') {
            pegs.extend(colors_in(word).ok_or_else(|| invalid(Flaw::Unknown(word.into())))?);
        }
        if let Some(&color) = pegs.iter().find(|color| color.index() >= self.colors()) {
            return Err(invalid(Flaw::NotInPlay(color)));
        }
        let code = Code::new(&pegs).filter(|_| pegs.len() == usize::from(self.pegs()));
        let code = code.ok_or_else(|| invalid(Flaw::Length(pegs.len())))?;
        match code.repeated_color() {
            Some(color) if self.repeats() == Repeats::Forbidden => {
                Err(invalid(Flaw::Repeated(color)))
            }
            _ => Ok(code),
        }
    }

    /// A code to show as an example: the colors in order, as far as they go.
    pub(super) fn example(self) -> Vec<Color> {
        self.palette().cycle().take(self.pegs().into()).collect()
    }
}

/// One color's name, or a run of initials and digits. No name is also such a run.
fn colors_in(word: &str) -> Option<Vec<Color>> {
    if let Some(color) = Color::all().find(|color| word.eq_ignore_ascii_case(color.name())) {
        return Some(vec![color]);
    }
    let color =
        |sign: char| Color::all().find(|color| [color.initial(), color.digit()].contains(&sign));
    word.chars().map(|sign| color(sign.to_ascii_uppercase())).collect()
}

impl fmt::Display for InvalidCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pegs = self.rules.pegs();
        let example = joined(self.rules.example().iter().map(|color| color.initial()), "");
        let choices = listed(self.rules.palette().map(Color::initial), "and");
        let advice = format!("Pick {pegs} of {choices}, as in {example}.");
        match &self.flaw {
            Flaw::Unknown(word) => match closest(word, self.rules.palette().map(Color::name)) {
                Some(name) => write!(f, "{} is not a color; did you mean {name}?", quoted(word)),
                None => write!(f, "{} is not made of colors. {advice}", quoted(word)),
            },
            Flaw::NotInPlay(color) => write!(f, "This game has no {}. {advice}", color.name()),
            Flaw::Length(length) => {
                write!(f, "That is {}. {advice}", counted(*length as u64, "peg"))
            }
            Flaw::Repeated(color) => write!(
                f,
                "That uses {} more than once, and this game has no repeats. Pick {pegs} different colors.",
                color.name()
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
    fn each_flaw_is_told_apart() {
        let rules = Rules::new(4, 6, Repeats::Forbidden).unwrap();
        let flaw = |text| rules.parse(text).unwrap_err().flaw;
        assert_eq!(flaw("quit"), Flaw::Unknown("quit".into()));
        assert_eq!(flaw("RGBC"), Flaw::NotInPlay(Color::new(6).unwrap()));
        assert_eq!(flaw("RGB"), Flaw::Length(3));
        assert_eq!(flaw("RGBYOPRGBY"), Flaw::Length(10));
        assert_eq!(flaw("RGBG"), Flaw::Repeated(Color::new(1).unwrap()));
    }
}
