//! Warns of the few rows that are unlike the rest. They are read as entries, but may be none.

use super::Plan;
use super::titles::could_be_titles_of_pairs;
use crate::files::evidence::column::Share;
use crate::files::evidence::phrase::{is_sentence, word_count};
use crate::files::report::{Ambiguity, WarningDetail, Warnings, first_and_count};
use crate::files::request::Request;
use crate::files::role::{Purpose, Role};
use crate::files::table::{Origin, Row};
use crate::files::text::is_too_long;
use crate::text::quoted;

/// Among single words, a sentence of this many is a remark, and so is any line of twice as many.
const WORDS_IN_REMARK: usize = 4;

impl<'a> Plan<'a> {
    /// Also passes on any doubt about the layout, at the `line` where the table begins.
    pub(super) fn warn_of_odd_rows(&self, request: &Request, line: usize, warnings: &mut Warnings) {
        let is_guessed = request.roles.is_none();
        let mut guess = self.table.ambiguity.clone();
        if is_guessed && let Some((row, count)) = self.missing_clues() {
            // Lines with no clue are often why another layout came close, so one warning says both.
            let (first, guess) = (row.cell(0).to_owned(), guess.take());
            warnings.add(row.line, WarningDetail::NoClue { count, first, guess });
        }
        if let Some(guess) = guess.or_else(|| self.possible_titles(request)) {
            warnings.add(line, WarningDetail::Guess(guess));
        } else if is_guessed && let Some((row, count)) = self.remarks() {
            warnings.add(row.line, WarningDetail::Remarks { count, first: row.cell(0).into() });
        }
    }

    /// The rows that have no clue where most have one. They may be titles.
    fn missing_clues(&self) -> Option<(Row<'a>, usize)> {
        let is_bare = |row: &Row| row.len() == 1 && !is_too_long(row.cell(0));
        let has_clues = self.place(Role::Clue).is_some()
            && self.place(Role::Word) == Some(0)
            && !matches!(self.table.origin, Origin::Markup | Origin::Sheet)
            && !Share::of(&self.sample, is_bare).is_most();
        has_clues.then(|| first_and_count(self.rows().filter(is_bare)))?
    }

    /// The rows of prose in a list of single words, such as the instructions on a worksheet.
    fn remarks(&self) -> Option<(Row<'a>, usize)> {
        let is_remark = |row: &Row| {
            let text = row.cell(0);
            let fewest = if is_sentence(text) { WORDS_IN_REMARK } else { 2 * WORDS_IN_REMARK };
            word_count(text) >= fewest && !is_too_long(text)
        };
        let has_remarks = self.roles == [Role::Word]
            && self.table.origin != Origin::Markup
            && Share::of(&self.sample, |row| word_count(row.cell(0)) == 1).is_most()
            && self.sample.iter().any(is_remark);
        has_remarks.then(|| first_and_count(self.rows().filter(is_remark)))?
    }

    /// The doubt about a first pair that looks like titles, though its words are not known as such.
    fn possible_titles(&self, request: &Request) -> Option<Ambiguity> {
        let (first, body) = self.sample.split_first()?;
        let is_open = request.purpose == Purpose::Pairs
            && request.has_header.is_none()
            && self.titles.is_empty()
            && self.table.origin != Origin::Markup;
        (is_open && could_be_titles_of_pairs(first, body)).then(|| {
            let taken = format!("the row of {} is read as a pair", quoted(first.cell(0)));
            Ambiguity::new(taken, "if it is titles", "--header")
        })
    }
}
