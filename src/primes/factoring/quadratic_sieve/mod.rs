//! The self-initializing quadratic sieve, after Contini's thesis (1997).
//!
//! If `x² ≡ y²` modulo `n`, then half of the time `x − y` shares a proper divisor with `n`. Such a
//! pair is put together from *relations*: squares that are congruent to a product of small primes.
//!
//! | Step | Module |
//! | --- | --- |
//! | Pick the small primes | [`factor_base`] |
//! | Make polynomials whose values are small, and congruent to squares | [`polynomial`] |
//! | Find the values that split into those primes | [`sieve`] |
//! | Pair up those that have one larger prime, and take the square root | [`relations`] |
//! | Find relations whose product is a square | [`matrix`] |
//!
//! Below 2^128 all the primes fit in 16 bits, so [`lanes`] works modulo sixteen of them at once.

mod factor_base;
mod lanes;
mod matrix;
mod polynomial;
mod relations;
mod sieve;
mod tuning;

use factor_base::FactorBase;
use polynomial::{Family, LeadingCoefficients};
use relations::Relations;
use sieve::Sieve;
use tuning::Tuning;

/// A divisor of `n`, other than 1 and `n`.
///
/// `n` is above 2^64, has two different prime factors, and has none that trial division tries.
pub(super) fn divisor(n: u128) -> u128 {
    let mut tuning = Tuning::for_bits(n.ilog2() + 1);
    loop {
        match attempt(n, tuning) {
            Some(divisor) => return divisor,
            None => tuning = tuning.roomier(),
        }
    }
}

/// Sieves until a divisor turns up or, as may happen with very few primes, the polynomials run out.
fn attempt(n: u128, tuning: Tuning) -> Option<u128> {
    let base = FactorBase::new(n, tuning.groups);
    let (mut sieve, mut relations) = (Sieve::new(&base, tuning), Relations::new(n, &base));
    for a_factors in LeadingCoefficients::new(&base, tuning) {
        let mut family = Family::new(&base, a_factors, tuning.half_width);
        loop {
            if let Some(divisor) = sieve.search(&family, |relation| relations.add(relation)) {
                return Some(divisor);
            }
            if !family.advance() {
                break;
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::primality::prime_u128;
    use crate::random::Dice;

    /// A second attempt would hide a bad row of the tuning, and curves would hide the small sizes.
    #[test]
    fn the_first_attempt_splits_products_of_every_length() {
        let mut dice = Dice::seeded(24);
        let mut prime = |bits: u32| {
            let below_the_top = dice.up_to(1 << (bits - 3));
            (2..(1 << bits) - u128::from(below_the_top)).rfind(|&n| prime_u128(n)).unwrap()
        };
        for bits in 65..=128 {
            let (p, q) = (prime(bits / 2), prime(bits - bits / 2));
            let found = attempt(p * q, Tuning::for_bits(bits));
            assert!(found == Some(p) || found == Some(q), "{p} × {q}: {found:?}");
        }
    }

    #[test]
    fn repeated_factors_are_no_obstacle() {
        let (p, q) = (4_294_967_291, 1_000_003);
        for n in [p * p * q, p * q * q * q, p * p * p * q] {
            let found = divisor(n);
            assert!(1 < found && found < n && n.is_multiple_of(found), "{n}: {found}");
        }
    }
}
