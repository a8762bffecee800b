//! Picks the quickest way to a count or a sum, and says how much memory that takes.

use std::num::Wrapping;

use super::formula::{self, Count, Sum, Weight, semiprimes};
use super::interval::Interval;
use super::plan::{self, Approach};
use super::search::RangeSearch;
use super::stage::{Stage, scaled};
use super::sum::PrimeSum;
use super::target::Target;
use crate::monitor::Canceled;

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
