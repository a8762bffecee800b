//! Races `parlor primes` against primesieve: whole processes, all cores, output discarded.
//!
//! `cargo bench --bench primes` prints every table. Words after `--` pick sections by name, and
//! numbers narrow the sweeps to those powers of ten: `-- list-sweep 18 19`.

mod support;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use parlor::monitor::Monitor;
use parlor::primes::{Options, count_primes};
use support::{Cost, at_most, duration, measure, parlor, program, race, row, table};
use wait4::Wait4;

const fn e(exponent: u32) -> u64 {
    10u64.pow(exponent)
}

#[derive(Clone, Copy, Debug)]
enum Goal {
    List,
    Count,
}

/// One piece of work that both programs can do.
#[derive(Clone, Copy, Debug)]
struct Work(Goal, u64, u64);

impl Work {
    fn ours(self) -> Command {
        let mut command = parlor(&["primes", &self.1.to_string(), &self.2.to_string()]);
        command.args(matches!(self.0, Goal::Count).then_some("--count"));
        command
    }

    fn theirs(self) -> Command {
        let flag = match self.0 {
            Goal::List => "--print",
            Goal::Count => "--quiet",
        };
        program("primesieve", &[&self.1.to_string(), &self.2.to_string(), flag])
    }

    fn race(self, rounds: usize) -> Result<[Cost; 2]> {
        race(rounds, [&|| Ok(self.ours()), &|| Ok(self.theirs())])
    }
}

/// Each piece of work, and the most that our time may be of primesieve's.
const TARGETS: [(&str, Work, f64); 6] = [
    ("list 1 to 1e9", Work(Goal::List, 1, e(9)), 0.4),
    ("list 1e12 to 1e12+1e9", Work(Goal::List, e(12), e(12) + e(9)), 0.6),
    ("list 1e18 to 1e18+1e8", Work(Goal::List, e(18), e(18) + e(8)), 1.0),
    ("list the last 1e6 below 2^64", Work(Goal::List, u64::MAX - e(6), u64::MAX), 0.1),
    ("count 1 to 1e10 (by formula)", Work(Goal::Count, 1, e(10)), 1.0),
    ("count 1e12 to 1e12+5e9 (by sieve)", Work(Goal::Count, e(12), e(12) + 5 * e(9)), 1.0),
];

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let (numbers, names): (Vec<_>, Vec<_>) =
        args.iter().partition(|arg| arg.parse::<u32>().is_ok());
    let picked = |start: &u32| numbers.is_empty() || numbers.contains(&&start.to_string());
    let starts: Vec<_> = (6..=19).filter(picked).collect();
    // Canceling comes last: it runs in this process, whose memory would count as its children's.
    let sections: [(&str, &dyn Fn() -> Result<()>); 7] = [
        ("output", &same_output),
        ("targets", &targets),
        ("start-up", &start_up),
        ("list-sweep", &|| sweep(Goal::List, &starts)),
        ("count-sweep", &|| sweep(Goal::Count, &starts)),
        ("memory", &memory),
        ("waiting", &waiting),
    ];
    let wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| *wanted == name);
    sections.iter().filter(|(name, _)| wanted(name)).try_for_each(|(_, section)| section())
}

fn piped(mut command: Command) -> Result<(Child, BufReader<ChildStdout>)> {
    let mut child = command.stdout(Stdio::piped()).spawn().context("cannot start a program")?;
    let output = child.stdout.take().context("no pipe")?;
    Ok((child, BufReader::new(output)))
}

fn same_output() -> Result<()> {
    table(&["Work", "Bytes equal to primesieve's"])?;
    let top = ("list the last 2e8 below 2^64", Work(Goal::List, u64::MAX - 2 * e(8), u64::MAX));
    for (name, work) in TARGETS.map(|(name, work, _)| (name, work)).into_iter().chain([top]) {
        let mut rivals = [piped(work.ours())?, piped(work.theirs())?];
        let mut total = 0;
        loop {
            let mut chunks = [Vec::new(), Vec::new()];
            for ((_, output), chunk) in rivals.iter_mut().zip(&mut chunks) {
                output.take(1 << 16).read_to_end(chunk)?;
            }
            ensure!(chunks[0] == chunks[1], "{name}: the outputs differ after byte {total}");
            if chunks[0].is_empty() {
                break;
            }
            total += chunks[0].len();
        }
        for (mut child, _) in rivals {
            ensure!(child.wait()?.success(), "{name}: a program failed");
        }
        row(&[&name, &format!("all {total}")])?;
    }
    Ok(())
}

fn targets() -> Result<()> {
    table(&["Work", "Parlor", "primesieve", "Ratio", "Target"])?;
    TARGETS.into_iter().try_for_each(|(name, work, limit)| compare(name, work.race(5)?, limit))
}

fn start_up() -> Result<()> {
    table(&["Work", "Parlor", "`sqlite3 :memory: .quit`", "Ratio", "Target"])?;
    let sqlite = || Ok(program("sqlite3", &[":memory:", ".quit"]));
    compare("list 1 to 10", race(301, [&|| Ok(Work(Goal::List, 1, 10).ours()), &sqlite])?, 2.0)
}

fn compare(name: &str, [ours, theirs]: [Cost; 2], limit: f64) -> Result<()> {
    let ratio = ours.seconds / theirs.seconds;
    let times = [ours, theirs].map(|cost| duration(cost.seconds));
    row(&[&name, &times[0], &times[1], &format!("{ratio:.3}"), &at_most(ratio, limit)])
}

/// Our time over primesieve's, for each start and width.
fn sweep(goal: Goal, starts: &[u32]) -> Result<()> {
    const WIDTHS: [u32; 8] = [2, 3, 4, 5, 6, 7, 8, 9];
    let widths = WIDTHS.map(|width| format!("1e{width}")).join(" | ");
    table(&format!("{goal:?}: start, width | {widths}").split(" | ").collect::<Vec<_>>())?;
    let (mut worst, mut excess_mb) = ((0.0, 0, 0), f64::MIN);
    for &start in starts {
        let mut cells = Vec::new();
        for width in WIDTHS {
            let work = Work(goal, e(start), e(start) + e(width));
            let [ours, theirs] = race_briefly(work)?;
            let ratio = ours.seconds / theirs.seconds;
            if ratio > worst.0 {
                worst = (ratio, start, width);
            }
            excess_mb = excess_mb.max(ours.peak_mb - theirs.peak_mb);
            cells.push(format!("{ratio:.2}"));
        }
        row(&[&format!("1e{start}"), &cells.join(" | ")])?;
    }
    let (ratio, start, width) = worst;
    writeln!(io::stdout(), "\nWorst ratio: {ratio:.2}, from 1e{start} with width 1e{width}.")?;
    let verdict = at_most(excess_mb, 64.0);
    Ok(writeln!(io::stdout(), "Most memory beyond primesieve's: {excess_mb:.0} MB ({verdict}).")?)
}

/// Races quick work many times and slow work once.
fn race_briefly(work: Work) -> Result<[Cost; 2]> {
    let costs = work.race(1)?;
    match costs[0].seconds + costs[1].seconds {
        ..0.02 => work.race(41),
        ..0.6 => work.race(3),
        _ => Ok(costs),
    }
}

fn memory() -> Result<()> {
    table(&["Work", "Threads", "Peak memory", "Target"])?;
    let slow_lists = [(1, e(13)), (e(13) - e(10), e(13)), (3 * e(14), e(15)), (e(16), e(17))];
    for (a, b) in slow_lists {
        let limit = memory_limit(a, b)?;
        for threads in ["2", "1000"] {
            let mut command = Work(Goal::List, a, b).ours();
            command.args(["--threads", threads]);
            let peak = peak_with_slow_reader(command)?;
            let name = format!("list {a:e} to {b:e} to a slow reader");
            row(&[&name, &threads, &format!("{peak:.0} MB"), &at_most(peak, limit)])?;
        }
    }
    let peak = measure(Work(Goal::Count, 1, e(13)).ours())?.peak_mb;
    row(&[&"count 1 to 1e13", &1, &format!("{peak:.0} MB"), &at_most(peak, 32.0)])
}

/// 32 MB below 1e13, and above that 64 MB more than primesieve needs for a start of the range.
fn memory_limit(a: u64, b: u64) -> Result<f64> {
    if b <= e(13) {
        return Ok(32.0);
    }
    Ok(measure(Work(Goal::List, a, a + e(9) / 2).theirs())?.peak_mb.floor() + 64.0)
}

/// Reads a lot with pauses between, so that every queue fills, and then hangs up.
fn peak_with_slow_reader(command: Command) -> Result<f64> {
    let (child, mut output) = piped(command)?;
    for _ in 0..4 {
        io::copy(&mut output.by_ref().take(200_000_000), &mut io::sink())?;
        sleep(Duration::from_millis(100));
    }
    drop(output);
    Ok(child.wait4()?.rusage.maxrss as f64 / 1e6)
}

/// Cancels from this instant on.
struct Deadline(Instant);

impl Monitor for Deadline {
    fn is_canceled(&self) -> bool {
        Instant::now() >= self.0
    }
}

fn waiting() -> Result<()> {
    table(&["Range", "Until the first line", "Longest wait after canceling", "Target"])?;
    for a in [1, e(14), e(19)] {
        let start = Instant::now();
        let (mut child, mut output) = piped(Work(Goal::List, a, u64::MAX).ours())?;
        output.read_line(&mut String::new())?;
        let first_line = start.elapsed().as_secs_f64();
        drop(output);
        child.wait()?;

        let mut longest: f64 = 0.0;
        for millis in [5, 15, 30, 60, 120, 250, 500, 750, 1000] {
            let deadline = Deadline(Instant::now() + Duration::from_millis(millis));
            let result = count_primes(a, u64::MAX, &Options::default().monitor(&deadline));
            ensure!(result.is_err(), "the count from {a} was not canceled");
            longest = longest.max(deadline.0.elapsed().as_secs_f64());
        }
        let name = format!("{a:e} to 2^64-1");
        row(&[&name, &duration(first_line), &duration(longest), &at_most(longest, 0.1)])?;
    }
    Ok(())
}
