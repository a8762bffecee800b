//! `factor`: splits into primes its arguments, standard input, or line after line at a prompt.

mod blocks;
mod filter;
mod notation;

use std::io;
use std::num::NonZeroUsize;

use anyhow::Result;
use dashu_int::UBig;

use super::primes::{BadNumber, CAVEAT, read_number, refuse_spaced, typed_words};
use crate::app::session::{Caller, Session};
use crate::console::{Console, Progress, Prompt, Subject};
use crate::monitor;
use crate::text::number::within;
use notation::{Form, Notation};

const ASK: &str = "Type a number and I will split it into primes. Type quit when you are done.";
const HELP: &str = "\
Type one number or several, and I will split each into primes.
Numbers may be written 1,000,001 or 1e6+1 or 2^67-1 or 10!+1.
I can split any number below 2^128, and the easy ones of up to 2,000 digits.
Type quit to go back.";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Numbers, as in 91 or 2^67-1; without any, they are read line by line
    #[arg(value_name = "N", allow_negative_numbers = true)]
    numbers: Vec<String>,
    /// Write a repeated factor once, as in 2^3
    #[arg(long)]
    exponents: bool,
    /// Use at most this many threads on standard input [default: one per core]
    #[arg(long, value_name = "N", value_parser = within(1, u32::MAX))]
    threads: Option<u32>,
}

pub(crate) fn run(session: &mut Session, arguments: &Arguments) -> Result<()> {
    let console = &mut session.console;
    let form = if console.screen_width().is_some() { Form::Equation } else { Form::List };
    let notation = Notation { form, has_exponents: arguments.exponents };
    if !arguments.numbers.is_empty() {
        let words = arguments.numbers.iter().map(|word| word.trim().trim_end_matches(','));
        let words: Vec<_> = words.collect();
        refuse_spaced(&words)?;
        show(console, notation, words.into_iter().map(read_number))
    } else if session.caller == Caller::CommandLine && !console.is_interactive() {
        let threads = arguments.threads.and_then(|threads| NonZeroUsize::new(threads as usize));
        filter::run(console, io::stdin(), notation, threads)
    } else {
        converse(session, notation)
    }
}

fn converse(session: &mut Session, notation: Notation) -> Result<()> {
    let (console, stray) = (&mut session.console, session.hooks.stray_command);
    let parse = |line: &str| {
        // People often type the whole command again.
        let line = line.strip_prefix("factor ").unwrap_or(line);
        let words: Vec<_> = typed_words(line).collect();
        let numbers = refuse_spaced(&words)
            .and_then(|()| words.into_iter().map(read_number).collect::<Result<Vec<_>, _>>());
        numbers.map_err(|mistake| stray(line).unwrap_or(mistake.to_string()))
    };
    console.say(ASK)?;
    let prompt = Prompt::new("factor", Subject::Move, HELP);
    while let Some(numbers) = console.ask(&prompt, parse)? {
        show(console, notation, numbers.into_iter().map(Ok))?;
    }
    Ok(())
}

/// Answers each of the `numbers` in turn, until Ctrl-C.
fn show(
    console: &mut Console,
    notation: Notation,
    numbers: impl Iterator<Item = Result<UBig, BadNumber>>,
) -> Result<()> {
    let watch = console.watch(Progress::Hidden)?;
    let mut has_probable = false;
    for number in numbers {
        monitor::check(&watch)?;
        let mut line = Vec::new();
        let number = number.map_err(|mistake| mistake.to_string());
        match number.and_then(|n| notation.write(&n, &mut line)) {
            Ok(is_probable) => {
                has_probable |= is_probable;
                console.say(String::from_utf8_lossy(&line).trim_end())?;
            }
            Err(mistake) => console.fail(mistake)?,
        }
    }
    if has_probable {
        console.say(CAVEAT)?;
    }
    Ok(())
}
