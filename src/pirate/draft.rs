//! Writes the output: the text as it was, up to each change, and then the change, in the text's
//! own style of apostrophe.

use std::ops::Range;

use memchr::{memchr_iter, memmem};

use super::vocabulary::translations::append_start;

/// Text up to this long is copied in one fixed-size move. More covers more of the stretches
/// between matches, and wastes work on the short ones.
const SHORT_COPY_BYTES: usize = 64;

/// A stretch of the text, and the stretch of the output that replaced it.
pub(super) struct TextChange {
    pub(super) old: Range<usize>,
    pub(super) new: Range<usize>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) output: Vec<u8>,
    /// The text before this place has been turned into output.
    pub(super) written: usize,
    /// Every change so far, if they are wanted.
    changes: Option<Vec<TextChange>>,
}

impl Draft {
    pub(super) fn noting_changes() -> Self {
        Self { changes: Some(Vec::new()), ..Self::default() }
    }

    /// The output with the rest of `text`, and the changes that were noted.
    pub(super) fn finish(&mut self, text: &[u8]) -> (Vec<u8>, Vec<TextChange>) {
        self.copy_up_to(text.len(), text);
        (std::mem::take(&mut self.output), self.changes.take().unwrap_or_default())
    }

    #[inline(always)]
    pub(super) fn copy_up_to(&mut self, end: usize, text: &[u8]) {
        append_start::<SHORT_COPY_BYTES>(
            &mut self.output,
            &text[self.written..],
            end - self.written,
        );
        self.written = end;
    }

    /// Replaces the `old` stretch of `text` with what `write` appends.
    #[inline(always)]
    pub(super) fn change(
        &mut self,
        old: Range<usize>,
        text: &[u8],
        write: impl FnOnce(&mut Vec<u8>),
    ) {
        self.copy_up_to(old.start, text);
        let start = self.output.len();
        write(&mut self.output);
        self.written = old.end;
        if let Some(changes) = &mut self.changes {
            changes.push(TextChange { old, new: start..self.output.len() });
        }
    }
}

/// The number of apostrophes that settles the matter for the rest of a text.
const ENOUGH_APOSTROPHES: usize = 1000;

/// Tells which kind of apostrophe a text has, so that its translation can have the same.
#[derive(Clone, Copy, Default)]
pub(super) struct Apostrophes {
    curly: usize,
    straight: usize,
    has_curly_quotes: bool,
}

impl Apostrophes {
    pub(super) fn observe(&mut self, text: &[u8]) {
        if self.curly + self.straight < ENOUGH_APOSTROPHES {
            self.straight += memchr_iter(b'\'', text).count();
            if !text.is_ascii() {
                self.curly += memmem::find_iter(text, "’").count();
                self.has_curly_quotes |= memmem::find(text, "“".as_bytes()).is_some();
            }
        }
    }

    #[inline]
    pub(super) fn are_curly(&self) -> bool {
        self.curly + usize::from(self.has_curly_quotes) > self.straight
    }

    /// Appends `text`, with its straight apostrophes made curly if the text's are.
    #[inline]
    pub(super) fn write(&self, text: &str, output: &mut Vec<u8>) {
        let apostrophe = if self.are_curly() { "’" } else { "'" };
        for byte in text.bytes() {
            if byte == b'\'' { output.extend(apostrophe.bytes()) } else { output.push(byte) }
        }
    }
}
