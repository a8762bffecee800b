//! Lists and counts primes.
