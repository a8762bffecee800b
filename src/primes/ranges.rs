//! The questions about a range of `u64`: which primes or tuplets it holds, and how many.

use std::io::Write;
use std::num::Wrapping;

use super::formula::{self, Count, Sum, Weight, semiprimes};
use super::interval::Interval;
use super::options::{Error, Options, TupletError};
use super::plan::{self, Approach};
use super::search::RangeSearch;
use super::stage::{Stage, scaled};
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

/// What [`RangeSearch::count`] would give, in the quickest way.
pub(super) fn quickest_count(search: &RangeSearch) -> Result<u64, Canceled> {
    match shortcut(search, |search| search.count().map(Count::new))? {
        Some(count) => Ok(count.0),
        None => search.count(),
    }
}

/// What [`RangeSearch::sum`] would give, in the quickest way.
pub(super) fn quickest_sum(search: &RangeSearch) -> Result<PrimeSum, Canceled> {
    match shortcut(search, |search| search.sum().map(|sum| Wrapping(sum.low_bits())))? {
        Some(sum) => Ok(PrimeSum::from(sum.0)),
        None => search.sum(),
    }
}

/// The weight of the finds of `search`, if there is a quicker way to it than finding them all.
/// `weigh` gives the weight of the finds of any search.
fn shortcut<W: Weight>(
    search: &RangeSearch,
    weigh: impl Fn(&RangeSearch) -> Result<W, Canceled>,
) -> Result<Option<W>, Canceled> {
    let RangeSearch { target, range, options, .. } = *search;
    if target != Target::Primes || search.is_above_u64() {
        return Ok(None);
    }
    match Approach::cheapest::<W>(range) {
        Approach::Search => Ok(None),
        Approach::Formula => formula::total(range, &options).map(Some),
        approach @ Approach::ShortSieve { limit } => {
            let total = range.width();
            let middle = scaled(total, semiprimes::cost(range, limit), approach.cost::<W>(range));
            let stage = |from, to| Stage { whole: options.monitor, from, to, total };
            let composites = semiprimes::total(range, limit, &options.monitor(&stage(0, middle)))?;
            let survivors = weigh(&search.stopping_at(limit).watched_by(&stage(middle, total)))?;
            Ok(Some(survivors - composites))
        }
    }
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
    let by_formula = Interval::new(a, b).map(Approach::cheapest::<W>) == Some(Approach::Formula);
    memory_to_find().max(if by_formula { formula::memory::<W>(b) } else { 0 })
}
