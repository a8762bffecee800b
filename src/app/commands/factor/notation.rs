//! The ways to write a number's factors.

use dashu_int::UBig;

use crate::app::commands::primes::is_unproved;
use crate::primes::{Unsplit, factor_large, with_factors};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// `91: 7 13`, as GNU factor writes it, for programs.
    List,
    /// `91 = 7 × 13` or `97 is prime`, for people.
    Equation,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Notation {
    pub(super) form: Form,
    /// Whether a repeated factor is written once, as in `2^3`.
    pub(super) has_exponents: bool,
}

impl Notation {
    /// Factors `n`, and adds the result to `text` as a line.
    #[inline]
    pub(super) fn write_small(self, n: u64, text: &mut Vec<u8>) {
        with_factors(n, |primes| self.write_line(&n, primes, false, text));
    }

    /// The same for any number. Returns whether the line calls a number a probable prime, which
    /// wants explaining, or else the message for a number that is too hard to split.
    pub(super) fn write(self, n: &UBig, text: &mut Vec<u8>) -> Result<bool, String> {
        let primes = factor_large(n).map_err(|unsplit| too_hard(n, &unsplit))?;
        // Only the largest factor can be above 2^64.
        let is_probable = self.form == Form::Equation && primes.last().is_some_and(is_unproved);
        self.write_line(n, &primes, is_probable, text);
        Ok(is_probable)
    }

    fn write_line<N: Decimal>(self, n: &N, primes: &[N], is_probable: bool, text: &mut Vec<u8>) {
        n.push_to(text);
        match (self.form, primes) {
            (Form::List, primes) => {
                text.push(b':');
                self.push_factors(primes, " ", " ", text);
            }
            (Form::Equation, []) => text.extend(b" is neither prime nor composite"),
            (Form::Equation, [_]) if is_probable => text.extend(b" is probably prime"),
            (Form::Equation, [_]) => text.extend(b" is prime"),
            (Form::Equation, primes) => {
                self.push_factors(primes, " = ", " × ", text);
                if is_probable {
                    text.extend(b" (the last is probably prime)");
                }
            }
        }
        text.push(b'\n');
    }

    #[inline(always)]
    fn push_factors<N: Decimal>(
        self,
        primes: &[N],
        opening: &str,
        between: &str,
        text: &mut Vec<u8>,
    ) {
        for (index, run) in primes.chunk_by(|a, b| self.has_exponents && a == b).enumerate() {
            text.extend_from_slice(if index == 0 { opening } else { between }.as_bytes());
            run[0].push_to(text);
            if run.len() > 1 {
                text.push(b'^');
                (run.len() as u64).push_to(text);
            }
        }
    }
}

/// Says that `n` is composite, and what is known of its factors.
fn too_hard(n: &UBig, Unsplit { found, rest }: &Unsplit) -> String {
    let opening = format!("{n} is composite, but too hard to split");
    if found.is_empty() {
        return format!("{opening}: it is above 2^128 and has no factor below a million.");
    }
    let notation = Notation { form: Form::Equation, has_exponents: true };
    let mut factors = Vec::new();
    notation.push_factors(found, "", " × ", &mut factors);
    let (factors, digits) = (String::from_utf8_lossy(&factors), rest.to_string().len());
    format!("{opening} fully. It is {factors} times a composite of {digits} digits.")
}

/// A number that can add its digits to some text.
trait Decimal: PartialEq {
    fn push_to(&self, text: &mut Vec<u8>);
}

impl Decimal for UBig {
    fn push_to(&self, text: &mut Vec<u8>) {
        match u64::try_from(self) {
            Ok(n) => n.push_to(text),
            Err(_) => text.extend(self.to_string().as_bytes()),
        }
    }
}

impl Decimal for u64 {
    #[inline(always)]
    fn push_to(&self, text: &mut Vec<u8>) {
        match *self {
            n @ ..100_000_000 => push_short(n, text),
            n => text.extend(itoa::Buffer::new().format(n).as_bytes()),
        }
    }
}

/// Factors are short and of unpredictable lengths, so up to eight digits are written with no branch.
#[inline(always)]
fn push_short(n: u64, text: &mut Vec<u8>) {
    // Each step halves every group of digits at once, and divides by multiplying.
    let fours = (n / 10_000) | ((n % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let pairs = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = tens | ((pairs - 10 * tens) << 8);

    let zeros = (digits | (1 << 56)).trailing_zeros() / 8;
    text.extend_from_slice(
        &((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros)).to_le_bytes(),
    );
    text.truncate(text.len() - zeros as usize);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_rust_writes_them() {
        let edges = (1..39).flat_map(|power| [10u128.pow(power) - 1, 10u128.pow(power)]);
        for n in (0..20_000).chain((0..100_000_000).step_by(9_973)).chain(edges) {
            let mut text = Vec::new();
            UBig::from(n).push_to(&mut text);
            assert_eq!(text, n.to_string().as_bytes());
        }
    }

    #[test]
    fn equations_read_as_on_a_blackboard() {
        for (n, has_exponents, equation) in [
            (1u128, false, "1 is neither prime nor composite"),
            (97, true, "97 is prime"),
            (12, false, "12 = 2 × 2 × 3"),
            (8, true, "8 = 2^3"),
            (3000, true, "3000 = 2^3 × 3 × 5^3"),
            ((1 << 64) + 1, false, "18446744073709551617 = 274177 × 67280421310721"),
            ((1 << 64) + 13, false, "18446744073709551629 is probably prime"),
            (
                (1 << 65) + 26,
                false,
                "36893488147419103258 = 2 × 18446744073709551629 (the last is probably prime)",
            ),
        ] {
            let mut text = Vec::new();
            let notation = Notation { form: Form::Equation, has_exponents };
            let is_probable = notation.write(&UBig::from(n), &mut text).unwrap();
            assert_eq!(text, format!("{equation}\n").as_bytes());
            assert_eq!(is_probable, equation.contains("probably"));
        }
    }
}
