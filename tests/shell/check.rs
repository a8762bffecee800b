//! `check`: what passes, what fails and how, and what `--update` writes.

use std::fs;

use crate::support::{Home, Run};

fn check(transcript: impl AsRef<[u8]>) -> Run {
    let home = Home::new();
    home.write("t.txt", transcript);
    home.run(&["check", "t.txt"], "")
}

/// What `--update` makes of a file, which must then pass.
fn updated(name: &str, text: &str) -> String {
    let home = Home::new();
    home.write(name, text);
    home.run(&["check", "--update", name], "").succeeds().says(": updated");
    home.run(&["check", name], "").succeeds().says(": ok");
    fs::read_to_string(home.path(name)).unwrap()
}

#[cfg(unix)]
#[test]
fn the_output_of_any_script_is_a_test() {
    let registration = crate::support::registration("Ada");
    for script in [
        "seed 7\nguess\n50\nabc\nquit\nresume\ngiveup\nhistory\nhangman --daily\ngiveup\n",
        "# errors and warnings\n\nchess\nwords nowhere.txt\npirate my --flair\nprimes 1 10",
        "pirate\nguess> 5\nparlor> quit\n...\n[..]\n\n  my  \n\u{1b}[2J\n\n",
        "pirate --file script.txt\n\nparlor> primes 1 10\nsecret>\n",
        "primes 1 10\nquit\nprimes 1 20\n",
        "help\nguess --secret\n",
        "register\nAda\n\n",
        "guess 1 1\n1\njoin Ann\nguess 1 1\n1\n",
        &registration,
    ] {
        for options in ["--no-save", ""] {
            let home = Home::new();
            home.write("script.txt", script);
            home.sh(&format!("parlor {options} < script.txt > t.txt 2>&1"), "");
            home.run(&["check", "t.txt"], "").succeeds().says("t.txt: ok");
        }
    }
}

#[test]
fn a_failure_shows_a_diff_with_the_file_and_line() {
    let run = check("parlor> primes 1 6\n2\n4\n5\n").fails(1, "t.txt:3: the output differs");
    run.says("@@ -1,4 +1,4 @@\n parlor> primes 1 6\n 2\n-4\n+3\n 5\n");
}

#[test]
fn missing_output_extra_output_and_a_wrong_prompt_all_fail() {
    for (transcript, line) in [
        ("parlor> primes 1 4\n2\n", 3),
        ("parlor> primes 1 4\n2\n3\n5\n", 4),
        ("parlor> primes 1 4\n...\nguess> primes 1 4\n...\n", 3),
        ("parlor> primes 1 4\n...\nguess>\n", 3),
        ("parlor> primes 1 4\n[..]\n", 3),
        ("Welcome\nparlor> primes 1 4\n...\n", 1),
    ] {
        check(transcript).fails(1, &format!("t.txt:{line}: "));
    }
}

#[test]
fn a_file_may_be_saved_by_any_editor() {
    let text = "\u{feff}parlor> pirate my Zoë \r\nme Zoë  \r\nparlor>\r\n\r\n";
    check(text).succeeds();
    check(Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).succeeds();
}

#[test]
fn each_file_starts_empty_finds_files_beside_itself_and_saves_nothing() {
    let home = Home::new();
    home.write("tests/pets.txt", "cat\n");
    let game = "parlor> hangman --words pets.txt\n...\nhangman> word cat\n...\nCorrect![..]\n...\n";
    let history = "parlor> history --format csv\n[..]\nhangman,[..],2030-01-02T03:04:05Z,[..]\n";
    home.write("tests/t.txt", format!("{game}{history}"));
    home.write("data/pirate.txt", "my|mine\n");
    home.write("own.txt", "parlor> pirate my\nme\n");

    let mut command = home.command(&["check", "tests/t.txt", "tests/t.txt", "own.txt"]);
    command.env_remove("PARLOR_NOW");
    assert_eq!(
        Run::of(command, "").succeeds().out,
        "tests/t.txt: ok\n".repeat(2) + "own.txt: ok\n"
    );
    assert_eq!(fs::read_dir(home.path("data")).unwrap().count(), 1);
}

#[test]
fn the_shell_goes_on_as_it_was_after_a_check() {
    let home = Home::new();
    home.write("tests/t.txt", "parlor> guess\nGuess a number between 1 and 100.\n");
    home.write("note.txt", "my friend\n");
    let run = home.run(&["--color", "always"], "check tests/t.txt\npirate --file note.txt\n");
    run.succeeds().says("t.txt: ok\n\u{1b}[").says("me matey");
}

#[test]
fn a_failure_does_not_stop_the_other_files() {
    let home = Home::new();
    home.write("good.txt", "parlor> factor 6\n6: 2 3\n");
    home.run(&["check", "missing.txt", "good.txt"], "")
        .fails(1, "missing.txt")
        .says("good.txt: ok");
}

#[test]
fn a_file_with_nothing_to_run_is_an_error() {
    for text in ["", "primes 1 10\n", "parlor>\nparlor> # soon\n", "ann> hello\n"] {
        check(text).fails(1, "t.txt has nothing to run");
    }
}

#[test]
fn a_secret_is_written_after_its_prompt() {
    let game = |secret| {
        format!(
            "parlor> guess --secret\n...\nsecret> {secret}\n...\nguess> 62\nCorrect![..]\n...\n"
        )
    };
    check(game("62")).succeeds();
    check(game("")).fails(1, "t.txt:3: a secret is never shown, so write it in");
    assert!(updated("t.txt", "parlor> guess --secret\nsecret> 62\n").contains("\nsecret> 62\n"));
}

#[test]
fn without_a_seed_the_secrets_are_the_same_each_time() {
    let transcript = updated("t.txt", "parlor> guess 1 1e15\nguess> giveup\n");
    check(transcript.replace("was ", "was 1")).fails(1, "differs").says("With no seed");

    let home = Home::new();
    home.write("t.txt", home.run(&["--seed", "7"], "guess 1 1e15\ngiveup\n").out);
    home.run(&["check", "t.txt", "--seed", "7"], "").succeeds();
}

#[test]
fn updating_keeps_the_wildcards_that_still_match() {
    let old = "parlor> primes 1 20\n1\n...\n1[..]\nguess> factor 6 7\n5[..]\n7[..]\n";
    let new = "parlor> primes 1 20\n2\n...\n1[..]\nparlor> factor 6 7\n6: 2 3\n7[..]\n";
    assert_eq!(updated("t.txt", old), new);
    assert_eq!(updated("t.txt", &old.replace('\n', "\r\n")), new.replace('\n', "\r\n"));
}

#[test]
fn input_after_the_shell_has_quit_is_an_error_and_is_never_lost() {
    let (home, text) = (Home::new(), "parlor> quit\nparlor> factor 6\n6: 2 3\n");
    home.write("t.txt", text);
    home.run(&["check", "--update", "t.txt"], "").fails(1, "t.txt:2: this line is never typed");
    assert_eq!(fs::read_to_string(home.path("t.txt")).unwrap(), text);
}

#[test]
fn the_blocks_of_a_markdown_page_share_a_store() {
    let page = |last| {
        format!(
            "Type at parlor> like so:\n\n```\nparlor> guess --secret 7\n...\n```\n\n```sh\nls\n```\n\n\
            - Later:\n  ```console\n  parlor> resume\n  ...\n  guess> 9\n  {last}\n  ```\nThe end.\n"
        )
    };
    assert_eq!(updated("page.md", &page("No.")), page("Too high. Guess a number between 1 and 8."));
}

#[test]
fn output_that_would_close_its_block_is_not_written_into_it() {
    let (home, page) = (Home::new(), "```\nparlor> pirate ```\n```\n");
    home.write("page.md", page);
    home.run(&["check", "--update", "page.md"], "").fails(1, "page.md:1: the output would close");
    assert_eq!(fs::read_to_string(home.path("page.md")).unwrap(), page);
}

#[test]
fn notes_between_steps_pass_and_stay() {
    let file = |six| {
        format!(
            "# Factors\n\nparlor> factor 6\n{six}\n\n# A prime\n  # indented\nparlor> factor 7\n7: 7\n\
            # That is all\nparlor>\n\n# The end\n"
        )
    };
    check(file("6: 2 3")).succeeds();
    assert_eq!(updated("t.txt", &file("6: 6")), file("6: 2 3"));
    check("parlor> quit\n# Done\n").succeeds();
    check("parlor> pirate # my\nparlor>\n").fails(1, "t.txt:2: the output differs");
}

#[test]
fn updating_shows_all_that_it_changes() {
    let home = Home::new();
    home.write("t.txt", "parlor> primes 1 2000\n1\n");
    let run = home.run(&["check", "--update", "t.txt"], "").succeeds();
    run.says("\n-1\n+2\n").says("\n+1999\nt.txt: updated\n");
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn updating_keeps_permissions_and_links() {
    let home = Home::new();
    home.write("t.txt", "parlor> factor 6\n");
    let line =
        "chmod 664 t.txt; ln -s t.txt link; parlor check --update link; ls -l t.txt; cat t.txt";
    home.sh(line, "").succeeds().says("-rw-rw-r--").says("t.txt\nparlor> factor 6\n6: 2 3\n");
}

#[test]
fn a_transcript_changes_no_file() {
    let home = Home::new();
    let (stale, elsewhere) = ("parlor> factor 6\n", home.path("far.db").display().to_string());
    home.write("p.txt", "precious\n");
    home.write("stale.txt", stale);
    home.write(
        "t.txt",
        format!(
            "parlor> join Ann\n...\n\
            parlor> backup p.txt\nerror: [..]\n\
            parlor> backup p.txt --force\nBacked up 1 player[..] to p.txt.\n\
            parlor> backup '{elsewhere}'\nBacked up [..]\n\
            parlor> backup '{elsewhere}'\nerror: [..]\n\
            parlor> merge p.txt\nAdded nothing[..]p.txt[..]\n\
            parlor> check --update stale.txt\n...\nstale.txt: updated\n"
        ),
    );
    home.run(&["check", "t.txt"], "").succeeds();
    assert_eq!(fs::read_to_string(home.path("p.txt")).unwrap(), "precious\n");
    assert_eq!(fs::read_to_string(home.path("stale.txt")).unwrap(), stale);
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 3);
}

#[test]
fn a_transcript_must_be_what_one_real_run_prints() {
    let game = |farewell| format!("parlor> guess\n...\nguess> quit\n{farewell}[..]\n");
    let (saved, kept) = (game("Game saved."), game("Game kept until Parlor ends."));
    check(&saved).succeeds();
    check(&kept).succeeds();
    check(saved + &kept).fails(1, "differs");
    assert!(updated("t.txt", &game("Bye.")).contains("Game saved."));
}

#[test]
fn adding_a_step_breaks_no_later_error() {
    let transcript = updated("t.txt", "parlor> chess\n");
    assert!(transcript.contains("error: line 1: "));
    check(format!("parlor> factor 6\n6: 2 3\n{transcript}")).succeeds();
}

#[cfg(unix)]
#[test]
fn a_daily_game_is_replayed_on_the_day_that_it_was_played() {
    let line = "export TZ=EST5; parlor --no-save > test.txt 2>&1; parlor check test.txt";
    Home::new().sh(line, "daily guess\ngiveup\n").succeeds().says("test.txt: ok");
}

#[test]
fn every_block_with_a_prompt_is_run_and_can_be_updated() {
    for page in [
        "```\n# A note\nparlor> factor 6\nANSWER\n```\n",
        "```\n\nparlor> factor 6\nANSWER\n```\n",
        "```console\n$ parlor\nparlor> factor 6\nANSWER\n```\n",
        "> ```\n> parlor> factor 6\n> ANSWER\n>\n> # A note\n> ```\n",
        "- ~~~\n  parlor> factor 6\n  ANSWER\n  ~~~\n",
        "    parlor> factor 6\n    ANSWER\n",
    ] {
        let page = |answer| format!("```\nparlor> quit\n```\n\n{}", page.replace("ANSWER", answer));
        assert_eq!(updated("page.md", &page("6: 6")), page("6: 2 3"));
    }
}

#[test]
fn a_folder_stands_for_the_transcripts_in_it() {
    let (home, good) = (Home::new(), "parlor> factor 6\n6: 2 3\n");
    home.write("tests/b.golden", good);
    home.write("tests/a/page.md", format!("```\n{good}```\n"));
    home.write("tests/.draft.txt", "parlor> factor 6\n");
    home.write("tests/lists/words.txt", b"caf\xe9\n");
    home.write("tests/lists/script.txt", "factor 6\n");
    let run = home.run(&["check", "tests"], "").succeeds();
    assert_eq!(run.out.replace('\\', "/"), "tests/a/page.md: ok\ntests/b.golden: ok\n");

    home.run(&["check", "tests/lists"], "").fails(1, "lists has nothing to run");
    home.write("tests/a.txt", b"parlor> pirate caf\xe9\n");
    home.run(&["check", "tests"], "").fails(1, "a.txt is not UTF-8").says("b.golden: ok");
}

#[test]
fn endless_work_is_refused() {
    check("parlor> check t.txt\nerror: line 1: cannot check t.txt: it checks itself\n").succeeds();
    check("parlor> primes 1 1e15\n...\n").fails(1, "t.txt:1: the output is over 4 MiB");
    check("parlor> seed 1\n".repeat(300_000)).fails(1, "t.txt is over 4 MiB");
}

#[cfg(unix)]
#[test]
fn ctrl_c_cancels_the_whole_check() {
    let (home, text) = (Home::new(), "parlor> primes 1 1e18 --count\n".repeat(2));
    home.write("t.txt", &text);
    let mut terminal = crate::pty::Terminal::shell(&home);
    terminal.send("check --update t.txt t.txt\r").shows("%");
    terminal.send(crate::pty::CTRL_C).shows("Canceled.").at("parlor> ");
    assert_eq!(fs::read_to_string(home.path("t.txt")).unwrap(), text);
}
