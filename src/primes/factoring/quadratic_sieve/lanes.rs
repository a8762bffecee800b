//! Montgomery's arithmetic modulo sixteen small primes at once, one in each lane of a vector.

use wide::u16x16;

use crate::primes::modular::word::Word;

pub(super) const LANES: usize = 16;

/// A number for each of the primes.
pub(super) type Lanes = u16x16;

/// Odd primes below 2^15. Unless a method says otherwise, numbers are in Montgomery's form with
/// `R` = 2^16, and less than their prime.
#[derive(Clone, Copy)]
pub(super) struct Moduli {
    pub(super) primes: Lanes,
    /// Modulo `R`.
    inverses: Lanes,
    /// `(R − 1) / p`.
    largest_quotients: Lanes,
    /// The Montgomery form of `R`.
    radix: Lanes,
}

impl Moduli {
    pub(super) fn new(primes: [u16; LANES]) -> Self {
        let largest_quotients = Lanes::from_array(primes.map(|prime| u16::MAX / prime));
        let radix = Lanes::from_array(primes.map(|prime| (u32::MAX % u32::from(prime) + 1) as u16));
        let primes = Lanes::from_array(primes);
        // An odd number is its own inverse to 3 bits, and each step of Newton's method doubles that.
        let newton = |inverses, _| inverses * (Lanes::splat(2) - primes * inverses);
        Self { primes, inverses: (0..3).fold(primes, newton), largest_quotients, radix }
    }

    /// The Montgomery form of `x`.
    #[inline]
    pub(super) fn residue(&self, x: u16) -> Lanes {
        self.multiply(Lanes::splat(x), self.radix)
    }

    /// The Montgomery form of `x`, by Horner's rule in base `R`.
    #[inline]
    pub(super) fn long_residue<W: Word>(&self, x: W) -> Lanes {
        (0..(size_of::<W>() / size_of::<u16>()) as u32).rev().fold(
            Lanes::splat(0),
            |start, place| {
                let digit = self.residue((x >> (u16::BITS * place)).low() as u16);
                self.add(self.multiply(start, self.radix), digit)
            },
        )
    }

    /// The ordinary remainders that `a` stands for.
    #[inline]
    pub(super) fn remainders(&self, a: Lanes) -> Lanes {
        self.multiply(a, Lanes::splat(1))
    }

    /// This works on ordinary remainders too.
    #[inline]
    pub(super) fn add(&self, a: Lanes, b: Lanes) -> Lanes {
        self.subtract(a + b, self.primes)
    }

    /// This works on ordinary remainders too.
    #[inline]
    pub(super) fn subtract(&self, a: Lanes, b: Lanes) -> Lanes {
        let difference = a - b;
        difference + (self.primes & (difference.cast_signed() >> 15u32).cast_unsigned())
    }

    #[inline]
    pub(super) fn multiply(&self, a: Lanes, b: Lanes) -> Lanes {
        self.subtract(a.mul_keep_high(b), (a * b * self.inverses).mul_keep_high(self.primes))
    }

    /// By Fermat's little theorem. Zero stays zero.
    pub(super) fn reciprocal(&self, a: Lanes) -> Lanes {
        self.power(a, self.primes - Lanes::splat(2))
    }

    /// A bit for each lane in which `a` is a square other than zero, by Euler's criterion.
    pub(super) fn squares(&self, a: Lanes) -> u32 {
        self.power(a, self.primes >> 1u32).simd_eq(self.residue(1)).to_bitmask()
    }

    /// The square roots of the squares `a`, as ordinary remainders. With so many lanes and such
    /// small primes, trying every number is as quick as any cleverer way.
    pub(super) fn square_roots(&self, a: Lanes) -> Lanes {
        let (zero, one) = (Lanes::splat(0), Lanes::splat(1));
        // `a` less the square of `root`, and the step from that square to the next.
        let (mut rest, mut step) = (self.remainders(a), one);
        let (mut root, mut is_open) = (zero, !zero);
        for _ in 0..self.primes.reduce_max() / 2 {
            is_open &= !rest.simd_eq(zero);
            root += is_open & one;
            rest = self.subtract(rest, step);
            step += one + one;
        }
        root
    }

    /// A mask of the lanes whose prime divides the ordinary number `x`. See
    /// [`trial`](crate::primes::primality::trial) for why this works.
    #[inline]
    pub(super) fn dividing(&self, x: Lanes) -> Lanes {
        (x * self.inverses).saturating_sub(self.largest_quotients).simd_eq(Lanes::splat(0))
    }

    fn power(&self, base: Lanes, exponents: Lanes) -> Lanes {
        (0..=exponents.reduce_max().ilog2()).rev().fold(self.residue(1), |power, bit| {
            let (square, bit) = (self.multiply(power, power), Lanes::splat(1 << bit));
            (exponents & bit).simd_eq(bit).select(self.multiply(square, base), square)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::primality::trial::ODD_PRIMES;

    #[test]
    fn every_lane_agrees_with_plain_arithmetic() {
        let x = u128::MAX - 158;
        for &primes in ODD_PRIMES.as_chunks::<LANES>().0 {
            let m = Moduli::new(primes);
            let a = m.long_residue(x);
            let [remainders, reciprocals] =
                [a, m.reciprocal(a)].map(|a| m.remainders(a).to_array());
            let (roots, squares) = (m.square_roots(m.multiply(a, a)).to_array(), m.squares(a));
            for (lane, p) in primes.map(u32::from).into_iter().enumerate() {
                let remainder = u32::from(remainders[lane]);
                assert_eq!(u128::from(remainder), x % u128::from(p));
                assert_eq!(remainder * u32::from(reciprocals[lane]) % p, 1);
                assert_eq!(u32::from(roots[lane]), remainder.min(p - remainder));
                assert_eq!(squares >> lane & 1 == 1, (1..p).any(|t| t * t % p == remainder));
            }
        }
    }
}
