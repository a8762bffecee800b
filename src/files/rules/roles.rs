//! Rule 7: what each column of a word list or a vocabulary holds.

use super::ambiguity::{self, refuse_other_columns};
use super::titles::Body;
use crate::files::known_titles::{Meaning, is_language_code, meaning};
use crate::files::options::Role;
use crate::files::report::{FileProblem, Report};
use crate::files::request::{Purpose, Request};
use crate::files::table::Table;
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
            let roles = find_roles(&body, request.purpose)?;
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

/// The role of each column, by its title or else by its place.
fn find_roles(body: &Body, purpose: Purpose) -> Result<Vec<Role>, FileProblem> {
    let width = body.width();
    let title = |at: usize| body.titles.get(at).copied().unwrap_or_default();
    let meaning_of = |at| {
        meaning(title(at)).or_else(|| is_language_code(title(at)).then_some(Meaning::Language))
    };
    let meanings: Vec<_> = (0..width).map(meaning_of).collect();
    let titled =
        |wanted| -> Vec<usize> { (0..width).filter(|&at| meanings[at] == Some(wanted)).collect() };
    let first = |wanted| titled(wanted).first().copied();

    // The columns that count, though no title says what they hold.
    let is_open = |&at: &usize| matches!(meanings[at], None | Some(Meaning::Subject));
    let mut open: Vec<_> = (0..width).filter(is_open).filter(|&at| body.is_text(at)).collect();
    if purpose == Purpose::Pairs && open.len() < 2 && body.titles.is_empty() {
        // As in `ten|10`, a key or a translation may be a number.
        open = (0..width).filter(|&at| body.column(at).next().is_some()).collect();
    }
    // Beyond the columns that most rows have, a few stray cells are no column.
    if body.titles.is_empty() && open.len() > 2 && open[1] + 1 >= body.usual_len() {
        open.truncate(2);
    }

    let mut languages = titled(Meaning::Language);
    let mut word = first(Meaning::Word).or(first(Meaning::Answer));
    let opens_row = |language: usize| open.first().is_none_or(|&other| language < other);
    if word.is_none() && (languages.len() > 1 || languages.first().is_some_and(|&at| opens_row(at)))
    {
        word = Some(languages.remove(0));
    }
    let (clue, translation) = (first(Meaning::Clue), first(Meaning::Translation));
    let language = languages.first().copied();
    let mut partner = match purpose {
        Purpose::Pairs => translation.or(language).or(clue),
        _ => clue.or(translation).or(language).or(first(Meaning::Example)),
    };

    let is_settled = match (word, partner) {
        (Some(_), None) if purpose == Purpose::Pairs => open.len() <= 1,
        (Some(_), _) => titled(Meaning::Word).len() <= 1 || partner.is_some(),
        (None, Some(_)) => open.len() == 1,
        (None, None) => open.len() <= 2,
    };
    if !is_settled {
        return Err(refuse_other_columns(body, purpose));
    }
    let word = match word {
        Some(word) => word,
        None if open.is_empty() && body.titles.is_empty() => 0,
        None if open.is_empty() => return Err(refuse_other_columns(body, purpose)),
        None => open.remove(0),
    };
    if let (None, &[other]) = (partner, &open[..]) {
        partner = Some(other);
    }

    let mut roles = vec![Role::Ignored; width];
    let mut assign =
        |column: Option<usize>, role| column.into_iter().for_each(|at| roles[at] = role);
    assign(Some(word), Role::Word);
    if purpose == Purpose::Pairs {
        assign(partner, Role::Translation);
    } else {
        assign(partner, Role::Clue);
        assign(first(Meaning::Category), Role::Category);
        assign(first(Meaning::Level), Role::Level);
    }
    while roles.pop_if(|role| *role == Role::Ignored).is_some() {}
    Ok(roles)
}
