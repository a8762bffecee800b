//! `parlor COMMAND`, the global options and the exit statuses.

use std::fs;

use crate::support::{Home, Run, registration};

#[test]
fn primes_and_pirate_print_only_their_result_and_never_open_the_store() {
    let home = Home::new();
    assert_eq!(home.run(&["primes", "3", "11"], "").succeeds().out, "3\n5\n7\n11\n");
    assert_eq!(
        home.run(&["PRIMES", "1", "1e6", "--count", "--threads", "2"], "").succeeds().out,
        "78498\n"
    );
    assert_eq!(home.run(&["pirate", "my", "friend"], "").succeeds().out, "me matey\n");
    assert_eq!(home.run(&["pirate"], "quit \x1b\r\n# my").succeeds().out, "quit \x1b\r\n# me");
    home.script("primes 1 10\npirate hi\nplayers\nscores\nhistory\nlogout\n").succeeds();
    assert!(!home.path("data").exists());

    home.write("data/parlor.db", "not a store");
    home.script("primes 1 10\npirate hi\n").succeeds();
    home.run(&["--player", "Ada", "primes", "1", "10"], "").succeeds();
}

#[test]
fn a_command_reads_its_own_lines_and_no_more() {
    let run = Home::new().run(&["guess", "--secret", "7"], "7\nprimes 1 10\n").succeeds();
    run.says("guess> 7\nCorrect!").never_says("parlor> ");
    Home::new().run(&["primes"], "3\n7\n").succeeds().says("primes> 7\n3\n5\n7\n");
}

#[test]
fn bad_arguments_are_status_2_and_failures_status_1() {
    for (args, status, error) in [
        ("hangmn", 2, "did you mean hangman?"),
        ("mastermind --peg 3", 2, "did you mean --pegs?"),
        ("mastermind --pegs 7", 2, "from 2 to 6"),
        ("mastermind --colors 3 --no-repeats", 2, "at least 4 colors"),
        ("mastermind --secret RGB", 2, "3 pegs"),
        ("primes 10", 2, "Too few"),
        ("guess 10 1", 2, "lower number first"),
        ("guess 1 2^63", 2, "too large"),
        ("guess --secret 101", 2, "between 1 and 100"),
        ("hangman --secret 123", 2, "at least one letter"),
        ("hangman --misses 0", 2, "--misses"),
        ("--seed -1", 2, "a whole number from 0"),
        ("--player Nobody guess", 2, "no player is called 'Nobody'"),
        ("hangman --words .", 1, "directory"),
        ("pirate --file missing.txt", 1, "missing.txt"),
        ("resume", 1, "no unfinished game"),
        ("again", 1, "no game to play again"),
        ("review", 1, "no finished game"),
        ("register --edit", 1, "no one is signed in"),
    ] {
        Home::new().run(&args.split(' ').collect::<Vec<_>>(), "").fails(status, error);
    }
    let home = Home::new();
    let mut command = home.command(&[]);
    command.env("PARLOR_NOW", "noon");
    Run::of(command, "").fails(2, "PARLOR_NOW");
}

#[test]
fn a_script_reads_the_same_under_any_terminal_settings() {
    let home = Home::new();
    let script = "help guess\nmastermind --secret RGBY\nRRGG\nRGBY\n";
    let plain = home.script(script).succeeds().never_says("\x1b");
    for (name, value) in [("TERM", "dumb"), ("CLICOLOR_FORCE", "1"), ("COLUMNS", "30")] {
        let mut command = home.command(&[]);
        command.env(name, value);
        assert_eq!(Run::of(command, script), plain, "{name}");
    }

    let colored =
        home.run(&["--color", "always"], script).says("\x1b[").says("1 exact, 1 misplaced");
    let mut pieces = colored.out.split('\x1b');
    let first = pieces.next().unwrap();
    assert_eq!(
        pieces.fold(first.to_owned(), |text, piece| text + piece.split_once('m').unwrap().1),
        plain.out
    );
}

#[test]
fn bail_stops_at_the_first_mistake_of_any_kind() {
    for (script, line) in
        [("chess\n", 1), ("guess\n\nabc\n", 3), ("primes 5 1\n", 1), ("register\nAda\n0\n", 3)]
    {
        Home::new()
            .run(&["--bail"], format!("{script}# unread\n"))
            .fails(1, &format!("line {line}: "))
            .never_says("unread");
    }
    Home::new()
        .run(&["--bail"], "hangman --secret a --misses 1\nz\n")
        .succeeds()
        .says("Game over.");
}

#[test]
fn a_recording_replays_the_same_games() {
    let home = Home::new();
    let script = registration("Ada")
        + "hangman\ne\n7\nreset\ngiveup\nguess 1 1e15\ngiveup\nmastermind\ngiveup\n";
    let live = home.run(&["--no-save", "--record", "tape.txt"], &script).succeeds();
    let replayed = home.run(&["--no-save"], fs::read(home.path("tape.txt")).unwrap()).succeeds();
    assert!(replayed.out.ends_with(&live.out), "{}", replayed.out);

    let live = home.run(&["guess", "-5", "1e15", "--record", "tape.txt"], "giveup\n").succeeds();
    let replayed =
        home.script(fs::read(home.path("tape.txt")).unwrap()).says("parlor> guess -5 1e15\n");
    assert_eq!(replayed.after("Game over."), live.after("Game over."));
}

#[cfg(unix)]
#[test]
fn a_recording_never_overwrites_the_script_being_read() {
    let home = Home::new();
    home.write("tape.txt", "help\n");
    home.sh("parlor --record tape.txt < tape.txt", "").fails(1, "the script being read");
    assert_eq!(fs::read_to_string(home.path("tape.txt")).unwrap(), "help\n");
}

#[test]
fn no_save_neither_reads_nor_writes_the_data_directory() {
    let home = Home::new();
    home.run(&["--no-save"], registration("Ada") + "guess\nquit\nresume\n")
        .succeeds()
        .says("Resuming");
    assert!(!home.path("data").exists());

    home.script(registration("Ada")).succeeds();
    home.write("data/pirate.txt", "friend|amigo");
    home.run(&["--no-save"], "players\npirate friend\n")
        .says("No one has registered")
        .says("matey");
    home.script("pirate friend\n").says("amigo");
    home.run(&["--data-dir", "elsewhere", "players"], "").says("No one has registered");
}

#[test]
fn completions_and_the_man_page_cover_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Home::new()
            .run(&["completions", shell], "")
            .succeeds()
            .says("mastermind")
            .says("no-repeats");
    }
    Home::new()
        .run(&["man"], "")
        .succeeds()
        .says(".TH parlor 1")
        .says("PARLOR MASTERMIND")
        .says(r"no\-repeats");
}
