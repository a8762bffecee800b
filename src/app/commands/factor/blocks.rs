//! Reads a stream of words in blocks of whole lines, in bounded memory.

use std::io::{self, Read};
use std::ops::Range;

use memchr::memrchr2;

/// What one read brings.
pub(super) enum WordBlock<'a> {
    /// Whole lines, if any. A line that fills the buffer is cut between two words.
    Lines(&'a [u8]),
    /// The start of a word that fills the buffer. The rest of it will be skipped.
    Overlong(&'a [u8]),
}

/// Reads input in blocks that end between lines.
pub(super) struct WordBlocks<R> {
    input: R,
    buffer: Vec<u8>,
    /// The start of a line that the last block left in the buffer.
    unfinished: Range<usize>,
    is_skipping: bool,
}

impl<R: Read> WordBlocks<R> {
    pub(super) fn new(input: R, bytes: usize) -> Self {
        Self { input, buffer: vec![0; bytes], unfinished: 0..0, is_skipping: false }
    }

    pub(super) fn next(&mut self) -> io::Result<Option<WordBlock<'_>>> {
        let kept = self.unfinished.len();
        self.buffer.copy_within(std::mem::take(&mut self.unfinished), 0);
        if kept == self.buffer.len() {
            let Some(gap) = self.buffer.iter().rposition(u8::is_ascii_whitespace) else {
                self.is_skipping = true;
                return Ok(Some(WordBlock::Overlong(&self.buffer)));
            };
            self.unfinished = gap + 1..kept;
            return Ok(Some(WordBlock::Lines(&self.buffer[..gap])));
        }
        let end = kept + self.input.read(&mut self.buffer[kept..])?;
        let bytes = &self.buffer[..end];
        if end == kept {
            return Ok((kept > 0).then_some(WordBlock::Lines(bytes)));
        }
        let start = if self.is_skipping {
            let gap = bytes.iter().position(u8::is_ascii_whitespace);
            self.is_skipping = gap.is_none();
            gap.unwrap_or(end)
        } else {
            0
        };
        let cut = memrchr2(b'\n', b'\r', bytes).map_or(start, |line_end| line_end + 1);
        self.unfinished = cut..end;
        Ok(Some(WordBlock::Lines(&bytes[start..cut])))
    }
}

/// Cuts `words` at the first gap after every `bytes`, which is at least 1.
pub(super) fn pieces(mut words: &[u8], bytes: usize) -> impl Iterator<Item = Vec<u8>> {
    std::iter::from_fn(move || {
        let gap = words.iter().skip(bytes).position(u8::is_ascii_whitespace);
        let piece = words.split_off(..gap.map_or(words.len(), |gap| bytes + gap))?;
        (!piece.is_empty()).then(|| piece.to_vec())
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Gives at most `step` bytes a read.
    struct Trickle<'a> {
        bytes: &'a [u8],
        step: usize,
    }

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.bytes.by_ref().take(self.step as u64).read(buffer)
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_word_arrives_whole_or_is_reported_once(
            text in "[0-9 \n]{0,200}",
            (buffer, step, piece) in (1..24usize, 1..30usize, 1..9usize),
        ) {
            let mut blocks = WordBlocks::new(Trickle { bytes: text.as_bytes(), step }, buffer);
            let mut found = Vec::new();
            while let Some(block) = blocks.next()? {
                match block {
                    WordBlock::Overlong(_) => found.push(None),
                    WordBlock::Lines(words) => {
                        for piece in pieces(words, piece) {
                            let words = str::from_utf8(&piece)?.split_whitespace();
                            found.extend(words.map(|word| Some(word.to_owned())));
                        }
                    }
                }
            }
            let words = text.split_whitespace();
            let expected = words.map(|word| (word.len() < buffer).then(|| word.to_owned()));
            prop_assert_eq!(found, expected.collect::<Vec<_>>());
        }
    }
}
