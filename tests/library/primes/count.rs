//! Holds the counting formula to the published counts and sums, to the sieve, and to its promises to a monitor.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use parlor::monitor::Monitor;
use parlor::primes::{
    Error, Natural, Options, Tuplet, count_primes, count_tuplets, primes_between, sum_primes,
};
use proptest::prelude::*;

use super::support::{e, magnitude, on, seeded};

fn assert_counts(published: &[(u64, u64)], options: &Options) {
    for &(x, expected) in published {
        assert_eq!(count_primes(1, x, options), Ok(expected), "up to {x}");
    }
}

#[test]
fn counts_match_the_published_ones_on_any_number_of_threads() {
    let published = [
        (10u64.pow(9), 50_847_534),
        (1 << 32, 203_280_221),
        (10u64.pow(10), 455_052_511),
        (10u64.pow(11), 4_118_054_813),
        (10u64.pow(12), 37_607_912_018),
        (10u64.pow(13), 346_065_536_839),
    ];
    for threads in [1, 2, 7].into_iter().filter_map(NonZeroUsize::new) {
        assert_counts(&published, &Options::default().threads(threads));
    }
    assert_counts(&[(10u64.pow(14), 3_204_941_750_802)], &Options::default());
}

#[test]
#[ignore = "takes about ten minutes of processor time"]
fn the_largest_counts_match_the_published_ones() {
    let published = [
        (10u64.pow(15), 29_844_570_422_669),
        (10u64.pow(16), 279_238_341_033_925),
        (10u64.pow(17), 2_623_557_157_654_233),
        (10u64.pow(18), 24_739_954_287_740_860),
        (10u64.pow(19), 234_057_667_276_344_607),
        (u64::MAX, 425_656_284_035_217_743),
    ];
    assert_counts(&published, &Options::default());
}

fn assert_sums(published: &[(u64, u128)], options: &Options) {
    for &(x, expected) in published {
        assert_eq!(sum_primes(1, x, options), Ok(Natural::from_u128(expected)), "up to {x}");
    }
}

#[test]
fn sums_match_the_published_ones_on_any_number_of_threads() {
    let published = [
        (e(10), 2_220_822_432_581_729_238),
        (e(12), 18_435_588_552_550_705_911_377),
        (e(13), 1_699_246_443_377_779_418_889_494),
    ];
    for threads in [1, 2, 7] {
        assert_sums(&published, &on(threads));
    }
}

#[test]
#[ignore = "takes about twenty seconds of processor time"]
fn large_sums_match_the_published_ones() {
    let published = [
        (e(16), 1_376_110_854_313_351_899_159_632_866_552),
        (e(17), 129_408_626_276_669_278_966_252_031_311_350),
    ];
    assert_sums(&published, &Options::default());
}

/// Holds the count and the sum against the primes as the sieve finds them.
#[track_caller]
fn assert_agrees_with_the_sieve(a: u64, b: u64) {
    let (mut count, mut sum) = (0, 0);
    for prime in primes_between(a, b) {
        count += 1;
        sum += u128::from(prime);
    }
    assert_eq!(count_primes(a, b, &on(2)), Ok(count), "{a} to {b}");
    assert_eq!(sum_primes(a, b, &on(2)), Ok(Natural::from_u128(sum)), "{a} to {b}");
}

/// This range is too narrow for the formula, and wide enough for a sieve that stops early.
#[test]
fn a_short_sieve_agrees_with_a_full_one() {
    assert_agrees_with_the_sieve(e(15), e(15) + 5 * e(8));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_formula_agrees_with_the_sieve(a in magnitude(36), width in 2 * e(7)..4 * e(7)) {
        assert_agrees_with_the_sieve(a, a + width);
    }
}

/// Records the progress that it hears, and cancels once that reaches a percentage.
struct Watcher {
    cancel_at: u64,
    percent: AtomicU64,
    heard: Mutex<Vec<u64>>,
}

impl Watcher {
    fn new(cancel_at: u64) -> Self {
        Self { cancel_at, percent: AtomicU64::new(0), heard: Mutex::default() }
    }

    /// The result of counting up to 10^12, and the percentages heard on the way.
    fn watch(cancel_at: u64) -> (Result<u64, Error>, Vec<u64>) {
        let watcher = Self::new(cancel_at);
        let options = Options::default().threads(NonZeroUsize::MIN).monitor(&watcher);
        (count_primes(1, 10u64.pow(12), &options), watcher.heard.into_inner().unwrap_or_default())
    }
}

impl Monitor for Watcher {
    fn is_canceled(&self) -> bool {
        self.percent.load(Ordering::Relaxed) >= self.cancel_at
    }

    fn progress(&self, done: u64, total: u64) {
        let percent = 100 * done / total;
        self.percent.store(percent, Ordering::Relaxed);
        self.heard.lock().into_iter().for_each(|mut heard| heard.push(percent));
    }
}

#[test]
fn progress_climbs_to_the_end_in_small_steps() {
    let (count, heard) = Watcher::watch(u64::MAX);
    assert_eq!(count, Ok(37_607_912_018));
    assert!(heard.windows(2).all(|pair| (pair[0]..pair[0] + 20).contains(&pair[1])), "{heard:?}");
    assert_eq!(heard.last(), Some(&100));
}

#[test]
fn a_sum_a_short_sieve_and_long_tuplets_report_progress_and_stop_when_canceled() {
    let questions: [fn(&Options) -> Option<Error>; 3] = [
        |options| sum_primes(1, e(12), options).err(),
        |options| count_primes(e(15), e(15) + 5 * e(8), options).err(),
        |options| count_tuplets(1, e(10), Tuplet::Sextuplet, options).err(),
    ];
    for ask in questions {
        for (cancel_at, expected) in [(30, Some(Error::Canceled)), (u64::MAX, None)] {
            let watcher = Watcher::new(cancel_at);
            assert_eq!(ask(&on(1).monitor(&watcher)), expected);
            let heard = watcher.heard.into_inner().unwrap();
            assert!(heard.is_sorted() && heard.len() > 3, "{heard:?}");
            assert_eq!(heard.last() == Some(&100), expected.is_none(), "{heard:?}");
        }
    }
}

#[test]
fn every_term_stops_at_once_when_canceled() {
    for cancel_at in [0, 20, 65, 85, 95] {
        let (count, heard) = Watcher::watch(cancel_at);
        assert_eq!(count, Err(Error::Canceled), "at {cancel_at}%");
        assert!(heard.iter().filter(|&&percent| percent >= cancel_at).count() <= 1, "{heard:?}");
    }
}
