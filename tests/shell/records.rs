//! Signing in and resuming, and records that travel.

mod backup;
mod identity;
mod merge;
mod progress;
mod salvage;

use std::fs;

use serde_json::json;

use crate::support::{Home, column, registration};

#[test]
fn resume_shows_the_same_board_and_the_game_counts_once() {
    for (game, first) in
        [("hangman", "q"), ("guess 1 1e9", "7"), ("mastermind --pegs 5 --tries 9", "RRRRR")]
    {
        let home = Home::new();
        let board = |out: &str| {
            out.split_once("> board\n").unwrap().1.split_once("> ").unwrap().0.to_owned()
        };
        let unbroken =
            home.run(&["--no-save", "--seed", "4"], format!("{game}\n{first}\nboard\ngiveup\n"));
        home.run(&["--seed", "4"], format!("{game}\n{first}\n")).succeeds();
        let resumed = home.script("resume\nboard\ngiveup\n").succeeds();
        assert_eq!(board(&resumed.out), board(&unbroken.out));
        assert_eq!(resumed.after("Game over."), unbroken.after("Game over."));
        home.script("resume\n").fails(1, "no unfinished game");
        assert_eq!(column(&home.json(&["scores"]), "played"), json!([1]));
    }
}

#[test]
fn a_saved_game_outlives_its_word_list() {
    let home = Home::new();
    home.write("list.txt", "yak");
    home.script("hangman --words list.txt\ny\n").succeeds();
    fs::remove_file(home.path("list.txt")).unwrap();
    home.script("resume\nhint\na\nk\nreview\n")
        .succeeds()
        .says("Word: Y _ _")
        .says("You won in 3 guesses. The word was YAK.");
}

#[test]
fn each_player_resumes_their_own_latest_game() {
    let home = Home::new();
    home.script(format!(
        "guess 1 5\nquit\n{}guess 1 6\nquit\nguess 1 7\nquit\nhangman\n",
        registration("Ada")
    ))
    .succeeds();
    home.run(&["resume"], "").says("Resuming hangman");
    home.run(&["resume", "GUESS"], "").says("1 and 7");
    home.script("resume\ngiveup\nresume guess\nquit\nlogout\nresume\n")
        .says("1 and 7")
        .says("1 and 6")
        .says("1 and 5");
}

#[test]
fn the_last_player_is_remembered_but_player_is_for_one_run_or_command() {
    let home = Home::new();
    home.script(registration("Ada") + &registration("Bo O'Neil") + "login ada\n").succeeds();
    home.run(&["--player", "bo o'neil", "mastermind"], "").says("Good luck, Bo O'Neil!");
    home.script("guess --player \"Bo O'Neil\"\nquit\nhangman\nquit\nlogin \"Bo O'Neil\"\nlogout\n")
        .succeeds();
    home.run(&["mastermind"], "").says("as a guest");
    assert_eq!(
        column(&home.json(&["history"]), "player"),
        json!([null, "Ada", "Bo O'Neil", "Bo O'Neil"])
    );
    assert_eq!(column(&home.json(&["history", "--player", "ADA"]), "game"), json!(["hangman"]));
}

#[test]
fn registering_in_a_game_credits_it_to_the_new_player() {
    let home = Home::new();
    home.script(format!("guess 1 1\n{}1\n", registration("Ada")))
        .succeeds()
        .says("Your first ranked win, Ada");
    assert_eq!(column(&home.json(&["scores"]), "player"), json!(["Ada"]));
}

#[test]
fn acting_for_another_player_leaves_the_signed_in_one_as_they_were() {
    let home = Home::new();
    home.script(registration("Ann") + &registration("Bob")).succeeds();
    home.run(&["register", "--edit", "--player", "Ann"], "2\n40\nok\n").succeeds();
    home.script("register --edit --player Ann\nok\nguess --secret 7\n7\nguess --secret 8 --player Ann\n8\nreview\n")
        .succeeds()
        .says("won in 1 guess. The number was 7.\n 1.");
    assert_eq!(column(&home.json(&["history"]), "player"), json!(["Ann", "Bob"]));
    home.run(&["mastermind"], "").says("Good luck, Bob!");
}

#[test]
fn a_name_after_register_answers_the_first_question() {
    let home = Home::new();
    let rest = registration("").replace("register\n\n", "");
    home.script(format!("register Bo O'Neil\n{rest}")).succeeds().says("Welcome, Bo O'Neil!");
    home.run(&["register", "bo o'neil"], "").fails(1, "type login Bo O'Neil");
}

#[cfg(target_os = "linux")]
#[test]
fn the_data_directory_is_the_first_that_is_named() {
    for (line, dir) in [
        ("parlor --data-dir option", "option"),
        ("XDG_DATA_HOME=$PWD/xdg parlor", "data"),
        ("PARLOR_DATA_DIR= XDG_DATA_HOME=$PWD/xdg parlor", "xdg/parlor"),
        ("PARLOR_DATA_DIR= XDG_DATA_HOME= HOME=$PWD parlor", ".local/share/parlor"),
    ] {
        let home = Home::new();
        home.sh(line, "scores\n").succeeds();
        assert!(!home.path(dir).exists(), "reading creates nothing");
        home.sh(line, "guess\n").succeeds();
        assert!(home.path(dir).join("parlor.db").exists(), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn the_last_hundred_commands_are_kept() {
    let home = Home::new();
    let lines =
        |seeds: std::ops::Range<u8>| seeds.map(|seed| format!("seed {seed}\n")).collect::<String>();
    home.write("data/history.txt", format!("#V2\n{}", lines(0..100)));
    crate::pty::Terminal::shell(&home).enter("seed 100", "The seed is", "parlor> ");
    let kept = fs::read_to_string(home.path("data/history.txt")).unwrap();
    assert_eq!(kept, format!("#V2\n{}", lines(1..101)));
}
