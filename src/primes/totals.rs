//! Picks the quickest way to a count or a sum, and says how much memory that takes.

use std::num::Wrapping;

use dashu_int::UBig;

use super::formula::{self, Count, Sum, Weight, semiprimes};
use super::plan::{self, Approach};
use super::search::RangeSearch;
use super::search::slice::OffsetSum;
use super::search::target::Target;
use super::wheel::interval::Interval;
use crate::monitor::{Canceled, Stage};

/// How many finds `search` has, in the quickest way.
pub(super) fn quickest_count(search: &RangeSearch) -> Result<u64, Canceled> {
    match shortcut(search, |search| search.count().map(Count::new))? {
        Some(count) => Ok(count.0),
        None => search.count(),
    }
}

/// The sum of the finds of `search`, in the quickest way.
pub(super) fn quickest_sum(search: &RangeSearch) -> Result<UBig, Canceled> {
    // Where there is a shortcut, the origin is 0.
    if let Some(sum) = shortcut(search, |search| search.sum().map(|sum| Wrapping(sum.offsets)))? {
        return Ok(sum.0.into());
    }
    let OffsetSum { count, offsets } = search.sum()?;
    Ok(UBig::from(search.origin) * count + offsets)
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
        Approach::ShortSieve { limit } => {
            let costs = [semiprimes::cost(range, limit), plan::sieve_cost(range, limit)];
            let [first, second] = Stage::pair(options.monitor, range.width(), costs);
            let composites = semiprimes::total(range, limit, &options.monitor(&first))?;
            let survivors = weigh(&search.stopping_at(limit).watched_by(&second))?;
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
