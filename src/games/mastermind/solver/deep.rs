//! The best guess that a given number of steps can find, where an exact search is out of reach.
//!
//! The guesses with the best forecasts run a race. In each round they are judged by playing on,
//! the worse ones drop out, and the steps of the next round go to looking deeper into the rest.
//! Every piece of work is told its steps in advance, so threads change nothing but the time.

use std::collections::HashSet;

use super::criterion::{Criterion, PER_GUESS};
use super::effort::{Abandoned, BarShare, Effort};
use super::greedy;
use super::guess_table::GuessTable;
use super::memo::Bound;
use super::optimal::{Scope, Search, small_total};
use super::packed::{Packed, Reply};
use super::position::{Partition, Position};
use super::rating::{rating_steps, steps_for};
use super::survey::{Rated, Survey};
use super::symmetry::Symmetry;
use crate::monitor::Canceled;
use crate::parallel::threads::Threads;

/// What an analysis spends on each turn of its games, as a number of surveys of the whole board.
const SURVEYS_PER_TURN: u64 = 180;
/// The most steps that it spends on a turn. This bounds its time on the largest boards, where it leaves
/// little more than forecasts.
const STEPS_PER_TURN: u64 = 75_000_000_000;

/// An exact search is tried on up to this many candidates, since it seldom finishes on more.
const ENDING_SIZE: u64 = 150;
/// It gets this many times the steps of a race, as it settles the later turns too.
const ENDING_TURNS: u64 = 3;
/// An exact search of up to this many candidates is usually short. However large the board, it
/// gets the steps of at least the next number of surveys.
const SHORT_ENDING_SIZE: u64 = 20;
const SHORT_ENDING_SURVEYS: u64 = 4;

/// One guess in this many survives a round.
const CULL: usize = 6;
/// More starters than this hardly ever include a better one.
const MOST_STARTERS: u64 = 400;
/// The fewest candidates for which a first, a second and a third round are worth running.
const ROUND_SIZES: [u64; 3] = [0, 60, 700];

/// A shortlist holds one guess in this many, but is never shorter than the next figure.
const SHORTLIST_SHARE: u64 = 8;
const MIN_SHORTLIST: u64 = 512;
/// The sizes of position that make a shortlist. On more candidates, the best guesses are all of one
/// pattern, which need not suit the parts.
const SHORTLIST_SIZES: std::ops::Range<u64> = 10..10_000;

/// What sorting and probing cost for each candidate, in the steps of a budget.
const CANDIDATE_STEPS: u64 = 300;
/// What starting a survey costs, as a number of candidates.
const SURVEY_CANDIDATES: u64 = 16;

/// The guess that an analysis makes in `position`.
pub(super) fn analysis_guess(
    position: &Position,
    scope: Scope,
    effort: &Effort,
) -> Result<Packed, Canceled> {
    let codes = u64::from(position.rules.code_count());
    let per_turn = STEPS_PER_TURN.min(SURVEYS_PER_TURN * steps_for(position.rules, codes, codes));
    let steps = per_turn / codes * u64::from(position.size());
    if let Some(guess) = exact_ending(position, scope, steps, effort)? {
        return Ok(guess);
    }
    // Early in the game, few guesses really differ and forecasts rank those well.
    let steps = match position.guesses.len() {
        0 => steps / 4,
        1 => steps / 2,
        _ => steps,
    };
    let Scope { table, threads, .. } = scope;
    match best_guess(position, table, steps, threads, effort)? {
        Some(guess) => Ok(guess),
        None => greedy::best_distinct_guess(position, Criterion::Forecast, table, threads, effort),
    }
}

/// The optimal guess, if `position` is small enough to prove it.
fn exact_ending(
    position: &Position,
    scope: Scope,
    race_steps: u64,
    effort: &Effort,
) -> Result<Option<Packed>, Canceled> {
    let survey = rating_steps(position, scope.table.guesses().len() as u64);
    let steps = match u64::from(position.size()) {
        ..=SHORT_ENDING_SIZE => (ENDING_TURNS * race_steps).max(SHORT_ENDING_SURVEYS * survey),
        size if size <= ENDING_SIZE && race_steps > survey => ENDING_TURNS * race_steps,
        _ => return Ok(None),
    };
    // With several threads, the steps taken would depend on their timing.
    let alone = Scope { threads: Threads::ONE, bar: BarShare::EMPTY, ..scope };
    match Search::new(&effort.limited_to(steps)).best_guess(position, alone) {
        Ok(best) => Ok(Some(best.guess)),
        Err(Abandoned::OverBudget) => Ok(None),
        Err(Abandoned::Canceled) => Err(Canceled),
    }
}

/// The winner of a race of about this many `steps`, unless they are too few for one.
pub(super) fn best_guess(
    position: &Position,
    table: &GuessTable,
    steps: u64,
    threads: Threads,
    effort: &Effort,
) -> Result<Option<Packed>, Canceled> {
    let Some(plan) = RacePlan::new(position, table, steps) else { return Ok(None) };
    Ok(Some(race(position, table, plan, threads, effort)?.guess))
}

/// The winner, rated by the total that it is likely to need.
fn race(
    position: &Position,
    table: &GuessTable,
    plan: RacePlan,
    threads: Threads,
    effort: &Effort,
) -> Result<Rated, Canceled> {
    effort.check()?;
    let survey = Survey::new(position, table, Criterion::Forecast);
    let mut field = starters(position, &survey, plan.starters);
    // A guess that splits a position badly seldom splits one of its parts well, unless it can win.
    let shortlist = plan.shortlist.map(|count| {
        let best = survey.best(count).into_iter().map(|rated| rated.guess);
        GuessTable::new(best.chain(position.candidates.iter().copied()).collect())
    });
    drop(survey);
    let table = shortlist.as_ref().unwrap_or(table);

    for round in 0..plan.rounds {
        let steps = plan.steps_for_each(round, field.len());
        let (here, below) = threads.across_or_within(field.len() >= 4 * threads.count());
        field = here.try_map(&field, |_, rival| {
            let total = judge(position, rival.guess, table, steps, below, effort);
            total.map(|total| rival.with_value(total))
        })?;
        field.sort_unstable();
        field.truncate(RacePlan::survivors(field.len()));
    }
    Ok(field[0])
}

/// The `count` guesses with the best forecasts, no two of them symmetric.
fn starters(position: &Position, survey: &Survey, count: usize) -> Vec<Rated> {
    let symmetry = Symmetry::of(position);
    let mut wanted = count;
    loop {
        let mut best = survey.best(wanted);
        let is_all = best.len() < wanted;
        best.sort_unstable();
        let mut seen = HashSet::new();
        let distinct = best.into_iter().filter(|rated| seen.insert(symmetry.lowest(rated.guess)));
        let field: Vec<_> = distinct.take(count).collect();
        if field.len() == count || is_all {
            return field;
        }
        wanted *= 4;
    }
}

/// The total that `guess` is likely to need, found by playing on for about this many `steps`.
fn judge(
    position: &Position,
    guess: Packed,
    table: &GuessTable,
    steps: u64,
    threads: Threads,
    effort: &Effort,
) -> Result<u32, Canceled> {
    let partition = Partition::new(&position.candidates, guess);
    let parts: Vec<_> = partition.open_parts().collect();
    let likely_total = |part: &&[Packed], threads| {
        if part.len() <= Reply::LIMIT
            && let Bound::Exactly(total) = small_total(part)
        {
            return Ok(total * PER_GUESS);
        }
        effort.check()?;
        let after = position.after(guess, part);
        let narrowed = table.narrowed(&after);
        let table = narrowed.as_ref().unwrap_or(table);
        let steps = steps / u64::from(position.size()) * part.len() as u64;
        let best = match RacePlan::new(&after, table, steps) {
            Some(plan) => race(&after, table, plan, threads, effort)?,
            None => Survey::new(&after, table, Criterion::Forecast).favorite(),
        };
        Ok(best.rating.value())
    };
    let large = position.candidates.len() / threads.count();
    let totals = threads.try_map_uneven(&parts, |part| part.len(), large, likely_total)?;
    Ok(position.size() * PER_GUESS + totals.into_iter().sum::<u32>())
}

/// How a race spends its steps: how many guesses start, and how deep they are followed.
#[derive(Debug, Clone, Copy)]
struct RacePlan {
    /// How many of the best guesses here are kept for the positions that follow, if not all.
    shortlist: Option<usize>,
    starters: usize,
    rounds: usize,
    steps_per_round: u64,
}

impl RacePlan {
    /// The deepest race that fits in `steps`, if they can pay for judging two guesses.
    fn new(position: &Position, table: &GuessTable, steps: u64) -> Option<Self> {
        let rules = position.rules;
        let (size, guesses) = (u64::from(position.size()), table.guesses().len() as u64);
        let steps = steps.checked_sub(steps_for(rules, size, guesses))?;

        let short = (guesses / SHORTLIST_SHARE).max(MIN_SHORTLIST);
        let shortlist =
            (SHORTLIST_SIZES.contains(&size) && short + size < guesses).then_some(short);
        let later_guesses = shortlist.map_or(guesses, |short| short + size);

        // The cheapest way to judge a guess is one survey of each of its larger parts.
        let surveys = (size / 4).min(Reply::all(rules).count() as u64);
        let rating = steps_for(rules, size + SURVEY_CANDIDATES * surveys, later_guesses);
        let judgments = steps / (rating + size * CANDIDATE_STEPS);

        let leaves_two =
            |rounds: u64| judgments / rounds >= 2 * (CULL as u64).pow(rounds as u32 - 1);
        let possible =
            (1..).zip(ROUND_SIZES).filter(|&(rounds, from)| size >= from && leaves_two(rounds));
        let (rounds, _) = possible.last()?;
        Some(Self {
            shortlist: shortlist.map(|short| short as usize),
            starters: (judgments / rounds).min(MOST_STARTERS) as usize,
            rounds: rounds as usize,
            steps_per_round: steps / rounds,
        })
    }

    /// The steps for playing on from each guess of a `field`. The first round only surveys.
    fn steps_for_each(self, round: usize, field: usize) -> u64 {
        if round == 0 { 0 } else { self.steps_per_round / field as u64 }
    }

    /// How many guesses of a `field` go on to the next round.
    fn survivors(field: usize) -> usize {
        (field / CULL).max(2)
    }
}
