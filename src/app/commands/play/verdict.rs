//! The last words of a game: how it ended, and how that compares with the player's record.

use super::hosts::{Hosted, Moment};
use super::round::Round;
use super::share;
use crate::app::session::{Session, Tip};
use crate::games::{Game, Measure};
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
        // One tip is enough for one game.
        let own_tip = |session| G::remarks(session, saved, Moment::Parting).pop();
        lines.push(invitation(session, saved).or_else(|| own_tip(session)));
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
                headline(name, record, saved, G::MEASURE),
                facts(&after, G::MEASURE, *unfinished, streak(session, &after, saved))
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

fn headline(name: &str, record: &Record, game: &SavedGame, measure: Measure) -> String {
    let cost = game.misses.map_or(game.guesses(), u64::from);
    match (measure, record.before.best(measure)) {
        _ if game.outcome != Outcome::Won => format!("Better luck next time, {name}."),
        _ if record.was_replayed => {
            format!(
                "Well done, {name}. This game was dealt again while it waited, which counts as a hint."
            )
        }
        _ if game.hints > 0 => {
            format!("Well done, {name}: a win with {}.", counted(game.hints, "hint"))
        }
        (Measure::Misses, _) if cost == 0 => format!("Not a single miss, {name}!"),
        (Measure::Misses, Some(best)) if cost < best => {
            format!("Your fewest misses yet, {name}! Your old record was {best}.")
        }
        (Measure::Misses, _) => format!("Well done, {name}: a win with {}.", counted(cost, "miss")),
        (_, None) => format!("Your first ranked win, {name}: that is the record to beat."),
        (_, Some(best)) if cost < best => {
            format!("A new personal best, {name}! Your old record was {best}.")
        }
        (_, Some(best)) if cost == best => format!("That ties your best, {name}."),
        (_, Some(best)) => format!("Well done, {name}. Your record to beat is {best}."),
    }
}

/// `streak` is a phrase such as "3 days in a row".
fn facts(tally: &Tally, measure: Measure, unfinished: u32, streak: Option<String>) -> String {
    let mut facts = vec![format!("won {} of {}", grouped(tally.won), grouped(tally.played))];
    if let hinted @ 1.. = tally.won.saturating_sub(tally.ranked()) {
        facts.push(format!("{} with hints", grouped(hinted)));
    }
    if unfinished > 0 {
        facts.push(format!("{} left unfinished", grouped(unfinished)));
    }
    if let Some((best, average)) = tally.best(measure).zip(tally.average(measure)) {
        facts.push(match measure {
            Measure::Guesses => format!("best {best}, average {average:.2}"),
            Measure::Misses => format!("{average:.2} misses a win"),
        });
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
    } else {
        pointer_to_daily(session, game)
    }
}

fn pointer_to_daily(session: &mut Session, game: &SavedGame) -> Option<String> {
    let daily = style::accent(&session.way_to("daily")?);
    if !session.is_new_tip(Tip::Daily) {
        None
    } else if game.day.is_some() {
        Some(format!("Type {daily} for the rest of today's games, and your streak."))
    } else if session.store.daily_tries(game.player, session.clock.today()).ok()?.is_empty() {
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
