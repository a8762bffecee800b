//! Shows a stream of arbitrary bytes without letting it control the terminal.

use std::io::{self, Write};

use crate::text;

/// A writer that spells out control characters and replaces bytes that are not UTF-8.
pub(crate) struct Harmless<W> {
    inner: W,
    /// The first bytes of a character that the next write may complete.
    unfinished: Vec<u8>,
    at_line_start: bool,
}

impl<W: Write> Harmless<W> {
    pub(crate) fn new(inner: W) -> Self {
        Self { inner, unfinished: Vec::new(), at_line_start: true }
    }

    /// Ends the last line, so that a prompt can follow.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        if self.at_line_start { Ok(()) } else { self.write_all(b"\n") }
    }
}

impl<W: Write> Write for Harmless<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut whole = std::mem::take(&mut self.unfinished);
        whole.extend(bytes);
        let tail = whole.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        // A final CR waits too: before LF it is part of the line end.
        let held = if whole.ends_with(b"\r") { 1 } else { tail };
        self.unfinished = whole.split_off(whole.len() - held);

        let decoded = String::from_utf8_lossy(&whole).replace("\r\n", "\n").replace('\r', "\n");
        let lines = decoded.split('\n').map(text::printable);
        self.inner.write_all(text::joined(lines, "\n").as_bytes())?;
        self.at_line_start = bytes.last().map_or(self.at_line_start, |&last| last == b'\n');
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelled_out_wherever_writes_are_cut() {
        let bytes = b"\xc3\xa9\x1b[2J\xc2\x9b\r\n\xffend";
        for size in 1..=bytes.len() {
            let mut shown = Vec::new();
            let mut harmless = Harmless::new(&mut shown);
            bytes.chunks(size).for_each(|chunk| harmless.write_all(chunk).unwrap());
            harmless.finish().unwrap();
            assert_eq!(String::from_utf8(shown).unwrap(), "é\\u{1b}[2J\\u{9b}\n\u{fffd}end\n");
        }
    }
}
