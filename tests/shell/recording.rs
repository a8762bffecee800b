//! `--record`: the script replays what happened, stays private and replaces only its own kind.

use std::fs::{self, File};

use crate::support::{Home, registration};

fn read(home: &Home, name: &str) -> String {
    fs::read_to_string(home.path(name)).unwrap()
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

#[test]
fn a_recording_is_the_seed_and_then_each_line_in_place_of_an_earlier_one() {
    let home = Home::new();
    home.run(&["--record", "tape.txt"], "# an older and longer one\n".repeat(9)).succeeds();
    let script = "# a note\nguess --secret\n42\nabc\n42\n";
    home.run(&["--seed", "7", "--record", "tape.txt"], script).succeeds();
    assert_eq!(read(&home, "tape.txt"), format!("seed 7 # recorded by Parlor\n{script}"));
}

#[test]
fn a_recording_never_replaces_the_script_being_read() {
    let home = Home::new();
    home.write("tape.txt", "help\n");
    let mut command = home.command(&["--record", "./tape.txt"]);
    let output = command.stdin(File::open(home.path("tape.txt")).unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("the script being read"));
    assert_eq!(read(&home, "tape.txt"), "help\n");
}

#[test]
fn a_recording_never_replaces_a_file_that_the_command_reads() {
    let home = Home::new();
    home.write("w.txt", "cat|dog\n");
    fs::hard_link(home.path("w.txt"), home.path("link.txt")).unwrap();
    for command in [
        "hangman --words w.txt",
        "hangman --words link.txt",
        "match hangman Ann Bob --words w.txt",
        "pirate --vocab w.txt hi",
        "pirate --file ./w.txt",
        "words w.txt",
        "register --import w.txt",
    ] {
        let arguments: Vec<_> =
            ["--record", "w.txt"].into_iter().chain(command.split(' ')).collect();
        home.run(&arguments, "").fails(1, "Parlor reads that file");
        assert_eq!(read(&home, "w.txt"), "cat|dog\n", "{command}");
    }
}

#[test]
fn a_recording_never_replaces_a_file_of_the_data_directory() {
    let home = Home::new();
    home.script(registration("Ada")).succeeds();
    for file in ["data/parlor.db", "data/words.txt"] {
        home.run(&["--record", file], "").fails(1, "Parlor reads that file");
    }
    assert_eq!(home.json(&["players"]).len(), 1);
    assert!(!home.path("data/words.txt").exists());
}

#[test]
fn a_recording_replaces_no_other_kind_of_file() {
    let home = Home::with_players(&["Ann"]);
    home.run(&["backup", "class.db"], "").succeeds();
    home.write("words.txt", "cat\n");
    home.write("by-hand.txt", "seed 7\nguess\n50\n");
    home.write("blank.txt", "\n");
    for name in ["class.db", "words.txt", "by-hand.txt", "blank.txt"] {
        let before = fs::read(home.path(name)).unwrap();
        home.run(&["--record", name], "quit\n").fails(1, "not a recording");
        assert_eq!(fs::read(home.path(name)).unwrap(), before, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_history_txt_of_the_users_own_is_left_alone() {
    let (home, list) = (Home::with_players(&["Ann"]), b"Waterloo,1815\nS\xe8vres,1920\n");
    home.write("data/history.txt", list);
    let mut terminal = crate::pty::Terminal::shell(&home);
    terminal.enter("factor 6", "2", "parlor> ").enter("forget Ann --yes", "erased", "parlor> ");
    assert_eq!(fs::read(home.path("data/history.txt")).unwrap(), list);
}

#[cfg(unix)]
#[test]
fn a_recording_is_private_even_in_place_of_a_shared_file() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    home.write("old.txt", "");
    fs::set_permissions(home.path("old.txt"), fs::Permissions::from_mode(0o644)).unwrap();
    for name in ["old.txt", "new.txt"] {
        home.run(&["--record", name], "").succeeds();
        assert_eq!(home.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[cfg(unix)]
#[test]
fn canceled_work_is_not_recorded() {
    use crate::pty::{CTRL_C, CTRL_D, Terminal};

    let home = Home::new();
    let mut terminal = Terminal::spawn(home.command(&["--seed", "1", "--record", "tape.txt"]));
    let cancel = |terminal: &mut Terminal, line: &str, sign: &str, prompt: &str| {
        terminal.clear().send(line).send("\r").shows(sign);
        terminal.send(CTRL_C).shows("Canceled.").at(prompt);
    };
    cancel(terminal.at("parlor> "), "primes 1 1e18 --count --seed 2", "%", "parlor> ");
    terminal.enter("primes --count", "primes> ", "primes> ").enter("1", "primes> 1\n", "primes> ");
    cancel(&mut terminal, "1e18", "%", "parlor> ");
    terminal.enter("factor 6", "2", "parlor> ").send(CTRL_D).ends_well();

    let tape = read(&home, "tape.txt");
    assert_eq!(tape, "seed 1 # recorded by Parlor\nseed 2\nprimes --count\n1\nquit\nfactor 6\n");
    home.script(tape).succeeds().says("parlor> factor 6");
}

/// On Unix, a process that opens and closes a file loses its locks on it.
#[cfg(unix)]
#[test]
fn nothing_that_a_run_reads_or_records_costs_another_its_games() {
    for (arguments, lines) in [
        (&["--record", "r.txt"][..], ""),
        (&[], "words data/parlor.db\npirate --file data/parlor.db-shm\nhangman --words link\n"),
    ] {
        let home = Home::with_players(&["Ann"]);
        std::os::unix::fs::symlink(home.store(), home.path("link")).unwrap();
        let mut idle =
            crate::support::Live::of(home.command(&[&["--player", "Ann"], arguments].concat()));
        idle.exchange(&format!("{lines}seed 1\n"), "The seed is 1.\n");
        home.run(&["scores"], "").succeeds();
        let mut third = home.start();
        third.exchange(&("guess 1 1\n1\n".repeat(5) + "seed 2\n"), "The seed is 2.\n");
        third.kill();
        let refusals = idle.finish("").err.matches("part of the store").count();
        assert_eq!((home.json(&["history"]).len(), refusals), (5, lines.lines().count()));
    }
}
