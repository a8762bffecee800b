//! Makes an Excel file safe for calamine to open.
//!
//! calamine sets no limit on what it unpacks, and it copies shared text for each use. A small file
//! could so claim gigabytes, and running out of memory there would end the program. So
//! would calamine's panics at some damaged records.

use std::io::{self, Cursor, Read};
use std::iter;
use std::ops::Range;

use foldhash::HashSet;
use memchr::memmem;
use zip::ZipArchive;

use super::sheet::damaged;
use crate::files::report::{FileProblem, MAX_FILE_BYTES};
use crate::monitor::{Monitor, check};

/// The most bytes in the styles of an `.xlsx` file. Excel's own limit of 65,490 styles is within it.
const MAX_STYLES_BYTES: usize = 16 << 20;

/// About what calamine spends on one style, besides its texts, and the most for all of them.
const BYTES_FOR_A_STYLE: usize = 500;
const MAX_STYLES_MEMORY: usize = 256 << 20;

/// The kinds of record in an `.xls` file that hold the shared strings, and that use one.
const SHARED_STRINGS: u16 = 0xFC;
const CONTINUATION: u16 = 0x3C;
const STRING_CELL: u16 = 0xFD;

/// The kinds of record that say where a sheet begins, that begin one, and that hold a formula.
const SHEET_PLACE: u16 = 0x85;
const BEGINNING: u16 = 0x809;
const FORMULA: u16 = 0x06;

/// Merged cells, names, links to sheets and shared formulas, which no list needs.
const NEEDLESS: [u16; 5] = [0xE5, 0x18, 0x17, 0x4BC, 0x221];

/// Unpacks every part once, since an archive can lie about their sizes.
pub(super) fn check_archive(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    monitor: &dyn Monitor,
) -> Result<(), FileProblem> {
    let mut room = MAX_FILE_BYTES as u64;
    for index in 0..archive.len() {
        check(monitor)?;
        let part = archive.by_index(index).map_err(damaged)?;
        let is_styles = part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml");
        let mut part = part.take(room + 1);
        let size = if is_styles {
            let mut styles = Vec::new();
            part.read_to_end(&mut styles).map_err(damaged)?;
            check_styles(&styles)?;
            styles.len() as u64
        } else {
            io::copy(&mut part, &mut io::sink()).map_err(damaged)?
        };
        room = room.checked_sub(size).ok_or(FileProblem::TooLarge)?;
    }
    Ok(())
}

/// Each style gets its own copy of a font's name and of a number format.
fn check_styles(xml: &[u8]) -> Result<(), FileProblem> {
    let count = memmem::find_iter(xml, "<xf").chain(memmem::find_iter(xml, ":xf")).count();
    let longest_tag = xml.split(|&byte| byte == b'<').map(<[u8]>::len).max().unwrap_or(0);
    let memory = count.saturating_mul(BYTES_FOR_A_STYLE + 2 * longest_tag);
    if xml.len() > MAX_STYLES_BYTES || memory > MAX_STYLES_MEMORY {
        return Err(FileProblem::TooLarge);
    }
    Ok(())
}

/// Adds up the shared strings that the cells of an `.xls` file's workbook `stream` use.
pub(super) fn check_stream(stream: &[u8]) -> Result<(), FileProblem> {
    let table = records(stream).skip_while(|&(kind, _)| kind != SHARED_STRINGS);
    let pieces = table.take_while(|&(kind, _)| matches!(kind, SHARED_STRINGS | CONTINUATION));
    let mut lengths = Vec::new();
    // A table that is cut short is for calamine to refuse.
    let _ = measure_strings(pieces.map(|(_, data)| data), &mut lengths);
    let length = |(_, cell): (u16, &[u8])| {
        let index = u32::from_le_bytes(*cell.get(6..)?.first_chunk()?);
        lengths.get(index as usize).map(|&length| u64::from(length))
    };
    let cells = records(stream).filter(|&(kind, _)| kind == STRING_CELL);
    let total: u64 = cells.filter_map(length).sum();
    if total > MAX_FILE_BYTES as u64 { Err(FileProblem::TooLarge) } else { Ok(()) }
}

/// Blanks what a list does not need of a workbook `stream`, and calamine does not check. Formulas
/// keep their results, and every record keeps its place.
pub(super) fn blank_needless_records(stream: &mut [u8]) -> Result<(), FileProblem> {
    /// Where a formula's record gives the length of the formula itself.
    const FORMULA_LENGTH: Range<usize> = 20..22;
    let (mut sheets, mut beginnings, mut at) = (Vec::new(), HashSet::default(), 0);
    loop {
        let Some((kind, data)) = records(&stream[at..]).next() else { break };
        let len = 4 + data.len();
        match kind {
            SHEET_PLACE => sheets.extend(data.first_chunk().map(|&it| u32::from_le_bytes(it))),
            BEGINNING => _ = beginnings.insert(at as u32),
            FORMULA if data.len() >= FORMULA_LENGTH.end => stream[at + 4..][FORMULA_LENGTH].fill(0),
            _ if NEEDLESS.contains(&kind) => stream[at..at + 2].fill(0xFF),
            _ => {}
        }
        at += len;
    }
    // A sheet that began anywhere else would have records that were not seen here.
    let are_sheets_in_place = sheets.iter().all(|sheet| beginnings.remove(sheet));
    if are_sheets_in_place { Ok(()) } else { Err(damaged("a sheet is out of place")) }
}

/// The kind and the data of each record.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    iter::from_fn(move || {
        let (kind, len) = (take_u16(&mut stream)?, take_u16(&mut stream)?);
        Some((kind, stream.split_off(..usize::from(len))?))
    })
}

/// Notes the number of characters in each shared string, as section 2.5.293 of MS-XLS lays them out.
fn measure_strings<'a>(
    mut pieces: impl Iterator<Item = &'a [u8]>,
    lengths: &mut Vec<u16>,
) -> Option<()> {
    const WIDE: u8 = 1;
    const HAS_PHONETICS: u8 = 4;
    const HAS_FONTS: u8 = 8;
    let mut data = pieces.next()?.get(8..)?;
    loop {
        if data.is_empty() {
            data = pieces.next()?;
        }
        let length = take_u16(&mut data)?;
        let mut flags = *data.split_off_first()?;
        lengths.push(length);
        let mut trailing = 0_usize;
        if flags & HAS_FONTS != 0 {
            trailing = 4 * usize::from(take_u16(&mut data)?);
        }
        if flags & HAS_PHONETICS != 0 {
            let size = u32::from_le_bytes(*data.split_off(..4)?.first_chunk()?);
            trailing = trailing.saturating_add(size as usize);
        }
        // Characters that go on in the next piece begin there with flags of their own.
        let mut left = usize::from(length);
        let width = |flags: u8| 1 + usize::from(flags & WIDE);
        while left * width(flags) > data.len() {
            left -= data.len() / width(flags);
            data = pieces.next()?;
            flags = *data.split_off_first()?;
        }
        trailing = trailing.saturating_add(left * width(flags));
        while trailing > data.len() {
            trailing -= data.len();
            data = pieces.next()?;
        }
        data = &data[trailing..];
    }
}

fn take_u16(bytes: &mut &[u8]) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.split_off(..2)?.first_chunk()?))
}
