//! The wheel: how numbers map to bits.
//!
//! Of every 30 numbers only eight are not multiples of 2, 3 or 5, so one byte covers 30 numbers.

pub(super) mod bitmap;
pub(super) mod interval;

/// How many numbers one byte covers.
pub(super) const SIZE: u64 = 30;

/// The primes that divide [`SIZE`]. They have no bit.
pub(super) const PRIMES: [u64; 3] = [2, 3, 5];

/// The first prime that has a bit.
pub(super) const FIRST_PRIME: u64 = 7;

/// The number that each bit of a byte stands for, counted from the byte's multiple of 30.
pub(super) const RESIDUES: [u8; 8] = [1, 7, 11, 13, 17, 19, 23, 29];

/// Every bit of a byte.
pub(super) const ALL_BITS: u8 = u8::MAX;

/// The bit of the number that lies `offset` past a bitmap's base and is coprime to 30.
///
/// The residues are spread so evenly that each falls in its own eighth of the wheel, and
/// the bit is `offset * 8 / 30`. The offset is less than 2^30.
#[inline(always)]
pub(super) const fn bit_index(offset: u32) -> u32 {
    offset * 4 / 15
}

/// The bits of a byte whose residues satisfy `wanted`.
pub(super) fn mask(wanted: impl Fn(u64) -> bool) -> u8 {
    (0..8).filter(|&bit| wanted(RESIDUES[bit].into())).map(|bit| 1 << bit).sum()
}
