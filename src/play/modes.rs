//! Options that turn a game's command into something other than a game.

use std::rc::Rc;

use anyhow::Result;

use super::solve::solve;
use crate::console::Progress;
use crate::games::Game;
use crate::games::guess::{self, Guess, NumberBreaker};
use crate::games::mastermind::{self, CodeBreaker, Mastermind};
use crate::session::{Rematch, Session};

pub(super) trait Modes<G: Game>: clap::Args {
    /// What to do instead of playing, if one of these options was given.
    fn instead(self, settings: G::Settings) -> Option<Rematch>;
}

#[derive(clap::Args)]
pub(super) struct NoModes {}

impl<G: Game> Modes<G> for NoModes {
    fn instead(self, _: G::Settings) -> Option<Rematch> {
        None
    }
}

#[derive(clap::Args)]
pub(super) struct GuessModes {
    /// You think of the number, and Parlor finds it
    #[arg(long, conflicts_with = "secret")]
    solve: bool,
}

impl Modes<Guess> for GuessModes {
    fn instead(self, settings: guess::Settings) -> Option<Rematch> {
        let run = move |session: &mut Session| {
            solve(&mut session.console, Guess::NAME, NumberBreaker::new(&settings)?)
        };
        self.solve.then(|| Rc::new(run) as Rematch)
    }
}

#[derive(clap::Args)]
pub(super) struct MastermindModes {
    /// You think of the code, and Parlor breaks it
    #[arg(long, conflicts_with_all = ["secret", "tries"])]
    solve: bool,
    /// Play every code, and show how many guesses the strategy takes
    #[arg(long, conflicts_with_all = ["secret", "tries", "solve"])]
    analyze: bool,
}

impl Modes<Mastermind> for MastermindModes {
    fn instead(self, settings: mastermind::Settings) -> Option<Rematch> {
        if self.solve {
            Some(Rc::new(move |session| {
                solve(&mut session.console, Mastermind::NAME, CodeBreaker::new(&settings)?)
            }))
        } else if self.analyze {
            Some(Rc::new(move |session| analyze(session, &settings)))
        } else {
            None
        }
    }
}

fn analyze(session: &mut Session, settings: &mastermind::Settings) -> Result<()> {
    let report = mastermind::analysis(settings, &session.console.watch(Progress::Shown)?)?;
    Ok(session.console.say(report)?)
}
