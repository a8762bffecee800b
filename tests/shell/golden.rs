//! Runs `parlor check` on the examples' transcripts and on the manual.
//!
//! `PARLOR_BLESS=1 cargo test --test shell golden` updates them all.

use std::fs;
use std::path::Path;

use crate::support::{Home, Run, assert_golden, is_blessing, project_file};

/// The name and the text of each file in `dir` that has this extension.
fn files(dir: &str, extension: &str) -> Vec<(String, String)> {
    let paths = fs::read_dir(project_file(dir)).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| {
        (path.file_name().unwrap().display().to_string(), fs::read_to_string(path).unwrap())
    };
    paths
        .filter(|path| path.extension() == Some(extension.as_ref()))
        .map(|path| read(&path))
        .collect()
}

/// A home with the files that examples read, where they are in the project.
fn home_with_lists() -> Home {
    let home = Home::new();
    for file in fs::read_dir(project_file("examples/lists")).unwrap().map(Result::unwrap) {
        let name = format!("examples/lists/{}", file.file_name().display());
        home.write(&name, fs::read(file.path()).unwrap());
    }
    home
}

/// Checks an example's transcript, and gives it as it ought to read. It runs as a copy in a home of
/// its own, which stands for the top of the project.
fn checked(name: &str, text: &str) -> String {
    let home = home_with_lists();
    home.write(name, text);
    home.run(&[&["--no-save", "check", name], update_option()].concat(), "").succeeds();
    fs::read_to_string(home.path(name)).unwrap()
}

fn update_option() -> &'static [&'static str] {
    if is_blessing() { &["--update"] } else { &[] }
}

#[test]
fn examples_match_their_transcripts() {
    let examples = files("examples", "txt");
    for (name, script) in &examples {
        let golden = project_file("tests/golden").join(name);
        let mut transcript = fs::read_to_string(&golden).unwrap_or_default();
        let typed = transcript.lines().filter_map(|line| line.split_once("> "));
        let typed = typed.filter(|(prompt, _)| prompt.chars().all(|c| c.is_ascii_lowercase()));
        let typed: Vec<_> =
            typed.filter(|(prompt, _)| !prompt.is_empty()).map(|(_, line)| line).collect();
        if typed.strip_suffix(&[""]).unwrap_or(&typed) != Vec::from_iter(script.lines()) {
            assert!(is_blessing(), "examples/{name} has changed, so update its transcript");
            // Updating puts each prompt right, and fills in the output.
            transcript =
                script.lines().chain([""]).map(|line| format!("parlor> {line}\n")).collect();
        }
        let transcript = checked(name, &transcript);
        assert!(!transcript.contains("\nerror: "), "a command fails in {name}:\n{transcript}");
        assert_golden(&golden, &transcript);
    }
    assert_eq!(files("tests/golden", "txt").len(), examples.len(), "a transcript has no example");
}

/// The path from the top of the project, and the text, of each page of the manual.
fn pages() -> Vec<(String, String)> {
    let docs = files("docs", "md").into_iter().map(|(name, page)| (format!("docs/{name}"), page));
    let readme = fs::read_to_string(project_file("README.md")).unwrap();
    docs.chain([("README.md".into(), readme)]).collect()
}

/// One test does both kinds of block, since both rewrite the pages when they are blessed.
#[test]
fn the_manual_shows_real_transcripts() {
    let home = Home::new();
    let mut check = home.command(&["check"]);
    check.current_dir(project_file("")).env_remove("PARLOR_NOW");
    check.args(update_option()).args(pages().into_iter().map(|(path, _)| path));
    Run::of(check, "").succeeds();

    #[cfg(unix)]
    for (path, page) in pages() {
        assert_golden(&project_file(&path), &with_command_lines_run(&page));
    }
}

/// `page` with the real output of each block that opens with `$ `. Those blocks share a home.
#[cfg(unix)]
fn with_command_lines_run(page: &str) -> String {
    let home = home_with_lists();
    let run = |line: &str| format!("$ {line}\n{}", home.sh(&format!("exec 2>&1; {line}"), "").out);
    let mut parts: Vec<_> = page.split("```").map(String::from).collect();
    for block in parts.iter_mut().filter(|block| block.starts_with("console\n$ ")) {
        let screen: String =
            block.lines().filter_map(|line| line.strip_prefix("$ ")).map(run).collect();
        *block = ["console"]
            .into_iter()
            .chain(screen.lines())
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect();
    }
    parts.join("```")
}

#[test]
fn every_command_has_an_example() {
    let help = Home::new().script("help all\n").out;
    let examples: String = files("examples", "txt").into_iter().map(|(_, script)| script).collect();
    let commands: Vec<_> =
        help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"hangman"));
    // An example of `licenses` would only be a second copy of the notices.
    for command in commands.into_iter().filter(|&command| command != "licenses") {
        assert!(
            examples.lines().any(|line| line.split(' ').next() == Some(command)),
            "no example uses {command}"
        );
    }
}
