//! What makes Parlor fit each player: the starter level, `prefer`, fresh words, and `clear`.

use serde_json::{Value, json};

use crate::support::{Home, Run, column, columns};

fn home_of_ann(preference: &str) -> Home {
    let home = Home::with_players(&["Ann", "Bob"]);
    home.script(format!("login Ann\nprefer {preference}\n")).succeeds();
    home
}

/// The settings of each game so far, oldest first.
fn settings(home: &Home) -> Value {
    column(&Vec::from_iter(home.json(&["history"]).into_iter().rev()), "settings")
}

#[test]
fn a_starter_word_is_short_and_has_its_clue_and_ten_misses() {
    let home = Home::new();
    let run = home.script("hangman starter\ngiveup\n".repeat(40)).succeeds();
    assert_eq!((run.after("Clue: ").len(), run.after("Wrong guesses: 0 of 10").len()), (40, 40));
    assert!(run.after("Game over. The word was ").iter().all(|word| word.len() <= "HORSE.".len()));
    home.run(&["hangman", "starter", "--misses", "4"], "").says("0 of 4");
    home.run(&["mastermind", "--level", "starter"], "").fails(2, "starter");
}

#[test]
fn starter_with_a_list_of_your_own_plays_all_of_it() {
    let home = Home::new();
    home.write("list.txt", "rhinoceros\n");
    home.run(&["hangman", "starter", "--words", "list.txt"], "giveup\n")
        .says("0 of 10")
        .says("RHINOCEROS");
}

#[test]
fn preferences_apply_unless_typed_options_win() {
    let home = home_of_ann("hangman starter --picture balloons");
    home.script("hangman\nquit\nprefer\n")
        .says("Your preferences apply: --level starter --picture balloons.")
        .says("(_)")
        .says("hangman  --level starter --picture balloons");
    home.script("hangman hard\nquit\nhangman sayings\nquit\nhangman --secret ox\n").succeeds();
    home.script("hangman --picture gallows\n").never_says("(_)");
    home.script("hangman --player Bob\nquit\nprefer hangman none\nhangman\n")
        .never_says("preferences apply");
    assert_eq!(
        settings(&home),
        json!([
            "--level starter",
            "--level hard",
            "--category sayings",
            "",
            "--level starter",
            "",
            ""
        ])
    );
}

#[test]
fn a_typed_list_is_read_and_played_as_it_is() {
    let home = Home::with_players(&["Ann"]);
    home.write("pairs.csv", "a pet,cat\na tree,elm\n");
    home.write("week.csv", "ox,a beast\n");
    home.script("login Ann\nprefer hangman easy --words pairs.csv --columns clue,word\n")
        .succeeds();
    home.script("hangman --words week.csv\ngiveup\n").says("The word was OX.");
    let mut elsewhere = home.command(&["hangman"]);
    elsewhere.current_dir(home.path("data"));
    Run::of(elsewhere, "").succeeds().says("Your preferences apply");
    std::fs::remove_file(home.path("pairs.csv")).unwrap();
    home.script("hangman\n").fails(1, "prefer hangman none");
}

#[test]
fn a_preference_must_make_a_game_and_needs_a_player() {
    let home = home_of_ann("guess 1 20");
    for (line, error) in [
        ("prefer hangman nonsense", "no category"),
        ("prefer guess 9 1", "9"),
        ("prefer guess none 1 5", "alone"),
        ("prefer spell --words gone.txt", "gone.txt"),
        ("logout\nprefer", "guest"),
    ] {
        home.script(format!("{line}\n")).fails(1, error);
    }
    home.script("login Ann\nguess\nquit\nguess 5 6\nquit\nguess --secret 50\n").succeeds();
    assert_eq!(settings(&home), json!(["1 20", "5 6", ""]));
}

#[test]
fn a_daily_game_takes_only_what_leaves_its_secret_alone() {
    let secrets = |home: &Home, script: &str| {
        let run = home.script(script).succeeds();
        run.after("Game over. ").concat()
    };
    let script = "daily hangman\ngiveup\nguess --daily\ngiveup\ndaily mastermind\ngiveup\n";
    let home = home_of_ann("hangman starter animals --misses 9");
    home.script("prefer guess 1 5\nprefer mastermind --pegs 5 --tries 7\n").succeeds();
    assert_eq!(secrets(&home, script), secrets(&Home::new(), script));
    assert_eq!(settings(&home), json!(["--daily --misses 9", "--daily", "--daily --tries 7"]));

    home.script("daily hangman yesterday balloons --clues\n").succeeds().says("(_)").says("Clue: ");
    home.run(&["daily", "mastermind", "--pegs", "5"], "").fails(2, "leave out --pegs 5");
    home.run(&["daily", "mastermind", "--palette", "red,blue"], "").fails(2, "leave out --palette");
}

#[test]
fn a_dealt_match_with_no_level_gives_each_player_their_own() {
    let home = home_of_ann("hangman starter");
    home.script("prefer hangman hard --player Bob\n").succeeds();
    for options in ["--deal", "medium"] {
        home.script(format!("match hangman Ann Bob --rounds 1 {options}\ngiveup\nquit\n"))
            .succeeds();
        home.script("resume\ngiveup\n").succeeds().says("Match over.");
    }
    home.script("match hangman Ann Bob --rounds 1\nox\ngiveup\nox\ngiveup\n").succeeds();
    assert_eq!(
        settings(&home),
        json!(["--level starter", "--level hard", "--level medium", "--level medium", "", ""])
    );
}

#[test]
fn a_draw_brings_words_not_yet_found_but_a_seed_holds_for_a_new_player() {
    let home = Home::with_players(&["Ann", "Bob"]);
    let word_for = |name: &str| {
        let run = home.script(format!("login {name}\nseed 1\nhangman starter jobs\ngiveup\n"));
        run.after("Game over. The word was ")[0].replace('.', "")
    };
    let mut found = Vec::new();
    for _ in 0..4 {
        found.push(word_for("Ann"));
        let word = found.last().unwrap();
        home.script(format!("seed 1\nhangman starter jobs\nword {word}\n")).says("Correct!");
    }
    assert_eq!(word_for("Bob"), found[0]);
    found.sort();
    assert_eq!(found, ["BOSS", "COOK", "SPY", "VET"]);
}

#[test]
fn the_daily_word_of_a_list_is_the_same_for_a_player_who_has_found_it() {
    let home = Home::with_players(&["Ann"]);
    home.write("list.txt", "Pets:\ncat\ndog\nnewt\n");
    let daily = "hangman --daily --words list.txt --category pets\ngiveup\n";
    let word = home.script(daily).after("Game over. The word was ").concat().replace('.', "");
    home.write("one.txt", &word);
    home.script(format!("login Ann\nhangman --words one.txt\nword {word}\n{daily}"))
        .says("Correct!")
        .says(&format!("Game over. The word was {word}."));
}

#[test]
fn each_tip_comes_once_in_a_run() {
    let run =
        Home::new().script(format!("join Ann\njoin Bob\n{}", "hangman\nz\ngiveup\n".repeat(4)));
    for tip in ["register --edit", "Type daily", "words to find"] {
        assert_eq!(run.out.matches(tip).count(), 1, "{tip}");
    }
}

#[test]
fn plain_speech_costs_no_miss() {
    let home = Home::new();
    let run = home.script("hangman --language es animals\ni need a hint\nI give up!\n");
    run.says("Category: Animals").says("did you mean hint?").says("Game over.");
    assert_eq!(columns(&home.json(&["history"]), &["outcome", "misses"]), json!([["gave-up", 0]]));
}

#[test]
fn a_record_in_hangman_is_the_fewest_misses() {
    let home = Home::with_players(&["Ann"]);
    let play = |word: &str, misses: &str| {
        home.write("list.txt", word);
        home.script(format!("login Ann\nhangman --words list.txt\n{misses}word {word}\n"))
            .succeeds()
    };
    play("elephant", "e\nl\np\nq\nz\n");
    play("ox", "q\nz\n").never_says("record was");
    play("elephant", "e\nl\np\nh\na\nq\n")
        .says("Your fewest misses yet, Ann! Your old record was 2.");
}

#[test]
fn clear_prints_nothing_into_a_pipe() {
    assert_eq!(Home::new().run(&["clear"], "").succeeds().out, "");
}

#[cfg(unix)]
#[test]
fn the_screen_is_cleared_on_request_and_before_another_player_can_read_a_daily_secret() {
    let home = Home::with_players(&["Ann", "Bob"]);
    let mut terminal = crate::pty::Terminal::shell(&home);
    terminal.enter("login Ann", "Welcome back, Ann", "parlor> ");
    assert!(terminal.text().contains("Welcome to Parlor"), "there was nothing to hide");
    for (change, greeting) in
        [("login Bob", "back, Bob"), ("join Cy", "Welcome, Cy"), ("logout", "Goodbye")]
    {
        terminal
            .enter("daily hangman", "Word: ", "hangman> ")
            .enter("giveup", "THUNDER", "parlor> ");
        terminal.enter(change, greeting, "parlor> ");
        assert!(!terminal.text().contains("THUNDER"), "{}", terminal.text());
    }
    terminal.send("clear\r").until("only a prompt", |screen| screen.contents().trim() == "parlor>");
}
