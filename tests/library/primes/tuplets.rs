//! Twins to sextuplets, against their definition: so many primes in a row, so close together.

use parlor::primes::{Natural, Options, Tuplet, all_tuplets, count_tuplets, primes_between};

use super::support::e;

const DIAMETERS: [(Tuplet, u64); 5] = [
    (Tuplet::Twin, 2),
    (Tuplet::Triplet, 6),
    (Tuplet::Quadruplet, 8),
    (Tuplet::Quintuplet, 12),
    (Tuplet::Sextuplet, 16),
];

#[track_caller]
fn assert_right(a: u64, b: u64) {
    // With 2 or 3 a run can be as short by accident, and only (3, 5) counts.
    let primes: Vec<_> = primes_between(a.max(3), b).collect();
    for (tuplet, diameter) in DIAMETERS {
        let runs = primes.windows(tuplet.size()).filter(|run| run[0] > 3 || *run == [3, 5]);
        let tuplets = runs.filter(|run| run[run.len() - 1] - run[0] == diameter);
        let lines: Vec<_> =
            tuplets.map(|run| format!("{run:?}\n").replace('[', "(").replace(']', ")")).collect();
        let (mut text, options, count) = (Vec::new(), Options::default(), lines.len() as u64);
        assert_eq!(all_tuplets(a, b, tuplet, &mut text, &options).ok(), Some(count));
        assert!(text == lines.concat().as_bytes(), "{tuplet:?} from {a} to {b}");
        assert_eq!(count_tuplets(a, b, tuplet, &options).ok(), Some(count));
    }
}

#[test]
fn every_member_lies_in_the_range() {
    for a in 0..115 {
        (0..25).chain(95..115).chain(190..200).chain(268..285).for_each(|b| assert_right(a, b));
    }
}

#[test]
fn large_tuplets_are_found_by_sieve_and_by_test() {
    for (a, width) in [(0, 4 * e(7)), (e(15), 2 * e(6)), (u64::MAX - e(6), e(6))] {
        assert_right(a, a + width);
    }
}

/// Members past 2^64 are tested with wider numbers, so a range across it is searched in two parts.
#[test]
fn long_tuplets_across_two_to_the_64_are_the_ones_among_the_triplets() {
    let [a, b] = [(1 << 64) - 5_000_000, (1 << 64) + 5_000_000].map(Natural::from_u128);
    let firsts = |tuplet| -> Vec<u128> {
        let mut text = Vec::new();
        all_tuplets(&a, &b, tuplet, &mut text, &Options::default()).unwrap();
        let text = String::from_utf8(text).unwrap();
        text.lines().map(|line| line[1..line.find(',').unwrap()].parse().unwrap()).collect()
    };
    // A quadruplet is two triplets that start 2 apart.
    let triplets = firsts(Tuplet::Triplet);
    let expected = triplets.iter().copied().filter(|first| triplets.contains(&(first + 2)));
    let quadruplets = firsts(Tuplet::Quadruplet);
    assert_eq!(quadruplets, Vec::from_iter(expected));
    assert!(quadruplets.first() < Some(&(1 << 64)) && quadruplets.last() > Some(&(1 << 64)));
}

#[test]
fn counts_the_published_totals() {
    let totals = [3_424_506, 759_256, 28_388, 7_221, 317];
    for ((tuplet, _), total) in DIAMETERS.into_iter().zip(totals) {
        assert_eq!(
            count_tuplets(1, e(9), tuplet, &Options::default()).ok(),
            Some(total),
            "{tuplet:?}"
        );
    }
}
