//! Rule 7: what each column of a word list or a vocabulary holds.

use super::ambiguity;
use super::refusal::unknown_columns;
use super::titles::Body;
use crate::files::known_titles::{Meaning, is_language_code, meaning};
use crate::files::options::Role;
use crate::files::report::{FileProblem, Report};
use crate::files::request::{Purpose, Request};
use crate::files::table::{Row, Table, usual};
use crate::text::{counted, joined};

/// The entries of a table, and the role of each column.
pub(crate) struct Plan<'a> {
    pub(crate) body: Body<'a>,
    pub(crate) roles: Vec<Role>,
}

impl<'a> Plan<'a> {
    /// Follows rules 6 and 7, and refuses by rule 9 what they leave open.
    pub(crate) fn new(
        table: &'a Table,
        request: &Request,
        report: &mut Report,
    ) -> Result<Self, FileProblem> {
        let body = Body::of(table, request, report);
        if body.sample.is_empty() {
            return Err(Self::no_entries(request.purpose));
        }
        let Some(roles) = request.roles.clone() else {
            ambiguity::check_labels(&body)?;
            let roles = find_roles(&body, request.purpose)
                .ok_or_else(|| unknown_columns(&body, request.purpose))?;
            ambiguity::check_rows(&body, &roles, request, report)?;
            return Ok(Self { body, roles });
        };
        if roles.iter().position(|&role| role == Role::Word) >= Some(body.width()) {
            let (named, found) = (roles.len(), counted(body.width() as u64, "column"));
            return Err(FileProblem::new(format!(
                "--columns names {named}, but the file has {found}"
            )));
        }
        Ok(Self { body, roles })
    }

    /// The error for a file with nothing to use.
    pub(crate) fn no_entries(purpose: Purpose) -> FileProblem {
        FileProblem::new(match purpose {
            Purpose::Words => "no usable entries; expected one word or phrase a line",
            Purpose::Pairs => {
                "no usable entries; expected `word|translation` on each line, as in `hello|ahoy`"
            }
            Purpose::Names => "no usable entries; expected one name a line",
        })
    }

    /// The first column that has `role`.
    pub(crate) fn place(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&it| it == role)
    }

    /// The format, titles and columns, as `words` shows them.
    pub(crate) fn description(&self, purpose: Purpose) -> String {
        let name = |role: &Role| match role {
            Role::Word if purpose == Purpose::Pairs => "key",
            Role::Word => "word",
            Role::Clue => "clue",
            Role::Category => "category",
            Role::Level => "level",
            Role::Translation => "translation",
            Role::Ignored => "-",
        };
        let mut description = self.body.table.format.clone();
        if self.body.table.has_headings() {
            description += " with categories";
        }
        if let Some(line) = self.body.title_line {
            description += &format!("; titles on line {line}");
        }
        description + "; columns " + &joined(self.roles.iter().map(name), ",")
    }
}

/// The role of each column, by its title or else by its place, unless that leaves a doubt.
fn find_roles(body: &Body, purpose: Purpose) -> Option<Vec<Role>> {
    let meanings: Vec<_> = (0..body.width()).map(|at| meaning_of_column(body, at)).collect();
    let titled = |wanted| {
        let columns = meanings.iter().enumerate();
        columns.filter(move |&(_, &meaning)| meaning == Some(wanted)).map(|(at, _)| at)
    };
    let first = |wanted| titled(wanted).next();
    let open = open_columns(body, &meanings, purpose);

    // The first of two languages is the word, and so is one that comes before any open column.
    let mut languages = titled(Meaning::Language).peekable();
    let has_two_languages = titled(Meaning::Language).count() > 1;
    let is_word =
        |language: &usize| has_two_languages || open.first().is_none_or(|at| language < at);
    let word =
        first(Meaning::Word).or(first(Meaning::Answer)).or_else(|| languages.next_if(is_word));
    let translation = first(Meaning::Translation).or(languages.next());
    let partner = match purpose {
        Purpose::Pairs => translation.or(first(Meaning::Clue)),
        _ => first(Meaning::Clue).or(translation).or(first(Meaning::Example)),
    };

    // Open columns take the roles that no title has, if there are just enough of them.
    let (word, partner) = match (word, partner, &open[..]) {
        (Some(_), None, _) if titled(Meaning::Word).count() > 1 => return None,
        (Some(word), None, &[other]) => (word, Some(other)),
        (Some(_), None, [_, _, ..]) if purpose == Purpose::Pairs => return None,
        (Some(word), partner, _) | (None, partner, &[word]) => (word, partner),
        (None, None, &[word, other]) => (word, Some(other)),
        (None, None, []) if body.titles.is_empty() => (0, None),
        _ => return None,
    };

    let places = match purpose {
        Purpose::Pairs => vec![(Some(word), Role::Word), (partner, Role::Translation)],
        _ => vec![
            (Some(word), Role::Word),
            (partner, Role::Clue),
            (first(Meaning::Category), Role::Category),
            (first(Meaning::Level), Role::Level),
        ],
    };
    let mut roles = Vec::new();
    for (at, role) in places.into_iter().filter_map(|(at, role)| Some((at?, role))) {
        roles.resize(roles.len().max(at + 1), Role::Ignored);
        roles[at] = role;
    }
    Some(roles)
}

fn meaning_of_column(body: &Body, at: usize) -> Option<Meaning> {
    let title = body.titles.get(at)?;
    meaning(title).or(is_language_code(title).then_some(Meaning::Language))
}

/// The columns that count, though no title says what they hold.
fn open_columns(body: &Body, meanings: &[Option<Meaning>], purpose: Purpose) -> Vec<usize> {
    let is_open = |&at: &usize| matches!(meanings[at], None | Some(Meaning::Subject));
    let columns = (0..meanings.len()).filter(is_open);
    let mut open: Vec<_> = columns.clone().filter(|&at| body.is_text(at)).collect();
    if !body.titles.is_empty() {
        return open;
    }
    if purpose == Purpose::Pairs && open.len() < 2 {
        // As in `ten|10`, a key or a translation may be a number.
        open = columns.filter(|&at| body.column(at).next().is_some()).collect();
    }
    // A few lines with a cell too many, as in `hello|ahoy|avast`, make no column.
    let usual_len = usual(body.sample.iter().map(Row::len));
    if body.table.origin.is_separator() && open.get(2).is_some_and(|&third| third >= usual_len) {
        open.truncate(2);
    }
    open
}
