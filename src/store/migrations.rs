//! The step from each format of the store to the next. `schema` takes them.

use rusqlite::{Connection, Row, params};

use super::error::Fault;
use crate::games::format_1_misses;
use crate::text::{folded, without_invisibles};

pub(super) type Step = fn(&Connection) -> Result<(), Fault>;

/// Step `n` takes a store from format `n` to format `n + 1`. A released step never changes: a new
/// format is a new step at the end, with a fixture of its own in `tests/fixtures`.
pub(super) const STEPS: &[Step] = &[to_format_1, to_format_2, to_format_3, to_format_4];

fn to_format_1(db: &Connection) -> Result<(), Fault> {
    Ok(db.execute_batch(include_str!("format-1.sql"))?)
}

/// Also counts the misses in games that have them, which format 1 did not keep.
fn to_format_2(db: &Connection) -> Result<(), Fault> {
    db.execute_batch(include_str!("format-2.sql"))?;
    let mut games = db.prepare("SELECT id, game, secret FROM games")?;
    let mut moves = db.prepare("SELECT move FROM moves WHERE game_id = ? ORDER BY number")?;
    let mut misses = Vec::new();
    for game in games.query_map([], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))? {
        let (id, game, secret): (i64, String, String) = game?;
        let moves: Vec<String> =
            moves.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?;
        misses.extend(format_1_misses(&game, &secret, &moves).map(|misses| (misses, id)));
    }
    let mut update = db.prepare("UPDATE games SET misses = ? WHERE id = ?")?;
    for (misses, id) in misses {
        update.execute(params![misses, id])?;
    }
    Ok(db.execute_batch(
        "UPDATE tallies SET tally = json_set(tally, '$.ranked_misses', wins.misses)
         FROM (SELECT player_id, game, variant, sum(misses) AS misses FROM games
               WHERE misses IS NOT NULL AND origin = 'drawn' AND outcome = 'won' AND hints = 0
               GROUP BY player_id, game, variant) AS wins
         WHERE tallies.game = wins.game AND json_valid(tally)
             AND tallies.player_id IS wins.player_id AND tallies.variant = wins.variant",
    )?)
}

/// Also gives old games and matches their marks. Two copies of one store must come to the same
/// ones, so they are worked out from what cannot have changed.
fn to_format_3(db: &Connection) -> Result<(), Fault> {
    db.execute_batch(include_str!("format-3.sql"))?;
    let set_marks = |facts: &str, update: &str| {
        let mut facts = db.prepare(facts)?;
        let mark =
            |row: &Row| Ok((row.get(0)?, fingerprint(&row.get::<_, String>(1)?).cast_signed()));
        let marks: Vec<(i64, i64)> = facts.query_map([], mark)?.collect::<Result<_, _>>()?;
        let mut update = db.prepare(update)?;
        marks.into_iter().try_for_each(|values| update.execute(values).map(drop))
    };
    set_marks(
        "SELECT games.id, json_array(folded_name, game, secret, deal, day)
         FROM games LEFT JOIN players ON players.id = player_id",
        "UPDATE games SET serial = id, mark = ?2 WHERE id = ?1",
    )?;
    Ok(set_marks(
        "SELECT id, json_array(id, game, settings, rounds, ifnull(
             (SELECT concat_ws(' ', started_at, serial, mark) FROM games WHERE match_id = matches.id ORDER BY id),
             (SELECT group_concat(folded_name, ' ' ORDER BY number)
              FROM seats JOIN players ON id = player_id WHERE match_id = matches.id)))
         FROM matches",
        "UPDATE matches SET mark = ?2 WHERE id = ?1",
    )?)
}

fn to_format_4(db: &Connection) -> Result<(), Fault> {
    db.execute_batch(include_str!("format-4.sql"))?;
    derive_uids(db)?;
    refold_names(db)?;
    rank_lists_by_file_name(db)
}

/// Earlier formats ranked a word list by its whole path, on any system.
fn rank_lists_by_file_name(db: &Connection) -> Result<(), Fault> {
    let mut games = db.prepare("SELECT id, variant FROM games WHERE variant LIKE '%--words %'")?;
    let games: Vec<(i64, String)> =
        games.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    let mut update = db.prepare("UPDATE games SET variant = ? WHERE id = ?")?;
    for (id, variant) in games {
        if let Some((options, path)) = variant.split_once("--words ") {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            update.execute(params![format!("{options}--words {name}"), id])?;
        }
    }
    Ok(())
}

/// Two copies of one store must come to the same uids, so they are hashed from facts and not drawn.
///
/// The time of registration is not enough, since a whole roster shares it, so the name goes in too.
/// One copy may have renamed the player, so they get a second uid from their first game. A game that
/// was claimed from a guest will not do, as another copy may have given it to someone else. Such a
/// game has a small `recency`, where format 3 gave any other at least its time.
fn derive_uids(db: &Connection) -> Result<(), Fault> {
    let mut statement = db.prepare(
        "SELECT id,
             json_array(registered_at, folded_name, iif(json_valid(edits), edits ->> 'name', NULL)),
             (SELECT json_array(registered_at, started_at, serial, mark) FROM games
              WHERE player_id = players.id AND recency >= unixepoch(started_at) ORDER BY id LIMIT 1)
         FROM players",
    )?;
    let players: Vec<(i64, String, Option<String>)> =
        statement.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;

    let mut set_uid = db.prepare("UPDATE players SET uid = ? WHERE id = ?")?;
    let mut add_uid = db.prepare("INSERT OR IGNORE INTO uids (uid, player_id) VALUES (?, ?)")?;
    let uid_from = |facts: &str| fingerprint(facts).cast_signed();
    for (id, name_facts, game_facts) in players {
        set_uid.execute([uid_from(&name_facts), id])?;
        for facts in [name_facts].into_iter().chain(game_facts) {
            add_uid.execute([uid_from(&facts), id])?;
        }
    }
    Ok(())
}

/// Invisible characters no longer tell names apart. A player whom only they set off from another is
/// numbered, as in `Ann (2)`, so that each can still be named.
fn refold_names(db: &Connection) -> Result<(), Fault> {
    let mut statement = db.prepare("SELECT id, name, folded_name FROM players ORDER BY id")?;
    let players: Vec<(i64, String, String)> =
        statement.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;

    let mut taken = db.prepare("SELECT 1 FROM players WHERE folded_name = ?")?;
    for (id, old_name, _) in players.into_iter().filter(|(_, name, old)| folded(name) != *old) {
        let visible = without_invisibles(&old_name);
        let mut name = visible.clone();
        let mut number = 1;
        while taken.exists([folded(&name)])? {
            number += 1;
            name = format!("{visible} ({number})");
        }
        db.execute(
            "UPDATE players SET name = ?, folded_name = ? WHERE id = ?",
            params![name, folded(&name), id],
        )?;
    }
    Ok(())
}

/// A hash that may be stored, because it is the same in every release: FNV-1a, in 64 bits.
fn fingerprint(text: &str) -> u64 {
    let stir = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, stir)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fingerprint_never_changes() {
        assert_eq!(super::fingerprint("foobar"), 0x8594_4171_f739_67e8);
    }
}
