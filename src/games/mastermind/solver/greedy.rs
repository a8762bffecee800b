//! Strategies that look one guess ahead: rate every guess by one criterion and take the best.

use super::effort::Effort;
use super::packed::Packed;
use super::pool::{LANES, Pool};
use super::position::Position;
use super::rating::{Criterion, Rater, rating_steps};
use super::survey::Rated;
use super::workers::Workers;
use crate::monitor::Canceled;

/// The steps that a thread takes on at a time. More starts threads less readily; fewer shares
/// the work more evenly and notices canceling sooner.
const STEPS_PER_JOB: u64 = 1 << 22;

/// The best guess of `pool` by `criterion`. Ties go to a guess that can win, then to the lowest.
pub fn best_guess(
    position: &Position,
    criterion: Criterion,
    pool: &Pool,
    workers: Workers,
    effort: &Effort,
) -> Result<Packed, Canceled> {
    let rater = Rater::new(position, criterion);
    let blocks_per_job = STEPS_PER_JOB.div_ceil(rating_steps(position, 1)) as usize;
    let jobs: Vec<_> = std::iter::zip(
        pool.blocks().chunks(blocks_per_job),
        pool.guesses().chunks(blocks_per_job * LANES),
    )
    .collect();

    let winners = workers.map(0..jobs.len(), |job| {
        effort.check()?;
        let (blocks, guesses) = jobs[job];
        let mut best = Rated::WORST;
        for (ratings, guesses) in rater.rate(blocks).zip(guesses.chunks(LANES)) {
            if ratings.best < best.rating {
                best = Rated::best_of(&ratings, guesses);
            }
        }
        Ok(best)
    })?;
    Ok(winners.into_iter().fold(Rated::WORST, Rated::min).guess)
}
