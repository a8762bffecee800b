//! Breaks codes from clues alone: the best next guess, and how a strategy fares on a whole board.
//!
//! Everything is computed when asked, and no answer depends on the machine or its number of cores.
//! `docs/mastermind-search.md` explains the method.

// The words used in these files:
// - The *candidates* are the codes that fit every clue, and together they are a *position*.
// - A guess splits them into *parts*, one for each reply.
// - A *total* adds up the guesses of one game for each candidate. Its *floor* is a lower bound.
// - A *survey* rates every guess once. A *forecast* estimates a total from the number of codes.
// - A *dead* color is in no candidate, and a *fresh* one is in no guess so far.
// - *Steps* measure work, the same on every machine.

mod bits;
mod block;
mod color_classes;
mod criterion;
mod deep;
mod effort;
mod entropy;
mod greedy;
mod guess_table;
mod hint;
mod memo;
mod optimal;
mod packed;
mod position;
mod rating;
mod strategy;
mod survey;
mod symmetry;
#[cfg(test)]
mod tests;
mod totals;
mod tree;
mod walk;

pub use strategy::{Advice, Basis, Strategy};
pub(super) use totals::Outlook;
pub use tree::{Analysis, StrategyNode, StrategyTree};
pub(super) use walk::Plan;

pub use crate::parallel::options::Options;

use std::num::NonZeroU32;

use super::code::{Clue, Code, Rules};
use crate::monitor::{Canceled, Monitor};
use position::Position;

/// Why the solver has no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The [`Monitor`] asked it to stop.
    #[error("canceled")]
    Canceled,
    /// No code of the board fits all the clues.
    #[error("no code of this board fits the clues")]
    Contradiction,
    /// An exact search of this board would take too long.
    #[error("an exact search of this board is out of reach")]
    OutOfReach,
}

impl From<Canceled> for SolveError {
    fn from(_: Canceled) -> Self {
        Self::Canceled
    }
}

/// The guess that `strategy` makes after these clues. Following it always finishes the game.
///
/// On boards with no more codes than the standard one, the advice is never an estimate. On others
/// it is one when the work would exceed a fixed number of steps, which take about a second at most.
/// [`Strategy::Deep`] goes on from there for a second or so.
///
/// # Errors
///
/// [`SolveError::Contradiction`] if no code fits the clues, and [`SolveError::Canceled`].
///
/// ```
/// use parlor::games::mastermind::Rules;
/// use parlor::games::mastermind::solver::{self, Basis, Strategy};
/// use parlor::monitor::Unwatched;
///
/// let advice = solver::best_guess(Rules::STANDARD, &[], Strategy::Knuth, &Unwatched)?;
/// assert_eq!(advice.guess.to_string(), "RRGG");
/// assert_eq!((advice.largest_part, advice.basis), (256, Basis::Rule));
/// # Ok::<(), solver::SolveError>(())
/// ```
pub fn best_guess(
    rules: Rules,
    clues: &[Clue],
    strategy: Strategy,
    monitor: &dyn Monitor,
) -> Result<Advice, SolveError> {
    advise(rules, clues, None, strategy, &Options::default().monitor(monitor))
}

/// Plays `strategy` against every code of the board, and gives every guess that it makes.
/// [`StrategyTree`] has an example.
///
/// # Errors
///
/// [`SolveError::OutOfReach`], at once, if the strategy is [`Strategy::Optimal`] and the search
/// would take more than a few minutes, and [`SolveError::Canceled`].
pub fn strategy_tree(
    rules: Rules,
    strategy: Strategy,
    options: &Options,
) -> Result<StrategyTree, SolveError> {
    Plan { rules, strategy, tries: None, opening: None }.tree(options)
}

/// A [`strategy_tree`] for games of this many `tries`, or `None` for no limit.
///
/// The optimal guess then wins the most games in time, and of such guesses takes the fewest in
/// total. On the last try every strategy plays a code that can win.
///
/// # Errors
///
/// The same as [`strategy_tree`].
///
/// ```
/// use std::num::NonZeroU32;
/// use parlor::games::mastermind::Rules;
/// use parlor::games::mastermind::solver::{self, Options, Strategy};
///
/// let (two, options) = (NonZeroU32::new(2), Options::default());
/// let tree = solver::strategy_tree_within(Rules::STANDARD, two, Strategy::Optimal, &options)?;
/// assert_eq!(tree.analysis().lost(), 1296 - 14);
/// # Ok::<(), solver::SolveError>(())
/// ```
pub fn strategy_tree_within(
    rules: Rules,
    tries: Option<NonZeroU32>,
    strategy: Strategy,
    options: &Options,
) -> Result<StrategyTree, SolveError> {
    Plan { rules, strategy, tries, opening: None }.tree(options)
}

/// The codes that fit every clue, lowest first. A clue from another board leaves none.
pub(super) fn candidates(rules: Rules, clues: &[Clue]) -> Vec<Code> {
    let fitting = Position::from_clues(rules, clues).map(|position| position.candidates);
    fitting.unwrap_or_default().into_iter().map(|code| code.unpack(rules)).collect()
}

/// The [`best_guess`] in a game that has this many `tries` left, or `None` for no limit.
pub(super) fn advise(
    rules: Rules,
    clues: &[Clue],
    tries: Option<NonZeroU32>,
    strategy: Strategy,
    options: &Options,
) -> Result<Advice, SolveError> {
    let position = Position::from_clues(rules, clues).ok_or(SolveError::Contradiction)?;
    Ok(hint::advise(&position, tries.into(), strategy, options)?)
}

/// How the games end if `guess` is the first of the `tries` left and perfect play follows. It is
/// `None` when the search exceeds the budget of [`best_guess`].
pub(super) fn outlook_after(
    rules: Rules,
    clues: &[Clue],
    guess: Code,
    tries: Option<NonZeroU32>,
    options: &Options,
) -> Result<Option<Outlook>, SolveError> {
    let position = Position::from_clues(rules, clues).ok_or(SolveError::Contradiction)?;
    Ok(hint::outlook_after(&position, guess.into(), tries.into(), options)?)
}
