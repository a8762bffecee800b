//! Seeded property tests: three stores are played at random, and merged in every order.

use jiff::Timestamp;
use tempfile::TempDir;

use super::profile::Profile;
use super::state::State;
use super::{MergeOptions, Merged};
use crate::games::Day;
use crate::monitor::Unwatched;
use crate::random::Dice;
use crate::store::record::Uid;
use crate::store::{
    Answer, Answers, Contents, GameFilter, IfTaken, Location, Match, MatchTurn, Origin, Outcome,
    PlayerId, SavedGame, Store, StoreError, TakenHint, history, matches,
};

const SEEDS: u64 = 25;
const STEPS: i64 = 160;
const SECONDS_A_DAY: i64 = 40;
const NAMES: [&str; 4] = ["Ann", "Bob", "Cy", "Di"];
pub(super) const ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// One thing that happens in a store. A game or a match is known by the second at which it began.
#[derive(Debug, Clone, Copy)]
enum Event {
    Begin { player: Option<&'static str>, origin: Origin, deal: i64 },
    Move { game: i64, text: u64, end: Option<Outcome> },
    Hint { game: i64 },
    BeginMatch,
    TakeTurn { contest: i64, outcome: Outcome },
    Answer { player: &'static str, field: u64, value: u64 },
    Rename { player: &'static str },
    Prefer { player: &'static str, options: u64 },
    Claim { game: i64, player: &'static str },
    Combine { keep: &'static str, other: &'static str },
}

pub(super) fn time(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap()
}

/// The uid that [`new_store`] gives to the player who begins as `name`.
fn uid_of(name: &str) -> Uid {
    Uid(NAMES.iter().position(|&other| other == name).unwrap() as i64)
}

/// Whoever the player who began as `name` is by now.
fn player(store: &mut Store, name: &str) -> PlayerId {
    store
        .database
        .read(|db| Profile::with_uid(db, uid_of(name)).map(Some))
        .unwrap()
        .unwrap()
        .player
        .id
}

pub(super) fn new_game(player: Option<PlayerId>, origin: Origin, deal: i64, now: i64) -> SavedGame {
    SavedGame {
        player,
        game: "game".into(),
        settings: "{}".into(),
        variant: origin.name().into(),
        secret: deal.to_string(),
        context: None,
        origin,
        deal: (origin == Origin::Drawn).then_some(deal),
        day: (origin == Origin::Daily).then_some(Day((now / SECONDS_A_DAY) as i32)),
        family: None,
        turn: None,
        moves: Vec::new(),
        misses: None,
        hints: 0,
        hint_log: Vec::new(),
        was_replayed: false,
        outcome: Outcome::Playing,
        started_at: time(now),
        ended_at: None,
        bookmark: None,
    }
}

fn in_play(store: &mut Store, began: i64) -> Option<SavedGame> {
    let condition = "started_at = ? AND outcome = 'playing'";
    store.database.read(|db| history::first_game(db, condition, [time(began).to_string()])).unwrap()
}

fn next_turn(store: &mut Store, began: i64) -> Option<(MatchTurn, PlayerId)> {
    let find = |db: &rusqlite::Connection| {
        let id =
            db.query_row("SELECT id FROM matches WHERE settings = ?", [began.to_string()], |row| {
                row.get(0)
            });
        id.map_or(Ok(None), |id| matches::load(db, id))
    };
    let contest: Match = store.database.read(find).unwrap()?;
    contest.next_turn().map(|(turn, seat)| (turn, contest.contestants[seat].id))
}

impl Event {
    /// Draws an event, which may go on with one of those `begun` before.
    fn draw(dice: &mut Dice, begun: &[(i64, Self)]) -> Self {
        let outcome = dice.pick(&[Outcome::Won, Outcome::Won, Outcome::Lost]);
        let name = dice.pick(&NAMES);
        let recent = &begun[begun.len().saturating_sub(5)..];
        match (dice.up_to(19), (!recent.is_empty()).then(|| dice.pick(recent))) {
            (0..12, Some((contest, Self::BeginMatch))) => Self::TakeTurn { contest, outcome },
            (0, Some((game, _))) => Self::Hint { game },
            (roll @ 1..12, Some((game, _))) => {
                Self::Move { game, text: dice.up_to(1), end: (roll > 4).then_some(outcome) }
            }
            (12, _) => Self::BeginMatch,
            (13, _) => Self::Answer { player: name, field: dice.up_to(1), value: dice.up_to(2) },
            (roll, _) => Self::Begin {
                player: (roll != 14).then_some(name),
                origin: dice.pick(&[Origin::Drawn, Origin::Drawn, Origin::Daily, Origin::Chosen]),
                deal: dice.up_to(15) as i64,
            },
        }
    }

    /// Now and then, gives an event that changes who is who.
    fn draw_for_players(dice: &mut Dice, begun: &[(i64, Self)]) -> Option<Self> {
        let (player, other) = (dice.pick(&NAMES), dice.pick(&NAMES));
        let is_guests =
            |(_, event): &&(i64, Self)| matches!(event, Self::Begin { player: None, .. });
        match dice.up_to(99) {
            0 => Some(Self::Combine { keep: player, other }),
            1..4 => Some(Self::Rename { player }),
            4..10 => Some(Self::Prefer { player, options: dice.up_to(2) }),
            10..20 => begun.iter().rfind(is_guests).map(|&(game, _)| Self::Claim { game, player }),
            _ => None,
        }
    }

    /// Does nothing if the store lacks the game or the match, or has finished it.
    fn happen(self, store: &mut Store, now: i64) -> Option<()> {
        let play = |mut game: SavedGame, text: u64, end: Option<Outcome>| {
            game.moves.push(text.to_string());
            SavedGame {
                outcome: end.unwrap_or(Outcome::Playing),
                ended_at: end.map(|_| time(now)),
                ..game
            }
        };
        let mut game = match self {
            Self::Begin { player: name, origin, deal } => {
                new_game(name.map(|name| player(store, name)), origin, deal, now)
            }
            Self::Move { game, text, end } => play(in_play(store, game)?, text, end),
            Self::Hint { game } => {
                let mut game = in_play(store, game)?;
                game.hints += 1;
                game.hint_log.push(TakenHint { after: game.moves.len() as u32, gave: None });
                game
            }
            Self::TakeTurn { contest, outcome } => {
                let (turn, player) = next_turn(store, contest)?;
                let game = new_game(Some(player), Origin::Hidden, 0, now);
                play(SavedGame { turn: Some(turn), ..game }, 0, Some(outcome))
            }
            Self::BeginMatch => {
                let mut players = Vec::from_iter(NAMES[..3].iter().map(|name| player(store, name)));
                players.sort();
                players.dedup();
                players.get(1)?;
                return store.begin_match("game", &now.to_string(), 1, &players).unwrap().map(drop);
            }
            Self::Answer { player: name, field, value } => {
                let id = player(store, name);
                let opened = store.player(id).unwrap()?;
                let mut answers = opened.answers.clone();
                answers.remove(&field.to_string());
                answers
                    .extend((value > 0).then(|| (field.to_string(), Answer::Number(value as i64))));
                store.amend(&opened, &opened.name, &answers).unwrap();
                return Some(());
            }
            Self::Rename { player: name } => {
                let id = player(store, name);
                let opened = store.player(id).unwrap()?;
                store.amend(&opened, &format!("{name} {now}"), &opened.answers).unwrap();
                return Some(());
            }
            Self::Prefer { player: name, options } => {
                let id = player(store, name);
                store.set_preference(id, "game", &vec![now.to_string(); options as usize]).unwrap();
                return Some(());
            }
            Self::Claim { game, player: name } => {
                let id = player(store, name);
                let began = [time(game).to_string()];
                let game =
                    store.database.read(|db| history::first_game(db, "started_at = ?", began));
                return store.claim(&game.unwrap()?, id).unwrap().map(drop);
            }
            Self::Combine { keep, other } => {
                let [keep, other] = [keep, other].map(|name| player(store, name));
                return store.combine(keep, other).unwrap().map(drop);
            }
        };
        store.save_game(&mut game).unwrap();
        Some(())
    }
}

pub(super) fn try_merge(
    from: &mut Store,
    into: &mut Store,
    options: MergeOptions,
) -> Result<Merged, StoreError> {
    let dir = TempDir::new().unwrap();
    let file = dir.path().join("backup");
    from.back_up(&file, Contents::Everything, IfTaken::Refuse, &Unwatched).unwrap();
    into.merge(&file, options, &Unwatched)
}

fn merge(from: &mut Store, into: &mut Store) -> Merged {
    try_merge(from, into, MergeOptions::default()).unwrap()
}

/// A store with the same players as every other, as if a backup had been handed out.
fn new_store() -> Store {
    let mut store = Store::new(Location::Memory);
    store.enroll(&NAMES.map(|name| (name.into(), Answers::new())), time(0)).unwrap();
    let number_uids = "UPDATE players SET uid = id - 1; UPDATE uids SET uid = player_id - 1";
    store.database.write(|db| Ok(db.execute_batch(number_uids)?)).unwrap();
    store
}

/// Where a game or a match may go on.
#[derive(Clone, Copy, PartialEq)]
enum GoesOn {
    WhereItBegan,
    Anywhere,
}

/// Three stores that now and then merge one another, and a fourth in which everything happens.
fn played(seed: u64, goes_on: GoesOn) -> ([Store; 3], Store) {
    let mut dice = Dice::seeded(seed);
    let (mut stores, mut whole) = ([(); 3].map(|()| new_store()), new_store());
    let mut begun: [Vec<(i64, Event)>; 3] = Default::default();
    for now in 1..STEPS {
        let [here, there, _] = dice.pick(&ORDERS);
        if dice.up_to(19) == 0 {
            let [from, into] = stores.get_disjoint_mut([there, here]).unwrap();
            merge(from, into);
        }
        let begun = &mut begun[if goes_on == GoesOn::Anywhere { 0 } else { here }];
        let for_players =
            Event::draw_for_players(&mut dice, begun).filter(|_| goes_on == GoesOn::Anywhere);
        let event = for_players.unwrap_or_else(|| Event::draw(&mut dice, begun));
        if let Event::Begin { .. } | Event::BeginMatch = event {
            begun.push((now, event));
        }
        event.happen(&mut stores[here], now);
        event.happen(&mut whole, now);
    }
    (stores, whole)
}

/// The history and every total, without the ids that differ from store to store.
fn results(store: &mut Store) -> Vec<String> {
    let everything = GameFilter { player: None, game: None, since: None };
    let mut lines = Vec::new();
    for entry in store.history(everything, None, u32::MAX).unwrap() {
        let SavedGame {
            started_at, ended_at, origin, outcome, moves, hints, hint_log, turn, ..
        } = entry.game;
        let round = turn.map(|turn| turn.round);
        lines.push(format!(
            "{:?}",
            (started_at, ended_at, entry.player, origin, outcome, moves, hints, hint_log, round)
        ));
    }
    for it in store.standings(None).unwrap() {
        lines.push(format!("{:?}", (it.player, it.variant, it.tally, it.unfinished)));
    }
    for it in store.rivalries(None, None).unwrap() {
        lines.push(format!("{:?}", (it.player, it.opponent, it.won, it.lost, it.tied)));
    }
    lines.sort();
    lines
}

/// The name, answers and preferences of whoever each player is by now.
fn players(store: &mut Store) -> [String; NAMES.len()] {
    NAMES.map(|name| {
        let id = player(store, name);
        let player = store.player(id).unwrap().unwrap();
        format!("{:?}", (player.name, player.answers, store.preferences(id).unwrap()))
    })
}

fn merged_in_order(stores: &mut [Store; 3], order: [usize; 3]) -> Store {
    let mut all = Store::new(Location::Memory);
    for at in order {
        merge(&mut stores[at], &mut all);
    }
    all
}

#[track_caller]
fn assert_same(one: &[String], other: &[String], seed: u64) {
    let only = |these: &[String], those: &[String]| -> Vec<String> {
        these.iter().filter(|line| !those.contains(line)).cloned().collect()
    };
    assert!(one == other, "seed {seed}: {:#?} against {:#?}", only(one, other), only(other, one));
}

#[test]
fn it_comes_out_as_if_all_had_been_played_in_one_store() {
    for seed in 0..SEEDS {
        let (mut stores, mut whole) = played(seed, GoesOn::WhereItBegan);
        let mut all = merged_in_order(&mut stores, ORDERS[seed as usize % ORDERS.len()]);
        assert_same(&results(&mut all), &results(&mut whole), seed);
    }
}

#[test]
fn the_order_does_not_matter_nothing_is_lost_and_merging_again_adds_nothing() {
    let states = |store: &mut Store| store.database.read(|db| State::all(db, "TRUE", [])).unwrap();
    let mut forks = 0;
    for seed in 0..SEEDS {
        let (mut stores, _) = played(seed, GoesOn::Anywhere);
        let mut first = merged_in_order(&mut stores, ORDERS[0]);
        let expected = results(&mut first);
        for order in &ORDERS[1..] {
            let mut other = merged_in_order(&mut stores, *order);
            assert_same(&results(&mut other), &expected, seed);
            assert_eq!(players(&mut other), players(&mut first), "seed {seed}");
        }

        let kept = states(&mut first);
        forks += kept
            .iter()
            .filter(|one| kept.iter().any(|other| other.id < one.id && other.key == one.key))
            .count();
        for store in &mut stores {
            for state in states(store) {
                assert!(
                    kept.iter().any(|later| later.key == state.key && state.leads_to(later)),
                    "seed {seed}"
                );
            }
            assert_eq!(merge(store, &mut first), Merged::default(), "seed {seed}");
        }
        assert_same(&results(&mut first), &expected, seed);
    }
    assert!(forks > 10, "too few games went on in two stores to show anything");
}
