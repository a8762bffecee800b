//! Runs a file's transcripts apart from the user's own records, and works out how it ought to read.

use std::cell::RefCell;
use std::collections::HashSet;
use std::env;
use std::path::{self, Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::Shell;
use super::file::TranscriptFile;
use super::typist::Typist;
use crate::app::session::{Caller, Session};
use crate::console::{Progress, Stop};
use crate::monitor::{Canceled, Monitor};
use crate::store::Store;
use crate::text::style::Palette;

/// Where the dice start in a transcript that sets no seed, so that it too can be repeated.
const DEFAULT_SEED: u64 = 0;

pub(super) struct Replayer {
    pub(super) shell: Shell,
    pub(super) seed: Option<u64>,
}

/// What came of replaying a file.
#[derive(Default)]
pub(super) struct Replay {
    /// The file as it ought to read.
    pub(super) lines: Vec<String>,
    /// The number, in `lines`, of the first input that came after the shell had quit.
    pub(super) unreached: Option<usize>,
    /// Whether a secret was drawn though no one had given a seed.
    pub(super) left_to_chance: bool,
}

impl Replay {
    /// How many of the `written` lines it drops or changes.
    fn lines_lost(&self, written: &[String]) -> usize {
        let kept: HashSet<_> = self.lines.iter().collect();
        written.iter().filter(|line| !kept.contains(line)).count()
    }
}

impl Replayer {
    /// A run says other things with `--no-save` than without, and a file may show either. So if it
    /// does not show the kind that `outer` is, it is replayed as the other kind too.
    pub(super) fn replay(&self, outer: &mut Session, file: &TranscriptFile) -> Result<Replay> {
        let cannot_check = || format!("cannot check {}", file.path.display());
        let _cwd = CwdGuard::beside(&file.path).with_context(cannot_check)?;
        let monitor: Rc<dyn Monitor> = Rc::new(outer.console.watch(Progress::Hidden)?);
        let saves = outer.store.is_lasting();

        let first = self.replay_in(Store::rehearsal(saves), outer, file, &monitor)?;
        if first.lines == file.lines {
            return Ok(first);
        }
        let second = self.replay_in(Store::rehearsal(!saves), outer, file, &monitor)?;
        let is_closer = second.lines == file.lines
            || second.lines_lost(&file.lines) < first.lines_lost(&file.lines);
        Ok(if is_closer { second } else { first })
    }

    /// Gives each transcript of the file a run of its own. They share the `store`.
    fn replay_in(
        &self,
        mut store: Store,
        outer: &Session,
        file: &TranscriptFile,
        monitor: &Rc<dyn Monitor>,
    ) -> Result<Replay> {
        let name = file.path.display();
        let clock = outer.clock.stopped();
        let seed = self.seed.unwrap_or(DEFAULT_SEED);
        let mut replay = Replay::default();
        let mut lines_done = 0;
        let mut revisions = Vec::new();

        for transcript in file.transcripts() {
            let start = transcript.start;
            let typist = Typist::new(transcript.lines.clone(), monitor.clone());
            let console = outer.console.nested(typist.clone(), typist.clone());
            let mut session = Session::new(console, store, clock, Caller::Shell, outer.hooks, seed);
            let first_dice = session.dealer.fingerprint();

            Palette::Plain.install();
            let ending = (self.shell)(&mut session).and_then(|()| session.console.flush());
            outer.console.palette().install();
            let line = start + typist.line_number();
            match ending {
                Ok(()) | Err(Stop::EndOfInput) => {}
                Err(Stop::Signaled) => bail!(Canceled),
                Err(Stop::Input(fault) | Stop::Output(fault)) => bail!("{name}:{line}: {fault}"),
                Err(stop) => bail!("{name}:{line}: {stop}"),
            }
            let is_unseeded = self.seed.is_none() && session.dealer.seed() == seed;
            replay.left_to_chance |= is_unseeded && session.dealer.fingerprint() != first_dice;
            store = session.store;

            let revision = typist.finish()?;
            replay.lines.extend_from_slice(&file.lines[lines_done..start]);
            lines_done = start + transcript.lines.len();
            let unreached = revision.unreached.map(|at| replay.lines.len() + at + 1);
            replay.unreached = replay.unreached.or(unreached);
            if revision.lines == transcript.lines {
                replay.lines.extend_from_slice(&file.lines[start..lines_done]);
            } else {
                replay.lines.extend(revision.lines.iter().map(|line| transcript.with_margin(line)));
            }
            revisions.push((start, revision.lines));
        }
        replay.lines.extend_from_slice(&file.lines[lines_done..]);

        // Output such as a fence would end its block early, and so must not be written there.
        let mut read_back = file.transcripts_in(&replay.lines).into_iter();
        for (start, lines) in revisions {
            ensure!(
                read_back.next().is_some_and(|transcript| transcript.reads_as(&lines)),
                "{name}:{start}: the output would close this block, so give it a longer fence"
            );
        }
        Ok(replay)
    }
}

thread_local! {
    /// The files that are being replayed. There are several when one of them runs `check`.
    static REPLAYING: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// Makes a file's folder the working directory until it is dropped.
struct CwdGuard {
    came_from: PathBuf,
}

impl CwdGuard {
    fn beside(file: &Path) -> Result<Self> {
        let file = path::absolute(file)?;
        let identity = file.canonicalize().unwrap_or_else(|_| file.clone());
        ensure!(!REPLAYING.with_borrow(|files| files.contains(&identity)), "it checks itself");
        let came_from = env::current_dir()?;
        env::set_current_dir(file.parent().unwrap_or(&came_from))?;
        REPLAYING.with_borrow_mut(|files| files.push(identity));
        Ok(Self { came_from })
    }
}

impl Drop for CwdGuard {
    fn drop(&mut self) {
        REPLAYING.with_borrow_mut(Vec::pop);
        let _ = env::set_current_dir(&self.came_from);
    }
}
