//! A segment of the hard leaves' sieve, which can say between any two primes what the numbers that
//! are left up to any point weigh.
//!
//! Crossing off keeps a subtotal for each block of the segment. A few leaves are answered by adding
//! up those. Many leaves repay a running total for every word, which makes each several times quicker.

use std::ops::Add;

use super::quotients::sum_at_places;
use super::tally::{BitTally, WORD_SPAN, WheelWord};
use super::weight::Weight;
use crate::primes::wheel::interval::Interval;
use crate::primes::wheel::{self, RESIDUES};

/// The words that share a subtotal: a cache line. With more, a leaf has more words to weigh, and with
/// fewer, more subtotals to add up.
const BLOCK_WORDS: usize = 8;
const BLOCK_BYTES: usize = BLOCK_WORDS * size_of::<WheelWord>();

/// The blocks whose subtotals make a row: a vector's worth.
const ROW: usize = 8;

/// Answering one leaf from the subtotals costs about as much as totaling this many bytes word by word.
const BYTES_PER_LEAF: usize = 128;

/// The multiples of one prime, the prime itself among them, which repeat every `prime` bytes.
pub(super) struct Multiples {
    prime: u32,
    /// The byte of the first multiple that falls on each bit: the teeth of the prime's comb.
    teeth: [u32; 8],
    /// For a small prime, the numbers that it leaves: `prime` words, which is a whole number of
    /// repeats, and then a block more so that reads never wrap.
    pattern: Option<Vec<WheelWord>>,
}

impl Multiples {
    pub(super) fn new<W: Weight>(prime: u32) -> Self {
        let mut teeth = [0; 8];
        for residue in RESIDUES {
            let bit = wheel::bit_index(prime * u32::from(residue));
            teeth[bit as usize % 8] = bit / 8;
        }
        let pattern = (prime <= W::MAX_PATTERNED).then(|| {
            let mut words = vec![[u8::MAX; _]; prime as usize + BLOCK_WORDS];
            for (bit, tooth) in teeth.into_iter().enumerate() {
                let bytes = words.as_flattened_mut()[tooth as usize..].iter_mut();
                bytes.step_by(prime as usize).for_each(|byte| *byte &= !(1 << bit));
            }
            words
        });
        Self { prime, teeth, pattern }
    }
}

/// The numbers of a segment that have not been crossed off yet.
pub(super) struct PhiSieve<W: Weight> {
    base: u64,
    /// The blocks in use. The one after them is an empty spare, for writes that overshoot.
    blocks: usize,
    left: BitTally<W>,
    /// Whether the totals of `left` are up to date.
    is_tallied: bool,
    /// The weight that is left in each block.
    subtotals: Vec<[W::Subtotal; ROW]>,
    /// For each row of `subtotals`, the rows before it, added column by column.
    above: Vec<[W::Subtotal; ROW]>,
    /// The weight that is left in all.
    total: u64,
}

impl<W: Weight> PhiSieve<W> {
    /// A sieve for segments of at most `bytes`.
    pub(super) fn new(bytes: usize) -> Self {
        let blocks = bytes.div_ceil(BLOCK_BYTES);
        let rows = vec![[W::subtotal(0); ROW]; blocks / ROW + 1];
        Self {
            base: 0,
            blocks,
            left: BitTally::empty((blocks + 1) * BLOCK_BYTES),
            is_tallied: false,
            subtotals: rows.clone(),
            above: rows,
            total: 0,
        }
    }

    /// Starts over with every number in the bytes of `segment`.
    #[inline(always)]
    pub(super) fn start(&mut self, segment: Interval) {
        let bytes = segment.bytes() as usize;
        (self.base, self.blocks) = (segment.base(), bytes.div_ceil(BLOCK_BYTES));
        let (within, past) = self.left.rewrite(self.base).as_flattened_mut().split_at_mut(bytes);
        within.fill(u8::MAX);
        past.fill(0);
        self.subtotals.fill([W::subtotal(0); _]);
        self.weigh_blocks();
        self.add_up_rows();
    }

    /// Crosses off `multiples`, and keeps the blocks' subtotals true.
    #[inline(always)]
    pub(super) fn cross_off(&mut self, multiples: &Multiples) {
        match &multiples.pattern {
            Some(pattern) => self.cross_off_by_pattern(pattern, multiples.prime as usize),
            None => self.cross_off_by_teeth(multiples.teeth, multiples.prime),
        }
        self.add_up_rows();
    }

    #[inline(always)]
    fn weigh_blocks(&mut self) {
        let blocks = &self.left.words().as_chunks::<BLOCK_WORDS>().0[..self.blocks];
        let mut base = self.base;
        for (block, subtotal) in blocks.iter().zip(self.subtotals.as_flattened_mut()) {
            let mut weight = 0;
            for &word in block {
                weight += W::weigh_word(u64::from_le_bytes(word), base);
                base += WORD_SPAN;
            }
            *subtotal = W::subtotal(weight);
        }
    }

    /// Gets ready to be read, after the blocks' subtotals have changed.
    #[inline(always)]
    fn add_up_rows(&mut self) {
        let mut sums = [W::subtotal(0); ROW];
        for (above, row) in self.above.iter_mut().zip(&self.subtotals) {
            *above = sums;
            for column in 0..ROW {
                sums[column] += row[column];
            }
        }
        self.total = sums.into_iter().fold(W::subtotal(0), Add::add).into();
        self.is_tallied = false;
    }

    /// Crosses off a block at a time, and weighs each block afresh.
    #[inline(always)]
    fn cross_off_by_pattern(&mut self, pattern: &[WheelWord], prime: usize) {
        let mut phase = (self.base / wheel::SIZE % prime as u64) as usize;
        let (pattern, period) = (pattern.as_flattened(), prime * size_of::<WheelWord>());
        let step = BLOCK_BYTES % period;
        let blocks = self.left.rewrite(self.base).as_chunks_mut::<BLOCK_WORDS>().0;
        for block in &mut blocks[..self.blocks] {
            // A copy stays in vector registers.
            let mut merged = *block;
            let spared = &pattern[phase..][..BLOCK_BYTES];
            for (byte, spared) in merged.as_flattened_mut().iter_mut().zip(spared) {
                *byte &= spared;
            }
            *block = merged;
            phase = (phase + step).checked_sub(period).unwrap_or(phase + step);
        }
        self.weigh_blocks();
    }

    /// Crosses off a bit at a time, and takes each that was still there from its block's subtotal.
    #[inline(always)]
    fn cross_off_by_teeth(&mut self, teeth: [u32; 8], prime: u32) {
        let phase = (self.base / wheel::SIZE % u64::from(prime)) as u32;
        let mut ahead = [0; 8];
        for bit in 0..8 {
            let tooth = teeth[bit].wrapping_sub(phase);
            // Subtraction modulo `prime`: a difference that wrapped is huge, so `min` passes it over.
            ahead[bit] = tooth.min(tooth.wrapping_add(prime)) as usize;
        }
        let (prime, end) = (prime as usize, self.blocks * BLOCK_BYTES);
        let bytes = self.left.rewrite(self.base).as_flattened_mut();
        let subtotals = self.subtotals.as_flattened_mut();
        let base = self.base;
        let mut clear = |byte: usize, bit: usize| {
            let before = bytes[byte];
            bytes[byte] = before & !(1 << bit);
            let number = base + byte as u64 * wheel::SIZE + u64::from(RESIDUES[bit]);
            let was_left = u64::from(before >> bit & 1);
            subtotals[byte / BLOCK_BYTES] -= W::subtotal(was_left * W::weigh(number));
        };
        let mut start = 0;
        while start + prime <= end {
            for (bit, tooth) in ahead.into_iter().enumerate() {
                clear(start + tooth, bit);
            }
            start += prime;
        }
        // A branch on which teeth overshoot would be mispredicted, so those go to the spare block.
        for (bit, tooth) in ahead.into_iter().enumerate() {
            clear((start + tooth).min(end + bit), bit);
        }
    }

    /// The weight of the numbers that are left in the segment.
    #[inline(always)]
    pub(super) fn total(&self) -> W {
        W::new(self.total)
    }

    /// The sum, over `divisors`, of the weight of `d` times that of the numbers left up to `n / d`.
    #[inline(always)]
    pub(super) fn sum_at_quotients(&mut self, n: u64, divisors: &[u32]) -> W {
        if !self.is_tallied && divisors.len() * BYTES_PER_LEAF > self.blocks * BLOCK_BYTES {
            self.left.recount();
            self.is_tallied = true;
        }
        if self.is_tallied {
            return self.left.sum_at_quotients(n, divisors);
        }
        sum_at_places(
            n,
            divisors,
            self.base,
            #[inline(always)]
            |place| self.before(place),
        )
    }

    /// The weight of the set bits before `place`: in the rows above its own, in the blocks before its
    /// own, and in its block. Masks rather than loops pick those, so that nothing is mispredicted.
    #[inline(always)]
    fn before(&self, place: u32) -> u64 {
        let (word, block) = (place as usize / 64, place as usize / (8 * BLOCK_BYTES));
        let (above, row) = (&self.above[block / ROW], &self.subtotals[block / ROW]);
        let words = &self.left.words().as_chunks::<BLOCK_WORDS>().0[block];
        let (columns, whole_words) = (&FIRST[block % ROW], &FIRST[word % BLOCK_WORDS]);
        let mut in_blocks = W::subtotal(0);
        for column in 0..ROW {
            let mask = W::subtotal(i64::from(columns[column]).cast_unsigned());
            in_blocks += above[column] + (row[column] & mask);
        }
        let mut in_words = 0;
        let mut base = self.base + (block * BLOCK_WORDS) as u64 * WORD_SPAN;
        for (&word, &mask) in words.iter().zip(whole_words) {
            let bits = i64::from_le_bytes(word) & i64::from(mask);
            in_words += W::weigh_word(bits.cast_unsigned(), base);
            base += WORD_SPAN;
        }
        let own_bits = u64::from_le_bytes(words[word % BLOCK_WORDS]) & !(u64::MAX << (place % 64));
        let in_own_word = W::weigh_word(own_bits, self.base + word as u64 * WORD_SPAN);
        in_blocks.into() + in_words + in_own_word
    }
}

/// For each number up to seven, masks that keep the first so many of eight things.
static FIRST: [[i32; 8]; 8] = {
    let (mut masks, mut index) = ([[0; 8]; 8], 0);
    while index < 64 {
        masks[index / 8][index % 8] = if index % 8 < index / 8 { -1 } else { 0 };
        index += 1;
    }
    masks
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::formula::quotients::place;
    use crate::primes::formula::weight::{Count, Sum};

    fn assert_both_ways_of_reading_agree<W: Weight>() {
        let primes = [7, 17, 241, 251, 1009, 65_521];
        for (first, bytes) in [(0, 1), (0, 5000), (30 * 65_521, 64), (30 << 34, 4096 + 65)] {
            let segment = Interval::new(first, first + 30 * bytes - 1).unwrap();
            let mut sieve = PhiSieve::<W>::new(bytes as usize);
            sieve.start(segment);
            primes.into_iter().for_each(|prime| sieve.cross_off(&Multiples::new::<W>(prime)));
            sieve.left.recount();
            let mut left = W::default();
            for n in first..=segment.last() {
                let mut divisors = wheel::PRIMES.into_iter().chain(primes.map(u64::from));
                if divisors.all(|prime| n % prime != 0) {
                    left += W::of(n);
                }
                let by_blocks = W::new(sieve.before(place((n - first) as u32)));
                assert_eq!([by_blocks, sieve.left.up_to(n)], [left; 2], "{n}");
            }
            assert_eq!(sieve.total(), left);
        }
    }

    #[test]
    fn both_ways_of_reading_agree_with_trial_division() {
        assert_both_ways_of_reading_agree::<Count>();
        assert_both_ways_of_reading_agree::<Sum>();
    }
}
