//! Mastermind, as its players meet it.

// It is a module here so that no test has to find or build a program. Its `main` goes unused.
#[allow(dead_code)]
#[path = "../../examples/codebreaker.rs"]
mod codebreaker;

use parlor::games::mastermind::Rules;
use serde_json::Value;

use crate::support::{Home, Run, registration};

const BULLS_AND_COWS: &str = "mastermind --digits --colors 10 --no-repeats";

fn analyze(options: &str) -> Run {
    let args: Vec<_> = ["mastermind", "--analyze"].into_iter().chain(options.split(' ')).collect();
    Home::new().run(&args, "")
}

/// The codes that `list` printed.
fn listed(run: &Run) -> Vec<&str> {
    let rows = run.after("  ").into_iter().filter(|row| !row.contains(char::is_lowercase));
    rows.flat_map(str::split_whitespace).collect()
}

#[test]
fn solve_records_a_guess_of_the_players_own_and_compares_it() {
    Home::new()
        .script("mastermind --solve\nRRGG 0 0\nboard\nBBBB 4 0\n")
        .succeeds()
        .says("1,296 codes remain.\nMy guess: RRGB\n")
        .says("You played RRGG: 0 exact, 0 misplaced. Beside the coach's RRGB, it rates as good.")
        .says("It costs 0.06 guesses on average.\n256 codes remain.\n")
        .says(" 1  R  R  G  G   0 exact, 0 misplaced\n")
        .says("Correct! We took 2 guesses to find BBBB.");
}

#[test]
fn an_own_guess_is_checked_and_taken_back_like_any_answer() {
    let script =
        "mastermind --solve --strategy knuth\nRRRR 2 0\nRRGG\nRGB 1 1\nGGGG 3 0\nundo\n4 0\n";
    let run = Home::new().script(script).succeeds();
    assert_eq!(run.out.matches("1,296 codes remain.").count(), 2);
    run.says("Add the reply that RRGG got")
        .says("That is 3 pegs.")
        .says("That contradicts answer 1 (RRRR: 2 0).")
        .says("Correct! I took 1 guess to find RRGG.");
}

#[test]
fn list_shows_the_first_hundred_codes_that_fit_or_all() {
    let no_red = |code: &String| !code.contains('R');
    let fitting: Vec<_> = Rules::STANDARD.codes().map(|c| c.to_string()).filter(no_red).collect();
    for start in ["--solve --strategy knuth\nRRRR 0 0", "--secret GGGG\nRRRR"] {
        let list = |line| Home::new().script(format!("mastermind {start}\n{line}\n")).succeeds();
        assert_eq!(
            listed(&list("list").says("625 codes remain.\n  ").says("list all")),
            fitting[..100]
        );
        assert_eq!(listed(&list("LIST  All")), fitting);
        assert!(listed(&list("list some").says("or list all.")).is_empty());
    }
}

#[test]
fn list_counts_as_a_hint_in_a_game() {
    let home = Home::new();
    home.script(registration("Ada") + "mastermind --secret RGBY\nlist what\nlist\nRGBY\n")
        .succeeds();
    assert_eq!(home.json(&["history"])[0]["hints"], 1);
}

#[test]
fn digits_show_every_code_as_digits() {
    let game = "--secret 0123 --strategy knuth\n1123\n12\n4567\n1230\nhint\nlist\nquit\nresume\n0123\nreview";
    let solve =
        "--solve --strategy knuth\n3 1\n0 0\n1234 1 0\n1567 1 1\nboard\nlist\n5678 4 0\nquit";
    let script = format!("{BULLS_AND_COWS} {game}\n{BULLS_AND_COWS} {solve}\n");
    let run = Home::new().script(script).succeeds();
    let is_code = |word: &str| word.len() == 4 && word.chars().all(|c| "RGBYOPCWMT".contains(c));
    assert_eq!(run.out.split(|c: char| !c.is_alphabetic()).find(|word| is_code(word)), None);
    run.says(" 3  0  1  2  3   4 exact")
        .says("The code was 0123.")
        .says("That uses 1 more than once")
        .says("Pick 4 of 0 to 9, as in 1234.")
        .says("The coach plays 1234.")
        .says("contradicts guess 1: 1234")
        .says("My guess: 1234");
    analyze("--digits --strategy knuth").says("opening with 1122.");
}

#[test]
fn digits_share_seeds_and_rankings() {
    let home = Home::new();
    let games = "seed 7\nmastermind\nGRRP\nseed 7\nmastermind --digits\n2116\nseed 8\nmastermind --digits\ngiveup\n";
    home.script(registration("Ada") + games).succeeds().says("The code was 2116.");
    assert_eq!(home.json(&["scores", "mastermind"]).len(), 1);
}

/// The reply as a key of `replies`, worked out without Parlor's help.
fn reply(secret: &str, guess: &str) -> String {
    let exact = secret.chars().zip(guess.chars()).filter(|(a, b)| a == b).count();
    let shared = |sign| secret.matches(sign).count().min(guess.matches(sign).count());
    format!("{exact} {}", ('0'..='Z').map(shared).sum::<usize>() - exact)
}

#[test]
fn every_code_replays_through_the_exported_tree_as_its_row_says() {
    for (options, codes, total) in [
        ("--strategy optimal", 1296, Some(5625)),
        ("--pegs 3 --colors 10 --no-repeats --digits --strategy entropy", 720, None),
    ] {
        let json = analyze(&format!("{options} --format json")).succeeds().out;
        let json: Value = serde_json::from_str(&json).unwrap();
        let csv = analyze(&format!("{options} --format csv")).succeeds().out;
        assert!(csv.starts_with("code,guesses,moves\n"));

        let mut histogram = vec![0; json["worst"].as_u64().unwrap() as usize];
        let mut previous = std::collections::HashSet::new();
        for row in csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap) {
            let (secret, mut node, mut moves) = (&row[0], &json["tree"], Vec::new());
            while moves.last() != Some(&secret) {
                let guess = node["guess"].as_str().unwrap();
                moves.push(guess);
                node = &node["replies"][reply(secret, guess)];
            }
            assert!(node.is_null(), "a win has no entry");
            assert_eq!([&row[1], &row[2]], [moves.len().to_string(), moves.join(", ")]);
            assert!(previous.insert(secret.to_owned()));
            histogram[moves.len() - 1] += 1;
        }
        let guesses: u32 = (1..).zip(&histogram).map(|(guesses, games)| guesses * games).sum();
        assert_eq!((previous.len(), &json["histogram"]), (codes, &Value::from(histogram)));
        assert_eq!(json["total"], guesses);
        assert!(total.is_none_or(|total| total == guesses));
        assert!(
            (json["average"].as_f64().unwrap() - f64::from(guesses) / codes as f64).abs() < 1e-3
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_analysis_goes_on_when_the_system_refuses_threads() {
    let home = Home::new();
    let mut command = home.command(&["mastermind", "--analyze", "--strategy", "knuth"]);
    // No system has room for a thread with such a stack.
    command.env("RUST_MIN_STACK", (1u64 << 60).to_string());
    Run::of(command, "").succeeds().says("total 5801,");
}

#[test]
fn hints_win_in_five_tries_the_codes_that_unlimited_play_takes_six_for() {
    let home = Home::new();
    for secret in ["BOBO", "BPRY", "YYGR", "OOBB"] {
        let mut parlor = home.start();
        parlor.exchange(&format!("mastermind --tries 5 --secret {secret}\n"), "\nmastermind> ");
        let has_won = (0..5).any(|_| {
            let reply = parlor.exchange("hint\n", "\nmastermind> ");
            let hint = reply.lines().find_map(|line| line.strip_prefix("Hint: ")).unwrap();
            parlor.exchange(&format!("{hint}\n"), "> ").contains("Correct!")
        });
        assert!(has_won, "{secret}");
        parlor.finish("").succeeds();
    }
}

#[test]
fn a_review_an_analysis_and_solve_all_honor_tries() {
    Home::new()
        .script("mastermind --tries 5 --secret RGBY\nPPPP\ngiveup\nreview\n")
        .says("It risks running out of tries.");
    Home::new()
        .script("mastermind --solve --tries 2\n0 0\n0 0\n")
        .succeeds()
        .says("81 codes remain. 1 try left.\nMy guess: YYYY")
        .says("Game over. The tries have run out, and 16 codes remain.");
    analyze("--tries 5").says("total 5626, average 4.341, worst 5").says("Every code is broken");
    analyze("--tries 2").says("it wins 14 games and loses 1,282");
    analyze("--tries 2 --format json").says("\"lost\": 1282,");
    analyze("--tries 1 --pegs 2 --colors 2 --format csv")
        .says("code,guesses,moves,won\nRR,1,RR,yes\nRG,1,RR,no\n");
}

#[test]
fn a_repeated_guess_counts_and_says_so() {
    let run = Home::new().script("mastermind --tries 4 --secret RGBY\nRRGG\nOOPP\nrrgg\n");
    assert_eq!(run.after("That is a repeat of "), ["guess 1."]);
    run.says("1 try left.");
}

const PALETTE: &str = "mastermind --palette black,brown,blue,pink,white,red";

#[test]
fn a_palette_changes_only_the_looks() {
    let home = Home::new();
    let games = format!(
        "seed 7\n{PALETTE}\nr r r r\nb p w r\nquit\nresume\nbrown bla black red\nreview\nseed 8\nmastermind\ngiveup\n"
    );
    home.script(registration("Ada") + &games)
        .succeeds()
        .says("could be black, brown or blue.")
        .says(" 1  RED  RED  RED  RED   1 exact, 0 misplaced\n 2  BRO  BLA  BLA  RED   4 exact")
        .says("The code was brown-black-black-red.")
        .says(" 1. red-red-red-red: 1 exact")
        .says("The coach plays black-black-brown-blue.");
    assert_eq!(home.json(&["scores", "mastermind"]).len(), 1);
    home.script("mastermind --palette pink,white,red --secret rrwp\nr r white pi\n")
        .says("The code was RRWP.");
    home.run(&["mastermind", "--palette", "red,pink", "--colors", "6"], "").fails(2, "--colors");
}

#[test]
fn solve_takes_key_pegs_in_any_of_their_names() {
    for answer in ["1 black 2 white", "2 white 1 black", "1 red 2 white", "1A2B"] {
        Home::new()
            .script(format!("{PALETTE} --solve\n{answer}\nboard\n"))
            .says(" 1  BLA  BLA  BRO  BLU   1 exact, 2 misplaced");
    }
}

/// The rows that a puzzle opened with.
fn given_rows(run: &Run) -> &str {
    run.out.split("one step.\n").nth(1).unwrap().split("mastermind> ").next().unwrap()
}

#[test]
fn a_puzzle_is_resumed_with_its_rows_and_its_next_hint() {
    let home = Home::new();
    let whole = Home::new().script("seed 3\nmastermind --puzzle\nhint\nhint\n").succeeds();
    home.script("seed 3\nmastermind --puzzle\nhint\nlist\n").says("Only one code fits a puzzle.");
    let resumed = home.script("resume\nhint\n").succeeds().says(given_rows(&whole));
    assert_eq!(resumed.after("Hint: "), whole.after("Hint: ")[1..]);
}

#[test]
fn the_hints_of_a_puzzle_reason_their_way_to_the_code() {
    let run = Home::new()
        .script("seed 1\nmastermind --puzzle --secret RGBY\n".to_owned() + &"hint\n".repeat(30));
    let hints = run.after("Hint: ");
    assert!(hints[0].ends_with('.') && hints[29] == "RGBY", "{hints:?}");
    run.says("Row 1 has ").says("Each peg may still be: [R] [G] [B] [Y]\n");
}

#[test]
fn a_puzzle_hint_builds_on_the_players_own_rows() {
    let hints = |guesses: &str| {
        let script =
            format!("seed 1\nmastermind --puzzle --secret RGBY\n{guesses}{}", "hint\n".repeat(20));
        Home::new().script(script).succeeds()
    };
    let tells_of_green = |hint: &&str| hint.contains("has green") || hint.contains("second green");
    assert!(hints("").after("Hint: ").iter().any(tells_of_green));
    let run = hints("GGGG\n");
    assert!(!run.after("Hint: ").iter().any(tells_of_green), "{}", run.out);
    run.says("one green");
}

#[test]
fn a_puzzle_hint_speaks_of_its_own_board() {
    let games = (1..=6).map(|seed| {
        format!("seed {seed}\n{BULLS_AND_COWS} --pegs 3 --puzzle\n{}quit\n", "hint\n".repeat(12))
    });
    Home::new()
        .script(String::from_iter(games))
        .succeeds()
        .says("No digit repeats. Nothing in row")
        .says("The code has a ")
        .never_says("than right")
        .never_says("second")
        .never_says(" color ");
}

#[test]
fn first_fixes_the_opening_of_any_strategy() {
    analyze("--first RRGG").says("total 5702,").says("opening with RRGG.");
    analyze("--first 1122 --strategy knuth").says("total 5801,");
    for strategy in ["optimal", "deep", "knuth", "most-parts", "entropy"] {
        let board = "--pegs 3 --palette tan,pink,white --first www";
        let csv = analyze(&format!("{board} --strategy {strategy} --format csv")).succeeds().out;
        assert_eq!(csv.matches(",\"WWW, ").count(), 26, "{strategy}");
    }
    analyze("--first GGBB --tries 1").says("wins 1 game").says("opening with GGBB.");
    analyze("--first RRG").fails(2, "That is 3 pegs.");
    analyze("--first RRGG --no-repeats").fails(2, "more than once");
    for other in [&[][..], &["--solve"], &["--daily"]] {
        Home::new().run(&[&["mastermind", "--first", "RRGG"], other].concat(), "").fails(2, "--");
    }
}

#[test]
fn the_codebreaker_example_wins_through_a_pipe() {
    for seed in ["1", "7"] {
        let (home, mut review) = (Home::new(), Vec::new());
        codebreaker::play(home.command(&["--seed", seed]), &mut review).unwrap();
        let review = String::from_utf8(review).unwrap();
        assert!(review.starts_with("number,move,reply,verdict,cost,best\n1,RRRR,"), "{review}");
        assert!(review.lines().last().unwrap().contains("4 exact"), "{review}");
    }
}

#[test]
fn the_daily_puzzle_never_changes_and_is_ranked_beside_the_daily_code() {
    let home = Home::new();
    let games = "mastermind --daily\nBGGY\nmastermind --daily --puzzle\nPYYY\n";
    let run = home.script(registration("Ada") + games).succeeds().never_says("not ranked");
    assert_eq!(
        given_rows(&run),
        " 1  B  P  O  G   0 exact, 1 misplaced\n 2  B  Y  R  R   1 exact, 0 misplaced\n 3  G  O  Y  Y   2 exact, 0 misplaced\n"
    );
    let boards = home.json(&["scores", "mastermind"]);
    assert_eq!(
        crate::support::column(&boards, "settings"),
        serde_json::json!(["--daily", "--daily --puzzle"])
    );
    run.says("You won in 1 guess. The code was PYYY.");
}

#[test]
fn a_format_needs_an_analysis() {
    for other in [&[][..], &["--solve"], &["--tries", "3"], &["--daily"]] {
        let args = [&["mastermind", "--format", "json"], other].concat();
        Home::new().run(&args, "").fails(2, "--");
    }
}

#[test]
fn an_estimate_and_a_refused_analysis_point_to_deep() {
    Home::new().script("mastermind --pegs 5 --colors 8\nhint\n").says("--strategy deep");
    analyze("--pegs 5 --colors 8").fails(1, "--strategy deep");
}

#[test]
fn the_daily_code_is_the_same_in_every_release() {
    Home::new()
        .script("mastermind --daily\ngiveup\nmastermind --daily --pegs 5 --colors 8 --no-repeats\ngiveup\n")
        .says("The daily code for 2030-01-02.")
        .says("The code was BGGY.")
        .says("The code was WYBGO.");
}
