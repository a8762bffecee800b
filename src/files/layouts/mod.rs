//! Plain text, whose rows and columns have to be inferred.
//!
//! ```text
//! lines ─▶ outline ─▶ every layout on a sample ─▶ the best score ─▶ that layout on every line
//! ```
//!
//! A layout is one function from lines to rows. To add one, add a row to [`LAYOUTS`].

mod blocks;
mod bullets;
mod headings;
mod in_a_row;
mod layout;
mod outline;
mod sample;
mod score;
mod separators;
mod split;
mod whole_lines;

use layout::{LAST_RESORT, Layout, Proposal, Shape, Span};
use sample::{Sample, Wanted};
use score::Trial;

use super::evidence::fields::Separator;
use super::evidence::series::{ambiguous_ending, is_series};
use super::report::{Ambiguity, FileProblem, WarningDetail, Warnings};
use super::request::Request;
use super::role::Purpose;
use super::table::{Origin, Table, TableBuilder};
use super::text::Lines;

/// Of two with the same score, the earlier wins.
const LAYOUTS: [&Layout; 13] = [
    &split::SPLIT,
    &split::PADDED,
    &split::BRACKETS,
    &whole_lines::WHOLE_LINES,
    &whole_lines::MOSTLY_WHOLE_LINES,
    &in_a_row::SERIES,
    &in_a_row::ALL_FIELDS,
    &in_a_row::PACKED_ROWS,
    &blocks::ALTERNATING,
    &blocks::LISTED_BLOCKS,
    &blocks::SPACED_BLOCKS,
    &blocks::HEADED_BLOCKS,
    &blocks::LABELED_BLOCKS,
];

/// A runner-up with this much of the best score gets a warning, in a list of a few lines. In one
/// of [`MANY_LINES`], a smaller lead is no accident.
const CLOSE_IN_FEW_LINES: f64 = 0.7;
const CLOSE_IN_MANY_LINES: f64 = 0.85;
const MANY_LINES: usize = 10;

/// The rows on `lines`, in the layout that explains them best.
pub(crate) fn read_lines(
    lines: &Lines,
    request: &Request,
    warnings: &mut Warnings,
) -> Result<Table, FileProblem> {
    let sample = Sample::of(lines, request);
    let trials = ranked_trials(&sample);
    let fallback = (&whole_lines::WHOLE_LINES, Proposal::new(Separator::None, 1.0));
    let (layout, proposal) = trials.first().map_or(fallback, |best| (best.layout, best.proposal));

    let name = (layout.name)(proposal.separator);
    let mut rows = TableBuilder::new(name, origin(layout, proposal.separator), request.monitor);
    let tally = match layout.span {
        Span::Block => layout.cut_all(&proposal, &mut lines.clone(), &mut rows),
        _ => layout.cut_all(&proposal, &mut sample.outline.apply(lines.clone()), &mut rows),
    }?;
    // With a line too many or too few, every pair after it would be wrong.
    if request.purpose == Purpose::Pairs && layout.span == Span::TwoLines && tally.stray > 0 {
        return Err(FileProblem::NoPairs);
    }
    let has_separator = layout.shape == Shape::Columns && proposal.separator != Separator::None;
    rows.table.separator = has_separator.then(|| proposal.separator.example());

    rows.table.ambiguity = ambiguity(&trials, &sample);
    if let Some(guess) = sample.outline.ambiguity.clone().filter(|_| layout.span != Span::Block) {
        let line = sample.typed_head.first().map_or(1, |first| first.number);
        warnings.add(line, WarningDetail::Guess(guess));
    }
    Ok(rows.table)
}

/// A trial of every layout that could give what is wanted, the best first.
fn ranked_trials<'a>(sample: &Sample<'a>) -> Vec<Trial<'a>> {
    let is_wanted = |layout: &&Layout| match (sample.wanted, layout.shape, layout.span) {
        (Wanted::Anything, ..) | (Wanted::Columns(_), Shape::Columns, _) => true,
        // The one column may be the first of a spreadsheet's.
        (Wanted::OneColumn, shape, _) => shape != Shape::ManyEntries,
        (Wanted::AllWords, shape, span) => shape != Shape::OneEntry && span == Span::OneLine,
        (Wanted::Columns(_), ..) => false,
    };
    let trials_of = |layout: &'static Layout| {
        let proposals = (layout.proposals)(sample).into_iter();
        proposals.filter_map(move |proposal| Trial::run(layout, proposal, sample))
    };
    let mut trials: Vec<_> = LAYOUTS.into_iter().filter(is_wanted).flat_map(trials_of).collect();
    trials.sort_by(|a, b| b.score.total_cmp(&a.score));
    trials
}

fn origin(layout: &Layout, separator: Separator) -> Origin {
    match separator {
        _ if layout.shape != Shape::Columns => Origin::Text,
        Separator::COLON | Separator::EQUALS | Separator::Dash => Origin::Labeled,
        Separator::TAB | Separator::Gap => Origin::Aligned,
        Separator::COMMA | Separator::SEMICOLON => Origin::Punctuated,
        _ => Origin::Text,
    }
}

/// What the user should hear about the best of `trials`, if anything.
fn ambiguity(trials: &[Trial], sample: &Sample) -> Option<Ambiguity> {
    let (best, others) = trials.split_first()?;
    let name = (best.layout.name)(best.proposal.separator);
    if sample.purpose == Purpose::Pairs {
        let first = best.table.rows().next().filter(|_| best.proposal.trust <= LAST_RESORT)?;
        return Some(Ambiguity::of_first_pair(name, first.cell(0), first.cell(1)));
    } else if sample.purpose == Purpose::Names || sample.wanted != Wanted::Anything {
        return None;
    }
    let is_rival = |other: &&Trial| {
        let close = match (best.layout.shape, other.layout.shape) {
            (one, other) if one == other => return false,
            // Whether every column is words is for the plan to say.
            (Shape::Columns, Shape::ManyEntries) => return false,
            // With no separator at all, whole lines are never far off.
            _ if best.proposal.trust == 0.0 => 0.0,
            (Shape::ManyEntries, Shape::Columns) => CLOSE_IN_MANY_LINES,
            _ if sample.lines.len() < MANY_LINES => CLOSE_IN_FEW_LINES,
            _ => CLOSE_IN_MANY_LINES,
        };
        other.score >= close * best.score && !first_cells(&other.table).eq(first_cells(&best.table))
    };
    let Some(rival) = others.iter().filter(|_| !best.is_certain).find(is_rival) else {
        let is_read_as_series = |text: &&str| match best.layout.shape {
            Shape::OneEntry => is_series(text, Separator::COMMA),
            Shape::ManyEntries => best.proposal.separator == Separator::COMMA,
            Shape::Columns => false,
        };
        return sample
            .lines
            .iter()
            .map(|it| it.text)
            .filter(is_read_as_series)
            .find_map(ambiguous_ending);
    };
    let taken = match best.layout.shape {
        Shape::OneEntry => "each line is read as one phrase".into(),
        _ => format!("read as {name}"),
    };
    Some(match rival.layout.shape {
        Shape::OneEntry => Ambiguity::of_columns(taken, "to keep each line whole", "word"),
        Shape::ManyEntries => Ambiguity::of_columns(taken, "for each word alone", "word,word"),
        Shape::Columns => Ambiguity::of_columns(taken, "for a word and its clue", "word,clue"),
    })
}

fn first_cells(table: &Table) -> impl Iterator<Item = Option<&str>> {
    table.rows().map(|row| row.filled().next())
}
