//! `pirate`: translates its arguments, a file, standard input, or line after line at a prompt.

mod screen;

use std::convert::Infallible;
use std::fmt::Display;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Arg, Args, Command};

use crate::app::session::{Caller, Session};
use crate::console::{Console, Harmless, Progress, Prompt, Stop, Subject};
use crate::data_dir;
use crate::files::{self, ReadOptions, Utf8Reader};
use crate::locked_files;
use crate::monitor::{Canceled, Monitor, Unwatched};
use crate::pirate::{Accent, Markup, StreamError, Translator};
use screen::Screen;

const HELP: &str = "Type any line and I will translate it. Type quit when you are done.";

#[derive(Args)]
pub(crate) struct Arguments {
    /// Use this vocabulary, one "word or phrase|translation" a line
    #[arg(long, value_name = "FILE")]
    vocab: Option<PathBuf>,
    /// Lay this vocabulary over the one in use; may be repeated
    #[arg(long, value_name = "FILE")]
    also: Vec<PathBuf>,
    /// How thick the accent is: none, light or thick [default: light, or none with your own vocabulary]
    #[arg(long, value_name = "STRENGTH", ignore_case = true, hide_possible_values = true)]
    accent: Option<Accent>,
    /// Translate the other way
    #[arg(long)]
    reverse: bool,
    /// Throw in an "Arr!" now and then
    #[arg(long)]
    flair: bool,
    /// Translate this file
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    file: Option<PathBuf>,
    /// What the input is: text, markdown, mdx or html; a file goes by its extension
    #[arg(long, value_name = "KIND", ignore_case = true, hide_possible_values = true)]
    markup: Option<Markup>,
    #[command(flatten)]
    reading: ReadOptions,
    /// What to translate; without it, lines are read one by one
    #[arg(trailing_var_arg = true, allow_negative_numbers = true)]
    text: Vec<String>,
}

impl Arguments {
    fn names_vocabulary(&self) -> bool {
        self.vocab.is_some() || !self.also.is_empty()
    }
}

/// Where the text to translate comes from.
#[derive(Clone, Copy)]
enum Source<'a> {
    File(&'a Path),
    Arguments,
    StandardInput,
    Prompt,
}

pub(crate) fn run(session: &mut Session, arguments: Arguments) -> Result<()> {
    let is_filter = session.caller == Caller::CommandLine && !session.console.is_interactive();
    let source = match &arguments.file {
        Some(file) => Source::File(file),
        None if !arguments.text.is_empty() => Source::Arguments,
        None if is_filter => Source::StandardInput,
        None => Source::Prompt,
    };
    let markup_of_file = arguments.file.as_deref().map(Markup::of_file);
    let job = TranslationJob {
        translator: translator(session, &arguments, source)?,
        markup: arguments.markup.or(markup_of_file).unwrap_or_default(),
        caller: session.caller,
    };
    let console = &mut session.console;
    let encoding = arguments.reading.encoding;

    match source {
        Source::File(file) => {
            let name = file.display();
            let is_output = locked_files::is_output(file);
            ensure!(!is_output, "{name} is also the output, so send that to another file");
            let watch = console.watch(Progress::Hidden)?;
            let input = Utf8Reader::in_encoding(files::open_watched(file, &watch)?, encoding);
            job.translate(console, input, name, &watch)
        }
        Source::Arguments => {
            let text = arguments.text.join(" ");
            if let Some(option) = late_option(&text) {
                console.warn(format!("{option} was taken as text; put options before the text"))?;
            }
            job.translate_line(console, text)
        }
        Source::StandardInput => {
            // An encoding is that of the files that are named, if there are any.
            let encoding = encoding.filter(|_| !arguments.names_vocabulary());
            widen_pipe();
            let input = Utf8Reader::in_encoding(io::stdin(), encoding);
            job.translate(console, input, "input", &Unwatched)
        }
        Source::Prompt => {
            console.say(HELP)?;
            let prompt = Prompt::new("pirate", Subject::Prose, HELP);
            let any_line = |text: &str| Ok::<_, Infallible>(text.to_owned());
            while let Some(text) = console.ask(&prompt, any_line)? {
                job.translate_line(console, text)?;
            }
            Ok(())
        }
    }
}

/// The translator that the options ask for. Its warnings have been shown.
fn translator(session: &mut Session, arguments: &Arguments, source: Source) -> Result<Translator> {
    let mut load = |file: &Path, options: &ReadOptions| {
        session.console.cancelable(|monitor| Translator::load(file, options, monitor))
    };
    let options = &arguments.reading;
    // The data directory's vocabulary gets only the options that describe no other input.
    let own_options = match source {
        _ if arguments.names_vocabulary() => ReadOptions::default(),
        Source::File(_) => ReadOptions::default(),
        Source::StandardInput => ReadOptions { encoding: None, ..options.clone() },
        Source::Arguments | Source::Prompt => options.clone(),
    };
    let own = data_dir::own_file(session.store.directory(), "pirate.txt");
    let base = match (&arguments.vocab, own) {
        (Some(named), _) => Some(load(named, options)?),
        (None, Some(own)) => Some(load(&own, &own_options)?),
        (None, None) => match options.option_about_columns() {
            Some(option) if !arguments.names_vocabulary() => {
                bail!("{option} describes a vocabulary; name one with --vocab or --also")
            }
            _ => None,
        },
    };
    let mut translator = match (base, arguments.accent) {
        (Some(base), Some(accent)) => Translator::of_accent(accent).also(base)?,
        (Some(base), None) => base,
        (None, accent) => Translator::built_in_with(accent.unwrap_or_default()),
    };
    for file in &arguments.also {
        translator = translator.also(load(file, options)?)?;
    }
    for warning in translator.warnings() {
        session.console.warn(warning)?;
    }
    if arguments.reverse {
        translator = translator.reversed()?;
    }
    let cries = arguments.flair || arguments.accent == Some(Accent::Thick) && !arguments.reverse;
    Ok(if cries { translator.with_flair(session.dealer.seed()) } else { translator })
}

/// Asks that a pipe on standard input hold enough for two threads to share. It may refuse.
fn widen_pipe() {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
}

/// An option that was typed after the text began, and so became part of it.
fn late_option(text: &str) -> Option<&str> {
    let grammar = Arguments::augment_args(Command::new("pirate"));
    let is_known = |name: &str| {
        let mut known = grammar.get_arguments().filter_map(Arg::get_long).chain(["seed"]);
        known.any(|option| option.eq_ignore_ascii_case(name))
    };
    // An option can be the first word only after `--`, which asks for it to be text.
    let mut words = text.split_whitespace().skip(1).filter_map(|word| word.split('=').next());
    words.find(|word| word.strip_prefix("--").is_some_and(is_known))
}

struct TranslationJob {
    translator: Translator,
    markup: Markup,
    caller: Caller,
}

impl TranslationJob {
    fn translate_line(&self, console: &mut Console, text: String) -> Result<()> {
        self.translate(console, Utf8Reader::new((text + "\n").as_bytes()), "the text", &Unwatched)
    }

    /// Translates `input` until `monitor` cancels.
    fn translate(
        &self,
        console: &mut Console,
        input: Utf8Reader<impl Read>,
        name: impl Display,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        let explain = |error| match error {
            _ if monitor.is_canceled() => Canceled.into(),
            StreamError::Write(error) => Stop::Output(error).into(),
            StreamError::Read(error) => anyhow!("cannot read {name}: {error}"),
        };
        let (translator, width) = (&self.translator, console.screen_width());
        // A pipeline gets every byte as it is. A terminal or a transcript gets what is safe to show.
        if self.caller == Caller::CommandLine && width.is_none() {
            let output = console.output();
            return translator
                .translate_stream(self.markup, input, output, monitor)
                .map_err(explain);
        }
        let mut output = Harmless::new(Screen::new(console.output(), width, monitor));
        translator.translate_stream(self.markup, input, &mut output, monitor).map_err(&explain)?;
        output.finish().map_err(|error| explain(StreamError::Write(error)))
    }
}
