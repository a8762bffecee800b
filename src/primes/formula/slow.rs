//! The formula's ingredients straight from their definitions, for tests to hold each term against.

use std::sync::LazyLock;

use super::tables::Tables;
use super::tuning::{JobBytes, MAX_WINDOW_BYTES, TINY_PRIMES, Tuning, valid_y};
use super::weight::Weight;
use super::workers::Workers;
use crate::monitor::Unwatched;
use crate::parallel::cpu::Cpu;
use crate::random::Dice;

/// The least prime factor of each number, as far as any quotient of the [`cases`] goes.
static LEAST_FACTORS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut least = vec![u64::MAX; 1 << 17];
    for factor in (2..least.len()).rev() {
        least[factor..].iter_mut().step_by(factor).for_each(|least| *least = factor as u64);
    }
    least
});

static PRIMES: LazyLock<Vec<u64>> =
    LazyLock::new(|| (2..LEAST_FACTORS.len() as u64).filter(|&n| least_factor(n) == n).collect());

/// The least prime factor of `n`. For 1, it is larger than any prime.
pub(super) fn least_factor(n: u64) -> u64 {
    LEAST_FACTORS[n as usize]
}

pub(super) fn primes_up_to(n: u64) -> &'static [u64] {
    assert!(n < LEAST_FACTORS.len() as u64);
    &PRIMES[..PRIMES.partition_point(|&prime| prime <= n)]
}

/// The weight of the primes up to `n`.
pub(super) fn pi<W: Weight>(n: u64) -> W {
    W::new(primes_up_to(n).iter().map(|&prime| W::weigh(prime)).sum())
}

pub(super) fn moebius(n: u64) -> i64 {
    if n == 1 {
        return 1;
    }
    let (factor, rest) = (least_factor(n), n / least_factor(n));
    if rest.is_multiple_of(factor) { 0 } else { -moebius(rest) }
}

/// The weight of the numbers from 1 to `n` that none of the first `b` primes divides.
fn phi<W: Weight>(n: u64, b: usize) -> W {
    match b.checked_sub(1) {
        Some(before) if n > 0 => {
            let prime = PRIMES[before];
            phi::<W>(n, before) - W::of(prime) * phi(n / prime, before)
        }
        // Each number weighs the average of the first and the last.
        _ => W::new(n * (W::weigh(1) + W::weigh(n)) / 2),
    }
}

/// `μ(m) φ(x / m, b)`, times the weight of `m`.
pub(super) fn node<W: Weight>(x: u64, m: u64, b: usize) -> W {
    match moebius(m) {
        0 => W::default(),
        sign => W::sign(sign) * W::of(m) * phi(x / m, b),
    }
}

/// A special leaf.
pub(super) struct Leaf<W> {
    pub(super) is_hard: bool,
    pub(super) value: W,
}

pub(super) fn special_leaves<W: Weight>(x: u64, y: u64) -> impl Iterator<Item = Leaf<W>> {
    primes_up_to(y).iter().enumerate().skip(TINY_PRIMES.len()).flat_map(move |(b, &p)| {
        (y / p + 1..=y).filter(move |&m| least_factor(m) > p).map(move |m| {
            let is_hard = least_factor(m) < m || x / (p * m) >= p * p;
            Leaf { is_hard, value: -W::of(p) * node(x / p, m, b) }
        })
    })
}

/// A tuning for `x` with any valid `y`, and with segments and jobs from a byte up.
pub(super) fn any_tuning(x: u64, dice: &mut Dice) -> Option<Tuning> {
    let (least, most) = valid_y(x)?.into_inner();
    let y = match dice.up_to(7) {
        0 => least,
        1 => most,
        _ => least + any_size(most - least, dice),
    };
    // A few hundred segments cross every boundary, and more only take time.
    let bytes = x / y / 30;
    let [segment, fewest, more] =
        [(); 3].map(|()| (1 + bytes / 200 + any_size(bytes, dice)) as usize);
    let cpus: Vec<_> = Cpu::supported().collect();
    let cpu = dice.pick(&cpus);
    let window = 1 + any_size(MAX_WINDOW_BYTES as u64 - 1, dice).max(y / 30 / 200) as usize;
    Some(Tuning {
        y,
        hard_bytes: JobBytes { fewest: segment, most: segment + more },
        sweep_bytes: JobBytes { fewest, most: fewest + more },
        window_bytes: JobBytes { fewest: window.div_ceil(4), most: window },
        composite_bytes: (1 + y / 30 / 20 + any_size(y / 30, dice)) as usize,
        cpu,
    })
}

/// A number up to `most` that is about as likely to have any length.
pub(super) fn any_size(most: u64, dice: &mut Dice) -> u64 {
    let halvings = dice.up_to(most.max(1).ilog2().into());
    dice.up_to(most >> halvings)
}

/// Counts that are small enough to work out by definition, and large enough for every kind of leaf.
pub(super) fn cases() -> impl Iterator<Item = Tables> {
    let mut dice = Dice::seeded(1);
    (0..60).filter_map(move |_| {
        let x = dice.up_to(40_000_000) >> (2 * dice.up_to(5));
        Tables::new(x, any_tuning(x, &mut dice)?, &workers()).ok()
    })
}

pub(super) fn workers() -> Workers<'static> {
    Workers::new(1, &Unwatched)
}
