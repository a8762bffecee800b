//! Parses commands, explains mistakes in them, and runs them.

mod advice;
mod command_line;
pub(crate) mod cursor;
mod dispatch;
mod grammar;
pub(crate) mod help;
pub(crate) mod manuals;
mod parse;

pub(crate) use command_line::Invocation;
pub(crate) use dispatch::{HOOKS, run};
#[cfg(test)]
pub(crate) use grammar::whole;
pub(crate) use grammar::{AtPrompt, CommandLine, OnCommandLine, PromptLine, Startup};
pub(crate) use parse::{Unparsed, files_named, parse, with_home};
