//! The first five minutes: `join`, short names, plain words, and what a win is told.

use serde_json::json;

use crate::support::{Home, column, columns};

#[test]
fn join_adds_a_player_or_signs_one_in() {
    let home = Home::new();
    home.script("join Zoë\njoin Al\njoin Alice\njoin ZOE\n").succeeds().says("Welcome back, Zoë!");
    assert_eq!(column(&home.json(&["players"]), "name"), json!(["Zoë", "Al", "Alice"]));
    home.script("register --edit\n2\n9\nok\n").succeeds().says("Your answers are saved, Zoë.");
    home.script("join Ann Lee\njoin Ann\n").succeeds().says("If you are Ann Lee, type login");
}

#[test]
fn the_game_that_a_guest_has_just_finished_becomes_theirs() {
    let home = Home::new();
    let (win, loss) = ("guess 1 1\n1\n", "hangman --misses 1\nword qq\n");
    home.script(format!("{win}{win}join Ann\njoin Bob\nlogout\n{loss}join Ann\nreview\n"))
        .succeeds();
    assert_eq!(column(&home.json(&["history"]), "player"), json!(["Ann", "Ann", null]));
    let fields = ["player", "played", "won", "streak"];
    let scores = json!([["Ann", 1, 1, 1], [null, 1, 1, 1]]);
    assert_eq!(columns(&home.json(&["scores", "guess"]), &fields), scores);
    assert_eq!(columns(&home.json(&["scores", "hangman"]), &fields), json!([["Ann", 1, 0, 0]]));
}

#[test]
fn a_game_of_an_earlier_run_is_never_claimed() {
    let home = Home::new();
    home.run(&["guess", "1", "1"], "1\n").says("To keep your next wins, type parlor join");
    home.run(&["daily", "guess"], "giveup\n").succeeds();
    home.run(&["join", "Ann"], "").succeeds().never_says("now yours");
    assert_eq!(column(&home.json(&["history"]), "player"), json!([null, null]));
    home.run(&["daily"], "").succeeds().never_says("not solved");
}

#[test]
fn an_invisible_character_makes_no_second_player() {
    let home = Home::new();
    home.script("join A\u{200b}nn\njoin An\u{200d}n\u{feff}\n").succeeds().says("back, Ann!");
    home.script("register \u{2060}Ann\n").fails(1, "Ann is taken");
    home.script("register --edit\n2\n\u{200e}9\n3\nte\u{ad}al\nok\n").succeeds();
    let players = columns(&home.json(&["players"]), &["name", "age", "favorite_color"]);
    assert_eq!(players, json!([["Ann", 9, "teal"]]));
}

#[test]
fn claiming_a_daily_game_buys_no_second_try() {
    let home = Home::new();
    let secret =
        home.script("join Ann\nguess --daily\ngiveup\n").after("Game over. The number was ")[0]
            .replace('.', "");
    home.script(format!("logout\nguess --daily\n{secret}\njoin Ann\n")).succeeds();
    assert_eq!(home.json(&["scores"]), Vec::<serde_json::Value>::new());
}

#[test]
fn a_first_name_or_a_prefix_will_do_if_only_one_has_it() {
    let home = Home::with_players(&["Ann Lee", "Anna Roy", "Łukasz", "José A", "Jose B"]);
    for (typed, name) in
        [("ann", "Ann Lee"), ("anna", "Anna Roy"), ("luk", "Łukasz"), ("JOSE a", "José A")]
    {
        home.script(format!("login {typed}\n")).succeeds().says(&format!("back, {name}!"));
    }
    home.run(&["--player", "an", "scores"], "").fails(2, "could be Ann Lee or Anna Roy");
    home.script("login jose\n").fails(1, "could be José A or Jose B");
    home.script("match guess Ann L and luk\n").succeeds().says("for Ann Lee and Łukasz");
    home.script("forget luk --yes\n").fails(1, "--yes needs the whole name");
    home.script("forget luk\nyes\n").succeeds().says("Łukasz and their games are erased.");
}

#[test]
fn plain_words_equal_the_options() {
    for (plain, options) in [
        ("hangman easy", "hangman --level easy"),
        ("hangman Animals", "hangman --category animals"),
        ("hangman hard animals --misses 7", "hangman --misses 7 --level hard --category animals"),
        ("hangman --words w.txt sea life", "hangman --words w.txt --category 'sea life'"),
        ("guess daily", "guess --daily"),
    ] {
        let [one, other] = [plain, options].map(|line| {
            let home = Home::new();
            home.write("w.txt", "word,category\ncod,sea life\nfox,land\n");
            home.script(format!("seed 4\n{line}\ngiveup\n")).succeeds().out.replacen(line, "", 1)
        });
        assert_eq!(one, other);
    }
    Home::new().script("hangman aminals\n").fails(1, "did you mean Animals?");
}

#[test]
fn a_plain_game_points_to_the_categories() {
    let home = Home::new();
    home.script("hangman\ngiveup\n").says("words --categories");
    home.script("hangman easy\ngiveup\n").never_says("words --categories");
    let sizes = column(&home.json(&["words", "--categories"]), "words");
    let total: u64 = sizes.as_array().unwrap().iter().filter_map(|size| size.as_u64()).sum();
    assert_eq!(total, home.json(&["words"]).len() as u64);
}

#[test]
fn a_win_tells_of_a_new_word_and_a_finished_category() {
    let deals = |rest: &str| format!("seed 1\n{}", format!("hangman bugs\n{rest}").repeat(37));
    let peek = Home::new().script(deals("giveup\n"));
    let words = peek.after("Game over. The word was ");
    let wins = words.iter().map(|word| format!("hangman bugs\nword {}\n", word.replace('.', "")));
    let run = Home::new().script(format!("join Ann\nseed 1\n{}", wins.collect::<String>()));
    let run = run.says("That makes 1 of 43 in Bugs, and 1 of 1,542 in all.");
    assert_eq!((run.after("A new word!").len(), run.after("That completes Bugs!").len()), (35, 1));
}

#[test]
fn a_clue_that_was_shown_is_not_repeated() {
    for (options, ask) in [("", "clue\n"), (" --clues", ""), ("", "")] {
        let script = format!("hangman --secret banana{options}\n{ask}word banana\nreview\n");
        assert_eq!(Home::new().script(script).after("Clue: ").len(), 1, "{options} {ask}");
    }
}

#[test]
fn balloons_change_only_the_looks() {
    let home = Home::new();
    let run = home.script("hangman --picture balloons\nword qq\nquit\nresume\ngiveup\n").succeeds();
    assert_eq!(run.never_says("+---+").out.matches("(_) (_) (_) (_)  *").count(), 2);
    assert_eq!(column(&home.json(&["history"]), "settings"), json!([""]));
    home.script("hangman --solve --picture balloons\n___\nno\n").says("(_)").never_says("+---+");
}

#[test]
fn join_help_adds_no_one() {
    let home = Home::new();
    home.script("join Help\n").fails(1, "type join and your name");
    assert!(home.json(&["players"]).is_empty());
}
