//! The lines on which every layout is tried, and what is wanted of them.

use super::outline::Outline;
use crate::files::evidence::column::Share;
use crate::files::evidence::fields::{Fields, Separator};
use crate::files::request::Request;
use crate::files::role::{Purpose, Role};
use crate::files::text::{Line, Lines, SAMPLED_HEAD};

/// The number of columns that the user has named, or that the purpose needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Anything,
    OneColumn,
    /// Several, each of them words.
    AllWords,
    Columns(usize),
}

pub(super) struct Sample<'a> {
    pub(super) purpose: Purpose,
    pub(super) wanted: Wanted,
    pub(super) outline: Outline,
    /// The first lines as they were typed.
    pub(super) typed_head: Vec<Line<'a>>,
    /// The same lines without their headings and bullets.
    pub(super) head: Vec<Line<'a>>,
    /// Those, and more from all over the file.
    pub(super) lines: Vec<Line<'a>>,
    /// The bar or tab that divides most lines. No other separator is then worth a trial.
    pub(super) unmistakable_separator: Option<Separator<'a>>,
}

impl<'a> Sample<'a> {
    pub(super) fn of(lines: &Lines<'a>, request: &Request) -> Self {
        let wanted = match (request.roles.as_deref(), request.purpose) {
            (roles, Purpose::Pairs) => Wanted::Columns(roles.map_or(2, <[_]>::len)),
            (None, _) => Wanted::Anything,
            (Some([_]), _) => Wanted::OneColumn,
            (Some(roles), _) if roles.iter().all(|&role| role == Role::Word) => Wanted::AllWords,
            (Some(roles), _) => Wanted::Columns(roles.len()),
        };
        let typed = lines.clone().sample();
        let typed_head = typed[..typed.len().min(SAMPLED_HEAD)].to_vec();
        let outline = Outline::of(&typed, &typed_head, request);
        let [head, mut lines]: [Vec<_>; 2] =
            [&typed_head, &typed].map(|it| outline.apply(it.iter().copied()).collect());
        if request.purpose == Purpose::Words {
            // A line that can hold no word, such as the numbers of the columns, has no vote.
            lines.retain(|line| line.text.contains(char::is_alphabetic));
        }
        let (purpose, unmistakable_separator) = (request.purpose, None);
        let mut sample =
            Self { purpose, wanted, outline, typed_head, head, lines, unmistakable_separator };
        let divides_most =
            |&it: &_| Share::new(sample.divided_at(it).len(), sample.lines.len()).is_most();
        sample.unmistakable_separator =
            [Separator::BAR, Separator::TAB].into_iter().find(divides_most);
        sample
    }

    pub(super) fn share(&self, test: impl Fn(&'a str) -> bool) -> Share {
        Share::of(&self.lines, |line| test(line.text))
    }

    /// The lines that `separator` divides into two or more filled cells.
    pub(super) fn divided_at(&self, separator: Separator<'a>) -> Vec<&'a str> {
        let texts = self.lines.iter().map(|line| line.text);
        let marked = texts.filter(|text| separator.find(text).is_some());
        marked.filter(|text| Fields::new(text, separator).filled().nth(1).is_some()).collect()
    }

    /// Whether most lines that have `separator` look saved by a spreadsheet.
    pub(super) fn is_tight(&self, separator: Separator<'a>) -> bool {
        Share::of(&self.divided_at(separator), |text| separator.is_tight_in(text)).is_most()
    }

    /// The text of the only line, if there is just one.
    pub(super) fn only_line(&self) -> Option<&'a str> {
        if let [only] = self.lines[..] { Some(only.text) } else { None }
    }
}
