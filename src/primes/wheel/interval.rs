//! Ranges of numbers that may end at `u64::MAX`, and the ways to cut them up.

use crate::primes::wheel;

/// The numbers from `first` to `last`, both included. Never empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Interval {
    first: u64,
    last: u64,
}

impl Interval {
    /// The interval from `first` to `last`, unless it would be empty.
    pub(crate) fn new(first: u64, last: u64) -> Option<Self> {
        (first <= last).then_some(Self { first, last })
    }

    pub(crate) fn first(self) -> u64 {
        self.first
    }

    pub(crate) fn last(self) -> u64 {
        self.last
    }

    /// How many numbers the interval holds, or `u64::MAX` if it holds them all.
    pub(crate) fn width(self) -> u64 {
        (self.last - self.first).saturating_add(1)
    }

    /// The multiple of 30 at which this interval's bitmap starts.
    pub(crate) fn base(self) -> u64 {
        self.first - self.first % wheel::SIZE
    }

    /// The length of this interval's bitmap.
    pub(crate) fn bytes(self) -> u64 {
        (self.last - self.base()) / wheel::SIZE + 1
    }

    /// The longest start of this interval whose bitmap fits in `bytes`, which is at least 1.
    pub(crate) fn head(self, bytes: usize) -> Self {
        let room = (bytes.max(1) as u64).saturating_mul(wheel::SIZE);
        Self { last: self.last.min(self.base().saturating_add(room - 1)), ..self }
    }

    /// The start of this interval that holds at most `width` numbers, which is at least 1.
    pub(crate) fn take(self, width: u64) -> Self {
        Self { last: self.last.min(self.first.saturating_add(width - 1)), ..self }
    }

    /// The start of this interval that is at most `limit`, if any is.
    pub(crate) fn up_to(self, limit: u64) -> Option<Self> {
        Self::new(self.first, self.last.min(limit))
    }

    /// What is left of this interval past the end of `head`.
    pub(crate) fn after(self, head: Self) -> Option<Self> {
        Self::new(head.last.checked_add(1)?, self.last)
    }

    /// Cuts the interval into consecutive pieces, taking `head(rest)` each time.
    pub(crate) fn cut(self, head: impl Fn(Self) -> Self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(head(self)), move |&piece| self.after(piece).map(&head))
    }

    /// Cuts the interval into pieces whose bitmaps are `bytes` long, but for the last.
    pub(crate) fn pieces(self, bytes: usize) -> impl Iterator<Item = Self> {
        self.cut(move |rest| rest.head(bytes))
    }
}
