//! Times `parlor pirate` beside `wc -w`, which also finds every word but changes none.
//!
//! The texts are made afresh for each run: everyday prose from the sample below and the system's
//! dictionary, and technical prose from the books that come with the Rust toolchain. Markdown
//! is the READMEs of the crates that Cargo has fetched.
//!
//! `cargo bench --bench pirate -- readmes` runs only that last part, in a few seconds.

mod support;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use support::{duration, measure, parlor, program, race, row, table};

const TEXT_BYTES: usize = 100_000_000;
const ENDLESS_LINE_BYTES: usize = 1_000_000_000;
/// Just under the limit on a document.
const MARKDOWN_BYTES: usize = 16_000_000;
const LARGE_VOCABULARY: usize = 100_000;
const ROUNDS: usize = 5;
const DICTIONARY: &str = "/usr/share/dict/words";

/// The ways to run a filter, each as a line for `sh`.
const WAYS: [(&str, &str); 3] = [
    ("a file", r#"exec "$@""#),
    ("a pipe", r#"cat | "$@""#),
    ("a file, on one core", r#"exec taskset -c 0 "$@""#),
];

/// One word in this many comes from the dictionary, which gives the text a book's long tail.
const RARE_WORD_ODDS: u64 = 6;

/// The everyday prose is a random walk over the word pairs of this sample.
const SAMPLE: &str = "\
    It was raining again when I left the house, and the bus was late, so I walked to the station \
    with my neighbor. She told me that her brother had found a job in the city. \"It is not what \
    he wanted,\" she said, \"but the money is good, and the people are kind.\" I didn't know what \
    to say to that. We stood on the platform for a long time and watched the birds on the roof. \
    When the train came, it was so full that we had to wait for the next one. At the office, \
    nobody had noticed. There was a note on my desk from the manager, who wanted to know whether \
    the report would be ready by Friday. I wrote back that it would, if the figures arrived in \
    time. They never do. Most of the morning went in a meeting about the new building, which has \
    been nearly finished for two years. One of the engineers explained that the windows were the \
    wrong size; another thought that the walls were in the wrong place. Have you ever tried to \
    stay awake through such a thing? After lunch I called my mother, as I do every week. She is \
    eighty-one now, and she still keeps a garden that would tire a much younger woman. The beans \
    have done well this year, but something has been eating the lettuce. \"You should come and see \
    for yourself,\" she said. \"Bring the children, and don't forget your boots.\" I promised that \
    we would. In the evening the sky cleared, and we took the dog down to the river. A man in an \
    old hat was fishing from the bridge. He had caught nothing all day, and he seemed very happy \
    about it. My daughter asked him why he didn't go home. He thought for a while, and then he \
    said that a person can't be in a hurry everywhere. On the way back she was quiet, which is \
    rare. Later, when the lights were out, I heard her telling the whole story to her sister's cat.";

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let path = |name: &str| scratch.path().join(name);
    let (everyday, technical, large) = (path("everyday"), path("technical"), path("large"));

    if env::args().any(|argument| argument == "readmes") {
        return readmes(&path("readmes.md"));
    }
    // A child's peak memory starts from its parent's, so this comes before any large allocation.
    endless_line()?;

    let dictionary = fs::read_to_string(DICTIONARY)
        .with_context(|| format!("cannot read {DICTIONARY}; on Debian, install wamerican"))?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut words = shuffled_words(&dictionary, &mut random);
    write_vocabulary(&large, &words)?;
    // A quarter of the dictionary is possessives, which are far rarer than that in prose.
    words.retain(|word| !word.ends_with("'s"));
    write_everyday_prose(&everyday, &words, &mut random)?;
    let mut texts = vec![("everyday prose", &everyday)];
    if let Some(paragraphs) = toolchain_paragraphs() {
        write_repeated(&technical, &paragraphs, TEXT_BYTES)?;
        texts.push(("technical prose", &technical));
    }

    table(&["100 MB of", "From", "`wc -w`", "Built in", "100,000 entries"])?;
    let large = large.to_str().context("the temporary directory's name is not UTF-8")?;
    let (built_in, with_large) = (["pirate"], ["pirate", "--vocab", large]);
    for &(name, text) in &texts {
        for (way, shell_line) in WAYS {
            let run = |command| reading(text, through(shell_line, &command));
            let rivals: [&dyn Fn() -> _; 3] =
                [&|| run(word_count()), &|| run(parlor(&built_in)), &|| run(parlor(&with_large))];
            let [wc, small, big] = race(ROUNDS, rivals)?.map(|cost| cost.seconds);
            let ratio = |ours: f64| format!("{:.2}", ours / wc);
            row(&[&name, &way, &duration(wc), &ratio(small), &ratio(big)])?;
        }
    }

    table(&["100 MB of", "Distinct words", "Changed, built in", "Changed, 100,000 entries"])?;
    for &(name, text) in &texts {
        let original = fs::read_to_string(text)?;
        let counts = count_words(&original);
        let changed = |args: &[&str]| -> Result<String> {
            let output = reading(text, parlor(args))?.stdout(Stdio::piped()).output()?;
            Ok(share_gone(&counts, &count_words(&String::from_utf8(output.stdout)?)))
        };
        row(&[&name, &counts.len(), &changed(&built_in)?, &changed(&with_large)?])?;
    }
    readmes(&path("readmes.md"))
}

/// Times the thick accent, which adds cries, and Markdown, which is parsed three times.
fn readmes(path: &Path) -> Result<()> {
    write_repeated(path, &crate_readmes()?, MARKDOWN_BYTES)?;
    let name = path.to_str().context("the temporary directory's name is not UTF-8")?;
    table(&["16 MB of READMEs", "`wc -w`", "Light", "`--accent thick`", "`--file`, as Markdown"])?;
    for (way, shell_line) in [WAYS[0], WAYS[2]] {
        let run = |command| reading(path, through(shell_line, &command));
        let rivals: [&dyn Fn() -> _; 4] = [
            &|| run(word_count()),
            &|| run(parlor(&["--no-save", "pirate"])),
            &|| run(parlor(&["--no-save", "pirate", "--accent", "thick"])),
            &|| run(parlor(&["--no-save", "pirate", "--file", name])),
        ];
        let [wc, light, thick, markdown] = race(ROUNDS, rivals)?.map(|cost| cost.seconds);
        let ratio = |ours: f64| format!("{:.2}", ours / wc);
        row(&[&way, &duration(wc), &ratio(light), &ratio(thick), &ratio(markdown)])?;
    }
    Ok(())
}

/// The README of each crate that Cargo has unpacked, in order of their names.
fn crate_readmes() -> Result<String> {
    let cargo_home = env::var_os("CARGO_HOME").context("run this with cargo bench")?;
    let mut crates = Vec::new();
    for registry in fs::read_dir(Path::new(&cargo_home).join("registry/src"))?.flatten() {
        crates.extend(fs::read_dir(registry.path())?.flatten().map(|entry| entry.path()));
    }
    crates.sort();
    let read = |folder: &PathBuf| fs::read_to_string(folder.join("README.md")).ok();
    let readmes: Vec<_> = crates.iter().filter_map(read).collect();
    ensure!(!readmes.is_empty(), "Cargo has unpacked no crate with a README");
    Ok(readmes.join("\n"))
}

/// Pipes in one line of 1 GB.
fn endless_line() -> Result<()> {
    let (reader, mut writer) = io::pipe()?;
    let feeder = thread::spawn(move || {
        let block = format!("{SAMPLE} ").repeat(32);
        (0..ENDLESS_LINE_BYTES.div_ceil(block.len()))
            .try_for_each(|_| writer.write_all(block.as_bytes()))
    });
    let mut command = parlor(&["pirate"]);
    command.stdin(reader);
    let cost = measure(command)?;
    feeder.join().ok().context("the feeding thread panicked")??;

    table(&["Input", "Time", "Peak memory (MB)"])?;
    let peak = format!("{:.1}", cost.peak_mb);
    row(&[&"1 GB with no newline, from a pipe", &duration(cost.seconds), &peak])
}

fn word_count() -> Command {
    program("wc", &["-w"])
}

fn through(shell_line: &str, command: &Command) -> Command {
    let mut shell = program("sh", &["-c", shell_line, "sh"]);
    shell.arg(command.get_program()).args(command.get_args()).env("LC_ALL", "C.UTF-8");
    shell
}

fn reading(text: &Path, mut command: Command) -> Result<Command> {
    command.stdin(File::open(text)?);
    Ok(command)
}

/// The dictionary's distinct words in lower case, in a random order that serves as their rank.
fn shuffled_words(dictionary: &str, random: &mut impl Rng) -> Vec<String> {
    let mut words: Vec<String> = dictionary.lines().map(str::to_lowercase).collect();
    words.sort();
    words.dedup();
    words.sort_by_cached_key(|_| random.next_u64());
    words
}

/// Translates each word to the next one, so that nearly all of any text is replaced.
fn write_vocabulary(path: &Path, words: &[String]) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for pair in words.windows(2).take(LARGE_VOCABULARY) {
        writeln!(file, "{}|{}", pair[0], pair[1])?;
    }
    Ok(file.flush()?)
}

fn write_everyday_prose(path: &Path, rare_words: &[String], random: &mut impl Rng) -> Result<()> {
    let sample: Vec<&str> = SAMPLE.split(' ').collect();
    let mut followers: HashMap<&str, Vec<&str>> = HashMap::new();
    for (word, next) in sample.iter().zip(sample.iter().cycle().skip(1)) {
        followers.entry(word).or_default().push(next);
    }

    let mut file = BufWriter::new(File::create(path)?);
    let (mut word, mut written, mut column) = (sample[0], 0, 0);
    while written < TEXT_BYTES {
        let is_rare = random.next_u64().is_multiple_of(RARE_WORD_ODDS);
        let shown = if is_rare { &rare_words[zipf_rank(rare_words.len(), random)] } else { word };
        column += shown.len() + 1;
        written += shown.len() + 1;
        file.write_all(shown.as_bytes())?;
        file.write_all(if column > 72 { b"\n" } else { b" " })?;
        if column > 72 {
            column = 0;
        }
        let choices = &followers[word];
        word = choices[random.next_u64() as usize % choices.len()];
    }
    Ok(file.flush()?)
}

/// A rank below `count` whose chance falls as 1/rank, as it does for words past the commonest few.
fn zipf_rank(count: usize, random: &mut impl Rng) -> usize {
    const COMMON_WORDS: f64 = 300.0;
    let fraction = random.next_u64() as f64 / u64::MAX as f64;
    let rank = COMMON_WORDS * (1.0 + count as f64 / COMMON_WORDS).powf(fraction) - COMMON_WORDS;
    (rank as usize).min(count - 1)
}

/// The paragraphs of the toolchain's books without their markup, if those are installed.
fn toolchain_paragraphs() -> Option<String> {
    let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output().ok()?.stdout;
    let shelf = PathBuf::from(str::from_utf8(&sysroot).ok()?.trim()).join("share/doc/rust/html");
    let mut prose = String::new();
    for book in fs::read_dir(shelf).ok()?.flatten() {
        let html = fs::read_to_string(book.path().join("print.html")).unwrap_or_default();
        for (paragraph, _) in html.split("<p>").skip(1).filter_map(|p| p.split_once("</p>")) {
            prose.extend(
                paragraph.split('<').map(|part| part.split_once('>').map_or(part, |p| p.1)),
            );
            prose.push_str("\n\n");
        }
    }
    (!prose.is_empty()).then_some(prose)
}

fn write_repeated(path: &Path, text: &str, bytes: usize) -> Result<()> {
    let mut file = File::create(path)?;
    for start in (0..bytes).step_by(text.len()) {
        file.write_all(&text.as_bytes()[..text.floor_char_boundary(bytes - start)])?;
    }
    Ok(())
}

fn count_words(text: &str) -> HashMap<&str, usize> {
    let mut counts = HashMap::new();
    for word in text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        *counts.entry(word).or_default() += 1;
    }
    counts
}

/// The share of the original's words that the translation lacks, whatever their order.
fn share_gone(original: &HashMap<&str, usize>, translation: &HashMap<&str, usize>) -> String {
    let kept = |word: &str| translation.get(word).copied().unwrap_or(0);
    let gone: usize = original.iter().map(|(word, count)| count.saturating_sub(kept(word))).sum();
    format!("{:.0}%", 100.0 * gone as f64 / original.values().sum::<usize>() as f64)
}
