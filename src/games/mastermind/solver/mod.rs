//! Breaks codes from clues alone: the best next guess, and how a strategy fares on a whole board.

mod plain;

use super::{Clue, Code, Rules};
use crate::monitor::{Cancelled, Monitor};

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
    #[error("cancelled")]
    Cancelled,
    /// No code fits all the clues, or a guess does not belong to the board.
    #[error("no code of this board fits the clues")]
    Contradiction,
    /// An exact search of this board would take too long.
    #[error("an exact search of this board is out of reach")]
    OutOfReach,
}

impl From<Cancelled> for SolveError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// How a strategy fares against every code of a board.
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

/// The codes that fit every clue, lowest first.
pub fn candidates(rules: Rules, clues: &[Clue]) -> Vec<Code> {
    if !clues.iter().all(|clue| rules.allows(&clue.guess)) {
        return Vec::new();
    }
    rules.codes().filter(|code| clues.iter().all(|clue| clue.allows(code))).collect()
}

/// The guess that `strategy` makes after these clues.
pub fn best_guess(
    rules: Rules,
    clues: &[Clue],
    strategy: Strategy,
    monitor: &dyn Monitor,
) -> Result<Advice, SolveError> {
    plain::advise(rules, &candidates(rules, clues), strategy, monitor)
}

/// The sum over all candidates of the guesses needed by playing `guess` and then perfectly.
pub fn total_after(
    rules: Rules,
    clues: &[Clue],
    guess: Code,
    _monitor: &dyn Monitor,
) -> Result<Option<u64>, SolveError> {
    let set = candidates(rules, clues);
    if set.is_empty() || !rules.allows(&guess) {
        return Err(SolveError::Contradiction);
    }
    Ok(plain::is_small(rules, &set).then(|| plain::total_after(rules, &set, guess)))
}

/// Plays `strategy` against every code of the board.
pub fn analyze(
    rules: Rules,
    strategy: Strategy,
    monitor: &dyn Monitor,
) -> Result<Analysis, SolveError> {
    let set = candidates(rules, &[]);
    if strategy == Strategy::Optimal && !plain::is_small(rules, &set) {
        return Err(SolveError::OutOfReach);
    }
    let opening = plain::advise(rules, &set, strategy, monitor)?.guess;
    let mut histogram = Vec::new();
    let mut level = vec![set];
    while !level.is_empty() {
        let mut wins = 0;
        for set in std::mem::take(&mut level) {
            let guess = plain::advise(rules, &set, strategy, monitor)?.guess;
            wins += u64::from(set.contains(&guess));
            level.extend(plain::split(&set, guess).into_iter().filter(|part| part != &[guess]));
        }
        histogram.push(wins);
    }
    Ok(Analysis { opening, histogram })
}
