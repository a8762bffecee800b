//! The small primes that relations are made of.
//!
//! The sieve works on `k n`, for a small multiplier `k`. An odd prime can divide `y² − k n` only
//! if `k n` is a square modulo that prime, which holds for about half of them.

use super::lanes::{LANES, Lanes, Moduli};
use crate::parallel::bits::set_bits;
use crate::primes::primality::trial::{INVERSES, ODD_PRIMES};

/// Larger multipliers make the values grow by more than they can repay.
const MULTIPLIER_LIMIT: u16 = 128;

/// The groups of primes by which a multiplier is judged. Later ones hardly tell.
const JUDGING_GROUPS: usize = 2;

/// Sixteen primes of the factor base.
pub(super) struct Group {
    pub(super) moduli: Moduli,
    /// A square root of `k n` modulo each, as an ordinary remainder.
    pub(super) roots: Lanes,
}

pub(super) struct FactorBase {
    /// `k`, which makes `k n` one more than a multiple of 4.
    pub(super) multiplier: u16,
    /// `(k n − 1) / 4`, modulo 2^128.
    pub(super) quarter: u128,
    /// The logarithm of `k n` to base 2.
    pub(super) bits: f64,
    /// Odd, and in increasing order.
    pub(super) primes: Vec<u16>,
    /// Of each prime, modulo 2^128.
    pub(super) inverses: Vec<u128>,
    /// The same primes again.
    pub(super) groups: Vec<Group>,
}

impl FactorBase {
    /// At most so many `groups` of primes for the odd number `n`.
    pub(super) fn new(n: u128, groups: usize) -> Self {
        let multiplier = best_multiplier(n);
        let product = |m: &Moduli| m.multiply(m.long_residue(n), m.residue(multiplier));
        let usable = ODD_PRIMES.as_chunks().0.iter().enumerate().flat_map(|(group, &primes)| {
            let m = Moduli::new(primes);
            let (squares, zeros) = kinds(&m, product(&m));
            set_bits((squares | zeros).into()).map(move |lane| group * LANES + lane)
        });
        let (mut primes, inverses): (Vec<_>, Vec<_>) =
            usable.take(groups * LANES).map(|index| (ODD_PRIMES[index], INVERSES[index])).unzip();
        primes.truncate(primes.len() / LANES * LANES);
        let group = |&primes| {
            let moduli = Moduli::new(primes);
            Group { moduli, roots: moduli.square_roots(product(&moduli)) }
        };
        let k = u128::from(multiplier);
        Self {
            multiplier,
            quarter: (n / 4).wrapping_mul(k).wrapping_add(n % 4 * k / 4),
            bits: (n as f64 * f64::from(multiplier)).log2(),
            groups: primes.as_chunks().0.iter().map(group).collect(),
            primes,
            inverses,
        }
    }
}

/// A bit for each lane in which `a` is a square other than zero, and for each in which it is zero.
fn kinds(moduli: &Moduli, a: Lanes) -> (u32, u32) {
    (moduli.squares(a), a.simd_eq(Lanes::splat(0)).to_bitmask())
}

/// Knuth and Schroeppel's choice: the `k` for which small primes are expected to take the most bits
/// out of a value, less the bits that `k` adds to it.
fn best_multiplier(n: u128) -> u16 {
    let judges: [_; JUDGING_GROUPS] = std::array::from_fn(|group| {
        let primes: [u16; LANES] = ODD_PRIMES.as_chunks().0[group];
        let moduli = Moduli::new(primes);
        (moduli, moduli.long_residue(n), primes.map(|p| f32::from(p).log2() / f32::from(p - 1)))
    });
    let score = |k: u16| {
        let twos = if k.wrapping_mul(n as u16) % 8 == 1 { 2.0 } else { 0.0 };
        let mut bits = twos - f32::from(k).log2() / 2.0;
        for (moduli, n, bits_per_root) in &judges {
            let (squares, zeros) = kinds(moduli, moduli.multiply(*n, moduli.residue(k)));
            let sum = |lanes: u32| set_bits(lanes.into()).map(|i| bits_per_root[i]).sum::<f32>();
            bits += 2.0 * sum(squares) + 0.75 * sum(zeros);
        }
        bits
    };
    let first = (n % 4) as u16;
    let scores = (first..MULTIPLIER_LIMIT).step_by(4).map(|k| (score(k), k));
    scores.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(first, |(_, k)| k)
}
