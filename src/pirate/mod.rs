//! Translates text word by word, and leaves every other byte as it was.
//!
//! ```text
//! stream ─▶ pass ─┬─▶ skim            skips the words that cannot match, using masks
//!                 ├─▶ vocabulary      finds the longest key, using lexer and spelling
//!                 ├─▶ address         shields URLs, email addresses and paths
//!                 ├─▶ translations    writes what replaces the key
//!                 └─▶ case, article   fit that to its context
//! ```

mod address;
mod article;
mod case;
mod context;
mod lexer;
mod masks;
mod pass;
mod skim;
mod spelling;
mod stream;
mod translations;
mod vocabulary;

use std::io::{Read, Write};
use std::path::Path;

pub use stream::StreamError;

use crate::files::{FileError, Warning, read_pairs, read_text};
use pass::{Ending, Pass, Pause};
use vocabulary::Vocabulary;

/// Replaces the words and phrases of a vocabulary wherever they stand in a text.
///
/// It matches whole words in any letter case, prefers the longest phrase, and never translates its
/// own output. A translation takes the case of what it replaces, and `a` or `an` before it is made
/// to agree. The default translator has an empty vocabulary, and changes nothing.
#[derive(Debug, Clone, Default)]
pub struct Translator {
    vocabulary: Vocabulary,
    warnings: Vec<Warning>,
}

impl Translator {
    /// The translator from English to Pirate.
    ///
    /// # Errors
    ///
    /// If the program was built with a `pirate.txt` that has no usable entry.
    ///
    /// ```
    /// # use parlor::pirate::Translator;
    /// assert_eq!(Translator::built_in()?.translate("Hello, my friend!"), "Ahoy, me matey!");
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn built_in() -> Result<Self, FileError> {
        Self::from_text("pirate.txt", include_str!("../../pirate.txt"))
    }

    /// Reads a vocabulary from a file in UTF-8, UTF-16 or Windows-1252.
    ///
    /// # Errors
    ///
    /// If the file is missing, unreadable, binary or over 64 MiB, or has no usable entry.
    ///
    /// ```
    /// # use parlor::pirate::Translator;
    /// let translator = Translator::from_file("pirate.txt".as_ref())?;
    /// assert_eq!(translator.translate("Yes"), "Aye");
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn from_file(path: &Path) -> Result<Self, FileError> {
        Self::from_text(&path.display().to_string(), &read_text(path)?)
    }

    /// Reads a vocabulary from `text`, which messages call `name`. Each line is
    /// `word or phrase|translation`.
    ///
    /// # Errors
    ///
    /// If the text is over 64 MiB or has no usable entry.
    ///
    /// ```
    /// # use parlor::pirate::Translator;
    /// let spanish = Translator::from_text("spanish", "bathroom|baño\nthank you|gracias")?;
    /// assert_eq!(spanish.translate("Bathroom? Thank you."), "Baño? Gracias.");
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn from_text(name: &str, text: &str) -> Result<Self, FileError> {
        let mut vocabulary = Vocabulary::default();
        let mut scratch = String::new();
        let insert =
            |key: &str, translation: &str| vocabulary.insert(key, translation, &mut scratch);
        let warnings = read_pairs(name, text, insert)?;
        Ok(Self { vocabulary, warnings })
    }

    /// The first lines of the vocabulary that were skipped, then a count of the rest if there are
    /// many.
    ///
    /// ```
    /// # use parlor::pirate::Translator;
    /// let translator = Translator::from_text("mine.txt", "yes|aye\nyes|yarr")?;
    /// assert!(translator.warnings()[0].to_string().starts_with("mine.txt:2: "));
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Translates `text`, which may have any number of lines.
    ///
    /// ```
    /// # use parlor::pirate::Translator;
    /// let translator = Translator::from_text("cars", "car|old tub")?;
    /// assert_eq!(translator.translate("A car, a CAR, a carpet"), "An old tub, an OLD TUB, a carpet");
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn translate(&self, text: &str) -> String {
        let mut pass = Pass::new(&self.vocabulary);
        let mut output = Vec::with_capacity(text.len());
        while pass.advance(text.as_bytes(), Ending::Complete, &mut output) == Pause::OutputFull {}
        // Whole characters replace whole characters, so nothing is ever lost here.
        String::from_utf8(output).unwrap_or_else(|e| String::from_utf8_lossy(e.as_bytes()).into())
    }

    /// Translates all of `input` to `output`, in constant memory.
    ///
    /// Every complete line is written and flushed before the next read, and neither side needs a
    /// buffer. Bytes that are not UTF-8 pass through, except that UTF-16 with a byte order mark
    /// comes out as UTF-8.
    ///
    /// # Errors
    ///
    /// If reading or writing fails.
    ///
    /// ```
    /// # use parlor::pirate::Translator;
    /// let mut output = Vec::new();
    /// Translator::built_in()?.translate_stream(&b"hello \xFF\r\n"[..], &mut output)?;
    /// assert_eq!(output, b"ahoy \xFF\r\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn translate_stream(
        &self,
        input: impl Read,
        output: impl Write,
    ) -> Result<(), StreamError> {
        stream::translate(Pass::new(&self.vocabulary), input, output)
    }
}
