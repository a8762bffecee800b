//! Word lists with one column: what is an entry, and what is not.

use parlor::files::WordList;

use super::support::{assert_doubts, assert_reads, assert_warns, load, messages, shown, words};

#[test]
fn a_list_holds_words_and_phrases_in_any_script() {
    assert_eq!(words("banana"), ["BANANA"]);
    assert_eq!(
        words(
            "ice   cream\nWhat is life?\nISO9000\ncre\u{300}me\nstraße\nкот\n猫\nC#\n\"Hi\" there"
        ),
        [
            "ICE CREAM",
            "WHAT IS LIFE?",
            "ISO9000",
            "CRÈME",
            "STRAßE",
            "КОТ",
            "猫",
            "C#",
            "\"HI\" THERE"
        ]
    );
}

#[test]
fn a_list_may_have_words_in_a_row() {
    for text in ["fig,ice cream,pear", "fig, ice cream, pear,\n", "fig; \"ice cream\"; pear"] {
        assert_eq!(words(text), ["FIG", "ICE CREAM", "PEAR"], "{text}");
    }
    assert_eq!(words("# fruit\nfig, plum"), ["FIG", "PLUM"]);
    assert_eq!(
        words("fig, plum, pear,\nkiwi, lime,\ndate, yam"),
        ["FIG", "PLUM", "PEAR", "KIWI", "LIME", "DATE", "YAM"]
    );
    assert_eq!(words("fig,plum,pear\nkiwi,lime"), ["FIG", "PLUM", "PEAR", "KIWI", "LIME"]);
    assert_eq!(words("fig\nplum, pear, kiwi"), ["FIG", "PLUM", "PEAR", "KIWI"]);
}

#[test]
fn a_comma_within_a_phrase_stays() {
    for phrase in ["HELLO, WORLD", "TO BE, OR NOT TO BE", "READY, SET, GO!", "20,000 LEAGUES"] {
        assert_eq!(words(&format!("fig\n{phrase}")), ["FIG", phrase]);
    }
    assert_eq!(words("Well, what is life?"), ["WELL, WHAT IS LIFE?"]);
    assert_eq!(words("\"veni, vidi, vici\""), ["VENI, VIDI, VICI"]);
}

#[test]
fn the_first_field_of_a_row_is_the_word() {
    for text in [
        "fig|soft, sweet, small|easy\nplum | has a stone",
        "fig\tsoft\nplum\thas a stone",
        "fig,\"soft, sweet\"\nplum,has a stone",
        "fig,noun,easy\nplum,noun,hard",
        "fig,5\nplum,3",
        "Word,Definition\nfig,soft\nplum,firm",
        "sep=,\nMy fruit\nword, definition\nfig, \"soft\tand sweet\"\nplum, firm",
        "clue;word\nsoft;fig\nhas a stone;plum",
        "|lost its word\nfig|soft\nplum|firm",
    ] {
        assert_eq!(words(text), ["FIG", "PLUM"], "{text}");
    }
    assert_eq!(words("fig|soft"), ["FIG"]);
}

#[test]
fn duplicates_are_dropped_so_that_each_word_is_equally_likely() {
    assert_eq!(words("café\nfig\nCAFE\u{301}\n Fig \nplum"), ["CAFÉ", "FIG", "PLUM"]);
}

#[test]
fn an_entry_that_cannot_be_won_is_skipped_with_a_warning() {
    let (longest, too_long) = ("É".repeat(200), "x".repeat(201));
    let list = WordList::from_text("list", &format!("1234\r\n\r\nfi\x1Bg\r{too_long}\n{longest}"))
        .unwrap();
    assert!(list.iter().eq([longest.as_str()]));
    assert_eq!(
        messages(list.warnings()),
        [
            "list:1: skipped: a word needs at least one letter",
            "list:3: skipped: a word cannot hold control characters",
            "list:4: skipped: a word or phrase can have at most 200 characters",
        ]
    );
}

#[test]
fn warnings_cannot_flood() {
    let list = WordList::from_text("list", &format!("fig\n{}", "123\n".repeat(1000))).unwrap();
    assert_eq!(list.warnings().len(), 21);
    assert_eq!(list.warnings()[20].to_string(), "list:22: 980 more from here on, not listed");
}

#[test]
fn a_list_the_size_of_a_dictionary_loads() {
    let text: String = (0..50_000).map(|n| format!("Word{n}\nword{n}\nword{n}'s\n")).collect();
    let list = load(text.as_bytes(), WordList::from_file).unwrap();
    assert_eq!((list.len(), list.get(99_999)), (100_000, Some("WORD49999'S")));
}

#[test]
fn filler_and_stray_spaces_make_no_difference() {
    assert_reads(
        &[
            "\n,,\n ice\u{A0} cream\u{200B} # cold\n\n# a note\n// another\n-----\n\"fig\"\n",
            "ice  cream\n fig",
            "ice cream\n  fig\n",
        ],
        "ICE CREAM / FIG",
    );
    assert_reads(&["fig\n plum\n pear", "fig\n    plum\npear"], "FIG / PLUM / PEAR");
}

#[test]
fn a_few_marks_leave_a_list_of_phrases_whole() {
    let phrases = "Star Wars: A New Hope\nJaws\nCatch 22\nAC/DC\nAlien - Resurrection\n\
        101 Dalmatians\nDear Sir:\nHello, Dolly\nE = mc2\n1. FC Köln\nUp (and away)\n-ing";
    assert_reads(&[phrases], &phrases.to_uppercase().replace('\n', " / "));
    for phrases in [
        "ice-cream\nyo-yo\nx-ray",
        "salt & pepper\nfish & chips",
        "101 Dalmatians\n12 Angry Men\n3 Idiots",
        "Dr. Who\nMr. Bean",
        "Look before you leap, they say.\nWhen in Rome, do as the Romans do.",
        "the quick brown fox jumps over the lazy dog",
        "Actions speak louder than words",
        "hot air balloon",
        "Mission: Impossible",
        "term\nphrase\nword",
    ] {
        assert_reads(&[phrases], &phrases.to_uppercase().replace('\n', " / "));
    }
}

#[test]
fn the_whole_file_outvotes_its_head() {
    let text: String =
        (0..3000).map(|n| format!("film {n}x{}\n", if n < 300 { ": more" } else { "" })).collect();
    assert_eq!(words(&text)[0], "FILM 0X: MORE");
    let text: String =
        (0..3000).map(|n| format!("film{n}x{}\n", if n < 300 { "" } else { ": a film" })).collect();
    assert_eq!(words(&text)[2999], "FILM2999X");
}

#[test]
fn one_line_may_hold_a_whole_list() {
    let line = "otter maple violin harbor pencil walnut tulip fern moss reed";
    for separator in [" ", "\t", ", ", " | ", "/", "、"] {
        assert_reads(&[&line.replace(' ', separator)], &line.to_uppercase().replace(' ', " / "));
    }
    let long: String = (0..5000).map(|n| format!("w{n} ")).collect();
    assert_eq!(words(&long).len(), 5000);
    assert_reads(&["[fig, plum, pear]", "'fig', 'plum', 'pear'"], "FIG / PLUM / PEAR");
    assert_doubts(
        "otter maple fern moss reed",
        "OTTER / MAPLE / FERN / MOSS / REED",
        "OTTER MAPLE FERN MOSS REED",
    );
    assert_doubts(
        "great minds think alike",
        "GREAT MINDS THINK ALIKE",
        "GREAT / MINDS / THINK / ALIKE",
    );
}

#[test]
fn numbers_and_bullets_are_not_part_of_the_word() {
    assert_reads(
        &[
            "1. otter\n2. maple",
            " 9) otter\n10) maple",
            "1.otter\n2.maple",
            "(1) otter\n(2) maple",
            "1 otter\n2 maple",
            "1 - otter\n2 - maple",
            "1,otter\n2,maple",
            "1\totter\n2\tmaple",
            "a) otter\nb) maple",
            "• otter\n•maple",
            "\u{F0B7}\totter\n\u{F0B7}\tmaple",
            "- otter\n* maple",
            "- [ ] otter\n- [x] maple",
            "[otter]\n[maple]",
            "'otter',\n'maple',",
        ],
        "OTTER / MAPLE",
    );
}

#[test]
fn flags_and_counts_are_not_part_of_the_word() {
    assert_reads(
        &[
            "3\notter/SM\nmaple/S\nviolin",
            "3\notter\nmaple\nviolin",
            "90\n\tA notice\notter/12,5 po:noun\nmaple/s\nviolin\tpo:noun",
            "otter/SM\nmaple/S\nviolin",
            "otter\t912\nmaple\t77\nviolin\t3",
        ],
        "OTTER / MAPLE / VIOLIN",
    );
    assert_doubts("otter 912\nmaple 77", "OTTER / MAPLE", "OTTER 912 / MAPLE 77");
    assert_doubts("Apollo 13\nArea 51", "APOLLO 13 / AREA 51", "APOLLO {13} / AREA {51}");
    let counted: String = ('a'..='z').map(|letter| format!("{letter}x 1,234 0.5\n")).collect();
    let list = WordList::from_text("list", &counted).unwrap();
    assert_eq!((list.get(0), list.warnings()), (Some("AX"), &[][..]));
}

#[test]
fn headings_are_categories() {
    assert_reads(
        &[
            "Pets:\notter\nfox\n[Woods]\nmaple",
            "Pets\n  otter\n  fox\nWoods\n  maple",
            "Pets:\n\totter\n\tfox\n\nWoods:\n\tmaple",
            "Pets\n- otter\n- fox\nWoods\n- maple",
            "Pets\n1. otter\n2. fox\nWoods\n1. maple",
            "== Pets ==\notter\nfox\n--- Woods ---\nmaple",
            "Pets\n====\notter\nfox\n\nWoods\n-----\nmaple",
            "Category: Pets\notter\nfox\nCategory: Woods\nmaple",
            "Pets,otter\n,fox\nWoods,maple\n,otter\n,fox",
        ],
        "OTTER @Pets / FOX @Pets / MAPLE @Woods",
    );
    assert_reads(&["Birds: owl, jay\nTrees: elm, owl"], "OWL @Birds / JAY @Birds / ELM @Trees");
    assert_doubts(
        "Pets: cat, dog\nWoods: elm, oak",
        "CAT @Pets / DOG @Pets / ELM @Woods / OAK @Woods",
        "PETS {cat, dog} / WOODS {elm, oak}",
    );
    assert_reads(
        &["Easy:\nfox: it is sly\n[Trees (hard)]\nyew: a tree"],
        "FOX {it is sly} @Easy ^easy / YEW {a tree} @Trees ^hard",
    );
}

#[test]
fn a_title_is_skipped_with_a_warning() {
    for text in [
        "My spelling words\n\nfig\nplum",
        "All about fruit\nfig,1\nplum,2",
        "Fruit\nword,id\nfig,1\nplum,2",
    ] {
        let list = WordList::from_text("list", text).unwrap();
        assert_eq!(shown(&list), "FIG / PLUM");
        assert_eq!(
            messages(list.warnings()),
            ["list:1: skipped: this looks like a title, not an entry"]
        );
    }
}

#[test]
fn a_list_may_declare_its_language() {
    for (text, language, first) in [
        ("# language: es\nniño", Some("es"), "NIÑO"),
        ("\u{FEFF}# My words\n\n#Lang=pt_BR\nmaçã", Some("pt"), "MAÇÃ"),
        ("# language: Turkish\nkedi", Some("tr"), "KEDİ"),
        ("language: sv\nål", Some("sv"), "ÅL"),
        (r#"{"language": "fi", "words": ["yö"]}"#, Some("fi"), "YÖ"),
        ("language: English\notter: a swimmer\nelm: a tree", Some("en"), "OTTER"),
        ("language: art\notter: a swimmer", None, "LANGUAGE"),
        ("kedi\n# language: tr", None, "KEDI"),
    ] {
        let list = WordList::from_text("list", text).unwrap();
        assert_eq!((list.language(), list.get(0)), (language, Some(first)), "{text}");
    }
}

#[test]
fn titles_of_films_are_not_clues() {
    let films = "Titanic\nThe Lion King\nJaws\nBack to the Future\nFrozen\nThe Wizard of Oz\nShrek\n\
        Beauty and the Beast\nCars\nGone with the Wind";
    assert_reads(&[films], &films.to_uppercase().replace('\n', " / "));
    assert_doubts(
        "Toy Story (1995)\nUp (2009)",
        "TOY STORY (1995) / UP (2009)",
        "TOY STORY {1995} / UP {2009}",
    );
}

#[test]
fn prose_among_single_words_is_drawn_with_a_warning() {
    assert_warns(
        "fig\nplum\nPlease learn these by Friday.\npear\nlime\nkiwi",
        "FIG / PLUM / PLEASE LEARN THESE BY FRIDAY. / PEAR / LIME / KIWI",
        &[
            "list:3: prose stands among the words on 1 line, such as 'Please learn these by Friday.'; \
           to keep a remark from being drawn, put # before it",
        ],
    );
    assert_reads(&["fig\nplum\nfish and chips\npear"], "FIG / PLUM / FISH AND CHIPS / PEAR");
}

#[test]
fn the_first_clue_of_each_word_is_kept_however_far_apart_its_repeats_are() {
    let row = |at: usize| format!("w{}|clue number {at}\n", at * at % 997);
    let list = WordList::from_text("list", &(0..2000).map(row).collect::<String>()).unwrap();
    // Squares modulo a prime are distinct up to half of it, and then they repeat.
    let first = |at: usize| format!("W{} {{clue number {at}}}", at * at % 997);
    assert_eq!(shown(&list), (0..=498).map(first).collect::<Vec<_>>().join(" / "));
}
