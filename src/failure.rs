//! The failures that the shell tells apart. Any other error fails one command and no more.

use std::io;

use crate::console::Console;
use crate::monitor::Canceled;

/// Ends the whole run, from however deep inside a command.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Stop {
    #[error("end of input")]
    EndOfInput,
    /// `--bail` met a mistake, which has been reported.
    #[error("stopped at the first mistake (--bail)")]
    Bail,
    #[error("cannot read input: {0}")]
    Input(io::Error),
    #[error("cannot write output: {0}")]
    Output(io::Error),
    #[error("cannot write the recording: {0}")]
    Recording(io::Error),
}

/// A command was asked for wrongly. On the command line this is exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadArguments(pub(crate) String);

/// Reports a failure that the dialogue can go on from, and passes on a [`Stop`].
pub(crate) fn recover<T>(
    console: &mut Console,
    result: anyhow::Result<T>,
) -> Result<Option<T>, Stop> {
    match result.map_err(anyhow::Error::downcast::<Stop>) {
        Ok(value) => return Ok(Some(value)),
        Err(Ok(stop)) => return Err(stop),
        // The line break ends the `^C` that the terminal has echoed.
        Err(Err(error)) if error.is::<Canceled>() => console.say("\nCanceled.")?,
        Err(Err(error)) => console.fail(error)?,
    }
    Ok(None)
}
