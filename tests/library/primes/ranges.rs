//! Lists and counts of primes.

use std::io;

use parlor::primes::{Error, Options, all_primes, count_primes, prime, primes_between};
use proptest::prelude::*;

use super::support::{by_trial_division, e, magnitude, on, prime_at_most, seeded, text};

/// The numbers in one of the sieve's windows.
const WINDOW: u64 = 30 << 25;

/// Where the stored sieving primes stop being enough.
const STORED_REACH: u64 = 1 << 50;

fn count(a: u64, b: u64) -> Result<u64, Error> {
    count_primes(a, b, &Options::default())
}

fn lines(numbers: impl Iterator<Item = u64>) -> String {
    numbers.map(|n| format!("{n}\n")).collect()
}

/// What testing each number in turn gives.
fn tested(a: u64, b: u64) -> String {
    lines((a..=b).filter(|&n| prime(n)))
}

/// Lists the wide range `a..=b`, and tests the numbers at its ends and around each of `spots`.
#[track_caller]
fn assert_right_around(spots: &[u64], a: u64, b: u64, threads: usize) {
    const MARGIN: u64 = 5000;
    let text = text(a, b, &on(threads));
    assert!(text.starts_with(&tested(a, a + MARGIN)), "{a} to {b} starts wrong");
    assert!(text.ends_with(&tested(b - MARGIN, b)), "{a} to {b} ends wrong");
    for spot in spots {
        let expected = tested(spot - MARGIN, spot + MARGIN);
        assert!(text.contains(&expected), "{a} to {b} is wrong around {spot}");
    }
}

#[test]
fn lists_the_reference_ranges() {
    let options = Options::default();
    assert_eq!(text(3, 11, &options), "3\n5\n7\n11\n");
    assert_eq!(text(299_940, 299_950, &options), "299941\n");
    assert_eq!(text(35_198_908_481_059_600, 35_198_908_481_059_602, &options), "");
    assert_eq!(text(18_446_744_073_709_551_550, u64::MAX, &options), "18446744073709551557\n");
}

#[test]
fn counts_and_lists_the_reference_totals() {
    for (a, b, expected) in [
        (1, e(6), 78_498),
        (1, e(9), 50_847_534),
        (4_294_967_000, 4_294_968_000, 47),
        (e(12), e(12) + e(9), 36_190_991),
        (e(18), e(18) + e(6), 24_280),
        (u64::MAX - e(6), u64::MAX, 22_475),
    ] {
        assert_eq!(count(a, b), Ok(expected), "{a} to {b}");
        assert_eq!(all_primes(a, b, &mut io::sink(), &Options::default()).unwrap(), expected);
    }
    assert_eq!(count(1, e(10)), Ok(455_052_511));
}

#[test]
fn pseudoprimes_are_composite() {
    let fool_weak_base_sets = [3_215_031_751, 3_825_123_056_546_413_051];
    let squares_that_fool_base_two = [1093 * 1093, 3511 * 3511];
    for n in fool_weak_base_sets.into_iter().chain(squares_that_fool_base_two) {
        assert!(!prime(n), "{n}");
        assert_eq!(count(n, n), Ok(0), "{n}");
    }
}

#[test]
fn every_tiny_range_is_right_even_if_backward() {
    for a in 0..200 {
        for b in 0..200 {
            let expected = lines((a..=b).filter(|&n| by_trial_division(n)));
            assert_eq!(text(a, b, &Options::default()), expected, "{a} to {b}");
            assert_eq!(count(a, b), Ok(expected.lines().count() as u64), "{a} to {b}");
        }
    }
}

#[test]
fn every_range_at_the_very_top_is_right() {
    for a in u64::MAX - 170..=u64::MAX {
        for b in a..=u64::MAX {
            assert_eq!(text(a, b, &Options::default()), tested(a, b), "{a} to {b}");
        }
    }
}

#[test]
fn sieve_test_and_trial_division_agree_from_zero_and_around_two_to_the_32() {
    for (a, b) in [(0, 1_100_000), ((1 << 32) - 20_000, (1 << 32) + 20_000)] {
        let expected = lines((a..=b).filter(|&n| by_trial_division(n)));
        assert!(tested(a, b) == expected, "the test is wrong in {a} to {b}");
        assert!(text(a, b, &Options::default()) == expected, "the sieve is wrong in {a} to {b}");
    }
}

#[test]
fn lines_grow_at_each_power_of_ten() {
    for power in (4..=19).map(e) {
        let (a, b) = (power - 9000, power + 11_000);
        assert!(text(a, b, &Options::default()) == tested(a, b), "around {power}");
    }
}

/// A prime's square is the first number that only it crosses off.
#[test]
fn squares_of_primes_at_the_edge_of_each_size_class_are_crossed_off() {
    for edge in [200, 1 << 14, 1 << 16, 1 << 19, 1 << 25] {
        for root in [prime_at_most(edge), (edge..).find(|&n| prime(n)).unwrap()] {
            let square = root * root;
            assert_right_around(&[], square.saturating_sub(2 * e(6)), square, 2);
        }
    }
}

#[test]
fn the_sieve_reaches_the_top_of_the_range() {
    let a = u64::MAX - 110 * e(6);
    assert_right_around(&[a.midpoint(u64::MAX)], a, u64::MAX, 2);
}

#[test]
fn nothing_is_lost_where_buckets_take_over() {
    assert_right_around(&[STORED_REACH], STORED_REACH - e(6), STORED_REACH + 4 * e(7), 3);
}

/// Each half fits in one window, and the whole does not. A list sieves in full, as a count need not.
#[test]
fn nothing_is_lost_between_windows() {
    let (a, middle, b) = (e(16), e(16) + WINDOW / 2, e(16) + WINDOW + e(7));
    let listed = all_primes(a, b, &mut io::sink(), &Options::default()).unwrap();
    assert_eq!(listed, count(a, middle).unwrap() + count(middle + 1, b).unwrap());
}

#[test]
fn the_iterator_gives_the_list_across_its_batches_and_then_nothing() {
    assert!(lines(primes_between(0, 8 * e(7))) == text(0, 8 * e(7), &on(2)));
    let mut last = primes_between(u64::MAX - 60, u64::MAX);
    assert_eq!([last.next(), last.next(), last.next()], [Some(u64::MAX - 58), None, None]);
    assert_eq!(primes_between(9, 2).next(), None);
}

#[test]
fn an_absurd_thread_count_changes_nothing() {
    assert!(text(1, 4 * e(7), &on(usize::MAX)) == text(1, 4 * e(7), &on(1)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_test_agrees_with_trial_division(start in magnitude(40)) {
        for n in start..start + 40 {
            prop_assert_eq!(prime(n), by_trial_division(n), "{}", n);
        }
    }

    #[test]
    fn products_of_two_primes_are_composite(p in any::<u32>(), q in any::<u32>()) {
        let (p, q) = (prime_at_most(p.into()), prime_at_most(q.into()));
        prop_assert!(!prime(p * q) && !prime(p * p));
    }

    #[test]
    fn narrow_ranges_agree_with_the_test(
        a in magnitude(64),
        width in magnitude(17),
        threads in 1..5usize,
    ) {
        let b = a.saturating_add(width);
        let expected = tested(a, b);
        prop_assert!(text(a, b, &on(threads)) == expected);
        prop_assert!(lines(primes_between(a, b)) == expected);
        prop_assert_eq!(count_primes(a, b, &on(threads)), Ok(expected.lines().count() as u64));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Wide ranges are sieved and narrow ones tested, so a range and its parts check each other.
    #[test]
    fn methods_agree_on_either_side_of_the_switch(a in magnitude(54), parts in 2..6u64) {
        let part = a.isqrt() / 64 + 1;
        let starts = (0..parts).map(|index| a + index * part);
        let joined: String = starts.map(|start| text(start, start + part - 1, &on(2))).collect();
        prop_assert!(text(a, a + parts * part - 1, &on(2)) == joined);
    }

    /// The number of threads decides where the segments are cut.
    #[test]
    fn segments_join_up_on_any_number_of_threads(a in magnitude(54), threads in 2..9usize) {
        let b = a + e(7);
        prop_assert!(text(a, b, &on(threads)) == text(a, b, &on(1)));
    }
}
