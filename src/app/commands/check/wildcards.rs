//! Matches output against the lines that expect it, and mends those that no longer match.

use std::time::Instant;

use similar::DiffOp;
use similar::algorithms::{Capture, myers};

use super::DIFF_TIME;
use super::transcript::is_note;
use crate::monitor::{Canceled, Monitor, check};

const ANY_LINES: &str = "...";
const ANY_TEXT: &str = "[..]";

/// Whether one line of output is as expected. Spaces at the end of a line do not count. Nor does the
/// number in `error: line 3:`, which changes whenever a step is added above.
pub(super) fn line_matches(expected: &str, line: &str) -> bool {
    let expected = expected.trim_end();
    text_matches(expected, line)
        || error_message(line)
            .zip(error_message(expected))
            .is_some_and(|(message, expected)| text_matches(expected, message))
}

/// What an error says, without the place in the script that it may begin with.
fn error_message(line: &str) -> Option<&str> {
    let message = line.strip_prefix("error: ")?;
    let place = message.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
    match place {
        Some((number, rest)) if number.parse::<u64>().is_ok() => Some(rest),
        _ => Some(message),
    }
}

fn text_matches(expected: &str, text: &str) -> bool {
    let Some((first, others)) = expected.split_once(ANY_TEXT) else { return expected == text };
    let (middle, last) = others.rsplit_once(ANY_TEXT).unwrap_or(("", others));
    let between = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    // The earliest place for each piece leaves the most room for those after it.
    let after = |rest, piece| str::split_once(rest, piece).map(|(_, after)| after);
    between.and_then(|rest| middle.split(ANY_TEXT).try_fold(rest, after)).is_some()
}

fn is_any_lines(line: &str) -> bool {
    line.trim() == ANY_LINES
}

/// The same method as [`text_matches`], with lines in the place of characters.
fn lines_match(
    expected: &[String],
    output: &[String],
    monitor: &dyn Monitor,
) -> Result<bool, Canceled> {
    let fits = |piece: &[String], lines: &[String]| {
        piece.len() == lines.len() && first_mismatch(piece, lines).is_none()
    };
    let pieces: Vec<_> = expected.split(|line| is_any_lines(line)).collect();
    let [first, middle @ .., last] = &pieces[..] else { return Ok(fits(expected, output)) };
    let Some(spare) = output.len().checked_sub(first.len() + last.len()) else { return Ok(false) };
    let (head, rest) = output.split_at(first.len());
    let (mut between, tail) = rest.split_at(spare);

    for piece in middle.iter().filter(|piece| !piece.is_empty()) {
        let Some(at) = find(piece, between, monitor)? else { return Ok(false) };
        between = &between[at + piece.len()..];
    }
    Ok(fits(first, head) && fits(last, tail))
}

fn first_mismatch(piece: &[String], lines: &[String]) -> Option<usize> {
    piece.iter().zip(lines).position(|(expected, line)| !line_matches(expected, line))
}

/// The first place in `output` where all the lines of `piece` match.
///
/// When many lines are alike, a try fails late and the next one fails for the same reason. So the
/// expected line and the output line that ended the last try are looked at first.
fn find(
    piece: &[String],
    output: &[String],
    monitor: &dyn Monitor,
) -> Result<Option<usize>, Canceled> {
    let (mut odd_expected, mut odd_output) = (0, 0_usize);
    for (start, window) in output.windows(piece.len()).enumerate() {
        let fails_at = |at: usize| !line_matches(&piece[at], &window[at]);
        if fails_at(odd_expected) || odd_output.checked_sub(start).is_some_and(fails_at) {
            continue;
        }
        check(monitor)?;
        let Some(at) = first_mismatch(piece, window) else { return Ok(Some(start)) };
        (odd_expected, odd_output) = (at, start + at);
    }
    Ok(None)
}

/// An expected line, which the diff takes as equal to any line that it matches.
struct Pattern<'a>(&'a str);

impl PartialEq<Pattern<'_>> for String {
    fn eq(&self, pattern: &Pattern) -> bool {
        !is_any_lines(pattern.0) && line_matches(pattern.0, self)
    }
}

/// `expected`, changed as little as it takes to match `output`. The notes at its end stay.
pub(super) fn revised(
    expected: &[String],
    output: &[String],
    monitor: &dyn Monitor,
) -> Result<Vec<String>, Canceled> {
    let note_count = expected.iter().rev().take_while(|line| is_note(line)).count();
    let (body, notes) = expected.split_at(expected.len() - note_count);
    // Output can end in lines that look like notes. Those among the notes stand for them.
    let mut printed = output;
    for note in notes.iter().rev() {
        if let [earlier @ .., last] = printed
            && line_matches(note, last)
        {
            printed = earlier;
        }
    }
    if lines_match(body, printed, monitor)?
        || printed.len() < output.len() && lines_match(body, output, monitor)?
    {
        return Ok(expected.to_vec());
    }
    Ok([&merged(body, printed, monitor)?, notes].concat())
}

/// The `expected` lines that still match, with `output` in place of the others.
fn merged(
    expected: &[String],
    output: &[String],
    monitor: &dyn Monitor,
) -> Result<Vec<String>, Canceled> {
    let patterns: Vec<_> = expected.iter().map(|line| Pattern(line)).collect();
    let (mut diff, deadline) = (Capture::new(), Some(Instant::now() + DIFF_TIME));
    let (all_old, all_new) = (0..patterns.len(), 0..output.len());
    let Ok(()) = myers::diff_deadline(&mut diff, &patterns, all_old, output, all_new, deadline);

    let (mut lines, mut old, mut new) = (Vec::new(), 0, 0);
    for step in diff.ops() {
        if let &DiffOp::Equal { old_index, new_index, len } = step {
            lines.extend(mended(&expected[old..old_index], &output[new..new_index], monitor)?);
            (old, new) = (old_index + len, new_index + len);
            lines.extend_from_slice(&expected[old_index..old]);
        }
    }
    lines.extend(mended(&expected[old..], &output[new..], monitor)?);
    Ok(lines)
}

/// The replacement for `stale` lines, none of which matches any of `output`.
///
/// Each `...` stays. The lines beside it are replaced rather than dropped, or the test would
/// silently check less than it did.
fn mended(
    stale: &[String],
    output: &[String],
    monitor: &dyn Monitor,
) -> Result<Vec<String>, Canceled> {
    let pieces: Vec<_> = stale.split(|line| is_any_lines(line)).collect();
    let [first, middle @ .., last] = &pieces[..] else { return Ok(output.to_vec()) };
    let (head, rest) = output.split_at(first.len().min(output.len()));
    let (mut between, tail) = rest.split_at(rest.len().saturating_sub(last.len()));

    let mut lines = [head, &[ANY_LINES.into()]].concat();
    for piece in middle {
        check(monitor)?;
        if let Some(at) = piece.first().and_then(|line| most_like(line, between)) {
            let end = between.len().min(at + piece.len());
            lines.extend(between[at..end].iter().cloned().chain([ANY_LINES.into()]));
            between = &between[end..];
        }
    }
    Ok([&lines, tail].concat())
}

/// Where the first of the `lines` is that begins and ends most like `model`.
fn most_like(model: &str, lines: &[String]) -> Option<usize> {
    let likeness = |line: &str| {
        let is_same = |(a, b): &(u8, u8)| a == b;
        model.bytes().zip(line.bytes()).take_while(is_same).count()
            + model.bytes().rev().zip(line.bytes().rev()).take_while(is_same).count()
    };
    (0..lines.len()).rev().max_by_key(|&at| likeness(&lines[at]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Unwatched;
    use crate::random::Dice;

    fn revised(expected: &[String], output: &[String]) -> Vec<String> {
        super::revised(expected, output, &Unwatched).unwrap()
    }

    fn lines(text: &str) -> Vec<String> {
        text.split_terminator('|').map(String::from).collect()
    }

    #[test]
    fn brackets_match_any_text_within_a_line() {
        for (expected, line, matches) in [
            ("won in [..] guesses ", "won in 12 guesses", true),
            ("[..]", "", true),
            ("a[..]b[..]b", "abb", true),
            ("a[..]b[..]b", "ab", false),
            ("ab[..]bc", "abc", false),
            ("won", "won!", false),
            (" won", "won", false),
            ("error: line 2: no [..]", "error: line 7: no game", true),
            ("error: no game", "error: line 7: no game", true),
            ("error: line [..]: no game", "error: line 7: no game", true),
            ("error: line 7: no game", "error: line 7: no player", false),
        ] {
            assert_eq!(line_matches(expected, line), matches, "{expected} against {line}");
        }
    }

    #[test]
    fn revising_keeps_the_wildcards_that_still_match() {
        for (expected, output, wanted) in [
            ("a|...|z", "a|z", "a|...|z"),
            ("...|b|c|...", "b|x|b|c", "...|b|c|..."),
            ("a [..]|b [..]|c", "a 1|x 2|c|d", "a [..]|x 2|c|d"),
            ("a|...|won in 3", "A|b|c|won in 4", "A|...|won in 4"),
            ("...|won in 3|...", "a|b|won in 4|c", "...|won in 4|..."),
            ("a|...|z", "", "..."),
            ("a", "", ""),
            ("a||# next", "a", "a||# next"),
            ("a||# next", "b|", "b||# next"),
            ("a|# next", "a|# Ahoy", "a|# Ahoy|# next"),
            ("# Hello|a", "# Ahoy|a", "# Ahoy|a"),
        ] {
            assert_eq!(revised(&lines(expected), &lines(output)), lines(wanted), "{expected}");
        }
    }

    #[test]
    fn a_long_run_of_like_lines_is_searched_in_few_tries() {
        struct Tries(std::sync::atomic::AtomicUsize);
        impl Monitor for Tries {
            fn is_canceled(&self) -> bool {
                self.0.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 10
            }
        }
        let (piece, run) = ("4: [..]|".repeat(1000), "4: 2 2|".repeat(999));
        for (piece, output, place) in [
            (format!("{piece}5: 5"), format!("{run}{run}{run}5: 5"), Some(1997)),
            (piece.clone(), format!("{run}5: 5|").repeat(3), None),
        ] {
            assert_eq!(find(&lines(&piece), &lines(&output), &Tries(0.into())), Ok(place));
        }
        let canceled = Tries(11.into());
        assert_eq!(find(&lines(&piece), &lines(&run.repeat(2)), &canceled), Err(Canceled));
    }

    /// The definition of a match, which takes exponential time.
    fn matches_slowly(expected: &[String], output: &[String]) -> bool {
        match (expected, output) {
            ([first, rest @ ..], _) if first == ANY_LINES => {
                (0..=output.len()).any(|skipped| matches_slowly(rest, &output[skipped..]))
            }
            ([a, rest @ ..], [b, more @ ..]) => line_matches(a, b) && matches_slowly(rest, more),
            _ => expected.is_empty() && output.is_empty(),
        }
    }

    #[test]
    fn a_revision_always_matches_and_changes_only_what_did_not() {
        let mut dice = Dice::seeded(1);
        let choices = lines("a|b|ab|ba|...|...|a[..]|[..]");
        let mut some_lines = || -> Vec<String> {
            (0..dice.up_to(6)).map(|_| choices[dice.up_to(7) as usize].clone()).collect()
        };
        for _ in 0..5000 {
            let (expected, output) = (some_lines(), some_lines());
            let revision = revised(&expected, &output);
            assert!(matches_slowly(&revision, &output), "{expected:?} {output:?}");
            assert_eq!(revision == expected, matches_slowly(&expected, &output));
        }
    }
}
