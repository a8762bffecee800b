//! Sets a list of primes or tuplets in columns for a terminal, as it streams by.

use std::io::{self, Write};

use crate::monitor::{self, Monitor};

const GAP: usize = 2;

/// Takes entries one to a line and writes them several to a line.
pub(super) struct ColumnWriter<'a> {
    out: &'a mut dyn Write,
    monitor: &'a dyn Monitor,
    entry_width: usize,
    per_row: usize,
    in_row: usize,
    entry: Vec<u8>,
}

impl<'a> ColumnWriter<'a> {
    pub(super) fn new(
        out: &'a mut dyn Write,
        screen_width: usize,
        entry_width: usize,
        monitor: &'a dyn Monitor,
    ) -> Self {
        // The last column of the screen stays empty, as some terminals wrap on reaching it.
        let per_row = ((screen_width + GAP - 1) / (entry_width + GAP)).max(1);
        // Padding a short entry past the screen's edge would only push it onto the next line.
        let entry_width = if entry_width < screen_width { entry_width } else { 0 };
        Self { out, monitor, entry_width, per_row, in_row: 0, entry: Vec::new() }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        if self.in_row == 0 { Ok(()) } else { writeln!(self.out) }
    }

    fn place_entry(&mut self) -> io::Result<()> {
        let width = if self.in_row == 0 { self.entry_width } else { self.entry_width + GAP };
        write!(self.out, "{:>width$}", String::from_utf8_lossy(&self.entry))?;
        self.entry.clear();
        self.in_row = (self.in_row + 1) % self.per_row;
        if self.in_row > 0 {
            return Ok(());
        }
        writeln!(self.out)?;
        // A terminal is slow enough that one batch of primes could outlast the user's patience.
        monitor::check(self.monitor).map_err(io::Error::other)
    }
}

impl Write for ColumnWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            if byte == b'\n' { self.place_entry()? } else { self.entry.push(byte) }
        }
        self.out.flush()?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
