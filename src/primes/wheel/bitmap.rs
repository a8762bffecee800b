//! The sieve's memory: a bitmap of numbers, the ways to read the *survivors* that were not crossed
//! off in it, and the buffers that bitmaps reuse.

use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use super::interval::Interval;
use crate::parallel::threads::lock;
use crate::primes::wheel::{self, RESIDUES};

/// Bytes decoded at a time. More means fewer calls, but the offsets should stay in the L1 cache.
const BATCH_BYTES: usize = 512;
const BATCH_BITS: usize = 8 * BATCH_BYTES;

/// For each value of a byte, the residues that are not crossed off.
static SURVIVING_RESIDUES: [[u32; 8]; 256] = clear_bits(RESIDUES);

/// For each value of a byte, how many residues are not crossed off, and 2^32 times their sum.
static COUNTS_AND_SUMS: [u64; 256] = {
    let (mut table, mut slot) = ([0; 256], 0);
    while slot < 256 * 8 {
        let residue = SURVIVING_RESIDUES[slot / 8][slot % 8] as u64;
        table[slot / 8] += residue << 32 | (residue > 0) as u64;
        slot += 1;
    }
    table
};

/// For each value of a byte, the `labels` of its clear bits, packed to the front.
pub(crate) const fn clear_bits(labels: [u8; 8]) -> [[u32; 8]; 256] {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bit, mut found) = (0, 0);
        while bit < 8 {
            if byte >> bit & 1 == 0 {
                table[byte][found] = labels[bit] as u32;
                found += 1;
            }
            bit += 1;
        }
        byte += 1;
    }
    table
}

/// One bit for each number of an interval that is coprime to 30. A set bit is crossed off.
pub(crate) struct Bitmap<'a> {
    interval: Interval,
    /// Whole blocks, with at least [`Bitmap::SPARE`] meaningless bytes at the end.
    bytes: Buffer<'a>,
}

impl<'a> Bitmap<'a> {
    /// Bytes past the end. A loop sends the writes that overshoot here, which is quicker than a branch.
    pub(crate) const SPARE: usize = 8;

    /// The storage is a multiple of this long, so that vector loops need no remainder.
    pub(crate) const BLOCK: usize = 512;

    /// A bitmap with nothing crossed off but the number 1 and those outside `interval`.
    pub(crate) fn new(interval: Interval, buffers: &'a Buffers) -> Self {
        let len = interval.bytes() as usize;
        let mut bytes = buffers.take((len + Self::SPARE).next_multiple_of(Self::BLOCK));
        bytes.fill(0);
        bytes[0] |= wheel::mask(|residue| residue < interval.first().max(2) - interval.base());
        bytes[len - 1] |= wheel::mask(|residue| residue > interval.last() % wheel::SIZE);
        Self { interval, bytes }
    }

    pub(crate) fn interval(&self) -> Interval {
        self.interval
    }

    /// The bitmap and its spare bytes.
    pub(crate) fn storage(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// Sets each of `bits`.
    #[inline(always)]
    pub(crate) fn cross_off(&mut self, bits: &[u32]) {
        // Words take fewer instructions than bytes, so more of the cache misses overlap.
        let words = self.bytes.as_chunks_mut().0;
        for &bit in bits {
            let word = &mut words[bit as usize / 32];
            *word = (u32::from_le_bytes(*word) | 1 << (bit % 32)).to_le_bytes();
        }
    }

    /// Takes back the crossing off of `prime`, which is in the interval.
    pub(crate) fn restore(&mut self, prime: u64) {
        let bit = wheel::bit_index((prime - self.interval.base()) as u32);
        self.bytes[bit as usize / 8] &= !(1 << (bit % 8));
    }

    /// The numbers left in `piece`, which is the interval or one of its [`Interval::pieces`].
    pub(crate) fn survivors(&self, piece: Interval) -> Survivors<'_> {
        let start = ((piece.base() - self.interval.base()) / wheel::SIZE) as usize;
        Survivors { base: piece.base(), bytes: &self.bytes[start..][..piece.bytes() as usize] }
    }
}

/// The numbers that are not crossed off in a part of a [`Bitmap`].
#[derive(Clone, Copy)]
pub(crate) struct Survivors<'a> {
    base: u64,
    bytes: &'a [u8],
}

impl<'a> Survivors<'a> {
    #[inline(always)]
    pub(crate) fn count(self) -> usize {
        let (words, rest) = self.bytes.as_chunks();
        let mut count = rest.iter().map(|byte| byte.count_zeros() as usize).sum();
        for &word in words {
            count += u64::from_ne_bytes(word).count_zeros() as usize;
        }
        count
    }

    /// How many there are, and the sum of their offsets from the first byte, with no decoding.
    #[inline(always)]
    pub(crate) fn count_and_sum(self) -> (u64, u64) {
        let (mut count, mut sum) = (0, 0);
        for (index, chunk) in self.bytes.chunks(BATCH_BYTES).enumerate() {
            // Adding up the running totals counts each number once for every byte from its own on.
            let (mut running, mut to_the_end) = (0u64, 0u32);
            for &byte in chunk {
                running += COUNTS_AND_SUMS[usize::from(byte)];
                to_the_end += running as u32;
            }
            let (found, residues) = (u64::from(running as u32), running >> 32);
            let end = (index * BATCH_BYTES + chunk.len()) as u64;
            let byte_indexes = found * end - u64::from(to_the_end);
            count += found;
            sum += byte_indexes * wheel::SIZE + residues;
        }
        (count, sum)
    }

    /// Decodes the numbers a few hundred at a time, as offsets from `origin`.
    #[inline(always)]
    pub(crate) fn batches(self, origin: u64) -> Batches<'a> {
        Batches {
            chunks: self.bytes.chunks(BATCH_BYTES),
            offset: (self.base - origin) as u32,
            decoded: [0; _],
        }
    }
}

/// A lending iterator over the survivors' offsets, in increasing order.
pub(crate) struct Batches<'a> {
    chunks: std::slice::Chunks<'a, u8>,
    /// Where the next byte starts.
    offset: u32,
    decoded: [u32; BATCH_BITS + 8],
}

impl Batches<'_> {
    /// Writes eight offsets for every byte and keeps those that count, so no branch depends on
    /// where the primes fall.
    #[inline(always)]
    pub(crate) fn next_batch(&mut self) -> Option<&mut [u32]> {
        let decoded = &mut self.decoded;
        let (mut found, mut offset) = (0, self.offset);
        for &byte in self.chunks.next()? {
            let residues = SURVIVING_RESIDUES[usize::from(byte)];
            // The `%` changes nothing, but shows the compiler that no bounds check is needed.
            let slots = &mut decoded[found % BATCH_BITS..][..8];
            for lane in 0..8 {
                slots[lane] = offset.wrapping_add(residues[lane]);
            }
            found += byte.count_zeros() as usize;
            offset = offset.wrapping_add(wheel::SIZE as u32);
        }
        self.offset = offset;
        Some(&mut decoded[..found])
    }
}

/// Big buffers that wait for their next use, on any thread. Left to the allocator, they would go back
/// to the system when they are freed, and every page of the next one would cost a fault.
#[derive(Default)]
pub(crate) struct Buffers(Mutex<Vec<Vec<u8>>>);

impl Buffers {
    /// A buffer of `len` bytes that may hold anything.
    pub(crate) fn take(&self, len: usize) -> Buffer<'_> {
        let spare = lock(&self.0).pop().filter(|spare| spare.len() >= len);
        // The margin lets the buffer serve the next request, which is about as long.
        let bytes = spare.unwrap_or_else(|| vec![0; len + len / 16]);
        Buffer { bytes, len, home: self }
    }
}

/// Bytes that return to their [`Buffers`] when dropped.
pub(crate) struct Buffer<'a> {
    bytes: Vec<u8>,
    len: usize,
    home: &'a Buffers,
}

impl Deref for Buffer<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl DerefMut for Buffer<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.len]
    }
}

impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        lock(&self.home.0).push(std::mem::take(&mut self.bytes));
    }
}
