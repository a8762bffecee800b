//! A position is the codes that still fit. A guess splits it into parts, one for each reply.

use std::collections::HashSet;

use super::packed::{Colors, Packed, Reply};
use super::symmetry::Palette;
use crate::games::mastermind::{Clue, Rules};

/// What is known at one point of a game.
#[derive(Debug, Clone)]
pub struct Position {
    pub rules: Rules,
    /// The codes that fit every clue, lowest first. There is at least one.
    pub candidates: Vec<Packed>,
    /// Guesses whose replies are enough to single out the candidates.
    pub guesses: Vec<Packed>,
}

impl Position {
    /// The position before any guess.
    pub fn opening(rules: Rules) -> Self {
        Self { rules, candidates: Palette::distinct(rules).codes(), guesses: Vec::new() }
    }

    /// The position after `clues`, unless no code of the board fits them.
    pub fn from_clues(rules: Rules, clues: &[Clue]) -> Option<Self> {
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
    pub fn after(&self, guess: Packed, part: &[Packed]) -> Self {
        let guesses = [&self.guesses[..], &[guess]].concat();
        Self { rules: self.rules, candidates: part.to_vec(), guesses }
    }

    /// The number of candidates.
    pub fn size(&self) -> u32 {
        self.candidates.len() as u32
    }

    /// The colors that no candidate has.
    pub fn dead_colors(&self) -> Colors {
        Colors::absent_from(&self.candidates, self.rules)
    }

    /// The lowest candidate that gets a different reply from each candidate. Every strategy
    /// picks it when there is one.
    pub fn perfect_guess(&self) -> Option<Packed> {
        let codes = &self.candidates;
        if codes.len() > Reply::LIMIT {
            return None;
        }
        codes.iter().copied().find(|&guess| count_parts(codes, guess) == self.size())
    }
}

/// How many different replies `guess` gets from `codes`.
pub fn count_parts(codes: &[Packed], guess: Packed) -> u32 {
    codes.iter().fold(0u64, |seen, code| seen | 1 << code.reply(guess).byte()).count_ones()
}

/// Candidates grouped by their reply to one guess.
pub struct Split {
    /// Part after part, each lowest first.
    codes: Vec<Packed>,
    /// Where each reply's part ends in `codes`.
    ends: [u32; Reply::LIMIT],
}

impl Split {
    pub fn new(candidates: &[Packed], guess: Packed) -> Self {
        let replies: Vec<u8> = candidates.iter().map(|code| code.reply(guess).byte()).collect();
        let mut next = [0; Reply::LIMIT];
        for &reply in &replies {
            next[usize::from(reply)] += 1;
        }
        let mut start = 0;
        for slot in &mut next {
            start += std::mem::replace(slot, start);
        }
        let mut codes = vec![Packed::BLANK; candidates.len()];
        for (&code, &reply) in candidates.iter().zip(&replies) {
            let slot = &mut next[usize::from(reply)];
            codes[*slot as usize] = code;
            *slot += 1;
        }
        Self { codes, ends: next }
    }

    /// Whether the guess is itself a candidate.
    pub fn can_win(&self) -> bool {
        self.ends[usize::from(Reply::WIN.byte())] > 0
    }

    /// The parts in which the game goes on.
    pub fn open_parts(&self) -> impl Iterator<Item = &[Packed]> {
        let ranges = self.ends.array_windows().filter(|[start, end]| start < end);
        ranges.map(|&[start, end]| &self.codes[start as usize..end as usize])
    }
}
