//! What every long search takes, and why it may have no answer.

use std::{io, mem};

use crate::monitor::Canceled;
pub use crate::parallel::options::Options;

/// Why a question about primes has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The [`Monitor`](crate::monitor::Monitor) asked to stop.
    #[error("canceled")]
    Canceled,
    /// The list could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Every number above 2^64 must be tested, and testing so many would take days.
    #[error("a count or a sum that ends this high may cover at most {most:e} numbers above 2^64")]
    TooWide {
        /// The limit. It is 10^12 up to 2^128, and falls as the numbers grow.
        most: u64,
    },
    /// The prime that was asked for would lie before 2 or, for the nth prime, past 2^64.
    #[error("there is no such prime")]
    NoSuchPrime,
    /// The text of a [`Natural`](super::Natural) is no whole number from 0 up, or is too long.
    #[error("not a whole number from 0 up, of at most 2,000 digits")]
    NotANatural,
}

impl From<Canceled> for Error {
    fn from(_: Canceled) -> Self {
        Self::Canceled
    }
}

/// Two failed writes are equal if they are of the same kind.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Io(a), Self::Io(b)) => a.kind() == b.kind(),
            (Self::TooWide { most: a }, Self::TooWide { most: b }) => a == b,
            _ => mem::discriminant(self) == mem::discriminant(other),
        }
    }
}
