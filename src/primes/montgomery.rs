//! Arithmetic modulo an odd number, without division.
//!
//! Montgomery's form stores `x` as `x * 2^64 mod n`. Reducing a product then means dividing by
//! 2^64 rather than by `n`, and that is just taking the high word.

use std::hint::select_unpredictable;

/// A number in Montgomery form, always less than its [`Modulus`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Residue(u64);

impl Residue {
    pub const ZERO: Self = Self(0);
}

/// An odd modulus greater than 1.
#[derive(Debug, Clone, Copy)]
pub struct Modulus {
    n: u64,
    /// `n * inverse` is 1 modulo 2^64.
    inverse: u64,
    one: Residue,
}

impl Modulus {
    #[inline]
    pub fn new(n: u64) -> Self {
        // The first guess is right to 5 bits, and each step of Newton's method doubles that.
        let mut inverse = n.wrapping_mul(3) ^ 2;
        for _ in 0..4 {
            inverse = inverse.wrapping_mul(2u64.wrapping_sub(n.wrapping_mul(inverse)));
        }
        Self { n, inverse, one: Residue(n.wrapping_neg() % n) }
    }

    #[inline]
    pub fn one(self) -> Residue {
        self.one
    }

    /// The Montgomery form of `x`.
    #[inline]
    pub fn residue(self, x: u64) -> Residue {
        Residue((u128::from(x) * u128::from(self.one.0) % u128::from(self.n)) as u64)
    }

    #[inline]
    pub fn add(self, a: Residue, b: Residue) -> Residue {
        // Subtracting the negative cannot overflow, even when `n` is close to 2^64.
        self.subtract(a, Residue(self.n - b.0))
    }

    #[inline]
    pub fn subtract(self, a: Residue, b: Residue) -> Residue {
        let (difference, borrowed) = a.0.overflowing_sub(b.0);
        Residue(select_unpredictable(borrowed, difference.wrapping_add(self.n), difference))
    }

    #[inline]
    pub fn negate(self, a: Residue) -> Residue {
        self.subtract(Residue::ZERO, a)
    }

    #[inline]
    pub fn multiply(self, a: Residue, b: Residue) -> Residue {
        let (low, high) = a.0.carrying_mul(b.0, 0);
        // This multiple of `n` has the same low word as the product, so the low words cancel.
        let (_, excess) = low.wrapping_mul(self.inverse).carrying_mul(self.n, 0);
        self.subtract(Residue(high), Residue(excess))
    }
}
