//! Turns increasing primes into lines of text, at a few instructions a line.
//!
//! Hundreds of primes in a row differ only in their last four digits. So each line is a copy of a
//! template, with those digits filled in from a table.

use crate::primes::wheel::bitmap::{Buffer, Buffers};

/// The numbers in one block share all but their last four digits.
const BLOCK: u32 = 10_000;

/// Room for 39 digits and a newline, rounded up to whole vectors.
const TEMPLATE_BYTES: usize = 48;

/// The four digits of each odd number `n` in a block, at index `n / 2`.
static ENDINGS: [[u8; 4]; BLOCK as usize / 2] = {
    let mut endings = [[0; 4]; BLOCK as usize / 2];
    let mut index = 0;
    while index < endings.len() {
        let n = 2 * index + 1;
        endings[index] = [digit(n / 1000), digit(n / 100), digit(n / 10), digit(n)];
        index += 1;
    }
    endings
};

const fn digit(n: usize) -> u8 {
    b'0' + (n % 10) as u8
}

/// One number as a line of text.
struct Line {
    bytes: [u8; TEMPLATE_BYTES],
    len: usize,
}

impl Line {
    fn new(n: u128) -> Self {
        let (mut bytes, mut buffer) = ([b'\n'; TEMPLATE_BYTES], itoa::Buffer::new());
        // Digits come quicker from a `u64`.
        let digits = match u64::try_from(n) {
            Ok(n) => buffer.format(n).as_bytes(),
            Err(_) => buffer.format(n).as_bytes(),
        };
        bytes[..digits.len()].copy_from_slice(digits);
        Self { bytes, len: digits.len() + 1 }
    }

    /// Writes a line for each of `offsets` until they leave this line's block, which starts at
    /// `block_offset`, and returns how many. Each is a copy of `BYTES` that the next overlaps.
    // Inlined, the loop would have to share its registers.
    #[inline(never)]
    fn stamp<const BYTES: usize>(
        &self,
        mut free: &mut [u8],
        block_offset: u32,
        offsets: &[u32],
    ) -> usize {
        let template: [u8; BYTES] = std::array::from_fn(|index| self.bytes[index]);
        // The clamp changes nothing, but spares bounds checks.
        let len = self.len.clamp(5, BYTES);
        for (written, offset) in offsets.iter().enumerate() {
            // The block ends where the table does.
            let Some(ending) = ENDINGS.get(offset.wrapping_sub(block_offset) as usize / 2) else {
                return written;
            };
            free[..BYTES].copy_from_slice(&template);
            free[len - 5..len - 1].copy_from_slice(ending);
            free = &mut free[len..];
        }
        offsets.len()
    }
}

/// Lines of text in a buffer that was sized for them in advance.
pub(crate) struct DecimalLines<'a> {
    buffer: Buffer<'a>,
    len: usize,
    count: u64,
    /// Where the block of the last tuplet's last member starts, and a number in that block.
    block_start: u128,
    template: Line,
}

impl<'a> DecimalLines<'a> {
    /// No lines yet, and room for `count` of them, each of `members` numbers up to `largest`.
    pub(crate) fn new(buffers: &'a Buffers, count: usize, members: usize, largest: u128) -> Self {
        let punctuation = if members > 1 { members + 1 } else { 0 };
        let line_bytes = members * Line::new(largest).len + punctuation;
        let buffer = buffers.take(count * line_bytes + TEMPLATE_BYTES);
        Self { buffer, len: 0, count: 0, block_start: 0, template: Line::new(0) }
    }

    /// Adds a line for `base + offset` for each of `offsets`. The numbers are increasing primes.
    #[inline(always)]
    pub(crate) fn extend(&mut self, base: u128, mut offsets: &[u32]) {
        self.count += offsets.len() as u64;
        let base_ending = (base % u128::from(BLOCK)) as u32;
        while let Some(&offset) = offsets.first() {
            let template = Line::new(base + u128::from(offset));
            let free = &mut self.buffer[self.len..];
            let block_offset = offset.wrapping_sub((base_ending + offset) % BLOCK);
            let lines = match template.len {
                // Numbers this short have no four digits to replace.
                ..=5 => {
                    free[..TEMPLATE_BYTES].copy_from_slice(&template.bytes);
                    1
                }
                6..=16 => template.stamp::<16>(free, block_offset, offsets),
                17..=32 => template.stamp::<32>(free, block_offset, offsets),
                _ => template.stamp::<TEMPLATE_BYTES>(free, block_offset, offsets),
            };
            self.len += lines * template.len;
            offsets = &offsets[lines..];
        }
    }

    /// Adds a line such as `(5, 7, 11)`.
    #[inline(always)]
    pub(crate) fn push_tuplet(&mut self, members: impl Iterator<Item = u128>) {
        for (index, member) in members.enumerate() {
            if index == 0 {
                self.push(b"(")
            } else {
                self.push(b", ")
            }
            self.push_member(member);
        }
        self.push(b")\n");
        self.count += 1;
    }

    #[inline(always)]
    fn push_member(&mut self, prime: u128) {
        let offset = prime.wrapping_sub(self.block_start);
        // The numbers of the first block have no four digits to replace.
        let is_in_block = self.block_start > 0 && offset < BLOCK.into();
        if !is_in_block {
            self.block_start = prime - prime % u128::from(BLOCK);
            self.template = Line::new(prime);
        }
        let (free, digits) = (&mut self.buffer[self.len..], self.template.len - 1);
        free[..TEMPLATE_BYTES].copy_from_slice(&self.template.bytes);
        if is_in_block {
            free[digits - 4..digits].copy_from_slice(&ENDINGS[offset as usize / 2]);
        }
        self.len += digits;
    }

    #[inline(always)]
    fn push(&mut self, text: &[u8]) {
        self.buffer[self.len..][..text.len()].copy_from_slice(text);
        self.len += text.len();
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.buffer[..self.len]
    }
}
