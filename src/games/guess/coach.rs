//! The coach for guess. It sees only the open range, and it bisects.

use std::cmp::Ordering;

use super::GuessRange;
use crate::games::coach::{Hint, Luck, NO_CHOICE, Note, Verdict, cost_remark};
use crate::text::{counted, grouped};

pub(super) fn hint(range: GuessRange) -> Hint<i64> {
    let reason = match range.count() {
        1 => "Only 1 possibility remains.".to_owned(),
        count => format!(
            "It splits the {} in half. Keep halving and you need at most {}.",
            counted(count, "possibility"),
            counted(count.ilog2() + 1, "guess"),
        ),
    };
    Hint { play: range.middle(), reason }
}

pub(super) fn annotate(range: GuessRange, guess: i64, reply: Ordering) -> Note {
    let left_after = |reply| range.narrowed(guess, reply).map_or(0, GuessRange::count);
    let (below, above) = (left_after(Ordering::Greater), left_after(Ordering::Less));
    let total = range.count() + least_total(below) + least_total(above);
    let cost = total.saturating_sub(least_total(range.count())) as f64 / range.count() as f64;

    // On average a guess near the middle can be as good as the middle, yet risk a longer game.
    let risk = below.max(above) > range.count() / 2;
    let risk_remark = risk.then(|| {
        format!(
            "It could have left {}; the middle leaves at most {}.",
            counted(below.max(above), "number"),
            grouped(range.count() / 2)
        )
    });
    let left = if reply.is_eq() { 0 } else { left_after(reply) };
    let result = match reply {
        Ordering::Less => "too low",
        Ordering::Greater => "too high",
        Ordering::Equal => "correct",
    };
    let mut note = Note {
        result: result.into(),
        possibilities: Some((range.count(), left_after(reply))),
        best: Some(range.middle().to_string()),
        case_for_best: None,
        verdict: Verdict::of_cost(cost).max(if risk { Verdict::Good } else { Verdict::Best }),
        cost: Some(cost),
        luck: Luck::of_split(&[below, above], true, left),
        remarks: risk_remark.into_iter().chain(cost_remark(cost)).collect(),
        lesson: "Guess the middle of the range, so that either reply rules out half of it.",
    };
    if range.count() == 1 {
        note.leave_unrated(Verdict::Forced, NO_CHOICE);
    }
    note
}

/// The guesses that bisection takes to find each of `count` numbers, added up. One number is found
/// by the first guess, two more by the second, four more by the third, and so on.
fn least_total(count: u128) -> u128 {
    let Some(full_levels) = count.checked_ilog2() else { return 0 };
    let depth = full_levels + 1;
    u128::from(depth) * (count + 1) - ((1 << depth) - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_way_of_splitting_beats_bisection() {
        let mut least = vec![0];
        for count in 1..=200 {
            let best_split = (0..count).map(|below| least[below] + least[count - 1 - below]).min();
            least.push(count as u128 + best_split.unwrap());
            assert_eq!(least_total(count as u128), least[count]);
        }
    }

    #[test]
    fn verdicts_worsen_away_from_the_middle() {
        let verdict = |guess| annotate(GuessRange::default(), guess, Ordering::Less).verdict;
        let expected =
            [Verdict::Best, Verdict::Best, Verdict::Good, Verdict::Inaccuracy, Verdict::Mistake];
        assert_eq!([50, 51, 40, 20, 1].map(verdict), expected);
    }
}
