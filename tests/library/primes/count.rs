//! Holds the counting formula to the published counts, and to its promises to a monitor.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use parlor::monitor::Monitor;
use parlor::primes::{Error, Options, count_primes};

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

/// Records the progress that it hears, and cancels once that reaches a percentage.
struct Watcher {
    cancel_at: u64,
    percent: AtomicU64,
    heard: Mutex<Vec<u64>>,
}

impl Watcher {
    /// The result of counting up to 10^12, and the percentages heard on the way.
    fn watch(cancel_at: u64) -> (Result<u64, Error>, Vec<u64>) {
        let watcher = Self { cancel_at, percent: AtomicU64::new(0), heard: Mutex::default() };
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
fn every_term_stops_at_once_when_canceled() {
    for cancel_at in [0, 20, 65, 85, 95] {
        let (count, heard) = Watcher::watch(cancel_at);
        assert_eq!(count, Err(Error::Canceled), "at {cancel_at}%");
        assert!(heard.iter().filter(|&&percent| percent >= cancel_at).count() <= 1, "{heard:?}");
    }
}
