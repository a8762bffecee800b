//! How a match stands, in words.

use std::cmp::Reverse;

use crate::games::Measure;
use crate::store::{Contestant, Match, Performance};
use crate::text::table::Table;
use crate::text::{counted, listed, style};

/// Who took the latest finished round, and the standings after it.
pub(super) fn after_round(
    contest: &Match,
    measure: Measure,
    screen_width: Option<usize>,
) -> String {
    let round = contest.rounds_played();
    let news = match &contest.takers(round)[..] {
        [] => format!("No one solved theirs in round {round}."),
        [taker] => format!("Round {round} goes to {}.", taker.name),
        takers => format!("Round {round} is shared by {}.", names(takers)),
    };
    let unit = measure.noun();
    let row = |one: &Contestant| {
        let latest = match one.performances.get(round as usize - 1) {
            Some(&Performance::Unaided { cost }) => counted(cost, unit),
            Some(&Performance::Hinted { cost }) => format!("{}, hinted", counted(cost, unit)),
            Some(Performance::Unsolved) | None => "not solved".into(),
        };
        [one.name.clone(), contest.points(one).to_string(), latest]
    };
    let mut ranked: Vec<_> = contest.contestants.iter().collect();
    ranked.sort_by_cached_key(|one| Reverse(contest.points(one)));
    let table = Table::new(&["Player", "Rounds", "This round"], ranked.into_iter().map(row))
        .with_text_in(&["This round"]);
    format!("{} Standings:\n{}", style::accent(&news), table.draw(screen_width))
}

/// The line that ends a match.
pub(super) fn result(contest: &Match) -> String {
    let leaders = contest.leaders();
    let rounds = counted(leaders.first().map_or(0, |one| contest.points(one)), "round");
    match leaders[..] {
        [winner] if contest.rounds == 1 => format!("Match over. {} wins!", winner.name),
        [winner] => {
            format!("Match over. {} wins, with {rounds} of {}!", winner.name, contest.rounds)
        }
        _ => format!("Match over. It is a tie between {}, with {rounds} each.", names(&leaders)),
    }
}

fn names(contestants: &[&Contestant]) -> String {
    listed(contestants.iter().map(|one| &one.name), "and")
}
