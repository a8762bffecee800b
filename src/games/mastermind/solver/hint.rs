//! Answers about one position, within a budget: exact where that fits, and an estimate otherwise.

use super::effort::{Budget, Effort, Span, Stop};
use super::floor::Branching;
use super::optimal::{Scope, Search};
use super::packed::Packed;
use super::pool::{Pool, guess_count};
use super::position::{Position, Split};
use super::rating::{Criterion, rating_steps};
use super::symmetry::Symmetry;
use super::workers::Workers;
use super::{Advice, Basis, Strategy, greedy};
use crate::games::mastermind::Rules;
use crate::monitor::{Canceled, Monitor};

/// The steps an exact search may take. More makes more hints exact, and the others slower.
const SEARCH_STEPS: u64 = 1_000_000_000;
/// The steps for rating guesses one move ahead. More leaves fewer out of a sample, and is slower.
const RATING_STEPS: u64 = 1_300_000_000;
/// A search rates every guess at least once for about this many candidates, and usually far more
/// often. Fewer gives up on more positions unseen; more makes estimates wait for doomed searches.
const CANDIDATES_PER_SURVEY: u64 = 16;
/// Pretending that every later guess halves its part weighs a part of `n` by about `n log n`. That
/// is the entropy heuristic, which takes fewer guesses than either named rule, in whole numbers.
const ESTIMATE: Criterion = Criterion::Floor(Branching::new(2));

/// The guess that `strategy` makes in `position`, and how it splits the candidates.
pub fn advise(
    position: &Position,
    strategy: Strategy,
    monitor: &dyn Monitor,
) -> Result<Advice, Canceled> {
    let (guess, basis) = match (strategy.rule(), position.perfect_guess()) {
        (Some(_), Some(guess)) => (guess, Basis::Rule),
        (None, Some(guess)) => (guess, Basis::Exact { total: 2 * u64::from(position.size()) - 1 }),
        (Some(rule), None) => look_ahead(position, rule, monitor)?,
        (None, None) => {
            match search(position, monitor, |search, scope| search.best_guess(position, scope))? {
                Some(best) => (best.guess, Basis::Exact { total: best.rating.value().into() }),
                None => (look_ahead(position, ESTIMATE, monitor)?.0, Basis::Estimate),
            }
        }
    };
    let split = Split::new(&position.candidates, guess);
    Ok(Advice {
        guess: guess.unpack(position.rules),
        candidates: position.size(),
        parts: split.open_parts().count() as u32 + u32::from(split.can_win()),
        largest_part: split.open_parts().map(|part| part.len() as u32).fold(1, u32::max),
        basis,
    })
}

/// The total of `guess` followed by perfect play, unless the budget runs out.
pub fn total_after(
    position: &Position,
    guess: Packed,
    monitor: &dyn Monitor,
) -> Result<Option<u32>, Canceled> {
    let perfect_total = |part: &[Packed]| {
        position.after(guess, part).perfect_guess().map(|_| 2 * part.len() as u32 - 1)
    };
    // Late in a game this spares laying out a pool.
    match Split::new(&position.candidates, guess).open_parts().map(perfect_total).sum() {
        Some::<u32>(rest) => Ok(Some(position.size() + rest)),
        None => {
            search(position, monitor, |search, scope| search.total_after(position, guess, scope))
        }
    }
}

/// Puts `question` to an exact search, unless the budget runs out.
fn search<T>(
    position: &Position,
    monitor: &dyn Monitor,
    question: impl FnOnce(&Search, Scope) -> Result<T, Stop>,
) -> Result<Option<T>, Canceled> {
    let (budget, workers) = if is_always_exact(position.rules) {
        (Budget::Unlimited, Workers::available())
    } else if is_hopeless(position) {
        return Ok(None);
    } else {
        // With several threads, the steps taken would depend on their timing.
        (Budget::Steps(SEARCH_STEPS), Workers::ONE)
    };
    let (effort, pool) = (Effort::new(monitor, budget), Pool::for_position(position));
    let branching = Branching::of_board(position.rules);
    match question(
        &Search::new(&effort),
        Scope { pool: &pool, branching, workers, span: Span::EMPTY },
    ) {
        Ok(answer) => Ok(Some(answer)),
        Err(Stop::OverBudget) => Ok(None),
        Err(Stop::Canceled) => Err(Canceled),
    }
}

fn is_always_exact(rules: Rules) -> bool {
    rules.code_count() <= Rules::STANDARD.code_count()
}

/// Whether a search is so unlikely to fit the budget that starting it only delays the hint.
fn is_hopeless(position: &Position) -> bool {
    let guesses = guess_count(position.rules, position.dead_colors());
    let surveys = u64::from(position.size()) / CANDIDATES_PER_SURVEY;
    rating_steps(position, guesses) * surveys > SEARCH_STEPS
}

/// The best guess by `criterion`, out of every guess or as large a sample as the budget allows.
fn look_ahead(
    position: &Position,
    criterion: Criterion,
    monitor: &dyn Monitor,
) -> Result<(Packed, Basis), Canceled> {
    let mut guesses = Symmetry::of(position).distinct_guesses();
    let steps = rating_steps(position, guesses.len() as u64);
    let basis = if steps <= RATING_STEPS {
        Basis::Rule
    } else {
        guesses.retain(|&guess| guess.scrambled() % steps < RATING_STEPS);
        // A candidate in the sample ensures that the best guess makes headway.
        guesses.push(position.candidates[0]);
        guesses.sort_unstable();
        Basis::Estimate
    };
    let effort = Effort::new(monitor, Budget::Unlimited);
    let pool = Pool::new(guesses);
    Ok((greedy::best_guess(position, criterion, &pool, Workers::available(), &effort)?, basis))
}
