//! Σ: all that takes no more than a few lookups for each prime.

use super::branch::{self, PrimeBranch};
use super::prime_table::PrimeWeights;
use super::tables::Tables;
use super::tuning::{LARGEST_TINY, cube_root};
use super::weight::{Pairs, Weight};

/// Σ.
pub(super) fn sum<W: Weight>(tables: &Tables, weights: &PrimeWeights<W>) -> W {
    let (y, cube_root) = (tables.tuning.y, cube_root(tables.x));
    // φ counts 1, and none of the primes up to `y`.
    let uncounted = weights.up_to(y) - W::new(1);
    let branches = branch::primes_up_to(cube_root, tables).iter();
    let rest: W = branches.map(|&p| rest_of(PrimeBranch::new(p, tables), y, weights)).sum();
    // Past the cube root every leaf is trivial, and there is one for each pair of primes.
    let trivial = Pairs::among(tables.primes.between(cube_root.max(LARGEST_TINY), y)).products;
    uncounted + rest + trivial
}

/// What A + C leaves out of the easy and trivial leaves of a branch.
fn rest_of<W: Weight>(branch: PrimeBranch, y: u64, weights: &PrimeWeights<W>) -> W {
    let pi = |n| weights.up_to(n);
    let fold = branch.fold();
    let trivial = pi(y) - pi(branch.easy_end);
    // The φ of an easy leaf counts 1, and none of the primes before the branch's own.
    let easy = (pi(branch.easy_end) - pi(branch.hard_end)) * (W::new(1) - pi(branch.prime - 1));
    let full_pairs = pi(fold.full_end) * (pi(branch.easy_end) - pi(fold.crease));
    // For each of the other `r`, A + C counts the `q` before the crease too.
    let before_crease = (pi(fold.partial_end) - pi(fold.full_end)) * pi(fold.crease);
    W::of(branch.prime) * (trivial + easy + full_pairs - before_crease)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primes::formula::sweep::Sweep;
    use crate::primes::formula::weight::{Count, Sum};
    use crate::primes::formula::{ac, slow};

    fn assert_agrees<W: Weight>(tables: &Tables) {
        let (x, tuning) = (tables.x, tables.tuning);
        let leaves = slow::special_leaves::<W>(x, tuning.y).filter(|leaf| !leaf.is_hard);
        let expected = leaves.map(|leaf| leaf.value).sum::<W>() + slow::pi(tuning.y) - W::new(1);
        let weights = tables.primes.weights::<W>(tuning.cpu);
        let ac = ac::sum(tables, &weights, &mut Sweep::new(tables), &slow::workers()).unwrap();
        assert_eq!(ac + sum(tables, &weights), expected, "{x}, {tuning:?}");
    }

    #[test]
    fn completes_the_leaves_that_are_not_hard() {
        for tables in slow::cases() {
            assert_agrees::<Count>(&tables);
            assert_agrees::<Sum>(&tables);
        }
    }
}
