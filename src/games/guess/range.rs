//! The numbers that may still be the secret.

use std::cmp::Ordering;
use std::fmt;

use crate::random::Dice;

/// A range of whole numbers with both ends included. It is never empty, and 1 to 100 by default.
///
/// ```
/// let range = parlor::games::guess::GuessRange::default();
/// assert!(range.contains(100) && !range.contains(0));
/// assert_eq!(range.to_string(), "between 1 and 100");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GuessRange {
    low: i64,
    high: i64,
}

/// The low end of a range was above its high end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("no number lies from {low} up to {high}; put the lower number first")]
pub struct EmptyRange {
    low: i64,
    high: i64,
}

impl Default for GuessRange {
    fn default() -> Self {
        Self { low: 1, high: 100 }
    }
}

impl GuessRange {
    /// Opens the range to run from `low` to `high`. If `low` is above `high`, it stays as it was.
    ///
    /// ```
    /// let mut range = parlor::games::guess::GuessRange::default();
    /// range.reset(-5, 5)?;
    /// assert!(range.reset(9, 1).is_err());
    /// assert_eq!((range.low(), range.high()), (-5, 5));
    /// # Ok::<(), parlor::games::guess::EmptyRange>(())
    /// ```
    pub fn reset(&mut self, low: i64, high: i64) -> Result<(), EmptyRange> {
        if low > high {
            return Err(EmptyRange { low, high });
        }
        *self = Self { low, high };
        Ok(())
    }

    /// Its lowest number.
    pub fn low(self) -> i64 {
        self.low
    }

    /// Its highest number.
    pub fn high(self) -> i64 {
        self.high
    }

    /// Whether `number` is in the range.
    pub fn contains(self, number: i64) -> bool {
        (self.low..=self.high).contains(&number)
    }

    /// The best guess: the middle number, or the lower of the two.
    pub(super) fn middle(self) -> i64 {
        self.low.wrapping_add_unsigned(self.span() / 2)
    }

    /// What is left, if anything, once `guess.cmp(&secret)` is known to be `reply`.
    pub(super) fn narrowed(self, guess: i64, reply: Ordering) -> Option<Self> {
        let (low, high) = match reply {
            Ordering::Less => (guess.checked_add(1)?, self.high),
            Ordering::Greater => (self.low, guess.checked_sub(1)?),
            Ordering::Equal => (guess, guess),
        };
        let (low, high) = (low.max(self.low), high.min(self.high));
        (low <= high).then_some(Self { low, high })
    }

    /// How many numbers it holds. The widest range holds one more than 64 bits can count.
    pub(super) fn count(self) -> u128 {
        u128::from(self.span()) + 1
    }

    pub(super) fn draw(self, dice: &mut Dice) -> i64 {
        self.low.wrapping_add_unsigned(dice.up_to(self.span()))
    }

    fn span(self) -> u64 {
        self.high.abs_diff(self.low)
    }
}

impl fmt::Display for GuessRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "between {} and {}", self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guesses_to_find(mut range: GuessRange, secret: i64) -> u32 {
        let mut guesses = 1;
        while range.middle() != secret {
            range = range.narrowed(range.middle(), range.middle().cmp(&secret)).unwrap();
            guesses += 1;
        }
        guesses
    }

    #[test]
    fn bisection_takes_at_most_seven_guesses_up_to_100() {
        let worst = (1..=100).map(|secret| guesses_to_find(GuessRange::default(), secret)).max();
        assert_eq!(worst, Some(7));
    }

    #[test]
    fn the_widest_range_does_not_overflow() {
        let widest = GuessRange { low: i64::MIN, high: i64::MAX };
        assert_eq!(widest.count(), 1 << 64);
        assert_eq!(
            [i64::MIN, -1, i64::MAX].map(|secret| guesses_to_find(widest, secret)),
            [64, 1, 65]
        );
        assert_eq!(widest.narrowed(i64::MAX, Ordering::Less), None);
        assert_eq!(widest.narrowed(i64::MIN, Ordering::Greater), None);
    }
}
