//! Answers questions about the primes below 2^128, on all cores, in bounded memory.
//!
//! | Question | Function |
//! | --- | --- |
//! | Is this number prime? What are its factors? | [`prime`], [`factor`] |
//! | Which primes lie in this range? | [`all_primes`] as text, [`primes_between`] as numbers |
//! | How many? What is their sum? | [`count_primes`], [`sum_primes`] |
//! | Which twins, triplets and so on? How many? | [`all_tuplets`], [`count_tuplets`] |
//! | Which prime is the nearest, or the millionth? | [`next_prime`], [`previous_prime`], [`nth_prime`] |
//!
//! Those on `u64` are exact. Most have a twin for larger numbers, such as [`factor_u128`], and above
//! 2^64 a prime means a probable one: see [`prime_u128`].
//!
//! `docs/primes.md` explains the algorithms. This is where they are:
//!
//! | Module | Job |
//! | --- | --- |
//! | `ranges`, `ranges_u128`, `iterator`, `sum`, `options` | The questions about a range, their results and their errors |
//! | `plan`, `sizes` | Stretches, costs and thread counts; every size that tunes them |
//! | `search`, `slice`, `buffers`, `stage` | The pipeline, reuse of its memory, and its progress |
//! | `target`, `tuplets` | What lets one pipeline find either primes or tuplets |
//! | `interval`, `wheel`, `bitmap`, `decimal` | Ranges, and how numbers become bits and then text |
//! | `sieve` | Crossing off |
//! | `primality`, `baillie_psw` | Testing one number |
//! | `montgomery`, `word` | Modular arithmetic, for both widths |
//! | `formula` | Counts and sums by Gourdon's formula |
//! | `nth`, `estimate` | The nth prime, and Riemann's function |
//! | `factoring` | Trial division, rho, elliptic curves and the quadratic sieve |

mod baillie_psw;
mod bitmap;
mod buffers;
mod decimal;
mod estimate;
mod factoring;
mod formula;
mod interval;
mod iterator;
mod montgomery;
mod nth;
mod options;
mod plan;
mod primality;
mod ranges;
mod ranges_u128;
mod search;
mod sieve;
mod sizes;
mod slice;
mod stage;
mod sum;
mod target;
mod tuplets;
mod wheel;
mod word;

pub(crate) use factoring::with_factors;
pub use factoring::{Factors, factor, factor_u128};
pub use iterator::{Primes, primes_between};
pub use nth::{NthPrimeError, nth_prime};
pub use options::{Error, Options, RangeError, TupletError};
pub use primality::{
    next_prime, next_prime_u128, previous_prime, previous_prime_u128, prime, prime_u128,
};
pub use ranges::{all_primes, all_tuplets, count_primes, count_tuplets};
pub use ranges_u128::{
    all_primes_u128, all_tuplets_u128, count_primes_u128, count_tuplets_u128, sum_primes,
};
pub use sum::PrimeSum;
pub use tuplets::Tuplet;

pub(crate) use nth::memory_for_nth;
pub(crate) use ranges::{memory_to_count, memory_to_find, memory_to_sum};
