//! The form: asks the questions, shows the review page, and saves only on `ok`.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::{Context, Result, bail};

use super::questions::{Kind, NAME, Need, QUESTIONS, Question, shown};
use crate::app::names::unquoted;
use crate::app::session::{Seat, Session};
use crate::console::{Prompt, Subject};
use crate::store::{Answer, Answers, Player, Registration, Store};
use crate::text::layout;
use crate::text::style;
use crate::text::{BadArguments, quoted};

const CHOICES: &str = "Type ok to save, a number to change that answer, resubmit to go through them all, or quit to save nothing.";

/// Takes a newcomer through the form. Gives the player, now signed in, unless they quit.
pub(crate) fn new_player(session: &mut Session) -> Result<Option<Player>> {
    session.hide_answers()?;
    fill_in(session, Answers::new())
}

/// Takes a newcomer through the rest of the form, once they have given their name.
pub(super) fn new_player_called(session: &mut Session, typed: &str) -> Result<()> {
    let typed = unquoted(typed);
    let name = Kind::Name.parse(typed.trim()).map_err(BadArguments)?;
    if let Some(holder) = holder(&mut session.store, typed) {
        bail!("{0} is taken; type login {0} if that is you, or pick another name", holder.name);
    }
    session.hide_answers()?;
    session.console.say(format!("Hello, {}! That answers the first question.", shown(&name)))?;
    fill_in(session, [(NAME.into(), name)].into()).map(drop)
}

/// Whoever has `name` already. A store that cannot be read is reported when the form is saved.
fn holder(store: &mut Store, name: &str) -> Option<Player> {
    store.player_named(name).unwrap_or(None)
}

/// Asks the questions that follow the first few, which `answers` has.
fn fill_in(session: &mut Session, answers: Answers) -> Result<Option<Player>> {
    session.console.say(format!(
        "{} questions, then a chance to change any answer. Type quit to leave.",
        QUESTIONS.len()
    ))?;
    let mut form = Form { session, editing: None, answers };
    match form.ask_from(form.answers.len(), Blank::Skips)? {
        Continue(()) => form.review(),
        Break(Quit) => form.abandon(),
    }
}

/// Opens the review page for the signed-in player.
pub(super) fn edit(session: &mut Session) -> Result<()> {
    let player = session.player()?.context("no one is signed in; type join and your name")?;
    Form { session, answers: form_of(&player), editing: Some(player) }.review().map(drop)
}

/// All of a player's answers, the name among them.
pub(crate) fn form_of(player: &Player) -> Answers {
    let mut answers = player.answers.clone();
    answers.insert(NAME.into(), Answer::Text(player.name.clone()));
    answers
}

struct Form<'a> {
    session: &'a mut Session,
    editing: Option<Player>,
    answers: Answers,
}

/// What a blank line does to a question.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Blank {
    /// Leaves it unanswered, if it is optional.
    Skips,
    Keeps,
}

/// The user has left the form.
struct Quit;

enum Choice {
    Save,
    Resubmit,
    Change(usize),
}

impl Form<'_> {
    fn ask_from(&mut self, first: usize, blank: Blank) -> Result<ControlFlow<Quit>> {
        for index in first..QUESTIONS.len() {
            if self.ask(index, blank)?.is_break() {
                return Ok(Break(Quit));
            }
        }
        Ok(Continue(()))
    }

    fn ask(&mut self, index: usize, blank: Blank) -> Result<ControlFlow<Quit>> {
        let question = &QUESTIONS[index];
        let default = self.answers.get(question.field).filter(|_| blank == Blank::Keeps);
        let wording = wording(index, default);
        let Session { console, store, .. } = &mut *self.session;
        console.say(&wording)?;

        let help =
            format!("{wording}\n{} Type quit to leave without saving.", question.kind.guidance());
        let prompt =
            Prompt::new("register", Subject::Personal, help).offering(question.kind.choices());
        let own_id = self.editing.as_ref().map(|player| player.id);
        let answer = console.ask(&prompt, |line| {
            let holder = (question.kind == Kind::Name).then(|| holder(store, line)).flatten();
            match holder.filter(|holder| Some(holder.id) != own_id) {
                Some(holder) => Err(format!(
                    "{} is taken. Pick another name, or quit and type login.",
                    holder.name
                )),
                None => parse(question, line, default),
            }
        })?;
        let Some(answer) = answer else { return Ok(Break(Quit)) };
        match answer {
            Some(answer) => self.answers.insert(question.field.into(), answer),
            None => self.answers.remove(question.field),
        };
        Ok(Continue(()))
    }

    fn review(mut self) -> Result<Option<Player>> {
        let prompt =
            Prompt::new("register", Subject::Personal, CHOICES).offering(["ok", "resubmit"]);
        loop {
            self.session.console.say(format!("{}\n{CHOICES}", page(&self.answers)))?;
            let flow = match self.session.console.ask(&prompt, choice)? {
                None => Break(Quit),
                Some(Choice::Change(index)) => self.ask(index, Blank::Skips)?,
                Some(Choice::Resubmit) => {
                    self.session.console.say("A blank line keeps the answer in brackets.")?;
                    self.ask_from(0, Blank::Keeps)?
                }
                Some(Choice::Save) => match self.save()? {
                    Some(player) => return Ok(Some(player)),
                    None => Continue(()),
                },
            };
            if flow.is_break() {
                return self.abandon();
            }
        }
    }

    /// Saves and signs in, or says why not and leaves the form as it is.
    fn save(&mut self) -> Result<Option<Player>> {
        let mut answers = self.answers.clone();
        let name = answers.remove(NAME).as_ref().map(shown).context("the form has no name")?;
        let Session { console, store, clock, seat, .. } = &mut *self.session;
        let registration = match &self.editing {
            Some(player) => store.amend(player, &name, &answers),
            None => store.register(&name, &answers, clock.now()),
        };
        match registration {
            Ok(Registration::Saved(player)) => {
                let news = if self.editing.is_some() {
                    format!("Your answers are saved, {name}.")
                } else {
                    *seat = Seat::Player(player.clone());
                    format!(
                        "Welcome, {name}! You are registered as of {}, and signed in.",
                        clock.show(player.registered_at)
                    )
                };
                console.say(style::good(&news))?;
                return Ok(Some(player));
            }
            Ok(Registration::Erased) => {
                bail!("this player was erased while the form was open, so nothing was saved")
            }
            Ok(Registration::NameTaken) => {
                console.refuse(format!(
                    "Someone has just registered as {name}. Type 1 to pick another name."
                ))?;
            }
            Err(error) => console
                .fail(format!("{error}. Your answers are still here: type ok to try again."))?,
        }
        Ok(None)
    }

    fn abandon(self) -> Result<Option<Player>> {
        self.session.console.say("Nothing was saved.")?;
        Ok(None)
    }
}

/// The answer in `line`, which is `None` for a skipped question.
fn parse(
    question: &Question,
    line: &str,
    default: Option<&Answer>,
) -> Result<Option<Answer>, String> {
    match (line, default, question.need) {
        ("", Some(default), _) => Ok(Some(default.clone())),
        ("", None, Need::Optional) | ("-", Some(_), Need::Optional) => Ok(None),
        ("", None, Need::Required) => {
            Err(format!("This one needs an answer. {}", question.kind.guidance()))
        }
        _ => question.kind.parse(line).map(Some),
    }
}

fn wording(index: usize, default: Option<&Answer>) -> String {
    let question = &QUESTIONS[index];
    let mut wording = style::strong(&format!("{}. {}", index + 1, question.label)).to_string();
    if let Some(default) = default {
        wording += &format!(" [{}]", shown(default));
    }
    wording += match (question.need, default, question.kind) {
        (Need::Optional, Some(_), _) => " (- removes it)",
        (Need::Optional, None, _) => " (a blank line skips it)",
        (_, _, Kind::AnyOf(_)) => " (any of these with commas between, or none)",
        _ => "",
    };
    let choices =
        (1..).zip(question.kind.choices()).map(|(number, choice)| format!("{number} {choice}"));
    wording + &layout::flowed(choices)
}

fn page(answers: &Answers) -> String {
    let entry = |(number, question): (u8, &Question)| {
        (
            format!("{number:>2}. {}", question.label),
            answers.get(question.field).map_or("(blank)".into(), shown),
        )
    };
    let entries: Vec<_> = (1..).zip(&QUESTIONS).map(entry).collect();
    format!("{}\n{}", style::strong("Your answers"), layout::glossary(&entries))
}

fn choice(line: &str) -> Result<Choice, String> {
    match (line.to_lowercase().as_str(), line.parse::<usize>()) {
        ("ok" | "save", _) => Ok(Choice::Save),
        ("resubmit", _) => Ok(Choice::Resubmit),
        ("", _) => Err(CHOICES.into()),
        (_, Ok(number)) if (1..=QUESTIONS.len()).contains(&number) => {
            Ok(Choice::Change(number - 1))
        }
        _ => Err(format!(
            "{} is not a choice here. Type ok, a number from 1 to {}, resubmit or quit.",
            quoted(line),
            QUESTIONS.len()
        )),
    }
}
