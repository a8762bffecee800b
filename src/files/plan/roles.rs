//! Guesses the role of each column from its title, or else from its cells.

use super::first_column::{Verdict, judge};
use crate::files::evidence::column::{Column, Share};
use crate::files::evidence::keywords::{
    Meaning, is_grade, is_part_of_speech, language_code, meaning_as_title, names_fact,
};
use crate::files::evidence::phrase::{is_number, is_phonetic, opens_with_article, word_count};
use crate::files::evidence::series::MANY_ITEMS;
use crate::files::report::Ambiguity;
use crate::files::role::{Purpose, Role, names};
use crate::files::table::{Origin, Row};
use crate::text::quoted;

/// A longer cell is no example sentence, and is not searched for the word.
const MAX_EXAMPLE_BYTES: usize = 2048;

/// The role of each column, and any other reading that is nearly as likely.
type Found = (Vec<Role>, Option<Ambiguity>);

pub(super) struct RoleFinder<'a> {
    rows: &'a [Row<'a>],
    columns: &'a [Column<'a>],
    titles: &'a [&'a str],
    origin: Origin,
    meanings: Vec<Option<Meaning>>,
    roles: Vec<Option<Role>>,
    ambiguity: Option<Ambiguity>,
}

impl<'a> RoleFinder<'a> {
    pub(super) fn new(
        rows: &'a [Row<'a>],
        columns: &'a [Column<'a>],
        titles: &'a [&'a str],
        origin: Origin,
    ) -> Self {
        let meanings = (0..columns.len()).map(|at| meaning_as_title(titles.get(at)?)).collect();
        let roles = vec![None; columns.len()];
        Self { rows, columns, titles, origin, meanings, roles, ambiguity: None }
    }

    /// The roles in a word list, whose titles may have been a row of it.
    pub(super) fn words(mut self, has_title_row: bool) -> Found {
        if has_title_row && self.is_side_by_side() {
            self.give_all(Role::Word);
            return self.found();
        }
        self.by_title(Role::Word, &[Meaning::Word, Meaning::Headword]);
        self.by_title(Role::Clue, &[Meaning::Clue, Meaning::Translation]);
        self.by_title(Role::Category, &[Meaning::Category]);
        self.by_title(Role::Level, &[Meaning::Level]);
        if self.free().len() > 1 || self.has(Role::Word) {
            self.by_cells(Role::Level, |column| column.is_levels() && column.filled().is_some());
        }
        if !self.has(Role::Word) {
            self.find_words();
        }
        self.by_title(Role::Clue, &[Meaning::Language]);
        self.by_cells(Role::Category, |column| column.repeats() && column.filled().is_most());
        if self.free().len() > usize::from(!self.has(Role::Clue)) {
            self.by_cells(Role::Category, Column::names_groups);
        }
        self.give(Role::Clue, self.likeliest_clue());
        let tags = self.titles.iter().position(|title| title.eq_ignore_ascii_case("tags"));
        self.give(
            Role::Category,
            tags.filter(|&at| self.columns.get(at).is_some_and(|it| it.len() > 0)),
        );
        self.found()
    }

    /// Whether each column is a list of its own, under the name of its category.
    fn is_side_by_side(&mut self) -> bool {
        let lists = self.free();
        let title = |at: usize| self.titles.get(at).copied().unwrap_or_default();
        let is_named = |&at: &usize| title(at).ends_with(['s', 'S']) || is_grade(title(at));
        let is_list = |at: &usize| {
            let column = &self.columns[*at];
            column.is_words() || is_named(at) && !column.share(opens_with_article).is_most()
        };
        let has_role = self.meanings.iter().flatten().any(|&meaning| meaning != Meaning::Other);
        let are_facts = lists.iter().all(|&at| names_fact(title(at)));
        if lists.len() < 2 || are_facts || has_role || !lists.iter().all(is_list) {
            return false;
        } else if lists.iter().all(is_named) {
            return true;
        }
        // Numbers beside them tie the cells of a row together, as in a table of translations.
        let is_table = self.columns.iter().any(|column| column.len() > 0 && !column.is_text());
        if !is_table {
            self.doubt(
                "each column is read as a category",
                "for a word and its clue",
                lists[0],
                lists[1],
            );
        }
        !is_table
    }

    /// The words are in the first column, unless it is plainly something else.
    fn find_words(&mut self) {
        let free = self.free();
        let Some((&first, others)) = free.split_first() else {
            // Every column has a title, and none says `word`.
            let usable = (0..self.columns.len()).filter(|&at| self.columns[at].is_text());
            let at = usable.min_by_key(|&at| !self.columns[at].is_words()).unwrap_or(0);
            self.roles.resize(self.roles.len().max(1), None);
            self.roles[at] = Some(Role::Word);
            return;
        };
        let column = &self.columns[first];
        let are_lists = others.len() > 1 && others.iter().all(|&at| self.columns[at].is_words());
        if are_lists && column.names_groups() && column.variety().is_all() {
            self.give(Role::Category, Some(first));
            return self.give_all(Role::Word);
        }
        let mut verdicts =
            others.iter().map(|&at| (at, judge(column, &self.columns[at], self.origin)));
        let (later, verdict) =
            verdicts.find(|it| it.1 != Verdict::Words).unwrap_or((first, Verdict::Words));
        match verdict {
            Verdict::Words => self.find_grid(&free),
            Verdict::LikelyWords => {
                let mut other = vec![Role::Ignored; later + 1];
                (other[first], other[later]) = (Role::Category, Role::Word);
                self.ambiguity = Some(Ambiguity::of_columns(
                    format!("the words are read from column {}", first + 1),
                    "if that holds the categories",
                    &names(&other, Purpose::Words),
                ));
            }
            Verdict::Likely(role) | Verdict::Surely(role) => {
                self.give(Role::Word, Some(later));
                self.give(role, Some(first));
                if verdict == Verdict::Likely(role) {
                    let taken = format!("the words are read from column {}", later + 1);
                    self.doubt(&taken, "for those before them", first, later);
                }
            }
        }
        self.give(Role::Word, Some(first));
    }

    /// Makes words of all the `free` columns if they are many and alike, as on a page of words.
    fn find_grid(&mut self, free: &[usize]) {
        let is_single =
            |&at: &usize| self.columns[at].is_single_words() && self.columns[at].filled().is_most();
        if !self.titles.is_empty() || free.len() < 2 || !free.iter().all(is_single) {
            return;
        }
        // `cat,gato` is a word and its clue, but a page may be set in two columns.
        let fewest_rows = match (free.len(), self.origin) {
            (2, Origin::Aligned) => 4,
            (2, _) => usize::MAX,
            _ => 2,
        };
        let is_grid = free.len() == self.columns.len() && self.rows.len() >= fewest_rows;
        // As in `1,because,11,listen`.
        let are_numbered = free.iter().enumerate().all(|(nth, &at)| at == 2 * nth + 1);
        if are_numbered || is_grid && free.len() >= MANY_ITEMS {
            let (taken, first) =
                ("every column is read as words", if are_numbered { "-,word" } else { "word" });
            self.ambiguity = Some(Ambiguity::of_columns(taken, "for the first alone", first));
            self.give_all(Role::Word);
        } else if is_grid {
            let (taken, all) =
                ("only the first column is read as words", vec![Role::Word; free.len()]);
            self.ambiguity =
                Some(Ambiguity::of_columns(taken, "for all of them", &names(&all, Purpose::Words)));
        }
    }

    /// Flash cards give the meaning after the word and its sound, and before any example. Of
    /// several columns that could be it, the clue is the wordiest.
    fn likeliest_clue(&self) -> Option<usize> {
        let words = self.place(Role::Word)?;
        let free = self.free();
        let meant: Vec<_> = free.iter().copied().filter(|&at| !self.is_aside(at, words)).collect();
        let before_example = meant.iter().take_while(|&&at| !self.is_example(at, words)).count();
        let choices =
            [&meant[..before_example], &meant, &free].into_iter().find(|it| !it.is_empty())?;
        choices.iter().rev().copied().max_by_key(|&at| {
            let column = &self.columns[at];
            (column.filled().is_most(), (2.0 * column.wordiness()) as usize)
        })
    }

    /// Whether the column `at` is the sound of the `words`, their part of speech or a serial label.
    fn is_aside(&self, at: usize, words: usize) -> bool {
        let column = &self.columns[at];
        let length = |column: &Column| column.mean(|cell| cell.chars().count() as f64);
        // A word takes up to three times as many letters to spell out.
        let is_sound = column.share(is_phonetic).is_most()
            && length(column) <= 3.0 * length(&self.columns[words]) + 3.0;
        is_sound
            || column.share(is_part_of_speech).is_usual()
            || column.share(|cell| cell.ends_with(|c: char| c.is_ascii_digit())).is_nearly_all()
    }

    /// Whether the column `at` uses the `words` in sentences, which would give them away.
    fn is_example(&self, at: usize, words: usize) -> bool {
        let uses_word = |row: &Row| {
            let (word, cell) = (row.cell(words), row.cell(at));
            (3 * word.len() / 2..MAX_EXAMPLE_BYTES).contains(&cell.len())
                && (word_count(cell) > 2 || !cell.is_ascii())
                && cell.to_lowercase().contains(&word.to_lowercase())
        };
        Share::of(self.rows, uses_word).is_some()
    }

    /// The roles in a vocabulary.
    pub(super) fn pairs(mut self) -> Found {
        let is_key = |it: &Option<_>| {
            matches!(it, Some(Meaning::Word | Meaning::Headword | Meaning::Language))
        };
        self.give(Role::Word, self.meanings.iter().position(is_key));
        self.by_title(Role::Translation, &[Meaning::Translation, Meaning::Language]);
        for (role, needed) in [(Role::Word, 2), (Role::Translation, 1)] {
            // A key may be a number, and a translation anything, so only a spare column is left out.
            let open: Vec<_> =
                (0..self.columns.len()).filter(|&at| self.roles[at].is_none()).collect();
            let needed = needed - usize::from(role == Role::Word && self.has(Role::Translation));
            let spare = open.len().saturating_sub(needed);
            let left_out =
                open.iter().take(spare).take_while(|&&at| self.is_beside_pair(at)).count();
            let chosen = open.get(left_out).copied();
            if !self.has(role) {
                open[..left_out].iter().for_each(|&at| self.roles[at] = Some(Role::Ignored));
                self.give(role, chosen);
            }
        }
        if let (Some(key), Some(other)) = (self.place(Role::Word), self.place(Role::Translation))
            && let (Some(from), Some(into)) = (self.titles.get(key), self.titles.get(other))
            && self.meanings[other] == Some(Meaning::Language)
            && language_code(into).as_deref() == Some("en")
        {
            let mut swapped: Vec<_> =
                self.roles.iter().map(|it| it.unwrap_or(Role::Ignored)).collect();
            swapped.swap(key, other);
            let taken = format!("{} is translated into {}", quoted(from), quoted(into));
            self.ambiguity = Some(Ambiguity::of_columns(
                taken,
                "for the other way",
                &names(&swapped, Purpose::Pairs),
            ));
        }
        self.found()
    }

    /// Whether the column `at` of a vocabulary is row numbers, categories, sounds or notes.
    fn is_beside_pair(&self, at: usize) -> bool {
        let column = &self.columns[at];
        let filled_after = self.columns[at + 1..].iter().filter(|it| it.filled().is_most()).count();
        let keys = self.place(Role::Word);
        matches!(self.meanings[at], Some(Meaning::Other | Meaning::Category | Meaning::Level))
            || column.len() == 0
            || match keys {
                _ if filled_after == 0 => false,
                Some(keys) if column.is_text() => self.is_aside(at, keys),
                // `ten,10` is a pair, but a chapter's number comes first, or comes again.
                Some(keys) => at < keys || column.repeats(),
                None => {
                    filled_after > 1
                        && (!column.is_text() || column.repeats() && !column.variety().is_most())
                }
            }
    }

    /// Notes that instead of the reading `taken`, one column could be the `word` and one the `clue`.
    fn doubt(&mut self, taken: &str, other: &str, word: usize, clue: usize) {
        let mut roles = vec![Role::Ignored; clue + 1];
        (roles[word], roles[clue]) = (Role::Word, Role::Clue);
        self.ambiguity = Some(Ambiguity::of_columns(taken, other, &names(&roles, Purpose::Words)));
    }

    /// The columns that have no role yet, and could have one.
    fn free(&self) -> Vec<usize> {
        let is_free =
            |&at: &usize| self.roles[at].is_none() && self.meanings[at] != Some(Meaning::Other);
        (0..self.columns.len()).filter(is_free).filter(|&at| self.columns[at].is_text()).collect()
    }

    fn place(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&given| given == Some(role))
    }

    fn has(&self, role: Role) -> bool {
        self.roles.contains(&Some(role))
    }

    /// Gives `role` to the column `at`, unless one has it already.
    fn give(&mut self, role: Role, at: Option<usize>) {
        if let Some(at) = at.filter(|&at| !self.has(role) && self.roles[at].is_none()) {
            self.roles[at] = Some(role);
        }
    }

    fn give_all(&mut self, role: Role) {
        self.free().into_iter().for_each(|at| self.roles[at] = Some(role));
    }

    /// Gives `role` to the first column whose title has the earliest of `meanings`.
    fn by_title(&mut self, role: Role, meanings: &[Meaning]) {
        for &meaning in meanings {
            let fits = |&at: &usize| {
                // A column of numbers under `Question` or `Word no.` only counts the rows.
                let counts = matches!(role, Role::Word | Role::Clue)
                    && self.columns[at].share(is_number).is_usual();
                self.meanings[at] == Some(meaning) && self.roles[at].is_none() && !counts
            };
            self.give(role, (0..self.columns.len()).find(fits));
        }
    }

    /// Gives `role` to the first column that passes `test`, unless its title means something else.
    fn by_cells(&mut self, role: Role, test: impl Fn(&Column<'a>) -> bool) {
        let fits = |&at: &usize| self.meanings[at].is_none() && test(&self.columns[at]);
        self.give(role, self.free().into_iter().find(fits));
    }

    fn found(self) -> Found {
        (self.roles.iter().map(|role| role.unwrap_or(Role::Ignored)).collect(), self.ambiguity)
    }
}
