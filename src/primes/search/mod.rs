//! Carries out a plan, as a pipeline: sieve segments, read them in slices, deliver those in order.
//!
//! A *find* is what the search looks for: a prime, or the first member of a tuplet.
//!
//! Sieving and reading run on all threads. Delivery, which is writing or adding up, runs on the
//! caller's.
//!
//! The pipeline counts in `u64`. A range above 2^64 goes through it as offsets from an origin.

pub(super) mod decimal;
mod long_tuplets;
pub(super) mod slice;
pub(super) mod target;
#[cfg(test)]
mod tests;
pub(super) mod tuplets;

use std::io::Write;
use std::iter;

use super::options::{Error, Options};
use super::plan::{self, Method, SPARE_SEGMENTS, Stretch};
use super::sieve::sizes::Sizes;
use super::sieve::{Sieve, buckets};
use super::wheel;
use super::wheel::bitmap::{Bitmap, Buffers};
use super::wheel::interval::Interval;
use crate::monitor::{self, Canceled, Monitor};
use crate::parallel::cpu::{Cpu, kernel};
use crate::parallel::threads::ThreadPool;
use decimal::DecimalLines;
use long_tuplets::RowSearch;
use slice::{OffsetSum, Slice};
use target::Target;
use tuplets::{LONGER_TUPLET_BITS, TWIN_BITS, Tuplet};

/// Slices under way beyond one a thread. More keeps threads busy, and takes memory.
const SPARE_SLICES: usize = 4;

/// Tuplets are rare, so a slice of them can be this many times as long as a slice of primes.
const TUPLET_SLICES: usize = 8;

/// Offsets from an origin start about here, so that the planner sees large numbers, as they are.
const FIRST_OFFSET: u64 = 1 << 63;

/// The most numbers in a search above 2^64. They would take centuries.
const WIDEST_ABOVE_U64: u64 = 1 << 62;

/// One call's search of a range.
#[derive(Clone, Copy)]
pub(super) struct RangeSearch<'a> {
    pub(super) target: Target,
    /// A multiple of 30 that is added to every number. It is 0 unless they are too large for that.
    pub(super) origin: u128,
    /// Where a find may start.
    pub(super) range: Interval,
    pub(super) options: Options<'a>,
    /// The largest prime to sieve with, if the finds are all the numbers that those primes leave.
    limit: Option<u64>,
    cpu: Cpu,
    sizes: Sizes,
}

impl<'a> RangeSearch<'a> {
    /// A search for what lies wholly from `a` to `b`, unless there is no room for any.
    pub(super) fn new(target: Target, a: u64, b: u64, options: &Options<'a>) -> Option<Self> {
        let range = Interval::new(a, b.checked_sub(target.diameter())?)?;
        Some(Self::from_origin(target, 0, range, options))
    }

    /// Searches that find, one after another, what lies wholly from `a` to `b`.
    pub(super) fn parts(
        target: Target,
        a: u128,
        b: u128,
        options: &Options<'a>,
    ) -> impl Iterator<Item = Self> {
        let part_from = move |first: u128| {
            let further = b.checked_sub(target.diameter().into())?.checked_sub(first)?;
            let last_in_u64 = u64::MAX - target.diameter();
            let (origin, start, end) = match u64::try_from(first) {
                Ok(first) if first <= last_in_u64 => (0, first, last_in_u64),
                _ => {
                    let start = FIRST_OFFSET.next_multiple_of(wheel::SIZE)
                        + (first % u128::from(wheel::SIZE)) as u64;
                    (first - u128::from(start), start, start + WIDEST_ABOVE_U64)
                }
            };
            let range = Interval::new(start, start + further.min((end - start).into()) as u64)?;
            Some(Self::from_origin(target, origin, range, options))
        };
        iter::successors(part_from(a), move |done| {
            part_from(done.number(done.range.last()).checked_add(1)?)
        })
    }

    fn from_origin(target: Target, origin: u128, range: Interval, options: &Options<'a>) -> Self {
        let (cpu, sizes) = (Cpu::best(), Sizes::DEFAULT);
        Self { target, origin, range, options: *options, limit: None, cpu, sizes }
    }

    /// Whether its finds end above 2^64, where every one must be tested.
    pub(super) fn is_above_u64(&self) -> bool {
        self.origin > 0
    }

    /// The same search, reporting to another monitor.
    pub(super) fn watched_by(self, monitor: &'a dyn Monitor) -> Self {
        Self { options: self.options.monitor(monitor), ..self }
    }

    /// A search for the numbers that no prime up to `limit` divides. The range lies above that.
    pub(super) fn stopping_at(self, limit: u64) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Writes the finds, one per line, and returns how many.
    pub(super) fn list(&self, out: &mut dyn Write) -> Result<u64, Error> {
        let buffers = Buffers::default();
        let mut count = 0;
        let mut write = |lines: DecimalLines| {
            count += lines.count();
            out.write_all(lines.text()).map_err(Error::Io)
        };
        let lines_at = |base, offsets: &[u32]| {
            let largest = self.number(self.range.last());
            let mut lines = self.target.blank_lines(&buffers, offsets.len(), largest);
            self.target.write(&mut lines, base, offsets);
            lines
        };
        if let Some(search) = RowSearch::new(self) {
            search.run(|base, offsets| write(lines_at(base, offsets)))?;
            return Ok(count);
        }
        write(lines_at(self.number(self.range.first()), &self.one_by_one()))?;
        let slice_bytes = match self.target {
            Target::Primes => self.sizes.listed_slice,
            Target::Tuplets(_) => self.sizes.listed_slice * TUPLET_SLICES,
        };
        self.run(slice_bytes, &|slice| kernel!(self.cpu, slice.lines(&buffers)), write)?;
        Ok(count)
    }

    /// Counts the finds.
    pub(super) fn count(&self) -> Result<u64, Canceled> {
        let mut count = 0;
        let mut add = |found| {
            count += found;
            Ok(())
        };
        if let Some(search) = RowSearch::new(self) {
            search.run(|_, offsets| add(offsets.len() as u64))?;
        } else {
            add(self.one_by_one().len() as u64)?;
            self.run(usize::MAX, &|slice| kernel!(self.cpu, slice.count()), add)?;
        }
        Ok(count)
    }

    /// Adds up the finds.
    pub(super) fn sum(&self) -> Result<OffsetSum, Canceled> {
        let first_finds = self.one_by_one();
        let distances = first_finds.iter().map(|&offset| u64::from(offset)).sum();
        let mut sum = OffsetSum::from_base(self.range.first(), first_finds.len() as u64, distances);
        self.run(usize::MAX, &|slice| kernel!(self.cpu, slice.sum()), |found| {
            sum += found;
            Ok(())
        })?;
        Ok(sum)
    }

    /// Appends the finds to `numbers`, in order, less the origin.
    pub(super) fn collect_into(&self, numbers: &mut Vec<u64>) -> Result<(), Canceled> {
        let number = |offset| self.range.first() + u64::from(offset);
        numbers.extend(self.one_by_one().into_iter().map(number));
        self.run(self.sizes.listed_slice, &|slice| kernel!(self.cpu, slice.numbers()), |found| {
            numbers.extend(found);
            Ok(())
        })
    }

    fn number(&self, offset: u64) -> u128 {
        self.origin + u128::from(offset)
    }

    /// The part of the range that is worth a sieve and has bits in one.
    fn sieved(&self) -> Option<Interval> {
        Interval::new(self.range.first().max(wheel::FIRST_PRIME), self.range.last())
            .filter(|part| part.width() > self.sizes.one_by_one || self.limit.is_some())
    }

    /// The finds that come before the sieved part, as offsets from the start of the range.
    fn one_by_one(&self) -> Vec<u32> {
        let first = self.range.first();
        let width = self.sieved().map_or(self.range.width(), |sieved| sieved.first() - first);
        (0..width as u32)
            .filter(|&offset| self.target.is_at(self.number(first + u64::from(offset))))
            .collect()
    }

    /// The plan for the sieved part.
    fn stretches(&self) -> Box<dyn Iterator<Item = Stretch>> {
        match (self.sieved(), self.limit) {
            (None, _) => Box::new(iter::empty()),
            (Some(all), _) if self.is_above_u64() => {
                Box::new(iter::once(Stretch::tested(all, self.sizes)))
            }
            (Some(all), Some(limit)) => Box::new(plan::stretches_up_to(limit, all, self.sizes)),
            (Some(all), None) => Box::new(plan::stretches(all, self.sizes)),
        }
    }

    /// Applies `read` to every slice of the sieved part, and hands the results to `deliver`.
    fn run<T: Send, E: From<Canceled>>(
        &self,
        slice_bytes: usize,
        read: &(impl Fn(&Slice) -> T + Sync),
        mut deliver: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let buffers = Buffers::default();
        let mut sieve = Sieve::sized(self.cpu, self.sizes);
        monitor::check(self.options.monitor)?;
        for stretch in self.stretches() {
            // Finding the huge primes can be more work than sieving the stretch is.
            for interval in stretch.huge_primes().into_iter().chain([stretch.interval]) {
                sieve.prepare(stretch.depth(), interval);
            }
            self.run_stretch(stretch, &sieve, &buffers, slice_bytes, read, &mut deliver)?;
        }
        self.report(self.range.last());
        Ok(())
    }

    fn run_stretch<T: Send, E: From<Canceled>>(
        &self,
        stretch: Stretch,
        sieve: &Sieve,
        buffers: &Buffers,
        slice_bytes: usize,
        read: &(impl Fn(&Slice) -> T + Sync),
        deliver: &mut impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let Stretch { interval, method, .. } = stretch;
        let monitor = self.options.monitor;
        let threads = stretch.threads(self.options.threads);
        let segment_bytes = stretch.segment_bytes(threads);
        // The segments in which the huge primes are already crossed off, if there are any.
        let mut begun = match stretch.huge_primes() {
            Some(primes) => {
                buckets::sift(interval, segment_bytes, primes, sieve, buffers, threads, monitor)?
            }
            None => Vec::new(),
        }
        .into_iter();
        let segments = interval.pieces(segment_bytes).map(|piece| (piece, begun.next()));
        let finish = |(piece, begun): (Interval, Option<_>)| {
            monitor::check(monitor)?;
            Ok(self.finish_segment(sieve, begun.unwrap_or_else(|| Bitmap::new(piece, buffers))))
        };
        let slice_bytes = match method {
            Method::Sieve => slice_bytes,
            Method::Test => self.sizes.tested_slice,
        };
        // A slice keeps its segment in memory, so whole segments are read one at a time.
        let is_whole = method == Method::Sieve && slice_bytes >= segment_bytes;
        let slices_ahead = if is_whole { 1 } else { threads + SPARE_SLICES };
        let read = |slice: Slice| (slice.interval, read(&slice));
        let mut outcome: Result<(), Canceled> = Ok(());
        ThreadPool::scope(threads, |workers| {
            let slices = workers
                .map(segments, threads + SPARE_SEGMENTS - 1, &finish)
                .map_while(|segment| segment.map_err(|canceled| outcome = Err(canceled)).ok())
                .flat_map(|segment| {
                    Slice::cut(segment, self.origin, self.target, method, slice_bytes)
                });
            for (slice, result) in workers.map(slices, slices_ahead, &read) {
                monitor::check(monitor)?;
                deliver(result)?;
                self.report(slice.last());
            }
            Ok::<_, E>(())
        })?;
        Ok(outcome?)
    }

    /// Crosses off all that the stored primes show to be no find.
    fn finish_segment<'b>(&self, sieve: &Sieve, segment: Bitmap<'b>) -> Bitmap<'b> {
        let mut segment = match self.target {
            _ if self.is_above_u64() => sieve.sift_from(self.origin, segment),
            Target::Primes => sieve.sift(segment),
            Target::Tuplets(Tuplet::Twin) => sieve.sift_bits::<TWIN_BITS>(segment),
            Target::Tuplets(_) => sieve.sift_bits::<LONGER_TUPLET_BITS>(segment),
        };
        if let Target::Tuplets(tuplet) = self.target {
            kernel!(self.cpu, tuplet.keep_first_members(self.origin, &mut segment));
        }
        segment
    }

    /// Tells the monitor that the numbers up to `reached` are done.
    fn report(&self, reached: u64) {
        let done = (reached - self.range.first()).saturating_add(1);
        self.options.monitor.progress(done, self.range.width());
    }
}
