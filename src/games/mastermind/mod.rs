//! Mastermind.

mod code;
pub mod solver;

pub use code::{Clue, Code, Color, Feedback, Repeats, Rules, RulesError};
