//! Tells which kind of apostrophe a text has, so that its translation can have the same.

use memchr::{memchr_iter, memmem};

/// The number of apostrophes that settles the matter for the rest of a text.
const ENOUGH: usize = 1000;

/// What has been seen of the text.
#[derive(Clone, Copy, Default)]
pub(super) struct Apostrophes {
    curly: usize,
    straight: usize,
    has_curly_quotes: bool,
}

impl Apostrophes {
    pub(super) fn observe(&mut self, text: &[u8]) {
        if self.curly + self.straight < ENOUGH {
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
