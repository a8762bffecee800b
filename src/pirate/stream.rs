//! Feeds a stream of any length through a pass, in constant memory.

use std::io::{self, Read, Write};

use memchr::memrchr2;
use thiserror::Error;

use super::pass::{Ending, Pass, Pause};
use crate::files::Utf8Reader;

/// Bytes of input held at a time. More saves system calls, but crowds the vocabulary out of the
/// cache. It must be well above what a pass holds back.
const BUFFER_BYTES: usize = 128 << 10;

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

pub(super) fn translate(
    mut pass: Pass,
    input: impl Read,
    mut output: impl Write,
) -> Result<(), StreamError> {
    let mut input = Utf8Reader::new(input);
    let mut buffer = vec![0; BUFFER_BYTES];
    let mut translated = Vec::new();
    let mut filled = 0;
    loop {
        let outcome = input.read(&mut buffer[filled..]);
        let fresh = filled..filled + outcome.as_ref().map_or(0, |&count| count);
        filled = fresh.end;
        let (end, ending) = match memrchr2(b'\n', b'\r', &buffer[fresh.clone()]) {
            Some(line_end) => (fresh.start + line_end + 1, Ending::Complete),
            None if fresh.is_empty() => (filled, Ending::Complete),
            None => (filled, Ending::Open),
        };

        let mut pause = Pause::OutputFull;
        while pause == Pause::OutputFull {
            translated.clear();
            pause = pass.advance(&buffer[..end], ending, &mut translated);
            output.write_all(&translated).map_err(StreamError::Write)?;
        }
        output.flush().map_err(StreamError::Write)?;

        // What came before a failed read has been written by now.
        if outcome.map_err(StreamError::Read)? == 0 {
            return Ok(());
        }
        let released = pass.release();
        buffer.copy_within(released..filled, 0);
        filled -= released;
    }
}
