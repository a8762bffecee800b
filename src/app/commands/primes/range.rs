//! Reads the range for `primes`, and names each kind of mistake.

use dashu_int::UBig;

use super::number::{BadNumber, read_number, typed_words};
use crate::text::quoted;

/// Both ends of a range, with `0 < a < b`.
#[derive(Debug, PartialEq)]
pub(super) struct Range {
    pub(super) a: UBig,
    pub(super) b: UBig,
}

/// What one line at the prompt gives.
#[derive(Debug, PartialEq)]
pub(super) enum RangeEntry {
    Range(Range),
    Start(UBig),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Mistake {
    #[error(transparent)]
    Number(BadNumber),
    #[error("{0} is not a whole number. Both ends must be whole, as in 1 100.")]
    NotWhole(String),
    #[error("{0} is not positive. Both ends must be 1 or more, and this one is zero.")]
    Zero(String),
    #[error("{0} is not positive. Both ends must be 1 or more, and this one is negative.")]
    Negative(String),
    /// Holds the end as it was typed.
    #[error("The start is zero, which is not positive. Both ends must be 1 or more.")]
    FromZero(String),
    #[error("The start must be below the end, but both are {0}.")]
    Equal(UBig),
    #[error("The start must be below the end, but {0} is above {1}. Try {1} {0}.")]
    Backward(UBig, UBig),
    /// Holds the start and the width as they were typed.
    #[error("The second number is where the range ends, not how wide it is.")]
    Width(String, String),
    #[error("Too few numbers. A range takes two, a start and an end.")]
    Single(UBig),
    #[error("Too few numbers. A range takes two, a start and an end, as in 1 100.")]
    TooFew,
    #[error("Too many numbers. A range takes two, a start and an end, as in 1 100.")]
    TooMany,
}

/// Where the user will type next.
#[derive(Debug, Clone, Copy)]
pub(super) enum Place<'a> {
    /// With the options that a corrected command must repeat, each after a space.
    CommandLine(&'a str),
    Prompt,
}

impl Place<'_> {
    fn for_range(self, a: &str, b: &str) -> String {
        match self {
            Self::CommandLine(options) => format!("parlor primes {a} {b}{options}"),
            Self::Prompt => format!("primes {a} {b}"),
        }
    }

    /// The way to ask about one number.
    pub(super) fn advice_on(self, n: &UBig) -> String {
        match self {
            Self::CommandLine(_) => format!("To see whether {n} is prime, type parlor factor {n}."),
            Self::Prompt => format!("To see whether {n} is prime, type quit and then factor {n}."),
        }
    }
}

impl Mistake {
    /// What is wrong and, where the meaning is plain, what to type instead.
    pub(super) fn explain(&self, place: Place) -> String {
        match self {
            Self::FromZero(b) => format!("{self} Type {}.", place.for_range("1", b)),
            Self::Width(a, width) => {
                format!("{self} Type {}.", place.for_range(a, &format!("{a}+{width}")))
            }
            Self::Single(n) if !n.is_one() => {
                let up_to = place.for_range("1", &n.to_string());
                format!("{self} {} For the primes up to it, type {up_to}.", place.advice_on(n))
            }
            Self::Single(n) | Self::Equal(n) => format!("{self} {}", place.advice_on(n)),
            _ => self.to_string(),
        }
    }
}

/// A line that must hold both ends.
pub(super) fn whole(line: &str) -> Result<Range, Mistake> {
    match entry(line, None)? {
        RangeEntry::Range(range) => Ok(range),
        RangeEntry::Start(a) => Err(Mistake::Single(a)),
    }
}

/// A line with both ends, or with one: the end if `start` is known, and otherwise the start.
pub(super) fn entry(line: &str, start: Option<&UBig>) -> Result<RangeEntry, Mistake> {
    match (&numbers(line)[..], start) {
        ([], _) => Err(Mistake::TooFew),
        ([a], None) => end(a).map(RangeEntry::Start),
        ([b], Some(a)) => between(&a.to_string(), b),
        ([a, b], _) => between(a, b),
        ([a, "+", width], _) if end(a).and(end(width)).is_ok() => {
            Err(Mistake::Width((*a).into(), (*width).into()))
        }
        _ => Err(Mistake::TooMany),
    }
}

fn between(first: &str, last: &str) -> Result<RangeEntry, Mistake> {
    if read_number(first) == Ok(UBig::ZERO) && end(last).is_ok_and(|b| !b.is_one()) {
        return Err(Mistake::FromZero(last.into()));
    }
    match (end(first)?, end(last)?, last.strip_prefix('+')) {
        (a, b, _) if a < b => Ok(RangeEntry::Range(Range { a, b })),
        (_, _, Some(width)) => Err(Mistake::Width(first.into(), width.into())),
        (a, b, None) if a == b => Err(Mistake::Equal(a)),
        (a, b, None) => Err(Mistake::Backward(a, b)),
    }
}

/// Whether `line` tries to give both ends.
pub(super) fn has_both_ends(line: &str) -> bool {
    numbers(line).iter().filter(|word| read_number(word).is_ok()).count() >= 2
}

/// The numbers in `10 50`, `10, 50`, `10 to 50`, `10..50`, `10,50` or `10-50`.
fn numbers(line: &str) -> Vec<&str> {
    let is_filler =
        |word: &str| ["from", "to"].iter().any(|filler| word.eq_ignore_ascii_case(filler));
    match typed_words(line).filter(|word| !is_filler(word)).collect::<Vec<_>>()[..] {
        // With nothing else on the line, a difference that is not positive is meant as a range.
        [a, "-" | "..", b] if end(&format!("{a}-{b}")).is_err() => vec![a, b],
        [word] if end(word).is_err() => {
            let mut halves = ["..", ",", "-"].into_iter().filter_map(|link| word.split_once(link));
            halves
                .find(|(a, b)| read_number(a).is_ok() && end(b).is_ok())
                .map_or(vec![word], |(a, b)| vec![a, b])
        }
        ref words => words.to_vec(),
    }
}

fn end(word: &str) -> Result<UBig, Mistake> {
    match read_number(word) {
        Ok(end) if end.is_zero() => Err(Mistake::Zero(quoted(word))),
        Ok(end) => Ok(end),
        Err(BadNumber::Negative(word) | BadNumber::BelowZero(word)) => Err(Mistake::Negative(word)),
        Err(BadNumber::Range(..)) => Err(Mistake::TooMany),
        Err(BadNumber::NotWhole(word)) => Err(Mistake::NotWhole(word)),
        Err(other) => Err(Mistake::Number(other)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn n(n: u128) -> UBig {
        n.into()
    }

    #[test]
    fn ranges_are_read_as_people_write_them() {
        for line in [
            "10 50",
            "10, 50",
            "10,50",
            "10-50",
            "10 - 50",
            "10..50",
            "from 10 to 50",
            "1e1 60-10",
            "10 +50",
        ] {
            assert_eq!(whole(line), Ok(Range { a: n(10), b: n(50) }), "{line}");
        }
        assert_eq!(whole("1,000 2^128-1"), Ok(Range { a: n(1000), b: n(u128::MAX) }));
        assert_eq!(entry("1,000", None), Ok(RangeEntry::Start(n(1000))));
        assert_eq!(entry("9", Some(&n(5))), Ok(RangeEntry::Range(Range { a: n(5), b: n(9) })));
    }

    #[test]
    fn each_mistake_has_its_own_reason() {
        for (line, mistake) in [
            ("1 1e2000", Mistake::Number(BadNumber::TooLarge("'1e2000'".into()))),
            ("10 0", Mistake::Zero("'0'".into())),
            ("-5 10", Mistake::Negative("'-5'".into())),
            ("5 5", Mistake::Equal(n(5))),
            ("10 5", Mistake::Backward(n(10), n(5))),
            ("1 10 20", Mistake::TooMany),
            ("1 10-20", Mistake::TooMany),
            ("10", Mistake::Single(n(10))),
            ("to", Mistake::TooFew),
            ("0-100", Mistake::FromZero("100".into())),
            ("0 1", Mistake::Zero("'0'".into())),
            ("1e9 + 100", Mistake::Width("1e9".into(), "100".into())),
            ("one ten", Mistake::Number(BadNumber::NotANumber("'one'".into()))),
            ("1 2.5", Mistake::NotWhole("'2.5'".into())),
        ] {
            assert_eq!(whole(line), Err(mistake), "{line}");
        }
    }
}
