//! The state of a match, worked out from its games: whose turn it is, who won each round, and who
//! leads.

use super::record::{MatchId, MatchTurn, Outcome, PlayerId};

#[derive(Debug, Clone)]
pub(crate) struct Match {
    pub(crate) id: MatchId,
    pub(crate) game: String,
    /// The game's own settings type, as JSON.
    pub(crate) settings: String,
    pub(crate) rounds: u32,
    /// In the order of play.
    pub(crate) contestants: Vec<Contestant>,
}

#[derive(Debug, Clone)]
pub(crate) struct Contestant {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    /// One for each round that they have finished.
    pub(crate) performances: Vec<Performance>,
}

/// How well one game went. Better ones compare less. A cost is misses, or else guesses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Performance {
    Unaided { cost: u64 },
    Hinted { cost: u64 },
    Unsolved,
}

impl Performance {
    pub(crate) fn new(outcome: Outcome, guesses: u64, misses: Option<u32>, hints: u32) -> Self {
        let cost = misses.map_or(guesses, u64::from);
        match (outcome, hints) {
            (Outcome::Won, 0) => Self::Unaided { cost },
            (Outcome::Won, _) => Self::Hinted { cost },
            _ => Self::Unsolved,
        }
    }
}

impl Match {
    /// How many rounds everyone has finished.
    pub(crate) fn rounds_played(&self) -> u32 {
        self.contestants
            .iter()
            .map(|one| one.performances.len() as u32)
            .min()
            .unwrap_or(self.rounds)
    }

    /// The next turn and the seat of the one who guesses in it, unless the match is over.
    pub(crate) fn next_turn(&self) -> Option<(MatchTurn, usize)> {
        let played = self.rounds_played();
        let seat =
            self.contestants.iter().position(|one| one.performances.len() == played as usize)?;
        (played < self.rounds).then(|| (MatchTurn { id: self.id, round: played + 1 }, seat))
    }

    /// Who solved theirs best in `round`, counted from 1: several if they tie, none if none solved.
    pub(crate) fn takers(&self, round: u32) -> Vec<&Contestant> {
        let in_round = |one: &Contestant| one.performances.get(round as usize - 1).copied();
        let best = self.contestants.iter().filter_map(in_round).min();
        let best = best.filter(|&best| best != Performance::Unsolved);
        self.contestants.iter().filter(|one| best.is_some() && in_round(one) == best).collect()
    }

    /// How many of the finished rounds went to `contestant`.
    pub(crate) fn points(&self, contestant: &Contestant) -> u32 {
        let took = |&round: &u32| self.takers(round).iter().any(|one| one.id == contestant.id);
        (1..=self.rounds_played()).filter(took).count() as u32
    }

    /// Those with the most points.
    pub(crate) fn leaders(&self) -> Vec<&Contestant> {
        let most = self.contestants.iter().map(|one| self.points(one)).max();
        self.contestants.iter().filter(|one| Some(self.points(one)) == most).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Performance::{Hinted, Unaided, Unsolved};
    use super::*;

    fn after(performances: [&[Performance]; 3]) -> Match {
        let contestant = |(id, name): (usize, &str)| Contestant {
            id: PlayerId(id as i64),
            name: name.into(),
            performances: performances[id].into(),
        };
        let contestants = ["A", "B", "C"].into_iter().enumerate().map(contestant).collect();
        Match {
            id: MatchId(1),
            game: String::new(),
            settings: String::new(),
            rounds: 3,
            contestants,
        }
    }

    fn names(contestants: Vec<&Contestant>) -> String {
        contestants.iter().map(|one| one.name.as_str()).collect()
    }

    #[test]
    fn a_round_goes_to_the_best_solvers_and_hints_come_second() {
        let played = after([
            &[Hinted { cost: 1 }, Unaided { cost: 2 }, Unsolved],
            &[Unaided { cost: 9 }, Unaided { cost: 2 }, Unsolved],
            &[Unsolved, Unaided { cost: 3 }, Unsolved],
        ]);
        assert_eq!([1, 2, 3].map(|round| names(played.takers(round))), ["B", "AB", ""]);
        assert_eq!(names(played.leaders()), "B");
        assert_eq!(played.next_turn(), None);
    }

    #[test]
    fn a_round_in_progress_earns_no_points() {
        let played = after([&[Unsolved, Unaided { cost: 1 }], &[Unsolved], &[Unsolved]]);
        assert_eq!(played.next_turn(), Some((MatchTurn { id: MatchId(1), round: 2 }, 1)));
        assert_eq!(names(played.leaders()), "ABC");
    }
}
