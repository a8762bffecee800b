//! Measures saving, exporting and merging games, and whether a long history slows anything down.

mod support;

use std::cmp::Ordering;
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use parlor::random::Dice;
use support::{duration, measure, parlor, program, race, row, table};
use tempfile::TempDir;

const REGISTER: &str = "register\nAda\n36\nteal\njazz\nother\nnone\n\n\n\n\n\nok\n";

fn main() -> Result<()> {
    // Not the system's temporary directory, which may be in memory rather than on a disk.
    let work = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
    let [small, large, empty] = ["small", "large", "empty"].map(|name| work.path().join(name));
    saving(&small, &large)?;
    reading(&empty, &large)?;
    traveling(&small, &large, &work.path().join("merged"))
}

fn saving(small: &Path, large: &Path) -> Result<()> {
    let (few, moves) = games(10_000)?;
    let (many, _) = games(100_000)?;
    let inserts = "INSERT INTO moves VALUES ('50');\n".repeat(moves);
    let sql = format!(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE moves (move);\n{inserts}"
    );
    let afresh = |dir: &Path, script: &str| {
        fs::remove_dir_all(dir).ok();
        piped(parlor(&["--bail"]), dir, script)
    };
    let sqlite = || {
        let mut command = piped(program("sqlite3", &["peer.db"]), small, &sql)?;
        command.current_dir(small);
        Ok(command)
    };
    let [ours, peer, tenfold] =
        race(3, [&|| afresh(small, &few), &sqlite, &|| afresh(large, &many)])?;

    table(&["Saving", "Time", "Beside", "Time", "Ratio"])?;
    let compare = |work: &str, ours: f64, beside: &str, theirs: f64| {
        row(&[&work, &duration(ours), &beside, &duration(theirs), &format!("{:.1}", ours / theirs)])
    };
    let work = format!("10,000 games, {moves} moves");
    compare(&work, ours.seconds, "sqlite3, one bare insert a move", peer.seconds)?;
    compare("100,000 games", tenfold.seconds, "10,000 games", ours.seconds)
}

fn reading(empty: &Path, large: &Path) -> Result<()> {
    // `resume` needs a game to find, so even the empty store gets a player and one game.
    measure(piped(parlor(&[]), empty, &format!("{REGISTER}mastermind\n"))?)?;
    measure(piped(parlor(&[]), large, "mastermind\n")?)?;

    table(&["Command", "Empty store", "100,000 games", "Ratio"])?;
    for (name, script) in [
        ("start-up", ""),
        ("resume", "resume\n"),
        ("start a game", "guess\ngiveup\n"),
        ("scores", "scores\n"),
        ("progress", "progress\n"),
    ] {
        let run = |dir| piped(parlor(&[]), dir, script);
        let [new, old] = race(101, [&|| run(empty), &|| run(large)])?;
        let ratio = old.seconds / new.seconds;
        row(&[&name, &duration(new.seconds), &duration(old.seconds), &format!("{ratio:.2}")])?;
    }
    Ok(())
}

fn traveling(small: &Path, large: &Path, merged: &Path) -> Result<()> {
    table(&["Games", "Work", "Time", "Beside the export", "Peak memory"])?;
    for (games, dir) in [("10,000", small), ("100,000", large)] {
        let backup = dir.with_extension("db").display().to_string();
        let export = || piped(parlor(&["history", "--format", "json"]), dir, "");
        let back_up = || piped(parlor(&["backup", &backup, "--force"]), dir, "");
        let merge = || piped(parlor(&["merge", &backup]), merged, "");
        // The store has a game of its own, so that the merge must look for replays.
        let merge_anew = || {
            fs::remove_dir_all(merged).ok();
            measure(piped(parlor(&[]), merged, "guess\ngiveup\n")?)?;
            merge()
        };
        let costs = race(3, [&export, &back_up, &merge_anew, &merge])?;
        let works = ["`history --format json`", "`backup`", "`merge`", "`merge` again"];
        for (work, cost) in works.iter().zip(costs) {
            let ratio = format!("{:.1}", cost.seconds / costs[0].seconds);
            row(&[
                &games,
                work,
                &duration(cost.seconds),
                &ratio,
                &format!("{:.0} MB", cost.peak_mb),
            ])?;
        }
    }
    Ok(())
}

/// A script in which a registered player wins ranked games by bisection, and its number of moves.
fn games(count: usize) -> Result<(String, usize)> {
    let mut dice = Dice::seeded(1);
    let mut script = format!("{REGISTER}seed 1\n");
    let mut moves = 0;
    for _ in 0..count {
        script += "guess\n";
        let secret = 1 + dice.up_to(99) as i64;
        let (mut low, mut high) = (1, 100);
        loop {
            let guess = i64::midpoint(low, high);
            writeln!(script, "{guess}")?;
            moves += 1;
            match guess.cmp(&secret) {
                Ordering::Less => low = guess + 1,
                Ordering::Greater => high = guess - 1,
                Ordering::Equal => break,
            }
        }
    }
    Ok((script, moves))
}

/// `command` with `script` as its input and `dir` as its data directory.
fn piped(mut command: Command, dir: &Path, script: &str) -> Result<Command> {
    let file: PathBuf = dir.with_extension("txt");
    fs::write(&file, script)?;
    command.env("PARLOR_DATA_DIR", dir).stdin(File::open(file)?);
    Ok(command)
}
