//! The last words of a game: how it ended, and how that compares with the player's record.

use super::host::{Hosted, Moment};
use super::round::Round;
use super::share;
use crate::app::session::Session;
use crate::games::Game;
use crate::store::{Board, Origin, Outcome, Record, SavedGame, Tally};
use crate::text::{counted, grouped, joined, printable, style};

pub(super) fn closing<G: Hosted>(session: &mut Session, round: &Round<G>) -> String {
    let Round { game, saved, .. } = round;
    let secret = reveal(game);
    let result = match saved.outcome {
        Outcome::Won => style::good(&format!(
            "Correct! You won in {}. {secret}",
            counted(saved.guesses(), "guess")
        )),
        _ => style::bad(&format!("Game over. {secret}")),
    };
    let mut lines = vec![Some(result.to_string())];
    let remarks = G::remarks(session, saved, Moment::Ended(game));
    lines.extend(remarks.into_iter().filter(|remark| !round.aids.contains(remark)).map(Some));
    if saved.turn.is_none() {
        lines.push(round.player_name().and_then(|name| record(session, round, name)));
        lines.push(why_a_replay::<G>(saved));
        lines.push(share::lines(round).map(|lines| format!("To share:\n{lines}")));
        lines.push(next_steps(session, saved));
        lines.extend(G::remarks(session, saved, Moment::Parting).into_iter().map(Some));
        lines.push(invitation(session, saved));
    }
    joined(lines.into_iter().flatten(), "\n")
}

/// The sentence that shows the secret.
pub(super) fn reveal<G: Game>(game: &G) -> String {
    let secret = game.shown(&game.secret());
    let stop = if secret.ends_with(['.', '?', '!']) { "" } else { "." };
    format!("The {} was {}{stop}", G::SECRET, printable(&secret))
}

fn record<G: Game>(session: &mut Session, round: &Round<G>, name: &str) -> Option<String> {
    let saved = &round.saved;
    match (&round.record, saved.origin) {
        (Some(record @ Record { before, unfinished, .. }), _) => {
            let after = before.clone().with(saved);
            Some(format!(
                "{}\nYour record: {}.",
                headline(name, record, saved),
                facts(&after, *unfinished, streak(session, &after, saved))
            ))
        }
        (None, Origin::Chosen | Origin::Hidden) => {
            Some("A game with --secret goes in the history, but not in your scores.".into())
        }
        (None, _) => None,
    }
}

/// A daily game has said so at its start.
fn why_a_replay<G: Game>(saved: &SavedGame) -> Option<String> {
    (saved.origin == Origin::Replay && saved.day.is_none()).then(|| {
        format!(
            "This seed has dealt {} here before, which gives the {} away, so this replay is not ranked.",
            G::NAME,
            G::SECRET
        )
    })
}

fn headline(name: &str, record: &Record, game: &SavedGame) -> String {
    let guesses = game.guesses();
    match (game.misses, record.before.best()) {
        _ if game.outcome != Outcome::Won => format!("Better luck next time, {name}."),
        _ if record.was_replayed => {
            format!(
                "Well done, {name}. This game was dealt again while it waited, which counts as a hint."
            )
        }
        _ if game.hints > 0 => {
            format!("Well done, {name}: a win with {}.", counted(game.hints, "hint"))
        }
        (Some(0), _) => format!("Not a single miss, {name}!"),
        (Some(_), Some(best)) if guesses < best => {
            format!(
                "Your quickest win yet, {name}! Your old record was {}.",
                counted(best, "guess")
            )
        }
        (Some(misses), _) => format!("Well done, {name}: a win with {}.", counted(misses, "miss")),
        (None, None) => format!("Your first ranked win, {name}: that is the record to beat."),
        (None, Some(best)) if guesses < best => {
            format!("A new personal best, {name}! Your old record was {best}.")
        }
        (None, Some(best)) if guesses == best => format!("That ties your best, {name}."),
        (None, Some(best)) => format!("Well done, {name}. Your record to beat is {best}."),
    }
}

/// `streak` is a phrase such as "3 days in a row".
fn facts(tally: &Tally, unfinished: u32, streak: Option<String>) -> String {
    let mut facts = vec![format!("won {} of {}", grouped(tally.won), grouped(tally.played))];
    if let hinted @ 1.. = tally.won.saturating_sub(tally.ranked()) {
        facts.push(format!("{} with hints", grouped(hinted)));
    }
    if unfinished > 0 {
        facts.push(format!("{} left unfinished", grouped(unfinished)));
    }
    match (tally.average_misses(), tally.best().zip(tally.average())) {
        (Some(misses), _) => facts.push(format!("{misses:.2} misses a win")),
        (None, Some((best, average))) => facts.push(format!("best {best}, average {average:.2}")),
        (None, None) => {}
    }
    facts.extend(streak);
    facts.join(", ")
}

/// The run of wins that `game` is part of, if it is worth a mention.
fn streak(session: &mut Session, tally: &Tally, game: &SavedGame) -> Option<String> {
    let board = Board { game: &game.game, variant: &game.variant };
    let length = session.store.streak_on(board, game.player, tally, session.clock.today()).ok()?;
    let unit = if tally.is_daily() {
        " days"
    } else if tally.won > tally.ranked() {
        " unaided"
    } else {
        ""
    };
    (length >= 2).then(|| format!("{}{unit} in a row", grouped(length)))
}

/// A reason to come back: a name for a guest who has won, and the day's games for a player.
fn invitation(session: &mut Session, game: &SavedGame) -> Option<String> {
    let is_won = game.outcome == Outcome::Won;
    if !session.store.is_lasting() || !game.origin.is_ranked() {
        None
    } else if game.player.is_none() {
        let join = style::accent(&session.way_to("join").filter(|_| is_won)?);
        // `join` claims a game only in the run that played it.
        let aim = if session.is_in_shell() { "keep this win" } else { "keep your next wins" };
        Some(format!("To {aim}, type {join} and your name."))
    } else if game.day.is_some() {
        let daily = style::accent(&session.way_to("daily")?);
        Some(format!("Type {daily} for the rest of today's games, and your streak."))
    } else if session.store.daily_tries(game.player, session.clock.today()).ok()?.is_empty() {
        let daily = style::accent(&session.way_to("daily")?);
        Some(format!(
            "There are new games every day, the same for everyone. Type {daily} to see today's."
        ))
    } else {
        None
    }
}

fn next_steps(session: &Session, game: &SavedGame) -> Option<String> {
    let (again, review) = session.way_to("again").zip(session.way_to("review"))?;
    Some(match game.guesses() {
        0 => format!("Type {again} for another game."),
        _ => format!("Type {review} for the coach's notes, or {again} for another game."),
    })
}
