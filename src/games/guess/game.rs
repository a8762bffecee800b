//! The rules of the guessing game.

use std::cmp::Ordering;

use anyhow::Result;

use super::coach;
use super::range::GuessRange;
use super::settings::{Settings, bound};
use crate::games::coach::{Hint, Note};
use crate::games::{BadSecret, Coached, Game, Status};
use crate::monitor::Monitor;
use crate::random::Dice;
use crate::text::number::{self, NumberError};
use crate::text::quoted;

pub(crate) struct Guess {
    whole: GuessRange,
    open: GuessRange,
    secret: i64,
    status: Status,
}

/// A line that is no guess, and the range that one must be in.
#[derive(Debug, thiserror::Error)]
pub(crate) enum InvalidNumber {
    #[error("{0} {1}. {request}", request = request(*.2))]
    Unreadable(String, NumberError, GuessRange),
    #[error("{0} is out of range. {request}", request = request(*.1))]
    Outside(i64, GuessRange),
}

/// Asks for a guess among the numbers that are still `open`.
fn request(open: GuessRange) -> String {
    match open.count() {
        1 => format!("Only {} is left, so type that.", open.low()),
        _ => format!("Guess a number {open}."),
    }
}

impl Guess {
    pub(crate) fn draw(settings: &Settings, dice: &mut Dice) -> Result<Self> {
        let range = settings.range()?;
        Ok(Self::new(range, range.draw(dice)))
    }

    pub(crate) fn with_secret(settings: &Settings, text: &str) -> Result<Self> {
        let range = settings.range()?;
        match bound(text) {
            Ok(secret) if range.contains(secret) => Ok(Self::new(range, secret)),
            _ => Err(BadSecret(format!("the secret must be a whole number {range}")).into()),
        }
    }

    pub(crate) fn secret_rules(settings: &Settings) -> Result<String> {
        Ok(format!("a whole number {}", settings.range()?))
    }

    fn new(range: GuessRange, secret: i64) -> Self {
        Self { whole: range, open: range, secret, status: Status::Playing }
    }
}

impl Game for Guess {
    const NAME: &'static str = "guess";
    const ABOUT: &'static str = "Find a secret number";
    const SECRET: &'static str = "number";

    type Settings = Settings;
    type Move = i64;
    type Refusal = InvalidNumber;

    fn variant(&self) -> String {
        match self.whole {
            range if range == GuessRange::default() => String::new(),
            range => format!("{} {}", range.low(), range.high()),
        }
    }

    fn secret(&self) -> String {
        self.secret.to_string()
    }

    fn status(&self) -> Status {
        self.status
    }

    fn parse(&self, line: &str) -> Result<i64, InvalidNumber> {
        match number::plain(line) {
            Ok(number) if self.open.contains(number) => Ok(number),
            Ok(number) => Err(InvalidNumber::Outside(number, self.open)),
            Err(error) => Err(InvalidNumber::Unreadable(quoted(line), error, self.open)),
        }
    }

    fn play(&mut self, number: i64) -> String {
        let reply = number.cmp(&self.secret);
        self.open = self.open.narrowed(number, reply).unwrap_or(self.open);
        match reply {
            Ordering::Less => format!("Too low. {}", self.board()),
            Ordering::Greater => format!("Too high. {}", self.board()),
            Ordering::Equal => {
                self.status = Status::Won;
                String::new()
            }
        }
    }

    fn rules(&self) -> String {
        match self.open.count() {
            1 => self.board(),
            _ => format!(
                "Type a whole number {}. I will say if it is too low or too high.",
                self.open
            ),
        }
    }

    fn board(&self) -> String {
        request(self.open)
    }
}

impl Coached for Guess {
    fn hint(&self, _: &dyn Monitor) -> Result<Hint<i64>> {
        Ok(coach::hint(self.open))
    }

    fn annotate(&self, &number: &i64, _: &dyn Monitor) -> Result<Note> {
        Ok(coach::annotate(self.open, number, number.cmp(&self.secret)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_one_is_called_that_number() {
        let settings = serde_json::from_str(r#"{"low":1,"high":10}"#).unwrap();
        let mut game = Guess::with_secret(&settings, "10").unwrap();
        assert_eq!(game.play(9), "Too low. Only 10 is left, so type that.");
        let [outside, unreadable] =
            ["3", "x"].map(|line| game.parse(line).unwrap_err().to_string());
        for text in [outside, unreadable, game.rules(), game.board()] {
            assert!(text.ends_with("Only 10 is left, so type that."), "{text}");
        }
    }
}
