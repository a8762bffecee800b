//! The ways to choose a guess, and what the solver says about its choice.

use super::criterion::Criterion;
use crate::games::mastermind::code::Code;

/// How to choose a guess.
///
/// Each strategy chooses among all codes of the board. Ties go to a code that can still win, then
/// to the lowest code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Strategy {
    /// Take the fewest guesses on average. With limited tries, first win the most games.
    #[default]
    Optimal,
    /// Leave the fewest candidates after the least helpful reply.
    Knuth,
    /// Allow the most different replies.
    MostParts,
    /// Learn the most from the reply, on average.
    Entropy,
    /// Take as few guesses as a bounded search can find a way to. Where [`Strategy::Optimal`] is
    /// quick this is the same, and it also works on boards too large for that.
    Deep,
}

impl Strategy {
    /// The criterion of a strategy that looks only one guess ahead.
    pub(super) fn rule(self) -> Option<Criterion> {
        match self {
            Self::Optimal | Self::Deep => None,
            Self::Knuth => Some(Criterion::LargestPart),
            Self::MostParts => Some(Criterion::MostParts),
            Self::Entropy => Some(Criterion::Entropy),
        }
    }
}

/// A guess and the case for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The code to play.
    pub guess: Code,
    /// How many codes fit the clues.
    pub candidates: u32,
    /// How many different replies the guess can get, a win included.
    pub parts: u32,
    /// How many candidates share the most common reply.
    pub largest_part: u32,
    /// How far the guess can be trusted.
    pub basis: Basis,
    /// How many candidates best play cannot break in time, if the tries are limited and the
    /// basis is exact. Otherwise 0.
    pub(crate) lost: u32,
}

/// What an [`Advice`] rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// A finished search, which proves that no guess does better.
    Exact {
        /// The least sum, over all candidates, of the guesses still needed, this one included.
        total: u64,
    },
    /// The rule of a strategy that looks one guess ahead, applied to every code.
    Rule,
    /// A heuristic, perhaps over a sample of the codes, because the budget of work ran out.
    Estimate,
    /// The bounded search of [`Strategy::Deep`], which plays on from the most promising guesses.
    Lookahead,
}
