//! What the arithmetic needs of `u64` and `u128`, so that it is written once for both.

use std::ops::{Add, Mul, Rem, Shl, Shr, Sub};

use super::{Integer, OddPart};

/// An unsigned integer. Methods that the standard library also has mean the same here.
pub(crate) trait Word:
    Copy
    + Ord
    + From<u64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Rem<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    const BITS: u32;

    /// The lowest 64 bits.
    fn low(self) -> u64;
    fn ilog2(self) -> u32;
    fn isqrt(self) -> Self;
    fn trailing_zeros(self) -> u32;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_mul(self, other: Self) -> Self;
    fn overflowing_sub(self, other: Self) -> (Self, bool);
    /// The low and the high word of the product.
    fn full_product(self, other: Self) -> (Self, Self);
    /// The [`word_inverse`] of this odd number.
    fn inverse(self) -> Self;
}

impl<W: Word> Integer for W {
    #[inline(always)]
    fn bits(&self) -> u32 {
        self.ilog2() + 1
    }

    #[inline(always)]
    fn has_bit(&self, bit: u32) -> bool {
        (*self >> bit).low() & 1 == 1
    }

    #[inline(always)]
    fn remainder(&self, divisor: u64) -> u64 {
        (*self % W::from(divisor)).low()
    }

    fn is_square(&self) -> bool {
        let root = self.isqrt();
        root * root == *self
    }

    #[inline(always)]
    fn split_previous(&self) -> OddPart<W> {
        split(*self - W::ONE)
    }

    #[inline(always)]
    fn split_next(&self) -> OddPart<W> {
        split(*self + W::ONE)
    }
}

#[inline(always)]
fn split<W: Word>(n: W) -> OddPart<W> {
    let twos = n.trailing_zeros();
    OddPart { odd: n >> twos, twos }
}

/// The number whose product with the odd number `n` wraps around to 1. Its low bits do the same
/// for a shorter word.
#[inline(always)]
pub(crate) const fn word_inverse(n: u128) -> u128 {
    // The first guess is right to 5 bits, and each step of Newton's method doubles that.
    let low = n as u64;
    let (mut inverse, mut right_bits) = (low.wrapping_mul(3) ^ 2, 5);
    let mut error = 1u64.wrapping_sub(low.wrapping_mul(inverse));
    while right_bits < u64::BITS {
        inverse = inverse.wrapping_mul(error.wrapping_add(1));
        error = error.wrapping_mul(error);
        right_bits *= 2;
    }
    (inverse as u128).wrapping_mul(2u128.wrapping_sub(n.wrapping_mul(inverse as u128)))
}

macro_rules! word {
    ($type:ty) => {
        impl Word for $type {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const BITS: u32 = Self::BITS;

            #[inline(always)]
            fn low(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn ilog2(self) -> u32 {
                self.ilog2()
            }

            #[inline(always)]
            fn isqrt(self) -> Self {
                self.isqrt()
            }

            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn wrapping_mul(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn overflowing_sub(self, other: Self) -> (Self, bool) {
                self.overflowing_sub(other)
            }

            #[inline(always)]
            fn full_product(self, other: Self) -> (Self, Self) {
                self.carrying_mul(other, 0)
            }

            #[inline(always)]
            fn inverse(self) -> Self {
                word_inverse(self.into()) as Self
            }
        }
    };
}

word!(u64);
word!(u128);
