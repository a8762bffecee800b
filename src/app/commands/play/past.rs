//! The ways back to an earlier game: `resume`, `again`, `review`, and the claim that `join` makes.

use std::str::FromStr;

use anyhow::{Context, Result, bail};

use super::catalog::{GameKind, contest_names};
use crate::app::commands::export::Format;
use crate::app::session::Session;
use crate::store::{GameId, Outcome, Player, SavedGame, Unfinished, Which};
use crate::text::listed;

/// Continues the player's latest unfinished game or match, of one kind or of any.
pub(crate) fn resume(session: &mut Session, game: Option<&str>) -> Result<()> {
    let player = session.player_id()?;
    let unsaved = session.store.take_unsaved(|saved| {
        saved.player == player && saved.turn.is_none() && game.is_none_or(|game| game == saved.game)
    });
    let unfinished = match unsaved {
        Some(saved) => Some(Unfinished::Game(saved.into())),
        None => session.store.unfinished(player, game)?,
    };
    match (unfinished, game) {
        (Some(Unfinished::Game(saved)), _) => {
            (GameKind::named(&saved.game)?.resume)(session, *saved)
        }
        (Some(Unfinished::Match(contest)), _) => {
            (GameKind::named(&contest.game)?.contest()?.resume_match)(session, contest)
        }
        (None, Some(game)) => {
            bail!("you have no unfinished game of {game}; type {game} to start one")
        }
        (None, None) => bail!(
            "you have no unfinished game; for another player's game or match, login as them first"
        ),
    }
}

/// What `resume` would go on with, as in "game of hangman".
pub(crate) fn waiting(session: &mut Session) -> Result<Option<String>> {
    let player = session.player_id()?;
    Ok(session.store.unfinished(player, None)?.map(|unfinished| match unfinished {
        Unfinished::Game(saved) => format!("game of {}", saved.game),
        Unfinished::Match(contest) => format!("match of {}", contest.game),
    }))
}

/// Plays the last game again, with its settings and a new secret.
pub(crate) fn again(session: &mut Session) -> Result<()> {
    if let Some(rematch) = session.rematch.clone() {
        return rematch(session);
    }
    let player = session.player_id()?;
    let saved = session.store.latest_game(player, Which::Any)?;
    let saved = saved.context("there is no game to play again yet; type help to pick one")?;
    (GameKind::named(&saved.game)?.again)(session, saved)
}

/// Makes a game that a guest has finished `player`'s own.
pub(crate) fn claim(session: &mut Session, game: SavedGame, player: &Player) -> Result<()> {
    let Some(game) = session.store.claim(&game, player.id)? else { return Ok(()) };
    let kind = GameKind::named(&game.game)?;
    let what = if game.outcome == Outcome::Won { "win" } else { "game" };
    session.console.say(format!("That {what} at {} is now yours.", kind.name))?;
    for remark in (kind.contest()?.remarks_on_claim)(session, &game) {
        session.console.say(remark)?;
    }
    session.finished = Some(game);
    Ok(())
}

#[derive(clap::Args)]
pub(crate) struct ReviewArguments {
    /// An id from history, or a game for your last of it [default: your last game]
    #[arg(value_name = "ID|GAME")]
    target: Option<ReviewTarget>,
    /// How to print the review; the formats for programs have a row for each move
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
}

/// What `review` may be told to look at.
#[derive(Debug, Clone, Copy)]
enum ReviewTarget {
    Numbered(GameId),
    LastOf(&'static str),
}

impl FromStr for ReviewTarget {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let game = contest_names().find(|name| name.eq_ignore_ascii_case(text)).map(Self::LastOf);
        let id = text.parse().ok().map(|id| Self::Numbered(GameId(id)));
        game.or(id).ok_or_else(|| {
            format!("it must be an id from history, or {}", listed(contest_names(), "or"))
        })
    }
}

/// Goes through a finished game with the coach.
pub(crate) fn review(session: &mut Session, arguments: &ReviewArguments) -> Result<()> {
    let saved = match arguments.target {
        Some(ReviewTarget::Numbered(id)) => numbered(session, id)?,
        Some(ReviewTarget::LastOf(game)) => last_finished(session, Some(game))?
            .with_context(|| format!("there is no finished game of {game} to review yet"))?,
        None => last_finished(session, None)?.context(
            "there is no finished game to review yet; for another player's, give its id from history",
        )?,
    };
    session.shows_answers |= saved.day == Some(session.clock.today());
    (GameKind::named(&saved.game)?.contest()?.review)(session, saved, arguments.format.export())
}

fn numbered(session: &mut Session, id: GameId) -> Result<SavedGame> {
    match session.store.game(id)? {
        None => bail!("there is no game {}; history lists them by id", id.0),
        Some(saved) if saved.outcome == Outcome::Playing => {
            bail!(
                "game {} is unfinished, and a review would give it away; its player can resume it",
                id.0
            )
        }
        Some(saved) if session.spoilers()?.includes(&saved) => bail!(
            "game {} would give away a daily {} that you have not finished; type daily {1} first",
            id.0,
            saved.game
        ),
        Some(saved) => Ok(saved),
    }
}

/// The player's last game: in this run, which needs no store, or else in any.
fn last_finished(session: &mut Session, game: Option<&str>) -> Result<Option<SavedGame>> {
    let player = session.player_id();
    let is_wanted = |saved: &&SavedGame| {
        player.as_ref().map_or(true, |&player| saved.player == player)
            && game.is_none_or(|game| game == saved.game)
    };
    match session.finished.as_ref().filter(is_wanted) {
        Some(saved) => Ok(Some(saved.clone())),
        None => Ok(session.store.latest_game(player?, Which::Finished(game))?),
    }
}
