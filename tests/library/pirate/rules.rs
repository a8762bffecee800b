//! The rules of translation that hold for any vocabulary.

use parlor::pirate::Translator;

use super::support::check_with;

fn translator(vocabulary: &str) -> Translator {
    let translator =
        Translator::from_text("test", &format!("# language: en\n{vocabulary}")).unwrap();
    assert_eq!(translator.warnings(), []);
    translator
}

#[track_caller]
fn check(vocabulary: &str, cases: &[(&str, &str)]) {
    check_with(&translator(vocabulary), cases);
}

#[track_caller]
fn check_unchanged(vocabulary: &str, texts: &[&str]) {
    check(vocabulary, &texts.iter().map(|&text| (text, text)).collect::<Vec<_>>());
}

#[test]
fn only_whole_words_match() {
    check("cat|kitty", &[("category cat bobcat cat_id", "category kitty bobcat cat_id")]);
    check(
        "cat|kitty",
        &[("(cat),cat—“cat”.cat/cat--cat", "(kitty),kitty—“kitty”.kitty/kitty--kitty")],
    );
    check("cat|kitty", &[("❤️cat cat😀", "❤️kitty kitty😀")]);
    check_unchanged("cat|kitty", &["cat2", "2cat", "cat\u{AD}egory", "catя", "猫cat", "o'cat"]);
}

#[test]
fn accents_belong_to_their_word_in_either_form() {
    check("man|lubber", &[("maní man", "maní lubber"), ("mani\u{301} man", "mani\u{301} lubber")]);
    check("mani|lubber", &[("mani\u{301} mani", "mani\u{301} lubber")]);
    for vocabulary in ["café|inn", "cafe\u{301}|inn", "CAFÉ|inn"] {
        check(vocabulary, &[("café cafe\u{301} cafe", "inn inn cafe")]);
    }
}

#[test]
fn a_translation_is_not_translated_again() {
    check("wife|lady\nlady|wench", &[("wife lady", "lady wench")]);
}

#[test]
fn the_longest_phrase_wins() {
    check(
        "old|barnacled\nold man|sea dog\nold man of the sea|Neptune",
        &[
            ("old  man, old hat", "sea dog, barnacled hat"),
            ("old\tman old\u{A0}man", "sea dog sea dog"),
            ("old man of the sea", "Neptune"),
            ("old man of the hill", "sea dog of the hill"),
            ("old mankind, old, man", "barnacled mankind, barnacled, man"),
            ("old\nman old\r\nman", "barnacled\nman barnacled\r\nman"),
        ],
    );
}

#[test]
fn long_words_match_in_full() {
    check(
        "twelveletter|12\ntwelveletters|13\nantidisestablishmentarianism|28",
        &[
            ("twelveletter twelveletters twelveletterz", "12 13 twelveletterz"),
            ("antidisestablishmentarianism antidisestab", "28 antidisestab"),
        ],
    );
}

#[test]
fn keys_may_hold_punctuation() {
    check(
        "Mr.|Cap'n\nc++|sea\n'em|them\n&|and\ne-mail|bottle\nyes, sir|aye\nnode.js|knot",
        &[
            ("Mr. Smee, Mr Smee", "Cap'n Smee, Mr Smee"),
            ("c++ & c, e-mail, node.js", "sea and c, bottle, knot"),
            ("get 'em, ’em, 'emu", "get them, them, 'emu"),
            ("yes, sir; yes sir", "aye; yes sir"),
        ],
    );
}

#[test]
fn a_key_that_translates_to_itself_shields_a_phrase() {
    let vocabulary = "house|shanty\nwhite house|white house";
    check(vocabulary, &[("the White  House, my house", "the White  House, my shanty")]);
}

#[test]
fn case_carries_over() {
    check("my|me\nfriend|matey", &[("My friend, MY FRIEND", "Me matey, ME MATEY")]);
    check("bathroom|bano", &[("bathroom Bathroom BATHROOM", "bano Bano BANO")]);
    check("bar|Skull & Scuppers", &[("Bar", "Skull & Scuppers"), ("bar", "Skull & Scuppers")]);
    check("it is|'tis", &[("It is", "'Tis"), ("IT IS", "'TIS")]);
    check("first|1st mate", &[("First", "1st mate")]);
}

#[test]
fn case_carries_over_in_any_script() {
    check("друг|приятель", &[("друг Друг ДРУГ", "приятель Приятель ПРИЯТЕЛЬ")]);
    check("φίλος|ναύτης", &[("φίλος Φίλος ΦΊΛΟΣ", "ναύτης Ναύτης ΝΑΎΤΗΣ")]);
    check(
        "straße|große Gasse",
        &[("Straße STRASSE STRAßE", "Große Gasse GROSSE GASSE GROSSE GASSE")],
    );
    check("iyi|élan\njam|ǆem\nfish|ﬁsh", &[("İyi Jam Fish", "Élan ǅem Fish")]);
    check("friend|მეგობარი\n朋友|matey", &[("Friend 朋友", "მეგობარი matey")]);
}

#[test]
fn the_pronoun_i_is_no_sign_of_case() {
    check("I am|I be", &[("so I am", "so I be"), ("I am", "I be"), ("SO I AM", "SO I BE")]);
    check(
        "I|this pirate\nI'm|methinks",
        &[
            ("I ran, so I won. I did", "This pirate ran, so this pirate won. This pirate did"),
            ("I'm sure I'm late", "Methinks sure methinks late"),
            ("SO I WON", "SO THIS PIRATE WON"),
            ("I WON", "THIS PIRATE WON"),
            ("at NASA I won", "at NASA this pirate won"),
        ],
    );
}

#[test]
fn apostrophes_join_words() {
    check("don't|dinnae\ndon|sir", &[("don’t don't", "dinnae dinnae"), ("don", "sir")]);
    check("don’t|dinnae", &[("don't", "dinnae")]);
    check_unchanged("don|sir\nt|tea", &["don't", "don’t"]);
}

#[test]
fn possessives_and_quotes_stay() {
    check("friend|matey", &[("my friend's 'friend'", "my matey's 'matey'")]);
    check("friend|matey", &[("friend’s FRIEND'S ‘friend’", "matey’s MATEY'S ‘matey’")]);
    check("old man|sea dog\ndear|darlin'", &[("old man's dear's", "sea dog's darlin's")]);
    check("it|she\nit's|'tis", &[("it's", "'tis")]);
}

#[test]
fn addresses_stay() {
    let text = "my https://example.com/my/page my@example.com";
    check("my|me", &[(text, "me https://example.com/my/page my@example.com")]);
    check("my|me", &[("my/your, his/my/her.", "me/your, his/me/her.")]);
    check_unchanged(
        "my|me\nhttps|x",
        &[
            "https://my.example/?my=my#my",
            "my.my+my@my.example",
            "www.my.example",
            "my.example.com",
            "my.site/my",
            "my-notes.txt",
            "src/my/mod.c my/my.toml $HOME/my",
            "@my",
            "/home/my/file ~/my ./my C:\\my\\my",
        ],
    );
    check(
        "my|me",
        &[(
            "[my](https://my.example) <my@example.com>my",
            "[me](https://my.example) <my@example.com>me",
        )],
    );
    check("old|aged\nold man|sea dog", &[("old man@example.com", "aged man@example.com")]);
}

#[test]
fn the_article_agrees_with_the_translation() {
    check(
        "car|old tub\nofficer|mate",
        &[
            ("a car, an officer", "an old tub, a mate"),
            ("A car. An officer. (a  car)", "An old tub. A mate. (an  old tub)"),
            ("BUY A CAR, AN OFFICER", "BUY AN OLD TUB, A MATE"),
            ("Buy A Car", "Buy An Old Tub"),
            ("He said, \"A car\"", "He said, \"An old tub\""),
            ("a\u{A0}car's wheel", "an\u{A0}old tub's wheel"),
        ],
    );
}

#[test]
fn the_article_goes_by_sound() {
    for phrase in ["an hour", "a unicorn", "an uninvited guest", "a one-eyed cat", "an 'orse"] {
        let (_, noun) = phrase.split_once(' ').unwrap();
        check(&format!("cat|{noun}\nowl|{noun}"), &[("a cat", phrase), ("an owl", phrase)]);
    }
    check(
        "cat|18-pounder\nowl|180\nherb|weed",
        &[("a cat, an owl, an herb", "an 18-pounder, a 180, a weed")],
    );
    check("cat|утка", &[("a cat", "a утка")]);
}

#[test]
fn capitals_that_cannot_be_read_as_a_word_go_by_the_name_of_the_first() {
    let phrases = "an FBI man, an MP3, an SOS, an HTML page, an mRNA shot, an S-curve, an X, a CIA man, \
        a U-boat, a UN envoy, a URL, a NASA probe, a SWAT team, a SHIP, an UGLY hat, a m'lady";
    for phrase in phrases.split(", ") {
        let (_, noun) = phrase.split_once(' ').unwrap();
        check(&format!("cat|{noun}\nowl|{noun}"), &[("a cat", phrase), ("an owl", phrase)]);
    }
}

#[test]
fn articles_change_only_in_english() {
    for head in ["", "# language: es\n"] {
        let spanish =
            Translator::from_text("es", &format!("{head}Madrid|Oviedo\nhacia|a")).unwrap();
        check_with(&spanish, &[("Voy a Madrid", "Voy a Oviedo"), ("hacia Ávila", "a Ávila")]);
    }
}

#[test]
fn what_is_no_article_stays() {
    check(
        "car|old tub\nor|else\nder|die",
        &[
            ("Plan A car", "Plan A old tub"),
            ("PLAN A CAR, Vitamin A Car", "PLAN A OLD TUB, Vitamin A Old Tub"),
            ("a red car, a apple", "a red old tub, a apple"),
            ("pizza car, n/a car, ça car", "pizza old tub, n/a old tub, ça old tub"),
            ("a\ncar", "a\nold tub"),
            ("a or b, an der", "a else b, an die"),
            ("http://example.com/?q=,a car", "http://example.com/?q=,a old tub"),
        ],
    );
    check("car|old tub\nhalf a|half a", &[("half a car", "half an old tub")]);
    check("car|auto\na|una", &[("a car", "una auto")]);
}

#[test]
fn an_article_that_is_a_translation_agrees_with_what_follows() {
    check(
        "the|a\nit's a|'tis a\nit's an|'tis an\ncar|old tub\nofficer|mate\nto|a",
        &[
            ("the apple, the car, the officer", "an apple, an old tub, a mate"),
            ("It's a car. IT'S A CAR", "'Tis an old tub. 'TIS AN OLD TUB"),
            ("it's an officer, it's an FBI agent", "'tis a mate, 'tis an FBI agent"),
            ("to Elena", "a Elena"),
        ],
    );
}

#[test]
fn part_of_a_hyphenated_word_stays() {
    let vocabulary = "hi|ahoy\nfriend|matey\ngood-bye|fair winds";
    check_unchanged(vocabulary, &["hi-fi", "ex-friend", "friend‑like", "é-friend", "good-bye-ish"]);
    check(vocabulary, &[("- hi - good-bye, hi--friend", "- ahoy - fair winds, ahoy--matey")]);
}

#[test]
fn a_heading_stays_in_title_case() {
    check(
        "old man|sea dog\nmidnight|dead of night\ncar|old tub",
        &[
            ("The Old Man and the Sea", "The Sea Dog and the Sea"),
            ("A Walk at Midnight", "A Walk at Dead of Night"),
            ("A Walk At Midnight", "A Walk At Dead Of Night"),
            ("Car trouble again", "Old tub trouble again"),
        ],
    );
}

#[test]
fn a_translation_is_plain_text() {
    check("cost|$1 \\d", &[("cost", "$1 \\d")]);
}
