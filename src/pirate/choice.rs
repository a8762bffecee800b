//! Chooses the entry for a place in the text: the longest one that suits it.

use std::ops::Range;

use super::accent::FinalG;
use super::english::article::Sound;
use super::english::context::Context;
use super::english::names::is_name;
use super::english::sense::Sense;
use super::scan::lexer::{piece_len, possessor_len};
use super::vocabulary::translations::Translation;
use super::vocabulary::trie::{KeyMatch, Treatment, Vocabulary};

pub(super) struct Chooser<'a> {
    vocabulary: &'a Vocabulary,
    /// In a document, the stretches that may be changed, in order. No change may span two.
    editable: Option<&'a [Range<usize>]>,
    /// The sense by which names are told from words when only the accent's rule applies.
    any_word: Option<Sense>,
    /// Working space, kept to save allocations.
    scratch: String,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary, editable: Option<&'a [Range<usize>]>) -> Self {
        Self { vocabulary, editable, any_word: Sense::named("word"), scratch: String::new() }
    }

    /// The most bytes that a change at `at` may replace.
    #[inline]
    pub(super) fn room(&self, at: usize) -> usize {
        let Some(stretches) = self.editable else { return usize::MAX };
        let stretch = stretches.get(stretches.partition_point(|stretch| stretch.end <= at));
        stretch.filter(|stretch| stretch.start <= at).map_or(0, |stretch| stretch.end - at)
    }

    /// The longest suitable entry that begins with the word or mark of `len` bytes at `at`.
    #[inline]
    pub(super) fn choose(&mut self, text: &[u8], at: usize, len: usize) -> Option<KeyMatch<'a>> {
        let mut room = self.room(at);
        loop {
            let found = self.vocabulary.longest_match(&text[at..], len, room, &mut self.scratch)?;
            match found.treatment {
                Treatment::Replace(translation) if !self.suits(found, translation, text, at) => {
                    room = found.len - 1;
                }
                _ => return Some(found),
            }
        }
    }

    /// Whether the match at `at` is of whole words, in the sense of its entry, and no name.
    #[inline]
    pub(super) fn suits(
        &mut self,
        found: KeyMatch,
        translation: &Translation,
        text: &[u8],
        at: usize,
    ) -> bool {
        let word = Context::of(text, at, found.len);
        !Context::of(text, at, found.len + found.suffix_len).is_hyphenated()
            && translation
                .sense
                .is_none_or(|sense| self.has_sense(translation, word) && self.is_prose(word, sense))
    }

    /// Whether the neighbors of `word` allow its `translation`.
    #[inline(never)]
    pub(super) fn has_sense(&self, translation: &Translation, word: Context) -> bool {
        translation.sense.is_none_or(|sense| sense.fits(word))
            && !word.stutters_with(self.vocabulary.translations.text(translation).as_bytes())
    }

    /// What `rule` changes in the word of `len` bytes at `at`, and what that becomes.
    #[inline]
    pub(super) fn respell(
        &mut self,
        rule: FinalG,
        text: &[u8],
        at: usize,
        len: usize,
    ) -> Option<(Range<usize>, &'static str)> {
        let word = Context::of(text, at, possessor_len(&text[at..][..len]).unwrap_or(len));
        let (old, new) = rule.change(word)?;
        let suits = word.is_ordinary() && word.after.starts_with(b" ")
            || (!word.is_hyphenated() || word.ends_compound())
                && self.is_prose(word, self.any_word?);
        (suits && old.end <= self.room(at)).then_some((at + old.start..at + old.end, new))
    }

    /// Whether `word` is neither code nor a name.
    #[inline]
    fn is_prose(&mut self, word: Context, sense: Sense) -> bool {
        let is_key = |word: &[u8]| {
            let len = piece_len(word);
            self.vocabulary.longest_match(word, len, usize::MAX, &mut self.scratch).is_some()
        };
        !word.looks_like_code() && !is_name(word, sense.rules(), is_key)
    }

    /// The sound that the word at `at` will begin with, if it is going to be replaced.
    pub(super) fn new_sound(&mut self, text: &[u8], at: usize) -> Option<Sound> {
        match self.choose(text, at, piece_len(&text[at..]))?.treatment {
            Treatment::Replace(translation) => translation.sound,
            Treatment::Keep => None,
        }
    }
}
