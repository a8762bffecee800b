//! Benchmark of `primes`.

fn main() {}
