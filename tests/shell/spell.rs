//! `spell`: its dialogue, and which words it asks for on which day.

use serde_json::json;

use crate::support::{Home, Run, columns};

fn home_with(list: &str) -> Home {
    let home = Home::with_players(&["Ann"]);
    home.write("list.txt", list);
    home.script("login Ann\n").succeeds();
    home
}

/// Runs `script` on a day of January 2030.
fn on_day(home: &Home, day: u32, script: &str) -> Run {
    let mut command = home.command(&[]);
    command.env("PARLOR_NOW", format!("2030-01-{day:02}T12:00:00Z"));
    Run::of(command, script).succeeds()
}

#[test]
fn a_clue_is_blanked_and_gives_the_first_letter() {
    let home = home_with("word,clue\nOtter,Otters swim.\nhotel,hotel\n");
    let run = home.script("spell --words list.txt\nOTTER\nhotel\n").succeeds();
    let run = run.says("Clue: ___s swim.\nIt starts with O.\nspell> OTTER\nCorrect!");
    assert_eq!(run.after("Look: "), ["hotel"], "a clue that is only the word is no clue");
    let run = home.script("spell --words list.txt --look\n").never_says("Clue");
    assert_eq!(run.after("Look: "), ["Otter"]);
}

#[test]
fn a_missed_word_is_marked_asked_again_and_brought_back_but_stays_missed() {
    let home = home_with("separate\ncafé\n");
    let run =
        home.script("spell --words list.txt\nseperate\nseparate\nCAFÉ\nseparate\n").succeeds();
    let run =
        run.says("  It is:     separate\n                ^\n").says("You spelled 1 of 2 words");
    assert_eq!(run.after("Look: "), ["separate", "café", "separate"]);
    assert_eq!(
        columns(&home.json(&["progress", "list.txt"]), &["state", "tries", "last_typed"]),
        json!([["missed", 1, "seperate"], ["learned", 1, "CAFÉ"]])
    );
}

#[test]
fn a_miss_counts_even_if_the_player_then_leaves() {
    let home = home_with("weird\nyacht\nzebra\n");
    home.script("spell --words list.txt\ngiveup\nyot\nquit\n").succeeds().says("It is weird.");
    let states = columns(&home.json(&["progress", "list.txt"]), &["state"]);
    assert_eq!(states, json!([["missed"], ["missed"], ["unseen"]]));
}

#[test]
fn a_sitting_resumes_in_a_later_run_without_its_list() {
    let home = home_with("weird\nyacht\n");
    home.script("spell --words list.txt\nwierd\nweird\nquit\n").succeeds();
    std::fs::remove_file(home.path("list.txt")).unwrap();
    let run = home.script("resume\nyacht\nweird\n").succeeds().says("Word 2 of 2");
    run.says("To work on: weird.");
}

#[test]
fn a_word_that_is_also_a_keyword_can_be_spelled() {
    let words = ["help", "quit", "exit", "give up", "hint", "board", "register", "undo", "guess"];
    let home = home_with(&words.join("\n"));
    let run = home.script(format!("spell --words list.txt\n{}\n", words.join("\n"))).succeeds();
    run.says("You spelled 9 of 9 words");
}

#[test]
fn a_line_that_is_no_word_costs_nothing() {
    let home = home_with("ox\n");
    let script = format!("spell --words list.txt\n\n42\n{}\nhelp\nox\n", "o".repeat(99));
    home.script(script).succeeds().says("no letters").says("too long").says("You spelled 1 of 1");
}

#[test]
fn a_sitting_is_ten_words_and_the_next_takes_the_missed_and_then_the_new() {
    let words: Vec<_> = ('a'..='l').map(|letter| format!("{letter}ox")).collect();
    let home = home_with(&words.join("\n"));
    home.write("more.txt", "kox\nzox\n");
    let answers = format!("{}\ngiveup\njox\n", words[..9].join("\n"));
    home.script(format!("spell --words list.txt\n{answers}")).succeeds().says("9 of 10 words");
    let run =
        home.script("spell --words list.txt --words more.txt --count 5\njox\nkox\nlox\nzox\n");
    assert_eq!(run.after("Look: "), ["jox", "kox", "lox", "zox", "aox"]);
}

#[test]
fn with_no_list_a_word_is_due_after_1_3_7_and_21_days() {
    let home = home_with("Zyzzyva\n");
    on_day(&home, 1, "spell --words list.txt\nzyzzyva\n");
    let is_asked = |day: &u32| {
        let is_asked = on_day(&home, *day, "spell --count 1\n").after("Look: ") == ["Zyzzyva"];
        if is_asked {
            on_day(&home, *day, "resume\nzyzzyva\n").says("Correct!");
        }
        is_asked
    };
    let days: Vec<_> = [1, 2, 3, 4, 5, 11, 12, 13, 31].into_iter().filter(is_asked).collect();
    assert_eq!(days, [2, 5, 12]);
}

#[test]
fn with_no_list_missed_words_come_first_even_from_a_merge_and_then_built_in_ones() {
    let (home, desk) = (home_with("yacht\nweird\n"), Home::new());
    on_day(&home, 1, "spell --words list.txt\nyacht\nwierd\nweird\nweird\n");
    desk.run(&["merge", home.store().to_str().unwrap()], "").succeeds();
    let run = on_day(&desk, 2, "login Ann\nspell\nweird\nyacht\n").says("Word 3 of 10.\nClue: ");
    assert_eq!(run.after("Look: "), ["weird", "yacht"]);
}

#[test]
fn a_guests_words_last_for_the_run() {
    let home = Home::new();
    home.write("list.txt", "ox\nyak\n");
    let sitting = "spell --words list.txt --count 1\n";
    let run = home.script(format!("{sitting}ox\nagain\n")).says("You are a guest");
    assert_eq!(run.after("Look: "), ["ox", "yak"]);
    assert_eq!(home.script(sitting).after("Look: "), ["ox"]);
}

#[test]
fn spelling_is_in_the_history_but_not_on_the_scoreboard() {
    let home = home_with("ox\n");
    home.script("spell --words list.txt\nocks\nox\nox\n").succeeds();
    assert_eq!(
        columns(&home.json(&["history", "spell"]), &["outcome", "moves", "origin"]),
        json!([["won", ["ox"], "retried"], ["lost", ["ocks", "ox"], "asked"]])
    );
    assert!(home.json(&["scores"]).is_empty());
    let missed = home.json(&["scores", "spell", "--by", "word"]);
    assert_eq!(columns(&missed, &["word", "played", "missed"]), json!([["OX", 1, 1]]));
}

#[cfg(unix)]
#[test]
fn at_a_terminal_the_word_shows_until_the_first_key() {
    use crate::pty::{BACKSPACE, CTRL_C, Terminal, UP};

    let home = home_with("Zyzzyva\nyacht\n");
    let mut terminal = Terminal::shell(&home);
    terminal.enter("spell --words list.txt", "Zyzzyva", "spell> ");
    terminal
        .send(CTRL_C)
        .until("a second prompt", |screen| screen.contents().matches("spell>").count() == 2);
    terminal.shows("Zyzzyva").send("z").at("spell> z");
    terminal.until("no word", |screen| !screen.contents().contains("Zyzzyva"));
    terminal.send(BACKSPACE).at("spell> ").send("zy").at("spell> zy");
    assert!(!terminal.text().contains("Zyzzyva"), "{}", terminal.text());
    terminal.enter("zzyva", "yacht", "spell> ").send(UP).send("y").at("spell> y");
    terminal.enter("acht", "You spelled 2 of 2", "parlor> ").enter(
        "again",
        "Word 1 of 2",
        "spell> ",
    );
    terminal.until("no earlier answer", |screen| !screen.contents().contains("zyzzyva"));
}
