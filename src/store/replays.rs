//! The replay rule: when one game gives away the secret of another, and what that costs.
//!
//! Of two such games the later is a replay, and is not ranked. If it began while the earlier one
//! was unfinished, that counts as a hint in the earlier one.

use rusqlite::{Connection, named_params};

use super::error::Fault;
use super::record::{GameId, Origin, SavedGame};

/// For each ranked origin, SQL that joins `this` game to every `other` that had the same dice and so
/// gives it away: by having the same secret, or by being of its family. Options such as more misses
/// do not make a deal new.
const RULES: [(Origin, &str); 2] = [(Origin::Drawn, SAME_DEAL), (Origin::Daily, SAME_DAILY_GAME)];

const SAME_DEAL: &str = "CROSS JOIN games AS other INDEXED BY games_by_deal
    ON other.deal = this.deal AND other.game = this.game
        AND (other.secret = this.secret OR other.family = this.family)";

const SAME_DAILY_GAME: &str = "CROSS JOIN games AS other INDEXED BY games_by_day
    ON other.day = this.day AND other.player_id IS this.player_id AND other.game = this.game
        AND (other.secret = this.secret OR other.variant = this.variant OR other.family = this.family)";

fn rule_for(origin: Origin) -> Option<&'static str> {
    RULES.iter().find(|(ranked, _)| *ranked == origin).map(|&(_, join)| join)
}

/// Whether a game in the store has given away the secret of `game`, which is about to be added.
pub(super) fn was_dealt_before(db: &Connection, game: &SavedGame) -> Result<bool, Fault> {
    let Some(join) = rule_for(game.origin) else { return Ok(false) };
    let mut statement = db.prepare_cached(&format!(
        "SELECT 1 FROM (SELECT :player AS player_id, :game AS game, :variant AS variant,
             :secret AS secret, :deal AS deal, :day AS day, :family AS family) AS this {join}"
    ))?;
    Ok(statement.exists(named_params! {
        ":player": game.player, ":game": game.game, ":variant": game.variant, ":secret": game.secret,
        ":deal": game.deal, ":day": game.day, ":family": game.family,
    })?)
}

/// Whether the deal of the stored game `id` has been dealt again since it began.
pub(super) fn was_dealt_since(db: &Connection, id: GameId, origin: Origin) -> Result<bool, Fault> {
    let Some(join) = rule_for(origin) else { return Ok(false) };
    // Ids tell the order if the clock was set back, and keys do if a game came by a merge.
    let mut statement = db.prepare_cached(&format!(
        "SELECT 1 FROM games AS this {join} WHERE this.id = ? AND (other.id > this.id
             OR (other.started_at, other.serial, other.mark) > (this.started_at, this.serial, this.mark))"
    ))?;
    Ok(statement.exists([id])?)
}

/// Calls `visit` with each ranked game and each other one that gives it away.
pub(super) fn each_pair(
    db: &Connection,
    mut visit: impl FnMut(GameId, GameId) -> Result<(), Fault>,
) -> Result<(), Fault> {
    for (origin, join) in RULES {
        let pairs = format!("games AS this {join} WHERE other.id != this.id");
        visit_pairs(db, &pairs, origin, &mut visit)?;
    }
    Ok(())
}

/// [`each_pair`], for the daily games that one player has played under two uids.
pub(super) fn each_pair_across_uids(
    db: &Connection,
    mut visit: impl FnMut(GameId, GameId) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let pairs = format!(
        "games AS this INDEXED BY games_by_day {SAME_DAILY_GAME}
         WHERE this.day IS NOT NULL AND other.played_as IS NOT this.played_as"
    );
    visit_pairs(db, &pairs, Origin::Daily, &mut visit)
}

/// `pairs` is SQL that joins `this` game to each `other`, and ends in a condition.
fn visit_pairs(
    db: &Connection,
    pairs: &str,
    origin: Origin,
    visit: &mut dyn FnMut(GameId, GameId) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut statement =
        db.prepare(&format!("SELECT this.id, other.id FROM {pairs} AND this.origin = ?"))?;
    let mut rows = statement.query([origin])?;
    while let Some(row) = rows.next()? {
        visit(row.get(0)?, row.get(1)?)?;
    }
    Ok(())
}
