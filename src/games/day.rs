//! The day of a daily game, and the dice that deal it.

use std::fmt;

use jiff::SignedDuration;
use jiff::civil::{Date, date};
use serde::{Deserialize, Serialize};

use crate::random::Dice;

const FIRST: Date = date(1970, 1, 1);
const HOURS: i64 = 24;

/// A date on the calendar, as days since 1970-01-01.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Day(pub(crate) i32);

impl Day {
    pub(crate) fn of(date: Date) -> Self {
        Self((date.duration_since(FIRST).as_hours() / HOURS) as i32)
    }

    pub(crate) fn next(self) -> Self {
        self.plus(1)
    }

    pub(crate) fn plus(self, days: i32) -> Self {
        Self(self.0.saturating_add(days))
    }

    pub(crate) fn previous(self) -> Self {
        self.plus(-1)
    }

    /// The seed of this day's secret in the game called `name`. It must never change.
    pub(crate) fn seed(self, name: &str) -> u64 {
        let stir = |seed: u64, byte: u8| Dice::seeded(seed ^ u64::from(byte)).up_to(u64::MAX);
        self.0.to_le_bytes().into_iter().chain(name.bytes()).fold(0, stir)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        FIRST.saturating_add(SignedDuration::from_hours(i64::from(self.0) * HOURS)).fmt(f)
    }
}
