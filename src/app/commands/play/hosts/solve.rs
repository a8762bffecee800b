//! `--solve`: the loop in which the player holds the secret and Parlor guesses.

use std::rc::Rc;

use anyhow::Result;

use crate::app::session::Session;
use crate::console::{Progress, Prompt, Subject};
use crate::games::Game;
use crate::games::breaker::{Breaker, Finding};
use crate::text::folded;

enum Reply<Answer> {
    Answer(Answer),
    Aside(String),
    Undo,
}

pub(super) fn solve<G: Game, B: Breaker + 'static>(
    session: &mut Session,
    settings: &G::Settings,
    new_breaker: fn(&mut Session, &G::Settings) -> Result<B>,
) -> Result<()> {
    let mut breaker = new_breaker(session, settings)?;
    let settings = settings.clone();
    session.rematch = Some(Rc::new(move |session| solve::<G, B>(session, &settings, new_breaker)));

    let stray = session.hooks.stray_command;
    let console = &mut session.console;
    let help = format!("{}\nType undo to take an answer back, or quit to stop.", breaker.rules());
    console.say(&help)?;
    let prompt = Prompt::new(G::NAME, Subject::Move, help)
        .offering(breaker.vocabulary().into_iter().chain(["undo"]));

    let mut answers = 0u32;
    let mut must_ask = true;
    loop {
        if must_ask {
            let question = breaker.ask(&console.watch(Progress::Hidden)?)?;
            console.say(question)?;
        }
        let reply = console.ask(&prompt, |line| match (folded(line).as_str(), answers) {
            ("undo", 0) => Err("There is no answer to take back yet.".into()),
            ("undo", _) => Ok(Reply::Undo),
            ("hint" | "clue" | "giveup" | "give up", _) => {
                Err("I am the one guessing here. Answer me, or type quit to stop.".into())
            }
            (words, _) => match breaker.aside(words) {
                Some(aside) => Ok(Reply::Aside(aside)),
                None => {
                    breaker.parse(line).map(Reply::Answer).map_err(|why| stray(line).unwrap_or(why))
                }
            },
        })?;
        must_ask = !matches!(reply, Some(Reply::Aside(_)));
        match reply {
            None => return Ok(()),
            Some(Reply::Aside(aside)) => console.say(aside)?,
            Some(Reply::Undo) => {
                breaker.unlearn();
                console.say(format!("Answer {answers} is taken back."))?;
                answers -= 1;
            }
            Some(Reply::Answer(answer)) => {
                answers += 1;
                let finding = breaker.learn(answer, &console.watch(Progress::Hidden)?)?;
                match finding {
                    Finding::Over { last_words } => return Ok(console.say(last_words)?),
                    Finding::StillLooking { remark: Some(remark) } => console.say(remark)?,
                    Finding::StillLooking { remark: None } => {}
                }
            }
        }
    }
}
