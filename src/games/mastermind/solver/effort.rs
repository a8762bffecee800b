//! Keeps account of work: how much may still be done, how far along it is, and whether to stop.
//!
//! Work is counted in steps and never by the clock, so that an answer is the same on any machine.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::monitor::{self, Canceled, Monitor};

/// Why a search gave up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Canceled,
    OverBudget,
}

impl From<Canceled> for Stop {
    fn from(_: Canceled) -> Self {
        Self::Canceled
    }
}

/// How much work is allowed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Budget {
    Unlimited,
    Steps(u64),
}

/// The account of one piece of work, shared by its threads.
pub struct Effort<'a> {
    monitor: &'a dyn Monitor,
    budget: Budget,
    spent: AtomicU64,
    reported: Mutex<u32>,
}

impl<'a> Effort<'a> {
    pub fn new(monitor: &'a dyn Monitor, budget: Budget) -> Self {
        Self { monitor, budget, spent: AtomicU64::new(0), reported: Mutex::new(0) }
    }

    /// Fails if the monitor wants the work to stop.
    pub fn check(&self) -> Result<(), Canceled> {
        monitor::check(self.monitor)
    }

    /// Asks leave to do `steps` more steps.
    pub fn spend(&self, steps: u64) -> Result<(), Stop> {
        self.check()?;
        match self.budget {
            Budget::Steps(most)
                if self.spent.fetch_add(steps, Ordering::Relaxed) + steps > most =>
            {
                Err(Stop::OverBudget)
            }
            _ => Ok(()),
        }
    }

    /// Moves the progress bar to the end of `span`. It never moves back.
    pub fn finish(&self, span: Span) {
        if span.is_empty() {
            return;
        }
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        if span.end > *reported {
            *reported = span.end;
            self.monitor.progress(span.end.into(), Span::WHOLE.end.into());
        }
    }
}

/// The stretch of the progress bar that stands for a piece of work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub const WHOLE: Self = Self { start: 0, end: 1000 };
    /// For work that goes unreported.
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Cuts this span into `count` equal pieces and takes those in `pieces`.
    pub fn slice(self, pieces: Range<u64>, count: u64) -> Self {
        let width = u64::from(self.end - self.start);
        let edge = |piece: u64| self.start + (width * piece / count.max(1)) as u32;
        Self { start: edge(pieces.start), end: edge(pieces.end) }
    }
}
