//! Numbers from 2^64 to 2^128, against published figures and against testing each number.

use parlor::primes::{
    Error, Natural, Options, Tuplet, all_primes, all_tuplets, count_primes, count_tuplets,
    factor_u128, prime_u128, sum_primes,
};
use proptest::prelude::*;

use super::support::{on, seeded};

const TWO_64: u128 = 1 << 64;

#[track_caller]
fn assert_factored(n: u128) {
    let factors = factor_u128(n);
    assert!(factors.is_sorted() && factors.iter().all(|&p| prime_u128(p)), "{n}: {factors:?}");
    assert_eq!(factors.iter().try_fold(1, |all: u128, &p| all.checked_mul(p)), Some(n));
}

fn prime_below(n: u128) -> u128 {
    (2..n).rfind(|&n| prime_u128(n)).unwrap_or(2)
}

#[test]
fn every_number_is_factored_beside_the_ends_of_both_widths() {
    assert!(factor_u128(0).is_empty());
    (1..50)
        .chain(TWO_64 - 300..TWO_64 + 300)
        .chain(u128::MAX - 60..=u128::MAX)
        .for_each(assert_factored);
}

#[test]
fn powers_and_repeated_large_factors_are_factored() {
    // 9319 is the first prime that trial division does not try.
    for p in (2..=64).map(|bits| prime_below(1 << bits)).chain([9319, 6_981_463_658_303]) {
        let most = u128::MAX.ilog(p);
        for times in 1..=most {
            assert_eq!(factor_u128(p.pow(times)), vec![p; times as usize]);
        }
        for times in 2..most.min(4) {
            assert_factored(p.pow(times) * prime_below(u128::MAX / p.pow(times)));
        }
    }
    assert_factored((4_294_967_291u128 * 4_294_967_279).pow(2));
    assert_factored((2_642_239u128 * 2_642_231).pow(3));
}

/// The least strong pseudoprimes to the first 12 and 13 prime bases. And if `p` is prime, then
/// `2^p − 1` is a strong pseudoprime to base 2 whenever it is composite.
#[test]
fn strong_pseudoprimes_are_seen_through() {
    assert_eq!(factor_u128(318_665_857_834_031_151_167_461), [399_165_290_221, 798_330_580_441]);
    assert_eq!(
        factor_u128(3_317_044_064_679_887_385_961_981),
        [1_287_836_182_261, 2_575_672_364_521]
    );
    let mersenne: Vec<_> = (62..128).filter(|p| prime_u128((1 << p) - 1)).collect();
    assert_eq!(mersenne, [89, 107, 127]);
    (62..128).for_each(|p| assert_factored((1 << p) - 1));
}

#[test]
fn ranges_hold_what_testing_each_number_finds() {
    let ends = [0, 1, 2, 17, 129, 20_000];
    let across =
        ends.iter().flat_map(|below| ends.map(|above| (TWO_64 - 1 - below, TWO_64 - 1 + above)));
    // Lines change in length at 1e31 and 1e38.
    let others = [10u128.pow(31) - 9000, 10u128.pow(38) - 9000, u128::MAX - 20_000];
    for (a, b) in across.chain(others.map(|a| (a, a + 20_000))).chain([(0, 999), (9, 3)]) {
        let primes: Vec<_> = (a..=b).filter(|&n| prime_u128(n)).collect();
        let (a, b) = (&Natural::from_u128(a), &Natural::from_u128(b));
        let (mut text, options) = (Vec::new(), on(3));
        assert_eq!(all_primes(a, b, &mut text, &options).unwrap(), primes.len() as u64);
        assert!(text == primes.iter().map(|p| format!("{p}\n")).collect::<String>().as_bytes());
        assert_eq!(count_primes(a, b, &options).unwrap(), primes.len() as u64);

        let twins = primes.windows(2).filter(|pair| pair[1] - pair[0] == 2);
        let twins: Vec<_> = twins.map(|pair| format!("({}, {})\n", pair[0], pair[1])).collect();
        text.clear();
        all_tuplets(a, b, Tuplet::Twin, &mut text, &options).unwrap();
        assert!(text == twins.concat().as_bytes(), "{a} to {b}");
        assert_eq!(count_tuplets(a, b, Tuplet::Twin, &options).unwrap(), twins.len() as u64);
    }
}

#[test]
fn counts_and_sums_are_the_published_ones() {
    let (a, options) = (10u128.pow(30), Options::default());
    assert_eq!(
        count_primes(Natural::from_u128(a), Natural::from_u128(a + 1_000_000), &options).unwrap(),
        14_496
    );
    let sum = |a, b| sum_primes(Natural::from_u128(a), Natural::from_u128(b), &options).unwrap();
    assert_eq!(sum(0, 100_000_000).to_u128(), Some(279_209_790_387_276));
    // From PARI/GP.
    let too_large = sum(u128::MAX - 100_000, u128::MAX);
    assert_eq!(too_large.to_string(), "387241333556027971421320303257352168376098");
    assert_eq!(too_large.to_u128(), None);
    assert_eq!(sum(TWO_64 - 100_000, TWO_64 + 100_000).to_string(), "80077316023973168513929");
}

#[test]
fn work_of_days_is_refused() {
    let options = Options::default();
    let end = Natural::from_u128(TWO_64 + 10u128.pow(12) + 1);
    assert_eq!(count_primes(1, &end, &options), Err(Error::TooWide { most: 10u64.pow(12) }));
    assert_eq!(sum_primes(1, &end, &options), Err(Error::TooWide { most: 10u64.pow(12) }));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_number_is_factored(n in any::<u128>(), shift in 0..64u32) {
        assert_factored((n >> shift).max(1));
    }

    #[test]
    fn products_of_large_primes_are_factored(p in any::<u64>(), q in any::<u64>(), cuts in (0..40u32, 0..40u32)) {
        let [p, q] = [p >> cuts.0, q >> cuts.1].map(|n| prime_below(n.into()));
        assert_eq!(factor_u128(p * q), [p.min(q), p.max(q)]);
    }
}
