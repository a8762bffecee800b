//! A seeded property test against a model that knows who is who, and knows no names.
//!
//! Three stores share a few names, which are reused, changed and swapped. After every step each
//! store must divide its games among players just as the model does, so that no one is fused, split
//! or brought back.

use std::collections::{BTreeMap, BTreeSet};

use super::properties::{ORDERS, new_game, time, try_merge};
use super::{IfNamesakes, MergeOptions};
use crate::random::Dice;
use crate::store::{Answers, GameFilter, Location, Origin, Player, Registration, Store};

const SEEDS: u64 = 40;
const STEPS: i64 = 40;
const NAMES: [&str; 4] = ["Ann", "Bob", "Sam", "Sam Lee"];

/// One registration. It is known by the number of its first game.
type Person = i64;
type Game = i64;

/// What one store should hold.
#[derive(Default)]
struct Model {
    /// Each player, as the people who have been combined in them.
    players: Vec<BTreeSet<Person>>,
    forgotten: BTreeSet<Person>,
    games: BTreeMap<Game, Person>,
}

impl Model {
    /// Makes one player of `people` and of all the players that any of them is part of.
    fn unite(&mut self, mut people: BTreeSet<Person>) {
        let (touched, apart): (Vec<_>, _) =
            self.players.drain(..).partition(|player| !player.is_disjoint(&people));
        people.extend(touched.into_iter().flatten());
        self.players = apart;
        self.players.push(people);
    }

    fn forget(&mut self, person: Person) {
        self.forgotten.extend(self.players.extract_if(.., |it| it.contains(&person)).flatten());
        self.games.retain(|_, person| !self.forgotten.contains(person));
    }

    fn merge(&mut self, other: &Self) {
        if self.players.is_empty() {
            self.forgotten.extend(&other.forgotten);
        }
        for player in &other.players {
            let is_here = self.players.iter().any(|ours| !ours.is_disjoint(player));
            if is_here || player.is_disjoint(&self.forgotten) {
                self.unite(player - &self.forgotten);
            } else {
                self.forgotten.extend(player);
            }
        }
        self.games.extend(other.games.iter().filter(|(_, it)| !self.forgotten.contains(it)));
    }

    fn games_by_player(&self) -> BTreeSet<BTreeSet<Game>> {
        let games_of = |player: &BTreeSet<Person>| {
            self.games.iter().filter(|(_, it)| player.contains(it)).map(|(&game, _)| game).collect()
        };
        self.players.iter().map(games_of).collect()
    }
}

struct Computer {
    store: Store,
    model: Model,
    /// The person whom each uid stands for.
    people: BTreeMap<i64, Person>,
}

impl Computer {
    fn new() -> Self {
        let mut store = Store::new(Location::Memory);
        store.remember_player(None).unwrap();
        Self { store, model: Model::default(), people: BTreeMap::new() }
    }

    /// Adds a player with one game, unless the name is taken.
    fn join(&mut self, name: &str, person: Person) {
        let registration = self.store.register(name, &Answers::new(), time(0)).unwrap();
        if let Registration::Saved(player) = registration {
            let uid = self.uid_of(&player);
            self.people.insert(uid, person);
            self.model.unite([person].into());
            self.play(&player, person);
        }
    }

    fn play(&mut self, player: &Player, game: Game) {
        self.store.save_game(&mut new_game(Some(player.id), Origin::Chosen, game, game)).unwrap();
        let person = self.person(player);
        self.model.games.insert(game, person);
    }

    fn uid_of(&mut self, player: &Player) -> i64 {
        let sql = "SELECT uid FROM players WHERE id = ?";
        self.store
            .database
            .read(|db| Ok(db.query_row(sql, [player.id], |row| row.get(0))?))
            .unwrap()
    }

    fn person(&mut self, player: &Player) -> Person {
        let uid = self.uid_of(player);
        self.people[&uid]
    }

    fn rename(&mut self, old: &str, new: &str) {
        let player = self.store.player_named(old).unwrap().unwrap();
        self.store.amend(&player, new, &player.answers).unwrap();
    }

    /// Merges `other`. While there are namesakes, it renames one of them, and tells how many it did.
    fn merge(&mut self, other: &mut Self, now: i64) -> usize {
        let mut renamed = 0;
        while let Err(error) = try_merge(&mut other.store, &mut self.store, MergeOptions::default())
        {
            self.assert_matches_model("a refused merge changes nothing");
            let name = error.namesakes()[0].clone();
            renamed += 1;
            self.rename(&name, &format!("Renamed {now}.{renamed}"));
        }
        self.learn_from(other);
        renamed
    }

    fn learn_from(&mut self, other: &Self) {
        self.model.merge(&other.model);
        self.people.extend(&other.people);
    }

    #[track_caller]
    fn assert_matches_model(&mut self, context: &str) {
        let mut games = BTreeMap::<_, BTreeSet<Game>>::new();
        for player in self.store.players().unwrap() {
            assert_eq!(self.store.player_named(&player.name).unwrap().as_ref(), Some(&player));
            games.entry(Some(player.id)).or_default();
        }
        let everything = GameFilter { player: None, game: None, since: None };
        for entry in self.store.history(everything, None, u32::MAX).unwrap() {
            games.entry(entry.game.player).or_default().insert(entry.game.secret.parse().unwrap());
        }
        assert_eq!(
            BTreeSet::from_iter(games.into_values()),
            self.model.games_by_player(),
            "{context}"
        );
    }
}

#[test]
fn no_one_is_fused_split_or_brought_back() {
    let (mut namesakes, mut kept_out) = (0, 0);
    for seed in 0..SEEDS {
        let mut dice = Dice::seeded(seed);
        let mut computers = [(); 3].map(|()| Computer::new());
        for now in (1..STEPS).map(|step| 2 * step) {
            let [at, from, _] = dice.pick(&ORDERS);
            let [here, there] = computers.get_disjoint_mut([at, from]).unwrap();
            let players = here.store.players().unwrap();
            let mut anyone = || players.get(dice.up_to(99) as usize % players.len().max(1));
            let (one, other) = (anyone(), anyone());
            match (dice.up_to(19), one.zip(other)) {
                (0..3, Some((one, _))) => here.play(one, now),
                (3..5, Some((one, _))) => here.rename(&one.name, dice.pick(&NAMES)),
                (5..7, Some((one, other))) if one != other => {
                    here.rename(&one.name, "Swapping");
                    here.rename(&other.name, &one.name);
                    here.rename("Swapping", &other.name);
                }
                (7..9, Some((one, other))) => {
                    let people = [here.person(one), here.person(other)];
                    here.store.combine(one.id, other.id).unwrap();
                    here.model.unite(people.into());
                }
                (9, Some((one, _))) => {
                    let person = here.person(one);
                    here.store.erase_player(one.id).unwrap();
                    here.model.forget(person);
                }
                (10, _) => {
                    // One person joins at two computers, which have no other namesakes.
                    namesakes += here.merge(there, now);
                    let name = format!("Twice {now}");
                    here.join(&name, now);
                    there.join(&name, now + 1);
                    let by_name =
                        MergeOptions { if_namesakes: IfNamesakes::Combine, ..Default::default() };
                    try_merge(&mut there.store, &mut here.store, by_name).unwrap();
                    here.learn_from(there);
                    here.model.unite([now, now + 1].into());
                }
                (11..16, _) => {
                    let is_forgotten = |person: &&Person| here.model.forgotten.contains(person);
                    kept_out += there.model.games.values().filter(is_forgotten).count();
                    namesakes += here.merge(there, now);
                }
                _ => here.join(dice.pick(&NAMES), now),
            }
            here.assert_matches_model(&format!("seed {seed}, time {now}"));
        }
    }
    assert!(namesakes > 40 && kept_out > 40, "too few hard cases to show anything");
}
