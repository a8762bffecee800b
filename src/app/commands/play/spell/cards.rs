//! Chooses the words for a sitting of `spell`, by how the player's earlier tries went.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use crate::app::commands::word_list;
use crate::app::session::Session;
use crate::data_dir;
use crate::files::{Entry, ReadOptions, WordList};
use crate::games::Game;
use crate::games::hangman::lexicon;
use crate::games::spell::{Card, Due, Settings, Sitting, Spell};
use crate::store::WordHistory;

/// How many of a word's latest tries decide when it is due. Four on the right days are enough.
const TRIES_THAT_COUNT: u32 = 20;

pub(super) fn choose(session: &mut Session, settings: &Settings) -> Result<Vec<Card>> {
    let count = usize::from(settings.count);
    let lists = lists(session, settings)?;
    if !lists.is_empty() {
        return Ok(most_pressing(session, lists.iter().flat_map(WordList::entries), count));
    }

    let mut cards = due_cards(session, count);
    if cards.len() == count {
        return Ok(cards);
    }
    let chosen: HashSet<_> = cards.iter().map(|card| card.word.clone()).collect();
    let own_list = data_dir::own_file(session.store.directory(), "words.txt")
        .map(|file| word_list::load(&mut session.console, &file, &ReadOptions::default()))
        .transpose()?;
    let mut others = match &own_list {
        Some(list) => list.entries().collect(),
        None => built_in(session),
    };
    others.retain(|entry| !chosen.contains(entry.word));
    cards.extend(most_pressing(session, others.iter().copied(), count - cards.len()));
    Ok(cards)
}

/// The lists that `settings` name.
pub(super) fn lists(session: &mut Session, settings: &Settings) -> Result<Vec<WordList>> {
    let mut options = settings.reading.clone();
    options.language = settings.language.map(|alphabet| alphabet.to_string());
    let files = settings.words.iter().chain(&settings.more_words);
    files.map(|file| word_list::load(&mut session.console, file, &options)).collect()
}

/// The missed words, then the new ones, and then those due soonest. Equals keep their order.
fn most_pressing<'a>(
    session: &mut Session,
    entries: impl Iterator<Item = Entry<'a>> + Clone,
    count: usize,
) -> Vec<Card> {
    let history = history(session, entries.clone().map(|entry| entry.word));
    let dues = dues(session, &history);
    let mut chosen: Vec<(Due, Entry)> = Vec::new();
    for entry in entries {
        let due = dues.get(entry.word).copied().unwrap_or(Due::Unseen);
        let place = chosen.partition_point(|&(other, _)| other <= due);
        // Two lists may have the same word.
        if place < count && chosen.iter().all(|(_, other)| other.word != entry.word) {
            chosen.insert(place, (due, entry));
            chosen.truncate(count);
        }
    }
    chosen.into_iter().map(|(_, entry)| entry.into()).collect()
}

/// The words of all earlier sittings that are due: missed ones first, and then the longest due.
fn due_cards(session: &mut Session, count: usize) -> Vec<Card> {
    let player = session.last_known_player().unwrap_or(None);
    let words = session.store.words_played(player, Spell::NAME).unwrap_or_default();
    let history = history(session, words.iter().map(String::as_str));
    let dues = dues(session, &history);
    let today = Due::On(session.clock.today());

    let last_tries =
        history.iter().filter_map(|(word, tries)| Some((dues[word.as_str()], tries.last()?)));
    let mut last_tries: Vec<_> = last_tries.filter(|&(due, _)| due <= today).collect();
    last_tries.sort_by_key(|&(due, last)| (due, last.ended_at, last.order));
    let sittings =
        last_tries.iter().filter_map(|(_, last)| Sitting::from_context(last.context.as_deref()));
    sittings.map(|sitting| sitting.card).take(count).collect()
}

/// The built-in words that are no phrases: the easier levels first, and each level shuffled.
fn built_in(session: &mut Session) -> Vec<Entry<'static>> {
    let mut entries: Vec<_> =
        lexicon().iter().copied().filter(|entry| !entry.word.contains(' ')).collect();
    let dice = &mut session.dealer.dice;
    entries.sort_by_cached_key(|entry| (entry.level, dice.up_to(u64::MAX)));
    entries
}

/// A store that cannot be read has no history. That is reported when the first word is saved.
fn history<'a>(session: &mut Session, words: impl Iterator<Item = &'a str> + Clone) -> WordHistory {
    let player = session.last_known_player().unwrap_or(None);
    session.store.tries_at(player, Spell::NAME, words, TRIES_THAT_COUNT).unwrap_or_default()
}

fn dues<'a>(session: &Session, history: &'a WordHistory) -> HashMap<&'a str, Due> {
    let mut dues = HashMap::new();
    for (word, tries) in history {
        let results = tries.iter().map(|it| (session.clock.day_of(it.ended_at), it.is_unaided_win));
        dues.insert(word.as_str(), Due::after(results));
    }
    dues
}
