//! Times the Mastermind solver beside mmstrat and the yardstick Y, and finds its slowest hints.
//!
//! Set `MMSTRAT` to that program's path to race it. Name sections to run only those, as in
//! `cargo bench --bench mastermind -- speed hints`. The section `largest` takes many minutes, so it
//! runs only when named.

mod support;

use std::collections::BTreeSet;
use std::io::{Seek, Write};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use parlor::games::mastermind::solver::{self, Advice, Basis, Strategy};
use parlor::games::mastermind::{Clue, Code, Repeats, Rules};
use parlor::monitor::Unwatched;
use support::{duration, measure, parlor, program, race, row, table};

const ROUNDS: usize = 5;
/// The games played on each large board with each strategy.
const GAMES: u32 = 4;

const STRATEGIES: [Strategy; 5] =
    [Strategy::Optimal, Strategy::Deep, Strategy::Entropy, Strategy::Knuth, Strategy::MostParts];

/// Each job as options of `--analyze` and of mmstrat, with its number of rounds.
const RACES: [(&str, &str, usize); 4] = [
    ("--pegs 4 --colors 6 --strategy optimal", "-r mm -s optimal", 21),
    ("--pegs 4 --colors 7 --strategy optimal", "-r p4c7r -s optimal", 1),
    ("--pegs 5 --colors 8 --strategy most-parts", "-r lg -s parts -mt 2", ROUNDS),
    ("--pegs 5 --colors 8 --strategy knuth", "-r lg -s minmax -mt 2", ROUNDS),
];

const LARGE_BOARDS: [&str; 5] = [
    "--pegs 4 --colors 8 --strategy optimal",
    "--pegs 6 --colors 4 --strategy optimal",
    "--pegs 4 --colors 10 --no-repeats --strategy optimal",
    "--pegs 5 --colors 10 --strategy most-parts",
    "--pegs 6 --colors 10 --no-repeats --strategy knuth",
];
const LARGEST_BOARDS: [&str; 6] = [
    "--pegs 4 --colors 9 --strategy optimal",
    "--pegs 6 --colors 10 --strategy most-parts",
    "--pegs 6 --colors 10 --strategy knuth",
    "--pegs 6 --colors 10 --strategy deep",
    "--pegs 6 --colors 10 --strategy most-parts --format json",
    "--pegs 6 --colors 10 --strategy most-parts --format csv",
];

fn main() -> Result<()> {
    let named: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let is_named = |section: &str| named.iter().any(|name| name == section);
    let is_wanted = |section| named.is_empty() || is_named(section);

    // Whole processes go first, before the hints below raise this one's peak memory.
    if is_wanted("memory") {
        memory(&LARGE_BOARDS)?;
        hint_memory()?;
    }
    if is_named("largest") {
        memory(&LARGEST_BOARDS)?;
    }
    if is_wanted("speed") {
        speed()?;
    }
    if is_wanted("deep") {
        deep()?;
    }
    if is_wanted("openings") {
        standard_hints()?;
    }
    if is_wanted("hints") {
        large_hints()?;
    }
    Ok(())
}

fn yardstick() -> Result<Command> {
    Ok(program("primesieve", &["1e10", "-c", "-t1"]))
}

fn mastermind(options: &str) -> Command {
    let mut command = parlor(&["--no-save", "mastermind"]);
    command.args(options.split(' '));
    command
}

fn analysis(options: &str) -> Command {
    mastermind(&format!("--analyze {options}"))
}

fn speed() -> Result<()> {
    let mmstrat = std::env::var("MMSTRAT").ok();
    let [y] = race(ROUNDS, [&yardstick])?;
    table(&["`--analyze`", "Time", "In Y", "mmstrat", "Ratio", "Peak memory"])?;
    for (options, peer_options, rounds) in RACES {
        let ours = || Ok(analysis(options));
        let (cost, peer) = match &mmstrat {
            Some(path) => {
                let args: Vec<_> =
                    ["-S", "-q"].into_iter().chain(peer_options.split(' ')).collect();
                let [cost, peer] = race(rounds, [&ours, &|| Ok(program(path, &args))])?;
                (cost, Some(peer.seconds))
            }
            None => (race(ROUNDS, [&ours])?[0], None),
        };
        row(&[
            &format!("`{options}`"),
            &duration(cost.seconds),
            &format!("{:.3}", cost.seconds / y.seconds),
            &peer.map_or("set MMSTRAT".into(), duration),
            &peer.map_or(String::new(), |peer| format!("{:.3}", cost.seconds / peer)),
            &format!("{:.0} MB", cost.peak_mb),
        ])?;
    }
    Ok(())
}

/// Runs each analysis once, and reads its total from what it prints.
fn deep() -> Result<()> {
    let [y] = race(ROUNDS, [&yardstick])?;
    table(&["`--strategy deep`", "Total", "Time", "In Y", "Peak memory"])?;
    for (pegs, colors) in [(5, 6), (4, 10), (5, 8)] {
        let output = tempfile::NamedTempFile::new()?;
        let mut command = analysis(&format!("--pegs {pegs} --colors {colors} --strategy deep"));
        command.stdout(output.reopen()?);
        let cost = measure(command)?;
        let report = std::fs::read_to_string(output.path())?;
        row(&[
            &format!("{pegs} × {colors}"),
            &report.split([' ', ',']).nth(1).context("the analysis printed no total")?,
            &duration(cost.seconds),
            &format!("{:.1}", cost.seconds / y.seconds),
            &format!("{:.0} MB", cost.peak_mb),
        ])?;
    }
    Ok(())
}

fn memory(boards: &[&str]) -> Result<()> {
    table(&["Work", "Time", "Peak memory"])?;
    boards
        .iter()
        .try_for_each(|options| memory_row(&format!("`--analyze {options}`"), analysis(options)))
}

/// Asks for a hint at every move of a game on the largest board.
fn hint_memory() -> Result<()> {
    let mut script = tempfile::tempfile()?;
    for guess in ["112345", "236778", "445990", "681025", "790134", "591962"] {
        writeln!(script, "hint\n{guess}")?;
    }
    script.rewind()?;
    let mut game = mastermind("--pegs 6 --colors 10 --secret 591962");
    game.stdin(script);
    memory_row("A game on 6 × 10 with six hints", game)
}

fn memory_row(work: &str, command: Command) -> Result<()> {
    let cost = measure(command)?;
    let peak = format!("{:.0} MB", cost.peak_mb);
    row(&[&work, &duration(cost.seconds), &peak])
}

fn timed_hint(rules: Rules, clues: &[Clue], strategy: Strategy) -> Result<(f64, Advice)> {
    let start = Instant::now();
    let advice = solver::best_guess(rules, clues, strategy, &Unwatched)?;
    Ok((start.elapsed().as_secs_f64(), advice))
}

/// Times the hint before any guess, and after every opening guess and reply.
fn standard_hints() -> Result<()> {
    let rules = Rules::STANDARD;
    let mut positions = vec![Vec::new()];
    for guess in rules.codes() {
        let replies: BTreeSet<_> = rules.codes().map(|secret| secret.score(&guess)).collect();
        positions.extend(replies.into_iter().map(|feedback| vec![Clue { guess, feedback }]));
    }
    let time = |clues: &[Clue]| Ok(timed_hint(rules, clues, Strategy::Optimal)?.0);

    // The slowest of thousands of runs is mostly noise, so each new record must be run again.
    let (mut slowest, mut culprit) = (0.0, None);
    for clues in &positions {
        if time(clues)? > slowest {
            let mut runs = (0..ROUNDS).map(|_| time(clues)).collect::<Result<Vec<_>>>()?;
            runs.sort_by(f64::total_cmp);
            if runs[ROUNDS / 2] > slowest {
                (slowest, culprit) = (runs[ROUNDS / 2], clues.first());
            }
        }
    }

    let [y] = race(ROUNDS, [&yardstick])?;
    let ratio = slowest / y.seconds;
    table(&["Hints on 4 × 6", "Slowest", "Time", "Y", "In Y"])?;
    row(&[
        &positions.len(),
        &culprit.map_or("the opening".into(), |clue| format!("{}: {}", clue.guess, clue.feedback)),
        &duration(slowest),
        &duration(y.seconds),
        &format!("{ratio:.3}"),
    ])
}

/// Plays games that open with an arbitrary guess and then follow the hints.
fn large_hints() -> Result<()> {
    table(&["Board", "Strategy", "Hints", "Estimates", "Slowest"])?;
    for (pegs, colors) in [(4, 8), (5, 8), (6, 10)] {
        let rules = Rules::new(pegs, colors, Repeats::Allowed)?;
        for strategy in STRATEGIES {
            let mut hints = vec![timed_hint(rules, &[], strategy)?];
            for game in 1..=GAMES {
                let (secret, mut guess) =
                    (arbitrary(rules, game)?, arbitrary(rules, GAMES + game)?);
                let mut clues = Vec::new();
                while guess != secret {
                    clues.push(Clue { guess, feedback: secret.score(&guess) });
                    let (seconds, advice) = timed_hint(rules, &clues, strategy)?;
                    hints.push((seconds, advice));
                    guess = advice.guess;
                }
            }
            row(&[
                &format!("{pegs} × {colors}"),
                &format!("{strategy:?}"),
                &hints.len(),
                &hints
                    .iter()
                    .filter(|(_, advice)| {
                        matches!(advice.basis, Basis::Estimate | Basis::Lookahead)
                    })
                    .count(),
                &duration(hints.iter().map(|&(seconds, _)| seconds).fold(0.0, f64::max)),
            ])?;
        }
    }
    Ok(())
}

/// A code that looks unrelated to those of other numbers.
fn arbitrary(rules: Rules, number: u32) -> Result<Code> {
    let index = number.wrapping_mul(2_654_435_761) as usize % rules.codes().len();
    rules.codes().nth(index).context("the index is past the last code")
}
