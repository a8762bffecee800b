//! The built-in vocabulary, with its care for names and senses.

use parlor::pirate::Translator;

use super::support::check_with;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    check_with(&Translator::built_in().unwrap(), cases);
}

#[track_caller]
fn check_unchanged(texts: &[&str]) {
    check(&texts.iter().map(|&text| (text, text)).collect::<Vec<_>>());
}

#[test]
fn it_is_large_and_clean() {
    assert_eq!(
        Translator::from_text("copy", include_str!("../../../pirate.txt")).unwrap().warnings(),
        []
    );
    let entries = include_str!("../../../pirate.txt").lines().filter(|line| !line.starts_with('#'));
    assert!(entries.filter(|line| line.contains('|')).count() >= 1000);
}

#[test]
fn names_stay() {
    check_unchanged(&[
        "Lady Gaga",
        "Lady Gaga sang.",
        "We met Lady Gaga at Kansas City Bank in Toledo, OH on Friday.",
        "Hilo HI 96720",
        "She left Bank of America to join Barnes and Noble.",
        "Ask Mr. Good or Dr. House.",
        "We saw Gone With the Wind twice.",
        "the White House",
    ]);
}

#[test]
fn greetings_headings_and_shouting_are_no_names() {
    check(&[
        ("Hello, Friend!", "Ahoy, Matey!"),
        ("Then Bert and I left.", "Then Bert an' I left."),
        ("Dear Sir,", "Dear Cap'n,"),
        ("OH, MY FRIEND IS HERE", "ARR, ME MATEY BE HERE"),
        ("Friends came. Money talks.", "Hearties came. Loot talks."),
        ("The Old Man and the Sea", "The Sea Dog an' the Sea"),
        ("How to Buy a Car for Your Family", "How to Plunder a Dinghy fer Yer Crew"),
    ]);
}

#[test]
fn other_senses_stay() {
    check_unchanged(&[
        "9 am",
        "her book",
        "he left",
        "ten years old",
        "it's been",
        "a hot dog",
        "man hours",
        "baby shower",
        "baby spinach",
        "cookie sheet",
        "the common good",
        "happy to help",
        "the sign said so",
        "a pirate school",
        "We met in person last week.",
        "just as at home",
        "arrive at a result",
        "a CAT scan",
    ]);
    check(&[
        ("by tomorrow morning", "by the morrow's first tide"),
        ("see you tomorrow", "see ye on the morrow"),
        ("a big thank you", "a hulkin' thank ye"),
        ("how busy it is", "how busy it be"),
        ("don't kid yourself", "don't kid yerself"),
        ("boss you around", "boss ye around"),
        ("baking soda", "bakin' soda"),
        ("a cup of black coffee", "a tankard o' black grog"),
        ("Okay.", "Aye."),
        ("IT is looking", "IT be lookin'"),
        ("She is at home.", "She be in port."),
    ]);
}

#[test]
fn the_same_words_change_in_their_usual_senses() {
    check(&[
        ("Is there an officer in your car?", "Be thar a mate in yer dinghy?"),
        ("The baby sleeps, and the dog barks.", "The wee barnacle sleeps, an' the sea pup barks."),
        ("My boss wants a cookie or a soda.", "Me cap'n wants a sea biscuit or a fizzy grog."),
        ("Thank you. It is okay.", "Thank ye kindly. 'Tis okay."),
        ("The man saw a kid.", "The buccaneer saw a nipper."),
    ]);
}

#[test]
fn code_in_plain_text_stays() {
    check_unchanged(&[
        "window.onload",
        "std::map",
        "run --for 3",
        ":cat:",
        "a cat()",
        "the word 'and'",
    ]);
}

#[test]
fn shore_leave_takes_no_article() {
    check(&[
        ("on the weekend", "on shore leave"),
        ("at the weekend.", "on shore leave."),
        ("over the weekend.", "durin' shore leave."),
        ("on weekends", "on shore leave"),
        ("Wait for the weekend!", "Wait fer shore leave!"),
        ("on the weekend of May 5", "on the weekend o' May 5"),
        ("the weekend shift", "the weekend shift"),
    ]);
}

#[test]
fn a_copy_of_its_file_is_english_too() {
    let copy = Translator::from_text("copy", include_str!("../../../pirate.txt")).unwrap();
    assert_eq!(copy.translate("an officer"), "a mate");
}
