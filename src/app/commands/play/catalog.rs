//! The table of games. Commands, help, completion, the form and the records all read it.

use std::ffi::OsStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::guess::GuessModes;
use super::hangman::HangmanModes;
use super::host::{Hosted, Modes, Moment, SECRET_OPTIONS};
use super::mastermind::MastermindModes;
use super::match_options::{self, MatchPlan};
use super::{alone, deal, match_loop, review, round, share, turn};
use crate::app::session::Session;
use crate::games::{Day, Measure, guess, hangman, mastermind};
use crate::store::{Match, SavedGame};
use crate::text::{closest, listed, quoted};

static GAMES: &[GameKind] = &[
    GameKind::of::<hangman::Hangman, HangmanModes>(),
    GameKind::of::<guess::Guess, GuessModes>(),
    GameKind::of::<mastermind::Mastermind, MastermindModes>(),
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
    /// For a game alone, and for a match.
    entries: [Entry; 2],
    pub(super) resume: fn(&mut Session, SavedGame) -> Result<()>,
    pub(super) resume_match: fn(&mut Session, Match) -> Result<()>,
    pub(super) again: fn(&mut Session, SavedGame) -> Result<()>,
    pub(super) daily: fn(&mut Session, Day) -> Result<()>,
    pub(super) share: fn(&mut Session, SavedGame) -> Result<Option<String>>,
    pub(super) review: fn(&mut Session, SavedGame) -> Result<()>,
    pub(super) remarks_on_claim: fn(&mut Session, &SavedGame) -> Vec<String>,
    #[cfg(test)]
    check_laws: fn(&[&str]),
}

/// A command's grammar, and what to do once it is parsed.
struct Entry {
    command: fn() -> Command,
    run: fn(&mut Session, &ArgMatches) -> Result<()>,
}

impl GameKind {
    const fn of<G: Hosted, M: Modes<G>>() -> Self {
        Self {
            name: G::NAME,
            secret: G::SECRET,
            measure: G::MEASURE,
            extras: G::EXTRAS,
            drawing_options: G::DRAWING_OPTIONS,
            entries: [
                Entry { command: command::<G, M>, run: run::<G, M> },
                Entry {
                    command: match_options::command::<G>,
                    run: |session, matches| {
                        let plan = MatchPlan::<G>::read(session, matches)?;
                        match_loop::begin(session, plan)
                    },
                },
            ],
            resume: alone::resume::<G>,
            resume_match: match_loop::take_up::<G>,
            again: |session, saved| {
                let settings = round::settings::<G>(&saved.settings)?;
                alone::again::<G>(session, &settings, saved.origin)
            },
            daily: daily::<G>,
            share: share::lines_again::<G>,
            review: review::review::<G>,
            remarks_on_claim: |session, saved| G::remarks(session, saved, Moment::Claimed),
            #[cfg(test)]
            check_laws: super::laws::check::<G>,
        }
    }

    pub(crate) fn all() -> &'static [Self] {
        GAMES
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
        command: &Command,
        _: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        let typed = value.to_string_lossy();
        let game = game_names().find(|name| name.eq_ignore_ascii_case(&typed));
        game.map(String::from).ok_or_else(|| {
            let advice = match closest(&typed, game_names()) {
                Some(game) => format!("did you mean {game}"),
                None if command.get_name() == "daily" => {
                    format!(
                        "first name {}, as in daily guess yesterday",
                        listed(game_names(), "or")
                    )
                }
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

fn command<G: Hosted, M: Modes<G>>() -> Command {
    Command::new(G::NAME).about(G::ABOUT).defer(with_options::<G, M>)
}

fn with_options<G: Hosted, M: Modes<G>>(command: Command) -> Command {
    let [secret, daily] = SECRET_OPTIONS;
    let choose = Arg::new(secret)
        .long(secret)
        .value_name(G::SECRET.to_uppercase())
        .num_args(0..=1)
        .help(format!("Choose the {}, unranked; with no value, type it unseen", G::SECRET));
    let share = Arg::new(daily)
        .long(daily)
        .action(ArgAction::SetTrue)
        .conflicts_with(secret)
        .help(format!("Play today's {}, which is the same for everyone", G::SECRET));
    M::augment_args(G::Settings::augment_args(command).args([choose, share]))
        .about(G::ABOUT)
        .long_about(None)
}

fn run<G: Hosted, M: Modes<G>>(session: &mut Session, matches: &ArgMatches) -> Result<()> {
    let settings = G::Settings::from_arg_matches(matches)?;
    if let Some(result) = M::from_arg_matches(matches)?.run(session, &settings) {
        return result;
    }
    let [secret, daily] = SECRET_OPTIONS;
    let round = match matches.get_one::<String>(secret) {
        Some(text) => Some(deal::chosen::<G>(session, &settings, text)?),
        None if matches.contains_id(secret) => deal::hidden(session, &settings, None)?,
        None if matches.get_flag(daily) => {
            Some(deal::daily(session, &settings, session.clock.today())?)
        }
        None => Some(deal::drawn(session, &settings)?),
    };
    alone::start(session, round)
}

/// Plays the standard game of `day`.
fn daily<G: Hosted>(session: &mut Session, day: Day) -> Result<()> {
    let no_options =
        G::Settings::augment_args(Command::new(G::NAME)).try_get_matches_from([G::NAME])?;
    let round = deal::daily::<G>(session, &G::Settings::from_arg_matches(&no_options)?, day)?;
    alone::start(session, Some(round))
}

pub(crate) type GameCommand = ForAnyGame<0>;
pub(crate) type MatchCommand = ForAnyGame<1>;

/// One of the `entries` of any game in the table, as clap parsed it.
pub(crate) struct ForAnyGame<const ENTRY: usize> {
    kind: &'static GameKind,
    matches: ArgMatches,
}

impl<const ENTRY: usize> ForAnyGame<ENTRY> {
    pub(crate) fn run(&self, session: &mut Session) -> Result<()> {
        (self.kind.entries[ENTRY].run)(session, &self.matches)
    }
}

impl<const ENTRY: usize> FromArgMatches for ForAnyGame<ENTRY> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let game = matches
            .subcommand()
            .and_then(|(name, matches)| Some((GameKind::named(name).ok()?, matches)));
        let (kind, matches) = game.ok_or_else(|| clap::Error::new(ErrorKind::InvalidSubcommand))?;
        Ok(Self { kind, matches: matches.clone() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl<const ENTRY: usize> clap::Subcommand for ForAnyGame<ENTRY> {
    fn augment_subcommands(parent: Command) -> Command {
        parent.subcommands(GAMES.iter().map(|kind| (kind.entries[ENTRY].command)()))
    }

    fn augment_subcommands_for_update(parent: Command) -> Command {
        Self::augment_subcommands(parent)
    }

    fn has_subcommand(name: &str) -> bool {
        game_names().any(|game| game == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_keeps_the_laws() {
        GAMES.iter().for_each(|kind| (kind.check_laws)(&[]));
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
            (GameKind::named(words[0]).unwrap().check_laws)(&words[1..]);
        }
    }
}
