//! Rules 3 to 5 and 8: which lines are entries, how they are split, and what an entry loses.

use super::cases::{assert_reads, assert_reads_with, assert_warns, run, shown};
use crate::support::Home;

#[test]
fn a_list_holds_words_and_phrases_in_any_script() {
    assert_reads(
        &["ice   cream\nWhat is life?\nISO9000\ncre\u{300}me\nstraße\nкот\n猫\nC#\n\"Hi\" there"],
        "ICE CREAM / WHAT IS LIFE? / ISO9000 / CRÈME / STRAßE / КОТ / 猫 / C# / \"HI\" THERE",
    );
    assert_reads(&["café\nfig\nCAFE\u{301}\n Fig \nplum"], "CAFÉ / FIG / PLUM");
    let phrases = "Star Wars: A New Hope\nJaws\nCatch 22\nAC/DC\nAlien - Resurrection\n\
        101 Dalmatians\nHello, Dolly\nE = mc2\n1. FC Köln\n-ing";
    for phrases in [phrases, "Dr. Who\nMr. Bean", "hot air balloon", "yo-yo\nx-ray"] {
        assert_reads(&[phrases], &phrases.to_uppercase().replace('\n', " / "));
    }
}

#[test]
fn an_entry_that_cannot_be_won_is_skipped_with_a_warning() {
    let (longest, too_long) = ("É".repeat(200), "x".repeat(201));
    let run = run(format!("1234\r\n\r\nfi\x1Bg\r{too_long}\n{longest}\nelm\noak"), &[]);
    assert_eq!(shown(&run), format!("{longest} / ELM / OAK"));
    assert!(run.err.lines().eq([
        "warning: list:1: skipped: a word needs at least one letter",
        "warning: list:3: skipped: a word cannot hold control characters",
        "warning: list:4: skipped: a word or phrase can have at most 200 characters",
    ]));
}

#[test]
fn warnings_cannot_flood() {
    let warnings = run(format!("fig\n{}", "123\n".repeat(1000)), &[]).err;
    assert_eq!(warnings.lines().count(), 21);
    assert!(warnings.ends_with("list:22: 980 more from here on, not listed\n"));
}

#[test]
fn empty_lines_comments_rules_fences_and_form_blanks_are_ignored() {
    assert_reads(
        &[
            "\n,,\n ice\u{A0} cream # cold\n\n# a note\n// another\n-----\n\"fig\"\n",
            "Name: ______  Date: ____\nice cream\n* * *\nfig",
            "```text\nice cream\nfig\n```",
        ],
        "ICE CREAM / FIG",
    );
    assert_reads(&["sharp: the # sign"], "SHARP {the # sign}");
}

#[test]
fn a_heading_names_a_category() {
    assert_reads(
        &[
            "Pets:\notter\nfox\n[Woods]\nmaple",
            "## Pets\n- otter\n- fox\n\n**Woods:**\n- maple",
            "Pets:,,\notter,,\nfox,,\n,,\nWoods:,,\nmaple,,",
            "Pets\n  otter\n  fox\nWoods\n\tmaple",
            "- Pets\n  - otter\n  - fox\n- Woods\n  - maple",
            "== Pets ==\notter\nfox\nCategory: Woods\nmaple",
            "Pets\n====\notter\nfox\n\nWoods\n-----\nmaple",
        ],
        "OTTER @Pets / FOX @Pets / MAPLE @Woods",
    );
    assert_reads(&["Week 1\nfox\nUnit 2: Trees\nelm"], "FOX @Week 1 / ELM @Unit 2: Trees");
    assert_reads(
        &["Easy:\nfox: it is sly\n[Trees (hard)]\nyew: a tree"],
        "FOX {it is sly} @Easy ^easy / YEW {a tree} @Trees ^hard",
    );
}

#[test]
fn a_row_that_looks_like_a_heading_is_a_row() {
    assert_reads(&["fox - it eats these:\nelm - a tree"], "FOX {it eats these:} / ELM {a tree}");
    assert_reads(&["you 912\nweek 77\nthe 5"], "YOU / WEEK / THE");
}

#[test]
fn notes_are_skipped_and_counted() {
    for (file, rows, notes) in [
        ("My best words\n\nfig\nplum", "FIG / PLUM", "1 line, 'My best words' on line 1"),
        (
            "## Week 1\nShort words, mostly\n1. fig\n2. elm\n3. oak\nGood luck",
            "FIG @Week 1 / ELM @Week 1 / OAK @Week 1",
            "2 lines, the first being 'Short words, mostly' on line 2",
        ),
        ("Here it is:\n```\nfig\nplum\n```\nHave fun", "FIG / PLUM", "2 lines"),
        ("Fruit\nby Ann\nclue,word\nsoft,fig", "FIG {soft}", "2 lines, the first being 'Fruit'"),
    ] {
        assert_reads(&[file], rows);
        let home = Home::new();
        home.write("list", file);
        home.run(&["words", "list"], "").says(&format!("\nSkipped as notes: {notes}"));
    }
    assert_reads(&["ice cream\n\nfig\n\nplum"], "ICE CREAM / FIG / PLUM");
}

#[test]
fn bullets_and_numbers_are_taken_off() {
    assert_reads(
        &[
            "1. otter\n2. maple",
            " 9) otter\n10) maple",
            "1.otter\n2.maple",
            "(1) otter\n(2) maple",
            "1 otter\n2 maple",
            "1 - otter\n2 - maple",
            "1,otter\n2,maple",
            "1.\totter\n2.\tmaple",
            "a) otter\nb) maple",
            "• otter\n•maple",
            "\u{F0B7}\totter\n\u{F0B7}\tmaple",
            "- [ ] otter\n* [x] maple",
            "No.\tWord\n1.\totter\n2.\tmaple",
        ],
        "OTTER / MAPLE",
    );
}

#[test]
fn each_usual_separator_sets_off_a_clue() {
    let forms = "W\tC¦W\t\tC¦W|C¦| W | C |¦W;C¦W -> C¦W=>C¦W → C¦W---C¦W///C¦W::C¦W - C¦W- C¦W—C¦W = C¦\
        W: C¦W,C¦\"W\", \"C\"¦1. W - C¦- **W**: C¦**W:** C¦`W` – C¦W (C)¦[W] (C)";
    for form in forms.split('¦') {
        let row = |word, clue| form.replace('W', word).replace('C', clue);
        let file = row("otter", "it swims") + "\n" + &row("red fox", "sly");
        assert_reads(&[&file], "OTTER {it swims} / RED FOX {sly}");
    }
}

#[test]
fn a_clue_keeps_its_own_punctuation() {
    assert_reads(
        &[
            "otter\tsleek, wet: playful\nmaple\ttall, red\nfig\ta fruit",
            "otter: sleek, wet: playful\nmaple: tall, red\nfig: a fruit",
            "otter (sleek, wet: playful)\nmaple (tall, red)\nfig (a fruit)",
            "otter,sleek, wet: playful\nmaple,tall, red\nfig,a fruit",
            "otter,\"sleek,\r\n\nwet: playful\"\nmaple,\"tall, red\"\nfig,a fruit",
        ],
        "OTTER {sleek, wet: playful} / MAPLE {tall, red} / FIG {a fruit}",
    );
    assert_reads(&["noon,at 12:00\nweb,https://a.org"], "NOON {at 12:00} / WEB {https://a.org}");
    assert_reads(
        &["word,clue\nabate,lessen; ease\nfig,soft; sweet"],
        "ABATE {lessen; ease} / FIG {soft; sweet}",
    );
    assert_reads(
        &["fig,\"soft\nplum,firm\npear,\"a \"\"b\"\"\""],
        "FIG {\"soft} / PLUM {firm} / PEAR {a \"b\"}",
    );
}

#[test]
fn a_tab_or_a_bar_counts_even_in_a_few_lines() {
    assert_reads(
        &["otter|it swims\nfig\nelm", "otter\tit swims\nfig\nelm"],
        "OTTER {it swims} / FIG / ELM",
    );
}

#[test]
fn a_long_file_is_judged_by_all_its_parts() {
    let row = |n| format!("film {n}x{}\n", if n < 900 { ": more" } else { "" });
    assert!(
        shown(&run((0..3000).map(row).collect::<String>(), &[])).starts_with("FILM 0X: MORE / ")
    );
}

#[test]
fn the_user_may_name_any_separator() {
    for (separator, file) in
        [("~", "a-b~c, d"), ("tab", "a-b\tc, d"), ("  ", "a-b     c, d"), (" ", "a-b c, d")]
    {
        let options = ["--separator", separator, "--columns", "word,clue"];
        assert_reads_with(&options, &[file], "A-B {c, d}");
    }
    assert_reads_with(
        &["--columns", "word"],
        &["Hello, world\nBye, moon"],
        "HELLO, WORLD / BYE, MOON",
    );
}

#[test]
fn lines_may_come_in_twos() {
    assert_reads(
        &["owl\na bird\nelm\na tree", "1. owl\na bird\n\n2. elm\na tree"],
        "OWL {a bird} / ELM {a tree}",
    );
    assert_reads(&["owl\na bird\nelm\noak"], "OWL / A BIRD / ELM / OAK");
    run("owl\na bird\nelm\na tree\nfig", &[]).fails(1, "list:5: the lines come in twos");
}

#[test]
fn a_series_is_all_words() {
    assert_reads(
        &[
            "fig,elm,oak,yew,ash",
            "fig, elm, oak, yew, and ash.",
            "fig elm oak yew ash",
            "fig\telm\toak\tyew\tash",
            "fig\",\"elm\",\"oak\",\"yew\",\"ash",
            "fig, elm, oak\nyew, ash",
            "My five trees\n\nfig, elm, oak, yew, ash",
        ],
        "FIG / ELM / OAK / YEW / ASH",
    );
    assert_reads(
        &[
            "Pets: cat, dog, fish\nTrees: elm, oak, yew",
            "Pets:\ncat, dog, fish\nTrees:\nelm, oak, yew",
        ],
        "CAT @Pets / DOG @Pets / FISH @Pets / ELM @Trees / OAK @Trees / YEW @Trees",
    );
    assert_reads_with(
        &["--columns", "category,word"],
        &["Pets: cat, dog"],
        "CAT @Pets / DOG @Pets",
    );
    assert_reads(&["\"veni, vidi, vici\""], "VENI, VIDI, VICI");
    assert_reads(&["a,b,c,d,e,f,g,hint,level"], "A / B / C / D / E / F / G / HINT / LEVEL");
}

#[test]
fn an_entry_loses_its_marks_and_its_note_is_its_clue() {
    assert_reads(&["otter\nbark (tree)\nmaple"], "OTTER / BARK {tree} / MAPLE");
    assert_reads(&["3. maple •", "**maple**", "'maple',", "_maple_", "maple ______"], "MAPLE");
    assert_reads(&["bark (n.) - on a tree"], "BARK {on a tree}");
    assert_reads(&["'tis\nfriend(s)"], "'TIS / FRIEND(S)");
}

#[test]
fn nothing_invisible_stays_unless_a_script_needs_it() {
    assert_reads(
        &["Pe\u{2066}ts:\not\u{200B}t\u{202E}e\u{200D}r|it sw\u{AD}i\u{202E}ms"],
        "OTTER {it swims} @Pets",
    );
    assert_reads(&["می\u{200C}روم"], "می\u{200C}روم");
}

#[test]
fn a_clue_is_one_safe_line_of_bounded_length() {
    assert_reads(&["fig|soft\x1B[2J fruit"], "FIG {soft [2J fruit}");
    assert_reads(
        &[&format!("fig|{}", "é".repeat(5000))],
        &format!("FIG {{{}…}}", "é".repeat(1000)),
    );
}

#[test]
fn one_warning_counts_the_entries_that_look_out_of_place() {
    assert_warns(
        &[],
        "fig\nplum, pear\nelm\noak\nLearn these by Friday",
        "FIG / PLUM, PEAR / ELM / OAK / LEARN THESE BY FRIDAY",
        "list:2: more than a word on 2 lines, the first being 'plum, pear'",
    );
    assert_warns(
        &[],
        "fig - soft\nelm\nowl - hoots",
        "FIG {soft} / ELM / OWL {hoots}",
        "list:2: no clue on 1 line",
    );
}

#[test]
fn a_list_may_declare_its_language() {
    for file in [
        "# language: tr\nkedi",
        "# Mine\n\n#Lang=Turkish\nkedi",
        "language: tr-TR\nkedi",
        r#"{"language": "tr", "words": ["kedi"]}"#,
    ] {
        assert_reads(&[file], "KEDİ");
    }
    assert_reads(&["kedi\n# language: tr"], "KEDI");
}
