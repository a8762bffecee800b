//! `spell`: a sitting of words, each of which goes through the games' loop.

mod cards;

use std::convert::Infallible;
use std::rc::Rc;

use anyhow::{Context, Result};
use clap::{ArgMatches, Args, Command};

use super::game_loop::{Dialogue, Entrance, Turn, farewell, play};
use super::round::{self, Round};
use super::turn::is_giving_up;
use super::{choices, preferences};
use crate::app::session::{Session, StrayCheck};
use crate::console::{Prompt, Subject};
use crate::games::Game;
use crate::games::spell::{Settings, Sitting, Spell};
use crate::store::{Origin, Outcome, SavedGame};
use crate::text::{BadArguments, layout, printable, style};

pub(super) fn command() -> Command {
    Command::new(Spell::NAME)
        .about(Spell::ABOUT)
        .defer(|command| Settings::augment_args(command).about(Spell::ABOUT).long_about(None))
}

pub(super) fn run(session: &mut Session, matches: &ArgMatches) -> Result<()> {
    session.hide_answers()?;
    let (typed, preferred) =
        (choices::typed::<Spell>(matches), preferences::of_session::<Spell>(session));
    let round = preferences::apply::<Spell, _>(session, &typed, preferred, first_round)?;
    begin(session, round)
}

/// Another sitting with these `settings`.
pub(super) fn again(session: &mut Session, settings: &Settings) -> Result<()> {
    session.hide_answers()?;
    let round = first_round(session, settings)?;
    begin(session, round)
}

/// Goes on with the sitting that the `saved` word is part of.
pub(super) fn resume(session: &mut Session, saved: SavedGame) -> Result<()> {
    let sitting =
        Sitting::from_context(saved.context.as_deref()).context("the saved game is damaged")?;
    let game = Spell::new(sitting, &round::settings::<Spell>(&saved.settings)?);
    let name = session.player()?.map(|player| player.name);
    sit(session, Round::replayed(game, saved, name)?)
}

/// Fails if `settings` cannot make a sitting.
pub(super) fn rehearse(session: &mut Session, settings: &Settings) -> Result<()> {
    cards::lists(session, settings).map(drop)
}

fn first_round(session: &mut Session, settings: &Settings) -> Result<Round<Spell>> {
    let sitting = Sitting::new(cards::choose(session, settings)?);
    let sitting = sitting.ok_or_else(|| BadArguments("there are no words to spell".into()))?;
    round_at(session, sitting, settings)
}

fn round_at(session: &Session, sitting: Sitting, settings: &Settings) -> Result<Round<Spell>> {
    let origin = if sitting.is_retry { Origin::Retried } else { Origin::Asked };
    Round::new(Spell::new(sitting, settings), settings.clone(), origin, session.clock)
}

fn begin(session: &mut Session, round: Round<Spell>) -> Result<()> {
    session.console.say(round.game.rules())?;
    if session.store.is_lasting() && matches!(session.last_known_player(), Ok(None)) {
        session
            .console
            .say("You are a guest. To keep track of your words, quit and join first.")?;
    }
    sit(session, round)
}

/// Plays `round`, and then the rest of its sitting.
fn sit(session: &mut Session, mut round: Round<Spell>) -> Result<()> {
    let settings = round.settings.clone();
    session.rematch = Some(Rc::new(move |session| again(session, &settings)));
    session.shows_answers = true;
    loop {
        play(session, &mut round, Entrance::New)?;
        // One word of a sitting is nothing to review, or for a guest to claim.
        session.finished = None;
        if !round.is_over() {
            return Ok(session.console.say(farewell(session, &round))?);
        }
        let mut sitting = round.game.sitting;
        if !sitting.advance(round.saved.outcome == Outcome::Won) {
            return Ok(session.console.say(format!("\n{}", sitting.summary()))?);
        }
        round = round_at(session, sitting, &round.settings)?;
    }
}

/// Any line may be the word or a try at it, as "board" is at "bored". So there are few keywords,
/// and the word itself is never one.
impl Dialogue for Spell {
    type Request = Infallible;

    fn open(session: &mut Session, round: &Round<Self>, _: Entrance) -> Result<()> {
        session.console.say(format!("\n{}", round.game.board()))?;
        if let Some(line) = look_line(&round.game).filter(|_| !session.console.can_cover()) {
            session.console.say(line)?;
        }
        Ok(())
    }

    fn prompt(round: &Round<Self>) -> Prompt {
        let keywords = [
            ("giveup", "see the word; it counts as a miss"),
            ("quit", "leave, to resume it later"),
        ];
        let help = format!("{}\n{}", round.game.rules(), layout::glossary(&keywords));
        Prompt::new(Self::NAME, Subject::Spelling, help)
            .taking(round.game.spelling())
            .with_glimpse(look_line(&round.game).map(|line| format!("    {line}")))
    }

    fn read(round: &Round<Self>, line: &str, _: StrayCheck) -> Result<Turn<Self>, String> {
        if is_giving_up(line) && !round.game.is_answer(line) {
            return Ok(Turn::GiveUp);
        }
        round.game.parse(line).map(Turn::Move)
    }

    fn grant(_: &mut Session, _: &mut Round<Self>, request: Infallible) -> Result<()> {
        match request {}
    }

    fn close(session: &mut Session, round: &Round<Self>) -> Result<()> {
        if round.saved.outcome == Outcome::GaveUp {
            let spelling = style::strong(&printable(round.game.spelling()));
            session.console.say(format!("It is {spelling}."))?;
        }
        Ok(())
    }
}

fn look_line(game: &Spell) -> Option<String> {
    Some(format!("Look: {}", printable(game.word_to_look_at()?)))
}
