//! The scoreboard: what is ranked, with what, and in which order.

use serde_json::{Value, json};

use crate::support::{Home, Run, column, columns, registration};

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
    run.says("a win with 2 misses").says("a win with 1 hint").says("Not a single miss");

    let scores = home.json(&["scores", "hangman"]);
    let facts = |row: &Value| {
        json!(["played", "won", "best", "average", "streak", "hints"].map(|field| &row[field]))
    };
    assert_eq!(
        scores.iter().map(facts).collect::<Value>(),
        json!([[1, 1, 2, 2.0, 1, 0], [6, 4, 3, 3.333, 2, 1]])
    );
    home.run(&["scores", "hangman"], "").says("wins by number of misses\n   1 ██ 2\n   2 █ 1\n");
    let outcomes = [
        "playing", "won", "won", "won", "won", "won", "gave-up", "reset", "reset", "gave-up", "won",
    ];
    assert_eq!(column(&home.json(&["history"]), "outcome"), json!(outcomes));
}

#[test]
fn a_win_is_compared_with_the_players_best() {
    let script = "seed 7\nguess\n1\n62\nguess\n1\n2\n17\nguess\n1\n79\nguess\n57\n";
    Home::new()
        .script(registration("Ada") + script)
        .says("Your first ranked win")
        .says("Your record to beat is 2")
        .says("ties your best")
        .says("A new personal best");
}

const WIN: &str = "hangman\no\nx\n";
const CLOSE_WIN: &str = "hangman\na\nb\nc\no\nx\n";
const LOSS: &str = "hangman\na\nb\nc\nd\ne\n";

#[test]
fn hangman_ranks_by_share_of_wins_then_by_fewest_misses() {
    let home = Home::with_players(&["Ann", "Bob", "Cy"]);
    home.write("data/words.txt", "ox");
    let (ann, bob, cy) =
        (WIN.to_owned() + &LOSS.repeat(4), CLOSE_WIN.repeat(5), WIN.to_owned() + CLOSE_WIN);
    home.script(format!("{WIN}login Ann\n{ann}login Bob\n{bob}login Cy\n{cy}")).succeeds();
    assert_eq!(
        columns(&home.json(&["scores"]), &["player", "win_rate", "average_misses"]),
        json!([["Cy", 1.0, 1.5], ["Bob", 1.0, 3.0], ["Ann", 0.2, 0.0], [null, 1.0, 0.0]])
    );
    home.run(&["scores", "--format", "csv"], "").says(
        "player,game,settings,played,won,best,average,streak,hints,win_rate,average_misses,unfinished\n",
    );
}

#[test]
fn a_game_that_is_left_counts_against_its_player_until_it_is_won() {
    let home = Home::with_players(&["Ann"]);
    home.write("data/words.txt", "ox");
    let record = || columns(&home.json(&["scores"]), &["played", "unfinished", "win_rate"]);
    home.script(format!("login Ann\n{WIN}hangman\nquit\nhangman\na\nb\nc\nd\nquit\n")).succeeds();
    assert_eq!(record(), json!([[1, 1, 0.5]]));
    home.script("resume\no\nx\n").succeeds();
    assert_eq!(record(), json!([[2, 0, 1.0]]));
    home.script(format!("hangman\na\nquit\n{WIN}")).says("won 3 of 3, 1 left unfinished");
}

#[test]
fn a_seeded_deal_is_ranked_once_whoever_saw_it() {
    let home = Home::with_players(&["Ann"]);
    home.script("seed 7\nguess\ngiveup\nlogin Ann\nseed 7\nguess\n62\n").succeeds().says("replay");
    home.run(&["guess", "1", "100", "--seed", "7"], "62\n").succeeds().says("replay");
    home.script("seed 7\nmastermind --tries 1\ngiveup\nseed 7\nmastermind\ngiveup\n")
        .says("replay");
    assert!(home.json(&["scores"]).is_empty());
    home.script("seed 7\nguess\ngiveup\nguess\n17\n").succeeds().says("Your first ranked win");
}

#[test]
fn a_replay_cannot_show_the_secret_of_a_game_that_waits() {
    let home = Home::with_players(&["Ann"]);
    home.script("login Ann\nseed 7\nguess\nquit\nlogout\nseed 7\nguess\ngiveup\n").succeeds();
    home.script("login Ann\nresume\n62\n").says("counts as a hint").says("1 of 1, 1 with hints");
    assert_eq!(column(&home.json(&["scores"]), "best"), json!([null]));
}

#[cfg(unix)]
#[test]
fn a_list_has_one_ranking_by_whatever_path_it_is_named() {
    let home = Home::new();
    home.write("lists/animals.txt", "ox");
    home.sh("ln -s lists link && ln -s lists/animals.txt alias.txt", "").succeeds();
    for path in
        ["lists/animals.txt", "./lists/../lists/animals.txt", "link/animals.txt", "alias.txt"]
    {
        home.run(&["hangman", "--words", path], "o\nx\n").succeeds();
    }
    assert_eq!(column(&home.json(&["scores"]), "won"), json!([4]));
}

#[test]
fn by_word_shows_what_was_missed_most() {
    let home = Home::with_players(&["Ann"]);
    let games = "hangman --secret ox\no\nx\nhangman --secret yak --misses 1\nz\nlogin Ann\n\
        hangman --secret yak\nz\ngiveup\nhangman --secret emu\ne\nquit\n";
    home.script(games).succeeds();
    let rows = |more: &[&str]| {
        let rows = home.json(&[&["scores", "hangman", "--by", "word"], more].concat());
        columns(&rows, &["word", "played", "missed"])
    };
    assert_eq!(rows(&[]), json!([["YAK", 2, 2], ["OX", 1, 0]]));
    assert_eq!(rows(&["--player", "Ann"]), json!([["YAK", 1, 1]]));
    home.run(&["scores", "hangman", "--by", "word"], "").succeeds().says("YAK").never_says("EMU");
    home.run(&["scores", "--by", "word"], "").fails(2, "scores hangman --by word");
}

#[test]
fn by_word_says_why_todays_daily_secret_is_missing() {
    let home = Home::new();
    home.script("guess 1 1 --daily\n1\n").succeeds();
    let run = home.run(&["scores", "guess", "--by", "word"], "").succeeds();
    assert!(run.out.starts_with("Today's daily number will be listed tomorrow"), "{}", run.out);
    home.run(&["scores", "hangman", "--by", "word"], "").says("no word to list");
}

const OVERALL: [&str; 6] = ["player", "played", "won", "unaided", "words_found", "daily_streak"];

#[test]
fn the_scoreboard_has_a_line_for_each_player_and_a_win_with_a_clue_is_a_win() {
    let home = Home::with_players(&["Ann", "Bob", "Cy"]);
    home.write("known.txt", "word,clue\nkoala,It dozes");
    home.write("own.txt", "zzyzx");
    let koala = "hangman --words known.txt\nclue\nword koala\n";
    home.script(format!(
        "guess 1 1\n1\nlogin Ann\nhangman --secret fig\nword fig\nhangman\nq\ngiveup\n\
         login Bob\n{koala}{koala}hangman --words own.txt\nword zzyzx\nguess 1 1 --daily\n1\n"
    ))
    .succeeds();
    let rows = home.json(&["scores", "--by", "overall"]);
    assert!(rows[0].as_object().unwrap().keys().eq(OVERALL));
    assert_eq!(
        columns(&rows, &OVERALL),
        json!([
            ["Bob", 4, 4, 2, 1, 1],
            ["Ann", 1, 0, 0, 0, 0],
            ["Cy", 0, 0, 0, 0, 0],
            [null, 1, 1, 1, 0, 0]
        ])
    );
    assert_eq!(home.json(&["scores", "--by", "overall", "--player", "Ann"]), rows[1..2]);
    assert_eq!(home.json(&["scores"]), home.json(&["scores", "--by", "player"]));
    assert_eq!(home.run(&["scores"], "").after("Bob"), ["           4    4        2      1     1"]);
    home.run(&["scores", "guess"], "").says("Guess: daily, 1 to 1\n");
}

#[test]
fn five_daily_wins_are_five_days_in_a_row_with_or_without_help() {
    let home = Home::with_players(&["Ann"]);
    let on = |day: u8, args: &[&str], script: &str| {
        let mut command = home.command(args);
        command.env("PARLOR_NOW", format!("2030-01-{day:02}T12:00:00Z"));
        Run::of(command, script).succeeds()
    };
    let streak = |day| {
        let run = on(day, &["scores", "--by", "overall", "--format", "json"], "");
        serde_json::from_str::<Value>(&run.out).unwrap()[0]["daily_streak"].clone()
    };
    for (day, help) in (1..).zip(["", "", "hint\n", "", ""]) {
        on(day, &[], &format!("login Ann\nguess 1 1 --daily\n{help}1\n"));
    }
    assert_eq!([5, 6, 7].map(streak), [5, 5, 0]);
    let board = on(5, &["scores", "guess"], "");
    assert_eq!(board.after("Ann ")[0].split_whitespace().nth(4), Some("5"), "{}", board.out);

    on(6, &[], "guess 1 1 --daily\ngiveup\nguess 1 1 --daily\n1\n");
    assert_eq!([6, 7].map(streak), [5, 0], "a second try does not count");
}

#[test]
fn players_is_a_line_each_unless_one_is_named() {
    let home = Home::with_players(&["Ann", "Bob"]);
    assert_eq!(home.run(&["players"], "").never_says("teal").after("Bob").len(), 1);
    home.run(&["players", "Bob"], "").says("teal").never_says("Ann");
}
