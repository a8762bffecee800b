//! The `Store` type. Each of the other files in this folder adds the methods for its subject.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::database::{Database, Location};
use super::draft::Draft;
use super::record::SavedGame;
use super::word_try::GuestWords;

pub(crate) struct Store {
    pub(super) database: Database,
    /// Games that were left while the disk refused them, oldest first.
    pub(super) backlog: Vec<SavedGame>,
    pub(super) guest_words: GuestWords,
    pub(super) rehearsal: Option<Rehearsal>,
}

/// The state of a store that answers as a real one would, but writes none of the user's files.
pub(super) struct Rehearsal {
    seems_lasting: bool,
    /// The backups that were asked for, by the absolute path that each would have had.
    pub(super) backups: HashMap<PathBuf, Draft>,
}

impl Store {
    pub(crate) fn new(location: Location) -> Self {
        Self {
            database: Database::new(location),
            backlog: Vec::new(),
            guest_words: GuestWords::default(),
            rehearsal: None,
        }
    }

    /// A store in memory, for `check`. Its backups are temporary files, which its merges can read.
    pub(crate) fn rehearsal(seems_lasting: bool) -> Self {
        let mut store = Self::new(Location::Memory);
        store.rehearsal = Some(Rehearsal { seems_lasting, backups: HashMap::new() });
        store
    }

    pub(crate) fn is_rehearsal(&self) -> bool {
        self.rehearsal.is_some()
    }

    /// Makes each write wait for the disk, so that a power cut cannot undo it. Without this, the
    /// writes are synced when the run ends. Call it before the first write.
    pub(crate) fn sync_every_write(&mut self) {
        self.database.syncs_every_write = true;
    }

    pub(crate) fn directory(&self) -> Option<&Path> {
        self.database.directory()
    }

    /// Whether records outlast this run, or a rehearsal should say that they do.
    pub(crate) fn is_lasting(&self) -> bool {
        self.directory().is_some() || self.rehearsal.as_ref().is_some_and(|it| it.seems_lasting)
    }
}
