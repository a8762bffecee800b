//! Keeps account of work: how much may still be done, how far along it is, and whether to stop.
//!
//! Work is counted in steps and never by the clock, so that an answer is the same on any machine.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::monitor::{self, Canceled, Monitor};
use crate::parallel::threads::lock;

/// Why a search gave up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Abandoned {
    Canceled,
    OverBudget,
}

impl From<Canceled> for Abandoned {
    fn from(_: Canceled) -> Self {
        Self::Canceled
    }
}

/// How much work is allowed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Budget {
    Unlimited,
    Steps(u64),
}

/// The account of one piece of work, shared by its threads.
pub(super) struct Effort<'a> {
    monitor: &'a dyn Monitor,
    budget: Budget,
    spent: AtomicU64,
    reported: Mutex<u32>,
}

impl<'a> Effort<'a> {
    pub(super) fn new(monitor: &'a dyn Monitor, budget: Budget) -> Self {
        Self { monitor, budget, spent: AtomicU64::new(0), reported: Mutex::new(0) }
    }

    /// A separate account of this many steps, for a part of the same work.
    pub(super) fn limited_to(&self, steps: u64) -> Self {
        Self::new(self.monitor, Budget::Steps(steps))
    }

    /// Fails if the monitor wants the work to stop.
    pub(super) fn check(&self) -> Result<(), Canceled> {
        monitor::check(self.monitor)
    }

    /// Counts `steps` more steps, and fails if that exceeds the budget or the work is canceled.
    pub(super) fn spend(&self, steps: u64) -> Result<(), Abandoned> {
        self.check()?;
        match self.budget {
            Budget::Steps(most)
                if self.spent.fetch_add(steps, Ordering::Relaxed) + steps > most =>
            {
                Err(Abandoned::OverBudget)
            }
            _ => Ok(()),
        }
    }

    /// Moves the progress bar to the end of `bar`. It never moves back.
    pub(super) fn finish(&self, bar: BarShare) {
        if bar.is_empty() {
            return;
        }
        let mut reported = lock(&self.reported);
        if bar.end > *reported {
            *reported = bar.end;
            self.monitor.progress(bar.end.into(), BarShare::WHOLE.end.into());
        }
    }
}

/// The stretch of the progress bar that stands for a piece of work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct BarShare {
    start: u32,
    end: u32,
}

impl BarShare {
    pub(super) const WHOLE: Self = Self { start: 0, end: 1000 };
    /// For work that goes unreported.
    pub(super) const EMPTY: Self = Self { start: 0, end: 0 };

    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Cuts this bar into `count` equal pieces and takes those in `pieces`.
    pub(super) fn slice(self, pieces: Range<u64>, count: u64) -> Self {
        let width = u64::from(self.end - self.start);
        let edge = |piece: u64| self.start + (width * piece / count.max(1)) as u32;
        Self { start: edge(pieces.start), end: edge(pieces.end) }
    }
}
