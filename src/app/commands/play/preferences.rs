//! `prefer`: a player's own defaults for a game, and how they mix with the options that are typed.

use anyhow::{Context, Result};
use clap::{Arg, ArgAction, ArgMatches, Args, Command};

use super::choices::{self, Choice};
use crate::app::session::Session;
use crate::files::{FileError, ReadOptions};
use crate::games::Game;
use crate::store::{Player, PlayerId};
use crate::text::{BadArguments, joined, layout, printable};

const NONE: &str = "none";

/// The grammar of `prefer GAME`.
pub(super) fn command<G: Game>() -> Command {
    Command::new(G::NAME).about(G::ABOUT).defer(|command| {
        let none =
            Arg::new(NONE).long(NONE).action(ArgAction::SetTrue).help("Clear your preferences");
        G::Settings::augment_args(command).arg(none).about(G::ABOUT).long_about(None)
    })
}

/// Keeps, clears or shows the player's preferences for a game. `rehearse` fails on useless settings.
pub(super) fn run<G: Game>(
    session: &mut Session,
    matches: &ArgMatches,
    rehearse: fn(&mut Session, &G::Settings) -> Result<()>,
) -> Result<()> {
    let (player, game) = (signed_in(session)?, G::NAME);
    let typed = choices::typed::<G>(matches);
    let news = match (matches.get_flag(NONE), typed.is_empty()) {
        (true, false) => {
            return Err(BadArguments(format!("{NONE} clears them all, so type it alone")).into());
        }
        (true, true) => {
            session.store.set_preference(player.id, game, &[])?;
            format!("{} now plays {game} the usual way.", player.name)
        }
        (false, true) => match of_player::<G>(session, Some(player.id)) {
            preferred if preferred.is_empty() => {
                format!("{} plays {game} the usual way.", player.name)
            }
            preferred => format!("{} plays {game} with {}.", player.name, joined(preferred, " ")),
        },
        (false, false) => {
            rehearse(session, &choices::settings::<G>(&typed)?)?;
            let words: Vec<_> = typed.iter().map(Choice::lasting_word).collect();
            session.store.set_preference(player.id, game, &words)?;
            format!("From now on, {} plays {game} with {}.", player.name, joined(typed, " "))
        }
    };
    Ok(session.console.say(news)?)
}

/// `prefer` alone.
pub(crate) fn list(session: &mut Session) -> Result<()> {
    let player = signed_in(session)?;
    let preferences = session.store.preferences(player.id)?;
    if preferences.is_empty() {
        let advice = "To keep some, type prefer, a game and its options: prefer hangman starter.";
        return Ok(session
            .console
            .say(format!("{} has no preferences.\n{advice}", player.name))?);
    }
    let shown = |options: &[String]| {
        let options = joined(options.iter().map(|option| option.replacen('=', " ", 1)), " ");
        printable(&options).into_owned()
    };
    let entries: Vec<_> =
        preferences.iter().map(|it| (printable(&it.game), shown(&it.options))).collect();
    Ok(session.console.say(format!(
        "{} prefers:\n{}\nTo clear one, type prefer GAME {NONE}.",
        player.name,
        layout::glossary(&entries)
    ))?)
}

fn signed_in(session: &mut Session) -> Result<Player> {
    session.player()?.context("a guest has no preferences; type join and your name first")
}

/// The preferences of whoever is signed in.
pub(super) fn of_session<G: Game>(session: &mut Session) -> Vec<Choice> {
    let player = session.last_known_player().unwrap_or(None);
    of_player::<G>(session, player)
}

/// A store that cannot be read gives none. That is reported when the game is saved.
pub(super) fn of_player<G: Game>(session: &mut Session, player: Option<PlayerId>) -> Vec<Choice> {
    let all = player.and_then(|player| session.store.preferences(player).ok()).unwrap_or_default();
    let own = all.into_iter().find(|preference| preference.game == G::NAME);
    own.and_then(|own| choices::read::<G>(own.options).ok()).unwrap_or_default()
}

/// Gives what `deal` makes of the `typed` and the `preferred` options, and says which preferences
/// apply. One that does not go with the typed options is left out.
pub(super) fn apply<G: Game, T>(
    session: &mut Session,
    typed: &[Choice],
    mut preferred: Vec<Choice>,
    mut deal: impl FnMut(&mut Session, &G::Settings) -> Result<T>,
) -> Result<T> {
    preferred.retain(|preference| !typed.iter().any(|choice| replaces(choice, preference)));
    let all_but = |skipped: usize| {
        let kept = preferred.iter().enumerate().filter(|&(index, _)| index != skipped);
        Vec::from_iter(kept.map(|(_, preference)| preference))
    };
    let mixes = [Vec::from_iter(&preferred)].into_iter().chain((0..preferred.len()).map(all_but));
    for mix in mixes.filter(|mix| !mix.is_empty()) {
        let settings = choices::settings::<G>(typed.iter().chain(mix.iter().copied()));
        match settings.and_then(|settings| deal(session, &settings)) {
            Ok(dealt) => {
                session.console.say(format!("Your preferences apply: {}.", joined(mix, " ")))?;
                return Ok(dealt);
            }
            Err(error) if error.is::<BadArguments>() => {}
            Err(error) if error.is::<FileError>() && mix.iter().any(|choice| choice.is_file) => {
                let advice = format!("prefer {} {NONE} clears it", G::NAME);
                return Err(error.context(format!("your preferred list will not do ({advice})")));
            }
            Err(error) => return Err(error),
        }
    }
    deal(session, &choices::settings::<G>(typed)?)
}

/// Whether a `typed` option takes the place of a `preferred` one. Another file is read afresh.
fn replaces(typed: &Choice, preferred: &Choice) -> bool {
    let is_about_a_file = || {
        let reading = ReadOptions::augment_args(Command::default());
        preferred.is_file
            || reading.get_arguments().any(|arg| arg.get_long() == preferred.name.as_deref())
    };
    typed.name == preferred.name || typed.is_file && is_about_a_file()
}
