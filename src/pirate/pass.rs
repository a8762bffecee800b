//! The single pass from left to right that copies text and replaces what matches.
//!
//! Each step depends only on the bytes within a fixed distance on the same line. That is why a
//! stream needs little memory, and why the words are the same however the input is cut.

use std::io;
use std::ops::Range;

use super::accent::FinalG;
use super::choice::Chooser;
use super::draft::{Apostrophes, Draft, TextChange};
use super::english::article::{self, Sound};
use super::english::case::Case;
use super::english::context::{CONTEXT_BYTES, Context};
use super::english::names::may_link_names;
use super::flair::{Flair, may_end_sentence};
use super::scan::address::{address_len, mark_starts_address, word_starts_address};
use super::scan::lexer::{piece_len, starts_word, word_len};
use super::scan::masks::byte_set;
use super::scan::skim::{BLOCK_BYTES, Interests, MAX_STOPS, Stop};
use super::scan::spelling::{CHUNK_BYTES, WordChunk};
use super::sizes::{BATCH_BYTES, LOOKAHEAD, OUTPUT_BYTES, REACH};
use super::translator::Translator;
use super::vocabulary::translations::Translation;
use super::vocabulary::trie::{KeyMatch, Treatment};
use crate::monitor::{Monitor, check};

/// The most input that a stream must keep for the next read, as context and lookahead.
pub(super) const MAX_HELD_BYTES: usize = CONTEXT_BYTES + BLOCK_BYTES + LOOKAHEAD;

/// The marks that begin no address and end no sentence, and so matter only in a key.
const IDLE_MARKS: [bool; 256] = byte_set(b"\"#%&'()*+,-:;<=>[\\]^`{|}~");

// A step that leaves a run unfinished must land beyond the rest of its batch.
const _: () = assert!(BATCH_BYTES + BLOCK_BYTES < REACH);

/// Where the text given to a pass or a parser stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TextEnd {
    /// At the end of a line or of all input. In a document, at the end of a block.
    Complete,
    /// In the middle of one.
    Open,
}

/// Why a pass returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pause {
    OutputFull,
    InputUsed,
}

/// A word or an address, which is copied unchanged and may be too long for one step.
#[derive(Debug, Clone, Copy)]
enum LongRun {
    Word,
    Address,
}

/// State carried between lines: flair and apostrophe style.
#[derive(Clone, Copy)]
pub(super) struct Style {
    flair: Option<Flair>,
    pub(super) apostrophes: Apostrophes,
}

impl Style {
    pub(super) fn of(translator: &Translator) -> Self {
        Self { flair: translator.flair, apostrophes: Apostrophes::default() }
    }
}

/// Buffers for the words of one batch that may need changing, and for their vocabulary entries.
type Batch<'a> = ([Stop; MAX_STOPS], [Option<&'a Treatment>; MAX_STOPS]);

/// The progress of one translation.
pub(super) struct Pass<'a> {
    translator: &'a Translator,
    chooser: Chooser<'a>,
    pub(super) style: Style,
    draft: Draft,
    /// The text before this place has been examined.
    at: usize,
    unfinished: Option<LongRun>,
    /// Set while it runs ahead of the pass before it, on which its cries depend.
    postponed: Option<Vec<PostponedCry>>,
}

/// The place of a mark that may get a cry, in the text and in the output.
struct PostponedCry {
    in_text: usize,
    in_output: usize,
}

impl<'a> Pass<'a> {
    pub(super) fn new(translator: &'a Translator) -> Self {
        Self {
            translator,
            chooser: Chooser::new(translator.vocabulary(), None),
            style: Style::of(translator),
            draft: Draft::default(),
            at: 0,
            unfinished: None,
            postponed: None,
        }
    }

    /// A pass that changes only what lies within one of the `editable` stretches.
    pub(super) fn revising(by: &'a Translator, style: Style, editable: &'a [Range<usize>]) -> Self {
        let chooser = Chooser::new(by.vocabulary(), Some(editable));
        Self { chooser, style, draft: Draft::noting_changes(), ..Self::new(by) }
    }

    /// Translates all of `text`, and gives the output and the changes.
    pub(super) fn revise(
        &mut self,
        text: &[u8],
        monitor: &dyn Monitor,
    ) -> io::Result<(Vec<u8>, Vec<TextChange>)> {
        while self.advance(text, TextEnd::Complete) == Pause::OutputFull {
            check(monitor).map_err(io::Error::other)?;
        }
        Ok(self.draft.finish(text))
    }

    /// A pass that starts at a `line`, and leaves what comes before it to this one. Its output
    /// lacks any cries until [`Self::follow`] is called.
    pub(super) fn partner_at(&self, line: usize) -> Self {
        let mut partner = Self { style: self.style, at: line, ..Self::new(self.translator) };
        partner.draft.written = line;
        partner.postponed = Some(Vec::new());
        partner
    }

    /// Takes over from the pass that had the `text` before this one's, and adds the cries.
    pub(super) fn follow(&mut self, previous: Style, text: &[u8]) {
        let (Some(marks), Some(mut flair)) = (self.postponed.take(), previous.flair) else {
            return;
        };
        let plain = &self.draft.output;
        let mut output = Vec::with_capacity(plain.len() + plain.len() / 8);
        let mut copied = 0;
        for PostponedCry { in_text, in_output } in marks {
            if let Some(cry) = flair.cry_at(Context::of(text, in_text, 1)) {
                output.extend_from_slice(&plain[copied..in_output]);
                self.style.apostrophes.write(&cry, &mut output);
                copied = in_output + 1;
            }
        }
        output.extend_from_slice(&plain[copied..]);
        self.draft.output = output;
        self.style.flair = Some(flair);
    }

    /// What has been translated, for the caller to take.
    pub(super) fn output(&mut self) -> &mut Vec<u8> {
        &mut self.draft.output
    }

    /// Translates more of `text`. The next call must have the same text, or more.
    pub(super) fn advance(&mut self, text: &[u8], ending: TextEnd) -> Pause {
        let (horizon, held_back) = match ending {
            TextEnd::Complete => (text.len(), 0),
            // An article at the end may yet need repair.
            TextEnd::Open => (text.len().saturating_sub(BLOCK_BYTES + LOOKAHEAD), CONTEXT_BYTES),
        };
        // Text that has been examined is output too, though it has yet to be copied.
        let size = |pass: &Self| pass.draft.output.len() + pass.at - pass.draft.written;
        let full = size(self) + OUTPUT_BYTES;
        let mut batch = ([Stop::default(); MAX_STOPS], [None; MAX_STOPS]);
        while self.at < horizon {
            if size(self) >= full {
                return Pause::OutputFull;
            }
            match self.unfinished {
                Some(run) => self.pass_over(run, text),
                None => self.translate_batch(text, horizon, &mut batch),
            }
        }
        self.draft.copy_up_to(self.at.saturating_sub(held_back).max(self.draft.written), text);
        Pause::InputUsed
    }

    /// Gives up the text that no later step needs, and returns its length. The next call of
    /// [`Self::advance`] must have the text without it.
    pub(super) fn release(&mut self) -> usize {
        let len = self.at.saturating_sub(CONTEXT_BYTES).min(self.draft.written);
        self.at -= len;
        self.draft.written -= len;
        len
    }

    /// Translates a batch, not much beyond `horizon`, in three sweeps: find the places that matter,
    /// fetch their entries, and apply them in order.
    fn translate_batch(&mut self, text: &[u8], horizon: usize, (stops, entries): &mut Batch<'a>) {
        let (vocabulary, final_g) = (self.translator.vocabulary(), self.translator.final_g);
        let interests = Interests {
            marks: vocabulary.filter.has_marks || final_g == FinalG::Restored,
            terminators: self.style.flair.is_some(),
            ing: final_g == FinalG::Dropped,
        };
        let (start, limit) = (self.at, BATCH_BYTES.min(horizon - self.at));
        let (len, stops) = vocabulary.filter.skim(&text[start..], limit, interests, stops);
        let place = |stop: &Stop| (start + stop.place().0, stop.place().1);

        // In a tight loop, the cache misses of these lookups overlap.
        for (entry, stop) in entries.iter_mut().zip(stops) {
            let (at, len) = place(stop);
            *entry = vocabulary.entry_for(WordChunk::of_letters(&text[at..], len));
        }

        for (stop, &entry) in stops.iter().zip(&*entries) {
            let (at, len) = place(stop);
            // An earlier step may have taken in some or all of this word.
            let plain = match at >= self.at {
                true if stop.is_plain() & (len <= CHUNK_BYTES) => Some((entry, len)),
                true => vocabulary.plain_match(&text[at..]),
                false => None,
            };
            self.at = self.at.max(at);
            match plain {
                Some((Some(Treatment::Replace(new)), found)) => {
                    if self.apply_plain(new, found, found == len, text) {
                        self.at += found;
                    } else if found == len {
                        self.respell(len, text);
                    }
                }
                Some((None, len)) if text[at + len - 1] | 0x20 == b'g' => self.respell(len, text),
                Some((_, len)) => self.at += len,
                None => {}
            }
            // What is not plain, and a phrase that does not suit, takes the general step.
            while self.at < at + len {
                if IDLE_MARKS[usize::from(text[self.at])] && !vocabulary.filter.has_marks {
                    self.at += 1;
                } else {
                    self.step(text);
                }
            }
        }
        self.at = self.at.max(start + len);
    }

    /// Replaces a match of plain ASCII words, unless its context rules that out, and says whether it
    /// did. The usual case, in lower case and after a space, is handled inline.
    #[inline(always)]
    fn apply_plain(
        &mut self,
        translation: &Translation,
        len: usize,
        is_word: bool,
        text: &[u8],
    ) -> bool {
        let word = Context::of(text, self.at, len);
        let is_simple = word.is_ordinary()
            & !translation.ends_with_article
            & !(translation.joins_names & may_link_names(word.after))
            & !article::may_need_repair(word.before, translation.sound);
        let has_capital = || !is_word && word.matched.iter().any(u8::is_ascii_uppercase);
        if !is_simple || has_capital() || len > self.chooser.room(self.at) {
            return self.apply_if_suited(translation, len, text);
        }
        let suits = !translation.reads_neighbors || self.chooser.has_sense(translation, word);
        if suits {
            let translations = &self.translator.vocabulary().translations;
            let translation = translation.styled(self.style.apostrophes.are_curly());
            self.draft.change(self.at..self.at + len, text, |output| {
                translations.write(&translation, output)
            });
        }
        suits
    }

    #[inline(never)]
    fn apply_if_suited(&mut self, translation: &Translation, len: usize, text: &[u8]) -> bool {
        let found = KeyMatch { treatment: &Treatment::Replace(*translation), len, suffix_len: 0 };
        let suits = len <= self.chooser.room(self.at)
            && self.chooser.suits(found, translation, text, self.at);
        if suits {
            self.replace(found, translation, self.in_sight(text));
        }
        suits
    }

    /// Applies the accent's rule to the word of `len` bytes here, for which no entry suits.
    #[inline(never)]
    fn respell(&mut self, len: usize, text: &[u8]) {
        let change = self.chooser.respell(self.translator.final_g, text, self.at, len);
        self.at += len;
        if let Some((old, new)) = change {
            self.at = self.at.max(old.end);
            self.insert(old, text, new);
        }
    }

    /// Replaces the `old` stretch of `text` with a cry or an accent's ending.
    #[inline]
    fn insert(&mut self, old: Range<usize>, text: &[u8], new: &str) {
        self.draft.change(old, text, |output| self.style.apostrophes.write(new, output));
    }

    /// The general path, for any word or mark that starts here.
    #[inline(never)]
    fn step(&mut self, text: &[u8]) {
        let visible = self.in_sight(text);
        let (before, ahead) = visible.split_at(self.at);
        let (len, is_word) = (piece_len(ahead), starts_word(ahead));
        let filter = &self.translator.vocabulary().filter;
        if !is_word && mark_starts_address(before.last().copied(), ahead) {
            self.pass_over(LongRun::Address, text);
        } else if (if is_word { filter.may_begin_key(ahead, len) } else { filter.has_marks })
            && let Some(found) = self.chooser.choose(visible, self.at, len)
        {
            if let Treatment::Replace(translation) = found.treatment {
                self.replace(found, translation, visible);
            }
            self.at += found.len + found.suffix_len;
        } else if is_word && word_starts_address(ahead, len) {
            self.pass_over(LongRun::Address, text);
        } else if is_word {
            self.respell(len, visible);
            self.unfinished = (len >= REACH).then_some(LongRun::Word);
        } else {
            self.add_flair(len, visible);
            self.at += len;
        }
    }

    /// Cuts `text` to the lookahead, so that a result never depends on how the input was read.
    fn in_sight<'t>(&self, text: &'t [u8]) -> &'t [u8] {
        &text[..text.len().min(self.at + LOOKAHEAD)]
    }

    fn pass_over(&mut self, run: LongRun, text: &[u8]) {
        let len = match run {
            LongRun::Word => word_len(&text[self.at..]),
            LongRun::Address => address_len(&text[self.at..]),
        };
        self.at += len;
        self.unfinished = (len >= REACH).then_some(run);
        if let LongRun::Address = run {
            // Once it is written, its end cannot be taken for an article.
            self.draft.copy_up_to(self.at, text);
        }
    }

    /// Writes a translation, and fits its case and the articles around it to the context.
    fn replace(&mut self, found: KeyMatch, translation: &Translation, text: &[u8]) {
        let context = Context::of(text, self.at, found.len);
        let case = self.translator.case_for(translation, context);
        let fits_articles = self.translator.is_english();
        if let Some(sound) = translation.sound.filter(|_| fits_articles)
            && article::may_need_repair(context.before, Some(sound))
        {
            self.repair_article(context, case, sound);
        }
        let next_sound = (fits_articles && translation.ends_with_article)
            .then(|| self.sound_after(context, text));
        let translation = &translation.styled(self.style.apostrophes.are_curly());
        self.draft.change(self.at..self.at + found.len, text, |output| {
            self.translator.write(translation, case, output);
            if let Some(sound) = next_sound.flatten() {
                article::agree(output, sound, case);
            }
            if found.suffix_len > 0 {
                // `darlin'` and `'s` share one apostrophe.
                let shared = ["'", "’"].into_iter().find(|mark| output.ends_with(mark.as_bytes()));
                output.truncate(output.len() - shared.map_or(0, str::len));
            }
        });
    }

    #[inline(never)]
    fn repair_article(&mut self, context: Context, case: Case, sound: Sound) {
        let Some(old) = article::to_repair(context, case, sound) else { return };
        // An article that has been written was part of another match, or of an address.
        if old.start >= self.draft.written && old.len() <= self.chooser.room(old.start) {
            self.draft.change(old.clone(), context.before, |output| {
                output.extend_from_slice(&context.before[old]);
                article::agree(output, sound, case);
            });
        }
    }

    /// The sound that an article must agree with, if it ends the translation of this match.
    #[inline(never)]
    fn sound_after(&mut self, context: Context, text: &[u8]) -> Option<Sound> {
        let at = self.at + context.matched.len() + article::distance_to_word(context.after)?;
        self.chooser.new_sound(text, at).or_else(|| article::unreplaced_sound(context))
    }

    #[inline]
    fn add_flair(&mut self, len: usize, text: &[u8]) {
        let mark = Context::of(text, self.at, len);
        let Some(flair) = self.style.flair.as_mut().filter(|_| may_end_sentence(mark)) else {
            return;
        };
        if let Some(postponed) = &mut self.postponed {
            self.draft.copy_up_to(self.at + len, text);
            let in_output = self.draft.output.len() - len;
            postponed.push(PostponedCry { in_text: self.at, in_output });
        } else if let Some(cry) = flair.cry_at(mark)
            && len <= self.chooser.room(self.at)
        {
            self.insert(self.at..self.at + len, text, &cry);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Pieces of text, with `|` between them.
    const PIECES: &str = "a|an|A|I|my|MY|old|Old|man|s|com|x_1|é|e\u{301}|ß|SS|Я|twelveletter|\
        twelveletters|pneumonoultramicroscopic|of|the|The|Bank|baby|it is|you|OH|dog|going|SING|to| | | | | | | |  |\
        \t|\u{A0}|\n|\r\n|'|’|“|-|--|.|. |,|, |!|@|/|://|(|:|=|\u{AD}|\0|😀";

    static BUILT_IN: LazyLock<Translator> =
        LazyLock::new(|| Translator::built_in().unwrap().with_flair(1));

    fn pieces(most: usize) -> impl Strategy<Value = String> {
        prop::collection::vec(select(Vec::from_iter(PIECES.split('|'))), 1..most)
            .prop_map(|pieces| pieces.concat())
    }

    /// Takes the general step at every piece, with no skimming and no plain matches.
    fn without_shortcuts(translator: &Translator, text: &[u8]) -> Vec<u8> {
        let mut pass = Pass::new(translator);
        pass.style.apostrophes.observe(text);
        while pass.at < text.len() {
            match pass.unfinished {
                Some(run) => pass.pass_over(run, text),
                None => pass.step(text),
            }
        }
        pass.draft.finish(text).0
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_fast_paths_change_nothing(
            keys in prop::collection::vec(pieces(4), 0..12),
            text in pieces(200),
        ) {
            let mut entries = "# language: en\nold man|sea dog\nmy old|our\nthe|an\nI|me\n".to_owned();
            for (number, key) in keys.iter().enumerate() {
                entries += &format!("{}|entry{number}\n", key.replace(['\n', '\r'], " "));
            }
            let translator = Translator::from_text("keys", &entries)?;
            let expected = without_shortcuts(&translator, text.as_bytes());
            prop_assert_eq!(translator.translate(&text), String::from_utf8(expected)?);
        }

        #[test]
        fn nor_do_they_with_names_senses_and_flair(text in pieces(200)) {
            let expected = without_shortcuts(&BUILT_IN, text.as_bytes());
            prop_assert_eq!(BUILT_IN.translate(&text), String::from_utf8(expected)?);
        }
    }
}
