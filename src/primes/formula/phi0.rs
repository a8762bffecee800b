//! φ₀, the ordinary leaves: the sum of `μ(m) φ(x / m, 6)` over the squarefree `m` up to `y` that
//! no tiny prime divides.

use super::tables::Tables;
use super::tally::BitTally;
use super::tuning::TINY_PRIMES;
use super::weight::{Count, Weight};
use super::workers::Workers;
use crate::monitor::Canceled;
use crate::parallel::cpu::kernel;
use crate::primes::wheel;

/// The product of the tiny primes. Which numbers they divide repeats this often.
const PERIOD: u64 = 2 * 3 * 5 * 7 * 11 * 13;

/// How many numbers of a period no tiny prime divides.
const LEFT_IN_PERIOD: u64 = (3 - 1) * (5 - 1) * (7 - 1) * (11 - 1) * (13 - 1);

/// Leaves in a job: a fifth of a millisecond's worth.
const JOB_LEAVES: usize = 1 << 15;

/// φ₀.
pub(super) fn sum<W: Weight>(tables: &Tables, workers: &Workers) -> Result<W, Canceled> {
    let Tables { x, tuning, primes, composites: [even, odd], .. } = tables;
    let lists = [
        (1, &[1][..]),
        (-1, &primes.list[TINY_PRIMES.len()..]),
        (even.moebius, &even.numbers),
        (odd.moebius, &odd.numbers),
    ];
    let jobs = lists.map(|(moebius, list)| list.chunks(JOB_LEAVES).map(move |m| (moebius, m)));
    let jobs: Vec<_> = jobs.into_iter().flatten().collect();
    let tiny = TinyPhi::<W>::new();
    let mut sum = W::default();
    let work = |(moebius, numbers)| {
        Ok(W::sign(moebius) * kernel!(tuning.cpu, tiny.sum_at_quotients(*x, numbers)))
    };
    workers.run(&jobs, work, |part| sum += part)?;
    Ok(sum)
}

/// The numbers in one period that no tiny prime divides.
struct TinyPhi<W: Weight> {
    counts: BitTally<Count>,
    weights: BitTally<W>,
}

impl<W: Weight> TinyPhi<W> {
    fn new() -> Self {
        let mut tally = BitTally::empty((PERIOD / wheel::SIZE) as usize);
        let bytes = tally.rewrite(0).as_flattened_mut();
        bytes.fill(u8::MAX);
        for &prime in &TINY_PRIMES[wheel::PRIMES.len()..] {
            for residue in wheel::RESIDUES {
                let bit = wheel::bit_index(prime * u32::from(residue)) as usize;
                for byte in bytes[bit / 8..].iter_mut().step_by(prime as usize) {
                    *byte &= !(1 << (bit % 8));
                }
            }
        }
        tally.recount();
        Self { weights: tally.reweighed(), counts: tally }
    }

    /// The sum of `W::of(m) * φ(x / m, 6)` over `numbers`.
    #[inline(always)]
    fn sum_at_quotients(&self, x: u64, numbers: &[u32]) -> W {
        let mut sum = W::default();
        for &m in numbers {
            sum += W::of(m) * self.up_to(x / u64::from(m));
        }
        sum
    }

    /// φ(n, 6).
    #[inline(always)]
    fn up_to(&self, n: u64) -> W {
        let (periods, rest) = (n / PERIOD, n % PERIOD);
        let start = periods * PERIOD;
        // The numbers of the whole periods lie evenly on both sides of their middle.
        let whole = W::new(periods * LEFT_IN_PERIOD) * W::of(start / 2);
        // The others are those of the first period, each moved up by `start`.
        let gain = W::of(start) - W::of(0u64);
        whole + self.weights.up_to(rest) + W::new(self.counts.up_to(rest).0) * gain
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::formula::slow;
    use crate::primes::formula::weight::Sum;

    fn assert_agrees<W: Weight>(tables: &Tables) {
        let (x, tuning) = (tables.x, tables.tuning);
        let ordinary = (1..=tuning.y).filter(|&m| slow::least_factor(m) > 13);
        let expected: W = ordinary.map(|m| slow::node(x, m, 6)).sum();
        assert_eq!(sum(tables, &slow::workers()), Ok(expected), "{x}, {tuning:?}");
    }

    #[test]
    fn agrees_with_its_definition() {
        for tables in slow::cases() {
            assert_agrees::<Count>(&tables);
            assert_agrees::<Sum>(&tables);
        }
    }
}
