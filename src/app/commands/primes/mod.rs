//! `primes`: lists, counts or adds up the primes or tuplets of a range, or finds one prime.

mod columns;
mod dialogue;
mod number;
mod range;

use std::fmt::Display;
use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::{Result, anyhow, ensure};

use crate::app::session::Session;
use crate::console::{Console, Progress, Stop, Watch};
use crate::monitor::{Canceled, Monitor};
use crate::parallel::budget;
use crate::primes::{self, Error, Natural, Options, Tuplet};
use crate::text::number::within;
use crate::text::{BadArguments, counted, grouped};
use columns::ColumnWriter;
pub(crate) use number::{BadNumber, CAVEAT, is_unproved, read_number, refuse_spaced, typed_words};
use range::Range;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The first and last number, of up to 2,000 digits, as in 1 1e6
    #[arg(value_name = "A B", allow_negative_numbers = true)]
    range: Vec<String>,
    /// Print only how many there are
    #[arg(long, conflicts_with = "one")]
    count: bool,
    /// Print only their sum
    #[arg(long, conflicts_with_all = ["one", "count", "tuplets"])]
    sum: bool,
    /// Find twins (2), triplets (3) and so on, up to sextuplets (6)
    #[arg(long, value_name = "K", value_parser = within(2, 6usize), conflicts_with = "one")]
    tuplets: Option<usize>,
    /// Print the Nth prime, where 2 is the first
    #[arg(long, value_name = "N", group = "one", allow_negative_numbers = true)]
    nth: Option<String>,
    /// Print the nearest prime above N
    #[arg(long, value_name = "N", group = "one", allow_negative_numbers = true)]
    next: Option<String>,
    /// Print the nearest prime below N
    #[arg(long, value_name = "N", group = "one", allow_negative_numbers = true)]
    previous: Option<String>,
    /// Use at most this many threads [default: one per core]
    #[arg(long, value_name = "N", value_parser = within(1, u32::MAX))]
    threads: Option<u32>,
}

impl Arguments {
    fn options<'a>(&self, watch: &'a Watch) -> Options<'a> {
        let options = Options::default().monitor(watch);
        let limit = self.threads.and_then(|threads| NonZeroUsize::new(threads as usize));
        limit.map_or(options, |limit| options.threads(limit))
    }

    /// The options that say what is asked about the range, each after a space.
    fn question(&self) -> String {
        let tuplets = self.tuplets.map(|size| format!(" --tuplets {size}")).unwrap_or_default();
        let flag = |is_set, name| if is_set { name } else { "" };
        tuplets + flag(self.count, " --count") + flag(self.sum, " --sum")
    }

    fn tuplet(&self) -> Option<Tuplet> {
        self.tuplets.and_then(Tuplet::of)
    }
}

pub(crate) fn run(session: &mut Session, arguments: &Arguments) -> Result<()> {
    let one = arguments.nth.as_ref().or(arguments.next.as_ref()).or(arguments.previous.as_ref());
    if let Some(word) = one {
        return find_one(&mut session.console, word, arguments);
    }
    let typed = arguments.range.join(" ");
    let Some(Range { a, b }) = dialogue::get_range(session, &typed, &arguments.question())? else {
        return Ok(());
    };
    let (console, a, b) = (&mut session.console, &Natural(a), &Natural(b));
    let total = if arguments.count {
        count(console, a, b, arguments)?.into()
    } else if arguments.sum {
        sum(console, a, b, arguments)?
    } else {
        return list(console, a, b, arguments);
    };
    answer(console, &total, !total.0.is_zero() && is_unproved(&b.0))
}

/// Prints an answer, and tells a person if it rests on probable primes.
fn answer(console: &mut Console, answer: impl Display, is_probable: bool) -> Result<()> {
    console.say(answer)?;
    if is_probable && console.screen_width().is_some() {
        console.say(CAVEAT)?;
    }
    Ok(())
}

/// Answers `--nth`, `--next` or `--previous`, whose value is `word`.
fn find_one(console: &mut Console, word: &str, arguments: &Arguments) -> Result<()> {
    if !arguments.range.is_empty() {
        let rule = "--nth, --next and --previous take one number without spaces, as in 2^31-1";
        return Err(BadArguments(format!("{rule}, and no range")).into());
    }
    let n = Natural(read_number(word).map_err(|mistake| BadArguments(mistake.to_string()))?);
    let prime = if arguments.nth.is_some() {
        nth(console, &n, arguments)?.into()
    } else {
        neighbor(console, &n, arguments)?
    };
    answer(console, &prime, is_unproved(&prime.0))
}

fn nth(console: &mut Console, asked: &Natural, arguments: &Arguments) -> Result<u64> {
    let n = u64::try_from(&asked.0).unwrap_or(u64::MAX);
    if n == 0 {
        let rule = "Primes are counted from 1. The first, 2, is --nth 1.";
        return Err(BadArguments(rule.into()).into());
    }
    require_memory(primes::memory_for_nth(n))?;
    let watch = console.watch(Progress::Shown)?;
    primes::nth_prime(n, &arguments.options(&watch)).map_err(|error| match error {
        Error::NoSuchPrime => {
            let asked = asked.to_u128().map_or_else(|| asked.to_string(), grouped);
            anyhow!("There are fewer than {asked} primes below 2^64, where --nth stops.")
        }
        error => failure(error),
    })
}

fn neighbor(console: &mut Console, n: &Natural, arguments: &Arguments) -> Result<Natural> {
    let watch = console.watch(Progress::Shown)?;
    let options = arguments.options(&watch);
    let prime =
        if arguments.next.is_some() { n.next_prime(&options) } else { n.previous_prime(&options) };
    prime.map_err(|error| match error {
        Error::NoSuchPrime => anyhow!("There is no prime below {n}. The first prime is 2."),
        error => failure(error),
    })
}

fn count(console: &mut Console, a: &Natural, b: &Natural, arguments: &Arguments) -> Result<u64> {
    let watch = console.watch(Progress::Shown)?;
    let options = arguments.options(&watch);
    let count = if let Some(tuplet) = arguments.tuplet() {
        require_memory(primes::memory_to_find())?;
        primes::count_tuplets(a, b, tuplet, &options)
    } else {
        require_memory(primes::memory_to_count(saturated(a), saturated(b)))?;
        primes::count_primes(a, b, &options)
    };
    count.map_err(failure)
}

fn sum(console: &mut Console, a: &Natural, b: &Natural, arguments: &Arguments) -> Result<Natural> {
    require_memory(primes::memory_to_sum(saturated(a), saturated(b)))?;
    let watch = console.watch(Progress::Shown)?;
    primes::sum_primes(a, b, &arguments.options(&watch)).map_err(failure)
}

/// An end as the estimates of memory take it. Larger numbers need no more.
fn saturated(end: &Natural) -> u128 {
    end.to_u128().unwrap_or(u128::MAX)
}

fn failure(error: Error) -> anyhow::Error {
    match error {
        Error::Canceled => Canceled.into(),
        Error::Io(error) => Stop::Output(error).into(),
        Error::TooWide { .. } => anyhow!("That could take days, so {error}."),
        Error::NoSuchPrime | Error::NotANatural => error.into(),
    }
}

fn list(console: &mut Console, a: &Natural, b: &Natural, arguments: &Arguments) -> Result<()> {
    require_memory(primes::memory_to_find())?;
    let (screen_width, tuplet) = (console.screen_width(), arguments.tuplet());
    // A bar would tangle with a list on the same screen.
    let progress = if screen_width.is_some() { Progress::Hidden } else { Progress::Shown };
    let watch = console.watch(progress)?;
    let write = |out: &mut dyn Write| {
        let options = arguments.options(&watch);
        let written = match tuplet {
            Some(tuplet) => primes::all_tuplets(a, b, tuplet, out, &options),
            None => primes::all_primes(a, b, out, &options),
        };
        // Columns stop for Ctrl-C by failing a write.
        written.map_err(|error| if watch.is_canceled() { Canceled.into() } else { failure(error) })
    };
    let Some(screen_width) = screen_width else { return write(console.output()).map(drop) };

    let digits = b.to_string().len();
    let entry_width = tuplet.map_or(digits, |tuplet| tuplet.size() * (digits + ", ".len()));
    let mut columns = ColumnWriter::new(console.output(), screen_width, entry_width, &watch);
    let count = write(&mut columns)?;
    columns.finish().map_err(Stop::Output)?;
    // Ends that fill a line would bury the count.
    let range = format!("from {a} to {b}");
    let range = if digits < screen_width { &range } else { "in that range" };
    let summary = format!("{} {range}.", counted(count, noun(tuplet)));
    answer(console, summary, count > 0 && is_unproved(&b.0))
}

fn noun(tuplet: Option<Tuplet>) -> &'static str {
    match tuplet {
        None => "prime",
        Some(Tuplet::Twin) => "twin pair",
        Some(Tuplet::Triplet) => "triplet",
        Some(Tuplet::Quadruplet) => "quadruplet",
        Some(Tuplet::Quintuplet) => "quintuplet",
        Some(Tuplet::Sextuplet) => "sextuplet",
    }
}

/// Refuses work that would otherwise end the process for lack of memory.
pub(crate) fn require_memory(bytes: usize) -> Result<()> {
    ensure!(
        budget::has_room_for(bytes),
        "There is not enough memory. This needs about {} MB more than Parlor is using now.",
        bytes.div_ceil(1_000_000)
    );
    Ok(())
}

#[cfg(any(test, fuzzing))]
pub(crate) fn parsed_range(line: &str) -> Option<(u128, u128)> {
    let Range { a, b } = range::whole(line).ok()?;
    u128::try_from(a).ok().zip(u128::try_from(b).ok())
}
