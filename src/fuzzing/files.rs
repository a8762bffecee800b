//! What must hold for any file.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::files::{self, ReadOptions, Readings};
use crate::text::is_control;

/// However a file is read, every entry has a letter to guess, every note is safe to show, every
/// pair has both halves, and every row of a roster has a cell for each field.
pub fn word_list(bytes: &[u8]) {
    const COLUMNS: [&str; 5] =
        ["word", "word,clue", "category,word,level", "word,word", "clue,word"];
    let columns = COLUMNS[bytes.len() % COLUMNS.len()].parse().ok();
    let separator = [None, Some(" "), Some("é")][bytes.len() % 3].map(str::to_owned);
    for (columns, separator) in [(None, None), (columns, separator)] {
        let options = ReadOptions { columns, separator, ..ReadOptions::default() };
        let Readings { list, pairs, roster } = files::readings(bytes, &options);
        for entry in list.iter().flat_map(|list| list.entries()) {
            assert!(entry.word.contains(char::is_alphabetic));
            assert!(!entry.word.contains(char::is_control));
            assert!(!entry.spelling.is_empty());
            for note in [entry.clue, entry.category].into_iter().flatten() {
                assert!(!note.is_empty() && !note.contains(is_control), "{note:?}");
            }
        }
        assert!(pairs.iter().all(|(key, translation)| !key.is_empty() && !translation.is_empty()));
        if let Some(roster) = roster {
            assert!(roster.rows.iter().all(|row| row.cells.len() == roster.fields.len()));
            assert!(roster.rows.is_sorted_by_key(|row| row.line));
        }
    }
}

/// The same holds for a spreadsheet of any kind whose rows are `xml`, or records in an `.xls` file.
/// Random bytes would never pass an archive's checksums.
pub fn sheet(xml: &[u8]) {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, target| {
        let link = format!(r#"<Relationship Id="a" Type="{KINDS}/{kind}" Target="{target}"/>"#);
        format!("<Relationships>{link}</Relationships>").into_bytes()
    };
    let workbook = format!(r#"<workbook xmlns:r="{KINDS}"><sheet name="A" r:id="a"/></workbook>"#);
    word_list(&archive(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", workbook.into_bytes()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml")),
        ("xl/sharedStrings.xml", b"<sst><si><t>otter</t></si></sst>".to_vec()),
        ("xl/worksheets/a.xml", [b"<worksheet><sheetData>", xml, b"</sheetData>"].concat()),
    ]));
    word_list(&archive(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet".to_vec()),
        ("content.xml", [b"<table:table>", xml, b"</table:table>"].concat()),
    ]));
    let mut old = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    old.create_stream("Workbook").unwrap().write_all(xml).unwrap();
    word_list(old.into_inner().get_ref());
}

fn archive(parts: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in parts {
        archive.start_file(*name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The checks of this file, for the quick seeded run.
#[cfg(test)]
pub(super) const CHECKS: &[fn(&[u8])] = &[word_list];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Dice;

    const LISTS: [&str; 12] = [
        "# language: es\nAnimals:\n1. otter - a river animal\n2. niño (a child)\n[Trees]\n• elm",
        "word,clue,level\notter,\"lives in\nrivers\",1\nelm,a tree,3\n",
        "Short\tLong\nfox\tviolin\n\tharbor\n",
        "Pets: otter, fox, owl\nWoods: elm, oak\n",
        "3\notter/SM\nmaple/S\nviolin 77",
        "#separator:tab\n#html:true\n#deck column:1\nWild\t<b>otter</b>\ta&nbsp;swimmer",
        "Class 3B\n\nStudent,Age\n\"Reed, Ann\",n/a\nTotal,2",
        "My list\n====\n```\n**fig** (n.) — {{c1::a {{c2::b::c}}}} # d\n```\nName: __",
        "pirate => english\n'ahoy' => 'hello',\nme    my",
        r#"{"easy": {"Pets": [{"word": "otter", "hints": ["a", "b"]}, "fox"]}, "elm": "tree"}"#,
        "words = [('otter', 1), {name: 'elm',},] // mine",
        "<kvtml title='A'><e><o l='es'>oso</o><t>a &amp; b</t></e></kvtml>",
    ];

    const SHEETS: [&str; 2] = [
        r#"<row r="2"><c r="B2" t="s"><v>0</v></c><c t="inlineStr"><is><t>a</t></is></c><c><v>7</v></c></row>"#,
        "<table:table-row table:number-rows-repeated='2'><table:table-cell \
         table:number-columns-repeated='3'><text:p>elm</text:p></table:table-cell></table:table-row>",
    ];

    /// One of `seeds`, with a few stretches replaced by any byte or by a stretch of another.
    fn mutant(seeds: &[&str], dice: &mut Dice) -> Vec<u8> {
        let mut below = |limit: usize| dice.up_to(limit as u64 - 1) as usize;
        let mut bytes = seeds[below(seeds.len())].as_bytes().to_vec();
        for _ in 0..below(5) {
            let other = seeds[below(seeds.len())].as_bytes();
            let from = below(other.len());
            let patch = match below(4) {
                0 => vec![below(256) as u8],
                _ => other[from..other.len().min(from + below(12))].to_vec(),
            };
            let at = below(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + below(8)), patch);
        }
        bytes
    }

    #[test]
    fn no_damage_to_a_list_makes_a_reader_panic() {
        let mut dice = Dice::seeded(1);
        (0..2000).for_each(|_| word_list(&mutant(&LISTS, &mut dice)));
        (0..300).for_each(|_| sheet(&mutant(&SHEETS, &mut dice)));
    }
}
