//! The promises of docs/scripting.md that no other file holds.

use crate::support::{Home, Run, games, registration};

#[test]
fn comments_and_blank_lines_are_skipped() {
    let script =
        "\n# a\nprimes 1 10 # small\nguess --secret 7 # mine\n\n#b\n7 # at once\nprimes 1 20\n";
    let run = Home::new().run(&["--bail"], script).succeeds();
    run.says("\n7\nparlor> ").says("You won in 1 guess").says("\n19\nparlor> ");
}

#[test]
fn the_form_and_pirate_text_have_no_comments() {
    let home = Home::new();
    home.script(registration("# 1") + "pirate my # friend\npirate\n# my friend\n\n")
        .succeeds()
        .says("\nme # matey\n")
        .says("\n# me matey\npirate> \n\n");
    assert_eq!(home.json(&["players"])[0]["name"], "# 1");
}

#[test]
fn each_prompt_has_its_promised_name() {
    let home = Home::new();
    home.script(registration("Ada")).succeeds();
    for command in
        games().iter().map(String::as_str).chain(["pirate", "primes", "factor", "register"])
    {
        home.script(format!("{command}\n")).succeeds().says(&format!("\n{command}> "));
    }
    home.script("forget Ada\n").succeeds().says("\nforget> ");
    home.script("guess --secret\n").succeeds().says("\nsecret> ");
}

#[test]
fn each_event_prints_its_promised_line() {
    for (script, start, rest) in [
        ("guess --secret 7\n1\n7", "Correct!", "2 guesses"),
        ("hangman --secret a\nb\na", "Correct!", "2 guesses"),
        ("mastermind --secret RGBY\nRRRR\nRGBY", "Correct!", "2 guesses"),
        ("guess --secret 77\ngiveup", "Game over.", "77"),
        ("hangman --secret ox --misses 1\nb", "Game over.", "OX"),
        ("mastermind --secret RGBY --tries 1\nRRRR", "Game over.", "RGBY"),
        ("hangman --secret banana\na", "Word: _ A _ A _ A", ""),
        ("hangman --secret banana\nx\ny\nz", "Wrong guesses: 3 of 5", ""),
        ("guess --secret 77\n50", "Too low. Guess a number between 51 and 100.", ""),
        ("guess --secret 7\n50", "Too high. Guess a number between 1 and 49.", ""),
        ("mastermind --secret RGBY\nRBGO", "", "1 exact, 2 misplaced"),
        ("guess\nhint", "Hint: 50", ""),
        ("guess --solve", "My guess: 50", ""),
    ] {
        let run = Home::new().script(format!("{script}\n")).succeeds();
        assert!(run.after(start).iter().any(|line| line.contains(rest)), "{script}:\n{}", run.out);
    }
}

#[test]
fn a_match_ends_with_its_winner() {
    let players = registration("Ann") + &registration("Bo");
    let run = Home::new().script(players + "match guess Ann Bo --rounds 1\n7\n1\n7\n9\n9\n");
    assert!(matches!(run.after("Match over.")[..], [line] if line.contains("Bo")), "{}", run.out);
}

#[test]
fn an_invalid_line_gets_one_line_and_the_same_prompt() {
    for command in games().iter().map(String::as_str).chain(["primes", "factor"]) {
        let run = Home::new().script(format!("{command}\n%%\n")).succeeds();
        let (_, reply) = run.out.split_once("> %%\n").unwrap();
        assert_eq!(Vec::from_iter(reply.lines().skip(1)), [format!("{command}> ")]);
    }
}

#[test]
fn seed_starts_over_as_a_new_run_would() {
    let games = "hangman\ngiveup\nguess 1 1e15\ngiveup\nhangman\ngiveup\n";
    let fresh = Home::new().run(&["--seed", "7"], games).succeeds();
    let twice = Home::new().script(format!("seed 7\n{games}").repeat(2)).succeeds();
    assert_eq!(fresh.after("Game over.").len(), 3);
    assert_eq!(twice.after("Game over."), fresh.after("Game over.").repeat(2));
}

#[test]
fn a_stopped_clock_shows_utc_in_any_time_zone() {
    let home = Home::new();
    home.script("guess\ngiveup\n").succeeds();
    let mut command = home.command(&["history"]);
    command.env("TZ", "JST-9");
    Run::of(command, "").succeeds().says("03:04");
}

#[cfg(unix)]
#[test]
fn bail_has_no_effect_on_someone_typing() {
    let home = Home::new();
    let mut terminal = crate::pty::Terminal::spawn(home.command(&["--bail"]));
    terminal.at("parlor> ").enter("chess", "unknown command", "parlor> ");
    terminal.enter("guess", "1 and 100", "guess> ").enter("abc", "not a number", "guess> ");
    terminal.enter("quit", "saved", "parlor> ").send("quit\r").ends_well();
}

#[cfg(unix)]
#[test]
fn a_transcript_does_not_depend_on_the_size_of_the_terminal() {
    let home = Home::new();
    let script =
        "help\nhelp mastermind\nhangman --secret ox\nhelp\ngiveup\nhistory\nprimes 1 500\n";
    home.write("script.txt", script);
    let line = "stty cols 30; parlor --no-save < script.txt > transcript.txt; echo done";
    crate::pty::Terminal::sh(&home, line).shows("done");
    let transcript = std::fs::read_to_string(home.path("transcript.txt")).unwrap();
    assert_eq!(transcript, home.run(&["--no-save"], script).out);
}

#[cfg(unix)]
#[test]
fn the_recipe_for_a_golden_test_works() {
    let page = std::fs::read_to_string(crate::support::project_file("docs/scripting.md")).unwrap();
    let (recipe, _) = page.split_once("```sh\n").unwrap().1.split_once("```").unwrap();
    let home = Home::new();
    home.sh(&format!("set -e\n{recipe}"), "guess 1 1e15\ngiveup\nhistory\n")
        .succeeds()
        .says("test.txt: ok");
    assert!(std::fs::read_to_string(home.path("test.txt")).unwrap().contains("Game over."));
}

#[cfg(unix)]
#[test]
fn output_is_never_fed_back_as_input() {
    let home = Home::new();
    for line in [
        "pirate --file f >> f",
        "pirate --file link >> f",
        "pirate < f >> f",
        "factor < f >> f",
        "guess < f >> f",
        "< f >> f",
    ] {
        home.write("f", "12\n");
        // The limit on file size keeps a failure of this test from filling the disk.
        let run = home.sh(&format!("ulimit -f 100; ln -f f link; parlor {line}"), "");
        run.fails(1, "is also the output");
        assert_eq!(std::fs::read_to_string(home.path("f")).unwrap(), "12\n", "{line}");
    }
    assert_eq!(home.sh("ulimit -f 100; parlor < f 2>> f", "").status, Some(1));
    assert_eq!(std::fs::read_to_string(home.path("f")).unwrap().lines().count(), 2);
    home.sh("parlor pirate < /dev/null > /dev/null", "").succeeds();
}
