//! The guesses to choose from, laid out so that vector instructions rate many at once.

use std::array::from_fn;

use super::packed::{Colors, MAX_COLORS, MAX_PEGS, Packed};
use super::position::Position;
use super::rating::rating_steps;
use super::symmetry::Palette;
use crate::games::mastermind::{Repeats, Rules};

/// The guesses in a block: one for each byte of the widest vector register.
pub const LANES: usize = 64;

/// What laying out one guess costs, in the steps of [`rating_steps`]. Less narrows pools sooner.
const LAYOUT_STEPS: u64 = 16;

/// One byte for each guess of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [u8; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);
}

/// Up to [`LANES`] guesses, stored column by column. Spare lanes repeat the first guess.
pub struct Block {
    /// The color at each peg.
    pub pegs: [Lanes; MAX_PEGS],
    /// How many pegs have each color.
    pub counts: [Lanes; MAX_COLORS],
}

impl Block {
    fn new(guesses: &[Packed]) -> Self {
        // Moving whole bytes and then halving them is much faster than moving each digit.
        let mut bytes = guesses[0].bytes().map(|byte| [byte; LANES]);
        for (lane, guess) in (0..LANES).zip(guesses) {
            for (column, byte) in bytes.iter_mut().zip(guess.bytes()) {
                column[lane] = byte;
            }
        }
        let digit = |place: usize| {
            let mut digits = Lanes(bytes[place / 2]);
            for byte in &mut digits.0 {
                *byte = *byte >> (place % 2 * 4) & 0xf;
            }
            digits
        };
        Self { pegs: from_fn(|peg| digit(Packed::place_of(peg))), counts: from_fn(digit) }
    }
}

/// A list of guesses and their blocks.
pub struct Pool {
    guesses: Vec<Packed>,
    blocks: Vec<Block>,
}

impl Pool {
    pub fn new(guesses: Vec<Packed>) -> Self {
        Self { blocks: guesses.chunks(LANES).map(Block::new).collect(), guesses }
    }

    /// Every guess worth making in `position` or in any position that follows from it.
    pub fn for_position(position: &Position) -> Self {
        Self::new(Palette::with_dead(position.rules, position.dead_colors()).codes())
    }

    /// A smaller pool for `position`, if enough colors have died to repay laying one out.
    pub fn narrowed(&self, position: &Position) -> Option<Self> {
        let kept = guess_count(position.rules, position.dead_colors());
        let dropped = (self.guesses.len() as u64).saturating_sub(kept);
        (rating_steps(position, dropped) > kept * LAYOUT_STEPS)
            .then(|| Self::for_position(position))
    }

    pub fn guesses(&self) -> &[Packed] {
        &self.guesses
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The memory it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(self.guesses()) + size_of_val(self.blocks())
    }

    /// The work it took to lay out, in the steps of [`rating_steps`].
    pub fn layout_steps(&self) -> u64 {
        self.guesses.len() as u64 * LAYOUT_STEPS
    }
}

/// How many guesses differ in more than their choice of `dead` colors.
pub fn guess_count(rules: Rules, dead: Colors) -> u64 {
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

#[cfg(test)]
mod tests {
    use super::super::samples::boards;
    use super::*;

    #[test]
    fn guess_count_predicts_the_size_of_a_pool() {
        for rules in boards(50_000) {
            for dead in (0..rules.colors()).map(|count| (0..count).collect()) {
                let listed = Palette::with_dead(rules, dead).codes().len() as u64;
                assert_eq!(guess_count(rules, dead), listed, "{rules:?} without {dead:?}");
            }
        }
    }
}
