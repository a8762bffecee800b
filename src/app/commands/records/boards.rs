//! `scores GAME`: the ranked boards. Each variant of a game has a ranking of its own.

use std::cmp::Ordering;

use anyhow::Result;
use serde_json::{Value, json};

use super::{head_to_head, title};
use crate::app::commands::export::{Listing, rounded};
use crate::app::commands::play::{GameKind, contest_names};
use crate::app::commands::register::GUEST;
use crate::app::session::Session;
use crate::games::{Day, Measure};
use crate::store::{Board, GameFilter, Standing};
use crate::text::layout;
use crate::text::table::Table;
use crate::text::{grouped, joined, style};

pub(super) const NO_SCORES: &str =
    "There are no scores yet. Finish a game without --secret to get one.";
/// Numbers of guesses or misses that no win had still get a row in a chart that spans fewer than this.
const FULL_CHART_ROWS: u64 = 16;
const FIELDS: [&str; 12] = [
    "player",
    "game",
    "settings",
    "played",
    "won",
    "best",
    "average",
    "streak",
    "hints",
    "win_rate",
    "average_misses",
    "unfinished",
];

pub(super) fn run(session: &mut Session, filter: GameFilter, listing: &Listing) -> Result<()> {
    let mut standings = session.store.standings(filter.game)?;
    standings.retain(|standing| filter.player.is_none() || standing.player_id == filter.player);
    let has_scores = !standings.is_empty();
    standings.sort_by(|a, b| group(a).cmp(&group(b)).then_with(|| rank(a, b)));
    listing.cut(&mut standings);

    let today = session.clock.today();
    if let Some(export) = listing.export() {
        let rows = standings.iter().map(|standing| exported(standing, today));
        return Ok(export.write(&mut session.console, &FIELDS, rows)?);
    }

    let mut sections = Vec::new();
    for ranking in standings.chunk_by(|a, b| group(a) == group(b)) {
        sections.push(table(session, ranking, today)?);
        if filter.game.is_some() {
            sections.extend(ranking.iter().filter_map(chart));
        }
    }
    if has_scores {
        sections.push(key(&standings));
    }
    sections.extend(head_to_head::section(session, filter, listing)?);
    if sections.is_empty() {
        sections.push(match filter.game {
            Some(game) if contest_names().all(|name| name != game) => {
                format!("There is no ranking for {game}. To see who knows which word, type progress and a list.")
            }
            _ => NO_SCORES.into(),
        });
    }
    Ok(session.console.say(joined(sections, "\n\n"))?)
}

/// Standings are ranked together when this is the same.
fn group(standing: &Standing) -> (Option<usize>, &str) {
    (contest_names().position(|name| name == standing.game), &standing.variant)
}

fn measure(standing: &Standing) -> Measure {
    GameKind::named(&standing.game).map_or(Measure::Guesses, |kind| kind.measure)
}

/// Players come before guests. A game of misses is often lost, so its share of wins comes first.
fn rank(a: &Standing, b: &Standing) -> Ordering {
    let lowest = |a: Option<f64>, b: Option<f64>| {
        a.unwrap_or(f64::INFINITY).total_cmp(&b.unwrap_or(f64::INFINITY))
    };
    let by_skill = match measure(a) {
        Measure::Guesses => {
            lowest(a.tally.average(Measure::Guesses), b.tally.average(Measure::Guesses))
        }
        Measure::Misses => b
            .win_rate()
            .total_cmp(&a.win_rate())
            .then(lowest(a.tally.average(Measure::Misses), b.tally.average(Measure::Misses))),
    };
    let guests_last = a.player.is_none().cmp(&b.player.is_none());
    guests_last
        .then(by_skill)
        .then(b.tally.won.cmp(&a.tally.won))
        .then(a.unfinished.cmp(&b.unfinished))
}

fn exported(standing: &Standing, today: Day) -> [Value; FIELDS.len()] {
    let Standing { player, game, variant, tally, unfinished, .. } = standing;
    [
        json!(player),
        json!(game),
        json!(variant),
        json!(tally.played),
        json!(tally.won),
        json!(tally.best(Measure::Guesses)),
        json!(tally.average(Measure::Guesses).map(rounded)),
        json!(tally.streak(today)),
        json!(tally.hints),
        json!(rounded(standing.win_rate())),
        json!(tally.average(Measure::Misses).map(rounded)),
        json!(unfinished),
    ]
}

fn table(session: &mut Session, ranking: &[Standing], today: Day) -> Result<String> {
    let first = &ranking[0];
    let [one, other] = match measure(first) {
        Measure::Guesses => ["Best", "Average"],
        Measure::Misses => ["Unaided", "Misses"],
    };
    let streak = if first.tally.is_daily() { "Day streak" } else { "Streak" };
    let titles = ["Player", "Played", "Won", one, other, streak, "Hints", "Unfinished"];
    let row = |standing: &Standing| {
        let Standing { player_id, player, game, variant, tally, unfinished } = standing;
        let streak = session.store.streak_on(Board { game, variant }, *player_id, tally, today)?;
        let (one, other) = match measure(standing) {
            Measure::Guesses => (
                tally.best(Measure::Guesses).map_or("-".into(), grouped),
                tally.average(Measure::Guesses),
            ),
            Measure::Misses => {
                (format!("{:.0}%", standing.win_rate() * 100.0), tally.average(Measure::Misses))
            }
        };
        Ok([
            player.as_deref().unwrap_or(GUEST).into(),
            grouped(tally.played),
            grouped(tally.won),
            one,
            other.map_or("-".into(), |average| format!("{average:.2}")),
            grouped(streak),
            grouped(tally.hints),
            grouped(*unfinished),
        ])
    };
    let rows: Vec<_> = ranking.iter().map(row).collect::<Result<_>>()?;
    let title = style::accent(&title::of_board(&first.game, &first.variant));
    let spare = ["Unfinished", "Hints", streak, "Played"];
    let width = session.console.screen_width();
    Ok(format!("{title}\n{}", Table::new(&titles, rows).sparing(&spare).draw(width)))
}

/// What the columns of these standings mean.
fn key(standings: &[Standing]) -> String {
    let has = |wanted| standings.iter().any(|standing| measure(standing) == wanted);
    let lines = [
        has(Measure::Misses)
            .then_some("Unaided is the share of games won without hints. Misses are per win."),
        has(Measure::Guesses).then_some("Best and average are guesses."),
        Some("Wins without hints decide the order."),
    ];
    joined(lines.into_iter().flatten(), "\n")
}

fn chart(standing: &Standing) -> Option<String> {
    let measure = measure(standing);
    let wins = standing.tally.wins_by(measure);
    let (&fewest, &most) = (wins.keys().next()?, wins.keys().next_back()?);
    let rows: Vec<_> = if most - fewest < FULL_CHART_ROWS {
        (fewest..=most).map(|cost| (cost, wins.get(&cost).copied().unwrap_or(0))).collect()
    } else {
        wins.iter().map(|(&cost, &games)| (cost, games)).collect()
    };
    let name = standing.player.as_deref().unwrap_or(GUEST);
    let title = format!("{}, wins by number of {}es", style::strong(name), measure.noun());
    Some(format!("{title}\n{}", layout::bars(&rows)))
}
