//! Users' text stays text, and their answers stay theirs.

use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::{Home, Run, registration};

/// Whether any file in the data directory holds `text`, in any letter case.
pub(crate) fn is_on_disk(home: &Home, text: &str) -> bool {
    let files = fs::read_dir(home.path("data"))
        .unwrap()
        .map(|file| fs::read(file.unwrap().path()).unwrap());
    files
        .into_iter()
        .any(|bytes| String::from_utf8_lossy(&bytes).to_lowercase().contains(&text.to_lowercase()))
}

#[test]
fn any_name_is_just_a_name() {
    let home = Home::new();
    let names = [
        "Robert'); DROP TABLE players;--",
        "=1+1",
        "-2",
        "@home",
        "+x",
        "\"Q\", Jr \\",
        "山田 太郎",
        "Zoe\u{308}",
        "#1",
    ];
    for name in names {
        home.script(format!("{}logout\nlogin {name}\nguess 1 1\n1\n", registration(name)))
            .succeeds();
    }
    let exported: Vec<_> =
        home.json(&["players"]).iter().map(|player| player["name"].clone()).collect();
    assert_eq!(exported, names.map(|name| json!(name)));

    for command in ["players", "scores", "history"] {
        let csv = home.run(&[command, "--format", "csv"], "").succeeds().out;
        let rows: Vec<_> =
            csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
        let cells: Vec<_> = rows.iter().flatten().collect();
        assert!(cells.contains(&"'=1+1") && cells.contains(&names[5]), "{csv}");
        assert!(!cells.iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{csv}");
    }
}

#[test]
fn no_cell_is_a_formula_where_the_separator_is_a_semicolon() {
    let home = Home::new();
    home.script(registration("Ada").replace("teal", "red;=1+1; @x")).succeeds();
    home.run(&["players", "--format", "csv"], "").says(",\"red;'=1+1;' @x\",");
    assert_eq!(home.json(&["players"])[0]["favorite_color"], "red;=1+1; @x");
}

#[test]
fn control_characters_never_reach_the_store() {
    let home = Home::new();
    home.script(registration("Eve\x1b[2J\nEve\u{202e}\nAda") + "hangman --secret 'Eve\x07'\n")
        .says("control character");
    assert!(is_on_disk(&home, "Ada") && !is_on_disk(&home, "Eve"));
}

#[test]
fn no_export_holds_a_character_that_a_terminal_would_obey() {
    let home = Home::new();
    home.script("hangman --secret cat\nword cat\n").succeeds();
    // Earlier releases took such a word from a list.
    let word = "c\u{202e}a\u{2066}\u{9b}t";
    let store = rusqlite::Connection::open(home.store()).unwrap();
    store.execute("UPDATE games SET secret = ?", [word]).unwrap();
    for report in [&["history"][..], &["scores", "hangman", "--by", "word"]] {
        for format in ["csv", "excel", "json"] {
            let run = home.run(&[report, &["--format", format]].concat(), "").succeeds();
            run.says("202e").never_says("\u{202e}").never_says("\u{2066}").never_says("\u{9b}");
        }
    }
    assert_eq!(home.json(&["history"])[0]["secret"], word);
}

#[test]
fn exports_hide_a_daily_game_for_as_long_as_tables_do() {
    let home = Home::new();
    home.script("join Ann\ndaily guess\n1\ngiveup\njoin Bob\ndaily guess\n2\n").succeeds();
    let anns_game = |viewer: &str, day: &str| {
        home.run(&["login", viewer], "").succeeds();
        let mut history = home.command(&["history", "--format", "json"]);
        history.env("PARLOR_NOW", format!("2030-01-{day}T12:00:00Z"));
        let games: Vec<Value> = serde_json::from_str(&Run::of(history, "").out).unwrap();
        (games[1]["secret"].is_string(), games[1]["moves"].clone())
    };
    assert_eq!(anns_game("Bob", "02"), (false, json!(null)));
    assert_eq!(anns_game("Ann", "02"), (false, json!(null)));
    assert_eq!(anns_game("Bob", "03"), (false, json!(null)), "Bob can still finish his");
    assert_eq!(anns_game("Ann", "03"), (true, json!(["1"])));
    home.run(&["history", "--format", "csv"], "").says("--daily,,,,daily,");
    assert!(home.json(&["scores", "guess", "--by", "word"]).is_empty());
    home.script("login Bob\nreview 1\n").fails(1, "would give away");
}

#[test]
fn forget_leaves_no_trace_even_while_another_parlor_runs() {
    let home = Home::new();
    let mut other = home.start();
    other.exchange(&(registration("Stays") + "guess\n"), "guess> ");
    let edit = "register --edit\n7\nXanadu\nok\nregister --edit\n7\nZembla\nok\n";
    home.script(
        registration("Quetzal") + edit + "hangman --secret myrrh\ny\ngiveup\nguess 1 1\n1\n",
    )
    .succeeds();
    let traces = ["Quetzal", "Xanadu", "Zembla", "myrrh"];

    home.script("forget quetzal\nno\nforget quetzal\n").succeeds();
    assert!(traces.iter().all(|trace| is_on_disk(&home, trace)));
    home.script("forget quetzal\nyes\nmastermind\n").succeeds().says("as a guest");
    assert!(!traces.iter().any(|trace| is_on_disk(&home, trace)));

    other.finish("giveup\n").succeeds();
    assert_eq!(
        (
            home.json(&["players"]).len(),
            home.json(&["history"]).len(),
            home.json(&["scores"]).len()
        ),
        (1, 2, 0)
    );
}

#[test]
fn a_player_forgotten_elsewhere_is_not_written_back() {
    let home = Home::new();
    let mut parlor = home.start();
    parlor.exchange(&(registration("Quetzal") + "guess\n"), "guess> ");
    home.run(&["forget", "Quetzal", "--yes"], "").succeeds();
    parlor
        .finish("50\nmastermind\n")
        .fails(1, "erased it")
        .says("has been erased, so you are now a guest");
    assert!(!is_on_disk(&home, "Quetzal"));
}

#[test]
fn a_form_that_was_open_elsewhere_does_not_bring_a_player_back() {
    let home = Home::new();
    let mut parlor = home.start();
    parlor.exchange(&(registration("Quetzal") + "register --edit\n2\n44\n"), "register> 44\n");
    home.run(&["forget", "Quetzal", "--yes"], "").succeeds();
    parlor.finish("ok\n").fails(1, "erased while the form was open");
    assert!(!is_on_disk(&home, "Quetzal"));
}

#[test]
fn forget_waits_its_turn_beside_a_fast_script() {
    let names: Vec<_> = (0..16).map(|number| format!("Quetzal{number}x")).collect();
    let home = Home::with_players(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let mut busy = home.start();
    thread::scope(|scope| {
        let forgetting = scope.spawn(|| {
            for name in &names {
                home.run(&["forget", name, "--yes"], "").succeeds();
                assert!(!is_on_disk(&home, name));
            }
        });
        while !forgetting.is_finished() {
            busy.exchange(&("guess 1 1\n1\n".repeat(100) + "seed 1\n"), "The seed is 1.");
        }
    });
    busy.finish("").succeeds();
}

#[test]
fn an_erasure_that_was_cut_short_is_completed_by_a_later_run() {
    for command in [&["forget", "Quetzal", "--yes"][..], &["scores"]] {
        let home = Home::with_players(&["Quetzal"]);
        // The store as `forget` leaves it between erasing the rows and rewriting the file.
        let erase = "PRAGMA secure_delete = OFF; DELETE FROM players WHERE id = 1; INSERT INTO purges_due DEFAULT VALUES";
        rusqlite::Connection::open(home.store()).unwrap().execute_batch(erase).unwrap();
        assert!(is_on_disk(&home, "Quetzal"));
        home.run(command, "").succeeds();
        assert!(!is_on_disk(&home, "Quetzal"));
    }
}

#[cfg(unix)]
#[test]
fn files_are_readable_by_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    home.sh("umask 0; parlor --record tape.txt", registration("Ada")).succeeds();
    let mut parlor = home.start();
    parlor.exchange("guess\n", "guess> ");
    let mode = |name| fs::metadata(home.path(name)).unwrap().permissions().mode() & 0o777;
    let files = ["data", "data/parlor.db", "data/parlor.db-wal", "data/parlor.db-shm", "tape.txt"];
    assert_eq!(files.map(mode), [0o700, 0o600, 0o600, 0o600, 0o600]);
    parlor.kill();
}
