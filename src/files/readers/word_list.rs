//! Reads a word list: the words and phrases to draw secrets from, with their clues.

use std::path::Path;

use foldhash::HashMap;

use super::entries::{Entries, Entry};
use crate::files::formats::read_table;
use crate::files::known_titles::level_named;
use crate::files::options::{ReadOptions, Role};
use crate::files::report::{FileError, FileProblem, Reading, Report, Tally, Warning};
use crate::files::request::{Purpose, Request};
use crate::files::rules::{Plan, leftover_in, without_emphasis, word_and_note};
use crate::files::table::{Heading, Origin, Row, most};
use crate::files::text::{Source, tidy};
use crate::level::Level;
use crate::monitor::{Monitor, Unwatched};

/// Among single words, an entry with this many looks like a remark.
const WORDS_IN_A_REMARK: usize = 4;

/// Distinct words and phrases in capitals, in the order of their file. It is never empty.
#[derive(Debug, Clone)]
pub struct WordList {
    entries: Entries,
    /// The entries that count: the first for each word.
    distinct: Vec<u32>,
    reading: Reading,
}

impl WordList {
    /// Reads the list at `path`, and stops when `monitor` cancels.
    pub(crate) fn load(
        path: &Path,
        options: &ReadOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let read = |source| Self::read(&name, source, options, monitor);
        Source::load(path, options.encoding, monitor).and_then(read).map_err(|it| it.in_file(&name))
    }

    /// Reads a list from `text`, which messages call `name`.
    pub(crate) fn from_text(name: &str, text: &str) -> Result<Self, FileError> {
        let read = |source| Self::read(name, source, &ReadOptions::default(), &Unwatched);
        Source::of_text(text).and_then(read).map_err(|problem| problem.in_file(name))
    }

    pub(in crate::files) fn read(
        name: &str,
        source: Source,
        options: &ReadOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self, FileProblem> {
        let request = Request::new(Purpose::Words, options, monitor)?;
        let mut report = Report::new(name);
        let table = read_table(source, &request, &mut report)?;
        let plan = Plan::new(&table, &request, &mut report)?;
        let language = options.language.as_deref().or(table.language.as_deref());
        let mut entries = Entries::default();
        let mut columns = Columns::of(&plan);
        let oddity = Oddity::of(&plan).filter(|_| request.roles.is_none());
        let mut odd_entries = Tally::default();
        for (step, row) in plan.body.rows().enumerate() {
            request.check_at(step)?;
            columns.each_entry(&row, |entry| {
                if let Err(reason) = entries.add(entry, language) {
                    return report.skip(row.line, reason);
                } else if oddity.is_some_and(|oddity| oddity.is_in(&row, entry.word)) {
                    odd_entries.add(row.line, entry.word);
                }
                Ok(())
            })?;
        }
        if let Some(oddity) = oddity {
            let advice = "to keep a line from being drawn, put # before it";
            report.warn_once(&odd_entries, oddity.description(), advice);
        }
        let distinct = entries.first_of_each()?;
        if distinct.is_empty() {
            return Err(Plan::no_entries(Purpose::Words));
        }
        let reading = report.finish(plan.description(Purpose::Words), table.language.clone());
        Ok(Self { entries, distinct, reading })
    }

    /// The number of words, which is at least 1.
    #[expect(clippy::len_without_is_empty, reason = "a list is never empty")]
    pub fn len(&self) -> usize {
        self.distinct.len()
    }

    /// The words, in order.
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.distinct.iter().map(|&index| self.entries.word(index as usize))
    }

    /// The lines that were skipped or look out of place.
    pub fn warnings(&self) -> &[Warning] {
        &self.reading.warnings
    }

    /// The words, with their spellings, clues, categories and levels.
    pub(crate) fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> + Clone {
        self.distinct.iter().map(|&index| self.entries.at(index as usize))
    }

    /// The code of the language that the list declares.
    pub(crate) fn language(&self) -> Option<&str> {
        self.reading.language.as_deref()
    }

    /// How the list was read.
    pub(crate) fn reading(&self) -> &Reading {
        &self.reading
    }
}

/// Takes the entries from each row, as a plan says.
struct Columns<'a> {
    plan: &'a Plan<'a>,
    word: usize,
    clue: Option<usize>,
    category: Option<usize>,
    levels: Option<Levels<'a>>,
    /// Whether several columns hold words, each under the category that its title names.
    is_side_by_side: bool,
    /// A sheet may name a category just once, to the left of its first word.
    category_above: &'a str,
}

impl<'a> Columns<'a> {
    fn of(plan: &'a Plan<'a>) -> Self {
        Self {
            plan,
            word: plan.place(Role::Word).unwrap_or(0),
            clue: plan.place(Role::Clue),
            category: plan.place(Role::Category),
            levels: plan.place(Role::Level).map(|column| Levels::of(plan, column)),
            is_side_by_side: plan.roles.iter().filter(|&&role| role == Role::Word).count() > 1,
            category_above: "",
        }
    }

    #[inline]
    fn each_entry(
        &mut self,
        row: &Row<'a>,
        mut accept: impl FnMut(Entry) -> Result<(), FileProblem>,
    ) -> Result<(), FileProblem> {
        let category = self.category.map_or("", |column| row.cell(column));
        let fills_down = self.category == Some(0) && self.plan.body.table.origin != Origin::Markup;
        if !category.is_empty() || !fills_down {
            self.category_above = category;
        }
        let category =
            if self.category_above.is_empty() { row.heading.category } else { self.category_above };
        let level = self.levels.as_ref().and_then(|levels| levels.of_row(row));
        let heading = Heading { category, level: level.or(row.heading.level) };
        let clue = self.clue.map_or("", |column| without_emphasis(row.cell(column)));
        if !self.is_side_by_side {
            return accept(entry(row.cell(self.word), clue, heading));
        }
        // The last role goes for any further columns.
        let roles = &self.plan.roles;
        for (column, cell) in row.cells().enumerate() {
            if !cell.is_empty() && roles.get(column).or(roles.last()) == Some(&Role::Word) {
                let title = self.plan.body.titles.get(column).filter(|_| self.category.is_none());
                accept(entry(cell, clue, title.map_or(heading, |title| Heading::named(title))))?;
            }
        }
        Ok(())
    }
}

#[inline]
fn entry<'a>(cell: &'a str, clue: &'a str, heading: Heading<'a>) -> Entry<'a> {
    let (word, note) = word_and_note(cell);
    Entry {
        word,
        spelling: word,
        clue: if clue.is_empty() { note } else { Some(clue) },
        category: Some(heading.category).filter(|name| !name.is_empty()),
        level: heading.level,
    }
}

/// Reads a column of levels. Numbers are divided into thirds, on a scale of at least 1 to 3.
struct Levels<'a> {
    column: usize,
    least: u64,
    greatest: u64,
    /// The level of each different name in the sample.
    names: HashMap<&'a str, Option<Level>>,
}

impl<'a> Levels<'a> {
    fn of(plan: &Plan<'a>, column: usize) -> Self {
        let cells = plan.body.column(column);
        let numbers = cells.clone().filter_map(|cell| cell.parse::<u32>().ok()).map(u64::from);
        let least = numbers.clone().fold(1, u64::min);
        let greatest = numbers.fold(least + 2, u64::max);
        Self { column, least, greatest, names: cells.map(|it| (it, level_named(it))).collect() }
    }

    fn of_row(&self, row: &Row) -> Option<Level> {
        let cell = row.cell(self.column);
        let Ok(number) = cell.parse::<u32>() else {
            return self.names.get(cell).copied().unwrap_or_else(|| level_named(cell));
        };
        let third =
            3 * u64::from(number).saturating_sub(self.least) / (self.greatest - self.least + 1);
        Some([Level::Easy, Level::Medium, Level::Hard][third.min(2) as usize])
    }
}

/// What would make an entry look out of place among the others.
#[derive(Clone, Copy)]
enum Oddity {
    /// It lacks the separator that most lines have.
    NoClue,
    /// It has a separator or many words, where most entries are single words.
    NotAWord,
}

impl Oddity {
    fn of(plan: &Plan) -> Option<Self> {
        let is_split = plan.body.table.origin.is_separator();
        let words = plan.body.column(plan.place(Role::Word)?);
        if is_split && most(&plan.body.sample, |row| row.len() > 1) {
            Some(Self::NoClue)
        } else {
            let is_plain =
                plan.place(Role::Clue).is_none() && most(words, |word| !word.contains(' '));
            is_plain.then_some(Self::NotAWord)
        }
    }

    #[inline]
    fn is_in(self, row: &Row, word: &str) -> bool {
        match self {
            Self::NoClue => row.len() == 1,
            Self::NotAWord
                if word.bytes().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) =>
            {
                false
            }
            Self::NotAWord => {
                leftover_in(&tidy(word)).is_some()
                    || word.split_whitespace().nth(WORDS_IN_A_REMARK - 1).is_some()
            }
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::NoClue => "no clue",
            Self::NotAWord => "more than a word",
        }
    }
}
