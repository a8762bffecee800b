//! Deals hangman, adds its own remarks to a game, and runs its `--solve`.

mod draws;
mod lists;
mod news;
mod saved;

use anyhow::{Context, Result};

use super::solve::solve;
use super::{Hosted, Modes, Moment, SECRET_OPTIONS};
use crate::app::commands::play::choices::Choice;
use crate::app::session::Session;
use crate::console::Progress;
use crate::games::hangman::{Hangman, Puzzle, Settings, WordBreaker};
use crate::games::{Day, Rivals};
use crate::level::Level;
use crate::store::{Outcome, SavedGame};
use crate::text::style;
use lists::word_source;
use saved::{restored, restored_from_format_1};

#[derive(clap::Args)]
pub(crate) struct HangmanModes {
    /// You think of the word, and Parlor guesses it
    #[arg(long, conflicts_with_all = SECRET_OPTIONS, conflicts_with_all = ["clues", "practice"])]
    solve: bool,
}

impl Modes<Hangman> for HangmanModes {
    fn run(self, session: &mut Session, settings: &Settings) -> Option<Result<()>> {
        self.solve.then(|| {
            solve::<Hangman, _>(session, settings, |session, settings| {
                let source = word_source(session, settings, settings.words.as_deref())?;
                let watch = session.console.watch(Progress::Hidden)?;
                WordBreaker::new(settings, &source, session.console.screen_width(), &watch)
            })
        })
    }
}

impl Hosted for Hangman {
    const DRAWING_OPTIONS: &'static [&'static str] = &["level", "category"];
    const SOLO_OPTIONS: &'static [&'static str] = &["practice"];
    const PERSONAL_OPTIONS: &'static [&'static str] = &["level", "picture"];

    fn leaves_secret_alone(option: &Choice) -> bool {
        option.is_one_of(&["clues", "misses", "picture"])
    }

    /// A list that is typed is played whole, and in its own language. `starter` leaves it whole.
    fn gives_way(preferred: &Choice, typed: &[Choice]) -> bool {
        let is_starter = preferred
            .value
            .as_ref()
            .is_some_and(|it| it.eq_ignore_ascii_case(Level::Starter.name()));
        let picks_words = preferred.is_one_of(&["category", "level", "language"]) && !is_starter;
        picks_words && typed.iter().any(|choice| choice.is_file)
    }

    fn draw(session: &mut Session, settings: &Settings) -> Result<Self> {
        let (puzzle, practice) = draws::drawn(session, settings)?;
        let mut game = on_screen(session, settings, puzzle);
        game.practice = practice;
        Ok(game)
    }

    fn choose(session: &mut Session, settings: &Settings, secret: &str) -> Result<Self> {
        settings.check_chosen()?;
        let source = word_source(session, settings, settings.words.as_deref())?;
        let puzzle = source.chosen(secret, settings, &session.console.watch(Progress::Hidden)?)?;
        Ok(on_screen(session, settings, puzzle))
    }

    fn secret_rules(settings: &Settings) -> Result<String> {
        settings.check_chosen()?;
        Ok("a word or a phrase".into())
    }

    fn restore(session: &mut Session, settings: &Settings, saved: &SavedGame) -> Result<Self> {
        let Some(context) = &saved.context else {
            let puzzle = restored_from_format_1(session, settings, &saved.secret)?;
            return Ok(on_screen(session, settings, puzzle));
        };
        let puzzle = Puzzle::from_context(&saved.secret, context);
        let (puzzle, practice) =
            restored(session, settings, puzzle.context("the saved game is damaged")?)?;
        let mut game = on_screen(session, settings, puzzle);
        game.practice = practice;
        Ok(game)
    }

    fn draw_daily(session: &mut Session, settings: &Settings, day: Day) -> Result<Self> {
        let puzzle = draws::daily(session, settings, day)?;
        Ok(on_screen(session, settings, puzzle))
    }

    fn draw_for_match(session: &mut Session, settings: &Settings, rivals: &Rivals) -> Result<Self> {
        let puzzle = draws::for_match(session, settings, rivals)?;
        Ok(on_screen(session, settings, puzzle))
    }

    // A store that cannot be read could not be saved to either, and that has been said.
    fn remarks(session: &mut Session, saved: &SavedGame, moment: Moment<Self>) -> Vec<String> {
        let lines = match moment {
            Moment::SecretTyped(game) => vec![typo_warning(game)],
            Moment::Ended(game) => vec![
                game.unseen_clue(),
                news::of_find(&mut session.store, saved).unwrap_or(None),
                practice_report(game, saved),
            ],
            Moment::Parting => vec![news::of_more_words(session, saved)],
            Moment::Claimed => vec![news::of_find(&mut session.store, saved).unwrap_or(None)],
        };
        lines.into_iter().flatten().collect()
    }
}

fn on_screen(session: &Session, settings: &Settings, puzzle: Puzzle) -> Hangman {
    Hangman::new(settings, puzzle, session.console.screen_width())
}

fn typo_warning(game: &Hangman) -> Option<String> {
    let warning =
        "Parlor does not know that word. If it is a typo, type undo before the first guess.";
    game.has_unknown_word().then(|| style::bad(warning).to_string())
}

fn practice_report(game: &Hangman, saved: &SavedGame) -> Option<String> {
    let mut practice = game.practice.clone()?;
    practice.add_game(saved.secret.clone(), saved.outcome == Outcome::Won && saved.hints == 0);
    let help = (saved.outcome == Outcome::Won && saved.hints > 0)
        .then_some(" This word will come back, for you to win without help.");
    Some(practice.report()? + help.unwrap_or_default())
}
