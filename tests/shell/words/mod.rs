//! Word lists and vocabularies, as `words` shows them, and rosters as they are imported.

mod cases;
mod columns;
mod encodings;
mod formats;
mod lines;
mod sheets;
mod vocabularies;

use serde_json::json;

use crate::support::{Home, column, columns};

fn home_with(contents: impl AsRef<[u8]>) -> Home {
    let home = Home::new();
    home.write("list", contents);
    home
}

#[test]
fn the_first_line_names_the_encoding_format_and_columns() {
    let home =
        home_with(b"topic;word\nAnimal;\xEA\xEE\xF8\xEA\xE0\nAnimal;\xF1\xEE\xE1\xE0\xEA\xE0\n");
    let run = home.run(&["words", "list", "--limit", "1"], "");
    assert_eq!(
        run.out,
        "list: Windows-1251 (a guess), lines split at semicolons; titles on line 1; columns category,word; 2 words\n\
         Word   Category\nКОШКА  Animal\n...and 1 more.\n"
    );
    assert!(run.err.contains("list:2: read as Windows-1251"), "{}", run.err);
    let overruled = ["words", "list", "--encoding", "cp1251", "--columns", "-,word"];
    home.run(&overruled, "").succeeds().says("Windows-1251, lines").never_says("Animal");
}

#[test]
fn an_export_has_every_field_and_reads_back_the_same() {
    let home = home_with("Easy:\notter - swims, \"dives\"\nelm - a tree\n");
    let rows = home.json(&["words", "list"]);
    let otter =
        json!({"word": "OTTER", "clue": "swims, \"dives\"", "category": "Easy", "level": "easy"});
    assert_eq!((&rows[0], rows.len()), (&otter, 2));
    for format in ["csv", "json"] {
        home.write("copy", home.run(&["words", "list", "--format", format], "").succeeds().out);
        assert_eq!(home.json(&["words", "copy"]), rows);
    }
    home.write("list", "fig");
    assert_eq!(columns(&home.json(&["words", "list"]), &["clue", "level"]), json!([[null, null]]));
}

#[test]
fn with_no_file_the_built_in_words_are_listed() {
    let home = Home::new();
    let rows = home.json(&["words"]);
    assert!(rows.len() >= 1000 && rows.iter().all(|row| row["clue"].is_string()));
    assert_eq!(home.json(&["words", "--limit", "3"]), rows[..3]);
    home.run(&["words", "--columns", "word"], "").fails(2, "");
}

#[test]
fn a_vocabulary_is_listed_as_the_pirate_reads_it() {
    let home = home_with("ahoy,hello\navast,HELLO\nme,my\n");
    let options = ["--vocab", "list", "--columns", "translation,key"];
    let run = home.run(&[&["words", "--format", "csv"], &options[..]].concat(), "");
    assert_eq!(run.out, "key,translation\nhello,ahoy\nmy,me\n");
    let pirate = home.run(&[&["pirate"], &options[..], &["hello my"]].concat(), "");
    assert_eq!((&*pirate.out, &pirate.err), ("ahoy me\n", &run.err));
    assert!(run.err.contains("list:2: skipped: a duplicate"), "{}", run.err);
}

#[test]
fn an_option_about_a_file_is_refused_without_one() {
    let home = home_with("fig");
    for (command, column) in [("words", "word"), ("progress", "word"), ("register", "name")] {
        for option in [
            "--encoding=utf-8",
            "--separator=/",
            &format!("--columns={column}"),
            "--header",
            "--no-header",
        ] {
            home.run(&[command, option], "").fails(2, "missing");
        }
    }
}

#[test]
fn a_bad_option_says_what_would_do() {
    let home = home_with("fig,soft");
    home.run(&["words", "list", "--encoding", "klingon"], "").fails(2, "try utf-8");
    home.run(&["words", "list", "--columns", "word,hint"], "").fails(2, "use word, clue");
    home.run(&["words", "list", "--columns", "clue"], "").fails(2, "must be word");
    home.run(&["words", "--vocab", "list", "--columns", "key"], "").fails(1, "one translation");
}

#[test]
fn a_roster_may_be_saved_in_any_way() {
    for roster in [
        "Ann Lee\nBo Diaz",
        "1. Ann Lee\n2. Bo Diaz",
        "• Ann Lee\n• Bo Diaz",
        "Lee, Ann\nDiaz, Bo",
        "A\u{200B}nn Lee\nBo \u{202E}Diaz",
        "Student\nAnn Lee\nBo Diaz",
        "1,Ann Lee\n2,Bo Diaz",
        "Age;NAME\n9;Ann Lee\n8;Bo Diaz",
        "Last name\tFirst name\nLee\tAnn\nDiaz\tBo",
        r#"["Ann Lee", "Bo Diaz"]"#,
        r#"{"students": [{"name": "Ann Lee", "age": 9}, {"name": "Bo Diaz"}]}"#,
    ] {
        let home = home_with(roster);
        home.run(&["register", "--import", "list"], "").succeeds();
        assert_eq!(
            column(&home.json(&["players"]), "name"),
            json!(["Ann Lee", "Bo Diaz"]),
            "{roster}"
        );
    }
}

#[test]
fn the_title_of_a_roster_is_skipped_with_a_warning() {
    for roster in ["Class 3B\n\nAnn\nBob", "Year 4\nAnn\nBob", "Mrs Smith's Owls\n\nAnn\nBob"] {
        let home = home_with(roster);
        let run = home.run(&["register", "--import", "list"], "");
        assert!(run.err.contains("list: Skipped as notes: 1 line"), "{run:?}");
        assert_eq!(column(&home.json(&["players"]), "name"), json!(["Ann", "Bob"]), "{roster}");
    }
}

#[test]
fn a_roster_without_titles_says_how_to_name_its_columns() {
    let home = home_with("Ann,9\nBo,8");
    let run = home.run(&["--no-save", "register", "--import", "list"], "");
    assert!(run.err.contains("add --columns name,age"), "{run:?}");
    home.run(&["register", "--import", "list", "--columns", "name,agee"], "").fails(1, "'agee'");
    home.run(&["register", "--import", "list", "--columns", "name,age"], "").succeeds();
    assert_eq!(column(&home.json(&["players"]), "age"), json!([9, 8]));
}

#[test]
fn a_roster_is_refused_where_its_cells_could_be_mixed_up() {
    let import = |roster| home_with(roster).run(&["register", "--import", "list"], "");
    import("name,hometown\n\nAnn,Paris, Texas").fails(1, "list:3: this row has more cells");
    import("age,hometown\n9,Paris").fails(1, "which column holds the names");
    import("[\n{\"name\": \"Ann\"},\n{\"name\": \"Bo\", \"age\": 999}]").fails(1, "line 3");
}

#[test]
fn exported_players_are_imported_as_they_were() {
    let answers = ["name", "favorite_color", "hometown"];
    let players = json!([
        {"name": "#1 Fan", "favorite_color": "red;=1+1; -2", "hometown": "@home # here"},
        {"name": "=Ann", "favorite_color": "'tis \"teal\"", "hometown": "// Paris, Texas"},
    ]);
    let home = home_with(players.to_string());
    home.run(&["register", "--import", "list"], "").succeeds();
    for format in ["csv", "json"] {
        let copy = home_with(home.run(&["players", "--format", format], "").out);
        copy.run(&["register", "--import", "list"], "").succeeds();
        let expected = columns(players.as_array().unwrap(), &answers);
        assert_eq!(columns(&copy.json(&["players"]), &answers), expected, "{format}");
    }
}

#[test]
fn the_row_that_was_taken_for_titles_is_named_and_can_be_overruled() {
    let home = home_with("\nword|meaning\nhello|ahoy\n");
    home.run(&["words", "list"], "")
        .succeeds()
        .says("; titles on line 2; columns word,clue; 1 word");
    home.run(&["words", "list", "--no-header"], "").succeeds().says("2 words").never_says("titles");
    home.run(&["pirate", "--vocab", "list", "--no-header", "word"], "").succeeds().says("meaning");
    home.run(&["words", "list", "--header", "--no-header"], "").fails(2, "--no-header");
    home.write("list", "tiere\nfox\n");
    home.run(&["hangman", "--words", "list", "--header"], "word fox\n").succeeds().says("FOX");
}
