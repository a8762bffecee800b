//! `register --import`: adds a whole class from a roster, or no one.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail};

use super::questions::{Kind, NAME, QUESTIONS, Question, shown};
use crate::app::session::Session;
use crate::files::{ReadOptions, Roster, RosterRow};
use crate::store::{Answer, Answers};
use crate::text::layout::flowed;
use crate::text::{counted, folded, joined, listed, printable, quoted, style};

/// How many bad rows one error names.
const MOST_PROBLEMS: usize = 5;

/// The field of the form that rosters also call `Gender`.
const SEX: &str = "sex";

/// The players in a roster, all of whose answers are sound.
struct Class {
    players: Vec<(String, Answers)>,
    questions: Vec<&'static Question>,
}

pub(super) fn run(session: &mut Session, file: &Path, options: &ReadOptions) -> Result<()> {
    let class = Class::load(session, file, options)?;
    let skipped = session.store.enroll(&class.players, session.clock.now())?;
    let skipped: Vec<_> = skipped.iter().map(String::as_str).collect();
    let added = class.without(&skipped);
    class.tell_of_skipped(session, &skipped, "was")?;
    let news = format!("Registered {}.", headline(&added, file));
    session.console.say(class.report(&style::good(&news), &added))?;
    if !added.is_empty() {
        session
            .console
            .say("Type login and a name to play, and register --edit to fill in the rest.")?;
    }
    Ok(())
}

/// Says what [`run`] would do, and adds no one.
pub(super) fn preview(session: &mut Session, file: &Path, options: &ReadOptions) -> Result<()> {
    let class = Class::load(session, file, options)?;
    let players = session.store.players()?;
    let mut taken: HashSet<_> = players.iter().map(|player| folded(&player.name)).collect();
    let (added, skipped): (Vec<_>, Vec<_>) =
        class.names().partition(|name| taken.insert(folded(name)));
    class.tell_of_skipped(session, &skipped, "would be")?;
    let news = format!("This would register {}.", headline(&added, file));
    session.console.say(class.report(&news, &added))?;
    Ok(session.console.say("No one was added. To add them, leave out --dry-run.")?)
}

fn headline(added: &[&str], file: &Path) -> String {
    let file = file.display().to_string();
    format!("{} from {}", counted(added.len() as u64, "player"), printable(&file))
}

impl Class {
    /// Reads the roster, and warns of all in it that was guessed or will be left out.
    fn load(session: &mut Session, file: &Path, options: &ReadOptions) -> Result<Self> {
        let titles = QUESTIONS.each_ref().map(titles_of);
        let fields = titles.each_ref().map(Vec::as_slice);
        let roster =
            session.console.cancelable(|monitor| Roster::load(file, options, monitor, &fields))?;
        roster.reading.warnings.iter().try_for_each(|warning| session.console.warn(warning))?;
        if let Some(notes) = &roster.reading.notes {
            session.console.warn(format!("{}: {notes}", file.display()))?;
        }
        let unknown = listed(roster.other_titles.iter().map(|title| quoted(title)), "or");
        if !unknown.is_empty() {
            session
                .console
                .warn(format!("the form does not ask for {unknown}, so that is left out"))?;
        }

        let questions: Vec<_> = roster.fields.iter().filter_map(|&at| QUESTIONS.get(at)).collect();
        let (mut players, mut problems) = (Vec::new(), Vec::new());
        for row in &roster.rows {
            match player(row, &questions) {
                Ok(player) => players.push(player),
                Err(problem) => problems.push(format!("line {}: {problem}", row.line)),
            }
        }
        if !problems.is_empty() {
            let more = match problems.len().saturating_sub(MOST_PROBLEMS) {
                0 => String::new(),
                more => format!(" There is more to fix in {}.", counted(more as u64, "other row")),
            };
            let problems = joined(problems.iter().take(MOST_PROBLEMS), " Also ");
            let advice = "To leave a column out, name the columns with - for that one, as in --columns name,-";
            bail!("{}, {problems}{more} Nothing was imported. {advice}", file.display());
        }
        Ok(Self { players, questions })
    }

    fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.players.iter().map(|(name, _)| name.as_str())
    }

    /// The names that are not among `skipped`, which is in the roster's order. Of two that are
    /// alike, the later was skipped.
    fn without(&self, skipped: &[&str]) -> Vec<&str> {
        let mut skipped = skipped.iter().rev().peekable();
        let is_added = |name: &&str| skipped.next_if(|&other| other == name).is_none();
        let mut added: Vec<_> = self.names().rev().filter(is_added).collect();
        added.reverse();
        added
    }

    fn tell_of_skipped(&self, session: &mut Session, skipped: &[&str], verb: &str) -> Result<()> {
        let mut rows_by_name = HashMap::<_, u32>::new();
        self.names().for_each(|name| *rows_by_name.entry(folded(name)).or_default() += 1);
        for name in skipped {
            session.console.say(match rows_by_name.get(&folded(name)) {
                Some(2..) => format!(
                    "{name} is taken, and {verb} skipped. The roster repeats that name; to tell two apart, add an initial."
                ),
                _ => format!("{name} is already registered, and {verb} skipped."),
            })?;
        }
        Ok(())
    }

    /// The `news`, the columns that were read, and every name, so that a wrong one is seen at once.
    fn report(&self, news: &impl std::fmt::Display, added: &[&str]) -> String {
        let read = listed(self.questions.iter().map(|question| question.field), "and");
        format!("{news} Columns read: {read}.{}", flowed(added.iter().map(|&name| name.into())))
    }
}

/// The titles under which a roster may answer `question`.
fn titles_of(question: &Question) -> Vec<&'static str> {
    let mut titles = vec![question.field, question.label];
    if question.field == SEX {
        titles.push("gender");
    }
    titles
}

/// The name and the other answers in `row`, whose cells answer `questions`.
fn player(row: &RosterRow, questions: &[&Question]) -> Result<(String, Answers), String> {
    let mut answers = Answers::new();
    for (cell, question) in row.cells.iter().zip(questions) {
        if let Some(answer) =
            answer(cell, question).map_err(|why| format!("{}: {why}", question.label))?
        {
            answers.insert(question.field.into(), answer);
        }
    }
    let name = answers.remove(NAME).ok_or("the name is missing.")?;
    Ok((shown(&name), answers))
}

/// The answer in `cell`, which may be spelled as spreadsheets and school records spell it.
fn answer(cell: &str, question: &Question) -> Result<Option<Answer>, String> {
    let is_free_text = matches!(question.kind, Kind::Name | Kind::Text);
    let is_sex = question.field == SEX;
    let typed = match &*cell.to_lowercase() {
        "" | "n/a" | "#n/a" => return Ok(None),
        "na" | "nan" | "-" | "?" | "null" | "unknown" if !is_free_text => return Ok(None),
        "true" if question.kind == Kind::YesNo => "yes",
        "false" if question.kind == Kind::YesNo => "no",
        "girl" | "woman" if is_sex => "female",
        "boy" | "man" if is_sex => "male",
        "x" | "nonbinary" | "non-binary" if is_sex => "other",
        // The form's 1 is female, but in most records 1 is male.
        "0" | "1" | "2" if is_sex => {
            return Err(format!("{cell} could be either. Write female or male."));
        }
        _ => cell,
    };
    question.kind.parse(typed).map(Some)
}
