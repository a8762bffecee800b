//! Word lists whose lines belong together: under a bare heading, or as one row.

use parlor::files::WordList;

use super::support::{assert_doubts, assert_reads, load_with, messages, shown, translate};

#[test]
fn a_heading_needs_no_colon() {
    for (one, other) in [("Week 1", "Week 2"), ("ANIMALS", "TREES"), ("Birds", "Trees"), ("O", "E")]
    {
        assert_reads(
            &[
                &format!("{one}\nowl\nosprey\n\n{other}\nelm\nelder"),
                &format!("{one}\n\nowl\nosprey\n\n{other}\n\nelm\nelder"),
                &format!("# Mine\n## {one}\n- owl\n- osprey\n\n### {other}\n- elm\n- elder"),
            ],
            &format!("OWL @{one} / OSPREY @{one} / ELM @{other} / ELDER @{other}"),
        );
    }
    assert_reads(&["List 1\nowl\nelm\nList 2\nfig"], "OWL @List 1 / ELM @List 1 / FIG @List 2");
    assert_reads(&["List 1\nowl\nelm"], "OWL @List 1 / ELM @List 1");
    assert_reads(
        &["BIRDS\nowl\njay\nTREES\nelm\noak"],
        "OWL @BIRDS / JAY @BIRDS / ELM @TREES / OAK @TREES",
    );
}

#[test]
fn a_bare_heading_with_an_unknown_name_is_in_doubt() {
    assert_doubts(
        "Kitchen\npot\npan\n\nGarden\nhoe\nrake",
        "POT @Kitchen / PAN @Kitchen / HOE @Garden / RAKE @Garden",
        "KITCHEN / POT / PAN / GARDEN / HOE / RAKE",
    );
}

#[test]
fn blank_lines_alone_make_no_headings() {
    for text in [
        "cat\ndog\nhen\n\nowl\nfox\npig",
        "Oslo\nRome\nBern\n\nLima\nQuito\nBogota",
        "The Lion King\n\nFrozen\nCars\nUp",
        "Paris\ncat\ndog\nhen",
        "Oslo\n\nRome\n\nBern\n\nLima",
        "Jaws\nLevel 42\nCars\nUp",
    ] {
        assert_reads(&[text], &text.to_uppercase().replace("\n\n", "\n").replace('\n', " / "));
    }
}

#[test]
fn the_head_of_a_worksheet_is_no_entry() {
    assert_reads(
        &["Name: ______  Date: ______\n\n1. owl\n2. elm", "Name ____\nowl\nelm"],
        "OWL / ELM",
    );
    let list = WordList::from_text("list", "Spring term\n\nWeek 1\nowl\nelm\njay").unwrap();
    assert_eq!(shown(&list), "OWL @Week 1 / ELM @Week 1 / JAY @Week 1");
    assert_eq!(
        messages(list.warnings()),
        ["list:1: skipped: this looks like a title, not an entry"]
    );
}

#[test]
fn a_clue_may_stand_below_its_word() {
    assert_doubts(
        "1. owl\nIt can hoot.\n2. elm\nIt is tall.\n3. fig\nIt is sweet.",
        "OWL {It can hoot.} / ELM {It is tall.} / FIG {It is sweet.}",
        "OWL / IT CAN HOOT. / ELM / IT IS TALL. / FIG / IT IS SWEET.",
    );
    assert_doubts(
        "owl\na bird\nOwls hoot.\n\nelm\na tree\nElms grow.\n\nfig\na fruit",
        "OWL {a bird} / ELM {a tree} / FIG {a fruit}",
        "OWL / A BIRD / OWLS HOOT. / ELM / A TREE / ELMS GROW. / FIG / A FRUIT",
    );
}

#[test]
fn labels_say_what_each_line_holds() {
    assert_reads(
        &[
            "Word: otter\nHint: it swims: fast\n\nWord: maple\nHint: a tree",
            "words:\n- word: otter\n  clue: \"it swims: fast\"\n- word: maple\n  clue: a tree",
            "Q: it swims: fast\nA: otter\nQ: a tree\nA: maple",
        ],
        "OTTER {it swims: fast} / MAPLE {a tree}",
    );
    assert_reads(
        &["Word: fig\nHint: soft\nWord: elm\nWord: oak\nHint: tall"],
        "FIG {soft} / ELM / OAK {tall}",
    );
    let vocabulary = "Pirate: ahoy\nEnglish: hello\n\nPirate: aye\nEnglish: yes";
    assert_eq!(translate(vocabulary, "hello yes"), ("ahoy aye".into(), vec![]));
}

#[test]
fn a_heading_above_one_definition_is_its_word() {
    assert_doubts(
        "# Glossary\n\n## Otter\nA river animal.\n\n## Maple\nA tall tree.\n\n## Fig\nA soft fruit.",
        "OTTER {A river animal.} / MAPLE {A tall tree.} / FIG {A soft fruit.}",
        "A RIVER ANIMAL. @Otter / A TALL TREE. @Maple / A SOFT FRUIT. @Fig",
    );
    assert_reads(
        &["## Animals\notter\n## Trees\nred maple\n## Fruit\nfig"],
        "OTTER @Animals / RED MAPLE @Trees / FIG @Fruit",
    );
    assert_reads(
        &["## Time\nTime flies.\nBetter late than never.\n## Work\nHaste makes waste.\nDo it now."],
        "TIME FLIES. @Time / BETTER LATE THAN NEVER. @Time / HASTE MAKES WASTE. @Work / DO IT NOW. @Work",
    );
}

#[test]
fn a_headed_glossary_loses_its_bullets_and_none_of_its_words() {
    let text = "## Otter\n- A river animal.\n- It swims.\n## Maple\n- A tall tree.\n\
        ## Fig\n- A soft fruit.\n## Owl\n- A night bird.\n## Elm\n- A hedge tree.";
    assert_eq!(
        shown(&load_with(text.as_bytes(), "", "").unwrap()),
        "OTTER {A river animal.} / IT SWIMS. / MAPLE {A tall tree.} / FIG {A soft fruit.} / \
        OWL {A night bird.} / ELM {A hedge tree.}"
    );
}
