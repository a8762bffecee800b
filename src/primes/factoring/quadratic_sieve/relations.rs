//! Collects relations, and turns a set of them whose product is a square into a divisor.
//!
//! Most relations have one *large prime* outside the factor base. Two with the same one multiply
//! to a relation in which it is squared, and that is as good as one without any.

use std::collections::hash_map::Entry;
use std::ops::Range;

use foldhash::HashMap;

use super::factor_base::FactorBase;
use super::matrix::{self, Bits, Matrix};
use crate::primes::modular::montgomery::Modulus;

/// A factor of a relation, by its place in the matrix.
#[derive(Clone, Copy)]
pub(super) struct Column(u16);

impl Column {
    /// For the factor −1.
    pub(super) const SIGN: Self = Self(0);
    pub(super) const TWO: Self = Self(1);

    /// For the prime at `index` in the factor base.
    #[inline]
    pub(super) fn of_prime(index: usize) -> Self {
        Self(index as u16 + 2)
    }
}

/// Modulo `n`, the square of `root` is the product of the `columns` and the large prime.
pub(super) struct Relation<'a> {
    pub(super) root: u128,
    pub(super) columns: &'a [Column],
    /// Or 1.
    pub(super) large_prime: u32,
}

/// A relation whose columns are in [`Relations::columns`].
#[derive(Clone)]
struct Stored {
    root: u128,
    columns: Range<usize>,
}

/// A row of the matrix: a relation without a large prime, or two that share one.
struct Row {
    first: Stored,
    second: Option<Stored>,
    large_prime: u32,
}

pub(super) struct Relations<'a> {
    n: u128,
    base: &'a FactorBase,
    columns: Vec<Column>,
    /// The first relation with each large prime.
    waiting: HashMap<u32, Stored>,
    matrix: Matrix<Row>,
}

impl<'a> Relations<'a> {
    pub(super) fn new(n: u128, base: &'a FactorBase) -> Self {
        let primes = base.primes.len();
        Self {
            n,
            base,
            // About as much as will be needed.
            columns: Vec::with_capacity(128 * primes),
            waiting: HashMap::with_capacity_and_hasher(6 * primes, Default::default()),
            matrix: Matrix::new(),
        }
    }

    /// Takes one more relation, and returns a proper divisor of `n` if that now follows.
    pub(super) fn add(&mut self, relation: Relation) -> Option<u128> {
        let Relation { root, columns, large_prime } = relation;
        let first =
            Stored { root, columns: self.columns.len()..self.columns.len() + columns.len() };
        self.columns.extend_from_slice(columns);
        let second = match self.waiting.entry(large_prime) {
            _ if large_prime == 1 => None,
            Entry::Occupied(earlier) => Some(earlier.get().clone()),
            Entry::Vacant(place) => {
                place.insert(first);
                return None;
            }
        };
        let row = Row { first, second, large_prime };
        let mut odd_powers = Bits::default();
        self.each_column(&row, |column| odd_powers.flip(column));
        let (row, others) = self.matrix.add(odd_powers, row)?;
        self.divisor(self.matrix.rows(others).chain([&row]))
    }

    /// The product of the `rows` is a square in two ways: that of their roots, and that of half of
    /// their factors. Unless the two are the same up to sign, their difference splits `n`.
    fn divisor<'r>(&self, rows: impl Iterator<Item = &'r Row>) -> Option<u128> {
        let m = Modulus::new(self.n);
        let (mut x, mut y) = (m.one(), m.one());
        let mut multiply = |x_factor: u128, y_factor: u128| {
            (x, y) = (m.multiply(x, m.scaled(x_factor)), m.multiply(y, m.scaled(y_factor)));
        };
        let mut powers = [0u32; matrix::COLUMNS];
        for row in rows {
            multiply(row.first.root, row.large_prime.into());
            if let Some(second) = &row.second {
                multiply(second.root, 1);
            }
            self.each_column(row, |column| powers[column] += 1);
        }
        let primes = [1, 2].iter().chain(&self.base.primes);
        for (&prime, power) in primes.zip(powers) {
            // Eight of these primes fit in a word.
            for done in (0..power / 2).step_by(8) {
                multiply(1, u128::from(prime).pow((power / 2 - done).min(8)));
            }
        }
        debug_assert!(m.square(x) == m.square(y));
        Some(m.common_divisor(m.subtract(x, y))).filter(|&found| 1 < found && found < self.n)
    }

    fn each_column(&self, row: &Row, mut visit: impl FnMut(usize)) {
        for stored in std::iter::once(&row.first).chain(&row.second) {
            self.columns[stored.columns.clone()].iter().for_each(|column| visit(column.0.into()));
        }
    }
}
