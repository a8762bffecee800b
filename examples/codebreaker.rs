//! Plays Mastermind through a pipe, as a solver of your own can in any language.
//!
//! Run it with `cargo run --example codebreaker -- PATH_TO_PARLOR`. It uses nothing of Parlor's
//! library, and relies only on the lines that docs/scripting.md promises.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

const COLORS: [char; 6] = ['R', 'G', 'B', 'Y', 'O', 'P'];

type Code = [char; 4];

fn main() -> Result<()> {
    let parlor = std::env::args().nth(1).unwrap_or("parlor".into());
    play(Command::new(parlor), io::stdout())
}

/// Wins a game by always playing the first code that still fits, and then prints its review.
pub(crate) fn play(mut parlor: Command, mut out: impl Write) -> Result<()> {
    let mut parlor =
        parlor.arg("--no-save").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = parlor.stdin.take().context("no pipe to Parlor")?;
    let output = parlor.stdout.take().context("no pipe from Parlor")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);

    writeln!(input, "mastermind")?;
    let mut codes: Vec<Code> =
        (0..1296).map(|number| [216, 36, 6, 1].map(|unit| COLORS[number / unit % 6])).collect();
    for turn in 1.. {
        let guess = *codes.first().context("no code fits the replies")?;
        writeln!(input, "{}", String::from_iter(guess))?;

        // Parlor draws the whole board after each guess. The new row starts with its number.
        let is_new_row = |line: &String| {
            line.trim_start().starts_with(&format!("{turn} ")) && line.ends_with("misplaced")
        };
        let row = lines.find(is_new_row).context("Parlor ended early")?;
        if row.ends_with(&reply(guess, guess)) {
            break;
        }
        codes.retain(|&code| row.ends_with(&reply(code, guess)));
    }

    writeln!(input, "review --format csv")?;
    drop(input);
    let review = lines.skip_while(|line| !line.starts_with("number,"));
    for row in review.take_while(|line| !line.starts_with("parlor>")) {
        writeln!(out, "{row}")?;
    }
    parlor.wait()?;
    Ok(())
}

/// What Parlor says of `guess` when `code` is the secret.
fn reply(code: Code, guess: Code) -> String {
    let exact = code.iter().zip(&guess).filter(|(ours, theirs)| ours == theirs).count();
    let times = |code: Code, color| code.iter().filter(|&&peg| peg == color).count();
    let right: usize = COLORS.iter().map(|&it| times(code, it).min(times(guess, it))).sum();
    format!("{exact} exact, {} misplaced", right - exact)
}
