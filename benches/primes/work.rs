//! Each kind of work, as Parlor and as its peer is asked to do it.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::support::{Cost, parlor, program, race};

/// PARI/GP, on one core, with no banner and no settings of the user's.
const GP: &str = "gp -q -f -D nbthreads=1";

pub(crate) const fn e(exponent: u32) -> u64 {
    10u64.pow(exponent)
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Work<'a> {
    List(u64, u64),
    Count(u64, u64),
    CountUpTo(u64),
    Nth(u64),
    /// Those with so many members, up to a number.
    ListTuplets(u32, u64),
    CountTuplets(u32, u64),
    /// The numbers in a file, as standard input.
    Factor(&'a Path),
    /// The same on one core.
    FactorAlone(&'a Path),
    /// The same for numbers of up to 128 bits.
    FactorLarge(&'a Path),
    /// The million numbers from ten to this power on, on one core.
    ListLarge(u32),
    /// The prime after ten to this power, on one core.
    Next(u32),
    Sum(u64),
}

impl Work<'_> {
    pub(crate) fn ours(self) -> Result<Command> {
        let line = match self {
            Self::List(a, b) => format!("primes {a} {b}"),
            Self::Count(a, b) => format!("primes {a} {b} --count"),
            Self::CountUpTo(b) => format!("primes 1 {b} --count"),
            Self::Nth(n) => format!("primes --nth {n}"),
            Self::ListTuplets(k, b) => format!("primes 1 {b} --tuplets {k}"),
            Self::CountTuplets(k, b) => format!("primes 1 {b} --tuplets {k} --count"),
            Self::Factor(_) => "factor".into(),
            Self::FactorAlone(_) | Self::FactorLarge(_) => "factor --threads 1".into(),
            Self::ListLarge(power) => format!("primes 1e{power} 1e{power}+1e6 --threads 1"),
            Self::Next(power) => format!("primes --next 1e{power} --threads 1"),
            Self::Sum(b) => format!("primes 1 {b} --sum"),
        };
        self.with_input(parlor(&Vec::from_iter(line.split(' '))))
    }

    pub(crate) fn theirs(self) -> Result<Command> {
        let line = match self {
            Self::List(a, b) => format!("primesieve {a} {b} --print"),
            Self::Count(a, b) => format!("primesieve {a} {b} --quiet"),
            Self::CountUpTo(b) => format!("primecount {b}"),
            Self::Nth(n) => format!("primecount {n} --nth-prime"),
            Self::ListTuplets(k, b) => format!("primesieve {b} --print={k}"),
            Self::CountTuplets(k, b) => format!("primesieve {b} --count={k} --quiet"),
            Self::Factor(_) => "factor".into(),
            Self::FactorLarge(_) => format!("{GP} benches/primes/factor.gp"),
            Self::FactorAlone(_) => "hurchalla-factor".into(),
            Self::ListLarge(n) => return gp(&format!("forprime(p=10^{n},10^{n}+10^6,print(p))")),
            Self::Next(power) => return gp(&format!("print(nextprime(10^{power}))")),
            Self::Sum(b) => format!("primesum {b}"),
        };
        let words = Vec::from_iter(line.split(' '));
        self.with_input(program(words[0], &words[1..]))
    }

    pub(crate) fn race(self, rounds: usize) -> Result<[Cost; 2]> {
        race(rounds, [&|| self.ours(), &|| self.theirs()])
    }

    /// Fails unless both programs print the same bytes. Returns the seconds that this took.
    pub(crate) fn check_output(self) -> Result<f64> {
        let start = Instant::now();
        let mut rivals = [piped(self.ours()?)?, piped(self.theirs()?)?];
        let mut total = 0;
        loop {
            let mut chunks = [Vec::new(), Vec::new()];
            for ((_, output), chunk) in rivals.iter_mut().zip(&mut chunks) {
                output.take(1 << 16).read_to_end(chunk)?;
            }
            ensure!(chunks[0] == chunks[1], "{self:?}: the outputs differ after byte {total}");
            if chunks[0].is_empty() {
                break;
            }
            total += chunks[0].len();
        }
        for (mut child, _) in rivals {
            ensure!(child.wait()?.success() && total > 0, "{self:?}: a program failed");
        }
        Ok(start.elapsed().as_secs_f64())
    }

    fn with_input(self, mut command: Command) -> Result<Command> {
        if let Self::Factor(path) | Self::FactorAlone(path) | Self::FactorLarge(path) = self {
            command.stdin(File::open(path)?);
        }
        Ok(command)
    }
}

/// PARI/GP, with `script` as its input.
fn gp(script: &str) -> Result<Command> {
    let mut input = tempfile::tempfile()?;
    writeln!(input, "{script}")?;
    input.rewind()?;
    let words = Vec::from_iter(GP.split(' '));
    let mut command = program(words[0], &words[1..]);
    command.stdin(input);
    Ok(command)
}

pub(crate) fn piped(mut command: Command) -> Result<(Child, BufReader<ChildStdout>)> {
    let child = command.stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot run {command:?}"))?;
    let output = child.stdout.take().context("no pipe")?;
    Ok((child, BufReader::new(output)))
}

/// A temporary file of `numbers`, one to a line.
pub(crate) fn numbers_file(mut numbers: impl Iterator<Item: Display>) -> Result<NamedTempFile> {
    let mut file = BufWriter::new(NamedTempFile::new()?);
    numbers.try_for_each(|n| writeln!(file, "{n}"))?;
    Ok(file.into_inner()?)
}
