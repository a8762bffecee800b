//! Answers questions about primes of any size, on all cores, in bounded memory.
//!
//! | Question | Function |
//! | --- | --- |
//! | Is this number prime? What are its factors? | [`prime`], [`factor`] |
//! | Which primes lie in this range? | [`all_primes`] as text, [`primes_between`] as numbers |
//! | How many? What is their sum? | [`count_primes`], [`sum_primes`] |
//! | Which twins, triplets and so on? How many? | [`all_tuplets`], [`count_tuplets`] |
//! | Which prime is the nearest, or the millionth? | [`next_prime`], [`previous_prime`], [`nth_prime`] |
//!
//! Answers below 2^64 are exact. Above that a prime means a probable one: see [`prime_u128`]. The way
//! in for larger numbers is [`Natural`], which the functions that take [`Options`] accept as an end
//! of a range.
//!
//! `docs/primes.md` explains the algorithms. This is where they are:
//!
//! | Module | Job |
//! | --- | --- |
//! | `questions`, `iterator`, `nth`, `natural`, `options` | What callers ask, and what they get |
//! | `plan`, `totals` | The cheapest method for each stretch of a range |
//! | `search` | The pipeline that finds primes or tuplets, and writes them as text |
//! | `wheel` | Ranges, and how their numbers become bits |
//! | `sieve` | Crossing off |
//! | `primality` | Testing one number: trial division and Baillie-PSW |
//! | `modular` | Modular arithmetic, for every width |
//! | `large` | Ranges, neighbors and factors above 2^128 |
//! | `formula` | Counts and sums by Gourdon's formula |
//! | `factoring` | Elliptic curves and the quadratic sieve |

mod factoring;
mod formula;
mod iterator;
mod large;
mod modular;
mod natural;
mod nth;
mod options;
mod plan;
mod primality;
mod questions;
mod search;
mod sieve;
mod totals;
mod wheel;

pub use factoring::{Factors, factor, factor_u128};
pub use iterator::{Primes, primes_between};
pub use natural::Natural;
pub use nth::nth_prime;
pub use options::{Error, Options};
pub use primality::{next_prime, previous_prime, prime, prime_u128};
pub use questions::{all_primes, all_tuplets, count_primes, count_tuplets, sum_primes};
pub use search::tuplets::Tuplet;

use primality::baillie_psw;

pub(crate) use factoring::with_factors;
pub(crate) use large::{Unsplit, factor_large};
pub(crate) use nth::memory_for_nth;
pub(crate) use totals::{memory_to_count, memory_to_find, memory_to_sum};
