//! The `parlor> ` prompt: one loop for terminals and scripts alike.

mod completion;
mod greeting;
mod spelling;
mod words;

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::rc::Rc;

use anyhow::{Result, bail};
use clap::{ArgMatches, CommandFactory, FromArgMatches};

pub(crate) use completion::complete;
pub(crate) use words::{as_typed, split};

use crate::app::cli::{self, AtPrompt, PromptLine, Unparsed};
use crate::app::session::{Caller, Seat, Session};
use crate::console::{Completer, Prompt, Stop, Subject};
use crate::monitor::Canceled;

/// How wide help is in a script, whose output must not depend on any terminal.
const SCRIPT_WIDTH: usize = 80;

pub(crate) fn run(session: &mut Session) -> Result<(), Stop> {
    let mut grammar =
        PromptLine::command().term_width(session.console.screen_width().unwrap_or(SCRIPT_WIDTH));
    grammar.build();
    let mut prompt = Prompt::new("parlor", Subject::Command, cli::help::main_commands(&grammar));
    if session.console.is_interactive() {
        greeting::banner(session, &grammar)?;
    }
    loop {
        if session.console.is_interactive() {
            prompt = prompt.completed_by(completer(session, &grammar));
        }
        let Some(line) =
            session.console.ask(&prompt, |line| Ok::<_, Infallible>(line.to_owned()))?
        else {
            return Ok(());
        };
        let result = execute(session, &mut grammar, &line);
        if session.console.recover(result)? == Some(ControlFlow::Break(())) {
            return Ok(());
        }
    }
}

fn player_names(session: &mut Session) -> Vec<String> {
    let players = session.store.players().unwrap_or_default();
    players.into_iter().map(|player| player.name).collect()
}

fn completer(session: &mut Session, grammar: &clap::Command) -> Completer {
    let names = player_names(session);
    let grammar = grammar.clone();
    Rc::new(move |typed| complete(&grammar, &names, typed))
}

fn execute(
    session: &mut Session,
    grammar: &mut clap::Command,
    line: &str,
) -> Result<ControlFlow<()>> {
    let words = split(grammar, line, || player_names(session))?;
    let matches = match cli::parse(grammar, words, Caller::Shell) {
        Ok(matches) => matches,
        Err(Unparsed::Answer(help)) => {
            let help = session.console.palette().render(&help);
            session.console.say(help.trim_end())?;
            return Ok(ControlFlow::Continue(()));
        }
        Err(Unparsed::Mistake(advice)) => bail!(advice),
    };
    let result = obey(session, PromptLine::from_arg_matches(&matches)?);
    // A command that failed may have been a slip for one with a secret, as `hangman secrt pizza` is.
    let has_failed =
        result.as_ref().is_err_and(|error| !error.is::<Stop>() && !error.is::<Canceled>());
    if !has_failed && !is_private(&matches) {
        session.console.remember(Subject::Command, line);
    }
    result
}

/// Whether a command gives a secret, or names someone who is to be forgotten.
fn is_private(matches: &ArgMatches) -> bool {
    let secret = matches.try_get_raw("secret").ok().flatten();
    secret.is_some_and(|values| values.len() > 0)
        || matches.subcommand().is_some_and(|(name, inner)| name == "forget" || is_private(inner))
}

fn obey(session: &mut Session, line: PromptLine) -> Result<ControlFlow<()>> {
    if let Some(seed) = line.shared.seed {
        session.dealer.reseed(seed);
    }
    match line.command {
        AtPrompt::Quit => return Ok(ControlFlow::Break(())),
        AtPrompt::Seed { number } => {
            session.dealer.reseed(number);
            session.console.say(format!("The seed is {number}."))?;
        }
        AtPrompt::Any(command) => {
            let name = line.shared.player.as_deref().filter(|_| command.heeds_player());
            let result =
                as_player(session, name, |session| cli::run(session, *command, &line.shared, run));
            // A canceled command leaves the recording, but the seed that it set still holds.
            if let Some(seed) = line.shared.seed
                && result.as_ref().is_err_and(anyhow::Error::is::<Canceled>)
            {
                session.console.recover(result)?;
                session.console.record(&format!("seed {seed}"))?;
            } else {
                result?;
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// Runs one command as the named player.
fn as_player(
    session: &mut Session,
    name: Option<&str>,
    command: impl FnOnce(&mut Session) -> Result<()>,
) -> Result<()> {
    let Some(name) = name else { return command(session) };
    let visitor = Seat::Player(session.find_player(name)?);
    if visitor != session.seat {
        session.hide_answers()?;
    }
    let owner = std::mem::replace(&mut session.seat, visitor.clone());
    let result = command(session);
    // The command itself may have signed someone in or out, and that stands.
    if session.seat == visitor {
        session.seat = owner;
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::console::{OnMistake, Recorder};
    use crate::fuzzing::scripted;

    #[test]
    fn a_new_game_needs_only_its_file_and_its_row() {
        let script = [
            ("help", "cups        Find the ball"),
            ("help cups", "--daily"),
            ("cups --secret left\nright\nquit\nresume", "Resuming cups after 1 guess"),
            ("hint\nleft\nreview", "2. left: found [hinted]"),
            ("join Ann\nagain\ngiveup", "That win at cups is now yours."),
            ("daily cups\ngiveup\ndaily", "cups        played, not solved"),
            ("join Bob\nmatch cups Ann Bob --deal --rounds 1\ngiveup\ngiveup", "Match over."),
            ("scores --by match --format csv", "Ann,Bob,cups,0,0,1"),
            ("register --edit\n9\ncups\nok\nplayers --format csv", ",cups,"),
        ];
        let lines: String = script.iter().map(|(lines, _)| format!("{lines}\n")).collect();
        let (mut session, screen) = scripted((lines + "quit\n").into(), OnMistake::Bail);
        run(&mut session).unwrap();
        let screen = screen.text();
        for (_, expected) in script {
            assert!(screen.contains(expected), "no {expected:?} in:\n{screen}");
        }
    }

    #[test]
    fn a_canceled_hint_is_not_recorded() {
        let tape = tempfile::NamedTempFile::new().unwrap();
        let script = "mastermind --pegs 5\nRRGGB\nhint\nquit\nquit\n";
        let (mut session, _) = scripted(script.into(), OnMistake::Bail);
        session.console.record_to(Recorder::create(tape.path(), 0, &[]).unwrap());
        session.console.lose_patience_after(0);
        run(&mut session).unwrap();
        let recorded = std::fs::read_to_string(tape.path()).unwrap();
        assert_eq!(
            recorded,
            format!("seed 0 # recorded by Parlor\n{}", script.replace("hint\n", ""))
        );
    }
}
