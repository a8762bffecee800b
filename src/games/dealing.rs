//! The secrets that a run or a match has had, so that they do not repeat.

use foldhash::HashMap;

use crate::random::Dice;

/// The secrets that one game has had in this run.
#[derive(Debug, Clone, Default)]
pub(crate) struct Dealt {
    last: Option<String>,
    times: HashMap<String, u32>,
}

impl Dealt {
    pub(crate) fn last(&self) -> Option<&str> {
        self.last.as_deref()
    }

    pub(crate) fn times(&self, secret: &str) -> u32 {
        self.times.get(secret).copied().unwrap_or(0)
    }

    pub(crate) fn note(&mut self, secret: &str) {
        self.last = Some(secret.into());
        *self.times.entry(secret.into()).or_default() += 1;
    }

    /// Any of `secrets` but the last one dealt.
    pub(crate) fn any<'a>(&self, secrets: &[&'a str], dice: &mut Dice) -> &'a str {
        pick(secrets, self.last(), dice)
    }
}

/// One of `choices`, which are distinct and at least one, and not `previous` if there is another.
pub(super) fn pick<'a>(choices: &[&'a str], previous: Option<&str>, dice: &mut Dice) -> &'a str {
    loop {
        let choice = dice.pick(choices);
        if Some(choice) != previous || choices.len() == 1 {
            return choice;
        }
    }
}

/// The secrets that a match has had so far.
#[derive(Debug, Clone, Default)]
pub(crate) struct Rivals {
    pub(crate) in_this_round: Vec<String>,
    pub(crate) in_earlier_rounds: Vec<String>,
}

/// How new a secret is to a match. Newer ones compare less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Freshness {
    NewToMatch,
    NewToRound,
    Repeat,
}

impl Rivals {
    pub(crate) fn freshness(&self, secret: &str) -> Freshness {
        let is_among = |secrets: &[String]| secrets.iter().any(|other| other == secret);
        match (is_among(&self.in_this_round), is_among(&self.in_earlier_rounds)) {
            (true, _) => Freshness::Repeat,
            (false, true) => Freshness::NewToRound,
            (false, false) => Freshness::NewToMatch,
        }
    }
}
