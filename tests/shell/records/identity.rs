//! Players keep their identity through renames, merges, `combine` and `forget`.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use super::merge::{copy_of, merge};
use crate::formats::home_of_format;
use crate::privacy::is_on_disk;
use crate::support::{Home, Run, column, columns, registration};

const WIN: &str = "guess 1 1\n1\n";

fn rename(old: &str, new: &str) -> String {
    format!("login {old}\nregister --edit\n1\n{new}\nok\n")
}

/// Each player's name and how many games they have, in the order of the names.
fn games_by_name(home: &Home) -> Value {
    let games = home.json(&["history"]);
    let mut players = home.json(&["players"]);
    players.sort_by_key(|player| player["name"].to_string());
    let count = |name: &Value| games.iter().filter(|game| game["player"] == *name).count();
    players.iter().map(|player| json!([player["name"], count(&player["name"])])).collect()
}

fn merge_by_name(into: &Home, from: &Home) -> Run {
    into.run(&["merge", "--by-name", from.store().to_str().unwrap()], "")
}

/// A new store into which `homes` are merged, in that order.
fn merged(homes: [&Home; 2]) -> Home {
    let all = Home::new();
    for home in homes {
        merge(&all, home).succeeds();
    }
    all
}

#[test]
fn the_school_year_hands_out_names_only_and_follows_a_corrected_name() {
    let (teacher, desk) = (Home::new(), Home::new());
    teacher.write("class.csv", "name,age,hometown\nJon Smith,9,Xanadu\nAnn Lee,8,Zembla\n");
    teacher
        .script("register --import class.csv\nlogin Ann\nregister --edit\n2\n7\nok\n")
        .succeeds();
    teacher.script(format!("{WIN}backup names.db --names-only\n")).says("Backed up 2 names");
    let names = teacher.path("names.db");
    assert!(!String::from_utf8_lossy(&fs::read(&names).unwrap()).contains("Xanadu"));
    desk.run(&["merge", names.to_str().unwrap()], "").succeeds().says("2 players, 0 games");
    assert_eq!(column(&desk.json(&["players"]), "age"), json!([null, null]));

    teacher.script(rename("Jon", "John Smith")).succeeds();
    desk.script(format!("login Jon\n{WIN}")).succeeds();
    merge(&teacher, &desk).succeeds().says("0 players, 1 game");
    assert_eq!(games_by_name(&teacher), json!([["Ann Lee", 1], ["John Smith", 1]]));
    let answers = columns(&teacher.json(&["players"]), &["age", "hometown"]);
    assert_eq!(answers, json!([[9, "Xanadu"], [7, "Zembla"]]));
}

#[test]
fn a_name_that_is_used_again_brings_no_games_or_answers_with_it() {
    let teacher = Home::new();
    teacher.script(registration("Sam") + WIN).succeeds();
    let desk = copy_of(&teacher);
    teacher.script(rename("Sam", "Sam Lee") + "join Sam\n").succeeds();
    desk.script(WIN).succeeds();
    for all in [merged([&desk, &teacher]), merged([&teacher, &desk])] {
        assert_eq!(games_by_name(&all), json!([["Sam Lee", 2], ["Sam", 0]]));
        assert_eq!(all.json(&["players", "Sam"])[0]["age"], json!(null));
    }
}

#[test]
fn namesakes_stop_a_merge_until_it_is_told_who_they_are() {
    let [one, other] = [(); 2].map(|()| Home::with_players(&["Ann", "Bob"]));
    other.script(format!("login Ann\n{WIN}join Cy\n")).succeeds();
    let (before, third) = (fs::read(one.store()).unwrap(), copy_of(&one));
    let refusal = merge(&one, &other).fails(1, "called Ann and Bob");
    refusal.fails(1, "merge --by-name").fails(1, "register --edit --player NAME");
    assert!(fs::read(one.store()).unwrap() == before);

    one.run(&["register", "--edit", "--player", "Bob"], "1\nBob Roy\nok\n").succeeds();
    merge_by_name(&one, &other).succeeds().says("2 players, 1 game").says("1 player by name");
    let expected = json!([["Ann", 1], ["Bob Roy", 0], ["Bob", 0], ["Cy", 0]]);
    assert_eq!(games_by_name(&one), expected);

    // Both answers are remembered, and travel.
    merge(&one, &other).succeeds().says("Added nothing");
    for home in [&other, &third] {
        merge(home, &one).succeeds();
        assert_eq!(games_by_name(home), expected);
    }
}

#[test]
fn combine_moves_games_scores_answers_and_preferences_and_travels() {
    let home = Home::new();
    home.script(format!("join Ann Lee\n{WIN}register --edit\n2\n9\nok\n")).succeeds();
    home.script(format!("join Anm Lee\n{WIN}register --edit\n2\n8\n3\nred\nok\n"))
        .says("If you meant Ann Lee, type combine \"Ann Lee\" \"Anm Lee\"\n");
    home.script("prefer hangman easy\n").succeeds();
    let desk = copy_of(&home);
    desk.script(WIN).succeeds();

    home.script("combine Ann Lee Anm Lee\nno\n").succeeds().says("Nothing was combined.");
    home.script("combine Ann Anm --yes\n").fails(1, "--yes needs the whole name");
    home.script("combine Ann Ann Lee\n").fails(1, "both names mean Ann Lee");
    home.script("combine Ann Bob\n").fails(1, "no player is called 'Bob'");
    home.script(format!("{WIN}combine \"Ann Lee\" \"Anm Lee\"\nyes\n{WIN}"))
        .succeeds()
        .says("Anm Lee is now combined with Ann Lee.")
        .says("won 4 of 4");

    merge(&home, &desk).succeeds().says("0 players, 1 game");
    let in_one_run = format!("{WIN}merge {}\n{WIN}", home.store().display());
    desk.script(in_one_run).succeeds().says("Anm Lee is now combined with Ann Lee.").says("7 of 7");
    for home in [&home, &desk] {
        let players = columns(&home.json(&["players"]), &["name", "age", "favorite_color"]);
        assert_eq!(players, json!([["Ann Lee", 9, "red"]]));
        home.script("prefer\n").succeeds().says("easy");
    }
}

#[test]
fn combining_buys_no_second_daily_try_and_no_match_against_oneself() {
    let home = Home::with_players(&["Ann", "Anm", "Bob"]);
    let daily = "guess 1 1 --daily\n1\n";
    home.script(format!("login Anm\n{daily}login Ann\n{daily}")).succeeds();
    home.script("match guess Ann Anm --rounds 1\n5\n5\n7\n7\n").says("Match over");
    home.script("match guess Bob Anm --rounds 1\n5\n5\n7\n1\n7\n").says("Bob wins");
    let apart = copy_of(&home);
    home.run(&["combine", "Ann", "Anm", "--yes"], "").succeeds();
    merge(&home, &apart).succeeds().says("Added nothing");
    for home in [&home, &merged([&apart, &home])] {
        assert_eq!(games_by_name(home), json!([["Ann", 5], ["Bob", 1]]));
        assert_eq!(columns(&home.json(&["scores"]), &["player", "played"]), json!([["Ann", 1]]));
        let matches = home.json(&["scores", "--by", "match"]);
        assert_eq!(columns(&matches, &["player", "opponent", "won"]), json!([["Bob", "Ann", 1]]));
    }
}

#[test]
fn a_forgotten_player_stays_out_of_that_store_and_of_its_restored_backup() {
    let home = Home::with_players(&["Quetzal", "Bob"]);
    home.script("login Quetzal\nprefer hangman --misses 17\nmatch guess Quetzal Bob\n5\n5\n");
    let desk = copy_of(&home);
    desk.script("hangman --secret myrrh\ny\n").succeeds();
    home.script("forget Quetzal --yes\nbackup after.db\n").succeeds();
    let restored = Home::new();
    restored.run(&["merge", home.path("after.db").to_str().unwrap()], "").succeeds();

    for home in [&home, &restored] {
        merge(home, &desk).succeeds().says("Added nothing from").says("Left out 1 player");
        assert!(!["Quetzal", "myrrh", "\"17\""].iter().any(|trace| is_on_disk(home, trace)));
        home.script("login Bob\nresume\n").fails(1, "no unfinished game");
    }
    home.script(format!("join Quetzal\n{WIN}")).succeeds();
    merge(&home, &desk).succeeds().says("Left out 1 player");
    assert_eq!(games_by_name(&home), json!([["Bob", 0], ["Quetzal", 1]]));
}

#[test]
fn a_merge_never_erases_but_names_who_was_forgotten_elsewhere() {
    let teacher = Home::with_players(&["Ann O'Neil", "$(Bob)"]);
    teacher.script(format!("login Ann\n{WIN}")).succeeds();
    let (prank, honest) = (copy_of(&teacher), copy_of(&teacher));
    honest.script(format!("join Cy\n{WIN}")).succeeds();
    merge(&prank, &honest).succeeds();
    prank.script("forget Ann\nyes\nforget $(Bob) --yes\nforget Cy --yes\n").succeeds();

    merge(&teacher, &prank)
        .succeeds()
        .says("Ann O'Neil was forgotten there.")
        .says("type parlor forget \"Ann O'Neil\"\n")
        .says("type parlor forget NAME\n");
    merge(&teacher, &honest).succeeds();
    assert_eq!(games_by_name(&teacher), json!([["$(Bob)", 0], ["Ann O'Neil", 1], ["Cy", 1]]));
}

#[test]
fn forgetting_a_stray_name_that_was_combined_elsewhere_costs_only_its_own_games() {
    let teacher = Home::new();
    teacher.script(format!("join Ann\njoin Anm\n{WIN}")).succeeds();
    let desk = copy_of(&teacher);
    teacher.script("forget Anm --yes\n").succeeds();
    desk.script(format!("combine Ann Anm --yes\n{WIN}{WIN}")).succeeds();
    merge(&teacher, &desk).succeeds().says("2 games").says("only Ann's own games were taken");
    merge(&desk, &teacher).succeeds().never_says("forgotten");
    assert_eq!(games_by_name(&teacher), json!([["Ann", 2]]));
}

#[test]
fn the_later_change_to_a_preference_wins_even_if_it_clears() {
    let early = Home::new();
    early.script("join Ann\nprefer hangman easy\nprefer guess 1 10\n").succeeds();
    let late = copy_of(&early);
    early.script("prefer hangman medium\nprefer guess 1 20\n").succeeds();
    late.script("prefer hangman hard\nprefer guess none\n").succeeds();
    for all in [merged([&early, &late]), merged([&late, &early])] {
        all.script("login Ann\nprefer\n").succeeds().says("hard").never_says("1 20");
    }
}

#[test]
fn a_guests_game_that_two_players_claimed_has_one_owner_in_either_order() {
    let one = Home::new();
    one.script("guess --secret 9\n1\n").succeeds();
    let other = copy_of(&one);
    one.script("resume\n9\njoin Ann\n").succeeds().says("now yours");
    other.script("resume\n9\njoin Bob\n").succeeds().says("now yours");
    let [first, second] = [[&one, &other], [&other, &one]].map(merged);
    assert_eq!(first.json(&["history"]).len(), 1);
    assert_eq!(games_by_name(&first), games_by_name(&second));
}

fn alter(home: &Home, sql: &str) {
    Connection::open(home.store()).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn copies_of_an_older_store_come_out_as_the_same_people() {
    for format in [1, 2, 3] {
        let (one, other) = (home_of_format(format), home_of_format(format));
        let name = other.json(&["players"])[0]["name"].as_str().unwrap().to_owned();
        other.script(rename(&name, "Zed")).succeeds();
        merge(&one, &other).succeeds().says("0 players, 0 games").says("is now called Zed.");
    }
}

#[test]
fn so_do_copies_that_the_older_release_had_renamed_or_numbered_differently() {
    let (one, other) = (home_of_format(3), home_of_format(3));
    // The two share their time of registration, as on a roster, and here swap their rows.
    alter(
        &other,
        "PRAGMA foreign_keys = OFF;
         UPDATE players SET name = 'Ann Lee', folded_name = 'ann lee', edits = '{\"name\":1}' WHERE id = 2;
         UPDATE players SET id = -id; UPDATE players SET id = 3 + id;
         UPDATE games SET player_id = -player_id; UPDATE games SET player_id = 3 + player_id;
         UPDATE seats SET player_id = 3 - player_id",
    );
    merge(&one, &other).succeeds().says("0 players, 0 games").says("Ann is now called Ann Lee.");
    assert_eq!(games_by_name(&one), json!([["Ann Lee", 6], ["Bob", 1]]));
}

#[test]
fn an_older_store_with_a_zero_width_twin_lets_both_be_named() {
    let home = home_of_format(3);
    let twin = "UPDATE players SET name = 'A' || char(8203) || 'nn',
        folded_name = 'a' || char(8203) || 'nn' WHERE name = 'Bob'";
    alter(&home, twin);
    assert_eq!(games_by_name(&home), json!([["Ann (2)", 1], ["Ann", 6]]));
    home.script("combine Ann Ann (2) --yes\n").succeeds();
}
