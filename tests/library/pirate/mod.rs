//! The pirate translator, as a program would use it.

mod built_in;
mod rules;
mod support;
