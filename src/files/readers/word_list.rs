//! A list of words and phrases to draw secrets from.

use std::path::Path;

use super::entries::{Entries, Gatherer};
use super::pipeline::read_table;
use super::word_rows::{each_entry, has_series};
use crate::files::entry::Entry;
use crate::files::options::ReadOptions;
use crate::files::plan::Plan;
use crate::files::report::{FileError, FileProblem, Warning, Warnings};
use crate::files::request::Request;
use crate::files::role::Purpose;
use crate::files::text::Source;
use crate::monitor::{Monitor, Unwatched, check};

/// Distinct words and phrases in upper case, in the order of their file. It is never empty.
///
/// Two lists are equal when their words are, whatever their clues and warnings.
#[derive(Debug, Clone)]
pub struct WordList {
    entries: Entries,
    language: Option<String>,
    reading: String,
    warnings: Vec<Warning>,
}

impl WordList {
    /// Reads a list from a text file in any common encoding and layout, or from a sheet.
    ///
    /// # Errors
    ///
    /// If the file is missing, unreadable, binary or over 64 MiB, or has no usable entry.
    ///
    /// ```
    /// # use parlor::files::WordList;
    /// let error = WordList::from_file("nowhere.txt".as_ref()).unwrap_err();
    /// assert_eq!(error.to_string(), "nowhere.txt: no such file");
    /// ```
    pub fn from_file(path: &Path) -> Result<Self, FileError> {
        Self::from_file_with(path, &ReadOptions::default())
    }

    /// Reads a list from `text`, which messages call `name`.
    ///
    /// # Errors
    ///
    /// If the text is over 64 MiB or has no usable entry.
    ///
    /// ```
    /// # use parlor::files::WordList;
    /// let list = WordList::from_text("desserts", "pie, ice cream, flan")?;
    /// assert!(list.iter().eq(["PIE", "ICE CREAM", "FLAN"]));
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn from_text(name: &str, text: &str) -> Result<Self, FileError> {
        let read = |source| Self::read(name, source, &ReadOptions::default(), &Unwatched);
        Source::of_text(text).and_then(read).map_err(|problem| problem.in_file(name))
    }

    /// Like [`Self::from_file`], with `options` in place of guesses.
    ///
    /// # Errors
    ///
    /// Also if the file is not in the encoding, or lacks the columns, that `options` name.
    pub fn from_file_with(path: &Path, options: &ReadOptions) -> Result<Self, FileError> {
        Self::load(path, options, &Unwatched)
    }

    /// Like [`Self::from_file_with`], but stops when `monitor` cancels.
    pub(crate) fn load(
        path: &Path,
        options: &ReadOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let read = |source| Self::read(&name, source, options, monitor);
        Source::load(path, options.encoding, monitor).and_then(read).map_err(|it| it.in_file(&name))
    }

    pub(crate) fn read(
        name: &str,
        source: Source,
        options: &ReadOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self, FileProblem> {
        let request = Request::new(Purpose::Words, options, monitor)?;
        let mut warnings = Warnings::new(name);
        let table = read_table(source, &request, &mut warnings)?;
        let plan = Plan::new(&table, &request, &mut warnings)?;
        let language = options.language.as_deref().or(table.language.as_deref());
        let mut gatherer = Gatherer::new(table.len(), language);
        each_entry(&plan, has_series(&plan, &mut warnings), |line, entry| {
            check(monitor)?;
            gatherer.add(entry).or_else(|reason| warnings.skipped(line, reason))
        })?;
        Ok(Self {
            entries: gatherer.finish()?,
            language: table.language.clone(),
            reading: plan.description(Purpose::Words),
            warnings: warnings.into_list(),
        })
    }

    /// A list of these entries, without any that a file could not hold, unless none is left.
    pub fn from_entries<'a>(entries: impl IntoIterator<Item = Entry<'a>>) -> Option<Self> {
        let entries = entries.into_iter();
        let mut gatherer = Gatherer::new(entries.size_hint().0, None);
        for entry in entries {
            let _ = gatherer.add(entry);
        }
        let (reading, warnings) = Default::default();
        Some(Self { entries: gatherer.finish().ok()?, language: None, reading, warnings })
    }

    /// The number of entries, which is at least 1.
    ///
    /// ```
    /// # use parlor::files::WordList;
    /// assert_eq!(WordList::from_text("fruit", "fig\nFig\nplum")?.len(), 2);
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    #[expect(clippy::len_without_is_empty, reason = "a list is never empty")]
    pub fn len(&self) -> usize {
        self.entries.words.len()
    }

    /// The entry at `index`, counting from 0.
    ///
    /// ```
    /// # use parlor::files::WordList;
    /// let list = WordList::from_text("fruit", "fig\nplum")?;
    /// assert_eq!((list.get(1), list.get(2)), (Some("PLUM"), None));
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn get(&self, index: usize) -> Option<&str> {
        (index < self.len()).then(|| self.entries.words.at(index))
    }

    /// The entries, in order.
    ///
    /// ```
    /// # use parlor::files::WordList;
    /// let list = WordList::from_text("fruit", "fig|soft and sweet\nplum|has a stone")?;
    /// assert!(list.iter().eq(["FIG", "PLUM"]));
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.entries.words.at(index))
    }

    /// The entry at `index`, with its clue, category and level.
    ///
    /// ```
    /// # use parlor::files::WordList;
    /// let list = WordList::from_text("nature", "Animals:\notter - it swims\nowl - it hoots")?;
    /// let owl = list.entry(1).unwrap();
    /// assert_eq!((owl.word, owl.clue, owl.category), ("OWL", Some("it hoots"), Some("Animals")));
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn entry(&self, index: usize) -> Option<Entry<'_>> {
        (index < self.len()).then(|| self.entries.at(index))
    }

    /// The entries, with their clues, categories and levels.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> + Clone {
        (0..self.len()).map(|index| self.entries.at(index))
    }

    /// The code of the language that the list declares.
    ///
    /// ```
    /// # use parlor::files::WordList;
    /// assert_eq!(WordList::from_text("lista", "# language: es-MX\nniño")?.language(), Some("es"));
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// The encoding, format, titles and columns that it was read in.
    pub(crate) fn reading(&self) -> &str {
        &self.reading
    }

    /// What was guessed and the first entries that were skipped, then a count of any others.
    ///
    /// ```
    /// # use parlor::files::WordList;
    /// let list = WordList::from_text("fruit", "fig\n1234")?;
    /// let warning = list.warnings()[0].to_string();
    /// assert_eq!(warning, "fruit:2: skipped: a word needs at least one letter");
    /// # Ok::<(), parlor::files::FileError>(())
    /// ```
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl PartialEq for WordList {
    fn eq(&self, other: &Self) -> bool {
        self.entries.words == other.entries.words
    }
}

impl Eq for WordList {}
