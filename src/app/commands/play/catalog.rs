//! The table of games. Commands, help, completion, the form and the records all read it.

use std::ffi::OsStr;
use std::marker::PhantomData;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, FromArgMatches};

use super::hosts::guess::GuessModes;
use super::hosts::hangman::HangmanModes;
use super::hosts::mastermind::MastermindModes;
use super::hosts::{Hosted, Modes, Moment};
use super::{alone, daily, deal, matches, preferences, review, round, share, spell, turn};
use crate::app::commands::export::Export;
use crate::app::session::Session;
use crate::games::spell::Spell;
use crate::games::{Game, Measure, guess, hangman, mastermind};
use crate::store::{Match, SavedGame};
use crate::text::{closest, listed, quoted};

static GAMES: &[GameKind] = &[
    GameKind::of::<hangman::Hangman, HangmanModes>(),
    GameKind::of::<guess::Guess, GuessModes>(),
    GameKind::of::<mastermind::Mastermind, MastermindModes>(),
    GameKind::SPELL,
    #[cfg(test)]
    GameKind::of::<crate::games::cups::Cups, ()>(),
];

/// The shared loops' entry points, made for one game.
pub(crate) struct GameKind {
    pub(crate) name: &'static str,
    /// What its secret is, as in "word".
    pub(crate) secret: &'static str,
    pub(crate) measure: Measure,
    /// What can be typed at its prompt alone, each with its meaning.
    extras: &'static [(&'static str, &'static str)],
    /// The options that make it draw another secret from the same dice.
    pub(crate) drawing_options: &'static [&'static str],
    play: Entry,
    prefer: Entry,
    pub(super) resume: fn(&mut Session, SavedGame) -> Result<()>,
    pub(super) again: fn(&mut Session, SavedGame) -> Result<()>,
    contest: Option<Contest>,
}

/// The entry points of a game that has rankings, a daily secret, matches and a coach.
pub(super) struct Contest {
    daily: Entry,
    in_match: Entry,
    pub(super) resume_match: fn(&mut Session, Match) -> Result<()>,
    pub(super) share: fn(&mut Session, SavedGame) -> Result<Option<String>>,
    pub(super) review: fn(&mut Session, SavedGame, Option<Export>) -> Result<()>,
    pub(super) remarks_on_claim: fn(&mut Session, &SavedGame) -> Vec<String>,
    #[cfg(test)]
    check_laws: fn(&[&str]),
}

/// A command's grammar, and what to do once it is parsed.
pub(crate) struct Entry {
    command: fn() -> Command,
    run: fn(&mut Session, &ArgMatches) -> Result<()>,
}

impl GameKind {
    const SPELL: Self = Self {
        name: Spell::NAME,
        secret: Spell::SECRET,
        measure: Spell::MEASURE,
        extras: Spell::EXTRAS,
        drawing_options: &[],
        play: Entry { command: spell::command, run: spell::run },
        prefer: Entry {
            command: preferences::command::<Spell>,
            run: |session, matches| preferences::run::<Spell>(session, matches, spell::rehearse),
        },
        resume: spell::resume,
        again: |session, saved| spell::again(session, &round::settings::<Spell>(&saved.settings)?),
        contest: None,
    };

    const fn of<G: Hosted, M: Modes<G>>() -> Self {
        Self {
            name: G::NAME,
            secret: G::SECRET,
            measure: G::MEASURE,
            extras: G::EXTRAS,
            drawing_options: G::DRAWING_OPTIONS,
            play: Entry { command: alone::command::<G, M>, run: alone::run::<G, M> },
            prefer: Entry {
                command: preferences::command::<G>,
                run: |session, matches| {
                    preferences::run::<G>(session, matches, |session, settings| {
                        deal::rehearse(session, |session| G::draw(session, settings))
                    })
                },
            },
            resume: alone::resume::<G>,
            again: |session, saved| {
                let settings = round::settings::<G>(&saved.settings)?;
                alone::again::<G>(session, &settings, saved.origin)
            },
            contest: Some(Contest {
                daily: Entry { command: daily::command::<G>, run: daily::run::<G> },
                in_match: Entry { command: matches::command::<G>, run: matches::begin::<G> },
                resume_match: matches::resume::<G>,
                share: share::lines_again::<G>,
                review: review::review::<G>,
                remarks_on_claim: |session, saved| G::remarks(session, saved, Moment::Claimed),
                #[cfg(test)]
                check_laws: super::laws::check::<G>,
            }),
        }
    }

    /// The games that are contests, which is all but spelling.
    pub(super) fn contests() -> impl Iterator<Item = (&'static Self, &'static Contest)> + Clone {
        GAMES.iter().filter_map(|kind| Some((kind, kind.contest.as_ref()?)))
    }

    pub(super) fn contest(&self) -> Result<&Contest> {
        let name = self.name;
        self.contest
            .as_ref()
            .with_context(|| format!("{name} has no coach; progress shows how it went"))
    }

    pub(crate) fn named(name: &str) -> Result<&'static Self> {
        GAMES
            .iter()
            .find(|kind| kind.name == name)
            .with_context(|| format!("this release has no game called {name}"))
    }
}

pub(crate) fn game_names() -> impl Iterator<Item = &'static str> + Clone {
    GAMES.iter().map(|kind| kind.name)
}

/// The games that have rankings, a daily secret, matches and a coach.
pub(crate) fn contest_names() -> impl Iterator<Item = &'static str> + Clone {
    GameKind::contests().map(|(kind, _)| kind.name)
}

/// Whether `word` means something at the prompt of some game, as `hint` does.
pub(crate) fn is_keyword(word: &str) -> bool {
    let extras = GAMES.iter().flat_map(|kind| kind.extras);
    turn::KEYWORDS.iter().chain(extras).any(|&(usage, _)| usage == word)
}

/// Takes a game's name in any letter case, and gives it as the store spells it.
#[derive(Clone)]
pub(crate) struct GameName;

impl TypedValueParser for GameName {
    type Value = String;

    fn parse_ref(
        &self,
        _: &Command,
        _: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        let typed = value.to_string_lossy();
        let game = game_names().find(|name| name.eq_ignore_ascii_case(&typed));
        game.map(String::from).ok_or_else(|| {
            let advice = match closest(&typed, game_names()) {
                Some(game) => format!("did you mean {game}"),
                None if typed == "match" => "for a match, name its game or nothing".into(),
                None => format!(
                    "type {}, or for a player, --player {typed}",
                    listed(game_names(), "or")
                ),
            };
            clap::Error::raw(
                ErrorKind::InvalidValue,
                format!("{} is not a game; {advice}", quoted(&typed)),
            )
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(game_names().map(PossibleValue::new)))
    }
}

/// One of the commands that games have: `GAME`, `prefer GAME`, `daily GAME` or `match GAME`.
pub(crate) trait Verb {
    fn entry(kind: &GameKind) -> Option<&Entry>;
}

pub(crate) enum Play {}
pub(crate) enum Prefer {}
pub(crate) enum Daily {}
pub(crate) enum InMatch {}

impl Verb for Play {
    fn entry(kind: &GameKind) -> Option<&Entry> {
        Some(&kind.play)
    }
}

impl Verb for Prefer {
    fn entry(kind: &GameKind) -> Option<&Entry> {
        Some(&kind.prefer)
    }
}

impl Verb for Daily {
    fn entry(kind: &GameKind) -> Option<&Entry> {
        Some(&kind.contest.as_ref()?.daily)
    }
}

impl Verb for InMatch {
    fn entry(kind: &GameKind) -> Option<&Entry> {
        Some(&kind.contest.as_ref()?.in_match)
    }
}

/// The command `V` of any game in the table, as clap parsed it.
pub(crate) struct GameCommand<V> {
    entry: &'static Entry,
    matches: ArgMatches,
    verb: PhantomData<V>,
}

impl<V: Verb> GameCommand<V> {
    pub(crate) fn run(&self, session: &mut Session) -> Result<()> {
        (self.entry.run)(session, &self.matches)
    }

    fn entry(name: &str) -> Option<&'static Entry> {
        V::entry(GAMES.iter().find(|kind| kind.name == name)?)
    }
}

impl<V: Verb> FromArgMatches for GameCommand<V> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let game =
            matches.subcommand().and_then(|(name, matches)| Some((Self::entry(name)?, matches)));
        let (entry, matches) =
            game.ok_or_else(|| clap::Error::new(ErrorKind::InvalidSubcommand))?;
        Ok(Self { entry, matches: matches.clone(), verb: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl<V: Verb> clap::Subcommand for GameCommand<V> {
    fn augment_subcommands(parent: Command) -> Command {
        parent.subcommands(GAMES.iter().filter_map(V::entry).map(|entry| (entry.command)()))
    }

    fn augment_subcommands_for_update(parent: Command) -> Command {
        Self::augment_subcommands(parent)
    }

    fn has_subcommand(name: &str) -> bool {
        Self::entry(name).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_keeps_the_laws() {
        GameKind::contests().for_each(|(_, contest)| (contest.check_laws)(&[]));
    }

    #[test]
    fn the_laws_hold_at_the_extremes_of_the_settings() {
        for line in [
            "hangman --misses 1",
            "hangman --misses 255",
            "guess -2^63 2^63-1",
            "guess 7 7",
            "mastermind --pegs 2 --colors 2 --tries 1",
            "mastermind --pegs 3 --colors 4 --tries 3",
            "mastermind --pegs 3 --colors 4 --puzzle",
            "mastermind --pegs 5 --colors 5 --no-repeats --strategy knuth",
            "mastermind --pegs 3 --colors 10 --strategy most-parts",
        ] {
            let words: Vec<_> = line.split(' ').collect();
            (GameKind::named(words[0]).unwrap().contest().unwrap().check_laws)(&words[1..]);
        }
    }
}
