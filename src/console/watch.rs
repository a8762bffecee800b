//! Ctrl-C and the progress bar, offered to engines as a [`Monitor`].

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::monitor::Monitor;

/// Work that ends sooner than this shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(250);
const BAR_STEPS: u64 = 1_000_000;

/// Notes that Ctrl-C was pressed. Until [`Interrupt::catch`] is called, Ctrl-C ends the process,
/// as it should for a script or a pipeline.
#[derive(Clone, Default)]
pub(crate) struct Interrupt {
    raised: Arc<AtomicBool>,
    is_caught: bool,
}

impl Interrupt {
    /// Lowers the flag, and from now on has Ctrl-C raise it.
    pub(super) fn catch(&mut self) {
        self.lower();
        if !self.is_caught {
            let signal = signal_hook::consts::SIGINT;
            self.is_caught = signal_hook::flag::register(signal, self.raised.clone()).is_ok();
        }
    }

    pub(super) fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
    }

    fn lower(&self) {
        self.raised.store(false, Ordering::Relaxed);
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }
}

/// Whether long work may draw a bar on standard error, where that is a terminal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Shown,
    Hidden,
}

/// Watches one piece of work. Dropping it clears the bar.
pub(crate) struct Watch {
    interrupt: Interrupt,
    progress: Progress,
    began: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Watch {
    pub(super) fn begin(interrupt: &Interrupt, progress: Progress) -> Self {
        Self { interrupt: interrupt.clone(), progress, began: Instant::now(), bar: OnceLock::new() }
    }
}

impl Monitor for Watch {
    fn is_canceled(&self) -> bool {
        self.interrupt.is_raised()
    }

    fn progress(&self, done: u64, total: u64) {
        if self.progress == Progress::Hidden || self.began.elapsed() < QUIET_TIME {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("[{wide_bar}] {percent:>3}%  {eta} left  ");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(BAR_STEPS).with_style(style.progress_chars("=> "))
        });
        bar.set_position(
            (u128::from(done) * u128::from(BAR_STEPS) / u128::from(total.max(1))) as u64,
        );
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
        self.interrupt.lower();
    }
}
