//! The first odd primes, which every method of factoring starts from. They are found while compiling.

use crate::primes::modular::word::word_inverse;

/// The quadratic sieve can use about half of them, and wants up to 496.
const COUNT: usize = 1152;

pub(crate) static ODD_PRIMES: [u16; COUNT] = {
    let mut primes = [3; COUNT];
    let (mut found, mut candidate, mut tried) = (1, 5u16, 0);
    while found < COUNT {
        let divisor = primes[tried];
        if divisor * divisor > candidate {
            primes[found] = candidate;
            (found, candidate, tried) = (found + 1, candidate + 2, 0);
        } else if candidate.is_multiple_of(divisor) {
            (candidate, tried) = (candidate + 2, 0);
        } else {
            tried += 1;
        }
    }
    primes
};

/// The [`word_inverse`] of each. Multiplying a multiple of the prime by it gives the quotient.
pub(crate) static INVERSES: [u128; COUNT] = {
    let (mut inverses, mut index) = ([0; COUNT], 0);
    while index < COUNT {
        inverses[index] = word_inverse(ODD_PRIMES[index] as u128);
        index += 1;
    }
    inverses
};
