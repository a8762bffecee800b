//! Deals a round: a function for each [`Origin`] of its secret, and one for a saved game.

use std::convert::Infallible;

use anyhow::Result;

use super::hosts::Hosted;
use super::round::{self, Round};
use crate::app::dealer::Dealer;
use crate::app::session::Session;
use crate::console::{Prompt, Subject};
use crate::games::{BadSecret, Day, Rivals};
use crate::store::{Origin, SavedGame};
use crate::text::BadArguments;

/// In a match, who sets a secret for whom.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    pub(super) setter: &'a str,
    pub(super) guesser: &'a str,
}

pub(super) fn drawn<G: Hosted>(session: &mut Session, settings: &G::Settings) -> Result<Round<G>> {
    let dice = session.dealer.fingerprint();
    let game = G::draw(session, settings)?;
    let mut round = begin(session, game, settings, Origin::Drawn)?;
    round.saved.deal = Some(dice);
    Ok(round)
}

pub(super) fn for_match<G: Hosted>(
    session: &mut Session,
    settings: &G::Settings,
    rivals: &Rivals,
) -> Result<Round<G>> {
    let dice = session.dealer.fingerprint();
    let game = G::draw_for_match(session, settings, rivals)?;
    let mut round = begin(session, game, settings, Origin::Dealt)?;
    round.saved.deal = Some(dice);
    Ok(round)
}

/// The round of `day`. It has dice of its own, so the run's later secrets stay as they were.
pub(super) fn daily<G: Hosted>(
    session: &mut Session,
    settings: &G::Settings,
    day: Day,
) -> Result<Round<G>> {
    let own = std::mem::replace(&mut session.dealer, Dealer::new(day.seed(G::NAME)));
    let game = G::draw_daily(session, settings, day);
    session.dealer = own;
    let origin = if day < session.clock.today() { Origin::Late } else { Origin::Daily };
    let mut round = Round::new(game?, settings.clone(), origin, session.clock)?;
    round.saved.day = Some(day);
    round.saved.variant = format!("--daily {}", round.saved.variant).trim_end().into();
    Ok(round)
}

pub(super) fn chosen<G: Hosted>(
    session: &mut Session,
    settings: &G::Settings,
    secret: &str,
) -> Result<Round<G>> {
    match G::choose(session, settings, secret).map_err(anyhow::Error::downcast) {
        Ok(game) => begin(session, game, settings, Origin::Chosen),
        Err(Ok(BadSecret(why))) => Err(BadArguments(why).into()),
        Err(Err(other)) => Err(other),
    }
}

/// A round whose secret is typed unseen, unless the one asked for it quits.
pub(super) fn hidden<G: Hosted>(
    session: &mut Session,
    settings: &G::Settings,
    pairing: Option<Pairing>,
) -> Result<Option<Round<G>>> {
    let rules = G::secret_rules(settings)?;
    let request = match pairing {
        Some(Pairing { setter, guesser }) => {
            format!("{setter}, type a secret for {guesser}: {rules}.")
        }
        None => format!("Type the secret: {rules}."),
    };
    let request = format!("{request} It will not show.");
    session.console.say(&request)?;
    let prompt = Prompt::new(
        "secret",
        Subject::Secret,
        format!("{request}\nAfter a typo, undo takes it back. Type quit to leave."),
    );
    let refusal = format!("That will not do. Type {rules}.");
    let take = |line: &str| Ok::<_, Infallible>(line.to_owned());
    while let Some(line) = session.console.ask(&prompt, take)? {
        match G::choose(session, settings, &line) {
            Err(error) if error.is::<BadSecret>() => session.console.refuse(&refusal)?,
            game => return begin(session, game?, settings, Origin::Hidden).map(Some),
        }
    }
    Ok(None)
}

/// The round that `again` or `reset` brings, after one whose secret came from `origin`.
pub(super) fn following<G: Hosted>(
    session: &mut Session,
    settings: &G::Settings,
    origin: Origin,
) -> Result<Option<Round<G>>> {
    match origin {
        Origin::Hidden => hidden(session, settings, None),
        _ => drawn(session, settings).map(Some),
    }
}

/// Deals a game and throws it away, to see that `settings` can make one.
pub(super) fn rehearse<G>(
    session: &mut Session,
    draw: impl FnOnce(&mut Session) -> Result<G>,
) -> Result<()> {
    let dealer = session.dealer.clone();
    let game = draw(session);
    session.dealer = dealer;
    game.map(drop)
}

/// A saved game as it was before its first move.
pub(super) fn as_saved<G: Hosted>(session: &mut Session, saved: &SavedGame) -> Result<G> {
    G::restore(session, &round::settings::<G>(&saved.settings)?, saved)
}

/// A saved round where it was left, to be played on by the player called `name` or by a guest.
pub(super) fn resumed<G: Hosted>(
    session: &mut Session,
    saved: SavedGame,
    name: Option<String>,
) -> Result<Round<G>> {
    let game = as_saved(session, &saved)?;
    session.dealer.note(G::NAME, &saved.secret);
    Round::replayed(game, saved, name)
}

fn begin<G: Hosted>(
    session: &mut Session,
    game: G,
    settings: &G::Settings,
    origin: Origin,
) -> Result<Round<G>> {
    session.dealer.note(G::NAME, &game.secret());
    Round::new(game, settings.clone(), origin, session.clock)
}
