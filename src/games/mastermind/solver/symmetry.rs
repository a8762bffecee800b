//! Finds guesses that are the same in all but name, so that only the lowest of them is tried.
//!
//! Reordering the pegs and renaming the colors changes no reply. When such a change leaves every
//! guess so far as it is, it maps the candidates onto themselves, and so maps any new guess to one
//! that is exactly as good.

use super::packed::{Colors, MAX_COLORS, MAX_PEGS, Packed};
use super::position::Position;
use crate::games::mastermind::{Repeats, Rules};

/// The colors of a board, and which of them can stand in for each other.
#[derive(Debug, Clone, Copy)]
pub struct Palette {
    pegs: usize,
    repeats: Repeats,
    colors: Colors,
    /// In no candidate: they match nothing, now or later.
    dead: Colors,
    /// Alive but in no guess yet: nothing tells them apart until one is played.
    fresh: Colors,
}

impl Palette {
    /// Treats every color as different from the others.
    pub fn distinct(rules: Rules) -> Self {
        Self::with_dead(rules, Colors::NONE)
    }

    /// Treats the `dead` colors as alike.
    pub fn with_dead(rules: Rules, dead: Colors) -> Self {
        let (pegs, colors) = (rules.pegs().into(), (0..rules.colors()).collect());
        Self { pegs, repeats: rules.repeats(), colors, dead, fresh: Colors::NONE }
    }

    /// The codes that no swap of alike colors makes lower, lowest first.
    pub fn codes(self) -> Vec<Packed> {
        let mut codes = Vec::new();
        self.extend(Packed::BLANK, 0, Colors::NONE, &mut codes);
        codes
    }

    fn extend(&self, prefix: Packed, peg: usize, used: Colors, codes: &mut Vec<Packed>) {
        let choices = self.choices(used);
        if peg + 1 == self.pegs {
            codes.extend(choices.map(|color| prefix.with(peg, color)));
        } else {
            for color in choices {
                self.extend(prefix.with(peg, color), peg + 1, used.with(color), codes);
            }
        }
    }

    /// The colors worth placing next to pegs of the `used` colors.
    fn choices(&self, used: Colors) -> Colors {
        let colors = self.colors.without(self.fresh.without(used).without_lowest());
        match self.repeats {
            Repeats::Allowed => colors.without(self.dead.without_lowest()),
            Repeats::Forbidden => {
                colors.without(used).without(self.dead.without(used).without_lowest())
            }
        }
    }

    /// The lowest code that swaps of alike colors make of these pegs.
    fn lowest_alike(&self, pegs: impl Iterator<Item = u8>) -> Packed {
        let (mut dead, mut fresh) = (self.dead, self.fresh);
        let mut names = [None; MAX_COLORS];
        let rename = |color: u8| {
            let name = &mut names[usize::from(color)];
            if self.dead.contains(color) {
                *name = match self.repeats {
                    Repeats::Allowed => self.dead.min(),
                    Repeats::Forbidden => dead.next(),
                };
            } else if self.fresh.contains(color) && name.is_none() {
                *name = fresh.next();
            }
            name.unwrap_or(color)
        };
        pegs.map(rename).collect()
    }
}

/// A reordering of the pegs together with a renaming of the colors.
struct Shuffle {
    /// The peg that each peg takes its color from.
    sources: [u8; MAX_PEGS],
    /// The new name of each color that changes or is pinned.
    names: [Option<u8>; MAX_COLORS],
}

impl Shuffle {
    /// The shuffle with this peg order that leaves `guesses` as they are, dead colors aside.
    fn fixing(guesses: &[Packed], order: Packed, palette: &Palette) -> Option<Self> {
        let sources = std::array::from_fn(|peg| order.color_at(peg));
        let mut names = [None; MAX_COLORS];
        for guess in guesses {
            for (peg, &source) in sources[..palette.pegs].iter().enumerate() {
                let (old, new) = (guess.color_at(usize::from(source)), guess.color_at(peg));
                let agrees = match (palette.dead.contains(old), palette.dead.contains(new)) {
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
pub struct Symmetry {
    palette: Palette,
    /// The first one changes nothing.
    shuffles: Vec<Shuffle>,
}

impl Symmetry {
    pub fn of(position: &Position) -> Self {
        let dead = position.dead_colors();
        let fresh = Colors::absent_from(&position.guesses, position.rules).without(dead);
        let palette = Palette { fresh, ..Palette::with_dead(position.rules, dead) };

        // The orders of n pegs are the codes with n colors and no repeats.
        let colors = (0..position.rules.pegs()).collect();
        let orders =
            Palette { colors, repeats: Repeats::Forbidden, ..Palette::distinct(position.rules) };
        let fixing = |order| Shuffle::fixing(&position.guesses, order, &palette);
        Self { palette, shuffles: orders.codes().into_iter().filter_map(fixing).collect() }
    }

    /// Whether dead colors are all that makes any two guesses alike.
    pub fn is_trivial(&self) -> bool {
        self.shuffles.len() == 1 && self.palette.fresh.len() <= 1
    }

    /// Whether `guess` is the lowest of the guesses that are the same in all but name.
    pub fn is_lowest(&self, guess: Packed) -> bool {
        self.shuffles.iter().all(|shuffle| !self.lowers(shuffle, guess))
    }

    /// Every guess for which [`Self::is_lowest`] holds, lowest first.
    pub fn distinct_guesses(&self) -> Vec<Packed> {
        let mut guesses = self.palette.codes();
        for shuffle in self.shuffles.iter().skip(1) {
            guesses.retain(|&guess| !self.lowers(shuffle, guess));
        }
        guesses
    }

    fn lowers(&self, shuffle: &Shuffle, guess: Packed) -> bool {
        let pegs = (0..self.palette.pegs).map(|peg| shuffle.color_at(guess, peg));
        self.palette.lowest_alike(pegs) < guess
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::position::Split;
    use super::super::samples::{boards, positions};
    use super::*;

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
            for guess in Palette::distinct(position.rules).codes() {
                let split = Split::new(&position.candidates, guess);
                let shape: Vec<_> = split.open_parts().map(<[_]>::len).collect();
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
