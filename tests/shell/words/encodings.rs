//! Encodings are guessed, and the guess is named and can be overruled.

use encoding_rs::{
    GBK, ISO_8859_2, KOI8_R, MACINTOSH, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
    WINDOWS_1253, WINDOWS_1254,
};

use super::cases::{run, shown};

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn another_encoding_is_guessed_and_named() {
    for (encoding, text) in [
        (WINDOWS_1252, "cat\ncafé\npiñata"),
        (WINDOWS_1252, "cat\ngröße\nbär"),
        (WINDOWS_1252, "cat\ncoração\nmaçã"),
        (WINDOWS_1251, "cat\nкошка\nсобака\nлошадь"),
        (KOI8_R, "cat\nкошка\nсобака\nлошадь\nкорова"),
        (WINDOWS_1250, "cat\nżółw\nłódź\ngęś"),
        (ISO_8859_2, "cat\nksiążka\nślimak\nłąka"),
        (WINDOWS_1253, "cat\nγάτα\nσκύλος\nάλογο\nθάλασσα"),
        (SHIFT_JIS, "cat\nねこ\nいぬ\nさくらんぼ"),
        (GBK, "cat\n中国\n学生\n老师\n朋友\n我们"),
    ] {
        let guessed = run(encoding.encode(text).0, &[]);
        assert_eq!(shown(&guessed), shown(&run(text, &[])));
        assert!(guessed.err.starts_with("warning: list:2: read as "), "{guessed:?}");
    }
}

#[test]
fn a_guess_that_may_be_wrong_names_the_option_that_mends_it() {
    for (encoding, name, text) in [
        (MACINTOSH, "mac-roman", "café"),
        (WINDOWS_1251, "cp1251", "КОШКА\nСОБАКА"),
        (WINDOWS_1250, "cp1250", "KOČKA\nŘEKA\nVĚŽ"),
        (WINDOWS_1254, "cp1254", "kuş\nağaç\nkedi"),
    ] {
        let bytes = encoding.encode(text).0;
        assert!(run(&bytes, &[]).err.contains("add --encoding NAME"), "{text}");
        let named = run(&bytes, &["--encoding", name]).succeeds();
        assert_eq!(shown(&named), text.to_uppercase().replace('\n', " / "));
    }
}

#[test]
fn a_stated_encoding_is_obeyed_or_refused_at_its_line() {
    run(b"kot\nko\xF1", &["--encoding", "utf-8"]).fails(1, ":2: this line is not valid UTF-8");
    let marked = b"\xEF\xBB\xBFfig\ncaf\xC3\xA9\npi\xF1ata\n";
    run(marked, &[]).fails(1, ":3: this line is not valid UTF-8");
    assert_eq!(shown(&run(marked, &["--encoding", "cp1252"])), "FIG / CAFÃ© / PIÑATA");
}

#[test]
fn utf16_needs_its_mark_or_its_name() {
    for text in ["otter\r\nmaple", "кошка\nпёс", "猫咪\n小狗\n"] {
        let clean = shown(&run(text, &[]));
        for (order, name) in
            [(u16::to_le_bytes as fn(_) -> _, "utf-16le"), (u16::to_be_bytes, "utf-16be")]
        {
            run(utf16(text, order), &[]).fails(1, "--encoding");
            assert_eq!(shown(&run(utf16(text, order), &["--encoding", name])), clean);
            assert_eq!(shown(&run(utf16(&format!("\u{FEFF}{text}"), order), &[])), clean);
        }
    }
}

#[test]
fn damaged_utf16_costs_one_letter_and_says_where() {
    let bytes = [utf16("\u{FEFF}fig\nel", u16::to_le_bytes), vec![0x00, 0xD8, b'm', 0]].concat();
    let run = run(bytes, &[]);
    assert_eq!(shown(&run), "FIG / EL\u{FFFD}M");
    assert!(run.err.contains(":2: the text is damaged"));
}
