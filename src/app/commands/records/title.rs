//! Names a ranked board in plain words, given the options that it is stored under.

use crate::text::{grouped, joined, printable};

/// `mastermind` with `--pegs 5 --no-repeats` is `Mastermind: 5 pegs, no repeats`.
pub(super) fn of_board(game: &str, variant: &str) -> String {
    let variant = format!(" {}", printable(variant));
    let mut options = variant.split(" --");
    let bare_values = options.next().and_then(range);
    let phrases = joined(bare_values.into_iter().chain(options.map(phrase)), ", ");
    if phrases.is_empty() { capitalized(game) } else { format!("{}: {phrases}", capitalized(game)) }
}

pub(super) fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// One option, without its dashes, and whatever follows it.
fn phrase(option: &str) -> String {
    let (name, value) = option.split_once(' ').unwrap_or((option, ""));
    let name = name.replace('-', " ");
    match (range(value), value.parse::<u64>()) {
        _ if value.is_empty() => name,
        _ if name == "words" => format!("words from {value}"),
        (Some(range), _) => format!("{name}, {range}"),
        (_, Ok(1)) => format!("{name} 1"),
        (_, Ok(count)) => format!("{} {name}", grouped(count)),
        _ => format!("{name} {}", value.trim_matches('"')),
    }
}

/// Two numbers side by side.
fn range(values: &str) -> Option<String> {
    let (low, high) = values.trim().split_once(' ')?;
    Some(format!("{} to {}", low.parse::<i64>().ok()?, high.parse::<i64>().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_read_as_words() {
        for (variant, title) in [
            ("", "Game"),
            ("-9 9", "Game: -9 to 9"),
            ("--daily", "Game: daily"),
            ("--daily 1 10", "Game: daily, 1 to 10"),
            ("--pegs 5 --no-repeats --tries 1", "Game: 5 pegs, no repeats, tries 1"),
            ("--category \"sea life\" --level easy", "Game: category sea life, level easy"),
            ("--practice --words week 1.txt", "Game: practice, words from week 1.txt"),
        ] {
            assert_eq!(of_board("game", variant), title);
        }
    }
}
