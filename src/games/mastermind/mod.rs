//! Mastermind: break a code of colored pegs from counts of exact and misplaced ones.

mod answer;
mod board;
mod breaker;
mod coach;
mod code;
mod game;
mod notation;
mod palette;
mod puzzle;
mod report;
mod settings;
pub mod solver;
mod split;

pub(crate) use breaker::CodeBreaker;
pub use code::{Clue, Code, Feedback, Repeats, Rules, RulesError};
pub(crate) use game::Mastermind;
pub use notation::InvalidCode;
pub(crate) use report::StrategyReport;
pub(crate) use settings::MastermindSettings;
