//! Finds the nth prime: estimate where it is, count the primes up to there, and close in.
//!
//! Near `x` about one number in `ln x` is prime. Adding up those chances gives the logarithmic
//! integral, which also counts a half for each prime's square, a third for each cube and so on.
//! Riemann's function takes those out again, and is then off by less than `√x`.

use std::f64::consts::EULER_GAMMA;

use super::options::{Error, Options};
use super::primality::{next_prime, previous_prime};
use super::questions::count_primes;
use super::totals::memory_to_count;
use crate::monitor::Monitor;

/// Stepping over this many primes, one by one, is as quick as another count.
const MOST_STEPS: u64 = 64;

/// The first values of `k` and Möbius's `μ(k)` where that is not 0. Later ones add less than the
/// estimate is off by anyway.
const MOBIUS: [(f64, f64); 4] = [(1.0, 1.0), (2.0, -1.0), (3.0, -1.0), (5.0, -1.0)];

/// Each of Newton's steps doubles the digits that are right, and the first guess has one.
const NEWTON_STEPS: usize = 6;

/// The `n`th prime, where 2 is the first. It takes about as long as counting the primes up to it.
///
/// # Errors
///
/// Fails if there is no such prime below 2^64, and stops when the monitor cancels.
///
/// ```
/// use parlor::primes::{Error, Options, nth_prime};
///
/// assert_eq!(nth_prime(1_000_000, &Options::default()), Ok(15_485_863));
/// assert_eq!(nth_prime(u64::MAX, &Options::default()), Err(Error::NoSuchPrime));
/// ```
pub fn nth_prime(n: u64, options: &Options<'_>) -> Result<u64, Error> {
    let x = first_guess(n)?;
    let count = count_primes(0, x, options)?;
    let quiet = NoProgress(options.monitor);
    close_in(n, x, count, &options.monitor(&quiet))
}

/// The bytes without which [`nth_prime`] cannot find the `n`th.
pub(crate) fn memory_for_nth(n: u64) -> usize {
    memory_to_count(0, first_guess(n).unwrap_or(0).into())
}

/// A number near the `n`th prime, unless it is plain that there is none.
fn first_guess(n: u64) -> Result<u64, Error> {
    let top = u64::MAX as f64;
    match n {
        0 => Err(Error::NoSuchPrime),
        1..=MOST_STEPS => Ok(0),
        _ if n as f64 > estimate_count(top) + top.sqrt() => Err(Error::NoSuchPrime),
        _ => Ok(estimate_nth(n)),
    }
}

/// About how many primes are at most `x`, which is at least 2.
fn estimate_count(x: f64) -> f64 {
    MOBIUS.iter().map(|(k, sign)| sign / k * logarithmic_integral(x.ln() / k)).sum()
}

/// About where the `n`th prime lies, for `n` of at least 3, and at most `u64::MAX`.
fn estimate_nth(n: u64) -> u64 {
    let n = n as f64;
    let mut x = n * n.ln();
    for _ in 0..NEWTON_STEPS {
        x += (n - estimate_count(x)) * x.ln();
    }
    x as u64
}

/// `li(x) = γ + ln ln x + Σ (ln x)^k / (k · k!)`, given `ln x`.
fn logarithmic_integral(ln_x: f64) -> f64 {
    let (mut sum, mut term, mut k) = (0.0, ln_x, 1.0);
    while term > sum * f64::EPSILON {
        sum += term / k;
        k += 1.0;
        term *= ln_x / k;
    }
    EULER_GAMMA + ln_x.ln() + sum
}

/// The `n`th prime, given the `count` of primes up to `x`.
///
/// Each leap is as long as the missing or surplus primes should take, and misses by about the
/// square root of their number. So millions become thousands, and then dozens.
fn close_in(n: u64, mut x: u64, mut count: u64, options: &Options<'_>) -> Result<u64, Error> {
    while count.abs_diff(n) > MOST_STEPS {
        let average_gap = (x as f64).ln().max(1.0);
        let leap = (count.abs_diff(n) as f64 * average_gap) as u64;
        if count > n {
            // Primes are denser further down, so a long leap back would overshoot.
            let target = x - leap.min(x / 2);
            count -= count_primes(target + 1, x, options)?;
            x = target;
        } else if x < u64::MAX {
            let target = x.saturating_add(leap);
            count += count_primes(x + 1, target, options)?;
            x = target;
        } else {
            return Err(Error::NoSuchPrime);
        }
    }
    let nth = if count < n {
        (count..n).try_fold(x, |x, _| next_prime(x))
    } else {
        // `u64::MAX` is not prime, so nothing is missed if the sum stops there.
        (n..=count).try_fold(x.saturating_add(1), |x, _| previous_prime(x))
    };
    nth.ok_or(Error::NoSuchPrime)
}

/// Keeps the short counts from starting the progress bar over.
struct NoProgress<'a>(&'a dyn Monitor);

impl Monitor for NoProgress<'_> {
    fn is_canceled(&self) -> bool {
        self.0.is_canceled()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_are_off_by_less_than_the_square_root() {
        for (n, nth) in [
            (100, 541),
            (1_000_000, 15_485_863),
            (100_000_000_000_000, 3_475_385_758_524_527),
            (425_656_284_035_217_743, 18_446_744_073_709_551_557u64),
        ] {
            assert!((estimate_count(nth as f64) - n as f64).abs() < nth.isqrt() as f64, "{n}");
            assert!(estimate_nth(n).abs_diff(nth) < 2 * nth.isqrt(), "{n}");
        }
    }

    #[test]
    fn closes_in_from_far_above_and_below() {
        for (x, count) in [(0, 0), (1_000_000, 78_498), (1_000_000_000, 50_847_534)] {
            assert_eq!(close_in(1_000_000, x, count, &Options::default()), Ok(15_485_863));
            assert_eq!(close_in(1, x, count, &Options::default()), Ok(2));
        }
    }

    #[test]
    fn the_last_prime_is_found_and_none_after_it() {
        let all = 425_656_284_035_217_743;
        assert!(first_guess(all).is_ok());
        for (x, count) in [(u64::MAX, all), (u64::MAX - 1_000_000, all - 22_475)] {
            let nth = |n| close_in(n, x, count, &Options::default());
            assert_eq!(nth(all), Ok(u64::MAX - 58));
            assert_eq!([nth(all + 1), nth(all + 1000)], [0; 2].map(|_| Err(Error::NoSuchPrime)));
        }
    }
}
