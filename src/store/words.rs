//! What a player's games say about each word: whether they have found it, and how their tries went.
//!
//! Each word is looked up in an index, so a long history makes nothing here slower.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::error::{Fault, StoreError};
use super::handle::Store;
use super::record::{PlayerId, SavedGame, time};
use super::word_try::WordTry;

/// The games of player `?1` at game `?2` that they won, of secrets that no player set.
const FINDS: &str = "FROM games INDEXED BY found_secrets WHERE player_id IS ?1 AND game = ?2
    AND outcome = 'won' AND origin != 'chosen' AND origin != 'hidden'";
/// The games of player `?1` at the word game `?2`.
const WORD_GAMES: &str = "FROM games INDEXED BY games_by_word WHERE player_id = ?1 AND game = ?2
    AND game IN ('hangman', 'spell')";

/// The tries at each word that has had any, oldest first.
pub(crate) type WordHistory = BTreeMap<String, Vec<WordTry>>;

impl Store {
    /// Those of `words` that `player` has found in `game`, with or without hints. A word that a
    /// player set does not count.
    pub(crate) fn found_among<'a>(
        &mut self,
        player: Option<PlayerId>,
        game: &str,
        words: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<BTreeSet<&'a str>, StoreError> {
        self.catch_up();
        self.database.read(|db| Games { db, sql: FINDS, player, game }.among(words.clone()))
    }

    /// How many times the player of `game` has found its secret, counting no further than two.
    pub(crate) fn times_found(&mut self, game: &SavedGame) -> Result<u32, StoreError> {
        let sql = format!("SELECT count(*) FROM (SELECT 1 {FINDS} AND secret = ?3 LIMIT 2)");
        let values = params![game.player, game.game, game.secret];
        self.database.read(|db| Ok(db.prepare_cached(&sql)?.query_row(values, |row| row.get(0))?))
    }

    /// The `latest` tries of `player` at each of `words` in `game`. A guest has this run's only.
    pub(crate) fn tries_at<'a>(
        &mut self,
        player: Option<PlayerId>,
        game: &str,
        words: impl Iterator<Item = &'a str> + Clone,
        latest: u32,
    ) -> Result<WordHistory, StoreError> {
        if player.is_none() {
            let tried = self.guest_words.tries.get(game);
            let entries = words.filter_map(|word| tried?.get_key_value(word));
            let recent =
                |tries: &[WordTry]| tries[tries.len().saturating_sub(latest as usize)..].to_vec();
            return Ok(entries.map(|(word, tries)| (word.clone(), recent(tries))).collect());
        }

        self.catch_up();
        let mut history = self.database.read(|db| {
            let games = Games { db, sql: WORD_GAMES, player, game };
            let mut history = WordHistory::new();
            for word in games.among(words.clone())? {
                history.insert(word.into(), games.tries_at(word, latest)?);
            }
            Ok(history)
        })?;
        for (serial, unsaved) in (i64::from(u32::MAX)..).zip(&self.backlog) {
            let is_wanted = unsaved.player == player && unsaved.game == game;
            if is_wanted && words.clone().any(|word| word == unsaved.secret) {
                history
                    .entry(unsaved.secret.clone())
                    .or_default()
                    .extend(WordTry::of(unsaved, serial));
            }
        }
        history.retain(|_, tries| !tries.is_empty());
        Ok(history)
    }

    /// Every word that `player` has had in `game`. A guest has this run's only.
    pub(crate) fn words_played(
        &mut self,
        player: Option<PlayerId>,
        game: &str,
    ) -> Result<Vec<String>, StoreError> {
        if player.is_none() {
            let tried = self.guest_words.tries.get(game);
            return Ok(tried.into_iter().flat_map(BTreeMap::keys).cloned().collect());
        }
        self.catch_up();
        self.database.read(|db| {
            let games = Games { db, sql: WORD_GAMES, player, game };
            let mut words: Vec<String> = Vec::new();
            while let Some(word) = games.word_after(words.last().map_or("", String::as_str))? {
                words.push(word);
            }
            Ok(words)
        })
    }
}

/// Some games of one player, which an index holds in the order of their words.
struct Games<'a> {
    db: &'a Connection,
    /// The `FROM` and `WHERE` that select them.
    sql: &'static str,
    player: Option<PlayerId>,
    game: &'a str,
}

impl Games<'_> {
    /// Those of `words` that some game has.
    fn among<'w>(&self, words: impl Iterator<Item = &'w str>) -> Result<BTreeSet<&'w str>, Fault> {
        let mut played = BTreeSet::new();
        let Some(mut next_played) = self.word_after("")? else { return Ok(played) };
        let mut words = Vec::from_iter(words);
        words.sort_unstable();

        // Both are in order, so each skips ahead to the other and the shorter sets the cost.
        let sql = format!("SELECT secret {} AND secret >= ?3 ORDER BY secret LIMIT 1", self.sql);
        let mut first_from = self.db.prepare_cached(&sql)?;
        for word in words {
            if *next_played < *word {
                let next =
                    first_from.query_row(params![self.player, self.game, word], |row| row.get(0));
                let Some(next) = next.optional()? else { break };
                next_played = next;
            }
            if next_played == word {
                played.insert(word);
            }
        }
        Ok(played)
    }

    fn word_after(&self, word: &str) -> Result<Option<String>, Fault> {
        let sql = format!("SELECT secret {} AND secret > ?3 ORDER BY secret LIMIT 1", self.sql);
        let values = params![self.player, self.game, word];
        Ok(self.db.prepare_cached(&sql)?.query_row(values, |row| row.get(0)).optional()?)
    }

    /// The `latest` tries at `word`, oldest first. A misspelling counts even if the player then left.
    fn tries_at(&self, word: &str, latest: u32) -> Result<Vec<WordTry>, Fault> {
        let mut statement = self.db.prepare_cached(&format!(
            "SELECT ifnull(ended_at, started_at), started_at, serial, outcome = 'won' AND hints = 0, day,
                 iif(origin = 'asked',
                     (SELECT move FROM moves WHERE game_id = games.id AND number = 1), NULL),
                 iif(origin = 'asked', context, NULL)
             {} AND secret = ?3 AND origin NOT IN ('chosen', 'hidden', 'retried')
                 AND (outcome != 'playing' OR origin = 'asked' AND guesses > 0)
             ORDER BY ifnull(ended_at, started_at) DESC, started_at DESC, serial DESC, mark DESC
             LIMIT ?4",
            self.sql
        ))?;
        let word_try = |row: &Row| {
            Ok(WordTry {
                ended_at: time(row.get(0)?)?,
                order: (time(row.get(1)?)?, row.get(2)?),
                is_unaided_win: row.get(3)?,
                day: row.get(4)?,
                typed: row.get(5)?,
                context: row.get(6)?,
            })
        };
        let rows =
            statement.query_and_then(params![self.player, self.game, word, latest], word_try)?;
        let mut tries = rows.collect::<Result<Vec<_>, Fault>>()?;
        tries.reverse();
        Ok(tries)
    }
}
