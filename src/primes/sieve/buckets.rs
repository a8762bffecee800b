//! Crosses off the multiples of huge primes in a window of many segments.
//!
//! There are up to 203 million such primes, so they are never stored. The threads share them out,
//! and each sieves its share afresh and finds their multiples. Those are scattered over more
//! memory than a cache holds, so they wait in a bucket for each segment, and a full bucket is
//! emptied into its segment in one go, under that segment's lock.

use std::hint::black_box;
use std::sync::{Mutex, PoisonError};

use super::compact::BATCH;
use super::rounds::Rounds;
use super::segment::Sieve;
use crate::monitor::{self, Canceled, Monitor};
use crate::parallel::cpu::kernel;
use crate::parallel::threads::{ThreadPool, lock};
use crate::primes::wheel;
use crate::primes::wheel::bitmap::{Bitmap, Buffers};
use crate::primes::wheel::interval::Interval;

const CACHE_LINE: usize = 64;

/// A segment's buckets hold one multiple for so many of its bytes, and so take half its memory.
/// Larger buckets would mean fewer trips of the segment into the cache.
const BYTES_PER_MULTIPLE: usize = 8;

/// The segments of `window`, with the multiples of the primes in `primes` crossed off, but for some
/// that `sieve` will cross off anyway.
///
/// Those primes lie below the window. `sieve` finds them, so it must reach their square root.
/// `segment_bytes` is a power of two.
pub(crate) fn sift<'a>(
    window: Interval,
    segment_bytes: usize,
    primes: Interval,
    sieve: &Sieve,
    buffers: &'a Buffers,
    threads: usize,
    monitor: &dyn Monitor,
) -> Result<Vec<Bitmap<'a>>, Canceled> {
    let blank = |interval| Mutex::new(Bitmap::new(interval, buffers));
    let segments: Vec<_> = ThreadPool::scope(threads, |workers| {
        workers.map(window.pieces(segment_bytes), usize::MAX, &blank).collect()
    });
    let shares = Mutex::new(primes.cut(|rest| share(rest, sieve.sizes.segment)));
    let next_share = || lock(&shares).next();
    let work = |_| {
        let mut rounds = Rounds::new(window, sieve.cpu);
        let capacity = segment_bytes.div_ceil(BYTES_PER_MULTIPLE * threads);
        let bucket = |segment| Bucket::new(segment, capacity);
        let mut buckets: Vec<_> = segments.iter().map(bucket).collect();
        while let Some(share) = next_share() {
            let primes = sieve.sift(Bitmap::new(share, buffers));
            kernel!(sieve.cpu, fill(&mut buckets, segment_bytes, &primes, &mut rounds, monitor))?;
        }
        buckets.iter_mut().for_each(Bucket::empty);
        Ok(())
    };
    ThreadPool::scope(threads, |workers| {
        workers.map(0..threads, threads, &work).collect::<Result<(), _>>()
    })?;
    let unlock = |segment: Mutex<_>| segment.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(segments.into_iter().map(unlock).collect())
}

/// The primes that a thread takes next. Smaller primes have more multiples, so they come in
/// smaller shares, which lets the threads finish together.
fn share(rest: Interval, most_bytes: usize) -> Interval {
    rest.head(most_bytes.min((rest.first() / wheel::SIZE / 4) as usize))
}

/// Puts the multiples of `primes` in their segments' buckets.
#[inline(always)]
fn fill(
    buckets: &mut [Bucket],
    segment_bytes: usize,
    primes: &Bitmap,
    rounds: &mut Rounds,
    monitor: &dyn Monitor,
) -> Result<(), Canceled> {
    let shift = (8 * segment_bytes).ilog2();
    let mut batches = primes.survivors(primes.interval()).batches(0);
    while let Some(batch) = batches.next_batch() {
        monitor::check(monitor)?;
        for batch in batch.chunks(BATCH) {
            rounds.start(batch);
            while let Some(bits) = rounds.next_thinned_round() {
                for &bit in bits {
                    buckets[(bit >> shift) as usize].add(bit & ((1 << shift) - 1));
                }
            }
        }
    }
    Ok(())
}

/// One thread's multiples in one segment that are not yet crossed off.
struct Bucket<'a, 'buffers> {
    segment: &'a Mutex<Bitmap<'buffers>>,
    bits: Vec<u32>,
}

impl<'a, 'buffers> Bucket<'a, 'buffers> {
    fn new(segment: &'a Mutex<Bitmap<'buffers>>, capacity: usize) -> Self {
        Self { segment, bits: Vec::with_capacity(capacity) }
    }

    #[inline(always)]
    fn add(&mut self, bit: u32) {
        if self.bits.len() == self.bits.capacity() {
            self.empty();
        }
        self.bits.push(bit);
    }

    #[cold]
    fn empty(&mut self) {
        let mut segment = lock(self.segment);
        let lines = segment.storage().iter().step_by(CACHE_LINE);
        if self.bits.len() >= lines.len() / 4 {
            // Memory delivers a segment several times faster in order than at random.
            black_box(lines.fold(0, |all, byte| all | byte));
        }
        segment.cross_off(&self.bits);
        self.bits.clear();
    }
}
