//! `merge`, as a teacher meets it. Its laws are held by `src/store/merge/properties.rs`.

use std::collections::BTreeMap;
use std::fs;

use rusqlite::Connection;
use serde_json::json;

use crate::formats::{FORMATS, assert_whole, home_of_format, next_day, with_old_tables};
use crate::support::{Home, Run, column, columns, project_file, registration};

pub(super) fn merge(into: &Home, from: &Home) -> Run {
    into.run(&["merge", from.store().to_str().unwrap()], "")
}

pub(super) fn copy_of(home: &Home) -> Home {
    let copy = Home::new();
    copy.write("data/parlor.db", fs::read(home.store()).unwrap());
    copy
}

fn on(home: &Home, time: &str, script: &str) -> Run {
    let mut command = home.command(&[]);
    command.env("PARLOR_NOW", format!("2030-01-{time}:00Z"));
    Run::of(command, script).succeeds()
}

#[test]
fn a_store_of_any_format_is_restored_whole_and_left_as_it_was() {
    for format in FORMATS {
        let (old, new) = (home_of_format(format), Home::new());
        let before = fs::read(old.store()).unwrap();
        merge(&new, &old).succeeds().says("Added 2 players");
        assert_whole(format, |command| next_day(&new, command));
        merge(&new, &old).succeeds().says("Added nothing");
        assert!(fs::read(old.store()).unwrap() == before);
        assert_eq!(fs::read_dir(old.path("data")).unwrap().count(), 1);
    }
}

#[test]
fn copies_of_an_old_store_count_their_shared_past_once() {
    let (one, other) = (home_of_format(2), home_of_format(2));
    // With the clock stopped, these two games are alike in every field.
    one.script("guess --secret 5\n5\n").succeeds();
    with_old_tables(other.script("resume\nword plum\nguess --secret 5\n5\n"));
    merge(&one, &other).succeeds().says("0 players, 1 game and 0 matches").says("Updated 1 game");
    assert_eq!(one.json(&["history"]).len(), 13);
    assert_eq!(one.json(&["scores", "--by", "match"]), other.json(&["scores", "--by", "match"]));
    one.script("resume\n").fails(1, "no unfinished game");
}

#[test]
fn old_games_of_two_players_are_not_taken_for_one() {
    let (one, other) = (home_of_format(2), home_of_format(2));
    let rename = "UPDATE players SET name = name || 'e', folded_name = folded_name || 'e'";
    Connection::open(other.store()).unwrap().execute_batch(rename).unwrap();
    merge(&one, &other).succeeds().says("2 players, 11 games and 2 matches");
}

#[test]
fn a_game_that_went_on_in_both_is_kept_twice_and_ranked_once() {
    let one = Home::with_players(&["Ann"]);
    one.script("login Ann\nseed 7\nguess\n1\n").succeeds();
    let other = copy_of(&one);
    on(&other, "03T09:00", "resume\n2\n62\n");
    on(&one, "04T09:00", "resume\n62\n");
    merge(&one, &other).succeeds().says("Kept both versions of 1 game");
    let mut games = one.json(&["history"]);
    games.sort_by_key(|game| game["guesses"].as_u64());
    assert_eq!(columns(&games, &["guesses", "origin"]), json!([[2, "replay"], [3, "drawn"]]));
    assert_eq!(columns(&one.json(&["scores"]), &["played", "unfinished"]), json!([[1, 0]]));
}

#[test]
fn streaks_replays_and_the_history_go_by_the_time_of_play() {
    let home = Home::with_players(&["Ann"]);
    let school = copy_of(&home);
    let daily = "login Ann\nguess 1 1 --daily\n1\n";
    for (place, time) in [(&home, "01T09:00"), (&school, "02T01:00"), (&home, "02T02:00")] {
        on(place, time, daily);
    }
    on(&school, "02T02:30", "guess\nquit\n");
    merge(&home, &school).succeeds().says("0 players, 2 games").says("1 replay");
    let history = home.json(&["history"]);
    assert_eq!(column(&history, "origin"), json!(["drawn", "replay", "daily", "daily"]));
    assert_eq!(
        columns(&home.json(&["scores"]), &["player", "played", "streak"]),
        json!([["Ann", 2, 2]])
    );
    home.run(&["again"], "").never_says("daily").says("1 and 100");
}

#[test]
fn a_game_in_play_elsewhere_learns_that_it_is_a_replay() {
    let (home, earlier) = (Home::new(), Home::new());
    on(&earlier, "01T09:00", "seed 7\nguess\ngiveup\n");
    let mut parlor = home.start();
    parlor.exchange("seed 7\nguess\n1\n", "Too low");
    merge(&home, &earlier).succeeds();
    parlor.finish("62\n").succeeds().says("replay");
    assert!(home.json(&["scores"]).is_empty());
}

#[test]
fn a_new_name_and_newer_answers_follow_their_player() {
    let one = Home::new();
    one.script(registration("Ann") + "guess 1 1\n1\n").succeeds();
    let (other, old) = (copy_of(&one), copy_of(&one));
    one.script("register --edit\n2\n10\nok\n").succeeds();
    other.script("register --edit\n1\nAnn Lee\n3\nred\nok\n").succeeds();
    merge(&one, &other).succeeds().says("Ann is now called Ann Lee.");
    merge(&one, &old).succeeds().says("Added nothing");
    let fields = ["name", "age", "favorite_color"];
    assert_eq!(columns(&one.json(&["players"]), &fields), json!([["Ann Lee", 10, "red"]]));
    assert_eq!(column(&one.json(&["history"]), "player"), json!(["Ann Lee"]));
}

#[test]
fn a_store_that_is_in_use_is_merged_with_its_log() {
    let (home, other) = (Home::new(), Home::new());
    let mut parlor = other.start();
    parlor.exchange("guess 1 1\n1\nguess\n", "100");
    home.run(&["merge", other.path("data").to_str().unwrap()], "").succeeds().says("2 games");
    parlor.finish("giveup\n").succeeds();
    merge(&home, &other).succeeds().says("Updated 1 game");
}

#[test]
fn a_store_left_by_a_crash_is_merged_with_its_log_and_left_exactly_as_it_was() {
    let files = |home: &Home| {
        let paths = fs::read_dir(home.path("data")).unwrap().map(|file| file.unwrap().path());
        BTreeMap::from_iter(paths.map(|path| (path.clone(), fs::read(path).unwrap())))
    };
    for has_index in [true, false] {
        let crashed = Home::new();
        let mut parlor = crashed.start();
        parlor.exchange("guess 1 1\n1\nguess\n", "100");
        parlor.kill();
        if !has_index {
            fs::remove_file(crashed.path("data/parlor.db-shm")).unwrap();
        }
        let before = files(&crashed);
        merge(&Home::new(), &crashed).succeeds().says("2 games");
        assert!(files(&crashed) == before, "with an index: {has_index}");
    }
}

#[test]
fn one_bad_file_does_not_stop_the_rest() {
    let home = Home::new();
    home.write("Thumbs.db", "pictures");
    for name in ["Ann", "Bob"] {
        home.write(&format!("{name}.db"), fs::read(Home::with_players(&[name]).store()).unwrap());
    }
    let run = home.run(&["merge", "Ann.db", "Thumbs.db", "gone.db", "Bob.db"], "");
    let run = run.fails(1, "cannot merge Thumbs.db").fails(1, "cannot merge gone.db");
    assert_eq!(run.after("Added 1 player, 0 games and 0 matches from "), ["Ann.db.", "Bob.db."]);
}

#[test]
fn a_damaged_or_foreign_file_is_refused_by_name_and_changes_nothing() {
    let home = Home::with_players(&["Cy"]);
    let before = fs::read(home.store()).unwrap();
    let refuse = |cause: &str| {
        home.script("merge bad.db\nplayers\n")
            .fails(1, "cannot merge bad.db")
            .fails(1, cause)
            .says("Cy");
        assert!(fs::read(home.store()).unwrap() == before, "{cause}");
    };
    refuse("os error 2");

    let sound = fs::read(project_file("tests/fixtures/format-2.db")).unwrap();
    for contents in [&b""[..], b"name,age\nAnn,9\n", &sound[..sound.len() / 2]] {
        home.write("bad.db", contents);
        refuse("damaged or not a Parlor store");
    }
    for (change, cause) in [
        ("PRAGMA application_id = 1", "not a Parlor store"),
        ("PRAGMA user_version = 99", "newer release"),
        ("DROP TABLE moves", "moves"),
        ("UPDATE games SET outcome = 'drawn' WHERE id = 11", "damaged"),
        ("DELETE FROM moves WHERE game_id = 11", "damaged"),
        ("UPDATE players SET name = char(27) || '[2J' WHERE id = 2", "damaged"),
    ] {
        home.write("bad.db", &sound);
        Connection::open(home.path("bad.db")).unwrap().execute_batch(change).unwrap();
        refuse(cause);
    }
}
