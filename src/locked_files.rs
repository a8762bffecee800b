//! Tells when two names lead to one file, and keeps all but SQLite from opening the store's files.
//!
//! On Unix, closing any descriptor of a file drops all the locks that the process holds on it. Other
//! Parlors would then take this one for gone, and what they save could be lost. The locks belong to
//! the whole process, so this list does too.

use std::io;
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

fn reserved() -> MutexGuard<'static, Vec<PathBuf>> {
    static RESERVED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    RESERVED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sets `file` aside for SQLite, for the rest of the run.
pub(crate) fn reserve(file: &Path) {
    reserved().push(path::absolute(file).unwrap_or_else(|_| file.into()));
}

/// Fails if `path` leads to a reserved file, by any name. Call this before opening a user's path.
pub(crate) fn check(path: &Path) -> io::Result<()> {
    if reserved().iter().any(|file| is_same_file(file, path)) {
        return Err(io::Error::other("it is part of the store that holds Parlor's records"));
    }
    Ok(())
}

/// Whether two paths lead to one regular file, or would if it existed.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    match (Identity::of_path(a), Identity::of_path(b)) {
        (Some(a), Some(b)) => a == b,
        _ => !a.exists() && place(a).is_some_and(|a| Some(a) == place(b)),
    }
}

/// Whether `path` leads to the regular file that standard input reads.
pub(crate) fn is_standard_input(path: &Path) -> bool {
    Identity::of_path(path).is_some_and(|file| Some(file) == Identity::of_stream(io::stdin()))
}

/// Whether what Parlor prints goes to the regular file at `path`. Reading it might never end.
pub(crate) fn is_output(path: &Path) -> bool {
    Identity::of_path(path).is_some_and(|file| file.is_output())
}

/// Like [`is_output`], for the file that standard input reads.
pub(crate) fn is_input_also_output() -> bool {
    Identity::of_stream(io::stdin()).is_some_and(|file| file.is_output())
}

impl Identity {
    fn is_output(&self) -> bool {
        let outputs = [Self::of_stream(io::stdout()), Self::of_stream(io::stderr())];
        outputs.iter().flatten().any(|output| output == self)
    }
}

fn place(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// A file's device and inode, which `stat` gives without opening it.
#[cfg(unix)]
#[derive(PartialEq)]
struct Identity(u64, u64);

#[cfg(unix)]
impl Identity {
    fn of_path(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;

        let file = path.metadata().ok().filter(|file| file.is_file())?;
        Some(Self(file.dev(), file.ino()))
    }

    fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        use rustix::fs::{FileType, fstat};

        let file = fstat(stream).ok()?;
        let is_regular = FileType::from_raw_mode(file.st_mode) == FileType::RegularFile;
        #[allow(clippy::unnecessary_cast, reason = "the types differ between systems")]
        is_regular.then_some(Self(file.st_dev as u64, file.st_ino as u64))
    }
}

/// Elsewhere a lock belongs to one handle, so opening another does no harm.
#[cfg(not(unix))]
#[derive(PartialEq)]
struct Identity(same_file::Handle);

#[cfg(not(unix))]
impl Identity {
    fn of_path(path: &Path) -> Option<Self> {
        path.is_file().then(|| same_file::Handle::from_path(path).ok().map(Self))?
    }

    fn of_stream(stream: impl std::os::windows::io::AsHandle) -> Option<Self> {
        let file = std::fs::File::from(stream.as_handle().try_clone_to_owned().ok()?);
        let is_regular = file.metadata().ok()?.is_file();
        is_regular.then(|| same_file::Handle::from_file(file).ok().map(Self))?
    }
}
