//! The layouts with many entries on each line.

use super::layout::{Cut, DECISIVE, Fit, Layout, Proposal, Rest, Shape, Span};
use super::sample::{Sample, Wanted};
use super::separators::commonest_symbols;
use super::whole_lines::cut_by_own_marks;
use crate::files::evidence::column::{Column, Share};
use crate::files::evidence::fields::{Fields, Separator};
use crate::files::evidence::phrase::{is_capitalized, word_count};
use crate::files::evidence::series::{MANY_ITEMS, each_item, is_sentence, is_series};
use crate::files::role::Purpose;
use crate::files::table::TableBuilder;
use crate::files::text::{Line, is_too_long, trim};

/// `fig, ice cream, and pear`.
pub(super) const SERIES: Layout = Layout {
    name: |_| "entries in a row".into(),
    shape: Shape::ManyEntries,
    span: Span::OneLine,
    proposals: series_proposals,
    cut: cut_series,
};

/// `fig plum pear`, `fig | plum | pear` or `1. fig  2. plum`.
pub(super) const ALL_FIELDS: Layout = Layout {
    name: |separator| format!("entries split at {separator}"),
    proposals: |sample| {
        let all = [numbered(sample), spaced(sample), long_rows(sample)];
        all.into_iter().flatten().collect()
    },
    cut: |proposal, line, _, rows| {
        let mut fields = Fields::new(line.text, proposal.separator);
        fields.try_for_each(|field| rows.add_row(line.number, [field]).map(drop))?;
        Ok(Fit::Exact)
    },
    ..SERIES
};

/// `otter,it swims;maple,a tree;fig,a fruit`: semicolons end the rows, and a separator halves them.
pub(super) const PACKED_ROWS: Layout = Layout {
    name: |separator| format!("rows split at semicolons, then at {separator}"),
    shape: Shape::Columns,
    span: Span::OneLine,
    proposals: |sample| Vec::from_iter(packed(sample)),
    cut: |proposal, line, _, rows| {
        for row in Fields::new(line.text, Separator::SEMICOLON) {
            rows.add_row(line.number, Fields::new(&row, proposal.separator).halved())?;
        }
        Ok(Fit::Exact)
    },
};

/// No table of words and clues is this wide.
const WIDER_THAN_TABLES: usize = 100;

/// Small words that phrases have and lists do not, in English and its neighbors.
const GLUE: &str = "the and but for not are was you your his her its our has have with than that \
    this what who when from all can will der die das und ist ein nicht les des une est pas qui que \
    los las del con por una che non het een";

fn series_proposals<'a>(sample: &Sample<'a>) -> Vec<Proposal<'a>> {
    let proposal = |separator: Separator<'a>| {
        let lines = sample.divided_at(separator);
        let widths: Vec<_> = lines.iter().map(|it| Fields::new(it, separator).count()).collect();
        let is_even = widths.iter().all(|&width| width == widths[0]);
        let trust = match (sample.purpose, sample.only_line()) {
            (Purpose::Names, Some(_)) if widths.first() > Some(&2) => 1.0,
            (Purpose::Names, _) => return None,
            (_, Some(only)) if !lines.is_empty() && !is_sentence(trim(only), separator) => 1.0,
            _ if !lines.iter().any(|text| is_series(text, separator)) => return None,
            // A spreadsheet saves rows of one length.
            _ if is_even && sample.is_tight(separator) => 0.6,
            _ => 0.97,
        };
        Some(Proposal::new(separator, trust))
    };
    let separators = [Separator::SEMICOLON, Separator::COMMA, Separator::JAPANESE_COMMA];
    let is_possible = sample.unmistakable_separator.is_none();
    separators.into_iter().filter(|_| is_possible).filter_map(proposal).collect()
}

fn cut_series<'a>(
    &Proposal { separator, .. }: &Proposal<'a>,
    line: Line<'a>,
    rest: &mut Rest<'a, '_>,
    rows: &mut TableBuilder,
) -> Cut {
    let text = trim(line.text);
    if separator.find(text).is_none() || is_sentence(text, separator) && !is_series(text, separator)
    {
        return cut_by_own_marks(line, rows).map(|_| Fit::Stray);
    }
    each_item(text, separator, |item| rows.add_row(line.number, [item]).map(drop))?;
    // The last line may be short.
    Ok(if rest.peek().is_none() || is_series(text, separator) { Fit::Exact } else { Fit::Uneven })
}

/// For lines that were `1. because    11. listen` before they lost their first number.
fn numbered<'a>(sample: &Sample<'a>) -> Option<Proposal<'a>> {
    let is_packed = |text| {
        let mut entries = Fields::new(text, Separator::Numeral).filled();
        entries.clone().count() > 1
            && entries.all(|entry| word_count(&entry) <= 3 && !entry.ends_with([':', '-', '–']))
    };
    // The last column may be short.
    let is_numbered = sample.outline.has_bullets() && sample.share(is_packed).is_some();
    is_numbered.then(|| Proposal::new(Separator::Numeral, DECISIVE))
}

/// For lines of many words that do not read as phrases: no word comes twice, and none is glue.
fn spaced<'a>(sample: &Sample<'a>) -> Option<Proposal<'a>> {
    let words = Column::new(sample.lines.iter().flat_map(|line| line.text.split_whitespace()));
    let is_glue = |word: &str| {
        word.chars().count() <= 2 || GLUE.split(' ').any(|glue| glue.eq_ignore_ascii_case(word))
    };
    let is_prose = |text: &str| {
        let is_small = |word: &str| word.starts_with(char::is_lowercase);
        is_capitalized(trim(text)) && text.split_whitespace().skip(1).all(is_small)
            || text.contains([',', '.', '?', '!', ':', ';', '|'])
    };
    let is_varied = || words.variety().is_nearly_all() && !sample.share(is_prose).is_most();
    // A few phrases may have as little glue as one line of words.
    let has_glue =
        || words.share(is_glue).fraction() > if sample.lines.len() == 1 { 0.1 } else { 0.03 };
    // A few phrases have three words, but not every one in a long list.
    let are_long = sample.share(|text| word_count(text) >= MANY_ITEMS - 1).is_most()
        || words.len() >= 10 * MANY_ITEMS && sample.share(|it| word_count(it) > 2).is_nearly_all();
    let in_line = words.len() / sample.lines.len().max(1);
    let trust = match sample.wanted {
        _ if sample.purpose != Purpose::Words || sample.unmistakable_separator.is_some() => None,
        Wanted::AllWords => Some(0.5),
        _ if !are_long => None,
        _ if sample.share(is_too_long).is_most() && words.variety().is_usual() => Some(1.0),
        _ if !is_varied() => None,
        _ if !has_glue() => Some(if in_line >= 2 * MANY_ITEMS { 1.0 } else { 0.83 }),
        // A list of the commonest words has glue too, but phrases would repeat it.
        _ => (words.len() >= 5 * MANY_ITEMS && words.variety().is_all()).then_some(0.75),
    };
    trust.map(|trust| Proposal::new(Separator::Space, trust))
}

/// For one line of many short fields, or several that are wider than any table.
fn long_rows<'a>(sample: &Sample<'a>) -> Option<Proposal<'a>> {
    let separator = sample.unmistakable_separator.or_else(|| commonest_symbols(sample))?;
    let fewest = if sample.lines.len() == 1 { MANY_ITEMS } else { WIDER_THAN_TABLES };
    let fields: Vec<_> = Fields::new(sample.lines.first()?.text, separator).filled().collect();
    let are_words = Share::of(&fields, |field| word_count(field) <= 2).is_nearly_all();
    let is_long = fields.len() >= fewest && are_words && sample.purpose == Purpose::Words;
    // It must outweigh the same line as a row, but not as a row of titles.
    is_long.then(|| Proposal::new(separator, DECISIVE.sqrt()))
}

fn packed<'a>(sample: &Sample<'a>) -> Option<Proposal<'a>> {
    let line = sample.only_line().filter(|_| sample.purpose != Purpose::Names)?;
    let rows: Vec<_> = line.split(';').map(trim).filter(|row| !row.is_empty()).collect();
    let halves = |&separator: &Separator| {
        // `Paris, France; Rome, Italy` is a series of names.
        let is_meant = |row| separator != Separator::COMMA || separator.is_tight_in(row);
        Share::of(&rows, |row| Fields::new(row, separator).filled().count() == 2 && is_meant(row))
            .is_usual()
    };
    let separators =
        [Separator::TAB, Separator::COLON, Separator::EQUALS, Separator::Dash, Separator::COMMA];
    let separator = separators.into_iter().filter(|_| rows.len() > 2).find(halves)?;
    (sample.wanted != Wanted::OneColumn).then(|| Proposal::new(separator, DECISIVE))
}
