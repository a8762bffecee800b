//! Draws hangman's word: for one player, for a day, or for a turn in a match.

use std::collections::BTreeSet;

use anyhow::Result;

use super::lists::{usual_file, warn_if_not_english, word_source};
use crate::app::session::Session;
use crate::console::Progress;
use crate::games::hangman::{
    Hangman, Practice, Puzzle, Settings, WordSource, daily_word, get_secret, in_turn,
};
use crate::games::{Day, Game, Rivals};
use crate::monitor::{Monitor, Unwatched};
use crate::store::{StoreError, WordTry};
use crate::text::BadArguments;

pub(super) fn drawn(
    session: &mut Session,
    settings: &Settings,
) -> Result<(Puzzle, Option<Practice>)> {
    let file = usual_file(session, settings);
    let source = word_source(session, settings, file.as_deref())?;
    warn_if_not_english(session, settings, &source)?;
    let watch = session.console.watch(Progress::Hidden)?;
    let words = source.select(settings, &watch)?;
    let practice = settings.practice.then(|| practice(session, &words, &watch)).transpose()?;
    let takes_turns = settings.is_selective() && !settings.practice;
    // A store that cannot be read is reported when the game is saved.
    let found = takes_turns.then(|| found_among(session, &words).unwrap_or_default());
    let (dealt, dice) = session.dealer.for_game(Hangman::NAME);
    let word = match (&practice, found, &source) {
        (Some(practice), ..) => practice.next(words, dealt, dice, &watch)?.to_owned(),
        (_, Some(found), _) => in_turn(words, &found, dealt, dice, &watch)?.to_owned(),
        (.., WordSource::Standard) => get_secret(None, dealt.last(), dice)?.secret,
        _ => dealt.any(&words, dice).to_owned(),
    };
    Ok((source.puzzle(&word, &watch)?, practice))
}

pub(super) fn for_match(
    session: &mut Session,
    settings: &Settings,
    rivals: &Rivals,
) -> Result<Puzzle> {
    let source = match usual_file(session, settings) {
        Some(file) => word_source(session, settings, Some(&file))?,
        None => WordSource::Lexicon,
    };
    warn_if_not_english(session, settings, &source)?;
    let watch = session.console.watch(Progress::Hidden)?;
    let words = source.fair_beside(source.select(settings, &watch)?, rivals, &watch)?;
    let (dealt, dice) = session.dealer.for_game(Hangman::NAME);
    let word = in_turn(words, &BTreeSet::new(), dealt, dice, &watch)?;
    Ok(source.puzzle(word, &watch)?)
}

/// A list in the data directory is passed over, since the day's word is everyone's.
pub(super) fn daily(session: &mut Session, settings: &Settings, day: Day) -> Result<Puzzle> {
    let refusal = |options| {
        BadArguments(format!("the daily word is the same for everyone, so leave out {options}"))
    };
    if settings.practice {
        return Err(refusal("--practice").into());
    } else if let Some(file) = &settings.words {
        // What this player has found must have no say.
        let source = word_source(session, settings, Some(file))?;
        let watch = session.console.watch(Progress::Hidden)?;
        let word = session.dealer.dice.pick(&source.select(settings, &watch)?);
        return Ok(source.puzzle(word, &watch)?);
    } else if settings.is_selective() {
        return Err(refusal("--category and --level").into());
    }
    warn_if_not_english(session, settings, &WordSource::Lexicon)?;
    Ok(WordSource::Lexicon.puzzle(daily_word(day), &Unwatched)?)
}

/// How the player's last game of each of `words` went.
pub(super) fn practice(
    session: &mut Session,
    words: &[&str],
    monitor: &dyn Monitor,
) -> Result<Practice> {
    let player = session.last_known_player()?;
    let history = session.store.tries_at(player, Hangman::NAME, words.iter().copied(), 1)?;
    let last_try = |(word, mut tries): (String, Vec<_>)| Some((word, tries.pop()?));
    let mut games: Vec<(String, WordTry)> = history.into_iter().filter_map(last_try).collect();
    games.sort_by_key(|(_, game)| (game.ended_at, game.order));
    let games = games.into_iter().map(|(word, game)| (word, game.is_unaided_win));
    Ok(Practice::new(words, games, monitor)?)
}

/// Those of `words` that the player has found. Guests have none, so a seed gives each the same.
fn found_among<'a>(
    session: &mut Session,
    words: &[&'a str],
) -> Result<BTreeSet<&'a str>, StoreError> {
    match session.last_known_player()? {
        None => Ok(BTreeSet::new()),
        player => session.store.found_among(player, Hangman::NAME, words.iter().copied()),
    }
}
