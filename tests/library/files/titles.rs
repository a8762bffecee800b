//! Which rows are titles, and the user's last word on it.

use super::support::{
    assert_doubts, assert_reads, assert_warns, load_with, load_with_header, shown,
};

const SKIPPED: &str = "list:1: skipped: this looks like a title, not an entry";

#[test]
fn a_row_below_others_like_it_is_no_titles() {
    let text = "cat|pet\ndog|pet\nword|meaning\nhouse|home";
    for columns in ["", "word,clue"] {
        let list = load_with(text.as_bytes(), "", columns).unwrap();
        assert!(list.iter().eq(["CAT", "DOG", "WORD", "HOUSE"]), "{}", shown(&list));
    }
    assert_reads(
        &["1,cat,pet\n2,word,meaning\n3,house,home"],
        "CAT {pet} / WORD {meaning} / HOUSE {home}",
    );
    assert_reads(&["fig\nelm\nword\noak"], "FIG / ELM / WORD / OAK");
}

#[test]
fn text_above_a_column_of_numbers_is_a_title_in_any_language() {
    assert_warns(
        "hafta,turkce,ingilizce\n1,Su içmek,Drink water\n2,Eve gitmek,Go home",
        "SU IÇMEK {Drink water} / EVE GITMEK {Go home}",
        &[SKIPPED],
    );
    assert_warns("sana\tmäärä\nkissa\t912\nkoira\t77", "KISSA / KOIRA", &[SKIPPED]);
}

#[test]
fn the_numbers_of_the_columns_hide_no_word() {
    assert_doubts(
        "1,2,3\nfig,otter,sweet tea\nelm,badger,board game",
        "FIG @1 / OTTER @2 / SWEET TEA @3 / ELM @1 / BADGER @2 / BOARD GAME @3",
        "FIG {otter} / ELM {badger}",
    );
    let no_letter = "list:1: skipped: a word needs at least one letter";
    assert_warns("0,1,2,3\nfig, elm, oak, ash", "FIG / ELM / OAK / ASH", &[no_letter]);
    assert_warns("0,1\ncat,pet\ndog,barks", "CAT {pet} / DOG {barks}", &[no_letter]);
}

#[test]
fn the_user_says_whether_the_first_row_is_titles() {
    for (text, has_header, columns, expected) in [
        ("tier,futter\nfox,hens\nowl,mice", true, "word,clue", "FOX {hens} / OWL {mice}"),
        ("tiere\nfox\nowl", true, "", "FOX / OWL"),
        ("clue,word\nsly,fox", true, "", "FOX {sly}"),
        ("word|meaning\nfox|sly", false, "", "WORD {meaning} / FOX {sly}"),
        ("word\nfox", false, "", "WORD / FOX"),
        ("My spelling words\nfox\nowl", false, "", "MY SPELLING WORDS / FOX / OWL"),
        ("Week 1\nfox|sly\nowl|wise", false, "word,clue", "WEEK 1 / FOX {sly} / OWL {wise}"),
    ] {
        let list = load_with_header(text, has_header, columns);
        assert_eq!((shown(&list), list.warnings()), (expected.into(), &[][..]), "{text}");
    }
}

#[test]
fn a_setting_or_a_date_may_stand_above_the_titles() {
    for setting in ["version,2", "Date,12/03/2024"] {
        let text = format!("{setting}\nword,hint\nfox,a sly one\nowl,a wise one");
        assert_warns(&text, "FOX {a sly one} / OWL {a wise one}", &[SKIPPED]);
    }
}
