//! `words`: lists the words or the pairs of a file as Parlor reads them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::categories;
use super::export::Listing;
use crate::app::session::Session;
use crate::console::Console;
use crate::files::{
    self, DistinctStrings, Entry, ReadOptions, Reading, SkipReason, Strings, Warning, WordList,
};
use crate::games::hangman;
use crate::text::layout::{Align, padded};
use crate::text::{counted, folded, grouped, printable, style};

/// A longer cell pushes the rest of its own row aside, rather than widen every row.
const MAX_COLUMN_WIDTH: usize = 32;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("list").args(["file", "vocab"]))]
#[command(mut_args(ReadOptions::requiring("list")))]
pub(crate) struct Arguments {
    /// A word list; without it, hangman's own words are listed
    file: Option<PathBuf>,
    /// List the pairs of this vocabulary
    #[arg(long, value_name = "FILE")]
    vocab: Option<PathBuf>,
    /// List the categories instead of the words
    #[arg(long, conflicts_with = "vocab")]
    categories: bool,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    listing: Listing,
}

pub(crate) fn run(session: &mut Session, arguments: &Arguments) -> Result<()> {
    let Arguments { file, vocab, categories, reading, listing } = arguments;
    let console = &mut session.console;
    match (file, vocab) {
        (_, Some(path)) => list_pairs(console, path, reading, listing),
        (Some(path), None) => {
            let list = console.cancelable(|monitor| WordList::load(path, reading, monitor))?;
            warn(console, list.warnings())?;
            if *categories {
                let game = format!("hangman --words \"{}\"", path.display());
                return categories::list(console, list.entries(), &game, listing);
            }
            let caption = caption(path, list.reading(), counted(list.len() as u64, "word"));
            list_words(console, &caption, list.entries(), listing)
        }
        (None, None) if *categories => {
            categories::list(console, hangman::lexicon().iter().copied(), "hangman", listing)
        }
        (None, None) => {
            let lexicon = hangman::lexicon();
            let count = counted(lexicon.len() as u64, "word");
            let caption =
                format!("Built in: UTF-8, lexicon; columns word,clue,category,level; {count}");
            list_words(console, &caption, lexicon.iter().copied(), listing)
        }
    }
}

fn list_words<'a>(
    console: &mut Console,
    caption: &str,
    entries: impl ExactSizeIterator<Item = Entry<'a>> + Clone,
    listing: &Listing,
) -> Result<()> {
    let rows =
        entries.map(|it| [Some(it.word), it.clue, it.category, it.level.map(|it| it.name())]);
    // The clue goes last, since it is the longest.
    let columns = [("Word", 0), ("Category", 2), ("Level", 3), ("Clue", 1)];
    list(console, caption, ["word", "clue", "category", "level"], columns, rows, listing)
}

fn list_pairs(
    console: &mut Console,
    path: &Path,
    reading: &ReadOptions,
    listing: &Listing,
) -> Result<()> {
    let mut folded_keys = DistinctStrings::default();
    let (mut keys, mut translations) = (Strings::default(), Strings::default());
    // As in the translator, the first translation of a key wins.
    let accept = |key: &str, translation: &str| {
        let index = folded_keys.insert(&folded(key).replace('’', "'"))?;
        if index == keys.len() {
            keys.push(key)?;
            translations.push(translation)?;
        }
        if translations.at(index) == translation { Ok(()) } else { Err(SkipReason::Conflict) }
    };
    let reading =
        console.cancelable(|monitor| files::load_pairs(path, reading, monitor, accept))?;
    warn(console, &reading.warnings)?;
    let caption = caption(path, &reading, counted(keys.len() as u64, "pair"));
    let rows = (0..keys.len()).map(|at| [Some(keys.at(at)), Some(translations.at(at))]);
    list(console, &caption, ["key", "translation"], [("Key", 0), ("Translation", 1)], rows, listing)
}

fn warn(console: &mut Console, warnings: &[Warning]) -> Result<()> {
    Ok(warnings.iter().try_for_each(|warning| console.warn(warning))?)
}

/// Says how the file was read, and which of its lines were notes.
fn caption(path: &Path, reading: &Reading, count: String) -> String {
    let name = path.display().to_string();
    let notes = reading.notes.as_ref().map_or(String::new(), |notes| format!("\n{notes}"));
    format!("{}: {}; {count}{notes}", printable(&name), reading.description)
}

/// Exports `rows` under `fields`, or shows them under `caption`. Each of `columns` is a title and
/// the place of its field. Either way, rows are written as they come.
fn list<'a, const N: usize>(
    console: &mut Console,
    caption: &str,
    fields: [&str; N],
    columns: [(&str, usize); N],
    rows: impl ExactSizeIterator<Item = [Option<&'a str>; N]> + Clone,
    listing: &Listing,
) -> Result<()> {
    let limit = listing.most_rows();
    let shown = rows.clone().take(limit);
    if let Some(export) = listing.export() {
        return Ok(export.write(console, &fields, shown.map(|row| row.map(Value::from)))?);
    }
    // A column that no row fills is left out.
    let measured = |(title, field): (&'_ str, usize)| {
        let widest = shown.clone().filter_map(|row| row[field]).map(str::width).max()?;
        Some((title.to_owned(), field, widest.clamp(title.len(), MAX_COLUMN_WIDTH)))
    };
    let columns: Vec<_> = columns.into_iter().filter_map(measured).collect();
    let line = |cell: &dyn Fn(&str, usize) -> String| {
        let cells = columns
            .iter()
            .map(|(title, field, width)| padded(&cell(title, *field), *width, Align::Left) + "  ");
        cells.collect::<String>().trim_end().to_owned()
    };
    console.say(caption)?;
    if columns.len() > 1 {
        console.say(style::strong(&line(&|title, _| title.to_owned())))?;
    }
    for row in shown.clone() {
        console.say(line(&|_, field| printable(row[field].unwrap_or_default()).into_owned()))?;
    }
    match rows.len().saturating_sub(limit) {
        0 => Ok(()),
        more => Ok(console.say(format!("...and {} more.", grouped(more as u64)))?),
    }
}
