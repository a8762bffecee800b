//! Pre-sieving: crosses off the multiples of the smallest primes many at a time.
//!
//! The multiples of 7, 11 and 13 repeat every 7 × 11 × 13 bytes. One period is sieved once, and
//! from then on it is merged into every bitmap with vector instructions.

use crate::primes::wheel::bitmap::Bitmap;

/// The bytes that all the patterns pass over before the next are begun. They stay in the L1 cache.
const RUN: usize = 2048;

/// Patterns merged in one pass, which reads and writes the bitmap once for them all.
const TOGETHER: usize = 4;

/// Primes share a pattern while their product stays below this. More sharing means fewer patterns
/// to merge, but longer ones to make and to keep in the cache.
const MAX_SHARED_PERIOD: u32 = 1 << 15;

/// The multiples of a few primes: one period, and then a run more so that reads never wrap.
struct Pattern {
    /// The product of the primes.
    product: u32,
    /// A multiple of that, and at least a run.
    period: usize,
    bytes: Vec<u8>,
}

impl Pattern {
    fn new(primes: &[u32], draw: impl Fn(u32, &mut [u8])) -> Self {
        let product = primes.iter().product();
        let period = RUN.next_multiple_of(product as usize);
        let mut bytes = vec![0; period + RUN + Bitmap::SPARE];
        for &prime in primes {
            draw(prime, &mut bytes);
        }
        Self { product, period, bytes }
    }
}

/// The patterns of a list of primes.
#[derive(Default)]
pub(super) struct Patterns {
    patterns: Vec<Pattern>,
    primes: usize,
}

impl Patterns {
    /// The patterns that `draw` makes, by crossing off with one prime in a bitmap that starts at 0.
    pub(super) fn new(primes: &[u32], draw: impl Fn(u32, &mut [u8])) -> Self {
        let (mut patterns, mut rest) = (Vec::new(), primes);
        while !rest.is_empty() {
            let products = rest.iter().scan(1, |product, &prime| {
                *product *= prime;
                Some(*product)
            });
            let sharing = products.take_while(|&product| product <= MAX_SHARED_PERIOD).count();
            let (group, later) = rest.split_at(sharing.max(1));
            patterns.push(Pattern::new(group, &draw));
            rest = later;
        }
        // Blank patterns fill the last pass.
        patterns
            .resize_with(patterns.len().next_multiple_of(TOGETHER), || Pattern::new(&[], &draw));
        Self { patterns, primes: primes.len() }
    }

    /// How many primes the patterns cover.
    pub(super) fn primes(&self) -> usize {
        self.primes
    }

    /// Crosses off the patterns in `storage`. Given the bytes after which a pattern repeats, `phase`
    /// says at which of them the storage starts.
    #[inline(always)]
    pub(super) fn apply(&self, storage: &mut [u8], phase: impl Fn(u32) -> usize) {
        let mut cursors: Vec<_> =
            self.patterns.iter().map(|each| (each, phase(each.product))).collect();
        for run in storage.chunks_mut(RUN) {
            for group in cursors.as_chunks_mut::<TOGETHER>().0 {
                merge(run, group.map(|(pattern, phase)| &pattern.bytes[phase..]));
                for (pattern, phase) in group {
                    let next = *phase + RUN;
                    *phase = next.checked_sub(pattern.period).unwrap_or(next);
                }
            }
        }
    }
}

#[inline(always)]
fn merge(run: &mut [u8], [a, b, c, d]: [&[u8]; TOGETHER]) {
    let len = run.len();
    let (a, b, c, d) = (&a[..len], &b[..len], &c[..len], &d[..len]);
    for index in 0..len {
        run[index] |= a[index] | b[index] | c[index] | d[index];
    }
}
