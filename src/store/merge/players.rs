//! Matches the players of two stores by their uids, and keeps out those who were forgotten here.

use std::collections::{BTreeSet, HashSet};

use foldhash::HashMap;
use rusqlite::{Connection, Row, params};

use super::combine::absorb;
use super::profile::{NO_NAME, Profile};
use super::source::Source;
use super::{Changes, IfNamesakes, Merged};
use crate::store::error::Fault;
use crate::store::players;
use crate::store::preferences::LatestChange;
use crate::store::record::{PlayerId, Uid};
use crate::text::folded;

/// Who the players of the other store are in this one. Those who were forgotten here are no one.
pub(super) struct PlayerIds {
    by_uid: HashMap<Uid, PlayerId>,
    by_their_row: HashMap<PlayerId, PlayerId>,
}

impl PlayerIds {
    pub(super) fn of_uid(&self, uid: Uid) -> Option<PlayerId> {
        self.by_uid.get(&uid).copied()
    }

    pub(super) fn of_row(&self, theirs: PlayerId) -> Option<PlayerId> {
        self.by_their_row.get(&theirs).copied()
    }
}

/// A player of the other store.
struct Incoming {
    profile: Profile,
    /// The one under which they play there comes first.
    uids: Vec<Uid>,
    preferences: Vec<LatestChange>,
}

/// What a store knows of a uid.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Unknown,
    Player(PlayerId),
    Forgotten,
}

pub(super) fn add(
    db: &Connection,
    source: &Source,
    if_namesakes: IfNamesakes,
    merged: &mut Merged,
) -> Result<PlayerIds, Fault> {
    let before = Profile::all(db)?;
    let incoming = source.read(Incoming::all)?;
    let forgotten_there = source.read(forgotten)?;
    // Only a restore takes on what the other store forgot. Otherwise one prank at one computer
    // could keep out a player whom the others still have.
    if before.is_empty() {
        add_uids(db, &forgotten_there, None)?;
    }

    let mut linked_to_forgotten = Vec::new();
    for theirs in &incoming {
        linked_to_forgotten.extend(take(db, theirs, merged)?);
    }
    let namesakes = reserve_names(db, if_namesakes)?;
    if if_namesakes == IfNamesakes::Refuse && !namesakes.is_empty() {
        return Err(source.blame(Fault::Namesakes(namesakes.into_iter().collect())));
    }
    merged.changes.namesakes = namesakes.len() as u32;
    note_changes(db, before, &mut merged.changes)?;

    let by_uid: HashMap<_, _> = uids_of_players(db)?.into_iter().collect();
    let in_this_store = |theirs: &Incoming| {
        let ours = theirs.uids.iter().find_map(|uid| by_uid.get(uid))?;
        Some((theirs.profile.player.id, *ours))
    };
    let by_their_row = incoming.iter().filter_map(in_this_store).collect();
    let ids = PlayerIds { by_uid, by_their_row };

    // Someone who was forgotten there under one uid may live on there under another.
    let living_there: HashSet<_> = ids.by_their_row.values().collect();
    let is_gone = |uid: &Uid| ids.by_uid.get(uid).is_some_and(|id| !living_there.contains(id));
    merged.forgotten_there = names_of(db, forgotten_there.into_iter().filter(is_gone))?;
    merged.combined_with_forgotten = names_of(db, linked_to_forgotten)?;
    Ok(ids)
}

/// Adds a player, or brings ours up to date. If they are partly someone who was forgotten here,
/// gives a uid under which they live on.
fn take(db: &Connection, theirs: &Incoming, merged: &mut Merged) -> Result<Option<Uid>, Fault> {
    let mut ours: Vec<(Uid, PlayerId)> = Vec::new();
    let mut has_forgotten_uid = false;
    for &uid in &theirs.uids {
        match holder(db, uid)? {
            Holder::Player(id) if ours.iter().all(|&(_, known)| known != id) => {
                ours.push((uid, id))
            }
            Holder::Forgotten => has_forgotten_uid = true,
            Holder::Player(_) | Holder::Unknown => {}
        }
    }

    let Some(&(uid, id)) = ours.first() else {
        if has_forgotten_uid {
            merged.forgotten_here += 1;
            add_uids(db, &theirs.uids, None)?;
        } else {
            let id = theirs.profile.insert(db)?;
            add_uids(db, &theirs.uids, Some(id))?;
            for preference in &theirs.preferences {
                preference.offer(db, id)?;
            }
        }
        return Ok(None);
    };

    let mut profile = Profile::with_uid(db, uid)?;
    for &(other, _) in &ours[1..] {
        absorb(db, &mut profile, &Profile::with_uid(db, other)?)?;
    }
    add_uids(db, &theirs.uids, Some(id))?;
    // The name, answers and preferences might be those of the one who was forgotten.
    if has_forgotten_uid {
        return Ok(Some(uid));
    }
    profile.join(&theirs.profile);
    profile.save_as(db, id)?;
    for preference in &theirs.preferences {
        merged.changes.preferences += u32::from(preference.offer(db, id)?);
    }
    Ok(None)
}

/// Reserves the names that are new or have changed, and gives those that were taken.
fn reserve_names(db: &Connection, if_namesakes: IfNamesakes) -> Result<BTreeSet<String>, Fault> {
    let mut statement = db.prepare("SELECT uid, name, folded_name FROM players ORDER BY id")?;
    let mut unreserved: Vec<(Uid, String, String)> =
        statement.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    unreserved.retain(|(_, name, reserved)| folded(name) != *reserved);

    // The old names all go first, since two players may have swapped theirs.
    const HAS_UID: &str = "id = (SELECT player_id FROM uids WHERE uid = ?1)";
    let mut release =
        db.prepare(&format!("UPDATE players SET folded_name = {NO_NAME} WHERE {HAS_UID}"))?;
    for (uid, ..) in &unreserved {
        release.execute([uid])?;
    }

    let mut reserve =
        db.prepare(&format!("UPDATE players SET folded_name = ?2 WHERE {HAS_UID}"))?;
    let mut taken = BTreeSet::new();
    for (uid, name, _) in unreserved {
        let Some(namesake) = players::named(db, &name)? else {
            reserve.execute(params![uid, folded(&name)])?;
            continue;
        };
        if if_namesakes == IfNamesakes::Combine {
            let mut older = Profile::with_id(db, namesake.id)?.ok_or(Fault::Damaged)?;
            let mut newer = Profile::with_uid(db, uid)?;
            // The older row stays, since a running Parlor may hold its id.
            if newer.player.id < older.player.id {
                std::mem::swap(&mut older, &mut newer);
            }
            absorb(db, &mut older, &newer)?;
            reserve.execute(params![uid, folded(&name)])?;
        }
        taken.insert(namesake.name);
    }
    Ok(taken)
}

/// Compares the players as they are now with those there were `before`.
fn note_changes(db: &Connection, before: Vec<Profile>, changes: &mut Changes) -> Result<(), Fault> {
    let last_id = before.last().map_or(PlayerId(i64::MIN), |profile| profile.player.id);
    changes.added.players =
        db.query_row("SELECT count(*) FROM players WHERE id > ?", [last_id], |row| row.get(0))?;
    for Profile { player: old, uid, .. } in before {
        let new = Profile::with_uid(db, uid)?.player;
        if new.id != old.id {
            changes.combined.push((old, new));
            continue;
        }
        changes.amended += u32::from(new.answers != old.answers);
        if folded(&new.name) != folded(&old.name) {
            changes.renamed.push((old.name, new.name));
        }
    }
    Ok(())
}

impl Incoming {
    fn all(db: &Connection) -> Result<Vec<Self>, Fault> {
        let mut other_uids = db.prepare("SELECT uid FROM uids WHERE player_id = ? AND uid != ?")?;
        let mut everyone = Vec::new();
        for profile in Profile::all(db)? {
            if !profile.is_sound() {
                return Err(Fault::Damaged);
            }
            let id = profile.player.id;
            let mut uids = vec![profile.uid];
            for uid in other_uids.query_map(params![id, profile.uid], |row| row.get(0))? {
                uids.push(uid?);
            }
            everyone.push(Self { profile, uids, preferences: LatestChange::all(db, id)? });
        }
        Ok(everyone)
    }
}

fn holder(db: &Connection, uid: Uid) -> Result<Holder, Fault> {
    let mut statement = db.prepare_cached("SELECT player_id FROM uids WHERE uid = ?")?;
    Ok(match statement.query([uid])?.next()? {
        Some(row) => row.get::<_, Option<_>>(0)?.map_or(Holder::Forgotten, Holder::Player),
        None => Holder::Unknown,
    })
}

/// Gives those of `uids` that are unknown here to `player`. With no player, they are forgotten.
fn add_uids(db: &Connection, uids: &[Uid], player: Option<PlayerId>) -> Result<(), Fault> {
    let mut add = db.prepare_cached("INSERT OR IGNORE INTO uids (uid, player_id) VALUES (?, ?)")?;
    for uid in uids {
        add.execute(params![uid, player])?;
    }
    Ok(())
}

fn forgotten(db: &Connection) -> Result<Vec<Uid>, Fault> {
    let mut statement = db.prepare("SELECT uid FROM uids WHERE player_id IS NULL")?;
    Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

fn uids_of_players(db: &Connection) -> Result<Vec<(Uid, PlayerId)>, Fault> {
    let mut statement =
        db.prepare("SELECT uid, player_id FROM uids WHERE player_id IS NOT NULL")?;
    Ok(statement.query_map([], |row: &Row| row.try_into())?.collect::<Result<_, _>>()?)
}

/// The names of the players who have `uids`, in order and each once.
fn names_of(db: &Connection, uids: impl IntoIterator<Item = Uid>) -> Result<Vec<String>, Fault> {
    let name = |uid| Ok(Profile::with_uid(db, uid)?.player.name);
    let names: BTreeSet<_> = uids.into_iter().map(name).collect::<Result<_, Fault>>()?;
    Ok(names.into_iter().collect())
}
