//! The clap grammar of every command. It serves the command line, the prompt, help, completion and
//! the man page.

use std::path::PathBuf;

use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand, ValueHint};

use crate::app::commands::play::{
    Daily, GameCommand, GameName, InMatch, Play, Prefer, ReviewArguments,
};
use crate::app::commands::{check, factor, pirate, primes, records, register, words};
use crate::text::number::within;

const ENVIRONMENT: &str = "\
Environment:
  PARLOR_DATA_DIR  The default for --data-dir
  PARLOR_NOW       A fixed time for tests, as in 2030-01-02T03:04:05Z
  NO_COLOR         Turns color off, unless --color says otherwise";

const MATCH_HELP: &str = "\
Two to eight players take turns to guess a secret, over three rounds or N. The next player types it, \
or with --deal Parlor does. The game's own options work too: match hangman Ann Bob --level easy";

const PREFER_HELP: &str = "\
Give a game and its options, as in prefer hangman starter --picture balloons. Options that you type \
later still win. prefer lists your preferences, and prefer GAME none clears them.";

/// Games with a coach, a pirate translator and a fast prime lister.
///
/// With no command, Parlor opens its shell, at a terminal or on a piped script. With a command, it
/// runs that one and exits.
#[derive(Parser)]
#[command(name = "parlor", bin_name = "parlor", no_binary_name = true, version, after_long_help = ENVIRONMENT, max_term_width = 100)]
pub(crate) struct CommandLine {
    #[command(subcommand)]
    pub(crate) command: Option<OnCommandLine>,
    #[command(flatten)]
    pub(crate) shared: Shared,
    #[command(flatten)]
    pub(crate) startup: Startup,
}

/// A line at the shell's prompt.
#[derive(Parser)]
#[command(name = "parlor", no_binary_name = true, version, about = None)]
pub(crate) struct PromptLine {
    #[command(subcommand)]
    pub(crate) command: AtPrompt,
    #[command(flatten)]
    pub(crate) shared: Shared,
}

// Options for a whole run, or for one command at the prompt.
#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Shared {
    /// Fix the secrets: the same seed and input give the same games
    #[arg(long, global = true, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,
    /// Play as this registered player
    #[arg(long, global = true, value_name = "NAME", value_hint = ValueHint::Username, allow_hyphen_values = true)]
    pub(crate) player: Option<String>,
}

// Options that only make sense as a run starts.
#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Startup {
    /// Keep records here [default: your user data directory]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) data_dir: Option<PathBuf>,
    /// Neither read nor write the data directory
    #[arg(long, global = true)]
    pub(crate) no_save: bool,
    /// When to use color
    #[arg(long, global = true, value_name = "WHEN", ignore_case = true, default_value_t)]
    pub(crate) color: ColorChoice,
    /// Stop a script at its first failed command or invalid line
    #[arg(long, global = true)]
    pub(crate) bail: bool,
    /// Write what is typed, with the seed, as a script that replays it
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    #[command(flatten)]
    Game(GameCommand<Play>),
    /// Talk like a pirate
    Pirate(pirate::Arguments),
    /// List the primes in a range
    Primes(primes::Arguments),
    /// Fill in the sign-up form
    Register(register::Arguments),
    /// Put your name on the board
    Join(register::Newcomer),
    /// See or play today's games
    #[command(disable_help_subcommand = true)]
    #[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games")]
    Daily {
        #[command(subcommand)]
        game: Option<GameCommand<Daily>>,
    },
    /// Play against each other
    #[command(arg_required_else_help = true, disable_help_subcommand = true)]
    #[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games")]
    #[command(override_usage = "match <GAME> <NAME> <NAME>... [--rounds <N>] [OPTIONS]")]
    #[command(after_help = MATCH_HELP)]
    Match {
        #[command(subcommand)]
        game: GameCommand<InMatch>,
    },
    /// Keep your own options for a game
    #[command(disable_help_subcommand = true, after_help = PREFER_HELP)]
    #[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games")]
    Prefer {
        #[command(subcommand)]
        game: Option<GameCommand<Prefer>>,
    },
    /// Play the last game again
    Again,
    /// Go on with a saved game
    Resume {
        /// Look only for this game
        #[arg(value_parser = GameName)]
        game: Option<String>,
    },
    /// Get the coach's notes
    Review(ReviewArguments),
    /// Check a word list
    Words(words::Arguments),
    /// Split numbers into primes
    Factor(factor::Arguments),
    #[command(flatten)]
    Records(records::Command),
    /// Test a transcript
    Check(check::Arguments),
    /// Clear the screen
    Clear,
    /// Show the data's licenses
    Licenses,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum OnCommandLine {
    #[command(flatten)]
    Any(Box<Command>),
    /// Print a completion script for your shell
    Completions {
        /// The shell to complete for
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Subcommand)]
pub(crate) enum AtPrompt {
    #[command(flatten)]
    Any(Box<Command>),
    /// Fix the coming secrets
    Seed {
        /// The same seed and input give the same games
        #[arg(value_name = "N", value_parser = seed, allow_negative_numbers = true)]
        number: u64,
    },
    /// Leave Parlor
    #[command(aliases = ["exit", "q"])]
    Quit,
}

/// The grammar of `Line` with every command's options in it, which `Line::command` leaves for later.
pub(crate) fn whole<Line: CommandFactory>() -> clap::Command {
    let mut grammar = Line::command();
    grammar.build();
    grammar
}

fn seed(text: &str) -> Result<u64, String> {
    within(0, u64::MAX)(text)
}

pub(crate) fn is_command(word: &str) -> bool {
    AtPrompt::has_subcommand(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_grammars_are_sound() {
        CommandLine::command().debug_assert();
        PromptLine::command().debug_assert();
    }
}
