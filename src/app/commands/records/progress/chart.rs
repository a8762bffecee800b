//! The class and one list: pupils against words, with the hardest words on the left.

use std::slice;

use super::gradebook::{Difficulty, List, Pupil, State, hardest_first};
use crate::text::layout::side_by_side;
use crate::text::table::Table;
use crate::text::{counted, grouped, joined, printable, style};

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

pub(super) fn draw(pupils: &[Pupil], list: &List, width: usize) -> String {
    let words = hardest_first(pupils, slice::from_ref(list));
    let column = |(number, (word, difficulty))| Column { number, word, difficulty };
    let columns: Vec<_> = (1..=MOST_WORDS).zip(words).map(column).collect();
    let per_block = (width.saturating_sub(MARGINS) / WORD_WIDTH).max(1);
    let mut parts: Vec<_> =
        columns.chunks(per_block).map(|block| table(pupils, block, width)).collect();

    let key = State::ALL.map(|state| format!("{} {}", sign(state), state.name()));
    parts.push(
        joined(key, "   ")
            + "\nLearned is spelled at the first try. Found is won in hangman with no help.",
    );
    parts.push(legend(&columns, list.words.len(), width));
    joined(parts, "\n\n")
}

/// Each row is a pupil, with how many words of the whole list they have learned.
fn table(pupils: &[Pupil], columns: &[Column], width: usize) -> String {
    let numbers: Vec<_> = columns.iter().map(|column| format!("{:2}", column.number)).collect();
    let titles: Vec<_> = ["Player"]
        .into_iter()
        .chain(numbers.iter().map(String::as_str))
        .chain(["Learned"])
        .collect();
    let row = |pupil: &Pupil| {
        let signs = columns.iter().map(|column| sign(pupil.mark(column.word).state));
        [pupil.name.clone()]
            .into_iter()
            .chain(signs)
            .chain([grouped(pupil.count(State::Learned))])
            .collect::<Vec<_>>()
    };
    Table::new(&titles, pupils.iter().map(row)).draw(Some(width))
}

fn sign(state: State) -> String {
    match state {
        State::Learned => style::good("+").to_string(),
        State::Found => "o".into(),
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
