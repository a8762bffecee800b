//! What signals mean: Ctrl-C cancels work, and the others end the run in good order.
//!
//! Until something asks for either, every signal ends the process at once, as it should for a
//! filter in a pipeline.

#[cfg(unix)]
mod shutdown;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};

use super::failure::Stop;
#[cfg(unix)]
use shutdown::Shutdown;

/// The signals that have arrived. The default value listens for none.
#[derive(Clone, Default)]
pub(crate) struct Signals {
    ctrl_c: Arc<AtomicBool>,
    shutdown: Shutdown,
    /// Only for the console on the process's own streams.
    setup: Option<Arc<Setup>>,
    /// For a run inside a command: the signals of the run that the command belongs to.
    outer: Option<Arc<Self>>,
    #[cfg(any(test, fuzzing))]
    pub(super) patience: Option<u64>,
}

struct Setup {
    shutdown: Once,
    ctrl_c: Once,
}

impl Signals {
    pub(super) fn of_process() -> Self {
        let setup = Setup { shutdown: Once::new(), ctrl_c: Once::new() };
        Self { setup: Some(Arc::new(setup)), ..Self::default() }
    }

    /// The signals of a run inside a command, which ends if the command is canceled.
    pub(super) fn nested(&self) -> Self {
        Self {
            outer: Some(Arc::new(self.clone())),
            #[cfg(any(test, fuzzing))]
            patience: self.patience,
            ..Self::default()
        }
    }

    /// From now on a signal makes the run unwind, and [`Self::obey`] then ends the process.
    pub(crate) fn end_in_order(&self) {
        if let Some(setup) = &self.setup {
            setup.shutdown.call_once(|| self.shutdown.listen());
        } else if let Some(outer) = &self.outer {
            outer.end_in_order();
        }
    }

    /// Ends the process with the signal that ended the run, if one did.
    pub(crate) fn obey(&self) {
        self.shutdown.obey();
    }

    pub(crate) fn is_ending(&self) -> bool {
        self.shutdown.has_begun() || self.outer.as_deref().is_some_and(Self::is_canceling)
    }

    /// For when someone is typing: from now on Ctrl-C cancels, and a signal restores the terminal.
    pub(super) fn let_ctrl_c_cancel(&self) {
        self.end_in_order();
        if let Some(setup) = &self.setup {
            setup.ctrl_c.call_once(|| {
                let signal = signal_hook::consts::SIGINT;
                let _ = signal_hook::flag::register(signal, self.ctrl_c.clone());
                self.shutdown.attend_keyboard();
            });
        }
    }

    pub(super) fn forget_ctrl_c(&self) {
        self.ctrl_c.store(false, Ordering::Relaxed);
    }

    /// Whether the work or the read in hand should stop.
    pub(super) fn is_canceling(&self) -> bool {
        self.ctrl_c.load(Ordering::Relaxed) || self.is_ending()
    }

    pub(super) fn check(&self) -> Result<(), Stop> {
        if self.is_ending() { Err(Stop::Signaled) } else { Ok(()) }
    }
}

/// Windows ends a process without asking.
#[cfg(not(unix))]
#[derive(Clone, Default)]
struct Shutdown {}

#[cfg(not(unix))]
impl Shutdown {
    fn listen(&self) {}
    fn attend_keyboard(&self) {}
    fn obey(&self) {}
    fn has_begun(&self) -> bool {
        false
    }
}
