//! Twins, triplets and their kin: primes as close together as so many can be.

use std::array;

use crate::primes::primality::prime_u128;
use crate::primes::wheel;
use crate::primes::wheel::bitmap::Bitmap;

/// How far each member lies past a first member that is one more than a multiple of 6.
const STEPS_FROM_ONE: [u64; 6] = [0, 4, 6, 10, 12, 16];

/// The same for any other first member. Steps of 2 and 4 alternate, to avoid multiples of 3.
const STEPS_FROM_FIVE: [u64; 6] = [0, 2, 6, 8, 12, 14];

/// The bits of a byte that can hold a twin: all but those for 7 and 23, whose neighbors on both
/// sides are multiples of 3 or 5.
pub(crate) const TWIN_BITS: u8 = 0b1011_1101;

/// The bits that can hold a member of any longer tuplet: all but those for 1 and 29.
pub(crate) const LONGER_TUPLET_BITS: u8 = 0b0111_1110;

/// A kind of prime tuplet, with the patterns that its members follow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tuplet {
    /// `p` and `p + 2`.
    Twin = 2,
    /// `p`, `p + 2` or `p + 4`, and `p + 6`.
    Triplet,
    /// `p`, `p + 2`, `p + 6` and `p + 8`.
    Quadruplet,
    /// A quadruplet, and the number 4 before or 4 after it.
    Quintuplet,
    /// A quadruplet, and the numbers 4 before and 4 after it.
    Sextuplet,
}

impl Tuplet {
    /// The kind with this many members, from 2 to 6.
    ///
    /// ```
    /// use parlor::primes::Tuplet;
    ///
    /// assert_eq!(Tuplet::of(3), Some(Tuplet::Triplet));
    /// assert_eq!(Tuplet::of(1), None);
    /// ```
    pub fn of(size: usize) -> Option<Self> {
        let all = [Self::Twin, Self::Triplet, Self::Quadruplet, Self::Quintuplet, Self::Sextuplet];
        all.into_iter().find(|tuplet| tuplet.size() == size)
    }

    /// How many members it has.
    pub fn size(self) -> usize {
        self as usize
    }

    /// How far the last member lies past the first.
    pub(crate) fn diameter(self) -> u64 {
        match self {
            Self::Twin => 2,
            Self::Triplet => 6,
            Self::Quadruplet => 8,
            Self::Quintuplet => 12,
            Self::Sextuplet => 16,
        }
    }

    /// Its one or two shapes. Each says how far every member lies past the first.
    pub(crate) fn patterns(self) -> impl Iterator<Item = &'static [u64]> {
        let shapes = [&STEPS_FROM_ONE[..self.size()], &STEPS_FROM_FIVE[..self.size()]];
        shapes.into_iter().filter(move |steps| steps.last() == Some(&self.diameter()))
    }

    /// The members of the tuplet that would start at `first`, which leaves room for them in a `u128`.
    #[inline(always)]
    pub(crate) fn members(self, first: u128) -> impl Iterator<Item = u128> {
        self.steps(first).iter().map(move |&step| first + u128::from(step))
    }

    /// Whether a tuplet starts at `first`, which leaves room for one in a `u128`.
    pub(crate) fn starts_at(self, first: u128) -> bool {
        self.fits(first, prime_u128)
    }

    /// Crosses off each survivor that is not the first of a tuplet of survivors. `origin` is
    /// added to the bitmap's numbers.
    ///
    /// The members have neighboring bits, so this is a matter of shifting and merging words.
    #[inline(always)]
    pub(crate) fn keep_first_members(self, origin: u128, bitmap: &mut Bitmap) {
        let interval = bitmap.interval();
        let has_bit =
            |n: u128| wheel::PRIMES.iter().all(|&prime| !(n as u64).is_multiple_of(prime));
        let never_first =
            u64::from_le_bytes([!wheel::mask(|first| self.fits(first.into(), has_bit)); 8]);
        // Masks in place of a loop of varying length, so that the words can go by in vectors.
        let is_member: [u64; 6] = array::from_fn(|n| if n < self.size() { u64::MAX } else { 0 });
        let storage = bitmap.storage();
        storage[interval.bytes() as usize] = u8::MAX;
        let words = storage.as_chunks_mut().0;
        // The last word is among the spare bytes.
        for index in 0..words.len() - 1 {
            // Only twins reach into the next byte, and they by one bit.
            let next = u64::from_le_bytes(words[index + 1]);
            let word = u64::from_le_bytes(words[index]);
            let mut crossed = never_first | word | word >> 1 | next << 63;
            for (member, bits) in is_member.into_iter().enumerate().skip(2) {
                crossed |= word >> member & bits;
            }
            words[index] = crossed.to_le_bytes();
        }
        // The bitmap knows nothing of members past its end.
        let edge = interval.first().max(interval.last().saturating_sub(self.diameter()));
        for first in edge..=interval.last() {
            if self.starts_at(origin + u128::from(first)) {
                bitmap.restore(first);
            }
        }
    }

    #[inline(always)]
    fn steps(self, first: u128) -> &'static [u64] {
        let steps = if first % 6 == 1 { &STEPS_FROM_ONE } else { &STEPS_FROM_FIVE };
        &steps[..self.size()]
    }

    /// Whether the steps from `first` make this kind's pattern, and land only on `wanted` numbers.
    fn fits(self, first: u128, wanted: impl Fn(u128) -> bool) -> bool {
        self.steps(first).last() == Some(&self.diameter()) && self.members(first).all(wanted)
    }
}
