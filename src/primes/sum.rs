//! A sum of primes, which may be too large for a `u128`.

use dashu_int::UBig;

/// About half of a `u128`, so that neither part overflows when it is multiplied by a count.
const UNIT: u128 = 10u128.pow(19);

/// A whole number in two parts, which takes no allocation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PrimeSum {
    units: u128,
    /// Less than [`UNIT`].
    rest: u128,
}

impl PrimeSum {
    pub(super) fn to_ubig(self) -> UBig {
        UBig::from(self.units) * UNIT + self.rest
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
