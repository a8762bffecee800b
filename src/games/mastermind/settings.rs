//! Mastermind's options.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::code::{Repeats, Rules};
use super::notation::CodeStyle;
use super::palette::Palette;
use super::puzzle::Level;
use super::solver::Strategy;
use crate::text::BadArguments;
use crate::text::joined;
use crate::text::number::within;

const STANDARD_LEVEL: Level = Level::Medium;

#[derive(Debug, Clone, clap::Args, Serialize, Deserialize)]
pub(crate) struct MastermindSettings {
    /// Deduce the code from a few scored rows
    #[arg(long)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    puzzle: bool,
    /// Play a puzzle of this level
    #[arg(long, ignore_case = true)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    /// Pegs in the code, 2 to 6
    #[arg(long, value_name = "N", default_value_t = Rules::STANDARD.pegs())]
    #[arg(value_parser = within(*Rules::PEGS.start(), *Rules::PEGS.end()))]
    pegs: u8,
    /// Colors in play, 2 to 10
    #[arg(long, value_name = "N", default_value_t = Rules::STANDARD.colors())]
    #[arg(value_parser = within(*Rules::COLORS.start(), *Rules::COLORS.end()))]
    colors: u8,
    /// Use no color twice, in the code or in a guess
    #[arg(long)]
    no_repeats: bool,
    /// End the game after this many guesses [default: unlimited]
    #[arg(long, value_name = "N", value_parser = within(1, u32::MAX))]
    tries: Option<u32>,
    /// How hints, --solve and --analyze choose a guess
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, default_value_t)]
    strategy: StrategyName,
    /// Show codes as digits; with --colors 10 --no-repeats this is Bulls and Cows
    #[arg(long)]
    #[serde(default)]
    digits: bool,
    /// Name your board's colors, as in black,blue,pink,white,red
    #[arg(long, value_name = "NAMES", conflicts_with_all = ["colors", "digits"])]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    palette: Option<Palette>,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StrategyName {
    #[default]
    Optimal,
    Deep,
    Knuth,
    MostParts,
    Entropy,
}

/// What stays the same all through a game.
#[derive(Clone)]
pub(super) struct Setup {
    pub(super) rules: Rules,
    pub(super) tries: Option<NonZeroU32>,
    pub(super) strategy: Strategy,
    pub(super) style: CodeStyle,
    /// How many rows a puzzle opens with. They use up no tries.
    pub(super) given: usize,
}

impl Setup {
    pub(super) fn of(settings: &MastermindSettings) -> Result<Self, BadArguments> {
        let tries = settings.tries.and_then(NonZeroU32::new);
        let (rules, strategy, style) = (settings.rules()?, settings.strategy(), settings.style());
        Ok(Self { rules, tries, strategy, style, given: 0 })
    }

    /// The tries left once the board has this many `rows`, if they are limited.
    pub(super) fn tries_left(&self, rows: usize) -> Option<u32> {
        self.tries.map(|tries| tries.get().saturating_sub(rows.saturating_sub(self.given) as u32))
    }

    /// What a numbered row of the board is called.
    pub(super) fn row_noun(&self) -> &'static str {
        if self.given > 0 { "row" } else { "guess" }
    }
}

impl MastermindSettings {
    pub(super) fn rules(&self) -> Result<Rules, BadArguments> {
        let repeats = if self.no_repeats { Repeats::Forbidden } else { Repeats::Allowed };
        let colors = self.palette.as_ref().map_or(self.colors, Palette::len);
        Rules::new(self.pegs, colors, repeats).map_err(|error| BadArguments(error.to_string()))
    }

    fn strategy(&self) -> Strategy {
        match self.strategy {
            StrategyName::Optimal => Strategy::Optimal,
            StrategyName::Knuth => Strategy::Knuth,
            StrategyName::MostParts => Strategy::MostParts,
            StrategyName::Entropy => Strategy::Entropy,
            StrategyName::Deep => Strategy::Deep,
        }
    }

    pub(super) fn style(&self) -> CodeStyle {
        match &self.palette {
            Some(palette) => CodeStyle::named(palette),
            None if self.digits => CodeStyle::Digits,
            None => CodeStyle::Initials,
        }
    }

    /// The level of the puzzle, if this is one.
    pub(super) fn puzzle(&self) -> Option<Level> {
        self.level.or(self.puzzle.then_some(STANDARD_LEVEL))
    }

    /// The options that give this game, leaving out the standard ones and the looks.
    pub(super) fn variant(&self, rules: Rules) -> String {
        let options = [
            self.puzzle().map(|_| "--puzzle".into()),
            self.level
                .filter(|&level| level != STANDARD_LEVEL)
                .map(|level| format!("--level {}", level.name())),
            (rules.pegs() != Rules::STANDARD.pegs()).then(|| format!("--pegs {}", rules.pegs())),
            (rules.colors() != Rules::STANDARD.colors())
                .then(|| format!("--colors {}", rules.colors())),
            (rules.repeats() == Repeats::Forbidden).then(|| "--no-repeats".into()),
            self.tries.map(|tries| format!("--tries {tries}")),
        ];
        joined(options.into_iter().flatten(), " ")
    }
}
