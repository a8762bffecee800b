//! Every way of saving the same entries loads to the same thing.

use parlor::pirate::Translator;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use unicode_normalization::UnicodeNormalization;

use super::{load, word_list};

/// One way to save a file.
#[derive(Debug, Clone)]
struct Style {
    encoding: Encoding,
    line_end: &'static str,
    has_final_line_end: bool,
    /// What stands around each field.
    padding: &'static str,
    /// The lines between entries.
    filler: &'static [&'static str],
    key_case: fn(&str) -> String,
    separator: &'static str,
    quotes_everything: bool,
}

#[derive(Debug, Clone, Copy)]
enum Encoding {
    Utf8,
    Decomposed,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
}

impl Style {
    fn field(&self, text: &str) -> String {
        let padding = self.padding;
        if self.quotes_everything || text.contains(self.separator) {
            format!("{padding}\"{}\"{padding}", text.replace('"', "\"\""))
        } else {
            format!("{padding}{text}{padding}")
        }
    }

    fn save(&self, rows: impl Iterator<Item = String>) -> Vec<u8> {
        let filler = || self.filler.iter().map(|&line| line.to_owned());
        let lines: Vec<String> = rows.flat_map(|row| filler().chain([row])).collect();
        let text =
            lines.join(self.line_end) + if self.has_final_line_end { self.line_end } else { "" };
        let marked = format!("\u{FEFF}{text}");
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Decomposed => text.nfd().collect::<String>().into_bytes(),
            Encoding::Utf8Bom => marked.into_bytes(),
            Encoding::Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

prop_compose! {
    fn style()(
        encoding in select(&[
            Encoding::Utf8, Encoding::Decomposed, Encoding::Utf8Bom,
            Encoding::Utf16Le, Encoding::Utf16Be,
        ]),
        line_end in select(&["\n", "\r\n", "\r"]),
        padding in select(&["", " ", "\u{A0}", "  \u{A0}"]),
        filler in select(vec![&[][..], &[""], &[" \t", "# a|note, or: two"], &["  #x"]]),
        key_case in select(&[str::to_lowercase as fn(&str) -> String, str::to_uppercase]),
        separator in select(&["|", "\t", ":", "=", ";", ",", "=>", "->"]),
        (has_final_line_end, quotes_everything) in any::<(bool, bool)>(),
    ) -> Style {
        Style {
            encoding, line_end, has_final_line_end, padding,
            filler, key_case, separator, quotes_everything,
        }
    }
}

const WORD: &str = "([éñüœ]?[a-z]){1,4}(’s)?( [a-z]{1,6})?";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_variant_of_a_list_loads_the_same(
        entries in prop::collection::vec(WORD, 1..4),
        style in style(),
    ) {
        let saved = style.save(entries.iter().map(|entry| style.field(&(style.key_case)(entry))));
        let list = load(&saved, word_list)?;
        prop_assert_eq!(list.warnings(), []);
        prop_assert!(list.iter().eq(load(entries.join("\n").as_bytes(), word_list)?.iter()));
    }

    #[test]
    fn every_variant_of_a_vocabulary_loads_the_same(
        entries in prop::collection::btree_map(WORD, "[A-ZÉ](é?[a-z]){1,9}(, [a-z]{1,4})?!?", 1..8),
        style in style(),
    ) {
        let saved = style.save(entries.iter().map(|(key, translation)| {
            [style.field(&(style.key_case)(key)), style.field(translation)].join(style.separator)
        }));
        let translator = load(&saved, Translator::from_file)?;
        prop_assert_eq!(translator.warnings(), []);
        for (key, translation) in &entries {
            prop_assert_eq!(&translator.translate(key), translation);
        }
    }
}
