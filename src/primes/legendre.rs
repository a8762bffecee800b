//! Counts the primes up to `x` without finding them, in about `x^(3/4)` steps.
//!
//! This is Legendre's idea in the table form known as Lucy's method. Let `S(v)` be how many odd
//! numbers from 3 to `v` the sieve of Eratosthenes has left so far. The prime `p` crosses off
//! `p * m` for each remaining `m` from `p` to `v / p`, so it takes `S(v / p) - S(p - 1)` from
//! `S(v)`. Starting from `x`, the only values of `v` that ever come up are those below `√x` and
//! the quotients `x / d` for `d` below `√x`.

use crate::monitor::Canceled;

/// The largest `x` counted this way. The tables take `6 * √x` bytes.
pub const MAX: u64 = 100_000_000_000_000;

/// Table entries between reports. Fewer makes canceling quicker and the loops slower.
const REPORT_EVERY: usize = 1 << 16;

/// How many primes are at most `x`. Often tells `report` what fraction of the work is done.
pub fn primes_up_to(x: u64, report: impl Fn(f64) -> Result<(), Canceled>) -> Result<u64, Canceled> {
    if x < 2 {
        return Ok(0);
    }
    let root = x.isqrt();
    let entries = odds_up_to(root);
    // `low[i]` is `S(odd(i))`, and `high[i]` is `S(x / odd(i))`.
    let (mut low, mut high) = (vec![0u32; entries], vec![0u64; entries]);
    visit(
        0..entries,
        || report(0.0),
        |i| {
            low[i] = i as u32;
            high[i] = (x / odd(i) - 1) / 2;
        },
    )?;
    for at in 1..entries {
        let (p, before) = (odd(at), low[at - 1]);
        if low[at] == before {
            continue;
        }
        let report = || report(fraction_done(p, root));
        // Both loops go from large `v` to small, so they read entries that `p` has yet to change.
        visit(0..odds_up_to(root.min(x / (p * p))), report, |i| {
            let divisor = odd(i) * p;
            let left = if divisor <= root {
                high[index(divisor)]
            } else {
                low[index(quotient(x, divisor))].into()
            };
            high[i] -= left - u64::from(before);
        })?;
        visit((index((p * p).min(odd(entries)))..entries).rev(), report, |i| {
            low[i] -= low[index(quotient(odd(i), p))] - before;
        })?;
    }
    // The tables leave out the prime 2.
    Ok(high[0] + 1)
}

/// `n / d` for `n` below 2^53, where floating point is exact. Many processors divide floats
/// several times as fast as 64-bit integers.
fn quotient(n: u64, d: u64) -> u64 {
    const { assert!(MAX < 1 << f64::MANTISSA_DIGITS) };
    (n.cast_signed() as f64 / d.cast_signed() as f64) as i64 as u64
}

fn odd(index: usize) -> u64 {
    2 * index as u64 + 1
}

/// The index of the last odd number that is at most `v`, which is positive.
fn index(v: u64) -> usize {
    ((v - 1) / 2) as usize
}

fn odds_up_to(v: u64) -> usize {
    v.div_ceil(2) as usize
}

/// Updates each of `entries`, reporting as it goes.
fn visit(
    entries: impl Iterator<Item = usize>,
    report: impl Fn() -> Result<(), Canceled>,
    mut update: impl FnMut(usize),
) -> Result<(), Canceled> {
    for entry in entries {
        if entry % REPORT_EVERY == 0 {
            report()?;
        }
        update(entry);
    }
    Ok(())
}

/// Each prime up to `√root` updates a whole table. Those past it do less and less, and together
/// about as much again.
fn fraction_done(p: u64, root: u64) -> f64 {
    let ratio = p as f64 / (root as f64).sqrt();
    if ratio < 1.0 { ratio / 2.0 } else { 1.0 - 0.5 / ratio }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::prime;

    #[test]
    fn quotients_just_short_of_a_whole_number_round_down() {
        for d in [3, 7, 9_999_991, 10_000_019, MAX / 3, MAX - 1] {
            let multiple = MAX / d * d;
            assert_eq!([quotient(multiple - 1, d), quotient(multiple, d)], [MAX / d - 1, MAX / d]);
        }
    }

    #[test]
    fn agrees_with_a_running_count() {
        let mut count = 0;
        for x in 0..20_000 {
            count += u64::from(prime(x));
            assert_eq!(primes_up_to(x, |_| Ok(())), Ok(count), "up to {x}");
        }
    }
}
