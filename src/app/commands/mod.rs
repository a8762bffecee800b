//! The commands, each with its own options and dialogue.

mod categories;
pub(crate) mod check;
mod export;
pub(crate) mod factor;
pub(crate) mod licenses;
pub(crate) mod pirate;
pub(crate) mod play;
pub(crate) mod primes;
pub(crate) mod records;
pub(crate) mod register;
mod word_list;
pub(crate) mod words;
