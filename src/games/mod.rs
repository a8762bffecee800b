//! The games.

pub mod mastermind;
