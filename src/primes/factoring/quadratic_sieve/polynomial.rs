//! The polynomials that are sieved: `a x² + b x + c`, with `b² − 4 a c = k n`.
//!
//! `4 a` times a value is `(2 a x + b)² − k n`, and so a square modulo `n`. Values grow with `x`, so
//! it pays to change polynomials often. If `a` is a product of `s` primes of the factor base, then
//! `b` is a sum of `s` terms, and any signs will do for them. That makes a *family* of 2^(s−1)
//! polynomials, in which one addition for each prime takes its roots from one to the next.

use std::collections::HashSet;
use std::ops::Range;

use super::factor_base::FactorBase;
use super::lanes::{LANES, Lanes};
use super::tuning::Tuning;
use crate::primes::modular::word::word_inverse;
use crate::random::Dice;

/// After so many choices in a row that were made before, there are taken to be no others.
const MOST_REPEATS: usize = 200;

/// How many primes on either side of the ideal one the factors of `a` are drawn from.
const SPREAD: usize = 12;

/// Yields different values of `a`, each as the indices of its primes in the factor base.
pub(super) struct LeadingCoefficients<'a> {
    base: &'a FactorBase,
    /// The `a` that keeps the values smallest.
    ideal: f64,
    factors: usize,
    /// Where all but the last factor are drawn from. The last brings `a` close to the ideal.
    pool: Range<usize>,
    dice: Dice,
    used: HashSet<Vec<usize>>,
}

impl<'a> LeadingCoefficients<'a> {
    pub(super) fn new(base: &'a FactorBase, tuning: Tuning) -> Self {
        let bits = (base.bits - 1.0) / 2.0 - f64::from(tuning.half_width).log2();
        let factors = (bits / tuning.a_factor_bits).round();
        let middle = index_near(base, (bits / factors).exp2());
        Self {
            base,
            ideal: bits.exp2(),
            factors: factors as usize,
            pool: middle.saturating_sub(SPREAD)..base.primes.len().min(middle + SPREAD),
            dice: Dice::seeded(tuning.seed),
            used: HashSet::new(),
        }
    }

    /// One try, which fails if it repeats a prime or an earlier choice.
    fn choose(&mut self) -> Option<Vec<usize>> {
        let Self { base, pool, dice, .. } = self;
        let draw = |_| pool.start + dice.up_to(pool.len() as u64 - 1) as usize;
        let mut indices: Vec<_> = (1..self.factors).map(draw).collect();
        let product: f64 = indices.iter().map(|&index| f64::from(base.primes[index])).product();
        indices.push(index_near(base, self.ideal / product));
        indices.sort_unstable();
        let is_usable = indices.is_sorted_by(|a, b| a < b)
            && indices.iter().all(|&index| !base.multiplier.is_multiple_of(base.primes[index]));
        (is_usable && self.used.insert(indices.clone())).then_some(indices)
    }
}

impl Iterator for LeadingCoefficients<'_> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        (0..MOST_REPEATS).find_map(|_| self.choose())
    }
}

fn index_near(base: &FactorBase, size: f64) -> usize {
    base.primes.partition_point(|&prime| f64::from(prime) < size).min(base.primes.len() - 1)
}

/// The polynomials that share an `a`, one at a time.
pub(super) struct Family<'a> {
    base: &'a FactorBase,
    /// The indices of the primes of `a`.
    pub(super) a_factors: Vec<usize>,
    a: i64,
    b: i64,
    c: i128,
    half_width: u16,
    /// `b` is the sum of these, each with a sign.
    terms: Vec<i64>,
    /// For each term and then each group, how far the roots move when the term's sign changes.
    moves: Vec<Lanes>,
    /// For each group, the two positions below each prime at which it divides the value. Position
    /// 0 is `x = −half_width`. They mean nothing for the primes of `a`.
    pub(super) roots: Vec<[Lanes; 2]>,
    /// How many polynomials came before this one.
    index: usize,
}

impl<'a> Family<'a> {
    pub(super) fn new(base: &'a FactorBase, a_factors: Vec<usize>, half_width: u16) -> Self {
        let a: i64 = a_factors.iter().map(|&index| i64::from(base.primes[index])).product();
        let mut terms: Vec<_> = a_factors.iter().map(|&index| term(base, a, index)).collect();
        // `b` must be odd. The other square root's term differs from this one by the odd `a`.
        if terms.iter().sum::<i64>() % 2 == 0 {
            terms[0] = a - terms[0];
        }
        let b = terms.iter().sum();

        let groups = base.groups.len();
        let mut moves = vec![Lanes::splat(0); terms.len() * groups];
        let mut roots = Vec::with_capacity(groups);
        for (index, group) in base.groups.iter().enumerate() {
            let m = &group.moduli;
            // Multiplying an ordinary remainder by this gives an ordinary remainder.
            let over_2a = m.reciprocal(m.long_residue(2 * a as u64));
            let mut middle = m.remainders(m.residue(half_width));
            for (number, &term) in terms.iter().enumerate() {
                let share = m.remainders(m.multiply(m.long_residue(term as u64), over_2a));
                moves[number * groups + index] = m.add(share, share);
                middle = m.subtract(middle, share);
            }
            // The quadratic formula: `(−b ± √(k n)) / 2 a`.
            let spread = m.multiply(group.roots, over_2a);
            roots.push([m.add(middle, spread), m.subtract(middle, spread)]);
        }
        let c = constant_term(base, a, b);
        Self { base, a_factors, a, b, c, half_width, terms, moves, roots, index: 0 }
    }

    /// Goes on to the next polynomial, and says whether there was one. The signs follow a Gray
    /// code, so only one changes. The last never does, since `−b` gives the same values as `b`.
    pub(super) fn advance(&mut self) -> bool {
        self.index += 1;
        let number = self.index.trailing_zeros() as usize;
        if number == self.terms.len() - 1 {
            return false;
        }
        let turns_negative = self.index >> number & 2 == 0;
        self.b += if turns_negative { -2 } else { 2 } * self.terms[number];
        self.c = constant_term(self.base, self.a, self.b);
        let moves = &self.moves[number * self.roots.len()..];
        for ((roots, group), &step) in self.roots.iter_mut().zip(&self.base.groups).zip(moves) {
            let m = &group.moduli;
            let back = if turns_negative { m.primes - step } else { step };
            roots.iter_mut().for_each(|root| *root = m.subtract(*root, back));
        }
        true
    }

    #[inline]
    pub(super) fn value(&self, position: u16) -> i128 {
        let x = i128::from(i32::from(position) - i32::from(self.half_width));
        i128::from(self.a) * (x * x) + i128::from(self.b) * x + self.c
    }

    /// The number whose square is `4 a` times the value, modulo `n`.
    pub(super) fn square_root(&self, position: u16) -> u128 {
        let x = i128::from(position) - i128::from(self.half_width);
        (2 * i128::from(self.a) * x + i128::from(self.b)).unsigned_abs()
    }
}

/// A square root of `k n` modulo the prime at `index`, and a multiple of the other primes of `a`.
fn term(base: &FactorBase, a: i64, index: usize) -> i64 {
    let (group, others) = (&base.groups[index / LANES], a / i64::from(base.primes[index]));
    let m = &group.moduli;
    let quotients = m.multiply(group.roots, m.reciprocal(m.long_residue(others as u64)));
    others * i64::from(quotients.to_array()[index % LANES])
}

/// `(b² − k n) / 4 a`. The division is exact and its result fits, so the steps may wrap around.
fn constant_term(base: &FactorBase, a: i64, b: i64) -> i128 {
    let quarter = (u128::from(b.unsigned_abs()).pow(2) / 4).wrapping_sub(base.quarter);
    quarter.wrapping_mul(word_inverse(a as u128)).cast_signed()
}
