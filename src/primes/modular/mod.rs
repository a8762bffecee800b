//! Arithmetic modulo an odd number of any size.
//!
//! [`montgomery`] does it for a [`word`] of 64 or 128 bits, and [`large`] has the dashu crate do it
//! for longer numbers. [`Ring`] is what they share, so that one primality test serves them all.

pub(super) mod large;
pub(super) mod montgomery;
pub(super) mod word;

/// What the primality test needs to know of a positive whole number.
pub(super) trait Integer: Sized {
    /// How many binary digits it has.
    fn bits(&self) -> u32;
    fn has_bit(&self, bit: u32) -> bool;
    fn remainder(&self, divisor: u64) -> u64;
    fn is_square(&self) -> bool;
    /// Takes apart the number before this odd one.
    fn split_previous(&self) -> OddPart<Self>;
    /// Takes apart the number after this odd one, which is not the largest of its type.
    fn split_next(&self) -> OddPart<Self>;
}

/// A positive number as `odd * 2^twos`.
pub(super) struct OddPart<N> {
    pub(super) odd: N,
    pub(super) twos: u32,
}

/// The remainders modulo an odd number greater than 1.
pub(super) trait Ring: Copy {
    type Integer: Integer;
    type Residue: Clone + PartialEq;

    fn modulus(&self) -> &Self::Integer;
    /// The remainder of a small number.
    fn residue(self, x: u64) -> Self::Residue;
    fn negate(self, a: &Self::Residue) -> Self::Residue;
    /// `a * b - c`.
    fn multiply_subtract(
        self,
        a: &Self::Residue,
        b: &Self::Residue,
        c: &Self::Residue,
    ) -> Self::Residue;
}
