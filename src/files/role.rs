//! What a file is read for, and what its columns can hold.

use crate::text::joined;

/// What a file is read for. The same line may divide differently for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Words,
    Pairs,
    Names,
}

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The word of a list, or the key of a vocabulary.
    Word,
    Clue,
    Category,
    Level,
    Translation,
    Ignored,
}

impl Role {
    /// The role that `--columns` calls `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "word" | "key" => Self::Word,
            "clue" => Self::Clue,
            "category" => Self::Category,
            "level" => Self::Level,
            "translation" => Self::Translation,
            "-" | "" => Self::Ignored,
            _ => return None,
        })
    }

    /// What `--columns` calls it.
    pub(crate) fn name(self, purpose: Purpose) -> &'static str {
        match self {
            Self::Word if purpose == Purpose::Pairs => "key",
            Self::Word => "word",
            Self::Clue => "clue",
            Self::Category => "category",
            Self::Level => "level",
            Self::Translation => "translation",
            Self::Ignored => "-",
        }
    }
}

/// Whether more than one column holds words.
pub(crate) fn has_several_lists(roles: &[Role]) -> bool {
    roles.iter().filter(|&&role| role == Role::Word).count() > 1
}

/// `roles` as `--columns` takes them.
pub(crate) fn names(roles: &[Role], purpose: Purpose) -> String {
    joined(roles.iter().map(|role| role.name(purpose)), ",")
}
