//! A sitting: the words to be spelled, and how the player has fared so far.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::files::Entry;
use crate::text::{counted, listed, printable, style};

/// A word to be spelled.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Card {
    /// In capitals, as hangman and the records know it.
    pub(crate) word: String,
    /// As its list spells it.
    pub(super) spelling: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) clue: Option<String>,
}

impl From<Entry<'_>> for Card {
    fn from(entry: Entry) -> Self {
        let clue = entry.clue.map(String::from);
        Self { word: entry.word.into(), spelling: entry.spelling.into(), clue }
    }
}

/// A sitting at one of its words. It is saved with that word's game, so it needs no list to go on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Sitting {
    pub(crate) card: Card,
    /// Whether the card was missed earlier in the sitting.
    pub(crate) is_retry: bool,
    ahead: VecDeque<Card>,
    to_retry: VecDeque<Card>,
    /// How many different words it has.
    count: usize,
    /// The spellings that were missed at the first try.
    missed: Vec<String>,
}

impl Sitting {
    /// A sitting at the first of `cards`, unless there is none.
    pub(crate) fn new(cards: Vec<Card>) -> Option<Self> {
        let (count, mut ahead) = (cards.len(), VecDeque::from(cards));
        let card = ahead.pop_front()?;
        Some(Self {
            card,
            is_retry: false,
            ahead,
            to_retry: VecDeque::new(),
            count,
            missed: Vec::new(),
        })
    }

    /// The sitting in a saved game's context.
    pub(crate) fn from_context(context: Option<&str>) -> Option<Self> {
        serde_json::from_str(context?).ok()
    }

    /// Goes on to the next word, and tells whether there is one. A missed word comes back once.
    pub(crate) fn advance(&mut self, was_right: bool) -> bool {
        if !was_right && !self.is_retry {
            self.missed.push(self.card.spelling.clone());
            self.to_retry.push_back(self.card.clone());
        }
        self.is_retry = self.ahead.is_empty();
        match self.ahead.pop_front().or_else(|| self.to_retry.pop_front()) {
            Some(card) => self.card = card,
            None => return false,
        }
        true
    }

    /// Where it stands, as in "Word 3 of 10."
    pub(super) fn place(&self) -> String {
        if self.is_retry {
            return "Here is one to try again.".into();
        }
        format!("Word {} of {}.", self.count.saturating_sub(self.ahead.len()), self.count)
    }

    /// How it went, once it is over.
    pub(crate) fn summary(&self) -> String {
        let right = self.count.saturating_sub(self.missed.len());
        let score = format!(
            "You spelled {right} of {} at the first try",
            counted(self.count as u64, "word")
        );
        if self.missed.is_empty() {
            return style::good(&format!("{score}. Well done!")).to_string();
        }
        let missed = listed(self.missed.iter().map(|word| printable(word)), "and");
        format!("{}\nTo work on: {missed}.", style::strong(&format!("{score}.")))
    }
}
