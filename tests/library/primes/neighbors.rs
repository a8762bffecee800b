//! Whether a number is prime, and the next, the previous and the nth prime.

use parlor::primes::{Error, Options, count_primes, next_prime, nth_prime, previous_prime, prime};
use proptest::prelude::*;

use super::support::{by_trial_division, e, magnitude, on, seeded};

#[test]
fn small_primes_know_their_neighbors_and_their_places() {
    let primes: Vec<_> = (0..12_000).filter(|&n| by_trial_division(n)).collect();
    for n in 0..11_000 {
        assert_eq!(next_prime(n), primes.iter().copied().find(|&p| p > n));
        assert_eq!(previous_prime(n), primes.iter().copied().rfind(|&p| p < n));
    }
    for (n, &p) in (1..).zip(&primes) {
        assert_eq!(nth_prime(n, &Options::default()), Ok(p));
    }
}

#[test]
fn prime_agrees_with_division_where_its_methods_change() {
    // The squares of the last divisors that are tried and of the first that is not, and 32 bits.
    for middle in [8147 * 8147, 8160 * 8160, 8161 * 8161, 8171 * 8171, 1 << 32] {
        for n in middle - 500..middle + 500 {
            assert_eq!(prime(n), by_trial_division(n), "{n}");
        }
    }
}

#[test]
fn the_answers_end_with_the_last_prime() {
    let last = u64::MAX - 58;
    assert_eq!([next_prime(last - 1), previous_prime(u64::MAX)], [Some(last); 2]);
    assert_eq!([next_prime(last), next_prime(u64::MAX)], [None; 2]);
    assert_eq!(nth_prime(0, &Options::default()), Err(Error::NoSuchPrime));
    for n in [426 * e(15), u64::MAX] {
        assert_eq!(nth_prime(n, &Options::default()), Err(Error::NoSuchPrime));
    }
}

#[test]
fn finds_the_published_nth_primes() {
    for (n, expected) in [(e(6), 15_485_863), (e(9), 22_801_763_489), (e(12), 29_996_224_275_833)] {
        assert_eq!(nth_prime(n, &Options::default()), Ok(expected));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_nth_prime_is_where_the_count_reaches_n(n in magnitude(28), threads in 1..4usize) {
        let p = nth_prime(n + 1, &on(threads))?;
        prop_assert!(prime(p));
        prop_assert_eq!(count_primes(1, p, &on(threads)), Ok(n + 1));
    }
}
