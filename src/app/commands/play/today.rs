//! `daily` alone: how today's games stand for a player.

use anyhow::Result;

use super::catalog::{Contest, GameKind};
use crate::app::session::Session;
use crate::store::{Origin, Outcome, SavedGame};
use crate::text::{counted, layout, listed, style};

/// A player's day so far.
pub(crate) struct Today {
    /// Each game, with the player's first try at it.
    tries: Vec<(&'static GameKind, &'static Contest, Option<SavedGame>)>,
    streak: u32,
}

impl Today {
    pub(crate) fn of(session: &mut Session) -> Result<Self> {
        let (player, today) = (session.player_id()?, session.clock.today());
        let all = session.store.daily_tries(player, today)?;
        let first_try = |(kind, contest): (&'static GameKind, _)| {
            // The standard game has the shortest options. A player may have only a replay, which
            // they made as a guest.
            let tries =
                all.iter().filter(|game| game.game == kind.name && !draws_its_own(kind, game));
            (
                kind,
                contest,
                tries
                    .min_by_key(|game| (game.origin != Origin::Daily, game.variant.len()))
                    .cloned(),
            )
        };
        let tries = GameKind::contests().map(first_try).collect();
        Ok(Self { tries, streak: session.store.daily_streak(player, today)? })
    }

    /// The games that are not finished.
    fn waiting(&self) -> Vec<&'static str> {
        let is_open = |game: &SavedGame| game.outcome == Outcome::Playing;
        let open = self.tries.iter().filter(|(.., game)| game.as_ref().is_none_or(is_open));
        open.map(|(kind, ..)| kind.name).collect()
    }

    /// The streak, and what is left to play.
    pub(crate) fn summary(&self, session: &Session) -> String {
        let streak = match self.streak {
            0 => String::new(),
            days => format!("Your daily streak is {}. ", counted(days, "day")),
        };
        let waiting = self.waiting();
        let Some(first) = waiting.first() else {
            return format!("{streak}That is all for today. New games come at midnight.");
        };
        let command = format!("daily {first}");
        let command =
            style::accent(&session.way_to(&command).unwrap_or(format!("parlor {command}")));
        format!("{streak}Waiting today: {}. Type {command} to play.", listed(&waiting, "and"))
    }
}

/// Whether `game` has another secret than the day's usual one, as a puzzle has.
fn draws_its_own(kind: &GameKind, game: &SavedGame) -> bool {
    let mut options = game.variant.split(' ').filter_map(|word| word.strip_prefix("--"));
    options.any(|option| kind.drawing_options.contains(&option))
}

pub(crate) fn show(session: &mut Session) -> Result<()> {
    let name = session.player()?.map_or("guests".into(), |player| player.name);
    let today = Today::of(session)?;
    let states: Vec<_> =
        today.tries.iter().map(|(kind, _, game)| (kind.name, state(game.as_ref()))).collect();
    let title = style::strong(&format!("The games of {} for {name}", session.clock.today()));
    let mut parts =
        vec![format!("{title}\n{}\n{}", layout::glossary(&states), today.summary(session))];
    for (_, contest, game) in today.tries {
        if let Some(game) = game.filter(|game| game.outcome != Outcome::Playing) {
            parts.extend((contest.share)(session, game)?);
        }
    }
    if parts.len() > 1 {
        parts.insert(1, "To share:".into());
    }
    Ok(session.console.say(parts.join("\n"))?)
}

fn state(game: Option<&SavedGame>) -> String {
    let Some(game) = game else { return "not played yet".into() };
    match game.outcome {
        Outcome::Playing => "begun, not finished".into(),
        Outcome::Won => {
            style::good(&format!("won in {}", counted(game.guesses(), "guess"))).to_string()
        }
        Outcome::Lost | Outcome::GaveUp | Outcome::Reset => "played, not solved".into(),
    }
}
