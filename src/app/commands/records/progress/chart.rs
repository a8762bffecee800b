//! Draws players against words, with the hardest words on the left.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::gradebook::{Difficulty, Gradebook, Pupil, State};
use crate::files::WordList;
use crate::text::layout::{USUAL_SCREEN, side_by_side};
use crate::text::table::Table;
use crate::text::{counted, grouped, joined, listed, printable, style};

/// Of a longer list only the hardest words are drawn. Their numbers have two digits.
const MOST_WORDS: usize = 40;
/// The columns that a word takes, and those kept for a name and its total.
const WORD_WIDTH: usize = 3;
const MARGINS: usize = 18;

/// A word with its place in the chart, from 1.
struct Column<'a> {
    number: usize,
    word: &'a str,
    difficulty: Difficulty,
}

pub(super) fn draw(book: &Gradebook, list: &WordList, screen_width: Option<usize>) -> String {
    let width = screen_width.unwrap_or(USUAL_SCREEN);
    let difficulties = book.difficulties();
    let mut tried: Vec<_> =
        list.iter().filter_map(|word| Some((word, *difficulties.get(word)?))).collect();
    tried.sort_by_key(|&(_, difficulty)| Reverse(difficulty));
    let is_listed: HashSet<_> = tried.iter().map(|&(word, _)| word).collect();
    let untried = list.iter().filter(|word| !is_listed.contains(word));
    let words = tried.iter().copied().chain(untried.map(|word| (word, Difficulty::default())));
    let column = |(number, (word, difficulty))| Column { number, word, difficulty };
    let columns: Vec<_> = (1..=MOST_WORDS).zip(words).map(column).collect();

    let states = |pupil: &Pupil| pupil.states(|word| is_listed.contains(word)).collect::<Vec<_>>();
    let (started, waiting): (Vec<_>, Vec<_>) =
        book.pupils.iter().partition(|pupil| !states(pupil).is_empty());
    let learned =
        |pupil: &Pupil| states(pupil).into_iter().filter(|&state| state == State::Learned).count();
    let rows: Vec<_> = started.iter().map(|&pupil| (pupil, learned(pupil))).collect();

    let mut parts = Vec::new();
    if !rows.is_empty() {
        let per_block = (width.saturating_sub(MARGINS) / WORD_WIDTH).max(1);
        parts.extend(columns.chunks(per_block).map(|block| table(&rows, block, width)));
        let key = [State::Learned, State::Missed, State::Unseen]
            .map(|state| format!("{} {}", sign(state), state.name()));
        parts.push(joined(key, "   ") + "\nLearned is won with no hint or clue.");
        parts.push(legend(&columns, list.len(), width));
    }
    if !waiting.is_empty() {
        let names = listed(waiting.iter().map(|pupil| &pupil.name), "and");
        parts.push(format!(
            "{} {names}.\nOnly games with --practice count.",
            style::strong("Not started:")
        ));
    }
    joined(parts, "\n\n")
}

/// Each row is a pupil, with how many words of the whole list they have learned.
fn table(rows: &[(&Pupil, usize)], columns: &[Column], width: usize) -> String {
    let numbers: Vec<_> = columns.iter().map(|column| format!("{:2}", column.number)).collect();
    let titles: Vec<_> = ["Player"]
        .into_iter()
        .chain(numbers.iter().map(String::as_str))
        .chain(["Learned"])
        .collect();
    let row = |&(pupil, learned): &(&Pupil, usize)| {
        let signs = columns.iter().map(|column| sign(pupil.mark(column.word).state));
        [pupil.name.clone()]
            .into_iter()
            .chain(signs)
            .chain([grouped(learned as u64)])
            .collect::<Vec<_>>()
    };
    Table::new(&titles, rows.iter().map(row)).draw(Some(width))
}

fn sign(state: State) -> String {
    match state {
        State::Learned => style::good("+").to_string(),
        State::Missed => style::bad("X").to_string(),
        State::Unseen => ".".into(),
    }
}

/// Which word each number stands for, side by side as far as the screen allows.
fn legend(columns: &[Column], words_in_list: usize, width: usize) -> String {
    let entry = |Column { number, word, difficulty }: &Column| match difficulty.missed_by {
        0 => format!("{number:2} {}", printable(word)),
        players => format!("{number:2} {} ({players})", printable(word)),
    };
    let entries: Vec<_> = columns.iter().map(entry).collect();
    let all = counted(words_in_list as u64, "word");
    let scope =
        if columns.len() < words_in_list { format!("{} of {all}", columns.len()) } else { all };
    let title = style::strong(&format!("{scope}, hardest first (missed by how many):"));
    format!("{title}\n{}", side_by_side(&entries, Some(width)))
}
