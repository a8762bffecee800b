//! How English is spelled, for words that the dictionary lacks.
//!
//! A letter's chance depends on the five before it. Where the dictionary has seldom seen those five,
//! it leans on the last four, and so on: a blend of windows of one to six letters, with Kneser and
//! Ney's smoothing. Adding up the likeliest ways to fill a word's blanks, once from each end, then
//! gives the chance of each letter in each place.

use std::sync::LazyLock;

use crate::games::hangman::english::{self, Commonness, LETTERS, LetterSet};
use crate::parallel::bits::set_bits;

/// Stands for the start or the end of a word, after the 26 letters.
const EDGE: usize = LETTERS;
const SYMBOLS: usize = LETTERS + 1;
const SYMBOL_BITS: usize = 5;
/// The most symbols that the next one depends on.
const MEMORY: usize = 5;

// These two were fitted to rare words of another dictionary.
/// How much of each window's count is handed to the next shorter window.
const DISCOUNT: f32 = 0.9;
/// The shorter window gets this much more. Related words repeat a spelling, so a few sightings of
/// it are less evidence than they seem.
const DOUBT: f32 = 3.0;
/// How many beginnings of the word are followed. More are slower, and hardly better.
const BEAM: usize = 250;

/// For each length of context, from 0 up: every such run with the symbol after it, and its count.
static WINDOWS: LazyLock<Vec<Vec<(Run, u32)>>> = LazyLock::new(count_windows);

/// A few symbols in one number, the latest lowest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run(u32);

impl Run {
    /// What comes before the first letter.
    fn start() -> Self {
        (0..MEMORY).fold(Self(0), |run, _| run.then(EDGE))
    }

    fn then(self, symbol: usize) -> Self {
        Self(self.0 << SYMBOL_BITS | symbol as u32)
    }

    fn last(self, symbols: usize) -> Self {
        Self(self.0 & ((1 << (symbols * SYMBOL_BITS)) - 1))
    }
}

/// What spelling alone says about a word.
#[derive(Default)]
pub(super) struct Forecast {
    /// For each of the letters A to Z, the chance that it is in the word.
    pub(super) chances: [f64; LETTERS],
    /// The chance that a made-up word would fit.
    pub(super) fit: f64,
}

/// The ways to begin the word that end in one context.
struct Beginning {
    context: Run,
    /// Its share of the chance of all beginnings of this length.
    share: f32,
    /// The chance of each symbol to come next.
    next: [f32; SYMBOLS],
}

/// The forecast for a word whose `places` can each hold these letters.
pub(super) fn forecast(places: &[LetterSet]) -> Forecast {
    let places: Vec<LetterSet> = places.iter().copied().chain([1 << EDGE]).collect();
    let mut fit = 1.0;
    let mut beginnings = vec![vec![Beginning::new(Run::start(), 1.0)]];
    for (at, &allowed) in places.iter().enumerate() {
        let (longer, chance) = extended(&beginnings[at], allowed);
        beginnings.push(longer);
        fit *= f64::from(chance);
    }

    // Going back, `onward` says how well each beginning leads on to the rest of the word.
    let mut missing = [1.0; LETTERS];
    let mut onward = vec![1.0; beginnings[places.len()].len()];
    for (at, &allowed) in places.iter().enumerate().rev() {
        let mut weights = [0.0; SYMBOLS];
        let lead_on = |beginning: &Beginning| {
            let way = |symbol| {
                let context = beginning.context.then(symbol).last(MEMORY);
                let longer = beginnings[at + 1].binary_search_by_key(&context, |it| it.context);
                let chance = beginning.next[symbol] * onward[longer.ok()?];
                weights[symbol] += beginning.share * chance;
                Some(chance)
            };
            set_bits(allowed.into()).filter_map(way).sum()
        };
        let earlier: Vec<f32> = beginnings[at].iter().map(lead_on).collect();
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        for (missing, weight) in missing.iter_mut().zip(weights) {
            *missing *= f64::from(1.0 - weight / total);
        }
        onward = earlier.into_iter().map(|chance| chance / total).collect();
    }
    Forecast { chances: missing.map(|missing| 1.0 - missing), fit }
}

/// The likeliest beginnings that are one of the `allowed` symbols longer, in order of context, and
/// the chance that such a symbol comes.
fn extended(beginnings: &[Beginning], allowed: LetterSet) -> (Vec<Beginning>, f32) {
    let mut ways = Vec::new();
    for Beginning { context, share, next } in beginnings {
        let way = |symbol| (context.then(symbol).last(MEMORY), share * next[symbol]);
        ways.extend(set_bits(allowed.into()).map(way));
    }
    let chance = ways.iter().map(|&(_, share)| share).sum();
    ways.sort_by_key(|&(context, _)| context);
    let merge = |same: &[(Run, f32)]| (same[0].0, same.iter().map(|&(_, share)| share).sum());
    let mut ways: Vec<(Run, f32)> = ways.chunk_by(|a, b| a.0 == b.0).map(merge).collect();
    if ways.len() > BEAM {
        ways.select_nth_unstable_by(BEAM, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        ways.truncate(BEAM);
        ways.sort_unstable_by_key(|&(context, _)| context);
    }
    let kept: f32 = ways.iter().map(|&(_, share)| share).sum();
    let longer = ways.into_iter().map(|(context, share)| Beginning::new(context, share / kept));
    (longer.collect(), chance)
}

impl Beginning {
    fn new(context: Run, share: f32) -> Self {
        let mut next = [1.0 / SYMBOLS as f32; SYMBOLS];
        for (length, windows) in WINDOWS.iter().enumerate() {
            let first = context.last(length).then(0);
            let windows = &windows[windows.partition_point(|&(window, _)| window < first)..];
            let seen = windows.iter().take_while(|(window, _)| window.0 < first.0 + SYMBOLS as u32);
            let total = DOUBT + seen.clone().map(|&(_, count)| count).sum::<u32>() as f32;
            let handed_down = (DOUBT + DISCOUNT * seen.clone().count() as f32) / total;
            next.iter_mut().for_each(|chance| *chance *= handed_down);
            for &(window, count) in seen {
                next[window.last(1).0 as usize] += (count as f32 - DISCOUNT) / total;
            }
        }
        Self { context, share, next }
    }
}

fn count_windows() -> Vec<Vec<(Run, u32)>> {
    let mut windows = Vec::new();
    for length in english::lengths() {
        english::for_each_word(length, |word, commonness| {
            // The many inflections of rare words would only teach their endings over again.
            if commonness > Commonness::RAREST {
                let mut window = Run::start();
                for symbol in word.iter().map(|byte| usize::from(byte - b'A')).chain([EDGE]) {
                    window = window.last(MEMORY).then(symbol);
                    windows.push(window);
                }
            }
        });
    }
    let mut counts = Vec::new();
    for length in (0..=MEMORY).rev() {
        windows.sort_unstable();
        let count = |same: &[Run]| (same[0], same.len() as u32);
        let counted: Vec<_> = windows.chunk_by(Run::eq).map(count).collect();
        // A shorter window counts once for each symbol that is seen before it, since it is asked
        // about the spellings that the longer windows lack.
        windows.clear();
        windows.extend(counted.iter().map(|(window, _)| window.last(length)));
        counts.insert(0, counted);
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(pattern: &str, blank: LetterSet) -> Forecast {
        let place = |byte: u8| if byte == b'_' { blank } else { 1 << (byte - b'A') };
        forecast(&pattern.bytes().map(place).collect::<Vec<_>>())
    }

    #[test]
    fn the_chances_of_what_comes_next_add_up_to_one() {
        for context in [Run::start(), Run::start().then(16).last(MEMORY), Run(0)] {
            assert!((Beginning::new(context, 1.0).next.iter().sum::<f32>() - 1.0).abs() < 1e-4);
        }
    }

    #[test]
    fn a_blank_is_filled_in_proportion_to_the_whole_words() {
        let (a, u) = (0, usize::from(b'U' - b'A'));
        let either = of("BL_NKISH", 1 << a | 1 << u);
        let [with_a, with_u] = ["BLANKISH", "BLUNKISH"].map(|word| of(word, 0).fit);
        assert!((either.fit / (with_a + with_u) - 1.0).abs() < 1e-3);
        assert!((either.chances[u] - with_u / (with_a + with_u)).abs() < 1e-3);
    }
}
