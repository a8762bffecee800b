//! The translator: where its vocabulary comes from, and how it writes a translation.

use std::path::Path;

use super::accent::{Accent, FinalG};
use super::english::case::{Case, MinorCapitals, title_case};
use super::english::context::Context;
use super::english::heading::is_minor;
use super::flair::Flair;
use super::vocabulary::VocabularyTooLarge;
use super::vocabulary::listing::{EntryList, ListedPair};
use super::vocabulary::translations::Translation;
use super::vocabulary::trie::{Insertion, Vocabulary};
use crate::files::{FileError, ReadOptions, Reading, SkipReason, Warning, load_pairs, read_pairs};
use crate::monitor::{Monitor, Unwatched};

/// Replaces the words and phrases of a vocabulary wherever they stand in a text.
///
/// It matches whole words in any letter case, prefers the longest phrase, and never translates its
/// own output. A translation takes the case of what it replaces. In English, `a` or `an` before it
/// is made to agree: that is for the built-in pirate, and a vocabulary that says `# language: en`.
#[derive(Debug, Clone, Default)]
pub struct Translator {
    pub(super) entries: EntryList,
    pub(super) accent: Option<Accent>,
    pub(super) final_g: FinalG,
    pub(super) flair: Option<Flair>,
    pub(super) is_english: bool,
    warnings: Vec<Warning>,
}

impl Translator {
    /// Reads a vocabulary from a file, in any format that `pirate --vocab` takes.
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
        Self::load(path, &ReadOptions::default(), &Unwatched)
    }

    /// Like [`Self::from_file`], but reads the file as `options` say, and gives up waiting for it
    /// when `monitor` cancels.
    pub(crate) fn load(
        path: &Path,
        options: &ReadOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self, FileError> {
        let mut entries = EntryList::default();
        let report = load_pairs(path, options, monitor, |key, translation| {
            accept(&mut entries, ListedPair { key, translation, sense: None })
        })?;
        Ok(Self::of_file(entries, report))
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
        let mut entries = EntryList::default();
        let report = read_pairs(name, text, |key, translation| {
            accept(&mut entries, ListedPair { key, translation, sense: None })
        })?;
        Ok(Self::of_file(entries, report))
    }

    fn of_file(entries: EntryList, report: Reading) -> Self {
        let is_english = report.language.as_deref() == Some("en");
        Self { entries, is_english, warnings: report.warnings, ..Self::default() }
    }

    /// Lays the entries of `overlay` over this vocabulary: where both have a key, the overlay wins.
    pub(crate) fn also(mut self, overlay: Self) -> Result<Self, VocabularyTooLarge> {
        let mut entries = overlay.entries;
        entries.extend(self.entries.pairs())?;
        self.warnings.extend(overlay.warnings);
        let (accent, final_g) =
            (self.accent.max(overlay.accent), self.final_g.max(overlay.final_g));
        let is_english = self.is_english || overlay.is_english;
        Ok(Self { entries, accent, final_g, is_english, ..self })
    }

    /// Translates the other way. Of several keys with one translation, the first wins.
    pub(crate) fn reversed(self) -> Result<Self, VocabularyTooLarge> {
        let mut entries = EntryList::default();
        entries.extend(self.entries.pairs().map(ListedPair::reversed))?;
        Ok(Self { entries, final_g: self.final_g.reversed(), ..self })
    }

    /// Adds a cry such as `Arr!` after some sentences. The same `seed` and text give the same cries.
    /// A thick accent has more of them.
    #[must_use]
    pub(crate) fn with_flair(self, seed: u64) -> Self {
        Self { flair: Some(Flair::new(seed, self.accent)), ..self }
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

    /// Whether it writes English: it is the built-in pirate, is laid over him, or has a vocabulary
    /// that says `# language: en`.
    pub(crate) fn is_english(&self) -> bool {
        self.is_english
    }

    #[inline]
    pub(super) fn vocabulary(&self) -> &Vocabulary {
        &self.entries.vocabulary
    }

    /// The case that `translation` takes in place of a match.
    #[inline]
    pub(super) fn case_for(&self, translation: &Translation, context: Context) -> Case {
        Case::of(context, || self.vocabulary().translations.text(translation).contains(' '))
    }

    /// Appends `translation` in the case that its place calls for.
    #[inline]
    pub(super) fn write(&self, translation: &Translation, case: Case, output: &mut Vec<u8>) {
        let translations = &self.vocabulary().translations;
        let text = || translations.text(translation);
        match case {
            Case::AsListed => translations.write(translation, output),
            Case::Capitalized => Self::capitalize(text(), output),
            Case::Title(minor) => Self::capitalize_words(text(), minor, output),
            Case::Upper => output.extend_from_slice(text().to_uppercase().as_bytes()),
        }
    }

    /// Appends `text` in Title Case.
    fn capitalize_words(text: &str, minor: MinorCapitals, output: &mut Vec<u8>) {
        for (place, word) in text.split_inclusive(' ').enumerate() {
            let is_due = minor == MinorCapitals::All || minor == MinorCapitals::First && place == 0;
            if is_due || !is_minor(word.trim_end().as_bytes()) {
                Self::capitalize(word, output);
            } else {
                output.extend_from_slice(word.as_bytes());
            }
        }
    }

    /// Appends `text` with a capital for its first letter, which need not come first: `'tis` gives
    /// `'Tis`. The other letters stay, and so does text that starts with a number.
    fn capitalize(text: &str, output: &mut Vec<u8>) {
        let (marks, word) = text.split_at(text.find(char::is_alphanumeric).unwrap_or(0));
        let mut letters = word.chars();
        output.extend_from_slice(marks.as_bytes());
        match letters.next() {
            Some(initial) if initial.is_ascii() => output.push(initial.to_ascii_uppercase() as u8),
            Some(initial) => output.extend_from_slice(title_case(initial).as_bytes()),
            None => {}
        }
        output.extend_from_slice(letters.as_str().as_bytes());
    }
}

/// Adds an entry of a file, or tells the reader of the file what is wrong with it.
fn accept(entries: &mut EntryList, pair: ListedPair) -> Result<(), SkipReason> {
    match entries.add(pair) {
        Ok(Insertion::Added(_) | Insertion::Needless) => Ok(()),
        Ok(Insertion::Conflict) => Err(SkipReason::Conflict),
        Err(VocabularyTooLarge) => Err(SkipReason::OutOfMemory),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_pirate_and_a_vocabulary_that_says_so_are_english() {
        let read = |head| Translator::from_text("v", &format!("{head}\nMadrid|Oviedo")).unwrap();
        assert!(read("# language: en").is_english());
        assert!(read("# language: en-GB").is_english());
        assert!(!read("# language: es").is_english());
        assert!(!read("").is_english());
        assert!(Translator::built_in_with(Accent::None).also(read("")).unwrap().is_english());
    }
}
