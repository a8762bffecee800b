//! The layouts in which a row takes several lines, as a glossary's do.

use std::borrow::Cow;
use std::iter::from_fn;

use super::bullets::Bullet;
use super::layout::{Cut, DECISIVE, Fit, LAST_RESORT, Layout, Proposal, Rest, Shape, Span};
use super::sample::{Sample, Wanted};
use crate::files::evidence::column::{Column, Share};
use crate::files::evidence::fields::{Separator, unquoted};
use crate::files::evidence::keywords::are_titles;
use crate::files::role::Purpose;
use crate::files::table::{Heading, TableBuilder};
use crate::files::text::{Above, Line, trim};

/// A word, its clue and two lines of examples. A longer block is a list under its heading.
const MAX_LINES: usize = 4;

/// Different labels in one file, and bytes in one label.
const MAX_LABELS: usize = 16;
const MAX_LABEL_BYTES: usize = 40;

/// A word on one line, and its clue or translation on the next.
pub(super) const ALTERNATING: Layout = Layout {
    name: |_| "alternating lines".into(),
    shape: Shape::Columns,
    span: Span::TwoLines,
    // A vocabulary must have pairs, and has these where not even a space divides each line.
    proposals: |sample| match sample.purpose {
        Purpose::Pairs => vec![Proposal::new(Separator::None, 0.85 * LAST_RESORT)],
        _ => on_no_trust(sample),
    },
    cut: |_, first, rest, rows| {
        let lines = [Some(first), rest.next()].into_iter().flatten();
        let filled = rows.add_row(first.number, lines.map(|line| headword(line.text)))?;
        Ok(if filled == 2 { Fit::Exact } else { Fit::Stray })
    },
};

/// A word with a number or bullet, then its clue with none.
pub(super) const LISTED_BLOCKS: Layout = Layout {
    name: |_| "blocks of lines".into(),
    shape: Shape::Columns,
    span: Span::Block,
    proposals: on_no_trust,
    cut: |_, first, rest, rows| {
        cut_block(first, rest, rows, |line| Bullet::Listed.strip(line.text).is_some())
    },
};

/// A word below a blank line, then its clue.
pub(super) const SPACED_BLOCKS: Layout = Layout {
    cut: |_, first, rest, rows| cut_block(first, rest, rows, |line| line.above != Above::Nothing),
    ..LISTED_BLOCKS
};

/// `## Otter`, then its clue. A heading above several lines is likelier their category.
pub(super) const HEADED_BLOCKS: Layout = Layout {
    name: |_| "headings above their clues".into(),
    cut: |_, line, rest, rows| {
        let is_alone = rest.peek().is_none_or(|next| next.section.is_some());
        // As its own category, the word would be given away.
        rows.set_heading(Heading::default())?;
        let (word, clue) = (line.section.map(headword), unquoted(without_bullet(line.text)));
        let filled = rows.add_row(line.number, word.into_iter().chain([clue]))?;
        Ok(if filled == 2 && is_alone { Fit::Exact } else { Fit::Stray })
    },
    ..LISTED_BLOCKS
};

/// `Word: otter`, then `Hint: it swims`. The labels are the titles of the columns.
pub(super) const LABELED_BLOCKS: Layout = Layout {
    name: |_| "labeled lines".into(),
    proposals: labeled_proposals,
    cut: cut_labeled,
    ..LISTED_BLOCKS
};

/// Any list has lines, so only what they say can speak for these layouts.
fn on_no_trust<'a>(sample: &Sample<'a>) -> Vec<Proposal<'a>> {
    let is_possible = sample.purpose == Purpose::Words
        && sample.wanted != Wanted::OneColumn
        && sample.unmistakable_separator.is_none();
    Vec::from_iter(is_possible.then(|| Proposal::new(Separator::None, 0.0)))
}

fn cut_block(
    first: Line,
    rest: &mut Rest,
    rows: &mut TableBuilder,
    opens: fn(&Line) -> bool,
) -> Cut {
    let mut below = from_fn(|| rest.next_if(|next| opens(&first) && !opens(next)));
    let clue = below.next().map(|clue| unquoted(clue.text));
    // An example would give the word away.
    below.take(MAX_LINES - 2).for_each(drop);
    let word = headword(without_bullet(first.text));
    let filled = rows.add_row(first.number, [word].into_iter().chain(clue))?;
    Ok(if filled == 2 { Fit::Exact } else { Fit::Stray })
}

/// One proposal if most lines have a label, and the labels are titles that come round again.
fn labeled_proposals<'a>(sample: &Sample<'a>) -> Vec<Proposal<'a>> {
    let lines = sample.typed_head.iter().filter_map(|line| labeled(line.text));
    let mut labels: Vec<_> = lines.map(|(label, _)| label.to_lowercase()).collect();
    let is_labeled = Share::new(labels.len(), sample.typed_head.len()).is_usual()
        && !Column::new(labels.iter().map(String::as_str)).variety().is_usual();
    labels.sort_unstable();
    labels.dedup();
    let is_titled = labels.len() <= MAX_LABELS && are_titles(labels.iter().map(String::as_str));
    let is_possible = sample.purpose != Purpose::Names && is_labeled && is_titled;
    Vec::from_iter(is_possible.then(|| Proposal::new(Separator::None, DECISIVE)))
}

/// A row ends before the first label of all, or before one that it has already.
fn cut_labeled<'a>(
    _: &Proposal<'a>,
    first: Line<'a>,
    rest: &mut Rest<'a, '_>,
    rows: &mut TableBuilder,
) -> Cut {
    let mut field = |line: &Line<'a>| {
        let (label, value) = labeled(line.text)?;
        let titles = &mut rows.table.titles;
        let known = titles.iter().position(|title| title.eq_ignore_ascii_case(label));
        // A key such as `words:` holds nothing, and names no column.
        if known.is_none() && !value.is_empty() && titles.len() < MAX_LABELS {
            titles.push(label.to_owned());
            return Some((titles.len() - 1, value));
        }
        known.map(|column| (column, value))
    };
    let (mut cells, mut next) = (Vec::new(), field(&first));
    while let Some((column, value)) = next {
        cells.resize(cells.len().max(column + 1), Cow::default());
        cells[column] = unquoted(value);
        let is_new = |&(column, _): &(usize, _)| {
            column > 0 && cells.get(column).is_none_or(|cell| cell.is_empty())
        };
        next = rest.peek().and_then(&mut field).filter(is_new);
        rest.next_if(|_| next.is_some());
    }
    if cells.is_empty() && !trim(first.text).ends_with(':') {
        // A row that lacks its word, so that the line is not lost in silence.
        cells.resize(MAX_LABELS, Cow::default());
        cells.push(first.text.into());
        return rows.add_row(first.number, cells).map(|_| Fit::Stray);
    }
    cells.resize(rows.table.titles.len(), Cow::default());
    rows.add_row(first.number, cells).map(|_| Fit::Exact)
}

/// The label of `line`, spelled out, and what follows it.
fn labeled(line: &str) -> Option<(&str, &str)> {
    let (label, value) = without_bullet(line).split_once(':')?;
    let label = match trim(label) {
        "Q" => "Question",
        "A" => "Answer",
        label => label,
    };
    (1..=MAX_LABEL_BYTES).contains(&label.len()).then(|| (label, trim(value)))
}

fn headword(line: &str) -> Cow<'_, str> {
    unquoted(trim(line).trim_end_matches(':'))
}

fn without_bullet(line: &str) -> &str {
    Bullet::Listed.strip(line).unwrap_or(line)
}
