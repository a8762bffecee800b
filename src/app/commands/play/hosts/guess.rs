//! Deals `guess`, and runs its `--solve`.

use anyhow::Result;

use super::solve::solve;
use super::{Hosted, Modes, SECRET_OPTIONS};
use crate::app::session::Session;
use crate::games::guess::{Guess, NumberBreaker, Settings};

impl Hosted for Guess {
    fn draw(session: &mut Session, settings: &Settings) -> Result<Self> {
        Guess::draw(settings, &mut session.dealer.dice)
    }

    fn choose(_: &mut Session, settings: &Settings, secret: &str) -> Result<Self> {
        Guess::with_secret(settings, secret)
    }

    fn secret_rules(settings: &Settings) -> Result<String> {
        Guess::secret_rules(settings)
    }
}

#[derive(clap::Args)]
pub(crate) struct GuessModes {
    /// You think of the number, and Parlor finds it
    #[arg(long, conflicts_with_all = SECRET_OPTIONS)]
    solve: bool,
}

impl Modes<Guess> for GuessModes {
    fn run(self, session: &mut Session, settings: &Settings) -> Option<Result<()>> {
        self.solve.then(|| {
            solve::<Guess, _>(session, settings, |_, settings| NumberBreaker::new(settings))
        })
    }
}
