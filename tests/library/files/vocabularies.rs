//! Vocabularies: which mark divides a key from its translation, and which is which.

use parlor::pirate::Translator;

use super::support::{assert_reads, translate, words};

#[test]
fn a_bad_line_of_a_vocabulary_costs_that_line_only() {
    let vocabulary = "My pirate words\nEnglish|Pirate\nhello|ahoy\nmy me\nHELLO|avast\nhello|ahoy\n\
        um|\n|arr\nyes|aye|yarr\nfriend|matey";
    let (output, warnings) = translate(vocabulary, "hello my friend, um, yes, english");
    assert_eq!(output, "ahoy my matey, um, aye, english");
    assert_eq!(
        warnings,
        [
            "vocab:1: skipped: this looks like a title, not an entry",
            "vocab:4: skipped: no separator; expected `word|translation`",
            "vocab:5: skipped: a duplicate with another translation; the first one wins",
            "vocab:7: skipped: no translation after the separator",
            "vocab:8: skipped: no word before the separator",
            "vocab:9: only the first translation is used",
        ]
    );
}

#[test]
fn words_on_alternating_lines_are_pairs_unless_one_is_left_over() {
    for text in ["hello\nahoy\nyes\naye\n", "hello\nahoy\n\nyes\naye\n\nsir\nmatey, sir\n"] {
        let (output, warnings) = translate(text, "yes, hello");
        assert_eq!(output, "aye, ahoy");
        assert!(matches!(&warnings[..], [only] if only.contains("'hello' becomes 'ahoy'")));
    }
    let message = Translator::from_text("vocab", "hello\nyes\naye").unwrap_err().to_string();
    assert!(message.starts_with("vocab: ") && message.contains("`word|translation`"), "{message}");
}

#[test]
fn a_separator_may_also_be_punctuation() {
    for vocabulary in [
        "hello|ahoy, \"matey\"\nyes|aye",
        "hello,ahoy, \"matey\"\nyes,aye",
        "\"hello\",\"ahoy, \"\"matey\"\"\"\n\"yes\",\"aye\"\n,\n",
        "hello,\"ahoy, \"\"matey\"\"\",a greeting\nyes,aye,a reply",
        "hello\t\tahoy, \"matey\"\t\nyes\t\taye",
        "hello = ahoy, \"matey\"  # a greeting\nyes = aye",
    ] {
        let expected = ("ahoy, \"matey\" aye".to_owned(), vec![]);
        assert_eq!(translate(vocabulary, "hello yes"), expected, "{vocabulary}");
    }
    assert_eq!(translate("noon:12:00\nfirst:#1", "noon first").0, "12:00 #1");
}

#[track_caller]
fn assert_translates(vocabularies: &[&str]) {
    for vocabulary in vocabularies {
        let expected = ("Ahoy, me matey!".to_owned(), vec![]);
        assert_eq!(translate(vocabulary, "Hello, my friend!"), expected, "{vocabulary}");
    }
}

#[test]
fn any_repeated_mark_divides_a_pair() {
    for form in [
        "K => T",
        "K->T",
        "K → T",
        "K - T",
        "K@=T",
        "K`T",
        "K :: T",
        "K/T",
        "K~T",
        "K    T",
        "'K' => 'T',",
        "\"K\": \"T\",",
        "- K: T",
        "| K | T |",
        "K (T)",
        "7,K,T",
        "**K** - T",
        "K,noun,T",
        "K\tn.\tT",
    ] {
        let row = |key, translation| form.replace('K', key).replace('T', translation);
        assert_translates(&[&(row("hello", "ahoy") + "\n" + &row("my friend", "me matey"))]);
    }
    assert_translates(&[
        "hello      ahoy\nmy friend  me matey",
        "[Hi]\nhello=ahoy\n[Us]\nmy friend=me matey",
    ]);
    assert_eq!(translate("1|one\n2|two", "2 1").0, "two one");
}

#[test]
fn a_vocabulary_may_be_json() {
    assert_translates(&[
        r#"{"hello": "ahoy", "my": "me", "friend": "matey"}"#,
        "{\n  \"hello\": \"ahoy\",\n  \"my friend\": [\"me matey\"],\n  \"word\": \"parley\"\n}",
        r#"{"name": "Mine", "words": {"hello": "ahoy"}, "phrases": {"my friend": "me matey"}}"#,
        r#"[["hello", "ahoy"], ["my friend", "me matey"]]"#,
        r#"[{"hello": "ahoy"}, {"my friend": "me matey"}]"#,
        r#"[{"pirate": "ahoy", "english": "hello"}, {"pirate": "me matey", "english": "my friend"}]"#,
        "pirate = {'hello': 'ahoy', 'my friend': 'me matey'}",
    ]);
}

#[test]
fn titles_say_which_column_is_the_key() {
    assert_translates(&[
        "english,pirate\nhello,ahoy\nmy friend,me matey",
        "pirate,english\nahoy,hello\nme matey,my friend",
        "id|Pirate word|note|English word\n1|ahoy||hello\n2|me matey|warm|my friend",
        "to\tfrom\nahoy\thello\nme matey\tmy friend",
    ]);
    let (output, warnings) = translate("spanish,english\nhola,hello", "hola");
    assert!(output == "hello" && warnings[0].ends_with("add --columns translation,key"));
}

#[test]
fn pairs_with_only_a_space_between_are_shown_in_a_warning() {
    let (output, warnings) = translate("sir matey\nhotel fleabag inn", "hotel");
    assert_eq!(output, "fleabag inn");
    assert!(matches!(&warnings[..], [only] if only.contains("'sir' becomes 'matey'")));
}

#[test]
fn a_key_and_a_translation_have_limits() {
    let (key, translation) = ("é".repeat(200), "x".repeat(4096));
    let vocabulary = format!("{key}|{translation}\n{key}é|a\nb|{translation}x");
    let (output, warnings) = translate(&vocabulary, &key);
    assert_eq!(output, translation);
    assert!(warnings[0].contains("200 characters") && warnings[1].contains("4096 bytes"));
}

#[test]
fn a_key_with_alternatives_or_a_note_gets_one_warning() {
    assert_eq!(translate("yes, sir = aye, cap'n", "yes, sir"), ("aye, cap'n".into(), vec![]));
    for (vocabulary, key) in [
        ("yes = aye\nhello, hi = ahoy\nfriend, pal = matey", "'hello, hi'"),
        ("yes - aye\nfriend (n.) - matey\nsteal (v.) - plunder", "'friend (n.)'"),
    ] {
        let (output, warnings) = translate(vocabulary, "yes");
        assert_eq!(output, "aye");
        assert!(
            matches!(&warnings[..], [only] if only.starts_with("vocab:2:") && only.contains(key))
        );
    }
}

#[test]
fn titles_may_be_the_codes_of_languages() {
    for titles in ["en,es", "EN,DE,note"] {
        let vocabulary = format!("{titles}\ncat,gato\ndog,perro");
        assert_eq!(translate(&vocabulary, "en cat"), ("en gato".into(), vec![]), "{titles}");
    }
    assert_eq!(translate("he,el\nshe,ella", "he"), ("el".into(), vec![]));
    assert_eq!(translate("en,in\ncon,with", "en"), ("in".into(), vec![]));
}

#[test]
fn a_number_is_a_translation_unless_it_only_places_the_row() {
    assert_translates(&[
        "chapter,en,pos,es_lemma\n4,hello,interj,ahoy\n5,my friend,noun,me matey",
        "word,chapter,piratical\nhello,4,ahoy\nmy friend,4,me matey",
    ]);
    assert_eq!(translate("ten,10,a number\nsix,6,another", "ten").0, "10");
}

#[test]
fn titles_may_name_two_ways_of_speaking() {
    for titles in ["slang\tformal", "normal\tpirate", "american\tbritish", "Informal\tStandard"] {
        for separator in ["\t", ","] {
            let vocabulary = format!("{titles}\nhello\tahoy\nyes\taye").replace('\t', separator);
            let key = titles.split('\t').next().unwrap();
            assert_eq!(
                translate(&vocabulary, &format!("{key} yes")),
                (format!("{key} aye"), vec![])
            );
        }
    }
    assert_eq!(translate("formal|fancy\nyes|aye", "formal"), ("fancy".into(), vec![]));
}

#[test]
fn the_translation_is_the_meaning_and_not_an_example() {
    for vocabulary in [
        "spanish,english,example,example_translation\ngato,cat,El gato duerme.,The cat is asleep.",
        "1\tgato\tˈɡato\tnoun\tcat\tEl gato duerme.\n2\tsol\tˈsol\tnoun\tsun\tSale el sol.",
    ] {
        assert_eq!(translate(vocabulary, "gato").0, "cat");
    }
}

#[test]
fn a_space_may_stand_for_the_tab_on_a_few_lines() {
    let vocabulary = "hello\tahoy\nyes aye\nmy\tme\nsir\tmatey\nthe hotel  the fleabag inn";
    let warning = "vocab:2: a space stands for the tab on 2 lines, so the key is what comes before it, such as 'yes'";
    assert_eq!(
        translate(vocabulary, "yes, the hotel"),
        ("aye, the fleabag inn".into(), vec![warning.into()])
    );
}

const EIGHT_PAIRS: &str =
    "hello,ahoy\nyes,aye\nmy,me\nsir,matey\nstop,avast\nyou,ye\nis,be\nmoney,booty\n";

#[test]
fn titles_are_found_below_any_amount_of_prose() {
    let vocabulary = "This line is about the list.\n".repeat(10) + "English,Pirate\n" + EIGHT_PAIRS;
    assert_eq!(translate(&vocabulary, "yes, english").0, "aye, english");
}

#[test]
fn a_first_pair_that_could_be_titles_is_kept_with_a_warning() {
    for (first, key) in [("Landlubber,Buccaneer", "Landlubber"), ("word,gibberish", "word")] {
        let warning =
            format!("vocab:1: the row of '{key}' is read as a pair; if it is titles, add --header");
        let (output, warnings) = translate(&format!("{first}\n{EIGHT_PAIRS}"), key);
        assert_eq!((format!("{key},{output}"), warnings), (first.into(), vec![warning]));
    }
    assert_eq!(translate(EIGHT_PAIRS, "hello"), ("ahoy".into(), vec![]));
}

#[test]
fn a_comment_that_looks_like_a_pair_is_counted_and_quotes_make_it_one() {
    let warning = "vocab:2: skipped: # makes a comment of 2 lines, such as '#1'; to use one, put \
        its first cell in double quotes";
    let vocabulary = "yes,aye\n#1,the best\n# a remark, no more\n#tbt,throwback\nmy,me";
    assert_eq!(translate(vocabulary, "my #1"), ("me #1".into(), vec![warning.into()]));
    assert_eq!(translate("yes,aye\n\"#1\",the best", "#1"), ("the best".into(), vec![]));
    assert_eq!(translate("yes|aye\n#my|me", "my"), ("my".into(), vec![]));
}

#[test]
fn an_unfinished_line_among_dashes_is_no_heading() {
    let text = "- otter - nutria\n- owl - \n- fox - zorro\n- elm - olmo\n- fig - higo\n- oak -";
    let warnings =
        [2, 6].map(|at| format!("vocab:{at}: skipped: no translation after the separator"));
    assert_eq!(translate(text, "fox"), ("zorro".into(), warnings.into()));
    assert_eq!(words(text), ["OTTER", "OWL", "FOX", "ELM", "FIG", "OAK"]);
    assert_reads(&["- Trees -\n- oak\n- elm"], "OAK @Trees / ELM @Trees");
}
