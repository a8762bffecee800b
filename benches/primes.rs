//! Races `parlor primes` and `parlor factor` against primesieve, primecount, primesum, GNU factor,
//! hurchalla/factoring and PARI/GP: whole processes, output discarded, and all cores except beside
//! the last two. hurchalla/factoring is a library, so `hurchalla-factor` must be a program that
//! calls its `factorize` on each line of its input, and prints as GNU factor does.
//!
//! `cargo bench --bench primes` prints every table. Words after `--` pick sections by name, and
//! numbers narrow the counts, sums and the sweeps to those powers of ten: `-- count list-sweep 14 15`.

#[path = "primes/library.rs"]
mod library;
#[path = "primes/limits.rs"]
mod limits;
mod support;
#[path = "primes/work.rs"]
mod work;

use std::io::{self, Write};

use anyhow::{Context, Result};
use parlor::primes::previous_prime;
use parlor::random::Dice;
use support::{duration, program, race, row, table};
use work::{Work, e, numbers_file};

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let (numbers, names): (Vec<_>, Vec<_>) =
        args.iter().partition(|arg| arg.parse::<u32>().is_ok());
    let picked = |power: &u32| numbers.is_empty() || numbers.contains(&&power.to_string());
    // The last two run in this process, whose memory would count as its children's.
    let sections: [(&str, &dyn Fn() -> Result<()>); 14] = [
        ("list", &lists),
        ("count", &|| counts((10..=18).filter(picked))),
        ("nth", &nth_primes),
        ("tuplets", &tuplets),
        ("factor", &factors),
        ("large", &large_numbers),
        ("window", &windows),
        ("sum", &|| sums((10..=16).filter(picked))),
        ("start-up", &start_up),
        ("list-sweep", &|| sweep("List", Work::List, (6..=19).filter(picked))),
        ("count-sweep", &|| sweep("Count", Work::Count, (6..=19).filter(picked))),
        ("memory", &limits::memory),
        ("waiting", &limits::waiting),
        ("library", &library::calls),
    ];
    let wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| *wanted == name);
    sections.iter().filter(|(name, _)| wanted(name)).try_for_each(|(_, section)| section())
}

/// One table. For each row, the two programs must first print the same bytes.
fn compare<'a>(
    peer: &str,
    rows: impl IntoIterator<Item = (impl AsRef<str>, Work<'a>)>,
) -> Result<()> {
    table(&["Work", "Parlor", peer, "Ratio", "Parlor's memory"])?;
    for (name, work) in rows {
        let [ours, theirs] = work.race(rounds_for(work.check_output()?).max(3))?;
        let [our_time, their_time] = [ours, theirs].map(|cost| duration(cost.seconds));
        let ratio = format!("{:.2}", ours.seconds / theirs.seconds);
        row(&[&name.as_ref(), &our_time, &their_time, &ratio, &format!("{:.0} MB", ours.peak_mb)])?;
    }
    Ok(())
}

/// Quick work is noisier, and can afford more rounds.
fn rounds_for(seconds: f64) -> usize {
    match seconds {
        ..0.05 => 41,
        ..2.0 => 5,
        _ => 1,
    }
}

fn lists() -> Result<()> {
    let rows = [
        ("list 1 to 1e9", Work::List(1, e(9))),
        ("list 1e12 to 1e12+1e9", Work::List(e(12), e(12) + e(9))),
        ("list 1e15 to 1e15+1e9", Work::List(e(15), e(15) + e(9))),
        ("list 1e18 to 1e18+1e8", Work::List(e(18), e(18) + e(8))),
        ("list the last 1e6 below 2^64", Work::List(u64::MAX - e(6), u64::MAX)),
        ("list the last 2e8 below 2^64", Work::List(u64::MAX - 2 * e(8), u64::MAX)),
    ];
    compare("primesieve", rows)
}

fn counts(powers: impl Iterator<Item = u32>) -> Result<()> {
    compare("primecount", powers.map(|n| (format!("count to 1e{n}"), Work::CountUpTo(e(n)))))
}

fn nth_primes() -> Result<()> {
    compare("primecount", [9, 12, 14].map(|n| (format!("the 1e{n}th prime"), Work::Nth(e(n)))))
}

fn tuplets() -> Result<()> {
    for members in 3..=6 {
        Work::ListTuplets(members, e(9)).check_output()?;
    }
    let rows = [
        ("list twins to 1e10", Work::ListTuplets(2, e(10))),
        ("count twins to 1e10", Work::CountTuplets(2, e(10))),
        ("count quadruplets to 1e11", Work::CountTuplets(4, e(11))),
        ("count sextuplets to 1e11", Work::CountTuplets(6, e(11))),
    ];
    compare("primesieve", rows)
}

fn factors() -> Result<()> {
    let mut dice = Dice::seeded(1);
    let random = numbers_file((0..100_000).map(|_| dice.up_to(u64::MAX)))?;
    let mut large_prime = || previous_prime((1 << 32) - dice.up_to(1 << 31)).unwrap_or(2);
    let products = numbers_file((0..10_000).map(|_| large_prime() * large_prime()))?;
    let in_order = numbers_file(2..=e(7))?;
    let rows = [
        ("factor 100,000 random 64-bit numbers", Work::FactorAlone(random.path())),
        ("factor 10,000 products of two 32-bit primes", Work::FactorAlone(products.path())),
    ];
    compare("hurchalla/factoring", rows)?;
    compare("GNU factor", [("factor 2 to 1e7", Work::Factor(in_order.path()))])
}

fn large_numbers() -> Result<()> {
    let mut dice = Dice::seeded(2);
    let mut products = |bits: u32, count| {
        let mut prime = || {
            let n = dice.up_to(u64::MAX >> (64 - bits)) | 1 << (bits - 1);
            u128::from(previous_prime(n).unwrap_or(2))
        };
        numbers_file((0..count).map(|_| prime() * prime()))
    };
    let (shorter, longer) = (products(48, 300)?, products(64, 30)?);
    let mut word = || u128::from(dice.up_to(u64::MAX));
    let random = numbers_file((0..300).map(|_| word() << 64 | word()))?;
    let rows = [
        ("factor 300 products of two 48-bit primes", Work::FactorLarge(shorter.path())),
        ("factor 30 products of two 64-bit primes", Work::FactorLarge(longer.path())),
        ("factor 300 random 128-bit numbers", Work::FactorLarge(random.path())),
        ("list 1e30 to 1e30+1e6", Work::ListLarge(30)),
        ("list 1e100 to 1e100+1e6", Work::ListLarge(100)),
        ("the prime after 1e1000", Work::Next(1000)),
    ];
    compare("PARI/GP", rows)
}

fn windows() -> Result<()> {
    let rows = [
        ("count 1e16 to 1e16+1e9", Work::Count(e(16), e(16) + e(9))),
        ("count 1e18 to 1e18+1e10", Work::Count(e(18), e(18) + e(10))),
    ];
    compare("primesieve", rows)
}

fn sums(powers: impl Iterator<Item = u32>) -> Result<()> {
    compare("primesum", powers.map(|n| (format!("sum to 1e{n}"), Work::Sum(e(n)))))
}

fn start_up() -> Result<()> {
    table(&["Work", "Parlor", "`sqlite3 :memory: .quit`", "Ratio"])?;
    let sqlite = || Ok(program("sqlite3", &[":memory:", ".quit"]));
    let [ours, theirs] = race(301, [&|| Work::List(1, 10).ours(), &sqlite])?.map(|c| c.seconds);
    row(&[&"list 1 to 10", &duration(ours), &duration(theirs), &format!("{:.2}", ours / theirs)])
}

/// Our time over primesieve's, for each start and width.
fn sweep(
    title: &str,
    work: fn(u64, u64) -> Work<'static>,
    starts: impl Iterator<Item = u32>,
) -> Result<()> {
    const WIDTHS: [u32; 8] = [2, 3, 4, 5, 6, 7, 8, 9];
    let widths = WIDTHS.map(|width| format!("1e{width}")).join(" | ");
    table(&format!("{title}: start, width | {widths}").split(" | ").collect::<Vec<_>>())?;
    let (mut ratios, mut excess_mb) = (Vec::new(), f64::MIN);
    for start in starts {
        let mut cells = Vec::new();
        for width in WIDTHS {
            let work = work(e(start), e(start) + e(width));
            let once = work.race(1)?;
            let [ours, theirs] = match rounds_for(once[0].seconds + once[1].seconds) {
                1 => once,
                rounds => work.race(rounds)?,
            };
            let ratio = ours.seconds / theirs.seconds;
            ratios.push((ratio, start, width));
            excess_mb = excess_mb.max(ours.peak_mb - theirs.peak_mb);
            cells.push(format!("{ratio:.2}"));
        }
        row(&[&format!("1e{start}"), &cells.join(" | ")])?;
    }
    ratios.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (name, rank) in [("Worst", 0), ("Median", ratios.len() / 2)] {
        let (ratio, start, width) = ratios.get(rank).context("no start was picked")?;
        writeln!(io::stdout(), "\n{name} ratio: {ratio:.2}, from 1e{start} with width 1e{width}.")?;
    }
    Ok(writeln!(io::stdout(), "Most memory beyond primesieve's: {excess_mb:.0} MB.")?)
}
