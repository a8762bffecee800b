//! Finds the values of a polynomial that split into the primes of the factor base.
//!
//! A prime divides the values at two positions and at every `p`th after them. Adding its logarithm
//! to a byte at each of those shows where the primes make up most of a value. Only there is the
//! value worked out and divided. The first group of primes would make most of the additions and
//! add the least, so it is left out, and tried only where the others look promising.

use wide::u8x16;

use super::factor_base::FactorBase;
use super::lanes::{LANES, Lanes};
use super::polynomial::Family;
use super::relations::{Column, Relation};
use super::tuning::Tuning;
use crate::parallel::bits::set_bits;

/// Logarithms are rounded to this many units a bit. A value's 80 bits must fit in a byte.
const UNITS_PER_BIT: u32 = 2;

/// What rounding and repeated primes may hide of a value's factors.
const ROUNDING_BITS: f64 = 2.0;

/// The bytes start so far below this that a promising position sets its top bit.
const PROMISING: u8 = 0x80;

/// Bytes looked through at a time.
const CHUNK: usize = 64;

pub(super) struct Sieve<'a> {
    base: &'a FactorBase,
    /// One for every `u16`, so that a prime may run past the end and no index needs a check.
    sums: Box<[u8; 1 << 16]>,
    width: usize,
    start: u8,
    logarithms: Vec<u8>,
    /// Those of the first group.
    unsieved_logarithms: Lanes,
    /// For each pair of primes, how many steps take both past the end.
    steps: Vec<u16>,
    large_prime_limit: u32,
    /// A value with more units than this unaccounted for is not worth dividing.
    most_missing: u32,
    /// The factors of the value in hand.
    columns: Vec<Column>,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(base: &'a FactorBase, tuning: Tuning) -> Self {
        let units = |bits: f64| (bits * f64::from(UNITS_PER_BIT)).round() as u8;
        let logarithm = |&prime: &u16| {
            // The two roots of a prime that divides the multiplier are the same, and both count.
            let share = if base.multiplier.is_multiple_of(prime) { 0.5 } else { 1.0 };
            units(share * f64::from(f32::from(prime).log2()))
        };
        let logarithms: Vec<_> = base.primes.iter().map(logarithm).collect();
        let width = 2 * tuning.half_width;
        let large_prime_limit =
            tuning.large_prime_ratio * u32::from(base.primes[logarithms.len() - 1]);
        let large_prime_bits = f64::from(large_prime_limit).log2();
        let value_bits = f64::from(tuning.half_width).log2() + (base.bits - 3.0) / 2.0;
        Self {
            base,
            sums: Box::new([0; _]),
            width: width.into(),
            start: PROMISING - units(value_bits - large_prime_bits - tuning.unsieved_bits),
            unsieved_logarithms: Lanes::from_array(std::array::from_fn(|lane| {
                logarithms[lane].into()
            })),
            logarithms,
            steps: base.primes.iter().step_by(2).map(|&prime| width.div_ceil(prime)).collect(),
            large_prime_limit,
            most_missing: units(large_prime_bits + ROUNDING_BITS).into(),
            columns: Vec::new(),
        }
    }

    /// Hands each relation of the family's present polynomial to `take`, until that has an answer.
    pub(super) fn search(
        &mut self,
        family: &Family,
        mut take: impl FnMut(Relation) -> Option<u128>,
    ) -> Option<u128> {
        self.add_logarithms(family);
        for start in (0..self.width).step_by(CHUNK) {
            for offset in set_bits(promising(&self.sums[start..][..CHUNK])) {
                let position = (start + offset) as u16;
                if self.is_worth_dividing(family, position)
                    && let Some(answer) = self.relation(family, position).and_then(&mut take)
                {
                    return Some(answer);
                }
            }
        }
        None
    }

    /// Two primes go together, and for a number of steps that does not depend on their roots, so
    /// that the processor can foresee where each loop ends.
    #[inline(never)]
    fn add_logarithms(&mut self, family: &Family) {
        let sums = &mut *self.sums;
        sums[..self.width].fill(self.start);
        let mut logarithms = self.logarithms.clone();
        for &index in &family.a_factors {
            logarithms[index] = 0;
        }
        for index in (LANES..logarithms.len()).step_by(2) {
            let walker = |index: usize| {
                let [first, second] = &family.roots[index / LANES];
                let roots = [first.as_array()[index % LANES], second.as_array()[index % LANES]];
                (roots, self.base.primes[index], logarithms[index])
            };
            let mut walkers = [walker(index), walker(index + 1)];
            for _ in 0..self.steps[index / 2] {
                for (positions, prime, logarithm) in &mut walkers {
                    for position in positions {
                        let sum = &mut sums[usize::from(*position)];
                        *sum = sum.wrapping_add(*logarithm);
                        *position = position.wrapping_add(*prime);
                    }
                }
            }
        }
    }

    /// A closer look, with the value's true size and the primes that the sieve left out.
    #[inline]
    fn is_worth_dividing(&self, family: &Family, position: u16) -> bool {
        let value = family.value(position).unsigned_abs().max(1);
        let odd_bits = value.ilog2() - value.trailing_zeros();
        let unsieved = (self.dividing(family, 0, position) & self.unsieved_logarithms).reduce_add();
        let sieved = self.sums[usize::from(position)].wrapping_sub(self.start);
        UNITS_PER_BIT * odd_bits <= u32::from(sieved) + u32::from(unsieved) + self.most_missing
    }

    /// The relation at `position`, if at most a large prime is left of the value there.
    #[inline(never)]
    fn relation(&mut self, family: &Family, position: u16) -> Option<Relation<'_>> {
        let value = family.value(position);
        let twos = value.unsigned_abs().max(1).trailing_zeros();
        let mut rest = value.unsigned_abs() >> twos;
        let mut columns = std::mem::take(&mut self.columns);
        columns.clear();
        let mut divide_out = |index: usize| {
            // What the prime does not divide lands far above every value.
            while let quotient = rest.wrapping_mul(self.base.inverses[index])
                && quotient < rest
            {
                rest = quotient;
                columns.push(Column::of_prime(index));
            }
        };
        let groups = self.base.groups.len();
        for first in (0..groups).step_by(4) {
            let lanes = |group| u64::from(self.dividing(family, group, position).to_bitmask());
            let hits = (first..groups.min(first + 4)).rfold(0, |hits, g| hits << LANES | lanes(g));
            set_bits(hits).for_each(|lane| divide_out(first * LANES + lane));
        }
        family.a_factors.iter().for_each(|&index| divide_out(index));
        self.columns = columns;

        let large_prime =
            u32::try_from(rest).ok().filter(|&rest| rest <= self.large_prime_limit)?;
        // The square is `4 a` times the value.
        self.columns.extend(family.a_factors.iter().map(|&index| Column::of_prime(index)));
        self.columns.extend(std::iter::repeat_n(Column::TWO, twos as usize + 2));
        self.columns.extend((value < 0).then_some(Column::SIGN));
        Some(Relation { root: family.square_root(position), columns: &self.columns, large_prime })
    }

    /// A mask of the primes of a group that have a root at `position`.
    #[inline]
    fn dividing(&self, family: &Family, group: usize, position: u16) -> Lanes {
        let (moduli, [first, second]) = (&self.base.groups[group].moduli, family.roots[group]);
        let ahead = Lanes::splat(position) + moduli.primes;
        moduli.dividing(ahead - first) | moduli.dividing(ahead - second)
    }
}

/// A bit for each of a chunk's sums that has reached [`PROMISING`].
#[inline]
fn promising(sums: &[u8]) -> u64 {
    let vectors = sums.as_chunks().0.iter().map(|&bytes| u8x16::from_array(bytes));
    vectors.rfold(0, |bits, vector| bits << 16 | u64::from(vector.to_bitmask()))
}
