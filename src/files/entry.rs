//! One entry of a word list.

use crate::level::Level;

/// A word or phrase, and what its list says about it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The word or phrase, in capitals.
    pub word: &'a str,
    /// The word or phrase in the letter case that its list gives it.
    pub spelling: &'a str,
    /// Its clue or definition, on one line.
    pub clue: Option<&'a str>,
    /// Its category, as the list spells it.
    pub category: Option<&'a str>,
    /// How hard the list says it is.
    pub level: Option<Level>,
}
