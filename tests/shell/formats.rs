//! Stores of every released format, and files that are no sound store at all.

use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{Home, Run, columns, project_file, registration};

pub(crate) const FORMATS: [u8; 4] = [1, 2, 3, 4];

/// The fixtures are never regenerated: they stand for the stores that people already have.
pub(crate) fn home_of_format(format: u8) -> Home {
    let home = Home::new();
    let fixture = project_file(&format!("tests/fixtures/format-{format}.db"));
    home.write("data/parlor.db", fs::read(fixture).unwrap());
    home
}

/// Checks every row and field that the release of `format` exported from its fixture.
pub(crate) fn assert_whole(format: u8, export: impl Fn(&[&str]) -> Vec<Value>) {
    let file = project_file(&format!("tests/fixtures/format-{format}.json"));
    let exports: Value =
        serde_json::from_str(&by_file_name(fs::read_to_string(file).unwrap())).unwrap();
    for (command, expected) in exports.as_object().unwrap() {
        let expected = expected.as_array().unwrap();
        let fields: Vec<_> = expected[0].as_object().unwrap().keys().map(String::as_str).collect();
        let rows = export(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(columns(&rows, &fields), columns(expected, &fields), "{command}");
    }
}

/// Before format 4, a list was ranked by its whole path.
fn by_file_name(export: String) -> String {
    export.replace("--words /tmp/", "--words ").replace("--words /home/ann/", "--words ")
}

/// An export made on the day after the fixtures were, when their daily games are no secret.
pub(crate) fn next_day(home: &Home, report: &[&str]) -> Vec<Value> {
    let mut command = home.command(&[report, &["--format", "json"]].concat());
    command.env("PARLOR_NOW", "2030-01-03T03:04:05Z");
    serde_json::from_str(&Run::of(command, "").succeeds().out).unwrap()
}

/// Fills with zeros one page of the table or index `name`, from the middle if it has several.
pub(crate) fn zero_page(home: &Home, name: &str) {
    const INTERIOR_PAGES: [u8; 2] = [2, 5];
    let root = format!("SELECT rootpage FROM sqlite_schema WHERE name = '{name}'");
    let [mut page, size] = [&root, "PRAGMA page_size"].map(|sql| number(home, sql) as usize);
    let mut contents = fs::read(home.store()).unwrap();
    while let bytes = &contents[(page - 1) * size..]
        && INTERIOR_PAGES.contains(&bytes[0])
    {
        let read = |at: usize, length| {
            bytes[at..][..length].iter().fold(0, |n, &byte| n << 8 | byte as usize)
        };
        let middle_cell = read(12 + read(3, 2) / 2 * 2, 2);
        page = read(middle_cell, 4);
    }
    contents[(page - 1) * size..page * size].fill(0);
    home.write("data/parlor.db", contents);
}

/// Checks that a run went well, but for the warning that a game had an earlier dictionary.
#[track_caller]
pub(crate) fn with_old_tables(mut run: Run) -> Run {
    let is_other = |line: &&str| !line.starts_with("warning: Parlor's dictionary or alphabets");
    run.err = run.err.lines().filter(is_other).collect();
    run.succeeds()
}

pub(crate) fn number(home: &Home, sql: &str) -> i64 {
    Connection::open(home.store()).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

fn alter(home: &Home, sql: &str) {
    Connection::open(home.store()).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_format_1_store_opens_whole() {
    let home = home_of_format(1);
    assert_whole(1, |command| next_day(&home, command));
    assert_eq!(number(&home, "PRAGMA user_version"), 4);
    assert_eq!(
        columns(&home.json(&["history", "hangman"]), &["secret", "misses"]),
        json!([[null, 1], ["GUITAR", 1]])
    );
    home.script("review\nresume hangman\nc\nf\nresume guess\n-3\nresume mastermind\nRGBYO\n")
        .succeeds()
        .says("You won in 5 guesses. The word was CAFÉ.")
        .says("You won in 2 guesses. The number was -3.")
        .says("You won in 2 guesses. The code was RGBYO.");
}

#[test]
fn a_format_2_store_opens_whole() {
    let home = home_of_format(2);
    assert_whole(2, |command| next_day(&home, command));
    with_old_tables(home.script("resume\nword plum\n")).says("Match over. Bob wins");
    with_old_tables(home.script("login Ann\nresume hangman\ni\no\nñ\nreview\n"))
        .says("You won in 4 guesses. The word was NIÑO.\nClue: a child");
    home.script("seed 7\nguess\n62\nguess 1 2 --daily\n2\n").succeeds().says("replay");
    let played = columns(&home.json(&["scores", "guess"]), &["played"]);
    assert_eq!(played, json!([[1], [1]]), "neither replay counts");
}

#[test]
fn a_format_3_store_opens_whole() {
    let home = home_of_format(3);
    assert_whole(3, |command| next_day(&home, command));
    home.write("moved/week1.txt", "otter\nmaple\n");
    let progress = home.json(&["progress", "moved/week1.txt", "--player", "Ann"]);
    assert_eq!(columns(&progress, &["state"]), json!([["found"], ["missed"]]));
    home.script("login Ann\nresume mastermind\nblack brown blue pink\n")
        .succeeds()
        .says("You won in 2 guesses. The code was black-brown-blue-pink.");
}

#[test]
fn a_format_4_store_opens_whole() {
    let home = home_of_format(4);
    assert_whole(4, |command| next_day(&home, command));
    home.script("prefer\n").succeeds().says("easy").never_says("1 10");
    home.script("resume\n9\n").succeeds().says("You won in 2 guesses. The number was 9.");
    let uids = |condition| number(&home, &format!("SELECT count(*) FROM uids WHERE {condition}"));
    assert_eq!([uids("player_id IS NULL"), uids("player_id IS NOT NULL")], [1, 3]);
    assert_eq!(number(&home, "SELECT count(played_as) FROM games"), 1);
    assert_eq!(number(&home, "SELECT count(hint_log) FROM games"), 1);
}

/// A fixture stands for its format only while it has the tables that the format's step makes.
#[test]
fn the_newest_fixture_has_the_schema_of_a_new_store() {
    let schema = |home: &Home| -> String {
        let sql = "SELECT group_concat(sql ORDER BY name) FROM sqlite_schema";
        Connection::open(home.store()).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
    };
    let newest = home_of_format(FORMATS[FORMATS.len() - 1]);
    assert_eq!(schema(&newest), schema(&Home::with_players(&["Ann"])));
}

#[test]
fn a_new_store_has_small_pages() {
    let home = Home::new();
    home.script("guess 1 1\n1\n").succeeds();
    assert_eq!(number(&home, "PRAGMA page_size"), 1024);
}

/// A format 1 store with this many more games of hangman, each of two moves.
pub(crate) fn home_with_old_games(games: u32) -> Home {
    let home = home_of_format(1);
    alter(
        &home,
        &format!(
            "WITH RECURSIVE n (id) AS (VALUES (10) UNION ALL SELECT id + 1 FROM n LIMIT {games})
             INSERT INTO games SELECT n.id, player_id, n.id, game, settings, variant, secret, origin,
                 outcome, 2, hints, started_at, ended_at FROM n, games WHERE games.id = 5;
             INSERT INTO moves SELECT id, 1, 'G' FROM games WHERE id >= 10;
             INSERT INTO moves SELECT id, 2, 'Z' FROM games WHERE id >= 10"
        ),
    );
    home
}

const ROWS: &str = "SELECT (SELECT count(*) FROM players) + (SELECT count(*) FROM games)
    + (SELECT count(*) FROM moves) + (SELECT count(*) FROM tallies)";

#[test]
fn an_upgrade_that_is_killed_leaves_one_format_or_the_other_whole() {
    let home = home_with_old_games(10_000);
    let (rows, old) = (number(&home, ROWS), fs::read(home.store()).unwrap());
    let log = home.path("data/parlor.db-wal");
    let mut interrupted = 0;
    for delay in [0, 1, 2, 4, 8, 16, 32, 64] {
        fs::write(home.store(), &old).unwrap();
        let mut child = home.command(&["scores"]).stdout(Stdio::null()).spawn().unwrap();
        let began = Instant::now();
        while !log.exists() && began.elapsed() < Duration::from_secs(5) {
            thread::sleep(Duration::from_micros(200));
        }
        thread::sleep(Duration::from_millis(delay));
        child.kill().unwrap();
        child.wait().unwrap();

        assert_eq!(number(&home, ROWS), rows);
        interrupted += u32::from(number(&home, "PRAGMA user_version") == 1);
        home.run(&["scores"], "").succeeds();
        assert_eq!(number(&home, "SELECT sum(misses) FROM games WHERE id >= 10"), 10_000);
    }
    assert!(interrupted > 0, "the kills came too late to show anything");
}

#[test]
fn eight_processes_may_race_to_upgrade() {
    for _ in 0..5 {
        let home = home_with_old_games(1000);
        let rows = number(&home, ROWS);
        thread::scope(|scope| {
            for script in ["scores\n", "guess --secret 5\n5\n"].repeat(4) {
                scope.spawn(|| home.script(script.as_bytes()).succeeds());
            }
        });
        assert_eq!(number(&home, ROWS), rows + 4 * 2, "four games of one move each");
    }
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
fn a_large_store_is_left_alone_once_its_damage_shows() {
    let home = home_with_old_games(20_000);
    home.run(&["scores"], "").succeeds();
    let page = number(&home, "SELECT rootpage FROM sqlite_schema WHERE name = 'tallies'") as usize;
    let mut contents = fs::read(home.store()).unwrap();
    contents[(page - 1) * 4096..page * 4096].fill(0xff);
    home.write("data/parlor.db", &contents);
    home.script("history --limit 1\nscores\nguess 1 1\n1\n")
        .fails(1, "damaged")
        .says("lost")
        .says("Correct!");
    assert!(contents.len() > 1 << 20 && fs::read(home.store()).unwrap() == contents);
}

#[test]
fn a_row_that_cannot_be_read_is_damage_and_makes_no_one_a_guest() {
    for answers in ["CAST(x'7b2261223a22ff227d' AS TEXT)", "'{'"] {
        let home = Home::new();
        home.script(registration("Ada")).succeeds();
        alter(&home, &format!("UPDATE players SET answers = {answers}"));
        home.run(&["players"], "").fails(1, "damaged");
        home.script("guess 1 1\n1\n")
            .fails(1, "damaged")
            .fails(1, "not being saved")
            .says("Correct!");
        assert_eq!(number(&home, "SELECT count(*) FROM games"), 0);
    }
    for (change, command) in [
        ("games SET origin = 'borrowed'", "history"),
        ("games SET outcome = 'drawn'", "history"),
        ("games SET started_at = 'noon'", "history"),
        ("games SET hints = -1", "history"),
        ("moves SET move = CAST(x'ff' AS TEXT)", "review"),
        ("moves SET move = 'x'", "review"),
        ("tallies SET tally = '[]'", "scores"),
    ] {
        let home = Home::new();
        home.script("guess 1 1\n1\n").succeeds();
        alter(&home, &format!("UPDATE {change}"));
        home.run(&[command], "").fails(1, "damaged");
    }
}
