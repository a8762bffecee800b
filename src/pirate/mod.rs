//! Translates text word by word, and leaves every other byte as it was.
//!
//! ```text
//! stream ───┬─▶ pass ─┬─▶ scan                   skips the words that cannot match, and addresses
//! document ─┘         ├─▶ choice ─┬─▶ vocabulary finds the longest key
//!                     │           └─▶ english    rules out names and other senses
//!                     ├─▶ translator, accent     write what replaces it, in its case
//!                     ├─▶ flair                  adds cries between sentences
//!                     └─▶ draft                  collects the output
//! ```

mod accent;
mod built_in;
mod choice;
mod data;
mod document;
mod draft;
mod english;
mod flair;
mod pass;
mod scan;
mod sizes;
mod stream;
mod translator;
mod vocabulary;

use std::io::{Read, Write};

pub(crate) use accent::Accent;
pub(crate) use document::Markup;
pub(crate) use stream::StreamError;
pub use translator::Translator;

use crate::files::Utf8Reader;
use crate::monitor::Monitor;
use pass::{Pass, Pause, TextEnd};

impl Translator {
    /// Translates `text`, which may have any number of lines.
    ///
    /// ```
    /// # use parlor::pirate::Translator;
    /// let translator = Translator::from_text("cars", "# language: en\ncar|old tub")?;
    /// assert_eq!(translator.translate("A car, a CAR, a carpet"), "An old tub, an OLD TUB, a carpet");
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn translate(&self, text: &str) -> String {
        let mut pass = Pass::new(self);
        pass.style.apostrophes.observe(text.as_bytes());
        pass.output().reserve(text.len());
        while pass.advance(text.as_bytes(), TextEnd::Complete) == Pause::OutputFull {}
        let output = std::mem::take(pass.output());
        // Whole characters replace whole characters, so nothing is ever lost here.
        String::from_utf8(output).unwrap_or_else(|e| String::from_utf8_lossy(e.as_bytes()).into())
    }

    /// Translates the prose of `input`, and leaves its code, tags and links byte for byte.
    ///
    /// Plain text is streamed in constant memory: each complete line is written and flushed before
    /// the next read. Markdown and HTML are read whole, and their translation fails once `monitor`
    /// cancels. One that is too large fails to be read, with [`std::io::ErrorKind::FileTooLarge`].
    pub(crate) fn translate_stream(
        &self,
        markup: Markup,
        mut input: Utf8Reader<impl Read>,
        mut output: impl Write,
        monitor: &dyn Monitor,
    ) -> Result<(), StreamError> {
        match markup {
            Markup::Text => stream::translate(Pass::new(self), &mut input, &mut output),
            _ => document::translate(self, markup, input, output, monitor),
        }
    }
}
