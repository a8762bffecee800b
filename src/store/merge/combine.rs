//! Makes two players one: for `combine`, and for a merge that learns that they are one.

use rusqlite::{Connection, Row, params};

use super::penalties::Penalties;
use super::profile::Profile;
use super::state::claim_turn;
use crate::store::error::{Fault, StoreError};
use crate::store::handle::Store;
use crate::store::players::Player;
use crate::store::preferences::LatestChange;
use crate::store::record::{GameId, MatchTurn, PlayerId};
use crate::store::{matches, recount};

impl Store {
    /// Makes `other` part of `keep`, whose name and answers stay, and gives the player that results.
    /// `None` if they are one already, or either has just been erased.
    pub(crate) fn combine(
        &mut self,
        keep: PlayerId,
        other: PlayerId,
    ) -> Result<Option<Player>, StoreError> {
        self.catch_up();
        self.database.write(|db| {
            let both = Profile::with_id(db, keep)?.zip(Profile::with_id(db, other)?);
            let Some((mut kept, other)) = both.filter(|_| keep != other) else { return Ok(None) };
            kept.outrank(&other);
            absorb(db, &mut kept, &other)?;

            let mut penalties = Penalties::default();
            penalties.find_across_uids(db)?;
            let mut stale = penalties.impose(db)?;
            stale.insert(Some(keep));
            for player in stale {
                recount::player(db, player, None)?;
            }
            matches::recount_rivalries(db)?;
            Ok(Some(kept.player))
        })
    }
}

/// Moves all that `other` has to `kept`, and removes `other`. The caller must then look for replays
/// and recount the totals.
pub(super) fn absorb(db: &Connection, kept: &mut Profile, other: &Profile) -> Result<(), Fault> {
    let (to, from) = (kept.player.id, other.player.id);
    kept.join(other);
    kept.save_as(db, to)?;
    for preference in LatestChange::all(db, from)? {
        preference.offer(db, to)?;
    }

    // If the two have met in a match, both may have played one turn. So the games leave their
    // matches, and each then claims its turn again.
    let turns = turns_of(db, from)?;
    db.execute(
        "UPDATE games SET player_id = ?1, played_as = nullif(ifnull(played_as, ?3), ?4),
             match_id = NULL, round = NULL
         WHERE player_id = ?2",
        params![to, from, other.uid, kept.uid],
    )?;
    for (game, turn) in turns {
        claim_turn(db, game, turn)?;
    }

    let contests = matches::played_by(db, from)?;
    for change in [
        // Where both have a seat, the earlier one stays.
        "DELETE FROM seats WHERE player_id IN (?1, ?2) AND EXISTS (
             SELECT 1 FROM seats AS earlier WHERE earlier.match_id = seats.match_id
                 AND earlier.number < seats.number AND earlier.player_id IN (?1, ?2))",
        "UPDATE seats SET player_id = ?1 WHERE player_id = ?2",
        "UPDATE uids SET player_id = ?1 WHERE player_id = ?2",
        "UPDATE signed_in SET player_id = ?1 WHERE player_id = ?2",
    ] {
        db.prepare_cached(change)?.execute([to, from])?;
    }
    db.execute("DELETE FROM players WHERE id = ?", [from])?;
    contests.into_iter().try_for_each(|contest| matches::close_ranks(db, contest))
}

/// The games that `player` has played in matches.
fn turns_of(db: &Connection, player: PlayerId) -> Result<Vec<(GameId, MatchTurn)>, Fault> {
    let mut statement = db.prepare_cached(
        "SELECT id, match_id, round FROM games WHERE player_id = ? AND match_id IS NOT NULL",
    )?;
    let turn = |row: &Row| Ok((row.get(0)?, MatchTurn { id: row.get(1)?, round: row.get(2)? }));
    statement.query_and_then([player], turn)?.collect()
}
