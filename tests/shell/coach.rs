//! `hint`, `review`, `--solve` and `--analyze`, as a player meets them.

use parlor::games::mastermind::Rules;
use serde_json::{Value, json};

use crate::support::{Home, column, registration};

#[test]
fn hints_typed_back_win_every_game() {
    for (game, most_guesses) in
        [("hangman", 14), ("guess", 7), ("mastermind", 6), ("mastermind --pegs 6 --colors 10", 10)]
    {
        let home = Home::new();
        let mut parlor = home.start();
        let prompt = format!("\n{}> ", game.split(' ').next().unwrap());
        parlor.exchange(&format!("seed 5\n{game}\n"), &prompt);
        let has_won = (0..most_guesses).any(|_| {
            let reply = parlor.exchange("hint\n", &prompt);
            assert!(reply.contains("possibilit"), "{reply}");
            let hint = reply.lines().find_map(|line| line.strip_prefix("Hint: ")).unwrap();
            parlor.exchange(&format!("{hint}\n"), "> ").contains("Correct!")
        });
        assert!(has_won, "{game}");
        parlor.finish("review\n").succeeds().says("[hinted]").never_says("Skill");
    }
}

#[test]
fn a_hint_says_which_kind_it_is() {
    let home = Home::new();
    home.script("mastermind\nhint\n").says("Optimal").says("4.34 more guesses");
    home.script("mastermind --strategy knuth\nhint\n").says("Hint: RRGG\nHeuristic (knuth)");
    home.script("mastermind --pegs 6 --colors 10\nhint\n")
        .says("Heuristic")
        .says("1,000,000 possibilities");
}

#[test]
fn review_points_out_contradictions_and_wasted_guesses_in_a_later_run_too() {
    let home = Home::new();
    let played =
        home.script("mastermind --secret RGBY\nOOPP\nRRGO\nRRGO\nRGBY\nreview\n").succeeds();
    let review = home.run(&["review"], "").succeeds();
    assert!(played.out.contains(&review.out));
    review
        .says("1,296 -> 256")
        .says("contradicts guess 1")
        .says("[wasted]")
        .says("nothing new")
        .says("Lesson from move 3");
}

#[test]
fn a_review_ends_with_skill_and_luck_if_any_move_is_rated() {
    for (game, grade) in [
        ("guess --secret 50\n50", Some("Skill: 100, Luck: 100")),
        ("guess 1 7 --secret 7\n1\n2\ngiveup", Some("Skill: 20, Luck: 42")),
        ("mastermind --secret RGBY\nRRRR\nRRRR\ngiveup", Some("Skill: 10, Luck: 68")),
        ("mastermind --puzzle --secret RGBY\nRGBY", Some("Skill: 100, Luck: 50")),
        ("guess\ngiveup", None),
        ("guess 5 5\n5", None),
        ("hangman --secret щука\nщ\ngiveup", None),
    ] {
        let home = Home::new();
        home.script(game).succeeds();
        let review = home.run(&["review"], "").succeeds().out;
        assert_eq!(review.lines().last().filter(|line| line.contains("Skill")), grade, "{game}");
    }
}

/// The verdicts on the last game of `script`, as a later run gives them.
fn verdicts(script: &str) -> Value {
    let home = Home::new();
    home.script(script).succeeds();
    column(&home.json(&["review"]), "verdict")
}

#[test]
fn a_move_from_a_hint_or_with_no_choice_is_marked() {
    for (script, expected) in [
        ("guess 1 7 --secret 7\nhint\n4\n6\n7", json!(["hinted", "best", "forced"])),
        ("guess 1 7 --secret 2\nhint\nquit\nresume\n4\n2", json!(["hinted", "best"])),
        ("guess 1 7 --secret 4\nhint\n7\n4", json!(["poor", "hinted"])),
        ("guess 1 7 --secret 2\n4\nhint\ngiveup", json!(["best"])),
        ("mastermind --secret RGBY\nlist\nRRGB\nRRGB\ngiveup", json!(["hinted", "wasted"])),
        ("mastermind --pegs 2 --colors 2 --secret GG\nRR\nGG", json!(["best", "forced"])),
        ("mastermind --palette red,tan --pegs 2 --secret 11\nhint\n11", json!(["hinted"])),
        ("mastermind --puzzle --secret RGBY\nhint\nOOOO\nRGBY", json!(["poor", "hinted"])),
        ("hangman --secret mitten\nhint\ne\ngiveup", json!(["hinted"])),
    ] {
        assert_eq!(verdicts(script), expected, "{script}");
    }
}

#[test]
fn the_coach_gives_no_credit_for_its_own_moves() {
    let home = Home::new();
    home.script("guess 1 7 --secret 6\nhint\n4\nhint\n6\nreview\n")
        .says("Moves: 2 hinted.\nNo move was all your own.")
        .never_says("Skill");
    home.script("guess 1 7 --secret 6\nhint\n4\n6\nreview\n")
        .says("Your own moves were as good as the coach's.\nSkill: 100");
}

#[test]
fn a_game_that_only_counted_its_hints_gets_no_praise_for_what_they_may_have_given() {
    let home = Home::new();
    home.script("guess 1 7 --secret 7\nhint\n4\n5\n7\n").succeeds();
    let store = rusqlite::Connection::open(home.store()).unwrap();
    store.execute("UPDATE games SET hint_log = NULL", []).unwrap();
    drop(store);
    home.script("review\n")
        .says("4: too low [unrated]")
        .says("It may have come from a hint.")
        .says("Lesson from move 2")
        .says("so it gets no grade")
        .never_says("Skill");
}

#[test]
fn a_review_compares_with_the_players_last_ten_games_of_the_kind() {
    let (perfect, poor) = ("guess 1 7 --secret 4\n4\n", "guess 1 7 --secret 7\n1\n2\ngiveup\n");
    let others = format!("guess --secret 50\n50\njoin Bob\n{perfect}login Ada\n");
    let home = Home::with_players(&["Ada"]);
    home.script(format!("login Ada\n{perfect}review\n")).never_says("of this kind");
    home.script(format!("{}{others}{perfect}review\n", poor.repeat(10))).says(
        "Your last 10 rated games of this kind averaged a Skill of 20. This one is 80 higher!\nSkill: 100",
    );
    home.script(format!("{poor}review\n")).says("a Skill of 28. This one is 8 lower.");
    home.script("login Bob\nreview 2\n").says(
        "This player's last rated game of this kind had a Skill of 100. This one is 80 lower.",
    );
}

#[test]
fn on_a_large_board_a_review_works_out_only_three_earlier_games() {
    let game = "mastermind --pegs 4 --colors 7 --tries 1 --secret RGBY\nRGBY\n";
    Home::new().script(game.repeat(6) + "review\n").says("Your last 3 rated games");
    let reviewed = format!("{game}review\n");
    Home::new().script(reviewed.repeat(6)).says("Your last 5 rated games");
}

#[test]
fn a_coachs_guess_that_cannot_win_is_explained_and_no_lesson_speaks_against_it() {
    let home = Home::new();
    home.script("mastermind --secret GRRP\nRRGG\nBBYY\ngiveup\nreview\n")
        .says(
            "The coach plays RGBY.\n    The coach's guess cannot win, but it splits the codes into",
        )
        .says("Yours makes 3 groups of at most 20.")
        .says("many different replies, even if it cannot win")
        .never_says("contradicts");
    home.script("mastermind --secret GRRP\nRRGG\nhint\n").says("It cannot be the code, but");
}

#[test]
fn a_hangman_review_speaks_in_words() {
    Home::new()
        .script("hangman --secret mitten\ne\nq\ngiveup\nreview\n")
        .says("A smart pick: no letter was likelier.\n    That left 4,188 words that fit.")
        .says("R is in words that fit, such as ")
        .says("A long shot: Q had a 1% chance")
        .never_says("->");
}

#[test]
fn a_review_exports_a_row_for_each_move() {
    let home = Home::new();
    home.script("guess --secret 20\n50\n40\nhint\n20\n").succeeds();
    let export = |format| home.run(&["review", "guess", "--format", format], "").succeeds().out;
    let csv = "number,move,reply,verdict,cost,best\n1,50,too high,best,0.0,50\n\
        2,40,too high,inaccurate,0.286,25\n3,20,correct,hinted,,20\n";
    assert_eq!(export("csv"), csv);
    assert_eq!(export("excel"), format!("\u{feff}{}", csv.replace('\n', "\r\n")));
    assert_eq!(
        home.json(&["review"])[1],
        json!({"number": 2, "move": "40", "reply": "too high", "verdict": "inaccurate", "cost": 0.286, "best": "25"})
    );
}

#[test]
fn no_form_of_review_gives_away_a_daily_secret() {
    let home = Home::with_players(&["Ada", "Bob"]);
    home.script("login Ada\ndaily mastermind\nBGGY\nlogin Bob\n").succeeds();
    for format in ["table", "csv", "excel", "json"] {
        home.run(&["review", "1", "--format", format], "").never_says("BGGY").fails(1, "give away");
    }
}

#[test]
fn only_a_win_is_called_the_best_that_could_be_done() {
    for game in [
        "hangman --secret tree\ne\ngiveup",
        "guess --secret 7\n50\nreset\nquit",
        "mastermind --tries 1 --secret RGBY\nRRGB",
    ] {
        Home::new()
            .script(format!("{game}\nreview\n"))
            .says("The moves were sound")
            .never_says("could not have done better");
    }
}

#[test]
fn a_long_shot_that_wins_is_not_faulted() {
    for game in ["guess --secret 1\n1", "mastermind --secret RRRR\nRRRR"] {
        Home::new()
            .script(format!("{game}\nreview\n"))
            .says("[good]")
            .says("it paid off")
            .says("Skill: 80, Luck: 100")
            .never_says("Lesson")
            .never_says("It costs");
    }
}

#[test]
fn review_never_shows_an_unfinished_game() {
    Home::new().script("guess --secret 77\n50\nquit\nreview\n").fails(1, "no finished game");
}

#[test]
fn review_for_a_named_player_shows_their_game_rather_than_the_one_just_played() {
    let ada = format!("{}guess --secret 77\n77\nlogout\n", registration("Ada"));
    Home::new()
        .script(ada + "hangman --secret a\na\nreview --player Ada\n")
        .succeeds()
        .says("Review of guess")
        .never_says("Review of hangman");
}

#[test]
fn solve_breaks_the_code_that_the_player_holds() {
    let secret = Rules::STANDARD.parse("PYPG").unwrap();
    let home = Home::new();
    let mut parlor = home.start();
    let mut reply = parlor.exchange("mastermind --solve\n", "\nmastermind> ");
    for _ in 0..6 {
        let Some(guess) = reply.lines().find_map(|line| line.strip_prefix("My guess: ")) else {
            break;
        };
        let feedback = secret.score(&Rules::STANDARD.parse(guess).unwrap());
        reply = parlor.exchange(&format!("{} {}\n", feedback.exact, feedback.misplaced), "> ");
    }
    assert!(reply.contains("Correct!") && reply.contains("PYPG"), "{reply}");
    parlor.finish("").succeeds();
}

#[test]
fn solve_refuses_what_cannot_be_and_undo_takes_an_answer_back() {
    let run = Home::new()
        .script("mastermind --solve --strategy knuth\nundo\n3 1\n0 0\n0 0\n0 0\nundo\nundo\n")
        .succeeds();
    let guesses = run.after("My guess: ");
    assert_eq!((guesses.len(), guesses[3], guesses[4]), (5, guesses[1], "RRGG"));
    run.says("no answer to take back").says("That is impossible").says("That contradicts answer 1");

    let run = Home::new()
        .script("guess --solve 1 3\nhigher\nlower\nhigher\nundo\nlower\ncorrect\n")
        .succeeds();
    assert_eq!(run.after("My guess: "), ["2", "3", "2", "1"]);
    run.says("contradicts answer 1, which put your number higher than 2")
        .says("between 1 and 3. Answer")
        .says("Correct! I took 2");
}

#[test]
fn analyze_reports_the_known_figures_or_declines_up_front() {
    let analyze =
        |options: &[&str]| Home::new().run(&[&["mastermind", "--analyze"], options].concat(), "");
    assert!(analyze(&[]).succeeds().out.starts_with("total 5625, average 4.340, worst 6\n"));
    analyze(&["--strategy", "knuth"]).says("total 5801, average 4.476, worst 5\n");
    analyze(&["--strategy", "most-parts"]).says("total 5668, average 4.373, worst 6\n");
    analyze(&["--pegs", "6", "--colors", "10"]).fails(1, "out of reach");
}
