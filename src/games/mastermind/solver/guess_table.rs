//! The guesses to choose from, laid out so that vector instructions rate many at once.

use super::bits::LANES;
use super::block::GuessBlock;
use super::color_classes::ColorClasses;
use super::packed::{Colors, Packed};
use super::position::Position;
use super::rating::rating_steps;
use crate::games::mastermind::code::{Repeats, Rules};
use crate::parallel::cpu::{Cpu, kernel};
use crate::parallel::options::Options;
use crate::parallel::threads::Threads;

/// What laying out one guess costs, in the steps of [`rating_steps`]. Less narrows tables sooner.
const LAYOUT_STEPS: u64 = 16;

/// A list of guesses and their blocks.
pub(super) struct GuessTable {
    guesses: Vec<Packed>,
    blocks: Vec<GuessBlock>,
}

impl GuessTable {
    pub(super) fn new(guesses: Vec<Packed>) -> Self {
        let mut blocks = Vec::with_capacity(guesses.len().div_ceil(LANES));
        kernel!(
            Cpu::best(),
            for guesses in guesses.chunks(LANES) {
                blocks.push(GuessBlock::new(guesses));
            }
        );
        Self { guesses, blocks }
    }

    /// Every guess worth making in `position` or in any position that follows from it.
    pub(super) fn for_position(position: &Position) -> Self {
        Self::new(ColorClasses::with_dead(position.rules, position.dead_colors()).codes())
    }

    /// A smaller table for `position`, if enough colors are ruled out to make that worth building.
    pub(super) fn narrowed(&self, position: &Position) -> Option<Self> {
        let kept = guess_count(position.rules, position.dead_colors());
        let dropped = (self.guesses.len() as u64).saturating_sub(kept);
        (rating_steps(position, dropped) > kept * LAYOUT_STEPS)
            .then(|| Self::for_position(position))
    }

    pub(super) fn guesses(&self) -> &[Packed] {
        &self.guesses
    }

    pub(super) fn blocks(&self) -> &[GuessBlock] {
        &self.blocks
    }

    /// The most memory that one thread's search of this table takes, in narrower tables and surveys.
    pub(super) fn search_bytes(&self) -> usize {
        2 * (size_of_val(self.guesses()) + size_of_val(self.blocks()))
    }

    /// The work it took to lay out, in the steps of [`rating_steps`].
    pub(super) fn layout_steps(&self) -> u64 {
        self.guesses.len() as u64 * LAYOUT_STEPS
    }
}

/// How many guesses differ in more than their choice of `dead` colors.
pub(super) fn guess_count(rules: Rules, dead: Colors) -> u64 {
    let (pegs, dead) = (u64::from(rules.pegs()), u64::from(dead.len()));
    let live = u64::from(rules.colors()) - dead;
    let arrangements = |of: u64, taken: u64| (0..taken).map(|i| of.saturating_sub(i)).product();
    match rules.repeats() {
        Repeats::Allowed => (live + dead.min(1)).pow(rules.pegs().into()),
        Repeats::Forbidden => (0..=dead.min(pegs))
            .map(|blanks| -> u64 {
                let [places, orders, colors]: [u64; 3] = [
                    arrangements(pegs, blanks),
                    arrangements(blanks, blanks),
                    arrangements(live, pegs - blanks),
                ];
                places / orders * colors
            })
            .sum(),
    }
}

/// The threads for work in which each holds this many bytes of tables and surveys.
pub(super) fn threads_holding(bytes: usize, options: &Options) -> Threads {
    /// The memory for all threads' tables. More lets more cores work on the largest boards.
    const TABLE_BYTES: usize = 160 << 20;
    Threads::within(options.threads, TABLE_BYTES, bytes)
}

#[cfg(test)]
mod tests {
    use super::super::tests::boards;
    use super::*;

    #[test]
    fn guess_count_predicts_the_size_of_a_table() {
        for rules in boards(50_000) {
            for dead in (0..rules.colors()).map(|count| (0..count).collect()) {
                let listed = ColorClasses::with_dead(rules, dead).codes().len() as u64;
                assert_eq!(guess_count(rules, dead), listed, "{rules:?} without {dead:?}");
            }
        }
    }
}
