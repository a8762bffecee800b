//! Rules 6, 7 and 9: titles, what each column holds, and the files that are refused.

use super::cases::{assert_asks, assert_reads, assert_reads_with, assert_warns, run};

#[test]
fn two_untitled_columns_are_word_and_clue_whatever_they_say() {
    assert_reads(
        &["bird,pájaro\ntree,árbol\nflower,flor\nsun,sol"],
        "BIRD {pájaro} / TREE {árbol} / FLOWER {flor} / SUN {sol}",
    );
    assert_reads(
        &["easy,hard\nhot,cold\nup,down\nbig,small"],
        "EASY {hard} / HOT {cold} / UP {down} / BIG {small}",
    );
    assert_reads(&["1,fig,soft\n2,elm,tall"], "FIG {soft} / ELM {tall}");
    assert_reads(
        &["fig,912\nelm,77", "fig 912\nelm 77", "sana\tmäärä\nfig\t912\nelm\t77"],
        "FIG / ELM",
    );
}

#[test]
fn titles_say_what_the_columns_hold() {
    assert_reads(&["word,clue\nWaterloo,1815\nHastings,1066"], "WATERLOO {1815} / HASTINGS {1066}");
    assert_reads(&["word,sentence\notter,The otter swims."], "OTTER {The otter swims.}");
    assert_reads(
        &[
            "Hint;Answer\nswims;otter\na tree;maple",
            "#,Secret word,Clue 1\n1,otter,swims\n2,maple,a tree",
            "palabra,foo\notter,swims\nmaple,a tree",
            "example,term,pos,definition\nx,otter,n,swims\ny,maple,n,a tree",
            "English,Spanish\notter,swims\nmaple,a tree",
            "State,Capital\notter,swims\nmaple,a tree",
            "| Word | Clue |\n|:--|--|\n| otter | swims |\n| maple | a tree |",
            "word,clue\notter,swims\nword,clue\nmaple,a tree",
            "sep=;\nMy list;\nclue;word\nswims;otter\na tree;maple",
        ],
        "OTTER {swims} / MAPLE {a tree}",
    );
    assert_reads(&["word\notter", "Words\notter", "word,count\notter,5"], "OTTER");
    assert_reads(&["word1\nword2"], "WORD1 / WORD2");
    assert_reads(
        &["category,word\nPets,cat\n,dog\nTrees,elm"],
        "CAT @Pets / DOG @Pets / ELM @Trees",
    );
    assert_reads(
        &[
            "level,word\n1,fox\n3,lynx\n5,quoll",
            "word|level\nfox|Easy\nlynx|normal\nquoll|difficult",
        ],
        "FOX ^easy / LYNX ^medium / QUOLL ^hard",
    );
    run("word,clue\n", &[]).fails(1, "no usable entries");
}

#[test]
fn options_replace_titles_and_roles() {
    for (options, file, expected) in [
        ("--columns category,word,clue", "a,b,c\nd,e,f", "B {c} @a / E {f} @d"),
        ("--columns -,-,word", "a,b,c\nd,e,f", "C / F"),
        ("--columns word,clue", "a,b,c\nd,e,f", "A {b} / D {e}"),
        ("--columns word,clue", "a, b, c\nd, e, f", "A {b, c} / D {e, f}"),
        ("--columns word,clue", "fig: soft\nplum\npear", "FIG {soft} / PLUM / PEAR"),
        ("--columns clue,word", "word,clue\nfig,soft", "SOFT {fig}"),
        ("--columns word", "fig|soft\nplum|firm", "FIG / PLUM"),
        ("--columns word,word", "great minds think", "GREAT / MINDS / THINK"),
        ("--header", "tiere\nfox\nowl", "FOX / OWL"),
        ("--no-header", "word|meaning\nfox|sly", "WORD {meaning} / FOX {sly}"),
    ] {
        assert_reads_with(&options.split(' ').collect::<Vec<_>>(), &[file], expected);
    }
    let capitals = "Land,Seat\nperu,lima\nmali,bamako";
    assert_warns(
        &["--columns", "clue,word"],
        capitals,
        "LIMA {peru} / BAMAKO {mali}",
        "--no-header",
    );
    run("fig,soft", &["--columns", "-,-,word"]).fails(1, "names 3, but the file has 2 columns");
}

#[test]
fn three_untitled_columns_are_refused_with_the_rows_and_the_options() {
    let file = "Paris,baker,otter\nLima,nurse,tiger";
    assert_asks(
        file,
        "['Paris' | 'baker' | 'otter'] ['Lima'",
        "--columns word,clue",
        "PARIS {baker} / LIMA {nurse}",
    );
    assert_asks(
        file,
        "titles, such as word and clue, settles it",
        "--columns word,word",
        "PARIS / BAKER / OTTER / LIMA / NURSE / TIGER",
    );
    assert_asks(
        "1,Pet,cat,purrs\n2,Tree,elm,tall",
        "no titles",
        "--columns -,category,word,clue",
        "CAT {purrs} @Pet / ELM {tall} @Tree",
    );
}

#[test]
fn a_first_row_that_may_be_titles_is_refused() {
    let file = "Short,Long\nfox,violin\nowl,harbor";
    assert_asks(file, "alone has capitals", "--header", "FOX {violin} / OWL {harbor}");
    assert_asks(file, "capitals", "--no-header", "SHORT {Long} / FOX {violin} / OWL {harbor}");
    assert_asks(
        file,
        "capitals",
        "--header --columns word,word",
        "FOX @Short / VIOLIN @Long / OWL @Short / HARBOR @Long",
    );
    assert_asks(
        "cat|pet\nword|meaning",
        "line 2 may be titles",
        "--no-header",
        "CAT {pet} / WORD {meaning}",
    );
}

#[test]
fn columns_that_would_be_misread_are_refused() {
    for (file, cause, options, expected) in [
        (
            "Pet;cat\nPet;dog\nPet;owl",
            "repeats",
            "--columns category,word",
            "CAT @Pet / DOG @Pet / OWL @Pet",
        ),
        (
            "Week 1,cat\nWeek 2,dog",
            "labels",
            "--columns category,word",
            "CAT @Week 1 / DOG @Week 2",
        ),
        ("fox|easy\nlynx|hard", "levels", "--columns word,level", "FOX ^easy / LYNX ^hard"),
        (
            "Who swims?|otter\nWho hoots?|owl",
            "clues may come first",
            "--columns clue,word",
            "OTTER {Who swims?} / OWL {Who hoots?}",
        ),
    ] {
        assert_asks(file, cause, options, expected);
    }
}

#[test]
fn words_that_still_hold_something_else_are_refused() {
    for (file, options, expected) in [
        ("fig~soft\nelm~tall", "--separator \"~\" --columns word,clue", "FIG {soft} / ELM {tall}"),
        (
            "fig    soft\nelm    tall",
            "--separator \"  \" --columns word,clue",
            "FIG {soft} / ELM {tall}",
        ),
        (
            "fig,soft; red\nelm,tall; old",
            "--separator \",\" --columns word,clue",
            "FIG {soft; red} / ELM {tall; old}",
        ),
        (
            "fig-a fruit\nelm-a tree",
            "--separator \"-\" --columns word,clue",
            "FIG {a fruit} / ELM {a tree}",
        ),
        (
            "FIG a fruit\nELM a tree",
            "--separator \" \" --columns word,clue",
            "FIG {a fruit} / ELM {a tree}",
        ),
        ("912 fig\n77 elm", "--separator \" \" --columns -,word", "FIG / ELM"),
        ("101 Dalmatians\n12 Angry Men", "--columns word", "101 DALMATIANS / 12 ANGRY MEN"),
        (
            "a b c d e\nf g h i j",
            "--separator \" \" --columns word,word",
            "A / B / C / D / E / F / G / H / I / J",
        ),
    ] {
        assert_asks(file, "list: ", options, expected);
    }
    assert_asks(
        "fig/SM\nelm/S\noak",
        "Hunspell",
        "--separator \"/\" --columns word,-",
        "FIG / ELM / OAK",
    );
}

#[test]
fn a_layout_that_no_rule_reads_is_refused_with_its_cause() {
    for (file, cause) in [
        ("Word: otter\nHint: it swims\n\nWord: elm\nHint: a tree", "labeled blocks"),
        ("- word: otter\n  clue: it swims\n- word: elm\n  clue: a tree", "labeled blocks"),
        ("## Otter\nIt swims.\n## Elm\nA tree.", "each heading may be a word"),
        ("1. fig  3. pear\n2. elm  4. oak", "share a line"),
        ("1.\tfig\t3.\tpear\n2.\telm\t4.\toak", "share a line"),
        ("1. fig\n2. elm\noak\nyew\nash", "only some lines have a bullet"),
        ("words = ['otter', 'maple']", "part of a program"),
        ("const words = [\n  \"otter\",\n];", "part of a program"),
        ("word,clue\nfig - soft\nelm - tall", "may be a separator"),
        ("90\notter/SM\nmaple\nviolin\nharbor", "Hunspell"),
        ("<b>otter</b>\tswims\nelm\t<div>grows</div>", "#html:true"),
    ] {
        run(file, &[]).fails(1, cause);
    }
}
