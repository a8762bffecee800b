//! How far one curve is searched, worked out once as lists of steps.

use dashu_int::UBig;

use crate::primes::primality::prime;

/// The most baby steps and giant steps together.
pub(super) const MOST_STEPS: usize = 128;

/// The most odd multiples of a point that stage one keeps at hand.
pub(super) const MOST_MULTIPLES: usize = 8;

/// One nonzero digit of stage one's multiplier, in binary with signed odd digits.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    pub(super) value: i8,
    /// How many places above the next digit it stands.
    pub(super) shift: u8,
}

/// The steps of both stages.
pub(super) struct Effort {
    /// Stage one's multiplier, highest digit first.
    pub(super) digits: Vec<Digit>,
    /// The odd multiples of the point that those digits stand for.
    pub(super) multiples: usize,
    /// From each baby step to the next, starting at 1. The last gap leads to half a giant step.
    pub(super) gaps: Vec<u8>,
    pub(super) giant_steps: usize,
    /// The baby and the giant steps whose sum or difference is a prime, as places in one list of
    /// the babies and then the giants.
    pub(super) pairs: Vec<[u8; 2]>,
}

impl Effort {
    /// Stage one takes the prime powers up to `smooth`. Stage two takes the primes up to about
    /// `giant_steps * giant_step`, where a giant step is 30, 90, 150 or 210.
    pub(super) fn new(smooth: u64, giant_step: u64, giant_steps: u64) -> Self {
        let multiples = match smooth {
            ..40 => 2,
            40..130 => 4,
            _ => MOST_MULTIPLES,
        };
        let is_coprime = |n: u64| {
            [3, 5, 7].iter().all(|&p| !n.is_multiple_of(p) || !giant_step.is_multiple_of(p))
        };
        let half = giant_step / 2;
        let babies: Vec<_> = (1..half).step_by(2).filter(|&n| is_coprime(n)).collect();
        let next_babies = babies[1..].iter().chain([&half]);
        let gaps = babies.iter().zip(next_babies).map(|(baby, next)| (next - baby) as u8).collect();

        let mut pairs = Vec::new();
        for (giant_place, giant) in (babies.len() as u8..).zip(1..=giant_steps) {
            for (baby_place, baby) in (0..).zip(&babies) {
                let reached = [giant * giant_step - baby, giant * giant_step + baby];
                if reached.into_iter().any(|n| n > smooth && prime(n)) {
                    pairs.push([baby_place, giant_place]);
                }
            }
        }
        let digits = signed_digits(multiplier(smooth), multiples);
        Self { digits, multiples, gaps, giant_steps: giant_steps as usize, pairs }
    }
}

/// The product of each prime's largest power up to `smooth`, and the 12 that every group holds.
fn multiplier(smooth: u64) -> UBig {
    let powers = (2..=smooth).filter(|&p| prime(p)).map(|p| p.pow(smooth.ilog(p)));
    powers.fold(UBig::from(12u8), |product, power| product * power)
}

/// Writes `n` with digits of either sign, up to the last of so many odd `multiples`. Each digit is
/// picked to leave a run of zeros above it, and a zero costs no addition.
fn signed_digits(mut n: UBig, multiples: usize) -> Vec<Digit> {
    let window = 4 * multiples as u8;
    let mut digits = Vec::new();
    while let Some(shift) = n.trailing_zeros() {
        n >>= shift;
        let low = &n % window;
        n -= low;
        let mut value = low as i8;
        if low > window / 2 {
            n += window;
            value -= window as i8;
        }
        digits.push(Digit { value, shift: shift as u8 });
    }
    digits.reverse();
    digits
}
