//! Whether one number is prime, and which primes are its neighbors.

pub(super) mod baillie_psw;
pub(super) mod trial;

use crate::parallel::cpu::{Cpu, kernel};
use trial::ODD_PRIMES;

/// Six in seven numbers have one of these as a factor.
const FIRST_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Groups of divisors tried before the Baillie-PSW test. More would cost more than they save.
const GROUPS_BEFORE_TEST: usize = 24;

/// Whether `n` is prime: greater than 1, and divisible only by 1 and itself.
///
/// It starts as one would on paper, by trying divisors. Going on that way could take billions of
/// divisions, so what the small primes leave open goes to the Baillie-PSW test, which takes a few
/// hundred multiplications. The answer is exact for every `u64`.
///
/// ```
/// use parlor::primes::prime;
///
/// assert!(prime(97));
/// assert!(!prime(91)); // 7 × 13
/// assert!(!prime(1));
/// assert!(prime(18_446_744_073_709_551_557));
/// ```
#[inline]
pub fn prime(n: u64) -> bool {
    if n.is_multiple_of(2) {
        n == 2
    } else if n < 64 {
        // Dividing would find that each of the first primes divides itself.
        ODD_PRIMES[..17].contains(&(n as u16))
    } else {
        kernel!(Cpu::best(), try_divisors(n)).unwrap_or_else(|| baillie_psw::passes_u64(n))
    }
}

/// Whether the odd number `n` is prime, if small divisors settle that. It is above the first group
/// of them.
#[inline(always)]
fn try_divisors(n: u64) -> Option<bool> {
    let is_within_reach = n < trial::LIMIT * trial::LIMIT;
    let groups = if is_within_reach { trial::GROUPS.len() } else { GROUPS_BEFORE_TEST };
    for divisors in &trial::GROUPS[..groups] {
        // Divisors come in pairs, and the smaller of a pair is at most the square root.
        if divisors.are_past_root(n) {
            return Some(true);
        }
        if divisors.any_divides(n) {
            return Some(false);
        }
    }
    is_within_reach.then_some(true)
}

/// The least prime above `n`, unless there is none below 2^64.
///
/// ```
/// use parlor::primes::next_prime;
///
/// assert_eq!(next_prime(97), Some(101));
/// assert_eq!(next_prime(18_446_744_073_709_551_557), None);
/// ```
pub fn next_prime(n: u64) -> Option<u64> {
    (n.checked_add(1)?..=u64::MAX).find(|&candidate| prime(candidate))
}

/// The greatest prime below `n`, unless `n` is 2 or less.
///
/// ```
/// use parlor::primes::previous_prime;
///
/// assert_eq!(previous_prime(97), Some(89));
/// assert_eq!(previous_prime(2), None);
/// ```
pub fn previous_prime(n: u64) -> Option<u64> {
    (2..n).rev().find(|&candidate| prime(candidate))
}

/// [`prime`] for any `u128`.
///
/// `false` is certain, and so is `true` below 2^64. Above that, `true` means a *probable prime*:
/// `n` passes the Baillie-PSW test. No composite is known to pass it, but that is not a proof.
///
/// ```
/// use parlor::primes::prime_u128;
///
/// assert!(prime_u128((1 << 127) - 1));
/// assert!(!prime_u128((1 << 67) - 1));
/// ```
pub fn prime_u128(n: u128) -> bool {
    match u64::try_from(n) {
        Ok(n) => prime(n),
        Err(_) => {
            let has_small_factor = FIRST_PRIMES.iter().any(|&p| n.is_multiple_of(p.into()));
            !has_small_factor && baillie_psw::passes_u128(n)
        }
    }
}
