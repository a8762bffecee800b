//! `--puzzle`: a few scored rows that leave exactly one code, for the player to deduce.

mod deduction;
mod explanation;
mod setter;

pub(super) use explanation::explanation;
pub(crate) use setter::{Level, Puzzle};
