//! Benchmark of `mastermind`.

fn main() {}
