//! Text for people: wording, numbers, columns, color, HTML and spreadsheet cells.

pub(crate) mod formulas;
pub(crate) mod html;
pub(crate) mod layout;
pub(crate) mod number;
pub(crate) mod style;
pub(crate) mod table;
mod wording;

pub(crate) use wording::*;

/// A command was asked for wrongly. On the command line this is exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadArguments(pub(crate) String);
