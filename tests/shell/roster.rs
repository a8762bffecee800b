//! `register --import`: a whole class at once.

use serde_json::json;

use crate::support::{Home, column, columns, registration};

#[test]
fn a_column_of_names_makes_players_with_no_answers_yet() {
    let home = Home::with_players(&["Ann Lee"]);
    home.write("class.txt", "Bo O'Neil\r\nann lee\r\n\r\nZoë\r\n");
    home.script("register --import class.txt\nmastermind\n")
        .succeeds()
        .says("ann lee is already registered")
        .says("Registered 2 players")
        .says("as a guest");
    home.run(&["register", "--edit", "--player", "Zoë"], "2\n9\nok\n").succeeds();
    assert_eq!(
        columns(&home.json(&["players"]), &["name", "age", "music"]),
        json!([["Ann Lee", 36, "jazz"], ["Bo O'Neil", null, null], ["Zoë", 9, null]])
    );
}

#[test]
fn an_export_of_players_imports_as_it_was() {
    let school = Home::new();
    let full =
        "register\n=Ada, Jr\n36\nred;=1+1;\nhip hop\n4\nasia, 1\n\"Köln\"\ncas\nguess\nn\n-7\nok\n";
    school.script(registration("Bob").replace("none", "Europe") + full).succeeds();
    for format in ["csv", "json"] {
        let home = Home::new();
        home.write("roster", school.run(&["players", "--format", format], "").out);
        home.run(&["register", "--import", "roster"], "").succeeds();
        assert_eq!(home.json(&["players"]), school.json(&["players"]), "{format}");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line_and_no_one_is_imported() {
    let home = Home::new();
    home.write("class.csv", "Age;Name\n9;Ann\nten;Bob\n9;\n8;Cy\n");
    home.run(&["register", "--import", "class.csv"], "")
        .fails(1, "line 3: Age")
        .fails(1, "line 4: the name is missing")
        .fails(1, "Nothing was imported")
        .fails(1, "--columns");
    assert!(home.json(&["players"]).is_empty());
}

#[test]
fn a_column_that_the_form_lacks_is_left_out_aloud() {
    let home = Home::new();
    home.write("class.csv", "name,email\nAnn,ann@example.org\nBob,\n");
    let run = home.run(&["register", "--import", "class.csv"], "");
    assert!(run.status == Some(0) && run.err.contains("'email'"), "{run:?}");
    assert_eq!(column(&home.json(&["players"]), "name"), json!(["Ann", "Bob"]));
}

/// The names that `roster` adds, and what is said on the way.
fn imported(roster: &str, options: &[&str]) -> (serde_json::Value, String) {
    let home = Home::new();
    home.write("class.csv", roster);
    let run = home.run(&[&["register", "--import", "class.csv"], options].concat(), "");
    (column(&home.json(&["players"]), "name"), run.err)
}

#[test]
fn the_names_are_listed_and_a_dry_run_only_lists_them() {
    let home = Home::with_players(&["Cy"]);
    home.write("class.txt", "Ann Lee\ncy\nBo\nBo\n");
    home.run(&["register", "--import", "class.txt", "--dry-run"], "")
        .succeeds()
        .says("cy is already registered, and would be skipped.")
        .says(
            "This would register 2 players from class.txt. Columns read: name.\n   Ann Lee   Bo\n",
        );
    assert_eq!(home.json(&["players"]).len(), 1);
    home.run(&["register", "--import", "class.txt"], "")
        .succeeds()
        .says("Registered 2 players from class.txt. Columns read: name.\n   Ann Lee   Bo\n");
    home.run(&["register", "--dry-run"], "").fails(2, "--import");
}

#[test]
fn only_the_people_become_players() {
    for roster in [
        "Email Address,Full name (preferred),Project\na@example.org,Ann Lee,Bees\nb@example.org,Bo Diaz,Kites",
        "Timestamp,What is your name?\n9/1/2026 8:00,Ann Lee\n9/1/2026 8:05,Bo Diaz",
        "a@example.org,Ann Lee\nb@example.org,Bo Diaz",
        "Vorname;Nachname\nAnn;Lee\nBo;Diaz",
        "Nom;Prénom\nLee;Ann\nDiaz;Bo",
        "Teacher,Mrs Smith\nname,age\nAnn Lee,9\nBo Diaz,8",
        "name,age\nAnn Lee,9\nBo Diaz,8\nTotal,25",
        "Student,Grade\nPoints Possible,100\nAnn Lee,95\nBo Diaz,88",
        "Student,Grade\n\"Lee, Ann\",95\nMedian,90\n\"Diaz, Bo\",88",
        "Ann Lee\nBo Diaz\nTotal students: 2",
        "```\nAnn Lee\nBo Diaz\n```",
    ] {
        assert_eq!(imported(roster, &[]).0, json!(["Ann Lee", "Bo Diaz"]), "{roster}");
    }
    assert!(
        imported("name,age\nAnn,9\nTotal,25", &[]).1.contains("notes: 1 line, 'Total' on line 3")
    );
}

#[test]
fn a_roster_with_no_people_or_no_names_is_refused_with_its_cause() {
    for (roster, cause) in [
        ("name,age,hometown,lucky_number", "no usable entries"),
        ("Name\n", "no usable entries"),
        ("oppilas;ikä\nAnn;9\nBo;8", "which column holds the names"),
        ("Red,Blue,Green\nAnn,Bo,Cy,Di\nEd,Flo", "which column holds the names"),
        ("a@example.org\nb@example.org", "which column holds the names"),
    ] {
        let (names, said) = imported(roster, &[]);
        assert!(names == json!([]) && said.contains(cause), "{roster}: {said}");
    }
}

#[test]
fn the_user_says_whether_a_roster_has_titles() {
    assert_eq!(imported("oppilas\nAnn", &["--header", "--columns", "name"]).0, json!(["Ann"]));
    assert_eq!(imported("Student\nAnn", &["--no-header"]).0, json!(["Student", "Ann"]));
}

#[test]
fn a_check_box_is_yes_or_no() {
    let home = Home::new();
    home.write("class.csv", "name,played_before\nAnn,TRUE\nBo,false");
    home.run(&["register", "--import", "class.csv"], "").succeeds();
    assert_eq!(column(&home.json(&["players"]), "played_before"), json!([true, false]));
}

#[test]
fn a_last_name_before_a_comma_goes_last() {
    let home = Home::new();
    home.write("class.csv", "\"Reed, John\"\n\"Johnson, Ann\"\n\"King, Jr., Bo\"");
    home.run(&["register", "--import", "class.csv"], "").succeeds();
    let names = json!(["John Reed", "Ann Johnson", "Bo King Jr."]);
    assert_eq!(column(&home.json(&["players"]), "name"), names);
    home.script("login John\n").succeeds().says("John Reed");
    let export = "name,registered_at\n\"Reed, John\",2026-03-05";
    assert_eq!(imported(export, &[]).0, json!(["Reed, John"]));
}

#[test]
fn a_first_pupil_is_not_taken_for_a_title() {
    assert_eq!(imported("Mia Room\nZoe Year", &[]), (json!(["Mia Room", "Zoe Year"]), "".into()));
}

#[test]
fn two_untitled_columns_of_text_are_refused() {
    let roster = "Lee,Ann\nDiaz,Bo";
    assert!(imported(roster, &[]).1.contains("`--columns last,first`"));
    assert_eq!(imported(roster, &["--columns", "last,first"]).0, json!(["Ann Lee", "Bo Diaz"]));
}

#[test]
fn answers_may_be_spelled_as_school_records_spell_them() {
    let home = Home::new();
    home.write("class.csv", "Name,Age,Gender\nAnn,n/a,F\nBo,9,Boy\nCy,-,");
    home.run(&["register", "--import", "class.csv"], "").succeeds();
    assert_eq!(
        columns(&home.json(&["players"]), &["age", "sex"]),
        json!([[null, "female"], [9, "male"], [null, null]])
    );
    assert!(imported("Name,Gender\nAnn,2", &[]).1.contains("2 could be either"));
}

#[test]
fn a_roster_has_at_most_100_000_rows() {
    assert!(imported(&"Ann\n".repeat(100_001), &[]).1.contains("at most 100,000 rows"));
}
