//! Works the running totals out afresh, for games that have come in any other way than by play.

use std::collections::BTreeMap;

use rusqlite::{Connection, params};

use super::error::Fault;
use super::record::{Outcome, PlayerId};
use super::tally::{Board, Score, Tally};

/// Recounts the tallies and the unfinished games of every player, and of the guests.
pub(super) fn everyone(db: &Connection) -> Result<(), Fault> {
    let mut ids = db.prepare("SELECT id FROM players UNION ALL SELECT NULL")?;
    ids.query_map([], |row| row.get(0))?.try_for_each(|id| player(db, id?, None))
}

/// Recounts the tallies and the unfinished games of a player or the guests, on one board or on all.
pub(super) fn player(
    db: &Connection,
    player: Option<PlayerId>,
    board: Option<Board>,
) -> Result<(), Fault> {
    const THEIRS: &str =
        "player_id IS ?1 AND game = ifnull(?2, game) AND variant = ifnull(?3, variant)";
    let (game, variant) = board.map(|board| (board.game, board.variant)).unzip();
    let values = params![player, game, variant];

    let mut totals: BTreeMap<(String, String), (Tally, u32)> = BTreeMap::new();
    let mut games = db.prepare_cached(&format!(
        "SELECT game, variant, outcome, guesses, misses, hints, day FROM games
         WHERE {THEIRS} AND origin IN ('drawn', 'daily') AND guesses > 0
         ORDER BY ended_at, recency, serial, mark"
    ))?;
    let mut rows = games.query(values)?;
    while let Some(row) = rows.next()? {
        let (tally, unfinished) = totals.entry((row.get(0)?, row.get(1)?)).or_default();
        match row.get(2)? {
            Outcome::Playing => *unfinished += 1,
            outcome => tally.add(Score {
                outcome,
                guesses: row.get::<_, u32>(3)?.into(),
                misses: row.get(4)?,
                hints: row.get(5)?,
                day: row.get(6)?,
            }),
        }
    }

    for table in ["tallies", "unfinished"] {
        db.prepare_cached(&format!("DELETE FROM {table} WHERE {THEIRS}"))?.execute(values)?;
    }
    for ((game, variant), (tally, unfinished)) in totals {
        if tally.played > 0 {
            db.prepare_cached(
                "INSERT INTO tallies (player_id, game, variant, tally) VALUES (?, ?, ?, ?)",
            )?
            .execute(params![
                player,
                game,
                variant,
                serde_json::to_string(&tally)?
            ])?;
        }
        if unfinished > 0 {
            db.prepare_cached(
                "INSERT INTO unfinished (player_id, game, variant, games) VALUES (?, ?, ?, ?)",
            )?
            .execute(params![player, game, variant, unfinished])?;
        }
    }
    Ok(())
}
