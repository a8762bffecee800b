//! Translates a stream of any length.

use std::io;

use thiserror::Error;

/// The side of a stream that failed.
#[derive(Debug, Error)]
pub enum StreamError {
    /// The input could not be read.
    #[error("cannot read the text: {0}")]
    Read(io::Error),
    /// The output could not be written.
    #[error("cannot write the translation: {0}")]
    Write(io::Error),
}
