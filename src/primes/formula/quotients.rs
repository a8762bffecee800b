//! The formula's hottest loop: divide `n` by each number of a list, and add up what a table says at
//! the quotients.

use super::weight::Weight;
use crate::primes::wheel::{self, RESIDUES};

/// Adding this rounds a float to a whole number and leaves that in the low bits.
pub(super) const ROUNDER: f64 = (3u64 << 51) as f64;

/// Quotients found before any is looked up. Dividing on its own becomes vector instructions, and a
/// short batch lets the processor divide for the next one while it looks up this one.
const BATCH: usize = 32;

/// Lookups in one pass of the loop. Each is so short that the loop's own steps would be much of its cost.
const UNROLLED: usize = 8;

/// A sum of lookups in a table that counts from the start of a job's interval, and not from zero.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Lookups<W> {
    /// Each value that was looked up, times its coefficient.
    pub(super) sum: W,
    /// The sum of those coefficients.
    pub(super) coefficients: W,
}

impl<W: Weight> Lookups<W> {
    /// Adds `factor` times a [`sum`] over `divisors`.
    #[inline(always)]
    pub(super) fn add(&mut self, factor: W, sum: W, divisors: &[u32]) {
        self.sum += factor * sum;
        self.coefficients += factor * W::of_all(divisors);
    }

    /// What the sum would be if every value in the table were larger by `before`.
    #[inline(always)]
    pub(super) fn raised_by(self, before: W) -> W {
        self.sum + self.coefficients * before
    }
}

/// The sum, over `divisors`, of the weight of `d` times `look_up(divide(d))`.
#[inline(always)]
pub(super) fn sum<W: Weight, Key: Copy + Default>(
    divisors: &[u32],
    divide: impl Fn(u32) -> Key,
    look_up: impl Fn(Key) -> u64,
) -> W {
    let mut keys = [Key::default(); BATCH];
    let mut sum = W::default();
    for batch in divisors.chunks(BATCH) {
        for (key, &divisor) in keys.iter_mut().zip(batch) {
            *key = divide(divisor);
        }
        let (key_groups, last_keys) = keys[..batch.len()].as_chunks::<UNROLLED>();
        let (divisor_groups, last_divisors) = batch.as_chunks::<UNROLLED>();
        for (keys, divisors) in key_groups.iter().zip(divisor_groups) {
            for index in 0..UNROLLED {
                sum += W::of(divisors[index]) * W::new(look_up(keys[index]));
            }
        }
        for (&key, &divisor) in last_keys.iter().zip(last_divisors) {
            sum += W::of(divisor) * W::new(look_up(key));
        }
    }
    sum
}

/// [`sum`] for a table that is read at the [`place`] of `n / d - base`. Divisors are below 2^30.
#[inline(always)]
pub(super) fn sum_at_places<W: Weight>(
    n: u64,
    divisors: &[u32],
    base: u64,
    look_up: impl Fn(u32) -> u64,
) -> W {
    sum(divisors, |d| place(low_half_of_quotient(n, d).wrapping_sub(base as u32)), look_up)
}

/// How many of the numbers from 1 to `offset` have a bit on the wheel.
///
/// Each eighth of the wheel holds one such number. So these are the whole eighths before `offset`,
/// and one more if it has reached the number in its own.
#[inline(always)]
pub(super) fn place(offset: u32) -> u32 {
    const REACHED: u32 = {
        let (mut reached, mut residue) = (0, 0);
        while residue < wheel::SIZE as u32 {
            let own = RESIDUES[wheel::bit_index(residue) as usize] as u32;
            reached |= ((residue >= own) as u32) << residue;
            residue += 1;
        }
        reached
    };
    let eighths = wheel::bit_index(offset);
    let residue = offset - eighths / 8 * wheel::SIZE as u32;
    eighths + (REACHED >> residue & 1)
}

/// The low 32 bits of `n / divisor`, for a divisor below 2^30 and a quotient below 2^50.
///
/// Vector instructions divide only floats. Rounded to the nearest whole number, that quotient is
/// right or one too large, and then the remainder is negative. The remainder is smaller than the
/// divisor either way, so 32 bits are enough to find its sign.
#[inline(always)]
fn low_half_of_quotient(n: u64, divisor: u32) -> u32 {
    let nearest = (n as f64 / f64::from(divisor.cast_signed()) + ROUNDER).to_bits() as u32;
    let remainder = (n as u32).wrapping_sub(nearest.wrapping_mul(divisor));
    nearest.wrapping_sub(remainder >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::formula::slow;
    use crate::random::Dice;

    #[test]
    fn places_count_the_numbers_on_the_wheel() {
        for start in [0, (1 << 30) / 30 - 10] {
            let mut expected = 8 * start;
            for offset in 30 * start..30 * (start + 10) {
                expected += u32::from(RESIDUES.contains(&((offset % 30) as u8)));
                assert_eq!(place(offset), expected, "{offset}");
            }
        }
    }

    #[test]
    fn quotients_beside_whole_numbers_are_exact_at_every_size() {
        let mut dice = Dice::seeded(2);
        for _ in 0..100_000 {
            let divisor = 1 + slow::any_size((1 << 30) - 2, &mut dice);
            let most = (u64::MAX / divisor).min((1 << 50) - 1);
            let multiple = (most - slow::any_size(most - 1, &mut dice)) * divisor;
            for n in [multiple - 1, multiple, multiple.saturating_add(divisor / 2)] {
                assert_eq!(low_half_of_quotient(n, divisor as u32), (n / divisor) as u32, "{n}");
            }
        }
    }
}
