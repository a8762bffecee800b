//! Loads a word list that the user has named.

use std::path::Path;

use anyhow::Result;

use crate::console::Console;
use crate::files::{ReadOptions, WordList};

/// Reads the list in `file`, and passes on its warnings.
pub(super) fn load(console: &mut Console, file: &Path, options: &ReadOptions) -> Result<WordList> {
    let list = console.cancelable(|monitor| WordList::load(file, options, monitor))?;
    list.warnings().iter().try_for_each(|warning| console.warn(warning))?;
    Ok(list)
}
