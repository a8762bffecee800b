//! A set of numbers that says in constant time what its members up to `n` weigh.

use super::quotients::{place, sum_at_places};
use super::weight::{Count, Weight};
use crate::primes::wheel;
use crate::primes::wheel::bitmap::Bitmap;

/// Eight bytes of the wheel, in which a set bit is a member.
pub(super) type WheelWord = [u8; 8];

/// How many numbers a [`WheelWord`] covers.
pub(super) const WORD_SPAN: u64 = size_of::<WheelWord>() as u64 * wheel::SIZE;

/// A set of numbers coprime to 30, all less than 2^30 past `base`.
pub(super) struct BitTally<W: Weight = Count> {
    /// The multiple of 30 at which the words start.
    base: u64,
    /// One more than the numbers fill, since the place of the last number is just past its bit.
    words: Vec<WheelWord>,
    /// For each word, the weight of the members in it and before it.
    through: Vec<W::Subtotal>,
}

impl<W: Weight> BitTally<W> {
    /// An empty set with room for `bytes` of the wheel.
    pub(super) fn empty(bytes: usize) -> Self {
        let words = bytes / size_of::<WheelWord>() + 1;
        Self { base: 0, words: vec![[0; _]; words], through: vec![W::subtotal(0); words] }
    }

    /// The numbers that are not crossed off in `bitmap`.
    #[inline(always)]
    pub(super) fn of_survivors(bitmap: &mut Bitmap) -> Self {
        let interval = bitmap.interval();
        let crossed_off = &bitmap.storage()[..interval.bytes() as usize];
        let mut tally = Self::empty(crossed_off.len());
        let members = tally.rewrite(interval.base()).as_flattened_mut();
        for (members, crossed_off) in members.iter_mut().zip(crossed_off) {
            *members = !crossed_off;
        }
        tally.recount();
        tally
    }

    /// The same set with another weight.
    #[inline(always)]
    pub(super) fn reweighed<V: Weight>(&self) -> BitTally<V> {
        let through = vec![V::subtotal(0); self.words.len()];
        let mut tally = BitTally { base: self.base, words: self.words.clone(), through };
        tally.recount();
        tally
    }

    pub(super) fn words(&self) -> &[WheelWord] {
        &self.words
    }

    /// The words, which now start at `base`. Totals are wrong until the next [`BitTally::recount`].
    #[inline(always)]
    pub(super) fn rewrite(&mut self, base: u64) -> &mut [WheelWord] {
        self.base = base;
        &mut self.words
    }

    /// Brings the totals up to date with the words.
    #[inline(always)]
    pub(super) fn recount(&mut self) {
        let mut total = W::subtotal(0);
        let mut base = self.base;
        for (through, &word) in self.through.iter_mut().zip(&self.words) {
            total += W::subtotal(W::weigh_word(u64::from_le_bytes(word), base));
            *through = total;
            base += WORD_SPAN;
        }
    }

    /// The weight of the members that are at most `n`.
    #[inline(always)]
    pub(super) fn up_to(&self, n: u64) -> W {
        let place = place((n - self.base) as u32);
        W::new(before::<W>(place, self.base, &self.words, &self.through))
    }

    /// The sum of `W::of(d) * self.up_to(n / d)` over `divisors`, which are below 2^30.
    #[inline(always)]
    pub(super) fn sum_at_quotients(&self, n: u64, divisors: &[u32]) -> W {
        // With equal lengths, one bounds check serves both.
        let (words, through) = (&self.words[..], &self.through[..self.words.len()]);
        sum_at_places(
            n,
            divisors,
            self.base,
            #[inline(always)]
            |place| before::<W>(place, self.base, words, through),
        )
    }
}

impl BitTally<Count> {
    /// How many members are at most `n`, as an index into a sorted list of them.
    #[inline(always)]
    pub(super) fn rank(&self, n: u64) -> usize {
        self.up_to(n).0 as usize
    }
}

/// The weight of the set bits before `place`, in `words` that start at the number `base`.
#[inline(always)]
fn before<W: Weight>(place: u32, base: u64, words: &[WheelWord], through: &[W::Subtotal]) -> u64 {
    let (index, bit) = ((place / u64::BITS) as usize, place % u64::BITS);
    let later_bits = u64::from_le_bytes(words[index]) >> bit << bit;
    let later = W::weigh_word(later_bits, base + index as u64 * WORD_SPAN);
    (through[index] - W::subtotal(later)).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parallel::cpu::{Cpu, kernel};
    use crate::primes::formula::weight::Sum;
    use crate::random::Dice;

    fn assert_every_instruction_set_sums_alike<W: Weight>() {
        let (n, divisors) = (u64::MAX / 17, Vec::from_iter(59_999_000..60_000_000u32));
        let mut tally = BitTally::<W>::empty(1 << 14);
        let words = tally.rewrite(n / 60_000_000 / 30 * 30);
        let mut dice = Dice::seeded(3);
        words.fill_with(|| dice.up_to(u64::MAX).to_le_bytes());
        tally.recount();
        let expected: W = divisors.iter().map(|&d| W::of(d) * tally.up_to(n / u64::from(d))).sum();
        for cpu in Cpu::supported() {
            assert_eq!(kernel!(cpu, tally.sum_at_quotients(n, &divisors)), expected, "{cpu:?}");
        }
    }

    #[test]
    fn every_instruction_set_sums_alike_far_from_zero() {
        assert_every_instruction_set_sums_alike::<Count>();
        assert_every_instruction_set_sums_alike::<Sum>();
    }
}
