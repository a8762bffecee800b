//! Breaks codes from clues alone: the best next guess, and how a strategy fares on a whole board.
//!
//! Everything is computed when asked, and no answer depends on the machine or its number of cores.
//! `docs/mastermind-search.md` explains the method.

mod analysis;
mod effort;
mod floor;
mod greedy;
mod hint;
mod kernel;
mod memo;
mod optimal;
mod packed;
mod pool;
mod position;
mod rating;
#[cfg(test)]
mod samples;
mod survey;
mod symmetry;
mod workers;

use self::effort::Stop;
use self::position::Position;
use self::rating::Criterion;
use self::workers::Workers;
use super::{Clue, Code, Rules};
use crate::monitor::{Canceled, Monitor};

/// How to choose a guess.
///
/// Each strategy chooses among all codes of the board. Ties go to a code that can still win, then
/// to the lowest code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Strategy {
    /// Take the fewest guesses on average.
    #[default]
    Optimal,
    /// Leave the fewest candidates after the least helpful reply.
    Knuth,
    /// Allow the most different replies.
    MostParts,
}

impl Strategy {
    /// The criterion of a strategy that looks only one guess ahead.
    fn rule(self) -> Option<Criterion> {
        match self {
            Self::Optimal => None,
            Self::Knuth => Some(Criterion::LargestPart),
            Self::MostParts => Some(Criterion::MostParts),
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
    /// The rule of [`Strategy::Knuth`] or [`Strategy::MostParts`], applied to every code.
    Rule,
    /// A heuristic, perhaps over a sample of the codes, because the budget of work ran out.
    Estimate,
}

/// Why the solver has no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The [`Monitor`] asked it to stop.
    #[error("canceled")]
    Canceled,
    /// No code fits all the clues, or a guess does not belong to the board.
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

/// How a strategy fares against every code of a board.
///
/// ```
/// use parlor::games::mastermind::solver::{self, Strategy};
/// use parlor::games::mastermind::{Repeats, Rules};
/// use parlor::monitor::Unwatched;
///
/// let rules = Rules::new(2, 2, Repeats::Allowed)?;
/// let analysis = solver::analyze(rules, Strategy::Optimal, &Unwatched)?;
/// assert_eq!(analysis.opening().to_string(), "RR");
/// assert_eq!(analysis.histogram(), [1, 2, 1]);
/// assert_eq!((analysis.codes(), analysis.total()), (4, 8));
/// assert_eq!((analysis.average(), analysis.worst()), (2.0, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Analysis {
    opening: Code,
    histogram: Vec<u64>,
}

impl Analysis {
    /// The first guess.
    pub fn opening(&self) -> Code {
        self.opening
    }

    /// How many codes are broken in one guess, in two, and so on up to the worst game.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }

    /// How many codes were played.
    pub fn codes(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The guesses of all games added up.
    pub fn total(&self) -> u64 {
        (1..).zip(&self.histogram).map(|(guesses, games)| guesses * games).sum()
    }

    /// The mean number of guesses in a game.
    pub fn average(&self) -> f64 {
        self.total() as f64 / self.codes() as f64
    }

    /// The number of guesses in the longest game.
    pub fn worst(&self) -> u32 {
        self.histogram.len() as u32
    }
}

/// The codes that fit every clue, lowest first. A clue from another board leaves none.
///
/// ```
/// use parlor::games::mastermind::{Clue, Feedback, Rules, solver};
///
/// let guess = Rules::STANDARD.codes().next().unwrap();
/// let no_red = Clue { guess, feedback: Feedback { exact: 0, misplaced: 0 } };
/// assert_eq!(solver::candidates(Rules::STANDARD, &[no_red]).len(), 5 * 5 * 5 * 5);
/// ```
pub fn candidates(rules: Rules, clues: &[Clue]) -> Vec<Code> {
    let fitting = Position::from_clues(rules, clues).map(|position| position.candidates);
    fitting.unwrap_or_default().into_iter().map(|code| code.unpack(rules)).collect()
}

/// The guess that `strategy` makes after these clues. Following it always finishes the game.
///
/// On boards with no more codes than the standard one, the advice is never an estimate. On others
/// it is one when the work would exceed a fixed number of steps, which take about a second at most.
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
    let position = Position::from_clues(rules, clues).ok_or(SolveError::Contradiction)?;
    Ok(hint::advise(&position, strategy, monitor)?)
}

/// The sum, over all candidates, of the guesses needed by playing `guess` and then perfectly.
///
/// Its excess over the total of [`Basis::Exact`] is what the guess costs. It is `None` when the
/// search exceeds the budget of [`best_guess`].
///
/// # Errors
///
/// [`SolveError::Contradiction`] if no code fits the clues or `guess` is not of this board, and
/// [`SolveError::Canceled`].
///
/// ```
/// use parlor::games::mastermind::{Repeats, Rules, solver};
/// use parlor::monitor::Unwatched;
///
/// // RR wins one game at once and identifies GG, but cannot tell RG from GR.
/// let rules = Rules::new(2, 2, Repeats::Allowed)?;
/// let guess = rules.codes().next().unwrap();
/// assert_eq!(solver::total_after(rules, &[], guess, &Unwatched)?, Some(1 + 2 + 2 + 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn total_after(
    rules: Rules,
    clues: &[Clue],
    guess: Code,
    monitor: &dyn Monitor,
) -> Result<Option<u64>, SolveError> {
    let position = Position::from_clues(rules, clues).filter(|_| rules.allows(&guess));
    let position = position.ok_or(SolveError::Contradiction)?;
    Ok(hint::total_after(&position, guess.into(), monitor)?.map(u64::from))
}

/// Plays `strategy` against every code of the board, with no budget, and reports its progress.
///
/// # Errors
///
/// [`SolveError::OutOfReach`], at once, if the strategy is [`Strategy::Optimal`] and the search
/// would take more than a few minutes, and [`SolveError::Canceled`].
///
/// ```
/// use parlor::games::mastermind::Rules;
/// use parlor::games::mastermind::solver::{self, Strategy};
/// use parlor::monitor::Unwatched;
///
/// let analysis = solver::analyze(Rules::STANDARD, Strategy::Knuth, &Unwatched)?;
/// assert_eq!((analysis.total(), analysis.worst()), (5801, 5));
/// # Ok::<(), solver::SolveError>(())
/// ```
pub fn analyze(
    rules: Rules,
    strategy: Strategy,
    monitor: &dyn Monitor,
) -> Result<Analysis, SolveError> {
    if strategy == Strategy::Optimal && !analysis::is_within_reach(rules) {
        return Err(SolveError::OutOfReach);
    }
    analysis::analyze(rules, strategy, Workers::available(), monitor).map_err(|stop| match stop {
        Stop::Canceled => SolveError::Canceled,
        Stop::OverBudget => SolveError::OutOfReach,
    })
}
