//! The smallest whole game, and the template for a new one: find the ball under one of three cups.
//!
//! It exists only in tests, where it shows how little a game needs. `play/cups.rs` is the rest.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::coach::{Hint, Note, Verdict};
use super::game::{BadSecret, Coached, Game, Status};
use crate::monitor::Monitor;
use crate::random::Dice;
use crate::text::{listed, quoted};

const CUPS: [&str; 3] = ["left", "middle", "right"];

#[derive(Clone, clap::Args, Serialize, Deserialize)]
pub(crate) struct Settings {}

pub(crate) struct Cups {
    ball: &'static str,
    covered: Vec<&'static str>,
}

fn find(cups: &[&'static str], text: &str) -> Result<&'static str, String> {
    let cup = cups.iter().copied().find(|cup| cup.eq_ignore_ascii_case(text));
    cup.ok_or_else(|| format!("{} is no covered cup. Type {}.", quoted(text), listed(cups, "or")))
}

impl Cups {
    pub(crate) fn draw(dice: &mut Dice) -> Self {
        Self { ball: dice.pick(&CUPS), covered: CUPS.into() }
    }

    pub(crate) fn with_secret(text: &str) -> Result<Self, BadSecret> {
        Ok(Self { ball: find(&CUPS, text).map_err(BadSecret)?, covered: CUPS.into() })
    }

    pub(crate) fn secret_rules() -> String {
        listed(CUPS, "or")
    }
}

impl Game for Cups {
    const NAME: &'static str = "cups";
    const ABOUT: &'static str = "Find the ball";
    const SECRET: &'static str = "cup";

    type Settings = Settings;
    type Move = &'static str;
    type Refusal = String;

    fn variant(&self) -> String {
        String::new()
    }

    fn secret(&self) -> String {
        self.ball.into()
    }

    fn status(&self) -> Status {
        if self.covered.contains(&self.ball) { Status::Playing } else { Status::Won }
    }

    fn parse(&self, line: &str) -> Result<&'static str, String> {
        find(&self.covered, line)
    }

    fn play(&mut self, cup: &'static str) -> String {
        self.covered.retain(|&other| other != cup);
        if cup == self.ball { String::new() } else { format!("Empty. {}", self.board()) }
    }

    fn rules(&self) -> String {
        "Name a cup to look under it.".into()
    }

    fn board(&self) -> String {
        format!("Lift {}.", listed(&self.covered, "or"))
    }
}

impl Coached for Cups {
    fn hint(&self, _: &dyn Monitor) -> Result<Hint<&'static str>> {
        Ok(Hint { play: self.covered[0], reason: "Any cup is as good as the next.".into() })
    }

    fn annotate(&self, &cup: &&'static str, _: &dyn Monitor) -> Result<Note> {
        Ok(Note {
            result: if cup == self.ball { "found" } else { "empty" }.into(),
            possibilities: None,
            best: Some(cup.into()),
            case_for_best: None,
            verdict: Verdict::Best,
            cost: Some(0.0),
            luck: None,
            remarks: Vec::new(),
            lesson: "",
        })
    }
}
