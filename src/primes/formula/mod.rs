//! Counts or sums the primes up to `x` without finding them, by Gourdon's formula:
//!
//! ```text
//! π(x) = A − B + C + D + φ₀ + Σ
//! ```
//!
//! It takes about `x^(2/3)` steps. Each term has a file of its name, and `docs/primes.md` derives
//! them. A *leaf* is one of the small questions `φ(u, b)` that the count breaks down into: how many
//! numbers up to `u` none of the first `b` primes divides. A prime's leaves are its *branch*.
//!
//! The formula is Xavier Gourdon's (2001), by way of Kim Walisch's notes on the easy and hard
//! special leaves, which come with primecount.
//!
//! Each number has a [`Weight`]: 1 in a count, and itself in a sum. The comments mostly speak of
//! counts. For a sum, π and φ add up weights, and each leaf is multiplied by the weight of its divisor.
//!
//! | Module | Job |
//! | --- | --- |
//! | [`weight`] | All that differs between a count and a sum |
//! | [`tuning`] | The choice of `y` and of sizes |
//! | [`ac`], [`b`], [`d`], [`phi0`], [`sigma`] | The terms |
//! | [`branch`] | Which leaves of a prime are hard, easy and trivial |
//! | [`tables`], [`prime_table`], [`composites`] | The primes and the composites up to `y` |
//! | [`quotients`] | The division loop |
//! | [`tally`], [`pi_window`] | The tables that it reads: a bitmap with totals, and π in full |
//! | [`sweep`], [`phi_sieve`] | The sieve for values of π, and the sieve for hard leaves |
//! | [`semiprimes`] | B for a range, which lets an ordinary sieve stop early |
//! | [`workers`] | Jobs, threads and progress |
//! | `slow`, `tests` | The definitions that each term is tested against, and tests of the whole |
//!
//! The tests hold the formula against the sieve on thousands of seeded values and beside the powers
//! of primes, each with its own `y`, segment length and instruction set.

mod ac;
mod b;
mod branch;
mod composites;
mod d;
mod phi0;
mod phi_sieve;
mod pi_window;
mod prime_table;
mod quotients;
pub(super) mod semiprimes;
mod sigma;
#[cfg(test)]
mod slow;
mod sweep;
mod tables;
mod tally;
#[cfg(test)]
mod tests;
mod tuning;
mod weight;
mod workers;

use std::num::NonZeroUsize;

use super::options::Options;
use super::primality::prime;
use super::wheel::interval::Interval;
use crate::monitor::{self, Canceled, Monitor, Stage};
use crate::parallel::budget;
use sweep::Sweep;
use tables::Tables;
use tuning::Tuning;
pub(super) use weight::{Count, Sum, Weight};
use workers::Workers;

/// A count uses no more threads than fit in this much memory with its tables.
const MAX_BYTES: usize = 120_000_000;

/// What a thread of a count holds: two bitmaps and a tally, or a few jobs' worth of results.
const BYTES_PER_THREAD: usize = 5 << 19;

/// The least work that repays a thread, which each term starts anew.
const COST_PER_THREAD: u64 = 600_000;

/// The weight of the primes in `range`: those up to its end, less those before its start.
///
/// Progress is reported as a part of its width.
pub(super) fn total<W: Weight>(range: Interval, options: &Options<'_>) -> Result<W, Canceled> {
    let (before, total) = (range.first().saturating_sub(1), range.width());
    let costs = [before, range.last()].map(cost_up_to::<W>);
    let [first, second] = Stage::pair(options.monitor, total, costs);
    let excluded: W = primes_up_to(before, options.threads, &first)?;
    let all: W = primes_up_to(range.last(), options.threads, &second)?;
    options.monitor.progress(total, total);
    Ok(all - excluded)
}

/// Roughly the nanoseconds that [`total`] takes on one core.
pub(super) fn cost<W: Weight>(range: Interval) -> u64 {
    cost_up_to::<W>(range.first().saturating_sub(1)) + cost_up_to::<W>(range.last())
}

/// The weight of the primes up to `x`, on at most so many `threads`, or on every core.
///
/// Progress is reported from the calling thread, and never goes back.
fn primes_up_to<W: Weight>(
    x: u64,
    threads: Option<NonZeroUsize>,
    monitor: &dyn Monitor,
) -> Result<W, Canceled> {
    monitor::check(monitor)?;
    let Some(tuning) = Tuning::best(x) else {
        return Ok((0..=x).filter(|&n| prime(n)).map(W::of).sum());
    };
    let shared = Tables::bytes(tuning.y);
    let bytes_per_thread = widened::<W>(BYTES_PER_THREAD);
    let fitting = (widened::<W>(MAX_BYTES) - shared) / bytes_per_thread;
    let useful = (cost_up_to::<W>(x) / COST_PER_THREAD).min(fitting as u64) as usize;
    let threads = budget::threads(threads, useful, shared, bytes_per_thread);
    by_formula(x, tuning, &Workers::new(threads, monitor))
}

/// Roughly the nanoseconds that [`primes_up_to`] takes on one core.
fn cost_up_to<W: Weight>(x: u64) -> u64 {
    // Logarithms in the divisor keep the measured growth a little below `x^(2/3)`.
    W::RELATIVE_COST * (20_000 + (0.45 * (x as f64).powf(0.6)) as u64)
}

/// The most bytes that [`total`] takes on one thread, for a range that ends at `x`.
pub(super) fn memory<W: Weight>(x: u64) -> usize {
    // What one term frees may not suit the next, so there is room for a thread twice over.
    let room = 2 * widened::<W>(BYTES_PER_THREAD);
    Tuning::best(x).map_or(0, |tuning| Tables::bytes(tuning.y) + room)
}

/// The memory for a weight of `W`, where a count needs `bytes`. The totals of a sum are twice as wide.
fn widened<W: Weight>(bytes: usize) -> usize {
    bytes * (size_of::<W>() / size_of::<Count>())
}

fn by_formula<W: Weight>(x: u64, tuning: Tuning, workers: &Workers) -> Result<W, Canceled> {
    // Each stage's share of the time that is left, which is about the same at every size.
    let (tables_workers, rest) = workers.split(3);
    let (phi0_workers, rest) = rest.split(1);
    let (d_workers, rest) = rest.split(70);
    let (ac_workers, b_workers) = rest.split(70);
    let tables = Tables::new(x, tuning, &tables_workers)?;
    let weights = tables.primes.weights(tuning.cpu);
    let mut sweep = Sweep::new(&tables);
    let phi0: W = phi0::sum(&tables, &phi0_workers)?;
    let d = d::sum(&tables, &d_workers)?;
    let ac: W = ac::sum(&tables, &weights, &mut sweep, &ac_workers)?;
    let b = b::sum(&tables, &mut sweep, &b_workers)?;
    Ok(ac - b + d + phi0 + sigma::sum(&tables, &weights))
}
