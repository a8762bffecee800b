//! Turns SIGTERM, SIGHUP and a script's Ctrl-C into an orderly end.
//!
//! The handler only notes the signal, which cancels work and fails the next read. A thread then
//! frees the main one from any read or write that it is stuck in, and as a last resort ends the
//! process itself.

use std::ffi::c_int;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use rustix::process::{Signal, getpid, kill_process};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGTTIN, SIGTTOU};
use signal_hook::iterator::Signals as Arrivals;
use signal_hook::{SigId, flag, low_level};

use crate::console::bar;
use crate::console::terminal::{self, TerminalModes};

/// How long the last output has to get through.
const OUTPUT_GRACE: Duration = Duration::from_millis(250);
/// How long the run then has to put everything away.
const UNWINDING_GRACE: Duration = Duration::from_secs(3);
const STACK_BYTES: usize = 128 << 10;

#[derive(Clone, Default)]
pub(super) struct Shutdown {
    /// The signal to die of, or zero.
    signal: Arc<AtomicUsize>,
    on_ctrl_c: Arc<OnceLock<SigId>>,
    modes: Arc<OnceLock<TerminalModes>>,
}

impl Shutdown {
    /// If any step fails, the signals concerned keep ending the process at once.
    pub(super) fn listen(&self) {
        let Ok(arrivals) = Arrivals::new::<_, c_int>([]) else { return };
        let (handle, shutdown) = (arrivals.handle(), self.clone());
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        if thread.spawn(move || shutdown.stand_by(arrivals)).is_err() {
            return;
        }
        let ignored = ignored_signals();
        let is_heeded = |signal: &c_int| ignored & bit(*signal) == 0;
        for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(is_heeded) {
            let noted = flag::register_usize(signal, self.signal.clone(), signal as usize);
            if let (SIGINT, Ok(id)) = (signal, noted) {
                let _ = self.on_ctrl_c.set(id);
            }
            let _ = handle.add_signal(signal);
        }
        if io::stdin().is_terminal() {
            for signal in [SIGTTIN, SIGTTOU].into_iter().filter(is_heeded) {
                let _ = handle.add_signal(signal);
            }
        }
    }

    /// Stops treating Ctrl-C as a request to end, and saves the terminal's modes to restore at the end.
    pub(super) fn attend_keyboard(&self) {
        if let Some(&id) = self.on_ctrl_c.get() {
            low_level::unregister(id);
        }
        if let Ok(modes) = TerminalModes::save() {
            let _ = self.modes.set(modes);
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.signal() != 0
    }

    pub(super) fn obey(&self) {
        if self.has_begun() {
            bar::wipe();
            self.modes.get().inspect(|modes| modes.restore());
            let _ = low_level::emulate_default_handler(self.signal());
        }
    }

    fn signal(&self) -> c_int {
        self.signal.load(Ordering::Relaxed) as c_int
    }

    fn stand_by(&self, mut arrivals: Arrivals) {
        for signal in arrivals.forever() {
            if self.has_begun() {
                break;
            }
            // Left to the system, these would stop a suspended job again before `kill %1` ended it.
            if matches!(signal, SIGTTIN | SIGTTOU) && terminal::is_in_background(io::stdin()) {
                let _ = low_level::emulate_default_handler(signal);
            }
        }
        self.release(rustix::stdio::dup2_stdin);
        thread::sleep(OUTPUT_GRACE);
        self.release(rustix::stdio::dup2_stdout);
        thread::sleep(UNWINDING_GRACE);
        self.obey();
    }

    /// Puts the null device in a stream's place. One more signal makes a call that is waiting on
    /// the stream start over, and this time it returns at once.
    fn release(&self, replace: fn(File) -> rustix::io::Result<()>) {
        if let Ok(null) = File::options().read(true).write(true).open("/dev/null")
            && replace(null).is_ok()
            && let Some(signal) = Signal::from_named_raw(self.signal())
        {
            let _ = kill_process(getpid(), signal);
        }
    }
}

fn bit(signal: c_int) -> u64 {
    1 << (signal - 1)
}

/// The signals that Parlor was started to ignore, as by `nohup`, and must go on ignoring.
fn ignored_signals() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or_else(|| {
        // Only Linux tells. Elsewhere a run that may be in the background is left as it began.
        let is_attended = io::stdin().is_terminal() && io::stdout().is_terminal();
        if is_attended { 0 } else { bit(SIGHUP) | bit(SIGINT) }
    })
}
