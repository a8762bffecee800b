//! Benchmark of `pirate`.

fn main() {}
