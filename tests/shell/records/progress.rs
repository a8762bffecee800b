//! `progress`, which goes by each word wherever it was played.

use serde_json::{Value, json};

use crate::formats::home_of_format;
use crate::support::{Home, columns};

/// The lines that play the next word of `list`. OX and XO are won, and words without an O are lost.
fn practice(list: &str) -> String {
    format!("hangman --words {list} --practice --misses 2\no\nx\n")
}

fn states(home: &Home, list: &str) -> Value {
    columns(&home.json(&["progress", list]), &["player", "word", "state", "tries"])
}

#[test]
fn the_export_has_a_row_for_each_player_and_word() {
    let home = Home::with_players(&["Bob", "Ann"]);
    home.write("week1.txt", "ox\nemu\n");
    home.script(format!("login Ann\n{}", practice("week1.txt").repeat(3))).succeeds();
    assert_eq!(
        states(&home, "week1.txt"),
        json!([
            ["Ann", "OX", "found", 1],
            ["Ann", "EMU", "missed", 2],
            ["Bob", "OX", "unseen", 0],
            ["Bob", "EMU", "unseen", 0]
        ])
    );
    home.run(&["progress", "week1.txt"], "").says(" 1 EMU (1)").says("Not started: Bob.");
}

#[test]
fn a_class_and_twenty_words_fit_80_columns() {
    let names: Vec<_> = (1..=25).map(|number| format!("Wilhelmina Vandersteen {number}")).collect();
    let home = Home::new();
    home.write("class.txt", names.join("\n"));
    home.write(
        "week1.txt",
        ('a'..='n').chain('p'..='u').map(|end| format!("embarrassin{end}\n")).collect::<String>(),
    );
    let games = names.iter().map(|name| format!("login {name}\n{}", practice("week1.txt")));
    home.script(format!("register --import class.txt\n{}", games.collect::<String>())).succeeds();
    let run = home.run(&["progress", "week1.txt"], "").succeeds();
    assert!(run.out.lines().all(|line| line.chars().count() <= 80), "{}", run.out);
    assert_eq!((run.after("Player").len(), run.after("Wilhel").len()), (1, 25));
}

#[test]
fn progress_belongs_to_the_word_whatever_list_or_options_dealt_it() {
    let home = Home::with_players(&["Ann"]);
    home.write("a/week1.txt", "ox\n");
    home.script("login Ann\nhangman --words a/week1.txt\no\nx\nhangman --secret emu\nword emu\n")
        .succeeds();
    home.write("b/renamed.txt", "emu\nOX\nyak\n");
    assert_eq!(
        states(&home, "b/renamed.txt"),
        json!([
            ["Ann", "EMU", "unseen", 0],
            ["Ann", "OX", "found", 1],
            ["Ann", "YAK", "unseen", 0]
        ])
    );
    home.run(&["hangman", "--words", "b/renamed.txt", "--practice"], "").says("Practice: 1 of 3");
}

#[test]
fn hangman_cannot_make_a_word_learned_or_undo_its_spelling() {
    let home = Home::with_players(&["Ann"]);
    home.write("ox.txt", "ox\n");
    let state_after = |script: &str| {
        home.script(format!("login Ann\n{script}")).succeeds();
        states(&home, "ox.txt")[0][2].clone()
    };
    let (win, loss) = ("hangman --words ox.txt\no\nx\n", "hangman --words ox.txt\ngiveup\n");
    assert_eq!(state_after("hangman --words ox.txt\nhint\no\nx\n"), "missed");
    assert_eq!(state_after(win), "found");
    assert_eq!(state_after("spell --words ox.txt\nocks\nox\nox\n"), "missed");
    assert_eq!(state_after(win), "missed");
    assert_eq!(state_after("spell --words ox.txt\nox\n"), "learned");
    assert_eq!(state_after(loss), "learned");
}

#[test]
fn todays_daily_word_is_not_given_away() {
    let home = Home::with_players(&["Ann"]);
    home.write("guesses.txt", "thunder\n");
    home.script("login Ann\ndaily hangman\nword thunder\n").succeeds().says("Correct!");
    assert_eq!(states(&home, "guesses.txt"), json!([["Ann", "THUNDER", "unseen", 0]]));
}

/// Six weeks, twelve pupils and three computers. Pupil N misspells the first word of week N.
#[test]
fn after_a_term_the_teacher_sees_who_cannot_spell_what() {
    let firsts = ["separate", "weird", "friend", "because", "rhythm", "island"];
    let pupils: Vec<_> =
        (1..=12).map(|number| format!("Wilhelmina Vandersteen {number}")).collect();
    let lists = |home: &Home| {
        for (week, first) in (1..).zip(firsts) {
            home.write(&format!("week{week}.txt"), format!("{first}\n{first}s\n"));
        }
    };
    let teacher = Home::new();
    lists(&teacher);
    teacher.write("class.txt", pupils.join("\n"));
    teacher.script("register --import class.txt\nbackup class.db\n").succeeds();
    for (desk_number, group) in Vec::from_iter((1..).zip(&pupils)).chunks(4).enumerate() {
        let desk = Home::new();
        lists(&desk);
        desk.run(&["merge", teacher.path("class.db").to_str().unwrap()], "").succeeds();
        let mut script = String::new();
        for (number, name) in group {
            script += &format!("login {name}\nhangman --words week1.txt\nq\ngiveup\n");
            for (week, word) in (1..).zip(firsts) {
                script += &format!("spell --words week{week}.txt\n");
                script += &match week == *number {
                    true => format!("{word}e\n{word}\n{word}s\n{word}\n"),
                    false => format!("{word}\n{word}s\n"),
                };
            }
        }
        desk.script(script).succeeds();
        let stick = teacher.path(&format!("desk{desk_number}.db"));
        desk.run(&["backup", stick.to_str().unwrap()], "").succeeds();
    }

    let report = teacher.script("merge desk*.db\nprogress week*.txt\n").succeeds();
    let report = report.out.split("progress week*.txt\n").nth(1).unwrap();
    assert!(report.lines().all(|line| line.chars().count() <= 80), "{report}");
    let cells = |line: &str| line.split_whitespace().skip(3).collect::<Vec<_>>().join(" ");
    let second = report.lines().find(|line| line.starts_with(&format!("{} ", pupils[1])));
    assert_eq!(second.map(cells).unwrap(), "2/2 1/2 2/2 2/2 2/2 2/2 1", "{report}");

    let own = teacher.script(format!("progress week*.txt --player \"{}\"\n", pupils[1])).succeeds();
    assert_eq!(
        own.after("WEIRD").concat().split_whitespace().collect::<Vec<_>>(),
        ["weirde", "1", "week2.txt"]
    );
    let rows = teacher.json(&["progress", "week*.txt", "--player", &pupils[1]]);
    assert_eq!(
        columns(&rows[2..4], &["word", "state", "list", "last_typed"]),
        json!([
            ["WEIRD", "missed", "week2.txt", "weirde"],
            ["WEIRDS", "learned", "week2.txt", "weirds"]
        ])
    );
    let rankings = columns(&teacher.json(&["scores", "hangman"]), &["settings"]);
    assert_eq!(rankings, json!(vec![["--words week1.txt"]; 12]));
}

#[test]
fn progress_comes_with_a_merge_and_from_format_2() {
    let (teacher, pupil) = (home_of_format(2), Home::with_players(&["Bob"]));
    teacher.write("lists/es.csv", "niño\nox\n");
    pupil.write("es.csv", "niño\nox\n");
    pupil
        .script(format!("login Bob\n{}", "hangman --words es.csv --practice\ngiveup\n".repeat(2)))
        .succeeds();
    teacher.run(&["merge", "--by-name", pupil.store().to_str().unwrap()], "").succeeds();
    assert_eq!(
        states(&teacher, "lists/es.csv"),
        json!([
            ["Ann", "NIÑO", "found", 1],
            ["Ann", "OX", "unseen", 0],
            ["Bob", "NIÑO", "missed", 1],
            ["Bob", "OX", "missed", 1]
        ])
    );
}

#[test]
fn with_no_list_it_is_a_line_for_each_player() {
    let home = Home::with_players(&["Ann", "Bob"]);
    home.write("koala.txt", "koala");
    home.script("login Bob\nhangman --words koala.txt\nword koala\n").succeeds();
    let left = home.json(&["words"]).len();
    assert_eq!(
        columns(&home.json(&["progress"]), &["player", "words_found", "words_left"]),
        json!([["Ann", 0, left], ["Bob", 1, left - 1]])
    );
    assert_eq!(home.run(&["progress"], "").after("Bob").len(), 1);
    home.run(&["progress", "--player", "Bob"], "")
        .says("has found 1 word")
        .says("Animals 1/")
        .never_says("%");
}
