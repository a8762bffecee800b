//! Drives the real `parlor` binary: through pipes, from the command line and under a terminal.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bad_input;
mod check;
mod coach;
mod command_line;
mod daily;
#[cfg(unix)]
mod disks;
mod durability;
mod family;
mod formats;
mod games;
mod golden;
mod hangman;
mod history;
mod joining;
mod learn;
mod mastermind;
mod matches;
mod numbers;
mod picture;
mod pirate;
mod privacy;
#[cfg(unix)]
mod pty;
mod recording;
mod records;
mod roster;
mod scores;
mod scripting;
mod secrets;
#[cfg(unix)]
mod signals;
mod spell;
mod support;
#[cfg(unix)]
mod terminal;
mod words;
