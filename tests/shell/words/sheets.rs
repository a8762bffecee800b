//! Spreadsheets, ordinary and hostile.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::cases::{run, shown};

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn compound_file(stream: &str, bytes: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream(stream).unwrap().write_all(bytes).unwrap();
    file.into_inner().into_inner()
}

/// An `.xls` file of one sheet, whose `cells` each give a row, a column and one of the `strings`.
fn xls(strings: &[&str], cells: &[[u16; 3]]) -> Vec<u8> {
    let record = |kind: u16, data: &[u8]| {
        [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
    };
    let start = |kind: u8| record(0x809, &[&[0, 6, kind, 0][..], &[0; 12]].concat());
    let end = record(0xA, &[]);
    let mut table = [(strings.len() as u32).to_le_bytes(); 2].concat();
    for string in strings {
        table.extend([&(string.len() as u16).to_le_bytes(), &[0][..], string.as_bytes()].concat());
    }
    let head = |sheet_at: u32| {
        let sheet = record(0x85, &[&sheet_at.to_le_bytes()[..], &[0, 0, 1, 0, b'A']].concat());
        [start(5), sheet, record(0xFC, &table), end.clone()].concat()
    };
    let mut stream = [head(head(0).len() as u32), start(0x10)].concat();
    for &[row, column, string] in cells {
        stream.extend(record(0xFD, &[row, column, 0, string, 0].map(u16::to_le_bytes).concat()));
    }
    compound_file("Workbook", &[stream, end].concat())
}

/// A workbook whose sheets, One and Two, have these rows and share one string.
fn xlsx(first: &str, second: &str, shared: &str) -> Vec<u8> {
    workbook("visible", first, second, shared, "General")
}

/// The same, with the `state` of the first sheet and the number `format` of every cell.
fn workbook(state: &str, first: &str, second: &str, shared: &str, format: &str) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id, kind, target| {
        format!(r#"<Relationship Id="{id}" Type="{KINDS}/{kind}" Target="{target}"/>"#)
    };
    let links = |links: &[String]| format!("<Relationships>{}</Relationships>", links.concat());
    let sheet = |rows| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let workbook = format!(
        r#"<workbook xmlns:r="{KINDS}"><sheets>
        <sheet name="One" state="{state}" r:id="a"/><sheet name="Two" r:id="b"/></sheets></workbook>"#
    );
    let sheets =
        [link("a", "worksheet", "worksheets/a.xml"), link("b", "worksheet", "worksheets/b.xml")];
    let styles = match format.parse::<u8>() {
        Ok(id @ 1..) => {
            format!("<styleSheet><cellXfs><xf numFmtId='{id}'/></cellXfs></styleSheet>")
        }
        _ => format!(
            "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='{format}'/></numFmts>\
             <cellXfs><xf numFmtId='164'/></cellXfs></styleSheet>"
        ),
    };
    archive(&[
        ("xl/styles.xml", &styles),
        ("_rels/.rels", &links(&[link("w", "officeDocument", "xl/workbook.xml")])),
        ("xl/workbook.xml", &workbook),
        ("xl/_rels/workbook.xml.rels", &links(&sheets)),
        ("xl/sharedStrings.xml", &format!("<sst><si><t>{shared}</t></si></sst>")),
        ("xl/worksheets/a.xml", &sheet(first)),
        ("xl/worksheets/b.xml", &sheet(second)),
    ])
}

/// Rows of a workbook, from cells such as `("B2", "otter")`.
fn cells(cells: &[(&str, &str)]) -> String {
    let cell = |(place, text): &(_, _)| {
        format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
    };
    format!("<row>{}</row>", cells.iter().map(cell).collect::<String>())
}

const HIDDEN_SHEET: &str = r#"<style:style style:name="ta1">
    <style:table-properties table:display="false"/></style:style>
    <table:table table:style-name="ta1"><table:table-row>
    <table:table-cell>secret</table:table-cell></table:table-row></table:table>"#;

/// A spreadsheet, after a hidden sheet, from its rows, in which `<r>` is a row, `<c>` a cell and `times` a repeat.
fn ods(rows: &str) -> Vec<u8> {
    let rows = [
        ("<r times", "<r table:number-rows-repeated"),
        ("<c times", "<c table:number-columns-repeated"),
        ("<r", "<table:table-row"),
        ("</r", "</table:table-row"),
        ("<c", "<table:table-cell"),
        ("</c", "</table:table-cell"),
    ]
    .iter()
    .fold(rows.to_owned(), |rows, (short, long)| rows.replace(short, long));
    archive(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", &format!("<x>{HIDDEN_SHEET}<table:table>{rows}</table:table></x>")),
    ])
}

#[test]
fn a_sheet_is_read_like_any_table() {
    let workbook = cells(&[
        ("B2", "Clue"),
        ("C2", "Word"),
        ("B3", "swims\n&amp; dives"),
        ("C3", "otter"),
        ("C9", "42"),
    ]);
    let spreadsheet = r#"<r><c times="1024"/></r><r><c/><c>Clue</c><c>Word</c></r>
        <r><c/><c><text:p>swims</text:p><text:p>&amp;<text:s/>dives</text:p></c>
        <c><office:annotation><text:p>a note</text:p></office:annotation>otter</c></r>
        <r times="5"><c/></r><r><c times="2"/><c>42</c></r><r times="1048000"><c times="1024"/></r>"#;
    let old = xls(
        &["Clue", "Word", "swims & dives", "otter", "42"],
        &[[1, 1, 0], [1, 2, 1], [2, 1, 2], [2, 2, 3], [8, 2, 4]],
    );
    for bytes in [xlsx("", &workbook, ""), ods(spreadsheet), old] {
        let run = run(bytes, &[]);
        assert_eq!(shown(&run), "OTTER {swims & dives}");
        assert_eq!(run.err, "warning: list:9: skipped: a word needs at least one letter\n");
    }
}

#[test]
fn a_sheet_may_have_a_title_and_headings() {
    let rows = [("A1", "My list"), ("A3", "Week 1"), ("A4", "#tbt"), ("A5", "\"Hi\", you")];
    let run = run(xlsx(&cells(&rows), "", ""), &[]);
    assert_eq!(shown(&run), "#TBT @Week 1 / \"HI\", YOU @Week 1");
}

#[test]
fn a_sheet_that_is_left_out_is_mentioned() {
    let run = run(xlsx(&cells(&[("A1", "fig, plum, pear")]), &cells(&[("A1", "elm")]), ""), &[]);
    assert_eq!(shown(&run), "FIG, PLUM, PEAR");
    assert!(run.err.contains("only the sheet 'One' is read"));
}

#[test]
fn a_cell_in_the_far_corner_costs_nothing() {
    let bytes = xlsx(&cells(&[("A1", "fig"), ("A2", "plum"), ("XFD1048576", "7")]), "", "");
    assert_eq!(shown(&run(bytes, &[])), "FIG / PLUM");
}

#[test]
fn a_small_sheet_cannot_claim_much_memory() {
    let long = "x".repeat(1 << 20);
    for bytes in [
        ods(&format!(r#"<r times="99999999999"><c>{long}</c></r>"#)),
        ods(&format!(r#"<r><c times="99999999999">{long}</c></r>"#)),
        ods(r#"<r times="1000000"><c times="16000"/><c>x</c></r>"#),
        xlsx(&format!("<row>{}</row>", r#"<c t="s"><v>0</v></c>"#.repeat(1000)), "", &long),
        xlsx(&" ".repeat(65 << 20), "", ""),
        archive(&[("xl/workbook.xml", ""), ("xl/styles.xml", &"<xf/>".repeat(1 << 20))]),
        xls(&["fig"], &[[0, 0, 0], [65_535, 255, 0]]),
        xls(&[&long[..8000]], &[[0, 0, 0]; 10_000]),
    ] {
        run(bytes, &[]).fails(1, "too large");
    }
}

#[test]
fn a_document_is_named_with_how_to_save_it() {
    for bytes in [archive(&[("word/document.xml", "fig")]), compound_file("WordDocument", b"fig")] {
        run(bytes, &[]).fails(1, "a Word document; use File, Save As");
    }
    run(archive(&[("fig.txt", "fig")]), &[]).fails(1, "binary");
}

#[test]
fn a_damaged_record_that_no_list_needs_does_no_harm() {
    let mut bytes = xls(&["fig", "elm"], &[[9, 0, 0], [10, 0, 1]]);
    // The first cell becomes a record that claims nine merged ranges, and holds one.
    let cell = bytes.windows(6).position(|it| it == [0xFD, 0, 10, 0, 9, 0]).unwrap();
    bytes[cell] = 0xE5;
    assert_eq!(shown(&run(bytes, &[]).succeeds()), "ELM");
}

#[test]
fn rows_out_of_order_are_refused() {
    run(xlsx(&cells(&[("A2", "otter"), ("A1", "maple")]), "", ""), &[]).fails(1, "out of order");
}

#[test]
fn hidden_sheets_drawings_and_errors_are_not_entries() {
    let rows = cells(&[("A1", "otter"), ("A2", "maple")])
        + r#"<row><c r="A3" t="e"><f>NA()</f><v>#N/A</v></c></row>"#;
    let spreadsheet = r#"<table:shapes><draw:frame><table:table/></draw:frame></table:shapes>
        <r><c><text:p>otter</text:p></c><c><draw:frame><svg:desc>A chart</svg:desc></draw:frame></c></r>
        <r><c><text:p>maple</text:p><draw:custom-shape><text:p>Print me</text:p></draw:custom-shape></c></r>
        <r><c calcext:value-type="error"><text:p>#N/A</text:p></c></r>"#;
    for bytes in [workbook("hidden", &cells(&[("A1", "secret")]), &rows, "", ""), ods(spreadsheet)]
    {
        assert_eq!(shown(&run(bytes, &[]).succeeds()), "OTTER / MAPLE");
    }
}

#[test]
fn a_cell_gives_its_value_whatever_its_format() {
    for (number, format, kind, attribute, expected) in [
        ("46086", "mmm d", "date", "date-value='2026-03-05'", "2026-03-05"),
        ("46086.75", "22", "date", "date-value='2026-03-05T18:00:00'", "2026-03-05 18:00"),
        ("0.5", "h:mm AM/PM", "time", "time-value='PT12H00M00S'", "12:00"),
        ("0.5", "# ?/8", "float", "value='0.5'", "0.5"),
        ("0.5", "0%", "percentage", "value='0.5'", "0.5"),
        ("12345678901", "#,##0", "float", "value='12345678901'", "12345678901"),
        ("0.30000000000000004", "General", "float", "value='0.3'", "0.3"),
    ] {
        let rows = cells(&[("A1", "clue"), ("B1", "word")])
            + &format!(
                r#"<row><c r="A2" s="0"><v>{number}</v></c><c r="B2" t="s"><v>0</v></c></row>"#
            );
        let spreadsheet = format!(
            "<r><c>clue</c><c>word</c></r>\
             <r><c office:value-type='{kind}' office:{attribute}>shown</c><c>otter</c></r>"
        );
        for bytes in [workbook("visible", &rows, "", "otter", format), ods(&spreadsheet)] {
            assert_eq!(shown(&run(bytes, &[])), format!("OTTER {{{expected}}}"), "{format}");
        }
    }
}
