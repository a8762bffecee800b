//! The steps of arithmetic on whole numbers. Each is exact, or else fails before it grows too long.

use dashu_int::ops::{BitTest, DivRem};
use dashu_int::{IBig, Sign, UBig};

use super::MOST_DIGITS;
use super::NumberError::{self, NotANumber, NotWhole, TooLarge, TooSmall};

/// A step may be twice as long as a result, which leaves room for `1000!/500!`.
const MOST_STEP_DIGITS: usize = 2 * MOST_DIGITS;

pub(super) type Outcome = Result<IBig, NumberError>;

/// `digits` times ten to the `exponent`.
pub(super) fn scaled(digits: &str, exponent: i64) -> Outcome {
    let digits = digits.trim_start_matches('0');
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(IBig::ZERO);
    }
    let zeros = exponent + (digits.len() - significant.len()) as i64;
    let zeros = u64::try_from(zeros).map_err(|_| NotWhole)?;
    if significant.len() as u64 + zeros > MOST_STEP_DIGITS as u64 {
        return Err(TooLarge);
    }
    let significant: IBig = significant.parse().map_err(|_| NotANumber)?;
    Ok(significant * IBig::from(10).pow(zeros as usize))
}

pub(super) fn add(a: IBig, b: IBig) -> Outcome {
    bounded(a + b)
}

pub(super) fn multiply(a: IBig, b: IBig) -> Outcome {
    bounded(a * b)
}

pub(super) fn divide(a: IBig, divisor: IBig) -> Outcome {
    if divisor.is_zero() {
        return Err(NotANumber);
    }
    let (quotient, remainder) = a.div_rem(divisor);
    if remainder.is_zero() { Ok(quotient) } else { Err(NotWhole) }
}

pub(super) fn power(base: IBig, exponent: IBig) -> Outcome {
    let (sign, magnitude) = base.into_parts();
    let sign = if exponent.bit(0) { sign } else { Sign::Positive };
    if magnitude.is_one() || exponent.is_zero() {
        return Ok(IBig::from_parts(sign, UBig::ONE));
    } else if exponent < IBig::ZERO {
        return Err(NotWhole);
    } else if magnitude.is_zero() {
        return Ok(IBig::ZERO);
    }
    let exponent = usize::try_from(exponent).unwrap_or(usize::MAX);
    // A digit is less than four bits.
    if (magnitude.bit_len() - 1).saturating_mul(exponent) > 4 * MOST_STEP_DIGITS {
        return Err(out_of_range(sign));
    }
    bounded(IBig::from_parts(sign, magnitude.pow(exponent)))
}

pub(super) fn factorial(n: IBig) -> Outcome {
    if n < IBig::ZERO {
        return Err(NotANumber);
    }
    let n = u64::try_from(n).map_err(|_| TooLarge)?;
    (2..=n).try_fold(IBig::ONE, |product, factor| multiply(product, factor.into()))
}

/// Whether `n` is written with more than so many `digits`.
pub(super) fn is_longer_than(n: &UBig, digits: usize) -> bool {
    // A digit is more than three bits, which settles most cases without a power.
    n.bit_len() > 3 * digits && n.ilog(&UBig::from(10u8)) >= digits
}

/// The error for a number of this sign that is too far from zero.
pub(super) fn out_of_range(sign: Sign) -> NumberError {
    match sign {
        Sign::Positive => TooLarge,
        Sign::Negative => TooSmall,
    }
}

fn bounded(n: IBig) -> Outcome {
    let (sign, magnitude) = n.into_parts();
    if is_longer_than(&magnitude, MOST_STEP_DIGITS) {
        return Err(out_of_range(sign));
    }
    Ok(IBig::from_parts(sign, magnitude))
}
