//! The total that a search minimizes, and its floor: the least that some number of codes could need.
//!
//! A total is the guesses of one game for each code, plus [`LOSS`] for each code that is not broken
//! before the tries run out. So the search wins as many games as it can, and only then saves guesses.

use std::num::NonZeroU32;

use super::packed::Reply;
use crate::games::mastermind::code::Rules;

/// More than all the guesses of any position that is searched. The largest has 6,561 codes.
pub(super) const LOSS: u32 = 1 << 16;

/// How many guesses may still be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tries(pub(super) u32);

impl Tries {
    pub(super) const UNLIMITED: Self = Self(u32::MAX);

    /// The tries left after one more guess.
    #[inline]
    pub(super) fn less_one(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// Whether `size` codes could run out of them. Sensible guesses each rule one out at least.
    #[inline]
    pub(super) fn can_bind(self, size: u32) -> bool {
        self.0 < size
    }

    /// The least cost from `cost` up that `size` codes could have.
    #[inline]
    pub(super) fn next_possible(self, cost: u32, size: u32) -> u32 {
        let most_guesses = size.saturating_mul(self.0);
        if cost % LOSS > most_guesses { cost.next_multiple_of(LOSS) } else { cost }
    }
}

impl From<Option<NonZeroU32>> for Tries {
    fn from(tries: Option<NonZeroU32>) -> Self {
        tries.map_or(Self::UNLIMITED, |tries| Self(tries.get()))
    }
}

/// How the games of all candidates end under perfect play. A better outlook compares less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Outlook {
    /// How many of the games run out of tries.
    pub(crate) lost: u32,
    /// The guesses of all the games, won or lost, added up.
    pub(crate) total: u64,
}

impl Outlook {
    pub(super) fn of_cost(cost: u32) -> Self {
        Self { lost: cost / LOSS, total: (cost % LOSS).into() }
    }
}

/// The most replies, besides a win, that any guess can get. If that is `b`, then at most one code
/// is broken by the first guess, `b` by the second, `b * b` by the third, and so on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Branching(u32);

impl Branching {
    /// Raises values below 2, which keeps every floor true and the list of capacities short.
    pub(super) const fn new(replies: u32) -> Self {
        Self(if replies < 2 { 2 } else { replies })
    }

    /// A branching that holds in every position of this board.
    pub(super) fn of_board(rules: Rules) -> Self {
        Self::new(Reply::all(rules).filter(|&reply| reply != Reply::WIN).count() as u32)
    }

    /// The most codes that one guess can break, then two guesses, and so on while below `size`.
    /// Each comes with what a code beyond it adds: one more guess, or after the last try a loss.
    #[inline]
    pub(super) fn capacities(self, size: u32, tries: Tries) -> impl Iterator<Item = (u32, u32)> {
        std::iter::successors(Some(1), move |codes| Some(1 + codes * self.0))
            .take_while(move |&codes| codes < size)
            .zip((0..tries.0).rev())
            .map(|(codes, tries_left)| (codes, if tries_left == 0 { LOSS } else { 1 }))
    }

    /// A lower bound on the total for `size` codes: a guess each, and more for every capacity that
    /// a code does not fit in.
    #[inline]
    pub(super) fn floor(self, size: u32, tries: Tries) -> u32 {
        let first = if tries == Tries(0) { LOSS } else { 1 };
        let beyond = |(capacity, cost)| (size - capacity) * cost;
        size * first + self.capacities(size, tries).map(beyond).sum::<u32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_floor_fills_each_turn_before_the_next() {
        let branching = Branching::of_board(Rules::STANDARD);
        assert_eq!(branching.floor(1, Tries::UNLIMITED), 1);
        assert_eq!(branching.floor(14, Tries::UNLIMITED), 1 + 13 * 2);
        assert_eq!(branching.floor(200, Tries::UNLIMITED), 1 + 13 * 2 + 169 * 3 + 17 * 4);
        assert_eq!(branching.floor(200, Tries(3)), 1 + 13 * 2 + 186 * 3 + 17 * LOSS);
        assert_eq!(branching.floor(2, Tries(0)), 2 * LOSS);
    }
}
