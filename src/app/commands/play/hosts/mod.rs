//! What the application adds to a game: dealing it, remarking on it, and its other modes.

#[cfg(test)]
mod cups;
pub(super) mod guess;
pub(super) mod hangman;
pub(super) mod mastermind;
mod solve;

use anyhow::Result;

use super::choices::Choice;
use crate::app::session::Session;
use crate::games::{Coached, Day, Freshness, Game, Rivals};
use crate::store::SavedGame;

/// Rolls before repeats are taken to mean that there is nothing else. With eight players and eight
/// secrets, the last player's is missed once in 10^29 times.
const ENOUGH_ROLLS: usize = 500;

/// A game that Parlor can deal, with the run's dice, files and store at hand.
pub(super) trait Hosted: Coached {
    /// Its options that say which secrets to draw. In a match, they have Parlor deal.
    const DRAWING_OPTIONS: &'static [&'static str] = &[];
    /// Its options that are for one player alone, and so have no place in a match.
    const SOLO_OPTIONS: &'static [&'static str] = &[];
    /// Its options that each player of a match takes from their own preferences.
    const PERSONAL_OPTIONS: &'static [&'static str] = &[];

    /// Whether a game with this `option` has the secret that it would have had without.
    fn leaves_secret_alone(_option: &Choice) -> bool {
        false
    }

    /// Whether a `preferred` option loses its meaning beside the `typed` ones.
    fn gives_way(_preferred: &Choice, _typed: &[Choice]) -> bool {
        false
    }

    /// A game with a random secret.
    fn draw(session: &mut Session, settings: &Self::Settings) -> Result<Self>;

    /// A game with a player's `secret`. One that will not do is a `BadSecret`.
    fn choose(session: &mut Session, settings: &Self::Settings, secret: &str) -> Result<Self>;

    /// What a secret must be, as in "a whole number between 1 and 100". Bad settings are an error.
    fn secret_rules(settings: &Self::Settings) -> Result<String>;

    /// A saved game as it began. It must go on even if its files are gone.
    fn restore(
        session: &mut Session,
        settings: &Self::Settings,
        saved: &SavedGame,
    ) -> Result<Self> {
        Self::choose(session, settings, &saved.secret)
    }

    /// The game of a day, which is the same in every release. The session has the day's own dice.
    fn draw_daily(session: &mut Session, settings: &Self::Settings, _day: Day) -> Result<Self> {
        Self::draw(session, settings)
    }

    /// A game whose secret is as new to its match as can be.
    fn draw_for_match(
        session: &mut Session,
        settings: &Self::Settings,
        rivals: &Rivals,
    ) -> Result<Self> {
        let freshness = |game: &Self| rivals.freshness(&game.secret());
        let mut best = Self::draw(session, settings)?;
        for _ in 0..ENOUGH_ROLLS {
            if freshness(&best) == Freshness::NewToMatch {
                break;
            }
            best = std::cmp::min_by_key(best, Self::draw(session, settings)?, freshness);
        }
        Ok(best)
    }

    /// The lines that the game has to add at a [`Moment`].
    fn remarks(_: &mut Session, _: &SavedGame, _: Moment<Self>) -> Vec<String> {
        Vec::new()
    }
}

/// When a game may have something of its own to say.
pub(super) enum Moment<'a, G> {
    /// Its secret was typed unseen, and can still be taken back.
    SecretTyped(&'a G),
    /// It is over and saved, and its secret has been told.
    Ended(&'a G),
    /// All else about it has been said.
    Parting,
    /// A guest played it, and has made it their own with `join`.
    Claimed,
}

/// The options that choose a secret, which mean nothing in any other mode.
pub(super) const SECRET_OPTIONS: [&str; 2] = ["secret", "daily"];

/// Options that turn a game's command into something other than a game. `()` has none.
pub(super) trait Modes<G: Game>: clap::Args {
    /// Does what these options ask for. Gives `None` if none was given, so that a game is played.
    fn run(self, session: &mut Session, settings: &G::Settings) -> Option<Result<()>>;
}

impl<G: Game> Modes<G> for () {
    fn run(self, _: &mut Session, _: &G::Settings) -> Option<Result<()>> {
        None
    }
}
