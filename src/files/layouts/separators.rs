//! The separators that may split the lines of a sample, and how far each is to be believed.

use super::layout::{LAST_RESORT, Proposal};
use super::sample::{Sample, Wanted};
use crate::files::evidence::column::{Share, usual};
use crate::files::evidence::fields::{Fields, Separator, runs};
use crate::files::evidence::phrase::word_count;
use crate::files::role::Purpose;
use crate::files::text::trim;

/// What a spreadsheet may save between cells.
const SAVED: [Separator; 4] =
    [Separator::BAR, Separator::TAB, Separator::SEMICOLON, Separator::COMMA];

/// What people type between a word and what they say of it.
const TYPED: [Separator; 4] =
    [Separator::EQUALS, Separator::COLON, Separator::Dash, Separator::Gap];

/// What stands within many phrases, and so can only end the word of a row.
const FAINT: [Separator; 5] = [
    Separator::BeforeNumber,
    Separator::AfterHeadword,
    Separator::Text("-"),
    Separator::Text(". "),
    Separator::Space,
];

/// A proposal for each separator that divides some line of `sample`.
pub(super) fn proposals<'a>(sample: &Sample<'a>) -> Vec<Proposal<'a>> {
    let symbols = commonest_symbols(sample);
    let separators = match (sample.unmistakable_separator, sample.purpose) {
        (Some(only), _) => vec![only],
        (None, Purpose::Names) => SAVED.into(),
        (None, _) => symbols.into_iter().chain(SAVED).chain(TYPED).chain(FAINT).collect(),
    };
    // The `=` of `=>` is no separator of its own.
    let symbols = symbols.filter(|&it| 2 * sample.divided_at(it).len() > sample.lines.len());
    let is_part = |separator: Separator| {
        symbols.is_some_and(|it| {
            it != separator
                && it.example().contains(separator.example().trim())
                && separator != Separator::Gap
        })
    };
    let proposal = |separator| {
        let lines = Some(sample.divided_at(separator)).filter(|lines| !lines.is_empty())?;
        let width = if FAINT.contains(&separator) { 2 } else { width(sample, separator, &lines) };
        let trust = trust(sample, separator, &lines)?;
        Some(Proposal { separator, trust, width, terminator: terminator(sample, separator) })
    };
    separators.into_iter().filter(|&it| !is_part(it)).filter_map(proposal).collect()
}

/// How seldom a phrase has `separator` as `lines` do, or `None` if it cannot be meant.
fn trust<'a>(sample: &Sample<'a>, separator: Separator<'a>, lines: &[&'a str]) -> Option<f64> {
    let is_saved = separator.is_punctuation() && sample.is_tight(separator);
    let opens_with_word = Share::of(lines, |text| {
        Fields::new(text, separator).next().is_some_and(|first| word_count(&first) <= 2)
    });
    let is_everywhere = Share::new(lines.len(), sample.lines.len()).is_nearly_all();
    let is_halved = || usual(lines.iter().map(|it| Fields::new(it, separator).count())) == 2;
    Some(match (separator, sample.purpose, sample.wanted) {
        (Separator::BAR | Separator::TAB, ..) => 1.0,
        _ if is_saved => 0.99,
        (_, _, Wanted::OneColumn) => return None,
        // `Diaz, Bo` is one name.
        (Separator::COMMA, Purpose::Names, Wanted::Anything) if is_halved() => 0.0,
        (Separator::SEMICOLON, ..) | (Separator::COMMA, Purpose::Pairs | Purpose::Names, _) => 0.75,
        // The comma of a proverb comes after several words.
        (Separator::COMMA, ..) => 0.33 + 0.33 * opens_with_word.fraction(),
        (Separator::COLON | Separator::Dash, ..) => 0.85,
        (Separator::Text("/"), ..) => 0.8,
        (Separator::Gap, ..) if is_aligned(sample.purpose, lines) => 0.9,
        (Separator::Gap, Purpose::Pairs, _) if is_halved() => 0.3,
        (Separator::Gap, ..) => return None,
        (Separator::BeforeNumber, Purpose::Words, _) => 0.75,
        _ if !FAINT.contains(&separator) => 0.95,
        _ if !is_everywhere => return None,
        (Separator::Text("-") | Separator::Space, Purpose::Pairs, _) => LAST_RESORT,
        (_, Purpose::Pairs, _) => return None,
        (Separator::AfterHeadword, ..) if lines.len() > 2 => 0.85,
        (Separator::Space, _, Wanted::Columns(_)) => 0.3,
        (Separator::Text(_), ..) if opens_with_word.is_nearly_all() => 0.0,
        _ => return None,
    })
}

/// The first row is titles or a fair example, unless most rows are narrower.
fn width<'a>(sample: &Sample, separator: Separator<'a>, lines: &[&'a str]) -> usize {
    let widths = lines.iter().map(|text| Fields::new(text, separator).count());
    let found = usual(widths.clone()).min(widths.clone().next().unwrap_or_default());
    match sample.wanted {
        // A stray comma in a name would shift every answer, so the roster must see it.
        _ if sample.purpose == Purpose::Names => widths.max().unwrap_or(found),
        Wanted::AllWords => widths.max().unwrap_or(found),
        // One line is too few to show a third column.
        Wanted::Columns(named) if lines.len() == 1 && sample.purpose == Purpose::Pairs => named,
        Wanted::Columns(named) => found.max(named),
        _ => found,
    }
}

/// What most lines end in, as lines of code do, unless it is their `separator`.
pub(super) fn terminator(sample: &Sample, separator: Separator) -> Option<char> {
    let is_terminator = |&end: &char| {
        let ended = sample.share(|text| trim(text).ends_with(end));
        let after_quote = |text| trim(text).strip_suffix(end).is_some_and(|it| it.ends_with('"'));
        let is_all_but_last = ended.count + 1 == sample.lines.len();
        ended.is_usual()
            || ended.count > 0
                && (is_all_but_last || ended.count == sample.share(after_quote).count)
    };
    [',', ';'].into_iter().filter(|end| separator.example() != end.to_string()).find(is_terminator)
}

/// Whether wide spaces set off a column, unlike a space that was typed twice.
fn is_aligned(purpose: Purpose, lines: &[&str]) -> bool {
    let gap = |line: &&str| {
        let line = trim(line);
        let gap = Separator::Gap.find(line)?;
        let second = &line[gap.end..];
        // If every space is doubled, no cell has two words.
        let is_clue =
            Fields::new(second, Separator::Gap).next().is_some_and(|it| word_count(&it) > 1);
        let opens_cell = second.starts_with(|c: char| c.is_alphanumeric() || c == '\'');
        opens_cell.then(|| (gap.len(), line[..gap.end].chars().count(), is_clue))
    };
    let gaps: Vec<_> = lines.iter().filter_map(gap).collect();
    let usual_start = usual(gaps.iter().map(|&(_, start, _)| start));
    let is_lined_up = Share::of(&gaps, |&(_, start, _)| start == usual_start).is_usual()
        && gaps.iter().any(|&(len, ..)| len != gaps[0].0);
    let has_clues = purpose == Purpose::Words && Share::of(&gaps, |gap| gap.2).is_most();
    Share::new(gaps.len(), lines.len()).is_most() && (is_lined_up || has_clues)
}

/// The run of symbols, such as `=>` or `///`, that comes first on the most lines.
pub(super) fn commonest_symbols<'a>(sample: &Sample<'a>) -> Option<Separator<'a>> {
    let first_run = |line: &'a str| {
        let inner = runs(line, is_symbol).filter(|run| run.start > 0 && run.end < line.len());
        // In `**otter** - a river animal`, the stars are emphasis.
        inner.map(|run| &line[run]).find(|run| could_divide(run) && !line.starts_with(run))
    };
    let mut found: Vec<_> = sample.lines.iter().filter_map(|it| first_run(trim(it.text))).collect();
    found.sort_unstable();
    let commonest =
        Separator::Text(found.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?[0]);
    (!SAVED.contains(&commonest) && !TYPED.contains(&commonest)).then_some(commonest)
}

fn is_symbol(c: char) -> bool {
    c.is_ascii_punctuation() && !"\"',;()[]{}".contains(c)
        || matches!(c, '\u{2190}'..='\u{21FF}' | '\u{2794}'..='\u{27FF}' | '│' | '¦' | '§' | '•' | '：' | '｜' | '＝')
}

/// One symbol that words do not use, one symbol repeated, or an arrow.
fn could_divide(run: &str) -> bool {
    let mut rest = run.chars();
    match rest.next() {
        Some(only) if rest.as_str().is_empty() => !"-.!?&_+".contains(only),
        Some('.' | '!' | '?' | '+') | None => false,
        Some(first) => rest.all(|c| c == first) || run.chars().all(|c| "=-<>@:~".contains(c)),
    }
}

/// Whether `text` has such symbols as `=>` between two of its words.
pub(super) fn has_symbols(text: &str) -> bool {
    let mut inner = runs(text, is_symbol).filter(|run| run.start > 0 && run.end < text.len());
    inner.any(|run| !matches!(&text[run.clone()], ":" | "/") && could_divide(&text[run]))
}
