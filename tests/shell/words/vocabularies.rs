//! Vocabularies: which mark divides a key from its translation, and which is which.

use super::cases::{arguments, assert_reads_with, assert_warns, run, shown};

const VOCAB: &[&str] = &["--vocab"];

#[test]
fn an_entry_that_holds_two_known_titles_is_no_row_of_titles() {
    assert_reads_with(VOCAB, &["hello|ahoy\nto,from|fro"], "hello=ahoy / to,from=fro");
}

#[test]
fn a_vocabulary_may_be_written_in_many_ways() {
    assert_reads_with(
        VOCAB,
        &[
            "hello|ahoy\nmy friend|me, matey",
            "hello,ahoy\nmy friend,me, matey",
            "hello\t\tahoy\t\nmy friend\tme, matey",
            "[Hi]\nhello = ahoy  # a greeting\n[Us]\nmy friend = me, matey",
            "'hello' => 'ahoy',\n'my friend' => 'me, matey',",
            "\"hello\": \"ahoy\",\n\"my friend\": \"me, matey\"",
            "1;hello;ahoy\n2;my friend;me, matey",
            "pirate,english\nahoy,hello\n\"me, matey\",my friend",
            "id|Pirate word|note|English word\n1|ahoy||hello\n2|me, matey|warm|my friend",
            "en;es\nhello;ahoy\nmy friend;me, matey",
            "slang\tformal\nhello\tahoy\nmy friend\tme, matey",
            r#"{"hello": "ahoy", "my friend": ["me, matey", "bucko"]}"#,
            r#"{"name": "Mine", "words": {"hello": "ahoy"}, "phrases": {"my friend": "me, matey"}}"#,
            r#"[["hello", "ahoy"], ["my friend", "me, matey"]]"#,
            r#"[{"to": "ahoy", "from": "hello"}, {"to": "me, matey", "from": "my friend"}]"#,
        ],
        "hello=ahoy / my friend=me, matey",
    );
    assert_reads_with(
        VOCAB,
        &["he,el\n#1,the best\nnoon,12:00"],
        "he=el / #1=the best / noon=12:00",
    );
    assert_reads_with(VOCAB, &["1|one\n2|two"], "1=one / 2=two");
}

#[test]
fn a_bad_line_costs_that_line_only() {
    let file = "hello|ahoy\nmy me\nHELLO|avast\nhello|ahoy\num|\n|arr\nyes|aye|yarr\nfriend|matey";
    let run = run(file, VOCAB);
    assert_eq!(shown(&run), "hello=ahoy / yes=aye / friend=matey");
    assert!(
        run.err.lines().eq([
            "warning: list:2: skipped: no separator between a word and its translation",
            "warning: list:3: skipped: a duplicate with another translation; the first one wins",
            "warning: list:5: skipped: no translation after the separator",
            "warning: list:6: skipped: no word before the separator",
            "warning: list:7: only the first translation is used",
        ]),
        "{run:?}"
    );
}

#[test]
fn a_doubtful_line_is_used_with_a_warning() {
    for (file, expected, warning) in [
        ("hello\nahoy\n\nyes\naye", "hello=ahoy / yes=aye", "'hello' becomes 'ahoy'"),
        (
            "hi\tahoy\nyes aye\nmy\tme",
            "hi=ahoy / yes=aye / my=me",
            "list:2: a space stands for the tab",
        ),
        (
            "yes=aye\nfriend (n.)=matey",
            "yes=aye / friend (n.)=matey",
            "list:2: a note or a second word",
        ),
        ("Land|Sea\nyes|aye\nmy|me", "Land=Sea / yes=aye / my=me", "if it is titles, add --header"),
    ] {
        assert_warns(VOCAB, file, expected, warning);
    }
}

#[test]
fn an_ambiguous_vocabulary_is_refused_with_the_options_that_read_it() {
    for (file, options) in [
        ("sir matey\nhotel fleabag inn", "--separator \" \" --columns key,translation"),
        ("sir/matey\nhotel/fleabag inn", "--separator \"/\""),
        ("sir,noun,matey\nhotel,noun,fleabag inn", "--columns key,-,translation"),
        ("Land,Sea\nsir,matey\nhotel,fleabag inn", "--header"),
    ] {
        run(file, VOCAB).fails(1, &format!("`{options}`"));
        let options = [&arguments(options), VOCAB].concat();
        assert_reads_with(&options, &[file], "sir=matey / hotel=fleabag inn");
    }
    run("hello\nyes\naye", VOCAB).fails(1, "list:3: the lines come in twos");
}

#[test]
fn a_key_and_a_translation_have_limits() {
    let (key, translation) = ("é".repeat(200), "x".repeat(4096));
    let run = run(format!("{key}|{translation}\n{key}é|a\nb|{translation}x"), VOCAB);
    assert_eq!(shown(&run), format!("{key}={translation}"));
    assert!(run.err.contains("200 characters") && run.err.contains("4096 bytes"));
}
