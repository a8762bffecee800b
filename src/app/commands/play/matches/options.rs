//! The arguments of `match GAME`: its players, its rounds, and the game's own options.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use anyhow::Result;
use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use serde::{Deserialize, Serialize};

use crate::app::commands::play::choices::{self, Choice};
use crate::app::commands::play::deal::rehearse;
use crate::app::commands::play::hosts::Hosted;
use crate::app::commands::play::plain_words::option_for;
use crate::app::names::{Fit, best_fits};
use crate::app::session::Session;
use crate::games::{Game, Rivals};
use crate::store::{Player, Store, StoreError};
use crate::text::BadArguments;
use crate::text::number::{self, within};

const PLAYERS: RangeInclusive<usize> = 2..=8;
const MOST_ROUNDS: u32 = 100;
/// What people put between names.
const LINKS: [&str; 5] = ["and", "&", "vs", "vs.", "against"];
const MOST_WORDS_IN_NAME: usize = 5;

#[derive(Args)]
struct Seating {
    /// Two to eight players, in the order of play
    #[arg(value_name = "NAME", value_hint = ValueHint::Username, allow_negative_numbers = true)]
    names: Vec<String>,
    /// How many times each player guesses
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = within(1, MOST_ROUNDS))]
    rounds: u32,
    /// Have Parlor deal the secrets: a different one each, equally hard
    #[arg(long)]
    deal: bool,
    /// Have the players type the secrets, whatever the other options
    #[arg(long, conflicts_with = "deal")]
    secret: bool,
}

/// What is saved with a match: the game's own settings, and who sets the secrets.
#[derive(Serialize, Deserialize)]
pub(super) struct Terms<Settings> {
    #[serde(flatten)]
    pub(super) settings: Settings,
    /// The options that gave those settings, to which each player adds their preferences. Matches
    /// from before store format 4 lack them.
    #[serde(default)]
    pub(super) typed: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_dealt: bool,
}

pub(super) struct MatchPlan<G: Game> {
    pub(super) terms: Terms<G::Settings>,
    pub(super) players: Vec<Player>,
    pub(super) rounds: u32,
}

/// A game's positional arguments cannot stand beside a list of names, so they are among the names.
pub(in crate::app::commands::play) fn command<G: Hosted>() -> Command {
    let own = choices::grammar::<G>();
    let options = own.get_arguments().filter(|arg| !arg.is_positional()).cloned();
    let options = options.map(|arg| {
        let is_solo = G::SOLO_OPTIONS.contains(&arg.get_id().as_str());
        arg.hide(is_solo)
    });
    let about = format!("Play {} against each other", G::NAME);
    Seating::augment_args(Command::new(G::NAME)).args(options).about(about).long_about(None)
}

impl<G: Hosted> MatchPlan<G> {
    pub(super) fn read(session: &mut Session, matches: &ArgMatches) -> Result<Self> {
        let Seating { names, rounds, deal, secret } = Seating::from_arg_matches(matches)?;
        let own = choices::grammar::<G>();
        let mut arguments: Vec<OsString> =
            choices::typed::<G>(matches).iter().map(Choice::word).collect();
        let mut room = own.get_positionals().count();
        let mut players = Vec::<Player>::new();
        let mut words = &names[..];
        while let [word, ..] = words {
            let named = find_named(&mut session.store, words, Fit::Whole)?;
            let plain = option_for(&own, word);
            let (player, length) = match (named, plain) {
                (Some((player, length)), _) => (Some(player), length),
                (None, Some(option)) => {
                    arguments.push(option.into());
                    (None, 1)
                }
                _ if LINKS.iter().any(|link| link.eq_ignore_ascii_case(word)) => (None, 1),
                _ if room > 0 && number::expression(word).is_ok() => {
                    arguments.push(word.into());
                    room -= 1;
                    (None, 1)
                }
                _ => match find_named(&mut session.store, words, Fit::Prefix)? {
                    Some((player, length)) => (Some(player), length),
                    None => (Some(session.find_player(word).map_err(misused)?), 1),
                },
            };
            words = &words[length..];
            if let Some(twice) = players.iter().find(|one| Some(*one) == player.as_ref()) {
                let name = &twice.name;
                return Err(BadArguments(format!(
                    "{name} is named twice; each player takes one seat"
                ))
                .into());
            }
            players.extend(player);
        }
        if !PLAYERS.contains(&players.len()) {
            let example = format!("match {} Ann Bob", G::NAME);
            return Err(BadArguments(format!(
                "a match takes two to eight players, as in {example}; join NAME adds one"
            ))
            .into());
        }
        let typed = choices::read::<G>(arguments)?;
        if let Some(option) = typed.iter().find(|choice| choice.is_one_of(G::SOLO_OPTIONS)) {
            return Err(BadArguments(format!("{option} is for one player, not a match")).into());
        }
        let settings = choices::settings::<G>(&typed)?;
        let is_implied = !secret && typed.iter().any(|choice| choice.is_one_of(G::DRAWING_OPTIONS));
        // Bad settings must fail before the match is saved.
        let draw =
            |session: &mut Session| G::draw_for_match(session, &settings, &Rivals::default());
        let is_dealt = match (deal || is_implied).then(|| rehearse(session, draw)) {
            Some(Ok(())) => true,
            // A category that Parlor has no words for can still be what the players choose from.
            Some(Err(why))
                if !deal && why.is::<BadArguments>() && G::secret_rules(&settings).is_ok() =>
            {
                session.console.say(format!(
                    "The players will type the secrets, since Parlor cannot deal them: {why}."
                ))?;
                false
            }
            Some(Err(error)) => return Err(error),
            None => G::secret_rules(&settings).map(|_| false)?,
        };
        let typed = Some(typed.iter().map(Choice::lasting_word).collect());
        Ok(Self { terms: Terms { settings, typed, is_dealt }, players, rounds })
    }
}

fn misused(error: anyhow::Error) -> anyhow::Error {
    if error.is::<StoreError>() { error } else { BadArguments(error.to_string()).into() }
}

/// The one player whose name `words` open with, and how many words that takes. A whole name takes
/// as few words as it can, and a part of one as many.
fn find_named(store: &mut Store, words: &[String], fit: Fit) -> Result<Option<(Player, usize)>> {
    let mut lengths: Vec<_> = (1..=words.len().min(MOST_WORDS_IN_NAME)).collect();
    if fit != Fit::Whole {
        lengths.reverse();
    }
    for length in lengths {
        let name = words[..length].join(" ");
        for spelling in [&name, name.trim_end_matches(',')] {
            if let [player] = &best_fits(store, spelling, fit)?[..] {
                return Ok(Some((player.clone(), length)));
            }
        }
    }
    Ok(None)
}
