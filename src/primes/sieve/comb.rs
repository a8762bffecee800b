//! Crosses off the multiples of a small or medium prime.
//!
//! In a bitmap the multiples of `p` repeat every `p` bytes, and each repeat holds exactly one
//! multiple for each of the eight bits. So they are a comb with eight teeth, pressed into the
//! bitmap every `p` bytes. Tooth `i` always sets bit `i`, and the loop has nothing to look up.

use crate::primes::wheel::bitmap::Bitmap;
use crate::primes::wheel::{self, RESIDUES};

/// For a prime `30q + r`, the multiple that falls on bit `i` is in byte `q * factor[i] + carry[i]`.
#[derive(Clone, Copy)]
struct Shape {
    factor: [u32; 8],
    carry: [u32; 8],
}

/// The shape for each `r`.
static SHAPES: [Shape; 30] = {
    let mut shapes = [Shape { factor: [0; 8], carry: [0; 8] }; 30];
    let mut pair = 0;
    while pair < 64 {
        let (residue, factor) = (RESIDUES[pair / 8] as u32, RESIDUES[pair % 8] as u32);
        let bit = wheel::bit_index(residue * factor) as usize;
        shapes[residue as usize].factor[bit % 8] = factor;
        shapes[residue as usize].carry[bit % 8] = bit as u32 / 8;
        pair += 1;
    }
    shapes
};

/// The multiples of one prime, the prime itself among them, on their way through one bitmap.
pub(super) struct Comb {
    prime: u32,
    /// The byte where the next press starts.
    position: u32,
    /// How far past `position` each bit's multiple lies. All are less than `prime`.
    teeth: [u32; 8],
}

impl Comb {
    /// The comb of `prime` for a bitmap that starts at the number `30 * first_byte`.
    #[inline(always)]
    pub(super) fn new(prime: u32, first_byte: u64) -> Self {
        let Shape { factor, carry } = &SHAPES[(prime % 30) as usize];
        let phase = (first_byte % u64::from(prime)) as u32;
        let mut teeth = [0; 8];
        for bit in 0..8 {
            let tooth = (prime / 30 * factor[bit] + carry[bit]).wrapping_sub(phase);
            // Subtraction modulo `prime`: a difference that wrapped is huge, so `min` passes it over.
            teeth[bit] = tooth.min(tooth.wrapping_add(prime));
        }
        Self { prime, position: 0, teeth }
    }

    /// Presses the comb as often as it fits whole into `bytes`, a start of the bitmap. Only
    /// the teeth for `BITS` are pressed.
    #[inline(always)]
    pub(super) fn advance<const BITS: u8>(&mut self, bytes: &mut [u8]) {
        let (len, teeth) = (bytes.len(), self.teeth);
        let mut rest = &mut bytes[self.position as usize..];
        while rest.len() >= self.prime as usize {
            let (period, later) = rest.split_at_mut(self.prime as usize);
            for (bit, tooth) in teeth.into_iter().enumerate() {
                if BITS & 1 << bit != 0 {
                    period[tooth as usize] |= 1 << bit;
                }
            }
            rest = later;
        }
        self.position = (len - rest.len()) as u32;
    }

    /// Crosses off all that remains in `storage`, which ends in [`Bitmap::SPARE`] spare bytes.
    #[inline(always)]
    pub(super) fn finish<const BITS: u8>(mut self, storage: &mut [u8]) {
        let end = storage.len() - Bitmap::SPARE;
        self.advance::<BITS>(&mut storage[..end]);
        // A branch on which teeth of the last press overshoot would be mispredicted, so those go
        // to a spare byte. Each has its own, so that no write waits for another.
        for (bit, tooth) in self.teeth.into_iter().enumerate() {
            if BITS & 1 << bit != 0 {
                storage[((self.position + tooth) as usize).min(end + bit)] |= 1 << bit;
            }
        }
    }
}
