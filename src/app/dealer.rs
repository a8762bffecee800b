//! The run's dice, and the secrets that they have dealt so far.

use std::collections::BTreeMap;

use crate::games::Dealt;
use crate::random::Dice;

#[derive(Debug, Clone)]
pub(crate) struct Dealer {
    seed: u64,
    pub(crate) dice: Dice,
    dealt: BTreeMap<&'static str, Dealt>,
}

impl Dealer {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, dice: Dice::seeded(seed), dealt: BTreeMap::new() }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// The dice, and the secrets that `game` has had in this run.
    pub(crate) fn for_game(&mut self, game: &'static str) -> (&Dealt, &mut Dice) {
        (self.dealt.entry(game).or_default(), &mut self.dice)
    }

    /// Remembers that `game` has had this `secret`.
    pub(crate) fn note(&mut self, game: &'static str, secret: &str) {
        self.dealt.entry(game).or_default().note(secret);
    }

    /// Starts over as a new run with this seed would.
    pub(crate) fn reseed(&mut self, seed: u64) {
        *self = Self::new(seed);
    }

    /// A number that is the same whenever the dice are about to fall the same way.
    pub(crate) fn fingerprint(&self) -> i64 {
        self.dice.clone().up_to(u64::MAX).cast_signed()
    }
}
