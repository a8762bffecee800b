//! Factors a stream of numbers on all cores, in order.
//!
//! The lines that one read brings are shared among the threads, and are answered in full before the
//! next read. So a file goes by in large blocks, and whoever sends a line and waits gets its answer.

use std::io::Read;
use std::mem;
use std::num::NonZeroUsize;

use anyhow::{Result, anyhow};
use memchr::{memchr2, memrchr2};

use super::blocks::{WordBlock, WordBlocks, pieces};
use super::notation::Notation;
use crate::app::commands::primes::{
    BadNumber, CAVEAT, read_number, refuse_spaced, require_memory, typed_words,
};
use crate::console::{Console, Progress, Stop};
use crate::files::Utf8Reader;
use crate::monitor::{self, Canceled, Monitor};
use crate::parallel::budget;
use crate::parallel::threads::ThreadPool;
use crate::text::quoted;

/// The most bytes in one read, and so in one word. More keeps the threads busy for longer.
const BLOCK_BYTES: usize = 1 << 18;

/// The most bytes that one job reads. More means fewer jobs, and fewer means that they end together.
const JOB_BYTES: usize = 1 << 12;

/// A short block is cut finer, since even a few large numbers are worth sharing.
const JOBS_PER_THREAD: usize = 16;

/// Past this, the one thread that reads and writes cannot keep the others busy.
const MAX_THREADS: usize = 16;

/// Room for a block and for the jobs under way, even if every word is a mistake.
const MEMORY: usize = 8 << 20;

const BYTE_ORDER_MARK: char = '\u{feff}';

pub(super) fn run(
    console: &mut Console,
    input: impl Read,
    notation: Notation,
    limit: Option<NonZeroUsize>,
) -> Result<()> {
    require_memory(MEMORY)?;
    let mut blocks = WordBlocks::new(Utf8Reader::new(input), BLOCK_BYTES);
    let threads = budget::threads(limit, MAX_THREADS, MEMORY, 0);
    let watch = console.watch(Progress::Hidden)?;
    let work = |words: Vec<u8>| FactoredWords::new(&words, notation, &watch);
    let mut has_probable = false;
    ThreadPool::scope(threads, |workers| {
        while let Some(block) =
            blocks.next().map_err(|error| anyhow!("cannot read input: {error}"))?
        {
            match block {
                WordBlock::Lines(lines) => {
                    let bytes = (lines.len() / (threads * JOBS_PER_THREAD)).clamp(1, JOB_BYTES);
                    for (words, refusal) in screened(lines) {
                        for answers in workers.map(pieces(words, bytes), 4 * threads, &work) {
                            let answers = answers?;
                            has_probable |= answers.has_probable;
                            answers.deliver(console)?;
                        }
                        if let Some(refusal) = refusal {
                            console.fail(refusal)?;
                        }
                    }
                    console.flush()?;
                }
                WordBlock::Overlong(start) => {
                    let start = quoted(&String::from_utf8_lossy(start));
                    console.fail(format!("{start} is too long to be a number."))?;
                }
            }
        }
        if has_probable {
            console.say(CAVEAT)?;
        }
        Ok(())
    })
}

/// Cuts `lines` at each line that must be refused whole, such as `2^67 - 1`. Yields the lines before
/// it with its mistake, and at last the rest.
fn screened(mut lines: &[u8]) -> impl Iterator<Item = (&[u8], Option<BadNumber>)> {
    std::iter::from_fn(move || {
        let mut start = 0;
        // A line without a space is a single word, and most files have no other.
        while let Some(space) = memchr2(b' ', b'\t', &lines[start..]).map(|found| start + found) {
            start = memrchr2(b'\n', b'\r', &lines[..space]).map_or(0, |end| end + 1);
            let end = memchr2(b'\n', b'\r', &lines[space..]).map_or(lines.len(), |end| space + end);
            if let Err(mistake) = refuse_line(&lines[start..end]) {
                let before = &lines[..start];
                lines = &lines[end..];
                return Some((before, Some(mistake)));
            }
            start = end;
        }
        (!lines.is_empty()).then(|| (mem::take(&mut lines), None))
    })
}

fn refuse_line(line: &[u8]) -> Result<(), BadNumber> {
    // With no early exit, the bytes are looked at many to an instruction.
    let is_plain =
        line.iter().fold(true, |all, byte| all & matches!(byte, b'0'..=b'9' | b' ' | b'\t'));
    if is_plain {
        return Ok(());
    }
    let line = String::from_utf8_lossy(line);
    refuse_spaced(&Vec::from_iter(typed_words(line.trim_start_matches(BYTE_ORDER_MARK))))
}

/// The lines for some words.
struct FactoredWords {
    text: Vec<u8>,
    /// Each word that has no line, and where in `text` it would have been.
    mistakes: Vec<(usize, String)>,
    has_probable: bool,
}

impl FactoredWords {
    fn new(words: &[u8], notation: Notation, monitor: &dyn Monitor) -> Result<Self, Canceled> {
        let mut has_probable = false;
        let (mut text, mut mistakes) = (Vec::with_capacity(4 * words.len()), Vec::new());
        for word in words.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            if let Some(n) = plain_digits(word) {
                notation.write_small(n, &mut text);
                continue;
            }
            // Only the numbers above 2^64, which come this way, take long.
            monitor::check(monitor)?;
            let word = String::from_utf8_lossy(word);
            let word = word.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(',');
            if word.is_empty() {
                continue;
            }
            let number = read_number(word).map_err(|mistake| mistake.to_string());
            match number.and_then(|n| notation.write(&n, &mut text)) {
                Ok(is_probable) => has_probable |= is_probable,
                Err(mistake) => mistakes.push((text.len(), mistake)),
            }
        }
        Ok(Self { text, mistakes, has_probable })
    }

    fn deliver(self, console: &mut Console) -> Result<(), Stop> {
        let mut written = 0;
        for (place, mistake) in self.mistakes {
            console.output().write_all(&self.text[written..place]).map_err(Stop::Output)?;
            console.fail(mistake)?;
            written = place;
        }
        console.output().write_all(&self.text[written..]).map_err(Stop::Output)
    }
}

/// The usual spelling of a `u64`, which takes less time to factor than the others take to read.
fn plain_digits(word: &[u8]) -> Option<u64> {
    word.iter().try_fold(0u64, |n, &byte| {
        n.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
    })
}
