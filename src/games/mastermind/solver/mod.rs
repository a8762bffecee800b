//! Finds the best Mastermind guess.
