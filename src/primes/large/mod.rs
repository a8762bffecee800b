//! Primes above 2^128, where a test takes from ten microseconds to a tenth of a second.
//!
//! A range is taken a [`Window`] at a time. Small primes sieve out most of its numbers, and the
//! rest are tested on all cores. A number is factored only if dividing out small primes is enough.

mod window;

use std::f64::consts::LN_2;
use std::io::Write;
use std::ops::ControlFlow;

use dashu_int::UBig;

use super::factoring::factor_u128;
use super::iterator::primes_between;
use super::modular::Integer;
use super::options::{Error, Options};
use super::primality::baillie_psw;
use super::search::target::Target;
use crate::monitor::Canceled;
pub(super) use window::Order;
use window::{Window, members};

/// Windows grow this many times over, so the first primes come soon and later ones come cheaply.
const GROWTH: u32 = 16;

/// A window takes a byte for each number.
const WIDEST_WINDOW: u32 = 1 << 22;

/// Factoring tries the primes below this. At 2,000 digits that takes less time than one test.
const TRIAL_LIMIT: u64 = 1_000_000;

/// The least number that no `u128` holds. No prime lies within 50 of it, so no tuplet crosses it.
pub(super) fn start() -> UBig {
    UBig::ONE << u128::BITS as usize
}

/// A search of the part of a range that lies above 2^128.
pub(super) struct LargeSearch {
    target: Target,
    /// The first and the last number at which a find may start.
    first: UBig,
    last: UBig,
}

impl LargeSearch {
    /// A search for what lies wholly from `a` to `b` and above 2^128, unless there is no room for any.
    pub(super) fn new(target: Target, a: &UBig, b: &UBig) -> Option<Self> {
        if b.bits() <= u128::BITS {
            return None;
        }
        let (first, last) = (start().max(a.clone()), b - target.diameter());
        (first <= last).then_some(Self { target, first, last })
    }

    /// Writes the finds, one per line, and returns how many.
    pub(super) fn list(&self, out: &mut dyn Write, options: &Options) -> Result<u64, Error> {
        let mut count = 0;
        self.for_each(options, &mut |first| {
            let members: Vec<_> = members(self.target, &first).map(|n| n.to_string()).collect();
            let line = match &members[..] {
                [prime] => format!("{prime}\n"),
                _ => format!("({})\n", members.join(", ")),
            };
            count += 1;
            Ok(out.write_all(line.as_bytes())?)
        })?;
        Ok(count)
    }

    /// Hands each prime, or each tuplet's first member, to `deliver` in order.
    pub(super) fn for_each(
        &self,
        options: &Options,
        deliver: &mut dyn FnMut(UBig) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let left_from = |start: &UBig| u64::try_from(&self.last + 1u8 - start).unwrap_or(u64::MAX);
        let total = left_from(&self.first);
        let (mut start, mut done) = (self.first.clone(), 0);
        let mut width = first_width(&start);
        while start <= self.last {
            width = left_from(&start).min(width.into()) as u32;
            let window = Window { target: self.target, start: &start, width };
            let flow = window.search(Order::Upward, options, &mut |offset, is_find| {
                options.monitor.progress(done + u64::from(offset), total);
                let outcome = if is_find { deliver(&start + offset) } else { Ok(()) };
                outcome.map_or_else(ControlFlow::Break, ControlFlow::Continue)
            })?;
            if let Some(error) = flow {
                return Err(error);
            }
            start += width;
            done += u64::from(width);
            options.monitor.progress(done, total);
            width = WIDEST_WINDOW.min(width * GROWTH);
        }
        Ok(())
    }
}

/// The most numbers that a search near `n` gets through in about half a day, as a power of ten.
pub(super) fn numbers_in_half_a_day(n: &UBig) -> u64 {
    const NANOSECONDS: f64 = 5e13;
    let numbers = NANOSECONDS / (window::SURVIVING * window::test_cost(n));
    10u64.pow(numbers.max(1.0).log10() as u32)
}

/// The nearest probable prime on one side of `n`, which is near 2^128 or above it.
pub(super) fn nearest_prime(n: &UBig, order: Order, options: &Options) -> Result<UBig, Canceled> {
    let (width, mut searched) = (first_width(n), 0u64);
    loop {
        let start = &match order {
            Order::Upward => n + searched + 1u8,
            Order::Downward => n - searched - width,
        };
        let window = Window { target: Target::Primes, start, width };
        let found = window.search(order, options, &mut |offset, is_prime| {
            let further = if order == Order::Upward { offset } else { width - offset };
            // Sieving took about as long as testing a sixteenth of the window does.
            let done = searched + u64::from(further.max(width / 16));
            // However far the search has come, the prime is still expected about a window ahead.
            options.monitor.progress(done, done + u64::from(width));
            if is_prime { ControlFlow::Break(start + offset) } else { ControlFlow::Continue(()) }
        })?;
        match found {
            Some(prime) => return Ok(prime),
            None => searched += u64::from(width),
        }
    }
}

/// A width that holds a prime more often than not: primes near `n` lie about `ln n` apart.
fn first_width(n: &UBig) -> u32 {
    WIDEST_WINDOW.min((f64::from(n.bits()) * LN_2) as u32)
}

/// A number that is too hard to split.
#[derive(Debug, PartialEq)]
pub(crate) struct Unsplit {
    /// The prime factors that were found, smallest first.
    pub(crate) found: Vec<UBig>,
    /// What they leave. It is composite, and above 2^128.
    pub(crate) rest: UBig,
}

/// The primes whose product is `n`, smallest first, for an `n` of any size. Those above 2^64 are
/// probable primes.
pub(crate) fn factor_large(n: &UBig) -> Result<Vec<UBig>, Unsplit> {
    let (mut found, mut rest) = (Vec::new(), n.clone());
    let mut divisors = primes_between(2, TRIAL_LIMIT);
    loop {
        if let Ok(rest) = u128::try_from(&rest) {
            found.extend(factor_u128(rest).into_iter().map(UBig::from));
            return Ok(found);
        }
        let Some(divisor) = divisors.find(|&prime| &rest % prime == 0) else { break };
        while &rest % divisor == 0 {
            rest /= divisor;
            found.push(divisor.into());
        }
    }
    if !baillie_psw::passes_large(&rest) {
        return Err(Unsplit { found, rest });
    }
    found.push(rest);
    Ok(found)
}
