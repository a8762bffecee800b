//! Makes the rows of a puzzle. Seeded and daily puzzles depend on every roll made here.

use super::difficulty;
use crate::games::mastermind::code::{Clue, Code, Rules};
use crate::monitor::{self, Canceled, Monitor};
use crate::random::Dice;

/// How many rows a solver must hold in mind at once.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// Each row is the most telling of this many random guesses. More makes fewer and plainer rows.
const GUESSES_PER_ROW: usize = 2;
/// Puzzles are tried until they have gone through this many codes, which takes about a second.
const CODES_TRIED: u32 = 2_000_000;
const FEWEST_ATTEMPTS: u32 = 2;
const MOST_ATTEMPTS: u32 = 1500;

/// A secret, and rows that no other code fits. None of them could be left out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Puzzle {
    pub(in crate::games::mastermind) secret: Code,
    pub(in crate::games::mastermind) rows: Vec<Clue>,
}

impl Puzzle {
    /// A puzzle at `level`, or as near to it as some attempts come. Some codes have no hard
    /// puzzle, so each attempt draws a new one, unless it was `chosen`.
    pub(in crate::games::mastermind) fn new(
        rules: Rules,
        chosen: Option<Code>,
        level: Level,
        dice: &mut Dice,
        monitor: &dyn Monitor,
    ) -> Result<Self, Canceled> {
        let codes: Vec<Code> = rules.codes().collect();
        let attempts = (CODES_TRIED / rules.code_count()).clamp(FEWEST_ATTEMPTS, MOST_ATTEMPTS);
        let (mut least_error, mut best) = (usize::MAX, Self { secret: codes[0], rows: Vec::new() });
        for _ in 0..attempts {
            let secret = chosen.unwrap_or_else(|| rules.random_code(dice));
            let rows = enough_rows(&codes, secret, dice, monitor)?;
            let rows = without_spares(rows, &codes, secret, monitor)?;
            let at_once = difficulty::rows_at_once(rules, &rows, monitor)?;
            let error = match level {
                Level::Easy => at_once - 1,
                Level::Medium => at_once.abs_diff(2),
                Level::Hard => 3usize.saturating_sub(at_once),
            };
            if error < least_error {
                (least_error, best) = (error, Self { secret, rows });
            }
            if error == 0 {
                break;
            }
        }
        Ok(best)
    }

    /// The text that is saved beside the secret: the guesses of the rows.
    pub(in crate::games::mastermind) fn context(rows: &[Clue]) -> String {
        crate::text::joined(rows.iter().map(|row| row.guess), " ")
    }

    pub(in crate::games::mastermind) fn from_context(
        rules: Rules,
        secret: Code,
        context: &str,
    ) -> Option<Self> {
        let row = |text| Some(secret.clue_for(rules.parse(text).ok()?));
        let rows: Vec<Clue> = context.split(' ').map(row).collect::<Option<_>>()?;
        (rows.len() <= difficulty::MOST_ROWS).then_some(Self { secret, rows })
    }
}

/// Random rows, none of them the secret itself, until only the secret fits.
fn enough_rows(
    codes: &[Code],
    secret: Code,
    dice: &mut Dice,
    monitor: &dyn Monitor,
) -> Result<Vec<Clue>, Canceled> {
    let (mut rows, mut fitting) = (Vec::new(), codes.to_vec());
    while fitting.len() > 1 {
        monitor::check(monitor)?;
        if rows.len() == difficulty::MOST_ROWS {
            (rows, fitting) = (Vec::new(), codes.to_vec());
        }
        let guesses = [(); GUESSES_PER_ROW].map(|()| dice.pick(codes));
        let offers = guesses.into_iter().filter(|&guess| guess != secret).map(|guess| {
            let row = secret.clue_for(guess);
            (row, fitting.iter().copied().filter(|code| row.allows(code)).collect::<Vec<_>>())
        });
        if let Some((row, left)) = offers.min_by_key(|(_, left)| left.len())
            && left.len() < fitting.len()
        {
            rows.push(row);
            fitting = left;
        }
    }
    Ok(rows)
}

/// `rows`, less each that the others can do without.
fn without_spares(
    mut rows: Vec<Clue>,
    codes: &[Code],
    secret: Code,
    monitor: &dyn Monitor,
) -> Result<Vec<Clue>, Canceled> {
    for index in (0..rows.len()).rev() {
        monitor::check(monitor)?;
        let row = rows.remove(index);
        if codes.iter().any(|code| *code != secret && rows.iter().all(|row| row.allows(code))) {
            rows.insert(index, row);
        }
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::mastermind::code::Repeats::{Allowed, Forbidden};
    use crate::games::mastermind::solver::candidates;
    use crate::monitor::Unwatched;

    fn puzzle(rules: Rules, level: Level, seed: u64) -> Puzzle {
        let dice = &mut Dice::seeded(seed);
        Puzzle::new(rules, None, level, dice, &Unwatched).unwrap()
    }

    #[test]
    fn the_rows_leave_one_code_and_none_is_spare() {
        for (pegs, colors, repeats) in [
            (2, 2, Forbidden),
            (2, 2, Allowed),
            (3, 7, Allowed),
            (4, 6, Allowed),
            (5, 5, Forbidden),
        ] {
            let rules = Rules::new(pegs, colors, repeats).unwrap();
            for seed in 0..4 {
                let Puzzle { secret, rows } = puzzle(rules, Level::Medium, seed);
                assert_eq!(candidates(rules, &rows), [secret]);
                for (index, row) in rows.iter().enumerate() {
                    let others = [&rows[..index], &rows[index + 1..]].concat();
                    assert!(row.guess != secret && candidates(rules, &others).len() > 1);
                }
            }
        }
    }

    #[test]
    fn a_level_is_the_rows_that_must_be_weighed_at_once() {
        for (level, expected) in
            [(Level::Easy, 1..=1), (Level::Medium, 2..=2), (Level::Hard, 3..=6)]
        {
            for seed in 0..10 {
                let rows = puzzle(Rules::STANDARD, level, seed).rows;
                let at_once = difficulty::rows_at_once(Rules::STANDARD, &rows, &Unwatched).unwrap();
                assert!(expected.contains(&at_once), "{level:?} {seed}: {at_once}");
            }
        }
    }
}
