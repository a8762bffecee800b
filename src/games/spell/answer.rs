//! Compares an answer with the right spelling, and shows where they differ.

use similar::{Algorithm, DiffTag, capture_diff_slices};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use crate::text::{joined, printable, style};

/// Marks that belong to a sentence and not to its words, and that no clue could tell.
const PUNCTUATION: [char; 10] = ['.', ',', ';', ':', '!', '?', '¡', '¿', '"', '…'];

/// Accents, apostrophes, hyphens and spaces count. Letter case and other punctuation do not.
pub(super) fn is_right(answer: &str, spelling: &str) -> bool {
    let [answer, spelling] =
        [answer, spelling].map(|text| as_typed(&text.replace(PUNCTUATION, "")));
    answer.len() == spelling.len() && answer.into_iter().zip(spelling).all(is_same_but_for_case)
}

/// Two lines, one for the answer and one for the spelling, with `^` under whatever differs.
pub(super) fn difference(answer: &str, spelling: &str) -> String {
    let [answer, spelling] = [answer, spelling].map(|text| as_typed(&printable(text)));
    let small = |letters: &[char]| Vec::from_iter(letters.iter().map(|&c| lowercase(c)));
    let (mut wrong, mut lacking) = (Vec::new(), Vec::new());
    for step in capture_diff_slices(Algorithm::Myers, &small(&answer), &small(&spelling)) {
        if step.tag() != DiffTag::Equal {
            wrong.extend(step.old_range());
            lacking.extend(step.new_range());
        }
    }
    let lines = [
        marked("You typed:", &answer, &wrong, style::bad),
        marked("It is:    ", &spelling, &lacking, style::good),
    ];
    lines.join("\n")
}

/// `label` and `letters`, with a line of marks below if any of the letters are at these `places`.
fn marked(
    label: &str,
    letters: &[char],
    places: &[usize],
    paint: fn(&str) -> colored::ColoredString,
) -> String {
    let mark = |(place, &letter): (usize, &char)| {
        let is_marked = places.contains(&place) && !PUNCTUATION.contains(&letter);
        if is_marked { "^" } else { " " }.repeat(letter.width().unwrap_or(0))
    };
    let marks: String = letters.iter().enumerate().map(mark).collect();
    let line = format!("  {label} {}", paint(&String::from_iter(letters)));
    match marks.trim_end() {
        "" => line,
        marks => format!("{line}\n  {} {marks}", " ".repeat(label.len())),
    }
}

/// The characters of `text` as a plain keyboard gives them, with one space between words.
fn as_typed(text: &str) -> Vec<char> {
    let plain = |c| match c {
        '’' | '‘' | 'ʼ' | 'ʻ' | '´' | '`' => '\'',
        '‐' | '‑' | '–' | '—' => '-',
        _ => c,
    };
    joined(text.split_whitespace(), " ").nfc().map(plain).collect()
}

/// Turkish ı and i are two letters, though I may be the capital of either.
fn is_same_but_for_case((a, b): (char, char)) -> bool {
    lowercase(a) == lowercase(b) || a.to_uppercase().eq([b]) || b.to_uppercase().eq([a])
}

fn lowercase(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::style::Palette;

    #[test]
    fn accents_apostrophes_and_hyphens_count_and_case_does_not() {
        for (answer, spelling, expected) in [
            ("SEPARATE", "separate", true),
            ("cafe\u{301}", "Café", true),
            ("cafe", "café", false),
            ("don't", "don’t", true),
            ("dont", "don't", false),
            ("well known", "well-known", false),
            ("ice  cream", "Ice cream!", true),
            ("icecream", "ice cream", false),
            ("strasse", "Straße", false),
            ("kız", "KIZ", true),
            ("kiz", "kız", false),
            ("λόγος", "ΛΌΓΟΣ", true),
        ] {
            assert_eq!(is_right(answer, spelling), expected, "{answer}");
        }
    }

    #[test]
    fn wrong_extra_and_missing_letters_are_marked() {
        Palette::Plain.install();
        let lines = |answer, spelling| {
            Vec::from_iter(difference(answer, spelling).lines().map(|line| line[13..].to_owned()))
        };
        assert_eq!(lines("Seperate", "separate"), ["Seperate", "   ^", "separate", "   ^"]);
        assert_eq!(lines("wich", "which"), ["wich", "which", " ^"]);
        assert_eq!(lines("truely", "truly"), ["truely", "   ^", "truly"]);
    }
}
