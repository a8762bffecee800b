//! The styles of heading, and whether a file keeps to one.

use super::bullets::Bullet;
use crate::files::evidence::column::{Column, Share};
use crate::files::evidence::keywords::{
    Meaning, are_titles, meaning, names_group, names_list, names_section,
};
use crate::files::evidence::phrase::{
    is_capitalized, is_in_capitals, opens_with_article, word_count,
};
use crate::files::evidence::series::{MANY_ITEMS, could_be_series};
use crate::files::text::{Above, Line, is_too_long, trim};

/// A longer line is a phrase.
const WORDS_IN_MARKED: usize = 8;
const WORDS_IN_BARE: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// `[Trees]` or `== Trees ==`.
    Framed,
    /// `Trees:`.
    Colon,
    /// `Category: Trees`.
    Labeled,
    Underlined,
    /// Its entries are indented, or have bullets where it has none.
    Outdented,
    /// `Week 1`, wherever it stands.
    Numbered,
    /// A line with a blank line on each side.
    Alone,
    /// The first line of a block.
    Opening,
    /// A line in capitals.
    Capitals,
}

impl Style {
    pub(super) const MARKED: [Self; 5] =
        [Self::Framed, Self::Colon, Self::Labeled, Self::Underlined, Self::Outdented];

    /// Those known by their place and form alone. A file has one at most.
    pub(super) const PLACED: [Self; 3] = [Self::Capitals, Self::Opening, Self::Alone];

    /// The name that `line` gives to the entries below, if it is a heading in this style.
    #[inline]
    pub(super) fn name<'a>(
        self,
        bullet: Option<Bullet>,
        line: &Line<'a>,
        next: Option<&Line>,
    ) -> Option<&'a str> {
        match self {
            // Every line of every list is asked this.
            Self::Framed if line.text.starts_with(|c: char| c.is_alphanumeric()) => None,
            _ if is_too_long(line.text) => None,
            _ if Self::MARKED.contains(&self) => self.marked_name(bullet, line, next),
            _ => self.bare_name(line, next?),
        }
    }

    fn marked_name<'a>(
        self,
        bullet: Option<Bullet>,
        line: &Line<'a>,
        next: Option<&Line>,
    ) -> Option<&'a str> {
        // A spreadsheet pads a heading with empty cells.
        let text = trim(trim(line.text).trim_end_matches([',', ';']));
        let name = match self {
            // Among lines like `- otter - it swims`, `- owl -` is one that was never finished.
            Self::Framed if text.starts_with("- ") && next.is_none_or(is_dashed) => return None,
            Self::Framed => unframed(text)?,
            Self::Colon => Bullet::off(bullet, text).strip_suffix([':', '：'])?,
            Self::Labeled => {
                let (label, name) = text.split_once(':')?;
                // In `Subject: what you study`, the label is a word with its clue.
                let is_label = label.starts_with(char::is_uppercase)
                    && !next?.text.contains(':')
                    && meaning(label) == Some(Meaning::Category);
                is_label.then_some(name)?
            }
            Self::Underlined => {
                (line.above != Above::Nothing && next?.above == Above::Rule).then_some(text)?
            }
            // A sentence between numbered words belongs to the one above it.
            _ if bullet.is_some() && line.above == Above::Nothing && text.ends_with('.') => {
                return None;
            }
            _ => (depth(bullet, next?.text) >= depth(bullet, line.text) + 2)
                .then(|| Bullet::off(bullet, text))?,
        };
        let name = trim(name.trim_end_matches(':'));
        let is_row = name.contains(['|', '\t', '=', '[', ']'])
            || name.split([',', ';']).skip(1).any(|rest| !rest.starts_with(' '));
        let is_name = name.contains(char::is_alphanumeric) && word_count(name) <= WORDS_IN_MARKED;
        (is_name && !is_row).then_some(name)
    }

    fn bare_name<'a>(self, line: &Line<'a>, next: &Line) -> Option<&'a str> {
        let name = trim(line.text);
        let is_heading = name.starts_with(char::is_uppercase)
            && match self {
                Self::Numbered => names_section(name),
                Self::Alone => line.above != Above::Nothing && next.above != Above::Nothing,
                Self::Opening => line.above != Above::Nothing && next.above == Above::Nothing,
                _ => is_in_capitals(name),
            };
        let is_name =
            || word_count(name) <= WORDS_IN_BARE && !name.contains(['|', '\t', ',', ';', ':', '=']);
        // A line above the titles of columns is the title of the whole list.
        let is_above_titles =
            || are_titles(next.text.split([',', ';', '\t', '|']).take(MANY_ITEMS).map(trim));
        (is_heading && is_name() && !is_above_titles()).then_some(name)
    }
}

/// What one style makes of some lines.
pub(super) struct Evidence<'a> {
    pub(super) style: Style,
    pub(super) names: Column<'a>,
    /// The first heading, if there is no more than a title above it.
    pub(super) opening: Option<&'a str>,
    /// The lines that are left as entries.
    entries: Column<'a>,
    /// Of the places where this style would have a heading, those that have one.
    regularity: Share,
    has_bullets: bool,
}

impl<'a> Evidence<'a> {
    pub(super) fn of(style: Style, bullet: Option<Bullet>, lines: &[Line<'a>]) -> Self {
        let names: Vec<_> =
            (0..lines.len()).map(|at| style.name(bullet, &lines[at], lines.get(at + 1))).collect();
        let name = |at: usize| names.get(at).copied().flatten();
        let has_title = lines.first().is_some_and(|first| word_count(first.text) > 1);
        let regularity = if style == Style::Outdented {
            let top = lines.iter().map(|line| depth(bullet, line.text)).min();
            let tops: Vec<_> =
                (0..lines.len()).filter(|&at| Some(depth(bullet, lines[at].text)) == top).collect();
            Share::of(&tops, |&at| name(at).is_some() || at == 0 && has_title)
        } else {
            let inner = 1..lines.len().saturating_sub(1);
            let gaps: Vec<_> = inner.filter(|&at| lines[at].above != Above::Nothing).collect();
            Share::of(&gaps, |&at| name(at).or(name(at - 1)).is_some())
        };
        let entries = (0..lines.len()).filter(|&at| name(at).is_none());
        Self {
            style,
            names: Column::new(names.iter().flatten().copied()),
            opening: name(0).or(name(1).filter(|_| has_title)),
            entries: Column::new(entries.map(|at| trim(lines[at].text))),
            regularity,
            has_bullets: bullet.is_some(),
        }
    }

    /// Whether the file uses the style. One line that ends in a colon may be just a phrase.
    pub(super) fn convinces(&self) -> bool {
        let (names, entries) = (self.names.len(), self.entries.len());
        let is_named = || self.names.share(is_known).is_most();
        let opens_list = self.opening.is_some();
        let has_blocks = names > 1 && self.regularity.is_usual();
        // `Otter` above `a river animal` is a word above its clue.
        let has_lists = || {
            entries >= 2 * names && self.entries.share(is_entry).is_most()
                || self.entries.share(could_be_series).is_most()
        };
        match self.style {
            _ if names > entries => false,
            // A frame is sure even where the sample has none.
            Style::Framed => true,
            _ if names == 0 => false,
            Style::Labeled => true,
            Style::Colon => {
                opens_list
                    || is_named()
                    || self.names.share(names_list).is_most()
                    || names > 1 && entries > 2 * names
            }
            _ if !opens_list => false,
            Style::Underlined => true,
            // Stray spaces make no difference, so the whole file must keep to its indents.
            Style::Outdented => {
                let is_set_apart = self.has_bullets || self.opening.is_some_and(is_capitalized);
                self.regularity.is_usual()
                    && (is_named()
                        || entries > names && (names > 1 || is_set_apart)
                        || self.stands_out() && self.entries.share(is_entry).is_all())
            }
            Style::Numbered => entries > names || has_lists(),
            _ if !has_lists() => false,
            _ if names == 1 => is_named() && self.stands_out(),
            Style::Alone => has_blocks,
            Style::Opening => has_blocks && (is_named() || self.stands_out()),
            Style::Capitals => is_named(),
        }
    }

    /// Whether the headings have capitals that the entries lack.
    fn stands_out(&self) -> bool {
        let forms: [fn(&str) -> bool; 2] =
            [|it| it.starts_with(char::is_uppercase), is_in_capitals];
        let sets_apart =
            |form| self.names.share(form).is_nearly_all() && !self.entries.share(form).is_some();
        forms.into_iter().any(sets_apart)
    }

    /// A lone `Music` could be the first entry, with a capital that an editor gave it.
    pub(super) fn is_sure(&self) -> bool {
        self.names.share(names_section).is_all()
            || self.names.len() > 1 && self.names.share(is_known).is_all()
    }
}

/// Whether `name` is like `Animals`, `Week 1` or the `A` of an index.
fn is_known(name: &str) -> bool {
    names_group(name) || names_section(name) || name.chars().count() == 1 && is_in_capitals(name)
}

/// Whether `line` is a word or two, with or without a clue.
fn is_entry(line: &str) -> bool {
    let word = line.split(['|', '\t', ':', ',', '=', '-', '–', '—']).next().unwrap_or(line);
    word_count(word) <= 2 && !opens_with_article(word) && !word.ends_with('.')
}

/// Whether `line` has a dash for its bullet, and another for its separator.
fn is_dashed(line: &Line) -> bool {
    trim(line.text).strip_prefix("- ").is_some_and(|rest| rest.contains(" -"))
}

/// How far `line` is indented, counting a bullet as a step.
fn depth(bullet: Option<Bullet>, line: &str) -> usize {
    let indent = line.chars().take_while(|c| c.is_whitespace());
    let spaces: usize = indent.map(|c| if c == '\t' { 4 } else { 1 }).sum();
    spaces + if Bullet::off(bullet, line).len() < line.len() { 2 } else { 0 }
}

fn unframed(line: &str) -> Option<&str> {
    if let Some(name) = line.trim_end_matches(':').strip_prefix('[') {
        return name.strip_suffix(']').filter(|name| name.matches(',').count() < 2);
    }
    let stroke = line.chars().next().filter(|c| "=-*_~".contains(*c))?;
    let name = line.trim_matches(stroke);
    (line.ends_with(stroke) && (line.len() - name.len() >= 4 || name.starts_with(' ')))
        .then_some(name)
}
