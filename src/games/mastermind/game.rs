//! One round of Mastermind: its secret, its guesses, and when it ends.

use std::cell::OnceCell;
use std::fmt;

use anyhow::{Context, Result};

use super::coach::{CodeCoach, ListLength};
use super::code::{Clue, Code, Rules};
use super::notation::{CodeStyle, InvalidCode};
use super::puzzle::{Level, Puzzle, next_hint};
use super::settings::{MastermindSettings, Setup};
use super::{board, palette};
use crate::games::coach::{Hint, Note};
use crate::games::game::{Aid, BadSecret, Coached, Game, Status};
use crate::monitor::Monitor;
use crate::random::Dice;
use crate::text::counted;

pub(crate) struct Mastermind {
    setup: Setup,
    variant: String,
    secret: Code,
    /// The rows of the board: first those of a puzzle, and then the player's.
    clues: Vec<Clue>,
    /// Made only when first needed, since it lists every code of the board.
    coach: OnceCell<CodeCoach>,
}

/// A move. It is stored in initials, or in digits where a palette gives initials other meanings.
pub(crate) struct Guess {
    code: Code,
    is_in_digits: bool,
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let style = if self.is_in_digits { CodeStyle::Digits } else { CodeStyle::Initials };
        f.write_str(&style.show(self.code))
    }
}

impl Mastermind {
    /// A game with a random code. Making a puzzle is long work on a large board.
    pub(crate) fn draw(
        settings: &MastermindSettings,
        dice: &mut Dice,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        match settings.puzzle() {
            Some(level) => Self::new_puzzle(settings, None, level, dice, monitor),
            None => Self::new(settings, settings.rules()?.random_code(dice), Vec::new()),
        }
    }

    /// A game with the code that a player typed. The dice pick a puzzle's rows.
    pub(crate) fn with_secret(
        settings: &MastermindSettings,
        text: &str,
        dice: &mut Dice,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let secret = settings.style().read(settings.rules()?, text).map_err(bad_secret)?;
        match settings.puzzle() {
            Some(level) => Self::new_puzzle(settings, Some(secret), level, dice, monitor),
            None => Self::new(settings, secret, Vec::new()),
        }
    }

    /// A saved game as it began.
    pub(crate) fn restore(
        settings: &MastermindSettings,
        secret: &str,
        context: Option<&str>,
    ) -> Result<Self> {
        let rules = settings.rules()?;
        let secret = rules.parse(secret).map_err(bad_secret)?;
        if settings.puzzle().is_none() {
            return Self::new(settings, secret, Vec::new());
        }
        let puzzle = context.and_then(|context| Puzzle::from_context(rules, secret, context));
        Self::new(settings, secret, puzzle.context("the saved puzzle is damaged")?.rows)
    }

    pub(crate) fn secret_rules(settings: &MastermindSettings) -> Result<String> {
        let (rules, style) = (settings.rules()?, settings.style());
        Ok(format!("a code of {} ({})", board::description(rules, &style), style.choices(rules)))
    }

    fn new_puzzle(
        settings: &MastermindSettings,
        secret: Option<Code>,
        level: Level,
        dice: &mut Dice,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let rules = settings.rules()?;
        // Each kind of puzzle has dice of its own, so that it tells nothing of any other game that
        // the same seed or day deals.
        let stir = |seed: u64, byte: u8| Dice::seeded(seed ^ u64::from(byte)).up_to(u64::MAX);
        let seed = settings.variant(rules).bytes().fold(dice.up_to(u64::MAX), stir);
        let puzzle = Puzzle::new(rules, secret, level, &mut Dice::seeded(seed), monitor)?;
        Self::new(settings, puzzle.secret, puzzle.rows)
    }

    fn new(settings: &MastermindSettings, secret: Code, given: Vec<Clue>) -> Result<Self> {
        let setup = Setup { given: given.len(), ..Setup::of(settings)? };
        let variant = settings.variant(setup.rules);
        Ok(Self { setup, variant, secret, clues: given, coach: OnceCell::new() })
    }

    fn coach(&self) -> &CodeCoach {
        self.coach.get_or_init(|| CodeCoach::new(self.setup.clone(), &self.clues))
    }

    fn guess(&self, code: Code) -> Guess {
        Guess { code, is_in_digits: matches!(self.setup.style, CodeStyle::Named(..)) }
    }

    /// The rows that a puzzle opens with. Any other game has none.
    fn given(&self) -> &[Clue] {
        &self.clues[..self.setup.given]
    }

    fn is_puzzle(&self) -> bool {
        !self.given().is_empty()
    }

    fn tries_left(&self) -> Option<u32> {
        self.setup.tries_left(self.clues.len())
    }

    /// The board's `rows`, then the tries left where they are limited.
    fn with_tries_left(&self, rows: String) -> String {
        match self.tries_left() {
            Some(left) if self.status() == Status::Playing => {
                format!("{rows}\n{} left.", counted(left, "try"))
            }
            _ => rows,
        }
    }
}

fn bad_secret(flaw: InvalidCode) -> BadSecret {
    BadSecret(format!("that secret will not do. {flaw}"))
}

impl Game for Mastermind {
    const NAME: &'static str = "mastermind";
    const ABOUT: &'static str = "Break a code of colors";
    const SECRET: &'static str = "code";
    const EXTRAS: &'static [(&'static str, &'static str)] =
        &[("list [all]", "show the codes that still fit (counts as a hint)")];

    type Settings = MastermindSettings;
    type Move = Guess;
    type Refusal = InvalidCode;

    fn variant(&self) -> String {
        self.variant.clone()
    }

    fn secret(&self) -> String {
        self.secret.to_string()
    }

    fn context(&self) -> Option<String> {
        self.is_puzzle().then(|| Puzzle::context(self.given()))
    }

    fn family(&self) -> Option<&'static str> {
        (!self.is_puzzle()).then_some(Self::NAME)
    }

    fn status(&self) -> Status {
        if self.clues.last().is_some_and(|clue| clue.guess == self.secret) {
            Status::Won
        } else if self.tries_left() == Some(0) {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    fn parse(&self, line: &str) -> Result<Guess, InvalidCode> {
        self.setup.style.read(self.setup.rules, line).map(|code| self.guess(code))
    }

    fn play(&mut self, guess: Guess) -> String {
        let clue = self.secret.clue_for(guess.code);
        let repeat =
            self.clues.iter().position(|&earlier| earlier == clue).map(|index| {
                format!("\nThat is a repeat of {} {}.", self.setup.row_noun(), index + 1)
            });
        self.clues.push(clue);
        if let Some(coach) = self.coach.get_mut() {
            coach.learn(clue);
        }
        self.with_tries_left(
            board::latest_rows(&self.clues, &self.setup.style) + &repeat.unwrap_or_default(),
        )
    }

    fn aid(&self, line: &str) -> Option<Aid> {
        Some(match ListLength::read(line)? {
            _ if self.is_puzzle() => {
                Aid::Free("Only one code fits a puzzle. Type hint for a step toward it.".into())
            }
            Ok(length) => Aid::Counted(self.coach().list(length)),
            Err(usage) => Aid::Free(usage),
        })
    }

    fn rules(&self) -> String {
        let Setup { rules, ref style, tries, .. } = self.setup;
        let tries = tries.map_or("unlimited tries".into(), |tries| counted(tries.get(), "try"));
        format!(
            "{} my code of {}. You have {tries}.\n{}\n{}\n{}",
            if self.is_puzzle() { "Deduce" } else { "Break" },
            board::description(rules, style),
            board::legend(rules, style),
            board::ways_to_type(rules, style),
            board::scoring(style),
        )
    }

    fn board(&self) -> String {
        self.with_tries_left(board::all_rows(&self.clues, &self.setup.style))
    }

    fn opening(&self, player: Option<&str>) -> String {
        let welcome = match player {
            Some(name) => format!("Good luck, {name}!"),
            None => {
                "You are playing as a guest. To keep your score, type join NAME afterward.".into()
            }
        };
        let puzzle = self.is_puzzle().then(|| {
            let rows = board::all_rows(self.given(), &self.setup.style);
            format!("\nOnly one code fits these rows. Stuck? Type hint for one step.\n{rows}")
        });
        format!("{}\n{welcome}{}", self.rules(), puzzle.unwrap_or_default())
    }

    fn shown(&self, stored: &str) -> String {
        self.setup
            .rules
            .parse(stored)
            .map_or_else(|_| stored.into(), |code| self.setup.style.show(code))
    }

    fn vocabulary(&self) -> Vec<&'static str> {
        let style = if self.setup.style == CodeStyle::Digits {
            &CodeStyle::Initials
        } else {
            &self.setup.style
        };
        let names: Vec<_> = self.setup.rules.palette().map(|color| style.name(color)).collect();
        palette::known_names().filter(|known| names.iter().any(|name| name == known)).collect()
    }
}

impl Coached for Mastermind {
    fn explain(&self, taken: &[usize], monitor: &dyn Monitor) -> Result<Option<Hint<String>>> {
        if !self.is_puzzle() {
            return Ok(None);
        }
        let Setup { rules, given, ref style, .. } = self.setup;
        Ok(next_hint(rules, &self.clues, given, taken, style, monitor)?)
    }

    fn hint(&self, monitor: &dyn Monitor) -> Result<Hint<Guess>> {
        let Hint { play, reason } = self.coach().hint(monitor)?;
        Ok(Hint { play: self.guess(play), reason })
    }

    fn annotate(&self, guess: &Guess, monitor: &dyn Monitor) -> Result<Note> {
        self.coach().annotate(self.secret.clue_for(guess.code), monitor)
    }

    fn is_slow_to_review(&self) -> bool {
        self.setup.rules.code_count() > Rules::STANDARD.code_count()
    }
}
