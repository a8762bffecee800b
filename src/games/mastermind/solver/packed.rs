//! Codes and replies in the form the solver computes with: a code is one word, a reply one byte.

use crate::games::mastermind::code::{Code, Color, Feedback, Repeats, Rules};

pub(super) const MAX_PEGS: usize = *Rules::PEGS.end() as usize;
pub(super) const MAX_COLORS: usize = *Rules::COLORS.end() as usize;

/// The lowest bit of each of the ten digits that count colors.
const COUNT_ONES: u64 = 0x11_1111_1111;
const COUNT_BITS: usize = 4 * MAX_COLORS;
/// The first 64 bits of the golden ratio's fraction: a multiplier that spreads bits well.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// A code as sixteen hexadecimal digits: six for its pegs, then ten that count each color.
///
/// The pegs come first, so packed codes sort like the codes they stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Packed(u64);

impl Packed {
    /// A code with no pegs yet.
    pub(super) const BLANK: Self = Self(0);

    /// Which digit, counting from the lowest, holds `peg`. A color's count is at its own index.
    pub(super) const fn place_of(peg: usize) -> usize {
        MAX_COLORS + MAX_PEGS - 1 - peg
    }

    /// The digits in pairs, lowest first.
    #[inline]
    pub(super) fn bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    /// This code with `color` placed at `peg`, which must be empty.
    #[inline]
    pub(super) fn with(self, peg: usize, color: u8) -> Self {
        Self(self.0 + (u64::from(color) << (4 * Self::place_of(peg))) + (1 << (4 * color)))
    }

    #[inline]
    pub(super) fn color_at(self, peg: usize) -> u8 {
        (self.0 >> (4 * Self::place_of(peg))) as u8 & 0xf
    }

    /// The digits of the pegs, which are enough to tell the codes of one board apart.
    #[inline]
    pub(super) fn pegs(self) -> u32 {
        (self.0 >> COUNT_BITS) as u32
    }

    /// How many pegs have this color.
    #[inline]
    pub(super) fn count_of(self, color: u8) -> u8 {
        (self.0 >> (4 * color)) as u8 & 0xf
    }

    /// The reply when one of the two codes is the secret and the other the guess.
    #[inline]
    pub(super) fn reply(self, other: Self) -> Reply {
        let differences = (self.0 ^ other.0) >> COUNT_BITS;
        let differences = differences | differences >> 2;
        let inexact = digit_sum((differences | differences >> 1) & COUNT_ONES);

        // Each digit becomes 8 + our count - their count, so no digit borrows from the next.
        let balance = (self.0 | (COUNT_ONES * 8)).wrapping_sub(other.0);
        let in_surplus = (balance >> 3 & COUNT_ONES) * 7;
        Reply::new(inexact, digit_sum(balance & in_surplus))
    }

    /// A number that looks random but is always the same for this code.
    pub(super) fn scrambled(self) -> u64 {
        let product = u128::from(self.0) * u128::from(GOLDEN_RATIO);
        (product >> 64) as u64 ^ product as u64
    }

    pub(super) fn unpack(self, rules: Rules) -> Code {
        // Neither default is reached: every digit is a color, and no board has too many pegs.
        let colors: [_; MAX_PEGS] =
            std::array::from_fn(|peg| Color::new(self.color_at(peg)).unwrap_or_default());
        Code::new(&colors[..rules.pegs().into()]).unwrap_or_else(|| rules.code_at(0))
    }
}

impl FromIterator<u8> for Packed {
    fn from_iter<I: IntoIterator<Item = u8>>(colors: I) -> Self {
        colors.into_iter().enumerate().fold(Self::BLANK, |code, (peg, color)| code.with(peg, color))
    }
}

impl From<Code> for Packed {
    fn from(code: Code) -> Self {
        code.pegs().iter().map(|color| color.index()).collect()
    }
}

/// Adds up ten hexadecimal digits whose sum is below 16.
#[inline]
fn digit_sum(digits: u64) -> u8 {
    (digits.wrapping_mul(COUNT_ONES) >> (COUNT_BITS - 4)) as u8 & 0xf
}

/// A reply, told by what is wrong: the pegs that are not exact, and those that match nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Reply(u8);

impl Reply {
    pub(super) const WIN: Self = Self(0);
    /// What one inexact peg adds to a reply's byte. An unmatched peg adds one more.
    pub(super) const INEXACT: u8 = 8;
    /// Every reply's byte is below this.
    pub(super) const LIMIT: usize = Self::INEXACT as usize * (MAX_PEGS + 1);

    fn new(inexact: u8, unmatched: u8) -> Self {
        Self(inexact * Self::INEXACT + unmatched)
    }

    /// The reply that means `feedback`, unless it counts more pegs than the board has.
    pub(super) fn from_feedback(feedback: Feedback, rules: Rules) -> Option<Self> {
        let inexact = rules.pegs().checked_sub(feedback.exact)?;
        Some(Self::new(inexact, inexact.checked_sub(feedback.misplaced)?))
    }

    pub(super) fn feedback(self, rules: Rules) -> Feedback {
        let (inexact, unmatched) = (self.0 / Self::INEXACT, self.0 % Self::INEXACT);
        Feedback { exact: rules.pegs() - inexact, misplaced: inexact - unmatched }
    }

    /// A list that holds every reply of this board, the win first.
    pub(super) fn all(rules: Rules) -> impl Iterator<Item = Self> {
        let most_unmatched = match rules.repeats() {
            Repeats::Allowed => rules.pegs(),
            Repeats::Forbidden => rules.colors() - rules.pegs(),
        };
        (0..=rules.pegs()).flat_map(move |inexact| {
            // A lone inexact peg has no other place to go.
            let fewest_unmatched = u8::from(inexact == 1);
            (fewest_unmatched..=inexact.min(most_unmatched))
                .map(move |unmatched| Self::new(inexact, unmatched))
        })
    }

    #[inline]
    pub(super) fn byte(self) -> u8 {
        self.0
    }
}

/// A set of colors.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Colors(u16);

impl Colors {
    pub(super) const NONE: Self = Self(0);

    /// The colors of the board that appear in none of `codes`.
    pub(super) fn absent_from(codes: &[Packed], rules: Rules) -> Self {
        let merged = Packed(codes.iter().fold(0, |merged, code| merged | code.0));
        (0..rules.colors()).filter(|&color| merged.count_of(color) == 0).collect()
    }

    #[inline]
    pub(super) fn contains(self, color: u8) -> bool {
        self.0 >> color & 1 == 1
    }

    pub(super) fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub(super) fn with(self, color: u8) -> Self {
        Self(self.0 | 1 << color)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(super) fn lowest(self) -> Option<u8> {
        (self.0 != 0).then_some(self.0.trailing_zeros() as u8)
    }

    pub(super) fn without_lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

/// Takes the colors out, lowest first.
impl Iterator for Colors {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let lowest = self.lowest();
        *self = self.without_lowest();
        lowest
    }
}

impl FromIterator<u8> for Colors {
    fn from_iter<I: IntoIterator<Item = u8>>(colors: I) -> Self {
        colors.into_iter().fold(Self::NONE, Self::with)
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::boards;
    use super::*;

    #[test]
    fn replies_agree_with_scoring_and_are_all_listed() {
        for rules in boards(u32::MAX) {
            let stride = (rules.code_count() / 150) | 1;
            let codes = (0..rules.code_count()).step_by(stride as usize).map(|i| rules.code_at(i));
            let listed: Vec<_> = Reply::all(rules).collect();
            for secret in codes.clone() {
                assert_eq!(Packed::from(secret).unpack(rules), secret);
                for guess in codes.clone() {
                    let reply = Packed::from(secret).reply(guess.into());
                    assert_eq!(Some(reply), Reply::from_feedback(secret.score(&guess), rules));
                    assert!(listed.contains(&reply), "{secret} and {guess}");
                }
            }
        }
    }
}
