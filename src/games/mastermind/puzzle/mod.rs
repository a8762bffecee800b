//! `--puzzle`: a few scored rows that leave exactly one code, for the player to deduce.
//!
//! `setter` makes the rows, and `difficulty` grades them. The other files give the hints:
//! `deduction` builds each step from the kinds of `inference`, and `explanation` says it.

mod deduction;
mod difficulty;
mod explanation;
mod facts;
mod hints;
mod inference;
mod phrases;
mod setter;
#[cfg(test)]
mod tests;

pub(super) use hints::next_hint;
pub(crate) use setter::{Level, Puzzle};
