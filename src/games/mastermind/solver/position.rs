//! A position is the codes that still fit. A guess splits it into parts, one for each reply.

use std::collections::HashSet;

use super::color_classes::ColorClasses;
use super::packed::{Colors, Packed, Reply};
use super::totals::Tries;
use crate::games::mastermind::code::{Clue, Rules};
use crate::parallel::bits::set_bits;

/// What is known at one point of a game.
#[derive(Debug, Clone)]
pub(super) struct Position {
    pub(super) rules: Rules,
    /// The codes that fit every clue, lowest first. There is at least one.
    pub(super) candidates: Vec<Packed>,
    /// Guesses whose replies are enough to single out the candidates.
    pub(super) guesses: Vec<Packed>,
}

impl Position {
    /// The position before any guess.
    pub(super) fn opening(rules: Rules) -> Self {
        Self { rules, candidates: ColorClasses::distinct(rules).codes(), guesses: Vec::new() }
    }

    /// The position after `clues`, unless no code of the board fits them.
    pub(super) fn from_clues(rules: Rules, clues: &[Clue]) -> Option<Self> {
        let mut position = Self::opening(rules);
        let mut seen = HashSet::new();
        for clue in clues.iter().filter(|clue| seen.insert((clue.guess, clue.feedback))) {
            let guess = rules.allows(&clue.guess).then(|| Packed::from(clue.guess))?;
            let reply = Reply::from_feedback(clue.feedback, rules)?;
            let before = position.candidates.len();
            position.candidates.retain(|code| code.reply(guess) == reply);
            if position.candidates.len() < before {
                position.guesses.push(guess);
            }
        }
        (!position.candidates.is_empty()).then_some(position)
    }

    /// The position in which `guess` has left only `part`.
    pub(super) fn after(&self, guess: Packed, part: &[Packed]) -> Self {
        let guesses = [&self.guesses[..], &[guess]].concat();
        Self { rules: self.rules, candidates: part.to_vec(), guesses }
    }

    /// The number of candidates.
    pub(super) fn size(&self) -> u32 {
        self.candidates.len() as u32
    }

    /// The colors that no candidate has.
    pub(super) fn dead_colors(&self) -> Colors {
        Colors::absent_from(&self.candidates, self.rules)
    }

    /// The guess that every strategy makes, if there is one: on the last try the lowest candidate,
    /// and before that the lowest that gets a different reply from each candidate.
    pub(super) fn obvious_guess(&self, tries: Tries) -> Option<Packed> {
        let codes = &self.candidates;
        if tries == Tries(1) {
            return codes.first().copied();
        } else if codes.len() > Reply::LIMIT {
            return None;
        }
        codes.iter().copied().find(|&guess| confusions(codes, guess, 1) == 0)
    }
}

/// How many of `codes` give `guess` the same reply as an earlier one, counting up to `most`.
pub(super) fn confusions(codes: &[Packed], guess: Packed, most: u32) -> u32 {
    let (mut seen, mut confused) = (0u64, 0);
    for code in codes {
        let reply = code.reply(guess).byte();
        confused += (seen >> reply) as u32 & 1;
        if confused == most {
            break;
        }
        seen |= 1 << reply;
    }
    confused
}

/// Candidates grouped by their reply to one guess.
pub(super) struct Partition {
    /// Part after part, each lowest first.
    codes: Vec<Packed>,
    /// A bit for each reply that some candidate gives.
    replies: u64,
    /// Where the part of each of those replies ends in `codes`.
    ends: [u32; Reply::LIMIT],
}

impl Partition {
    pub(super) fn new(candidates: &[Packed], guess: Packed) -> Self {
        let given: Vec<u8> = candidates.iter().map(|code| code.reply(guess).byte()).collect();
        let (mut next, mut replies) = ([0; Reply::LIMIT], 0);
        for &reply in &given {
            next[usize::from(reply)] += 1;
            replies |= 1 << reply;
        }
        let mut start = 0;
        for reply in set_bits(replies) {
            start += std::mem::replace(&mut next[reply], start);
        }
        let mut codes = candidates.to_vec();
        for (&code, &reply) in candidates.iter().zip(&given) {
            let slot = &mut next[usize::from(reply)];
            codes[*slot as usize] = code;
            *slot += 1;
        }
        Self { codes, replies, ends: next }
    }

    /// Whether the guess is itself a candidate.
    pub(super) fn can_win(&self) -> bool {
        self.replies & 1 << Reply::WIN.byte() != 0
    }

    /// The parts in which the game goes on, from the closest reply to the furthest.
    pub(super) fn open_parts(&self) -> impl Iterator<Item = &[Packed]> {
        let mut start = usize::from(self.can_win());
        set_bits(self.replies & !(1 << Reply::WIN.byte())).map(move |reply| {
            let end = self.ends[reply] as usize;
            &self.codes[std::mem::replace(&mut start, end)..end]
        })
    }
}
