//! Reads a few bytes at a time, and lists longer than a sample, so that real boundaries are crossed.

use std::io::{self, Read};

use encoding_rs::{SHIFT_JIS, WINDOWS_1251};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::options::{EncodingName, ReadOptions};
use super::readers::WordList;
use super::text::{LineReader, Source, Utf8Reader};
use crate::monitor::Unwatched;
use crate::monitor::impatient::Impatient;

/// Gives at most so many bytes for each read, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

/// `text` in UTF-8, then in UTF-16 of either order, each with its byte order mark.
fn marked_forms(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{FEFF}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}

const LINE_ENDS: &[&str] = &["\n", "\r\n", "\r"];

#[test]
fn reading_stops_at_any_step_and_gives_no_part_of_a_list() {
    let each = |row: &str| (0..3000).map(|n| row.replace('N', &n.to_string())).collect::<String>();
    for text in [
        each("wN\n"),
        each("wN, "),
        each("\n") + "w",
        format!("[{}{{}}]", each("{\"word\": \"wN\"},")),
    ] {
        let read = |patience: &Impatient| {
            WordList::read("list", Source::of_text(&text)?, &ReadOptions::default(), patience)
        };
        let endless = Impatient(usize::MAX.into());
        read(&endless).unwrap();
        let looks = usize::MAX - endless.0.into_inner();
        assert!(looks > 2);
        for patience in [0, 1, 2, looks / 2, looks - 1] {
            assert!(
                read(&Impatient(patience.into())).unwrap_err().to_string().ends_with("canceled")
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_script_gives_the_same_lines(
        lines in prop::collection::vec("[aé😀 ]{0,12}", 1..10),
        end in select(LINE_ENDS),
        trickle in 1..12_usize,
    ) {
        for bytes in marked_forms(&(lines.join(end) + end)) {
            let mut reader = LineReader::new(Trickle(&bytes, trickle));
            let read: Vec<_> =
                std::iter::from_fn(|| reader.next_line().unwrap()).map(Result::unwrap).collect();
            prop_assert_eq!(&read, &lines);
        }
    }

    #[test]
    fn a_named_encoding_gives_the_same_text(
        text in "[aкот\n]{0,40}",
        // The longer texts fill several chunks.
        repeats in select(vec![1, 1, 1, 3000]),
        encoding in select(vec![WINDOWS_1251, SHIFT_JIS]),
        trickle in 1..12_usize,
    ) {
        let text = text.repeat(repeats);
        let (bytes, named) = (encoding.encode(&text).0, Some(EncodingName(encoding)));
        let streamed = io::read_to_string(Utf8Reader::in_encoding(Trickle(&bytes, trickle), named));
        let whole = Source::read(Trickle(&bytes, trickle), 0, named, &Unwatched);
        prop_assert_eq!(&streamed?, &text);
        prop_assert!(matches!(whole, Ok(Source::Text(decoded)) if decoded.text == text));
    }

    /// The longer lists are only sampled.
    #[test]
    fn a_list_gives_the_same_entries(
        count in prop_oneof![2..20_usize, 90..500_usize],
        (head, row) in select(vec![
            ("", "WORD|CLUE"),
            ("", "- WORD: CLUE"),
            ("", "WORD (CLUE)"),
            ("topic;word;hint", "Animals;WORD;CLUE"),
            ("Animals:", "  WORD - CLUE"),
            ("clue,word", "\"CLUE\n\",WORD"),
            ("", r#"{"word": "WORD", "hint": "CLUE"}"#),
        ]),
        end in select(LINE_ENDS),
        trickle in 1..12_usize,
    ) {
        let letter = |n: usize| char::from(b'A' + (n % 26) as u8);
        let entry = |n| (format!("É{}{}", letter(n), letter(n / 26)), format!("a 😀 or {n}x"));
        let entries: Vec<_> = (0..count).map(entry).collect();
        let rows = entries.iter().map(|(word, clue)| row.replace("WORD", word).replace("CLUE", clue));
        let text = [head.to_owned()].into_iter().chain(rows).collect::<Vec<_>>().join("\n");
        for bytes in marked_forms(&text.replace('\n', end)) {
            let source = Source::read(Trickle(&bytes, trickle), 0, None, &Unwatched).unwrap();
            let list = WordList::read("list", source, &ReadOptions::default(), &Unwatched).unwrap();
            let read = list.entries().map(|it| (it.word.into(), it.clue.unwrap_or("").into()));
            prop_assert_eq!(&read.collect::<Vec<(String, String)>>(), &entries);
            prop_assert_eq!(list.warnings(), []);
        }
    }
}

#[test]
fn an_entry_keeps_the_spelling_of_its_list() {
    let list =
        WordList::from_text("list", "1. McCoy’s\n2. **cafe\u{301}**\n3. USA\n4. Usa").unwrap();
    assert!(list.entries().map(|entry| entry.spelling).eq(["McCoy’s", "café", "USA"]));
}

#[test]
fn the_options_of_an_old_saved_game_still_load() {
    let saved = r#"{"encoding":"Windows-1251","columns":"-,word,clue","header":true}"#;
    let options: ReadOptions = serde_json::from_str(saved).unwrap();
    assert_eq!(serde_json::to_string(&options).unwrap(), saved);
}
