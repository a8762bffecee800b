//! Holds the primes engine against published figures, and its methods against one another.

mod above_u128;
mod above_u64;
mod count;
mod factors;
mod neighbors;
mod ranges;
mod stopping;
mod support;
mod tuplets;
