//! Whole numbers as people write them, from `1,000` to `(10^18-1)/9`. Arithmetic is exact.

mod arithmetic;
mod integer;

use std::fmt::Display;
use std::str::FromStr;

use dashu_int::UBig;

/// The longest [`natural`] number. Finding one prime of this length takes some seconds.
const MOST_DIGITS: usize = 2000;

/// Why some text is not a usable whole number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NumberError {
    #[error("is not a number")]
    NotANumber,
    #[error("is not in plain digits")]
    NotPlain,
    #[error("is not a whole number")]
    NotWhole,
    #[error("is too large")]
    TooLarge,
    #[error("is too far below zero")]
    TooSmall,
}
use NumberError::{NotANumber, NotPlain, TooLarge, TooSmall};

/// Reads a sign and digits, which `,` or `_` may group: `-1,000`.
pub(crate) fn plain(text: &str) -> Result<i64, NumberError> {
    // Where only digits are wanted, `50!` is an exclamation and `1/2` no sum to work out.
    if text.contains(['!', '/', '(']) {
        return Err(NotANumber);
    }
    let value = expression(text)?;
    let is_plain = |c: char| c.is_ascii_digit() || matches!(c, ',' | '_' | '.');
    if arithmetic::unsigned(text).chars().all(is_plain) { narrow(value) } else { Err(NotPlain) }
}

/// Reads any spelling of a number, or arithmetic on such: `2.5e6`, `-3*10^6`, `(10!+2)/2`.
pub(crate) fn expression(text: &str) -> Result<i128, NumberError> {
    let value = arithmetic::evaluate(text)?;
    i128::try_from(&value).map_err(|_| integer::out_of_range(value.sign()))
}

/// [`expression`] for a number from 0 up, of at most [`MOST_DIGITS`] digits.
pub(crate) fn natural(text: &str) -> Result<UBig, NumberError> {
    let value = UBig::try_from(arithmetic::evaluate(text)?).map_err(|_| TooSmall)?;
    if integer::is_longer_than(&value, MOST_DIGITS) { Err(TooLarge) } else { Ok(value) }
}

/// A parser for an option that takes a whole number from `low` to `high`.
pub(crate) fn within<N>(low: N, high: N) -> impl Fn(&str) -> Result<N, String> + Clone
where
    N: FromStr + PartialOrd + Display + Copy,
{
    move |text| {
        let number = text.parse().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("it takes a whole number from {low} to {high}"))
    }
}

/// `value`, if it fits 64 bits with a sign.
pub(crate) fn narrow(value: i128) -> Result<i64, NumberError> {
    value.try_into().map_err(|_| if value < 0 { TooSmall } else { TooLarge })
}

#[cfg(test)]
mod tests {
    use super::NumberError::NotWhole;
    use super::*;

    #[test]
    fn every_spelling_is_exact() {
        for text in ["1000000", "1,000,000", "1_000_000", "1e6", "1E+6", "10^6", "+.1e7", "2*5e5"] {
            assert_eq!(expression(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(expression("2.5e6"), Ok(2_500_000));
        assert_eq!(expression("2^64-1"), Ok(u64::MAX.into()));
        assert_eq!(expression("1.8446744073709551615e19"), Ok(u64::MAX.into()));
        assert_eq!(expression("3*2**31-1"), Ok((3 << 31) - 1));
        assert_eq!(expression("1e18+1000"), Ok(1_000_000_000_000_001_000));
        assert_eq!(expression("-2^63"), Ok(i64::MIN.into()));
        assert_eq!(expression("100e-2"), Ok(1));
        assert_eq!(expression("0e99999999999"), Ok(0));
    }

    #[test]
    fn arithmetic_follows_the_usual_order() {
        for (text, value) in [
            ("(10^18-1)/9", 111_111_111_111_111_111),
            ("10!+1", 3_628_801),
            ("2^2^6+1", (1 << 64) + 1),
            ("2^3^2", 512),
            ("(2^3)^2", 64),
            ("2^3!", 64),
            ("3!^2", 36),
            ("0!+0^0+1^-5", 3),
            ("100/5/2*3", 30),
            ("-2^2+(-2)^3*(1-3)", 12),
            ("5\u{2212}3", 2),
            ("2^128-1", u128::MAX),
            ("340282366920938463463374607431768211455", u128::MAX),
            ("(2^131-1)/263", 10_350_794_431_055_162_386_718_619_237_468_234_569),
            ("57!/55!", 57 * 56),
            ("(2^255+2^254)/(2^254+2^253)", 2),
        ] {
            assert_eq!(natural(text), Ok(UBig::from(value)), "{text}");
        }
        assert_eq!(natural("1-2"), Err(TooSmall));
    }

    #[test]
    fn a_result_may_have_2000_digits_and_a_step_4000() {
        let nines = "9".repeat(2000);
        for text in [&nines, "1e2000-1", "(10^3999-10^1999)/10^1999", &format!("000{nines}")] {
            assert_eq!(natural(text).unwrap().to_string(), nines, "{text}");
        }
        for text in ["1e2000", "10^2000", "1e4000/1e3999", "2^13288/2^13287", &"9".repeat(1 << 20)]
        {
            assert_eq!(natural(text), Err(TooLarge), "{text}");
        }
    }

    #[test]
    fn deep_nesting_is_refused_and_not_recursed_into() {
        for text in ["(".repeat(1 << 20), "1^".repeat(1 << 20) + "1"] {
            assert_eq!(natural(&text), Err(NotANumber));
        }
    }

    #[test]
    fn each_mistake_is_told_apart() {
        let cases: [(NumberError, &[&str]); 4] = [
            (
                NotANumber,
                &[
                    "", "ten", "1,5", "1__0", "1e", "e5", ".", "1+", "--1", "2***2", "(1", "1)",
                    "()", "5!!", "2(3)", "1/0", "(-3)!", "9^9^9x", "１",
                ],
            ),
            (NotWhole, &["2.5", "1e-3", "10^-1", "1.0000001e6", "1e-99999999999", "7/2", "3/2*2"]),
            (
                TooLarge,
                &[
                    "1e39",
                    "2^200",
                    "9^99999999999",
                    "1e38+1e38",
                    "1e30*1e30",
                    "9^9^9",
                    "1000!",
                    "(2^200)!",
                ],
            ),
            (TooSmall, &["-1e39", "1-2^200", "-2^300", "(-2)^301"]),
        ];
        for (error, texts) in cases {
            for text in texts {
                assert_eq!(expression(text), Err(error), "{text}");
            }
        }
    }

    #[test]
    fn plain_numbers_have_no_arithmetic() {
        assert_eq!(plain("-9,223,372,036,854,775,808"), Ok(i64::MIN));
        assert_eq!(plain("9223372036854775808"), Err(TooLarge));
        assert_eq!(plain("50.5"), Err(NotWhole));
        assert_eq!(plain("60-10"), Err(NotPlain));
        assert_eq!(plain("1e2"), Err(NotPlain));
        assert_eq!([plain("5!"), plain("(5)"), plain("1/2")], [Err(NotANumber); 3]);
    }
}
