//! Throws in a cry now and then, between two sentences.

use std::sync::LazyLock;

use super::accent::Accent;
use super::data;
use super::english::context::{Context, OPENING_MARKS};
use super::english::lists::is_abbreviation;
use super::english::neighbor::Neighbor;
use crate::random::Dice;

/// The usual cries, and those of a thick accent.
static CRIES: LazyLock<[Vec<&str>; 2]> = LazyLock::new(|| {
    [&["cry"][..], &["cry", "thick cry"]].map(|tags| {
        let lines = data::tagged_lines(data::ACCENT);
        lines.filter_map(|(tag, line)| tags.contains(&tag).then_some(line)).collect()
    })
});

#[derive(Debug, Clone, Copy)]
pub(super) struct Flair {
    /// The random state. It starts as the seed, and each sentence is stirred into it.
    chance: u64,
    is_thick: bool,
    /// Whether the next sentence gets a cry whatever its luck, so that a short post has one.
    is_due: bool,
    /// A thick accent cries so often that it must take care not to repeat itself.
    last_cry: &'static str,
}

impl Flair {
    pub(super) fn new(seed: u64, accent: Option<Accent>) -> Self {
        let is_thick = accent == Some(Accent::Thick);
        Self { chance: seed, is_thick, is_due: is_thick, last_cry: "" }
    }

    /// A `mark` that [`may_end_sentence`] together with its cry, if it is to have one.
    pub(super) fn cry_at(&mut self, mark: Context) -> Option<String> {
        let sentence = mark.text_before();
        if !can_end(&sentence, mark.matched) || !is_between_sentences(&mark.text_after()) {
            return None;
        }
        // The words count too, or every short text would have the same luck for one seed.
        let stir = |state: u64, byte| state.wrapping_mul(31).wrapping_add(u64::from(byte));
        let mut dice = Dice::seeded(sentence.bytes().fold(self.chance, stir));
        self.chance = dice.up_to(u64::MAX);
        let one_in = if self.is_thick { 3 } else { 4 };
        if dice.up_to(one_in - 1) != 0 && !self.is_due {
            return None;
        }
        self.is_due = false;
        // A short last clause may name its hearer already, as in `Hello, friend!`.
        let last_clause = sentence.bytes().rev().take_while(|byte| !b",.!?".contains(byte));
        let has_room = last_clause.filter(|&byte| byte == b' ').nth(3).is_some();
        let suits = |cry: &&str| *cry != self.last_cry && (has_room || !cry.starts_with(','));
        let mut cries = Vec::with_capacity(CRIES[1].len());
        cries.extend(CRIES[usize::from(self.is_thick)].iter().copied().filter(suits));
        let cry = dice.pick(&cries);
        self.last_cry = if self.is_thick { cry } else { "" };
        let mark = mark.text_matched();
        Some(if cry.starts_with(',') { [cry, mark].concat() } else { [mark, " ", cry].concat() })
    }
}

/// A quick test that rules out most marks, such as the dots in `3.50` and `a.b`.
#[inline]
pub(super) fn may_end_sentence(mark: Context) -> bool {
    matches!(mark.matched, b"." | b"!" | b"?")
        && mark.before.last().is_some_and(|last| last.is_ascii_alphabetic() || !last.is_ascii())
        && !mark.after.first().is_some_and(u8::is_ascii_graphic)
}

/// Whether `mark` ends a sentence, and not a heading, an abbreviation or the number of an item.
fn can_end(sentence: &str, mark: &[u8]) -> bool {
    let is_whole = |word: &[u8]| mark != b"." || !is_abbreviation(word);
    !sentence.starts_with('#')
        && sentence.ends_with(char::is_alphabetic)
        && Neighbor::last(sentence.as_bytes()).0.word().is_some_and(is_whole)
}

fn is_between_sentences(after: &str) -> bool {
    let next = after.trim_start();
    let opens = next.trim_start_matches(OPENING_MARKS).starts_with(char::is_uppercase);
    next.is_empty() || next.len() < after.len() && opens
}
