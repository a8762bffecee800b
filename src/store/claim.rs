//! Changes to a game after the fact: a guest's becomes a player's, or one never begun is withdrawn.

use rusqlite::params;

use super::achievements::Board;
use super::error::StoreError;
use super::handle::Store;
use super::history::first_game;
use super::record::{NEXT_RECENCY, Origin, PlayerId, SavedGame};
use super::{recount, replays};

impl Store {
    /// Gives a guest's finished game to `player`, scores and all, and returns it as it now is. A
    /// daily game becomes a replay if they have had their try. `None` if it is a guest's no longer.
    pub(crate) fn claim(
        &mut self,
        game: &SavedGame,
        player: PlayerId,
    ) -> Result<Option<SavedGame>, StoreError> {
        let Some(id) = game.bookmark.map(|bookmark| bookmark.id) else { return Ok(None) };
        self.database.write(|db| {
            let condition = "id = ? AND player_id IS NULL AND outcome != 'playing'";
            let Some(mut game) = first_game(db, condition, [id])? else { return Ok(None) };
            game.player = Some(player);
            if game.origin == Origin::Daily && replays::was_dealt_before(db, &game)? {
                game.origin = Origin::Replay;
            }
            db.execute(
                &format!("UPDATE games SET player_id = ?1, recency = {NEXT_RECENCY}, origin = ?2 WHERE id = ?3"),
                params![player, game.origin, id],
            )?;
            for whose in [None, Some(player)] {
                recount::player(db, whose, Some(Board { game: &game.game, variant: &game.variant }))?;
            }
            first_game(db, "id = ?", [id])
        })
    }

    /// Removes a game that has had no move or hint, and tells whether that was still so.
    pub(crate) fn withdraw(&mut self, game: &SavedGame) -> Result<bool, StoreError> {
        let Some(bookmark) = game.bookmark else { return Ok(true) };
        let sql = "DELETE FROM games WHERE id = ? AND outcome = 'playing' AND guesses + hints = 0";
        self.database.write(|db| Ok(db.execute(sql, [bookmark.id])? > 0))
    }
}
