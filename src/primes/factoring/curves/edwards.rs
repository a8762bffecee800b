//! Edwards curves `x² + y² = 1 + d x² y²` modulo an odd number: which to try, and how points add.
//!
//! The formulas are those of Hisil, Wong, Carter and Dawson (2008). None of them uses `d`, so a
//! point is all there is to know of its curve.

use crate::primes::modular::Ring;
use crate::primes::modular::montgomery::{Modulus, Residue};
use crate::primes::modular::word::Word;

/// The point `(x / z, y / z)`. The product of its coordinates is `t / z`. The group's zero is `(0, 1)`.
#[derive(Clone, Copy)]
pub(super) struct Point<W> {
    pub(super) x: Residue<W>,
    pub(super) y: Residue<W>,
    pub(super) z: Residue<W>,
    t: Residue<W>,
}

impl<W: Word> Point<W> {
    /// The point `(x[0] / x[1], y[0] / y[1])`.
    #[inline(always)]
    fn from_fractions(m: Modulus<W>, x: [Residue<W>; 2], y: [Residue<W>; 2]) -> Self {
        Self {
            x: m.multiply(x[0], y[1]),
            y: m.multiply(y[0], x[1]),
            z: m.multiply(x[1], y[1]),
            t: m.multiply(x[0], y[0]),
        }
    }

    #[inline(always)]
    pub(super) fn negated(self, m: Modulus<W>) -> Self {
        Self { x: m.negate(&self.x), t: m.negate(&self.t), ..self }
    }

    #[inline(always)]
    pub(super) fn doubled(self, m: Modulus<W>) -> Self {
        let (xx, yy) = (m.square(self.x), m.square(self.y));
        let (xy, zz) = (m.multiply(self.x, self.y), m.square(self.z));
        let sum = m.add(xx, yy);
        let x = [m.add(xy, xy), sum];
        let y = [m.subtract(xx, yy), m.subtract(sum, m.add(zz, zz))];
        Self::from_fractions(m, x, y)
    }

    /// The sum of two different points.
    #[inline(always)]
    pub(super) fn plus(self, other: Self, m: Modulus<W>) -> Self {
        let (xx, yy) = (m.multiply(self.x, other.x), m.multiply(self.y, other.y));
        let (tz, zt) = (m.multiply(self.t, other.z), m.multiply(self.z, other.t));
        let mixed = m.multiply(m.subtract(self.x, self.y), m.add(other.x, other.y));
        let x = [m.add(tz, zt), m.add(xx, yy)];
        let y = [m.subtract(tz, zt), m.subtract(mixed, m.subtract(xx, yy))];
        Self::from_fractions(m, x, y)
    }
}

/// A point on each of an endless family of curves, whose groups' sizes are multiples of 12. So only
/// a twelfth of a size needs the luck to have small factors.
///
/// The family is Montgomery's, in the form of Bernstein, Birkner, Lange and Peters. It has a member
/// for each point `(s, t)` of the curve `t² = s³ - 12 s`, and this walks the multiples of `(-2, 4)`.
pub(super) struct Curves<W> {
    modulus: Modulus<W>,
    /// The next `(s, t)` is `(s / w, t / w)`.
    s: Residue<W>,
    t: Residue<W>,
    w: Residue<W>,
}

impl<W: Word> Curves<W> {
    pub(super) fn new(modulus: Modulus<W>) -> Self {
        // The first multiple gives no proper curve. The second is (4, -4).
        let four = modulus.residue(4);
        Self { modulus, s: four, t: modulus.negate(&four), w: modulus.one() }
    }

    /// The point `(8t (s² + 12) / c (s² + 12s - 12), 4s (s² - 12s - 12) / c (s² - 12))`, where `c` is
    /// `(s - 2)(s + 6)`.
    pub(super) fn point(&self) -> Point<W> {
        let Self { modulus: m, s, t, w } = *self;
        let (ss, four_w) = (m.square(s), self.times_four(w));
        let twelve_w = m.add(m.add(four_w, four_w), four_w);
        let (twelve, twelve_s) = (m.multiply(twelve_w, w), m.multiply(twelve_w, s));
        let (four_s, four_t) = (m.multiply(four_w, s), m.multiply(four_w, t));
        let difference = m.subtract(ss, twelve);
        let c = m.add(difference, four_s);
        let x = [
            m.multiply(m.add(four_t, four_t), m.add(ss, twelve)),
            m.multiply(c, m.add(difference, twelve_s)),
        ];
        let y = [m.multiply(four_s, m.subtract(difference, twelve_s)), m.multiply(c, difference)];
        Point::from_fractions(m, x, y)
    }

    /// Moves on to the next curve, by adding `(-2, 4)` along the chord of slope `rise / run`.
    pub(super) fn advance(&mut self) {
        let Self { modulus: m, s, t, w } = *self;
        let (rise, run) = (m.subtract(t, self.times_four(w)), m.add(s, m.add(w, w)));
        let run_squared = m.square(run);
        let run_cubed = m.multiply(run_squared, run);
        let old_s = m.multiply(run_squared, s);
        let sum_of_s = m.subtract(m.add(old_s, old_s), run_cubed);
        let new_s = m.subtract(m.multiply(m.square(rise), w), sum_of_s);
        self.s = m.multiply(run, new_s);
        self.t = m.subtract(m.multiply(rise, m.subtract(old_s, new_s)), m.multiply(run_cubed, t));
        self.w = m.multiply(run_cubed, w);
    }

    fn times_four(&self, a: Residue<W>) -> Residue<W> {
        let twice = self.modulus.add(a, a);
        self.modulus.add(twice, twice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Any point lies on some Edwards curve, so a wrong formula would only make factoring slow.
    #[test]
    fn each_group_has_a_multiple_of_twelve_points() {
        const P: u64 = 1009;
        let m = Modulus::new(P);
        let squares: Vec<_> = (1..P).map(|x| m.square(m.residue(x))).collect();
        let mut curves = Curves::new(m);
        for _ in 0..6 {
            let Point { x, y, z, t } = curves.point();
            // `d t² = x² + y² - z²`, and the curve is also `v² = u (u² + 2 (1 + d) u + (1 - d)²)`.
            let one = m.square(t);
            let d = m.subtract(m.add(m.square(x), m.square(y)), m.square(z));
            let (sum, difference) = (m.add(one, d), m.subtract(one, d));
            let solutions = |u| {
                let u = m.residue(u);
                let linear = m.multiply(u, m.add(u, m.add(sum, sum)));
                let value = m.multiply(u, m.add(linear, m.square(difference)));
                if value == Residue::ZERO { 1 } else { 2 * u64::from(squares.contains(&value)) }
            };
            assert_eq!((1 + (0..P).map(solutions).sum::<u64>()) % 12, 0);
            curves.advance();
        }
    }
}
