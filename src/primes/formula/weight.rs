//! What each number adds to the formula's total: 1 for a count, or the number itself for a sum.
//!
//! The formula only needs the weight of a product to be the product of the weights, which is true
//! of both. So every term is written once, for any [`Weight`].
//!
//! Totals wrap around. The formula only adds, subtracts and multiplies them, so its result is right
//! modulo 2^64 or 2^128, and that is exact because the true count or sum is smaller.

use std::fmt::Debug;
use std::iter;
use std::num::Wrapping;
use std::ops::{Add, AddAssign, BitAnd, Mul, Neg, Sub, SubAssign};

use crate::primes::wheel::{self, RESIDUES};

/// A total in which every number weighs 1.
pub(crate) type Count = Wrapping<u64>;

/// A total in which every number weighs as much as it is.
pub(crate) type Sum = Wrapping<u128>;

/// The total weight of some numbers. The default is zero.
pub(crate) trait Weight:
    Additive + Mul<Output = Self> + Neg<Output = Self> + iter::Sum + PartialEq + Debug
{
    /// The weight of a part of one segment. It never wraps, and is as narrow as that allows, since
    /// the hot loops read tables of them.
    type Subtotal: Additive + BitAnd<Output = Self::Subtotal> + Into<u64>;

    /// The largest prime whose multiples are quicker to cross off with a pattern than one by one.
    /// After a pattern, the whole segment must be weighed again.
    const MAX_PATTERNED: u32;

    /// About how many times as long as a count the formula takes.
    const RELATIVE_COST: u64;

    /// The total that equals `amount`.
    fn new(amount: u64) -> Self;

    /// The low bits of `amount`, as a subtotal.
    fn subtotal(amount: u64) -> Self::Subtotal;

    /// What the number `n` weighs.
    fn weigh(n: u64) -> u64;

    /// What the set bits of a `word` of the wheel weigh, if it starts at the number `base`.
    fn weigh_word(word: u64, base: u64) -> u64;

    /// What the first `count` numbers of a list weigh, given the list's `running_sums` from 0.
    fn weigh_first(count: u16, running_sums: &[u64]) -> u64;

    /// The total that equals `sign`, which is 1 or -1.
    #[inline(always)]
    fn sign(sign: i64) -> Self {
        if sign < 0 { -Self::new(1) } else { Self::new(1) }
    }

    /// The weight of `n`, as a total.
    #[inline(always)]
    fn of(n: impl Into<u64>) -> Self {
        Self::new(Self::weigh(n.into()))
    }

    /// The weight of all of `numbers`.
    #[inline(always)]
    fn of_all(numbers: &[u32]) -> Self {
        Self::new(numbers.iter().map(|&n| Self::weigh(n.into())).sum())
    }
}

/// A plain number that can be added and subtracted.
pub(crate) trait Additive:
    Copy + Default + Send + Sync + Add<Output = Self> + Sub<Output = Self> + AddAssign + SubAssign
{
}

impl Additive for u32 {}
impl Additive for u64 {}
impl Additive for Count {}
impl Additive for Sum {}

impl Weight for Count {
    type Subtotal = u32;

    const MAX_PATTERNED: u32 = 250;
    const RELATIVE_COST: u64 = 1;

    #[inline(always)]
    fn new(amount: u64) -> Self {
        Self(amount)
    }

    #[inline(always)]
    fn subtotal(amount: u64) -> u32 {
        amount as u32
    }

    #[inline(always)]
    fn weigh(_: u64) -> u64 {
        1
    }

    #[inline(always)]
    fn weigh_word(word: u64, _: u64) -> u64 {
        word.count_ones().into()
    }

    #[inline(always)]
    fn weigh_first(count: u16, _: &[u64]) -> u64 {
        count.into()
    }
}

impl Weight for Sum {
    type Subtotal = u64;

    const MAX_PATTERNED: u32 = 30;
    const RELATIVE_COST: u64 = 3;

    #[inline(always)]
    fn new(amount: u64) -> Self {
        Self(amount.into())
    }

    #[inline(always)]
    fn subtotal(amount: u64) -> u64 {
        amount
    }

    #[inline(always)]
    fn weigh(n: u64) -> u64 {
        n
    }

    /// Adds up the offsets from `base` a binary digit at a time, as in column addition.
    #[inline(always)]
    fn weigh_word(word: u64, base: u64) -> u64 {
        let mut offsets = 0;
        for (digit, bits) in BITS_WITH_DIGIT.into_iter().enumerate() {
            offsets += u64::from((word & bits).count_ones()) << digit;
        }
        base * u64::from(word.count_ones()) + offsets
    }

    #[inline(always)]
    fn weigh_first(count: u16, running_sums: &[u64]) -> u64 {
        running_sums[usize::from(count)]
    }
}

/// For each binary digit, the bits of a word whose offset from the word's start has a 1 there.
const BITS_WITH_DIGIT: [u64; 8] = {
    let mut masks = [0; 8];
    let mut bit = 0;
    while bit < 64 {
        let offset = (bit / 8) as u64 * wheel::SIZE + RESIDUES[bit % 8] as u64;
        let mut digit = 0;
        while digit < masks.len() {
            masks[digit] |= (offset >> digit & 1) << bit;
            digit += 1;
        }
        bit += 1;
    }
    masks
};

/// The weight of a set of numbers, and that of all the products of two different ones.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pairs<W> {
    pub(super) singles: W,
    pub(super) products: W,
}

impl<W: Weight> Pairs<W> {
    #[inline(always)]
    pub(super) fn among(numbers: &[u32]) -> Self {
        let mut pairs = Self::default();
        for &n in numbers {
            pairs.include(Self { singles: W::of(n), products: W::default() });
        }
        pairs
    }

    /// Adds the numbers of `other`, none of which is in this set.
    #[inline(always)]
    pub(super) fn include(&mut self, other: Self) {
        self.products += other.products + self.singles * other.singles;
        self.singles += other.singles;
    }
}
