//! The store under kills, signals and rivals.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use parlor::random::Dice;
use serde_json::json;

use crate::formats::{home_with_old_games, number};
use crate::support::{Home, registration};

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
pub(crate) fn run_until_killed(
    home: &Home,
    script: String,
    bytes: u64,
    microseconds: u64,
) -> String {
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

/// Runs a command whole, and then kills it at each tenth of the time that that took. `check` comes
/// after each run, and tells whether the command had done its work.
fn kill_at_every_stage(command: impl Fn() -> Command, check: impl Fn() -> bool) {
    let run = || command().stdout(Stdio::null()).spawn().unwrap();
    let mut whole = run();
    let began = Instant::now();
    assert!(whole.wait().unwrap().success());
    let time = began.elapsed();
    assert!(check());
    let mut cut_short = 0;
    for tenths in 0..10 {
        let mut child = run();
        thread::sleep(time * tenths / 10);
        child.kill().unwrap();
        child.wait().unwrap();
        cut_short += u32::from(!check());
    }
    assert!(cut_short > 0, "the kills came too late to show anything");
}

#[test]
fn a_merge_that_is_killed_adds_everything_or_nothing() {
    let (other, home) = (home_with_old_games(3000), Home::with_players(&["Cy"]));
    other.run(&["scores"], "").succeeds();
    let (before, source) = (fs::read(home.store()).unwrap(), fs::read(other.store()).unwrap());
    let rows = "SELECT (SELECT count(*) FROM players) + (SELECT count(*) FROM games)
        + (SELECT count(*) FROM moves)";
    let all = 1 + number(&other, rows);
    let merge = || {
        home.write("data/parlor.db", &before);
        home.command(&["merge", other.store().to_str().unwrap()])
    };
    kill_at_every_stage(merge, || {
        let has_scores = !home.json(&["scores"]).is_empty();
        assert_eq!(number(&home, rows), if has_scores { all } else { 1 });
        has_scores
    });
    assert!(fs::read(other.store()).unwrap() == source);
}

/// A store in which Zoë has thousands of games, and a way to put it back as it was.
fn busy_home() -> (Home, impl Fn(&Home)) {
    let home = home_with_old_games(3000);
    home.run(&["join", "Cy"], "").succeeds();
    let before = fs::read(home.store()).unwrap();
    (home, move |home: &Home| home.write("data/parlor.db", &before))
}

const ZOE: &str = "Zoë O'Neil";
const GAMES_OF_CY: &str =
    "SELECT count(*) FROM games JOIN players ON players.id = player_id WHERE name = 'Cy'";

/// Checks that Zoë is either all there or all part of Cy, and tells which.
fn is_combined(home: &Home) -> bool {
    let is_combined = home.json(&["players"]).len() == 2;
    assert_eq!(number(home, GAMES_OF_CY) > 3000, is_combined);
    assert_eq!(number(home, GAMES_OF_CY) == 0, !is_combined);
    assert_eq!(home.json(&["scores", "--player", "Cy"]).is_empty(), !is_combined);
    assert_eq!(number(home, "SELECT count(*) FROM uids WHERE player_id IS NULL"), 0);
    is_combined
}

#[test]
fn a_combine_that_is_killed_moves_everything_or_nothing() {
    let (home, put_back) = busy_home();
    let combine = || {
        put_back(&home);
        home.command(&["combine", "Cy", ZOE, "--yes"])
    };
    kill_at_every_stage(combine, || is_combined(&home));
}

#[test]
fn a_merge_that_is_killed_while_it_combines_players_does_all_or_nothing() {
    let (home, put_back) = busy_home();
    let other = Home::new();
    put_back(&other);
    other.run(&["combine", "Cy", ZOE, "--yes"], "").succeeds();
    let merge = || {
        put_back(&home);
        home.command(&["merge", "--salvage", other.store().to_str().unwrap()])
    };
    kill_at_every_stage(merge, || is_combined(&home));
}

#[test]
fn a_forget_that_is_killed_either_keeps_the_player_or_keeps_them_out() {
    let (home, put_back) = busy_home();
    let (other, games) = (Home::new(), number(&home, "SELECT count(*) FROM games"));
    put_back(&other);
    let forget = || {
        put_back(&home);
        home.command(&["forget", ZOE, "--yes"])
    };
    kill_at_every_stage(forget, || {
        let is_forgotten = home.json(&["players"]).len() == 2;
        assert_eq!(number(&home, "SELECT count(*) FROM games") < games, is_forgotten);
        home.run(&["merge", other.store().to_str().unwrap()], "").succeeds().says("Added nothing");
        is_forgotten
    });
}

#[test]
fn a_backup_that_is_killed_leaves_the_old_file_or_a_whole_new_one() {
    let (home, copy) = (home_with_old_games(5000), Home::new());
    let games = home.json(&["history"]).len() as i64;
    let back_up = || {
        copy.write("data/parlor.db", "old");
        home.command(&["backup", copy.store().to_str().unwrap(), "--force"])
    };
    kill_at_every_stage(back_up, || {
        let is_new = fs::read(copy.store()).unwrap() != b"old";
        assert!(!is_new || number(&copy, "SELECT count(*) FROM games") == games);
        is_new
    });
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

/// How many games are in a copy of `parlor.db` alone, which must be all that is left.
fn games_in_the_file(home: &Home) -> usize {
    let files = fs::read_dir(home.path("data")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(files.collect::<Vec<_>>(), ["parlor.db"]);
    let backup = Home::new();
    backup.write("data/parlor.db", fs::read(home.store()).unwrap());
    backup.json(&["history"]).len()
}

#[test]
fn the_last_to_exit_settles_the_log_even_if_it_only_read() {
    let home = Home::new();
    let (mut player, mut reader) = (home.start(), home.start());
    player.exchange("guess 1 1\n", "guess> ");
    reader.exchange("scores\n", "no scores yet");
    player.finish("1\nguess 1 1\n1\n").succeeds();
    reader.finish("").succeeds();
    assert_eq!(games_in_the_file(&home), 2);
}

#[test]
fn parlors_that_exit_together_settle_the_log() {
    for _ in 0..10 {
        let home = Home::new();
        let mut parlors = [(); 4].map(|()| home.start());
        parlors.iter_mut().for_each(|parlor| drop(parlor.exchange("guess\n", "guess> ")));
        thread::scope(|scope| {
            for parlor in parlors {
                scope.spawn(|| parlor.finish("").succeeds());
            }
        });
        assert_eq!(games_in_the_file(&home), 4);
    }
}

#[test]
fn the_run_after_a_kill_settles_the_log() {
    let home = Home::new();
    let mut parlor = home.start();
    parlor.exchange("guess\n", "guess> ");
    parlor.kill();
    home.run(&["scores"], "").succeeds();
    assert_eq!(games_in_the_file(&home), 1);
}

#[cfg(unix)]
#[test]
fn a_hangup_or_a_termination_settles_the_log() {
    for &signal in crate::support::SIGNALS_THAT_END_A_SCRIPT_IN_ORDER {
        let home = Home::new();
        let mut parlor = home.start();
        parlor.exchange("guess 1 1\n1\nguess --secret 9\n1\n", "Too low");
        parlor.end_by(signal);
        assert_eq!(games_in_the_file(&home), 2, "{signal:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_store_that_was_removed_after_a_read_is_not_saved_to() {
    let home = Home::with_players(&["Ada"]);
    let mut parlor = home.start();
    parlor.exchange("players\n", "Ada");
    fs::remove_dir_all(home.path("data")).unwrap();
    parlor.finish("join Bo\n").succeeds();
    assert_eq!(crate::support::column(&home.json(&["players"]), "name"), json!(["Bo"]));
}
