//! `merge --salvage`: what still reads in a damaged store is taken, and the rest is counted.

use std::fs;

use serde_json::json;

use super::merge::{copy_of, merge};
use crate::formats::{
    FORMATS, assert_whole, home_of_format, home_with_old_games, next_day, number, zero_page,
};
use crate::support::{Home, Run, column};

fn salvage(into: &Home, from: &Home) -> Run {
    into.run(&["merge", "--salvage", from.store().to_str().unwrap()], "")
}

/// How many games a salvage says that it could not read.
fn games_left(run: &Run) -> i64 {
    let line = run.after("Could not read ").concat().replace(',', "");
    let before_noun = line.split_once(" game").map_or("0", |(before, _)| before);
    before_noun.rsplit(' ').next().unwrap().parse().unwrap()
}

const GAMES: &str = "SELECT count(*) FROM games";

#[test]
fn one_bad_page_costs_only_the_games_on_it() {
    let (old, new) = (home_with_old_games(2000), home_with_old_games(2000));
    new.run(&["scores"], "").succeeds();
    for sound in [old, new] {
        let games = number(&sound, GAMES);
        for (tree, loses_games) in [("games", true), ("moves", true), ("games_by_player", false)] {
            let (damaged, home) = (copy_of(&sound), Home::new());
            zero_page(&damaged, tree);
            let before = fs::read(damaged.store()).unwrap();
            damaged.run(&["backup", "copy"], "").fails(1, "merge --salvage");
            merge(&home, &damaged).fails(1, "merge --salvage");

            let left = games_left(&salvage(&home, &damaged).succeeds().says("Added 2 players"));
            assert!(left < 250 && (left > 0) == loses_games, "{tree}: {left}");
            assert_eq!(number(&home, GAMES) + left, games);
            assert!(fs::read(damaged.store()).unwrap() == before);

            // What was rescued is the same as in any other copy.
            merge(&home, &sound).succeeds();
            assert_eq!((number(&home, GAMES), home.json(&["players"]).len()), (games, 2));
        }
    }
}

#[test]
fn games_outlive_the_page_that_held_their_players() {
    let sound = Home::with_players(&["Ann Lee"]);
    sound.script("login Ann\nguess 1 1\n1\n").succeeds();
    let (damaged, home) = (copy_of(&sound), Home::new());
    zero_page(&damaged, "players");
    salvage(&home, &damaged).succeeds().says("Could not read 1 player.");
    assert_eq!(column(&home.json(&["history"]), "player"), json!(["ann lee"]));
    merge(&home, &sound).succeeds().says("0 players, 0 games");
    assert_eq!(home.json(&["players"]), sound.json(&["players"]));
}

#[test]
fn no_damaged_page_and_no_cut_makes_a_salvage_invent_or_miscount_games() {
    let sound = home_of_format(3);
    let (contents, games) = (fs::read(sound.store()).unwrap(), number(&sound, GAMES));
    let mut rescues = 0;
    for start in (0..contents.len()).step_by(1024) {
        let zeroed = [&contents[..start], &[0; 1024], &contents[start + 1024..]].concat();
        for contents in [&zeroed, &contents[..start]] {
            let home = Home::new();
            home.write("bad.db", contents);
            let run = home.run(&["merge", "--salvage", "bad.db"], "");
            if run.status == Some(0) {
                assert_eq!(number(&home, GAMES) + games_left(&run), games, "{start}: {run:?}");
                rescues += 1;
            } else {
                run.fails(1, "too damaged to salvage");
            }
        }
    }
    assert!(rescues > 30, "{rescues}");
}

#[test]
fn a_sound_store_is_salvaged_whole() {
    for format in FORMATS {
        let home = Home::new();
        salvage(&home, &home_of_format(format)).succeeds().never_says("Could not");
        assert_whole(format, |command| next_day(&home, command));
    }
}

#[test]
fn a_row_that_makes_no_sense_is_left_and_counted() {
    let (damaged, home) = (home_of_format(2), Home::new());
    let spoil = "UPDATE games SET outcome = 'lots' WHERE id = 1; UPDATE games SET ended_at = 'noon' WHERE id = 2";
    rusqlite::Connection::open(damaged.store()).unwrap().execute_batch(spoil).unwrap();
    salvage(&home, &damaged).succeeds().says("9 games").says("Could not read 2 games.");
}
