//! The class and several lists: pupils against lists, and the words that are missed most.

use std::path::Path;

use textwrap::core::display_width;

use super::gradebook::{List, Pupil, State, hardest_first};
use crate::text::layout::side_by_side;
use crate::text::table::Table;
use crate::text::{grouped, joined, printable, style};

/// The columns that are kept for a name and the total of missed words.
const MARGINS: usize = 22;
/// The columns of a cell such as `10/10`.
const USUAL_CELL: usize = 5;
const MOST_WORDS_NAMED: usize = 12;

pub(super) fn draw(pupils: &[Pupil], lists: &[List], width: usize) -> String {
    let widest = lists.iter().map(|list| display_width(&title(list))).fold(USUAL_CELL, usize::max);
    let per_block = (width.saturating_sub(MARGINS) / (widest + 1)).max(1);
    let mut parts: Vec<_> =
        lists.chunks(per_block).map(|block| table(pupils, block, width)).collect();
    parts.push("7/10 is seven words learned of ten. A dot is a list not yet started.".into());

    let missed =
        hardest_first(pupils, lists).take_while(|(_, difficulty)| difficulty.missed_by > 0);
    let missed: Vec<_> = missed
        .take(MOST_WORDS_NAMED)
        .map(|(word, difficulty)| format!("{} ({})", printable(word), difficulty.missed_by))
        .collect();
    if !missed.is_empty() {
        let title = style::strong("Missed most (by how many):");
        let advice = "Add --player NAME to see one player's missed words.";
        parts.push(format!("{title}\n{}\n{advice}", side_by_side(&missed, Some(width))));
    }
    joined(parts, "\n\n")
}

fn table(pupils: &[Pupil], lists: &[List], width: usize) -> String {
    let names: Vec<_> = lists.iter().map(title).collect();
    let mut titles = vec!["Player"];
    titles.extend(names.iter().map(String::as_str).chain(["Missed"]));
    let row = |pupil: &Pupil| {
        let missed = lists.iter().map(|list| pupil.count_in(list, State::Missed)).sum::<u64>();
        let mut row = vec![pupil.name.clone()];
        row.extend(lists.iter().map(|list| cell(pupil, list)).chain([grouped(missed)]));
        row
    };
    Table::new(&titles, pupils.iter().map(row)).draw(Some(width))
}

/// The list's name without its `.txt`.
fn title(list: &List) -> String {
    printable(&Path::new(&list.name).with_extension("").to_string_lossy()).into()
}

fn cell(pupil: &Pupil, list: &List) -> String {
    let size = list.words.len() as u64;
    if pupil.count_in(list, State::Unseen) == size {
        return ".".into();
    }
    format!("{}/{size}", pupil.count_in(list, State::Learned))
}
