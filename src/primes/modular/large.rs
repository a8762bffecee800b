//! Arithmetic modulo a number of more than 128 bits, which the dashu crate does.

use dashu_int::UBig;
use dashu_int::monty::{Montgomery, MontgomeryRepr};
use dashu_int::ops::{BitTest, SquareRootRem};

use super::{Integer, OddPart, Ring};

/// An odd modulus greater than 1.
pub(crate) struct LargeModulus<'a> {
    n: &'a UBig,
    montgomery: MontgomeryRepr,
}

impl<'a> LargeModulus<'a> {
    pub(crate) fn new(n: &'a UBig) -> Self {
        Self { n, montgomery: MontgomeryRepr::new(n.clone()) }
    }
}

impl<'a> Ring for &'a LargeModulus<'_> {
    type Integer = UBig;
    type Residue = Montgomery<'a>;

    fn modulus(&self) -> &UBig {
        self.n
    }

    fn residue(self, x: u64) -> Montgomery<'a> {
        self.montgomery.reduce(x)
    }

    fn negate(self, a: &Montgomery<'a>) -> Montgomery<'a> {
        -a
    }

    fn multiply_subtract(
        self,
        a: &Montgomery<'a>,
        b: &Montgomery<'a>,
        c: &Montgomery<'a>,
    ) -> Montgomery<'a> {
        a * b - c
    }
}

impl Integer for UBig {
    fn bits(&self) -> u32 {
        self.bit_len() as u32
    }

    fn has_bit(&self, bit: u32) -> bool {
        self.bit(bit as usize)
    }

    fn remainder(&self, divisor: u64) -> u64 {
        self % divisor
    }

    fn is_square(&self) -> bool {
        let (_, excess) = self.sqrt_rem();
        excess.is_zero()
    }

    fn split_previous(&self) -> OddPart<Self> {
        split(self - 1u8)
    }

    fn split_next(&self) -> OddPart<Self> {
        split(self + 1u8)
    }
}

fn split(n: UBig) -> OddPart<UBig> {
    let twos = n.trailing_zeros().unwrap_or(0);
    OddPart { odd: n >> twos, twos: twos as u32 }
}
