//! Answers about one position, within a budget: exact where that fits, and an estimate otherwise.

use super::criterion::Criterion;
use super::effort::{Abandoned, BarShare, Budget, Effort};
use super::guess_table::{GuessTable, guess_count, threads_holding};
use super::optimal::{Scope, Search};
use super::packed::Packed;
use super::position::{Partition, Position};
use super::rating::rating_steps;
use super::strategy::{Advice, Basis, Strategy};
use super::symmetry::Symmetry;
use super::totals::{Branching, Outlook, Tries};
use super::{deep, greedy};
use crate::games::mastermind::code::Rules;
use crate::monitor::Canceled;
use crate::parallel::options::Options;
use crate::parallel::threads::Threads;

/// The steps an exact search may take. More makes more hints exact, and the others slower.
const SEARCH_STEPS: u64 = 1_000_000_000;
/// The steps for rating guesses one move ahead. More leaves fewer out of a sample, and is slower.
const RATING_STEPS: u64 = 1_300_000_000;
/// The steps of a race. With those of a search that gave up, they take about two seconds.
const RACE_STEPS: u64 = 2_000_000_000;
/// A search needs at least one survey for every so many candidates. A lower figure skips searches
/// that might have finished, and a higher one starts more that cannot.
const CANDIDATES_PER_SURVEY: u64 = 16;
/// Pretending that every later guess halves its part weighs a part of `n` by about `n log n`. That
/// is the entropy heuristic, which takes fewer guesses than the other rules, in a rough form.
const ESTIMATE: Criterion = Criterion::Floor(Branching::new(2), Tries::UNLIMITED);

/// The guess that `strategy` makes in `position`, and how it splits the candidates.
pub(super) fn advise(
    position: &Position,
    tries: Tries,
    strategy: Strategy,
    options: &Options,
) -> Result<Advice, Canceled> {
    let exact = |guess, Outlook { lost, total }| (guess, Basis::Exact { total }, lost);
    let heuristic = |(guess, basis)| (guess, basis, 0);
    let (guess, basis, lost) = match (strategy.rule(), position.obvious_guess(tries)) {
        (Some(_), Some(guess)) => heuristic((guess, Basis::Rule)),
        (Some(rule), None) => heuristic(look_ahead(position, rule, options)?),
        (None, Some(guess)) => exact(guess, last_tries(position, guess, tries)),
        (None, None) if tries == Tries(2) => {
            // The last try wins one game in each part.
            match look_ahead(position, Criterion::MostParts, options)? {
                (guess, Basis::Rule) => exact(guess, last_tries(position, guess, tries)),
                sampled => heuristic(sampled),
            }
        }
        (None, None) => {
            let best_guess = |search: &Search, scope: Scope| search.best_guess(position, scope);
            match search(position, tries, options, best_guess)? {
                Some(best) => exact(best.guess, Outlook::of_cost(best.rating.value())),
                None if strategy == Strategy::Deep => heuristic(play_on(position, options)?),
                None => heuristic((look_ahead(position, ESTIMATE, options)?.0, Basis::Estimate)),
            }
        }
    };
    let partition = Partition::new(&position.candidates, guess);
    Ok(Advice {
        guess: guess.unpack(position.rules),
        candidates: position.size(),
        parts: partition.open_parts().count() as u32 + u32::from(partition.can_win()),
        largest_part: partition.open_parts().map(|part| part.len() as u32).fold(1, u32::max),
        basis,
        lost,
    })
}

/// How the games end after `guess` and perfect play, unless the budget runs out.
pub(super) fn outlook_after(
    position: &Position,
    guess: Packed,
    tries: Tries,
    options: &Options,
) -> Result<Option<Outlook>, Canceled> {
    if tries <= Tries(2) {
        return Ok(Some(last_tries(position, guess, tries)));
    }
    let perfect_total = |part: &[Packed]| {
        let perfect = position.after(guess, part).obvious_guess(tries.less_one());
        perfect.map(|_| 2 * part.len() as u32 - 1)
    };
    let total_after = |search: &Search, scope: Scope| search.total_after(position, guess, scope);
    // Late in a game this spares laying out a table.
    let total =
        match Partition::new(&position.candidates, guess).open_parts().map(perfect_total).sum() {
            Some::<u32>(rest) => Some(position.size() + rest),
            None => search(position, tries, options, total_after)?,
        };
    Ok(total.map(Outlook::of_cost))
}

/// How the games end if `guess` is followed by one more guess at most.
fn last_tries(position: &Position, guess: Packed, tries: Tries) -> Outlook {
    let partition = Partition::new(&position.candidates, guess);
    let open = position.size() - u32::from(partition.can_win());
    match tries {
        Tries(1) => Outlook { lost: open, total: position.size().into() },
        _ => Outlook {
            lost: open - partition.open_parts().count() as u32,
            total: (position.size() + open).into(),
        },
    }
}

/// Puts `question` to an exact search, unless the budget runs out.
fn search<T>(
    position: &Position,
    tries: Tries,
    options: &Options,
    question: impl FnOnce(&Search, Scope) -> Result<T, Abandoned>,
) -> Result<Option<T>, Canceled> {
    let is_small = position.rules.code_count() <= Rules::STANDARD.code_count();
    if !is_small && is_hopeless(position) {
        return Ok(None);
    }
    let table = GuessTable::for_position(position);
    let (budget, threads) = if is_small {
        (Budget::Unlimited, threads_holding(table.search_bytes(), options))
    } else {
        // With several threads, the steps taken would depend on their timing.
        (Budget::Steps(SEARCH_STEPS), Threads::ONE)
    };
    let effort = Effort::new(options.monitor, budget);
    let branching = Branching::of_board(position.rules);
    match question(
        &Search::new(&effort),
        Scope { table: &table, branching, tries, threads, bar: BarShare::EMPTY },
    ) {
        Ok(answer) => Ok(Some(answer)),
        Err(Abandoned::OverBudget) => Ok(None),
        Err(Abandoned::Canceled) => Err(Canceled),
    }
}

/// Whether a search is so unlikely to fit the budget that starting it only delays the hint.
fn is_hopeless(position: &Position) -> bool {
    let guesses = guess_count(position.rules, position.dead_colors());
    let surveys = u64::from(position.size()) / CANDIDATES_PER_SURVEY;
    rating_steps(position, guesses) * surveys > SEARCH_STEPS
}

/// The winner of a race, or an estimate where the budget does not reach to one.
fn play_on(position: &Position, options: &Options) -> Result<(Packed, Basis), Canceled> {
    let table = GuessTable::for_position(position);
    let threads = threads_holding(table.search_bytes(), options);
    let effort = Effort::new(options.monitor, Budget::Unlimited);
    Ok(match deep::best_guess(position, &table, RACE_STEPS, threads, &effort)? {
        Some(guess) => (guess, Basis::Lookahead),
        None => (look_ahead(position, Criterion::Forecast, options)?.0, Basis::Estimate),
    })
}

/// The best guess by `criterion`, out of every guess or as large a sample as the budget allows.
fn look_ahead(
    position: &Position,
    criterion: Criterion,
    options: &Options,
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
    let effort = Effort::new(options.monitor, Budget::Unlimited);
    let (table, threads) = (GuessTable::new(guesses), threads_holding(0, options));
    Ok((greedy::best_guess(position, criterion, &table, threads, &effort)?, basis))
}
