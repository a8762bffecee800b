//! Rule 9: what the other rules leave open is refused. These are the signs of a misreading.

use foldhash::{HashMap, HashSet};

use super::entry::word_and_note;
use super::has_words;
use super::lines::{split_bare_number, without_marker};
use super::refusal::{Choice, refusal};
use super::separator::Separator;
use super::titles::{Body, TOP_ROWS, are_known_titles, first_cells};
use crate::files::known_titles::{Meaning, level_named, meaning, names_section};
use crate::files::options::Role;
use crate::files::report::{FileProblem, Report};
use crate::files::request::{Purpose, Request};
use crate::files::table::{Origin, Row, most};
use crate::files::text::is_too_long;

/// Marks that divide the lines of some files, though they are too common in words for rule 4.
const ODD_MARKS: [&str; 6] = ["/", "  ", "~", "@", "`", "\\"];

const PACKED: &str = "several numbered entries seem to share a line; put each on a line of its own";

/// Refuses blocks such as `Word: otter` above `Hint: it swims`, whose labels would be the words.
pub(super) fn check_labels(body: &Body) -> Result<(), FileProblem> {
    let is_labeled = body.table.origin == Origin::Labels;
    let rows: Vec<_> = (0..body.table.len().min(TOP_ROWS)).map(|at| body.table.row(at)).collect();
    let is_label = |row: &Row| {
        meaning(row.cell(0)).is_some() && !names_section(row.cell(0))
            || matches!(row.cell(0), "Q" | "A")
    };
    if is_labeled && rows.len() > 1 && most(&rows, is_label) && body.width() == 2 {
        let why = "these are labeled blocks; put each entry on one line, as in `otter: it swims`, \
            or if the labels are the words, add --no-header --columns word,clue";
        return Err(FileProblem::at_line(rows[0].line, why));
    }
    Ok(())
}

/// Refuses rows that `roles` would likely misread. Titles settle all of this.
pub(super) fn check_rows(
    body: &Body,
    roles: &[Role],
    request: &Request,
    report: &mut Report,
) -> Result<(), FileProblem> {
    let place = |wanted: &[Role]| roles.iter().position(|role| wanted.contains(role));
    let word = place(&[Role::Word]).unwrap_or(0);
    // A column that no row fills may have its cells stuck in the words.
    let is_filled = |&at: &usize| body.column(at).next().is_some();
    let wanted_partner = place(&[Role::Clue, Role::Translation]);
    let partner = wanted_partner.filter(is_filled);
    let suspect = Suspect { body, purpose: request.purpose, word, partner };
    if request.purpose == Purpose::Pairs && partner.is_none() {
        return suspect.refuse_unpaired();
    }
    suspect.check_tags()?;
    let names_words = |title: &&str| {
        matches!(meaning(title), Some(Meaning::Word | Meaning::Answer | Meaning::Language))
    };
    if body.titles.iter().any(names_words) && partner == wanted_partner {
        return Ok(());
    }
    // Parlor's own format for a vocabulary is read as it stands.
    let is_own_format = request.purpose == Purpose::Pairs && body.table.origin == Origin::Bars;
    let may_have_titles = request.options.has_header().is_none()
        && body.title_line.is_none()
        && body.table.titles.is_none();
    if is_own_format {
        let is_plain = |row: &Row| row.filled().all(|cell| cell.chars().all(char::is_alphabetic));
        if let Some(row) =
            body.capitalized_first_row().filter(|row| may_have_titles && is_plain(row))
        {
            report.warn(row.line, "this row is read as a pair; if it is titles, add --header");
        }
        return Ok(());
    } else if may_have_titles {
        suspect.check_titles()?;
    }
    suspect.check_repeats()?;
    if request.purpose == Purpose::Words {
        suspect.check_clues()?;
    }
    if request.options.separator.is_none() {
        suspect.check_leftovers()?;
    }
    Ok(())
}

/// The separator or odd mark that `word` still holds, if it has one.
pub(crate) fn leftover_in(word: &str) -> Option<Separator<'static>> {
    if word.chars().all(char::is_alphabetic) {
        return None;
    }
    leftovers().filter(|&mark| mark != Separator::FinalNumber).find(|mark| mark.is_in(word))
}

fn leftovers() -> impl Iterator<Item = Separator<'static>> {
    Separator::USUAL.into_iter().chain(ODD_MARKS.map(Separator::Run))
}

/// A reading that no title vouches for.
struct Suspect<'a> {
    body: &'a Body<'a>,
    purpose: Purpose,
    word: usize,
    /// The column of clues or translations.
    partner: Option<usize>,
}

impl Suspect<'_> {
    fn refuse(&self, cause: &str, choices: &[Choice]) -> Result<(), FileProblem> {
        Err(refusal(self.body, self.purpose, cause, choices))
    }

    /// Refuses a vocabulary that has only one column.
    fn refuse_unpaired(&self) -> Result<(), FileProblem> {
        let choice = match self.common_leftover() {
            Some(mark) => ("another separator", format!("--separator {}", mark.typed())),
            None => ("keys of one word", split_at(Separator::SPACE, "key,translation")),
        };
        self.refuse(
            "expected `word|translation` on each line, but found no translations",
            &[choice],
        )
    }

    /// `--columns` with these names for the word's column and its partner's.
    fn columns(&self, word: &str, partner: &str) -> String {
        let mut names = vec!["-"; self.word.max(self.partner.unwrap_or(0)) + 1];
        names[self.word] = word;
        self.partner.into_iter().for_each(|at| names[at] = partner);
        format!("--columns {}", names.join(","))
    }

    /// The choice that reads the file as the rules did.
    fn as_it_is(&self) -> Choice {
        match (self.purpose, self.partner) {
            (Purpose::Pairs, _) => ("keys as they stand", self.columns("key", "translation")),
            (_, Some(_)) => ("words as they stand, with clues", self.columns("word", "clue")),
            (_, None) => ("entries as they stand", self.columns("word", "-")),
        }
    }

    /// Whether most words, and more than one, pass `test`.
    fn most_words(&self, test: impl Fn(&str) -> bool) -> bool {
        let words = self.body.column(self.word).map(|cell| word_and_note(cell).0);
        words.clone().count() > 1 && most(words, test)
    }

    fn most_partners(&self, test: impl Fn(&str) -> bool) -> bool {
        self.partner
            .is_some_and(|at| self.body.column(at).count() > 1 && most(self.body.column(at), test))
    }

    /// Whether `count` rows are a quarter of the sample or more, and so no accident.
    fn is_quarter(&self, count: usize) -> bool {
        count > 1 && 4 * count >= self.body.sample.len()
    }

    fn check_tags(&self) -> Result<(), FileProblem> {
        let has_tag =
            |cell: &str| ["</", "<br", "[sound:", "&nbsp;"].iter().any(|it| cell.contains(it));
        let is_text_file = !matches!(self.body.table.origin, Origin::Markup | Origin::Declared);
        let tagged = self.body.sample.iter().filter(|row| row.filled().any(has_tag)).count();
        if is_text_file && self.is_quarter(tagged) {
            let cause = "many entries hold HTML, which a first line of #html:true takes off";
            return self.refuse(cause, &[self.as_it_is()]);
        }
        Ok(())
    }

    fn check_titles(&self) -> Result<(), FileProblem> {
        let as_entries = ("entries only", "--no-header".to_owned());
        if self.body.capitalized_first_row().is_some() {
            let mut choices = vec![("titles", "--header".to_owned()), as_entries];
            if self.purpose == Purpose::Words {
                let options = format!("--header {}", self.columns("word", "word"));
                choices.insert(1, ("a category above each column", options));
            }
            return self.refuse("the first row alone has capitals, so it may be titles", &choices);
        }
        let are_titles = |row: &Row| {
            let cells = first_cells(row);
            are_known_titles(&cells, self.purpose)
                && cells.iter().any(|cell| meaning(cell) == Some(Meaning::Word))
        };
        if let Some(row) = self.body.rows().take(TOP_ROWS).find(are_titles) {
            let line = row.line;
            let cause = format!("line {line} may be titles; if so, put # before each row above it");
            return self.refuse(&cause, &[as_entries]);
        }
        Ok(())
    }

    /// Refuses a first column of labels such as `Week 1`, or whose repeats would cost half the rows.
    fn check_repeats(&self) -> Result<(), FileProblem> {
        let Some(partner) = self.partner else { return Ok(()) };
        let mut first_partners = HashMap::default();
        let mut lost = 0;
        for row in &self.body.sample {
            let (word, partner) = (row.cell(self.word), row.cell(partner));
            if word.is_empty() || *first_partners.entry(word).or_insert(partner) != partner {
                lost += 1;
            }
        }
        if 2 * lost < self.body.sample.len() && !self.most_words(names_section) {
            return Ok(());
        }
        let other = match self.purpose {
            Purpose::Pairs => ("keys in the second column", self.columns("translation", "key")),
            _ => ("a category and its word", self.columns("category", "word")),
        };
        self.refuse("the first column holds labels or repeats", &[other, self.as_it_is()])
    }

    /// Refuses clues that are something else, and words that look like clues.
    fn check_clues(&self) -> Result<(), FileProblem> {
        let is_question = |word: &str| word.ends_with('?') || has_words(word, 4);
        let (cause, reading, options) = if self.most_partners(|it| level_named(it).is_some()) {
            ("the second column may be levels", "levels", self.columns("word", "level"))
        } else if self.most_words(is_question) && self.most_partners(|it| !has_words(it, 2)) {
            ("the clues may come first", "a clue and its word", self.columns("clue", "word"))
        } else if self.has_numbered_clues() {
            return self.refuse(PACKED, &[self.as_it_is()]);
        } else if self.has_heading_for_each_row() {
            let cause = "each heading may be a word; if so, put its clue on the same line";
            return self.refuse(cause, &[self.as_it_is()]);
        } else {
            return Ok(());
        };
        self.refuse(cause, &[(reading, options), self.as_it_is()])
    }

    /// Whether the clues are numbered as the words are, as in `1,fig,3,owl`.
    fn has_numbered_clues(&self) -> bool {
        let Some(before) = self.partner.and_then(|at| at.checked_sub(1)) else { return false };
        let is_number = |cell: &str| cell.trim_end_matches(['.', ')']).parse::<u32>().is_ok();
        let is_own_number =
            |cell: &str| is_number(cell) && (self.word > 0 || cell.ends_with(['.', ')']));
        self.most_partners(is_numbered) || most(self.body.column(before), is_own_number)
    }

    /// Whether the file is like `## otter` above `It swims.`
    fn has_heading_for_each_row(&self) -> bool {
        let rows: Vec<_> = self.body.rows().take(TOP_ROWS).collect();
        self.partner.is_none()
            && self.most_words(|word| has_words(word, 2))
            && most(rows.array_windows(), |[above, below]| above.heading != below.heading)
    }

    fn common_leftover(&self) -> Option<Separator<'static>> {
        // Beside a real separator, a wide space is only untidy.
        let is_untidy = |mark: &Separator| self.partner.is_some() && *mark == Separator::Run("  ");
        leftovers().find(|mark| !is_untidy(mark) && self.most_words(|word| mark.is_in(word)))
    }

    /// Refuses words that still hold what looks like a number, a mark or a clue.
    fn check_leftovers(&self) -> Result<(), FileProblem> {
        let is_firm = match self.body.table.origin {
            Origin::Tabs | Origin::Bars => self.partner.is_some(),
            Origin::Labels | Origin::Punctuation | Origin::Lines => false,
            Origin::Markup | Origin::Declared => return Ok(()),
        };
        let (cause, choice) = if self.is_hunspell() {
            let cause =
                "this looks like a Hunspell dictionary, which also lists forms that are no words";
            (cause, ("its stems", split_at(Separator::Mark("/"), "word,-")))
        } else if is_firm {
            return Ok(());
        } else if self.most_words(holds_next_number) {
            return self.refuse(PACKED, &[self.as_it_is()]);
        } else if self.are_partly_marked() {
            let cause =
                "only some lines have a bullet or a number; put # before those that are no entries";
            return self.refuse(cause, &[self.as_it_is()]);
        } else if self.most_words(is_too_long) || self.are_spaced_words() {
            (
                "each line may be a row of words",
                ("spaced words", split_at(Separator::SPACE, "word,word")),
            )
        } else if self.most_words(|word| split_bare_number(word).is_some()) {
            (
                "most entries start with a number",
                ("a number and a word", split_at(Separator::SPACE, "-,word")),
            )
        } else if let Some(mark) = self.common_leftover().or_else(|| self.mark_before_clues()) {
            let columns =
                if self.purpose == Purpose::Pairs { "key,translation" } else { "word,clue" };
            (
                "most entries still hold what may be a separator",
                ("a split there", split_at(mark, columns)),
            )
        } else {
            return Ok(());
        };
        self.refuse(cause, &[choice, self.as_it_is()])
    }

    /// Whether words have flags, as `otter/SM` has: most of them, or any below a count.
    fn is_hunspell(&self) -> bool {
        let has_flags =
            |word: &str| word.split_once('/').is_some_and(|it| !it.1.contains(char::is_lowercase));
        let first = self.body.table.row(0);
        let has_count = first.len() == 1 && first.cell(0).parse::<u32>().is_ok();
        self.most_words(has_flags) || has_count && self.body.column(0).any(has_flags)
    }

    /// Whether most lines have five bare words or more and, unlike phrases, no word comes twice.
    fn are_spaced_words(&self) -> bool {
        let is_bare = |line: &str| line.chars().all(|c| c.is_alphabetic() || c == ' ');
        let mut words = self.body.column(self.word).flat_map(str::split_whitespace);
        let mut seen = HashSet::default();
        self.partner.is_none()
            && self.most_words(|line| has_words(line, 5) && is_bare(line))
            && words.by_ref().take(100).all(|word| seen.insert(word.to_lowercase()))
    }

    /// Whether a quarter of the words or more have a marker, which is too few for rule 3.
    fn are_partly_marked(&self) -> bool {
        let marked =
            self.body.column(self.word).filter(|word| without_marker(word).is_some()).count();
        self.is_quarter(marked)
    }

    /// What follows the first word of most entries, where a clue seems to come after it, as in
    /// `otter-a river animal`, `Otter. It swims.`, `OTTER it swims` and `abate v. to lessen`.
    fn mark_before_clues(&self) -> Option<Separator<'static>> {
        let is_followed_by = |mark, word: &str| {
            let halves = word.split_once(mark);
            halves.is_some_and(|(first, clue)| !first.contains(' ') && has_words(clue, 2))
        };
        let is_set_apart = |word: &str| {
            let Some((first, rest)) = word.split_once(' ') else { return false };
            let is_in_capitals = first.chars().all(char::is_uppercase) && first.chars().count() > 1;
            is_in_capitals && rest.contains(char::is_lowercase)
                || ["n.", "v.", "adj.", "adv."].iter().any(|label| rest.starts_with(label))
        };
        let mark =
            ["-", ". "].into_iter().find(|&mark| self.most_words(|it| is_followed_by(mark, it)));
        mark.map(Separator::Mark)
            .or_else(|| self.most_words(is_set_apart).then_some(Separator::SPACE))
    }
}

/// The options that split each line at `mark` into these `columns`.
fn split_at(mark: Separator, columns: &str) -> String {
    format!("--separator {} --columns {columns}", mark.typed())
}

fn is_numbered(text: &str) -> bool {
    text.starts_with(char::is_numeric) && without_marker(text).is_some()
}

/// Whether `word` is like `fig 2. pear`.
fn holds_next_number(word: &str) -> bool {
    word.split_whitespace().skip(1).take(TOP_ROWS).any(is_numbered) && !word.ends_with(['.', ')'])
}
