//! What a file is read for, and what the user has said about it.

use super::options::{Columns, ReadOptions, Role};
use super::report::FileProblem;
use crate::monitor::{Monitor, check};

/// Lines or rows between two looks at the monitor: well under a millisecond.
const BETWEEN_CHECKS: usize = 1024;

/// What a file is read for: a word list, a vocabulary or a roster.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Words,
    Pairs,
    Names,
}

/// All that the rules know besides the file itself.
pub(crate) struct Request<'a> {
    pub(crate) purpose: Purpose,
    pub(crate) options: &'a ReadOptions,
    /// What `--columns` says. The columns of a roster are fields, so only their number shows here.
    pub(crate) roles: Option<Vec<Role>>,
    pub(crate) monitor: &'a dyn Monitor,
}

impl<'a> Request<'a> {
    pub(crate) fn new(
        purpose: Purpose,
        options: &'a ReadOptions,
        monitor: &'a dyn Monitor,
    ) -> Result<Self, FileProblem> {
        let roles = |columns: &Columns| match purpose {
            Purpose::Names => Ok(vec![Role::Ignored; columns.names().len()]),
            _ => columns.roles().map_err(FileProblem::new),
        };
        let roles = options.columns.as_ref().map(roles).transpose()?;
        Ok(Self { purpose, options, roles, monitor })
    }

    /// Fails if the user has canceled. A loop calls it at each `step`, and only a few calls look.
    #[inline]
    pub(crate) fn check_at(&self, step: usize) -> Result<(), FileProblem> {
        if step.is_multiple_of(BETWEEN_CHECKS) {
            check(self.monitor)?;
        }
        Ok(())
    }
}
