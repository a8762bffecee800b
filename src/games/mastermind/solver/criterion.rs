//! What makes a guess good, and how good one is.

use super::totals::{Branching, Tries};

/// What makes a guess good. Each is a number to minimize.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Criterion {
    /// The size of the largest part.
    LargestPart,
    /// The number of candidates minus the number of parts.
    MostParts,
    /// The total guesses, this one included, if each part needs no more than its floor with
    /// these tries, which are at least one.
    Floor(Branching, Tries),
    /// The same total if each part needs its forecast, in the forecast's fractions of a guess.
    Forecast,
    /// What is left unknown after the reply, on a scale that depends on the position.
    Entropy,
}

/// How a guess does by a [`Criterion`]. Lower is better, and a guess that can win breaks ties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rating(pub(super) u32);

impl Rating {
    pub(super) const WORST: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn new(value: u32, can_win: bool) -> Self {
        Self(value << 1 | u32::from(!can_win))
    }

    #[inline]
    pub(super) fn value(self) -> u32 {
        self.0 / 2
    }

    #[inline]
    pub(super) fn can_win(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

/// A forecast is the total that good play is likely to need for some number of codes. One code takes
/// one guess, a second adds two, and each further code adds a little more than the one before.
/// Forecasts are counted in these fractions of a guess.
pub(super) const PER_GUESS: u32 = 64;

/// How much more a code adds once there are over 2, over 4, over 8 and so on. The last figure goes
/// on for every later doubling: about a third of a guess, as if each guess had nine equal parts.
const RISES: [u32; 7] = [6, 12, 20, 22, 22, 21, 20];

/// Each size below `size` at which the forecast gets steeper, and by how much.
pub(super) fn forecast_bends(size: u32) -> impl Iterator<Item = (u32, u32)> {
    let bend = |doubling: usize| (2 << doubling, RISES[doubling.min(RISES.len() - 1)]);
    (0..).map(bend).take_while(move |&(bend, _)| bend < size)
}

/// The forecast for one part, which the rating loop works out for a block of guesses at a time.
#[cfg(test)]
pub(super) fn forecast(size: u32) -> u32 {
    (2 * size - 1) * PER_GUESS
        + forecast_bends(size).map(|(bend, rise)| (size - bend) * rise).sum::<u32>()
}
