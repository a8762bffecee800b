//! Progress, canceling and failed writes.

use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use parlor::monitor::Monitor;
use parlor::primes::{
    Error, Natural, Options, Tuplet, all_primes, count_primes, count_tuplets, nth_prime,
};

use super::support::{e, on, text};

/// Records progress, and cancels once it has been asked `patience` times.
struct Watcher {
    patience: u64,
    asked: AtomicU64,
    reports: Mutex<Vec<(u64, u64)>>,
}

impl Watcher {
    fn new(patience: u64) -> Self {
        Self { patience, asked: AtomicU64::new(0), reports: Mutex::default() }
    }
}

impl Monitor for Watcher {
    fn is_canceled(&self) -> bool {
        self.asked.fetch_add(1, Ordering::Relaxed) >= self.patience
    }

    fn progress(&self, done: u64, total: u64) {
        if let Ok(mut reports) = self.reports.lock() {
            reports.push((done, total));
        }
    }
}

#[test]
fn progress_rises_to_the_total_by_every_method() {
    for (a, b) in [(e(9), e(10)), (e(12), e(12) + e(8)), (e(19), e(19) + e(6))] {
        let watcher = Watcher::new(u64::MAX);
        count_primes(a, b, &Options::default().monitor(&watcher)).unwrap();
        let reports = watcher.reports.into_inner().unwrap();
        assert!(reports.len() > 2 && reports.is_sorted(), "{a} to {b}: {reports:?}");
        assert_eq!(reports.last(), Some(&(b - a + 1, b - a + 1)));
    }
}

#[test]
fn large_numbers_report_progress_and_can_be_canceled() {
    let number = |text: &str| text.parse::<Natural>().unwrap();
    let watcher = Watcher::new(u64::MAX);
    count_primes(number("2^128-5000"), number("2^128+4999"), &on(2).monitor(&watcher)).unwrap();
    let reports = watcher.reports.into_inner().unwrap();
    assert!(reports.len() > 4 && reports.is_sorted(), "{reports:?}");
    assert_eq!(reports.last(), Some(&(10_000, 10_000)));

    let watcher = Watcher::new(3);
    let (large, options) = (number("1e1000"), on(2).monitor(&watcher));
    let listed = all_primes(&large, number("2e1000"), &mut io::sink(), &options);
    assert_eq!(listed, Err(Error::Canceled));
    assert_eq!(large.next_prime(&options), Err(Error::Canceled));
}

#[test]
fn canceling_stops_endless_work_and_leaves_a_start_of_the_list() {
    for a in [0, e(13), e(19)] {
        let (watcher, mut written) = (Watcher::new(20), Vec::new());
        let result = all_primes(a, u64::MAX, &mut written, &on(3).monitor(&watcher));
        assert!(matches!(result, Err(Error::Canceled)));
        assert!(written.ends_with(b"\n"), "the first primes from {a} come before the long work");
        assert!(text(a, a + 5 * e(6), &on(2)).as_bytes().starts_with(&written));

        let watcher = Watcher::new(20);
        assert_eq!(count_primes(a, u64::MAX, &on(3).monitor(&watcher)), Err(Error::Canceled));
    }
}

/// A reader that takes so many writes, each of whole lines, and then hangs up.
struct Pipe {
    writes_left: u32,
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        assert!(bytes.ends_with(b"\n"));
        self.writes_left = self.writes_left.checked_sub(1).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_failed_write_stops_endless_work() {
    for writes_left in [0, 1, 200] {
        let result = all_primes(0, u64::MAX, &mut Pipe { writes_left }, &on(4));
        let Err(Error::Io(error)) = result else { panic!("{result:?}") };
        assert_eq!(error.kind(), io::ErrorKind::BrokenPipe);
    }
}

#[test]
fn canceling_stops_the_nth_prime_and_tuplets() {
    let watcher = Watcher::new(5);
    let options = on(2).monitor(&watcher);
    assert_eq!(nth_prime(e(16), &options), Err(Error::Canceled));
    let twins = count_tuplets(1, u64::MAX, Tuplet::Twin, &options);
    assert!(matches!(twins, Err(Error::Canceled)));
}

/// Asks to stop only the once.
struct Flicker {
    at: u64,
    asked: AtomicU64,
}

impl Monitor for Flicker {
    fn is_canceled(&self) -> bool {
        self.asked.fetch_add(1, Ordering::Relaxed) == self.at
    }
}

#[test]
fn a_passing_wish_to_stop_never_gives_a_short_count() {
    for at in 0..8 {
        let flicker = Flicker { at, asked: AtomicU64::new(0) };
        let twins = count_tuplets(1, e(8), Tuplet::Twin, &on(2).monitor(&flicker));
        assert!(matches!(twins, Ok(440_312) | Err(Error::Canceled)), "{twins:?}");
    }
}
