//! The questions about a range of `u64`: which primes or tuplets it holds, and how many.

use std::io::Write;

use super::formula::{self, Count, Sum, Weight};
use super::interval::Interval;
use super::options::{Error, Options, TupletError};
use super::plan;
use super::search::RangeSearch;
use super::sum::PrimeSum;
use super::target::Target;
use super::tuplets::Tuplet;
use crate::monitor::Canceled;

/// Writes the primes from `a` to `b`, both included, one per line, and returns how many.
///
/// There are none if `a > b`. Writes are large, hold whole lines and come from the calling
/// thread, so `out` needs no buffer. It is not flushed.
///
/// # Errors
///
/// Stops at the first failed write, or when the monitor cancels. What was written until then is a
/// start of the full list.
///
/// ```
/// use parlor::primes::{Options, all_primes};
///
/// let mut text = Vec::new();
/// assert_eq!(all_primes(3, 11, &mut text, &Options::default())?, 4);
/// assert_eq!(text, b"3\n5\n7\n11\n");
/// # Ok::<(), parlor::primes::Error>(())
/// ```
pub fn all_primes(
    a: u64,
    b: u64,
    mut out: &mut (impl Write + ?Sized),
    options: &Options<'_>,
) -> Result<u64, Error> {
    RangeSearch::new(Target::Primes, a, b, options).map_or(Ok(0), |search| search.list(&mut out))
}

/// Counts the primes from `a` to `b`, both included. There are none if `a > b`.
///
/// # Errors
///
/// Stops when the monitor cancels.
///
/// ```
/// use parlor::primes::{Options, count_primes};
///
/// assert_eq!(count_primes(1, 1_000_000, &Options::default()), Ok(78_498));
/// ```
pub fn count_primes(a: u64, b: u64, options: &Options<'_>) -> Result<u64, Canceled> {
    RangeSearch::new(Target::Primes, a, b, options).map_or(Ok(0), |search| quickest_count(&search))
}

/// What [`RangeSearch::count`] would give, by formula where that is quicker.
pub(super) fn quickest_count(search: &RangeSearch) -> Result<u64, Canceled> {
    if prefers_formula::<Count>(search) {
        formula::total(search.range, &search.options).map(|count: Count| count.0)
    } else {
        search.count()
    }
}

/// What [`RangeSearch::sum`] would give, by formula where that is quicker.
pub(super) fn quickest_sum(search: &RangeSearch) -> Result<PrimeSum, Canceled> {
    if prefers_formula::<Sum>(search) {
        formula::total(search.range, &search.options).map(|sum: Sum| sum.0.into())
    } else {
        search.sum()
    }
}

fn prefers_formula<W: Weight>(search: &RangeSearch) -> bool {
    let has_formula = search.target == Target::Primes && !search.is_above_u64();
    has_formula && plan::prefers_formula::<W>(search.range)
}

/// Writes the tuplets that lie wholly from `a` to `b`, one per line, and returns how many.
///
/// It writes as [`all_primes`] does.
///
/// # Errors
///
/// Stops at the first failed write, or when the monitor cancels.
///
/// ```
/// use parlor::primes::{Options, Tuplet, all_tuplets};
///
/// let mut text = Vec::new();
/// assert_eq!(all_tuplets(1, 12, Tuplet::Twin, &mut text, &Options::default())?, 2);
/// assert_eq!(text, b"(3, 5)\n(5, 7)\n");
/// # Ok::<(), parlor::primes::TupletError>(())
/// ```
pub fn all_tuplets(
    a: u64,
    b: u64,
    tuplet: Tuplet,
    mut out: &mut (impl Write + ?Sized),
    options: &Options<'_>,
) -> Result<u64, TupletError> {
    RangeSearch::new(Target::Tuplets(tuplet), a, b, options)
        .map_or(Ok(0), |search| search.list(&mut out).map_err(TupletError::of))
}

/// Counts the tuplets that lie wholly from `a` to `b`.
///
/// # Errors
///
/// Stops when the monitor cancels.
///
/// ```
/// use parlor::primes::{Options, Tuplet, count_tuplets};
///
/// assert_eq!(count_tuplets(1, 1000, Tuplet::Twin, &Options::default())?, 35);
/// # Ok::<(), parlor::primes::TupletError>(())
/// ```
pub fn count_tuplets(
    a: u64,
    b: u64,
    tuplet: Tuplet,
    options: &Options<'_>,
) -> Result<u64, TupletError> {
    let search = RangeSearch::new(Target::Tuplets(tuplet), a, b, options);
    search.map_or(Ok(0), |search| Ok(search.count()?))
}

/// The bytes without which a list, or a count of tuplets, cannot be made.
pub(crate) fn memory_to_find() -> usize {
    plan::LEAST_MEMORY
}

/// The bytes without which the primes from `a` to `b` cannot be counted.
pub(crate) fn memory_to_count(a: u128, b: u128) -> usize {
    memory_to_total::<Count>(a, b)
}

/// The bytes without which the primes from `a` to `b` cannot be added up.
pub(crate) fn memory_to_sum(a: u128, b: u128) -> usize {
    memory_to_total::<Sum>(a, b)
}

fn memory_to_total<W: Weight>(a: u128, b: u128) -> usize {
    let [a, b] = [a, b].map(|end| end.try_into().unwrap_or(u64::MAX));
    let by_formula = Interval::new(a, b).is_some_and(plan::prefers_formula::<W>);
    memory_to_find().max(if by_formula { formula::memory::<W>(b) } else { 0 })
}
