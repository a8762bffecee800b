//! Benchmark of `records`.

fn main() {}
