//! What to say, in one line, about a command that is mistyped or typed in the wrong place.

use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Args, Command, CommandFactory};

use super::cursor::{GrammarCursor, WordRole};
use super::grammar::{PromptLine, Startup, is_command, whole};
use crate::app::commands::play::{game_names, is_keyword, plain_words};
use crate::text::{closest, joined, listed, printable, quoted};

/// Clap repeats the argument at fault, which may be a whole megabyte.
const MAX_PROBLEM_CHARS: usize = 300;

/// The word that clap took for a command or an option, and does not know.
fn unknown_word(error: &clap::Error) -> Option<String> {
    let context = |kind| error.get(kind).map(ToString::to_string);
    match error.kind() {
        ErrorKind::InvalidSubcommand => context(ContextKind::InvalidSubcommand),
        ErrorKind::UnknownArgument => {
            context(ContextKind::InvalidArg).filter(|word| word.starts_with("--"))
        }
        // A positional argument that allows `-2^63` is handed unknown options too.
        ErrorKind::ValueValidation => {
            let is_positional = !context(ContextKind::InvalidArg)?.starts_with('-');
            let word = context(ContextKind::InvalidValue)?.split('=').next()?.to_owned();
            (is_positional && word.starts_with("--")).then_some(word)
        }
        _ => None,
    }
}

/// Explains why clap refused some arguments. `help` is what to type in order to learn more.
pub(super) fn on_arguments(error: &clap::Error, help: &str) -> String {
    let suggested = |kind| error.get(kind).map(ToString::to_string);
    let (problem, suggestion) = match unknown_word(error) {
        Some(word) if error.kind() == ErrorKind::InvalidSubcommand => {
            return on_command(&word, help);
        }
        Some(option) => {
            let problem = if is_startup_option(&option) {
                format!("{option} works only when Parlor starts")
            } else {
                format!("unknown option {}", quoted(&option))
            };
            (problem, suggested(ContextKind::SuggestedArg).or_else(|| similar_option(&option)))
        }
        None => {
            let rendered = error
                .render()
                .to_string()
                .replace("the following required arguments were not provided:", "missing");
            let lines = rendered
                .trim_start_matches("error: ")
                .lines()
                .map(str::trim)
                .take_while(|line| !line.is_empty());
            (
                joined(lines, " ").chars().take(MAX_PROBLEM_CHARS).collect(),
                suggested(ContextKind::SuggestedValue),
            )
        }
    };
    match suggestion {
        Some(suggestion) => format!("{problem}; did you mean {suggestion}?"),
        None => format!("{problem}; see {help}"),
    }
}

/// Advice for a value of several words that clap took apart, as in `--secret ice cream`.
pub(super) fn on_missing_quotes(
    error: &clap::Error,
    grammar: &Command,
    words: &[String],
) -> Option<String> {
    let stray = error.get(ContextKind::InvalidArg)?.to_string();
    let mut cursor = GrammarCursor::start(grammar);
    let roles: Vec<_> = words.iter().map(|word| cursor.step(word)).collect();
    let at = (2..words.len()).find(|&at| {
        roles[at - 1..=at] == [WordRole::Value, WordRole::Operand] && words[at] == stray
    })?;
    let operands = roles[at..].iter().take_while(|&role| *role == WordRole::Operand).count();
    let (option, value) = (&words[at - 2], words[at - 1..at + operands].join(" "));
    let is_text = words[at - 1].contains(char::is_alphabetic) && !stray.starts_with('-');
    let option_arg = cursor.option(option)?;
    let is_free =
        plain_words::takes_text(option_arg) || option_arg.get_possible_values().is_empty();
    (is_text && is_free && value.len() < MAX_PROBLEM_CHARS).then(|| {
        format!("a value of several words needs quotes: {option} \"{}\"", value.replace('\n', " "))
    })
}

/// Advice for an option that lacks its dashes or its name, as in `scores csv`.
pub(super) fn on_bare_word(error: &clap::Error, command: &Command) -> Option<String> {
    let word = error.get(ContextKind::InvalidArg)?.to_string();
    let meant = |arg: &Arg| {
        let long = arg.get_long()?;
        if long.eq_ignore_ascii_case(&word) {
            return Some(format!("--{long}"));
        }
        let takes_it = arg.get_possible_values().iter().any(|value| value.matches(&word, true));
        (takes_it && arg.get_action().takes_values()).then(|| format!("--{long} {word}"))
    };
    let option = command.get_arguments().find_map(meant)?;
    Some(format!("unexpected {}; did you mean {option}?", quoted(&word)))
}

/// Advice for a command such as `match`, when what has to follow it is missing or unknown.
pub(super) fn on_inner_command(error: &clap::Error, outer: &Command) -> Option<String> {
    use ErrorKind::{
        DisplayHelpOnMissingArgumentOrSubcommand as Bare, InvalidSubcommand, MissingSubcommand,
    };

    let kind = outer.get_subcommand_value_name()?.to_lowercase();
    let names = || outer.get_subcommands().map(Command::get_name);
    let rule = format!("{} takes a {kind} first", outer.get_name());
    matches!(error.kind(), Bare | InvalidSubcommand | MissingSubcommand).then(
        || match unknown_word(error).and_then(|word| closest(&word, names())) {
            Some(name) => format!("{rule}; did you mean {name}?"),
            None => format!("{rule}: {}", listed(names(), "or")),
        },
    )
}

fn on_command(word: &str, help: &str) -> String {
    let grammar = PromptLine::command();
    let names = grammar.get_subcommands().map(Command::get_name).chain(["help"]);
    let (file, lowercase) = (Path::new(word), word.to_lowercase());
    let is_file = file.is_file() || file.extension().is_some_and(|extension| extension == "txt");
    let advice = match (lowercase.as_str(), closest(word, names)) {
        _ if is_file && word.len() < MAX_PROBLEM_CHARS => {
            let quote = if word.contains(' ') { "\"" } else { "" };
            format!("to run a script, start Parlor as parlor < {quote}{}{quote}", printable(word))
        }
        ("isprime" | "is-prime" | "is_prime" | "factorize" | "factorise", _) => {
            "factor tells whether a number is prime, as in factor 97".into()
        }
        ("restore", _) => "merge FILE adds the records of a backup".into(),
        ("import", _) => "register --import FILE adds a class, and merge FILE a backup".into(),
        ("export", _) => "add --format csv to history, scores or players".into(),
        ("rename", _) => "register --edit changes your name".into(),
        ("play", _) => format!("type {}", listed(game_names(), "or")),
        (option, _) if let Some(game) = game_with_flag(option) => {
            format!("it is an option, as in {game} --{option}")
        }
        (keyword, _) if keyword == "give" || is_keyword(keyword) => {
            "that works inside a game, so start or resume one first".into()
        }
        (_, Some(name)) if name != lowercase => format!("did you mean {name}?"),
        _ => format!("{help} lists the commands"),
    };
    format!("unknown command {}; {advice}", quoted(word))
}

/// The first game that has an option called `name` which takes no value.
fn game_with_flag(name: &str) -> Option<&'static str> {
    let grammar = whole::<PromptLine>();
    let is_flag = |arg: &Arg| arg.get_long() == Some(name) && !arg.get_action().takes_values();
    let has_it = |game: &Command| game.get_arguments().any(is_flag);
    game_names().find(|game| grammar.find_subcommand(game).is_some_and(has_it))
}

fn is_startup_option(option: &str) -> bool {
    let startup = Startup::augment_args(Command::default());
    startup.get_arguments().any(|arg| arg.get_long() == option.strip_prefix("--"))
}

fn similar_option(option: &str) -> Option<String> {
    let grammar = whole::<PromptLine>();
    let options = grammar.get_subcommands().flat_map(Command::get_arguments);
    let names = options.filter_map(Arg::get_long);
    let name = option.trim_start_matches('-');
    closest(name, names).filter(|&near| near != name).map(|near| format!("--{near}"))
}

/// Advice for a shell command that was typed at the prompt of another command.
pub(super) fn on_stray_command(line: &str) -> Option<String> {
    match line.split_whitespace().next()?.to_lowercase().as_str() {
        "q" | "quit" | "exit" => Some("To leave, type quit and nothing else.".into()),
        "help" => Some("For help here, type help and nothing else.".into()),
        command if is_command(command) => {
            Some(format!("That is a command. Type quit to leave first, then {command}."))
        }
        _ => None,
    }
}
