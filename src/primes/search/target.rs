//! What a search looks for. A tuplet is found, like a prime, as one number: its first member.

use super::decimal::DecimalLines;
use super::tuplets::Tuplet;
use crate::primes::baillie_psw::keep_primes;
use crate::primes::primality::prime_u128;
use crate::primes::wheel::bitmap::Buffers;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Primes,
    Tuplets(Tuplet),
}

impl Target {
    /// How far past the number that is found its last member lies.
    pub(crate) fn diameter(self) -> u64 {
        match self {
            Self::Primes => 0,
            Self::Tuplets(tuplet) => tuplet.diameter(),
        }
    }

    pub(crate) fn is_at(self, n: u128) -> bool {
        match self {
            Self::Primes => prime_u128(n),
            Self::Tuplets(tuplet) => tuplet.starts_at(n),
        }
    }

    /// Those `offsets` from `base` that are finds, of some that a shallow sieve has left.
    pub(crate) fn confirm(self, base: u128, offsets: &mut [u32]) -> &[u32] {
        let primes = match u64::try_from(base + offsets.last().map_or(0, |&last| u128::from(last)))
        {
            Ok(_) => keep_primes(base as u64, offsets),
            Err(_) => keep_primes(base, offsets),
        };
        let Self::Tuplets(tuplet) = self else { return primes };
        let mut kept = 0;
        for index in 0..primes.len() {
            let offset = primes[index];
            primes[kept] = offset;
            kept += usize::from(tuplet.members(base + u128::from(offset)).skip(1).all(prime_u128));
        }
        &primes[..kept]
    }

    /// Room for the text of `count` finds up to `largest`.
    pub(crate) fn blank_lines(
        self,
        buffers: &Buffers,
        count: usize,
        largest: u128,
    ) -> DecimalLines<'_> {
        let members = match self {
            Self::Primes => 1,
            Self::Tuplets(tuplet) => tuplet.size(),
        };
        DecimalLines::new(buffers, count, members, largest + u128::from(self.diameter()))
    }

    /// Adds a line for the find at each of `offsets` from `base`.
    #[inline(always)]
    pub(crate) fn write(self, lines: &mut DecimalLines, base: u128, offsets: &[u32]) {
        match self {
            Self::Primes => lines.extend(base, offsets),
            Self::Tuplets(tuplet) => {
                for &offset in offsets {
                    lines.push_tuplet(tuplet.members(base + u128::from(offset)));
                }
            }
        }
    }
}
