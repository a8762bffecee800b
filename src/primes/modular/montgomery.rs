//! Arithmetic modulo an odd number, without division.
//!
//! Montgomery's form stores `x` as `x * R mod n`, where `R` is 2^64 or 2^128. Reducing a product
//! then means dividing by `R` rather than by `n`, and that is just taking the high word.

use std::hint::select_unpredictable;

use super::word::Word;
use super::{Integer, Ring};

/// A number in Montgomery form, always less than its [`Modulus`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Residue<W>(W);

impl<W: Word> Residue<W> {
    pub(crate) const ZERO: Self = Self(W::ZERO);
}

/// An odd modulus greater than 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Modulus<W> {
    n: W,
    /// `n * inverse` is 1 modulo `R`.
    inverse: W,
    one: Residue<W>,
}

impl<W: Word> Modulus<W> {
    #[inline]
    pub(crate) fn new(n: W) -> Self {
        Self { n, inverse: n.inverse(), one: Residue(W::ZERO.overflowing_sub(n).0 % n) }
    }

    #[inline]
    pub(crate) fn one(self) -> Residue<W> {
        self.one
    }

    /// The Montgomery form of `x / R`, which takes no work. It serves for `x` in a fraction or an
    /// equation whose other side is scaled as often.
    #[inline]
    pub(crate) fn scaled(self, x: W) -> Residue<W> {
        Residue(if x < self.n { x } else { x % self.n })
    }

    #[inline(always)]
    pub(crate) fn add(self, a: Residue<W>, b: Residue<W>) -> Residue<W> {
        // Subtracting the negative cannot overflow, even when `n` is close to `R`.
        self.subtract(a, Residue(self.n - b.0))
    }

    #[inline(always)]
    pub(crate) fn subtract(self, a: Residue<W>, b: Residue<W>) -> Residue<W> {
        let (difference, borrowed) = a.0.overflowing_sub(b.0);
        Residue(select_unpredictable(borrowed, difference.wrapping_add(self.n), difference))
    }

    #[inline(always)]
    pub(crate) fn multiply(self, a: Residue<W>, b: Residue<W>) -> Residue<W> {
        let (low, high) = a.0.full_product(b.0);
        self.subtract(Residue(high), self.excess(low.wrapping_mul(self.inverse)))
    }

    #[inline(always)]
    pub(crate) fn square(self, a: Residue<W>) -> Residue<W> {
        self.multiply(a, a)
    }

    /// Divides `a` by two, fewer `times` than a word has bits, at the cost of one reduction.
    #[inline(always)]
    pub(crate) fn halve(self, a: Residue<W>, times: u32) -> Residue<W> {
        let low = (a.0 << 1) << (W::BITS - 1 - times);
        self.subtract(Residue(a.0 >> times), self.excess(low.wrapping_mul(self.inverse)))
    }

    /// The high word of `n * times`. When `times` is a product's low word times the inverse, the two
    /// have the same low word, so subtracting their high words divides their difference by `R`.
    #[inline(always)]
    fn excess(self, times: W) -> Residue<W> {
        let (_, high) = times.full_product(self.n);
        Residue(high)
    }

    /// The greatest divisor that `a` shares with the modulus, by Stein's method. Montgomery's
    /// form multiplies by a power of two, which changes no odd divisor.
    pub(crate) fn common_divisor(self, a: Residue<W>) -> W {
        let (mut odd, mut other) = (self.n, a.0);
        let mut twos = other.trailing_zeros();
        while other != W::ZERO {
            other = other >> twos;
            // A difference has as many twos whatever its sign, so this need not wait for the order.
            twos = odd.overflowing_sub(other).0.trailing_zeros();
            (odd, other) = (odd.min(other), odd.max(other) - odd.min(other));
        }
        odd
    }
}

impl<W: Word> Ring for Modulus<W> {
    type Integer = W;
    type Residue = Residue<W>;

    #[inline(always)]
    fn modulus(&self) -> &W {
        &self.n
    }

    /// Takes a step for each bit of `x`.
    #[inline(always)]
    fn residue(self, x: u64) -> Residue<W> {
        (0..u64::BITS - x.leading_zeros()).rev().fold(Residue::ZERO, |start, bit| {
            let digit = select_unpredictable(x.has_bit(bit), self.one, Residue::ZERO);
            self.add(self.add(start, start), digit)
        })
    }

    #[inline(always)]
    fn negate(self, a: &Residue<W>) -> Residue<W> {
        self.subtract(Residue::ZERO, *a)
    }

    /// The subtraction is done while the reduction waits.
    #[inline(always)]
    fn multiply_subtract(self, a: &Residue<W>, b: &Residue<W>, c: &Residue<W>) -> Residue<W> {
        let (low, high) = a.0.full_product(b.0);
        self.subtract(self.subtract(Residue(high), *c), self.excess(low.wrapping_mul(self.inverse)))
    }
}
