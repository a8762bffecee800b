//! Players, games and scores, in one SQLite file that any number of processes may share.
//!
//! This module holds all the SQL. The file is opened at its first use and created at the first
//! write; every call is one transaction. `docs/records.md` describes the format.

mod error;
mod games;
mod open;
mod players;
mod schema;
mod tallies;

use std::path::{Path, PathBuf};

use rusqlite::{Connection, TransactionBehavior};

use error::Fault;
pub(crate) use error::StoreError;
pub(crate) use games::{GameSummary, Origin, Outcome, Saved, SavedGame, Which};
pub(crate) use players::{Answer, Answers, Player, PlayerId, Registration};
pub(crate) use tallies::{Standing, Tally};

const FILE_NAME: &str = "parlor.db";

/// Where the records live.
#[derive(Debug, Clone)]
pub(crate) enum Location {
    Directory(PathBuf),
    /// In memory until the run ends.
    Memory,
    /// The platform names no home directory and the user named no other.
    Unknown,
}

pub(crate) struct Store {
    location: Location,
    state: State,
}

enum State {
    Closed,
    Reading(Connection),
    Writing(Connection),
    /// Found damaged, and not to be touched again.
    Damaged,
}

impl Store {
    pub(crate) fn new(location: Location) -> Self {
        Self { location, state: State::Closed }
    }

    pub(crate) fn directory(&self) -> Option<&Path> {
        match &self.location {
            Location::Directory(dir) => Some(dir),
            Location::Memory | Location::Unknown => None,
        }
    }

    /// Whether records outlast this run.
    pub(crate) fn is_lasting(&self) -> bool {
        self.directory().is_some()
    }

    /// Runs `query` on one snapshot. A store that does not exist yet gives the empty answer.
    fn read<T: Default>(
        &mut self,
        query: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.attempt("read", |store| {
            if let (State::Closed, Location::Directory(dir)) = (&store.state, &store.location) {
                store.state = open::existing(&dir.join(FILE_NAME))?;
            }
            match &mut store.state {
                State::Closed => Ok(T::default()),
                State::Damaged => Err(Fault::Damaged),
                State::Reading(connection) | State::Writing(connection) => {
                    query(&*connection.transaction()?)
                }
            }
        })
    }

    /// Runs `change` as one transaction: all of it is stored, or none.
    fn write<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.attempt("save to", |store| {
            // Taking the lock first makes rivals wait their turn; upgrading a read would fail.
            let transaction =
                store.writer()?.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // A newer Parlor may have upgraded the file since it was opened.
            schema::version(&transaction)?;
            let value = change(&transaction)?;
            transaction.commit()?;
            Ok(value)
        })
    }

    fn writer(&mut self) -> Result<&mut Connection, Fault> {
        if let State::Closed | State::Reading(_) = self.state {
            self.state = State::Closed;
            self.state = State::Writing(open::for_writing(&self.location)?);
        }
        match &mut self.state {
            State::Writing(connection) => Ok(connection),
            _ => Err(Fault::Damaged),
        }
    }

    /// Names the file in any error, and gives up on a file that turns out damaged.
    fn attempt<T>(
        &mut self,
        action: &'static str,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        work(self).map_err(|fault| {
            if matches!(fault, Fault::Damaged)
                && let State::Writing(connection) =
                    std::mem::replace(&mut self.state, State::Damaged)
            {
                open::abandon(connection);
            }
            StoreError::new(action, self.directory().map(|dir| dir.join(FILE_NAME)), fault)
        })
    }
}
