//! The games that a review compares with, and the Skill that each was given.

use rusqlite::{Row, params};

use super::error::StoreError;
use super::handle::Store;
use super::history::{GAME_COLUMNS, load};
use super::record::SavedGame;

impl Store {
    /// Up to `limit` games that the player of `game` played before it, newest first. They are the
    /// finished ones with a move, of the same game and options. Each comes with its kept Skill.
    pub(crate) fn games_before(
        &mut self,
        game: &SavedGame,
        limit: u32,
    ) -> Result<Vec<(SavedGame, Option<u8>)>, StoreError> {
        let id = game.bookmark.map(|bookmark| bookmark.id);
        self.catch_up();
        self.database.read(|db| {
            // A game that the store lacks is later than all that it has.
            let mut statement = db.prepare(&format!(
                "SELECT {GAME_COLUMNS}, skill FROM games
                 WHERE player_id IS ?1 AND game = ?2 AND variant = ?3
                     AND recency < ifnull((SELECT recency FROM games WHERE id = ?4), ?5)
                     AND outcome != 'playing' AND guesses > 0
                 ORDER BY recency DESC LIMIT ?6"
            ))?;
            let values = params![game.player, game.game, game.variant, id, i64::MAX, limit];
            let entry = |row: &Row| Ok((load(db, row)?, row.get("skill")?));
            statement.query_and_then(values, entry)?.collect()
        })
    }

    /// Keeps the Skill of each of these games that is in the store.
    pub(crate) fn keep_skills(&mut self, skills: &[(&SavedGame, u8)]) -> Result<(), StoreError> {
        let stored = |&(game, skill): &(&SavedGame, u8)| Some((game.bookmark?.id, skill));
        let skills: Vec<_> = skills.iter().filter_map(stored).collect();
        if skills.is_empty() {
            return Ok(());
        }
        self.database.write(|db| {
            let sql = "UPDATE games SET skill = ?2 WHERE id = ?1 AND outcome != 'playing'";
            for (id, skill) in &skills {
                db.prepare_cached(sql)?.execute(params![id, skill])?;
            }
            Ok(())
        })
    }
}
