//! The store under kills, rivals, damage, old formats and disks that will not take it.

use std::io::{Read, Write};
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use parlor::random::Dice;
use serde_json::{Value, json};

use crate::support::{Home, project_file, registration};

#[test]
fn a_hundred_kills_lose_nothing_that_was_acknowledged() {
    let mut dice = Dice::seeded(9);
    let mut home = Home::new();
    let (mut registrations, mut moves) = (0, 0);
    for kill in 0..100 {
        // Some kills should land while the store is being created.
        if kill % 5 == 0 {
            home = Home::new();
        }
        let name = format!("Player {kill}");
        let guesses: String = (1..5000).map(|guess| format!("{guess}\n")).collect();
        let script = format!("{}guess 1 9999 --secret 9999\n{guesses}", registration(&name));
        let screen =
            run_until_killed(&home, script, dice.up_to(1 << (kill % 14)), dice.up_to(4000));

        let history = home.json(&["history"]);
        if screen.contains("Welcome, ") {
            assert_eq!(home.json(&["players", &name]).len(), 1);
            registrations += 1;
        }
        if screen.contains("Guess a number") {
            let stored = history[0]["guesses"].as_u64().unwrap();
            assert_eq!(history[0]["player"], json!(name));
            assert!(stored >= screen.matches("Too low.").count() as u64);
            home.run(&["resume"], "").succeeds().says(&format!("between {} and 9999", stored + 1));
            moves += stored;
        }
    }
    assert!(registrations > 10 && moves > 100, "the kills came too early to show anything");
}

/// Feeds the script a line at a time, and kills Parlor a moment after it has printed some bytes.
fn run_until_killed(home: &Home, script: String, bytes: u64, microseconds: u64) -> String {
    let mut child = home.command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    thread::spawn(move || {
        for line in script.split_inclusive('\n') {
            stdin.write_all(line.as_bytes())?;
            thread::sleep(Duration::from_micros(20));
        }
        std::io::Result::Ok(())
    });
    let mut screen = String::new();
    (&mut stdout).take(bytes).read_to_string(&mut screen).unwrap();
    thread::sleep(Duration::from_micros(microseconds));
    child.kill().unwrap();
    child.wait().unwrap();
    stdout.read_to_string(&mut screen).unwrap();
    screen
}

#[test]
fn eight_processes_share_a_new_directory() {
    let home = Home::new();
    thread::scope(|scope| {
        for player in 0..8 {
            let script = registration(&format!("Player {player}")) + &"guess 1 1\n1\n".repeat(100);
            scope.spawn(|| home.script(script).succeeds());
        }
    });
    assert_eq!(home.json(&["history"]).iter().filter(|game| game["outcome"] == "won").count(), 800);
    assert_eq!(
        home.json(&["scores"]).iter().map(|row| &row["won"]).collect::<Vec<_>>(),
        [&json!(100); 8]
    );
}

#[test]
fn first_opens_may_race() {
    for _ in 0..15 {
        let home = Home::new();
        thread::scope(|scope| {
            for script in ["guess\n", "history\nguess\n"].repeat(3) {
                scope.spawn(|| home.script(script.as_bytes()).succeeds());
            }
        });
        assert_eq!(home.json(&["history"]).len(), 6);
    }
}

#[test]
fn two_processes_cannot_interleave_moves_in_one_game() {
    for late_line in ["20", "99", "giveup", "reset", "hint"] {
        let home = Home::new();
        home.script("guess --secret 99\n").succeeds();
        let mut late = home.start();
        late.exchange("resume\n", "guess> ");
        home.script("resume\n10\n").succeeds();
        late.finish(&format!("{late_line}\nresume\n"))
            .fails(1, "another Parlor")
            .says("between 11 and 100")
            .never_says("Too low");
        assert_eq!(
            home.json(&["history"]).iter().map(|game| &game["guesses"]).collect::<Vec<_>>(),
            [1]
        );
    }
}

/// The fixture is never regenerated: it stands for the stores that people already have.
#[test]
fn a_format_1_store_opens_whole() {
    let home = Home::new();
    home.write("data/parlor.db", fs::read(project_file("tests/fixtures/format-1.db")).unwrap());
    let expected: Value =
        serde_json::from_slice(&fs::read(project_file("tests/fixtures/format-1.json")).unwrap())
            .unwrap();
    for command in ["players", "scores", "history"] {
        let (rows, expected) = (home.json(&[command]), expected[command].as_array().unwrap());
        assert_eq!(rows.len(), expected.len());
        for (row, expected) in rows.iter().zip(expected) {
            expected
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(field, value)| assert_eq!(&row[field], value, "{field}"));
        }
    }
    home.script("review\nresume hangman\nc\nf\nresume guess\n-3\nresume mastermind\nRGBYO\n")
        .succeeds()
        .says("You won in 5 guesses. The word was CAFÉ.")
        .says("You won in 2 guesses. The number was -3.")
        .says("You won in 2 guesses. The code was RGBYO.");
}

#[test]
fn a_damaged_foreign_or_newer_store_is_named_and_left_untouched() {
    let sound = fs::read(project_file("tests/fixtures/format-1.db")).unwrap();
    let altered =
        |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    for (contents, cause) in [
        (b"This is no database, but it is somebody's file.".repeat(40), "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (altered(sound.len() - 4096, &[0xff; 4096]), "damaged"),
        (altered(68, b"ELSE"), "not a Parlor store"),
        (altered(60, &99u32.to_be_bytes()), "newer release (format 99)"),
    ] {
        let home = Home::new();
        home.write("data/parlor.db", &contents);
        let run =
            home.script(format!("guess 1 1\n1\nscores\n{}", registration("New"))).says("Correct!");
        run.fails(1, cause).fails(1, &home.store().display().to_string());
        assert!(fs::read(home.store()).unwrap() == contents, "{cause}");
        assert_eq!(fs::read_dir(home.path("data")).unwrap().count(), 1, "{cause}");
    }
}

#[test]
fn a_game_and_a_form_wait_for_the_store_to_come_back() {
    let home = Home::new();
    home.write("data", "a file where the directory should be");
    let mut parlor = home.start();
    parlor.exchange(&format!("guess --secret 9\n1\n2\n{}", registration("Ada")), "register> ok\n");
    parlor.exchange("", "register> ");
    fs::remove_file(home.path("data")).unwrap();
    let run = parlor
        .finish("ok\n9\n")
        .says("saved in full")
        .fails(1, "not being saved")
        .fails(1, "still here");
    assert_eq!(run.err.lines().count(), 2);
    let game = &home.json(&["history"])[0];
    assert_eq!(json!([game["player"], game["outcome"], game["guesses"]]), json!(["Ada", "won", 3]));
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_stops_no_game_and_harms_no_record() {
    let home = Home::new();
    home.script(registration("Ada")).succeeds();
    let run =
        home.sh("ulimit -f 200; parlor", "guess 1 1\n1\n".repeat(200)).fails(1, "not being saved");
    assert_eq!(run.after("Correct!").len(), 200);
    let wins = home.json(&["history"]).iter().filter(|game| game["outcome"] == "won").count();
    assert!((1..200).contains(&wins));
    assert_eq!(home.json(&["scores"])[0]["won"], wins);
}

#[cfg(unix)]
#[test]
fn a_read_only_store_can_still_be_read() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    let home = Home::new();
    home.script(registration("Ada")).succeeds();
    home.sh(
        "cp \"$(command -v parlor)\" . && chmod 755 . parlor && chmod 444 data/* && chmod 555 data",
        "",
    )
    .succeeds();
    let mut command = home.program(home.path("parlor"));
    // Permissions do not bind the superuser.
    if fs::metadata(home.store()).unwrap().uid() == 0 {
        command.uid(65534);
    }
    let run = crate::support::Run::of(command, "players\nguess 1 1\n1\n");
    home.sh("chmod 755 data", "").succeeds();
    run.says("Ada, registered").says("Correct!").fails(1, "read-only");
}
