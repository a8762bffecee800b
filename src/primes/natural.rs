//! A whole number of any size, which is the way in for numbers above 2^64.

use std::fmt;
use std::str::FromStr;

use dashu_int::UBig;

use super::large::{self, Order};
use super::options::{Error, Options};
use super::primality::{baillie_psw, prime_u128};
use crate::text::number;

/// A whole number of any size, from 0 up. The functions on ranges take one wherever they take a `u64`.
///
/// It is read from text as the `primes` command reads it, and prints in decimal. Above 2^64 a prime
/// means a probable one: see [`prime_u128`].
///
/// ```
/// use parlor::primes::{Natural, Options, count_primes};
///
/// let (googol, options): (Natural, _) = ("1e100".parse()?, Options::default());
/// let prime = googol.next_prime(&options)?;
/// assert_eq!(prime, "1e100+267".parse()?);
/// assert!(prime.is_prime());
/// assert_eq!(count_primes(&googol, &prime, &options)?, 1);
/// # Ok::<(), parlor::primes::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub(crate) UBig);

impl Natural {
    /// The number `n`. This is not a `From`, so that a bare literal can only mean a `u64`.
    pub fn from_u128(n: u128) -> Self {
        Self(n.into())
    }

    /// The number, if it fits. A sum of primes below 2^64 always does.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// Whether the number is prime, or above 2^64 a probable prime.
    pub fn is_prime(&self) -> bool {
        if let Some(n) = self.to_u128() {
            return prime_u128(n);
        }
        let has_small_factor = (2..100u8).any(|divisor| &self.0 % divisor == 0);
        !has_small_factor && baillie_psw::passes_large(&self.0)
    }

    /// The least prime above the number.
    ///
    /// # Errors
    ///
    /// Stops when the monitor cancels.
    pub fn next_prime(&self, options: &Options<'_>) -> Result<Self, Error> {
        let later = self.to_u128().map(|n| (n..=u128::MAX).skip(1));
        match later.and_then(|mut later| later.find(|&n| prime_u128(n))) {
            Some(prime) => Ok(Self::from_u128(prime)),
            None => Ok(Self(large::nearest_prime(&self.0, Order::Upward, options)?)),
        }
    }

    /// The greatest prime below the number.
    ///
    /// # Errors
    ///
    /// Fails if the number is 2 or less, and stops when the monitor cancels.
    pub fn previous_prime(&self, options: &Options<'_>) -> Result<Self, Error> {
        let Some(n) = self.to_u128() else {
            return Ok(Self(large::nearest_prime(&self.0, Order::Downward, options)?));
        };
        let prime = (2..n).rev().find(|&n| prime_u128(n));
        prime.map(Self::from_u128).ok_or(Error::NoSuchPrime)
    }
}

impl From<u64> for Natural {
    fn from(n: u64) -> Self {
        Self(n.into())
    }
}

impl From<&Self> for Natural {
    fn from(n: &Self) -> Self {
        n.clone()
    }
}

impl FromStr for Natural {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        number::natural(text).map(Self).map_err(|_| Error::NotANatural)
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
