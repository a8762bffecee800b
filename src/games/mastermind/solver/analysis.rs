//! Plays a strategy against every code of a board at once, by walking the tree of its positions.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use super::effort::{Budget, Effort, Span, Stop};
use super::floor::Branching;
use super::optimal::{Scope, Search};
use super::packed::Packed;
use super::pool::Pool;
use super::position::{Position, Split};
use super::rating::Criterion;
use super::symmetry::Symmetry;
use super::workers::Workers;
use super::{Analysis, Strategy, greedy};
use crate::games::mastermind::{Repeats, Rules};
use crate::monitor::Monitor;

/// From this many candidates, leaving out symmetric guesses saves more than finding them costs.
const MIN_SYMMETRY_SIZE: u32 = 128;
/// The memory for all threads' pools. More lets more cores work on the largest boards.
const POOL_BYTES: usize = 160 << 20;
/// The tenths of the progress bar given to proving the opening optimal, which is most of the work.
const PROOF_TENTHS: u64 = 9;

/// Whether the exact search of this board ends within a few minutes on two cores. Near the line
/// each color multiplies the time many times over, so a faster machine would hardly move it.
pub fn is_within_reach(rules: Rules) -> bool {
    let most_colors = match (rules.pegs(), rules.repeats()) {
        (..=3, _) | (4, Repeats::Forbidden) => 10,
        (4, Repeats::Allowed) => 9,
        (5, Repeats::Allowed) => 5,
        (5, Repeats::Forbidden) => 7,
        (_, Repeats::Allowed) => 4,
        (_, Repeats::Forbidden) => 6,
    };
    rules.colors() <= most_colors
}

/// Plays every game of the board. The result is the same for any number of `workers`.
pub fn analyze(
    rules: Rules,
    strategy: Strategy,
    workers: Workers,
    monitor: &dyn Monitor,
) -> Result<Analysis, Stop> {
    let effort = Effort::new(monitor, Budget::Unlimited);
    let (player, proof_tenths) = match strategy.rule() {
        Some(criterion) => (Player::Rule(criterion), 0),
        None => (Player::Optimal(Search::new(&effort)), PROOF_TENTHS),
    };
    let span = Span::WHOLE.slice(proof_tenths..10, 10);
    let walk = Walk { player, effort: &effort, span, wins: Mutex::default() };

    let start = Position::opening(rules);
    let pool = Pool::for_position(&start);
    // The pools that one thread holds at a time come to less than twice the board's.
    let workers = workers.at_most(POOL_BYTES / (2 * pool.bytes()));
    let opening = walk.choose(&start, &pool, workers, Span::WHOLE.slice(0..proof_tenths, 10))?;

    // Two guesses in, the positions are many enough for each thread to take whole ones.
    let mut branches = Vec::new();
    for position in walk.play(&start, opening) {
        let guess = walk.choose(&position, &pool, workers, Span::EMPTY)?;
        branches.extend(walk.play(&position, guess));
    }
    branches.sort_by_key(|position| Reverse(position.size()));
    workers.map(0..branches.len(), |index| walk.play_out(&branches[index], &pool))?;

    let histogram = walk.wins.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Analysis { opening: opening.unpack(rules), histogram })
}

enum Player<'a> {
    Rule(Criterion),
    Optimal(Search<'a>),
}

struct Walk<'a> {
    player: Player<'a>,
    effort: &'a Effort<'a>,
    span: Span,
    /// The games won so far by the first guess, by the second, and so on.
    wins: Mutex<Vec<u64>>,
}

impl Walk<'_> {
    /// Plays every game that passes through `position` to its end.
    fn play_out(&self, position: &Position, pool: &Pool) -> Result<(), Stop> {
        // A perfect guess is found without a pool, here and in the single codes it leaves.
        let needs_pool = position.perfect_guess().is_none();
        let narrowed = needs_pool.then(|| pool.narrowed(position)).flatten();
        let pool = narrowed.as_ref().unwrap_or(pool);
        let guess = self.choose(position, pool, Workers::ONE, Span::EMPTY)?;
        self.play(position, guess).iter().try_for_each(|next| self.play_out(next, pool))
    }

    fn choose(
        &self,
        position: &Position,
        pool: &Pool,
        workers: Workers,
        span: Span,
    ) -> Result<Packed, Stop> {
        if let Some(guess) = position.perfect_guess() {
            return Ok(guess);
        }
        match &self.player {
            Player::Optimal(search) => {
                let branching = Branching::of_board(position.rules);
                Ok(search.best_guess(position, Scope { pool, branching, workers, span })?.guess)
            }
            Player::Rule(criterion) => {
                let distinct = (position.size() >= MIN_SYMMETRY_SIZE)
                    .then(|| Symmetry::of(position))
                    .filter(|symmetry| !symmetry.is_trivial())
                    .map(|symmetry| Pool::new(symmetry.distinct_guesses()));
                let pool = distinct.as_ref().unwrap_or(pool);
                Ok(greedy::best_guess(position, *criterion, pool, workers, self.effort)?)
            }
        }
    }

    /// Makes `guess`, counts the game it wins if any, and returns the positions that follow.
    fn play(&self, position: &Position, guess: Packed) -> Vec<Position> {
        let split = Split::new(&position.candidates, guess);
        if split.can_win() {
            let mut wins = self.wins.lock().unwrap_or_else(PoisonError::into_inner);
            let turn = position.guesses.len();
            if wins.len() <= turn {
                wins.resize(turn + 1, 0);
            }
            wins[turn] += 1;
            let (won, games) = (wins.iter().sum(), position.rules.code_count().into());
            self.effort.finish(self.span.slice(0..won, games));
        }
        split.open_parts().map(|part| position.after(guess, part)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Unwatched;

    #[test]
    fn the_number_of_threads_changes_nothing() {
        for (pegs, colors, strategy) in
            [(4, 6, Strategy::Optimal), (5, 4, Strategy::Optimal), (5, 7, Strategy::Knuth)]
        {
            let rules = Rules::new(pegs, colors, Repeats::Allowed).unwrap();
            let with = |threads| analyze(rules, strategy, Workers::exactly(threads), &Unwatched);
            let alone = with(1).unwrap();
            for threads in [2, 7] {
                assert_eq!(with(threads).unwrap(), alone, "{rules:?} on {threads} threads");
            }
        }
    }
}
