//! JSON, KVTML and Anki exports.

use parlor::files::{FileErrorKind, WordList};

use super::support::{assert_reads, assert_warns, shown, translate};

#[test]
fn json_may_be_an_array_of_words() {
    assert_reads(
        &[
            r#"["otter", "maple"]"#,
            "\u{FEFF}[\n  \"ott\\u0065r\",\n  null,\n  \"maple\"\n]\n",
            r#"{"version": 2, "author": "Ann", "words": ["otter", "maple"]}"#,
            r#"[{"word": "otter", "used": true}, "maple"]"#,
            r#"{"1": "otter", "2": "maple"}"#,
            "# Mine\nwords = ['otter', 'maple',]",
            "const words = [\n  \"otter\", // swims\n  'maple'\n];",
        ],
        "OTTER / MAPLE",
    );
}

#[test]
fn json_may_have_clues() {
    assert_reads(
        &[
            r#"[{"id": 1, "word": "otter", "hint": "swims"}, {"hint": "grows", "word": "elm"}]"#,
            r#"[{"name": "otter", "hints": ["swims", "dives"]}, {"name": "elm", "hints": ["grows"]}]"#,
            r#"[{"q": "otter", "r": "swims"}, {"q": "elm", "r": "grows"}]"#,
            r#"{"otter": "swims", "elm": "grows"}"#,
            r#"{"otter": {"hint": "swims"}, "elm": {"hint": "grows"}}"#,
            r#"[["word", "clue"], ["otter", "swims"], ["elm", "grows"]]"#,
            "{\"word\": \"otter\", \"clue\": \"swims\"}\n{\"word\": \"elm\", \"clue\": \"grows\"}",
            "[{word: 'otter', hint: 'swims'}, {word: 'elm', hint: 'grows'}]",
        ],
        "OTTER {swims} / ELM {grows}",
    );
    let glossary: Vec<_> = (0..100).map(|n| format!(r#""w{n}": ["a{n}", "b{n}"]"#)).collect();
    let list = WordList::from_text("list", &format!("{{{}}}", glossary.join(","))).unwrap();
    assert_eq!(list.get(0), Some("W0"));
}

#[test]
fn json_may_have_groups() {
    assert_reads(
        &[
            r#"{"Pets": ["otter", "fox"], "Woods": ["elm"]}"#,
            r#"{"categories": {"Pets": [{"name": "otter"}, {"name": "fox"}], "Woods": ["elm"]}}"#,
            r#"[{"name": "Pets", "words": ["otter", "fox"]}, {"name": "Woods", "words": ["elm"]}]"#,
            r#"{"Pets": {"color": "red", "words": ["otter", "fox"]}, "Woods": {"words": ["elm"]}}"#,
            r#"{"temas": [{"nombre": "Pets", "palabras": ["otter", "fox"]},
                {"label": "Woods", "palabras": ["elm"]}]}"#,
            r#"{"categories": ["Pets", "Woods"], "levels": ["easy"], "words": [
                {"word": "otter", "group": "Pets"}, {"word": "fox", "group": "Pets"},
                {"word": "elm", "group": "Woods"}]}"#,
        ],
        "OTTER @Pets / FOX @Pets / ELM @Woods",
    );
    assert_reads(
        &[r#"{"hard": {"Pets": ["lynx"]}}"#, r#"{"Pets": {"hard": ["lynx"]}}"#],
        "LYNX @Pets ^hard",
    );
}

#[test]
fn a_warning_in_json_has_its_line() {
    let list = WordList::from_text("list", "[\r\n\"fig\",\r\n\r\n\"42\"]").unwrap();
    assert_eq!(list.warnings()[0].line(), 4);
}

#[test]
fn deep_nesting_is_refused() {
    for (text, kind) in [
        ("[".repeat(100_000) + "\"fig\"" + &"]".repeat(100_000), FileErrorKind::Unsupported),
        ("<kvtml>".repeat(100_000), FileErrorKind::Malformed),
    ] {
        assert_eq!(WordList::from_text("list", &text).unwrap_err().kind(), kind);
    }
}

const KVTML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE kvtml PUBLIC "kvtml2.dtd" "kvtml2.dtd">
<kvtml version="2.0">
  <information><title>Bosque</title><comment>Not a clue</comment></information>
  <identifiers>
    <identifier id="0"><locale>es</locale></identifier>
    <identifier id="1"><locale>en</locale></identifier>
  </identifiers>
  <entries>
    <entry id="0">
      <translation id="0">
        <text>nutria</text><!-- a note --><comment>nada &amp; ju&#101;ga</comment>
        <conjugation><text>no</text></conjugation>
      </translation>
      <translation id="1"><text>otter</text></translation>
    </entry>
    <entry id="1">
      <translation id="0"><text><![CDATA[arce]]></text></translation>
      <translation id="1"><text>maple</text></translation>
    </entry>
  </entries>
  <lessons><container><name>One</name><entry id="0"/></container></lessons>
</kvtml>"#;

#[test]
fn kvtml_gives_its_words_title_and_language() {
    let list = WordList::from_text("list", KVTML).unwrap();
    assert_eq!(shown(&list), "NUTRIA {nada & juega} @Bosque / ARCE {maple} @Bosque");
    assert_eq!((list.language(), list.warnings()), (Some("es"), &[][..]));
    assert_eq!(translate(KVTML, "nutria arce"), ("otter maple".into(), vec![]));
    assert_reads(&["<kvtml><e><o>otter</o><t>it swims</t></e></kvtml>"], "OTTER {it swims}");
}

#[test]
fn an_anki_export_gives_its_fields_without_markup() {
    assert_reads(
        &[
            "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n\
             \"#a;\"\tBasic\tWild\t<b>otter</b>[sound:o.mp3]\tno.&nbsp;1 # swimmer\n\
             b7\tBasic\tWild\telm\ta<br>tree",
            "#separator:Semicolon\n#deck:Wild\notter;no. 1 # swimmer\nelm;a tree",
            "#separator:tab\n#tags column:3\notter\tno. 1 # swimmer\tWild\nelm\ta tree\tWild",
        ],
        "OTTER {no. 1 # swimmer} @Wild / ELM {a tree} @Wild",
    );
    assert_reads(&["<b>otter</b>\tswims\nelm\t<div>grows</div>"], "OTTER {swims} / ELM {grows}");
}

#[test]
fn what_a_file_declares_wins() {
    assert_reads(
        &["#separator:tab\nTCP/IP\ta protocol\nMac/OS\ta system\nWeb/UI\ta page"],
        "TCP/IP {a protocol} / MAC/OS {a system} / WEB/UI {a page}",
    );
    assert_reads(&["#html:True\n<em>otter</em>\tfish &amp; chips"], "OTTER {fish & chips}");
    assert_reads(&["#html:FALSE\nbreak[sound:b.mp3]\tthe <br> tag"], "BREAK {the <br> tag}");
}

#[test]
fn cloze_marks_are_no_part_of_a_word() {
    assert_reads(
        &[
            "#separator:tab\n{{c1::sea}} {{c2::otter::an animal}}\tswims\n{{C1::elm}}\tgrows",
            "sea {{c1::otter}}\tswims\n{{c1::elm}}\tgrows",
        ],
        "SEA OTTER {swims} / ELM {grows}",
    );
}

#[test]
fn a_list_may_stand_in_a_code_fence() {
    for list in [
        "otter: it swims\nelm: it grows",
        "word,clue\notter,it swims\nelm,it grows",
        r#"{"otter": "it swims", "elm": "it grows"}"#,
    ] {
        let expected = "OTTER {it swims} / ELM {it grows}";
        assert_reads(
            &[&format!("```\n{list}\n```"), &format!("# Mine\r\n~~~text\r\n{list}\r\n~~~\r\n")],
            expected,
        );
        let chat = format!("Here is your list:\n\n```csv\n{list}\n```\nHave fun!");
        assert_warns(&chat, expected, &["list:1: skipped: 2 lines outside the code fence"]);
    }
    assert_reads(&["## Pets\n```\nfox\n```\n## Trees\n```\nelm\n```"], "FOX @Pets / ELM @Trees");
    assert_reads(&["ant\nbat\ncat\ndog\nelk\n```\nfox\n```"], "ANT / BAT / CAT / DOG / ELK / FOX");
}

#[test]
fn a_key_among_one_key_objects_may_be_spelled_like_a_title() {
    assert_reads(
        &[r#"[{"fig": "soft"}, {"level": "flat"}, {"elm": "tall"}]"#],
        "FIG {soft} / LEVEL {flat} / ELM {tall}",
    );
}
