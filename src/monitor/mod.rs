//! Lets a host watch and cancel long work, so that engines know nothing of terminals or signals.

pub(crate) mod file;
#[cfg(test)]
pub(crate) mod impatient;

/// Hears how long work is going and says when to stop. Worker threads may call it at any time.
pub trait Monitor: Sync {
    /// Whether the work should stop now. Called often, so it should be cheap.
    fn is_canceled(&self) -> bool;

    /// Reports that `done` of `total` parts of the work are finished.
    fn progress(&self, _done: u64, _total: u64) {}
}

/// A [`Monitor`] that never cancels and ignores progress.
#[derive(Debug, Clone, Copy, Default)]
pub struct Unwatched;

impl Monitor for Unwatched {
    fn is_canceled(&self) -> bool {
        false
    }
}

/// The work stopped because its [`Monitor`] asked it to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("canceled")]
pub struct Canceled;

/// Fails if `monitor` wants the work to stop.
pub(crate) fn check(monitor: &dyn Monitor) -> Result<(), Canceled> {
    if monitor.is_canceled() { Err(Canceled) } else { Ok(()) }
}

/// Passes on the progress of one stage as that of the whole work, moving `from` here `to` there.
pub(crate) struct Stage<'a> {
    pub(crate) whole: &'a dyn Monitor,
    pub(crate) from: u64,
    pub(crate) to: u64,
    pub(crate) total: u64,
}

impl<'a> Stage<'a> {
    /// Two stages that share `total` parts of work in proportion to their `costs`.
    pub(crate) fn pair(whole: &'a dyn Monitor, total: u64, costs: [u64; 2]) -> [Self; 2] {
        let middle = scaled(total, costs[0], costs[0].saturating_add(costs[1]));
        [(0, middle), (middle, total)].map(|(from, to)| Self { whole, from, to, total })
    }
}

impl Monitor for Stage<'_> {
    fn is_canceled(&self) -> bool {
        self.whole.is_canceled()
    }

    fn progress(&self, done: u64, total: u64) {
        self.whole.progress(self.from + scaled(self.to - self.from, done, total), self.total);
    }
}

/// `amount * part / whole`, and at most `amount`.
fn scaled(amount: u64, part: u64, whole: u64) -> u64 {
    (u128::from(amount) * u128::from(part.min(whole)) / u128::from(whole.max(1))) as u64
}
