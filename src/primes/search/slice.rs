//! Reads a part of a sieved segment as text, as a count, as a sum or as numbers.

use std::ops::AddAssign;
use std::sync::Arc;

use super::decimal::DecimalLines;
use super::target::Target;
use crate::primes::plan::Method;
use crate::primes::wheel::bitmap::{Bitmap, Buffers, Survivors};
use crate::primes::wheel::interval::Interval;

/// The sum of some finds, less the search's origin for each. Unlike the full sum, it fits in a `u128`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct OffsetSum {
    pub(crate) count: u64,
    pub(crate) offsets: u128,
}

impl OffsetSum {
    /// The sum of `count` finds, whose distances from the offset `base` add up to `distances`.
    pub(crate) fn from_base(base: u64, count: u64, distances: u64) -> Self {
        Self { count, offsets: u128::from(base) * u128::from(count) + u128::from(distances) }
    }
}

impl AddAssign for OffsetSum {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.offsets += other.offsets;
    }
}

/// The part of a sieved segment that one job reads.
pub(crate) struct Slice<'a> {
    segment: Arc<Bitmap<'a>>,
    /// What is added to the segment's numbers.
    origin: u128,
    pub(crate) interval: Interval,
    target: Target,
    method: Method,
}

impl<'a> Slice<'a> {
    pub(crate) fn cut(
        segment: Bitmap<'a>,
        origin: u128,
        target: Target,
        method: Method,
        bytes: usize,
    ) -> impl Iterator<Item = Self> {
        let segment = Arc::new(segment);
        let intervals = segment.interval().pieces(bytes);
        intervals.map(move |interval| Self {
            segment: segment.clone(),
            origin,
            interval,
            target,
            method,
        })
    }

    #[inline(always)]
    pub(crate) fn lines<'b>(&self, buffers: &'b Buffers) -> DecimalLines<'b> {
        let (base, most) = (self.interval.base(), self.survivors().count());
        let mut lines =
            self.target.blank_lines(buffers, most, self.origin + u128::from(self.interval.last()));
        let mut batches = self.survivors().batches(base);
        while let Some(batch) = batches.next_batch() {
            self.target.write(&mut lines, self.base(), self.finds(batch));
        }
        lines
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> u64 {
        match self.method {
            Method::Sieve => self.survivors().count() as u64,
            Method::Test => self.numbers().len() as u64,
        }
    }

    #[inline(always)]
    pub(crate) fn sum(&self) -> OffsetSum {
        let (count, distances) = match self.method {
            Method::Sieve => self.survivors().count_and_sum(),
            Method::Test => {
                let numbers = self.numbers();
                (numbers.len() as u64, numbers.iter().map(|n| n - self.interval.base()).sum())
            }
        };
        OffsetSum::from_base(self.interval.base(), count, distances)
    }

    /// The finds, less the origin.
    #[inline(always)]
    pub(crate) fn numbers(&self) -> Vec<u64> {
        let base = self.interval.base();
        let mut numbers = Vec::with_capacity(self.survivors().count());
        let mut batches = self.survivors().batches(base);
        while let Some(batch) = batches.next_batch() {
            numbers.extend(self.finds(batch).iter().map(|&offset| base + u64::from(offset)));
        }
        numbers
    }

    #[inline(always)]
    fn base(&self) -> u128 {
        self.origin + u128::from(self.interval.base())
    }

    #[inline(always)]
    fn survivors(&self) -> Survivors<'_> {
        self.segment.survivors(self.interval)
    }

    /// The finds among a batch of this slice's survivors.
    #[inline(always)]
    fn finds<'b>(&self, offsets: &'b mut [u32]) -> &'b [u32] {
        match self.method {
            Method::Sieve => offsets,
            Method::Test => self.target.confirm(self.base(), offsets),
        }
    }
}
