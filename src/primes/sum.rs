//! A sum of primes, which may be too large for a `u128`.

use std::fmt;

/// The largest power of ten in a `u64`, so that the two parts print side by side.
const UNIT: u128 = 10u128.pow(19);

/// The whole number that [`sum_primes`](crate::primes::sum_primes) returns. It prints in decimal.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrimeSum {
    units: u128,
    /// Less than [`UNIT`].
    rest: u128,
}

impl PrimeSum {
    /// The sum, if it fits. That of primes below 2^64 always does.
    pub fn to_u128(self) -> Option<u128> {
        self.units.checked_mul(UNIT)?.checked_add(self.rest)
    }

    /// The sum modulo 2^128, which is all of it for numbers below 2^64.
    pub(super) fn low_bits(self) -> u128 {
        self.units.wrapping_mul(UNIT).wrapping_add(self.rest)
    }

    /// The sum of `count` numbers, whose offsets from `base` add up to `offsets`.
    pub(super) fn of(base: u128, count: u64, offsets: u64) -> Self {
        let count = u128::from(count);
        let units = Self { units: base / UNIT * count, rest: 0 };
        units.plus(Self::from(base % UNIT * count + u128::from(offsets)))
    }

    /// There is room for 2^63 of the largest numbers.
    pub(super) fn plus(self, other: Self) -> Self {
        let Self { units: carry, rest } = Self::from(self.rest + other.rest);
        Self { units: self.units + other.units + carry, rest }
    }
}

impl From<u128> for PrimeSum {
    fn from(n: u128) -> Self {
        Self { units: n / UNIT, rest: n % UNIT }
    }
}

impl fmt::Display for PrimeSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.units {
            0 => fmt::Display::fmt(&self.rest, f),
            units => f.pad_integral(true, "", &format!("{units}{:019}", self.rest)),
        }
    }
}

impl fmt::Debug for PrimeSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
