//! The three games and the form, as a script sees them.

use serde_json::json;

use crate::support::{Home, NOW, project_file, registration};

/// These values are a promise: they must never change.
#[test]
fn a_seed_gives_the_same_secrets_in_every_release() {
    let games = [
        "hangman",
        "guess",
        "guess -2^63 2^63-1",
        "mastermind",
        "mastermind --pegs 6 --colors 10 --no-repeats",
    ];
    let script: String = games.iter().map(|game| format!("{game}\ngiveup\n")).collect();
    let secrets = [
        "word was CINNAMON.",
        "number was 63.",
        "number was 6876937997685761610.",
        "code was YRGG.",
        "code was PTYOGR.",
    ];
    assert_eq!(Home::new().run(&["--seed", "2030"], &script).after("Game over. The "), secrets);
    assert_eq!(
        Home::new().script(format!("seed 2030\n{script}")).after("Game over. The "),
        secrets
    );

    let words = std::fs::read(project_file("words.txt")).unwrap();
    let checksum =
        words.iter().fold(0u64, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(checksum, 3364558033001877886, "seeded games depend on every word and its place");
}

#[test]
fn the_fifth_miss_ends_hangman() {
    let run = Home::new().script("hangman --secret banana\na\nq\nw\ne\nr\nt\n").succeeds();
    run.says("Word: _ A _ A _ A\nWrong guesses: 4 of 5")
        .says("5 of 5\nTried: A Q W E R T\nGame over. The word was BANANA.");
}

#[test]
fn a_word_list_is_read_afresh_and_no_word_comes_twice_running() {
    let home = Home::new();
    home.write("data/words.txt", "one\ntwo\n");
    let run = home.script("hangman\ngiveup\n".repeat(12));
    let words = run.after("Game over. The word was ");
    assert!(words.len() == 12 && words.windows(2).all(|pair| pair[0] != pair[1]), "{words:?}");

    let mut parlor = home.start();
    parlor.exchange("hangman\ngiveup\n", "Game over.");
    home.write("data/words.txt", "ice cream\n");
    let run = parlor.finish("again\ngiveup\nagain\ngiveup\n").says("Word: _ _ _   _ _ _ _ _\n");
    assert_eq!(run.after("Game over. The word was "), ["ICE CREAM."; 2]);
}

#[test]
fn a_reset_that_fails_keeps_the_game() {
    let home = Home::new();
    home.write("list.txt", "ox");
    let mut parlor = home.start();
    parlor.exchange("hangman --words list.txt\no\n", "Tried: O");
    std::fs::remove_file(home.path("list.txt")).unwrap();
    parlor.finish("reset\nx\n").fails(1, "list.txt").says("Correct! You won in 2 guesses.");
}

#[test]
fn again_and_reset_reopen_the_whole_range() {
    let home = Home::new();
    home.script("guess -9 9 --secret 5\n0\n7\nreset\ngiveup\nagain\n")
        .says("Too low. Guess a number between 1 and 9.")
        .says("Too high. Guess a number between 1 and 6.")
        .says("new number.\nGuess a number between -9 and 9.")
        .says("again\nGuess a number between -9 and 9.");
    home.run(&["again"], "").succeeds().says("Guess a number between -9 and 9.");
}

#[test]
fn a_long_board_shows_its_latest_fifty_rows() {
    let run =
        Home::new().script(format!("mastermind --secret RGBY\n{}board\n", "RRRR\n".repeat(52)));
    let screens: Vec<_> = run.out.split("mastermind> ").collect();
    let rows = |screen: &str| screen.matches("1 exact, 0 misplaced").count();
    assert_eq!([50, 52, 53].map(|turn| rows(screens[turn])), [50, 50, 52]);
    assert!(!screens[50].contains("board") && screens[52].contains("Type board to see all 52."));
}

#[test]
fn limited_tries_run_out() {
    Home::new()
        .script("mastermind --tries 2 --secret RGBY\n1111\n2222\n")
        .says("1 try left.")
        .says("Game over. The code was RGBY.");
}

#[test]
fn the_form_can_be_corrected_before_and_after_saving() {
    let home = Home::new();
    let first = "register\nAda\n36\n#00ff80\nrock\n4\nasia, 1\nLondon\ncas\nguess\nn\n-7\n";
    let resubmit = "resubmit\n\n\n\nclass\n\n\n-\n\n\nyes\n\n";
    home.script(format!("{first}2\n37\n{resubmit}8\n\nok\n")).succeeds().says("1. Name [Ada]");
    let mut expected = json!({
        "name": "Ada", "age": 37, "favorite_color": "#00ff80", "music": "classical", "sex": "prefer not to say",
        "continents": ["Africa", "Asia"], "hometown": null, "experience": null, "favorite_game": "guess",
        "played_before": true, "lucky_number": -7, "registered_at": NOW,
    });
    assert_eq!(home.json(&["players"]), [expected.clone()]);

    home.script("register --edit\n2\n99\nquit\nregister --edit\n1\nADA\nok\n").succeeds();
    expected["name"] = json!("ADA");
    assert_eq!(home.json(&["players", "ada"]), [expected]);
}

#[test]
fn a_name_is_unique_whatever_its_case_even_between_processes() {
    let home = Home::new();
    let mut slow = home.start();
    slow.exchange(registration("Zoë").trim_end_matches("ok\n"), "Your answers");
    home.script(registration("Zoë") + "register\nZOE\u{308}\n").says("Zoë is taken.");
    slow.finish("ok\n1\nZoe\nok\n")
        .succeeds()
        .says("has just registered as Zoë")
        .says("Welcome, Zoe!");
    assert_eq!(home.json(&["players"]).len(), 2);
}

#[test]
fn edits_in_two_processes_both_stand() {
    let home = Home::new();
    let mut slow = home.start();
    slow.exchange(&(registration("Ada") + "register --edit\n2\n44\n"), "register> 44\n");
    home.script("register --edit\n7\nLondon\nok\n").succeeds();
    slow.finish("ok\n").succeeds();
    let ada = &home.json(&["players"])[0];
    assert_eq!(json!([ada["age"], ada["hometown"]]), json!([44, "London"]));
}
