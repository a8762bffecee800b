//! Lenstra's elliptic curve method.
//!
//! Modulo a factor `p`, the points of a curve form a group whose size is some number near `p`. If
//! that size has only small factors, then multiplying a point by every small prime reaches the
//! group's zero, whose `x` is a multiple of `p`. Each curve has another size, so each is a fresh
//! chance. Stage one multiplies by the small primes, and stage two allows for one larger prime.

mod edwards;
mod effort;

use std::sync::OnceLock;

use crate::primes::modular::montgomery::{Modulus, Residue};
use crate::primes::modular::word::Word;
use edwards::{Curves, Point};
use effort::{Effort, MOST_MULTIPLES, MOST_STEPS};

/// About five curves split the hardest `u64`. The chance that this many fail is below 10^-20.
const MOST_CURVES: usize = 300;

/// The arguments of [`Effort::new`] that were quickest for factors of 14, 17 and so on to 35 bits.
const LEVELS: [(u64, u64, u64); 8] = [
    (11, 30, 6),
    (19, 30, 14),
    (27, 90, 9),
    (49, 90, 14),
    (81, 150, 18),
    (128, 210, 30),
    (200, 210, 42),
    (330, 210, 70),
];

fn effort(level: usize) -> &'static Effort {
    static EFFORTS: [OnceLock<Effort>; LEVELS.len()] = [const { OnceLock::new() }; _];
    let (smooth, giant_step, giant_steps) = LEVELS[level];
    EFFORTS[level].get_or_init(|| Effort::new(smooth, giant_step, giant_steps))
}

/// A divisor of the odd composite `n`, other than 1 and `n`, if one of the curves finds any.
pub(super) fn divisor(n: u64) -> Option<u64> {
    // Most numbers have a factor well below their square root, so the first curves are cheap. A
    // number near 2^64 has lost no small factor, and is more often one that was made to be hard.
    let (first, last) = match n.ilog2() {
        ..33 => (0, 1),
        33..39 => (1, 2),
        39..51 => (2, 3),
        51..57 => (2, 4),
        57..61 => (3, 5),
        _ => (4, 6),
    };
    first_divisor(n, (first..MOST_CURVES).map(|level| level.min(last)))
}

/// The same for an `n` above 2^64, but only for a fraction of the time that the quadratic sieve
/// would take. That is enough for most numbers.
pub(super) fn small_divisor(n: u128) -> Option<u128> {
    /// What any curve costs, where its first stage costs as much as its bound.
    const SET_UP: u64 = 15;
    // The sieve's time grows about as quickly.
    let mut budget = (55.0 * (f64::from(n.ilog2() - 52) / 13.0).exp2() - 45.0) as u64;
    let levels = (2..).map(|level| level.min(LEVELS.len() - 1)).map_while(|level| {
        let (smooth, ..) = LEVELS[level];
        budget = budget.checked_sub(smooth + SET_UP)?;
        Some(level)
    });
    first_divisor(n, levels)
}

/// Tries a curve at each of the `levels`.
fn first_divisor<W: Word>(n: W, levels: impl Iterator<Item = usize>) -> Option<W> {
    let modulus = Modulus::new(n);
    let mut curves = Curves::new(modulus);
    for level in levels {
        if let Some(divisor) = search(modulus, curves.point(), effort(level)) {
            return Some(divisor);
        }
        curves.advance();
    }
    None
}

/// A divisor of the modulus, other than 1 and itself, if the curve of this point finds any.
fn search<W: Word>(m: Modulus<W>, point: Point<W>, effort: &Effort) -> Option<W> {
    let divisor_in = |residue| Some(m.common_divisor(residue)).filter(|&found| found > W::ONE);
    let point = stage_one(m, point, effort);
    if point.x == Residue::ZERO {
        return None;
    }
    divisor_in(point.x).or_else(|| {
        let products = stage_two(m, point, effort);
        match products.into_iter().fold(m.one(), |all, product| m.multiply(all, product)) {
            // Together they hold every factor, but one alone may not.
            all if all == Residue::ZERO => {
                products.into_iter().filter(|&product| product != all).find_map(divisor_in)
            }
            all => divisor_in(all),
        }
    })
}

/// Multiplies the point by the small primes.
fn stage_one<W: Word>(m: Modulus<W>, point: Point<W>, effort: &Effort) -> Point<W> {
    // `odd[i]` is the point times `2 i + 1`.
    let (mut odd, twice) = ([point; MOST_MULTIPLES], point.doubled(m));
    for i in 1..effort.multiples {
        odd[i] = odd[i - 1].plus(twice, m);
    }
    let mut product = point;
    for (place, digit) in effort.digits.iter().enumerate() {
        let multiple = odd[usize::from(digit.value.unsigned_abs() / 2)];
        let multiple = if digit.value < 0 { multiple.negated(m) } else { multiple };
        product = if place == 0 { multiple } else { product.plus(multiple, m) };
        // Only the last doubling is followed by an addition, so only it has its `t` worked out.
        for _ in 1..digit.shift {
            product = product.doubled(m);
        }
        product = product.doubled(m);
    }
    product
}

/// If `giant ± baby` times the point is zero modulo a factor, then `giant` and `baby` times it
/// have the same `y / z` there. So this multiplies together the differences of all such pairs.
fn stage_two<W: Word>(m: Modulus<W>, point: Point<W>, effort: &Effort) -> [Residue<W>; 4] {
    // `even[i]` is the point times `2 i + 2`.
    let mut even = [point.doubled(m); 5];
    let widest_gap = effort.gaps.iter().max().map_or(0, |&gap| usize::from(gap));
    for i in 1..widest_gap / 2 {
        even[i] = if i == 1 { even[0].doubled(m) } else { even[i - 1].plus(even[0], m) };
    }
    let mut heights = Fractions::new(m);
    let mut baby = point;
    for &gap in &effort.gaps {
        heights.push(baby.y, baby.z);
        baby = baby.plus(even[usize::from(gap / 2 - 1)], m);
    }
    let stride = baby.doubled(m);
    heights.push(stride.y, stride.z);
    let mut giant = stride.doubled(m);
    for _ in 1..effort.giant_steps {
        heights.push(giant.y, giant.z);
        giant = giant.plus(stride, m);
    }

    let heights = heights.over_common_denominator();
    let height = |place: u8| heights[usize::from(place) % MOST_STEPS];
    // Several products, so that no multiplication waits for the one before.
    let mut products = [m.one(); 4];
    for pairs in effort.pairs.as_chunks::<4>().0 {
        for (product, &[baby, giant]) in products.iter_mut().zip(pairs) {
            *product = m.multiply(*product, m.subtract(height(giant), height(baby)));
        }
    }
    products
}

/// Fractions that are being brought to a common denominator, so that one subtraction compares two.
struct Fractions<W> {
    modulus: Modulus<W>,
    len: usize,
    /// Each times the denominators before it.
    numerators: [Residue<W>; MOST_STEPS],
    denominators: [Residue<W>; MOST_STEPS],
    all_denominators: Residue<W>,
}

impl<W: Word> Fractions<W> {
    #[inline(always)]
    fn new(modulus: Modulus<W>) -> Self {
        let zeros = [Residue::ZERO; MOST_STEPS];
        Self {
            modulus,
            len: 0,
            numerators: zeros,
            denominators: zeros,
            all_denominators: modulus.one(),
        }
    }

    #[inline(always)]
    fn push(&mut self, numerator: Residue<W>, denominator: Residue<W>) {
        self.numerators[self.len] = self.modulus.multiply(numerator, self.all_denominators);
        self.denominators[self.len] = denominator;
        self.all_denominators = self.modulus.multiply(self.all_denominators, denominator);
        self.len += 1;
    }

    /// Each numerator times all the other denominators.
    #[inline(always)]
    fn over_common_denominator(&mut self) -> &[Residue<W>; MOST_STEPS] {
        let (m, mut later) = (self.modulus, self.modulus.one());
        for index in (0..self.len).rev() {
            self.numerators[index] = m.multiply(self.numerators[index], later);
            later = m.multiply(later, self.denominators[index]);
        }
        &self.numerators
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::primality::prime;

    /// Plain division would hide a fault here by finding the factor anyway, only slowly.
    #[test]
    fn one_curve_in_six_splits_the_hardest_numbers() {
        let primes: Vec<_> = (0..1 << 32).rev().filter(|&n| prime(n)).take(400).collect();
        let mut splits = 0;
        for pair in primes.chunks(2) {
            let n = pair[0] * pair[1];
            assert!(divisor(n).is_some_and(|found| pair.contains(&found)), "{n}");
            let modulus = Modulus::new(n);
            let mut curves = Curves::new(modulus);
            for _ in 0..6 {
                splits += usize::from(
                    search(modulus, curves.point(), effort(LEVELS.len() - 2)).is_some(),
                );
                curves.advance();
            }
        }
        assert!(splits >= 200, "{splits} of 1200");
    }

    /// A curve often finds two small factors at once, and must then give way to the next.
    #[test]
    fn the_curves_split_close_pairs_and_powers_of_small_primes() {
        let primes: Vec<_> = (8160..9000).filter(|&n| prime(n)).collect();
        for (index, &p) in primes.iter().enumerate() {
            let products = primes[..index].iter().map(|q| p * q);
            for n in products.chain([p.pow(3), p.pow(4)]) {
                let found = divisor(n).unwrap();
                assert!(1 < found && found < n && n.is_multiple_of(found), "{n}: {found}");
            }
        }
    }

    /// The quadratic sieve would hide a fault in the same way.
    #[test]
    fn the_curves_find_most_30_bit_factors_of_the_largest_numbers() {
        let large = (1 << 97) - 141;
        let primes = (0..1 << 30).rev().filter(|&n| prime(n)).take(100).map(u128::from);
        let found = primes.filter(|&p| small_divisor(p * large) == Some(p)).count();
        assert!(found >= 80, "{found} of 100");
    }
}
