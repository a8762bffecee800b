//! Word lists with several entries on a line.

use parlor::files::WordList;

use super::support::{assert_doubts, assert_reads, messages, shown, words};

#[test]
fn a_label_is_the_category_of_its_series() {
    assert_reads(
        &[
            "Week 1: cat, hat\nWeek 2: bed, hen",
            "Week 1\tcat\that\nWeek 2\tbed\then",
            "Week 1\ncat, hat,\nWeek 2\nbed, hen,",
            "Week 1 - cat, hat\nWeek 2 - bed, and hen",
        ],
        "CAT @Week 1 / HAT @Week 1 / BED @Week 2 / HEN @Week 2",
    );
    assert_doubts(
        "Short a: cat, hat, map\nFarm: cow, pig, hen",
        "CAT @Short a / HAT @Short a / MAP @Short a / COW @Farm / PIG @Farm / HEN @Farm",
        "SHORT A {cat, hat, map} / FARM {cow, pig, hen}",
    );
    assert_doubts(
        "big: huge, vast, large\nsad: low, blue, glum",
        "BIG {huge, vast, large} / SAD {low, blue, glum}",
        "HUGE @big / VAST @big / LARGE @big / LOW @sad / BLUE @sad / GLUM @sad",
    );
    assert_reads(
        &["Big|huge, vast, large\nSad|low, blue, glum"],
        "BIG {huge, vast, large} / SAD {low, blue, glum}",
    );
}

#[test]
fn a_series_may_end_as_a_sentence_does() {
    assert_reads(
        &[
            "fig, plum, pear, lime, kiwi.",
            "fig, plum,\npear, lime, and kiwi.",
            "fig, plum, pear, lime, and kiwi",
            "fig, plum, pear, lime, and kiwi.",
        ],
        "FIG / PLUM / PEAR / LIME / KIWI",
    );
    assert_eq!(words("Oslo, Rome, Bern, Lima, Washington D.C.")[4], "WASHINGTON D.C.");
    assert_reads(&["Eat, drink, and be merry."], "EAT, DRINK, AND BE MERRY.");
}

#[test]
fn an_and_within_the_last_item_is_in_doubt() {
    for (text, expected, warning) in [
        (
            "fig, plum, pear, lime, date, mango and kiwi",
            "FIG / PLUM / PEAR / LIME / DATE / MANGO / KIWI",
            "list:1: 'mango and kiwi' is read as two entries; for one, add quotes around it",
        ),
        (
            "pie, soup, fish and chips",
            "PIE / SOUP / FISH AND CHIPS",
            "list:1: 'fish and chips' is read as one entry; for two, add a comma before 'and'",
        ),
    ] {
        let list = WordList::from_text("list", text).unwrap();
        assert_eq!(
            (shown(&list), messages(list.warnings())),
            (expected.into(), vec![warning.into()])
        );
    }
    assert_reads(
        &["pie, soup, rice, stew, flan, \"fish and chips\""],
        "PIE / SOUP / RICE / STEW / FLAN / FISH AND CHIPS",
    );
}

#[test]
fn rows_of_words_are_not_phrases() {
    for text in [
        "cat dog fish bird horse\ncow pig sheep goat duck\nhen mouse rat frog toad",
        "the of and a to in is you that it\nhe was for on are as with his they I\n\
         at be this have from or one had by word",
    ] {
        let capitals = text.to_uppercase();
        assert_doubts(text, &capitals.replace([' ', '\n'], " / "), &capitals.replace('\n', " / "));
    }
}

#[test]
fn a_program_may_split_a_string_into_words() {
    assert_reads(
        &[
            "words = 'ant bat cat'.split()\n",
            "WORDS = \"\"\"ant bat\ncat\n\"\"\".split()",
            "const words = \"ant,bat,cat\".split(\",\");",
        ],
        "ANT / BAT / CAT",
    );
}

#[test]
fn a_page_may_have_two_columns_of_words() {
    for text in [
        "cat\tfig\ndog\telm\nhorse\toak\nowl\tyew",
        "cat    fig\ndog    elm\nhorse  oak\nowl    yew",
    ] {
        assert_doubts(
            text,
            "CAT {fig} / DOG {elm} / HORSE {oak} / OWL {yew}",
            "CAT / FIG / DOG / ELM / HORSE / OAK / OWL / YEW",
        );
    }
}

#[test]
fn a_line_may_hold_several_numbered_entries() {
    assert_reads(
        &[
            "1. fig     3. ice cream\n2. elm",
            "1.\tfig\t3.\tice cream\n2.\telm",
            "1) fig 2) ice cream 3) elm",
        ],
        "FIG / ICE CREAM / ELM",
    );
}

#[test]
fn one_line_may_hold_rows() {
    assert_reads(
        &["owl,a bird;elm,a tree;fig,a fruit", "owl: a bird; elm: a tree; fig: a fruit"],
        "OWL {a bird} / ELM {a tree} / FIG {a fruit}",
    );
    assert_eq!(words("Paris, France; Rome, Italy; Oslo, Norway")[0], "PARIS, FRANCE");
}

#[test]
fn a_sheet_may_number_each_column_of_words() {
    assert_doubts("1,fig,3,owl\n2,elm,4,jay", "FIG / OWL / ELM / JAY", "FIG / ELM");
}

#[test]
fn a_label_before_two_items_is_in_doubt() {
    assert_doubts(
        "Farm animals: cow, pig\nSea life: crab, eel",
        "FARM ANIMALS {cow, pig} / SEA LIFE {crab, eel}",
        "COW @Farm animals / PIG @Farm animals / CRAB @Sea life / EEL @Sea life",
    );
}

#[test]
fn a_long_list_with_three_unrelated_words_on_every_line_gets_a_warning() {
    let words: Vec<_> =
        ('A'..='T').flat_map(|it| ["ARK", "ELL", "OOT"].map(|end| format!("{it}{end}"))).collect();
    let lines: Vec<_> = words.chunks(3).map(|line| line.join(" ")).collect();
    assert_doubts(&lines.join("\n").to_lowercase(), &lines.join(" / "), &words.join(" / "));
}
