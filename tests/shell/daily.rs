//! `--daily`: one secret a day for everyone, with a board of its own.

use serde_json::{Value, json};

use crate::support::{Home, Run, columns, games};

/// Runs `script` at noon UTC on that day of January 2030.
fn on(home: &Home, day: u8, script: &str) -> Run {
    let mut command = home.command(&[]);
    command.env("PARLOR_NOW", format!("2030-01-{day:02}T12:00:00Z"));
    Run::of(command, script).succeeds()
}

fn number_of(day: u8) -> String {
    let run = on(&Home::new(), day, "guess --daily\ngiveup\n");
    run.after("Game over. The number was ")[0].trim_end_matches('.').into()
}

fn board(home: &Home, day: u8) -> Value {
    let run = on(home, day, "scores --format json\n");
    let rows: Vec<Value> = run
        .after("  ")
        .iter()
        .map(|row| serde_json::from_str(row.trim_end_matches(',')).unwrap())
        .collect();
    columns(&rows, &["player", "settings", "played", "won", "streak"])
}

/// These values are a promise: they must never change.
#[test]
fn a_date_gives_the_same_number_in_every_release_whatever_the_seed() {
    assert_eq!([1, 2, 3].map(number_of), ["37", "100", "55"]);
    on(&Home::new(), 1, "seed 5\nguess --daily\ngiveup\n").says(&format!("was {}.", number_of(1)));
}

#[cfg(unix)]
#[test]
fn the_date_is_the_local_one() {
    for (zone, date) in [("EST5", "2030-01-01"), ("JST-9", "2030-01-02")] {
        Home::new().sh(&format!("TZ={zone} parlor guess --daily"), "").says(date);
    }
}

#[test]
fn only_a_players_first_try_is_ranked_on_a_board_of_its_own() {
    let home = Home::with_players(&["Ann", "Bob"]);
    let win = format!("guess --daily\n{}\n", number_of(1));
    on(&home, 1, &format!("login Ann\nguess --daily\nquit\nlogin Bob\n{win}{win}guess 1 1\n1\n"))
        .says("You have had your try");
    assert_eq!(board(&home, 1), json!([["Bob", "--daily", 1, 1, 1], ["Bob", "1 1", 1, 1, 1]]));
    on(&home, 1, &format!("login Ann\nresume\n{}\n", number_of(1))).says("won 1 of 1");
}

#[test]
fn asking_again_goes_on_with_the_try_that_was_left() {
    let home = Home::with_players(&["Ann"]);
    let script = format!("login Ann\nguess --daily\n1\nquit\nguess --daily\n{}\n", number_of(1));
    on(&home, 1, &script).says("Resuming guess after 1 guess").says("best 2");
    assert_eq!(home.json(&["history"]).len(), 1);
}

#[test]
fn a_peek_under_other_options_counts_as_a_hint() {
    let home = Home::with_players(&["Ann"]);
    let peek = "login Ann\nhangman --daily\nquit\nhangman --daily --misses 9\ngiveup\n";
    let word = on(&home, 1, peek).after("Game over. The word was ")[0].replace('.', "");
    on(&home, 1, &format!("resume\nword {word}\n")).says("counts as a hint");
    assert_eq!(columns(&home.json(&["scores"]), &["won", "win_rate"]), json!([[1, 0.0]]));
}

#[test]
fn tables_keep_the_secret_until_the_day_is_over() {
    let (home, tables) = (Home::new(), "scores hangman --by word\nhistory\n");
    let run = on(&home, 1, "hangman --daily\nq\ngiveup\n");
    let word = run.after("Game over. The word was ")[0].replace('.', "");
    on(&home, 1, tables).never_says(&word);
    assert_eq!(on(&home, 2, tables).out.matches(&word).count(), 2);
}

#[test]
fn easier_options_do_not_buy_a_second_try() {
    let run = on(&Home::new(), 1, "mastermind --daily --tries 1\ngiveup\nmastermind --daily\n");
    run.says("You have had your try");
}

#[test]
fn a_streak_counts_days_and_ends_with_a_day_missed() {
    let home = Home::with_players(&["Ann"]);
    let win = |day| on(&home, day, &format!("login Ann\nguess --daily\n{}\n", number_of(day)));
    win(1);
    win(2).says("2 days in a row");
    assert_eq!(board(&home, 3), json!([["Ann", "--daily", 2, 2, 2]]));
    assert_eq!(board(&home, 4), json!([["Ann", "--daily", 2, 2, 0]]));
    win(4);
    assert_eq!(board(&home, 4), json!([["Ann", "--daily", 3, 3, 1]]));
}

#[test]
fn what_is_shared_gives_neither_the_secret_nor_a_move_away() {
    for (game, play) in [("hangman", "Q"), ("guess 1000 9999", "5555"), ("mastermind", "RRGB")] {
        let run = on(&Home::new(), 1, &format!("{game} --daily\n{play}\ngiveup\n"));
        let secret =
            run.after("Game over. ")[0].split_once(" was ").unwrap().1.trim_end_matches('.');
        let shared = run.out.split_once("To share:").unwrap().1;
        assert!(shared.contains("2030-01-01") && shared.contains("1 guess"), "{shared}");
        assert!(!shared.contains(secret) && !shared.contains(play), "{shared}");
    }
}

#[test]
fn again_after_the_daily_game_is_an_ordinary_one() {
    let home = Home::new();
    on(&home, 1, "guess --daily\ngiveup\nagain\n");
    assert_eq!(columns(&home.json(&["history"]), &["settings"]), json!([[""], ["--daily"]]));
}

#[test]
fn a_game_from_the_same_roll_spends_the_try_and_says_so() {
    for (peek, game) in [("guess 101 200", "guess"), ("mastermind --pegs 5", "mastermind")] {
        let home = Home::with_players(&["Ann"]);
        on(&home, 1, &format!("login Ann\n{peek} --daily\ngiveup\n{game} --daily\n"))
            .says("with these options or others, so this one is not ranked");
        on(&home, 1, &format!("seed 5\n{peek}\ngiveup\nseed 5\n{game}\ngiveup\n"))
            .says(&format!("This seed has dealt {game} here before"));
    }
}

#[test]
fn another_list_has_a_daily_word_and_a_seed_of_its_own() {
    let home = Home::with_players(&["Ann"]);
    home.write("class.txt", "xylem\nphloem\n");
    let script = "hangman --daily --words class.txt\ngiveup\nhangman --daily\ngiveup\n\
        seed 5\nhangman --words class.txt\ngiveup\nseed 5\nhangman\ngiveup\n";
    on(&home, 1, script).never_says("not ranked");
}

#[test]
fn no_record_shows_a_daily_secret_to_one_who_can_still_win_it() {
    let home = Home::with_players(&["Ann", "Bob"]);
    on(&home, 1, "login Ann\nhangman --daily\nq\ngiveup\n");
    let word = home.json(&["history"])[0]["secret"].as_str().unwrap().to_owned();
    let look = |day| {
        let mut command = home.command(&[]);
        command.env("PARLOR_NOW", format!("2030-01-{day:02}T12:00:00Z"));
        Run::of(command, "login Bob\nreview 1\nhistory\n")
    };
    look(1).fails(1, "type daily hangman first").never_says(&word);
    look(2).succeeds().says(&word);

    on(&home, 1, "hangman --daily\nquit\n");
    look(2).fails(1, "would give away").never_says(&word);
    on(&home, 1, "resume\ngiveup\n");
    look(1).succeeds().says(&word);
}

#[test]
fn every_game_has_a_daily_one_with_one_ranked_try() {
    for game in games() {
        let run = on(&Home::new(), 1, &format!("daily {game}\ngiveup\n{game} --daily\ngiveup\n"));
        let endings = run.says("You have had your try").after("Game over.").join("\n");
        assert_eq!(endings.split_once('\n').map(|(first, second)| first == second), Some(true));
    }
}

#[test]
fn daily_shows_the_day_and_shares_it_again() {
    let home = Home::with_players(&["Ann"]);
    on(&home, 1, &format!("login Ann\ndaily guess\nhint\n{}\n", number_of(1)));
    let played = on(&home, 2, &format!("daily guess\n1\n{}\ndaily hangman\nquit\n", number_of(2)));
    let shared = played.out.split_once("To share:\n").unwrap().1.split_once("Type").unwrap().0;
    assert!(played.after("Your record")[0].ends_with("2 days in a row."));
    on(&home, 2, "daily\n")
        .says("hangman     begun, not finished\n  guess       won in 2 guesses\n  mastermind  not played")
        .says("Your daily streak is 2 days. Waiting today: hangman and mastermind.")
        .says(shared);
}

#[test]
fn an_earlier_day_is_not_ranked_and_a_later_one_is_refused() {
    let home = Home::with_players(&["Ann"]);
    let [first, second] = [1, 2].map(number_of);
    let script =
        format!("login Ann\ndaily guess yesterday\n{second}\ndaily guess 2030-01-01\n{first}\n");
    assert_eq!(on(&home, 3, &script).says("is not ranked").after("Correct!").len(), 2);
    assert_eq!(board(&home, 3), json!([]));
    home.run(&["daily", "guess", "2030-01-03"], "").fails(2, "still to come");
}

#[test]
fn a_second_try_that_a_guest_makes_their_own_is_not_shown_as_waiting() {
    Home::new()
        .script("daily guess\ngiveup\ndaily guess\ngiveup\njoin Ann\ndaily\n")
        .says("Waiting today: hangman and mastermind.");
}

#[test]
fn the_daily_puzzle_leaves_the_daily_code_waiting() {
    Home::new()
        .script("mastermind --daily --puzzle\ngiveup\ndaily\ndaily yesterday\n")
        .says("Waiting today: hangman, guess and mastermind.")
        .fails(1, "daily takes a game first");
}
