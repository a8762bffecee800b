//! Grades a puzzle by how many of its rows must be weighed at once.
//!
//! It solves the puzzle one fact at a time, each from as few rows as will show it. A fact follows
//! from some rows if it holds for every code that fits both them and the facts so far.
//! Seeded and daily puzzles depend on these grades, and so on the order in which facts are taken.

use std::ops::BitOrAssign;

use crate::games::mastermind::code::{Clue, Code, Color, MAX_COLORS, MAX_PEGS, Rules};
use crate::monitor::{self, Canceled, Monitor};

/// Every set of rows is weighed, so they must be few.
pub(super) const MOST_ROWS: usize = 12;
/// Ctrl-C is heeded after this many codes.
const CODES_PER_CHECK: usize = 1 << 16;

/// Something that is true of the secret. Pegs count from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Fact {
    Absent(Vec<Color>),
    At(usize, Color),
    AtLeast(u8, Color),
    NotAt(Vec<(usize, Color)>),
}

impl Fact {
    fn holds_for(&self, code: &Code) -> bool {
        let pegs = code.pegs();
        match self {
            Self::Absent(colors) => !colors.iter().any(|color| pegs.contains(color)),
            Self::At(peg, color) => pegs[*peg] == *color,
            Self::AtLeast(times, color) => {
                pegs.iter().filter(|&peg| peg == color).count() >= usize::from(*times)
            }
            Self::NotAt(places) => places.iter().all(|&(peg, color)| pegs[peg] != color),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Step {
    fact: Fact,
    /// The rows that show it, given the earlier facts. They count from 0.
    rows: Vec<usize>,
}

/// A set of rows, a bit for each.
type RowSet = usize;

/// The most rows that any step of the solution needs.
pub(super) fn rows_at_once(
    rules: Rules,
    rows: &[Clue],
    monitor: &dyn Monitor,
) -> Result<usize, Canceled> {
    Ok(steps(rules, rows, monitor)?.iter().map(|step| step.rows.len()).max().unwrap_or(1))
}

/// The steps after which only one code fits the facts.
fn steps(rules: Rules, rows: &[Clue], monitor: &dyn Monitor) -> Result<Vec<Step>, Canceled> {
    let mut pool: Vec<(Code, RowSet)> = Vec::new();
    for code in rules.codes() {
        if pool.len().is_multiple_of(CODES_PER_CHECK) {
            monitor::check(monitor)?;
        }
        let fitted = rows.iter().enumerate().filter(|(_, row)| row.allows(&code));
        pool.push((code, fitted.map(|(index, _)| 1 << index).sum()));
    }

    let mut steps = Vec::new();
    while let Some(step) = next_step(rules, &pool, rows.len()) {
        monitor::check(monitor)?;
        pool.retain(|(code, _)| step.fact.holds_for(code));
        steps.push(step);
    }
    Ok(steps)
}

/// The plainest new fact that the fewest rows show, given the codes left and the rows each fits.
fn next_step(rules: Rules, pool: &[(Code, RowSet)], rows: usize) -> Option<Step> {
    let mut options = vec![Options::NONE; 1 << rows];
    for (code, fitted) in pool {
        options[*fitted] |= Options::of(code);
    }
    // A code that fits some rows also fits any fewer.
    for row in 0..rows {
        for set in (0..options.len()).filter(|set| set >> row & 1 == 1) {
            let with_row = options[set];
            options[set ^ 1 << row] |= with_row;
        }
    }
    let step = |set: RowSet| {
        let fact = options[set].new_fact(&options[0], rules)?;
        Some(Step { fact, rows: (0..rows).filter(|row| set >> row & 1 == 1).collect() })
    };
    let plainness = |fact: &Fact| match fact {
        Fact::Absent(_) => 0,
        Fact::At(..) => 1,
        Fact::AtLeast(..) => 2,
        Fact::NotAt(_) => 3,
    };
    (1..options.len()).filter_map(step).min_by_key(|step| (step.rows.len(), plainness(&step.fact)))
}

/// What some codes leave open.
#[derive(Clone, Copy)]
struct Options {
    /// For each peg, a bit for each color that it may have.
    colors: [u16; MAX_PEGS],
    /// For each color, a bit for each number of pegs that may have it.
    counts: [u8; MAX_COLORS],
}

impl Options {
    const NONE: Self = Self { colors: [0; MAX_PEGS], counts: [0; MAX_COLORS] };

    fn of(code: &Code) -> Self {
        let mut options = Self { counts: [1; MAX_COLORS], ..Self::NONE };
        for (colors, color) in options.colors.iter_mut().zip(code.pegs()) {
            *colors = 1 << color.index();
            options.counts[usize::from(color.index())] <<= 1;
        }
        options
    }

    fn allows(&self, (peg, color): (usize, Color)) -> bool {
        self.colors[peg] >> color.index() & 1 == 1
    }

    fn is_settled(&self, peg: usize) -> bool {
        self.colors[peg].count_ones() == 1
    }

    fn is_absent(&self, color: Color) -> bool {
        self.counts[usize::from(color.index())] == 1
    }

    fn fewest(&self, color: Color) -> u8 {
        self.counts[usize::from(color.index())].trailing_zeros() as u8
    }

    /// The plainest thing that is settled here and was open `before`.
    fn new_fact(&self, before: &Self, rules: Rules) -> Option<Fact> {
        let pegs = usize::from(rules.pegs());
        let places = || (0..pegs).flat_map(|peg| rules.palette().map(move |color| (peg, color)));

        let is_gone = |&color: &Color| self.is_absent(color) && !before.is_absent(color);
        let gone: Vec<_> = rules.palette().filter(is_gone).collect();
        let is_found = |&(peg, color): &(usize, Color)| {
            self.is_settled(peg) && !before.is_settled(peg) && self.allows((peg, color))
        };
        let has_risen = |&color: &Color| self.fewest(color) > before.fewest(color);
        let is_closed = |&place: &(usize, Color)| before.allows(place) && !self.allows(place);

        if !gone.is_empty() {
            Some(Fact::Absent(gone))
        } else if let Some((peg, color)) = places().find(is_found) {
            Some(Fact::At(peg, color))
        } else if let Some(color) = rules.palette().find(has_risen) {
            Some(Fact::AtLeast(self.fewest(color), color))
        } else {
            let closed: Vec<_> = places().filter(is_closed).take(pegs).collect();
            (!closed.is_empty()).then_some(Fact::NotAt(closed))
        }
    }
}

impl BitOrAssign for Options {
    fn bitor_assign(&mut self, other: Self) {
        self.colors.iter_mut().zip(other.colors).for_each(|(ours, theirs)| *ours |= theirs);
        self.counts.iter_mut().zip(other.counts).for_each(|(ours, theirs)| *ours |= theirs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::mastermind::puzzle::Level;
    use crate::games::mastermind::puzzle::Puzzle;
    use crate::monitor::Unwatched;
    use crate::random::Dice;

    #[test]
    fn every_step_is_news_that_needs_just_its_rows_and_the_last_leaves_the_secret() {
        let (rules, dice) = (Rules::STANDARD, &mut Dice::seeded(1));
        for level in [Level::Easy, Level::Medium, Level::Hard].repeat(3) {
            let secret = rules.random_code(dice);
            let rows = Puzzle::new(rules, Some(secret), level, dice, &Unwatched).unwrap().rows;
            let mut pool: Vec<_> = rules.codes().collect();
            for Step { fact, rows: cited } in steps(rules, &rows, &Unwatched).unwrap() {
                let follows_without = |left_out: Option<&usize>| {
                    let used = || cited.iter().filter(|&row| Some(row) != left_out);
                    let mut fitting =
                        pool.iter().filter(|code| used().all(|&row| rows[row].allows(code)));
                    fitting.all(|code| fact.holds_for(code))
                };
                assert!(follows_without(None), "{fact:?}");
                assert!(!cited.iter().any(|row| follows_without(Some(row))), "{fact:?}");
                pool.retain(|code| fact.holds_for(code));
            }
            assert_eq!(pool, [secret]);
        }
    }
}
