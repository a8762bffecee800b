//! What every game's coach has to say: hints, notes on moves, and skill and luck.

use std::cmp::Ordering;

/// The coach's move and the case for it.
pub(crate) struct Hint<Move> {
    pub(crate) play: Move,
    /// Why, and how many possibilities remain.
    pub(crate) reason: String,
}

/// The coach's opinion of one move.
pub(crate) struct Note {
    /// What came of it, as in "too low".
    pub(crate) result: String,
    /// How many secrets were possible before it and after it, where they can be counted.
    pub(crate) possibilities: Option<(u128, u128)>,
    /// What the coach would have played, if it had anything to go on.
    pub(crate) best: Option<String>,
    /// What that move buys, where a player would wonder.
    pub(crate) case_for_best: Option<String>,
    pub(crate) verdict: Verdict,
    /// How much worse than the best move it was, in the unit of [`Verdict::of_cost`].
    pub(crate) cost: Option<f64>,
    /// How kindly the reply fell, unless it was certain or the coach cannot tell.
    pub(crate) luck: Option<Luck>,
    pub(crate) remarks: Vec<String>,
    /// Advice for next time, should this turn out the game's worst move.
    pub(crate) lesson: &'static str,
}

impl Note {
    /// Replaces the coach's opinion with a `verdict` that is no rating, and the `reason` for that.
    pub(crate) fn leave_unrated(&mut self, verdict: Verdict, reason: &str) {
        (self.verdict, self.case_for_best, self.remarks) = (verdict, None, vec![reason.into()]);
    }
}

/// How good a move was, going only by what the player knew. Worse verdicts compare greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// The coach had nothing to go on.
    Unrated,
    /// A hint helped with it.
    Hinted,
    /// Only one possibility was left, so there was no choice to make.
    Forced,
    Best,
    Good,
    Inaccuracy,
    Mistake,
    /// Its result was certain, and no step toward winning.
    Wasted,
}

impl Verdict {
    /// The verdict on a move that costs this many turns, on average, more than the best one.
    pub(crate) fn of_cost(turns: f64) -> Self {
        match turns {
            ..=0.0 => Self::Best,
            ..0.15 => Self::Good,
            ..0.4 => Self::Inaccuracy,
            _ => Self::Mistake,
        }
    }

    /// What the move counts for in a game's skill, from 0 to 1.
    fn skill(self) -> Option<f64> {
        match self {
            Self::Unrated | Self::Hinted | Self::Forced => None,
            Self::Best => Some(1.0),
            Self::Good => Some(0.8),
            Self::Inaccuracy => Some(0.5),
            Self::Mistake => Some(0.2),
            Self::Wasted => Some(0.0),
        }
    }

    /// Whether the move says anything about its player's skill.
    pub(crate) fn is_rated(self) -> bool {
        self.skill().is_some()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Unrated => "unrated",
            Self::Hinted => "hinted",
            Self::Forced => "forced",
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccurate",
            Self::Mistake => "poor",
            Self::Wasted => "wasted",
        }
    }
}

/// How a reply ranks among all those that its move could have got, from 0 for the worst to 1 for
/// the best. It is the chance of a worse reply, with ties counted as half, so over many moves it
/// averages one half, however they are chosen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Luck(f64);

impl Luck {
    /// From how likely a reply was to be worse, as good or better, in any one unit. A reply that
    /// could not have been better or worse has no luck in it.
    pub(crate) fn of(worse: f64, as_good: f64, better: f64) -> Option<Self> {
        (worse + better > 0.0).then(|| Self((worse + as_good / 2.0) / (worse + as_good + better)))
    }

    /// For a move that splits equally likely secrets into `groups` that are still to be searched,
    /// and perhaps one that it wins against. The reply `left` this many, or none if it won.
    pub(crate) fn of_split(groups: &[u128], can_win: bool, left: u128) -> Option<Self> {
        let secrets = |order| {
            let in_groups: u128 = groups.iter().filter(|size| (*size).cmp(&left) == order).sum();
            (in_groups + u128::from(can_win && 0.cmp(&left) == order)) as f64
        };
        Self::of(secrets(Ordering::Greater), secrets(Ordering::Equal), secrets(Ordering::Less))
    }
}

/// A whole game in two figures, each from 0 to 100.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Grade {
    /// How near the moves were to the best.
    pub(crate) skill: u8,
    /// How kindly the replies fell. It is 50 if every one was certain.
    pub(crate) luck: u8,
}

impl Grade {
    /// The grade of a game, if any of its moves is rated.
    pub(crate) fn of(notes: &[Note]) -> Option<Self> {
        Some(Self {
            skill: mean_percent(notes.iter().filter_map(|note| note.verdict.skill()))?,
            luck: mean_percent(notes.iter().filter_map(|note| Some(note.luck?.0))).unwrap_or(50),
        })
    }
}

fn mean_percent(shares: impl Iterator<Item = f64> + Clone) -> Option<u8> {
    let count = shares.clone().count();
    (count > 0).then(|| (100.0 * shares.sum::<f64>() / count as f64).round() as u8)
}

/// The remark on a [`Verdict::Forced`] move.
pub(crate) const NO_CHOICE: &str = "It was the only possibility left, so it is unrated.";

/// Says what a move costs against perfect play, if anything: in plain words, and then in figures.
pub(crate) fn cost_remark(guesses: f64) -> Option<String> {
    let plainly = match Verdict::of_cost(guesses) {
        Verdict::Best => return None,
        Verdict::Good => "Nearly as quick.",
        Verdict::Inaccuracy => "A little slower.",
        _ => "Much slower.",
    };
    Some(match guesses {
        ..0.01 => format!("{plainly} It costs less than 0.01 guesses on average."),
        _ => format!("{plainly} It costs {guesses:.2} guesses on average."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luck_averages_one_half_over_all_secrets() {
        let groups = [1, 4, 4, 30];
        let luck = |left| Luck::of_split(&groups, true, left).unwrap().0;
        let total = luck(0) + groups.iter().map(|&size| size as f64 * luck(size)).sum::<f64>();
        assert!((total / 40.0 - 0.5).abs() < 1e-12);
        assert_eq!([luck(0), luck(30)], [39.5 / 40.0, 15.0 / 40.0]);
    }

    #[test]
    fn a_certain_reply_has_no_luck() {
        assert_eq!([Luck::of_split(&[], true, 0), Luck::of_split(&[7], false, 7)], [None; 2]);
    }
}
