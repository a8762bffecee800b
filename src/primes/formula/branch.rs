//! Sorts the leaves of one prime into hard, easy and trivial.
//!
//! The prime `p`, with `b` primes before it, has a leaf `-μ(m) φ(x / (p m), b)` for every
//! squarefree `m` from `y / p` to `y` whose factors are all above `p`. When `m` is a prime `q`, the
//! quotient `u = x / (p q)` decides how much work the leaf is:
//!
//! | Leaf | Quotient | φ(u, b) | Term |
//! | --- | --- | --- | --- |
//! | hard | `p² ≤ u` | takes a sieve | D |
//! | easy | `p ≤ u < p²` | `π(u) - b + 1` | A + C, and Σ |
//! | trivial | `u < p` | 1 | Σ |

use super::tables::Tables;
use super::tuning::LARGEST_TINY;

/// The leaves of one prime. Each kind of `q` starts just past the end of the kind before.
#[derive(Debug, Clone, Copy)]
pub(super) struct PrimeBranch {
    pub(super) prime: u64,
    /// `x / prime`, which each leaf divides by its `m`.
    pub(super) n: u64,
    /// Every `m` is larger than this.
    pub(super) floor: u64,
    /// Where the `q` of the hard leaves end.
    pub(super) hard_end: u64,
    /// Where the `q` of the easy leaves end. Those of the trivial leaves go on to `y`.
    pub(super) easy_end: u64,
}

/// The easy leaves of a branch, split at `√n` as in Dirichlet's hyperbola method.
///
/// Summing `π(n / q)` counts the pairs of primes with `q r ≤ n`. Past `√n` there are many `q` and
/// few `r`, so those pairs are counted by `r` instead, as a sum of `π(n / r)`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fold {
    /// The point of the split. The `q` up to here are summed as they are.
    pub(super) crease: u64,
    /// Each `r` up to here pairs with every `q` past the crease.
    pub(super) full_end: u64,
    /// Each further `r` up to here pairs with those up to `n / r`.
    pub(super) partial_end: u64,
}

impl PrimeBranch {
    #[inline(always)]
    pub(super) fn new(prime: u32, tables: &Tables) -> Self {
        let (prime, y) = (u64::from(prime), tables.tuning.y);
        let n = tables.x / prime;
        let floor = prime.max(y / prime);
        let hard_end = (n / prime / prime).clamp(floor, y);
        Self { prime, n, floor, hard_end, easy_end: (n / prime).clamp(hard_end, y) }
    }

    #[inline(always)]
    pub(super) fn fold(self) -> Fold {
        let crease = self.n.isqrt().clamp(self.hard_end, self.easy_end);
        if crease == self.easy_end {
            return Fold { crease, full_end: crease, partial_end: crease };
        }
        Fold { crease, full_end: self.n / self.easy_end, partial_end: crease.min(self.n / crease) }
    }
}

/// The primes up to `limit` that have a branch.
pub(super) fn primes_up_to(limit: u64, tables: &Tables) -> &[u32] {
    tables.primes.between(LARGEST_TINY, limit.min(tables.tuning.y))
}
