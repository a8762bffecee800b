//! Opens a file, and loads it whole within the limit.

use std::io::Read;
use std::path::Path;

use super::decode::{CHUNK_BYTES, Decoded, SNIFFED_BYTES, decode, may_be_text};
use crate::files::options::EncodingName;
use crate::files::report::{FileError, FileProblem, MAX_FILE_BYTES};
use crate::monitor::Monitor;
use crate::monitor::file::WatchedFile;

/// All that a file holds.
pub(crate) enum Source<'a> {
    Text(Decoded<'a>),
    /// A ZIP archive, as `.xlsx`, `.ods` and `.docx` files are.
    Archive(Vec<u8>),
    /// Microsoft's older container, which `.xls` and `.doc` files are.
    Compound(Vec<u8>),
}

impl<'a> Source<'a> {
    pub(crate) fn of_text(text: &'a str) -> Result<Self, FileProblem> {
        if text.len() > MAX_FILE_BYTES {
            return Err(FileProblem::TooLarge);
        }
        Ok(Self::Text(Decoded::utf8(text)))
    }

    /// Reads the file at `path`, and gives up waiting for input when `monitor` cancels.
    pub(crate) fn load(
        path: &Path,
        encoding: Option<EncodingName>,
        monitor: &dyn Monitor,
    ) -> Result<Self, FileProblem> {
        let file = open(path, monitor)?;
        let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
        Self::read(file, size, encoding, monitor)
    }

    /// Reads all of `file`, which claims to have `size` bytes. A pipe or a device claims none.
    pub(crate) fn read(
        mut file: impl Read,
        size: usize,
        encoding: Option<EncodingName>,
        monitor: &dyn Monitor,
    ) -> Result<Self, FileProblem> {
        if size > MAX_FILE_BYTES {
            return Err(FileProblem::TooLarge);
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size)?;
        let mut has_more = read_more(&mut file, SNIFFED_BYTES, &mut bytes)?;
        let is_archive = bytes.starts_with(b"PK\x03\x04");
        let is_compound = bytes.starts_with(b"\xD0\xCF\x11\xE0");
        if !is_archive && !is_compound && !may_be_text(&bytes, encoding) {
            return Err(FileProblem::Binary);
        }
        while has_more {
            has_more = read_more(&mut file, CHUNK_BYTES, &mut bytes)?;
        }
        if is_archive {
            Ok(Self::Archive(bytes))
        } else if is_compound {
            Ok(Self::Compound(bytes))
        } else {
            decode(bytes, encoding, monitor).map(Self::Text)
        }
    }
}

/// Appends `count` bytes, and returns whether the file had that many.
fn read_more(file: &mut impl Read, count: usize, bytes: &mut Vec<u8>) -> Result<bool, FileProblem> {
    let read = file.take(count as u64).read_to_end(bytes)?;
    if bytes.len() > MAX_FILE_BYTES { Err(FileProblem::TooLarge) } else { Ok(read == count) }
}

/// Opens a file that may be of any size and hold any bytes. Reads fail once `monitor` cancels.
pub(crate) fn open_watched<'a>(
    path: &Path,
    monitor: &'a dyn Monitor,
) -> Result<impl Read + use<'a>, FileError> {
    open(path, monitor).map_err(|problem| problem.in_file(path.display()))
}

fn open<'a>(path: &Path, monitor: &'a dyn Monitor) -> Result<WatchedFile<'a>, FileProblem> {
    if path.is_dir() { Err(FileProblem::Directory) } else { Ok(WatchedFile::open(path, monitor)?) }
}
