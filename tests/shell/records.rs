//! Resuming, the scores and the history.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Home, NOW, registration};

fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row[field].clone()).collect()
}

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
fn only_like_is_ranked_with_like() {
    let home = Home::new();
    home.write("data/words.txt", "ox");
    let games = [
        "hangman\nz\no\nx",
        "hangman\nz\ngiveup",
        "hangman\nz\nreset\nreset\ngiveup",
        "hangman --secret a\na",
        "hangman\nz\nq\no\nx",
        "hangman\nhint\no\nx",
        "hangman\nz\no\nx",
        "hangman --misses 9\no\nx",
        "hangman\nz",
    ];
    let run = home.script(registration("Ada") + &games.join("\n")).succeeds();
    run.says("That is 1 more than your best")
        .says("With 1 hint, this win is not ranked")
        .says("That ties your best");

    let scores = home.json(&["scores", "hangman"]);
    let facts = |row: &Value| {
        json!(["played", "won", "best", "average", "streak", "hints"].map(|field| &row[field]))
    };
    assert_eq!(
        scores.iter().map(facts).collect::<Value>(),
        json!([[1, 1, 2, 2.0, 1, 0], [6, 4, 3, 3.333, 2, 1]])
    );
    home.run(&["scores", "hangman"], "").says("   3 ██ 2\n   4 █ 1\n");
    let outcomes = [
        "playing", "won", "won", "won", "won", "won", "gave-up", "reset", "reset", "gave-up", "won",
    ];
    assert_eq!(column(&home.json(&["history"]), "outcome"), json!(outcomes));
}

#[test]
fn history_has_every_row_in_exports_and_no_secrets() {
    let home = Home::new();
    home.script(
        "hangman --secret a --misses 1\nz\n".repeat(24) + "hangman --secret xylophone\nhint\ne\n",
    )
    .succeeds();
    let rows = home.json(&["history"]);
    let playing = json!({
        "game": "hangman", "player": null, "outcome": "playing", "guesses": 1, "hints": 1,
        "started_at": NOW, "ended_at": null,
    });
    assert_eq!(
        (rows.len(), &rows[0], &rows[1]["outcome"], &rows[1]["ended_at"]),
        (25, &playing, &json!("lost"), &json!(NOW))
    );
    assert_eq!(home.json(&["history", "--limit", "3"]), rows[..3]);
    assert_eq!(
        home.run(&["history", "--format", "csv"], "").never_says("XYLO").out.lines().count(),
        26
    );
    home.run(&["history"], "").says("latest 20 games").never_says("XYLO");
}

#[test]
fn empty_exports_are_still_well_formed() {
    let home = Home::new();
    assert_eq!(home.json(&["players"]), [] as [Value; 0]);
    assert_eq!(
        home.run(&["history", "--format", "CSV"], "").out,
        "game,player,outcome,guesses,hints,started_at,ended_at\n"
    );
}
