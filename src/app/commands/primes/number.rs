//! What `primes` and `factor` share: reading a number in any spelling, of up to 2,000 digits, and
//! the caveat for primes above 2^64.

use dashu_int::UBig;

use crate::text::number::{self, NumberError};
use crate::text::quoted;

/// A word that is no such number, in quotes.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum BadNumber {
    #[error("{0} is not a number. Use digits, as in 1000, 1,000, 1e3 or 10^3.")]
    NotANumber(String),
    #[error("{0} is not a whole number.")]
    NotWhole(String),
    #[error("{0} is not a number. Look for a space, a lone parenthesis or a division by zero.")]
    BadArithmetic(String),
    #[error("{0} is not a whole number at every step: a division leaves a remainder.")]
    Remainder(String),
    #[error("{0} is negative. Leave out the minus sign.")]
    Negative(String),
    #[error("{0} is worked out as arithmetic, and comes to less than zero.")]
    BelowZero(String),
    /// Also holds the ends as they were typed.
    #[error(
        "{0} looks like a range, but each number must be given by itself here. \
         For the primes in a range, use primes {1} {2}."
    )]
    Range(String, String, String),
    #[error("{0} is too large. A number may have up to 2,000 digits.")]
    TooLarge(String),
    #[error("{0} is too large. A number may have up to 2,000 digits, and a step on the way 4,000.")]
    TooLargeToDivide(String),
    #[error("{0} stands alone. Leave out the spaces around it, as in 2^31-1.")]
    LoneOperator(String),
    #[error("{0} looks like arithmetic with a space in it. Leave out the space, as in 2^31-1.")]
    Spaced(String),
    #[error("{0} looks like a product. Write it with * and no spaces, as in 6*7.")]
    Product(String),
}

const OPERATORS: [char; 8] = ['+', '-', '\u{2212}', '*', '×', '/', '÷', '^'];

/// Refuses such words as `2^31 - 1`, `2^31 -1`, `6 x 7` or `10 to 20`, parts of which would
/// otherwise be taken for numbers of their own.
pub(crate) fn refuse_spaced(words: &[&str]) -> Result<(), BadNumber> {
    for three in words.array_windows() {
        if let [a, "-" | ".." | "to", b] = *three
            && let Some(range) = as_range(&three.join(" "), a, b)
        {
            return Err(range);
        }
        if let [a, "x" | "X" | "×", b] = *three
            && is_number(a)
            && is_number(b)
        {
            return Err(BadNumber::Product(quoted(&three.join(" "))));
        }
    }
    let is_symbol = |c| OPERATORS.contains(&c) || matches!(c, '!' | '(' | ')');
    if let Some(word) = words.iter().find(|word| !word.is_empty() && word.chars().all(is_symbol)) {
        return Err(BadNumber::LoneOperator(quoted(word)));
    }
    match words.array_windows().find(|[left, right]| is_one_expression(left, right)) {
        Some(pair) => Err(BadNumber::Spaced(quoted(&pair.join(" ")))),
        None => Ok(()),
    }
}

/// Whether the space between two words seems to fall inside one piece of arithmetic.
fn is_one_expression(left: &str, right: &str) -> bool {
    // GNU factor reads `12 +13` as two numbers.
    let is_plain = |word: &str| word.trim_start_matches('+').bytes().all(|b| b.is_ascii_digit());
    let goes_on = right.starts_with(OPERATORS) && !(is_plain(left) && is_plain(right));
    left.ends_with(OPERATORS) && is_number(right) || goes_on && is_number(left)
}

/// Whether `word` is written as a number, whatever its value.
fn is_number(word: &str) -> bool {
    number::natural(word) != Err(NumberError::NotANumber)
}

pub(crate) fn read_number(word: &str) -> Result<UBig, BadNumber> {
    number::natural(word).map_err(|error| {
        let mut halves = ["..", "-"].into_iter().filter_map(|link| word.split_once(link));
        halves.find_map(|(a, b)| as_range(word, a, b)).unwrap_or_else(|| mistake(word, error))
    })
}

fn mistake(word: &str, error: NumberError) -> BadNumber {
    let is_only_signed =
        || word.strip_prefix(['-', '\u{2212}']).is_some_and(|n| !n.contains(['-', '+']));
    let mistake = match error {
        NumberError::TooSmall if is_only_signed() => BadNumber::Negative,
        NumberError::TooSmall => BadNumber::BelowZero,
        NumberError::TooLarge if word.contains('/') => BadNumber::TooLargeToDivide,
        NumberError::TooLarge => BadNumber::TooLarge,
        NumberError::NotWhole if word.contains('/') => BadNumber::Remainder,
        NumberError::NotWhole => BadNumber::NotWhole,
        NumberError::NotANumber if word.contains(['(', ')', '/']) => BadNumber::BadArithmetic,
        NumberError::NotANumber | NumberError::NotPlain => BadNumber::NotANumber,
    };
    mistake(quoted(word))
}

/// The mistake of typing `whole`, if its halves `a` and `b` make a range that `primes` takes.
fn as_range(whole: &str, a: &str, b: &str) -> Option<BadNumber> {
    let (first, last) = (number::natural(a).ok()?, number::natural(b).ok()?);
    let start = if first.is_zero() { "1" } else { a };
    (first.max(UBig::ONE) < last).then(|| BadNumber::Range(quoted(whole), start.into(), b.into()))
}

/// The words of a typed line, without the commas after them.
pub(crate) fn typed_words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty())
}

/// Whether `n` is above the numbers for which the test is known to be exact.
pub(crate) fn is_unproved(n: &UBig) -> bool {
    u64::try_from(n).is_err()
}

/// Follows an answer that rests on such a prime, at a terminal only.
pub(crate) const CAVEAT: &str = "Primes above 2^64 are probable primes: they pass the Baillie-PSW \
    test. No composite is known to pass it, but that is not a proof.";
