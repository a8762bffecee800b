//! The three strengths of the accent, and the style of its apostrophes.

use super::home_with;
use crate::support::Home;

/// Checks each case alone, and within a longer text, where the fast paths apply.
#[track_caller]
fn check_in(home: &Home, options: &[&str], cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        for padding in [String::new(), format!("\n{}\n", " ".repeat(100))] {
            let run =
                home.run(&[&["pirate"], options].concat(), format!("{padding}{text}{padding}"));
            assert_eq!(run.succeeds().out, format!("{padding}{expected}{padding}"));
        }
    }
}

#[track_caller]
fn check(accent: &str, cases: &[(&str, &str)]) {
    check_in(&Home::new(), &["--accent", accent], cases);
}

#[test]
fn each_strength_adds_to_the_last_and_reaches_into_translations() {
    let text = "My friend and I are going to the store with a computer";
    check("none", &[(text, "Me matey and I be going to the trading post with a thinking box")]);
    check("light", &[(text, "Me matey an' I be goin' to the tradin' post wi' a thinkin' box")]);
    check("thick", &[(text, "Me matey an' I be goin' t' th' tradin' post wi' a thinkin' box")]);
    check("thick", &[("Ask Winnie the Pooh if he wants to", "Ask Winnie the Pooh if he wants to")]);
}

#[test]
fn any_word_drops_its_g() {
    check(
        "light",
        &[
            (
                "swimming, typing, debugging and shouting",
                "swimmin', typin', debuggin' an' shoutin'",
            ),
            ("Zigzagging is fun. STOP YODELING", "Zigzaggin' be fun. STOP YODELIN'"),
            ("a good-looking thing, dying", "a good-lookin' thing, dyin'"),
            ("this morning's shopping list", "this mornin's shoppin' list"),
            ("# Getting Started", "# Gettin' Started"),
        ],
    );
}

#[test]
fn stressed_endings_names_and_code_keep_their_g() {
    for text in [
        "thing spring king bring string offspring substring",
        "Beijing lies far from Reading, said Rudyard Kipling.",
        "isRunning is_running logging.info std::logging running() --no-caching `keep running`",
        "https://a.example/running running@example.com running.txt /var/running 'keep going'",
        "a running-mate",
    ] {
        check("light", &[(text, text)]);
    }
}

#[test]
fn an_own_vocabulary_gets_an_accent_only_if_asked_and_stays_as_written() {
    let home = home_with("car|rolling tub\nsinging|singing");
    let text = "driving and singing in a car";
    check_in(&home, &[], &[(text, "driving and singing in a rolling tub")]);
    check_in(&home, &["--accent", "light"], &[(text, "drivin' an' singing in a rolling tub")]);
}

#[test]
fn a_thick_accent_clips_a_word_only_in_its_usual_sense() {
    check(
        "thick",
        &[
            ("will little note", "will little note"),
            ("little did he know", "little did he know"),
            ("a little ship", "a li'l ship"),
            ("a just cause, just now", "a just cause, jest now"),
        ],
    );
}

#[test]
fn in_reverse_the_g_comes_back_and_pirate_is_told_from_english() {
    check_in(
        &Home::new(),
        &["--reverse"],
        &[
            ("typin' an' debuggin’ on a thinkin' box", "typing and debugging on a computer"),
            ("Ahoy, me matey! Where be the head?", "Hello, my friend! Where is the bathroom?"),
            ("Tell me a yarn. It will be fun.", "Tell me a story. It will be fun."),
            ("'come again' he said", "'come again' he said"),
        ],
    );
}

#[test]
fn curly_apostrophes_get_curly_ones_back() {
    check(
        "light",
        &[
            ("It is raining and I don’t mind.", "’Tis pourin’ an’ I don’t mind."),
            ("Sailing and singing\nisn’t hard", "Sailin’ an’ singin’\nain’t hard"),
            ("“Keep going”", "“Keep goin’”"),
            ("don't, won't and can’t", "don't, won't an' can’t"),
        ],
    );
}

#[test]
fn a_thick_accent_cries_out_even_in_one_sentence() {
    for seed in 0..20 {
        let options = ["--seed", &seed.to_string(), "pirate", "--accent", "thick"];
        let said = Home::new().run(&options, "We sail at dawn on Monday.").succeeds().out;
        let cry = said.strip_prefix("We sail at dawn on Monday").unwrap();
        assert!(cry.len() > 1 && cry.ends_with(['.', '!', '?']), "{said}");
    }
}
