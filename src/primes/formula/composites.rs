//! The squarefree composites up to `y` that no tiny prime divides: the `m` of a leaf, when it is
//! not a prime.

use wide::i16x32;

use super::prime_table::PrimeTable;
use super::tally::BitTally;
use super::tuning::{LARGEST_TINY, Tuning};
use super::workers::Workers;
use crate::monitor::Canceled;
use crate::parallel::cpu::kernel;
use crate::primes::wheel;
use crate::primes::wheel::interval::Interval;

/// On average the composites of each kind lie further apart than this, up to the largest `y`. So
/// their lists never grow, which would take twice the memory.
const EVEN_GAP: u64 = 9;
const ODD_GAP: u64 = 27;

/// Least factors that are compared at once.
const LANES: usize = 64;

/// Those with an even number of prime factors, or those with an odd number.
pub(super) struct Composites {
    /// The Möbius function μ of each: 1 if the factors are even in number, and -1 if they are odd.
    pub(super) moebius: i64,
    /// In increasing order.
    pub(super) numbers: Vec<u32>,
    /// The least prime factor of each, and then [`LANES`] zeros so that reads never pass the end.
    least_factors: Vec<i16>,
    /// The largest of those.
    max_least_factor: i16,
    /// Finds a number's position in the lists.
    tally: BitTally,
}

impl Composites {
    /// Both kinds, up to `y`.
    pub(super) fn both(
        primes: &PrimeTable,
        tuning: &Tuning,
        workers: &Workers,
    ) -> Result<[Self; 2], Canceled> {
        let y = tuning.y;
        let mut both = [Self::with_room(1, y / EVEN_GAP, y), Self::with_room(-1, y / ODD_GAP, y)];
        let all = Interval::new(0, y).into_iter();
        let jobs: Vec<_> = all.flat_map(|all| all.pieces(tuning.composite_bytes)).collect();
        let work = |interval| {
            let products = Products::within(interval, primes);
            Ok(products.map(|products| kernel!(tuning.cpu, SortedRun::sorted(interval, &products))))
        };
        workers.run(&jobs, work, |runs| {
            both.iter_mut().zip(runs).for_each(|(kind, run)| kind.append(run));
        })?;
        for kind in &mut both {
            kind.least_factors.extend([0; LANES]);
            kernel!(tuning.cpu, kind.tally.recount());
        }
        Ok(both)
    }

    fn with_room(moebius: i64, room: u64, y: u64) -> Self {
        Self {
            moebius,
            numbers: Vec::with_capacity(room as usize),
            least_factors: Vec::with_capacity(room as usize + LANES),
            max_least_factor: 0,
            tally: BitTally::empty((y / wheel::SIZE) as usize + 1),
        }
    }

    fn append(&mut self, run: SortedRun) {
        let start = run.interval.base() / wheel::SIZE;
        let len = run.interval.bytes() as usize;
        let bytes = &mut self.tally.rewrite(0).as_flattened_mut()[start as usize..][..len];
        bytes.copy_from_slice(&run.tally.words().as_flattened()[..len]);
        self.max_least_factor =
            run.least_factors.iter().copied().fold(self.max_least_factor, i16::max);
        self.numbers.extend(run.numbers);
        self.least_factors.extend(run.least_factors);
    }

    /// Those past `after` and up to `last`, to be searched for any with all factors above `prime`.
    #[inline(always)]
    pub(super) fn candidates(&self, after: u64, last: u64, prime: u64) -> Candidates<'_> {
        let may_be_any = after < last && prime < self.max_least_factor as u64;
        let range = if may_be_any { self.tally.rank(after)..self.tally.rank(last) } else { 0..0 };
        Candidates {
            least_factors: &self.least_factors[range.start..],
            numbers: &self.numbers[range],
            prime: prime as i16,
        }
    }
}

/// Consecutive composites, of which those are wanted whose factors are all above `prime`.
pub(super) struct Candidates<'a> {
    numbers: &'a [u32],
    /// Theirs, and at least [`LANES`] more.
    least_factors: &'a [i16],
    prime: i16,
}

/// Room for the wanted composites among some [`Candidates`]. It holds enough leaves to repay a
/// running total of the sieve, and is small beside the L1 cache.
pub(super) type Picked = [u32; 512];

impl Candidates<'_> {
    /// The next wanted composites, unless none is left.
    ///
    /// Only about one in ten is wanted, so vector instructions look for them.
    #[inline(always)]
    pub(super) fn pick<'a>(&mut self, picked: &'a mut Picked) -> Option<&'a [u32]> {
        let mut kept = 0;
        while !self.numbers.is_empty() && kept + LANES <= picked.len() {
            let numbers = self.numbers.split_off(..self.numbers.len().min(LANES))?;
            let mut wanted = 0;
            for (half, &factors) in self.least_factors[..LANES].as_chunks().0.iter().enumerate() {
                let above = i16x32::from_array(factors).simd_gt(i16x32::splat(self.prime));
                wanted |= u64::from(above.to_bitmask()) << (32 * half);
            }
            wanted &= u64::MAX >> (LANES - numbers.len());
            self.least_factors = &self.least_factors[numbers.len()..];
            while wanted != 0 {
                picked[kept] = numbers[wanted.trailing_zeros() as usize];
                kept += 1;
                wanted &= wanted - 1;
            }
        }
        (kept > 0).then_some(&picked[..kept])
    }
}

/// The composites of one kind in one interval.
struct SortedRun {
    interval: Interval,
    numbers: Vec<u32>,
    least_factors: Vec<i16>,
    tally: BitTally,
}

impl SortedRun {
    /// Marks the `products` in a tally, which gives each its position, and then puts them there.
    #[inline(always)]
    fn sorted(interval: Interval, products: &[(u32, i16)]) -> Self {
        let mut tally: BitTally = BitTally::empty(interval.bytes() as usize);
        let bytes = tally.rewrite(interval.base()).as_flattened_mut();
        for &(product, _) in products {
            let bit = wheel::bit_index(product - interval.base() as u32) as usize;
            bytes[bit / 8] |= 1 << (bit % 8);
        }
        tally.recount();
        let (mut numbers, mut least_factors) = (vec![0; products.len()], vec![0; products.len()]);
        for &(product, least) in products {
            let position = tally.rank(product.into()) - 1;
            (numbers[position], least_factors[position]) = (product, least);
        }
        Self { interval, numbers, least_factors, tally }
    }
}

/// A search for the composites in an interval, by multiplying primes together.
struct Products<'a> {
    interval: Interval,
    primes: &'a PrimeTable,
    /// Each with its least factor, in no useful order: the even kind, and then the odd.
    found: [Vec<(u32, i16)>; 2],
}

impl Products<'_> {
    fn within(interval: Interval, primes: &PrimeTable) -> [Vec<(u32, i16)>; 2] {
        let mut search = Products { interval, primes, found: Default::default() };
        for &least in primes.between(LARGEST_TINY, interval.last().isqrt()) {
            search.extend(least.into(), least as i16, least.into(), 1);
        }
        search.found
    }

    /// Finds the multiples of `product` by one or more primes above its `largest` factor.
    fn extend(&mut self, product: u64, least: i16, largest: u64, factors: usize) {
        let too_small = self.interval.first().saturating_sub(1) / product;
        let room = self.interval.last() / product;
        let last_factors = self.primes.between(largest.max(too_small), room).iter();
        self.found[(factors + 1) % 2].extend(last_factors.map(|&p| (product as u32 * p, least)));
        for &prime in self.primes.between(largest, room.isqrt()) {
            self.extend(product * u64::from(prime), least, prime.into(), factors + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::formula::slow;
    use crate::primes::formula::tables::Tables;

    #[test]
    fn picks_exactly_those_whose_factors_are_large_enough() {
        let y = 17 * 19 * 23 * 17;
        let tuning = Tuning { y, composite_bytes: 999, ..Tuning::best(y * y + 1).unwrap() };
        for kind in Tables::new(y * y + 1, tuning, &slow::workers()).unwrap().composites {
            for (after, prime) in [(0, 13), (17 * 19, 13), (9000, 17), (0, 43), (0, 337), (y, 13)] {
                let expected = (after + 1..=y).filter(|&m| {
                    (prime + 1..m).contains(&slow::least_factor(m))
                        && slow::moebius(m) == kind.moebius
                });
                let (mut candidates, mut found) = (kind.candidates(after, y, prime), Vec::new());
                while let Some(picked) = candidates.pick(&mut [0; _]) {
                    found.extend(picked.iter().map(|&m| u64::from(m)));
                }
                assert_eq!(found, Vec::from_iter(expected), "past {after}, above {prime}");
            }
        }
    }

    #[test]
    fn the_longest_lists_fit_their_room() {
        let tables =
            Tables::new(u64::MAX, Tuning::best(u64::MAX).unwrap(), &slow::workers()).unwrap();
        for (kind, gap) in tables.composites.iter().zip([EVEN_GAP, ODD_GAP]) {
            assert!(kind.numbers.len() as u64 <= tables.tuning.y / gap, "{}", kind.numbers.len());
        }
    }
}
