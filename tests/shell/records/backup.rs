//! `backup`: a sound, private copy in one file, which replaces nothing unasked.

use std::fs;

use crate::formats::{assert_whole, home_of_format, next_day, zero_page};
use crate::support::Home;

fn files_in(home: &Home, dir: &str) -> Vec<String> {
    let names = fs::read_dir(home.path(dir)).unwrap().map(|file| file.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_backup_is_one_private_file_that_is_itself_a_store() {
    let home = home_of_format(2);
    home.run(&["backup", "a b?#%.db"], "").succeeds().says("2 players, 11 games and 2 matches");
    assert_eq!(files_in(&home, ""), ["a b?#%.db", "data"]);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(home.path("a b?#%.db").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    let copy = Home::new();
    copy.write("data/parlor.db", fs::read(home.path("a b?#%.db")).unwrap());
    assert_whole(2, |command| next_day(&copy, command));
    copy.script("guess 1 1\n1\n").succeeds();
}

#[test]
fn a_backup_has_what_another_parlor_has_just_saved() {
    let home = Home::new();
    let mut other = home.start();
    other.exchange("guess 1 1\n1\nguess --secret 9\n1\n", "Too low");
    home.run(&["backup", "copy"], "").succeeds().says("2 games");
    other.finish("9\n").succeeds();
    home.run(&["--data-dir", "new", "merge", "copy"], "").succeeds().says("2 games");
}

#[test]
fn nothing_is_replaced_without_force_and_the_store_never() {
    let home = Home::new();
    home.write("notes", "mine");
    home.run(&["backup", "notes", "--force"], "").fails(1, "no records yet");
    home.script("guess 1 1\n1\nbackup notes\n").fails(1, "add --force");
    assert_eq!(fs::read(home.path("notes")).unwrap(), b"mine");
    home.run(&["backup", "notes", "--force"], "").succeeds();
    assert!(fs::read(home.path("notes")).unwrap().starts_with(b"SQLite"));

    for own in ["data/parlor.db", "data/../data/parlor.db-wal", "data/parlor.db-shm"] {
        home.run(&["backup", own, "--force"], "").fails(1, "part of the store");
        home.run(&["merge", own], "").fails(1, "part of the store");
    }
    home.run(&["backup", "data", "--force"], "").fails(1, "not an ordinary file");
    home.run(&["backup", "nowhere/copy"], "").fails(1, "nowhere");
    assert_eq!(files_in(&home, ""), ["data", "notes"]);
    assert_eq!(files_in(&home, "data"), ["parlor.db"]);
}

#[test]
fn a_store_that_is_in_use_is_not_replaced() {
    let (home, other) = (Home::with_players(&["Ann"]), Home::new());
    let mut parlor = other.start();
    parlor.exchange("guess\n", "guess> ");
    home.run(&["backup", other.store().to_str().unwrap(), "--force"], "").fails(1, "in use");
    parlor.finish("").succeeds();
}

#[test]
fn a_damaged_store_does_not_replace_a_good_backup() {
    let home = home_of_format(2);
    home.run(&["backup", "copy"], "").succeeds();
    let good = fs::read(home.path("copy")).unwrap();
    zero_page(&home, "moves");
    home.run(&["backup", "copy", "--force"], "").fails(1, "damaged");
    assert!(fs::read(home.path("copy")).unwrap() == good);
    assert_eq!(files_in(&home, ""), ["copy", "data"]);
}

#[cfg(unix)]
#[test]
fn a_backup_that_runs_out_of_room_leaves_nothing_behind() {
    let home = crate::formats::home_with_old_games(20_000);
    home.run(&["scores"], "").succeeds();
    home.sh("ulimit -f 200; parlor backup copy", "").fails(1, "cannot back up to copy");
    assert_eq!(files_in(&home, ""), ["data"]);
}
