//! Pollard's rho, in Brent's form.
//!
//! The walk `x → x² + c` modulo `n` is also a walk modulo each factor `p`, and that one runs into
//! its own track after about `√p` steps. Two places that are the same modulo `p` differ by a
//! multiple of it, which a greatest common divisor with `n` brings out.

use crate::primes::modular::montgomery::{Modulus, Residue};

/// Differences multiplied together for each common divisor taken, which costs as much as 30 steps.
const BATCH: u64 = 128;

/// A divisor of the odd composite `n`, other than 1 and `n`.
pub(super) fn divisor(n: u64) -> u64 {
    let modulus = Modulus::new(n);
    let mut c = modulus.one();
    loop {
        let divisor = walk(modulus, c, n);
        if divisor != n {
            return divisor;
        }
        c = modulus.add(c, modulus.one());
    }
}

/// A divisor of `n` above 1. It is `n` itself if the walk closes modulo every factor at once.
fn walk(modulus: Modulus<u64>, c: Residue<u64>, n: u64) -> u64 {
    let step = |x| modulus.add(modulus.square(x), c);
    let (mut x, mut batches) = (c, 1);
    loop {
        // A marker that is moved up at longer and longer intervals ends up on the loop.
        let marker = x;
        for _ in 0..batches {
            let (start, mut product) = (x, modulus.one());
            for _ in 0..BATCH {
                x = step(x);
                product = modulus.multiply(product, modulus.subtract(x, marker));
            }
            match modulus.common_divisor(product) {
                1 => {}
                divisor if divisor < n => return divisor,
                // The batch holds every factor, so its steps are taken again one at a time.
                _ => {
                    let places = std::iter::successors(Some(step(start)), |&x| Some(step(x)));
                    let mut divisors =
                        places.map(|x| modulus.common_divisor(modulus.subtract(x, marker)));
                    return divisors.find(|&divisor| divisor > 1).unwrap_or(n);
                }
            }
        }
        batches *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_close_pairs_powers_and_the_largest_products() {
        for n in [4099 * 4111, 4099u64.pow(3), 4099u64.pow(5), 4_294_967_291 * 4_294_967_279] {
            let divisor = divisor(n);
            assert!(1 < divisor && divisor < n && n.is_multiple_of(divisor), "{n}: {divisor}");
        }
    }
}
