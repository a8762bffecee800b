//! The pieces of Mastermind: colors, codes, the rules of a board, and scoring.

use std::fmt;
use std::ops::RangeInclusive;

use crate::random::Dice;

pub(super) const MAX_PEGS: usize = 6;
pub(super) const MAX_COLORS: usize = 10;
const COLOR_NAMES: [&str; MAX_COLORS] =
    ["red", "green", "blue", "yellow", "orange", "purple", "cyan", "white", "magenta", "teal"];

/// One of the ten peg colors.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub(crate) struct Color(u8);

impl Color {
    /// The color at `index` in the fixed order, in which red is 0 and teal is 9.
    pub(crate) fn new(index: u8) -> Option<Self> {
        (usize::from(index) < MAX_COLORS).then_some(Self(index))
    }

    /// Its place in the fixed order, from 0.
    #[inline]
    pub(crate) fn index(self) -> u8 {
        self.0
    }

    /// Its name, in lower case.
    pub(crate) fn name(self) -> &'static str {
        COLOR_NAMES[usize::from(self.0)]
    }

    /// The capital letter that stands for it.
    pub(crate) fn initial(self) -> char {
        char::from(self.name().as_bytes()[0].to_ascii_uppercase())
    }

    /// The digit that stands for it: 1 for red, up to 0 for the tenth color.
    pub(crate) fn digit(self) -> char {
        char::from(b'0' + (self.0 + 1) % 10)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..).map_while(Self::new)
    }
}

/// A row of pegs: a secret or a guess. Codes of one length are ordered like numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    colors: [Color; MAX_PEGS],
    len: u8,
}

impl Code {
    /// The code with these pegs, unless there are more than six.
    pub(crate) fn new(pegs: &[Color]) -> Option<Self> {
        let mut colors = [Color::default(); MAX_PEGS];
        colors.get_mut(..pegs.len())?.copy_from_slice(pegs);
        Some(Self { colors, len: pegs.len() as u8 })
    }

    /// Its pegs, from left to right.
    #[inline]
    pub(crate) fn pegs(&self) -> &[Color] {
        &self.colors[..usize::from(self.len)]
    }

    /// The reply to `guess` when this code is the secret. Each peg counts at most once.
    #[inline]
    pub fn score(&self, guess: &Code) -> Feedback {
        let pairs = self.pegs().iter().zip(guess.pegs());
        let exact = pairs.filter(|(ours, theirs)| ours == theirs).count() as u8;

        let mut unmatched = [0u8; MAX_COLORS];
        for color in self.pegs() {
            unmatched[usize::from(color.0)] += 1;
        }
        let mut shared = 0;
        for color in guess.pegs() {
            let left = &mut unmatched[usize::from(color.0)];
            shared += u8::from(*left > 0);
            *left = left.saturating_sub(1);
        }
        Feedback { exact, misplaced: shared - exact }
    }

    /// What `guess` tells when this code is the secret.
    pub(super) fn clue_for(&self, guess: Code) -> Clue {
        Clue { guess, feedback: self.score(&guess) }
    }

    /// The first color that appears a second time.
    pub(crate) fn repeated_color(&self) -> Option<Color> {
        let pegs = self.pegs();
        (1..pegs.len()).find(|&i| pegs[..i].contains(&pegs[i])).map(|i| pegs[i])
    }
}

/// Writes the initials, as in `RGBY`.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pegs().iter().try_for_each(|color| write!(f, "{}", color.initial()))
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The reply to a guess.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feedback {
    /// Pegs of the right color in the right place.
    pub exact: u8,
    /// Other pegs of a right color.
    pub misplaced: u8,
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} exact, {} misplaced", self.exact, self.misplaced)
    }
}

/// A guess and its reply: all that a solver may know about the secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clue {
    /// What was guessed.
    pub guess: Code,
    /// What the secret's holder replied.
    pub feedback: Feedback,
}

impl Clue {
    /// Whether `code` could be the secret, going by this clue alone.
    #[inline]
    pub fn allows(&self, code: &Code) -> bool {
        code.score(&self.guess) == self.feedback
    }
}

/// Whether a color may appear twice in a code. It binds guesses as well as the secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    /// Any color may appear any number of times.
    Allowed,
    /// Each color appears at most once.
    Forbidden,
}

/// The size of a board and its rule on repeats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pegs: u8,
    colors: u8,
    repeats: Repeats,
}

/// Why a board cannot be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The number of pegs is not from 2 to 6.
    #[error("a board has 2 to 6 pegs, not {0}")]
    Pegs(u8),
    /// The number of colors is not from 2 to 10.
    #[error("a board has 2 to 10 colors, not {0}")]
    Colors(u8),
    /// Repeats are forbidden and there are fewer colors than this many pegs.
    #[error("without repeats, {0} pegs need at least {0} colors")]
    TooFewColors(u8),
}

impl Rules {
    /// How many pegs a board may have.
    pub(crate) const PEGS: RangeInclusive<u8> = 2..=MAX_PEGS as u8;
    /// How many colors a board may have.
    pub(crate) const COLORS: RangeInclusive<u8> = 2..=MAX_COLORS as u8;
    /// Four pegs and six colors, with repeats.
    pub const STANDARD: Self = Self { pegs: 4, colors: 6, repeats: Repeats::Allowed };

    /// A board, if it can be played.
    pub fn new(pegs: u8, colors: u8, repeats: Repeats) -> Result<Self, RulesError> {
        if !Self::PEGS.contains(&pegs) {
            Err(RulesError::Pegs(pegs))
        } else if !Self::COLORS.contains(&colors) {
            Err(RulesError::Colors(colors))
        } else if repeats == Repeats::Forbidden && colors < pegs {
            Err(RulesError::TooFewColors(pegs))
        } else {
            Ok(Self { pegs, colors, repeats })
        }
    }

    /// The number of pegs in a code.
    pub(crate) fn pegs(self) -> u8 {
        self.pegs
    }

    /// The number of colors in play.
    pub(crate) fn colors(self) -> u8 {
        self.colors
    }

    /// The rule on repeated colors.
    pub(crate) fn repeats(self) -> Repeats {
        self.repeats
    }

    /// The colors in play, in order.
    pub(crate) fn palette(self) -> impl Iterator<Item = Color> + Clone {
        Color::all().take(self.colors.into())
    }

    /// Whether `code` may be played on this board.
    pub(crate) fn allows(self, code: &Code) -> bool {
        code.len == self.pegs
            && code.pegs().iter().all(|color| color.0 < self.colors)
            && (self.repeats == Repeats::Allowed || code.repeated_color().is_none())
    }

    /// How many codes this board has.
    pub(crate) fn code_count(self) -> u32 {
        (0..self.pegs).map(|peg| self.choices(peg)).product()
    }

    /// Every code of this board, lowest first.
    pub fn codes(self) -> impl ExactSizeIterator<Item = Code> + Clone {
        (0..self.code_count()).map(move |index| self.code_at(index))
    }

    /// Any code, by one roll.
    pub(super) fn random_code(self, dice: &mut Dice) -> Code {
        self.code_at(dice.up_to((self.code_count() - 1).into()) as u32)
    }

    /// The code at `index` of [`Rules::codes`]. Seeded secrets depend on this order.
    pub(crate) fn code_at(self, mut index: u32) -> Code {
        let mut colors = [Color::default(); MAX_PEGS];
        let pegs = usize::from(self.pegs);
        for peg in (0..self.pegs).rev() {
            colors[usize::from(peg)] = Color((index % self.choices(peg)) as u8);
            index /= self.choices(peg);
        }
        if self.repeats == Repeats::Forbidden {
            // Each peg holds its rank among the colors not used to its left: skip over those.
            for left in (0..pegs).rev() {
                for right in left + 1..pegs {
                    colors[right].0 += u8::from(colors[right] >= colors[left]);
                }
            }
        }
        Code { colors, len: self.pegs }
    }

    /// How many colors can go at `peg` once the pegs to its left are placed.
    fn choices(self, peg: u8) -> u32 {
        match self.repeats {
            Repeats::Allowed => self.colors.into(),
            Repeats::Forbidden => (self.colors - peg).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(digits: &str) -> Code {
        let pegs: Vec<_> = digits.bytes().map(|digit| Color(digit - b'1')).collect();
        Code::new(&pegs).unwrap()
    }

    #[test]
    fn duplicates_score_once() {
        for (secret, guess, exact, misplaced) in [
            ("1234", "1122", 1, 1),
            ("1234", "5511", 0, 1),
            ("1122", "2212", 1, 2),
            ("1233", "3243", 2, 1),
            ("1234", "4321", 0, 4),
        ] {
            assert_eq!(code(secret).score(&code(guess)), Feedback { exact, misplaced });
            assert_eq!(code(guess).score(&code(secret)), Feedback { exact, misplaced });
        }
    }

    #[test]
    fn codes_are_all_the_allowed_ones_in_order() {
        for (repeats, count) in [(Repeats::Allowed, 1296), (Repeats::Forbidden, 360)] {
            let rules = Rules::new(4, 6, repeats).unwrap();
            let codes: Vec<_> = rules.codes().collect();
            assert_eq!(codes.len(), count);
            assert!(codes.windows(2).all(|pair| pair[0] < pair[1]));
            assert!(codes.iter().all(|code| rules.allows(code)));
        }
    }

    #[test]
    fn unplayable_boards_are_refused() {
        assert_eq!(Rules::new(7, 6, Repeats::Allowed), Err(RulesError::Pegs(7)));
        assert_eq!(Rules::new(4, 1, Repeats::Allowed), Err(RulesError::Colors(1)));
        assert_eq!(Rules::new(4, 3, Repeats::Forbidden), Err(RulesError::TooFewColors(4)));
    }
}
