//! Splits a number into primes.
//!
//! | Factors | Found by | In steps that grow with |
//! | --- | --- | --- |
//! | below 2^13 | [`trial`] division | the factor |
//! | larger ones | elliptic [`curves`] | less than any root of it |
//! | that a few curves miss, above 2^64 | the [`quadratic_sieve`] | the number, whatever its factors |

mod curves;
mod factors;
mod quadratic_sieve;

use super::primality::trial::{self, INVERSES, ODD_PRIMES};
use super::primality::{baillie_psw, prime_u128};
use crate::parallel::cpu::{Cpu, kernel};
pub use factors::Factors;

/// What trial division leaves has no room for two factors if it is below this.
const SURELY_PRIME: u64 = trial::LIMIT * trial::LIMIT;

/// The primes whose product is `n`, smallest first, each as often as it divides `n`.
///
/// There are none for 0 and 1.
///
/// ```
/// use parlor::primes::factor;
///
/// assert_eq!(*factor(360), [2, 2, 2, 3, 3, 5]);
/// assert_eq!(*factor(u64::MAX), [3, 5, 17, 257, 641, 65_537, 6_700_417]);
/// assert!(factor(1).is_empty());
/// ```
#[inline]
pub fn factor(n: u64) -> Factors {
    let mut factors = Factors::new();
    add_factors(n, &mut factors);
    factors
}

/// [`factor`] without the copy of its result, which for a small `n` costs nearly as much.
#[inline]
pub(crate) fn with_factors<T>(n: u64, take: impl FnOnce(&[u64]) -> T) -> T {
    let mut factors = Factors::new();
    add_factors(n, &mut factors);
    take(&factors)
}

#[inline]
fn add_factors(n: u64, factors: &mut Factors) {
    if n > 1 {
        match kernel!(Cpu::best(), divide_out(n, factors)) {
            1 => {}
            rest if rest < SURELY_PRIME => factors.push(rest),
            rest => {
                split(rest, factors);
                factors.sort();
            }
        }
    }
}

/// Moves the small factors of the positive number `n` to `factors`, and returns what is left:
/// 1, a prime, or a number with no factor below [`trial::LIMIT`].
#[inline(always)]
fn divide_out(mut n: u64, factors: &mut Factors) -> u64 {
    for _ in 0..n.trailing_zeros() {
        factors.push(2);
    }
    n >>= n.trailing_zeros();
    for divisors in &trial::GROUPS {
        if divisors.are_past_root(n) {
            break;
        }
        if !divisors.any_divides(n) {
            continue;
        }
        let mut lanes = divisors.dividing(n);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % divisors.primes.len();
            factors.push(divisors.primes[lane].into());
            (n, _) = divisors.quotient(lane, n);
            let (_, divides_again) = divisors.quotient(lane, n);
            lanes ^= u32::from(!divides_again) << lane;
        }
    }
    n
}

/// Adds the factors of `n`, which trial division has left.
fn split(n: u64, factors: &mut Factors) {
    if n < SURELY_PRIME || baillie_psw::passes_u64(n) {
        factors.push(n);
    } else {
        let divisor = proper_divisor(n);
        split(divisor, factors);
        split(n / divisor, factors);
    }
}

/// A divisor of the odd composite `n`, other than 1 and `n`.
fn proper_divisor(n: u64) -> u64 {
    // A curve may find both halves of a square at once, which tells nothing.
    let root = n.isqrt();
    if root * root == n {
        return root;
    }
    // No number is known that the curves fail on, but only plain division is sure to end.
    let divides = |&divisor: &u64| n.is_multiple_of(divisor);
    curves::divisor(n).or_else(|| (trial::LIMIT..root).find(divides)).unwrap_or(root)
}

/// [`factor`] for any `u128`. The hardest take a few milliseconds.
///
/// A factor above 2^64 is a probable prime, as [`prime_u128`] explains.
///
/// ```
/// use parlor::primes::factor_u128;
///
/// assert_eq!(factor_u128((1 << 67) - 1), [193_707_721, 761_838_257_287]);
/// ```
pub fn factor_u128(n: u128) -> Vec<u128> {
    let mut factors = Vec::new();
    if n > 1 {
        split_u128(divide_out_u128(n, &mut factors), &mut factors);
    }
    factors.sort_unstable();
    factors
}

/// Moves small factors of the positive number `n` to `factors`, and returns what is left: a
/// number below 2^64, or one that none of the [`ODD_PRIMES`] divides.
fn divide_out_u128(mut n: u128, factors: &mut Vec<u128>) -> u128 {
    factors.extend(std::iter::repeat_n(2, n.trailing_zeros() as usize));
    n >>= n.trailing_zeros();
    for (&prime, &inverse) in ODD_PRIMES.iter().zip(&INVERSES) {
        if u64::try_from(n).is_ok() {
            break;
        }
        while n.wrapping_mul(inverse).checked_mul(prime.into()).is_some() {
            factors.push(prime.into());
            n = n.wrapping_mul(inverse);
        }
    }
    n
}

/// Adds the factors of `n`, which trial division has left.
fn split_u128(n: u128, factors: &mut Vec<u128>) {
    if let Ok(n) = u64::try_from(n) {
        factors.extend(factor(n).iter().map(|&prime| u128::from(prime)));
    } else if prime_u128(n) {
        factors.push(n);
    } else {
        let divisor = exact_root(n)
            .or_else(|| curves::small_divisor(n))
            .unwrap_or_else(|| quadratic_sieve::divisor(n));
        split_u128(divisor, factors);
        split_u128(n / divisor, factors);
    }
}

/// A number of which `n` is a higher power, if there is one. The quadratic sieve cannot split the
/// power of a prime. Trial division has left no room for an 11th power.
fn exact_root(n: u128) -> Option<u128> {
    // From the cube root on, a float is off by less than 1/50.
    let rounded = |degree| ((n as f64).powf(1.0 / f64::from(degree)).round() as u128, degree);
    let mut roots = [(n.isqrt(), 2), rounded(3), rounded(5), rounded(7)].into_iter();
    roots.find(|&(root, degree)| root.checked_pow(degree) == Some(n)).map(|(root, _)| root)
}
