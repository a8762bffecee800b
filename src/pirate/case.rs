//! Carries the letter case of the original over to its translation, in any script.

use super::context::{Context, starts_sentence, words};

/// How a translation is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    /// As in the vocabulary.
    AsListed,
    /// With its first letter made a capital.
    Capitalized,
    /// All in capitals.
    Upper,
}

impl Case {
    /// The case that a match calls for.
    #[inline]
    pub(super) fn of(context: Context) -> Self {
        match context.matched {
            [b'a'..=b'z', ..] => Self::AsListed,
            [b'A'..=b'Z', b'a'..=b'z', ..] => Self::Capitalized,
            _ => Self::of_any_script(context),
        }
    }

    fn of_any_script(context: Context) -> Self {
        let matched = context.text_matched();
        let mut letters = matched.chars().filter(|&c| c.is_lowercase() || is_capital(c));
        if !letters.next().is_some_and(is_capital) {
            return Self::AsListed;
        }
        let is_upper = match letters.clone().next() {
            Some(_) => is_shouted(matched),
            None => is_amid_shouting(context),
        };
        if is_upper {
            Self::Upper
        } else if words(matched).next() == Some("I") && !starts_sentence(&context.text_before()) {
            // The pronoun is a capital wherever it stands, so it says nothing about the case.
            Self::AsListed
        } else {
            Self::Capitalized
        }
    }

    /// Appends `text` in this case.
    #[inline]
    pub(super) fn write(self, text: &str, output: &mut Vec<u8>) {
        match self {
            Self::AsListed => output.extend_from_slice(text.as_bytes()),
            Self::Capitalized => capitalize(text, output),
            Self::Upper => output.extend_from_slice(text.to_uppercase().as_bytes()),
        }
    }
}

/// Appends `text` with a capital for its first letter, which need not come first: `'tis` gives
/// `'Tis`. The other letters stay as they are, and so does text that starts with a number.
fn capitalize(text: &str, output: &mut Vec<u8>) {
    let (lead, word) = text.split_at(text.find(char::is_alphanumeric).unwrap_or(text.len()));
    let mut letters = word.chars();
    output.extend_from_slice(lead.as_bytes());
    let mut push = |c: char| output.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
    match letters.next() {
        None => {}
        // These digraphs have a form of their own for the start of a word.
        Some('Ǆ'..='ǆ') => push('ǅ'),
        Some('Ǉ'..='ǉ') => push('ǈ'),
        Some('Ǌ'..='ǌ') => push('ǋ'),
        Some('Ǳ'..='ǳ') => push('ǲ'),
        // Georgian has capitals for headings only.
        Some(letter @ 'ა'..='ჿ') => push(letter),
        // One letter may become several, as ß does, and only the first of those is a capital.
        Some(letter) => {
            let mut capitals = letter.to_uppercase();
            capitals.next().into_iter().chain(capitals.flat_map(char::to_lowercase)).for_each(push);
        }
    }
    output.extend_from_slice(letters.as_str().as_bytes());
}

/// Unlike [`char::is_uppercase`], this includes title-case letters such as ǅ.
fn is_capital(c: char) -> bool {
    c.is_uppercase() || !c.to_lowercase().eq([c])
}

/// Whether `text` has several capitals and no small letter, apart from ß, which is often left.
fn is_shouted(text: &str) -> bool {
    text.chars().all(|c| !c.is_lowercase() || c == 'ß')
        && text.chars().filter(|c| c.is_uppercase()).nth(1).is_some()
}

/// A lone capital takes its case from the nearest longer words: all must be in capitals.
fn is_amid_shouting(context: Context) -> bool {
    let (before, after) = (context.text_before(), context.text_after());
    let is_telling = |word: &&str| word.chars().nth(1).is_some();
    let previous = words(&before).rfind(is_telling).filter(|_| !starts_sentence(&before));
    let next = after.split(['.', '!', '?']).take(1).flat_map(words).find(is_telling);
    previous.or(next).is_some() && previous.into_iter().chain(next).all(is_shouted)
}
