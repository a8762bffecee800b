//! Word lists and vocabularies load the same however they were saved, or fail with a reason.
//!
//! The rules themselves are tested through the `words` command, in `tests/shell/words`.

mod errors;
mod variants;

use std::path::Path;

use parlor::files::{FileError, WordList};
use parlor::games::hangman::get_secret;
use parlor::random::Dice;

fn word_list(path: &Path) -> Result<WordList, FileError> {
    get_secret(Some(path), None, &mut Dice::seeded(0)).map(|draw| draw.words)
}

/// Loads `bytes` from a file whose path has spaces.
fn load<T>(
    bytes: &[u8],
    from_file: impl Fn(&Path) -> Result<T, FileError>,
) -> Result<T, FileError> {
    let directory = tempfile::Builder::new().prefix("my files").tempdir().unwrap();
    let path = directory.path().join("my list.txt");
    std::fs::write(&path, bytes).unwrap();
    from_file(&path)
}
