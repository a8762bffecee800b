//! Plays a strategy against every code of a board at once, by walking the tree of its positions.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering};

use super::criterion::Criterion;
use super::effort::{Abandoned, BarShare, Budget, Effort};
use super::greedy;
use super::guess_table::{GuessTable, threads_holding};
use super::optimal::{Scope, Search};
use super::packed::{Packed, Reply};
use super::position::{Partition, Position};
use super::strategy::Strategy;
use super::totals::{Branching, Tries};
use super::tree::{StoredNode, StrategyTree};
use super::{SolveError, deep};
use crate::games::mastermind::code::{Code, Repeats, Rules};
use crate::parallel::options::Options;
use crate::parallel::threads::Threads;

/// A branch with fewer games than this is never worth dividing among threads.
const LARGE_BRANCH: usize = 350;

/// How every game of a board is to be played.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) rules: Rules,
    pub(crate) strategy: Strategy,
    pub(crate) tries: Option<NonZeroU32>,
    /// A code of the board to open with, in place of the strategy's own first guess.
    pub(crate) opening: Option<Code>,
}

impl Plan {
    /// Plays every game. The result is the same for any number of threads.
    pub(crate) fn tree(self, options: &Options) -> Result<StrategyTree, SolveError> {
        let Self { rules, strategy, tries, opening } = self;
        let effort = Effort::new(options.monitor, Budget::Unlimited);
        let player = match (strategy.rule(), strategy, Reach::of(rules)) {
            (Some(criterion), ..) => Player::Rule(criterion),
            (None, Strategy::Deep, Reach::Minutes | Reach::Beyond) => Player::Deep,
            (None, _, Reach::Beyond) => return Err(SolveError::OutOfReach),
            (None, ..) => Player::Optimal(Search::new(&effort)),
        };
        let tenths = if opening.is_some() { 0 } else { player.tenths_for_opening() };
        let bar = BarShare::WHOLE.slice(tenths..10, 10);
        let opening = opening.map(Packed::from);
        let walk = Walk { player, opening, effort: &effort, bar, won: AtomicU64::new(0) };

        let start = Position::opening(rules);
        let table = GuessTable::for_position(&start);
        let scope = Scope {
            table: &table,
            branching: Branching::of_board(rules),
            tries: tries.into(),
            threads: threads_holding(table.search_bytes(), options),
            bar: BarShare::WHOLE.slice(0..tenths, 10),
        };
        let mut nodes = Vec::new();
        match walk.play_out(Reply::WIN, &start, scope, &mut nodes) {
            Ok(()) => Ok(StrategyTree::new(nodes, rules.code_count())),
            Err(Abandoned::Canceled) => Err(SolveError::Canceled),
            Err(Abandoned::OverBudget) => Err(SolveError::OutOfReach),
        }
    }
}

enum Player<'a> {
    Rule(Criterion),
    Optimal(Search<'a>),
    Deep,
}

impl Player<'_> {
    /// How much of the work, in tenths, goes into choosing the first guess.
    fn tenths_for_opening(&self) -> u64 {
        match self {
            Self::Rule(_) => 0,
            Self::Deep => 1,
            Self::Optimal(_) => 9,
        }
    }
}

struct Walk<'a> {
    player: Player<'a>,
    opening: Option<Packed>,
    effort: &'a Effort<'a>,
    /// Stands for the games won.
    bar: BarShare,
    won: AtomicU64,
}

impl Walk<'_> {
    /// Adds to `nodes` every game that passes through `position`, which `reply` led to.
    fn play_out(
        &self,
        reply: Reply,
        position: &Position,
        scope: Scope,
        nodes: &mut Vec<StoredNode>,
    ) -> Result<(), Abandoned> {
        // An obvious guess is found without a table, here and in the single codes it leaves.
        let opening = self.opening.filter(|_| position.guesses.is_empty());
        let obvious = opening.or_else(|| position.obvious_guess(scope.tries));
        let narrowed = obvious.is_none().then(|| scope.table.narrowed(position)).flatten();
        let scope = Scope { table: narrowed.as_ref().unwrap_or(scope.table), ..scope };
        let guess = match obvious {
            Some(guess) => guess,
            None => self.choose(position, scope)?,
        };
        let (node, following) = self.play(reply, position, guess);
        let place = nodes.len();
        nodes.push(node);

        let scope = Scope { bar: BarShare::EMPTY, tries: scope.tries.less_one(), ..scope };
        if scope.tries == Tries(0) {
            return Ok(());
        } else if scope.threads == Threads::ONE {
            for (reply, next) in &following {
                self.play_out(*reply, next, scope, nodes)?;
            }
        } else {
            // A branch with half a thread's share of the games could keep the others waiting.
            let large = (position.candidates.len() / (2 * scope.threads.count())).max(LARGE_BRANCH);
            let size = |(_, next): &(Reply, Position)| next.candidates.len();
            let grow = |(reply, next): &(Reply, Position), threads| {
                let mut branch = Vec::new();
                self.play_out(*reply, next, Scope { threads, ..scope }, &mut branch)
                    .map(|()| branch)
            };
            let branches = scope.threads.try_map_uneven(&following, size, large, grow)?;
            nodes.reserve_exact(branches.iter().map(Vec::len).sum());
            branches.into_iter().for_each(|branch| nodes.extend(branch));
        }
        nodes[place].descendants = (nodes.len() - place - 1) as u32;
        Ok(())
    }

    fn choose(&self, position: &Position, scope: Scope) -> Result<Packed, Abandoned> {
        let greedy = |criterion| {
            greedy::best_distinct_guess(
                position,
                criterion,
                scope.table,
                scope.threads,
                self.effort,
            )
        };
        Ok(match &self.player {
            Player::Optimal(search) => search.best_guess(position, scope)?.guess,
            // The last try wins one game in each part.
            Player::Deep if scope.tries == Tries(2) => greedy(Criterion::MostParts)?,
            Player::Deep => deep::analysis_guess(position, scope, self.effort)?,
            Player::Rule(criterion) => greedy(*criterion)?,
        })
    }

    /// Makes `guess`, and returns its node and the positions that follow, lowest reply first.
    fn play(
        &self,
        reply: Reply,
        position: &Position,
        guess: Packed,
    ) -> (StoredNode, Vec<(Reply, Position)>) {
        let rules = position.rules;
        let mut following = Vec::new();
        let mut can_win = position.candidates == [guess];
        if !can_win {
            let partition = Partition::new(&position.candidates, guess);
            can_win = partition.can_win();
            let parts = partition.open_parts();
            following.extend(parts.map(|part| (part[0].reply(guess), position.after(guess, part))));
            following.reverse();
        }
        if can_win {
            let won = self.won.fetch_add(1, Ordering::Relaxed) + 1;
            self.effort.finish(self.bar.slice(won - 1..won, rules.code_count().into()));
        }
        let (reply, guess) = (reply.feedback(rules), guess.unpack(rules));
        (StoredNode { reply, guess, can_win, descendants: 0 }, following)
    }
}

/// How long the exact search of a whole board takes on two cores. Near a line each color
/// multiplies the time many times over, so a faster machine would hardly move it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reach {
    Seconds,
    Minutes,
    Beyond,
}

impl Reach {
    fn of(rules: Rules) -> Self {
        let (colors_in_seconds, colors_in_minutes) = match (rules.pegs(), rules.repeats()) {
            (..=3, _) | (4, Repeats::Forbidden) => (10, 10),
            (4, Repeats::Allowed) => (8, 9),
            (5, Repeats::Allowed) => (5, 5),
            (5, Repeats::Forbidden) => (7, 7),
            (_, Repeats::Allowed) => (4, 4),
            (_, Repeats::Forbidden) => (6, 6),
        };
        match rules.colors() {
            colors if colors <= colors_in_seconds => Self::Seconds,
            colors if colors <= colors_in_minutes => Self::Minutes,
            _ => Self::Beyond,
        }
    }
}
