//! A secret word with its clue, category and letter rules, which are saved with its game.

use serde::{Deserialize, Serialize};

use super::alphabet::Alphabet;
use super::board::BLANK;
use super::english;
use super::lexicon::look_up;
use super::packed_words::PackedWords;

/// Stands for the tables of English and of alphabets in this build.
const TABLES: &str = env!("HANGMAN_TABLES");
/// The most text of a player's list that is saved with one game.
const MOST_BYTES_SAVED: usize = 8192;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Puzzle {
    /// The store keeps it as the game's secret.
    #[serde(skip)]
    pub(crate) word: String,
    pub(crate) alphabet: Alphabet,
    /// The player's own list, by its one true name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) category: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) clue: Option<String>,
    pub(super) basis: Basis,
    tables: String,
    /// Games saved without this keep the letter rules of store format 2.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    joins_forms: bool,
}

/// What the coach goes by.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Basis {
    English,
    /// English too, but hints also know the built-in words of the category.
    Lexicon,
    /// The words of the player's list that look the same before any guess.
    List(PackedWords),
    /// Saved in place of too many such words: their fingerprint.
    Fingerprint(u32),
    /// The word is in a language that the coach does not know.
    Nothing,
}

impl Puzzle {
    /// A word that comes with nothing else.
    pub(crate) fn bare(word: String, alphabet: Alphabet) -> Self {
        let basis = Self::basis_without_list(&word, alphabet);
        let tables = TABLES.into();
        let joins_forms = alphabet.language().is_some();
        Self { word, alphabet, file: None, category: None, clue: None, basis, tables, joins_forms }
    }

    fn basis_without_list(word: &str, alphabet: Alphabet) -> Basis {
        let may_be_english = alphabet.language().is_none() && alphabet.spelling(word).is_ascii();
        if may_be_english { Basis::English } else { Basis::Nothing }
    }

    /// The text that is saved beside the word.
    pub(super) fn context(&self) -> Option<String> {
        let mut saved = self.clone();
        if let Basis::List(words) = &self.basis
            && words.iter().map(str::len).sum::<usize>() > MOST_BYTES_SAVED
        {
            saved.basis = Basis::Fingerprint(fingerprint(words.iter()));
        }
        serde_json::to_string(&saved).ok()
    }

    pub(crate) fn from_context(word: &str, context: &str) -> serde_json::Result<Self> {
        let saved: Self = serde_json::from_str(context)?;
        let alphabet =
            if saved.joins_forms { saved.alphabet } else { saved.alphabet.in_format_2() };
        Ok(Self { word: word.into(), alphabet, ..saved })
    }

    /// Whether the English or the alphabet that it was played with may differ from this build's.
    pub(crate) fn has_other_tables(&self) -> bool {
        let uses_english = matches!(self.basis, Basis::English | Basis::Lexicon);
        self.tables != TABLES && (uses_english || self.alphabet.language().is_some())
    }

    /// Whether it was saved without its words, so that its list must be read again.
    pub(crate) fn needs_list(&self) -> bool {
        matches!(self.basis, Basis::Fingerprint(_))
    }

    /// Takes the words from the same puzzle dealt anew, and returns whether they are as they were.
    /// Otherwise the coach does without the list.
    pub(crate) fn regain_list(&mut self, dealt_anew: Option<Self>) -> bool {
        match dealt_anew.map(|puzzle| puzzle.basis) {
            Some(Basis::List(words))
                if self.basis == Basis::Fingerprint(fingerprint(words.iter())) =>
            {
                self.basis = Basis::List(words);
                true
            }
            _ => {
                self.basis = Self::basis_without_list(&self.word, self.alphabet);
                false
            }
        }
    }

    /// Whether the word is in no list at hand, and some part of it in no dictionary that applies.
    pub(super) fn is_unknown(&self) -> bool {
        let is_english = |part: &str| {
            // What follows an apostrophe is an ending, as in DOG'S.
            let stem = self.alphabet.spelling(part.split(['\'', '’']).next().unwrap_or(part));
            let mut is_found = stem.is_empty();
            english::for_each_word(stem.len(), |word, _| is_found |= word == stem.as_bytes());
            is_found || look_up(&stem).is_some()
        };
        match self.basis {
            Basis::English => {
                look_up(&self.word).is_none() && !self.word.split([' ', '-']).all(is_english)
            }
            Basis::Nothing => self.file.is_some(),
            Basis::Lexicon | Basis::List(_) | Basis::Fingerprint(_) => false,
        }
    }

    /// The clue with blanks for the word itself.
    pub(super) fn guarded_clue(&self) -> Option<String> {
        Some(blanked(self.clue.as_ref()?, &self.word, self.alphabet))
    }
}

/// `clue` with blanks for `word`, which a list's definitions often contain.
pub(crate) fn blanked(clue: &str, word: &str, alphabet: Alphabet) -> String {
    let clue: Vec<char> = clue.chars().collect();
    let word: Vec<char> = word.chars().collect();
    let is_same = |(&a, &b): (&char, &char)| {
        a == b || alphabet.is_letter(a) && alphabet.spell(a) == alphabet.spell(b)
    };
    let is_letter_at = |at: usize| clue.get(at).is_some_and(|c| c.is_alphabetic());
    let is_word_at = |at: usize| {
        let end = at + word.len();
        let plural_end = end + usize::from(matches!(clue.get(end), Some('s' | 'S')));
        // A short word also begins many others that have nothing to do with it.
        let stands_out =
            (at == 0 || !is_letter_at(at - 1)) && (word.len() > 3 || !is_letter_at(plural_end));
        stands_out && clue.get(at..end).is_some_and(|part| part.iter().zip(&word).all(is_same))
    };
    let mut blanked = String::new();
    let mut at = 0;
    while at < clue.len() {
        if !word.is_empty() && is_word_at(at) {
            blanked.push_str(&BLANK.repeat(3));
            at += word.len();
        } else {
            blanked.push(clue[at]);
            at += 1;
        }
    }
    blanked
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
pub(super) fn fingerprint(words: impl IntoIterator<Item: AsRef<str>>) -> u32 {
    let mut hash: u32 = 0x811c_9dc5;
    for word in words {
        for byte in word.as_ref().bytes().chain([b'\n']) {
            hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }
    hash
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clue_never_shows_its_word() {
        for (word, clue, expected) in [
            ("OTTER", "Otters swim; an otter is no potter", "___s swim; an ___ is no potter"),
            ("CAT", "a cat, in a category of cats", "a ___, in a category of ___s"),
            ("ICE CREAM", "Ice cream melts", "___ melts"),
            ("CAFÉ", "a cafe", "a ___"),
        ] {
            let bare = Puzzle::bare(word.into(), Alphabet::Standard);
            let puzzle = Puzzle { clue: Some(clue.into()), ..bare };
            assert_eq!(puzzle.guarded_clue().unwrap(), expected);
        }
    }

    #[test]
    fn a_saved_game_keeps_its_letter_rules() {
        let spelled = |context| Puzzle::from_context("", context).unwrap().alphabet.spelling("şș");
        let saved = Puzzle::bare("ŞI".into(), "ro".parse().unwrap()).context().unwrap();
        assert_eq!(spelled(&saved), "ȘȘ");
        assert_eq!(spelled(r#"{"alphabet":"ro","basis":"nothing","tables":"0"}"#), "SȘ");
    }

    #[test]
    fn a_game_saved_with_other_tables_is_noticed() {
        let saved = Puzzle::bare("OX".into(), Alphabet::Standard).context().unwrap();
        let has_others = |context| Puzzle::from_context("OX", context).unwrap().has_other_tables();
        assert!(!has_others(&saved));
        assert!(has_others(r#"{"alphabet":"en","basis":"english","tables":"0"}"#));
        assert!(!has_others(r#"{"alphabet":"en","basis":{"list":["OX"]},"tables":"0"}"#));
    }
}
