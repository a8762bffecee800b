//! Draws the README's picture from Parlor's own colored output.

use std::fmt::Write;

use vt100::{Cell, Color};

use crate::support::{Home, assert_golden, emulator, project_file};

const GAME: &str = "mastermind\nred red green green\nbyop\nhint\n";
const COLUMNS: u16 = 80;
const PEG_CELLS: usize = 3;
const CELL_WIDTH: u16 = 9;
const CELL_HEIGHT: u16 = 20;
const MARGIN: u16 = 16;

#[test]
fn golden_picture_shows_a_real_game() {
    let home = Home::new();
    let run = |script: &str, color| {
        home.run(&["--no-save", "--seed", "12", "--color", color], script).succeeds()
    };
    // After two guesses of our own, follow the coach to the end.
    let mut script = GAME.to_owned();
    let mut moves = GAME.replace("hint\n", "");
    while !run(&moves, "never").out.contains("Correct!") {
        let hint = run(&format!("{moves}hint\n"), "never").after("Hint: ")[0].to_owned() + "\n";
        script += &hint;
        moves += &hint;
    }

    let output = run(&script, "always").out;
    let mut terminal = emulator(60, COLUMNS);
    terminal.process(output.replace('\n', "\r\n").as_bytes());
    assert_golden(&project_file("docs/mastermind.svg"), &svg(terminal.screen()));
}

fn svg(screen: &vt100::Screen) -> String {
    let rows = screen.cursor_position().0;
    let (width, height) = (COLUMNS * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
         font-family='DejaVu Sans Mono, Menlo, Consolas, monospace' font-size='15' xml:space='preserve'>\n\
         <rect width='100%' height='100%' rx='8' fill='#0a0a0c'/>\n"
    );
    for row in 0..rows {
        let cells: Vec<_> = (0..COLUMNS).filter_map(|column| screen.cell(row, column)).collect();
        let style = |cell: &Cell| (cell.fgcolor(), cell.bgcolor(), cell.bold());
        let (mut x, y) = (MARGIN, MARGIN + row * CELL_HEIGHT);
        let runs = cells.chunk_by(|a, b| style(a) == style(b));
        // Neighboring pegs of one color are still two pegs.
        let longest =
            |run: &[&Cell]| if run[0].bgcolor() == Color::Default { run.len() } else { PEG_CELLS };
        for run in runs.flat_map(|run| run.chunks(longest(run))) {
            let (ink, paper, is_bold) = style(run[0]);
            let width = run.len() as u16 * CELL_WIDTH;
            if paper != Color::Default {
                let (x, width, height, fill) = (x + 2, width - 4, CELL_HEIGHT - 2, hex(paper));
                writeln!(
                    svg,
                    "<rect x='{x}' y='{}' width='{width}' height='{height}' rx='4' fill='{fill}'/>",
                    y + 1
                )
                .unwrap();
            }
            let text: String = run.iter().map(|cell| cell.contents()).collect();
            let text = text.trim_end().replace('&', "&amp;").replace('<', "&lt;");
            if !text.is_empty() {
                let weight = if is_bold { " font-weight='bold'" } else { "" };
                writeln!(
                    svg,
                    "<text x='{x}' y='{}' fill='{}'{weight}>{text}</text>",
                    y + 15,
                    hex(ink)
                )
                .unwrap();
            }
            x += width;
        }
    }
    svg + "</svg>\n"
}

fn hex(color: Color) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let (red, green, blue) = match color {
        Color::Idx(cube @ 16..=231) => {
            (level((cube - 16) / 36), level((cube - 16) / 6 % 6), level((cube - 16) % 6))
        }
        Color::Default => (0xdd, 0xe1, 0xe6),
        other => panic!("the picture has no shade for {other:?}"),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
