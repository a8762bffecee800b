//! Follows a plan, and takes the entries of a word list from each row.

use crate::files::entry::Entry;
use crate::files::evidence::column::Share;
use crate::files::evidence::fields::Separator;
use crate::files::evidence::keywords::level_named;
use crate::files::evidence::series::{ambiguous_ending, could_be_series, each_item};
use crate::files::plan::Plan;
use crate::files::report::{FileProblem, WarningDetail, Warnings};
use crate::files::role::{Role, has_several_lists};
use crate::files::table::{Origin, Row};
use crate::level::Level;

/// Whether each cell of words is a series, as in `Animals: otter, fox`. It warns of one that could
/// end in two ways.
pub(super) fn has_series(plan: &Plan, warnings: &mut Warnings) -> bool {
    let has_series = (plan.place(Role::Category), plan.place(Role::Word)) == (Some(0), Some(1))
        && Share::of(&plan.sample, |row| could_be_series(row.cell(1))).is_most();
    let ambiguity = |row: &Row| Some((row.line, ambiguous_ending(row.cell(1))?));
    if let Some((line, guess)) = plan.sample.iter().filter(|_| has_series).find_map(ambiguity) {
        warnings.add(line, WarningDetail::Guess(guess));
    }
    has_series
}

/// Hands `accept` each entry as it is spelled in the table, with its line.
pub(super) fn each_entry(
    plan: &Plan,
    has_series: bool,
    mut accept: impl FnMut(usize, Entry) -> Result<(), FileProblem>,
) -> Result<(), FileProblem> {
    let [word, clue, category, level] =
        [Role::Word, Role::Clue, Role::Category, Role::Level].map(|role| plan.place(role));
    let word = word.unwrap_or(0);
    let is_side_by_side = has_several_lists(&plan.roles);
    let title_levels: Vec<_> = plan.titles.iter().map(|title| level_named(title)).collect();
    // A sheet names a category once, to the left of its first word.
    let fills_down = category == Some(0) && plan.table.origin != Origin::Markup;
    let mut category_above = "";
    let mut levels = Levels::new(plan.sample.iter().filter_map(|row| Some(row.cell(level?))));

    for row in plan.rows() {
        let own_category = category.map_or("", |column| row.cell(column));
        if fills_down && !own_category.is_empty() {
            category_above = own_category;
        }
        let categories = [own_category, category_above, row.heading.category];
        let long_clue = clue.and_then(|column| plan.rejoined(&row, column));
        let clue = long_clue.as_deref().or(clue.map(|column| row.cell(column)));
        let entry = Entry {
            word: row.cell(word),
            spelling: "",
            clue: clue.filter(|clue| !clue.is_empty()),
            category: categories.into_iter().find(|name| !name.is_empty()),
            level: level.and_then(|column| levels.named(row.cell(column))).or(row.heading.level),
        };
        if is_side_by_side {
            for (column, word) in row.cells().enumerate().filter(|(_, word)| !word.is_empty()) {
                let title =
                    plan.titles.get(column).filter(|it| category.is_none() && !it.is_empty());
                let category = title.copied().or(entry.category);
                let level = entry.level.or(title_levels.get(column).copied().flatten());
                if plan.roles.get(column).or(plan.roles.last()) == Some(&Role::Word) {
                    accept(row.line, Entry { word, category, level, ..entry })?;
                }
            }
            continue;
        }
        let long_word = plan.rejoined(&row, word);
        let words = long_word.as_deref().unwrap_or(entry.word);
        if has_series {
            each_item(words, Separator::COMMA, |word| match word {
                "" => Ok(()),
                _ => accept(row.line, Entry { word, ..entry }),
            })?;
        } else if !(fills_down && words.is_empty() && row.filled().count() == 1 && row.len() > 1) {
            accept(row.line, Entry { word: words, ..entry })?;
        }
    }
    Ok(())
}

/// Reads a column of levels, which has few different cells.
struct Levels<'a> {
    /// The least and the most of those that are numbers.
    scale: (u64, u64),
    known: Vec<(&'a str, Option<Level>)>,
}

impl<'a> Levels<'a> {
    /// Different cells that are remembered.
    const MEMORY: usize = 16;

    fn new(sample: impl Iterator<Item = &'a str> + Clone) -> Self {
        let numbers = sample.filter_map(|cell| cell.parse::<u32>().ok()).map(u64::from);
        let least = numbers.clone().fold(1, u64::min);
        Self { scale: (least, numbers.fold(least + 2, u64::max)), known: Vec::new() }
    }

    fn named(&mut self, cell: &'a str) -> Option<Level> {
        if let Some(&(_, level)) = self.known.iter().find(|(known, _)| *known == cell) {
            return level;
        }
        let (least, most) = self.scale;
        let third =
            |number: u32| match 3 * u64::from(number).saturating_sub(least) / (most - least + 1) {
                0 => Level::Easy,
                1 => Level::Medium,
                _ => Level::Hard,
            };
        let level = cell.parse().ok().map(third).or_else(|| level_named(cell));
        if self.known.len() < Self::MEMORY {
            self.known.push((cell, level));
        }
        level
    }
}
