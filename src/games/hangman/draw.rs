//! Which word comes next: at random, each in its turn, or as practice calls for.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::packed_words::{PackedWords, until_canceled};
use crate::games::dealing::Dealt;
use crate::monitor::{self, Canceled, Monitor};
use crate::random::Dice;
use crate::text::{counted, grouped};

/// One of the `words` dealt least often in this run, so that none returns until all have come. Of
/// those, the ones that the player has not `found` come first.
pub(crate) fn in_turn<'a>(
    words: Vec<&'a str>,
    found: &BTreeSet<&str>,
    dealt: &Dealt,
    dice: &mut Dice,
    monitor: &dyn Monitor,
) -> Result<&'a str, Canceled> {
    let turn = |word: &str| (dealt.times(word), found.contains(word));
    Ok(dealt.any(&least(words, turn, monitor)?, dice))
}

/// A player's way through a list.
#[derive(Debug, Clone)]
pub(crate) struct Practice {
    /// The words that the options allow. There are none if a resumed game's list is gone.
    words: PackedWords,
    standings: HashMap<String, Standing>,
    games: usize,
}

/// How a word last went. Those that are due sooner compare less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    is_found: bool,
    game_number: usize,
}

impl Practice {
    /// `games` are the player's, oldest first: each word, and whether it was won unaided.
    pub(crate) fn new(
        words: &[&str],
        games: impl IntoIterator<Item = (String, bool)>,
        monitor: &dyn Monitor,
    ) -> Result<Self, Canceled> {
        let words = PackedWords::gather(words.iter().copied(), monitor)?;
        let mut practice = Self { words, standings: HashMap::default(), games: 0 };
        for (word, is_found) in games {
            practice.add_game(word, is_found);
        }
        Ok(practice)
    }

    pub(crate) fn add_game(&mut self, word: String, is_found: bool) {
        self.games += 1;
        self.standings.insert(word, Standing { is_found, game_number: self.games });
    }

    /// Of its `words`, one not yet seen, or else the one missed longest ago, or else the one
    /// found longest ago.
    pub(crate) fn next<'a>(
        &self,
        words: Vec<&'a str>,
        dealt: &Dealt,
        dice: &mut Dice,
        monitor: &dyn Monitor,
    ) -> Result<&'a str, Canceled> {
        // `reset` deals before the game in hand is over, and its word is about to be told.
        let finished = self.standings.iter().max_by_key(|(_, standing)| standing.game_number);
        let in_hand = dealt.last().filter(|&word| finished.is_none_or(|(last, _)| last != word));
        let turn = |word: &str| (Some(word) == in_hand, self.standings.get(word));
        Ok(dealt.any(&least(words, turn, monitor)?, dice))
    }

    pub(crate) fn report(&self) -> Option<String> {
        let (mut all, mut seen, mut found) = (0usize, 0, 0);
        for standing in self.words.iter().map(|word| self.standings.get(word)) {
            all += 1;
            seen += usize::from(standing.is_some());
            found += usize::from(standing.is_some_and(|standing| standing.is_found));
        }
        let mut report =
            format!("Practice: {} of {} found", grouped(found as u64), counted(all as u64, "word"));
        for (count, state) in [(seen - found, "to try again"), (all - seen, "not yet seen")] {
            if count > 0 {
                report += &format!(", {} {state}", grouped(count as u64));
            }
        }
        report += if found == all { ". That is all of them!" } else { "." };
        (all > 0).then_some(report)
    }
}

/// Those of `words` whose key is least.
pub(super) fn least<'a, K: Ord>(
    mut words: Vec<&'a str>,
    key: impl Fn(&str) -> K,
    monitor: &dyn Monitor,
) -> Result<Vec<&'a str>, Canceled> {
    let least = until_canceled(&words, monitor).map(|word| key(word)).min();
    words.retain(|word| !monitor.is_canceled() && Some(key(word)) == least);
    monitor::check(monitor).map(|()| words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Unwatched;

    #[test]
    fn no_word_returns_until_all_have_come() {
        let words = ["A", "B", "C", "D", "E"];
        let (mut dealt, mut dice) = (Dealt::default(), Dice::seeded(1));
        for _ in 0..20 {
            let mut lap = words.map(|_| {
                let word =
                    in_turn(words.into(), &BTreeSet::new(), &dealt, &mut dice, &Unwatched).unwrap();
                assert_ne!(Some(word), dealt.last());
                dealt.note(word);
                word
            });
            lap.sort_unstable();
            assert_eq!(lap, words);
        }
    }

    #[test]
    fn practice_takes_the_unseen_then_the_missed_then_the_found() {
        let games = [("A", true), ("B", false), ("C", false), ("B", true), ("C", true)];
        let due = [2, 3, 4, 5].map(|played| {
            let games = games[..played].iter().map(|&(word, won)| (word.into(), won));
            let words = vec!["A", "B", "C"];
            let practice = Practice::new(&words, games, &Unwatched).unwrap();
            practice.next(words, &Dealt::default(), &mut Dice::seeded(0), &Unwatched).unwrap()
        });
        assert_eq!(due, ["C", "B", "C", "A"]);
    }
}
