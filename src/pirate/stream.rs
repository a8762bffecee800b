//! Feeds a stream of any length through a pass, in constant memory.

use std::io::{self, Read, Write};
use std::iter::{once, successors};
use std::sync::Arc;

use memchr::{memchr2, memrchr2};
use thiserror::Error;

use super::pass::{MAX_HELD_BYTES, Pass, Pause, TextEnd};
use super::sizes::{FIRST_READ_BYTES, LONE_READ_BYTES, OUTPUT_BYTES, READ_BYTES, SHARE_BYTES};
use crate::parallel::threads::{ThreadPool, Threads};

/// A *share* is the lines that one thread translates at a time. This many are under way at once, and
/// each may hold [`OUTPUT_BYTES`].
const SHARES_AHEAD: usize = 6;

/// The side of a stream that failed.
#[derive(Debug, Error)]
pub(crate) enum StreamError {
    /// The input could not be read.
    #[error("cannot read the text: {0}")]
    Read(io::Error),
    /// The output could not be written.
    #[error("cannot write the translation: {0}")]
    Write(io::Error),
}

pub(super) fn translate<'io>(
    pass: Pass,
    input: &'io mut dyn Read,
    output: &'io mut dyn Write,
) -> Result<(), StreamError> {
    let mut stream = Stream { pass, input, output, buffer: Arc::default(), held: 0 };
    // Reads start small and without threads, so that a short text costs little.
    for power in FIRST_READ_BYTES.ilog2()..=LONE_READ_BYTES.ilog2() {
        if stream.read_and_write(1 << power, None)? == 0 {
            return Ok(());
        }
    }
    let threads = Threads::within(None, 4 * OUTPUT_BYTES, OUTPUT_BYTES).count();
    ThreadPool::scope(threads, |pool| {
        let (bytes, pool) =
            if threads > 1 { (READ_BYTES, Some(pool)) } else { (LONE_READ_BYTES, None) };
        while stream.read_and_write(bytes, pool)? > 0 {}
        Ok(())
    })
}

struct Stream<'a, 'io> {
    pass: Pass<'a>,
    input: &'io mut dyn Read,
    output: &'io mut dyn Write,
    /// The text that has been read. Other threads hold it only during [`Self::read_and_write`].
    buffer: Arc<Vec<u8>>,
    /// How many bytes at its start are left over from the last read.
    held: usize,
}

impl<'a> Stream<'a, '_> {
    /// Reads up to `bytes`, writes as much as can now be translated, and returns the number read.
    fn read_and_write(
        &mut self,
        bytes: usize,
        pool: Option<&ThreadPool<'a>>,
    ) -> Result<usize, StreamError> {
        let (buffer, held) = (Arc::make_mut(&mut self.buffer), self.held);
        buffer.resize(buffer.len().max(held + bytes), 0);
        let outcome = self.input.read(&mut buffer[held..held + bytes]);
        let len = held + outcome.as_ref().map_or(0, |&count| count);
        self.pass.style.apostrophes.observe(&buffer[held..len]);

        if let Some(line_end) = memrchr2(b'\n', b'\r', &buffer[held..len]) {
            let end = held + line_end + 1;
            match pool {
                Some(pool) => self.share_lines(end, pool)?,
                None => {
                    finish(&mut self.pass, &self.buffer[..end], TextEnd::Complete, self.output)?
                }
            }
        }
        let ending = if len == held { TextEnd::Complete } else { TextEnd::Open };
        finish(&mut self.pass, &self.buffer[..len], ending, self.output)?;
        self.output.flush().map_err(StreamError::Write)?;

        let kept = self.pass.release()..len;
        self.held = kept.len();
        debug_assert!(self.held <= MAX_HELD_BYTES);
        Arc::make_mut(&mut self.buffer).copy_within(kept, 0);
        // What came before a failed read has been written by now.
        outcome.map_err(StreamError::Read)
    }

    /// Translates the lines before `end` on several threads. The last share's pass becomes the
    /// stream's own.
    fn share_lines(&mut self, end: usize, pool: &ThreadPool<'a>) -> Result<(), StreamError> {
        let lines = &self.buffer[..end];
        let next_start = |&start: &usize| {
            let least = start + SHARE_BYTES;
            Some(least + memchr2(b'\n', b'\r', lines.get(least..end - 1)?)? + 1)
        };
        let starts = Vec::from_iter(successors(next_start(&self.held), next_start));
        let others = Vec::from_iter(starts.iter().map(|&start| self.pass.partner_at(start)));
        let blank = self.pass.partner_at(0);
        let passes = once(std::mem::replace(&mut self.pass, blank)).chain(others);
        let ends = starts.into_iter().chain([end]);
        let shares = passes.zip(ends).map(|share| (share, self.buffer.clone()));
        for (mut pass, end) in pool.map(shares, SHARES_AHEAD, &begin_share) {
            pass.follow(self.pass.style, lines);
            self.pass = pass;
            finish(&mut self.pass, &lines[..end], TextEnd::Complete, self.output)?;
        }
        Ok(())
    }
}

/// Has a pass translate `text` as far as `end`, or until its output is full.
fn begin_share(((mut pass, end), text): ((Pass, usize), Arc<Vec<u8>>)) -> (Pass, usize) {
    pass.output().reserve(SHARE_BYTES + SHARE_BYTES / 2);
    pass.advance(&text[..end], TextEnd::Complete);
    (pass, end)
}

/// Translates and writes what is left of `text`.
fn finish(
    pass: &mut Pass,
    text: &[u8],
    end: TextEnd,
    output: &mut dyn Write,
) -> Result<(), StreamError> {
    loop {
        let pause = pass.advance(text, end);
        output.write_all(pass.output()).map_err(StreamError::Write)?;
        pass.output().clear();
        if pause == Pause::InputUsed {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::files::Utf8Reader;
    use crate::monitor::Unwatched;
    use crate::pirate::{Markup, Translator};

    fn stream(input: impl Read, output: impl Write) -> Result<(), StreamError> {
        let translator = Translator::from_text("test", "my|me").unwrap();
        translator.translate_stream(Markup::Text, Utf8Reader::new(input), output, &Unwatched)
    }

    /// Notes what has been flushed by the time of each read.
    struct Watched<'a> {
        flushed: &'a RefCell<Vec<u8>>,
        pending: Vec<u8>,
    }

    impl Write for Watched<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.pending.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            self.flushed.borrow_mut().append(&mut self.pending);
            Ok(())
        }
    }

    /// The output that has been flushed before each of the reads that deliver `chunks`.
    fn flushed_before_reads(chunks: &[&[u8]]) -> Vec<String> {
        struct Source<F>(F);
        impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for Source<F> {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                self.0(buffer)
            }
        }

        let (flushed, mut seen) = (RefCell::default(), Vec::new());
        let (mut chunks, mut chunk) = (chunks.iter(), &[][..]);
        let source = Source(|buffer: &mut [u8]| {
            if chunk.is_empty() {
                seen.push(String::from_utf8(flushed.take()).unwrap());
                chunk = chunks.next().copied().unwrap_or_default();
            }
            chunk.read(buffer)
        });
        let output = Watched { flushed: &flushed, pending: Vec::new() };
        stream(source, output).unwrap();
        seen
    }

    #[test]
    fn each_line_comes_out_before_the_next_read() {
        let seen = flushed_before_reads(&[b"\n", b"my\nm", b"y\r", b"\n"]);
        assert_eq!(seen, ["", "\n", "me\n", "me\r", "\n"]);
    }

    #[test]
    fn little_of_an_endless_line_is_held_back() {
        let line = "my ".repeat(100_000);
        let held_back = line.len() - flushed_before_reads(&[line.as_bytes()])[1].len();
        assert!(held_back <= MAX_HELD_BYTES, "{held_back} bytes");
    }

    #[test]
    fn an_error_names_its_side() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::Error::other("broken"))
            }
        }

        let mut output = Vec::new();
        let outcome = stream(b"my\nmy hat".chain(Broken), &mut output);
        assert!(matches!(outcome, Err(StreamError::Read(_))));
        assert_eq!(output, b"me\nme hat");
        let outcome = stream(&b"my hat"[..], &mut [0; 2][..]);
        assert!(matches!(outcome, Err(StreamError::Write(_))));
    }

    #[test]
    fn a_byte_order_mark_may_arrive_a_byte_at_a_time() {
        let marks: [&[&[u8]]; 2] =
            [&[b"\xFF", b"\xFE", b"m", b"\0y\0\n", b"\0"], &[b"\xEF", b"\xBB", b"\xBFmy\n"]];
        let outputs = marks.map(|chunks| flushed_before_reads(chunks).concat());
        assert_eq!(outputs, ["me\n", "\u{FEFF}me\n"]);
    }
}
