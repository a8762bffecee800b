//! Adds the matches and seats that this store lacks. Their turns come with the games.

use std::collections::{HashMap, HashSet};

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::players::PlayerIds;
use super::source::Source;
use super::{Changes, free_id};
use crate::store::error::Fault;
use crate::store::record::{MatchId, PlayerId};

/// Each match's id in the other store, with its id in this one.
pub(super) type MatchIds = HashMap<MatchId, MatchId>;

struct Header {
    id: MatchId,
    mark: i64,
    game: String,
    settings: String,
    rounds: u32,
}

struct Seat {
    contest: MatchId,
    number: u32,
    player: PlayerId,
    recency: Option<i64>,
}

pub(super) fn add(
    db: &Connection,
    source: &Source,
    players: &PlayerIds,
    changes: &mut Changes,
) -> Result<MatchIds, Fault> {
    let with_our_player = |seat: Seat| Some(Seat { player: players.of_row(seat.player)?, ..seat });
    let seats: Vec<_> = source.read(seats)?.into_iter().filter_map(with_our_player).collect();
    let mut seated = HashMap::<MatchId, HashSet<PlayerId>>::new();
    for seat in &seats {
        seated.entry(seat.contest).or_default().insert(seat.player);
    }

    let mut ids = MatchIds::new();
    for Header { id, mark, game, settings, rounds } in source.read(headers)? {
        let mut known = db.prepare_cached("SELECT id FROM matches WHERE mark = ?")?;
        let ours = match known.query_row([mark], |row| row.get(0)).optional()? {
            Some(ours) => ours,
            // Its players have been forgotten or combined here, so only its games count.
            None if seated.get(&id).is_none_or(|players| players.len() < 2) => continue,
            None => {
                changes.added.matches += 1;
                db.prepare_cached(
                    "INSERT INTO matches (id, mark, game, settings, rounds) VALUES (?, ?, ?, ?, ?)",
                )?
                .insert(params![
                    free_id(db, "matches", id.0)?,
                    mark,
                    game,
                    settings,
                    rounds
                ])?
            }
        };
        ids.insert(id, MatchId(ours));
    }

    let mut add_seat = db.prepare(
        "INSERT OR IGNORE INTO seats (match_id, number, player_id, recency) SELECT ?1, ?2, ?3, ?4
         WHERE NOT EXISTS (SELECT 1 FROM seats WHERE match_id = ?1 AND player_id = ?3)",
    )?;
    for Seat { contest, number, player, recency } in seats {
        if let Some(contest) = ids.get(&contest) {
            add_seat.execute(params![contest, number, player, recency])?;
        }
    }
    Ok(ids)
}

fn headers(db: &Connection) -> Result<Vec<Header>, Fault> {
    let header = |row: &Row| {
        Ok(Header {
            id: row.get(0)?,
            mark: row.get(1)?,
            game: row.get(2)?,
            settings: row.get(3)?,
            rounds: row.get(4)?,
        })
    };
    let mut statement =
        db.prepare("SELECT id, mark, game, settings, rounds FROM matches ORDER BY id")?;
    statement.query_and_then([], header)?.collect()
}

fn seats(db: &Connection) -> Result<Vec<Seat>, Fault> {
    let seat = |row: &Row| {
        Ok(Seat {
            contest: row.get(0)?,
            number: row.get(1)?,
            player: row.get(2)?,
            recency: row.get(3)?,
        })
    };
    let mut statement = db.prepare(
        "SELECT match_id, number, player_id, recency FROM seats ORDER BY match_id, number",
    )?;
    statement.query_and_then([], seat)?.collect()
}
