//! How each player stands with each word, going by their games of that word from any list.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::files::WordList;
use crate::games::hangman::Hangman;
use crate::games::spell::Spell;
use crate::games::{Day, Game};
use crate::store::{Player, Store, StoreError};

/// A word list, with the name that reports give it.
pub(super) struct List {
    pub(super) name: String,
    pub(super) words: WordList,
}

pub(super) struct Pupil {
    pub(super) name: String,
    /// For each word that they have tried.
    marks: HashMap<String, Mark>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Mark {
    pub(super) state: State,
    pub(super) tries: u32,
    /// Their first answer, the last time that `spell` asked.
    pub(super) last_typed: Option<String>,
}

/// How a word went the last time. Hangman counts only until the word has been spelled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum State {
    /// Spelled from memory at the first try.
    Learned,
    /// Won in hangman without a hint.
    Found,
    Missed,
    #[default]
    Unseen,
}

impl State {
    pub(super) const ALL: [Self; 4] = [Self::Learned, Self::Found, Self::Missed, Self::Unseen];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Learned => "learned",
            Self::Found => "found",
            Self::Missed => "missed",
            Self::Unseen => "unseen",
        }
    }
}

impl Pupil {
    /// The daily game of `today` is left out, since its mark would show others its word.
    pub(super) fn read(
        store: &mut Store,
        player: Player,
        lists: &[List],
        today: Day,
    ) -> Result<Self, StoreError> {
        let words = lists.iter().flat_map(|list| list.words.iter());
        let mut marks: HashMap<_, Mark> = HashMap::new();
        for (game, success) in [(Hangman::NAME, State::Found), (Spell::NAME, State::Learned)] {
            for (word, tries) in store.tries_at(Some(player.id), game, words.clone(), u32::MAX)? {
                for word_try in tries.into_iter().filter(|word_try| word_try.day < Some(today)) {
                    let mark = marks.entry(word.clone()).or_default();
                    mark.state = if word_try.is_unaided_win { success } else { State::Missed };
                    mark.tries += 1;
                    mark.last_typed = word_try.typed;
                }
            }
        }
        Ok(Self { name: player.name, marks })
    }

    pub(super) fn mark(&self, word: &str) -> Mark {
        self.marks.get(word).cloned().unwrap_or_default()
    }

    pub(super) fn has_started(&self) -> bool {
        !self.marks.is_empty()
    }

    /// How many words of `list` are in this `state`.
    pub(super) fn count_in(&self, list: &List, state: State) -> u64 {
        let state_of = |word| self.marks.get(word).map_or(State::Unseen, |mark| mark.state);
        list.words.iter().filter(|&word| state_of(word) == state).count() as u64
    }

    /// How many of the words that they have tried are in this `state`.
    pub(super) fn count(&self, state: State) -> u64 {
        self.marks.values().filter(|mark| mark.state == state).count() as u64
    }
}

/// How hard a word has proved. Harder words compare greater.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Difficulty {
    pub(super) missed_by: u32,
    retries: u32,
}

/// The words of `lists` that have been tried, hardest first, and then those that have not.
pub(super) fn hardest_first<'a>(
    pupils: &[Pupil],
    lists: &'a [List],
) -> impl Iterator<Item = (&'a str, Difficulty)> {
    let mut difficulties: HashMap<_, Difficulty> = HashMap::new();
    for (word, mark) in pupils.iter().flat_map(|pupil| &pupil.marks) {
        let difficulty = difficulties.entry(word.as_str()).or_default();
        difficulty.missed_by += u32::from(mark.state == State::Missed);
        difficulty.retries += mark.tries - 1;
    }
    let words = || lists.iter().flat_map(|list| list.words.iter());
    let mut tried: Vec<_> =
        words().filter_map(|word| Some((word, difficulties.remove(word)?))).collect();
    tried.sort_by_key(|&(_, difficulty)| Reverse(difficulty));
    let is_tried: HashSet<_> = tried.iter().map(|&(word, _)| word).collect();
    let untried = words().filter(move |word| !is_tried.contains(word));
    tried.into_iter().chain(untried.map(|word| (word, Difficulty::default())))
}
