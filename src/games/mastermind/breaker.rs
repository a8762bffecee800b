//! `mastermind --solve`: Parlor breaks a code, from replies to its guesses or the player's own.

use anyhow::Result;

use super::coach::{CodeCoach, ListLength};
use super::code::{Clue, Code};
use super::settings::{MastermindSettings, Setup};
use super::{answer, board};
use crate::games::breaker::{Breaker, Finding, my_guess};
use crate::monitor::Monitor;
use crate::text::{counted, joined, listed, style};

pub(crate) struct CodeBreaker {
    setup: Setup,
    coach: CodeCoach,
    clues: Vec<Clue>,
    /// What Parlor guessed at each turn, whether or not the player went along.
    asked: Vec<Code>,
}

impl CodeBreaker {
    pub(crate) fn new(settings: &MastermindSettings) -> Result<Self> {
        let setup = Setup::of(settings)?;
        let coach = CodeCoach::new(setup.clone(), &[]);
        Ok(Self { setup, coach, clues: Vec::new(), asked: Vec::new() })
    }

    fn latest_guess(&self) -> Code {
        self.asked.last().copied().unwrap_or_else(|| self.setup.rules.code_at(0))
    }

    /// Why `clue` cannot be true, naming no more earlier answers than it takes to show that.
    fn objection(&self, clue: Clue) -> Option<String> {
        let conflict = self.coach.conflict(clue)?;
        let name = |&(turn, Clue { guess, feedback }): &(usize, Clue)| {
            let guess = self.setup.style.show(guess);
            format!("answer {turn} ({guess}: {} {})", feedback.exact, feedback.misplaced)
        };
        Some(match conflict[..] {
            [] => format!(
                "That is impossible: no code gives {} {}. Count again.",
                self.setup.style.show(clue.guess),
                clue.feedback
            ),
            _ => format!(
                "That contradicts {}. Count again, or type undo.",
                listed(conflict.iter().map(name), "and")
            ),
        })
    }

    /// Reads back a guess of the player's own, and says how it compares with Parlor's.
    fn comparison(&self, clue: Clue, monitor: &dyn Monitor) -> Result<String> {
        let note = self.coach.annotate(clue, monitor)?;
        let [own, coached] =
            [clue.guess, self.latest_guess()].map(|code| self.setup.style.show(code));
        let headline = format!(
            "You played {own}: {}. Beside the coach's {coached}, it rates as {}.",
            note.result,
            note.verdict.name()
        );
        Ok(joined([headline].into_iter().chain(note.case_for_best).chain(note.remarks), "\n"))
    }

    fn ending(&self, secret: Code) -> Finding {
        let (secret, turns) = (self.setup.style.show(secret), self.clues.len());
        if self.clues.iter().map(|clue| &clue.guess).eq(&self.asked) {
            return Finding::found(secret, turns);
        }
        let line = format!("Correct! We took {} to find {secret}.", counted(turns as u64, "guess"));
        Finding::Over { last_words: style::good(&line).to_string() }
    }
}

impl Breaker for CodeBreaker {
    type Answer = Clue;

    fn rules(&self) -> String {
        format!(
            "Think of a code of {}.\n{}\n\
             Answer each guess with two numbers, exact then misplaced, as in 1 0.\n{}\n\
             You can also count the key pegs, as in 1 black 2 white.\n\
             If you played another guess, put it first, as in {} 1 0.\n\
             Type board for the guesses so far, or list for the codes that still fit.",
            board::description(self.setup.rules, &self.setup.style),
            board::legend(self.setup.rules, &self.setup.style),
            board::scoring(&self.setup.style),
            self.setup.style.example(self.setup.rules),
        )
    }

    fn vocabulary(&self) -> Vec<&'static str> {
        vec!["correct", "board", "list", "black", "white"]
    }

    fn ask(&mut self, monitor: &dyn Monitor) -> Result<String> {
        let guess = self.coach.advice(monitor)?.guess;
        self.asked.truncate(self.clues.len());
        self.asked.push(guess);
        let tries = self
            .setup
            .tries_left(self.clues.len())
            .map(|left| format!(" {} left.", counted(left, "try")));
        let question = my_guess(self.setup.style.show(guess));
        Ok(format!("{}{}\n{question}", self.coach.remaining(), tries.unwrap_or_default()))
    }

    fn aside(&self, line: &str) -> Option<String> {
        if line == "board" {
            return Some(board::all_rows(&self.clues, &self.setup.style));
        }
        Some(ListLength::read(line)?.map_or_else(|usage| usage, |length| self.coach.list(length)))
    }

    fn parse(&self, line: &str) -> Result<Clue, String> {
        let clue = answer::read(line, self.latest_guess(), self.setup.rules, &self.setup.style)?;
        self.objection(clue).map_or(Ok(clue), Err)
    }

    fn learn(&mut self, clue: Clue, monitor: &dyn Monitor) -> Result<Finding> {
        let is_won = clue.feedback.exact == self.setup.rules.pegs();
        let is_own = clue.guess != self.latest_guess();
        let remark = (is_own && !is_won).then(|| self.comparison(clue, monitor)).transpose()?;
        self.clues.push(clue);
        self.coach.learn(clue);
        Ok(if is_won {
            self.ending(clue.guess)
        } else if self.setup.tries_left(self.clues.len()) == Some(0) {
            let ending =
                format!("Game over. The tries have run out, and {}", self.coach.remaining());
            Finding::Over { last_words: joined(remark.into_iter().chain([ending]), "\n") }
        } else {
            Finding::StillLooking { remark }
        })
    }

    fn unlearn(&mut self) {
        self.clues.pop();
        self.coach = CodeCoach::new(self.setup.clone(), &self.clues);
    }
}
