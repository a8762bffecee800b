//! Works out arithmetic such as `(10^18-1)/9`, by recursive descent.
//!
//! ```text
//! sum     = [sign] product { sign product }
//! product = power { ("*" | "/") power }
//! power   = operand ["!"] [("^" | "**") [sign] power]
//! operand = literal | "(" sum ")"
//! ```
//!
//! So a tower is worked from the top. `5!!` is refused, since many would mean 5 × 3 × 1 by it.

use dashu_int::IBig;

use super::NumberError::{NotANumber, TooLarge, TooSmall};
use super::integer::{self, Outcome};

/// The most parentheses and powers inside one another, which keeps the recursion off the stack's end.
const MOST_DEPTH: usize = 64;

const MINUS_SIGNS: [char; 2] = ['-', '\u{2212}'];

/// The value of all of `text`. Bad syntax anywhere matters more than a value that is out of reach.
pub(super) fn evaluate(text: &str) -> Outcome {
    let mut parser = Parser { rest: text };
    parser.sum(0).filter(|_| parser.rest.is_empty()).unwrap_or(Err(NotANumber))
}

/// Each rule takes its text from the start of `rest`, and gives `None` for bad syntax.
struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn sum(&mut self, depth: usize) -> Option<Outcome> {
        let mut sum = self.sign().unwrap_or(Sign::Plus).apply(self.product(depth)?);
        while let Some(sign) = self.sign() {
            sum = combine(sum, integer::add, sign.apply(self.product(depth)?));
        }
        Some(sum)
    }

    fn product(&mut self, depth: usize) -> Option<Outcome> {
        let mut product = self.power(depth)?;
        loop {
            product = if self.eat("*") {
                combine(product, integer::multiply, self.power(depth)?)
            } else if self.eat("/") {
                combine(product, integer::divide, self.power(depth)?)
            } else {
                return Some(product);
            };
        }
    }

    fn power(&mut self, depth: usize) -> Option<Outcome> {
        let mut base = self.operand(depth)?;
        if self.eat("!") {
            base = base.and_then(integer::factorial);
        }
        // Python writes a power as `2**31`.
        if !self.eat("^") && !self.eat("**") {
            return Some(base);
        }
        let exponent = self.sign().unwrap_or(Sign::Plus).apply(self.power(depth + 1)?);
        Some(combine(base, integer::power, exponent))
    }

    fn operand(&mut self, depth: usize) -> Option<Outcome> {
        if depth > MOST_DEPTH {
            None
        } else if self.eat("(") {
            self.sum(depth + 1).filter(|_| self.eat(")"))
        } else {
            self.literal()
        }
    }

    /// `1,000`, `2.0` or `2.5e6`.
    fn literal(&mut self) -> Option<Outcome> {
        let whole = self.digits_and(&[',', '_']);
        let fraction = if self.eat(".") { self.digits_and(&[]) } else { "" };
        let (sign, exponent) = match self.eat("e") || self.eat("E") {
            true => (self.sign(), self.digits_and(&[])),
            false => (None, "0"),
        };
        let has_digits = is_grouped(whole) || whole.is_empty() && !fraction.is_empty();
        if !has_digits || exponent.is_empty() {
            return None;
        }
        let exponent = i64::from(exponent.parse().unwrap_or(u32::MAX));
        let exponent = if sign == Some(Sign::Minus) { -exponent } else { exponent };
        let digits = whole.replace([',', '_'], "") + fraction;
        Some(integer::scaled(&digits, exponent - fraction.len() as i64))
    }

    fn sign(&mut self) -> Option<Sign> {
        if let Some(rest) = self.rest.strip_prefix(MINUS_SIGNS) {
            self.rest = rest;
            return Some(Sign::Minus);
        }
        self.eat("+").then_some(Sign::Plus)
    }

    fn digits_and(&mut self, marks: &[char]) -> &'a str {
        let end = self.rest.find(|c: char| !c.is_ascii_digit() && !marks.contains(&c));
        let taken;
        (taken, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        taken
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Plus,
    Minus,
}

impl Sign {
    fn apply(self, value: Outcome) -> Outcome {
        match (self, value) {
            (Self::Minus, Ok(value)) => Ok(-value),
            (Self::Minus, Err(TooLarge)) => Err(TooSmall),
            (Self::Minus, Err(TooSmall)) => Err(TooLarge),
            (_, value) => value,
        }
    }
}

fn combine(left: Outcome, operation: fn(IBig, IBig) -> Outcome, right: Outcome) -> Outcome {
    operation(left?, right?)
}

/// Commas must mark thousands, so that `1,5` is never taken for fifteen.
fn is_grouped(text: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    match text.split_once(',') {
        Some((head, tail)) => {
            is_digits(head)
                && head.len() <= 3
                && tail.split(',').all(|group| group.len() == 3 && is_digits(group))
        }
        None => text.split('_').all(is_digits),
    }
}

/// `text` without the sign that it may start with.
pub(super) fn unsigned(text: &str) -> &str {
    let mut parser = Parser { rest: text };
    parser.sign();
    parser.rest
}
