//! What a sample of one column's cells looks like.

use foldhash::HashSet;

use super::keywords::{level_named, names_group, names_section};
use super::phrase::{is_datum, is_title_case, opens_with_article, word_count};

/// How many of some items pass a test. Every guess about a file speaks in these five amounts.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Share {
    pub(crate) count: usize,
    total: usize,
}

impl Share {
    pub(crate) fn new(count: usize, total: usize) -> Self {
        Self { count, total }
    }

    pub(crate) fn of<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        Self::new(items.iter().filter(|item| test(item)).count(), items.len())
    }

    pub(crate) fn fraction(self) -> f64 {
        self.count as f64 / self.total.max(1) as f64
    }

    /// A quarter: more than the odd phrase that has some form by chance.
    pub(crate) fn is_some(self) -> bool {
        self.fraction() >= 0.25
    }

    pub(crate) fn is_most(self) -> bool {
        self.fraction() > 0.5
    }

    /// Three quarters: a rule that a list typed by hand keeps, with its exceptions.
    pub(crate) fn is_usual(self) -> bool {
        self.fraction() >= 0.75
    }

    /// Nine tenths: a rule that only slips break.
    pub(crate) fn is_nearly_all(self) -> bool {
        self.fraction() >= 0.9
    }

    pub(crate) fn is_all(self) -> bool {
        self.count > 0 && self.count == self.total
    }
}

/// The most words in a cell, on average, that a column of words to guess has: `red fox`, `elm`.
const WORDS_IN_ENTRY: f64 = 2.5;

/// The most that a column of categories has: `Things in the kitchen`.
const WORDS_IN_CATEGORY: f64 = 4.0;

/// A list has at most this many categories, unless each has many words. A dictionary that gives
/// some words several senses has more.
const FEW_VALUES: usize = 40;

/// The cells of a column that have something in them.
pub(crate) struct Column<'a> {
    cells: Vec<&'a str>,
    rows: usize,
    opens_filled: bool,
    distinct: usize,
}

impl<'a> Column<'a> {
    pub(crate) fn new(cells: impl IntoIterator<Item = &'a str>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        let (rows, opens_filled) = (cells.len(), cells.first().is_some_and(|it| !it.is_empty()));
        cells.retain(|cell| !cell.is_empty());
        let distinct = cells.iter().collect::<HashSet<_>>().len();
        Self { cells, rows, opens_filled, distinct }
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn share(&self, test: impl Fn(&str) -> bool) -> Share {
        Share::of(&self.cells, |cell| test(cell))
    }

    pub(crate) fn filled(&self) -> Share {
        Share::new(self.len(), self.rows)
    }

    /// Whether it opens with a value that the empty cells below it could share.
    pub(crate) fn fills_down(&self) -> bool {
        self.opens_filled && !self.filled().is_usual()
    }

    /// The cells that are not the same as an earlier one.
    pub(crate) fn variety(&self) -> Share {
        Share::new(self.distinct, self.len())
    }

    pub(crate) fn mean(&self, measure: impl Fn(&str) -> f64) -> f64 {
        self.cells.iter().map(|cell| measure(cell)).sum::<f64>() / self.len().max(1) as f64
    }

    /// The mean number of words in a cell.
    pub(crate) fn wordiness(&self) -> f64 {
        self.mean(|cell| word_count(cell) as f64)
    }

    /// Whether it is mostly words, rather than empty or row numbers, counts, dates or addresses.
    pub(crate) fn is_text(&self) -> bool {
        !self.cells.is_empty() && !self.share(is_datum).is_most()
    }

    pub(crate) fn is_levels(&self) -> bool {
        self.share(|cell| level_named(cell).is_some()).is_usual()
    }

    /// Whether a few short values fill it.
    pub(crate) fn repeats(&self) -> bool {
        let repeated = Share::new(self.len() - self.distinct, self.len());
        let is_enough = if self.distinct <= FEW_VALUES { Share::is_some } else { Share::is_usual };
        is_enough(repeated) && self.wordiness() <= WORDS_IN_CATEGORY
    }

    /// Whether its cells are such names as `Animal`, `Fruits` or `Week 1`.
    pub(crate) fn names_groups(&self) -> bool {
        self.share(|cell| names_group(cell) || names_section(cell)).is_most()
    }

    /// Whether it could be words to guess: short, and all different.
    pub(crate) fn is_words(&self) -> bool {
        self.is_text()
            && self.variety().is_usual()
            && self.wordiness() <= WORDS_IN_ENTRY
            && !self.share(opens_with_article).is_most()
            && !self.is_levels()
    }

    /// Whether nearly every cell is one word.
    pub(crate) fn is_single_words(&self) -> bool {
        self.is_words() && self.share(|cell| word_count(cell) == 1).is_usual()
    }

    /// Whether it could only be clues: questions, sentences or definitions, and not titles.
    pub(crate) fn is_clues(&self) -> bool {
        let is_clue = |cell: &str| {
            let words = word_count(cell);
            words >= 5 || words >= 2 && cell.ends_with(['?', '.']) || opens_with_article(cell)
        };
        self.share(is_clue).is_most() && !self.share(is_title_case).is_most()
    }

    /// Whether it reads as what is said of a word: longer than a name, and not in its capitals.
    pub(crate) fn is_prose(&self) -> bool {
        self.is_clues() || self.wordiness() > WORDS_IN_ENTRY && !self.share(is_title_case).is_most()
    }
}

/// The value that comes most often, or the least of those that do.
pub(crate) fn usual(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len()).map_or(0, |run| run[0])
}
