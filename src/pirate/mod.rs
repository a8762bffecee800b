//! Translates text word by word, and leaves every other byte as it was.

mod stream;

use std::collections::HashMap;
use std::io::{Read, Write};
use std::path::Path;

pub use stream::StreamError;

use crate::files::{FileError, Utf8Reader, Warning, read_pairs, read_text};

/// Replaces the words of a vocabulary wherever they stand in a text.
#[derive(Debug, Clone)]
pub struct Translator {
    words: HashMap<String, String>,
    warnings: Vec<Warning>,
}

impl Translator {
    /// The translator from English to Pirate.
    pub fn built_in() -> Result<Self, FileError> {
        Self::from_text("pirate.txt", include_str!("../../pirate.txt"))
    }

    /// Reads a vocabulary from a file.
    pub fn from_file(path: &Path) -> Result<Self, FileError> {
        Self::from_text(&path.display().to_string(), &read_text(path)?)
    }

    /// Reads a vocabulary from `text`, which messages call `name`.
    pub fn from_text(name: &str, text: &str) -> Result<Self, FileError> {
        let mut words = HashMap::new();
        let warnings = read_pairs(name, text, |key, translation| {
            words.entry(key.to_lowercase()).or_insert_with(|| translation.to_owned());
            Ok(())
        })?;
        Ok(Self { words, warnings })
    }

    /// The lines of the vocabulary that were skipped.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Translates `text`.
    pub fn translate(&self, text: &str) -> String {
        let translate = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            let translation = self.words.get(word).map_or(word, String::as_str);
            format!("{translation}{}", &piece[word.len()..])
        };
        text.split_inclusive(|c: char| !c.is_alphanumeric()).map(translate).collect()
    }

    /// Translates `input` to `output`.
    pub fn translate_stream(
        &self,
        input: impl Read,
        mut output: impl Write,
    ) -> Result<(), StreamError> {
        let text = std::io::read_to_string(Utf8Reader::new(input)).map_err(StreamError::Read)?;
        output.write_all(self.translate(&text).as_bytes()).map_err(StreamError::Write)
    }
}
