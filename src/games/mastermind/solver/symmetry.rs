//! Finds symmetric guesses, such as the openings `RRGB` and `YOYP`, so that only the lowest is tried.
//!
//! Reordering the pegs and renaming the colors changes no reply. When such a change leaves every
//! guess so far as it is, it maps the candidates onto themselves, and so maps any new guess to one
//! that is exactly as good.

use super::color_classes::ColorClasses;
use super::packed::{Colors, MAX_COLORS, MAX_PEGS, Packed};
use super::position::Position;

/// A reordering of the pegs together with a renaming of the colors.
struct Shuffle {
    /// The peg that each peg takes its color from.
    sources: [u8; MAX_PEGS],
    /// The new name of each color that changes or is pinned.
    names: [Option<u8>; MAX_COLORS],
}

impl Shuffle {
    /// The shuffle with this peg order that leaves `guesses` as they are, dead colors aside.
    fn fixing(guesses: &[Packed], order: Packed, classes: &ColorClasses) -> Option<Self> {
        let sources = std::array::from_fn(|peg| order.color_at(peg));
        let mut names = [None; MAX_COLORS];
        for guess in guesses {
            for (peg, &source) in sources[..classes.pegs].iter().enumerate() {
                let (old, new) = (guess.color_at(usize::from(source)), guess.color_at(peg));
                let agrees = match (classes.dead.contains(old), classes.dead.contains(new)) {
                    (false, false) => *names[usize::from(old)].get_or_insert(new) == new,
                    (old_is_dead, new_is_dead) => old_is_dead == new_is_dead,
                };
                if !agrees {
                    return None;
                }
            }
        }
        // Every live color of the guesses is both renamed and used as a name, so no two collide.
        Some(Self { sources, names })
    }

    fn color_at(&self, code: Packed, peg: usize) -> u8 {
        let color = code.color_at(self.sources[peg].into());
        self.names[usize::from(color)].unwrap_or(color)
    }
}

/// The changes of pegs and colors that leave a position as it is.
pub(super) struct Symmetry {
    classes: ColorClasses,
    /// The first one changes nothing.
    shuffles: Vec<Shuffle>,
}

impl Symmetry {
    pub(super) fn of(position: &Position) -> Self {
        let dead = position.dead_colors();
        let fresh = Colors::absent_from(&position.guesses, position.rules).without(dead);
        let classes = ColorClasses::with_dead(position.rules, dead).with_fresh(fresh);
        let orders = ColorClasses::peg_orders(position.rules);
        let fixing = |order| Shuffle::fixing(&position.guesses, order, &classes);
        Self { classes, shuffles: orders.iter().copied().filter_map(fixing).collect() }
    }

    /// Whether dead colors are all that makes any two guesses alike.
    pub(super) fn is_trivial(&self) -> bool {
        self.shuffles.len() == 1 && self.classes.fresh.len() <= 1
    }

    /// Whether `guess` is the lowest of the guesses that are symmetric to it.
    pub(super) fn is_lowest(&self, guess: Packed) -> bool {
        self.changes().all(|shuffle| !self.lowers(shuffle, guess))
    }

    /// Every guess for which [`Self::is_lowest`] holds, lowest first.
    pub(super) fn distinct_guesses(&self) -> Vec<Packed> {
        let mut guesses = self.classes.codes();
        for shuffle in self.shuffles.iter().skip(1) {
            guesses.retain(|&guess| !self.lowers(shuffle, guess));
        }
        guesses
    }

    /// The lowest of the guesses that are symmetric to `guess`.
    pub(super) fn lowest(&self, guess: Packed) -> Packed {
        self.changes().map(|shuffle| self.image(shuffle, guess)).fold(guess, Packed::min)
    }

    /// The shuffles that, with a swap of alike colors, can change a guess.
    fn changes(&self) -> impl Iterator<Item = &Shuffle> {
        self.shuffles.iter().skip(usize::from(!self.classes.has_alike()))
    }

    fn lowers(&self, shuffle: &Shuffle, guess: Packed) -> bool {
        let mut rename = self.classes.lowest_alike();
        for peg in 0..self.classes.pegs {
            let (new, old) = (rename(shuffle.color_at(guess, peg)), guess.color_at(peg));
            if new != old {
                return new < old;
            }
        }
        false
    }

    fn image(&self, shuffle: &Shuffle, guess: Packed) -> Packed {
        let pegs = (0..self.classes.pegs).map(|peg| shuffle.color_at(guess, peg));
        pegs.map(self.classes.lowest_alike()).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::position::Partition;
    use super::super::tests::{boards, positions};
    use super::*;
    use crate::games::mastermind::code::Rules;

    #[test]
    fn the_standard_board_has_five_openings() {
        let guesses = Symmetry::of(&Position::opening(Rules::STANDARD)).distinct_guesses();
        let name = |guess: &Packed| guess.unpack(Rules::STANDARD).to_string();
        let names: Vec<_> = guesses.iter().map(name).collect();
        assert_eq!(names, ["RRRR", "RRRG", "RRGG", "RRGB", "RGBY"]);
    }

    #[test]
    fn a_guess_is_dropped_only_after_a_lower_one_that_splits_alike() {
        for position in boards(1300).flat_map(positions) {
            let symmetry = Symmetry::of(&position);
            let (mut kept, mut shapes) = (Vec::new(), HashSet::new());
            for guess in ColorClasses::distinct(position.rules).codes() {
                let partition = Partition::new(&position.candidates, guess);
                let shape: Vec<_> = partition.open_parts().map(<[_]>::len).collect();
                if symmetry.is_lowest(guess) {
                    kept.push(guess);
                    shapes.insert(shape);
                } else {
                    assert!(shapes.contains(&shape), "{guess:?} in {position:?}");
                }
            }
            assert_eq!(symmetry.distinct_guesses(), kept);
        }
    }
}
