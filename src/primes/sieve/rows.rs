//! A sieve for long tuplets, which looks only where one could start.
//!
//! Of every 2310 numbers, only 21 can start a quadruplet without a member that 2, 3, 5, 7 or 11
//! divides, and only 5 can start a sextuplet. Each of those residues gets a *row*: a bitmap of the
//! numbers `start + 2310 i`. One bit stands for a whole tuplet, and a prime crosses it off if it
//! divides any member. A row that fits in the L1 cache covers 600 million numbers.

use std::array;

use super::patterns::Patterns;
use super::segment::{primes_up_to, split_above};
use super::sizes::Sizes;
use crate::monitor::{self, Canceled, Monitor};
use crate::parallel::bits::set_bits;
use crate::parallel::cpu::{Cpu, kernel};

/// The primes whose multiples no row holds.
const SKIPPED_PRIMES: [u32; 5] = [2, 3, 5, 7, 11];

/// The last of them.
pub(crate) const LAST_SKIPPED: u32 = 11;

/// Their product: how far apart the numbers of a row are.
pub(crate) const SPACING: u32 = 2 * 3 * 5 * 7 * 11;

/// Bytes past the end of a row. The writes that overshoot go here, which is quicker than a branch.
const SPARE_BYTES: usize = 32;

/// Sieves for the tuplets whose members lie at the same steps from the first.
pub(crate) struct RowSieve {
    steps: &'static [u64],
    /// The residues that can start such a tuplet.
    residues: Vec<u32>,
    patterns: Patterns,
    /// The sieving primes that have no pattern.
    primes: Vec<u32>,
    /// For each of `primes`, how far along a row its multiples move when the row starts one higher.
    shifts: Vec<u32>,
    cpu: Cpu,
}

impl RowSieve {
    /// A sieve with the primes up to `depth`, for a range of `width` numbers. There are four to
    /// six `steps`, each 2 or 4 past the one before.
    pub(crate) fn new(
        steps: &'static [u64],
        depth: u32,
        width: u64,
        cpu: Cpu,
        sizes: Sizes,
    ) -> Self {
        let is_skipped = |n: u32| SKIPPED_PRIMES.iter().any(|&prime| n.is_multiple_of(prime));
        let can_start = |&first: &u32| steps.iter().all(|&step| !is_skipped(first + step as u32));
        let residues: Vec<_> = (1..SPACING).step_by(2).filter(can_start).collect();

        let all_primes = primes_up_to(depth, cpu);
        let (_, primes) = split_above(&all_primes, LAST_SKIPPED);
        let bytes = width / u64::from(8 * SPACING) * residues.len() as u64;
        let repays_patterns = bytes >= sizes.min_patterned_in_rows as u64;
        let max_tiny = if repays_patterns { sizes.max_tiny_in_rows } else { 0 };
        let (tiny, primes) = split_above(primes, max_tiny);
        let patterns = Patterns::new(tiny, |prime, bytes| draw_pattern(prime, steps, bytes));
        let shifts = primes.iter().map(|&prime| shift(prime)).collect();
        Self { steps, residues, patterns, primes: primes.to_vec(), shifts, cpu }
    }

    /// Adds to `offsets` those below `width` at which, counting from `first`, a tuplet would have no
    /// member with a prime factor up to `depth`. They come in no useful order.
    pub(crate) fn sift(
        &self,
        first: u128,
        width: u32,
        depth: u32,
        offsets: &mut Vec<u32>,
        monitor: &dyn Monitor,
    ) -> Result<(), Canceled> {
        let remainder = |divisor: u32| (first % u128::from(divisor)) as u32;
        let (primes, _) = split_above(&self.primes, depth);
        let remainders: Vec<_> = primes.iter().map(|&prime| remainder(prime)).collect();
        let row_bytes = width.div_ceil(SPACING).next_multiple_of(u64::BITS) as usize / 8;
        let mut row = vec![0; row_bytes + SPARE_BYTES];
        for residue in &self.residues {
            monitor::check(monitor)?;
            let start = (residue + SPACING - remainder(SPACING)) % SPACING;
            // A pattern is a row that begins at 0, and this row matches it from some byte on.
            let phase = |period| {
                let bits = divide(remainder(period) + start, SKIPPED_PRIMES, period);
                divide(bits, [2, 2, 2], period) as usize
            };
            row.fill(0);
            kernel!(self.cpu, self.patterns.apply(&mut row[..row_bytes], phase));
            match self.steps.len() {
                4 => kernel!(self.cpu, self.cross_off::<4>(&mut row, start, &remainders)),
                5 => kernel!(self.cpu, self.cross_off::<5>(&mut row, start, &remainders)),
                _ => kernel!(self.cpu, self.cross_off::<6>(&mut row, start, &remainders)),
            }
            for (index, &word) in row[..row_bytes].as_chunks().0.iter().enumerate() {
                let bits = set_bits(!u64::from_le_bytes(word)).map(|bit| 64 * index + bit);
                let left = bits.map(|bit| start + bit as u32 * SPACING);
                offsets.extend(left.filter(|&offset| offset < width));
            }
        }
        Ok(())
    }

    /// Crosses off with the first primes, in a `row` that begins `start` past a number that leaves
    /// these `remainders`.
    #[inline(always)]
    fn cross_off<const MEMBERS: usize>(&self, row: &mut [u8], start: u32, remainders: &[u32]) {
        let end = 8 * (row.len() - SPARE_BYTES);
        let words = row.as_chunks_mut().0;
        let mut set = |bit: usize| {
            let word = &mut words[bit / 32];
            *word = (u32::from_le_bytes(*word) | 1 << (bit % 32)).to_le_bytes();
        };
        for ((&prime, &shift), &remainder) in self.primes.iter().zip(&self.shifts).zip(remainders) {
            let teeth = teeth::<MEMBERS>(self.steps, prime, shift, remainder + start);
            let mut position = 0;
            while position + prime as usize <= end {
                teeth.into_iter().for_each(|tooth| set(position + tooth));
                position += prime as usize;
            }
            // A branch on which teeth overshoot would be mispredicted, so those go to a spare word each.
            for (member, tooth) in teeth.into_iter().enumerate() {
                set((position + tooth).min(end + 32 * member));
            }
        }
    }
}

/// For each member, the first bit at which `prime` divides it, in a row that begins at `first`. These
/// repeat every `prime` bits, like the teeth of a [`Comb`](super::comb::Comb).
#[inline(always)]
fn teeth<const MEMBERS: usize>(
    steps: &[u64],
    prime: u32,
    shift: u32,
    first: u32,
) -> [usize; MEMBERS] {
    // Addition modulo `prime`: a difference that wraps below zero is huge, so `min` passes it over.
    let add = |a: u32, b: u32| (a + b).min((a + b).wrapping_sub(prime));
    let two_on = add(shift, shift);
    let four_on = add(two_on, two_on);
    let mut tooth = (u64::from(first) * u64::from(shift) % u64::from(prime)) as u32;
    array::from_fn(|member| {
        if member > 0 {
            let gap = steps[member] - steps[member - 1];
            tooth = add(tooth, if gap == 2 { two_on } else { four_on });
        }
        tooth as usize
    })
}

/// The bit at which `prime` divides the numbers of a row that begins at 1: `-1 / 2310`, modulo it.
fn shift(prime: u32) -> u32 {
    divide(prime - 1, SKIPPED_PRIMES, prime)
}

/// Crosses off the tuplets that `prime` rules out, in a row that begins at 0.
fn draw_pattern(prime: u32, steps: &[u64], row: &mut [u8]) {
    let shift = shift(prime);
    for &step in steps {
        let first_bit = step as u32 * shift % prime;
        for bit in (first_bit as usize..8 * row.len()).step_by(prime as usize) {
            row[bit / 8] |= 1 << (bit % 8);
        }
    }
}

/// Divides `n` by each of `divisors`, modulo a `modulus` that shares no factor with them.
#[inline(always)]
fn divide<const N: usize>(n: u32, divisors: [u32; N], modulus: u32) -> u32 {
    let mut quotient = n % modulus;
    for divisor in divisors {
        while !quotient.is_multiple_of(divisor) {
            quotient += modulus;
        }
        quotient /= divisor;
    }
    quotient
}
