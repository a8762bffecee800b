//! Tables that fit the screen.

use textwrap::core::display_width;

use super::layout::{Align, padded};
use super::{joined, style};

const WIDE_GAP: &str = "  ";
const NARROW_GAP: &str = " ";
/// However little room is left, a name in the first column keeps this much of it.
const NARROWEST_NAME: usize = 6;

/// Rows of text under titles.
///
/// To fit a narrow screen, it drops its spare columns, then narrows its gaps, and then shortens the
/// names in its first column. If even that is too wide, each row becomes a phrase.
pub(crate) struct Table<'a> {
    titles: &'a [&'a str],
    rows: Vec<Vec<String>>,
    text_columns: &'a [&'a str],
    spare_columns: &'a [&'a str],
}

#[derive(Clone, Copy)]
struct Column {
    index: usize,
    width: usize,
}

impl<'a> Table<'a> {
    /// Each row has a cell for each title. The first is a name, and the rest are figures.
    pub(crate) fn new(
        titles: &'a [&'a str],
        rows: impl IntoIterator<Item: Into<Vec<String>>>,
    ) -> Self {
        let rows = rows.into_iter().map(Into::into).collect();
        Self { titles, rows, text_columns: &[], spare_columns: &[] }
    }

    /// Names the columns that hold text, which lines up on the left.
    pub(crate) fn with_text_in(self, text_columns: &'a [&'a str]) -> Self {
        Self { text_columns, ..self }
    }

    /// Names the columns that a narrow screen can do without, the least needed first.
    pub(crate) fn sparing(self, spare_columns: &'a [&'a str]) -> Self {
        Self { spare_columns, ..self }
    }

    /// `screen_width` is `None` where any width will do.
    pub(crate) fn draw(&self, screen_width: Option<usize>) -> String {
        let screen = screen_width.unwrap_or(usize::MAX);
        let mut columns: Vec<_> = (0..self.titles.len()).map(|index| self.column(index)).collect();
        for spare in self.spare_columns {
            if total_width(&columns, WIDE_GAP) > screen {
                columns.retain(|column| self.titles[column.index] != *spare);
            }
        }
        if total_width(&columns, WIDE_GAP) <= screen {
            return self.lines(&columns, WIDE_GAP);
        }

        let excess = total_width(&columns, NARROW_GAP).saturating_sub(screen);
        match columns.first_mut() {
            Some(names) if excess == 0 || names.width >= NARROWEST_NAME + excess => {
                names.width -= excess;
                self.lines(&columns, NARROW_GAP)
            }
            _ => joined(self.rows.iter().map(|row| self.phrase(row)), "\n"),
        }
    }

    fn column(&self, index: usize) -> Column {
        let cells = self.rows.iter().map(|row| display_width(&row[index]));
        Column { index, width: cells.fold(display_width(self.titles[index]), usize::max) }
    }

    fn lines(&self, columns: &[Column], gap: &str) -> String {
        let line = |row: &[String]| {
            let cell = |&Column { index, width }: &Column| {
                let is_text = index == 0 || self.text_columns.contains(&self.titles[index]);
                let align = if is_text { Align::Left } else { Align::Right };
                padded(&shortened(&row[index], width), width, align)
            };
            joined(columns.iter().map(cell), gap).trim_end().to_owned()
        };
        let titles: Vec<_> = self.titles.iter().map(|&title| title.to_owned()).collect();
        let head = style::strong(&line(&titles)).to_string();
        joined([head].into_iter().chain(self.rows.iter().map(|row| line(row))), "\n")
    }

    fn phrase(&self, row: &[String]) -> String {
        let facts = self.titles.iter().zip(row).skip(1);
        let facts = facts.map(|(title, cell)| format!("{} {cell}", title.to_lowercase()));
        format!("{}\n  {}", style::strong(&row[0]), joined(facts, ", "))
    }
}

fn total_width(columns: &[Column], gap: &str) -> usize {
    let cells: usize = columns.iter().map(|column| column.width).sum();
    cells + gap.len() * columns.len().saturating_sub(1)
}

/// `name` in at most `width` columns. The cut is in the middle, since either end may tell two apart.
fn shortened(name: &str, width: usize) -> String {
    if display_width(name) <= width {
        return name.into();
    }
    let cuts = || name.char_indices().map(|(at, _)| name.split_at(at));
    let fits = |text: &str, room| display_width(text) <= room;
    let end = cuts().map(|(_, end)| end).find(|end| fits(end, width / 3)).unwrap_or_default();
    let room = width - display_width(end) - 1;
    let start = cuts().map(|(start, _)| start).take_while(|start| fits(start, room)).last();
    format!("{}…{end}", start.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::style::Palette;

    #[test]
    fn columns_line_up_in_any_script() {
        Palette::Plain.install();
        let rows = [["山田太郎", "12"], ["Zoe\u{308}", "3"]].map(|row| row.map(String::from));
        let table = Table::new(&["Player", "Won"], rows);
        assert_eq!(table.draw(None), "Player    Won\n山田太郎   12\nZoe\u{308}         3");
    }

    #[test]
    fn a_table_drops_only_as_many_spare_columns_as_it_must() {
        Palette::Plain.install();
        let table = Table::new(&["Id", "Game", "Took"], [["1", "guess", "5s"].map(String::from)])
            .with_text_in(&["Game", "Took"])
            .sparing(&["Took", "Id"]);
        assert_eq!(table.draw(Some(15)), "Id  Game   Took\n1   guess  5s");
        assert_eq!(table.draw(Some(14)), "Id  Game\n1   guess");
        assert_eq!(table.draw(Some(5)), "Game\nguess");
    }

    #[test]
    fn gaps_narrow_then_names_are_cut_and_then_rows_become_phrases() {
        Palette::Plain.install();
        let on = |name: &str, width| {
            Table::new(&["Who", "Won"], [[name.into(), "7".into()]]).draw(Some(width))
        };
        assert_eq!(on("Ada Lovelace", 17), "Who           Won\nAda Lovelace    7");
        assert_eq!(on("Ada Lovelace", 16), "Who          Won\nAda Lovelace   7");
        assert_eq!(on("Ada Lovelace", 13), "Who       Won\nAda L…ace   7");
        assert_eq!(on("山田太郎左衛門", 12), "Who      Won\n山田…門    7");
        assert_eq!(on("Ada Lovelace", 9), "Ada Lovelace\n  won 7");
    }
}
