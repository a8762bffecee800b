//! Numbers above 2^128, against figures from PARI/GP and against testing each number.

use parlor::primes::{
    Error, Natural, Options, Tuplet, all_primes, all_tuplets, count_primes, count_tuplets,
    sum_primes,
};

use super::support::on;

fn number(text: &str) -> Natural {
    text.parse().unwrap()
}

#[test]
fn neighbors_cross_every_width() {
    for (below, between, above) in [
        ("2", "2+0", "3"),
        ("2^64-59", "2^64", "2^64+13"),
        ("2^128-159", "2^128", "2^128+51"),
        ("1e100-797", "1e100", "1e100+267"),
        ("1e300-69", "1e300", "1e300+331"),
    ] {
        for options in [on(1), on(3)] {
            assert_eq!(number(below).next_prime(&options), Ok(number(above)));
            assert_eq!(number(between).next_prime(&options), Ok(number(above)));
            assert_eq!(number(above).previous_prime(&options), Ok(number(below)));
        }
    }
    assert_eq!(number("2").previous_prime(&on(1)), Err(Error::NoSuchPrime));
}

/// If `p` is prime, then `2^p − 1` passes the first half of the test even when it is composite.
#[test]
fn strong_pseudoprimes_are_seen_through() {
    let mersenne: Vec<_> = (100..700).filter(|p| number(&format!("2^{p}-1")).is_prime()).collect();
    assert_eq!(mersenne, [107, 127, 521, 607]);
    assert!(!number("2^256+1").is_prime());
}

#[test]
fn counts_and_sums_are_those_of_pari() {
    for (a, b, count, sum) in [
        ("1e100", "1e100+30000", 110, "110e100+1824460"),
        ("2^128-10000", "2^128+10000", 214, "72820426521080831181162165990398397201300"),
        ("1e100+267", "1e100+267", 1, "1e100+267"),
        ("1e100+268", "1e100", 0, "0"),
    ] {
        assert_eq!(count_primes(number(a), number(b), &on(3)), Ok(count));
        assert_eq!(sum_primes(number(a), number(b), &on(1)), Ok(number(sum)));
    }
}

#[test]
fn lists_hold_what_testing_each_number_finds() {
    let at = |offset: u32| number(&format!("2^128-3000+{offset}"));
    let primes: Vec<_> = (0..=60_000).filter(|&offset| at(offset).is_prime()).collect();
    let mut text = Vec::new();
    assert_eq!(all_primes(at(0), at(60_000), &mut text, &on(3)), Ok(primes.len() as u64));
    let lines: String = primes.iter().map(|&offset| format!("{}\n", at(offset))).collect();
    assert!(text == lines.as_bytes());

    let twins = primes.windows(2).filter(|pair| pair[1] - pair[0] == 2);
    let lines: String = twins.map(|pair| format!("({}, {})\n", at(pair[0]), at(pair[1]))).collect();
    text.clear();
    assert!(all_tuplets(at(0), at(60_000), Tuplet::Twin, &mut text, &on(3)).unwrap() > 0);
    assert!(text == lines.as_bytes());
}

#[test]
fn a_tuplet_counts_only_if_the_range_holds_all_of_it() {
    for (tuplet, first, diameter) in [
        (Tuplet::Twin, "1e100+35737", 2),
        (Tuplet::Triplet, "1e39+96841", 6),
        (Tuplet::Triplet, "1e39+61323", 6),
        (Tuplet::Quadruplet, "1e39+21293431", 8),
    ] {
        let at = |offset: i32| number(&format!("{first}+({offset})"));
        let count = |a, b| count_tuplets(at(a), at(b), tuplet, &on(2)).unwrap();
        assert_eq!([count(0, diameter), count(-500, 500)], [1, 1], "{first}");
        assert_eq!([count(1, 500), count(-500, diameter - 1)], [0, 0], "{first}");
    }
}

#[test]
fn the_limit_on_a_count_falls_as_the_numbers_grow() {
    for (a, most) in [("1e40", 11), ("1e100", 10), ("1e1000", 8), ("1e1999", 7)] {
        let b = number(&format!("{a}+1e{most}+1"));
        let count = count_primes(number(a), b, &Options::default());
        assert_eq!(count, Err(Error::TooWide { most: 10u64.pow(most) }), "{a}");
    }
}

#[test]
fn text_that_is_no_natural_number_is_refused() {
    for text in ["", "-1", "2.5", "1e2000", "ten"] {
        assert_eq!(text.parse::<Natural>(), Err(Error::NotANatural), "{text}");
    }
}
