//! The last step: the rows of a table become a word list, a vocabulary or a roster.

mod entries;
#[cfg(any(test, fuzzing))]
pub(crate) mod in_memory;
mod pairs;
mod pipeline;
mod roster;
mod word_list;
mod word_rows;

pub use word_list::WordList;

pub(crate) use entries::normalize_word_in;
pub(crate) use pairs::{Reading, load_pairs, read_pairs};
pub(crate) use roster::{Roster, RosterRow};
