//! `--puzzle`: a few scored rows that leave exactly one code, for the player to deduce.
//!
//! `setter` makes the rows, and `difficulty` grades them. The other files give the hints:
//! `deduction` builds each step from the kinds of `inference`, and `wording` says it.

mod deduction;
mod difficulty;
mod facts;
mod hints;
mod inference;
mod setter;
#[cfg(test)]
mod tests;
mod wording;

pub(super) use hints::next_hint;
pub(crate) use setter::{Level, Puzzle};
