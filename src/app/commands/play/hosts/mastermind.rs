//! Deals Mastermind, and runs `--solve` and `--analyze`.

use anyhow::Result;
use serde_json::Value;

use super::solve::solve;
use super::{Hosted, Modes, SECRET_OPTIONS};
use crate::app::commands::export::{Export, Format};
use crate::app::commands::play::choices::Choice;
use crate::app::session::Session;
use crate::console::{Console, Progress, Stop};
use crate::games::mastermind::{
    CodeBreaker, Mastermind, MastermindSettings, Rules, StrategyReport,
};
use crate::store::SavedGame;

#[derive(clap::Args)]
pub(crate) struct MastermindModes {
    /// Parlor breaks your code, or helps you at a real board
    #[arg(long, conflicts_with_all = SECRET_OPTIONS, conflicts_with_all = ["puzzle", "level"])]
    solve: bool,
    /// Play every code, and count the guesses of the strategy
    #[arg(long, conflicts_with_all = SECRET_OPTIONS, conflicts_with_all = ["puzzle", "level", "solve"])]
    analyze: bool,
    /// Open every game of an analysis with this guess
    #[arg(long, value_name = "CODE", requires = "analyze")]
    #[arg(conflicts_with_all = SECRET_OPTIONS, conflicts_with_all = ["puzzle", "level", "solve"])]
    first: Option<String>,
    /// How to print an analysis; json gives the strategy as a tree, and csv each code's game
    #[arg(long, value_enum, ignore_case = true, requires = "analyze")]
    #[arg(conflicts_with_all = SECRET_OPTIONS, conflicts_with_all = ["puzzle", "level", "solve"])]
    format: Option<Format>,
}

impl Modes<Mastermind> for MastermindModes {
    fn run(self, session: &mut Session, settings: &MastermindSettings) -> Option<Result<()>> {
        if self.solve {
            return Some(solve::<Mastermind, _>(session, settings, |_, settings| {
                CodeBreaker::new(settings)
            }));
        }
        let (first, format) = (self.first.as_deref(), self.format.unwrap_or_default());
        self.analyze.then(|| analyze(&mut session.console, settings, first, format))
    }
}

impl Hosted for Mastermind {
    const DRAWING_OPTIONS: &'static [&'static str] = &["puzzle", "level"];

    fn leaves_secret_alone(option: &Choice) -> bool {
        let colors = option.value.as_ref().map(|names| names.to_string_lossy().split(',').count());
        let is_standard =
            colors.is_none_or(|colors| colors == usize::from(Rules::STANDARD.colors()));
        option.is_one_of(&["tries", "strategy", "digits"])
            || option.is_one_of(&["palette"]) && is_standard
    }

    fn draw(session: &mut Session, settings: &MastermindSettings) -> Result<Self> {
        let watch = session.console.watch(Progress::Hidden)?;
        Mastermind::draw(settings, &mut session.dealer.dice, &watch)
    }

    fn choose(session: &mut Session, settings: &MastermindSettings, secret: &str) -> Result<Self> {
        let watch = session.console.watch(Progress::Hidden)?;
        Mastermind::with_secret(settings, secret, &mut session.dealer.dice, &watch)
    }

    fn secret_rules(settings: &MastermindSettings) -> Result<String> {
        Mastermind::secret_rules(settings)
    }

    fn restore(_: &mut Session, settings: &MastermindSettings, saved: &SavedGame) -> Result<Self> {
        Mastermind::restore(settings, &saved.secret, saved.context.as_deref())
    }
}

fn analyze(
    console: &mut Console,
    settings: &MastermindSettings,
    first: Option<&str>,
    format: Format,
) -> Result<()> {
    let report = StrategyReport::new(settings, first, &console.watch(Progress::Shown)?)?;
    match format.export() {
        None => console.say(report.summary())?,
        Some(Export::Json) => report.write_json(console.output()).map_err(Stop::Output)?,
        Some(export) => {
            let row = |(code, moves): (String, Vec<String>)| -> [Value; 4] {
                let is_won = moves.last() == Some(&code);
                [code.into(), moves.len().into(), moves.into(), is_won.into()]
            };
            let rows = report.games().map(row);
            if report.is_limited() {
                export.write(console, &["code", "guesses", "moves", "won"], rows)?;
            } else {
                let rows = rows.map(|[code, guesses, moves, _]| [code, guesses, moves]);
                export.write(console, &["code", "guesses", "moves"], rows)?;
            }
        }
    }
    Ok(())
}
