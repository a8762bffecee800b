//! Keeps `a` and `an` in agreement with the word that now follows them.

use std::ops::{Range, RangeInclusive};

use unicode_normalization::UnicodeNormalization;

use super::case::Case;
use super::context::{Context, OPENING_MARKS, starts_sentence, words};
use super::lists::List;
use crate::pirate::scan::lexer::{gap_len, starts_word};

/// The spacing between an article and its word. Anything wider is a gap between columns.
const GAP_BYTES: RangeInclusive<usize> = 1..=8;

/// The sound that an English word begins with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sound {
    Consonant,
    Vowel,
}

impl Sound {
    /// The first sound of `text`, unless its spelling leaves that open.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let word = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let begins = |prefix: &str| {
            word.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix))
        };
        let is_in = |list: List| list.words().any(begins);
        let initial = word.chars().next().filter(char::is_ascii).or_else(|| word.nfd().next())?;
        match initial.to_ascii_lowercase() {
            'a' | 'e' | 'f' | 'h' | 'i' | 'l' | 'm' | 'n' | 'o' | 'r' | 's' | 'x'
                if is_spelled_out(word) =>
            {
                Some(Self::Vowel)
            }
            'u' if is_spelled_out(word) => Some(Self::Consonant),
            'h' | 'o' | 'u' | 'x' | '8' if is_in(List::SaidWithVowel) => Some(Self::Vowel),
            'e' | 'o' | 'u' if is_in(List::SaidWithConsonant) => Some(Self::Consonant),
            'a' | 'e' | 'i' | 'o' | 'u' => Some(Self::Vowel),
            '1' => Some(Self::of_number(word)),
            'b'..='z' | '0'..='9' => Some(Self::Consonant),
            _ => None,
        }
    }

    /// Eleven and eighteen begin with a vowel, also as thousands or millions.
    fn of_number(word: &str) -> Self {
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        let is_teen = digits % 3 == 2 && (word.starts_with("11") || word.starts_with("18"));
        if is_teen { Self::Vowel } else { Self::Consonant }
    }
}

/// Whether `text` begins with letters that are said by their names, as in `FBI`, `MP3` or `U-boat`.
///
/// Capitals are a word if they can be read as one, as `NASA` and `SHIP` can.
fn is_spelled_out(text: &str) -> bool {
    let word = &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())];
    let is_vowel = |letter: &u8| b"AEIOUY".contains(letter);
    match word.as_bytes() {
        [_] => !text[1..].starts_with(['\'', '’']),
        [_, second, ..] if !second.is_ascii_uppercase() => false,
        _ if List::SpelledOut.has(word) => true,
        letters if !letters.iter().any(is_vowel) => true,
        [first, second, ..] if !is_vowel(first) && !is_vowel(second) => {
            !List::Onset.has([*first, *second])
        }
        _ => false,
    }
}

/// A quick test that rules out most places where no article comes before `sound`.
#[inline]
pub(crate) fn may_need_repair(before: &[u8], sound: Option<Sound>) -> bool {
    let Some(&[third, second, first, gap]) = before.last_chunk() else { return true };
    let (outside, article_start) = std::hint::select_unpredictable(
        sound == Some(Sound::Vowel),
        (second, first),
        (third, second),
    );
    let is_article = (article_start | 0x20 == b'a') & !outside.is_ascii_alphabetic();
    let is_unusual_gap =
        !gap.is_ascii() | (gap == b'\t') | (gap == b' ') & !first.is_ascii_graphic();
    is_article | is_unusual_gap
}

/// The place of an article directly before a match, if it must change to agree with `sound`.
pub(crate) fn to_repair(context: Context, case: Case, sound: Sound) -> Option<Range<usize>> {
    let before = context.text_before();
    let through_article = before.trim_end();
    let gap = before.len() - through_article.len();
    let (earlier, article) =
        split_last_word(through_article).filter(|_| GAP_BYTES.contains(&gap))?;
    match (article, sound) {
        ("A", Sound::Vowel) if is_label(earlier, case) => return None,
        ("an" | "An" | "AN", Sound::Consonant) | ("a" | "A", Sound::Vowel) => {}
        _ => return None,
    }
    // If it did not agree with the original word, it is no article, as in `a or b`. But `an` may
    // rightly come before an abbreviation or an h.
    let original = context.text_matched();
    let is_open = case == Case::Upper || original.starts_with(['h', 'H']);
    let disagreed = Sound::of(original) == Some(sound) && !(is_open && sound == Sound::Consonant);
    let end = context.before.len() - gap;
    (!disagreed).then(|| end - article.len()..end)
}

/// Makes the `a` or `an` that `text` ends with agree with `sound`.
pub(crate) fn agree(text: &mut Vec<u8>, sound: Sound, case: Case) {
    text.pop_if(|last| last.eq_ignore_ascii_case(&b'n'));
    if sound == Sound::Vowel {
        text.push(if case == Case::Upper && text.ends_with(b"A") { b'N' } else { b'n' });
    }
}

/// Whether the last word of `translation` is an English article, to judge by it and by its `key`.
pub(crate) fn ends_with_article(key: &str, translation: &str) -> bool {
    let last_of_key = || key.rsplit(' ').next().unwrap_or(key);
    match translation {
        "a" | "an" | "A" | "An" => !List::NoArticle.has(last_of_key()),
        _ => {
            (translation.ends_with(" a") || translation.ends_with(" an"))
                && List::Article.has(last_of_key())
        }
    }
}

/// The bytes between an article and its word, if `after` the article there is one.
pub(crate) fn distance_to_word(after: &[u8]) -> Option<usize> {
    let gap = Some(gap_len(after)).filter(|gap| GAP_BYTES.contains(gap))?;
    let is_opening =
        |mark: &char| after[gap..].starts_with(mark.encode_utf8(&mut [0; 4]).as_bytes());
    let distance = gap + OPENING_MARKS.into_iter().find(is_opening).map_or(0, char::len_utf8);
    starts_word(&after[distance..]).then_some(distance)
}

/// The sound of the word after a match, if that word stays. An article in the match is a better
/// guide to it than spelling is, as in `an SAT score`.
pub(crate) fn unreplaced_sound(context: Context) -> Option<Sound> {
    match words(context.text_matched()).next_back() {
        Some("a" | "A") => Some(Sound::Consonant),
        Some("an" | "An" | "AN") => Some(Sound::Vowel),
        _ => Sound::of(&context.text_after()),
    }
}

/// Splits off the last word, if it stands free as in `(a` and not as in `n/a`.
fn split_last_word(text: &str) -> Option<(&str, &str)> {
    let earlier = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let neighbor = earlier.trim_end_matches(OPENING_MARKS).chars().next_back();
    let is_free = neighbor.is_none_or(|c| c.is_whitespace() || ",;:>—–…\u{FEFF}".contains(c));
    is_free.then(|| text.split_at(earlier.len()))
}

/// Whether an `A` after `earlier` is a name, as in `Plan A`. Within a sentence it is an article
/// only where the next word has a capital too, as in a heading.
fn is_label(earlier: &str, next_word: Case) -> bool {
    let is_labeled = |word| List::Labeled.has(word);
    !starts_sentence(earlier)
        && (next_word == Case::AsListed || words(earlier).next_back().is_some_and(is_labeled))
}
