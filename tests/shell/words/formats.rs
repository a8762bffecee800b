//! Rule 2: JSON, KVTML and Anki exports.

use super::cases::{assert_reads, assert_reads_with, assert_warns, run};

#[test]
fn json_may_be_strings_rows_or_objects() {
    assert_reads(
        &[
            "\u{FEFF}[\n  \"w\\u006frd\",\n  null,\n  \"maple\"\n]\n",
            r#"{"version": 2, "levels": ["easy"], "words": ["word", "maple"]}"#,
            r#"{"1": "word", "2": "maple"}"#,
            "Here it is:\n```json\n[\"word\", \"maple\"]\n```",
        ],
        "WORD / MAPLE",
    );
    assert_reads(
        &[
            r#"[{"id": 1, "word": "otter", "hint": "swims"}, {"hint": "grows", "word": "elm"}]"#,
            r#"{"data": [{"name": "otter", "hints": ["swims"]}, {"name": "elm", "hints": ["grows"]}]}"#,
            r#"{"otter": "swims", "elm": "grows"}"#,
            r#"{"otter": {"hint": "swims"}, "elm": {"hint": "grows"}}"#,
            r#"[["clue", "word"], ["swims", "otter"], ["grows", "elm"]]"#,
            "{\"word\": \"otter\", \"clue\": \"swims\"}\n{\"word\": \"elm\", \"clue\": \"grows\"}",
        ],
        "OTTER {swims} / ELM {grows}",
    );
    assert_reads_with(
        &["--columns", "word,clue"],
        &[r#"{"fig": ["soft", "sweet"]}"#],
        "FIG {soft}",
    );
}

#[test]
fn json_may_have_categories() {
    assert_reads(
        &[
            r#"{"Pets": ["otter", "fox"], "Phrases": ["oh no"]}"#,
            r#"{"categories": {"Pets": ["otter", "fox"], "Phrases": ["oh no"]}}"#,
            r#"[{"name": "Pets", "words": ["otter", "fox"]}, {"topic": "Phrases", "words": ["oh no"]}]"#,
            r#"{"Pets": {"color": "red", "words": ["otter", "fox"]}, "Phrases": {"words": ["oh no"]}}"#,
        ],
        "OTTER @Pets / FOX @Pets / OH NO @Phrases",
    );
    assert_reads(
        &[r#"{"hard": {"Pets": ["lynx"]}}"#, r#"{"Pets": {"hard": ["lynx"]}}"#],
        "LYNX @Pets ^hard",
    );
}

#[test]
fn a_fault_in_json_or_xml_is_named_with_its_line() {
    assert_warns(&[], "[\r\n\"fig\",\r\n\r\n\"42\", \"elm\"]", "FIG / ELM", "list:4: skipped");
    for (file, cause) in [
        ("[\"fig\",\n\"plum\"\n\"pear\"]", "list:3: this is not valid JSON"),
        ("[\"fig\",\n]", "list:2: this is not valid JSON"),
        (r#"[{"word": "otter"}, "maple"]"#, "mixes objects"),
        (&("{\"a\":".repeat(100_000) + "1" + &"}".repeat(100_000)), "nested too deeply"),
        ("<kvtml>\n<e><o>fig</t></e></kvtml>", "list:2: this is not valid KVTML"),
        (&"<kvtml>".repeat(100_000), "nested too deeply"),
    ] {
        run(file, &[]).fails(1, cause);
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
fn kvtml_gives_its_words_and_title() {
    assert_reads(&[KVTML], "NUTRIA {nada & juega} @Bosque / ARCE {maple} @Bosque");
    assert_reads_with(&["--vocab"], &[KVTML], "nutria=otter / arce=maple");
    assert_reads(&["<kvtml><e><o l='tr'>kedi</o><t>cat</t></e></kvtml>"], "KEDİ {cat}");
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
    assert_reads(
        &["#separator:tab\nTCP/IP\ta protocol\nWeb/UI\ta page"],
        "TCP/IP {a protocol} / WEB/UI {a page}",
    );
    assert_reads(&["#html:True\n<em>otter</em>\tfish &amp; chips"], "OTTER {fish & chips}");
    assert_reads(&["#html:FALSE\nbreak[sound:b.mp3]\tthe <br> tag"], "BREAK {the <br> tag}");
}

#[test]
fn cloze_marks_are_no_part_of_a_word() {
    assert_reads(
        &[
            "#separator:tab\n{{c1::red {{c2::fox}}}}",
            "{{c1::red {{c2::fox}}}}",
            "{{C1::red}} {{c2::fox::an animal}}",
        ],
        "RED FOX",
    );
}
