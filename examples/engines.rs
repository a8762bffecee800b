//! Uses Parlor's engines as a library, with no shell: `cargo run --example engines`.

use std::io::{self, Write};

use parlor::games::mastermind::solver::{Strategy, best_guess};
use parlor::games::mastermind::{Clue, Rules};
use parlor::monitor::Unwatched;
use parlor::pirate::Translator;
use parlor::primes::{Options, all_primes};

fn main() -> anyhow::Result<()> {
    let mut out = io::stdout();

    let translator = Translator::built_in()?;
    writeln!(out, "{}", translator.translate("Hello, my friend. Here are some primes:"))?;
    all_primes(1_000_000_000_000, 1_000_000_000_100, &mut out, &Options::default())?;

    // The solver is given the clues, never the secret.
    let rules = Rules::STANDARD;
    let secret = rules.parse("purple yellow purple green")?;
    let mut clues: Vec<Clue> = Vec::new();
    while clues.last().is_none_or(|clue| clue.guess != secret) {
        let advice = best_guess(rules, &clues, Strategy::Optimal, &Unwatched)?;
        let feedback = secret.score(&advice.guess);
        writeln!(out, "{:>4} possible: {} scores {feedback}", advice.candidates, advice.guess)?;
        clues.push(Clue { guess: advice.guess, feedback });
    }
    Ok(())
}
