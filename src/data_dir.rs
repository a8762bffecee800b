//! The directory that holds a user's records and own lists, and how its files stay private.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

/// Every file in the directory that a run may read without being told to.
pub(crate) const FILES: [&str; 6] =
    ["parlor.db", "parlor.db-wal", "parlor.db-shm", "history.txt", "words.txt", "pirate.txt"];

/// `PARLOR_DATA_DIR`, or else the platform's place for per-user data.
pub(crate) fn default() -> Option<PathBuf> {
    match std::env::var_os("PARLOR_DATA_DIR") {
        Some(dir) if !dir.is_empty() => Some(dir.into()),
        _ => {
            Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("parlor"))
        }
    }
}

/// The file called `name` in `dir`, if the user has put one there.
pub(crate) fn own_file(dir: Option<&Path>, name: &str) -> Option<PathBuf> {
    dir.map(|dir| dir.join(name)).filter(|file| file.symlink_metadata().is_ok())
}

/// Makes sure that `dir` and the file `name` in it exist. New ones are their owner's alone.
pub(crate) fn create_private_file(dir: &Path, name: &str) -> io::Result<PathBuf> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let absolute = std::path::absolute(dir)?;
    let new_folders = absolute.ancestors().take_while(|folder| !folder.exists()).count();
    builder.recursive(true).create(dir)?;
    // A new folder outlasts a power cut only once its parent has been synced.
    absolute.ancestors().skip(1).take(new_folders).for_each(sync_folder);

    let path = dir.join(name);
    match private_options().create_new(true).open(&path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(path),
    }
}

/// Waits until the names in `folder` are on the disk, on the systems that can.
pub(crate) fn sync_folder(folder: &Path) {
    let _: io::Result<()> = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Options for writing a file that, if new, only its owner can read.
pub(crate) fn private_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
