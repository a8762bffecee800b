//! The last step: the rows of a table become a word list, a vocabulary or a roster.

mod entries;
mod pairs;
mod roster;
mod word_list;

pub use word_list::WordList;

pub(crate) use entries::{Entry, normalize_word_in};
#[cfg(any(test, fuzzing))]
pub(crate) use in_memory::{Readings, decoded, readings};
pub(crate) use pairs::{load_pairs, read_pairs};
pub(crate) use roster::{Roster, RosterRow};

/// Reads the bytes of a file in each way, so that fuzzing needs no disk.
#[cfg(any(test, fuzzing))]
mod in_memory {
    use super::{Roster, WordList, pairs};
    use crate::files::options::ReadOptions;
    use crate::files::text::Source;
    use crate::monitor::Unwatched;

    /// What each reader makes of one file. One that refuses it has nothing.
    pub(crate) struct Readings {
        pub(crate) list: Option<WordList>,
        pub(crate) pairs: Vec<(String, String)>,
        pub(crate) roster: Option<Roster>,
    }

    pub(crate) fn readings(bytes: &[u8], options: &ReadOptions) -> Readings {
        let source = || Source::read(bytes, 0, options.encoding, &Unwatched);
        let mut pairs = Vec::new();
        let accept = |key: &str, translation: &str| {
            pairs.push((key.to_owned(), translation.to_owned()));
            Ok(())
        };
        let _ = source().and_then(|it| pairs::read("fuzz", it, options, &Unwatched, accept));
        let fields: &[&[&str]] = &[&["name", "word"], &["clue"]];
        let roster = source().and_then(|it| Roster::read("fuzz", it, options, &Unwatched, fields));
        let list = source().and_then(|it| WordList::read("fuzz", it, options, &Unwatched));
        Readings { list: list.ok(), pairs, roster: roster.ok() }
    }

    /// The text that a file of these bytes would give.
    pub(crate) fn decoded(bytes: &[u8]) -> Option<String> {
        match Source::read(bytes, 0, None, &Unwatched).ok()? {
            Source::Text(decoded) => Some(decoded.text.into_owned()),
            _ => None,
        }
    }
}
