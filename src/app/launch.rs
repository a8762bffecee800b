//! One run of the program, from its arguments to its exit status.

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{ArgMatches, ColorChoice, Command, ValueEnum};

use crate::app::cli::{self, CommandLine, Invocation, OnCommandLine, Startup, Unparsed, manuals};
use crate::app::clock::{self, Clock};
use crate::app::session::{Caller, Seat, Session};
use crate::app::shell;
use crate::console::{Console, OnMistake, Recorder, Stop};
use crate::data_dir;
use crate::locked_files;
use crate::monitor::Canceled;
use crate::random;
use crate::store::{Location, Store, StoreError};
use crate::text;
use crate::text::BadArguments;

const FAILED: u8 = 1;
const MISUSED: u8 = 2;

/// Runs Parlor on this process's arguments and standard streams.
pub fn run() -> ExitCode {
    // Past a limit on file size, a write should fail like any other rather than end the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::new(std::sync::atomic::AtomicBool::default()),
    );

    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let Invocation { line, grammar, matches } = match Invocation::parse(&arguments) {
        Ok(parsed) => parsed,
        Err(unparsed) => return explain(unparsed, color_option(&arguments)),
    };

    let store = Store::new(location(&line.startup));
    let mut console = Console::standard(line.startup.color, store.directory());
    let clock = match Clock::from_env() {
        Ok(clock) => clock,
        Err(error) => return conclude(&mut console, Err(error.into()), Caller::CommandLine),
    };
    let seed = line.shared.seed.unwrap_or_else(random::fresh_seed);
    let caller = if line.command.is_some() { Caller::CommandLine } else { Caller::Shell };
    let mut session = Session::new(console, store, clock, caller, cli::HOOKS, seed);
    let result = prepare(&mut session, &line)
        .and_then(|()| start_recording(&mut session, &line, &grammar, &matches, seed))
        .and_then(|()| dispatch(&mut session, line));
    let status = conclude(&mut session.console, result, caller);

    let signals = session.console.signals().clone();
    drop(session);
    signals.obey();
    status
}

/// Finds `--color` among arguments that clap has not accepted as a whole.
fn color_option(arguments: &[OsString]) -> ColorChoice {
    let words =
        arguments.iter().filter_map(|argument| argument.to_str()).flat_map(|text| text.split('='));
    let value = words.skip_while(|&word| word != "--color").nth(1);
    value.and_then(|value| ColorChoice::from_str(value, true).ok()).unwrap_or_default()
}

/// Prints what clap has to say: help, the version, or what is wrong with the arguments.
fn explain(unparsed: Unparsed, color: ColorChoice) -> ExitCode {
    let mut console = Console::standard(color, None);
    let result = match unparsed {
        Unparsed::Answer(help) => {
            let help = console.palette().render(&help);
            console.output().write_all(help.as_bytes()).map_err(|error| Stop::Output(error).into())
        }
        Unparsed::Mistake(advice) => Err(BadArguments(advice).into()),
    };
    conclude(&mut console, result, Caller::CommandLine)
}

fn location(startup: &Startup) -> Location {
    if startup.no_save {
        return Location::Memory;
    }
    startup
        .data_dir
        .clone()
        .or_else(data_dir::default)
        .map_or(Location::Unknown, Location::Directory)
}

fn prepare(session: &mut Session, line: &CommandLine) -> Result<()> {
    ensure!(
        !locked_files::is_input_also_output(),
        "the input file is also the output, so send that to another file"
    );
    if line.startup.bail {
        session.console.set_on_mistake(OnMistake::Bail);
    }
    let needs_player = match &line.command {
        Some(OnCommandLine::Any(command)) => command.heeds_player(),
        Some(OnCommandLine::Completions { .. } | OnCommandLine::Man) => false,
        None => true,
    };
    // A filter such as `primes` has no store to close, so it skips the cost of handling signals.
    if needs_player || line.startup.record.is_some() {
        session.console.signals().end_in_order();
    }
    // Nor has a filter any use for the date.
    if needs_player && let Some(warning) = clock::zone_warning() {
        session.console.warn(warning)?;
    }
    if let Some(name) = line.shared.player.as_ref().filter(|_| needs_player) {
        let player = session.find_player(name).map_err(|error| {
            if error.is::<StoreError>() { error } else { BadArguments(error.to_string()).into() }
        })?;
        session.seat = Seat::Player(player);
    }
    Ok(())
}

fn start_recording(
    session: &mut Session,
    line: &CommandLine,
    grammar: &Command,
    matches: &ArgMatches,
    seed: u64,
) -> Result<()> {
    let Some(file) = &line.startup.record else { return Ok(()) };
    let mut inputs = cli::files_named(grammar, matches);
    let data_dir = line.startup.data_dir.clone().or_else(data_dir::default);
    inputs.extend(data_dir.iter().flat_map(|dir| data_dir::FILES.map(|name| dir.join(name))));
    session.console.record_to(Recorder::create(file, seed, &inputs)?);
    if matches!(line.command, Some(OnCommandLine::Any(_))) {
        session.console.record(&text::printable(&shell::as_typed(grammar, matches)))?;
    }
    Ok(())
}

fn dispatch(session: &mut Session, line: CommandLine) -> Result<()> {
    match line.command {
        None => Ok(shell::run(session)?),
        Some(OnCommandLine::Any(command)) => cli::run(session, *command, &line.shared, shell::run),
        Some(OnCommandLine::Completions { shell }) => {
            manuals::completions(&mut session.console, shell)
        }
        Some(OnCommandLine::Man) => manuals::man(&mut session.console),
    }
}

/// Reports whatever ended the run, and turns it into the exit status.
fn conclude(console: &mut Console, result: Result<()>, caller: Caller) -> ExitCode {
    let is_canceled = result.as_ref().is_err_and(anyhow::Error::is::<Canceled>);
    let result = if is_canceled { console.retract().map_err(Into::into) } else { result };
    let flushed = console.flush().map_err(anyhow::Error::from);
    if console.signals().is_ending() {
        return FAILED.into();
    }
    let is_quiet = |error: &anyhow::Error| match error.downcast_ref() {
        Some(Stop::EndOfInput) => true,
        Some(Stop::Output(error)) => error.kind() == io::ErrorKind::BrokenPipe,
        _ => false,
    };
    match [result, flushed].into_iter().filter_map(Result::err).find(|error| !is_quiet(error)) {
        Some(error) => {
            let status = if error.is::<BadArguments>() { MISUSED } else { FAILED };
            console.report(error);
            status.into()
        }
        // Someone at the shell's prompt has seen each error already, and moved on.
        None if console.has_failed() && (console.is_script() || caller == Caller::CommandLine) => {
            FAILED.into()
        }
        None => ExitCode::SUCCESS,
    }
}
