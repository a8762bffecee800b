//! Reads a part of a sieved segment as text, as a count, as a sum or as numbers.

use std::sync::Arc;

use super::bitmap::{Bitmap, Buffers, Survivors};
use super::decimal::DecimalLines;
use super::interval::Interval;
use super::plan::Method;
use super::sum::PrimeSum;
use super::target::Target;

/// The part of a sieved segment that one job reads.
pub(super) struct Slice<'a> {
    segment: Arc<Bitmap<'a>>,
    /// What is added to the segment's numbers.
    origin: u128,
    pub(super) interval: Interval,
    target: Target,
    method: Method,
}

impl<'a> Slice<'a> {
    pub(super) fn cut(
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
    pub(super) fn lines<'b>(&self, buffers: &'b Buffers) -> DecimalLines<'b> {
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
    pub(super) fn count(&self) -> u64 {
        match self.method {
            Method::Sieve => self.survivors().count() as u64,
            Method::Test => self.numbers().len() as u64,
        }
    }

    #[inline(always)]
    pub(super) fn sum(&self) -> PrimeSum {
        let (count, offsets) = match self.method {
            Method::Sieve => self.survivors().count_and_sum(),
            Method::Test => {
                let numbers = self.numbers();
                (numbers.len() as u64, numbers.iter().map(|n| n - self.interval.base()).sum())
            }
        };
        PrimeSum::of(self.base(), count, offsets)
    }

    /// The finds, less the origin.
    #[inline(always)]
    pub(super) fn numbers(&self) -> Vec<u64> {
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
