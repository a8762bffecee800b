//! Small helpers for wording messages and for keeping users' text harmless.

use std::borrow::Cow;
use std::fmt::Display;

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// How much of a mistaken line a message repeats.
const QUOTE_LIMIT: usize = 32;

/// Whether a terminal would obey `c` rather than show it. Direction overrides count, since they
/// reorder whatever follows them.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `c` takes no room and draws nothing: Unicode's `Default_Ignorable_Code_Point`.
pub(crate) fn is_invisible(c: char) -> bool {
    shapes_its_neighbors(c)
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{3164}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fff8}'
            | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}')
}

/// Joiners, variation selectors and tags, which Persian, Indic scripts and emoji need.
fn shapes_its_neighbors(c: char) -> bool {
    matches!(c,
        '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{e0000}'..='\u{e0fff}')
}

/// `text`, trimmed, without the invisible characters that have no effect on how it looks.
pub(crate) fn without_invisibles(text: &str) -> String {
    let mut kept = String::new();
    for c in text.chars() {
        let has_effect = shapes_its_neighbors(c) && kept.ends_with(|last: char| !last.is_ascii());
        if has_effect || !is_invisible(c) {
            kept.push(c);
        }
    }
    kept.trim().into()
}

/// `text` with every control character but tab spelled out, as in `\u{1b}`.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let needs_escape = |c| c != '\t' && is_control(c);
    if !text.contains(needs_escape) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if needs_escape(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe.into()
}

/// What the user typed, fit to repeat in a one-line message.
pub(crate) fn quoted(text: &str) -> String {
    let (head, ellipsis) = match text.char_indices().nth(QUOTE_LIMIT) {
        Some((cut, _)) => (&text[..cut], "..."),
        None => (text, ""),
    };
    format!("'{}{ellipsis}'", printable(head).replace('\t', " "))
}

/// The form in which names are compared: without regard to case, spacing, invisible characters or
/// how accents are coded.
pub(crate) fn folded(text: &str) -> String {
    let visible = text.replace(is_invisible, "");
    let spaced = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    spaced.nfd().default_case_fold().nfc().collect()
}

/// [`folded`], and without accents, which not every keyboard has.
pub(crate) fn unaccented(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{300}'..='\u{36f}' => None,
        // Unicode does not take these apart.
        'ø' => Some('o'),
        'ł' => Some('l'),
        'đ' => Some('d'),
        'ħ' => Some('h'),
        'ı' => Some('i'),
        _ => Some(c),
    };
    folded(text).nfd().filter_map(plain).nfc().collect()
}

/// The candidate that `typed` most likely misspells or abbreviates.
pub(crate) fn closest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let length = typed.chars().count();
    if !(2..=QUOTE_LIMIT).contains(&length) {
        return None;
    }
    let typed = folded(typed);
    let slips_allowed = if length < 6 { 1 } else { 2 };
    let slips = |candidate: &str| match folded(candidate) {
        candidate if length > 2 && candidate.starts_with(&typed) => 1,
        candidate => strsim::osa_distance(&typed, &candidate),
    };
    let rated = candidates.into_iter().map(|candidate| (slips(candidate), candidate));
    let (slips, best) = rated.min_by_key(|&(slips, _)| slips)?;
    (slips <= slips_allowed).then_some(best)
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    let mut digits = number.into().to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// A number with its regular noun: `1 guess`, `2 guesses`, `3 possibilities`, `1,296 codes`.
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    let amount = grouped(number);
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{amount} {stem}ies"),
        None if noun.ends_with('s') || noun.ends_with("ch") => format!("{amount} {noun}es"),
        None => format!("{amount} {noun}s"),
    }
}

/// `a, b or c`, given the conjunction `or`.
pub(crate) fn listed(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The items with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\tb"), "a\\u{1b}[2J\\u{9b}\\u{202e}\tb");
        assert_eq!(quoted(&"é".repeat(99)), format!("'{}...'", "é".repeat(QUOTE_LIMIT)));
    }

    #[test]
    fn names_fold_across_case_spacing_and_accent_coding() {
        assert_eq!(folded(" ZOË  Straße"), folded("zoe\u{308} STRASSE"));
        assert_ne!(folded("Zoë"), folded("Zoe"));
    }

    #[test]
    fn invisible_characters_never_tell_names_apart_and_stay_only_where_they_shape_text() {
        assert_eq!(without_invisibles("\u{feff} A\u{200b}n\u{200d}n\u{ad}"), "Ann");
        for shaped in ["علی\u{200c}رضا", "👩\u{200d}🚀", "❤\u{fe0f}"] {
            assert_eq!(without_invisibles(shaped), shaped);
        }
        assert_eq!(folded("Ан\u{200d}на \u{2060}"), folded("анна"));
    }

    #[test]
    fn only_near_misses_are_suggested() {
        let commands = ["mastermind", "hangman", "hint"];
        assert_eq!(closest("mastermnd", commands), Some("mastermind"));
        assert_eq!(closest("HNIT", commands), Some("hint"));
        assert_eq!(closest("hang", commands), Some("hangman"));
        assert_eq!(closest("chess", commands), None);
    }

    #[test]
    fn numbers_and_lists_read_as_prose() {
        assert_eq!([999u32, 1000, 123_456].map(grouped), ["999", "1,000", "123,456"]);
        assert_eq!(counted(1u8, "guess"), "1 guess");
        assert_eq!(counted(0u8, "guess"), "0 guesses");
        assert_eq!(counted(1296u32, "possibility"), "1,296 possibilities");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(listed(["a"], "or"), "a");
    }
}
