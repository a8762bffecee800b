//! Holds the whole formula against the sieve, under every kind of tuning.

use super::slow::{self, any_size, any_tuning};
use super::tables::sieve_up_to;
use super::tuning::Tuning;
use super::weight::{Count, Sum, Weight};
use super::workers::Workers;
use super::{BYTES_PER_THREAD, MAX_BYTES, by_formula, memory, primes_up_to, widened};
use crate::monitor::Unwatched;
use crate::parallel::cpu::Cpu;
use crate::primes::sieve::Sieve;
use crate::primes::wheel::bitmap::{Bitmap, Buffers};
use crate::primes::wheel::interval::Interval;
use crate::random::Dice;

/// The count and the sum of the primes past `after` and up to `last`, by the sieve of Eratosthenes.
fn sieved(after: u64, last: u64, sieve: &Sieve) -> (Count, Sum) {
    let buffers = Buffers::default();
    let (mut count, mut sum) = Default::default();
    for piece in Interval::new(after + 1, last).into_iter().flat_map(|all| all.pieces(1 << 18)) {
        let bitmap = sieve.sift(Bitmap::new(piece, &buffers));
        let (found, offsets) = bitmap.survivors(piece).count_and_sum();
        count += Count::new(found);
        sum += Sum::new(found) * Sum::new(piece.base()) + Sum::new(offsets);
    }
    (count, sum)
}

/// The count and the sum up to `x` under a tuning of their own, unless `x` is too small for the formula.
fn totaled(x: u64, dice: &mut Dice) -> Option<(Count, Sum, Tuning)> {
    let tuning = any_tuning(x, dice)?;
    let workers = Workers::new(if dice.up_to(15) == 0 { 3 } else { 1 }, &Unwatched);
    Some((
        by_formula(x, tuning, &workers).unwrap(),
        by_formula(x, tuning, &workers).unwrap(),
        tuning,
    ))
}

/// Counts and sums up to each of `values`, while one sieve passes them all.
fn assert_agrees_with_the_sieve(values: impl Iterator<Item = u64>, dice: &mut Dice) {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    let sieve = sieve_up_to(values[values.len() - 1], Cpu::best());
    let mut reached = 6;
    let mut expected = (Count::new(3), Sum::new(2 + 3 + 5));
    for x in values {
        let Some((count, sum, tuning)) = totaled(x, dice) else { continue };
        let step = sieved(reached, x, &sieve);
        expected = (expected.0 + step.0, expected.1 + step.1);
        reached = x;
        assert_eq!((count, sum), expected, "{x}, {tuning:?}");
    }
}

#[test]
fn small_counts_and_sums_are_right() {
    for x in 0..6000 {
        assert_eq!(primes_up_to(x, None, &Unwatched), Ok(slow::pi::<Count>(x)), "{x}");
        assert_eq!(primes_up_to(x, None, &Unwatched), Ok(slow::pi::<Sum>(x)), "{x}");
    }
}

#[test]
fn seeded_values_agree_with_the_sieve() {
    let mut dice = Dice::seeded(4);
    let values = Vec::from_iter((0..4000).map(|_| 196 + any_size(1 << 30, &mut dice)));
    assert_agrees_with_the_sieve(values.into_iter(), &mut dice);
}

/// A power of a prime is where a term gains a prime, or a leaf changes its kind.
#[test]
fn values_beside_powers_of_primes_agree_with_the_sieve() {
    let primes = slow::primes_up_to(2000).iter();
    let powers = primes.flat_map(|&p| (2..=5).map(move |exponent| p.pow(exponent)));
    let beside = powers.filter(|&power| power < 1 << 29).flat_map(|power| power - 1..=power + 1);
    assert_agrees_with_the_sieve(beside, &mut Dice::seeded(5));
}

/// Only past 4e9 do the hard leaves need primes that are too large for a pattern. A sieve from zero
/// would be slow there, so it checks the step between two totals.
#[test]
fn steps_between_larger_totals_agree_with_the_sieve() {
    let (mut dice, sieve) = (Dice::seeded(8), sieve_up_to(1 << 40, Cpu::best()));
    let seeded = Vec::from_iter((0..60).map(|_| (1 << 32) + any_size(1 << 39, &mut dice)));
    let powers =
        [(100_003u64, 2), (1_000_003, 2), (2003, 3), (10_007, 3), (257, 4), (997, 4), (251, 5)];
    let beside = powers.into_iter().flat_map(|(p, exponent)| p.pow(exponent) - 1..=p.pow(exponent));
    for x in seeded.into_iter().chain(beside) {
        let start = x - any_size(1 << 22, &mut dice);
        let (count_before, sum_before, first) = totaled(start, &mut dice).unwrap();
        let (count, sum, second) = totaled(x, &mut dice).unwrap();
        let step = (count - count_before, sum - sum_before);
        assert_eq!(step, sieved(start, x, &sieve), "{start}, {first:?} to {x}, {second:?}");
    }
}

#[test]
fn larger_totals_do_not_depend_on_the_tuning() {
    let mut dice = Dice::seeded(6);
    for (x, expected) in [
        (10u64.pow(11), (4_118_054_813, 201_467_077_743_744_681_014)),
        (10u64.pow(12), (37_607_912_018, 18_435_588_552_550_705_911_377)),
    ] {
        for _ in 0..8 {
            let (count, sum, tuning) = totaled(x, &mut dice).unwrap();
            assert_eq!((count.0, sum.0), expected, "{x}, {tuning:?}");
        }
    }
}

#[test]
fn the_largest_totals_leave_room_for_a_dozen_threads() {
    assert!(memory::<Count>(u64::MAX) + 10 * BYTES_PER_THREAD < MAX_BYTES);
    assert!(memory::<Sum>(u64::MAX) + 10 * widened::<Sum>(BYTES_PER_THREAD) < 256_000_000);
}
