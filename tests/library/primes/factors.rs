//! A factoring is right if its factors are prime and their product is the number.

use parlor::primes::{factor, prime};
use proptest::prelude::*;

use super::support::{magnitude, prime_at_most, seeded};

#[track_caller]
fn assert_factored(n: u64) {
    let factors = factor(n);
    assert!(factors.is_sorted() && factors.iter().all(|&p| prime(p)), "{n}: {factors:?}");
    assert_eq!(factors.iter().map(|&p| u128::from(p)).product::<u128>(), n.into(), "{factors:?}");
}

#[test]
fn zero_and_one_have_no_factors() {
    assert!(factor(0).is_empty() && factor(1).is_empty());
}

#[test]
fn every_number_is_factored_where_the_methods_change() {
    for start in [1, 8160 * 8160 - 1000, (1 << 32) - 1000, u64::MAX - 2000] {
        (start..=start + 2000).for_each(assert_factored);
    }
    (8100..8300).flat_map(|p| (p..8300).map(move |q| p * q)).for_each(assert_factored);
}

#[test]
fn every_power_of_a_prime_is_factored() {
    for p in (1..=32).map(|bits| prime_at_most(1 << bits)).chain([8171, 2_642_239]) {
        for times in 1..=u64::MAX.ilog(p) {
            assert_eq!(Vec::from_iter(factor(p.pow(times))), vec![p; times as usize]);
        }
    }
}

#[test]
fn famous_composites_are_factored() {
    assert_eq!(*factor((1 << 32) + 1), [641, 6_700_417]);
    assert_eq!(*factor(3_825_123_056_546_413_051), [149_491, 747_451, 34_233_211]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_number_is_factored(n in magnitude(64), large in 1..=u64::MAX) {
        assert_factored(n.max(1));
        assert_factored(large);
    }

    #[test]
    fn products_of_large_primes_are_factored(p in any::<u32>(), q in any::<u32>(), cut in 0..20u32) {
        let [large, p, q] = [p, p >> cut, q >> cut].map(|n| prime_at_most(n.into()));
        let products = [[large, q, 1], [p, q, 1], [p, p, q]].into_iter();
        products.filter_map(|[a, b, c]| (a * b).checked_mul(c)).for_each(assert_factored);
    }
}
