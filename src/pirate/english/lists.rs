//! Looks up which lists of `pirate-words.txt` a word is in, such as its part of speech.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::pirate::data;
use crate::pirate::scan::lexer::possessor_len;
use crate::pirate::scan::masks::lowercase_prefix;
use crate::pirate::scan::spelling::padded;

/// Declares the lists that code refers to, under the names that the data files use.
macro_rules! lists {
    ($($name:ident)+) => {
        #[derive(Clone, Copy)]
        pub(crate) enum List { $($name),+ }
        const NAMES: &[&str] = &[$(stringify!($name)),+];
    };
}

lists! {
    Determiner Subject Object Preposition To Conjunction Auxiliary Adverb Adjective Verb Other
    Edge Possessive NamePart BeforeAddress State Minor Abbreviation SaidWithVowel SaidWithConsonant
    SpelledOut Onset Labeled Article NoArticle KeepsG EndsInIn
}

/// A set of lists.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Lists(u64);

struct Lexicon {
    /// The name and the words of each list.
    lists: Vec<(&'static str, Vec<&'static str>)>,
    by_spelling: HashMap<u128, Lists>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lists = Vec::from_iter(NAMES.iter().map(|&name| (name, Vec::new())));
    let mut by_spelling = HashMap::<_, Lists>::default();
    for (name, line) in data::tagged_lines(data::WORDS) {
        let index = lists.iter().position(|list| list.0 == name).unwrap_or_else(|| {
            lists.push((name, Vec::new()));
            lists.len() - 1
        });
        for word in line.split(' ') {
            lists[index].1.push(word);
            by_spelling.entry(spelling(word.as_bytes())).or_default().0 |= 1 << index;
        }
    }
    Lexicon { lists, by_spelling }
});

impl List {
    /// Whether it has `word`, in any case.
    pub(crate) fn has(self, word: impl AsRef<[u8]>) -> bool {
        Lists::of(word.as_ref()).meets(self.alone())
    }

    #[inline]
    pub(crate) fn alone(self) -> Lists {
        Lists(1 << self as u32)
    }

    pub(crate) fn words(self) -> impl Iterator<Item = &'static str> {
        LEXICON.lists[self as usize].1.iter().copied()
    }
}

impl Lists {
    /// The words that hold a sentence together, rather than name or describe things.
    pub(crate) const GRAMMAR: Self = {
        use List::*;
        Self::new(&[Determiner, Subject, Object, Preposition, To, Conjunction, Auxiliary, Adverb])
    };
    const PARTS_OF_SPEECH: Self = Self::GRAMMAR.and(Self::new(&[List::Adjective, List::Verb]));

    const fn new(lists: &[List]) -> Self {
        let [first, rest @ ..] = lists else { return Self(0) };
        Self(1 << *first as u32).and(Self::new(rest))
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        LEXICON.lists.iter().position(|list| list.0 == name).map(|index| Self(1 << index))
    }

    /// The lists that `word` is in, among them exactly one part of speech.
    pub(crate) fn of(word: &[u8]) -> Self {
        Self::of_spelled(word, spelling(word))
    }

    #[inline]
    pub(crate) fn of_spelled(word: &[u8], spelling: u128) -> Self {
        let listed = LEXICON.by_spelling.get(&spelling).copied().unwrap_or_default();
        let part = match word {
            _ if listed.meets(Self::PARTS_OF_SPEECH) => return listed,
            [b'0'..=b'9', ..] => List::Determiner,
            _ if possessor_len(word).is_some() => List::Determiner,
            [_, _, .., third, b'e', b'd'] if *third != b'e' => List::Verb,
            [.., b'l', b'y'] if word.len() > 6 => List::Adverb,
            _ => List::Other,
        };
        listed.and(part.alone())
    }

    #[inline]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The first bytes of `word` in lower case and with a straight apostrophe, as one number.
#[inline]
fn spelling(word: &[u8]) -> u128 {
    let bytes = padded(word);
    if !bytes.is_ascii() {
        let straight = String::from_utf8_lossy(word).replace('’', "'");
        return lowercase_prefix(&padded(straight.as_bytes()), straight.len());
    }
    lowercase_prefix(&bytes, word.len())
}

/// Whether a period after `word` may just mark it as shortened.
pub(crate) fn is_abbreviation(word: &[u8]) -> bool {
    matches!(word, [initial] if initial.is_ascii_alphabetic()) || List::Abbreviation.has(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_has_two_parts_of_speech() {
        for word in LEXICON.lists.iter().flat_map(|list| &list.1) {
            let lists = Lists::of(word.to_uppercase().replace('\'', "’").as_bytes());
            assert!((lists.0 & Lists::PARTS_OF_SPEECH.0).count_ones() <= 1, "{word}");
        }
    }
}
