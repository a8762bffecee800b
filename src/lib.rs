//! Parlor's engines.

pub mod files;
pub mod games;
pub mod monitor;
pub mod pirate;
pub mod primes;
