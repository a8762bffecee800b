//! The questions about a range: which primes or tuplets it holds, how many, and their sum.
//!
//! The ends may be of any size. A range is answered in parts, of which most ranges have only one:
//! exactly below 2^64, by testing up to 2^128, and by [`large`] beyond.

use std::io::Write;

use dashu_int::UBig;

use super::large::{self, LargeSearch};
use super::natural::Natural;
use super::options::{Error, Options};
use super::search::RangeSearch;
use super::search::target::Target;
use super::search::tuplets::Tuplet;
use super::totals::{quickest_count, quickest_sum};
use crate::monitor::Stage;

/// The most numbers from 2^64 to 2^128 that a count or a sum may cover. They take some hours.
const MOST_TESTED: u64 = 10u64.pow(12);

/// Writes the primes from `a` to `b`, both included, one per line, and returns how many.
///
/// Each end is a `u64` or a [`Natural`]. There are no primes if `a > b`. Writes hold whole lines and
/// come from the calling thread. They are large or far between, so `out` needs no buffer. It is not
/// flushed.
///
/// # Errors
///
/// Stops at the first failed write, or when the monitor cancels. What was written until then is a
/// start of the full list.
///
/// ```
/// use parlor::primes::{Options, all_primes};
///
/// let mut text = Vec::new();
/// assert_eq!(all_primes(3, 11, &mut text, &Options::default())?, 4);
/// assert_eq!(text, b"3\n5\n7\n11\n");
/// # Ok::<(), parlor::primes::Error>(())
/// ```
pub fn all_primes(
    a: impl Into<Natural>,
    b: impl Into<Natural>,
    mut out: &mut (impl Write + ?Sized),
    options: &Options<'_>,
) -> Result<u64, Error> {
    Question::new(Target::Primes, a, b).list(&mut out, options)
}

/// Writes the tuplets that lie wholly from `a` to `b`, one per line, and returns how many.
///
/// It writes as [`all_primes`] does.
///
/// # Errors
///
/// Stops at the first failed write, or when the monitor cancels.
///
/// ```
/// use parlor::primes::{Options, Tuplet, all_tuplets};
///
/// let mut text = Vec::new();
/// assert_eq!(all_tuplets(1, 12, Tuplet::Twin, &mut text, &Options::default())?, 2);
/// assert_eq!(text, b"(3, 5)\n(5, 7)\n");
/// # Ok::<(), parlor::primes::Error>(())
/// ```
pub fn all_tuplets(
    a: impl Into<Natural>,
    b: impl Into<Natural>,
    tuplet: Tuplet,
    mut out: &mut (impl Write + ?Sized),
    options: &Options<'_>,
) -> Result<u64, Error> {
    Question::new(Target::Tuplets(tuplet), a, b).list(&mut out, options)
}

/// Counts the primes from `a` to `b`, both included. There are none if `a > b`.
///
/// # Errors
///
/// Refuses a range that is [too wide](Error::TooWide), and stops when the monitor cancels.
///
/// ```
/// use parlor::primes::{Options, count_primes};
///
/// assert_eq!(count_primes(1, 1_000_000, &Options::default()), Ok(78_498));
/// ```
pub fn count_primes(
    a: impl Into<Natural>,
    b: impl Into<Natural>,
    options: &Options<'_>,
) -> Result<u64, Error> {
    Question::new(Target::Primes, a, b).count(options)
}

/// Counts the tuplets that lie wholly from `a` to `b`.
///
/// # Errors
///
/// Refuses a range that is [too wide](Error::TooWide), and stops when the monitor cancels.
///
/// ```
/// use parlor::primes::{Options, Tuplet, count_tuplets};
///
/// assert_eq!(count_tuplets(1, 1000, Tuplet::Twin, &Options::default()), Ok(35));
/// ```
pub fn count_tuplets(
    a: impl Into<Natural>,
    b: impl Into<Natural>,
    tuplet: Tuplet,
    options: &Options<'_>,
) -> Result<u64, Error> {
    Question::new(Target::Tuplets(tuplet), a, b).count(options)
}

/// Adds up the primes from `a` to `b`, both included. There are none if `a > b`.
///
/// # Errors
///
/// Refuses a range that is [too wide](Error::TooWide), and stops when the monitor cancels.
///
/// ```
/// use parlor::primes::{Options, sum_primes};
///
/// let sum = sum_primes(1, 2_000_000, &Options::default())?;
/// assert_eq!(sum.to_u128(), Some(142_913_828_922));
/// # Ok::<(), parlor::primes::Error>(())
/// ```
pub fn sum_primes(
    a: impl Into<Natural>,
    b: impl Into<Natural>,
    options: &Options<'_>,
) -> Result<Natural, Error> {
    Question::new(Target::Primes, a, b).sum(options)
}

/// What is looked for, and from where to where.
struct Question {
    target: Target,
    a: UBig,
    b: UBig,
}

/// A part of a range, ready to be searched.
enum Part<'a> {
    Words(&'a RangeSearch<'a>),
    Large(&'a LargeSearch, &'a Options<'a>),
}

impl Question {
    fn new(target: Target, a: impl Into<Natural>, b: impl Into<Natural>) -> Self {
        Self { target, a: a.into().0, b: b.into().0 }
    }

    fn list(&self, out: &mut dyn Write, options: &Options) -> Result<u64, Error> {
        let mut lines = 0;
        self.each_part(options, &mut |part| {
            lines += match part {
                Part::Words(search) => search.list(out)?,
                Part::Large(search, options) => search.list(out, options)?,
            };
            Ok(())
        })?;
        Ok(lines)
    }

    fn count(&self, options: &Options) -> Result<u64, Error> {
        self.refuse_days_of_testing()?;
        let mut count = 0;
        self.each_part(options, &mut |part| {
            match part {
                Part::Words(search) => count += quickest_count(search)?,
                Part::Large(search, options) => search.for_each(options, &mut |_| {
                    count += 1;
                    Ok(())
                })?,
            }
            Ok(())
        })?;
        Ok(count)
    }

    fn sum(&self, options: &Options) -> Result<Natural, Error> {
        self.refuse_days_of_testing()?;
        let mut sum = UBig::ZERO;
        self.each_part(options, &mut |part| {
            match part {
                Part::Words(search) => sum += quickest_sum(search)?,
                Part::Large(search, options) => search.for_each(options, &mut |prime| {
                    sum += prime;
                    Ok(())
                })?,
            }
            Ok(())
        })?;
        Ok(Natural(sum))
    }

    fn refuse_days_of_testing(&self) -> Result<(), Error> {
        if u64::try_from(&self.b).is_ok() {
            return Ok(());
        }
        let is_large = self.b >= large::start();
        let most = if is_large { large::numbers_in_half_a_day(&self.b) } else { MOST_TESTED };
        let first_tested = self.a.clone().max(UBig::ONE << 64);
        if self.b > first_tested + most { Err(Error::TooWide { most }) } else { Ok(()) }
    }

    /// Hands the parts of the range to `search` in order, and reports their progress as one.
    fn each_part(
        &self,
        options: &Options,
        search: &mut dyn FnMut(Part) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self { target, a, b } = self;
        if a + target.diameter() > *b {
            return Ok(());
        }
        let total = u64::try_from(b - a + 1u8 - target.diameter()).unwrap_or(u64::MAX);
        let stage = |from, to| Stage { whole: options.monitor, from, to, total };
        let mut done = 0u64;
        if let Ok(a) = u128::try_from(a) {
            let b = u128::try_from(b).unwrap_or(u128::MAX);
            for part in RangeSearch::parts(*target, a, b, options) {
                let to = done.saturating_add(part.range.width());
                search(Part::Words(&part.watched_by(&stage(done, to))))?;
                done = to;
            }
        }
        if let Some(part) = LargeSearch::new(*target, a, b) {
            search(Part::Large(&part, &options.monitor(&stage(done, total))))?;
        }
        Ok(())
    }
}
