//! The layouts with one row on each line, split at a separator or at brackets.

use std::borrow::Cow;
use std::iter::from_fn;

use super::layout::{Cut, Fit, Layout, Proposal, Rest, Shape, Span};
use super::sample::{Sample, Wanted};
use super::separators::{proposals, terminator};
use crate::files::evidence::column::usual;
use crate::files::evidence::fields::{Fields, Separator, unquoted};
use crate::files::role::Purpose;
use crate::files::table::TableBuilder;
use crate::files::text::{Line, is_blank, trim};

/// `otter|a river animal`, or with any other separator.
pub(super) const SPLIT: Layout = Layout {
    name: |separator| match separator {
        Separator::COMMA => "CSV".into(),
        _ => format!("lines split at {separator}"),
    },
    shape: Shape::Columns,
    span: Span::OneLine,
    proposals,
    cut: split,
};

/// The same, where as many tabs are typed as it takes to line up a column.
pub(super) const PADDED: Layout = Layout {
    proposals: |sample| {
        let lines = sample.divided_at(Separator::TAB);
        let width = usual(lines.iter().map(|it| Fields::new(it, Separator::TAB).filled().count()));
        let terminator = terminator(sample, Separator::TAB);
        let proposal = Proposal { width, terminator, ..Proposal::new(Separator::TAB, 1.0) };
        Vec::from_iter((!lines.is_empty()).then_some(proposal))
    },
    cut: |proposal, line, _, rows| {
        let filled = rows.add_row(line.number, Fields::new(line.text, Separator::TAB).filled())?;
        Ok(fit(filled, filled == proposal.width))
    },
    ..SPLIT
};

/// `otter (a river animal)` or `[otter] (animal)`.
pub(super) const BRACKETS: Layout = Layout {
    name: |_| "lines split at brackets".into(),
    proposals: bracket_proposals,
    cut: |_, line, _, rows| Ok(fit(rows.add_row(line.number, bracketed(line.text))?, true)),
    ..SPLIT
};

/// Titles have brackets too, and in a vocabulary they are likelier a note on the key.
fn bracket_proposals<'a>(sample: &Sample<'a>) -> Vec<Proposal<'a>> {
    let trust = if sample.purpose == Purpose::Pairs { 0.6 } else { 0.8 };
    let is_possible = sample.purpose != Purpose::Names
        && sample.wanted != Wanted::OneColumn
        && sample.unmistakable_separator.is_none()
        && sample.share(|text| text.contains(['(', '[', '{'])).count > 0;
    Vec::from_iter(is_possible.then(|| Proposal::new(Separator::None, trust)))
}

fn fit(filled: usize, is_even: bool) -> Fit {
    match filled {
        ..=1 => Fit::Stray,
        _ if is_even => Fit::Exact,
        _ => Fit::Uneven,
    }
}

/// The last cell keeps its own punctuation: past the usual width, only what prose lacks divides.
fn split<'a>(
    &Proposal { separator, width, .. }: &Proposal<'a>,
    Line { number, text, .. }: Line<'a>,
    _: &mut Rest<'a, '_>,
    rows: &mut TableBuilder,
) -> Cut {
    let within_last_cell = match separator {
        _ if separator.is_unmistakable() => separator,
        Separator::Text(mark) if separator.is_punctuation() => Separator::Tight(mark),
        _ => Separator::None,
    };
    if separator.find(text).is_none() {
        // No word has a bar or a tab, whichever separator the other lines use.
        let other = [Separator::BAR, Separator::TAB].into_iter().find(|it| it.find(text).is_some());
        let fields = Fields::new(trim(text), other.unwrap_or(Separator::None));
        return rows.add_row(number, fields).map(|_| Fit::Stray);
    }
    let (mut fields, mut count, mut keeps_separator) = (Fields::new(text, separator), 0, false);
    let cells = from_fn(|| {
        let is_last = count + 1 >= width && within_last_cell != separator;
        if is_last {
            fields.separator = within_last_cell;
        }
        let cell = fields.next()?;
        keeps_separator |= is_last && !text.ends_with('"') && separator.find(&cell).is_some();
        count += 1;
        Some(cell)
    });
    let filled = rows.add_row(number, cells)?;
    // A spreadsheet saves its empty cells too.
    let is_padded = count == width && (separator.is_unmistakable() || separator.is_punctuation());
    Ok(fit(if is_padded { count } else { filled }, count == width && !keeps_separator))
}

/// What `line` has in brackets, and what it has between them.
fn bracketed(line: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let mut rest = trim(line);
    let pieces = from_fn(move || {
        let closer = match rest.chars().next()? {
            '(' => ')',
            '[' => ']',
            '{' => '}',
            _ => {
                let (piece, after) =
                    rest.split_at(rest.find(['(', '[', '{']).unwrap_or(rest.len()));
                rest = after;
                let piece = piece.strip_prefix(", ").or(piece.strip_prefix("; ")).unwrap_or(piece);
                let piece = piece.trim_matches(|c| is_blank(c) || ":=-–—".contains(c));
                return Some(piece.trim_end_matches([',', ';']));
            }
        };
        let mut depth = 0;
        let end = rest.find(|c| {
            depth += i32::from(rest.starts_with(c)) - i32::from(c == closer);
            depth == 0
        });
        let piece = &rest[1..end.unwrap_or(rest.len())];
        rest = end.map_or("", |end| &rest[end + 1..]);
        Some(piece)
    });
    pieces.map(unquoted).filter(|piece| !piece.is_empty())
}
