//! The Baillie-PSW test, which tells a prime from a composite without looking for a factor.
//!
//! The test has two halves: a strong probable-prime test to base 2, and an extra strong Lucas
//! test. Every prime passes both. The composites below 2^64 that pass the first have all been
//! enumerated, and each fails the second, so for a `u64` the answer is exact. Above 2^64 no
//! composite is known to pass both, but nobody has proved that none does.
//!
//! Each half is one long chain of multiplications, each waiting for the last. So on words several
//! chains are run in step, which gives the processor other work to do while it waits.

use std::array;
use std::hint::select_unpredictable;

use dashu_int::UBig;

use crate::parallel::cpu::{Cpu, kernel};
use crate::primes::modular::large::LargeModulus;
use crate::primes::modular::montgomery::Modulus;
use crate::primes::modular::word::Word;
use crate::primes::modular::{Integer, OddPart, Ring};

/// Numbers tested in step. More hide more waiting, until they no longer fit in registers.
const LANES: usize = 4;

/// Whether `n` passes both halves. Like every number tested here, it is coprime to 30 and above 1.
///
/// The halves run in step, which takes hardly longer than either would alone.
pub(crate) fn passes_u64(n: u64) -> bool {
    kernel!(Cpu::best(), {
        let ring = Modulus::new(n);
        let (strong, mut lucas) = (StrongTest::new(ring), LucasTest::new(ring));
        let exponent = strong.exponent.odd;
        let mut place = Place::first((exponent | lucas.index.odd).bits());
        let mut power = ring.halve(ring.one(), place.digit(exponent));
        for bit in place.bits() {
            lucas.step(bit);
        }
        while place.advance() {
            for bit in place.bits() {
                power = ring.square(power);
                lucas.step(bit);
            }
            power = ring.halve(power, place.digit(exponent));
        }
        strong.passes(power) && lucas.passes()
    })
}

/// Whether `n` passes both halves.
pub(super) fn passes_u128(n: u128) -> bool {
    passes_base_two([n]) == [true] && passes_lucas([Modulus::new(n)]) == [true]
}

/// Whether `n` passes both halves.
pub(crate) fn passes_large(n: &UBig) -> bool {
    let ring = &LargeModulus::new(n);
    let strong = StrongTest::new(ring);
    strong.passes(ring.residue(2).pow(&strong.exponent.odd)) && passes_lucas([ring]) == [true]
}

/// Moves to the front the `offsets` for which `base + offset` passes both halves, and returns them.
pub(crate) fn keep_primes<W: Word>(base: W, offsets: &mut [u32]) -> &mut [u32] {
    let likely = keep(base, offsets, passes_base_two);
    keep(base, likely, |numbers| passes_lucas(numbers.map(Modulus::new)))
}

fn keep<W: Word>(
    base: W,
    offsets: &mut [u32],
    test: impl Fn([W; LANES]) -> [bool; LANES],
) -> &mut [u32] {
    let mut kept = 0;
    for start in (0..offsets.len()).step_by(LANES) {
        // A short last group repeats its last number.
        let group: [u32; LANES] =
            array::from_fn(|lane| offsets[(start + lane).min(offsets.len() - 1)]);
        let verdicts = test(group.map(|offset| base + W::from(offset.into())));
        for (offset, passed) in group.into_iter().zip(verdicts).take(offsets.len() - start) {
            offsets[kept] = offset;
            kept += usize::from(passed);
        }
    }
    &mut offsets[..kept]
}

fn passes_base_two<W: Word, const N: usize>(numbers: [W; N]) -> [bool; N] {
    let tests = numbers.map(|n| StrongTest::new(Modulus::new(n)));
    let bits = tests.iter().fold(0, |most, test| most.max(test.exponent.odd.bits()));
    let mut powers = tests.each_ref().map(|test| test.ring.one());
    let mut place = Place::first(bits);
    loop {
        for (test, power) in tests.iter().zip(&mut powers) {
            *power = test.ring.halve(*power, place.digit(test.exponent.odd));
        }
        if !place.advance() {
            return array::from_fn(|lane| tests[lane].passes(powers[lane]));
        }
        for _ in place.bits() {
            for (test, power) in tests.iter().zip(&mut powers) {
                *power = test.ring.square(*power);
            }
        }
    }
}

fn passes_lucas<R: Ring, const N: usize>(rings: [R; N]) -> [bool; N] {
    let mut tests = rings.map(LucasTest::new);
    let bits = tests.iter().fold(0, |most, test| most.max(test.index.odd.bits()));
    for bit in (0..bits).rev() {
        for test in &mut tests {
            test.step(bit);
        }
    }
    tests.map(LucasTest::passes)
}

/// The bits that make one digit of the first half's exponent.
///
/// On words, the first half takes powers of 1/2, which pass or fail just as those of 2 do. One step
/// can halve 63 times, so six squarings and that step take in six bits of the exponent.
struct Place {
    start: u32,
    end: u32,
}

impl Place {
    const BITS: u32 = 6;

    /// The highest digit of an exponent of so many `bits`.
    #[inline(always)]
    fn first(bits: u32) -> Self {
        Self { start: bits.saturating_sub(Self::BITS), end: bits }
    }

    /// Moves down to the next digit, and returns whether there is one.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        *self = Self::first(self.start);
        self.end > 0
    }

    /// From the highest down.
    #[inline(always)]
    fn bits(&self) -> impl Iterator<Item = u32> {
        (self.start..self.end).rev()
    }

    #[inline(always)]
    fn digit<W: Word>(&self, exponent: W) -> u32 {
        (exponent >> self.start).low() as u32 % (1 << (self.end - self.start))
    }
}

/// The first half. With `n - 1 = odd * 2^twos`, either `2^odd` is 1, or fewer than `twos`
/// squarings take it to -1.
struct StrongTest<R: Ring> {
    ring: R,
    exponent: OddPart<R::Integer>,
}

impl<R: Ring> StrongTest<R> {
    #[inline(always)]
    fn new(ring: R) -> Self {
        Self { ring, exponent: ring.modulus().split_previous() }
    }

    /// The verdict, given `2^odd` or its reciprocal.
    #[inline(always)]
    fn passes(&self, mut power: R::Residue) -> bool {
        let (zero, one) = (self.ring.residue(0), self.ring.residue(1));
        let minus_one = self.ring.negate(&one);
        let mut has_passed = (power == one) | (power == minus_one);
        for _ in 1..self.exponent.twos {
            power = self.ring.multiply_subtract(&power, &power, &zero);
            has_passed |= power == minus_one;
        }
        has_passed
    }
}

/// The second half. With `n + 1 = odd * 2^twos`, and the Lucas sequences `U` and `V` of `P` and
/// `Q = 1`, either `U(odd)` is 0 and `V(odd)` is ±2, or `V(odd * 2^r)` is 0 for some `r < twos - 1`.
struct LucasTest<R: Ring> {
    ring: R,
    index: OddPart<R::Integer>,
    has_parameter: bool,
    p: R::Residue,
    two: R::Residue,
    /// With `k` for the bits of `odd` read so far, `V` of whichever of `k` and `k + 1` is even.
    at_even: R::Residue,
    /// `V` of the other.
    at_odd: R::Residue,
    /// Whether `k` is odd.
    last_bit: bool,
}

impl<R: Ring> LucasTest<R> {
    #[inline(always)]
    fn new(ring: R) -> Self {
        let parameter = lucas_parameter(ring.modulus());
        let (p, two) = (ring.residue(parameter.unwrap_or(0)), ring.residue(2));
        Self {
            ring,
            index: ring.modulus().split_next(),
            has_parameter: parameter.is_some(),
            at_even: two.clone(),
            at_odd: p.clone(),
            last_bit: false,
            p,
            two,
        }
    }

    /// Reads the next bit of `odd`, from the highest down. It uses `V(2k) = V(k)² - 2` and
    /// `V(2k + 1) = V(k) V(k + 1) - P`.
    #[inline(always)]
    fn step(&mut self, bit: u32) {
        let bit = self.index.odd.has_bit(bit);
        let half =
            select_unpredictable(bit == self.last_bit, self.at_even.clone(), self.at_odd.clone());
        self.at_odd = self.ring.multiply_subtract(&self.at_even, &self.at_odd, &self.p);
        self.at_even = self.ring.multiply_subtract(&half, &half, &self.two);
        self.last_bit = bit;
    }

    /// The verdict, once every bit has been read.
    #[inline(always)]
    fn passes(self) -> bool {
        let Self { ring, p, two, at_odd: mut v, at_even: next, .. } = self;
        let zero = ring.residue(0);
        // `(P² - 4) U(k) = 2 V(k + 1) - P V(k)`, so `U` is 0 if the signs in these pairs agree.
        let mut has_passed = (v == two) & (next == p);
        has_passed |= (v == ring.negate(&two)) & (next == ring.negate(&p));
        for _ in 1..self.index.twos {
            has_passed |= v == zero;
            v = ring.multiply_subtract(&v, &v, &two);
        }
        self.has_parameter && has_passed
    }
}

/// The least `P` from 3 up for which `P² - 4` has the Jacobi symbol -1, unless the search shows
/// that `n`, which is at least 7, is composite.
#[inline(always)]
fn lucas_parameter(n: &impl Integer) -> Option<u64> {
    match EARLY_PARAMETERS[n.remainder(EARLY_PARAMETERS.len() as u64) as usize] {
        0 => search_for_parameter(n),
        p => Some(p.into()),
    }
}

/// The symbols for `P` up to 8 depend only on `n` modulo 840, and settle 15 searches in 16. This
/// holds their results, with 0 for the others.
static EARLY_PARAMETERS: [u8; 840] = {
    let mut parameters = [0; 840];
    let mut n = 1;
    while n < parameters.len() {
        let mut p = 3;
        while p <= 8 && jacobi(p * p - 4, n as u64) == 1 {
            p += 1;
        }
        if p <= 8 && jacobi(p * p - 4, n as u64) == -1 {
            parameters[n] = p as u8;
        }
        n += 2;
    }
    parameters
};

fn search_for_parameter(n: &impl Integer) -> Option<u64> {
    /// A square has no such `P`. Almost every other search ends sooner than this.
    const SUSPECT_A_SQUARE: u64 = 20;
    let mut p = 3;
    loop {
        let discriminant = p * p - 4;
        // The symbol depends only on this remainder.
        match jacobi(discriminant, n.remainder(4 * discriminant)) {
            -1 => return Some(p),
            // They have a common factor.
            0 => return None,
            _ if p == SUSPECT_A_SQUARE && n.is_square() => return None,
            _ => p += 1,
        }
    }
}

/// The Jacobi symbol of the positive `a` over the odd number `n`, by quadratic reciprocity.
const fn jacobi(mut a: u64, mut n: u64) -> i8 {
    let mut symbol = 1;
    while a != 0 {
        let twos = a.trailing_zeros();
        let odd = a >> twos;
        let twos_flip = twos % 2 == 1 && matches!(n % 8, 3 | 5);
        let swap_flips = odd % 4 == 3 && n % 4 == 3;
        if twos_flip != swap_flips {
            symbol = -symbol;
        }
        (a, n) = (n % odd, odd);
    }
    if n == 1 { symbol } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_composite(n: u64) -> bool {
        (2..=n.isqrt()).any(|divisor| n.is_multiple_of(divisor))
    }

    /// The odd composites below 74,000 that `test` lets through.
    fn pseudoprimes(test: impl Fn(u64) -> [bool; 1]) -> Vec<u64> {
        (3..74_000).step_by(2).filter(|&n| test(n) == [true] && is_composite(n)).collect()
    }

    /// The test is exact only if its halves are the published ones, and their mistakes show that.
    #[test]
    fn each_half_is_fooled_by_exactly_its_known_pseudoprimes() {
        // OEIS A001262 and A217719.
        let strong = [2047, 3277, 4033, 4681, 8321, 15841, 29341, 42799, 49141, 52633, 65281];
        let lucas = [989, 3239, 5777, 10877, 27971, 29681, 30739, 31631, 39059, 72389, 73919];
        assert_eq!(pseudoprimes(|n| passes_base_two([n])), strong);
        assert_eq!(pseudoprimes(|n| passes_base_two([u128::from(n)])), strong);
        assert_eq!(pseudoprimes(|n| passes_lucas([Modulus::new(n)])), lucas);
        assert_eq!(pseudoprimes(|n| passes_lucas([Modulus::new(u128::from(n))])), lucas);
        assert_eq!(pseudoprimes(|n| passes_lucas([&LargeModulus::new(&n.into())])), lucas);
    }

    #[test]
    fn every_width_takes_both_halves() {
        for n in (7..74_000).filter(|n| n % 2 != 0 && n % 3 != 0 && n % 5 != 0) {
            let verdicts = [passes_u64(n), passes_u128(n.into()), passes_large(&n.into())];
            assert_eq!(verdicts, [!is_composite(n); 3], "{n}");
        }
    }

    #[test]
    fn the_table_of_parameters_agrees_with_the_search() {
        for n in (7..20_000u64).step_by(2) {
            assert_eq!(lucas_parameter(&n), search_for_parameter(&n), "{n}");
        }
    }

    #[test]
    fn squares_have_no_lucas_parameter() {
        for root in [1093, 3511, 4_294_967_291, 18_446_744_073_709_551_557u128] {
            assert_eq!(lucas_parameter(&(root * root)), None);
            assert_eq!(lucas_parameter(&UBig::from(root).pow(6)), None);
        }
    }
}
