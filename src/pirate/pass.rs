//! The single pass from left to right that copies text and replaces what matches.
//!
//! Each step depends only on the bytes within a fixed distance on the same line. That is why a
//! stream needs little memory, and why the output is the same however the input is cut.

use super::address::{address_len, mark_starts_address, word_starts_address};
use super::article::{self, Sound};
use super::case::Case;
use super::context::{CONTEXT_BYTES, Context};
use super::lexer::{Class, REACH, peek, word_len};
use super::skim::Skimmer;
use super::vocabulary::{Action, Match, Translation, Vocabulary};

/// The bytes ahead that a step may look at: its reach, and room to see what follows that.
const LOOKAHEAD: usize = 2 * REACH;

/// Output that makes a pass pause to have it written. More saves system calls and costs memory.
const OUTPUT_BYTES: usize = 256 << 10;

/// Where the text given to a pass stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// At the end of a line or of all input.
    Complete,
    /// In the middle of a line.
    Open,
}

/// Why a pass returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pause {
    OutputFull,
    InputUsed,
}

/// Something that is copied whole, and may be too long for one step.
#[derive(Debug, Clone, Copy)]
enum Run {
    Word,
    Address,
}

/// The progress of one translation.
pub(super) struct Pass<'a> {
    vocabulary: &'a Vocabulary,
    /// The text before this place has been examined.
    at: usize,
    /// The text before this place has been turned into output.
    written: usize,
    unfinished: Option<Run>,
    scratch: String,
}

impl<'a> Pass<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, at: 0, written: 0, unfinished: None, scratch: String::new() }
    }

    /// Translates more of `text` onto `output`. The next call must have the same text, or more.
    pub(super) fn advance(&mut self, text: &[u8], ending: Ending, output: &mut Vec<u8>) -> Pause {
        let (horizon, held_back) = match ending {
            Ending::Complete => (text.len(), 0),
            // An article at the end may yet need repair.
            Ending::Open => (text.len().saturating_sub(LOOKAHEAD), CONTEXT_BYTES),
        };
        let full = output.len() + OUTPUT_BYTES;
        let mut skimmer = Skimmer::new(&self.vocabulary.openers, text);
        while self.at < horizon {
            if output.len() >= full {
                return Pause::OutputFull;
            } else if let Some(run) = self.unfinished {
                self.pass_over(run, text, output);
                continue;
            }
            self.at = skimmer.next_stop(self.at, horizon);
            if self.at < horizon {
                self.step(text, output);
            }
        }
        self.copy_up_to(self.at.saturating_sub(held_back).max(self.written), text, output);
        Pause::InputUsed
    }

    /// Gives up the text that no later step needs, and returns its length. The next call of
    /// [`Self::advance`] must have the text without it.
    pub(super) fn release(&mut self) -> usize {
        let len = self.at.saturating_sub(CONTEXT_BYTES).min(self.written);
        self.at -= len;
        self.written -= len;
        len
    }

    /// Deals with the piece that starts here.
    #[inline]
    fn step(&mut self, text: &[u8], output: &mut Vec<u8>) {
        let (before, ahead) = text.split_at(self.at);
        let ahead = &ahead[..ahead.len().min(LOOKAHEAD)];
        if mark_starts_address(before.last().copied(), ahead) {
            return self.pass_over(Run::Address, text, output);
        }
        if let Some(found) = self.vocabulary.longest_match(ahead, &mut self.scratch) {
            if let Action::Replace(translation) = found.action {
                self.replace(found, translation, text, output);
            }
            self.at += found.len + found.suffix_len;
            return;
        }
        match peek(ahead) {
            (Class::Letter, _) if word_starts_address(ahead) => {
                self.pass_over(Run::Address, text, output);
            }
            (Class::Letter, _) => self.pass_over(Run::Word, text, output),
            (_, width) => self.at += width,
        }
    }

    fn pass_over(&mut self, run: Run, text: &[u8], output: &mut Vec<u8>) {
        let len = match run {
            Run::Word => word_len(&text[self.at..]),
            Run::Address => address_len(&text[self.at..]),
        };
        self.at += len;
        self.unfinished = (len >= REACH).then_some(run);
        if let Run::Address = run {
            // Once it is written, its end cannot be taken for an article.
            self.copy_up_to(self.at, text, output);
        }
    }

    #[inline]
    fn replace(&mut self, found: Match, translation: Translation, text: &[u8], out: &mut Vec<u8>) {
        let (before, ahead) = text.split_at(self.at);
        let (matched, after) = ahead.split_at(found.len);
        let context = Context { before, matched, after };
        let case = Case::of(context);
        if let Some(sound) = translation.sound
            && article::may_need_repair(before, sound)
        {
            self.repair_article(context, case, sound, out);
        }
        self.copy_up_to(self.at, text, out);

        let mut words = self.vocabulary.text_of(translation);
        if found.suffix_len > 0 {
            // `darlin'` and `'s` share one apostrophe.
            words = words.strip_suffix(['\'', '’']).unwrap_or(words);
        }
        case.write(words, out);
        self.written += found.len;
    }

    fn repair_article(&mut self, context: Context, case: Case, sound: Sound, out: &mut Vec<u8>) {
        let Some(repair) = article::repair(context, case, sound) else { return };
        let after_a = self.at - repair.distance;
        // An article that has been written was part of another match, or of an address.
        if after_a > self.written {
            self.copy_up_to(after_a, context.before, out);
            out.extend_from_slice(repair.added);
            self.written += repair.dropped;
        }
    }

    #[inline]
    fn copy_up_to(&mut self, end: usize, text: &[u8], output: &mut Vec<u8>) {
        output.extend_from_slice(&text[self.written..end]);
        self.written = end;
    }
}
