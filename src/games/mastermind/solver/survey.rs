//! The floor of every guess in one position, which tells the exact search what is worth trying.

use super::floor::Branching;
use super::packed::Packed;
use super::pool::{LANES, Pool};
use super::position::Position;
use super::rating::{Criterion, Rater, Rating, Ratings};

/// A guess and how it does. Sorts best first: by rating, then the lowest code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rated {
    pub rating: Rating,
    pub guess: Packed,
}

impl Rated {
    /// Sorts after every real guess.
    pub const WORST: Self = Self { rating: Rating::WORST, guess: Packed::BLANK };

    /// The same guess, rated at `value`.
    pub fn with_value(self, value: u32) -> Self {
        Self { rating: Rating::new(value, self.rating.can_win()), ..self }
    }

    /// The best of a block's `guesses`.
    pub fn best_of(ratings: &Ratings, guesses: &[Packed]) -> Self {
        Self::each(ratings, guesses)
            .find(|rated| rated.rating == ratings.best)
            .unwrap_or(Self::WORST)
    }

    fn each(ratings: &Ratings, guesses: &[Packed]) -> impl Iterator<Item = Self> {
        ratings.lanes.iter().zip(guesses).map(|(&rating, &guess)| Self { rating, guess })
    }
}

/// Every guess of a pool, rated by the least total it could lead to.
pub struct Survey<'a> {
    guesses: &'a [Packed],
    blocks: Vec<Ratings>,
}

impl<'a> Survey<'a> {
    pub fn new(position: &Position, pool: &'a Pool, branching: Branching) -> Self {
        let rater = Rater::new(position, Criterion::Floor(branching));
        Self { guesses: pool.guesses(), blocks: rater.rate(pool.blocks()).collect() }
    }

    /// The branching of this position. Fewer candidates give no more replies, so it also holds
    /// for every position that follows.
    pub fn branching(&self) -> Branching {
        Branching::new(
            self.blocks.iter().map(|block| block.most_open_parts).fold(0, u8::max).into(),
        )
    }

    /// The guess with the lowest floor.
    pub fn favorite(&self) -> Rated {
        let best = self.blocks().min_by_key(|(ratings, _)| ratings.best);
        best.map_or(Rated::WORST, |(ratings, guesses)| Rated::best_of(ratings, guesses))
    }

    /// The guesses whose floor is below `limit`, lowest code first.
    pub fn below(&self, limit: u32) -> impl Iterator<Item = Rated> {
        self.blocks()
            .filter(move |(ratings, _)| ratings.best.value() < limit)
            .flat_map(|(ratings, guesses)| Rated::each(ratings, guesses))
            .filter(move |rated| rated.rating.value() < limit)
    }

    fn blocks(&self) -> impl Iterator<Item = (&Ratings, &[Packed])> {
        self.blocks.iter().zip(self.guesses.chunks(LANES))
    }
}
