//! Holds the pipeline against testing each number, on every instruction set and at any sizes.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::primes::primes_between;

/// Checks the list, the count, the sum and the numbers.
fn assert_right(search: &RangeSearch) {
    let RangeSearch { target, range, cpu, sizes, .. } = *search;
    let finds: Vec<_> =
        (range.first()..=range.last()).filter(|&n| target.is_at(search.number(n))).collect();
    let numbers = finds.iter().map(|&n| search.number(n));
    let line = |n: u128| match target {
        Target::Primes => format!("{n}\n"),
        Target::Tuplets(tuplet) => {
            let members: Vec<_> = tuplet.members(n).map(|member| member.to_string()).collect();
            format!("({})\n", members.join(", "))
        }
    };
    let (mut text, count) = (Vec::new(), finds.len() as u64);
    let case = format!("{target:?} in {range:?} on {cpu:?} with {sizes:?}");
    assert_eq!(search.list(&mut text).ok(), Some(count), "{case}");
    assert!(text == numbers.map(line).collect::<String>().as_bytes(), "{case}");
    assert_eq!(search.count(), Ok(count), "{case}");
    let offsets = finds.iter().map(|&offset| u128::from(offset)).sum();
    assert_eq!(search.sum(), Ok(OffsetSum { count, offsets }), "{case}");
    let mut collected = Vec::new();
    assert_eq!(search.collect_into(&mut collected), Ok(()));
    assert!(collected == finds, "{case}");
}

/// Between them the ranges use every kernel: patterns, combs, rounds, buckets and tests.
#[test]
fn every_instruction_set_finds_the_same_primes() {
    for first in [7, 10u64.pow(13), 10u64.pow(15), u64::MAX - 1_000_000] {
        for cpu in Cpu::supported() {
            let search =
                RangeSearch::new(Target::Primes, first, first + 1_000_000, &Options::default());
            let sizes = Sizes { min_patterned: 1 << 10, ..Sizes::DEFAULT };
            assert_right(&RangeSearch { cpu, sizes, ..search.unwrap() });
        }
    }
}

/// Sizes so small that a range of thousands has many windows, and primes of every class.
fn tiny_sizes() -> impl Strategy<Value = Sizes> {
    let lengths = (1..40usize, 0..8u32, 1..600usize, 1..900usize, 1..50usize, 1..20usize);
    let limits = (0..60u32, 0..200u32, 150..400u32, 150..3000u32);
    (lengths, limits, 0..40u64).prop_map(|(lengths, limits, one_by_one)| {
        let (block, segment, window, all_segments, listed_slice, tested_slice) = lengths;
        let (max_tiny, max_small, min_stored, max_stored) = limits;
        Sizes {
            one_by_one,
            least_width_for_rows: 20 * one_by_one,
            cost_per_thread: 1000,
            noticeable_cost: 5000,
            block,
            segment: 1 << segment,
            window,
            part: 2 * block + 1,
            all_segments,
            opening: tested_slice,
            listed_slice,
            tested_slice,
            min_patterned: block,
            min_patterned_in_rows: block,
            max_tiny,
            max_tiny_in_rows: max_tiny,
            max_small,
            max_cached: 2 * max_small,
            min_stored,
            max_stored,
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(30),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_size_changes_a_result(
        sizes in tiny_sizes(),
        (start, shift) in (any::<u64>(), prop_oneof![3 => 32..64u32, 1 => 0..32u32]),
        width in 16..30_000u64,
        members in prop_oneof![1..3usize, 1..7usize],
        threads in 1..5usize,
        cpu in prop::sample::select(Vec::from_iter(Cpu::supported())),
    ) {
        let first = (start >> shift).min(u64::MAX - width);
        let target = Tuplet::of(members).map_or(Target::Primes, Target::Tuplets);
        let options = Options::default().threads(NonZeroUsize::new(threads).unwrap());
        let search = RangeSearch::new(target, first, first + width, &options).unwrap();
        // The stored primes must reach the square root of the huge ones.
        let least = (first + width).isqrt().isqrt() as u32 + 1;
        let [min_stored, max_stored] = [sizes.min_stored, sizes.max_stored].map(|n| n.max(least));
        assert_right(&RangeSearch { cpu, sizes: Sizes { min_stored, max_stored, ..sizes }, ..search });
    }

    #[test]
    fn a_sieve_that_stops_early_leaves_just_the_numbers_with_no_smaller_factor(
        sizes in tiny_sizes(),
        first in 1u64 << 25..1 << 50,
        width in 0..20_000u64,
        limit in 7..5000u64,
    ) {
        let search = RangeSearch::new(Target::Primes, first, first + width, &Options::default());
        let search = RangeSearch { sizes, ..search.unwrap() }.stopping_at(limit);
        let divisors = Vec::from_iter(primes_between(2, limit));
        let is_left = |&n: &u64| divisors.iter().all(|&divisor| n % divisor != 0);
        let mut found = Vec::new();
        prop_assert_eq!(search.collect_into(&mut found), Ok(()));
        prop_assert!(found.into_iter().eq((first..=first + width).filter(is_left)));
    }

    /// Long tuplets are too rare for the ranges above, so rows are held against the usual sieve.
    #[test]
    fn rows_find_the_same_long_tuplets(
        sizes in tiny_sizes(),
        (start, shift) in (any::<u128>(), prop_oneof![8 => 94..128u32, 1 => 60..94u32]),
        width in 16..2_000_000u128,
        members in 4..7usize,
        threads in 1..4usize,
        cpu in prop::sample::select(Vec::from_iter(Cpu::supported())),
    ) {
        let first = start >> shift;
        let target = Target::Tuplets(Tuplet::of(members).unwrap());
        let options = Options::default().threads(NonZeroUsize::new(threads).unwrap());
        let search = RangeSearch::parts(target, first, first + width, &options).next().unwrap();
        let by_rows = Sizes { least_width_for_rows: 0, block: 2 * sizes.block, ..sizes };
        let without_rows = Sizes { least_width_for_rows: 1 << 40, ..Sizes::DEFAULT };
        let [found, expected] = [by_rows, without_rows].map(|sizes| {
            let (search, mut text) = (RangeSearch { cpu, sizes, ..search }, Vec::new());
            assert_eq!(search.list(&mut text).ok(), search.count().ok());
            String::from_utf8(text).unwrap()
        });
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn no_size_changes_a_result_above_u64(
        sizes in tiny_sizes(),
        (start, shift) in (any::<u128>(), 0..64u32),
        width in 16..6_000u128,
        members in prop_oneof![1..3usize, 1..7usize],
    ) {
        let first = (start >> shift).clamp(1 << 64, u128::MAX - width);
        let target = Tuplet::of(members).map_or(Target::Primes, Target::Tuplets);
        let options = Options::default();
        let search = RangeSearch::parts(target, first, first + width, &options).next().unwrap();
        assert_eq!(search.number(search.range.first()), first);
        assert_right(&RangeSearch { sizes, ..search });
    }
}
