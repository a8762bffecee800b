//! The functions that programs call many times over, beside the fastest crates, on one core.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use parlor::primes::{previous_prime, prime, primes_between};
use parlor::random::Dice;

use crate::support::{duration, row, table};

const ROUNDS: usize = 5;

pub(crate) fn calls() -> Result<()> {
    let mut dice = Dice::seeded(3);
    let odd: Vec<_> = (0..2_000_000).map(|_| dice.up_to(u64::MAX) | 1).collect();
    let primes: Vec<_> = odd[..300_000].iter().filter_map(|&n| previous_prime(n)).collect();
    table(&["Work", "Parlor", "machine-prime", "Ratio"])?;
    test_each("`prime` on 1 to 2e7", || 1..=20_000_000)?;
    test_each("`prime` on 2e6 random odd 64-bit numbers", || odd.iter().copied())?;
    test_each("`prime` on 3e5 64-bit primes", || primes.iter().copied())?;

    table(&["Work", "Parlor", "primal", "Ratio"])?;
    let repeated = |sum: &dyn Fn(u64) -> u64| (0..200_000).map(|_| sum(black_box(1000))).sum();
    let theirs = |n| {
        let sieve = primal::Sieve::new(n as usize);
        sieve.primes_from(0).map(|p| p as u64).take_while(|&p| p <= n).sum()
    };
    compare(
        "`primes_between(1, 1000)`, 200,000 times",
        [&|| repeated(&|n| primes_between(1, n).sum()), &|| repeated(&theirs)],
    )
}

fn test_each<I: Iterator<Item = u64>>(name: &str, numbers: impl Fn() -> I) -> Result<()> {
    let ours = || numbers().filter(|&n| prime(n)).count() as u64;
    let theirs = || numbers().filter(|&n| machine_prime::is_prime(n)).count() as u64;
    compare(name, [&ours, &theirs])
}

/// One row, of median times. The rivals take turns, and must agree.
fn compare(name: &str, rivals: [&dyn Fn() -> u64; 2]) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let answers = [0, 1].map(|rival| {
            let start = Instant::now();
            let answer = rivals[rival]();
            times[rival].push(start.elapsed().as_secs_f64());
            answer
        });
        ensure!(answers[0] == answers[1], "{name}: the answers differ");
    }
    let [ours, theirs] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    row(&[&name, &duration(ours), &duration(theirs), &format!("{:.2}", ours / theirs)])
}
