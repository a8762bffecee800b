//! Finds rows of bits that cancel out, by Gaussian elimination modulo 2.
//!
//! Each row is reduced as it arrives, so the sieve can stop at the very first set that works. The
//! highest columns go first: they belong to the rarest primes, which keeps the rows sparse longest.

use crate::parallel::bits::set_bits;

pub(super) const COLUMNS: usize = 512;

/// A bit for each column.
#[derive(Clone, Copy, Default)]
pub(super) struct Bits([u64; COLUMNS / 64]);

impl Bits {
    #[inline]
    pub(super) fn flip(&mut self, column: usize) {
        self.0[column / 64] ^= 1 << (column % 64);
    }

    #[inline]
    fn flip_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word ^= other);
    }
}

/// A row that arrived with `label`, less some earlier rows.
struct Pivot<T> {
    bits: Bits,
    /// The rows that add up to `bits`, this one included, by their places in [`Matrix::pivots`].
    sources: Bits,
    label: T,
}

pub(super) struct Matrix<T> {
    pivots: Vec<Pivot<T>>,
    /// For each column, the place of the pivot whose highest bit it is.
    places: [Option<u16>; COLUMNS],
}

impl<T> Matrix<T> {
    pub(super) fn new() -> Self {
        Self { pivots: Vec::new(), places: [None; COLUMNS] }
    }

    /// Keeps the row, unless earlier ones cancel it. Then it gives back the label, and those rows.
    pub(super) fn add(&mut self, mut bits: Bits, label: T) -> Option<(T, Bits)> {
        let mut sources = Bits::default();
        for word in (0..bits.0.len()).rev() {
            while let Some(bit) = bits.0[word].checked_ilog2() {
                let place = &mut self.places[64 * word + bit as usize];
                let Some(pivot) = place.map(|place| &self.pivots[usize::from(place)]) else {
                    *place = Some(self.pivots.len() as u16);
                    sources.flip(self.pivots.len());
                    self.pivots.push(Pivot { bits, sources, label });
                    return None;
                };
                bits.flip_all(&pivot.bits);
                sources.flip_all(&pivot.sources);
            }
        }
        Some((label, sources))
    }

    /// The labels of some rows that [`Self::add`] has named.
    pub(super) fn rows(&self, rows: Bits) -> impl Iterator<Item = &T> {
        let places = |(word, bits)| set_bits(bits).map(move |bit| 64 * word + bit);
        rows.0
            .into_iter()
            .enumerate()
            .flat_map(places)
            .map(|place: usize| &self.pivots[place].label)
    }
}
